//! The probability of a call in each class, as the first six lanes of a vector.

use wide::f32x8;

use super::{ByClass, coded::Row};
use crate::genetics::HybridClass;

/// Each class's share of loci with both copies from parent 0, one from each, and both from parent 1.
const MIXES: [f32x8; 3] = {
    let (mut lanes, mut class) = ([[1.0; 8]; 3], 0);
    while class < HybridClass::COUNT {
        let [both_0, one, other, both_1] = HybridClass::ALL[class].origins();
        (lanes[0][class], lanes[1][class], lanes[2][class]) =
            (both_0 as f32, (one + other) as f32, both_1 as f32);
        class += 1;
    }
    [f32x8::from_array(lanes[0]), f32x8::from_array(lanes[1]), f32x8::from_array(lanes[2])]
};

/// Keeps a logarithm finite.
const LEAST: f32 = 1e-30;

/// What one parent offers to a call.
#[derive(Clone, Copy)]
pub struct Offer {
    /// The chance that one gene copy is the call's first allele, and that it is its last.
    single: [f64; 2],
    /// The chance that the parent gives all the call's copies, in that order.
    whole: f64,
}

impl Offer {
    /// From the frequencies of the call's alleles.
    #[inline]
    pub fn known(row: Row, single: [f64; 2]) -> Self {
        Self { single, whole: single[0] * if row.call.pair().is_some() { single[1] } else { 1.0 } }
    }

    /// Averaged over frequencies that are Dirichlet, with these `shapes` at the call's alleles.
    #[inline]
    pub fn predicted(row: Row, shapes: [f64; 2], total: f64) -> Self {
        let single = shapes.map(|shape| shape / total);
        let second = |(one, other)| (shapes[1] + f64::from(one == other)) / (total + 1.0);
        Self { single, whole: single[0] * row.call.pair().map_or(1.0, second) }
    }
}

/// The log-likelihood of each class, up to a constant that keeps sums small enough for `f32`. With
/// `G` the class's [`HybridClass::origins`], and `p` and `q` the parents' frequencies,
///
/// ```text
/// P(ab) ∝ G00 p_a p_b + G01 p_a q_b + G10 q_a p_b + G11 q_a q_b
/// ```
///
/// A haploid call comes from each parent in proportion to the class's ancestry.
#[inline]
pub fn log_likelihoods(row: Row, [zero, one]: [Offer; 2]) -> f32x8 {
    let crossed = match row.call.pair() {
        Some(_) => zero.single[0] * one.single[1] + zero.single[1] * one.single[0],
        None => zero.whole + one.whole,
    };
    let scale = row.rarity * if row.call.is_heterozygous() { 2.0 } else { 1.0 };
    let [both_0, crossed, both_1] =
        [zero.whole, crossed / 2.0, one.whole].map(|chance| f32x8::splat(chance as f32 * scale + LEAST));
    (MIXES[0] * both_0 + MIXES[1] * crossed + MIXES[2] * both_1).ln()
}

/// Bayes' rule: the probability of each class, and the log of the evidence. `prior` is all positive.
#[inline(always)]
pub fn weigh(log_likelihoods: f32x8, prior: &ByClass) -> (ByClass, f64) {
    let most = log_likelihoods.as_array()[..HybridClass::COUNT].iter().copied().fold(f32::MIN, f32::max);
    let relative = (log_likelihoods - most).fast_max(f32x8::splat(-80.0)).fast_min(f32x8::ZERO).exp();
    let weights: ByClass = std::array::from_fn(|class| prior[class] * f64::from(relative.as_array()[class]));
    let total: f64 = weights.iter().sum();
    let scale = 1.0 / total;
    (weights.map(|weight| weight * scale), f64::from(most) + total.ln())
}

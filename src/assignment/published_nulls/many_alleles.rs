//! The whole-design null at a locus with more than two alleles.
//!
//! A heterozygote's score needs the joint counts of two alleles in the new baseline, which are too
//! many to list. So each genotype's score is replaced by two values with its first three moments.
//! Each allele's own moments are exact; two alleles are linked through the covariance of their counts.

use std::f64::consts::LN_2;

use crate::{
    genetics::{Call, call_probability},
    stats::saddlepoint::Cgf,
};

/// Means of products of U, the log of an allele's estimated frequency, and X, its share of the
/// counts. Unlike central moments, they can be averaged.
#[derive(Clone, Debug, Default)]
pub(super) struct RawMoments([f64; 7]);

impl RawMoments {
    pub fn of(u: f64, x: f64) -> Self {
        Self([u, u * u, u * u * u, x, x * x, u * x, u * u * x])
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum += weight * value);
    }

    pub fn summary(&self) -> LogEstimate {
        let [u, uu, uuu, x, xx, ux, uux] = self.0;
        // Two alleles' shares have the correlation −√(p₁ p₂ / (q₁ q₂)); each carries its half of it.
        let scale = (x.max(0.0) / ((1.0 - x) * (xx - x * x)).max(1e-12)).sqrt();
        LogEstimate {
            mean: u,
            variance: uu - u * u,
            third: uuu - 3.0 * u * uu + 2.0 * u * u * u,
            link: scale * (ux - u * x),
            square_link: scale * (uux - uu * x - 2.0 * u * (ux - u * x)),
        }
    }
}

/// The central moments of U.
#[derive(Clone, Copy, Debug)]
pub(super) struct LogEstimate {
    mean: f64,
    variance: f64,
    third: f64,
    /// The covariance of two alleles' U is minus the product of their links.
    link: f64,
    /// The same for the squared deviation of U.
    square_link: f64,
}

/// The score of a fish drawn at `frequencies`, with `correlation` between its copies. `estimates`
/// describes each allele when the fish has one copy of it, and when it has two.
pub(super) fn term(frequencies: &[f64], correlation: f64, estimates: &[[LogEstimate; 2]]) -> Cgf {
    let mut outcomes = Vec::with_capacity(frequencies.len() * (frequencies.len() + 1));
    for (first, [one, twice]) in estimates.iter().enumerate() {
        for (second, [other, _]) in estimates[..=first].iter().enumerate() {
            let (mean, variance, third) = if first == second {
                (2.0 * twice.mean, 4.0 * twice.variance, 8.0 * twice.third)
            } else {
                (
                    LN_2 + one.mean + other.mean,
                    one.variance + other.variance - 2.0 * one.link * other.link,
                    one.third + other.third
                        - 3.0 * (one.square_link * other.link + other.square_link * one.link),
                )
            };
            let call = Call::diploid(first as u8, second as u8);
            let chance = call_probability(call, correlation, |allele| frequencies[allele]);
            let variance = variance.max(1e-9);
            let lean = (third / variance).clamp(-20.0, 20.0);
            let gap = (lean * lean + 4.0 * variance).sqrt();
            let (low, high) = (0.5 * (lean - gap), 0.5 * (lean + gap));
            outcomes.extend([(mean + low, chance * high / gap), (mean + high, -chance * low / gap)]);
        }
    }
    Cgf::of(&outcomes)
}

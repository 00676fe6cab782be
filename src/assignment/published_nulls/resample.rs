//! What a new baseline of the same families would estimate.
//!
//! The count of an allele in such a baseline is a convolution over its parents. What follows from it
//! is smooth in θ = arcsin √p, so it is computed on a grid of θ, then interpolated for one frequency
//! p or averaged for a beta distribution of them.

use std::{
    cell::OnceCell,
    f64::consts::{FRAC_PI_2, LN_2},
};

use super::many_alleles::{LogEstimate, RawMoments};
use crate::{
    genetics::{Design, Relation},
    stats::saddlepoint::Cgf,
};

/// Counts less likely than this are dropped from the ends of a distribution.
const NEGLIGIBLE: f64 = 1e-14;

#[derive(Debug)]
pub(super) struct Resampler {
    /// Groups of parents: how many, and how many sampled offspring each has.
    parents: Vec<(usize, usize)>,
    /// The log of the estimated frequency, by count.
    log_estimates: Vec<f64>,
    snps: Vec<OnceCell<Cgf>>,
    alleles: Vec<OnceCell<RawMoments>>,
}

impl Resampler {
    pub fn new(design: &Design, alleles: usize) -> Self {
        let mut parents = Vec::new();
        for group in &design.groups {
            match group.relation {
                Relation::FullSibs => parents.push((2 * group.families, group.size)),
                Relation::HalfSibs => {
                    parents.extend([(group.families, group.size), (group.families * group.size, 1)])
                }
            }
        }
        let copies = 2 * design.fish();
        let estimate = |count: usize| (count as f64 + 1.0 / alleles as f64) / (copies + 1) as f64;
        // The sampling error of θ, and so the scale of its features, is 1 / (2 √copies).
        let founder_copies: usize = parents.iter().map(|(count, offspring)| count * offspring.min(&2)).sum();
        let nodes = 8 * founder_copies.isqrt().max(8);
        Self {
            parents,
            log_estimates: (0..=copies).map(|count| estimate(count).ln()).collect(),
            snps: vec![OnceCell::new(); nodes / 2],
            alleles: vec![OnceCell::new(); nodes],
        }
    }

    /// The score at a SNP of a fish and a baseline both drawn at `frequency`.
    pub fn snp_at(&self, frequency: f64) -> Cgf {
        let mut term = Cgf::default();
        self.around(frequency).into_iter().for_each(|(node, weight)| term.add_times(self.snp(node), weight));
        term
    }

    /// The same, at a frequency drawn from Beta(`a`, `b`).
    pub fn snp_under_beta(&self, a: f64, b: f64) -> Cgf {
        Cgf::mixture(
            &self.beta(a, b).into_iter().map(|(node, weight)| (self.snp(node), weight)).collect::<Vec<_>>(),
        )
    }

    /// The estimate of one allele among many, from a baseline drawn at `frequency`.
    pub fn allele_at(&self, frequency: f64) -> LogEstimate {
        self.allele(&self.around(frequency))
    }

    /// The same, at a frequency drawn from Beta(`a`, `b`).
    pub fn allele_under_beta(&self, a: f64, b: f64) -> LogEstimate {
        self.allele(&self.beta(a, b))
    }

    fn nodes(&self) -> usize {
        self.alleles.len()
    }

    fn frequency(&self, node: usize) -> f64 {
        ((node as f64 + 0.5) / self.nodes() as f64 * FRAC_PI_2).sin().powi(2)
    }

    /// The four nodes around `frequency`, with their weights in a cubic. The grid is mirrored at its ends.
    fn around(&self, frequency: f64) -> [(usize, f64); 4] {
        let nodes = self.nodes() as isize;
        let position = frequency.clamp(0.0, 1.0).sqrt().asin() / FRAC_PI_2 * nodes as f64 - 0.5;
        let (below, share) = (position.floor() as isize, position - position.floor());
        let weights = [
            -share * (share - 1.0) * (share - 2.0) / 6.0,
            (share + 1.0) * (share - 1.0) * (share - 2.0) / 2.0,
            -(share + 1.0) * share * (share - 2.0) / 2.0,
            (share + 1.0) * share * (share - 1.0) / 6.0,
        ];
        std::array::from_fn(|index| {
            let node = below - 1 + index as isize;
            (node.max(-1 - node).min(2 * nodes - 1 - node) as usize, weights[index])
        })
    }

    /// The nodes that matter under Beta(`a`, `b`), with their probabilities.
    fn beta(&self, a: f64, b: f64) -> Vec<(usize, f64)> {
        let mean = a / (a + b);
        let density =
            |p: f64| ((a - 0.5) * (p / mean).ln() + (b - 0.5) * ((1.0 - p) / (1.0 - mean)).ln()).exp();
        let mut weights: Vec<_> =
            (0..self.nodes()).map(|node| (node, density(self.frequency(node)))).collect();
        weights.retain(|(_, weight)| *weight > NEGLIGIBLE);
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        weights.iter_mut().for_each(|(_, weight)| *weight /= total);
        weights
    }

    fn snp(&self, node: usize) -> &Cgf {
        // Swapping the two alleles changes nothing.
        let node = node.min(self.nodes() - 1 - node);
        self.snps[node].get_or_init(|| {
            let (p, mut outcomes) = (self.frequency(node), Vec::new());
            for (count, chance) in self.counts(p).iter() {
                let (log_p, log_q) = (self.log_estimates[count], self.log_estimates[self.copies() - count]);
                outcomes.extend([
                    (2.0 * log_p, chance * p * p),
                    (LN_2 + log_p + log_q, chance * 2.0 * p * (1.0 - p)),
                    (2.0 * log_q, chance * (1.0 - p) * (1.0 - p)),
                ]);
            }
            Cgf::of(&outcomes)
        })
    }

    fn allele(&self, weights: &[(usize, f64)]) -> LogEstimate {
        let mut mixed = RawMoments::default();
        for &(node, weight) in weights {
            let moments = self.alleles[node].get_or_init(|| {
                let mut moments = RawMoments::default();
                for (count, chance) in self.counts(self.frequency(node)).iter() {
                    moments.add(
                        &RawMoments::of(self.log_estimates[count], count as f64 / self.copies() as f64),
                        chance,
                    );
                }
                moments
            });
            mixed.add(moments, weight);
        }
        mixed.summary()
    }

    fn copies(&self) -> usize {
        self.log_estimates.len() - 1
    }

    /// The count of an allele of frequency `p` in a new baseline.
    fn counts(&self, p: f64) -> Counts {
        let coin = Counts { first: 0, chances: vec![0.5, 0.5] };
        self.parents.iter().fold(Counts::zero(), |total, &(parents, offspring)| {
            // A homozygous parent gives it to all its offspring or none; a heterozygous one tosses coins.
            let mut parent = Counts { first: 0, chances: vec![0.0; offspring + 1] };
            coin.times(offspring)
                .iter()
                .for_each(|(count, chance)| parent.chances[count] = 2.0 * p * (1.0 - p) * chance);
            parent.chances[0] += (1.0 - p) * (1.0 - p);
            parent.chances[offspring] += p * p;
            total.plus(&parent.times(parents))
        })
    }
}

/// A distribution on the whole numbers from `first`.
#[derive(Clone)]
struct Counts {
    first: usize,
    chances: Vec<f64>,
}

impl Counts {
    fn zero() -> Self {
        Self { first: 0, chances: vec![1.0] }
    }

    fn iter(&self) -> impl Iterator<Item = (usize, f64)> {
        (self.first..).zip(self.chances.iter().copied())
    }

    /// Of the sum of two independent counts.
    fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (shift, chance) in self.chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            chances[shift..].iter_mut().zip(&other.chances).for_each(|(sum, other)| *sum += chance * other);
        }
        let matters = |chance: &f64| *chance > NEGLIGIBLE;
        chances.truncate(chances.iter().rposition(matters).unwrap_or(0) + 1);
        let skipped = chances.iter().position(matters).unwrap_or(0);
        chances.drain(..skipped);
        Self { first: self.first + other.first + skipped, chances }
    }

    /// Of the sum of `terms` independent copies, one or more.
    fn times(&self, terms: usize) -> Self {
        if terms == 1 {
            return self.clone();
        }
        let half = self.times(terms / 2);
        let even = half.plus(&half);
        if terms % 2 == 1 { self.plus(&even) } else { even }
    }
}

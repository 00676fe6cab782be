//! How a group's fish divide among sources that cannot be told apart.
//!
//! Single fish say little here, and a sampler that moves them settles on whichever source's sampling
//! error suits the mixture. So the split is read from allele frequencies, with errors in all of them.
//! In units of a binomial standard deviation, at each locus,
//!
//! ```text
//! p_k = centre + N(0, τ_k)      x_k = p_k + N(0, 1/m_k)      y = Σ w_k p_k + N(0, 1/n)
//! ```
//!
//! where source `k` has true frequency `p_k` and sampled frequency `x_k` from `m_k` effective copies,
//! and the group's mixture fish have frequency `y` from `n` copies. The centre and every `p_k`
//! integrate out. With `a_k = 1 / (τ_k + 1/m_k)` and reliability `r_k = τ_k a_k`, what is left is
//!
//! ```text
//! y | x ~ N(Σ w_k r_k x_k + q x̄,  Σ w_k² r_k / m_k + q² / Σ a_k + 1/n)
//! ```
//!
//! with `q = 1 − Σ w_k r_k` and `x̄` the mean of the `x_k` weighted by `a_k`, times the likelihood of
//! the `x_k` about `x̄`. The data enter only through the products of the `x_k − y` summed over loci.
//! Priors are Dirichlet on the shares `w` and flat on each `√τ_k`.

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::{
    genetics::Panel,
    stats::{
        linear::dot,
        random::{Random, accepts, gamma},
    },
};

/// Alleles are binned until they are this common, so that frequencies are nearly normal.
const RAREST: f64 = 0.02;
/// A locus is left out if any sample has less than this share of its usual copies there.
const LEAST_TYPED: f64 = 0.25;
/// The most `√τ`.
const MOST_SPREAD: f64 = 0.7;
/// The total of the weights has no bearing on the shares, and is kept clear of rounding error.
const LEAST_TOTAL: f64 = 1e-3;
/// Times that each source is updated in a sweep.
const PASSES: usize = 3;

/// What the data say about one group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Split {
    /// Σ (x_j − y)(x_k − y) / p over alleles, row by row.
    products: Vec<f64>,
    /// 1/m_k.
    noise: Vec<f64>,
    /// 1/n.
    mixture_noise: f64,
    free_alleles: f64,
}

/// One source's part of a chain.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Branch {
    /// Its share is this over the group's total, so that sources can be updated one at a time.
    pub weight: f64,
    /// √τ, of either sign.
    spread: f64,
}

/// The sums over sources that the likelihood needs. `g` is a weight and `S` the products.
#[derive(Clone, Copy, Default)]
struct Sums {
    /// Σ g
    weight: f64,
    /// Σ g r
    reliable: f64,
    /// Σ a
    precision: f64,
    /// Σ g² r / m
    variance: f64,
    /// Σ (free alleles × ln a − a S_kk)
    fit: f64,
    /// The quadratic forms of S in (g r, g r), (g r, a) and (a, a).
    forms: [f64; 3],
}

impl Split {
    /// From the allele counts of each of the group's `sources`, and those of its `mixture` fish.
    pub fn new(panel: &Panel, sources: &[&[f64]], mixture: &[f64]) -> Self {
        let (size, samples) = (sources.len(), [sources, &[mixture]].concat());
        let usual: Vec<f64> =
            samples.iter().map(|counts| counts.iter().sum::<f64>() / panel.loci() as f64).collect();
        let (mut noise, mut free_alleles) = (vec![0.0; size + 1], 0.0);
        let mut gaps = vec![Vec::new(); size];
        for range in panel.ranges() {
            let counts: Vec<&[f64]> = samples.iter().map(|counts| &counts[range.clone()]).collect();
            let copies: Vec<f64> = counts.iter().map(|counts| counts.iter().sum()).collect();
            if copies.iter().zip(&usual).any(|(copies, usual)| *copies <= (LEAST_TYPED * usual).max(0.5)) {
                continue;
            }
            let total: f64 = copies.iter().sum();
            let pooled: Vec<f64> = (0..range.len())
                .map(|allele| counts.iter().map(|counts| counts[allele]).sum::<f64>() / total)
                .collect();
            let edges = bin_edges(&pooled);
            for ends in edges.windows(2) {
                let in_bin = |values: &[f64]| values[ends[0]..ends[1]].iter().sum::<f64>();
                let frequency = |sample: usize| in_bin(counts[sample]) / copies[sample];
                let scale = in_bin(&pooled).sqrt();
                (0..size).for_each(|source| gaps[source].push((frequency(source) - frequency(size)) / scale));
            }
            let free = (edges.len() - 2) as f64;
            noise.iter_mut().zip(copies).for_each(|(noise, copies)| *noise += free / copies);
            free_alleles += free;
        }
        // Without a usable locus any noise will do: the likelihood is flat.
        noise
            .iter_mut()
            .for_each(|noise| *noise = if free_alleles > 0.0 { *noise / free_alleles } else { 1.0 });
        let products = gaps.iter().flat_map(|one| gaps.iter().map(|other| dot(one, other))).collect();
        Self { products, mixture_noise: noise[size], noise: noise[..size].to_vec(), free_alleles }
    }

    /// The shape of the Dirichlet prior on the shares: for two sources, Kerman's (2011) neutral 1/3.
    fn prior(&self) -> f64 {
        1.0 / (1.0 + self.noise.len() as f64)
    }

    /// A scattered start.
    pub fn start(&self, random: &mut Random) -> Vec<Branch> {
        self.noise
            .iter()
            .map(|_| Branch {
                weight: gamma(random, 1.0) + LEAST_TOTAL,
                spread: random.random_range(0.0..0.15),
            })
            .collect()
    }

    /// Metropolis updates of every weight, proposed from its prior, and of every spread.
    pub fn sweep(&self, branches: &mut [Branch], random: &mut Random) {
        let size = branches.len();
        let mut state = State {
            split: self,
            sums: Sums::default(),
            pulls: vec![[0.0; 2]; size],
            terms: vec![Terms::default(); size],
        };
        for (source, &branch) in branches.iter().enumerate() {
            let terms = self.terms(source, branch);
            state.set(source, terms, state.sums_with(source, terms));
        }
        let mut current = self.log_likelihood(state.sums);
        for update in 0..2 * PASSES * size {
            let source = update / 2 % size;
            let mut branch = branches[source];
            if update % 2 == 0 {
                branch.weight = gamma(random, self.prior());
            } else {
                // About the posterior's width, and at times much less, as when drift outweighs noise.
                let step = self.noise[source].sqrt() * (2.0 / (1.0 + self.free_alleles)).powf(0.25);
                branch.spread +=
                    step * random.random_range(0.0..3.0) * random.sample::<f64, _>(StandardNormal);
            }
            let terms = self.terms(source, branch);
            let sums = state.sums_with(source, terms);
            let proposed = self.log_likelihood(sums);
            if branch.spread.abs() < MOST_SPREAD
                && sums.weight > LEAST_TOTAL
                && accepts(random, proposed - current)
            {
                state.set(source, terms, sums);
                (branches[source], current) = (branch, proposed);
            }
        }
    }

    fn terms(&self, source: usize, Branch { weight, spread }: Branch) -> Terms {
        let (drift, noise) = (spread * spread, self.noise[source]);
        let precision = 1.0 / (drift + noise);
        let reliable = weight * drift * precision;
        let fit = self.free_alleles * precision.ln() - precision * self.row(source)[source];
        Terms { weight, reliable, precision, variance: weight * reliable * noise, fit }
    }

    fn row(&self, source: usize) -> &[f64] {
        &self.products[source * self.noise.len()..][..self.noise.len()]
    }

    fn log_likelihood(&self, Sums { weight, reliable, precision, variance, fit, forms }: Sums) -> f64 {
        let (own, shared) = (1.0 / weight, (1.0 - reliable / weight) / precision);
        let variance = own * own * variance + shared * shared * precision + self.mixture_noise;
        let residual = own * own * forms[0] + 2.0 * own * shared * forms[1] + shared * shared * forms[2];
        (fit + forms[2] / precision - residual / variance - self.free_alleles * (precision * variance).ln())
            / 2.0
    }
}

/// One source's part of the first five [`Sums`].
#[derive(Clone, Copy, Default)]
struct Terms {
    weight: f64,
    reliable: f64,
    precision: f64,
    variance: f64,
    fit: f64,
}

/// Running sums, so that a proposal costs the same in a group of any size.
struct State<'a> {
    split: &'a Split,
    terms: Vec<Terms>,
    sums: Sums,
    /// S times g r, and S times a.
    pulls: Vec<[f64; 2]>,
}

impl State<'_> {
    fn sums_with(&self, source: usize, new: Terms) -> Sums {
        let (old, sums, pull) = (self.terms[source], self.sums, self.pulls[source]);
        let steps = [new.reliable - old.reliable, new.precision - old.precision];
        let own = self.split.row(source)[source];
        let change = |i: usize, j: usize| steps[i] * pull[j] + steps[j] * pull[i] + steps[i] * steps[j] * own;
        Sums {
            weight: sums.weight + new.weight - old.weight,
            reliable: sums.reliable + steps[0],
            precision: sums.precision + steps[1],
            variance: sums.variance + new.variance - old.variance,
            fit: sums.fit + new.fit - old.fit,
            forms: [sums.forms[0] + change(0, 0), sums.forms[1] + change(0, 1), sums.forms[2] + change(1, 1)],
        }
    }

    fn set(&mut self, source: usize, new: Terms, sums: Sums) {
        let old = std::mem::replace(&mut self.terms[source], new);
        for (pull, product) in self.pulls.iter_mut().zip(self.split.row(source)) {
            pull[0] += product * (new.reliable - old.reliable);
            pull[1] += product * (new.precision - old.precision);
        }
        self.sums = sums;
    }
}

/// Where bins of neighbouring alleles start, and where the last ends.
fn bin_edges(frequencies: &[f64]) -> Vec<usize> {
    let (mut edges, mut in_bin, mut left) = (vec![0], 0.0, 1.0);
    for (allele, frequency) in frequencies.iter().enumerate() {
        (in_bin, left) = (in_bin + frequency, left - frequency);
        if in_bin >= RAREST && left >= RAREST {
            edges.push(allele + 1);
            in_bin = 0.0;
        }
    }
    edges.push(frequencies.len());
    edges
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{moments::Moments, random::stream};

    /// For two sources, x − y is bivariate normal, which gives the posterior by another route.
    #[test]
    fn the_sampler_agrees_with_numerical_integration() {
        let (products, noise) = ([0.42, -0.03, -0.03, 0.85], [0.005, 0.007]);
        let split = Split {
            products: products.into(),
            noise: noise.into(),
            mixture_noise: 0.001,
            free_alleles: 60.0,
        };
        let (mut mass, mut moment) = (0.0, 0.0);
        for cell in 0..400 * 400 {
            // This spacing takes up the poles of Beta(1/3, 1/3). Two flat spreads make their summed drift flat.
            let (place, drift) =
                ((f64::from(cell / 400) + 0.5) / 400.0, (f64::from(cell % 400) + 0.5) * 1e-4);
            let cubes = place.powi(3) + (1.0 - place).powi(3);
            let (share, prior) = (place.powi(3) / cubes, cubes.powf(-2.0 / 3.0));
            let first = noise[0] + (1.0 - share).powi(2) * drift + 0.001;
            let second = noise[1] + share.powi(2) * drift + 0.001;
            let cross = 0.001 - share * (1.0 - share) * drift;
            let determinant = first * second - cross * cross;
            let squares =
                (second * products[0] - 2.0 * cross * products[1] + first * products[3]) / determinant;
            let density = prior * (-squares / 2.0 - 30.0 * determinant.ln()).exp();
            (mass, moment) = (mass + density, moment + density * share);
        }
        let random = &mut stream(1, &[]);
        let mut branches = split.start(random);
        let draws = (0..40_000).map(|_| {
            split.sweep(&mut branches, random);
            branches[0].weight / (branches[0].weight + branches[1].weight)
        });
        let shares: Moments = draws.collect();
        assert!((shares.mean() - moment / mass).abs() < 0.004, "{} against {}", shares.mean(), moment / mass);
    }
}

//! The prior on the two parents' allele frequencies.
//!
//! Each parent's are Dirichlet(`c m`) around those of a common ancestor, `m`, as in the correlated
//! model of Falush, Stephens and Pritchard (2003). Independent priors expect the parents to be far
//! apart, and close parents then fit best as backcrosses to imaginary extremes.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::Priors;
use crate::{
    genetics::Panel,
    stats::{
        linear::dot,
        random::{Random, accepts, dirichlet_in_place},
    },
};

/// For each parent, an amount for each allele of the panel.
pub type Copies = [Vec<f64>; 2];

/// `c` at loci that stand apart from the rest, such as a few diagnostic ones among many ordinary.
const OUTLIER_STRENGTH: f64 = 1.0;
/// The Beta prior on the share of such loci.
const OUTLIER_SHAPES: [f64; 2] = [0.5, 20.0];

/// The prior as it stands; a chain learns it as it goes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FrequencyPrior {
    /// `m`, per allele.
    centre: Vec<f64>,
    /// `c`, which is 1/Fst - 1.
    strength: f64,
    is_outlier: Vec<bool>,
}

/// Hudson's Fst between the parents at some `loci`, as a ratio of sums (Bhatia et al. 2013). NaN if
/// none of them both varies and has two copies from each parent.
pub fn fst(panel: &Panel, copies: &Copies, loci: std::ops::Range<usize>) -> f64 {
    let (mut within, mut between) = (0.0, 0.0);
    for locus in loci {
        let [zero, one] = copies.each_ref().map(|copies| &copies[panel.range(locus)]);
        let totals = [zero, one].map(|copies| copies.iter().sum::<f64>());
        if totals[0].min(totals[1]) >= 2.0 {
            let differ = |copies, total: f64| (total * total - dot(copies, copies)) / (total * (total - 1.0));
            within += (differ(zero, totals[0]) + differ(one, totals[1])) / 2.0;
            between += 1.0 - dot(zero, one) / (totals[0] * totals[1]);
        }
    }
    1.0 - within / between
}

impl FrequencyPrior {
    /// The prior of that kind; a learned one is estimated from `copies` by moments.
    pub fn new(priors: Priors, panel: &Panel, copies: &Copies) -> Self {
        let (mut centre, mut strength) = (vec![1.0; panel.total_alleles()], 1.0);
        if priors == Priors::Learned {
            let fst = fst(panel, copies, 0..panel.loci());
            strength = 1.0 / if fst.is_nan() { 0.1 } else { fst.clamp(0.001, 0.9) } - 1.0;
            for (copies, range) in copies.iter().flat_map(|copies| panel.ranges().map(move |at| (copies, at)))
            {
                let say = say(strength, copies[range.clone()].iter().sum());
                range.for_each(|allele| centre[allele] += say * copies[allele]);
            }
        }
        for range in panel.ranges() {
            let total: f64 = centre[range.clone()].iter().sum();
            centre[range].iter_mut().for_each(|frequency| *frequency /= total);
        }
        Self { centre, strength, is_outlier: vec![false; panel.loci()] }
    }

    fn strength_at(&self, locus: usize) -> f64 {
        if self.is_outlier[locus] { OUTLIER_STRENGTH } else { self.strength }
    }

    /// The Dirichlet shapes of each parent's frequencies once `copies` have been seen.
    pub fn updated_by(&self, panel: &Panel, copies: &Copies) -> Copies {
        let mut shapes = copies.clone();
        for (locus, range) in panel.ranges().enumerate() {
            for allele in range {
                let prior = self.strength_at(locus) * self.centre[allele];
                shapes.iter_mut().for_each(|shapes| shapes[allele] += prior);
            }
        }
        shapes
    }

    /// One Metropolis pass over `m`, the outliers and `c`, with the parents' frequencies integrated out.
    /// The priors are flat on `m` and on Fst.
    pub fn learn(&mut self, random: &mut Random, panel: &Panel, copies: &Copies) {
        let outliers = self.is_outlier.iter().filter(|&&is_outlier| is_outlier).count() as f64;
        let mut shares = [OUTLIER_SHAPES[0] + outliers, OUTLIER_SHAPES[1] + panel.loci() as f64 - outliers];
        dirichlet_in_place(random, &mut shares);
        let outlier_odds = (shares[0] / shares[1]).ln();
        // Steps of many sizes, since the data may say much or little about c.
        let reach = 4_f64.powf(random.random()) * 3.0 / (panel.loci() as f64).sqrt();
        let proposed = self.strength * (reach * random.random_range(-1.0..1.0)).exp();
        let log_prior = |strength: f64| strength.ln() - 2.0 * strength.ln_1p();
        let mut gain = log_prior(proposed) - log_prior(self.strength);
        for (locus, range) in panel.ranges().enumerate().filter(|(_, range)| range.len() > 1) {
            let strength = self.strength_at(locus);
            let copies = copies.each_ref().map(|copies| &copies[range.clone()]);
            let mut counts = Counts { centre: &mut self.centre[range], copies };
            counts.move_centre(random, strength);
            let ordinary = counts.log_likelihood(self.strength);
            let odds = outlier_odds + counts.log_likelihood(OUTLIER_STRENGTH) - ordinary;
            self.is_outlier[locus] = random.random::<f64>() * (1.0 + (-odds).exp()) < 1.0;
            if !self.is_outlier[locus] {
                gain += counts.log_likelihood(proposed) - ordinary;
            }
        }
        if accepts(random, gain) {
            self.strength = proposed;
        }
    }
}

/// What one of a parent's `total` copies says about the ancestor, against a copy of the ancestor's own.
fn say(strength: f64, total: f64) -> f64 {
    (strength + 1.0) / (strength + 1.0 + total)
}

/// One locus.
struct Counts<'a> {
    centre: &'a mut [f64],
    copies: [&'a [f64]; 2],
}

impl Counts<'_> {
    fn totals(&self) -> [f64; 2] {
        self.copies.map(|copies| copies.iter().sum())
    }

    fn term(&self, allele: usize, shape: f64) -> f64 {
        log_rising(shape, self.copies.map(|copies| copies[allele]))
    }

    /// Dirichlet-multinomial, for both parents.
    fn log_likelihood(&self, strength: f64) -> f64 {
        let terms =
            self.centre.iter().enumerate().map(|(allele, centre)| self.term(allele, strength * centre));
        terms.sum::<f64>() - log_rising(strength, self.totals())
    }

    /// Shifts frequency within pairs of alleles, by a step in their log ratio.
    fn move_centre(&mut self, random: &mut Random, strength: f64) {
        let (alleles, says) = (self.centre.len(), self.totals().map(|total| say(strength, total)));
        for _ in 0..alleles / 2 {
            let one = random.random_range(0..alleles as u32);
            let pair =
                [one, one + random.random_range(1..alleles as u32)].map(|allele| allele as usize % alleles);
            let variance = |allele: usize| {
                1.0 / (1.0 + says[0] * self.copies[0][allele] + says[1] * self.copies[1][allele])
            };
            let step = 3.5 * (variance(pair[0]) + variance(pair[1])).sqrt() * random.random_range(-1.0..1.0);
            let old = pair.map(|allele| self.centre[allele]);
            let tilted = [old[0] * step.exp(), old[1]];
            let new = tilted.map(|part| part * (old[0] + old[1]) / (tilted[0] + tilted[1]));
            let fit =
                |at: [f64; 2]| self.term(pair[0], strength * at[0]) + self.term(pair[1], strength * at[1]);
            let jacobian = (new[0] * new[1] / (old[0] * old[1])).ln();
            if accepts(random, fit(new) - fit(old) + jacobian) {
                (self.centre[pair[0]], self.centre[pair[1]]) = (new[0], new[1]);
            }
        }
    }
}

/// The sum over two `counts` of ln Γ(`shape` + count) − ln Γ(`shape`), by Stirling's series three
/// steps up, where it is good to 3e-7.
fn log_rising(shape: f64, counts: [f64; 2]) -> f64 {
    let low = f64x4::from_array([counts[0], counts[1], 0.0, 0.0]) + shape;
    let high = low + 3.0;
    let inverse = 1.0 / high;
    let square = inverse * inverse;
    let series = inverse * (1.0 / 12.0 - square * (1.0 / 360.0 - square * (1.0 / 1260.0)));
    let [first, second, base, _] = ((high - 0.5) * high.ln() - high + series).to_array();
    let steps = (low * (low + 1.0) * (low + 2.0)).to_array();
    first + second - 2.0 * base - (steps[0] * steps[1] / (steps[2] * steps[2])).ln()
}

#[cfg(test)]
mod tests {
    use statrs::function::gamma::ln_gamma;

    #[test]
    fn the_series_matches_the_log_gamma_function() {
        for (shape, counts) in [(1e-4, [0.0, 3.0]), (0.5, [1.0, 600.0]), (900.0, [40.0, 2.0])] {
            let exact: f64 = counts.iter().map(|count| ln_gamma(shape + count) - ln_gamma(shape)).sum();
            assert!((super::log_rising(shape, counts) - exact).abs() < 1e-6);
        }
    }
}

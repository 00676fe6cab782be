//! One population's frequencies under one treatment, and what SPAM would make of them.

use crate::genetics::{Frequencies, Panel};

/// A product that is whole in exact arithmetic may miss by this share in floating point.
const SLACK: f64 = 1e-13;

pub struct Adjusted {
    /// Per allele, that of its bin if alleles are binned.
    pub frequencies: Vec<f64>,
    /// Per allele, the first allele of its bin.
    pub bins: Vec<usize>,
    /// What would be typed into SPAM's baseline. For Rannala-Mountain that is the allele's factor in a
    /// heterozygote, √2 (count + 1/k) / √((n + 1)(n + 2)), as SPAM's notes on sampling zeros suggest.
    pub entered: Vec<f64>,
}

impl Adjusted {
    /// From each population's `counts` at one locus.
    pub fn new(treatment: Frequencies, counts: &[Vec<f64>], population: usize) -> Self {
        let alleles = counts[population].len();
        let panel = Panel::uniform(1, alleles);
        let estimates = treatment.fit_counts(&panel, counts.to_vec());
        let model = estimates.model(population, None);
        let bins = estimates.bins().map_or_else(|| (0..alleles).collect(), |bins| bins.first.clone());
        let in_bin = |bin: &usize| {
            bins.iter().zip(&model.frequencies).filter(|(own, _)| *own == bin).map(|(_, part)| part).sum()
        };
        let frequencies: Vec<f64> = bins.iter().map(in_bin).collect();
        let scale = match treatment {
            Frequencies::RannalaMountain => (2.0 * (1.0 - model.correlation[0])).sqrt(),
            _ => 1.0,
        };
        Self { entered: frequencies.iter().map(|frequency| scale * frequency).collect(), frequencies, bins }
    }

    /// SPAM's count of `allele` in a sample said to have so many `copies`: it rounds down.
    pub fn spam_count(&self, allele: usize, copies: f64) -> f64 {
        (self.entered[allele] * copies * (1.0 + SLACK)).floor()
    }

    /// n′: the fewest fish, not below the `sampled` ones, at which SPAM keeps a copy of every allele.
    /// NaN if a frequency is zero.
    pub fn claimed_fish(&self, sampled: f64, ploidy: f64) -> f64 {
        let least = self.entered.iter().copied().fold(f64::INFINITY, f64::min);
        if least > 0.0 { ((1.0 - SLACK) / (least * ploidy)).ceil().max(sampled) } else { f64::NAN }
    }
}

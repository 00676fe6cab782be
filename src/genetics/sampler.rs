//! Fish drawn from a [`GenotypeModel`].

use rand::RngExt;

use super::{Call, GenotypeModel, Genotypes, Panel};
use crate::stats::random::Random;

/// One random number serves a call, as four draws of 16 bits: two alleles, whether the second
/// copies the first, and whether the call is missing.
const STEPS: f64 = 65536.0;

/// Draws unrelated fish from one model, with any number of alleles and haploid loci.
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    panel: &'a Panel,
    /// Per allele, the cumulative frequency. A locus's last place holds its correlation instead.
    thresholds: Vec<u32>,
}

impl<'a> Sampler<'a> {
    /// Prepares `model` for many draws.
    pub fn new(panel: &'a Panel, model: &GenotypeModel) -> Self {
        let mut thresholds = Vec::with_capacity(panel.total_alleles());
        for (range, correlation) in
            panel.ranges().zip(&model.correlation).filter(|(range, _)| !range.is_empty())
        {
            let mut below = 0.0;
            for frequency in &model.frequencies[range.start..range.end - 1] {
                below += frequency;
                thresholds.push((below * STEPS + 0.5) as u32);
            }
            thresholds.push((correlation * STEPS + 0.5) as u32);
        }
        Self { panel, thresholds }
    }

    /// New fish, each call typed with probability `typed`.
    pub fn draw(&self, random: &mut Random, fish: usize, typed: f64) -> Genotypes {
        let mut genotypes = Genotypes::missing(fish, self.panel.loci());
        let typed = (typed * STEPS) as u32;
        for index in 0..fish {
            for (locus, (call, range)) in
                genotypes.fish_mut(index).iter_mut().zip(self.panel.ranges()).enumerate()
            {
                let Some((&correlation, cumulative)) = self.thresholds[range].split_last() else { continue };
                let bits: u64 = random.random();
                let [first, second, copies, present] =
                    [0, 16, 32, 48].map(|shift| u32::from((bits >> shift) as u16));
                let second = if copies < correlation { first } else { second };
                let allele = |draw: u32| match cumulative {
                    [only] => u8::from(*only <= draw),
                    _ => cumulative.partition_point(|&below| below <= draw) as u8,
                };
                let drawn = if self.panel.is_haploid(locus) {
                    Call::haploid(allele(first))
                } else {
                    Call::diploid(allele(first), allele(second))
                };
                *call = if present < typed { drawn } else { Call::MISSING };
            }
        }
        genotypes
    }
}

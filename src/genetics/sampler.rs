//! Fish drawn from a [`GenotypeModel`].

use rand::RngExt;

use super::{Call, GenotypeModel, Genotypes, Panel};
use crate::stats::random::Random;

/// One random number serves a call, as four draws of 16 bits: two alleles, whether the second
/// copies the first, and whether the call is missing.
const STEPS: f64 = 65536.0;

/// Draws unrelated fish from one model, with any number of alleles and haploid loci.
#[derive(Clone, Debug)]
pub struct Sampler {
    loci: Vec<Thresholds>,
}

/// One locus, in steps. A draw's allele is the number of cumulative frequencies that it reaches.
#[derive(Clone, Debug)]
struct Thresholds {
    first_allele: u32,
    /// Empty for a SNP.
    later_alleles: Vec<u32>,
    correlation: u32,
    copies: u8,
}

impl Sampler {
    /// Prepares `model` for many draws.
    pub fn new(panel: &Panel, model: &GenotypeModel) -> Self {
        let steps = |share: f64| (share * STEPS + 0.5) as u32;
        let thresholds = |locus: usize| {
            let (frequencies, mut below) = (&model.frequencies[panel.range(locus)], 0.0);
            let mut cumulative = frequencies.iter().take(frequencies.len().max(1) - 1).map(|frequency| {
                below += frequency;
                steps(below)
            });
            Thresholds {
                first_allele: cumulative.next().unwrap_or(u32::MAX),
                later_alleles: cumulative.collect(),
                correlation: steps(model.correlation[locus]),
                copies: if frequencies.is_empty() { 0 } else { 2 - u8::from(panel.is_haploid(locus)) },
            }
        };
        Self { loci: (0..panel.loci()).map(thresholds).collect() }
    }

    /// New fish, each call typed with probability `typed`.
    pub fn draw(&self, random: &mut Random, fish: usize, typed: f64) -> Genotypes {
        let mut genotypes = Genotypes::missing(fish, self.loci.len());
        // A local generator stays in registers.
        let (typed, mut local) = ((typed * STEPS) as u32, random.clone());
        for index in 0..fish {
            for (call, locus) in genotypes.fish_mut(index).iter_mut().zip(&self.loci) {
                let bits: u64 = local.random();
                let draw = |part: u32| u32::from((bits >> (16 * part)) as u16);
                let pair = [draw(0), draw(u32::from(draw(2) >= locus.correlation))];
                let (mut one, mut other) =
                    (u8::from(locus.first_allele <= pair[0]), u8::from(locus.first_allele <= pair[1]));
                if !locus.later_alleles.is_empty() {
                    one += locus.later_alleles.partition_point(|&below| below <= pair[0]) as u8;
                    other += locus.later_alleles.partition_point(|&below| below <= pair[1]) as u8;
                }
                *call = match locus.copies * u8::from(draw(3) < typed) {
                    2 => Call::diploid(one, other),
                    1 => Call::haploid(one),
                    _ => Call::MISSING,
                };
            }
        }
        *random = local;
        genotypes
    }
}

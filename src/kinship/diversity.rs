//! Heterozygosity, which shows how many parents and populations are behind a sample.

use crate::genetics::{GenotypeModel, Genotypes, Panel};

/// The diploid calls at a locus: how many, how many are heterozygous, and how many would be by chance.
#[derive(Clone, Copy, Default)]
pub(super) struct Heterozygotes {
    pub fish: f64,
    pub observed: f64,
    pub expected: f64,
}

/// Some fish against their own frequencies.
pub(super) struct Diversity {
    pub model: GenotypeModel,
    pub loci: Vec<Heterozygotes>,
}

impl Diversity {
    pub fn new(panel: &Panel, genotypes: &Genotypes) -> Self {
        let model = GenotypeModel::plug_in(panel, genotypes.allele_counts(panel, |_| 1.0));
        let mut loci = vec![Heterozygotes::default(); panel.loci()];
        for calls in genotypes.iter() {
            for (locus, call) in loci.iter_mut().zip(calls) {
                locus.fish += f64::from(call.pair().is_some());
                locus.observed += f64::from(call.is_heterozygous());
            }
        }
        for (locus, counts) in loci.iter_mut().enumerate() {
            // Nei's (1978) correction for a small sample.
            let copies = 2.0 * counts.fish;
            counts.expected = counts.fish * model.heterozygosity(panel, locus) * copies / (copies - 1.0);
        }
        Self { model, loci }
    }

    /// The shortage of heterozygotes, with its standard error.
    pub fn fis(&self) -> (f64, f64) {
        let sum = |term: fn(&Heterozygotes) -> f64| self.loci.iter().map(term).sum::<f64>();
        let expected = sum(|locus| locus.expected).max(1e-9);
        let variance = sum(|locus| locus.expected * (1.0 - locus.expected / locus.fish.max(1.0)).max(0.0));
        ((expected - sum(|locus| locus.observed)) / expected, variance.sqrt() / expected)
    }
}

/// How far apart two sets of frequencies are, as an Fst.
pub(super) fn divergence(one: &GenotypeModel, other: &GenotypeModel) -> f64 {
    let pairs = || one.frequencies.iter().zip(&other.frequencies);
    let squares: f64 = pairs().map(|(one, other)| (one - other).powi(2)).sum();
    squares / pairs().map(|(one, _)| one * (1.0 - one)).sum::<f64>().max(1e-9)
}

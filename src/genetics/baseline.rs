//! Reference fish of known origin.

use serde::{Deserialize, Serialize};

use super::{GenotypeModel, Genotypes, Kinship, Panel};
use crate::stats::moments::beyond_noise;

/// The fish sampled from one population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// Their calls.
    pub genotypes: Genotypes,
    /// Their families and weights.
    pub kinship: Kinship,
}

impl Source {
    /// Allele counts with every fish counted whole.
    pub fn counts(&self, panel: &Panel) -> Vec<f64> {
        self.genotypes.allele_counts(panel, |_| 1.0)
    }

    /// Allele counts with kin weighed down, so that they vary as that many independent copies would.
    pub fn effective_counts(&self, panel: &Panel) -> Vec<f64> {
        self.genotypes.allele_counts(panel, |fish| self.kinship.weight[fish])
    }

    /// F = 1 − observed / expected heterozygotes under `model`, where it is clearly above zero.
    #[inline(never)]
    pub fn inbreeding(&self, panel: &Panel, model: &GenotypeModel) -> f64 {
        let chances: Vec<f64> = (0..panel.loci()).map(|locus| model.heterozygosity(panel, locus)).collect();
        let (mut observed, mut expected, mut variance) = (0.0, 0.0, 0.0);
        for (calls, weight) in self.genotypes.iter().zip(&self.kinship.weight) {
            for (call, chance) in calls.iter().zip(&chances).filter(|(call, _)| !call.is_missing()) {
                observed += weight * f64::from(call.is_heterozygous());
                expected += weight * chance;
                variance += weight * chance * (1.0 - chance);
            }
        }
        if expected > 0.0 {
            beyond_noise(1.0 - observed / expected, variance.sqrt() / expected).min(0.99)
        } else {
            0.0
        }
    }
}

/// The sources that other fish are compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The loci, with every allele seen in the baseline or in the fish to be tested.
    pub panel: Panel,
    /// The populations sampled.
    pub sources: Vec<Source>,
}

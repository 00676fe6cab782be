//! Reference fish of known origin.

use serde::{Deserialize, Serialize};

use super::{Genotypes, Kinship, Panel};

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
}

/// The sources that other fish are compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The loci, with every allele seen in the baseline or in the fish to be tested.
    pub panel: Panel,
    /// The populations sampled.
    pub sources: Vec<Source>,
}

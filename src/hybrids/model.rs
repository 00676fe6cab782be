//! The fish to classify, what is known of them, and the priors.

use serde::{Deserialize, Serialize};

use super::coded::CodedFish;
use crate::genetics::{Genotypes, HybridClass, Panel};

/// What is said of a fish before its genotypes are seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The class of a reference fish.
    pub class: Option<HybridClass>,
    /// Whether it was sampled with the fish to classify, and so tells how common each class is.
    pub is_in_mixture: bool,
}

impl Label {
    /// A fish to classify.
    pub const UNKNOWN: Self = Self { class: None, is_in_mixture: true };

    /// A reference fish that was sampled separately.
    pub const fn reference(class: HybridClass) -> Self {
        Self { class: Some(class), is_in_mixture: false }
    }

    /// Whether any of `labels` says which parent is which.
    pub fn name_parents(labels: &[Self]) -> bool {
        labels.iter().filter_map(|label| label.class).any(|class| class != class.mirrored())
    }
}

/// The priors on allele frequencies and on the shares of the classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Priors {
    /// The parents have drifted from one ancestor, by an amount that the data tell.
    Learned,
    /// The defaults of NewHybrids: Dirichlet(1/k) for each parent's k alleles, independently, and
    /// Dirichlet(1/6) for the classes.
    NewHybrids,
}

/// Everything that stays fixed while a [`super::Chain`] runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub(super) coded: CodedFish,
    pub(super) labels: Vec<Label>,
    pub(super) priors: Priors,
}

impl Model {
    /// The model of at least one fish, each with a label.
    pub fn new(panel: Panel, genotypes: &Genotypes, labels: Vec<Label>, priors: Priors) -> Self {
        assert_eq!(labels.len(), genotypes.len());
        Self { coded: CodedFish::new(panel, genotypes), labels, priors }
    }

    pub(super) fn has_both_parents(&self) -> bool {
        self.has_references(HybridClass::Pure0) && self.has_references(HybridClass::Pure1)
    }

    pub(super) fn has_references(&self, class: HybridClass) -> bool {
        self.labels.iter().any(|label| label.class == Some(class))
    }

    /// Roughly the nanoseconds that a sweep takes, to plan rounds of work without a clock.
    pub(super) fn sweep_cost(&self) -> f64 {
        let CodedFish { fish, panel, rows, .. } = &self.coded;
        *fish as f64 * (1.5 * panel.loci() as f64 + 60.0) + 250.0 * rows.len() as f64
    }
}

//! From allele counts to what a new fish of each source should look like.

use serde::{Deserialize, Serialize};

use super::{Baseline, GenotypeModel, LearnedPrior, Panel};

/// How allele frequencies are estimated, and so what becomes of alleles that a sample missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Frequencies {
    /// The Dirichlet predictive under a [`LearnedPrior`].
    #[default]
    Learned,
    /// The Dirichlet predictive under a prior of 1/k for each of k alleles (Rannala and Mountain
    /// 1997), as in rubias.
    RannalaMountain,
    /// (count + 1/k) / (copies + 1) taken as known, with every fish counted whole whatever its
    /// family. This is the textbook method, kept for comparison.
    PlugIn,
}

/// The sources' counts with a treatment of [`Frequencies`] fitted to them.
#[derive(Clone, Debug)]
pub struct Estimates<'a> {
    /// The loci.
    pub panel: &'a Panel,
    /// Each source's allele counts.
    pub counts: Vec<Vec<f64>>,
    treatment: Frequencies,
    learned: Option<LearnedPrior>,
}

/// What is left of one source's counts while some of its fish are held out.
#[derive(Clone, Copy, Debug)]
pub struct Remainder<'a> {
    /// The source that the fish came from.
    pub source: usize,
    /// Its counts without them.
    pub counts: &'a [f64],
}

impl Frequencies {
    /// Whether kin are weighed down in the counts.
    pub fn weighs_kin(self) -> bool {
        self != Self::PlugIn
    }

    /// Fits a baseline's counts, the effective ones if it [weighs kin](Self::weighs_kin).
    pub fn fit(self, baseline: &Baseline) -> Estimates<'_> {
        let panel = &baseline.panel;
        let counts = baseline.sources.iter().map(|source| {
            if self.weighs_kin() { source.effective_counts(panel) } else { source.counts(panel) }
        });
        self.fit_counts(panel, counts.collect())
    }

    /// Fits each source's allele counts.
    pub fn fit_counts(self, panel: &Panel, counts: Vec<Vec<f64>>) -> Estimates<'_> {
        let learned = (self == Self::Learned).then(|| LearnedPrior::fit(panel, &counts));
        Estimates { panel, counts, treatment: self, learned }
    }
}

impl Estimates<'_> {
    /// The prior, if it is learned.
    pub fn learned(&self) -> Option<&LearnedPrior> {
        self.learned.as_ref()
    }

    /// The shapes of the Dirichlet posterior of `source`'s frequencies: its counts plus its prior.
    /// Fish that are held out leave the counts, and also the priors that other sources learn.
    pub fn shapes(&self, source: usize, held_out: Option<Remainder>) -> Vec<f64> {
        let all = &self.counts[source][..];
        let own = held_out.filter(|rest| rest.source == source).map_or(all, |rest| rest.counts);
        let mut shapes = match (&self.learned, held_out.filter(|rest| rest.source != source)) {
            (Some(prior), None) => prior.shapes(self.panel, prior.strengths[source], &[all], None),
            (Some(prior), Some(rest)) => {
                let taken_out = [all, &self.counts[rest.source]];
                prior.shapes(self.panel, prior.strengths[source], &taken_out, Some(rest.counts))
            }
            (None, _) => {
                let mut shapes = vec![0.0; own.len()];
                self.panel.ranges().for_each(|range| shapes[range.clone()].fill(1.0 / range.len() as f64));
                shapes
            }
        };
        shapes.iter_mut().zip(own).for_each(|(shape, count)| *shape += count);
        shapes
    }

    /// What a new fish of `source` looks like.
    pub fn model(&self, source: usize, held_out: Option<Remainder>) -> GenotypeModel {
        let shapes = self.shapes(source, held_out);
        match self.treatment {
            Frequencies::PlugIn => GenotypeModel::plug_in(self.panel, shapes),
            _ => GenotypeModel::predictive(self.panel, shapes),
        }
    }

    /// [`Estimates::model`] of every source, with nothing held out.
    pub fn models(&self) -> Vec<GenotypeModel> {
        (0..self.counts.len()).map(|source| self.model(source, None)).collect()
    }

    /// `source`'s counts less some fish of `baseline`, the one that was fitted.
    pub fn counts_without(&self, baseline: &Baseline, source: usize, fish: &[usize]) -> Vec<f64> {
        let (mut counts, source) = (self.counts[source].clone(), &baseline.sources[source]);
        for &fish in fish {
            let weight = if self.treatment.weighs_kin() { source.kinship.weight[fish] } else { 1.0 };
            for (call, range) in source.genotypes.fish(fish).iter().zip(self.panel.ranges()) {
                call.alleles().for_each(|allele| counts[range.start + allele] -= weight);
            }
        }
        // Rounding must not leave a trace of an allele that has gone.
        counts.iter_mut().for_each(|count| *count = if *count < 1e-9 { 0.0 } else { *count });
        counts
    }
}

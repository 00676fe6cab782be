//! From allele counts to what a new fish of each source should look like.

mod bins;
mod pella_masuda;

use serde::{Deserialize, Serialize};

use super::{Baseline, GenotypeModel, LearnedPrior, Panel, Source};
pub use bins::Bins;
pub use pella_masuda::PellaMasuda;

/// How allele frequencies are estimated, and so what becomes of alleles that a sample missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Frequencies {
    /// The Dirichlet predictive under a [`LearnedPrior`].
    #[default]
    Learned,
    /// The Dirichlet predictive under a prior of 1/k for each of k alleles (Rannala and Mountain
    /// 1997), as in rubias.
    RannalaMountain,
    /// The Dirichlet predictive under the prior of [`PellaMasuda`].
    PellaMasuda,
    /// (count + 1/k) / (copies + 1) taken as known (Titterington and colleagues 1981).
    Titterington,
    /// (count + 1) / (copies + k) taken as known.
    AddOne,
    /// Every count raised to at least one, and taken as known.
    AddOneToZeros,
    /// The observed frequencies of [`Bins`] of rare alleles.
    BinRare,
    /// The observed frequencies of [`Bins`] of alleles that are neighbours in size.
    BinNeighbours,
    /// The observed frequencies, so that a fish with an allele that a sample missed is impossible in
    /// that source: its log-likelihood is minus infinity.
    Observed,
    /// [`Frequencies::Titterington`] with every fish counted whole whatever its family. This is the
    /// textbook method, kept for comparison.
    PlugIn,
}

/// The sources' counts with a treatment of [`Frequencies`] fitted to them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Estimates {
    /// The loci.
    pub panel: Panel,
    /// Each source's allele counts.
    pub counts: Vec<Vec<f64>>,
    treatment: Frequencies,
    fitted: Fitted,
}

/// What a treatment takes from all the sources together.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Fitted {
    Nothing,
    Learned(LearnedPrior),
    PellaMasuda(PellaMasuda),
    Bins(Bins),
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
    /// The treatments on offer, each with its name in parameters and tables and a short label.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Learned, "learned", "Learned prior"),
        (Self::RannalaMountain, "rannala-mountain", "Rannala-Mountain"),
        (Self::PellaMasuda, "pella-masuda", "Pella-Masuda"),
        (Self::Titterington, "titterington", "Titterington"),
        (Self::AddOne, "add-one", "Add one to all"),
        (Self::AddOneToZeros, "add-one-to-zeros", "Add one to zeros"),
        (Self::BinRare, "bin-rare", "Bin rare alleles"),
        (Self::BinNeighbours, "bin-neighbours", "Bin neighbours"),
        (Self::Observed, "none", "No treatment"),
    ];

    /// A sentence on it for a paper's methods.
    pub fn methods(self) -> &'static str {
        match self {
            Self::Learned => {
                "Genotype probabilities were Dirichlet predictive (Rannala and Mountain 1997), with a prior \
                 centred on the other sources and a strength fitted to each source by marginal likelihood."
            }
            Self::RannalaMountain => {
                "Genotype probabilities were Dirichlet predictive (Rannala and Mountain 1997), with a prior \
                 of 1/k for each of a locus's k alleles."
            }
            Self::PellaMasuda => {
                "Genotype probabilities were Dirichlet predictive, with a prior centred on the mean of the \
                 sources and a weight fitted to each locus (Pella and Masuda 2001)."
            }
            Self::Titterington | Self::PlugIn => {
                "At a locus with k alleles, 1/k was added to every count (Titterington et al. 1981)."
            }
            Self::AddOne => "One was added to every allele count.",
            Self::AddOneToZeros => "Allele counts below one were raised to one.",
            Self::BinRare => "Alleles were binned, rarest first, until every source had a copy in every bin.",
            Self::BinNeighbours => {
                "Alleles of neighbouring sizes were binned until every source had a copy in every bin."
            }
            Self::Observed => {
                "An allele missing from a source's sample was taken to be absent from that source."
            }
        }
    }

    /// Whether kin are weighed down in the counts.
    pub fn weighs_kin(self) -> bool {
        self != Self::PlugIn
    }

    /// Fits a baseline's counts, the effective ones if it [weighs kin](Self::weighs_kin).
    pub fn fit(self, baseline: &Baseline) -> Estimates {
        let panel = &baseline.panel;
        let counts = baseline.sources.iter().map(|source| {
            if self.weighs_kin() { source.effective_counts(panel) } else { source.counts(panel) }
        });
        self.fit_counts(panel, counts.collect())
    }

    /// Fits each source's allele counts.
    pub fn fit_counts(self, panel: &Panel, counts: Vec<Vec<f64>>) -> Estimates {
        let fitted = match self {
            Self::Learned => Fitted::Learned(LearnedPrior::fit(panel, &counts)),
            Self::PellaMasuda => Fitted::PellaMasuda(PellaMasuda::fit(panel, &counts)),
            Self::BinRare | Self::BinNeighbours => {
                Fitted::Bins(Bins::new(panel, &counts, self == Self::BinRare))
            }
            _ => Fitted::Nothing,
        };
        Estimates { panel: panel.clone(), counts, treatment: self, fitted }
    }
}

impl Estimates {
    /// The prior, if it is learned.
    pub fn learned(&self) -> Option<&LearnedPrior> {
        if let Fitted::Learned(prior) = &self.fitted { Some(prior) } else { None }
    }

    /// The bins, if alleles are binned.
    pub fn bins(&self) -> Option<&Bins> {
        if let Fitted::Bins(bins) = &self.fitted { Some(bins) } else { None }
    }

    /// The shapes of the Dirichlet posterior of `source`'s frequencies: its counts as treated. Only
    /// [`Frequencies::Observed`] leaves any at zero, and never all of a locus.
    /// Fish that are held out leave the counts, and also the learned priors of other sources.
    pub fn shapes(&self, source: usize, held_out: Option<Remainder>) -> Vec<f64> {
        let all = &self.counts[source][..];
        let own = held_out.filter(|rest| rest.source == source).map_or(all, |rest| rest.counts);
        let with_counts = |mut prior: Vec<f64>| {
            prior.iter_mut().zip(own).for_each(|(shape, count)| *shape += count);
            prior
        };
        let mut shapes = match &self.fitted {
            Fitted::Learned(prior) => {
                let strength = prior.strengths[source];
                return with_counts(match held_out.filter(|rest| rest.source != source) {
                    Some(rest) => prior.shapes(
                        &self.panel,
                        strength,
                        &[all, &self.counts[rest.source]],
                        Some(rest.counts),
                    ),
                    None => prior.shapes(&self.panel, strength, &[all], None),
                });
            }
            Fitted::PellaMasuda(prior) => return with_counts(prior.shapes.clone()),
            Fitted::Bins(bins) => bins.share_out(own, all),
            Fitted::Nothing => own.to_vec(),
        };
        for range in self.panel.ranges() {
            let (even, shapes) = (1.0 / range.len() as f64, &mut shapes[range]);
            let (added, least) = match self.treatment {
                Frequencies::RannalaMountain | Frequencies::Titterington | Frequencies::PlugIn => (even, 0.0),
                Frequencies::AddOne => (1.0, 0.0),
                Frequencies::AddOneToZeros => (0.0, 1.0),
                // A source that was not typed at a locus rules nothing out.
                _ if shapes.iter().all(|&shape| shape == 0.0) => (even, 0.0),
                _ => continue,
            };
            shapes.iter_mut().for_each(|shape| *shape = f64::max(*shape + added, least));
        }
        shapes
    }

    /// What a new fish of `source` looks like.
    pub fn model(&self, source: usize, held_out: Option<Remainder>) -> GenotypeModel {
        let shapes = self.shapes(source, held_out);
        match self.treatment {
            Frequencies::Learned | Frequencies::RannalaMountain | Frequencies::PellaMasuda => {
                GenotypeModel::predictive(&self.panel, shapes)
            }
            _ => GenotypeModel::plug_in(&self.panel, shapes),
        }
    }

    /// [`Estimates::model`] of every source, with nothing held out.
    pub fn models(&self) -> Vec<GenotypeModel> {
        (0..self.counts.len()).map(|source| self.model(source, None)).collect()
    }

    /// The counts of the source at `home`, which were fitted to `source`, less some of its fish.
    pub fn counts_without(&self, home: usize, source: &Source, fish: &[usize]) -> Vec<f64> {
        let mut counts = self.counts[home].clone();
        for &fish in fish {
            let weight = if self.treatment.weighs_kin() { source.kinship.weight[fish] } else { 1.0 };
            self.panel.count(source.genotypes.fish(fish), -weight, &mut counts);
        }
        // Rounding must not leave a trace of an allele that has gone.
        counts.iter_mut().for_each(|count| *count = if *count < 1e-9 { 0.0 } else { *count });
        counts
    }
}

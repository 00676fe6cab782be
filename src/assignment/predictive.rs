//! The predictive null: what a new resident of each source looks like, given all that the baseline
//! leaves unknown.
//!
//! Kin are weighed down to effective counts, the prior is learned from the other sources, each
//! source has its own inbreeding, and z-scores are rescaled by held-out baseline fish.

use serde::{Deserialize, Serialize};

pub use super::held_out::HeldOut;
use super::{
    held_out::{Folds, learned, stranger},
    rescaling::Rescaling,
};
use crate::{
    genetics::{Baseline, Estimates, Frequencies, GenotypeModel, LearnedPrior, Source},
    stats::moments::median,
    work::{Workers, alone},
};

/// Fewer effective gene copies than this cannot show what a resident looks like.
const FEWEST_COPIES: f64 = 6.0;

/// Why no fish is tested against a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TooPoor {
    /// Its fish are all one family.
    OneFamily,
    /// Its fish are worth fewer than three unrelated ones.
    FewCopies,
}

impl TooPoor {
    /// What is wrong with `source`, if anything.
    pub fn of(source: &Source) -> Option<Self> {
        if source.kinship.families() == 1 && source.genotypes.len() > 1 {
            return Some(Self::OneFamily);
        }
        let typed = |fish: &usize| source.genotypes.fish(*fish).iter().any(|call| !call.is_missing());
        let fish = (0..source.genotypes.len()).filter(typed);
        let copies: f64 = fish.map(|fish| 2.0 * source.kinship.weight[fish]).sum();
        (copies < FEWEST_COPIES).then_some(Self::FewCopies)
    }

    /// The reason, in words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::OneFamily => "its fish are all one family",
            Self::FewCopies => "its fish are worth fewer than three unrelated ones",
        }
    }
}

/// A baseline, ready to [test](Predictive::test) fish against.
#[derive(Clone, Debug)]
pub struct Predictive {
    /// The baseline that was fitted.
    pub baseline: Baseline,
    /// Its effective counts and learned prior.
    pub estimates: Estimates,
    /// Each source's shortage of heterozygotes, F ≥ 0.
    pub inbreeding: Vec<f64>,
    /// Which sources get no p-values.
    pub too_poor: Vec<Option<TooPoor>>,
    /// Each source's fish, before rescaling.
    pub held_out: Vec<Vec<HeldOut>>,
    /// For log-likelihoods.
    pub score_rescaling: Rescaling,
    /// For the contrast with an unsampled source.
    pub contrast_rescaling: Rescaling,
    /// For heterozygosity, which is only scaled.
    pub heterozygosity_rescaling: Rescaling,
    /// Each source's, and last an unsampled source's.
    pub(super) models: Vec<GenotypeModel>,
}

impl Predictive {
    /// Fits `baseline`, which has at least one source. `typing_error` is the share of gene copies
    /// misread in the fish to be tested, beyond the errors that the baseline has too.
    pub fn fit(baseline: &Baseline, typing_error: f64) -> Self {
        alone(Self::fit_on(&Workers::default(), baseline, typing_error))
    }

    /// [`Predictive::fit`], shared among `workers`.
    pub async fn fit_on(workers: &Workers, baseline: &Baseline, typing_error: f64) -> Self {
        let (panel, estimates) = (&baseline.panel, Frequencies::Learned.fit(baseline));
        let mut models = estimates.models();
        let mut inbreeding: Vec<f64> = baseline
            .sources
            .iter()
            .zip(&models)
            .map(|(source, model)| source.inbreeding(panel, model))
            .collect();
        models.push(stranger(&estimates, None));
        inbreeding.push(median(inbreeding.clone()));
        let models = models.into_iter().zip(&inbreeding);
        let models = models.map(|(model, &own)| model.inbred(own).mistyped(panel, typing_error)).collect();

        let folds = Folds { estimates, inbreeding };
        let held_out = workers.round(&folds, baseline.sources.iter().cloned().enumerate().collect()).await;
        let Folds { estimates, mut inbreeding } = folds;
        inbreeding.pop();
        let too_poor: Vec<_> = baseline.sources.iter().map(TooPoor::of).collect();
        let rescaling = |statistic: fn(&HeldOut) -> f64| {
            let sound = (0..held_out.len()).filter(|&source| too_poor[source].is_none());
            let fish = sound
                .flat_map(|source| held_out[source].iter().zip(&baseline.sources[source].kinship.weight));
            Rescaling::fit(&fish.map(|(z, &weight)| (statistic(z), weight)).collect::<Vec<_>>())
        };
        Self {
            score_rescaling: rescaling(|z| z.score),
            contrast_rescaling: rescaling(|z| z.contrast),
            heterozygosity_rescaling: Rescaling { shift: 0.0, ..rescaling(|z| z.heterozygosity) },
            baseline: baseline.clone(),
            estimates,
            inbreeding,
            too_poor,
            held_out,
            models,
        }
    }

    /// What a new resident of each source looks like. Fish are scored by this, and the null is the
    /// distribution of that score under the same model.
    pub fn models(&self) -> &[GenotypeModel] {
        &self.models[..self.baseline.sources.len()]
    }

    /// The prior that was learned.
    pub fn prior(&self) -> &LearnedPrior {
        learned(&self.estimates)
    }
}

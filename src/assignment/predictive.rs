//! The predictive null: what a new resident of each source looks like, given all that the baseline
//! leaves unknown.
//!
//! Kin are weighed down to effective counts, the prior is learned from the other sources, each
//! source has its own inbreeding, and z-scores are rescaled by held-out baseline fish.

use serde::{Deserialize, Serialize};

use super::{
    rescaling::Rescaling,
    resident::{Resident, absent_loci},
};
use crate::{
    genetics::{Baseline, Estimates, Frequencies, GenotypeModel, LearnedPrior, Remainder, Source},
    stats::moments::median,
};

/// A source's families are held out in this many turns.
const FOLDS: usize = 5;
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

/// The z-scores of one baseline fish against its own source, fitted without its family.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldOut {
    /// Of its log-likelihood.
    pub score: f64,
    /// Of that less its log-likelihood under an unsampled source.
    pub contrast: f64,
    /// Of its heterozygosity.
    pub heterozygosity: f64,
}

/// A baseline, ready to [test](Predictive::test) fish against.
#[derive(Clone, Debug)]
pub struct Predictive<'a> {
    /// The baseline that was fitted.
    pub baseline: &'a Baseline,
    /// Its effective counts and learned prior.
    pub estimates: Estimates<'a>,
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

impl<'a> Predictive<'a> {
    /// Fits `baseline`, which has at least one source. `typing_error` is the share of gene copies
    /// misread in the fish to be tested, beyond the errors that the baseline has too.
    pub fn fit(baseline: &'a Baseline, typing_error: f64) -> Self {
        let (panel, estimates) = (&baseline.panel, Frequencies::Learned.fit(baseline));
        let mut models = estimates.models();
        let mut inbreeding: Vec<f64> = baseline
            .sources
            .iter()
            .zip(&models)
            .map(|(source, model)| source.inbreeding(panel, model))
            .collect();
        models.push(stranger(&estimates, None));
        let typical = median(inbreeding.clone());
        inbreeding.push(typical);
        let models = models.into_iter().zip(&inbreeding);
        let models = models.map(|(model, &own)| model.inbred(own).mistyped(panel, typing_error)).collect();
        inbreeding.pop();

        let too_poor: Vec<_> = baseline.sources.iter().map(TooPoor::of).collect();
        let held_out: Vec<_> = (0..baseline.sources.len())
            .map(|source| hold_out(baseline, &estimates, source, [inbreeding[source], typical]))
            .collect();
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
            baseline,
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

fn learned<'a>(estimates: &'a Estimates) -> &'a LearnedPrior {
    estimates.learned().expect("the predictive null learns its prior")
}

/// The predictive distribution of a source with no fish in the baseline.
fn stranger(estimates: &Estimates, held_out: Option<Remainder>) -> GenotypeModel {
    let (panel, prior) = (estimates.panel, learned(estimates));
    let taken_out = held_out.map(|rest| &estimates.counts[rest.source][..]);
    let shapes = prior.shapes(panel, prior.typical(), taken_out.as_slice(), held_out.map(|rest| rest.counts));
    GenotypeModel::predictive(panel, shapes)
}

/// Tests every fish of a source against the rest of it, whole families at a time.
fn hold_out(baseline: &Baseline, estimates: &Estimates, home: usize, inbreeding: [f64; 2]) -> Vec<HeldOut> {
    let (panel, Source { genotypes, kinship }) = (&baseline.panel, &baseline.sources[home]);
    let mut held_out =
        vec![HeldOut { score: f64::NAN, contrast: f64::NAN, heterozygosity: f64::NAN }; genotypes.len()];
    let mut previous = None;
    for fold in 0..FOLDS.min(kinship.families()) {
        let members: Vec<usize> =
            (0..genotypes.len()).filter(|&fish| kinship.family[fish] % FOLDS == fold).collect();
        let counts = estimates.counts_without(baseline, home, &members);
        let rest = Some(Remainder { source: home, counts: &counts });
        let model = estimates.model(home, rest).inbred(inbreeding[0]);
        let stranger = stranger(estimates, rest).inbred(inbreeding[1]);
        let resident = Resident::new(panel, &model, &stranger, previous.as_ref());
        for fish in members {
            let calls = genotypes.fish(fish);
            let (score, absent) = (model.log_likelihood(panel, calls), absent_loci(calls));
            held_out[fish] = HeldOut {
                score: resident.score_z(score, &absent),
                contrast: resident.contrast_z(score - stranger.log_likelihood(panel, calls), &absent),
                heterozygosity: resident.heterozygosity_z(calls, &absent),
            };
        }
        previous = Some(resident);
    }
    held_out
}

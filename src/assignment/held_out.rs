//! Testing a baseline's own fish against their source, fitted without their families.

use serde::{Deserialize, Serialize};

use super::resident::{Resident, absent_loci};
use crate::{
    genetics::{Estimates, GenotypeModel, LearnedPrior, Remainder, Source},
    work::Task,
};

/// A source's families are held out in this many turns.
const FOLDS: usize = 5;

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

pub(super) fn learned(estimates: &Estimates) -> &LearnedPrior {
    estimates.learned().expect("the predictive null learns its prior")
}

/// The predictive distribution of a source with no fish in the baseline.
pub(super) fn stranger(estimates: &Estimates, held_out: Option<Remainder>) -> GenotypeModel {
    let (panel, prior) = (&estimates.panel, learned(estimates));
    let taken_out = held_out.map(|rest| &estimates.counts[rest.source][..]);
    let shapes = prior.shapes(panel, prior.typical(), taken_out.as_slice(), held_out.map(|rest| rest.counts));
    GenotypeModel::predictive(panel, shapes)
}

/// Tests every fish of a source against the rest of it, whole families at a time.
#[derive(Serialize, Deserialize)]
pub(super) struct Folds {
    pub estimates: Estimates,
    /// Each source's, and last an unsampled source's.
    pub inbreeding: Vec<f64>,
}

impl Task for Folds {
    const IS_FOR_FILES: bool = true;
    type Input = (usize, Source);
    type Output = Vec<HeldOut>;

    fn run(&self, (home, source): Self::Input) -> Vec<HeldOut> {
        let (Self { estimates, inbreeding }, Source { genotypes, kinship }) = (self, &source);
        let mut held_out =
            vec![HeldOut { score: f64::NAN, contrast: f64::NAN, heterozygosity: f64::NAN }; genotypes.len()];
        let (panel, mut previous) = (&estimates.panel, None);
        for fold in 0..FOLDS.min(kinship.families()) {
            let members: Vec<usize> =
                (0..genotypes.len()).filter(|&fish| kinship.family[fish] % FOLDS == fold).collect();
            let counts = estimates.counts_without(home, &source, &members);
            let rest = Some(Remainder { source: home, counts: &counts });
            let model = estimates.model(home, rest).inbred(inbreeding[home]);
            let stranger = stranger(estimates, rest).inbred(inbreeding[estimates.counts.len()]);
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
}

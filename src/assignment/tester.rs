//! One worker's share of [`Predictive::test`]: a batch of fish, or one source's simulated residents.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::{
    exclusion::{Scope, tail},
    predictive::Predictive,
    rescaling::Rescaling,
    resident::{Resident, absent_loci, countable_loci, exact_score_z},
    scores::Scorer,
};
use crate::{
    genetics::{Genotypes, Sampler},
    stats::{
        moments::{argmax, log_sum_exp},
        random::stream,
    },
    work::Task,
};

/// Residents simulated at a time.
const BATCH: usize = 64;

/// A fish's best source, and T standardised as if it came from there.
pub(super) type Contrast = (usize, f64);

#[derive(Serialize, Deserialize)]
pub(super) struct Tester {
    /// The sources, and last an unsampled one.
    scorer: Scorer,
    /// Each worker makes its own, which is quicker than sending them.
    #[serde(skip)]
    residents: OnceCell<Vec<Resident>>,
    is_too_poor: Vec<bool>,
    score_rescaling: Rescaling,
    heterozygosity_rescaling: Rescaling,
    scope: Scope,
    simulated: usize,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Part {
    /// Some fish, and the place of the first among all.
    Fish(usize, Genotypes),
    /// At a level of completeness.
    Residents { level: usize, source: usize },
}

#[derive(Serialize, Deserialize)]
pub(super) enum Found {
    Fish(Batch),
    Residents(usize, Vec<Contrast>),
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Batch {
    pub scores: Vec<f64>,
    pub p_values: Vec<f64>,
    pub heterozygosity: Vec<f64>,
    pub contrasts: Vec<Contrast>,
}

impl Task for Tester {
    const IS_FOR_FILES: bool = true;
    type Input = Part;
    type Output = Found;

    fn run(&self, part: Part) -> Found {
        match part {
            Part::Fish(first, fish) => Found::Fish(self.test(first, &fish)),
            Part::Residents { level, source } => Found::Residents(level, self.simulate(level, source)),
        }
    }
}

impl Tester {
    pub fn new(predictive: &Predictive, scope: Scope, simulated: usize, seed: u64) -> Self {
        Self {
            scorer: Scorer::new(&predictive.baseline.panel, predictive.models.clone()),
            residents: OnceCell::new(),
            is_too_poor: predictive.too_poor.iter().map(Option::is_some).collect(),
            score_rescaling: predictive.score_rescaling,
            heterozygosity_rescaling: predictive.heterozygosity_rescaling,
            scope,
            simulated,
            seed,
        }
    }

    fn residents(&self) -> &[Resident] {
        self.residents.get_or_init(|| {
            let Scorer { panel, models, .. } = &self.scorer;
            let (sampled, stranger) = models.split_at(self.is_too_poor.len());
            sampled.iter().map(|model| Resident::new(panel, model, &stranger[0], None)).collect()
        })
    }

    fn test(&self, first: usize, fish: &Genotypes) -> Batch {
        let (Scorer { panel, models, .. }, sources) = (&self.scorer, self.residents().len());
        let (scores, mut batch, mut loci) = (self.scorer.score(fish), Batch::default(), Vec::new());
        for (calls, scores) in fish.iter().zip(scores.iter()) {
            let absent = absent_loci(calls);
            let (best, contrast) = self.contrast(scores, &absent);
            let heterozygosity = self.residents()[best].heterozygosity_z(calls, &absent);
            batch.scores.extend(&scores[..sources]);
            batch.contrasts.push((best, contrast));
            batch.heterozygosity.push(self.heterozygosity_rescaling.apply(heterozygosity));
            loci.push((absent, countable_loci(panel, calls)));
        }
        batch.p_values = vec![f64::NAN; batch.scores.len()];
        // Source by source, so that its residents stay in the cache.
        for source in (0..sources).filter(|&source| !self.is_too_poor[source]) {
            for (fish, ((absent, countable), &(best, _))) in loci.iter().zip(&batch.contrasts).enumerate() {
                let is_wanted = match self.scope {
                    Scope::Every => true,
                    Scope::Best => source == best,
                    Scope::BestAndOwn(each) => source == best || source == (first + fish) / each,
                };
                if is_wanted {
                    let place = fish * sources + source;
                    let z = match countable {
                        Some(loci) => exact_score_z(panel, &models[source], loci, batch.scores[place]),
                        None => self.residents()[source].score_z(batch.scores[place], absent),
                    };
                    batch.p_values[place] = tail(self.score_rescaling.apply(z));
                }
            }
        }
        batch
    }

    fn contrast(&self, scores: &[f64], absent: &[usize]) -> Contrast {
        let (sampled, stranger) = scores.split_at(self.residents().len());
        let best = argmax(sampled);
        (best, self.residents()[best].contrast_z(log_sum_exp(sampled, sampled[best]) - stranger[0], absent))
    }

    fn simulate(&self, level: usize, source: usize) -> Vec<Contrast> {
        let sampler = Sampler::new(&self.scorer.panel, &self.scorer.models[source]);
        let (mut random, typed) = (stream(self.seed, &[level, source]), (-0.5 * level as f64).exp2());
        let mut contrasts = Vec::new();
        for first in (0..self.simulated).step_by(BATCH) {
            let fish = sampler.draw(&mut random, BATCH.min(self.simulated - first), typed);
            for (calls, scores) in fish.iter().zip(self.scorer.score(&fish).iter()) {
                contrasts
                    .push(self.contrast(scores, &if level == 0 { Vec::new() } else { absent_loci(calls) }));
            }
        }
        contrasts.retain(|(_, contrast)| contrast.is_finite());
        contrasts
    }
}

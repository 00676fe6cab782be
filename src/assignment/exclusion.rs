//! Testing whether fish could be residents of each source, or of any.
//!
//! Excluding a fish from every source in turn wastes power, so "of any" has a statistic of its own:
//!
//! ```text
//! T = ln Σ_s P_s(g) − ln P_new(g)
//! ```
//!
//! where `P_new` is the predictive distribution of a source that was not sampled. T is standardised
//! on the fish's own typed loci, then compared with simulated residents that have the same best
//! source and about as many calls.

use serde::{Deserialize, Serialize};

use super::{
    predictive::Predictive,
    reference::Reference,
    resident::{Resident, absent_loci, countable_loci, exact_score_z},
    scores::{ScoreTable, Scores},
};
use crate::{
    genetics::{Call, Genotypes, Sampler},
    stats::{moments::argmax, normal, random::stream},
};

/// Heterozygosity this many standard deviations from the best source's raises a [`Flag`].
const FLAG_Z: f64 = 4.0;
/// Residents simulated at a time.
const BATCH: usize = 64;

/// A sign that a sample is not one fish of this species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flag {
    /// Far too many heterozygous loci, as when two fish's DNA is mixed.
    Contaminated,
    /// Far too few, as when the markers do not vary in the fish's species.
    WrongSpecies,
}

impl Flag {
    /// From a rescaled z-score of heterozygosity.
    pub fn of(z: f64) -> Option<Self> {
        (z.abs() > FLAG_Z).then_some(if z > 0.0 { Self::Contaminated } else { Self::WrongSpecies })
    }
}

/// The results of [`Predictive::test`]. A p-value is NaN if the source is too poor to test against
/// or the fish has no informative call.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tests {
    /// Log-likelihoods under [`Predictive::models`].
    pub scores: Scores,
    /// The share of each source's residents that score no higher.
    pub p_values: Scores,
    /// Each fish's p-value for coming from any sampled source.
    pub any_source: Vec<f64>,
    /// Each fish's z-score of heterozygosity under its best source; see [`Flag::of`].
    pub heterozygosity: Vec<f64>,
}

impl Predictive<'_> {
    /// Tests `fish` against every source. T is calibrated on `residents` simulated fish per source;
    /// a thousand in all give a size to within about 0.005.
    pub fn test(&self, fish: &Genotypes, residents: usize, seed: u64) -> Tests {
        let mut tester = Tester::new(self, fish, residents, seed);
        while tester.advance() < fish.len() {}
        tester.tests
    }
}

/// The p-value of a z-score, or NaN for NaN.
pub fn tail(z: f64) -> f64 {
    if z.is_nan() { z } else { normal::cdf(z) }
}

/// Fish are grouped by their share of typed loci, which halves every second level.
fn completeness_level(typed: usize, loci: usize) -> usize {
    (2.0 * (loci as f64 / typed as f64).log2()).round() as usize
}

/// [`Predictive::test`] a few fish at a time, for a caller that shows progress.
pub struct Tester<'a> {
    /// The results so far.
    pub tests: Tests,
    predictive: &'a Predictive<'a>,
    fish: &'a Genotypes,
    /// The sources, and last an unsampled one.
    table: ScoreTable,
    residents: Vec<Resident>,
    /// By level of completeness, each made when a fish first needs it.
    references: Vec<Option<Reference>>,
    simulated: usize,
    seed: u64,
    tests_every_source: bool,
}

impl<'a> Tester<'a> {
    /// With no fish tested yet.
    pub fn new(predictive: &'a Predictive<'a>, fish: &'a Genotypes, residents: usize, seed: u64) -> Self {
        let (panel, sources) = (&predictive.baseline.panel, predictive.models().len());
        let stranger = &predictive.models[sources];
        let empty = || Scores { sources, values: Vec::with_capacity(fish.len() * sources) };
        Self {
            tests: Tests {
                scores: empty(),
                p_values: empty(),
                any_source: Vec::new(),
                heterozygosity: Vec::new(),
            },
            predictive,
            fish,
            table: ScoreTable::new(panel, &predictive.models),
            residents: predictive
                .models()
                .iter()
                .map(|model| Resident::new(panel, model, stranger, None))
                .collect(),
            references: Vec::new(),
            simulated: residents,
            seed,
            tests_every_source: true,
        }
    }

    /// Faster where only [`Tests::any_source`] is wanted: p-values under all but the best source are NaN.
    pub fn for_any_source(self) -> Self {
        Self { tests_every_source: false, ..self }
    }

    /// Tests the next few fish, and says how many have been tested in all.
    pub fn advance(&mut self) -> usize {
        let first = self.tests.any_source.len();
        let batch = self.fish.select(first..self.fish.len().min(first + BATCH));
        let scores = self.table.score_genotypes(&self.predictive.baseline.panel, &batch);
        batch.iter().zip(scores.iter()).for_each(|(calls, scores)| self.test_one(calls, scores));
        first + batch.len()
    }

    fn test_one(&mut self, calls: &[Call], scores: &[f64]) {
        let (predictive, sources) = (self.predictive, self.residents.len());
        let panel = &predictive.baseline.panel;
        let (absent, countable) = (absent_loci(calls), countable_loci(panel, calls));
        let (best, contrast) = self.contrast(scores, &absent);
        self.tests.scores.values.extend(&scores[..sources]);
        self.tests.p_values.values.extend((0..sources).map(|source| {
            let z = match (&predictive.too_poor[source], &countable) {
                (Some(_), _) => f64::NAN,
                _ if source != best && !self.tests_every_source => f64::NAN,
                (_, Some(loci)) => exact_score_z(panel, &predictive.models[source], loci, scores[source]),
                _ => self.residents[source].score_z(scores[source], &absent),
            };
            tail(predictive.score_rescaling.apply(z))
        }));

        let under_best = self.tests.p_values.fish(self.tests.any_source.len())[best];
        // A lone source shows nothing of how sources differ.
        let any_source = if sources == 1 || under_best.is_nan() || contrast.is_nan() {
            under_best
        } else {
            let reference = self.reference(completeness_level(calls.len() - absent.len(), calls.len()));
            tail(predictive.contrast_rescaling.apply(reference.z(best, contrast)))
        };
        self.tests.any_source.push(any_source);
        let heterozygosity = self.residents[best].heterozygosity_z(calls, &absent);
        self.tests.heterozygosity.push(predictive.heterozygosity_rescaling.apply(heterozygosity));
    }

    /// A fish's best source, and T standardised as if it came from there.
    fn contrast(&self, scores: &[f64], absent: &[usize]) -> (usize, f64) {
        let (sampled, stranger) = scores.split_at(self.residents.len());
        let best = argmax(sampled);
        let gaps = sampled.iter().map(|score| score - sampled[best]);
        let total = sampled[best] + gaps.filter(|&gap| gap > -30.0).map(f64::exp).sum::<f64>().ln();
        (best, self.residents[best].contrast_z(total - stranger[0], absent))
    }

    fn reference(&mut self, level: usize) -> &Reference {
        self.references.resize(self.references.len().max(level + 1), None);
        let reference = self.references[level].take().unwrap_or_else(|| self.simulate_reference(level));
        self.references[level].insert(reference)
    }

    fn simulate_reference(&self, level: usize) -> Reference {
        let (panel, typed) = (&self.predictive.baseline.panel, (-0.5 * level as f64).exp2());
        let mut contrasts = Vec::new();
        for (source, model) in self.predictive.models().iter().enumerate() {
            let (sampler, mut random) = (Sampler::new(panel, model), stream(self.seed, &[level, source]));
            for first in (0..self.simulated).step_by(BATCH) {
                let fish = sampler.draw(&mut random, BATCH.min(self.simulated - first), typed);
                for (calls, scores) in fish.iter().zip(self.table.score_genotypes(panel, &fish).iter()) {
                    contrasts.push(
                        self.contrast(scores, &if level == 0 { Vec::new() } else { absent_loci(calls) }),
                    );
                }
            }
        }
        contrasts.retain(|(_, contrast)| contrast.is_finite());
        Reference::new(self.residents.len(), &contrasts)
    }
}

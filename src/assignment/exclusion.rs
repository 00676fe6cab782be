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
    scores::Scores,
    tester::{Contrast, Found, Part, Tester},
};
use crate::{
    genetics::{Call, Genotypes, loci_typed},
    stats::normal,
    work::{Workers, alone},
};

/// Heterozygosity this many standard deviations from the best source's raises a [`Flag`].
const FLAG_Z: f64 = 4.0;
/// Fish tested in one task.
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

/// The sources under which a fish gets a p-value. The others are NaN, which saves most of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    /// All of them.
    Every,
    /// Its best, which is enough for [`Tests::any_source`].
    Best,
    /// Its best and its own, where the fish come source by source, so many of each.
    BestAndOwn(usize),
}

/// The results of [`Predictive::test`]. A p-value is NaN if the source is too poor to test against
/// or the fish has no informative call.
#[derive(Clone, Debug)]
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

impl Predictive {
    /// Tests `fish` against every source. T is calibrated on `residents` simulated fish per source;
    /// a thousand in all give a size to within about 0.005.
    pub fn test(&self, fish: &Genotypes, residents: usize, seed: u64) -> Tests {
        alone(self.test_on(&Workers::default(), fish, Scope::Every, residents, seed))
    }

    /// [`Predictive::test`], shared among `workers`.
    pub async fn test_on(
        &self,
        workers: &Workers,
        fish: &Genotypes,
        scope: Scope,
        residents: usize,
        seed: u64,
    ) -> Tests {
        let (sources, levels): (_, Vec<_>) =
            (self.models().len(), fish.iter().map(completeness_level).collect());
        // A lone source shows nothing of how sources differ.
        let mut simulated = vec![None; levels.iter().flatten().max().map_or(0, |last| last + 1)];
        levels
            .iter()
            .flatten()
            .filter(|_| sources > 1)
            .for_each(|&level| simulated[level] = Some(Vec::new()));
        let mut parts = Vec::new();
        for first in (0..fish.len()).step_by(BATCH) {
            parts.push(Part::Fish(first, fish.select(first..fish.len().min(first + BATCH))));
        }
        for level in (0..simulated.len()).filter(|&level| simulated[level].is_some()) {
            parts.extend((0..sources).map(|source| Part::Residents { level, source }));
        }

        let empty = || Scores { sources, values: Vec::with_capacity(fish.len() * sources) };
        let (mut scores, mut p_values, mut heterozygosity) = (empty(), empty(), Vec::new());
        let mut contrasts: Vec<Contrast> = Vec::new();
        let mut accept = |found| match found {
            Found::Fish(batch) => {
                scores.values.extend(batch.scores);
                p_values.values.extend(batch.p_values);
                heterozygosity.extend(batch.heterozygosity);
                contrasts.extend(batch.contrasts);
            }
            Found::Residents(level, residents) => simulated[level].get_or_insert_default().extend(residents),
        };
        workers.each(&Tester::new(self, scope, residents, seed), parts, &mut accept).await;

        let references: Vec<_> =
            simulated.into_iter().map(|residents| Some(Reference::new(sources, &residents?))).collect();
        let any_source =
            |((&(best, contrast), level), p_values): ((&Contrast, Option<usize>), &[f64])| match level
                .and_then(|level| references[level].as_ref())
            {
                Some(reference) if !p_values[best].is_nan() && !contrast.is_nan() => {
                    tail(self.contrast_rescaling.apply(reference.z(best, contrast)))
                }
                _ => p_values[best],
            };
        let any_source = contrasts.iter().zip(levels).zip(p_values.iter()).map(any_source).collect();
        Tests { scores, p_values, any_source, heterozygosity }
    }
}

/// The p-value of a z-score, or NaN for NaN.
pub fn tail(z: f64) -> f64 {
    if z.is_nan() { z } else { normal::cdf(z) }
}

/// Fish are grouped by their share of typed loci, which halves every second level.
fn completeness_level(calls: &[Call]) -> Option<usize> {
    let typed = loci_typed(calls);
    (typed > 0).then(|| (2.0 * (calls.len() as f64 / typed as f64).log2()).round() as usize)
}

//! Where the fish of each source were assigned.

use serde::{Deserialize, Serialize};

use super::scores::is_possible;
use crate::stats::moments::argmax;

/// Fish by true source (rows) and assigned source (columns). Counts may be fractions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confusion {
    sources: usize,
    counts: Vec<f64>,
}

impl Confusion {
    /// No fish yet.
    pub fn new(sources: usize) -> Self {
        Self { sources, counts: vec![0.0; sources * sources] }
    }

    /// Counts `fish` of the source `origin` that went to `assigned`.
    pub fn add(&mut self, origin: usize, assigned: usize, fish: f64) {
        self.counts[origin * self.sources + assigned] += fish;
    }

    /// Counts fish of the source `origin`, so many that went to each source.
    pub fn add_row(&mut self, origin: usize, fish: &[f64]) {
        fish.iter().enumerate().for_each(|(assigned, &fish)| self.add(origin, assigned, fish));
    }

    /// The number of rows, and of columns.
    pub fn sources(&self) -> usize {
        self.sources
    }

    /// How many fish of `origin` went to each source.
    pub fn row(&self, origin: usize) -> &[f64] {
        &self.counts[origin * self.sources..][..self.sources]
    }

    /// The share of `origin`'s fish that went to `assigned`; NaN if it has none.
    pub fn share(&self, origin: usize, assigned: usize) -> f64 {
        self.row(origin)[assigned] / self.row(origin).iter().sum::<f64>()
    }

    /// The number of fish.
    pub fn total(&self) -> f64 {
        self.counts.iter().sum()
    }

    /// The share of all fish that went to their own source; NaN without fish.
    pub fn accuracy(&self) -> f64 {
        self.counts.iter().step_by(self.sources + 1).sum::<f64>() / self.total()
    }

    /// Moved a `share` of the way to `other`, which has the same sources.
    pub fn blended(mut self, other: &Self, share: f64) -> Self {
        self.counts.iter_mut().zip(&other.counts).for_each(|(own, other)| *own += share * (other - *own));
        self
    }

    /// The same fish by group, such as reporting unit, given each source's `group`.
    pub fn grouped(&self, group: &[usize]) -> Self {
        let mut grouped = Self::new(group.iter().max().map_or(0, |last| last + 1));
        for (index, &fish) in self.counts.iter().enumerate() {
            grouped.add(group[index / self.sources], group[index % self.sources], fish);
        }
        grouped
    }
}

/// How many fish with these `scores` go to each of so many `sources`. Those that are impossible
/// everywhere can only be guessed, so they go everywhere alike.
pub fn destinations<'a>(sources: usize, scores: impl Iterator<Item = &'a [f64]>) -> Vec<f64> {
    let mut fish = vec![0.0; sources];
    for scores in scores {
        if is_possible(scores) {
            fish[argmax(scores)] += 1.0;
        } else {
            fish.iter_mut().for_each(|fish| *fish += 1.0 / sources as f64);
        }
    }
    fish
}

//! Conditional maximum likelihood, with the mixture and the baseline resampled as in SPAM (Debevec
//! and colleagues 2000).

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::em;
use crate::{
    assignment::scores::{ScoreTable, Scores},
    genetics::{Frequencies, Genotypes, Panel},
    stats::random::{Random, multinomial},
};

/// What a mixture's scores were made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Samples {
    pub panel: Panel,
    pub counts: Vec<Vec<f64>>,
    pub frequencies: Frequencies,
    pub mixture: Genotypes,
}

impl Samples {
    /// The mixture's scores under a baseline whose gene copies are resampled, locus by locus.
    pub fn rescore(&self, random: &mut Random) -> Scores {
        let mut counts = self.counts.clone();
        for source in &mut counts {
            for range in self.panel.ranges() {
                let counts = &mut source[range];
                let copies: f64 = counts.iter().sum();
                let whole = copies.round().max(1.0);
                let drawn = multinomial(random, whole as u32, counts);
                counts
                    .iter_mut()
                    .zip(drawn)
                    .for_each(|(count, drawn)| *count = f64::from(drawn) * (copies / whole));
            }
        }
        let models = self.frequencies.fit_counts(&self.panel, counts).models();
        ScoreTable::new(&self.panel, &models).score_genotypes(&self.panel, &self.mixture)
    }
}

/// The most likely shares for a resample of the fish.
pub fn replicate(scores: &Scores, random: &mut Random) -> Vec<f64> {
    let fish: Vec<&[f64]> = (0..scores.len())
        .map(|_| scores.fish(random.random_range(0..scores.len() as u32) as usize))
        .collect();
    em::proportions(scores.sources, &fish, 0.0)
}

//! From log-likelihoods to each fish's most probable source and reporting unit.

use crate::{
    assignment::scores::{Scores, is_possible},
    genetics::loci_typed,
    mixture::em,
    stats::moments::argmax,
    views::{baseline::by_unit, data::Data},
};

/// A source or a reporting unit, and the probability that a fish comes from it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub index: usize,
    pub probability: f64,
}

impl Candidate {
    fn best(probabilities: &[f64]) -> Self {
        let index = argmax(probabilities);
        Self { index, probability: probabilities[index].min(1.0) }
    }
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub source: Candidate,
    pub runner_up: Option<Candidate>,
    pub unit: Candidate,
}

/// The fish of one mixture collection that have any calls and are possible in some source.
pub struct Collection {
    pub name: String,
    pub fish: Vec<usize>,
    /// Each source's summed probability over those fish.
    pub expected: Vec<f64>,
}

pub struct Origins {
    /// Nothing for a fish that is in no collection.
    pub fish: Vec<Option<Origin>>,
    pub collections: Vec<Collection>,
}

impl Origins {
    pub fn new(data: &Data, scores: &Scores, estimates_prior: bool) -> Self {
        let collection = |(name, mut fish): (&str, Vec<usize>)| {
            fish.retain(|&fish| {
                loci_typed(data.mixture.genotypes.fish(fish)) > 0 && is_possible(scores.fish(fish))
            });
            Collection { name: name.to_owned(), fish, expected: vec![0.0; scores.sources] }
        };
        let mut collections: Vec<_> = data.mixture.collections().into_iter().map(collection).collect();
        let (mut origins, equal) = (vec![None; scores.len()], vec![1.0; scores.sources]);
        for Collection { fish, expected, .. } in &mut collections {
            let rows: Vec<&[f64]> = fish.iter().map(|&fish| scores.fish(fish)).collect();
            let shares = estimates_prior.then(|| em::proportions(scores.sources, &rows, 1.0));
            for (&index, row) in fish.iter().zip(&rows) {
                let mut probabilities = match &shares {
                    Some(shares) => em::member_probabilities(row, shares, rows.len()),
                    None => em::origin_probabilities(row, &equal),
                };
                expected.iter_mut().zip(&probabilities).for_each(|(sum, probability)| *sum += probability);
                let (source, unit) =
                    (Candidate::best(&probabilities), Candidate::best(&by_unit(data, &probabilities)));
                probabilities[source.index] = -1.0;
                let mut runner_up = Candidate::best(&probabilities);
                if runner_up.probability == 0.0 {
                    // Every other probability has underflowed, but the scores still rank them.
                    probabilities.copy_from_slice(row);
                    probabilities[source.index] = f64::NEG_INFINITY;
                    runner_up.index = argmax(&probabilities);
                }
                let has_rival = runner_up.index != source.index && row[runner_up.index].is_finite();
                origins[index] = Some(Origin { source, runner_up: has_rival.then_some(runner_up), unit });
            }
        }
        Self { fish: origins, collections }
    }
}

/// How many of some `fish` have each of `count` sources or units as their best, and how many of
/// those reach the `threshold`.
pub fn tally(fish: &mut dyn Iterator<Item = Candidate>, count: usize, threshold: f64) -> Vec<(usize, usize)> {
    let mut tallies = vec![(0, 0); count];
    for Candidate { index, probability } in fish {
        tallies[index].0 += 1;
        tallies[index].1 += usize::from(probability >= threshold);
    }
    tallies
}

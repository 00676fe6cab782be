//! A simulated study of lizards, with real stabilising selection that BLUPs miss.

use std::fmt::Write;

use rand::{RngExt, seq::SliceRandom};

use crate::{
    selection::population::{Population, Selection},
    stats::random::stream,
    views::{Example, File},
};

const LIZARDS: Population = Population {
    animals: 900,
    selection: Selection::Fecundity,
    strength: 0.4,
    direction: 0.2,
    habituation: -0.2,
    ..Population::PUBLISHED
};
/// Each observer, and how much higher they score.
const OBSERVERS: [(&str, f64); 3] = [("A", 0.0), ("B", 0.5), ("C", -0.3)];

pub fn lizards() -> Example {
    let random = &mut stream(1, &[]);
    let cohort = LIZARDS.draw(random);
    let mut assays = String::from("lizard_id,trial,observer,exploration\n");
    let mut fitness = String::from("lizard,hatchlings\n");
    let mut rest = cohort.scores.as_slice();
    let mut lizards: Vec<_> =
        cohort.counts.iter().filter_map(|&count| rest.split_off(..count)).zip(&cohort.offspring).collect();
    lizards.shuffle(random);
    for (lizard, (scores, hatchlings)) in (1..).zip(lizards) {
        for (trial, score) in (1..).zip(scores) {
            let (observer, shift) = OBSERVERS[random.random_range(0..OBSERVERS.len() as u32) as usize];
            writeln!(assays, "L{lizard:03},{trial},{observer},{:.1}", 50.0 + 10.0 * (score + shift)).ok();
        }
        writeln!(fitness, "L{lizard:03},{hatchlings}").ok();
    }
    vec![
        ("assays", File::new("simulated-assays.csv", assays).into()),
        ("fitness", File::new("simulated-hatchlings.csv", fitness).into()),
        ("covariates", "observer".into()),
    ]
}

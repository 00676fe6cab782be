//! Where chains start.
//!
//! The posterior has poor local modes, such as every fish an F2, which a chain never leaves if there
//! are many loci. So the fish are first ordered along their main axis of variation, several readings
//! of that axis are each improved, and chains start from those that predict the fish best.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Chain, Model, coded::CodedFish};
use crate::{
    genetics::HybridClass::{self, Backcross0, Backcross1, F2, Pure0, Pure1},
    stats::{
        linear::dot,
        moments::{order, quantile, sort},
        random::{Random, stream},
    },
};

/// The quantile of the axis at each end, and the ancestry of the fish there: both parents are common,
/// one is rare, or one was not sampled at all.
const READINGS: [[(f64, f64); 2]; 7] = [
    [(0.1, 0.0), (0.9, 1.0)],
    [(0.1, 0.0), (1.0, 1.0)],
    [(0.0, 0.0), (0.9, 1.0)],
    [(0.1, 0.0), (0.9, 0.5)],
    [(0.1, 0.5), (0.9, 1.0)],
    [(0.1, 0.0), (1.0, 0.5)],
    [(0.0, 0.5), (0.9, 1.0)],
];
const WARM_UP_STEPS: usize = 10;
/// Starts whose log scores are this close to the best are as good as it.
const SCORE_TOLERANCE: f64 = 10.0;
/// Rarer alleles are not weighed up further, or single fish would make the axis.
const RARE: f64 = 0.05;

/// A first guess at every fish's class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guess(Vec<HybridClass>);

/// A guess once improved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    chain: Chain,
    score: f64,
}

impl Guess {
    /// The guesses worth trying, and whether anything shows that there are two parents: references of
    /// both, or an axis stronger than one population would give (Patterson, Price and Reich 2006).
    pub fn all(model: &Model) -> (Vec<Self>, bool) {
        let guess = |class: &dyn Fn(usize) -> HybridClass| {
            Self(
                model
                    .labels
                    .iter()
                    .enumerate()
                    .map(|(fish, label)| label.class.unwrap_or(class(fish)))
                    .collect(),
            )
        };
        if model.has_both_parents() {
            // As F2s, the unknown fish pull neither parent away from its references.
            return (vec![guess(&|_| F2)], true);
        }
        let (mut axis, stands_out) = main_axis(&model.coded);
        let known = model.labels.iter().zip(&axis).filter_map(|(label, place)| Some((label.class?, place)));
        if known.map(|(class, place)| (class.ancestry() - 0.5) * place).sum::<f64>() < 0.0 {
            axis.iter_mut().for_each(|place| *place = -*place);
        }
        let mut sorted = axis.clone();
        sort(&mut sorted);
        let read = |[(low, least), (high, most)]: [(f64, f64); 2]| {
            let (low, high) = (quantile(&sorted, low), quantile(&sorted, high));
            guess(&|fish| {
                let ancestry = least + (most - least) * (axis[fish] - low) / (high - low);
                [Pure0, Backcross0, F2, Backcross1, Pure1]
                    [(4.0 * ancestry.min(most)).max(4.0 * least).round() as usize]
            })
        };
        let one_parent = guess(&|_| if model.has_references(Pure1) { Pure1 } else { Pure0 });
        let readings = if stands_out { &READINGS[..] } else { &[] };
        (readings.iter().copied().map(read).chain([one_parent]).collect(), stands_out)
    }

    /// Moves the fish to where the others predict them best.
    pub fn improve(self, model: &Model, random: &mut Random) -> Start {
        let mut chain = Chain::new(model, random, self.0);
        let score = chain.warm_up(model, random, WARM_UP_STEPS);
        Start { chain, score }
    }
}

impl Start {
    /// So many chains, spread over the best of some `starts`.
    pub fn chains(starts: &[Self], count: usize) -> Vec<Chain> {
        let ranking = order(&starts.iter().map(|start| -start.score).collect::<Vec<_>>());
        let good = ranking
            .partition_point(|&start| starts[start].score > starts[ranking[0]].score - SCORE_TOLERANCE);
        (0..count).map(|chain| starts[ranking[chain % good.max(1)]].chain.clone()).collect()
    }
}

/// Each fish's place on the first principal component, by power iteration, and whether its eigenvalue
/// passes the 1% point of the Tracy-Widom law.
fn main_axis(coded: &CodedFish) -> (Vec<f64>, bool) {
    let random = &mut stream(0, &[]);
    let mut axis: Vec<f64> = (0..coded.fish).map(|_| random.random_range(-1.0..1.0)).collect();
    let (mut eigenvalue, mut dimensions) = (0.0, 0.0);
    for _ in 0..60 {
        (axis, dimensions) = times_covariance(coded, &axis);
        let length = dot(&axis, &axis).sqrt().max(f64::MIN_POSITIVE);
        axis.iter_mut().for_each(|place| *place /= length);
        if (std::mem::replace(&mut eigenvalue, length) - length).abs() <= 1e-5 * length {
            break;
        }
    }
    let [fish, dimensions] = [coded.fish as f64, dimensions].map(f64::sqrt);
    let edge = fish + dimensions;
    (axis, eigenvalue > edge * edge + 2.02 * edge * (1.0 / fish + 1.0 / dimensions).cbrt())
}

/// X X' `vector`, where X holds each fish's standardised count of each allele; and a fish's mean sum of
/// squares in X if all were of one population.
fn times_covariance(coded: &CodedFish, vector: &[f64]) -> (Vec<f64>, f64) {
    let (mut product, mut dimensions) = (vec![0.0; coded.fish], 0.0);
    let mut by_row = vec![0.0; coded.rows.len()];
    let mut alleles: Vec<(f64, f64)> = Vec::new();
    for locus in 0..coded.panel.loci() {
        coded.rows_at(locus).zip(vector).for_each(|(row, value)| by_row[row] += value);
        let (rows, ploidy) = (coded.typed_rows(locus), if coded.panel.is_haploid(locus) { 1.0 } else { 2.0 });
        let share = |row: usize| 1.0 / f64::from(coded.rows[row].rarity);
        let (typed, total): (f64, f64) = (rows.clone().map(share).sum(), by_row[rows.clone()].iter().sum());
        alleles.clear();
        alleles.resize(coded.panel.alleles(locus), (0.0, 0.0));
        for row in rows.clone() {
            for allele in coded.rows[row].call.alleles() {
                let (frequency, loading) = &mut alleles[allele];
                *frequency += share(row) / (ploidy * typed);
                *loading += by_row[row];
            }
        }
        let mut mean = 0.0;
        for (frequency, loading) in &mut alleles {
            *loading = (*loading / ploidy - *frequency * total) / frequency.max(RARE);
            mean += ploidy * *frequency * *loading;
            dimensions += typed * *frequency * (1.0 - *frequency) / frequency.max(RARE);
        }
        by_row[rows.start - 1] = 0.0;
        for row in rows {
            by_row[row] = coded.rows[row].call.alleles().map(|allele| alleles[allele].1).sum::<f64>() - mean;
        }
        coded.rows_at(locus).zip(&mut product).for_each(|(row, value)| *value += by_row[row]);
    }
    (product, dimensions)
}

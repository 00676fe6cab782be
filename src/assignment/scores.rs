//! The log-likelihoods of many fish under many sources.
//!
//! A score is a sum of table rows, and a row holds several sources side by side, so scoring is
//! nothing but vector additions. A SNP has a row per genotype. With more alleles a heterozygote is
//! the sum of two rows, one per allele, which keeps the table linear in the number of alleles.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use wide::f64x4;

use crate::{
    genetics::{Call, GenotypeModel, Genotypes, Panel},
    stats::moments::{argmax, take_logarithms},
};

/// Sources per table row.
const LANES: usize = 4;
/// Fish scored against one block of sources before the next, so that both stay in the cache.
const FISH_PER_PASS: usize = 64;
/// Loci likewise.
const LOCI_PER_PASS: usize = 512;

/// Fish as the table rows that they add up. Encode once, then score against any baseline on the
/// same panel.
#[derive(Clone, Debug)]
pub struct EncodedFish {
    rows: Vec<u32>,
    /// Where each fish's rows for each stretch of [`LOCI_PER_PASS`] end.
    ends: Vec<usize>,
    stretches: usize,
}

impl EncodedFish {
    /// From each fish's calls, such as [`Genotypes::iter`].
    pub fn new<'a>(panel: &Panel, fish: impl IntoIterator<Item = &'a [Call]>) -> Self {
        let stretches = panel.loci().div_ceil(LOCI_PER_PASS).max(1);
        let mut encoded = Self { rows: Vec::new(), ends: vec![0], stretches };
        fish.into_iter().for_each(|calls| encoded.push(panel, calls));
        encoded
    }

    /// Adds a fish.
    pub fn push(&mut self, panel: &Panel, calls: &[Call]) {
        let (mut ranges, mut first, mut stretches) = (panel.ranges(), 0, calls.chunks(LOCI_PER_PASS));
        for _ in 0..self.stretches {
            let (calls, start) = (stretches.next().unwrap_or_default(), self.rows.len());
            self.rows.resize(start + 2 * calls.len(), 0);
            let (places, mut used) = (&mut self.rows[start..], 0);
            for (call, range) in calls.iter().zip(&mut ranges) {
                let mut add = |row: usize| {
                    places[used] = (first + row) as u32;
                    used += 1;
                };
                match call.pair() {
                    Some((one, other)) if range.len() == 2 => add(one + other),
                    Some((one, other)) if one == other => add(2 * one),
                    Some((one, other)) => {
                        add(2 * one + 1);
                        add(2 * other + 1);
                    }
                    None if call.is_missing() => {}
                    None => add(2 * call.alleles().sum::<usize>()),
                }
                first += rows_at(range.len());
            }
            self.rows.truncate(start + used);
            self.ends.push(self.rows.len());
        }
    }

    /// The number of fish.
    pub fn len(&self) -> usize {
        (self.ends.len() - 1) / self.stretches
    }

    /// Whether there are no fish.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn rows(&self, fish: usize, stretch: usize) -> &[u32] {
        let place = fish * self.stretches + stretch;
        &self.rows[self.ends[place]..self.ends[place + 1]]
    }
}

/// Row `2i` is allele `i`'s homozygote (or haploid call) and row `2i + 1` its half of a
/// heterozygote. A SNP's only heterozygote is whole, in row 1.
fn rows_at(alleles: usize) -> usize {
    if alleles == 2 { 3 } else { 2 * alleles }
}

/// Every genotype's log-probability under each of some sources.
///
/// ```
/// use riffle::assignment::scores::{EncodedFish, ScoreTable};
/// use riffle::genetics::{Call, GenotypeModel, Panel};
/// let panel = Panel::uniform(1, 2);
/// let sources = [vec![0.5, 0.5], vec![0.9, 0.1]].map(|known| GenotypeModel::plug_in(&panel, known));
/// let fish = EncodedFish::new(&panel, [&[Call::diploid(0, 0)][..]]);
/// let scores = ScoreTable::new(&panel, &sources).score(&fish);
/// assert_eq!(scores.best(0), 1);
/// assert!((scores.fish(0)[1] - 0.81_f64.ln()).abs() < 1e-15);
/// ```
#[derive(Clone, Debug)]
pub struct ScoreTable {
    sources: usize,
    blocks: Vec<Vec<f64x4>>,
}

impl ScoreTable {
    /// One model per source.
    pub fn new(panel: &Panel, models: &[GenotypeModel]) -> Self {
        Self { sources: models.len(), blocks: models.chunks(LANES).map(|some| block(panel, some)).collect() }
    }

    /// The log-likelihood of every fish under every source. Missing calls add nothing.
    pub fn score(&self, fish: &EncodedFish) -> Scores {
        let mut values = vec![0.0; fish.len() * self.sources];
        for first in (0..fish.len()).step_by(FISH_PER_PASS) {
            for stretch in 0..fish.stretches {
                for (pair, tables) in self.blocks.chunks(2).enumerate() {
                    for index in first..fish.len().min(first + FISH_PER_PASS) {
                        let rows = fish.rows(index, stretch);
                        let places = &mut values[index * self.sources..][2 * pair * LANES..self.sources];
                        match tables {
                            [one, other] => add_rows([one, other], rows, places),
                            _ => add_rows([&tables[0]], rows, places),
                        }
                    }
                }
            }
        }
        Scores { sources: self.sources, values }
    }

    /// [`ScoreTable::score`] for fish that are scored only once, encoded a few at a time.
    pub fn score_genotypes(&self, panel: &Panel, genotypes: &Genotypes) -> Scores {
        let mut values = Vec::with_capacity(genotypes.len() * self.sources);
        for first in (0..genotypes.len()).step_by(FISH_PER_PASS) {
            let some = (first..genotypes.len().min(first + FISH_PER_PASS)).map(|fish| genotypes.fish(fish));
            values.extend(self.score(&EncodedFish::new(panel, some)).values);
        }
        Scores { sources: self.sources, values }
    }
}

/// Models that can be sent to other workers, each of which makes its own [`ScoreTable`].
#[derive(Serialize, Deserialize)]
pub(super) struct Scorer {
    pub panel: Panel,
    pub models: Vec<GenotypeModel>,
    #[serde(skip)]
    table: OnceCell<ScoreTable>,
}

impl Scorer {
    pub fn new(panel: &Panel, models: Vec<GenotypeModel>) -> Self {
        Self { panel: panel.clone(), models, table: OnceCell::new() }
    }

    pub fn score(&self, fish: &Genotypes) -> Scores {
        self.table
            .get_or_init(|| ScoreTable::new(&self.panel, &self.models))
            .score_genotypes(&self.panel, fish)
    }
}

#[inline(never)]
fn block(panel: &Panel, models: &[GenotypeModel]) -> Vec<f64x4> {
    let mut rows = vec![[1.0; LANES]; panel.ranges().map(|range| rows_at(range.len())).sum()];
    for (lane, model) in models.iter().enumerate() {
        let mut places = rows.iter_mut();
        let mut add = |probability: f64| places.next().into_iter().for_each(|row| row[lane] = probability);
        for (locus, range) in panel.ranges().enumerate() {
            let half = (2.0 * (1.0 - model.correlation[locus])).sqrt();
            for (allele, frequency) in (0..=u8::MAX).zip(&model.frequencies[range.clone()]) {
                let alike = if panel.is_haploid(locus) {
                    Call::haploid(allele)
                } else {
                    Call::diploid(allele, allele)
                };
                add(model.probability(panel, locus, alike));
                match (range.len(), allele) {
                    (2, 0) => add(model.probability(panel, locus, Call::diploid(0, 1))),
                    (2, _) => {}
                    _ => add(half * frequency),
                }
            }
        }
    }
    take_logarithms(rows.as_flattened_mut());
    rows.into_iter().map(f64x4::from_array).collect()
}

/// Adds the sums of `rows` in each of `tables` to the first `places`.
fn add_rows<const TABLES: usize>(tables: [&[f64x4]; TABLES], rows: &[u32], places: &mut [f64]) {
    // Equal lengths need one bounds check, and separate sums let the additions overlap.
    let tables = tables.map(|table| &table[..tables[0].len()]);
    let (mut even, mut odd) = ([f64x4::ZERO; TABLES], [f64x4::ZERO; TABLES]);
    let add = |sums: &mut [f64x4; TABLES], row: u32| {
        for table in 0..TABLES {
            sums[table] += tables[table][row as usize];
        }
    };
    let (pairs, rest) = rows.as_chunks::<2>();
    for &[first, second] in pairs {
        add(&mut even, first);
        add(&mut odd, second);
    }
    rest.iter().for_each(|&row| add(&mut even, row));
    let sums: [_; TABLES] = std::array::from_fn(|table| (even[table] + odd[table]).to_array());
    places.iter_mut().zip(sums.as_flattened()).for_each(|(place, sum)| *place += *sum);
}

/// Whether a fish with these log-likelihoods can come from any source. Only untreated sampling zeros
/// make one impossible.
pub fn is_possible(scores: &[f64]) -> bool {
    scores.iter().any(|&score| score > f64::NEG_INFINITY)
}

/// A number for each fish under each source, usually a log-likelihood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    /// The number of sources, at least one.
    pub sources: usize,
    /// Fish by fish, `sources` numbers each.
    pub values: Vec<f64>,
}

impl Scores {
    /// The number of fish.
    pub fn len(&self) -> usize {
        self.values.len() / self.sources.max(1)
    }

    /// Whether there are no fish.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// One fish's score under each source.
    pub fn fish(&self, index: usize) -> &[f64] {
        &self.values[index * self.sources..][..self.sources]
    }

    /// One fish's scores, to change.
    pub fn fish_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.values[index * self.sources..][..self.sources]
    }

    /// A copy of the scores of some `fish`, in that order.
    pub fn select(&self, fish: &[usize]) -> Self {
        Self {
            sources: self.sources,
            values: fish.iter().flat_map(|&fish| self.fish(fish)).copied().collect(),
        }
    }

    /// Each fish's scores in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
        self.values.chunks_exact(self.sources.max(1))
    }

    /// The source under which a fish scores highest; the first of any that tie.
    pub fn best(&self, index: usize) -> usize {
        argmax(self.fish(index))
    }
}

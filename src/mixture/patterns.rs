//! A mixture's genotypes, packed to be scored again and again.
//!
//! Over a few neighbouring loci many fish show the same pattern of calls. Each pattern is scored
//! once, and a fish adds up one pattern for each stretch of loci.

use std::ops::Add;

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};
use wide::{f32x4, f32x8};

use super::likelihoods::{LANES, Likelihoods};
use crate::genetics::{Call, Genotypes, Panel};

/// A stretch grows while it has at least so many fish to a pattern.
const FISH_PER_PATTERN: usize = 16;

/// Allele counts in fours, which are added as one.
pub type Quad = [f32; 4];

/// Lists, end to end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Lists<T> {
    items: Vec<T>,
    ends: Vec<u32>,
}

impl<T> Lists<T> {
    fn push(&mut self, items: impl Iterator<Item = T>) {
        self.items.extend(items);
        self.ends.push(self.items.len() as u32);
    }

    #[inline]
    fn get(&self, index: usize) -> &[T] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patterns {
    /// The gene copies of each pattern, as places in the panel.
    copies: Lists<u32>,
    /// The same as counts, each with the place of its four alleles.
    quads: Lists<(u32, Quad)>,
    /// The patterns of each fish.
    fish: Lists<u32>,
}

/// The patterns that fish show over some loci.
struct Stretch {
    of_fish: Vec<u32>,
    /// For each pattern, the first fish that shows it.
    examples: Vec<usize>,
}

impl Stretch {
    fn empty(fish: usize) -> Self {
        Self { of_fish: vec![0; fish], examples: Vec::new() }
    }

    fn with_locus(&self, genotypes: &Genotypes, locus: usize) -> Self {
        let mut seen = HashMap::<(u32, Call), u32>::with_capacity(4 * self.examples.len());
        let mut examples = Vec::new();
        let pattern = |(fish, &so_far): (usize, &u32)| {
            *seen.entry((so_far, genotypes.fish(fish)[locus])).or_insert_with(|| {
                examples.push(fish);
                examples.len() as u32 - 1
            })
        };
        Self { of_fish: self.of_fish.iter().enumerate().map(pattern).collect(), examples }
    }
}

impl Patterns {
    pub fn new(panel: &Panel, genotypes: &Genotypes) -> Self {
        let (mut copies, mut stretches) = (Lists::default(), Vec::new());
        let (mut start, fish) = (0, genotypes.len());
        while start < panel.loci() && fish > 0 {
            let (mut stretch, mut end) = (Stretch::empty(fish).with_locus(genotypes, start), start + 1);
            while end < panel.loci() {
                let longer = stretch.with_locus(genotypes, end);
                if longer.examples.len() * FISH_PER_PATTERN > fish {
                    break;
                }
                (stretch, end) = (longer, end + 1);
            }
            stretches.push((copies.ends.len(), stretch.of_fish));
            for calls in stretch.examples.into_iter().map(|example| genotypes.fish(example)) {
                copies.push((start..end).flat_map(|locus| {
                    calls[locus].alleles().map(move |allele| (panel.range(locus).start + allele) as u32)
                }));
            }
            start = end;
        }
        let mut lists = Lists::default();
        (0..fish).for_each(|fish| {
            lists.push(stretches.iter().map(|(first, patterns)| *first as u32 + patterns[fish]))
        });
        let mut quads = Lists::default();
        for pattern in 0..copies.ends.len() {
            quads.push(copies.get(pattern).chunk_by(|one, other| one / 4 == other / 4).map(|places| {
                let mut counts = Quad::default();
                places.iter().for_each(|&place| counts[place as usize % 4] += 1.0);
                (places[0] / 4, counts)
            }));
        }
        Self { copies, quads, fish: lists }
    }

    pub fn fish(&self) -> usize {
        self.fish.ends.len()
    }

    /// The additions that [`Patterns::score`] makes.
    pub fn additions(&self) -> usize {
        self.copies.items.len() + self.fish.items.len()
    }

    /// Moves the gene copies of one `fish` from one group's allele counts to another's.
    #[inline(never)]
    pub fn shift(&self, fish: usize, [from, to]: [&mut Vec<Quad>; 2]) {
        let (from, to) = (&mut from[..to.len()], &mut to[..]);
        for &pattern in self.fish.get(fish) {
            for &(place, counts) in self.quads.get(pattern as usize) {
                let (from, to) = (&mut from[place as usize], &mut to[place as usize]);
                *from = (f32x4::from(*from) - f32x4::from(counts)).to_array();
                *to = (f32x4::from(*to) + f32x4::from(counts)).to_array();
            }
        }
    }

    /// Writes every fish's log-likelihood under up to eight `sources`, whose log-frequencies are
    /// side by side in `logs`. A heterozygote's factor of two is the same for all, and is left out.
    pub fn score(&self, logs: &[f32x8], sources: &[usize], into: &mut Likelihoods) {
        if sources.len() > 4 {
            return self.score_in_lanes(logs, |lanes| lanes, sources, into);
        }
        let halves: Vec<f32x4> = logs.iter().map(|lanes| lanes.as_array().as_chunks().0[0].into()).collect();
        self.score_in_lanes(
            &halves,
            |half| std::array::from_fn(|lane| half.as_array()[lane % 4]).into(),
            sources,
            into,
        );
    }

    #[inline(never)]
    fn score_in_lanes<V>(
        &self,
        logs: &[V],
        widen: impl Fn(V) -> f32x8,
        sources: &[usize],
        into: &mut Likelihoods,
    ) where
        V: Copy + Default + Add<Output = V>,
    {
        let patterns: Vec<V> =
            (0..self.copies.ends.len()).map(|pattern| add_rows(logs, self.copies.get(pattern))).collect();
        for (first, block) in (0..).step_by(LANES).zip(into.values.chunks_mut(into.sources)) {
            let mut by_fish = [f32x8::ZERO; LANES];
            for (scores, fish) in by_fish.iter_mut().zip(first..self.fish()) {
                *scores = widen(add_rows(&patterns, self.fish.get(fish)));
            }
            sources
                .iter()
                .zip(f32x8::transpose(by_fish))
                .for_each(|(&source, scores)| block[source] = scores.to_array());
        }
    }
}

#[inline]
fn add_rows<V: Copy + Default + Add<Output = V>>(table: &[V], rows: &[u32]) -> V {
    // Two sums let the additions overlap.
    let (pairs, rest) = rows.as_chunks::<2>();
    let (mut even, mut odd) = (rest.first().map_or(V::default(), |&row| table[row as usize]), V::default());
    for &[one, other] in pairs {
        even = even + table[one as usize];
        odd = odd + table[other as usize];
    }
    even + odd
}

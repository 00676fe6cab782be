//! A mixture's genotypes, packed to be scored again and again.
//!
//! Over a few neighbouring loci many fish show the same pattern of calls. Each pattern is scored
//! once, and a fish adds up one pattern for each stretch of loci.

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};
use wide::f32x8;

use super::likelihoods::{LANES, Likelihoods};
use crate::genetics::{Call, Genotypes, Panel};

/// A stretch grows while it has at least so many fish to a pattern.
const FISH_PER_PATTERN: usize = 16;

/// Lists of indices, end to end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Lists {
    items: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    fn push(&mut self, items: impl Iterator<Item = usize>) {
        self.items.extend(items.map(|item| item as u32));
        self.ends.push(self.items.len() as u32);
    }

    #[inline]
    fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patterns {
    /// The gene copies of each pattern, as places in the panel.
    copies: Lists,
    /// The patterns of each fish.
    fish: Lists,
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
        let (mut seen, mut examples) = (HashMap::<(u32, Call), u32>::new(), Vec::new());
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
                    calls[locus].alleles().map(move |allele| panel.range(locus).start + allele)
                }));
            }
            start = end;
        }
        let mut lists = Lists::default();
        (0..fish).for_each(|fish| {
            lists.push(stretches.iter().map(|(first, patterns)| first + patterns[fish] as usize))
        });
        Self { copies, fish: lists }
    }

    pub fn fish(&self) -> usize {
        self.fish.ends.len()
    }

    /// The additions that [`Patterns::score`] makes.
    pub fn additions(&self) -> usize {
        self.copies.items.len() + self.fish.items.len()
    }

    /// Moves the gene copies of one `fish` from one group's allele counts to another's.
    pub fn shift(&self, fish: usize, [from, to]: [&mut Vec<f32>; 2]) {
        let (from, to) = (&mut from[..to.len()], &mut to[..]);
        for &pattern in self.fish.get(fish) {
            for &allele in self.copies.get(pattern as usize) {
                from[allele as usize] -= 1.0;
                to[allele as usize] += 1.0;
            }
        }
    }

    /// Writes every fish's log-likelihood under up to eight `sources`, whose log-frequencies are
    /// side by side in `logs`. A heterozygote's factor of two is the same for all, and is left out.
    #[inline(never)]
    pub fn score(&self, logs: &[f32x8], sources: &[usize], into: &mut Likelihoods) {
        let patterns: Vec<f32x8> =
            (0..self.copies.ends.len()).map(|pattern| add_rows(logs, self.copies.get(pattern))).collect();
        for (first, block) in (0..).step_by(LANES).zip(into.values.chunks_mut(into.sources)) {
            let mut by_fish = [f32x8::ZERO; LANES];
            for (scores, fish) in by_fish.iter_mut().zip(first..self.fish()) {
                *scores = add_rows(&patterns, self.fish.get(fish));
            }
            sources
                .iter()
                .zip(f32x8::transpose(by_fish))
                .for_each(|(&source, scores)| block[source] = scores.to_array());
        }
    }
}

#[inline]
fn add_rows(table: &[f32x8], rows: &[u32]) -> f32x8 {
    // Two sums let the additions overlap.
    let (pairs, rest) = rows.as_chunks::<2>();
    let (mut even, mut odd) = (rest.first().map_or(f32x8::ZERO, |&row| table[row as usize]), f32x8::ZERO);
    for &[one, other] in pairs {
        even += table[one as usize];
        odd += table[other as usize];
    }
    even + odd
}

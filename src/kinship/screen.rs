//! A quick look at every pair of fish, 64 loci at a time, for those that may be one fish.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::loci::Variation;
use crate::{genetics::Call, stats::moments::order};

/// Words of 64 loci that are screened.
const WORDS: usize = 4;
/// Samples that differ at more than one locus in this many are different fish.
const LOCI_PER_MISMATCH: u32 = 5;
/// A mismatch weighs about as much against a duplicate as this many matches weigh for it.
const MATCHES_PER_MISMATCH: u32 = 7;
/// Each fish passes on this many of its closest matches.
const CANDIDATES: usize = 4;
/// Pairs in one block: about 5 ms of work.
const BLOCK_PAIRS: usize = 4_000_000;

/// Two bits of each call at 64 loci. Calls that differ here do differ, and for SNPs the reverse holds too.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Word {
    low: u64,
    high: u64,
    typed: u64,
}

impl Word {
    fn new(calls: &[Call], loci: &[usize]) -> Self {
        let mut word = Self::default();
        for (bit, &locus) in loci.iter().enumerate() {
            let sum = calls[locus].alleles().sum::<usize>() as u64;
            word.low |= (sum & 1) << bit;
            word.high |= (sum >> 1 & 1) << bit;
            word.typed |= u64::from(!calls[locus].is_missing()) << bit;
        }
        word
    }

    fn mismatches(&self, other: &Self) -> u32 {
        (((self.low ^ other.low) | (self.high ^ other.high)) & self.typed & other.typed).count_ones()
    }
}

/// Fish packed for screening. It is small enough to send to every worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Screen {
    /// Each fish at the 64 most variable loci, then at the next 64, and so on.
    words: Vec<Vec<Word>>,
    /// The mismatches in the first word that rule a pair out.
    too_many: u32,
}

impl Screen {
    pub(super) fn new(loci: usize, fish: &[&[Call]]) -> Self {
        let variation = Variation::new(loci, fish.iter().copied());
        let chosen = variation.thin((0..loci).collect(), 64 * WORDS);
        let dullness: Vec<f64> = chosen.iter().map(|&locus| -variation.score(locus)).collect();
        let chosen: Vec<usize> = order(&dullness).into_iter().map(|index| chosen[index]).collect();
        let words = chosen.chunks(64).map(|loci| fish.iter().map(|calls| Word::new(calls, loci)).collect());
        Self { words: words.collect(), too_many: loci.min(64) as u32 / LOCI_PER_MISMATCH + 1 }
    }

    /// The fish, in blocks of about equal work.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let (fish, mut blocks, mut start) = (self.words.first().map_or(0, Vec::len), Vec::new(), 0);
        while start < fish {
            let end = fish.min(start + 1 + BLOCK_PAIRS / (start + BLOCK_PAIRS.isqrt()));
            blocks.push(start..end);
            start = end;
        }
        blocks
    }

    /// Each fish of `block` paired with the few earlier fish that it may be a copy of, closest first.
    pub fn candidates(&self, block: Range<usize>) -> Vec<(usize, usize)> {
        let (first, mut pairs) = (&self.words[0], Vec::new());
        for fish in block {
            let (own, mut closest) = (first[fish], Vec::<(u32, usize)>::new());
            for (earlier, word) in first[..fish].iter().enumerate() {
                if own.mismatches(word) < self.too_many
                    && let Some(closeness) = self.closeness(fish, earlier)
                    && closest.get(CANDIDATES - 1).is_none_or(|last| closeness > last.0)
                {
                    closest.insert(closest.partition_point(|kept| kept.0 >= closeness), (closeness, earlier));
                    closest.truncate(CANDIDATES);
                }
            }
            pairs.extend(closest.into_iter().map(|(_, earlier)| (fish, earlier)));
        }
        pairs
    }

    #[cold]
    fn closeness(&self, one: usize, other: usize) -> Option<u32> {
        let (mut shared, mut mismatches) = (0, 0);
        for words in &self.words {
            shared += (words[one].typed & words[other].typed).count_ones();
            mismatches += words[one].mismatches(&words[other]);
        }
        (shared > mismatches * LOCI_PER_MISMATCH)
            .then(|| shared + MATCHES_PER_MISMATCH * (64 * WORDS as u32 - mismatches))
    }
}

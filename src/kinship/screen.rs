//! A quick look at every pair of fish, 128 fish at a time, for those that may be one fish.

use std::{cell::OnceCell, ops::Range};

use serde::{Deserialize, Serialize};
use wide::u64x2;

use super::loci::Variation;
use crate::{genetics::Call, stats::moments::order, work::Task};

/// Words of 64 loci that are screened.
const WORDS: usize = 4;
/// Samples that differ at more than one locus in this many are different fish.
const LOCI_PER_MISMATCH: u32 = 5;
/// A mismatch weighs about as much against a duplicate as this many matches weigh for it.
const MATCHES_PER_MISMATCH: u32 = 7;
/// Each fish passes on this many of its closest matches.
const CANDIDATES: usize = 4;
/// Pairs in one block: about 5 ms of work.
const BLOCK_PAIRS: usize = 10_000_000;
/// Fish side by side in a [`Tile`].
const TILE: usize = 128;

/// Two bits of each call at 64 loci. Calls that differ here do differ, and for SNPs the reverse holds too.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Word {
    low: u64,
    high: u64,
    typed: u64,
}

impl Word {
    #[inline(never)]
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

    /// The two bits of a call, or four if it is missing.
    fn code(&self, locus: usize) -> u8 {
        let [low, high, typed] = [self.low, self.high, self.typed].map(|bits| (bits >> locus) as u8 & 1);
        if typed == 1 { low + 2 * high } else { 4 }
    }

    fn mismatches(&self, other: &Self) -> u32 {
        (((self.low ^ other.low) | (self.high ^ other.high)) & self.typed & other.typed).count_ones()
    }
}

/// For each of 64 loci and each [`Word::code`], a bit for every fish whose call differs from that.
struct Tile([[u64x2; 5]; 64]);

impl Tile {
    fn new(fish: &[Word]) -> Self {
        Self(std::array::from_fn(|locus| {
            let mut having = [[0; 2]; 5];
            for (index, word) in fish.iter().enumerate() {
                having[usize::from(word.code(locus))][index / 64] |= 1 << (index % 64);
            }
            let having = having.map(u64x2::from);
            let typed = having[0] | having[1] | having[2] | having[3];
            std::array::from_fn(|code| if code < 4 { typed ^ having[code] } else { u64x2::splat(0) })
        }))
    }

    /// A bit for every fish that differs from `codes` fewer than `too_many` times, which is at most 16.
    /// Each fish's count is kept in four bit planes, and overflows when it reaches that (Harley-Seal).
    #[inline(never)]
    fn close_to(&self, codes: &[u8; 64], too_many: u32) -> u128 {
        let add = |plane: &mut u64x2, [one, other]: [u64x2; 2]| {
            let (before, odd) = (*plane, one ^ other);
            *plane = before ^ odd;
            (one & other) | (before & odd)
        };
        let [mut ones, mut twos, mut fours, mut eights] =
            [0, 1, 2, 3].map(|bit| u64x2::splat(u64::from((16 - too_many) >> bit & 1).wrapping_neg()));
        let mut over = u64x2::splat(0);
        for (loci, codes) in self.0.as_chunks::<8>().0.iter().zip(codes.as_chunks::<8>().0) {
            let differs = |locus: usize| loci[locus][usize::from(codes[locus]).min(4)];
            let mut pair = |first: usize| add(&mut ones, [differs(first), differs(first + 1)]);
            let carries = [add(&mut twos, [pair(0), pair(2)]), add(&mut twos, [pair(4), pair(6)])];
            let carry = add(&mut fours, carries);
            over |= eights & carry;
            eights ^= carry;
        }
        let [low, high] = over.to_array();
        !(u128::from(high) << 64 | u128::from(low))
    }
}

/// Fish packed for screening. It is small enough to send to every worker.
#[derive(Serialize, Deserialize)]
pub(super) struct Screen {
    /// Each fish at the 64 most variable loci, then at the next 64, and so on.
    words: Vec<Vec<Word>>,
    /// The mismatches in the first word that rule a pair out.
    too_many: u32,
    /// Of the first words.
    #[serde(skip)]
    tiles: OnceCell<Vec<Tile>>,
}

impl Task for Screen {
    const IS_FOR_FILES: bool = true;
    type Input = Range<usize>;
    /// Each fish of the block paired with the few earlier fish that it may be a copy of, closest first.
    type Output = Vec<(usize, usize)>;

    fn run(&self, block: Range<usize>) -> Self::Output {
        let tiles = self.tiles.get_or_init(|| self.words[0].chunks(TILE).map(Tile::new).collect());
        let codes =
            self.words[0][block.clone()].iter().map(|word| std::array::from_fn(|locus| word.code(locus)));
        let mut samples: Vec<_> =
            block.clone().zip(codes).map(|(fish, codes)| (fish, codes, Vec::new())).collect();
        for (first, tile) in (0..block.end).step_by(TILE).zip(tiles) {
            for (fish, codes, closest) in samples.iter_mut().filter(|sample| sample.0 > first) {
                let mut close =
                    tile.close_to(codes, self.too_many) & u128::MAX >> TILE.saturating_sub(*fish - first);
                while close != 0 {
                    self.consider(*fish, first + close.trailing_zeros() as usize, closest);
                    close &= close - 1;
                }
            }
        }
        let pairs =
            |(fish, _, closest): (_, _, Vec<_>)| closest.into_iter().map(move |(_, earlier)| (fish, earlier));
        samples.into_iter().flat_map(pairs).collect()
    }
}

impl Screen {
    pub fn new(loci: usize, fish: &[&[Call]]) -> Self {
        let variation = Variation::new(loci, fish.iter().copied());
        let chosen = variation.thin((0..loci).collect(), 64 * WORDS);
        let dullness: Vec<f64> = chosen.iter().map(|&locus| -variation.score(locus)).collect();
        let chosen: Vec<usize> = order(&dullness).into_iter().map(|index| chosen[index]).collect();
        let words = chosen.chunks(64).map(|loci| fish.iter().map(|calls| Word::new(calls, loci)).collect());
        Self {
            words: words.collect(),
            too_many: loci.min(64) as u32 / LOCI_PER_MISMATCH + 1,
            tiles: OnceCell::new(),
        }
    }

    /// The fish from `start` on, in blocks of about equal work.
    pub fn blocks(&self, mut start: usize) -> Vec<Range<usize>> {
        let (fish, mut blocks) = (self.words.first().map_or(0, Vec::len), Vec::new());
        while start < fish {
            let end = fish.min(start + 1 + BLOCK_PAIRS / (start + BLOCK_PAIRS.isqrt()));
            blocks.push(start..end);
            start = end;
        }
        blocks
    }

    /// Adds an `earlier` fish to those `closest` to `fish`, if it is close enough at all the loci.
    fn consider(&self, fish: usize, earlier: usize, closest: &mut Vec<(u32, usize)>) {
        let (mut shared, mut mismatches) = (0, 0);
        for words in &self.words {
            shared += (words[fish].typed & words[earlier].typed).count_ones();
            mismatches += words[fish].mismatches(&words[earlier]);
        }
        let closeness = shared + MATCHES_PER_MISMATCH * (64 * WORDS as u32 - mismatches);
        if shared > mismatches * LOCI_PER_MISMATCH
            && closest.get(CANDIDATES - 1).is_none_or(|last| closeness > last.0)
        {
            closest.insert(closest.partition_point(|kept| kept.0 >= closeness), (closeness, earlier));
            closest.truncate(CANDIDATES);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        genetics::{GenotypeModel, Panel, Sampler},
        stats::random::stream,
    };

    #[test]
    fn a_tile_counts_mismatches_as_the_words_do() {
        let (panel, loci) = (Panel::uniform(64, 3), (0..64).collect::<Vec<_>>());
        let model = GenotypeModel::plug_in(&panel, [0.92, 0.05, 0.03].repeat(64));
        let fish = Sampler::new(&panel, &model).draw(&mut stream(1, &[]), TILE, 0.9);
        let words: Vec<Word> = fish.iter().map(|calls| Word::new(calls, &loci)).collect();
        for (own, too_many) in words.iter().zip((1..=16).cycle()) {
            let close = Tile::new(&words).close_to(&std::array::from_fn(|locus| own.code(locus)), too_many);
            for (index, other) in words.iter().enumerate() {
                assert_eq!(close >> index & 1 == 1, own.mismatches(other) < too_many);
            }
        }
    }
}

//! Fish laid out so that anything that depends on a call is worked out once and then looked up.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use wide::f32x8;

use crate::genetics::{Call, Genotypes, Panel};

/// Loci that are summed together, so that a fish's running total is touched less often.
const BLOCK: usize = 4;

/// A call that some fish has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Row {
    pub call: Call,
    /// The reciprocal of the share of the fish that have it.
    pub rarity: f32,
}

/// Each locus's distinct calls are its rows, and each fish has a code for its row there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CodedFish {
    pub panel: Panel,
    pub fish: usize,
    /// A locus's first row is the missing call.
    pub rows: Vec<Row>,
    starts: Vec<usize>,
    /// By block of loci, then fish. Places past the last locus are missing calls.
    codes: Vec<[u16; BLOCK]>,
}

/// A call's first and last allele, which are the same copy if it is haploid.
#[inline]
fn ends(call: Call) -> Option<[usize; 2]> {
    call.pair().map(Into::into).or_else(|| call.alleles().next().map(|only| [only; 2]))
}

impl CodedFish {
    /// The calls of `genotypes` at as many of their first loci as `panel` has.
    pub fn new(panel: Panel, genotypes: &Genotypes) -> Self {
        let fish = genotypes.len();
        let mut codes = vec![[0; BLOCK]; panel.loci().div_ceil(BLOCK) * fish];
        let (mut rows, mut starts, mut seen) = (Vec::new(), vec![0], Vec::new());
        for locus in 0..panel.loci() {
            let (alleles, first) = (panel.alleles(locus), rows.len());
            rows.push(Row { call: Call::MISSING, rarity: 0.0 });
            seen.clear();
            seen.resize(alleles * alleles, 0);
            for (calls, codes) in genotypes.iter().zip(&mut codes[locus / BLOCK * fish..]) {
                let call = calls[locus];
                let Some([one, other]) = ends(call) else { continue };
                let code = &mut seen[one * alleles + other];
                if *code == 0 {
                    *code = (rows.len() - first) as u16;
                    rows.push(Row { call, rarity: 0.0 });
                }
                codes[locus % BLOCK] = *code;
                rows[first + usize::from(*code)].rarity += 1.0;
            }
            rows[first + 1..].iter_mut().for_each(|row| row.rarity = fish as f32 / row.rarity);
            starts.push(rows.len());
        }
        Self { panel, fish, rows, starts, codes }
    }

    /// The rows of `locus` other than the missing call.
    pub fn typed_rows(&self, locus: usize) -> Range<usize> {
        self.starts[locus] + 1..self.starts[locus + 1]
    }

    /// Where the first and last allele of a typed `row` of `locus` lie among the panel's alleles.
    #[inline]
    pub fn places(&self, locus: usize, row: Row) -> [usize; 2] {
        ends(row.call).unwrap_or_default().map(|allele| self.panel.range(locus).start + allele)
    }

    /// Each fish's row at `locus`.
    pub fn rows_at(&self, locus: usize) -> impl Iterator<Item = usize> {
        let (first, codes) = (self.starts[locus], &self.codes[locus / BLOCK * self.fish..][..self.fish]);
        codes.iter().map(move |codes| first + usize::from(codes[locus % BLOCK]))
    }

    /// Visits the row of `fish` at each locus.
    pub fn each_row_of(&self, fish: usize, mut visit: impl FnMut(usize)) {
        let blocks = self.codes[fish..].iter().step_by(self.fish);
        for (codes, starts) in blocks.zip(self.starts[..self.panel.loci()].chunks(BLOCK)) {
            starts.iter().zip(codes).for_each(|(start, &code)| visit(start + usize::from(code)));
        }
    }

    /// For each fish, the sum over its typed loci of a term. `terms(locus, row)` gives one for each of
    /// some groups of fish, and `group(fish)` says which is its own.
    pub fn sum<const GROUPS: usize>(
        &self,
        group: impl Fn(usize) -> usize,
        terms: impl Fn(usize, usize) -> [f32x8; GROUPS],
    ) -> Vec<f32x8> {
        let mut sums = vec![f32x8::ZERO; self.fish];
        let mut tables = [(); BLOCK].map(|()| vec![[f32x8::ZERO; GROUPS]]);
        for (block, codes) in self.codes.chunks(self.fish.max(1)).enumerate() {
            for (table, locus) in tables.iter_mut().zip(block * BLOCK..self.panel.loci()) {
                table.truncate(1);
                table.extend(self.typed_rows(locus).map(|row| terms(locus, row)));
            }
            let tables = tables.each_ref().map(Vec::as_slice);
            for (fish, (sum, codes)) in sums.iter_mut().zip(codes).enumerate() {
                let group = group(fish);
                let term = |place: usize| tables[place][usize::from(codes[place])][group];
                *sum += (term(0) + term(1)) + (term(2) + term(3));
            }
        }
        sums
    }
}

//! Which parent each gene copy came from.
//!
//! Fish of one class with one call are interchangeable at a locus, so their copies are dealt out
//! together, by a few binomial draws. The work then grows with the loci but hardly with the fish.

use wide::f32x8;

use super::{
    ByClass,
    coded::CodedFish,
    likelihood::{Offer, log_likelihoods},
    prior::{Copies, FrequencyPrior},
};
use crate::{
    genetics::{HybridClass, Panel},
    stats::random::{Random, binomial},
};

/// The fish of one class that have one call.
#[derive(Clone, Copy, Default)]
struct Cell {
    fish: u32,
    /// How many of their first copies, and of their second, came from parent 1.
    from_1: [u32; 2],
}

/// The gene copies of all the fish, by parent.
pub struct Origins<'a> {
    coded: &'a CodedFish,
    /// By row.
    cells: Vec<ByClass<Cell>>,
    pub copies: Copies,
}

impl<'a> Origins<'a> {
    /// For fish of these `classes`, not yet dealt.
    pub fn new(coded: &'a CodedFish, classes: &[HybridClass]) -> Self {
        let mut cells = vec![ByClass::<Cell>::default(); coded.rows.len()];
        for locus in 0..coded.panel.loci() {
            coded.rows_at(locus).zip(classes).for_each(|(row, &class)| cells[row][class as usize].fish += 1);
        }
        Self { coded, cells, copies: [(); 2].map(|()| vec![0.0; coded.panel.total_alleles()]) }
    }

    /// Moves one fish to another class.
    pub fn reclassify(&mut self, fish: usize, from: HybridClass, to: HybridClass) {
        self.coded.each_row_of(fish, |row| {
            self.cells[row][from as usize].fish -= 1;
            self.cells[row][to as usize].fish += 1;
        });
    }

    /// Draws every copy's parent, given the parents' `frequencies`.
    pub fn deal(&mut self, shared: &mut Random, frequencies: &Copies) {
        // A local copy stays in registers.
        let random = &mut shared.clone();
        self.copies.iter_mut().for_each(|copies| copies.fill(0.0));
        for locus in 0..self.coded.panel.loci() {
            for row in self.coded.typed_rows(locus) {
                let places = self.coded.places(locus, self.coded.rows[row]);
                let ploidy = if self.coded.panel.is_haploid(locus) { 1 } else { 2 };
                let offers = places.map(|place| [frequencies[0][place], frequencies[1][place]]);
                let cells = &mut self.cells[row];
                for (cell, class) in cells.iter_mut().zip(HybridClass::ALL) {
                    let fish = cell.fish;
                    cell.from_1 = match class {
                        _ if fish == 0 => [0; 2],
                        HybridClass::Pure0 => [0; 2],
                        HybridClass::Pure1 => [fish; 2],
                        _ if ploidy == 1 => {
                            let ancestry = class.ancestry();
                            [split(random, fish, ancestry * offers[0][1], (1.0 - ancestry) * offers[0][0]), 0]
                        }
                        _ => deal_hybrids(random, class, fish, offers, places[0] == places[1]),
                    };
                }
                let fish: u32 = cells.iter().map(|cell| cell.fish).sum();
                for (copy, &place) in places.iter().enumerate().take(ploidy) {
                    let from_1: u32 = cells.iter().map(|cell| cell.from_1[copy]).sum();
                    self.copies[0][place] += f64::from(fish - from_1);
                    self.copies[1][place] += f64::from(from_1);
                }
            }
        }
        shared.clone_from(random);
    }

    /// Each fish's log-likelihoods with the frequencies averaged out and its own copies taken away, so
    /// that it cannot vouch for the class it is in. Its copies are the average of its cell's.
    pub fn held_out(&self, prior: &FrequencyPrior, classes: &[HybridClass]) -> Vec<f32x8> {
        let panel = &self.coded.panel;
        let shapes = prior.updated_by(panel, &self.copies);
        let totals = shapes.each_ref().map(|shapes| locus_totals(panel, shapes));
        let terms = |locus: usize, index: usize| {
            let row = self.coded.rows[index];
            let places = self.coded.places(locus, row);
            let has_second = f64::from(!panel.is_haploid(locus));
            self.cells[index].map(|cell| {
                if cell.fish == 0 {
                    return f32x8::ZERO;
                }
                let from_1 = cell.from_1.map(|copies| f64::from(copies) / f64::from(cell.fish));
                let offer = |parent: usize, [first, second]: [f64; 2]| {
                    let both = first + has_second * second;
                    let own = if places[0] == places[1] { [both; 2] } else { [first, second] };
                    let others = [0, 1].map(|copy| (shapes[parent][places[copy]] - own[copy]).max(0.0));
                    Offer::predicted(row, others, totals[parent][locus] - both)
                };
                log_likelihoods(row, [offer(0, from_1.map(|share| 1.0 - share)), offer(1, from_1)])
            })
        };
        self.coded.sum(|fish| classes[fish] as usize, terms)
    }
}

/// The sum at each locus of something kept per allele.
pub fn locus_totals(panel: &Panel, amounts: &[f64]) -> Vec<f64> {
    panel.ranges().map(|range| amounts[range].iter().sum()).collect()
}

/// How many of `fish` take the first of two ways with these weights.
#[inline(always)]
fn split(random: &mut Random, fish: u32, first: f64, second: f64) -> u32 {
    binomial(random, fish, first / (first + second))
}

/// How many first and second copies of some diploid hybrids came from parent 1. `offers` are the
/// frequencies of those copies' alleles in the two parents.
#[inline(always)]
fn deal_hybrids(
    random: &mut Random,
    class: HybridClass,
    fish: u32,
    [first, second]: [[f64; 2]; 2],
    is_homozygous: bool,
) -> [u32; 2] {
    let crossed = [first[1] * second[0], first[0] * second[1]];
    // The fish that have one copy from each parent, and those that have both from parent 1.
    let (mixed, both_1) = match class {
        HybridClass::F2 => return [first, second].map(|[zero, one]| split(random, fish, one, zero)),
        HybridClass::Backcross0 => {
            (split(random, fish, crossed[0] + crossed[1], 2.0 * first[0] * second[0]), 0)
        }
        HybridClass::Backcross1 => {
            let mixed = split(random, fish, crossed[0] + crossed[1], 2.0 * first[1] * second[1]);
            (mixed, fish - mixed)
        }
        _ => (fish, 0),
    };
    let firsts = if is_homozygous { mixed } else { split(random, mixed, crossed[0], crossed[1]) };
    [both_1 + firsts, both_1 + mixed - firsts]
}

//! The likelihood ratios of every pair of a source's fish.
//!
//! With `R` the ratio at a locus where two fish share one gene copy, and `I` where they share both
//! (Thompson 1975),
//!
//! ```text
//! half sibs: 1/2 + R/2        full sibs: 1/4 + R/2 + I/4
//! ```
//!
//! Distant kin, and fish that are alike only because the frequencies are off, have the ratio of
//! Balding and Nichols (1995) for a small coancestry.

use std::ops::Range;

use wide::f32x4;

use super::markers::{MISTYPED, Markers};
use crate::genetics::{Call, call_probability};

/// A value for each kind of pair: unrelated, distant kin, half sibs and full sibs.
pub(super) type Kinds = f32x4;

/// The coancestry of distant kin beyond the background: that of second cousins.
const DISTANT: f64 = 1.0 / 64.0;
/// Drift may exceed what inbreeding shows by this much, from noise or typing faults, and not be kinship.
const SLACK: f64 = 0.04;
/// A rarer allele has only a part of one allele's say in whether fish look alike.
const COMMON: f64 = 0.25;
/// Fish that are compared with each other fish in one pass over its codes.
const BLOCK: usize = 4;
/// The most ratios that are remembered: 32 MB.
const MOST_KEPT: usize = 1 << 21;

/// How alike gene copies look without any kinship, as correlations against the frequencies in use.
#[derive(Clone, Copy)]
pub(super) struct Background {
    /// Any two copies in the source, because its own frequencies differ from those in use.
    pub drift: f64,
    /// A fish's own two copies. They come from unrelated parents, so they show what unrelated fish
    /// look like, unless null alleles raise this above the drift. Below zero, the frequencies fit a
    /// few families so well that kin look less alike than they are.
    pub inbreeding: f64,
    /// The part of that which comes from calls that have lost a copy, as with null alleles.
    pub dropout: f64,
}

/// The log-likelihood ratios of pairs of calls, worked out when first needed.
pub(super) struct Ratios<'a> {
    markers: &'a Markers<'a>,
    background: Background,
    /// For each code, against every code of its locus.
    rows: Vec<Vec<Kinds>>,
    kept: usize,
}

impl<'a> Ratios<'a> {
    pub fn new(markers: &'a Markers, background: Background) -> Self {
        Self { markers, background, rows: vec![Vec::new(); markers.calls.len()], kept: 0 }
    }

    /// Visits each of `fish` with every earlier fish, in order, and their summed log ratios.
    pub fn compare(&mut self, fish: Range<usize>, visit: &mut dyn FnMut(usize, usize, Kinds)) {
        let markers = self.markers;
        let mut table = vec![[Kinds::ZERO; BLOCK]; markers.calls.len()];
        for first in fish.clone().step_by(BLOCK) {
            let block = first..fish.end.min(first + BLOCK);
            for (lane, one) in block.clone().enumerate() {
                for (locus, (codes, &code)) in markers.loci.iter().zip(markers.codes(one)).enumerate() {
                    let entries = table[codes.clone()].iter_mut();
                    entries
                        .zip(self.row(locus, code as usize))
                        .for_each(|(entry, ratios)| entry[lane] = *ratios);
                }
            }
            let sum = |other| {
                let mut sums = [Kinds::ZERO; BLOCK];
                for &code in markers.codes(other) {
                    sums.iter_mut().zip(&table[code as usize]).for_each(|(sum, ratios)| *sum += *ratios);
                }
                sums
            };
            let sums: Vec<[Kinds; BLOCK]> = (0..block.end - 1).map(sum).collect();
            for (lane, one) in block.enumerate() {
                sums[..one].iter().enumerate().for_each(|(other, sums)| visit(one, other, sums[lane]));
            }
        }
    }

    #[inline]
    fn row(&mut self, locus: usize, code: usize) -> &[Kinds] {
        if self.rows[code].is_empty() {
            self.fill_row(locus, code);
        }
        &self.rows[code]
    }

    fn fill_row(&mut self, locus: usize, code: usize) {
        if self.kept > MOST_KEPT {
            self.rows.fill(Vec::new());
            self.kept = 0;
        }
        let Markers { calls, loci, model, .. } = self.markers;
        // Frequencies cannot fit the fish better than their own uncertainty allows.
        let overfit =
            (self.background.dropout - self.background.inbreeding).clamp(0.0, model.correlation[locus]);
        let alleles: f64 =
            self.markers.frequencies(locus).iter().map(|share| (share / COMMON).min(1.0)).sum();
        let boost = 1.0 + overfit * (alleles - 1.0);
        let ratios = |&other| self.log_ratios(locus, calls[code], other, boost);
        self.rows[code] = calls[loci[locus].clone()].iter().map(ratios).collect();
        self.kept += self.rows[code].len();
    }

    /// ln P(`other` | `one`, each kind of pair) / P(`other`), with `R` raised by a factor of `boost`.
    fn log_ratios(&self, locus: usize, one: Call, other: Call, boost: f64) -> Kinds {
        if one.is_missing() || other.is_missing() {
            return Kinds::ZERO;
        }
        let (frequencies, Background { drift, inbreeding, dropout }) =
            (self.markers.frequencies(locus), self.background);
        let copies = |allele| one.alleles().filter(|&own| own == allele).count() as f64;
        let alone = |inbreeding| call_probability(other, inbreeding, |allele| frequencies[allele]);
        let both_shared = f64::from(one == other) / alone(inbreeding.max(0.0));
        let (half, full) = if one.pair().is_some() {
            let one_shared = boost * one_shared(one, other, frequencies, dropout);
            (0.5 + 0.5 * one_shared, 0.25 + 0.5 * one_shared + 0.25 * both_shared)
        } else {
            // A haploid locus comes from the mother, whom half of all half sibs share.
            (0.5 + 0.5 * both_shared, both_shared)
        };
        let (coancestry, seen) =
            ((inbreeding + SLACK).min(drift).clamp(0.0, 0.9) + DISTANT, one.alleles().count() as f64);
        let distant = call_probability(other, coancestry / (1.0 + seen * coancestry), |allele| {
            ((1.0 - coancestry) * frequencies[allele] + coancestry * copies(allele))
                / (1.0 + (seen - 1.0) * coancestry)
        });
        let mistyped = |ratio: f64| 1.0 + (1.0 - MISTYPED).powi(2) * (ratio - 1.0);
        let ratios = [1.0, distant / alone(coancestry), mistyped(half), mistyped(full)];
        Kinds::from_array(ratios.map(|ratio| ratio as f32)).ln()
    }
}

/// `R` for two diploid calls, of which a share `dropout` show one of their copies twice.
fn one_shared(one: Call, other: Call, frequencies: &[f64], dropout: f64) -> f64 {
    // For an allele of a call, the chance that the call's other copy is unseen.
    let unseen = |call: Call, allele: usize| {
        if call.is_heterozygous() { 0.0 } else { dropout / (dropout + (1.0 - dropout) * frequencies[allele]) }
    };
    // An unseen copy says nothing of kinship.
    let telling = |call: Call, allele: usize| 1.0 - unseen(call, allele) / 2.0;
    let pairs = one.alleles().flat_map(|own| other.alleles().map(move |theirs| (own, theirs)));
    let terms = pairs.map(|(own, theirs)| {
        telling(one, own) * telling(other, theirs) * (f64::from(own == theirs) / frequencies[own] - 1.0)
    });
    1.0 + terms.sum::<f64>() / 4.0
}

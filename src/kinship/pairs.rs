//! How each pair of a source's fish is related.
//!
//! A pair is unrelated, from one population of a blend, half sibs or full sibs. The shares of those
//! four among all pairs are fitted by EM, and are then each pair's prior. With `R` the likelihood
//! ratio of a locus at which the two share one gene copy, and `I` that of sharing both (Thompson 1975),
//!
//! ```text
//! half sibs: 1/2 + R/2        full sibs: 1/4 + R/2 + I/4
//! ```
//!
//! Fish from one population of a blend are alike too, but unlike sibs each is also short of
//! heterozygotes, and by just as much. Their ratio is that of Balding and Nichols (1995), with the
//! source's shortage of heterozygotes as the coancestry.

use wide::f32x4;

use super::markers::{MISTYPED, Markers};
use crate::{
    genetics::{Call, call_probability},
    stats::moments::order,
};

/// A value for each of: unrelated, from one population of a blend, half sibs, full sibs.
type Kinds = f32x4;

const RELATEDNESS: Kinds = f32x4::from_array([0.0, 0.0, 0.25, 0.5]);
/// Fish that are compared with each other fish in one pass over its codes.
const BLOCK: usize = 4;
/// The shares are fitted to the pairs among this many fish.
const FITTED_FISH: usize = 400;
/// Imaginary pairs of each kind, which steady the shares of a small source.
const PRIOR_PAIRS: Kinds = f32x4::from_array([1.0, 0.5, 0.1, 0.1]);
/// Pairs less likely than this to be full sibs do not bring families together.
const FAINTEST_LINK: f32 = 0.01;
/// A fish keeps at least this many of its strongest links.
const LINKS: usize = 24;
/// The most ratios that are remembered: 32 MB.
const MOST_RATIOS: usize = 1 << 21;

/// A fish that may be another's full sib.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub fish: usize,
    /// The ln LR of full sibs against unrelated.
    strength: f32,
    /// How much of that a lesser kinship explains: −ln P(unrelated | not full sibs).
    pub doubt: f32,
}

/// What the pairs say of each fish.
pub(super) struct Pairs {
    /// Its expected relatedness, summed over the other fish.
    pub relatedness: Vec<f64>,
    pub links: Vec<Vec<Link>>,
    /// The share of pairs that are full sibs.
    pub full_sibs: f64,
    log_shares: Kinds,
}

impl Pairs {
    /// Compares every pair. `inbreeding` is the source's shortage of heterozygotes.
    pub fn new(markers: &Markers, inbreeding: f64) -> Self {
        let fish = markers.fish.len();
        let mut ratios = Ratios { markers, inbreeding, rows: vec![Vec::new(); markers.calls.len()], kept: 0 };
        let mut fitted = Vec::new();
        ratios.compare(0..fish.min(FITTED_FISH), &mut |_, _, ratios| fitted.push(ratios));
        let shares = fit_shares(&fitted);
        let mut pairs = Self {
            relatedness: vec![0.0; fish],
            links: vec![Vec::new(); fish],
            full_sibs: shares.to_array()[3].into(),
            log_shares: shares.ln(),
        };
        let indices = (0..fish).flat_map(|one| (0..one).map(move |other| (one, other)));
        indices.zip(fitted).for_each(|((one, other), ratios)| pairs.add(one, other, ratios));
        ratios.compare(FITTED_FISH..fish, &mut |one, other, ratios| pairs.add(one, other, ratios));
        pairs
    }

    fn add(&mut self, one: usize, other: usize, log_ratios: Kinds) {
        let log_odds = log_ratios + self.log_shares;
        let chances = normalised(relative(log_odds));
        let relatedness = f64::from((chances * RELATEDNESS).reduce_add());
        self.relatedness[one] += relatedness;
        self.relatedness[other] += relatedness;
        if chances.to_array()[3] < FAINTEST_LINK {
            return;
        }
        let [unrelated, blend, half, _] = log_odds.to_array();
        let best = unrelated.max(blend).max(half);
        let rest = relative(f32x4::from_array([unrelated, blend, half, f32::MIN])).reduce_add();
        let (strength, doubt) = (log_ratios.to_array()[3], best + rest.ln() - unrelated);
        for (own, fish) in [(one, other), (other, one)] {
            let links = &mut self.links[own];
            links.push(Link { fish, strength, doubt });
            if links.len() == 2 * LINKS {
                let strengths: Vec<f64> = links.iter().map(|link| link.strength.into()).collect();
                *links = order(&strengths)[LINKS..].iter().map(|&index| links[index]).collect();
            }
        }
    }
}

/// From logarithms to values relative to the largest.
fn relative(logs: Kinds) -> Kinds {
    let largest =
        logs.to_array().into_iter().fold(f32::MIN, |one, other| if other > one { other } else { one });
    // The floor keeps later products clear of subnormal numbers, which are slow.
    (logs - largest).fast_max(f32x4::splat(-50.0)).exp()
}

fn normalised(values: Kinds) -> Kinds {
    values / values.reduce_add()
}

/// The share of each kind among pairs with these log-likelihood ratios, by EM.
fn fit_shares(log_ratios: &[Kinds]) -> Kinds {
    let ratios: Vec<Kinds> = log_ratios.iter().map(|&logs| relative(logs)).collect();
    let mut shares = f32x4::from_array([0.45, 0.45, 0.05, 0.05]);
    for _ in 0..100 {
        let counts = ratios.iter().fold(PRIOR_PAIRS, |sum, &ratios| sum + normalised(ratios * shares));
        let before = std::mem::replace(&mut shares, normalised(counts));
        // A pair's relatedness counts once for every fish, and there are about this many.
        let fish = (2.0 * ratios.len() as f32).sqrt();
        if fish * ((shares - before).abs() * RELATEDNESS).reduce_add() < 0.001 {
            break;
        }
    }
    shares
}

/// The log-likelihood ratios of pairs of calls, worked out when first needed.
struct Ratios<'a> {
    markers: &'a Markers<'a>,
    inbreeding: f64,
    /// For each code, against every code of its locus.
    rows: Vec<Vec<Kinds>>,
    kept: usize,
}

impl Ratios<'_> {
    /// Visits each of `fish` with every earlier fish, in order.
    fn compare(&mut self, fish: std::ops::Range<usize>, visit: &mut dyn FnMut(usize, usize, Kinds)) {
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
                markers.codes(other).iter().fold([Kinds::ZERO; BLOCK], |sums, &code| {
                    let entry = &table[code as usize];
                    std::array::from_fn(|lane| sums[lane] + entry[lane])
                })
            };
            let sums: Vec<[Kinds; BLOCK]> = (0..block.end - 1).map(sum).collect();
            for (lane, one) in block.enumerate() {
                sums[..one].iter().enumerate().for_each(|(other, sums)| visit(one, other, sums[lane]));
            }
        }
    }

    fn row(&mut self, locus: usize, code: usize) -> &[Kinds] {
        if self.rows[code].is_empty() {
            if self.kept > MOST_RATIOS {
                self.rows.fill(Vec::new());
                self.kept = 0;
            }
            let (calls, frequencies) = (&self.markers.calls, self.markers.frequencies(locus));
            let ratios = |&other| log_ratios(calls[code], other, frequencies, self.inbreeding);
            self.rows[code] = calls[self.markers.loci[locus].clone()].iter().map(ratios).collect();
            self.kept += self.rows[code].len();
        }
        &self.rows[code]
    }
}

/// ln P(`other` | `one`, each kind of pair) / P(`other`).
fn log_ratios(one: Call, other: Call, frequencies: &[f64], inbreeding: f64) -> Kinds {
    if one.is_missing() || other.is_missing() {
        return Kinds::ZERO;
    }
    let copies = |allele| one.alleles().filter(|&own| own == allele).count() as f64;
    let alone = call_probability(other, inbreeding, |allele| frequencies[allele]);
    let both_shared = f64::from(one == other) / alone;
    let (half, full) = if one.pair().is_some() {
        let one_shared: f64 = other.alleles().map(|allele| 0.25 * copies(allele) / frequencies[allele]).sum();
        (0.5 + 0.5 * one_shared, 0.25 + 0.5 * one_shared + 0.25 * both_shared)
    } else {
        // A haploid locus comes from the mother, whom half of all half sibs share.
        (0.5 + 0.5 * both_shared, both_shared)
    };
    let seen = one.alleles().count() as f64;
    let blend = call_probability(other, inbreeding / (1.0 + seen * inbreeding), |allele| {
        ((1.0 - inbreeding) * frequencies[allele] + inbreeding * copies(allele))
            / (1.0 + (seen - 1.0) * inbreeding)
    });
    let mistyped = |ratio: f64| 1.0 + (1.0 - MISTYPED).powi(2) * (ratio - 1.0);
    f32x4::from_array([1.0, blend / alone, mistyped(half), mistyped(full)].map(|ratio| ratio as f32)).ln()
}

//! How each pair of a source's fish is related.
//!
//! A pair is unrelated, distant kin, half sibs or full sibs. The shares of those four among all pairs
//! are fitted by EM, and are then each pair's prior.

use super::{
    markers::Markers,
    ratios::{Background, Kinds, Ratios},
    weights::Relatedness,
};
use crate::stats::moments::order;

const RELATEDNESS: Kinds = Kinds::from_array([0.0, 0.0, 0.25, 0.5]);
/// The shares are fitted to the pairs among this many fish.
const FITTED_FISH: usize = 400;
/// Imaginary pairs of each kind, which steady the shares of a small source.
const PRIOR_PAIRS: Kinds = Kinds::from_array([1.0, 0.5, 0.1, 0.1]);
/// Pairs less likely than this to be full sibs do not bring families together.
const FAINTEST_LINK: f32 = 0.01;
/// A fish keeps at least this many of its strongest links.
const LINKS: usize = 24;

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
    pub relatedness: Relatedness,
    pub links: Vec<Vec<Link>>,
    /// The share of pairs that are full sibs.
    pub full_sibs: f64,
    log_shares: Kinds,
}

impl Pairs {
    pub fn new(markers: &Markers, background: Background) -> Self {
        let (fish, mut ratios, mut fitted) =
            (markers.fish.len(), Ratios::new(markers, background), Vec::new());
        ratios.compare(0..fish.min(FITTED_FISH), &mut |_, _, ratios| fitted.push(ratios));
        let shares = fit_shares(&fitted);
        let mut pairs = Self {
            relatedness: Relatedness::unrelated(fish),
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
        self.relatedness.set(one, other, (chances * RELATEDNESS).reduce_add());
        if chances.to_array()[3] < FAINTEST_LINK {
            return;
        }
        let [unrelated, distant, half, _] = log_odds.to_array();
        let best = unrelated.max(distant).max(half);
        let rest = relative(Kinds::from_array([unrelated, distant, half, f32::MIN])).reduce_add();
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
    (logs - largest).fast_max(Kinds::splat(-50.0)).exp()
}

fn normalised(values: Kinds) -> Kinds {
    values / values.reduce_add()
}

/// The share of each kind among pairs with these log-likelihood ratios, by EM.
fn fit_shares(log_ratios: &[Kinds]) -> Kinds {
    let ratios: Vec<Kinds> = log_ratios.iter().map(|&logs| relative(logs)).collect();
    let mut shares = Kinds::from_array([0.45, 0.45, 0.05, 0.05]);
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

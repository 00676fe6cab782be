//! Moves that switch a small source between absent and present in one step.
//!
//! Under a Dirichlet(1/K) prior with many sources, a share is either next to nothing or worth some
//! fish, and a Gibbs sampler crosses between the two a fish at a time. So each small share `ρ` is
//! also proposed on the other side, uniformly in ln `ρ`, with the rest scaled to make room and the
//! fish's origins summed out. For a Dirichlet with shapes `a` for it and `b` for the rest,
//!
//! ```text
//! p(ln ρ) ∝ ρ^a (1 − ρ)^(b − 1) Π_fish Σ_k ρ_k L_k
//! ```

use rand::RngExt;

use super::likelihoods::{ABSENT_SHARE, Likelihoods};
use crate::stats::random::{Random, accepts};

/// With no more sources than this, the Gibbs sampler crosses often enough.
pub const FEW_SOURCES: usize = 12;
/// Larger shares do not jump.
const LARGEST: f64 = 0.1;

/// Tries a jump for each of the `present` sources, which alone have `likelihoods`. The `shares` have a
/// Dirichlet prior with these `shapes`.
pub fn jump(
    likelihoods: &Likelihoods,
    present: &[usize],
    shapes: &[f64],
    shares: &mut [f64],
    random: &mut Random,
) {
    let all: f64 = shapes.iter().sum();
    let border = (0.5 / (likelihoods.fish as f64 + all)).min(LARGEST / 10.0);
    let [absent, worth_fish] = [ABSENT_SHARE.ln()..border.ln(), border.ln()..LARGEST.ln()];
    let (mut totals, mut proposed) = (likelihoods.totals(present, shares), Vec::new());
    for &source in present {
        let share = shares[source];
        let (from, to) = match share.ln() {
            log if absent.contains(&log) => (&absent, &worth_fish),
            log if worth_fish.contains(&log) => (&worth_fish, &absent),
            _ => continue,
        };
        let new = random.random_range(to.clone()).exp();
        let scale = (1.0 - new) / (1.0 - share);
        let log_ratio = likelihoods.reweigh(&totals, source, [share, new], scale, &mut proposed)
            + shapes[source] * (new / share).ln()
            + (all - shapes[source] - 1.0) * scale.ln()
            + ((to.end - to.start) / (from.end - from.start)).ln();
        if accepts(random, log_ratio) {
            std::mem::swap(&mut totals, &mut proposed);
            shares.iter_mut().for_each(|share| *share *= scale);
            shares[source] = new;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{moments::Moments, random::stream};

    #[test]
    fn jumps_agree_with_numerical_integration() {
        let fish: Vec<[f64; 2]> = (0..203).map(|fish| [if fish < 4 { 5.0 } else { -1.0 }, 0.0]).collect();
        let likelihoods = Likelihoods::new(2, &fish.iter().map(|scores| &scores[..]).collect::<Vec<_>>());
        let (shapes, random) = ([0.02, 0.98], &mut stream(1, &[]));
        let (mut mass, mut moment) = (0.0, 0.0);
        for step in 0..4000 {
            let share = ABSENT_SHARE * (LARGEST / ABSENT_SHARE).powf((f64::from(step) + 0.5) / 4000.0);
            let fit: f64 = fish.iter().map(|scores| share * scores[0].exp() + 1.0 - share).product();
            let density = fit * share.powf(shapes[0]) * (1.0 - share).powf(shapes[1] - 1.0);
            (mass, moment) = (mass + density, moment + density * share);
        }
        let mut shares = [0.01, 0.99];
        let mut batch = || {
            let draws = (0..5000).map(|_| {
                jump(&likelihoods, &[0, 1], &shapes, &mut shares, random);
                shares[0]
            });
            draws.sum::<f64>() / 5000.0
        };
        let means: Moments = (0..40).map(|_| batch()).collect();
        assert!(
            (means.mean() - moment / mass).abs() < 4.0 * means.se(),
            "{means:?} against {}",
            moment / mass
        );
        assert!(means.se() < 0.02 * means.mean());
    }
}

//! Mixture proportions by expectation-maximisation, with the likelihoods taken as known
//! (Millar 1987), sped up by squared extrapolation (Varadhan and Roland 2008).

use super::likelihoods::Likelihoods;
use crate::stats::moments::argmax;

/// The search ends when no share moves by more than this in a step.
const SETTLED: f64 = 2e-6;
const MOST_LEAPS: usize = 200;
/// A leap keeps at least this much of a share, since a share of zero can never grow again.
const LEAST_KEPT: f64 = 0.1;

/// The proportions of `sources` sources, from each fish's log-likelihood under each. Fish that are
/// impossible in every source have no say.
///
/// `prior_fish` imaginary fish are spread evenly over the sources. Zero gives maximum likelihood;
/// one keeps every source possible.
///
/// ```
/// let (first, second) = ([0.0, -50.0], [-50.0, 0.0]);
/// let fish = [&first[..], &first, &first, &second];
/// assert!((riffle::mixture::em::proportions(2, &fish, 0.0)[0] - 0.75).abs() < 1e-6);
/// ```
pub fn proportions(sources: usize, fish: &[&[f64]], prior_fish: f64) -> Vec<f64> {
    let mut shares = vec![1.0 / sources as f64; sources];
    if fish.is_empty() {
        return shares;
    }
    let (likelihoods, prior) = (Likelihoods::new(sources, fish), prior_fish / sources as f64);
    // The next shares, and how well these fit.
    let step = |shares: &[f64]| {
        let (mut expected, mut fit) = likelihoods.expected_fish(shares);
        if prior > 0.0 {
            expected.iter_mut().for_each(|fish| *fish += prior);
            fit += prior * shares.iter().map(|share| share.ln()).sum::<f64>();
        }
        (normalised(expected), fit)
    };
    for _ in 0..MOST_LEAPS {
        let (once, _) = step(&shares);
        let (twice, fit) = step(&once);
        if once.iter().zip(&twice).all(|(before, after)| (after - before).abs() < SETTLED) {
            return twice;
        }
        let (leapt, leap_fit) = step(&leap(&shares, &once, &twice));
        shares = if leap_fit >= fit { leapt } else { twice };
    }
    shares
}

/// Where three shares in a row seem to be heading.
fn leap(start: &[f64], once: &[f64], twice: &[f64]) -> Vec<f64> {
    let paths =
        || (0..start.len()).map(|at| (at, once[at] - start[at], twice[at] - 2.0 * once[at] + start[at]));
    let (speed, bend) =
        paths().fold((0.0, 0.0), |sums, (_, speed, bend)| (sums.0 + speed * speed, sums.1 + bend * bend));
    let length = f64::sqrt(speed / bend).clamp(1.0, 1000.0);
    let ends = paths().map(|(at, speed, bend)| {
        (start[at] + length * (2.0 * speed + length * bend)).max(LEAST_KEPT * twice[at])
    });
    normalised(ends.collect())
}

/// `weights` scaled to sum to one.
pub fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

/// A fish's probability of coming from each source, from its log-likelihoods and the `prior` shares.
pub fn origin_probabilities(scores: &[f64], prior: &[f64]) -> Vec<f64> {
    posterior(&relative(scores), prior)
}

/// Likelihoods over the best of them.
fn relative(scores: &[f64]) -> Vec<f64> {
    let best = scores[argmax(scores)];
    scores.iter().map(|score| (score - best).exp()).collect()
}

fn posterior(likelihoods: &[f64], prior: &[f64]) -> Vec<f64> {
    normalised(likelihoods.iter().zip(prior).map(|(likelihood, share)| share * likelihood).collect())
}

/// [`origin_probabilities`] for one of the `fish` that gave the `shares`, with one prior fish. It is
/// taken out of the shares first; in a small mixture it would otherwise confirm its own best guess.
///
/// ```
/// use riffle::mixture::em::{member_probabilities, proportions};
/// let only = [0.6_f64.ln(), 0.4_f64.ln()];
/// let probabilities = member_probabilities(&only, &proportions(2, &[&only], 1.0), 1);
/// assert!((probabilities[0] - 0.6).abs() < 1e-3);
/// ```
#[inline(never)]
pub fn member_probabilities(scores: &[f64], shares: &[f64], fish: usize) -> Vec<f64> {
    let likelihoods = relative(scores);
    let (mut others, least) = (posterior(&likelihoods, shares), 1.0 / shares.len() as f64);
    others
        .iter_mut()
        .zip(shares)
        .for_each(|(own, share)| *own = (share * (fish + 1) as f64 - *own).max(least));
    posterior(&likelihoods, &others)
}

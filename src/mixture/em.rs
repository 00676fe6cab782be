//! Mixture proportions by expectation-maximisation, with the likelihoods taken as known
//! (Millar 1987).

use crate::stats::moments::argmax;

/// A source this much less likely than a fish's best, on the log scale, is left out for that fish.
const NEGLIGIBLE: f64 = -20.0;
/// The search ends when no source gains or loses more fish than this in a step.
const SETTLED_FISH: f64 = 1e-3;
const MOST_STEPS: usize = 1000;

/// The proportions of `sources` sources, from each fish's log-likelihood under each.
///
/// `prior_fish` imaginary fish are spread evenly over the sources. Zero gives maximum likelihood;
/// one keeps every source possible.
///
/// ```
/// let (first, second) = ([0.0, -50.0], [-50.0, 0.0]);
/// let fish = [&first[..], &first, &first, &second];
/// assert_eq!(riffle::mixture::em::proportions(2, &fish, 0.0), [0.75, 0.25]);
/// ```
pub fn proportions(sources: usize, fish: &[&[f64]], prior_fish: f64) -> Vec<f64> {
    let (mut candidates, mut ends) = (Vec::new(), vec![0]);
    for scores in fish {
        let best = scores[argmax(scores)];
        let gaps = scores.iter().map(|score| score - best).enumerate();
        candidates.extend(
            gaps.filter(|(_, gap)| *gap > NEGLIGIBLE).map(|(source, gap)| (source as u32, gap.exp() as f32)),
        );
        ends.push(candidates.len());
    }
    let mut shares = vec![1.0 / sources as f64; sources];
    for _ in 0..MOST_STEPS {
        let mut gains = vec![0.0; sources];
        for ends in ends.windows(2) {
            let candidates = || {
                candidates[ends[0]..ends[1]].iter().map(|&(source, odds)| (source as usize, f64::from(odds)))
            };
            let scale = 1.0 / candidates().map(|(source, odds)| shares[source] * odds).sum::<f64>();
            candidates().for_each(|(source, odds)| gains[source] += odds * scale);
        }
        let counts: Vec<f64> = gains
            .iter()
            .zip(&shares)
            .map(|(gain, share)| gain * share + prior_fish / sources as f64)
            .collect();
        let total: f64 = counts.iter().sum();
        if total == 0.0 {
            break;
        }
        let moved = counts
            .iter()
            .zip(&shares)
            .map(|(count, share)| (count - share * total).abs())
            .fold(0.0, f64::max);
        shares = counts.iter().map(|count| count / total).collect();
        if moved < SETTLED_FISH * (total / 100.0).max(1.0) {
            break;
        }
    }
    shares
}

/// A fish's probability of coming from each source, from its log-likelihoods and the `prior` shares.
pub fn origin_probabilities(scores: &[f64], prior: &[f64]) -> Vec<f64> {
    let best = scores[argmax(scores)];
    let mut weights: Vec<f64> =
        scores.iter().zip(prior).map(|(score, share)| share * (score - best).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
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
pub fn member_probabilities(scores: &[f64], shares: &[f64], fish: usize) -> Vec<f64> {
    let (mut others, least) = (origin_probabilities(scores, shares), 1.0 / shares.len() as f64);
    others
        .iter_mut()
        .zip(shares)
        .for_each(|(own, share)| *own = (share * (fish + 1) as f64 - *own).max(least));
    origin_probabilities(scores, &others)
}

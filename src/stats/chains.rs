//! Whether Markov chains have converged: rank-normalised split R-hat, and bulk and tail effective
//! sample sizes (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021).

use serde::{Deserialize, Serialize};

use super::{
    linear::dot,
    moments::{Moments, order, quantile},
    normal,
};

/// Halves of chains shorter than this say nothing.
const FEWEST_DRAWS: usize = 6;

/// How well some chains have explored one quantity. A figure is NaN if the draws are too few or all
/// the same.
///
/// ```
/// use riffle::stats::chains::Diagnostics;
/// let low: Vec<f64> = (0..200).map(|draw| f64::from(draw).sin()).collect();
/// let high: Vec<f64> = low.iter().map(|draw| draw + 3.0).collect();
/// assert!(Diagnostics::of(&[&low, &high]).r_hat > 1.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostics {
    /// Near one when the halves of all chains agree in both location and spread.
    pub r_hat: f64,
    /// How many independent draws the chains are worth for the centre of the distribution.
    pub bulk_ess: f64,
    /// The same for the worse of its 5% and 95% quantiles.
    pub tail_ess: f64,
}

impl Diagnostics {
    /// Nothing measured; [`Diagnostics::worst`] ignores it.
    pub const UNKNOWN: Self = Self { r_hat: f64::NAN, bulk_ess: f64::NAN, tail_ess: f64::NAN };
    /// The most R-hat that counts as converged.
    pub const MOST_R_HAT: f64 = 1.01;
    /// The least effective sample size that counts as converged.
    pub const LEAST_ESS: f64 = 400.0;

    /// From the draws of each chain after its warm-up. Longer chains are cut to the shortest.
    pub fn of(chains: &[&[f64]]) -> Self {
        let length = chains.iter().map(|chain| chain.len()).min().unwrap_or(0) / 2;
        if length < FEWEST_DRAWS {
            return Self::UNKNOWN;
        }
        let halves = chains.iter().flat_map(|chain| [&chain[..length], &chain[chain.len() - length..]]);
        let draws = halves.collect::<Vec<_>>().concat();
        let ranking = order(&draws);
        let sorted: Vec<f64> = ranking.iter().map(|&index| draws[index]).collect();
        let median = quantile(&sorted, 0.5);
        let folded: Vec<f64> = draws.iter().map(|draw| (draw - median).abs()).collect();
        let bulk = Halves::new(normal_scores(&draws, &ranking), length);
        let spread = Halves::new(normal_scores(&folded, &order(&folded)), length);
        let [low, high] = [0.05, 0.95].map(|probability| {
            let cut = quantile(&sorted, probability);
            Halves::new(draws.iter().map(|&draw| f64::from(draw <= cut)).collect(), length).effective_size()
        });
        Self {
            r_hat: bulk.r_hat().max(spread.r_hat()),
            bulk_ess: bulk.effective_size(),
            tail_ess: low.min(high),
        }
    }

    /// The worse of each figure, to judge many quantities at once.
    pub fn worst(self, other: Self) -> Self {
        Self {
            r_hat: self.r_hat.max(other.r_hat),
            bulk_ess: self.bulk_ess.min(other.bulk_ess),
            tail_ess: self.tail_ess.min(other.tail_ess),
        }
    }

    /// Whether no figure falls short of the authors' thresholds. A constant has converged.
    pub fn has_converged(self) -> bool {
        !(self.r_hat > Self::MOST_R_HAT || self.bulk_ess.min(self.tail_ess) < Self::LEAST_ESS)
    }
}

/// Φ⁻¹((rank − 3/8) / (n + 1/4)) for each of `values`, whose `ranking` is given. Ties share their
/// mean rank.
fn normal_scores(values: &[f64], ranking: &[usize]) -> Vec<f64> {
    let (mut scores, mut below) = (vec![0.0; values.len()], 0);
    for tied in ranking.chunk_by(|&one, &other| values[one] == values[other]) {
        let rank = below as f64 + (tied.len() + 1) as f64 / 2.0;
        let score = normal::quantile((rank - 0.375) / (values.len() as f64 + 0.25));
        tied.iter().for_each(|&index| scores[index] = score);
        below += tied.len();
    }
    scores
}

/// The halves of all chains, one after another, each less its own mean.
struct Halves {
    centred: Vec<f64>,
    length: usize,
    /// W: the mean of their variances.
    within: f64,
    /// W (n − 1) / n plus the variance of their means.
    total: f64,
}

impl Halves {
    fn new(mut centred: Vec<f64>, length: usize) -> Self {
        let mut means = Moments::default();
        for half in centred.chunks_mut(length) {
            let mean = half.iter().sum::<f64>() / length as f64;
            half.iter_mut().for_each(|draw| *draw -= mean);
            means.add(mean);
        }
        let spread = dot(&centred, &centred) / centred.len() as f64;
        let within = spread * length as f64 / (length - 1) as f64;
        Self { centred, length, within, total: spread + means.variance() }
    }

    fn r_hat(&self) -> f64 {
        (self.total / self.within).sqrt()
    }

    fn autocorrelation(&self, lag: usize) -> f64 {
        let products =
            self.centred.chunks(self.length).map(|half| dot(&half[lag..], &half[..self.length - lag]));
        1.0 - (self.within - products.sum::<f64>() / self.centred.len() as f64) / self.total
    }

    /// Sums pairs of autocorrelations while they stay positive, making them fall (Geyer 1992).
    fn effective_size(&self) -> f64 {
        if self.total == 0.0 {
            return f64::NAN;
        }
        let (mut lag, mut even, mut pair) = (0, 1.0, 1.0 + self.autocorrelation(1));
        let (mut sum, mut ceiling) = (0.0, f64::INFINITY);
        while lag + 5 < self.length && pair > 0.0 {
            ceiling = ceiling.min(pair);
            sum += ceiling;
            lag += 2;
            even = self.autocorrelation(lag);
            pair = even + self.autocorrelation(lag + 1);
        }
        let last = if pair >= 0.0 { even } else { even.max(0.0) };
        let draws = self.centred.len() as f64;
        draws / (2.0 * sum - 1.0 + last).max(1.0 / draws.log10())
    }
}

//! A prior on each source's allele frequencies, learned from the other sources.
//!
//! At a locus with `k` alleles the prior is Dirichlet with shapes `theta c + a / k`, where `c` is
//! the other sources' pooled frequencies. Each source has one `theta` and one `a`, which maximise
//! the Dirichlet-multinomial likelihood of its counts over all loci. A source much like the others
//! borrows much from them, and a distinct one little.

use serde::{Deserialize, Serialize};

use super::Panel;
use crate::stats::{moments::median, polygamma::digamma_trigamma};

/// A source of this many copies has half the say in `c` that an endless one would have: beyond it,
/// drift between sources matters more than sampling.
const HALF_SAY_COPIES: f64 = 30.0;
/// Less than this is the rounding left by a subtraction.
const NOTHING: f64 = 1e-9;
/// The prior's total at a locus where only this source was typed.
const UNSHARED_TOTAL: f64 = 2.0;
/// `theta` and `a` are log-normal around these, widely, so that a few loci still give finite values.
const TYPICAL: [f64; 2] = [20.0, 0.5];
const LOG_PRECISION: f64 = 0.25;

/// How much a source's prior weighs, in gene copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    /// `theta`: the copies borrowed from the other sources, about 1/Fst less their sampling noise.
    pub borrowed: f64,
    /// `a`: the copies spread evenly over the alleles.
    pub even: f64,
    /// The standard error of ln `theta`.
    pub borrowed_log_se: f64,
}

/// The priors of all the sources of a baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LearnedPrior {
    /// One per source.
    pub strengths: Vec<Strength>,
    typical: Strength,
    pool: Vec<f64>,
    lone: bool,
}

impl LearnedPrior {
    /// From each source's (effective) allele counts.
    pub fn fit(panel: &Panel, counts: &[Vec<f64>]) -> Self {
        let mut pool = vec![0.0; panel.total_alleles()];
        counts.iter().for_each(|counts| add_to_pool(panel, &mut pool, counts, 1.0));
        let mut prior =
            Self { strengths: Vec::new(), typical: Strength::default(), pool, lone: counts.len() < 2 };
        prior.strengths = counts.iter().map(|counts| prior.fit_source(panel, counts)).collect();
        let middle = |part: fn(&Strength) -> f64| median(prior.strengths.iter().map(part).collect());
        prior.typical = Strength {
            borrowed: middle(|strength| strength.borrowed),
            even: middle(|strength| strength.even),
            borrowed_log_se: middle(|strength| strength.borrowed_log_se),
        };
        prior
    }

    /// The strength for a source that was not sampled: the median of those that were.
    pub fn typical(&self) -> Strength {
        self.typical
    }

    /// The prior's shapes, per allele. `c` pools every source but those whose counts are in
    /// `taken_out` (the source's own, at least), and also pools `put_back`.
    pub fn shapes(
        &self,
        panel: &Panel,
        strength: Strength,
        taken_out: &[&[f64]],
        put_back: Option<&[f64]>,
    ) -> Vec<f64> {
        let mut shapes = self.pool.clone();
        taken_out.iter().for_each(|counts| add_to_pool(panel, &mut shapes, counts, -1.0));
        put_back.into_iter().for_each(|counts| add_to_pool(panel, &mut shapes, counts, 1.0));
        for range in panel.ranges() {
            let shapes = &mut shapes[range];
            let (scale, even) = match shapes.iter().sum::<f64>() {
                total if total > NOTHING => (strength.borrowed / total, strength.even),
                _ => (0.0, if self.lone { strength.even } else { UNSHARED_TOTAL }),
            };
            let even = even / shapes.len() as f64;
            shapes.iter_mut().for_each(|shape| *shape = scale * shape.max(0.0) + even);
        }
        shapes
    }

    /// About the largest share of the pool that one gene copy makes up.
    pub fn share_of_one_copy(&self, panel: &Panel) -> f64 {
        panel.loci() as f64 / self.pool.iter().sum::<f64>().max(NOTHING)
    }

    #[inline(never)]
    fn fit_source(&self, panel: &Panel, counts: &[f64]) -> Strength {
        let mut others = self.pool.clone();
        add_to_pool(panel, &mut others, counts, -1.0);
        let mut likelihood = Likelihood::default();
        for range in panel.ranges().filter(|range| range.len() > 1) {
            let (counts, others) = (&counts[range.clone()], &others[range]);
            let pooled: f64 = others.iter().sum();
            if self.lone || pooled > NOTHING {
                likelihood.add_locus(counts, others, if self.lone { 0.0 } else { 1.0 / pooled });
            }
        }
        likelihood.maximise()
    }
}

fn add_to_pool(panel: &Panel, pool: &mut [f64], counts: &[f64], sign: f64) {
    for range in panel.ranges() {
        let counts = &counts[range.clone()];
        let say = sign * HALF_SAY_COPIES / (HALF_SAY_COPIES + counts.iter().sum::<f64>());
        pool[range].iter_mut().zip(counts).for_each(|(pooled, count)| *pooled += say * count);
    }
}

/// `times` × (ln Γ(shape + `count`) − ln Γ(shape)), where shape = `loadings` · (theta, a).
#[derive(Clone, Copy, PartialEq)]
struct Term {
    count: f64,
    loadings: [f64; 2],
    times: f64,
}

/// The Dirichlet-multinomial log-likelihood of one source's counts.
#[derive(Default)]
struct Likelihood {
    alleles: Vec<Term>,
    totals: Vec<Term>,
}

impl Likelihood {
    fn add_locus(&mut self, counts: &[f64], others: &[f64], scale: f64) {
        let even = 1.0 / counts.len() as f64;
        for (&count, other) in counts.iter().zip(others).filter(|(count, _)| **count > 0.0) {
            self.alleles.push(Term { count, loadings: [scale * other.max(0.0), even], times: 1.0 });
        }
        let count = counts.iter().sum();
        match self.totals.last_mut() {
            // Without missing calls every locus has the same total.
            Some(last) if f64::abs(last.count - count) < NOTHING => last.times -= 1.0,
            _ => self.totals.push(Term { count, loadings: [f64::from(scale > 0.0), 1.0], times: -1.0 }),
        }
    }

    /// Newton's method on the logarithms of theta and a.
    fn maximise(&self) -> Strength {
        let (mut values, mut borrowed_variance) = (TYPICAL, 0.0);
        for iteration in 0..60 {
            let (slope, [first, cross, second]) = self.slope_and_information(values);
            let determinant = first * second - cross * cross;
            let step = [second * slope[0] - cross * slope[1], first * slope[1] - cross * slope[0]]
                .map(|part| part / determinant);
            let length = step[0].abs().max(step[1].abs());
            // A limit that tightens keeps the steps from cycling.
            let shrink = (12.0 / f64::from(8 + iteration) / length).min(1.0);
            values = [0, 1].map(|index| values[index] * (shrink * step[index]).exp());
            borrowed_variance = second / determinant;
            if length < 1e-2 {
                break;
            }
        }
        Strength { borrowed: values[0], even: values[1], borrowed_log_se: borrowed_variance.sqrt() }
    }

    /// The gradient on the log scale, and minus the Hessian made positive definite.
    #[inline(never)]
    fn slope_and_information(&self, values: [f64; 2]) -> ([f64; 2], [f64; 3]) {
        let (mut slope, mut bend) = ([0.0; 2], [0.0; 3]);
        for Term { count, loadings, times } in self.alleles.iter().chain(&self.totals) {
            let (borrowed, even) = (loadings[0] * values[0], loadings[1] * values[1]);
            let (after, before) =
                (digamma_trigamma(borrowed + even + count), digamma_trigamma(borrowed + even));
            let (first, second) = (times * (after.0 - before.0), times * (after.1 - before.1));
            slope = [slope[0] + first * borrowed, slope[1] + first * even];
            bend[0] += second * borrowed * borrowed;
            bend[1] += second * borrowed * even;
            bend[2] += second * even * even;
        }
        let diagonal = |bend: f64, slope: f64| (bend + slope).abs() + LOG_PRECISION;
        let (first, second) = (diagonal(bend[0], slope[0]), diagonal(bend[2], slope[1]));
        let limit = 0.95 * (first * second).sqrt();
        let slope = [0, 1].map(|index| slope[index] - LOG_PRECISION * (values[index] / TYPICAL[index]).ln());
        (slope, [first, (-bend[1]).max(-limit).min(limit), second])
    }
}

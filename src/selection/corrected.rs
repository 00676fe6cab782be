//! The corrected gradients: moments of the true values, from every assay.
//!
//! An animal's mean over n assays, as a deviation d, is unbiased for its true value a whatever set n.
//! So are d² − ve/n for a² and d³ − 3d ve/n for a³, with ve the pooled variance within animals.
//! Averages of these give the variance v and third moment m of the true values, and the
//! covariances S and C of relative fitness with a and a². The Lande-Arnold gradients are then
//!
//! - linear: S / √v
//! - quadratic: (C − S m / v) / (v + m² / 4v²)
//!
//! The fourth moment is too noisy to estimate, so the last term takes it from a gamma shape. Each
//! gradient is a ratio, whose covariance comes from leaving out each animal in turn.

mod animals;
mod moments;
mod noise;

use super::{Gradients, LEAST_REPEATABILITY, Study, adjust::Adjusted};
use crate::stats::{estimate::Estimate, grouped::Grouped, linear::add_scaled, mixed_model::Variances};
use animals::{Animal, animals, weigh};
use moments::{TrueMoments, total};
pub use noise::NoiseSkew;

/// That of a very weak prior on the quadratic gradient. It tames the studies in which one prolific
/// animal has an extreme score, and vanishes as studies grow.
const PRIOR_VARIANCE: f64 = 5.0;
/// The fewest animals with a repeat, and degrees of freedom within animals, that give a gradient.
pub const LEAST_REPEATS: usize = 3;

/// Why a study gives no gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// Too few animals have a repeat to tell noise from true differences.
    TooFewRepeats,
    /// Fitness does not vary, or is zero in all animals but one.
    ConstantFitness,
    /// The among-individual variance is at or near zero.
    NotRepeatable,
}

/// The corrected analysis of one study.
#[derive(Clone, Debug)]
pub struct Corrected {
    /// Whether the assay noise is lopsided enough to fake a gradient.
    pub noise_skew: NoiseSkew,
    whole: TrueMoments,
    left_out: Vec<TrueMoments>,
    /// The sampling variances of v and of m.
    errors: [f64; 2],
    /// What the error in the covariates' effects adds to the variance of S.
    effects_variance: f64,
    degrees_of_freedom: f64,
}

impl Corrected {
    /// Analyses `study`, allowing for `covariates`, which should include its [`super::habituation`].
    pub fn fit(study: &Study, covariates: &[Grouped]) -> Result<Self, Refusal> {
        let adjusted = Adjusted::new(study, covariates);
        let (mut animals, effects_variance) = animals(study, covariates, &adjusted);
        let repeated = animals.iter().filter(|animal| animal.count > 1).count();
        if repeated < LEAST_REPEATS
            || animals.len() < 4
            || adjusted.degrees_of_freedom < LEAST_REPEATS as f64 - 0.01
        {
            return Err(Refusal::TooFewRepeats);
        }
        if !study.fitness_varies() || animals.iter().filter(|animal| animal.fitness > 0.0).count() < 2 {
            return Err(Refusal::ConstantFitness);
        }
        weigh(&mut animals);
        let sums = total(&animals);
        let whole = TrueMoments::new(sums);
        if !(LEAST_REPEATABILITY..).contains(&whole.variances.repeatability()) {
            return Err(Refusal::NotRepeatable);
        }
        let without = |animal: &Animal| {
            let mut rest = sums;
            add_scaled(&mut rest, -1.0, &animal.terms());
            TrueMoments::new(rest)
        };
        let left_out: Vec<TrueMoments> = animals.iter().map(without).collect();
        let jackknife = |part: fn(&TrueMoments) -> f64| {
            left_out.iter().map(|moments| (part(moments) - part(&whole)).powi(2)).sum()
        };
        Ok(Self {
            noise_skew: NoiseSkew::new(&animals, &whole),
            errors: [jackknife(|moments| moments.variances.among), jackknife(|moments| moments.third)],
            whole,
            left_out,
            effects_variance,
            // The variance within animals rests on those with a repeat.
            degrees_of_freedom: repeated as f64 - 1.0,
        })
    }

    fn ratio(&self, parts: &dyn Fn(&TrueMoments) -> [f64; 2]) -> Estimate {
        let left_out: Vec<[f64; 2]> = self.left_out.iter().map(parts).collect();
        Estimate::jackknife(parts(&self.whole), &left_out, self.degrees_of_freedom)
    }

    /// The moment estimates of the variances.
    pub fn variances(&self) -> Variances {
        self.whole.variances
    }

    /// Their repeatability, for its interval.
    pub fn repeatability(&self) -> Estimate {
        self.ratio(&|TrueMoments { variances, .. }| [variances.among, variances.among + variances.within])
    }

    /// 1 / v, damped so that it stays finite where leaving out an animal takes v to zero.
    fn per_variance(&self, moments: &TrueMoments) -> f64 {
        moments.variances.among / (moments.variances.among.powi(2) + self.errors[0] / 2.0)
    }

    /// The numerator and denominator of the quadratic gradient.
    fn quadratic(&self, moments: &TrueMoments) -> [f64; 2] {
        let per_variance = self.per_variance(moments);
        // Only a skew that stands out of its error counts, or chance would shrink every gradient.
        let third_squared = (moments.third.powi(2) - 3.0 * self.errors[1]).max(0.0);
        [
            moments.with_square - moments.with_value * moments.third * per_variance,
            moments.variances.among + third_squared * per_variance.powi(2) / 4.0,
        ]
    }

    fn skew(&self, moments: &TrueMoments) -> f64 {
        moments.third * self.per_variance(moments) / moments.sd()
    }

    /// The gradients, per standard deviation of the true value.
    pub fn gradients(&self) -> Gradients {
        let linear =
            self.ratio(&|moments| [moments.with_value, moments.sd()]).with_error(self.effects_variance);
        let quadratic = self.ratio(&|moments| self.quadratic(moments)).with_prior(PRIOR_VARIANCE);
        let half = quadratic.value() / 2.0;
        let polynomial = [1.0 - half, linear.value() - half * self.skew(&self.whole), half];
        Gradients { linear, quadratic, ordinary: None, polynomial }
    }

    /// The 95% interval of relative fitness at the standardised true value `z`, which is
    /// 1 + βz + γ(z² − skew z − 1) / 2.
    pub fn band(&self, z: f64) -> (f64, f64) {
        let parts = |moments: &TrueMoments| {
            let [numerator, denominator] = self.quadratic(moments);
            let line = 1.0 + z * moments.with_value / moments.sd();
            [line * denominator + (z * z - z * self.skew(moments) - 1.0) * numerator / 2.0, denominator]
        };
        let per_covariance = z * parts(&self.whole)[1] / self.whole.sd();
        self.ratio(&parts).with_error(self.effects_variance * per_covariance.powi(2)).interval()
    }
}

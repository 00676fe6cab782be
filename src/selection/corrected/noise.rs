//! A test for lopsided assay noise, which the correction for a skewed trait would mistake for one.
//!
//! Repeats reveal it in two ways: in the cubes of scores about their animal's mean, and in a scatter
//! that grows with that mean. They are weighed as in the score test for the noise's third moment.

use super::{animals::Animal, moments::TrueMoments};

/// The two-sided 1% point of the normal distribution.
const CLEAR: f64 = 2.576;
/// A false gradient smaller than this is let pass.
const HARMLESS: f64 = 0.05;

/// What the repeats say of the noise.
#[derive(Clone, Copy, Debug)]
pub struct NoiseSkew {
    /// The estimate of its skewness.
    pub skewness: f64,
    /// That in standard errors, were the noise normal.
    pub z_score: f64,
    /// What such noise adds to the quadratic gradient, given the directional selection.
    pub false_gradient: f64,
}

impl NoiseSkew {
    pub(super) fn new(animals: &[Animal], moments: &TrueMoments) -> Self {
        let (variances, within) = (moments.variances, moments.variances.within);
        let (mut statistic, mut per_third_moment) = (0.0, 0.0);
        for animal in animals.iter().filter(|animal| animal.count > 1) {
            let (count, repeats) = (animal.count as f64, animal.count as f64 - 1.0);
            let weight = 3.0 * (1.0 - variances.reliability(animal.count));
            statistic += animal.cubes + weight * animal.deviation * (animal.squares - repeats * within);
            per_third_moment += repeats * (count - 2.0 + weight) / count;
        }
        let third = statistic / per_third_moment;
        let in_means = animals.iter().map(|animal| animal.noise.powi(2)).sum::<f64>() / animals.len() as f64;
        Self {
            skewness: third / (within * within.sqrt()),
            z_score: statistic / (6.0 * within.powi(3) * per_third_moment).sqrt(),
            false_gradient: -moments.with_value * third * in_means / variances.among.powi(2),
        }
    }

    /// Whether the noise is skewed beyond doubt.
    pub fn is_clear(&self) -> bool {
        self.z_score.abs() > CLEAR
    }

    /// Whether it is also enough to mislead, so that the scores need a transform.
    pub fn misleads(&self) -> bool {
        self.is_clear() && self.false_gradient.abs() > HARMLESS
    }
}

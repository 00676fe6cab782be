//! Taking covariates out of the scores without taking selection out with them.
//!
//! A mixed model compares survivors' late assays with everyone's early ones, and so mistakes
//! selection for an effect of age or experience. Two comparisons are safe whoever survives: an animal
//! with itself, and first assays with each other. The effects are fitted to those alone.

use super::Study;
use crate::stats::{
    grouped::Grouped,
    linear::{CrossProducts, Solution, centred, dot},
};

/// The weight of a first assay beside a deviation within an animal. Any weight is unbiased; the best
/// is one minus the repeatability.
const FIRST_ASSAY_WEIGHT: f64 = 0.6;

/// Scores less the fitted effects of covariates.
pub(super) struct Adjusted {
    pub scores: Grouped,
    /// The pooled variance within animals.
    pub within: f64,
    /// Its degrees of freedom.
    pub degrees_of_freedom: f64,
    pub effects: Solution,
}

impl Adjusted {
    pub fn new(study: &Study, covariates: &[Grouped]) -> Self {
        let (effects, leverage) = fit_effects(study, covariates);
        let mut scores = study.scores.clone();
        for (index, covariate) in covariates.iter().enumerate() {
            scores.add(-effects.coefficient(index), covariate);
        }
        let repeats = scores.deviations.len() - study.counts.len();
        let degrees_of_freedom = repeats as f64 - leverage;
        let within = dot(&scores.deviations, &scores.deviations) / degrees_of_freedom;
        Self { scores, within, degrees_of_freedom, effects }
    }
}

/// The effects of the `covariates`, and the degrees of freedom that they take from within animals.
fn fit_effects(study: &Study, covariates: &[Grouped]) -> (Solution, f64) {
    if covariates.is_empty() {
        return (CrossProducts::zeros(1).solve(), 0.0);
    }
    let variables = || covariates.iter().chain([&study.scores]);
    let deviations: Vec<&[f64]> = variables().map(|variable| variable.deviations.as_slice()).collect();
    let firsts: Vec<Vec<f64>> = variables().map(|variable| centred(&variable.firsts)).collect();
    let within = CrossProducts::of(&deviations);
    let mut both = within.clone();
    both.add(FIRST_ASSAY_WEIGHT, &CrossProducts::of(&firsts.iter().map(Vec::as_slice).collect::<Vec<_>>()));
    let effects = both.solve();
    let leverage = effects.leverage_of(&within);
    (effects, leverage)
}

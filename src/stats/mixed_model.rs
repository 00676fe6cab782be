//! The linear mixed model with one random intercept, y = Xβ + a + e, fitted by REML.
//!
//! With λ the ratio of the two variances, a group of n values weighs its mean by c = n / (1 + nλ).
//! So the data reduce to cross products within groups and, for each n, among them, and a trial of λ
//! costs nothing per group. Minus twice the profiled log-likelihood is, but for a constant,
//! (N − p) ln Q + Σ ln(1 + nλ) + ln det X'V⁻¹X, with Q the weighted residual sum of squares.

use super::{
    grouped::{Grouped, by_size},
    linear::{CrossProducts, Solution, add_scaled, mean},
};

/// Where the search for λ stops, as it must if nothing varies within groups.
const LARGEST_RATIO: f64 = 1e8;

/// The two variances of a random-intercept model.
#[derive(Clone, Copy, Debug)]
pub struct Variances {
    /// Among groups.
    pub among: f64,
    /// Within them.
    pub within: f64,
}

impl Variances {
    /// The share of the variance that lies among groups.
    pub fn repeatability(&self) -> f64 {
        self.reliability(1)
    }

    /// That share for the mean of `size` values: the factor by which a BLUP shrinks it.
    pub fn reliability(&self, size: usize) -> f64 {
        let among = size as f64 * self.among;
        among / (among + self.within)
    }

    /// The prediction error variance of that BLUP, with the variances and fixed effects taken as known.
    pub fn prediction_error(&self, size: usize) -> f64 {
        self.among * (1.0 - self.reliability(size))
    }
}

/// A fitted model.
#[derive(Clone, Debug)]
pub struct MixedModel {
    /// The REML estimates; `among` is exactly zero on the boundary.
    pub variances: Variances,
    /// The fit where every covariate is zero.
    pub intercept: f64,
    /// Each covariate's coefficient; zero for one that the earlier ones determine.
    pub coefficients: Vec<f64>,
    /// Each group's mean less its fixed effects. Its BLUP is this times its reliability.
    pub residual_means: Vec<f64>,
    profile: Profile,
}

impl MixedModel {
    /// Fits an intercept and `covariates` to `response`, in groups of these `sizes`.
    pub fn fit(sizes: &[usize], response: &Grouped, covariates: &[Grouped]) -> Self {
        let profile = Profile::new(sizes, response, covariates);
        let ratio = crossing(&|ratio| profile.slope(ratio), 0.0, LARGEST_RATIO);
        let solution = profile.solve(ratio);
        let within = solution.residual_squares() / profile.degrees_of_freedom(&solution);
        let coefficients: Vec<f64> =
            (1..=covariates.len()).map(|index| solution.coefficient(index)).collect();
        let mut residual_means = response.means.clone();
        for (covariate, coefficient) in covariates.iter().zip(&coefficients) {
            add_scaled(&mut residual_means, -coefficient, &covariate.means);
        }
        let intercept = mean(&residual_means) + solution.coefficient(0);
        residual_means.iter_mut().for_each(|mean| *mean -= intercept);
        let variances = Variances { among: ratio * within, within };
        Self { variances, intercept, coefficients, residual_means, profile }
    }

    /// The 95% profile-likelihood interval of the repeatability.
    pub fn repeatability_interval(&self) -> (f64, f64) {
        const CHI_SQUARED: f64 = 3.841_458_820_694;
        let best = self.variances.among / self.variances.within;
        let limit = self.profile.deviance(best) + CHI_SQUARED;
        let lower = crossing(&|ratio| limit - self.profile.deviance(ratio), 0.0, best);
        let upper = crossing(&|ratio| self.profile.deviance(ratio) - limit, best, LARGEST_RATIO);
        (lower / (1.0 + lower), upper / (1.0 + upper))
    }
}

/// The groups of one size.
#[derive(Clone, Debug)]
struct Class {
    size: f64,
    groups: f64,
    among: CrossProducts,
}

impl Class {
    fn weight(&self, ratio: f64) -> f64 {
        self.size / (1.0 + self.size * ratio)
    }
}

/// Cross products of the intercept, the covariates and the response.
#[derive(Clone, Debug)]
struct Profile {
    values: usize,
    within: CrossProducts,
    classes: Vec<Class>,
}

impl Profile {
    fn new(sizes: &[usize], response: &Grouped, covariates: &[Grouped]) -> Self {
        let variables = || covariates.iter().chain([response]);
        let zeros = vec![0.0; response.deviations.len()];
        let deviations = variables().map(|variable| variable.deviations.as_slice());
        let within = CrossProducts::of(&[zeros.as_slice()].into_iter().chain(deviations).collect::<Vec<_>>());

        let order = by_size(sizes);
        let in_order = |variable: &Grouped| {
            let centre = mean(&variable.means);
            order.iter().map(|&group| variable.means[group] - centre).collect()
        };
        let means: Vec<Vec<f64>> =
            [vec![1.0; sizes.len()]].into_iter().chain(variables().map(in_order)).collect();
        let mut rest: Vec<&[f64]> = means.iter().map(Vec::as_slice).collect();
        let class = |groups: &[usize]| {
            let own: Vec<&[f64]> =
                rest.iter_mut().filter_map(|rest| rest.split_off(..groups.len())).collect();
            Class {
                size: sizes[groups[0]] as f64,
                groups: groups.len() as f64,
                among: CrossProducts::of(&own),
            }
        };
        let classes = order.chunk_by(|&one, &other| sizes[one] == sizes[other]).map(class).collect();
        Self { values: zeros.len(), within, classes }
    }

    fn solve(&self, ratio: f64) -> Solution {
        let mut products = self.within.clone();
        self.classes.iter().for_each(|class| products.add(class.weight(ratio), &class.among));
        products.solve()
    }

    fn degrees_of_freedom(&self, solution: &Solution) -> f64 {
        self.values as f64 - solution.rank() as f64
    }

    fn deviance(&self, ratio: f64) -> f64 {
        let solution = self.solve(ratio);
        let groups: f64 = self.classes.iter().map(|class| class.groups * (class.size * ratio).ln_1p()).sum();
        self.degrees_of_freedom(&solution) * solution.residual_squares().ln()
            + groups
            + solution.log_determinant()
    }

    /// The derivative of the deviance, times (1 + λ)², which makes it nearly a straight line.
    fn slope(&self, ratio: f64) -> f64 {
        let solution = self.solve(ratio);
        let (mut change, mut groups) = (CrossProducts::zeros(self.within.size()), 0.0);
        for class in &self.classes {
            let weight = class.weight(ratio);
            change.add(weight * weight, &class.among);
            groups += class.groups * weight;
        }
        let fit = solution.residual_squares_of(&change) / solution.residual_squares();
        (groups - self.degrees_of_freedom(&solution) * fit - solution.leverage_of(&change))
            * (1.0 + ratio).powi(2)
    }
}

/// Where `function` rises through zero between `from` and `to`, or the nearer end if it does not.
/// It brackets the place from below and closes in by the Illinois rule.
fn crossing(function: &dyn Fn(f64) -> f64, from: f64, to: f64) -> f64 {
    let at = |x: f64| (x, function(x));
    let (mut kept, mut latest) = (at(from), (from, f64::NAN));
    while kept.1 < 0.0 && kept.0 < to {
        latest = at((4.0 * kept.0 + 1.0).min(to));
        if latest.1 >= 0.0 {
            break;
        }
        kept = latest;
    }
    if !(kept.1 < 0.0 && latest.1 >= 0.0) {
        return kept.0;
    }
    for _ in 0..100 {
        let step = latest.1 * (latest.0 - kept.0) / (latest.1 - kept.1);
        if step.abs() <= 1e-10 * latest.0 {
            break;
        }
        let next = at(latest.0 - step);
        kept = if next.1 * latest.1 < 0.0 { latest } else { (kept.0, kept.1 / 2.0) };
        latest = next;
    }
    latest.0
}

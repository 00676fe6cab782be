//! Least squares with ordinary and heteroscedasticity-consistent standard errors.

use super::{
    estimate::Estimate,
    linear::{CrossProducts, Solution, add_scaled, centred, dot, mean},
};

/// A fit with an intercept.
///
/// ```
/// # use riffle::stats::regression::Regression;
/// let fit = Regression::fit(&[1.0, 3.0, 2.0, 6.0], &[&[0.0, 1.0, 2.0, 3.0]]);
/// assert!((fit.ordinary(0).value() - 1.4).abs() < 1e-12 && (fit.intercept - 0.9).abs() < 1e-12);
/// ```
#[derive(Clone, Debug)]
pub struct Regression {
    /// The fit where every predictor is zero.
    pub intercept: f64,
    /// What the fit leaves of each observation.
    pub residuals: Vec<f64>,
    /// Each observation's weight in its own fitted value.
    pub leverages: Vec<f64>,
    solution: Solution,
    robust_variances: Vec<f64>,
}

impl Regression {
    /// Regresses `response` on `predictors`, leaving out any that the earlier ones determine.
    pub fn fit(response: &[f64], predictors: &[&[f64]]) -> Self {
        let columns: Vec<Vec<f64>> = predictors.iter().map(|column| centred(column)).collect();
        let mut residuals = centred(response);
        let all: Vec<&[f64]> = columns.iter().chain([&residuals]).map(Vec::as_slice).collect();
        let solution = CrossProducts::of(&all).solve();

        let mut intercept = mean(response);
        let mut leverages = vec![1.0 / response.len() as f64; response.len()];
        // Each coefficient is a weighted sum of the observations.
        let mut weights = vec![vec![0.0; response.len()]; columns.len()];
        for (index, (column, weights)) in columns.iter().zip(&mut weights).enumerate() {
            intercept -= solution.coefficient(index) * (predictors[index][0] - column[0]);
            add_scaled(&mut residuals, -solution.coefficient(index), column);
            columns
                .iter()
                .zip(solution.inverse(index))
                .for_each(|(other, &by)| add_scaled(weights, by, other));
            leverages.iter_mut().zip(&*weights).zip(column).for_each(|((sum, weight), x)| *sum += weight * x);
        }
        let left_out: Vec<f64> =
            residuals.iter().zip(&leverages).map(|(error, h)| error / (1.0 - h)).collect();
        let robust_variance = |weights: &mut Vec<f64>| {
            weights.iter_mut().zip(&left_out).for_each(|(weight, error)| *weight *= error);
            dot(weights, weights)
        };
        let robust_variances = weights.iter_mut().map(robust_variance).collect();
        Self { intercept, residuals, leverages, solution, robust_variances }
    }

    /// Whether every predictor was kept, with observations to spare.
    pub fn is_determined(&self) -> bool {
        self.solution.rank() == self.robust_variances.len() && self.degrees_of_freedom() > 0.0
    }

    fn degrees_of_freedom(&self) -> f64 {
        self.residuals.len() as f64 - 1.0 - self.solution.rank() as f64
    }

    /// A predictor's coefficient, with the standard error that assumes one residual variance.
    pub fn ordinary(&self, predictor: usize) -> Estimate {
        let residual_variance = self.solution.residual_squares() / self.degrees_of_freedom();
        self.estimate(predictor, residual_variance * self.solution.inverse(predictor)[predictor])
    }

    /// The same with the HC3 standard error, (X'X)⁻¹ X' diag(e² / (1 − h)²) X (X'X)⁻¹ (Long and Ervin
    /// 2000, The American Statistician 54: 217).
    pub fn robust(&self, predictor: usize) -> Estimate {
        self.estimate(predictor, self.robust_variances[predictor])
    }

    fn estimate(&self, predictor: usize, variance: f64) -> Estimate {
        Estimate::new(self.solution.coefficient(predictor), variance, self.degrees_of_freedom())
    }
}

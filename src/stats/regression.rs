//! Least squares with ordinary and heteroscedasticity-consistent standard errors.

use wide::f64x8;

use super::{
    estimate::Estimate,
    linear::{CrossProducts, LANES, Solution, mean, total},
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
        // A known length lets the compiler unroll the common case.
        match predictors.len() {
            2 => Self::fit_with(response, predictors, &mut [[f64x8::ZERO; 3]; 2]),
            count => Self::fit_with(response, predictors, &mut vec![[f64x8::ZERO; 3]; count]),
        }
    }

    /// For each predictor, `lanes` has room for some values, their weights in its coefficient, and the
    /// sum that becomes its robust variance.
    #[inline(always)]
    fn fit_with(response: &[f64], predictors: &[&[f64]], lanes: &mut [[f64x8; 3]]) -> Self {
        // Centred, and padded with zeros to whole lanes. The response comes last.
        let (rows, padded) = (response.len(), response.len().next_multiple_of(LANES));
        let (mut cells, mut means) = (Vec::with_capacity(padded * (predictors.len() + 1)), Vec::new());
        for column in predictors.iter().chain([&response]) {
            let mean = mean(column);
            cells.extend(column.iter().map(|value| value - mean));
            cells.resize(cells.len() + padded - rows, 0.0);
            means.push(mean);
        }
        let columns: Vec<&[f64]> = cells.chunks_exact(padded).collect();
        let solution = CrossProducts::of(&columns).solve();
        let shift: f64 = (0..predictors.len()).map(|index| solution.coefficient(index) * means[index]).sum();

        let (mut residuals, mut leverages) = (Vec::with_capacity(padded), Vec::with_capacity(padded));
        for block in 0..padded / LANES {
            let load = |column: &[f64]| f64x8::from(column.as_chunks::<LANES>().0[block]);
            lanes.iter_mut().zip(&columns).for_each(|([x, ..], column)| *x = load(column));
            let (mut residual, mut leverage) = (load(columns[lanes.len()]), f64x8::splat(1.0 / rows as f64));
            for index in 0..lanes.len() {
                let others = lanes.iter().zip(solution.inverse(index));
                let weight = others.fold(f64x8::ZERO, |sum, ([x, ..], &by)| sum + *x * by);
                residual -= lanes[index][0] * solution.coefficient(index);
                leverage += lanes[index][0] * weight;
                lanes[index][1] = weight;
            }
            let left_out = residual / (1.0 - leverage);
            for [_, weight, variance] in lanes.iter_mut() {
                *variance += (*weight * left_out) * (*weight * left_out);
            }
            residuals.extend(residual.to_array());
            leverages.extend(leverage.to_array());
        }
        residuals.truncate(rows);
        leverages.truncate(rows);
        let robust_variances = lanes.iter().map(|&[.., variance]| total(variance)).collect();
        Self { intercept: means[predictors.len()] - shift, residuals, leverages, solution, robust_variances }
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

//! Least squares with ordinary and heteroscedasticity-consistent standard errors.

use wide::f64x2;

use super::{
    estimate::Estimate,
    linear::{CrossProducts, LANES, Solution, mean},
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
        // A known length lets the compiler unroll the common cases.
        match predictors.len() {
            2 => Self::fit_with(response, predictors, &mut [[f64x2::ZERO; 3]; 2], &mut [0.0; 6]),
            3 => Self::fit_with(response, predictors, &mut [[f64x2::ZERO; 3]; 3], &mut [0.0; 12]),
            count => Self::fit_with(
                response,
                predictors,
                &mut vec![[f64x2::ZERO; 3]; count],
                &mut vec![0.0; count * (count + 1)],
            ),
        }
    }

    /// For each predictor, `lanes` has room for some values, their weights in its coefficient, and the
    /// sum that becomes its robust variance; `weights` has room for its row of the inverse and its coefficient.
    #[inline(always)]
    fn fit_with(
        response: &[f64],
        predictors: &[&[f64]],
        lanes: &mut [[f64x2; 3]],
        weights: &mut [f64],
    ) -> Self {
        // Centred, and padded with zeros to whole lanes. The response comes last.
        let (rows, padded) = (response.len(), response.len().next_multiple_of(LANES));
        let size = lanes.len() + 1;
        let mut cells = vec![0.0; (padded + 1) * size];
        let (cells, means) = cells.split_at_mut(padded * size);
        for ((column, cells), centre) in
            predictors.iter().chain([&response]).zip(cells.chunks_exact_mut(padded)).zip(&mut *means)
        {
            let mean = mean(column);
            cells.iter_mut().zip(*column).for_each(|(cell, value)| *cell = value - mean);
            *centre = mean;
        }
        let columns: Vec<&[f64]> = cells.chunks_exact(padded).collect();
        let solution = CrossProducts::of(&columns).solve();
        let shift: f64 = (0..predictors.len()).map(|index| solution.coefficient(index) * means[index]).sum();

        let columns = &columns[..=lanes.len()];
        for (index, weight) in weights.iter_mut().enumerate() {
            let (row, column) = (index / size, index % size);
            *weight =
                if column < lanes.len() { solution.inverse(row)[column] } else { solution.coefficient(row) };
        }
        // Two rows at a time, so that a small fit stays in the registers of WebAssembly.
        let (mut residuals, mut leverages) = (vec![0.0; padded], vec![0.0; padded]);
        let pairs = residuals.as_chunks_mut::<2>().0.iter_mut().zip(leverages.as_chunks_mut::<2>().0);
        for (block, (residuals, leverages)) in pairs.enumerate() {
            let load = |column: &[f64]| f64x2::from(column.as_chunks::<2>().0[block]);
            lanes.iter_mut().zip(columns).for_each(|([x, ..], column)| *x = load(column));
            let (mut residual, mut leverage) = (load(columns[lanes.len()]), f64x2::splat(1.0 / rows as f64));
            for index in 0..lanes.len() {
                let others = lanes.iter().zip(&weights[index * size..][..lanes.len()]);
                let weight = others.fold(f64x2::ZERO, |sum, ([x, ..], &by)| sum + *x * by);
                residual -= lanes[index][0] * weights[index * size + lanes.len()];
                leverage += lanes[index][0] * weight;
                lanes[index][1] = weight;
            }
            let left_out = residual / (1.0 - leverage);
            for [_, weight, variance] in lanes.iter_mut() {
                *variance += (*weight * left_out) * (*weight * left_out);
            }
            (*residuals, *leverages) = (residual.to_array(), leverage.to_array());
        }
        residuals.truncate(rows);
        leverages.truncate(rows);
        let robust_variances = lanes.iter().map(|&[.., variance]| variance.reduce_add()).collect();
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

//! Vectors, and the small matrices of their cross products.

use wide::f64x8;

/// How many numbers are worked on at once.
pub const LANES: usize = 8;

/// The sum of the lanes, in the same order on every machine.
fn total(lanes: f64x8) -> f64 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The sum of the products of two equally long vectors.
#[inline]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let lanes =
        left.iter().zip(right).fold(f64x8::ZERO, |sum, (&a, &b)| sum + f64x8::from(a) * f64x8::from(b));
    total(lanes) + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds `factor` times `values` to `total`.
pub fn add_scaled(total: &mut [f64], factor: f64, values: &[f64]) {
    total.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}

/// The mean; exact if all values are equal, so that a constant is centred to zeros.
pub fn mean(values: &[f64]) -> f64 {
    let Some(&first) = values.first() else { return f64::NAN };
    let (chunks, rest) = values.as_chunks::<LANES>();
    let lanes = chunks.iter().fold(f64x8::ZERO, |sum, &chunk| sum + (f64x8::from(chunk) - first));
    let sum = total(lanes) + rest.iter().map(|value| value - first).sum::<f64>();
    first + sum / values.len() as f64
}

/// `values` less their mean.
pub fn centred(values: &[f64]) -> Vec<f64> {
    let mean = mean(values);
    values.iter().map(|value| value - mean).collect()
}

/// `values` with mean zero and sample standard deviation one; NaN if they are all equal.
pub fn standardised(values: &[f64]) -> Vec<f64> {
    let mut values = centred(values);
    let scale = ((values.len() as f64 - 1.0) / dot(&values, &values)).sqrt();
    values.iter_mut().for_each(|value| *value *= scale);
    values
}

/// Pearson's correlation; NaN if either is constant.
pub fn correlation(left: &[f64], right: &[f64]) -> f64 {
    let (left, right) = (centred(left), centred(right));
    dot(&left, &right) / (dot(&left, &left) * dot(&right, &right)).sqrt()
}

/// The cross products of some predictors and, last, a response.
#[derive(Clone, Debug)]
pub struct CrossProducts {
    size: usize,
    values: Vec<f64>,
}

impl CrossProducts {
    /// All zeros, for `size` variables.
    pub fn zeros(size: usize) -> Self {
        Self { size, values: vec![0.0; size * size] }
    }

    /// Those of `columns`.
    pub fn of(columns: &[&[f64]]) -> Self {
        let mut products = Self::zeros(columns.len());
        for (row, left) in columns.iter().enumerate() {
            for (column, right) in columns[..=row].iter().enumerate() {
                let product = dot(left, right);
                products.values[row * columns.len() + column] = product;
                products.values[column * columns.len() + row] = product;
            }
        }
        products
    }

    /// The number of variables.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Adds `factor` times `other`.
    pub fn add(&mut self, factor: f64, other: &Self) {
        add_scaled(&mut self.values, factor, &other.values);
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.size..][..self.size]
    }

    /// Solves the normal equations with the sweep operator (Goodnight 1979, The American Statistician
    /// 33: 149). A predictor that the earlier ones determine is left out, with a coefficient of zero.
    pub fn solve(&self) -> Solution {
        const ALIASED: f64 = 1e-10;
        let (size, mut values, mut pivots) = (self.size, self.values.clone(), Vec::with_capacity(self.size));
        for index in 0..size - 1 {
            let (before, rest) = values.split_at_mut(index * size);
            let (own, after) = rest.split_at_mut(size);
            let pivot = std::mem::replace(&mut own[index], 1.0);
            let is_kept = pivot > ALIASED * self.row(index)[index];
            pivots.extend(is_kept.then_some(pivot));
            let scale = if is_kept { pivot.recip() } else { 0.0 };
            own.iter_mut().for_each(|value| *value *= scale);
            for other in before.chunks_exact_mut(size).chain(after.chunks_exact_mut(size)) {
                let factor = -std::mem::take(&mut other[index]);
                add_scaled(other, factor, own);
            }
        }
        Solution { swept: Self { size, values }, pivots }
    }
}

/// A least-squares fit, from [`CrossProducts::solve`].
#[derive(Clone, Debug)]
pub struct Solution {
    swept: CrossProducts,
    pivots: Vec<f64>,
}

impl Solution {
    fn predictors(&self) -> usize {
        self.swept.size - 1
    }

    /// How many predictors were kept.
    pub fn rank(&self) -> usize {
        self.pivots.len()
    }

    /// The log determinant of their cross products.
    pub fn log_determinant(&self) -> f64 {
        self.pivots.iter().map(|pivot| pivot.ln()).sum()
    }

    /// The coefficient of a predictor.
    pub fn coefficient(&self, predictor: usize) -> f64 {
        self.swept.row(predictor)[self.predictors()]
    }

    /// The residual sum of squares.
    pub fn residual_squares(&self) -> f64 {
        self.coefficient(self.predictors()).max(0.0)
    }

    /// A row of (X'X)⁻¹.
    pub fn inverse(&self, row: usize) -> &[f64] {
        &self.swept.row(row)[..self.predictors()]
    }

    /// x'(X'X)⁻¹x: the variance of the fit at `x`, in residual variances.
    pub fn variance_at(&self, x: &[f64]) -> f64 {
        x.iter().enumerate().map(|(row, value)| value * dot(self.inverse(row), x)).sum()
    }

    /// The summed [`Solution::variance_at`] of the observations in `part`: the trace of (X'X)⁻¹ `part`.
    pub fn leverage_of(&self, part: &CrossProducts) -> f64 {
        (0..self.predictors()).map(|row| dot(self.inverse(row), &part.row(row)[..self.predictors()])).sum()
    }

    /// The sum of the squared residuals that this fit leaves in the observations of `part`.
    pub fn residual_squares_of(&self, part: &CrossProducts) -> f64 {
        // The sweep leaves minus the coefficients in the response's row.
        let last = self.predictors();
        let weights = self.inverse(last);
        let times_row = |row: usize| dot(weights, &part.row(row)[..last]) + part.row(row)[last];
        times_row(last) + (0..last).map(|row| weights[row] * times_row(row)).sum::<f64>()
    }
}

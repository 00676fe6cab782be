//! An estimate with its t test and 95% interval. In general it is a ratio of two noisy statistics.

use statrs::function::beta::{beta_reg, inv_beta_reg};

/// The level of every test, and one minus that of every interval.
pub const LEVEL: f64 = 0.05;

/// A numerator over a denominator, with their sampling covariance.
///
/// ```
/// let slope = riffle::stats::estimate::Estimate::new(2.228139, 1.0, 10.0);
/// assert!((slope.p_value(0.0) - 0.05).abs() < 1e-6 && slope.interval().0.abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    numerator: f64,
    denominator: f64,
    numerator_variance: f64,
    denominator_variance: f64,
    covariance: f64,
    ridge: f64,
    degrees_of_freedom: f64,
}

impl Estimate {
    /// A plain estimate: its denominator is exactly one.
    pub fn new(value: f64, variance: f64, degrees_of_freedom: f64) -> Self {
        Self {
            numerator: value,
            denominator: 1.0,
            numerator_variance: variance,
            denominator_variance: 0.0,
            covariance: 0.0,
            ridge: 0.0,
            // Past this, t is normal to five digits, and the beta function is slow to converge.
            degrees_of_freedom: degrees_of_freedom.clamp(1.0, 1e5),
        }
    }

    /// A ratio from its numerator and denominator in the `whole` sample, and with each unit `left_out`.
    pub fn jackknife(whole: [f64; 2], left_out: &[[f64; 2]], degrees_of_freedom: f64) -> Self {
        let units = left_out.len() as f64;
        let [top, bottom] = [0, 1].map(|part| left_out.iter().map(|pair| pair[part]).sum::<f64>() / units);
        let mut sums = [0.0; 3];
        for pair in left_out {
            let (above, below) = (pair[0] - top, pair[1] - bottom);
            sums = [sums[0] + above * above, sums[1] + below * below, sums[2] + above * below];
        }
        let [variance, denominator_variance, covariance] = sums.map(|sum| sum * (units - 1.0) / units);
        let plain = Self::new(whole[0], variance, degrees_of_freedom);
        Self { denominator: whole[1], denominator_variance, covariance, ..plain }
    }

    /// With an independent error of this `variance` in its numerator.
    pub fn with_error(self, variance: f64) -> Self {
        Self { numerator_variance: self.numerator_variance + variance, ..self }
    }

    /// With its value drawn towards zero as by a normal prior of this `variance`. Its test and interval
    /// stay as they are.
    pub fn with_prior(self, variance: f64) -> Self {
        Self { ridge: self.numerator_variance / variance, ..self }
    }

    /// Times a constant.
    pub fn times(self, factor: f64) -> Self {
        Self {
            numerator: self.numerator * factor,
            numerator_variance: self.numerator_variance * factor * factor,
            covariance: self.covariance * factor,
            ..self
        }
    }

    /// Beale's (1962) nearly unbiased ratio of a to b: (ab + cov(a, b)) / (b² + var b).
    pub fn value(&self) -> f64 {
        (self.numerator * self.denominator + self.covariance)
            / (self.denominator.powi(2) + self.denominator_variance + self.ridge)
    }

    /// The variance of the numerator less `ratio` times the denominator.
    fn variance_at(&self, ratio: f64) -> f64 {
        self.numerator_variance - 2.0 * ratio * self.covariance + ratio * ratio * self.denominator_variance
    }

    /// The standard error; of a ratio, only to first order.
    pub fn se(&self) -> f64 {
        self.variance_at(self.value()).sqrt() / self.denominator.abs()
    }

    fn t_squared(&self, null: f64) -> f64 {
        (self.numerator - null * self.denominator).powi(2) / self.variance_at(null)
    }

    /// The two-sided p-value against a true value of `null`.
    pub fn p_value(&self, null: f64) -> f64 {
        let share = self.degrees_of_freedom / (self.degrees_of_freedom + self.t_squared(null));
        if (0.0..=1.0).contains(&share) {
            beta_reg(self.degrees_of_freedom / 2.0, 0.5, share)
        } else {
            f64::NAN
        }
    }

    /// Whether that p-value is below [`LEVEL`].
    pub fn rejects(&self, null: f64) -> bool {
        // Only a t near the critical value needs its p-value, which is slow.
        let t_squared = self.t_squared(null);
        t_squared > 3.84
            && ((t_squared > 4.2 && self.degrees_of_freedom >= 30.0) || self.p_value(null) < LEVEL)
    }

    /// Fieller's (1954) interval: the values that the test does not reject. It is infinite where the
    /// denominator could be zero.
    pub fn interval(&self) -> (f64, f64) {
        let share = inv_beta_reg(self.degrees_of_freedom / 2.0, 0.5, LEVEL);
        let t_squared = self.degrees_of_freedom * (1.0 - share) / share;
        let leading = self.denominator.powi(2) - t_squared * self.denominator_variance;
        if leading <= 0.0 {
            return (f64::NEG_INFINITY, f64::INFINITY);
        }
        let centre = (self.numerator * self.denominator - t_squared * self.covariance) / leading;
        let constant = (self.numerator.powi(2) - t_squared * self.numerator_variance) / leading;
        let reach = (centre * centre - constant).abs().sqrt();
        (centre - reach, centre + reach)
    }
}

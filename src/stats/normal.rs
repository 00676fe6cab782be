//! The standard normal distribution.

use std::f64::consts::SQRT_2;

use statrs::function::erf::{erfc, erfc_inv};

/// Φ(`z`), accurate far into the lower tail.
pub fn cdf(z: f64) -> f64 {
    0.5 * erfc(-z / SQRT_2)
}

/// The z for which Φ(z) is `probability`; infinite at zero and one.
///
/// ```
/// assert!((riffle::stats::normal::quantile(0.975) - 1.959964).abs() < 1e-6);
/// ```
pub fn quantile(probability: f64) -> f64 {
    -SQRT_2 * erfc_inv(2.0 * probability)
}

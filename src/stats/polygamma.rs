//! The first two derivatives of ln Γ, which Newton's method on a Dirichlet likelihood needs together.

/// ψ(`x`) and ψ′(`x`) for positive `x`, to about ten digits: the recurrence up to 6, then the
/// asymptotic series (Abramowitz and Stegun 1964, 6.3.18 and 6.4.12).
///
/// ```
/// let (digamma, trigamma) = riffle::stats::polygamma::digamma_trigamma(1.0);
/// assert!((digamma + 0.5772156649).abs() < 1e-9);
/// assert!((trigamma - std::f64::consts::PI.powi(2) / 6.0).abs() < 1e-9);
/// ```
pub fn digamma_trigamma(mut x: f64) -> (f64, f64) {
    let (mut digamma, mut trigamma) = (0.0, 0.0);
    while x < 6.0 {
        let inverse = 1.0 / x;
        digamma -= inverse;
        trigamma += inverse * inverse;
        x += 1.0;
    }
    let inverse = 1.0 / x;
    let series = |terms: [f64; 5]| terms.iter().rev().fold(0.0, |sum, term| (sum + term) * inverse * inverse);
    digamma +=
        x.ln() - 0.5 * inverse - series([1.0 / 12.0, -1.0 / 120.0, 1.0 / 252.0, -1.0 / 240.0, 1.0 / 132.0]);
    trigamma += inverse
        * (1.0 + 0.5 * inverse + series([1.0 / 6.0, -1.0 / 30.0, 1.0 / 42.0, -1.0 / 30.0, 5.0 / 66.0]));
    (digamma, trigamma)
}

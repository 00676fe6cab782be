//! Many tests at once.

use super::moments::order;

/// Which `p_values` are discoveries when the expected share of false ones among them is held to
/// `rate` (Benjamini and Hochberg 1995). NaN is no test.
///
/// ```
/// let found = riffle::stats::discoveries::discoveries(&[0.03, 0.9, f64::NAN, 0.02], 0.05);
/// assert_eq!(found, [true, false, false, true]);
/// ```
pub fn discoveries(p_values: &[f64], rate: f64) -> Vec<bool> {
    let rising: Vec<f64> = order(p_values)
        .into_iter()
        .map(|index| p_values[index])
        .filter(|p_value| !p_value.is_nan())
        .collect();
    let passes = |&rank: &usize| rising[rank] <= rate * (rank + 1) as f64 / rising.len() as f64;
    let cut = (0..rising.len()).rfind(passes).map_or(-1.0, |rank| rising[rank]);
    p_values.iter().map(|&p_value| p_value <= cut).collect()
}

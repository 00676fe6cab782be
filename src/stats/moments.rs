//! Means, spreads and quantiles.

use serde::{Deserialize, Serialize};
use wide::{f32x4, f64x4};

/// A running mean and variance (Welford). Values that are not finite count as absent.
///
/// ```
/// let moments: riffle::stats::moments::Moments = [1.0, 2.0, 3.0, f64::NAN].into_iter().collect();
/// assert_eq!((moments.count(), moments.mean(), moments.sd()), (3, 2.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Moments {
    count: usize,
    mean: f64,
    squares: f64,
}

impl Moments {
    /// Takes in one more value.
    pub fn add(&mut self, value: f64) {
        if value.is_finite() {
            self.count += 1;
            let step = value - self.mean;
            self.mean += step / self.count as f64;
            self.squares += step * (value - self.mean);
        }
    }

    /// How many values were taken in.
    pub fn count(&self) -> usize {
        self.count
    }

    /// NaN without values.
    pub fn mean(&self) -> f64 {
        if self.count == 0 { f64::NAN } else { self.mean }
    }

    /// The sample variance; NaN with fewer than two values.
    pub fn variance(&self) -> f64 {
        if self.count < 2 { f64::NAN } else { self.squares / (self.count - 1) as f64 }
    }

    /// The sample standard deviation.
    pub fn sd(&self) -> f64 {
        self.variance().sqrt()
    }

    /// The standard error of the mean.
    pub fn se(&self) -> f64 {
        (self.variance() / self.count as f64).sqrt()
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

/// Sorts numbers upwards. Sharing one sort keeps the WebAssembly small.
pub fn sort(values: &mut [f64]) {
    values.sort_unstable_by(f64::total_cmp);
}

/// The indices that would sort `values` upwards; ties keep their order.
pub fn order(values: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..values.len()).collect();
    indices.sort_unstable_by(|&a, &b| values[a].total_cmp(&values[b]).then(a.cmp(&b)));
    indices
}

/// The quantile of `sorted` values by linear interpolation (R's default); NaN without values.
pub fn quantile(sorted: &[f64], probability: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let position = probability.clamp(0.0, 1.0) * last as f64;
    let below = position as usize;
    sorted[below] + position.fract() * (sorted[last.min(below + 1)] - sorted[below])
}

/// The index of the first largest value, or zero if there is none.
pub fn argmax(values: &[f64]) -> usize {
    let mut best = (0, values.first().copied().unwrap_or_default());
    for (index, &value) in values.iter().enumerate() {
        if value > best.1 {
            best = (index, value);
        }
    }
    best.0
}

/// ln Σ exp(`values`) to six digits, given the `largest` of them.
///
/// ```
/// assert!((riffle::stats::moments::log_sum_exp(&[-900.0; 5], -900.0) + 900.0 - 5_f64.ln()).abs() < 1e-6);
/// ```
pub fn log_sum_exp(values: &[f64], largest: f64) -> f64 {
    const NOTHING: f32 = -30.0;
    let (fours, rest) = values.as_chunks::<4>();
    let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f64::MIN));
    let mut sums = f32x4::ZERO;
    for four in fours.iter().chain([&last]) {
        sums += f32x4::from(four.map(|value| (value - largest) as f32)).fast_max(NOTHING.into()).exp();
    }
    largest + sums.to_array().into_iter().map(f64::from).sum::<f64>().ln()
}

/// Replaces `values` by their logarithms, several at a time.
///
/// ```
/// let mut values = [0.0, 1.0, 1e-300];
/// riffle::stats::moments::take_logarithms(&mut values);
/// assert!(values[..2] == [f64::NEG_INFINITY, 0.0] && (values[2] - 1e-300_f64.ln()).abs() < 1e-12);
/// ```
#[inline(never)]
pub fn take_logarithms(values: &mut [f64]) {
    let (fours, rest) = values.as_chunks_mut::<4>();
    fours.iter_mut().for_each(|four| *four = f64x4::from(*four).ln().to_array());
    rest.iter_mut().for_each(|value| *value = value.ln());
}

/// The middle of `values`; NaN without any.
pub fn median(mut values: Vec<f64>) -> f64 {
    sort(&mut values);
    quantile(&values, 0.5)
}

/// A positive `excess` shrunk towards zero by its standard error (James-Stein), so that noise alone
/// costs a sound baseline little power, while a clear excess is kept almost whole.
pub fn beyond_noise(excess: f64, se: f64) -> f64 {
    if excess > se { excess - se * se / excess } else { 0.0 }
}

//! From the values on an axis to pixels and ticks.

use super::{Axis, Format, axis::Measure};

/// An axis whose ends have been settled.
#[derive(Clone, Copy)]
pub(super) struct Scale<'a> {
    pub axis: &'a Axis,
    low: f64,
    high: f64,
    /// The pixels of the low and the high end.
    pub pixels: (f64, f64),
}

/// The least of 1, 2 or 5 times a power of ten that is no less than `rough`.
fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough * 0.9999).unwrap_or(10.0)
}

impl<'a> Scale<'a> {
    /// A scale that covers the axis's range and, unless that is fixed, `values`.
    pub fn new(axis: &'a Axis, values: &[f64]) -> Self {
        let scale = |low, high| Self { axis, low, high, pixels: (0.0, 1.0) };
        if let Some(names) = axis.names() {
            return scale(-0.5, names.len().max(1) as f64 - 0.5);
        }
        let is_log = axis.measure == Measure::Log;
        let is_usable = |value: &f64| value.abs() < 1e150 && (!is_log || *value > 1e-150);
        let (from, to) =
            axis.range.filter(|(from, to)| is_usable(from) && is_usable(to) && from < to).unzip();
        let values = values.iter().copied().filter(|_| !axis.is_fixed || from.is_none());
        let ends = values.chain(from).chain(to).filter(is_usable).map(|value| (value, value));
        let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0));
        if high - low <= 1e-9 * high.abs().max(1e-140) {
            let margin = if high.abs() < 1e-140 { 1.0 } else { high.abs() / 2.0 };
            return scale(low - margin, high + margin);
        }
        if is_log {
            return scale(low, high);
        }
        let step = round_step((high - low) / if axis.has_ticks { 10.0 } else { 20.0 });
        scale(
            if Some(low) == from { low } else { (low / step + 1e-9).floor() * step },
            if Some(high) == to { high } else { (high / step - 1e-9).ceil() * step },
        )
    }

    /// The same scale between these pixels.
    pub fn between(self, low: f64, high: f64) -> Self {
        Self { pixels: (low, high), ..self }
    }

    /// Where `value` falls, which may be beyond the ends.
    pub fn pixel(&self, value: f64) -> f64 {
        let share = match self.axis.measure {
            Measure::Log if value <= 0.0 => f64::NEG_INFINITY,
            Measure::Log => (value / self.low).ln() / (self.high / self.low).ln(),
            _ => (value - self.low) / (self.high - self.low),
        };
        self.pixels.0 + share.clamp(-1e6, 1e6) * (self.pixels.1 - self.pixels.0)
    }

    /// Where `value` falls, or the nearer end.
    pub fn clamped(&self, value: f64) -> f64 {
        let (one, other) = self.pixels;
        self.pixel(value).clamp(one.min(other), one.max(other))
    }

    /// Whether `value` is between the ends.
    pub fn holds(&self, value: f64) -> bool {
        (self.pixel(value) - self.clamped(value)).abs() < 0.01
    }

    /// The pixels that one unit, or one category, takes.
    pub fn unit(&self) -> f64 {
        (self.pixels.1 - self.pixels.0).abs() / (self.high - self.low)
    }

    /// At most about `most` round values with their labels; none for categories or a bare axis.
    pub fn ticks(&self, most: f64) -> Vec<(f64, String)> {
        let most = most.clamp(2.0, 10.0);
        let format = self.axis.format;
        match self.axis.measure {
            _ if !self.axis.has_ticks => Vec::new(),
            Measure::Categories(_) => Vec::new(),
            Measure::Log if self.high / self.low >= 4.0 => {
                let decades = (self.high / self.low).log10();
                let factors: &[f64] = if decades * 3.0 <= most { &[1.0, 2.0, 5.0] } else { &[1.0] };
                let factors = if factors.len() == 1 && decades < 2.0 { &[1.0, 3.0] } else { factors };
                let exponents = self.low.log10().floor() as i32..=self.high.log10().ceil() as i32;
                let powers =
                    exponents.step_by((decades / most).ceil() as usize).map(|exponent| 10f64.powi(exponent));
                let ticks =
                    powers.flat_map(|power| factors.iter().map(move |factor| (factor * power, power)));
                ticks
                    .filter(|tick| self.holds(tick.0))
                    .map(|(value, power)| (value, format.tick(value, power)))
                    .collect()
            }
            _ => {
                let least = if format == Format::Whole { 1.0 } else { 0.0 };
                let step = round_step((self.high - self.low) / most).max(least);
                let multiples =
                    (self.low / step - 1e-6).ceil() as i64..=(self.high / step + 1e-6).floor() as i64;
                multiples
                    .map(|multiple| multiple as f64 * step)
                    .map(|value| (value, format.tick(value, step)))
                    .collect()
            }
        }
    }
}

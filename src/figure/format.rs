//! Numbers as people read them, in figures, tables and sentences.

use serde::{Deserialize, Serialize};

/// How to write a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Format {
    /// Whole numbers in full, others to about three significant digits.
    #[default]
    Auto,
    /// A share as a percentage.
    Percent,
    /// With so many decimals.
    Fixed(usize),
    /// As [`Format::Auto`], but an axis marks whole numbers only.
    Whole,
}

impl Format {
    /// `number` as text; a dash for NaN.
    pub fn write(self, number: f64) -> String {
        let size = number.abs();
        match self {
            _ if number.is_nan() => "–".to_owned(),
            _ if number.is_infinite() => if number < 0.0 { "−∞" } else { "∞" }.to_owned(),
            Self::Percent => fixed(number * 100.0, 1) + "%",
            Self::Fixed(decimals) => fixed(number, decimals),
            _ if size >= 1e12 || (size > 0.0 && size < 1e-4) => format!("{number:.1e}").replace('-', "−"),
            _ if number.fract() == 0.0 => fixed(number, 0),
            _ => fixed(number, (2.0 - size.log10().floor()).max(1.0) as usize),
        }
    }

    /// A tick of an axis, with just the decimals that tell ticks `step` apart.
    pub(super) fn tick(self, number: f64, step: f64) -> String {
        let (scale, unit) = if self == Self::Percent { (100.0, "%") } else { (1.0, "") };
        let decimals = (-(step * scale * 1.001).log10().floor()).max(0.0);
        if decimals > 5.0 || number.abs() >= 1e9 {
            return Self::Auto.write(number * scale) + unit;
        }
        fixed(number * scale, decimals as usize) + unit
    }
}

fn fixed(number: f64, decimals: usize) -> String {
    let mut text = format!("{:.decimals$}", number.abs());
    let is_zero = text.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    let mut group = text.find('.').unwrap_or(text.len());
    while group > 3 {
        group -= 3;
        text.insert(group, ',');
    }
    if number < 0.0 && !is_zero { format!("−{text}") } else { text }
}

/// A share for a sentence: "63%", with a decimal where it is near either end, as in "4.8%".
pub fn percent(share: f64) -> String {
    let text = fixed(share * 100.0, usize::from(!(0.0995..0.99).contains(&share)));
    format!("{}%", text.strip_suffix(".0").unwrap_or(&text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_naturally() {
        let written =
            [7301.0, 26.6667, -0.23077, 0.00001234, -0.0, 1234.56].map(|number| Format::Auto.write(number));
        assert_eq!(written, ["7,301", "26.7", "−0.231", "1.2e−5", "0", "1,234.6"]);
        assert_eq!([0.634, 0.048, 0.05, 0.998, 1.0].map(percent), ["63%", "4.8%", "5%", "99.8%", "100%"]);
        assert_eq!(Format::Percent.tick(0.1, 0.05), "10%");
    }
}

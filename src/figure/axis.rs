//! What an axis measures.

use serde::{Deserialize, Serialize};

use super::Format;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Measure {
    Linear,
    Log,
    Categories(Vec<String>),
}

/// One axis of a [`super::Plot`]. Unless it is given a range, it covers the marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub(super) title: String,
    pub(super) measure: Measure,
    pub(super) format: Format,
    pub(super) range: Option<(f64, f64)>,
    pub(super) is_fixed: bool,
    pub(super) has_ticks: bool,
}

impl Axis {
    /// An even scale.
    pub fn linear(title: &str) -> Self {
        let (measure, format) = (Measure::Linear, Format::Auto);
        Self { title: title.to_owned(), measure, format, range: None, is_fixed: false, has_ticks: true }
    }

    /// A logarithmic scale.
    pub fn log(title: &str) -> Self {
        Self { measure: Measure::Log, ..Self::linear(title) }
    }

    /// Named places at 0, 1, 2 and so on, from the left or from the top.
    pub fn categories(title: &str, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            measure: Measure::Categories(names.into_iter().map(Into::into).collect()),
            ..Self::linear(title)
        }
    }

    /// Covers at least this range, so that it holds steady under a slider, and grows in round steps
    /// if the marks need more.
    pub fn range(self, from: f64, to: f64) -> Self {
        Self { range: Some((from, to)), ..self }
    }

    /// Covers exactly this range; marks outside it are clipped.
    pub fn fixed(self, from: f64, to: f64) -> Self {
        Self { is_fixed: true, ..self.range(from, to) }
    }

    /// With its numbers written in `format`.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Without ticks or grid lines, as for a density or a drawing.
    pub fn bare(self) -> Self {
        Self { has_ticks: false, ..self }
    }

    pub(super) fn names(&self) -> Option<&[String]> {
        if let Measure::Categories(names) = &self.measure { Some(names) } else { None }
    }

    /// A value on this axis, as a tooltip says it.
    pub(super) fn write(&self, value: f64) -> String {
        match self.names() {
            Some(names) => names.get(value.round() as usize).cloned().unwrap_or_default(),
            None => self.format.write(value),
        }
    }
}

//! The six analyses, and what the lab's views say and draw alike.

use serde::{Deserialize, Serialize};

use crate::{
    figure::{Axis, Color, Format, Mark, Point, Symbol},
    selection::{
        Gradients, LEAST_REPEATABILITY,
        corrected::Corrected,
        published::{Method, Published},
    },
    stats::estimate::Estimate,
    views::{Choice, Kind, Parameter, Parameters},
};

/// In the order of [`Analysis::ALL`].
const CHOICES: &[Choice] = &[
    Choice::new("blup", "BLUP"),
    Choice::new("raw-mean", "Raw mean"),
    Choice::new("calibrated", "BLUP² + PEV"),
    Choice::new("log-count", "BLUP with log count"),
    Choice::new("first-assay", "First assay"),
    Choice::new("corrected", "Corrected"),
];

pub const ANALYSES: Parameter =
    Parameter::new("analyses", "Analyses", "blup,raw-mean,corrected", Kind::Choices(CHOICES)).help(
        "Two usual ones, three published repairs, and Riffle's. A BLUP is an animal's mean shrunk towards the average, and PEV its error variance.",
    );

/// A way to estimate the gradients.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Analysis {
    Blup,
    RawMean,
    Calibrated,
    LogCount,
    FirstAssay,
    Corrected,
}

impl Analysis {
    pub const ALL: [Self; 6] =
        [Self::Blup, Self::RawMean, Self::Calibrated, Self::LogCount, Self::FirstAssay, Self::Corrected];

    pub fn chosen(parameters: &Parameters) -> Vec<Self> {
        parameters.all_chosen(&ANALYSES).into_iter().map(|index| Self::ALL[index]).collect()
    }

    pub fn name(self) -> &'static str {
        CHOICES[self as usize].value
    }

    pub fn label(self) -> &'static str {
        CHOICES[self as usize].label
    }

    /// For the middle of a sentence.
    pub fn phrase(self) -> &'static str {
        ["BLUPs", "raw means", "BLUP² + PEV", "BLUPs with the log count", "first assays", "the correction"]
            [self as usize]
    }

    pub fn color(self) -> Color {
        [Color::Red, Color::Orange, Color::Green, Color::Brown, Color::Purple, Color::Blue][self as usize]
    }

    /// Dots joined by a line, in its colour and under its name.
    pub fn series(self, points: Vec<Point>) -> [Mark; 2] {
        [Mark::line(points.clone()).label(self.label()), Mark::dots(points)]
            .map(|mark| mark.color(self.color()))
    }

    /// The published method; nothing for Riffle's.
    pub fn method(self) -> Option<Method> {
        use Method::{Blup, Calibrated, FirstAssay, LogCount, RawMean};
        [Blup, RawMean, Calibrated, LogCount, FirstAssay].get(self as usize).copied()
    }

    /// Its gradients, unless the among-individual variance is too small a share of the `total`.
    pub fn gradients(
        self,
        published: &Published,
        corrected: Option<&Corrected>,
        total: f64,
    ) -> Option<Gradients> {
        let Some(method) = self.method() else { return corrected.map(Corrected::gradients) };
        let variances = [published.model.variances, published.variances(method)];
        let is_repeatable = variances.iter().all(|variances| variances.among >= LEAST_REPEATABILITY * total);
        is_repeatable.then(|| published.gradients(method)).flatten()
    }
}

/// A gradient for a sentence: "+0.15", "−0.23", "0.00".
pub fn signed(gradient: f64) -> String {
    format!("{}{}", if gradient >= 0.005 { "+" } else { "" }, Format::Fixed(2).write(gradient))
}

/// What the sign of a quadratic gradient means.
pub fn kind_of_curvature(gradient: f64) -> &'static str {
    if gradient < 0.0 { "stabilising" } else { "disruptive" }
}

/// An axis of quadratic gradients.
pub fn gradient_axis(from: f64, to: f64) -> Axis {
    Axis::linear("Quadratic gradient").range(from, to).format(Format::Fixed(3))
}

/// Where a surface is drawn, in standard deviations either side of the mean.
pub const REACH: f64 = 3.0;

/// Points of a curve within [`REACH`].
pub fn curve(point: &dyn Fn(f64) -> Point) -> Vec<Point> {
    (-30..=30).map(|step| point(f64::from(step) * REACH / 30.0)).collect()
}

/// The classes of assay count that figures tell apart: the least and most, and a name.
pub const COUNT_CLASSES: [(usize, usize, &str); 3] =
    [(1, 1, "1 assay"), (2, 3, "2 or 3 assays"), (4, usize::MAX, "4 or more")];

/// More dots than this would hide each other.
pub const MOST_DOTS: usize = 600;

/// Animals as dots that grow with their assay count; an even sample if there are very many.
pub fn animal_dots(counts: &[usize], point: &dyn Fn(usize) -> Point) -> Vec<Mark> {
    let looks = [
        (Symbol::Dot, 0.4, Color::Grey, 0.4),
        (Symbol::Ring, 0.55, Color::Grey, 0.5),
        (Symbol::Dot, 0.7, Color::Ink, 0.7),
    ];
    let mut marks = Vec::new();
    for ((least, most, name), (symbol, size, color, opacity)) in COUNT_CLASSES.into_iter().zip(looks) {
        let shown = (0..counts.len()).step_by(counts.len().div_ceil(MOST_DOTS));
        let points: Vec<Point> =
            shown.filter(|&animal| (least..=most).contains(&counts[animal])).map(point).collect();
        if !points.is_empty() {
            marks
                .push(Mark::dots(points).symbol(symbol).size(size).color(color).opacity(opacity).label(name));
        }
    }
    marks
}

/// An estimate's value, the ends of its interval, and its p-value against zero.
pub fn summarised(estimate: &Estimate) -> [f64; 4] {
    let (lower, upper) = estimate.interval();
    [estimate.value(), lower, upper, estimate.p_value(0.0)]
}

//! The things drawn in a plot, in the units of its axes. Points with a NaN are left out.

use serde::{Deserialize, Serialize};

use super::{Color, Format};

/// A place in a plot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) interval: Option<(f64, f64)>,
    pub(super) color: Option<Color>,
    pub(super) note: String,
}

impl Point {
    /// At `x`, `y`. On an axis of categories, give the category's index.
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y, interval: None, color: None, note: String::new() }
    }

    /// With an interval: along x if y is categories, otherwise along y. Its ends may be infinite.
    pub fn within(self, low: f64, high: f64) -> Self {
        Self { interval: (low <= high).then_some((low, high)), ..self }
    }

    /// In its own colour; on a line, that of the stretch that leads to it.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// With one more line in its tooltip; for [`Mark::texts`], the text.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn is_present(&self) -> bool {
        !self.x.is_nan() && !self.y.is_nan()
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self::new(x, y)
    }
}

/// How dots are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symbol {
    /// A filled circle.
    Dot,
    /// An open circle, as for a simulation beside a formula.
    Ring,
    /// A filled square.
    Square,
    /// A filled diamond.
    Diamond,
    /// A stroke across a whole category, for its truth.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Shape {
    Dots(Symbol),
    Line,
    Band,
    Bars,
    Texts,
    Vertical(f64),
    Horizontal(f64),
    Heat { values: Vec<f64>, most: f64, format: Format },
}

/// One series or guide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub(super) shape: Shape,
    pub(super) points: Vec<Point>,
    pub(super) color: Color,
    pub(super) label: String,
    pub(super) size: f64,
    pub(super) opacity: f64,
    pub(super) is_dashed: bool,
}

impl Mark {
    fn new(shape: Shape, points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::of(shape, points.into_iter().map(Into::into).collect())
    }

    fn of(shape: Shape, points: Vec<Point>) -> Self {
        Self {
            shape,
            points,
            color: Color::Ink,
            label: String::new(),
            size: 1.0,
            opacity: 1.0,
            is_dashed: false,
        }
    }

    /// Dots with their intervals. On an axis of categories, labelled series are set side by side.
    pub fn dots(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Shape::Dots(Symbol::Dot), points)
    }

    /// A line through the points, broken where one has a NaN.
    pub fn line(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Shape::Line, points)
    }

    /// A pale area over the points' intervals, or between zero and the points that have none.
    pub fn band(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Shape::Band, points).opacity(0.18)
    }

    /// Bars one unit wide, from zero to each point, or over its interval if it has one (to stack
    /// them). They lie flat if y is categories.
    pub fn bars(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Shape::Bars, points).size(0.8)
    }

    /// Each point's note, centred on it.
    pub fn texts(points: impl IntoIterator<Item = Point>) -> Self {
        Self::new(Shape::Texts, points)
    }

    /// A dashed guide at `x`, labelled above the plot.
    pub fn vertical(x: f64) -> Self {
        Self::of(Shape::Vertical(x), Vec::new()).dashed()
    }

    /// A dashed guide at `y`, labelled like a line.
    pub fn horizontal(y: f64) -> Self {
        Self::of(Shape::Horizontal(y), Vec::new()).dashed()
    }

    /// A heat map over two axes of categories: `values` row by row, from zero to `most`.
    pub fn heat(values: Vec<f64>, most: f64, format: Format) -> Self {
        Self::of(Shape::Heat { values, most, format }, Vec::new()).color(Color::Blue)
    }

    /// In this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// With a name: beside the series where there is room, else in a key, and in its tooltips.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Dots drawn as `symbol`.
    pub fn symbol(self, symbol: Symbol) -> Self {
        Self { shape: Shape::Dots(symbol), ..self }
    }

    /// Dots or lines so many times their usual size; bars so many units wide.
    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// From 0, invisible, to 1.
    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    /// A dashed line.
    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }
}

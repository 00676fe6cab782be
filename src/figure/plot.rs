//! Figures and their panels.

use serde::{Deserialize, Serialize};

use super::{Axis, Mark, Point, Symbol, mark::Shape};

/// One panel: two axes and the marks between them, the later on top.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub(super) title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) marks: Vec<Mark>,
    pub(super) aspect: Option<f64>,
}

impl Plot {
    /// An empty panel.
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { title: String::new(), x, y, marks: Vec::new(), aspect: None }
    }

    /// With a heading, to tell it from the figure's other panels.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// With one more mark.
    pub fn mark(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }

    /// With more marks.
    pub fn marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }

    /// With a height of `aspect` times its width, in place of one that suits its content.
    pub fn aspect(self, aspect: f64) -> Self {
        Self { aspect: Some(aspect), ..self }
    }
}

/// Panels under one title. Panels whose axes are equal share their range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Its key in `result.figures`.
    pub name: String,
    /// What it shows, in a line.
    pub title: String,
    /// How to read it, such as what the bars are.
    pub caption: String,
    /// Whether the page keeps it behind a click.
    pub is_folded: bool,
    pub(super) plots: Vec<Plot>,
    pub(super) columns: usize,
    pub(super) has_key: bool,
}

impl Figure {
    /// The panels, one under another.
    pub fn new(name: &str, title: impl Into<String>, plots: Vec<Plot>) -> Self {
        let (name, title, caption) = (name.to_owned(), title.into(), String::new());
        Self { name, title, caption, is_folded: false, plots, columns: 1, has_key: false }
    }

    /// With a caption.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// With up to so many panels side by side, as the width allows.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// With a key in place of direct labels, for lines that end together, such as densities.
    pub fn key(self) -> Self {
        Self { has_key: true, ..self }
    }

    /// Whether it has no point and no cell to draw.
    pub fn is_empty(&self) -> bool {
        !self.plots.iter().flat_map(|plot| &plot.marks).any(|mark| match &mark.shape {
            Shape::Heat { values, .. } => values.iter().any(|&value| value > 0.0),
            _ => mark.points.iter().any(Point::is_present),
        })
    }

    /// Behind a click.
    pub fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

impl Plot {
    /// Whether its values run along x, in rows of categories.
    pub(super) fn lies_flat(&self) -> bool {
        self.y.names().is_some()
    }

    pub(super) fn is_heat_map(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark.shape, Shape::Heat { .. }))
    }

    /// The indices of the marks that are set side by side within each category.
    pub(super) fn side_by_side(&self) -> Vec<usize> {
        let has_categories = self.lies_flat() || self.x.names().is_some();
        let is_series = |mark: &Mark| {
            matches!(mark.shape, Shape::Dots(symbol) if symbol != Symbol::Tick) && !mark.label.is_empty()
        };
        (0..self.marks.len()).filter(|&index| has_categories && is_series(&self.marks[index])).collect()
    }

    /// Every value that the x axis, or else the y axis, should cover.
    pub(super) fn values(&self, along_x: bool) -> Vec<f64> {
        let has_intervals = along_x == self.lies_flat();
        let mut values = Vec::new();
        for mark in &self.marks {
            match mark.shape {
                Shape::Vertical(x) if along_x => values.push(x),
                Shape::Horizontal(y) if !along_x => values.push(y),
                _ => {}
            }
            for point in mark.points.iter().filter(|point| point.is_present()) {
                let value = if along_x { point.x } else { point.y };
                match (point.interval, &mark.shape) {
                    (Some((low, high)), _) if has_intervals => values.extend([value, low, high]),
                    (None, Shape::Bars | Shape::Band) if has_intervals => values.extend([value, 0.0]),
                    (_, Shape::Bars) => values.extend([value - mark.size / 2.0, value + mark.size / 2.0]),
                    _ => values.push(value),
                }
            }
        }
        values
    }
}

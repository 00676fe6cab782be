//! The values behind a place in a figure.

use serde::Serialize;

use super::{Axis, Figure, Scene, mark::Shape, scene::Pixel};

/// A dot, a vertex, a bar or a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub centre: Pixel,
    /// Half its width and height.
    pub reach: Pixel,
    /// Its plot, its mark, and its point or cell.
    pub path: [usize; 3],
}

/// What to say about a place.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tooltip {
    /// From the left, in CSS pixels.
    pub x: f64,
    /// From the top.
    pub y: f64,
    /// The first is its heading.
    pub lines: Vec<String>,
}

impl Scene {
    /// The number of places with a tooltip.
    pub fn target_count(&self) -> usize {
        self.targets.len()
    }

    /// The place nearest a pointer, if one is within a fingertip of it.
    pub fn target_at(&self, x: f64, y: f64) -> Option<usize> {
        let mut nearest = (24.0, None);
        for (index, Target { centre, reach, .. }) in self.targets.iter().enumerate() {
            let distance =
                ((x - centre.0).abs() - reach.0).max(0.0).hypot(((y - centre.1).abs() - reach.1).max(0.0));
            if distance <= nearest.0 {
                nearest = (distance, Some(index));
            }
        }
        nearest.1
    }

    /// The tooltip of a place in the figure that this scene was laid out from.
    pub fn tooltip(&self, figure: &Figure, target: usize) -> Option<Tooltip> {
        let Target { centre: (x, y), path: [plot, mark, item], .. } = *self.targets.get(target)?;
        let plot = figure.plots.get(plot)?;
        let mark = plot.marks.get(mark)?;
        let say = |axis: &Axis, value: f64, interval: Option<(f64, f64)>| {
            let name = if axis.title.is_empty() { String::new() } else { format!("{}: ", axis.title) };
            let ends = interval.map(|(low, high)| format!(" ({} to {})", axis.write(low), axis.write(high)));
            let is_said = axis.has_ticks || axis.names().is_some() || !axis.title.is_empty();
            if is_said { name + &axis.write(value) + &ends.unwrap_or_default() } else { String::new() }
        };
        let mut lines = if let Shape::Heat { values, format, .. } = &mark.shape {
            let columns = plot.x.names()?.len();
            let (row, column) = ((item / columns) as f64, (item % columns) as f64);
            vec![format.write(values[item]), say(&plot.y, row, None), say(&plot.x, column, None)]
        } else {
            let point = mark.points.get(item)?;
            let interval = point.interval.filter(|_| mark.shape != Shape::Bars);
            // A stacked bar stands for its length, not for where it ends.
            let length = point.interval.filter(|_| mark.shape == Shape::Bars).map(|(low, high)| high - low);
            let (place, value) = if plot.lies_flat() {
                (say(&plot.y, point.y, None), say(&plot.x, length.unwrap_or(point.x), interval))
            } else {
                (say(&plot.x, point.x, None), say(&plot.y, length.unwrap_or(point.y), interval))
            };
            vec![mark.label.clone(), place, value, point.note.clone()]
        };
        lines.retain(|line| !line.is_empty());
        (!lines.is_empty()).then_some(Tooltip { x, y, lines })
    }
}

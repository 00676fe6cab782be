//! Naming the series: beside them where there is room, and in a key otherwise.

use super::{
    Color, Figure, Mark, Plot, Point, Scene, Symbol, draw,
    frame::{Frame, GAP},
    mark::Shape,
    scene::{Anchor, Piece},
    text::{self, LEADING},
};
use crate::stats::moments::order;

/// Which series of a figure are named where.
pub(super) struct Labels<'a> {
    /// Lines of a lone plot, named at their right ends.
    at_ends: Vec<&'a Mark>,
    /// Series of the first plot's rows, named beside their dots.
    in_rows: Vec<usize>,
    in_key: Vec<&'a Mark>,
}

fn has_content(mark: &Mark) -> bool {
    !mark.label.is_empty() && (mark.points.is_empty() || mark.points.iter().any(Point::is_present))
}

fn distinct<'a>(marks: impl Iterator<Item = &'a Mark>) -> Vec<&'a Mark> {
    let mut seen = foldhash::HashSet::default();
    marks.filter(|mark| has_content(mark) && seen.insert(&mark.label)).collect()
}

impl<'a> Labels<'a> {
    /// Decides for a figure whose first plot has about `room` for its marks.
    pub fn new(figure: &'a Figure, room: f64) -> Self {
        let marks = || figure.plots.iter().flat_map(|plot| &plot.marks);
        let mut at_ends =
            distinct(marks().filter(|mark| matches!(mark.shape, Shape::Line | Shape::Horizontal(_))));
        let is_cramped = text::widest(at_ends.iter().map(|mark| &mark.label)) > 0.3 * room || room < 400.0;
        if figure.has_key || figure.plots.len() > 1 || at_ends.len() > 9 || is_cramped {
            at_ends.clear();
        }
        let first = figure.plots.first().filter(|plot| plot.lies_flat() && !figure.has_key);
        let fits = |plot: &&Plot| {
            let series = plot.side_by_side();
            let widest = text::widest(series.iter().map(|&index| &plot.marks[index].label));
            widest + 24.0 < 0.5 * room
                && plot.y.names().is_some_and(|rows| rows.len() <= 12)
                && plot.aspect.is_none()
        };
        let in_rows = first.filter(fits).map(Plot::side_by_side).unwrap_or_default();
        let in_plot =
            in_rows.iter().map(|&index| &figure.plots[0].marks[index]).filter(|mark| has_content(mark));
        let named: Vec<&String> = in_plot.chain(at_ends.iter().copied()).map(|mark| &mark.label).collect();
        let needs_key =
            |mark: &&Mark| !matches!(mark.shape, Shape::Vertical(_)) && !named.contains(&&mark.label);
        Self { in_key: distinct(marks().filter(needs_key)), at_ends, in_rows }
    }

    /// The width to keep free on the right.
    pub fn margin(&self) -> f64 {
        text::widest(self.at_ends.iter().map(|mark| &mark.label)) + GAP + 4.0
    }

    /// Draws the key from `top`, and gives the pixel where it ends.
    pub fn draw_key(&self, scene: &mut Scene, figure: &Figure, top: f64) -> f64 {
        // Three whole dashes.
        const SWATCH: f64 = 23.5;
        let (mut x, mut y) = (0.0, top + 10.0);
        for mark in self.in_key.iter().filter(|mark| !matches!(mark.shape, Shape::Heat { .. })).take(30) {
            let label = text::shorten(&mark.label, scene.width - 2.0 * SWATCH);
            if x + SWATCH + 5.0 + text::width(&label) > scene.width {
                (x, y) = (0.0, y + LEADING + 3.0);
            }
            let is_line = matches!(mark.shape, Shape::Line | Shape::Horizontal(_));
            let swatch = if is_line { SWATCH } else { 13.0 };
            match mark.shape {
                _ if is_line => {
                    scene.stroke(vec![(x + 1.0, y), (x + swatch, y)], 2.2, mark.is_dashed, mark.color, 1.0)
                }
                Shape::Dots(shape) => {
                    let sample = Mark::dots([(0.0, 0.0)]).size(mark.size.clamp(0.6, 1.4));
                    let is_upright = shape == Symbol::Tick && figure.plots.iter().any(Plot::lies_flat);
                    let span = if is_upright { (0.0, 6.0) } else { (6.0, 0.0) };
                    draw::symbol(scene, shape, (x + 7.0, y), span, &sample, mark.color);
                }
                _ => scene.add(
                    Piece::Box((x + 1.0, y - 6.0), (x + swatch, y + 6.0)),
                    mark.color,
                    mark.opacity.max(0.3),
                ),
            }
            scene.text((x + swatch + 5.0, y), &label, Anchor::Start, Color::Ink);
            x += swatch + 20.0 + text::width(&label);
        }
        let mut marks = figure.plots.iter().flat_map(|plot| &plot.marks);
        let heat = marks.find_map(|mark| match mark.shape {
            Shape::Heat { most, format, .. } => Some((mark, most, format)),
            _ => None,
        });
        if let Some((mark, most, format)) = heat {
            y += if x > 0.0 { LEADING + 3.0 } else { 0.0 };
            x = 0.0;
            for share in [0.02, 0.1, 0.5, 1.0] {
                let label = format.tick(share * most, share * most);
                scene.add(
                    Piece::Box((x, y - 6.0), (x + 13.0, y + 6.0)),
                    mark.color,
                    draw::heat_opacity(share),
                );
                scene.text((x + 17.0, y), &label, Anchor::Start, Color::Grey);
                x += 28.0 + text::width(&label);
            }
            scene.text((x, y), &text::shorten(&mark.label, scene.width - x), Anchor::Start, Color::Grey);
        }
        if x > 0.0 { y + 18.0 } else { top }
    }

    /// Names the series of a frame whose marks have been drawn.
    pub fn draw(&self, scene: &mut Scene, frame: &Frame) {
        self.draw_at_ends(scene, frame);
        if frame.index == 0 {
            self.draw_in_rows(scene, frame);
        }
        draw_above(scene, frame);
    }

    fn draw_at_ends(&self, scene: &mut Scene, frame: &Frame) {
        let [_, top, right, bottom] = frame.edges();
        let end = |mark: &&Mark| match mark.shape {
            Shape::Horizontal(y) => frame.y.clamped(y),
            _ => mark
                .points
                .iter()
                .rfind(|point| frame.holds(point))
                .map_or(top, |point| frame.y.pixel(point.y)),
        };
        let ends: Vec<f64> = self.at_ends.iter().map(end).collect();
        let order = order(&ends);
        // Labels that collide move apart by the same amount, until none do.
        let mut places: Vec<f64> = order.iter().map(|&index| ends[index]).collect();
        for _ in 0..60 {
            for upper in 1..places.len() {
                let overlap = (places[upper - 1] + 14.0 - places[upper]).max(0.0);
                places[upper - 1] = (places[upper - 1] - overlap / 2.0).max(top);
                places[upper] = (places[upper] + overlap / 2.0).min(bottom);
            }
        }
        for (&index, y) in order.iter().zip(places) {
            scene.text(
                (right + GAP + 2.0, y),
                &self.at_ends[index].label,
                Anchor::Start,
                self.at_ends[index].color,
            );
        }
    }

    fn draw_in_rows(&self, scene: &mut Scene, frame: &Frame) {
        let [left, _, right, _] = frame.edges();
        let series = || self.in_rows.iter().map(|&index| (index, &frame.plot.marks[index]));
        let shown =
            |mark: &'_ Mark, row: f64| mark.points.iter().any(|point| point.y == row && frame.holds(point));
        // The first of the fullest rows, so that the names read as a list.
        let rows = (0..frame.plot.y.names().map_or(0, <[String]>::len)).map(|row| row as f64);
        let fullest = rows.rev().max_by_key(|&row| series().filter(|(_, mark)| shown(mark, row)).count());
        for (index, mark) in series() {
            let mut points = mark.points.iter().filter(|point| frame.holds(point));
            let Some(point) = points.clone().find(|point| Some(point.y) == fullest).or(points.next()) else {
                continue;
            };
            let (low, high) = point.interval.unwrap_or((point.x, point.x));
            let centre = frame.x.pixel(point.x);
            let (before, after) =
                (frame.x.clamped(low).min(centre - 5.0) - 6.0, frame.x.clamped(high).max(centre + 5.0) + 6.0);
            let width = text::width(&mark.label);
            let (x, anchor, from) = match (after + width <= right + GAP, before - width >= left) {
                (true, _) => (after, Anchor::Start, after),
                (_, true) => (before, Anchor::End, before - width),
                // A long interval leaves no room, so the label covers part of it.
                _ if centre < (left + right) / 2.0 => (right, Anchor::End, right - width),
                _ => (left + GAP, Anchor::Start, left + GAP),
            };
            let y = frame.y.pixel(point.y) + frame.shift(index).1;
            scene.add(Piece::Box((from - 1.0, y - 6.5), (from + width, y + 6.5)), Color::Paper, 0.85);
            scene.text((x, y), &mark.label, anchor, mark.color);
        }
    }
}

fn guides(plot: &Plot) -> impl Iterator<Item = (f64, &Mark)> {
    plot.marks.iter().filter(|mark| !mark.label.is_empty()).filter_map(|mark| match mark.shape {
        Shape::Vertical(x) => Some((x, mark)),
        _ => None,
    })
}

/// The height that the names of a plot's vertical guides need above it.
pub(super) fn headroom(plot: &Plot) -> f64 {
    14.0 * guides(plot).count().min(3) as f64
}

/// Names each vertical guide on the lowest line where it collides with no other.
fn draw_above(scene: &mut Scene, frame: &Frame) {
    let [left, top, right, _] = frame.edges();
    let mut taken: Vec<(usize, f64, f64)> = Vec::new();
    for (x, mark) in guides(frame.plot).filter(|(x, _)| frame.x.holds(*x)) {
        let label = text::shorten(&mark.label, right - left);
        let half = text::width(&label) / 2.0;
        let x = frame.x.pixel(x).min(right + GAP - half).max(left + half);
        let collides = |line| {
            taken.iter().any(|&(other, at, reach)| other == line && (at - x).abs() < reach + half + 6.0)
        };
        if let Some(line) = (0..3).find(|&line| !collides(line)) {
            taken.push((line, x, half));
            scene.text((x, top - 9.0 - 14.0 * line as f64), &label, Anchor::Middle, mark.color);
        }
    }
}

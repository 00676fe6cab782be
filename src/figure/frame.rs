//! A panel's place in the figure, and its axes.

use super::{
    Color, Plot, Point, Scene,
    scale::Scale,
    scene::{Anchor, Pixel},
    text::{self, LEADING},
};

/// The space between an axis and its labels.
pub(super) const GAP: f64 = 8.0;

/// How far a label may reach past the end of its axis, and still stand clear of the next panel's.
const OVERHANG: f64 = 10.0;

/// The distance between series that share a category, enough for a label each.
pub(super) const SERIES_PITCH: f64 = 15.0;

/// A plot with its scales.
pub(super) struct Frame<'a> {
    pub index: usize,
    pub plot: &'a Plot,
    pub x: Scale<'a>,
    pub y: Scale<'a>,
}

impl Frame<'_> {
    /// Its left, top, right and bottom.
    pub fn edges(&self) -> [f64; 4] {
        let (one, other) = self.y.pixels;
        [self.x.pixels.0, one.min(other), self.x.pixels.1, one.max(other)]
    }

    pub fn holds(&self, point: &Point) -> bool {
        self.x.holds(point.x) && self.y.holds(point.y)
    }

    /// How far a mark is moved from the middle of its category to make room for the others.
    pub fn shift(&self, mark: usize) -> Pixel {
        let series = self.plot.side_by_side();
        let Some(place) = series.iter().position(|&index| index == mark) else { return (0.0, 0.0) };
        let band = if self.plot.lies_flat() { self.y.unit() } else { self.x.unit() };
        let pitch = SERIES_PITCH.min(0.85 * band / series.len() as f64);
        let offset = (place as f64 - (series.len() - 1) as f64 / 2.0) * pitch;
        if self.plot.lies_flat() { (0.0, offset) } else { (offset, 0.0) }
    }

    /// Draws the grid lines of y and, in `room` to the left, its labels.
    pub fn draw_y_axis(&self, scene: &mut Scene, room: f64) {
        let [left, top, right, bottom] = self.edges();
        let has_labels = room > GAP && self.plot.y.has_ticks;
        // A low panel has its ticks closer together, since one alone would give no scale.
        let height = bottom - top;
        for (value, label) in self.y.ticks((height / 42.0).max((height / 22.0).min(4.0))) {
            let y = self.y.pixel(value);
            scene.hairline((left, y), (right, y), Color::Faint);
            if has_labels {
                scene.text((left - GAP, y), &label, Anchor::End, Color::Grey);
            }
        }
        let band = self.y.unit();
        let names = self.plot.y.names().unwrap_or_default();
        for (row, name) in names.iter().enumerate().step_by((12.0 / band).ceil().max(1.0) as usize) {
            let y = self.y.pixel(row as f64);
            if row > 0 && band >= 16.0 && !self.plot.is_heat_map() {
                scene.hairline((left - room, y - band / 2.0), (right, y - band / 2.0), Color::Faint);
            }
            let lines = text::wrap(name, room - GAP, ((band / 14.0) as usize).clamp(1, 3));
            for (line, words) in lines.iter().enumerate().filter(|_| has_labels) {
                let y = y + 14.0 * (line as f64 - (lines.len() - 1) as f64 / 2.0);
                scene.text((left - GAP, y), words, Anchor::End, Color::Ink);
            }
        }
    }

    /// Draws the x axis and gives the pixel where it ends.
    pub fn draw_x_axis(&self, scene: &mut Scene, has_title: bool) -> f64 {
        let [left, top, right, bottom] = self.edges();
        let spacing = text::widest(self.x.ticks(10.0).iter().map(|tick| &tick.1)) + 26.0;
        let ticks = self.x.ticks((right - left) / spacing.max(44.0));
        for (value, label) in &ticks {
            let x = self.x.pixel(*value);
            scene.hairline(
                (x, if self.plot.lies_flat() { top } else { bottom }),
                (x, bottom + 4.0),
                Color::Faint,
            );
            let half = text::width(label) / 2.0;
            let x = x.min(scene.width.min(right + OVERHANG) - half).max((left - OVERHANG).max(0.0) + half);
            scene.text((x, bottom + 14.0), label, Anchor::Middle, Color::Grey);
        }
        if self.plot.x.has_ticks && !self.plot.is_heat_map() {
            scene.hairline((left, bottom), (right, bottom), Color::Grey);
        }
        let mut end = bottom + if ticks.is_empty() { self.draw_x_names(scene) } else { 22.0 };
        for line in text::wrap(if has_title { &self.plot.x.title } else { "" }, right - left + 16.0, 3) {
            scene.text(((left + right) / 2.0, end + 12.0), &line, Anchor::Middle, Color::Ink);
            end += LEADING;
        }
        end + 4.0
    }

    /// Writes the categories of x, upright if they fit, and gives the height they take.
    fn draw_x_names(&self, scene: &mut Scene) -> f64 {
        let Some(names) = self.plot.x.names().filter(|_| self.plot.x.has_ticks) else { return 0.0 };
        let (band, bottom) = (self.x.unit(), self.edges()[3]);
        let wrapped: Vec<_> = names.iter().map(|name| text::wrap(name, band - 4.0, 2)).collect();
        if wrapped.iter().all(|lines| {
            !lines.is_empty() && lines.iter().all(|line| !line.is_empty() && !line.contains('…'))
        }) {
            for (column, lines) in wrapped.iter().enumerate() {
                for (line, words) in lines.iter().enumerate() {
                    let at = (self.x.pixel(column as f64), bottom + 14.0 + 14.0 * line as f64);
                    scene.text(at, words, Anchor::Middle, Color::Ink);
                }
            }
            return 8.0 + 14.0 * wrapped.iter().map(Vec::len).max().unwrap_or(0) as f64;
        }
        let room = text::widest(names).min(130.0);
        for (column, name) in names.iter().enumerate().step_by((15.0 / band).ceil().max(1.0) as usize) {
            let at = (self.x.pixel(column as f64), bottom + 6.0);
            scene.text(at, &text::shorten(name, room), Anchor::Hanging, Color::Ink);
        }
        room + 6.0
    }
}

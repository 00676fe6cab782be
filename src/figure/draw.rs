//! From marks to shapes in pixels. Nothing is drawn outside its frame or moved into it.

use super::{
    Color, Format, Mark, Point, Scene, Symbol,
    frame::Frame,
    hover::Target,
    mark::Shape,
    scene::{Anchor, Piece, Pixel},
    text,
};

const DOT_RADIUS: f64 = 4.5;
const LINE_WIDTH: f64 = 2.2;

/// One mark on its way into a scene.
struct Pen<'a> {
    scene: &'a mut Scene,
    frame: &'a Frame<'a>,
    mark: &'a Mark,
    index: usize,
}

/// Draws the marks of a frame's plot.
pub(super) fn marks(scene: &mut Scene, frame: &Frame) {
    let [left, top, right, bottom] = frame.edges();
    for (index, mark) in frame.plot.marks.iter().enumerate() {
        let mut pen = Pen { scene, frame, mark, index };
        match &mark.shape {
            Shape::Dots(symbol) => pen.dots(*symbol),
            Shape::Line => pen.line(),
            Shape::Band => pen.band(),
            Shape::Bars => pen.bars(),
            Shape::Texts => pen.texts(),
            Shape::Heat { values, most, format } => pen.heat(values, *most, *format),
            Shape::Vertical(x) if frame.x.holds(*x) => {
                pen.guide([top, bottom].map(|y| (frame.x.pixel(*x), y)))
            }
            Shape::Horizontal(y) if frame.y.holds(*y) => {
                pen.guide([left, right].map(|x| (x, frame.y.pixel(*y))))
            }
            Shape::Vertical(_) | Shape::Horizontal(_) => {}
        }
    }
}

/// Draws one dot. A tick reaches `span` to either side.
pub(super) fn symbol(scene: &mut Scene, symbol: Symbol, at: Pixel, span: Pixel, mark: &Mark, color: Color) {
    let ((x, y), radius) = (at, DOT_RADIUS * mark.size);
    let (half, tip) = (0.9 * radius, 1.3 * radius);
    let piece = match symbol {
        Symbol::Dot => Piece::Disc { centre: at, radius, is_filled: true },
        Symbol::Ring => {
            scene.add(Piece::Disc { centre: at, radius: half, is_filled: true }, Color::Paper, mark.opacity);
            Piece::Disc { centre: at, radius: half, is_filled: false }
        }
        Symbol::Square => Piece::Box((x - half, y - half), (x + half, y + half)),
        Symbol::Diamond => Piece::Polygon(vec![(x - tip, y), (x, y - tip), (x + tip, y), (x, y + tip)]),
        Symbol::Tick => {
            Piece::Path { points: vec![(x - span.0, y - span.1), (x + span.0, y + span.1)], width: 2.0 }
        }
    };
    scene.add(piece, color, mark.opacity);
}

/// How strongly a heat map's cell is coloured. The root keeps small shares visible.
pub(super) fn heat_opacity(share: f64) -> f64 {
    share.clamp(0.0, 1.0).sqrt()
}

/// The part of a segment inside a rectangle (Liang and Barsky).
fn clip(from: Pixel, to: Pixel, [left, top, right, bottom]: [f64; 4]) -> Option<[Pixel; 2]> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (outwards, inside) in
        [(-dx, from.0 - left), (dx, right - from.0), (-dy, from.1 - top), (dy, bottom - from.1)]
    {
        let inside = inside + 0.01;
        if outwards < 0.0 {
            enters = enters.max(inside / outwards);
        } else if outwards > 0.0 {
            leaves = leaves.min(inside / outwards);
        } else if inside < 0.0 {
            return None;
        }
    }
    (enters <= leaves).then(|| [enters, leaves].map(|share| (from.0 + share * dx, from.1 + share * dy)))
}

impl<'a> Pen<'a> {
    fn points(&self) -> impl Iterator<Item = (usize, &'a Point)> + use<'a> {
        self.mark.points.iter().enumerate().filter(|(_, point)| point.is_present())
    }

    fn pixel(&self, point: &Point) -> Pixel {
        (self.frame.x.pixel(point.x), self.frame.y.pixel(point.y))
    }

    fn color(&self, point: &Point) -> Color {
        point.color.unwrap_or(self.mark.color)
    }

    fn target(&mut self, item: usize, centre: Pixel, reach: Pixel) {
        self.scene.targets.push(Target { centre, reach, path: [self.frame.index, self.index, item] });
    }

    fn guide(&mut self, ends: [Pixel; 2]) {
        let Mark { is_dashed, color, opacity, size, .. } = *self.mark;
        self.scene.stroke(ends.to_vec(), 1.2 * size, is_dashed, color, opacity);
    }

    fn dots(&mut self, shape: Symbol) {
        let Frame { x, y, plot, .. } = self.frame;
        let shift = self.frame.shift(self.index);
        let span = match (plot.lies_flat(), plot.x.names()) {
            (true, _) => (0.0, 0.42 * y.unit()),
            (false, Some(_)) => (0.42 * x.unit(), 0.0),
            (false, None) => (8.0, 0.0),
        };
        for (item, point) in self.points() {
            let at = self.pixel(point);
            let at = (at.0 + shift.0, at.1 + shift.1);
            let (along, is_in_line) =
                if plot.lies_flat() { (x, y.holds(point.y)) } else { (y, x.holds(point.x)) };
            if let Some((low, high)) = point.interval.filter(|_| is_in_line) {
                let end = |value| {
                    if plot.lies_flat() { (along.clamped(value), at.1) } else { (at.0, along.clamped(value)) }
                };
                self.interval(
                    [end(low), end(high)],
                    [low, high].map(|value| !along.holds(value)),
                    self.color(point),
                );
            }
            if self.frame.holds(point) {
                symbol(self.scene, shape, at, span, self.mark, point.color.unwrap_or(self.mark.color));
                self.target(item, at, (0.0, 0.0));
            }
        }
    }

    /// An interval, with an arrowhead where it runs off the plot.
    fn interval(&mut self, ends: [Pixel; 2], runs_off: [bool; 2], color: Color) {
        let length = (ends[1].0 - ends[0].0).hypot(ends[1].1 - ends[0].1);
        if length == 0.0 {
            return;
        }
        self.scene.stroke(ends.to_vec(), 2.0 * self.mark.size.min(1.0), false, color, self.mark.opacity);
        for end in (0..2).filter(|&end| runs_off[end]) {
            let (x, y) = ends[end];
            let (dx, dy) = (4.0 * (ends[1 - end].0 - x) / length, 4.0 * (ends[1 - end].1 - y) / length);
            let barbs = vec![(x + dx - dy, y + dy + dx), (x, y), (x + dx + dy, y + dy - dx)];
            self.scene.stroke(barbs, 1.6, false, color, self.mark.opacity);
        }
    }

    fn line(&mut self) {
        let mark = self.mark;
        let mut runs: Vec<(Vec<Pixel>, Color)> = Vec::new();
        for ends in mark.points.windows(2).filter(|ends| ends.iter().all(Point::is_present)) {
            let Some([from, to]) = clip(self.pixel(&ends[0]), self.pixel(&ends[1]), self.frame.edges())
            else {
                continue;
            };
            let goes_on = |end: &Pixel| (end.0 - from.0).abs() + (end.1 - from.1).abs() < 1e-6;
            match runs.last_mut() {
                Some((run, color)) if *color == self.color(&ends[1]) && run.last().is_some_and(goes_on) => {
                    run.push(to)
                }
                _ => runs.push((vec![from, to], self.color(&ends[1]))),
            }
        }
        for (run, color) in runs {
            self.scene.stroke(run, LINE_WIDTH * mark.size, mark.is_dashed, color, mark.opacity);
        }
        for (item, point) in self.points().filter(|(_, point)| self.frame.holds(point)).collect::<Vec<_>>() {
            self.target(item, self.pixel(point), (0.0, 0.0));
        }
    }

    fn band(&mut self) {
        let Frame { x, y, .. } = self.frame;
        for stretch in self.mark.points.split(|point| !point.is_present() || !x.holds(point.x)) {
            let side = |point: &Point, is_upper: bool| {
                let (low, high) = point.interval.unwrap_or((0.0, point.y));
                (x.pixel(point.x), y.clamped(if is_upper { high } else { low }))
            };
            let lower = stretch.iter().rev().map(|point| side(point, false));
            let outline: Vec<Pixel> = stretch.iter().map(|point| side(point, true)).chain(lower).collect();
            if outline.len() >= 4 {
                self.scene.add(Piece::Polygon(outline), self.mark.color, self.mark.opacity);
            }
        }
    }

    fn bars(&mut self) {
        let Frame { x, y, plot, .. } = self.frame;
        for (item, point) in self.points() {
            let (place, value) = if plot.lies_flat() { (point.y, point.x) } else { (point.x, point.y) };
            let sides = (place - self.mark.size / 2.0, place + self.mark.size / 2.0);
            let ends = point.interval.unwrap_or((0.0, value));
            let (xs, ys) = if plot.lies_flat() { (ends, sides) } else { (sides, ends) };
            let corners = ((x.clamped(xs.0), y.clamped(ys.0)), (x.clamped(xs.1), y.clamped(ys.1)));
            self.cell(item, corners, self.color(point), self.mark.opacity);
        }
    }

    fn cell(&mut self, item: usize, (one, other): (Pixel, Pixel), color: Color, opacity: f64) {
        let centre = ((one.0 + other.0) / 2.0, (one.1 + other.1) / 2.0);
        let reach = ((one.0 - other.0).abs() / 2.0, (one.1 - other.1).abs() / 2.0);
        if reach.0.min(reach.1) > 0.02 {
            let piece = Piece::Box(
                (centre.0 - reach.0, centre.1 - reach.1),
                (centre.0 + reach.0, centre.1 + reach.1),
            );
            self.scene.add(piece, color, opacity);
            self.target(item, centre, reach);
        }
    }

    fn texts(&mut self) {
        for (_, point) in self.points() {
            if self.frame.holds(point) {
                let ((x, y), half) = (self.pixel(point), text::width(&point.note) / 2.0);
                let at = (x.min(self.scene.width - half).max(half), y);
                self.scene.text(at, &point.note, Anchor::Middle, self.color(point));
            }
        }
    }

    fn heat(&mut self, values: &[f64], most: f64, format: Format) {
        let Frame { x, y, plot, .. } = self.frame;
        let columns = plot.x.names().map_or(1, <[String]>::len).max(1);
        let [left, top, right, bottom] = self.frame.edges();
        self.scene.add(Piece::Box((left, top), (right, bottom)), Color::Faint, 0.4);
        let seam = if x.unit().min(y.unit()) > 14.0 { 0.75 } else { 0.0 };
        let (half_width, half_height) = (x.unit() / 2.0 - seam, y.unit() / 2.0 - seam);
        for (item, &value) in values.iter().enumerate().filter(|(_, value)| **value > 0.0) {
            let (x, y) = (x.pixel((item % columns) as f64), y.pixel((item / columns) as f64));
            let opacity = heat_opacity(value / most);
            self.cell(
                item,
                ((x - half_width, y - half_height), (x + half_width, y + half_height)),
                self.mark.color,
                opacity,
            );
            if half_width > 20.0 && half_height > 8.0 {
                let color = if opacity > 0.68 { Color::Paper } else { Color::Ink };
                self.scene.text((x, y), &format.write(value), Anchor::Middle, color);
            }
        }
    }
}

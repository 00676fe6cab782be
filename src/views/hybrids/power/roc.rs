//! The figures of ROC curves.

use super::results::{Group, Results};
use crate::{
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, percent},
    hybrids::{Calls, RocPoint},
    views::hybrids::{class_color, share_axis},
};

/// The part of a cell of the grid that its curves fill.
const CELL: f64 = 0.84;

/// A curve from (0, 0) without the points that lie within `step` of the one before.
fn thinned(curve: Vec<RocPoint>, step: f64) -> Vec<RocPoint> {
    let mut kept: Vec<RocPoint> = Vec::new();
    for (index, point) in curve.iter().rev().enumerate() {
        let moved = |last: &RocPoint| {
            let distance =
                point.true_positive - last.true_positive + point.false_positive - last.false_positive;
            distance >= step || last.threshold - point.threshold >= 0.1
        };
        if kept.last().is_none_or(moved) || index + 1 == curve.len() {
            kept.push(*point);
        }
    }
    kept
}

impl Results<'_> {
    fn painted(&self, point: Point, threshold: f64) -> Point {
        if self.is_colored_by_threshold { point.color(Color::Ramp(threshold)) } else { point }
    }

    /// Empty marks that make the key to the thresholds' colours.
    fn threshold_key(&self) -> impl Iterator<Item = Mark> {
        let entry = |threshold: f64| {
            let label = if threshold == 0.0 { "Threshold 0".to_owned() } else { threshold.to_string() };
            Mark::line(Vec::<Point>::new()).color(Color::Ramp(threshold)).label(label)
        };
        [0.0, 0.25, 0.5, 0.75, 1.0].map(entry).into_iter().filter(|_| self.is_colored_by_threshold)
    }

    /// Each hybrid class against each pure one, when fish are only called hybrid or not.
    pub fn hybrid_roc(&self) -> Option<Figure> {
        let tally = self.focus.tally();
        let has_fish = |class: &usize| tally.fish()[*class] > 0;
        self.catches(self.focus).first()?;
        let plots = self.classes(true).filter(has_fish).map(|pure| {
            let marks = self.classes(false).filter(has_fish).flat_map(|sought| {
                let point = |point: RocPoint| {
                    Point::new(point.false_positive, point.true_positive)
                        .note(format!("Threshold: {}", point.threshold))
                };
                let curve = thinned(tally.roc(Calls::Hybrid, sought, pure), 0.004).into_iter().map(point);
                let allowed = tally.threshold_for(Calls::Hybrid, sought, pure, self.allowed).map(point);
                [Mark::line(curve).label(self.label(Calls::Class(sought))), Mark::dots(allowed).size(0.8)]
                    .map(|mark| mark.color(class_color(sought)))
            });
            let x = Axis::linear("Mistaken for hybrids").fixed(0.0, (3.0 * self.allowed).clamp(0.3, 1.0));
            Plot::new(x.format(Format::Percent), share_axis("Hybrids found"))
                .title(self.label(Calls::Class(pure)))
                .mark(
                    Mark::vertical(self.allowed)
                        .color(Color::Grey)
                        .label(format!("Allowed: {}", percent(self.allowed))),
                )
                .marks(marks)
        });
        let caption = "ROC curves trace every threshold on the summed probability of the hybrid classes. They do not \
                       depend on the mix. Dots mark the lowest threshold that keeps to the allowed rate.";
        let title = "What each false-positive rate buys";
        Some(Figure::new("hybrid_roc", title, plots.collect()).columns(2).key().caption(caption))
    }

    /// All the cells are in one plot, so that the grid keeps its shape at any width.
    pub fn roc_grid(&self) -> Figure {
        let names = |title| Axis::categories(title, &self.focus.labels);
        let mut plot =
            Plot::new(names("Class sought"), names("Against")).aspect(0.9).marks(self.threshold_key());
        let classes = 0..self.scored.classes.len();
        for (sought, other) in
            classes.clone().flat_map(|sought| classes.clone().map(move |other| (sought, other)))
        {
            let at = |x: f64, y: f64| {
                Point::new(sought as f64 + CELL * (x - 0.5), other as f64 - CELL * (y - 0.5))
            };
            let curve = |(index, group): (usize, &&Group)| {
                let point = |RocPoint { threshold, true_positive, false_positive }| {
                    let (found, mistaken) = (percent(true_positive), percent(false_positive));
                    let note = format!("Above {threshold}: {found} found, {mistaken} mistaken");
                    self.painted(at(false_positive, true_positive).note(note), threshold)
                };
                let points = thinned(group.tally().roc(Calls::Class(sought), sought, other), 0.04);
                let label = if self.is_colored_by_threshold { String::new() } else { group.size_label() };
                Mark::line(points.into_iter().map(point)).size(0.8).color(self.size_color(index)).label(label)
            };
            if sought != other {
                let frame = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 1.0)];
                let frame =
                    Mark::line(frame.map(|(x, y)| at(x, y))).color(Color::Grey).size(0.4).opacity(0.45);
                plot = plot.mark(frame).marks(self.shown.iter().enumerate().map(curve));
            }
        }
        let caption = "In each square, the share of the column's fish that pass a threshold for their own class runs up, and \
                       the share of the row's fish that pass it runs across, both from 0 to 100%. The diagonal is chance.";
        Figure::new("roc", "ROC curves of each class against each other", vec![plot]).key().caption(caption)
    }
}

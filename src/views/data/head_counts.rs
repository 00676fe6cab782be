//! A plot of how many fish each population has.

use crate::figure::{Axis, Color, Format, Mark, Plot, Point};

/// More populations than this stand side by side, named only on hovering.
const MOST_NAMED: usize = 24;

/// One population's fish.
pub struct Bar<'a> {
    /// The population.
    pub name: &'a str,
    /// How many are of each kind.
    pub parts: Vec<usize>,
}

/// Stacked bars, with a label and a colour for each kind of fish.
pub fn head_counts(bars: &[Bar], kinds: &[(&str, Color)]) -> Plot {
    let is_named = bars.len() <= MOST_NAMED;
    let points = |kind: usize| -> Vec<Point> {
        let point = |(place, bar): (usize, &Bar)| {
            let from = bar.parts[..kind].iter().sum::<usize>() as f64;
            let (to, place) = (from + bar.parts[kind] as f64, place as f64);
            let point =
                if is_named { Point::new(to, place) } else { Point::new(place + 1.0, to).note(bar.name) };
            point.within(from, to)
        };
        bars.iter().enumerate().filter(|(_, bar)| bar.parts[kind] > 0).map(point).collect()
    };
    let series: Vec<_> =
        (0..kinds.len()).map(points).zip(kinds).filter(|(points, _)| !points.is_empty()).collect();
    let has_several = series.len() > 1;
    let mark = |(points, &(label, color)): (Vec<Point>, _)| {
        Mark::bars(points).color(color).label(if has_several { label } else { "" })
    };
    let fish = Axis::linear("Fish").range(0.0, 1.0).format(Format::Whole);
    let plot = if is_named {
        Plot::new(fish, Axis::categories("", bars.iter().map(|bar| bar.name)))
    } else {
        Plot::new(Axis::linear("Populations, in the order of the file").format(Format::Whole), fish)
            .aspect(0.35)
    };
    plot.marks(series.into_iter().map(mark))
}

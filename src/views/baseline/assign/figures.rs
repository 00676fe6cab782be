//! The figures of `assign`.

use super::{
    Assignment,
    origins::{Candidate, Origin, tally},
};
use crate::{
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, percent},
    stats::moments::order,
    views::baseline::source_names,
    words::counted,
};

/// The most bars drawn; the tables have the rest.
const MOST_BARS: usize = 15;
/// Bins of the histogram of p-values.
const BINS: usize = 20;

pub fn all(assignment: &Assignment) -> Vec<Figure> {
    let data = assignment.data;
    let mut figures =
        vec![counts(assignment, ["sources", "source"], &source_names(data), |origin| origin.source)];
    if data.has_units() {
        figures.push(counts(assignment, ["units", "reporting unit"], &data.units, |origin| origin.unit));
        if data.sources.len() > MOST_BARS {
            figures.reverse();
        }
        figures[1].is_folded = true;
    }
    if assignment.exclusions(&assignment.tests.any_source).tested > 0 {
        figures.insert(1, p_values(assignment));
    }
    figures
}

fn counts(
    assignment: &Assignment,
    [name, noun]: [&str; 2],
    names: &[String],
    pick: fn(Origin) -> Candidate,
) -> Figure {
    let mut picks = assignment.origins.fish.iter().filter_map(|origin| origin.map(pick));
    let tallies = tally(&mut picks, names.len(), assignment.threshold);
    let mut rows = order(&tallies.iter().map(|tally| -(tally.0 as f64)).collect::<Vec<_>>());
    // A few empty rows say that a source was looked for; many only push the rest away.
    if names.len() > MOST_BARS {
        rows.truncate(tallies.iter().filter(|tally| tally.0 > 0).count().max(1));
    }
    let hidden: usize = rows.drain(MOST_BARS.min(rows.len())..).map(|row| tallies[row].0).sum();
    let (mut assigned, mut uncertain) = (Vec::new(), Vec::new());
    for (row, &index) in rows.iter().enumerate() {
        let (best, sure, row) = (tallies[index].0 as f64, tallies[index].1 as f64, row as f64);
        assigned.push(Point::new(sure, row).within(0.0, sure));
        uncertain.push(Point::new(best - sure, row).within(sure, best));
    }
    let x = Axis::linear("Fish").range(0.0, 1.0).format(Format::Whole);
    let plot = Plot::new(x, Axis::categories("", rows.iter().map(|&row| &names[row])))
        .mark(Mark::bars(assigned).color(Color::Blue).label("Assigned"))
        .mark(Mark::bars(uncertain).color(Color::Grey).opacity(0.5).label("Uncertain"));
    let rest = if hidden > 0 {
        format!(" Smaller ones, not shown, hold {}.", counted(hidden, "fish", "fish"))
    } else {
        String::new()
    };
    Figure::new(name, format!("Fish by most probable {noun}"), vec![plot]).key().caption(format!(
        "A fish is assigned when the probability of its {noun} is at least {}.{rest}",
        percent(assignment.threshold)
    ))
}

fn p_values(assignment: &Assignment) -> Figure {
    let (mut all, mut excluded) = ([0.0; BINS], [0.0; BINS]);
    for &p_value in assignment.tests.any_source.iter().filter(|p_value| !p_value.is_nan()) {
        let bin = ((p_value * BINS as f64) as usize).min(BINS - 1);
        all[bin] += 1.0;
        excluded[bin] += f64::from(p_value < assignment.alpha);
    }
    let bars = |low: &[f64], high: &[f64]| {
        let bar = |bin: usize| {
            Point::new((bin as f64 + 0.5) / BINS as f64, high[bin] - low[bin]).within(low[bin], high[bin])
        };
        Mark::bars((0..BINS).filter(|&bin| high[bin] > low[bin]).map(bar)).size(0.9 / BINS as f64)
    };
    let x = Axis::linear("P-value for coming from any sampled source").fixed(0.0, 1.0);
    let plot = Plot::new(x, Axis::linear("Fish").range(0.0, 1.0).format(Format::Whole))
        .mark(bars(&[0.0; BINS], &excluded).color(Color::Orange).label("Excluded"))
        .mark(bars(&excluded, &all).color(Color::Grey).opacity(0.5).label("Not excluded"))
        .mark(Mark::horizontal(all.iter().sum::<f64>() / BINS as f64).label("If all were residents"))
        .aspect(0.4);
    Figure::new("p-values", "Do the fish fit the baseline?", vec![plot]).key().caption(
        "Residents spread evenly. A tall first bar points to a source that is missing from the baseline.",
    )
}

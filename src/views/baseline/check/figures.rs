//! The figures of `check-baseline`.

use super::{Check, METHODS};
use crate::{
    assignment::confusion::Confusion,
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point},
    stats::moments::order,
    views::baseline::{source_names, unit_of_source},
    words::counted,
};

/// More rows than this cannot be read, so only the worst are drawn.
const MOST_ROWS: usize = 80;
/// With more sources than this, the map of reporting units is the one to show first.
const MANY_SOURCES: usize = 20;

pub fn all(check: &Check, method: usize) -> Vec<Figure> {
    let data = check.data;
    if data.sources.len() == 1 {
        return vec![copies(check)];
    }
    let (confusion, label) = (check.confusions()[method], METHODS[method].label);
    let units = unit_of_source(data);
    let by_unit = order(&units.iter().map(|&unit| unit as f64).collect::<Vec<_>>());
    let mut maps = vec![heat_map("confusion", "source", confusion, &source_names(data), by_unit, label)];
    if data.has_units() && data.units.len() > 1 {
        let rows = (0..data.units.len()).collect();
        maps.push(heat_map(
            "unit-confusion",
            "reporting unit",
            &confusion.grouped(&units),
            &data.units,
            rows,
            label,
        ));
        if data.sources.len() > MANY_SOURCES {
            maps.reverse();
        }
        maps[1].is_folded = true;
    }
    let mut copies = copies(check);
    copies.is_folded = !check.has_families || data.sources.len() > MANY_SOURCES;
    [accuracy(check)].into_iter().chain(maps).chain([copies]).collect()
}

fn accuracy(check: &Check) -> Figure {
    // Without families, leaving them out or purging them is leave-one-out again.
    let shown: &[usize] = if check.has_families { &[0, 1, 2, 3, 4] } else { &[0, 1, 4] };
    let one_out = if check.has_families { Color::Red } else { Color::Grey };
    let colors = [Color::Red, one_out, Color::Grey, Color::Grey, Color::Blue];
    let (low, high) = check.expected.interval;
    let points = shown.iter().enumerate().map(|(row, &method)| {
        let point = Point::new(check.confusions()[method].accuracy(), row as f64).color(colors[method]);
        if METHODS[method].value == "expected" { point.within(low, high) } else { point }
    });
    let x = Axis::linear("Fish assigned to their own source").fixed(0.0, 1.0).format(Format::Percent);
    let plot = Plot::new(x, Axis::categories("", shown.iter().map(|&method| METHODS[method].label)))
        .mark(Mark::vertical(1.0 / check.data.sources.len() as f64).color(Color::Grey).label("Guessing"))
        .mark(Mark::dots(points).size(1.3));
    Figure::new("accuracy", "Accuracy, by how it is measured", vec![plot])
        .caption("Red measures let a fish or its siblings vouch for it. The bar is a 95% interval.")
}

/// `rows` in their order, or if they are too many, those with the lowest `merit`.
fn worst(mut rows: Vec<usize>, merit: &[f64]) -> (Vec<usize>, String) {
    let (all, worst) = (rows.len(), order(merit));
    rows.retain(|row| worst[..all.min(MOST_ROWS)].contains(row));
    (
        rows,
        if all > MOST_ROWS { format!(" The worst {MOST_ROWS} of {all} are shown.") } else { String::new() },
    )
}

fn heat_map(
    name: &str,
    noun: &str,
    confusion: &Confusion,
    names: &[String],
    rows: Vec<usize>,
    method: &str,
) -> Figure {
    let right: Vec<f64> = (0..names.len()).map(|row| confusion.share(row, row)).collect();
    let (rows, note) = worst(rows, &right);
    let shares =
        rows.iter().flat_map(|&origin| rows.iter().map(move |&assigned| confusion.share(origin, assigned)));
    let axis = |title: &str| Axis::categories(title, rows.iter().map(|&row| &names[row]));
    let plot = Plot::new(axis("Assigned to"), axis(&format!("True {noun}"))).mark(Mark::heat(
        shares.collect(),
        1.0,
        Format::Percent,
    ));
    Figure::new(name, format!("Where the fish of each {noun} go"), vec![plot]).caption(format!(
        "{method}. Each row is one {noun}'s fish, and the diagonal is those assigned rightly.{note}"
    ))
}

fn copies(check: &Check) -> Figure {
    let (sources, effective) = (&check.data.baseline.sources, check.effective_copies());
    let (rows, note) = worst((0..sources.len()).collect(), &effective);
    let (mut kept, mut lost) = (Vec::new(), Vec::new());
    for (row, &source) in rows.iter().enumerate() {
        let (row, worth, on_paper) =
            (row as f64, effective[source], 2.0 * sources[source].genotypes.len() as f64);
        let families = counted(sources[source].kinship.families(), "family", "families");
        kept.push(Point::new(worth, row).within(0.0, worth).note(families));
        lost.push(Point::new(on_paper - worth, row).within(worth, on_paper));
    }
    let y = Axis::categories("", rows.iter().map(|&source| &check.data.sources[source].name));
    let plot = Plot::new(Axis::linear("Gene copies").range(0.0, 10.0), y)
        .mark(Mark::bars(kept).color(Color::Blue).label("Effective"))
        .mark(Mark::bars(lost).color(Color::Grey).opacity(0.5).label("Only on paper"));
    Figure::new("copies", "What each source's sample is worth", vec![plot]).key().caption(format!(
        "A fish carries two copies of a locus, but siblings repeat their parents' four.{note}"
    ))
}

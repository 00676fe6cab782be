//! What `check-baseline` and `assign` show of families and duplicated samples.

use super::identity_columns;
use crate::{
    figure::{Axis, Color, Figure, Mark, Plot, Point},
    stats::moments::order,
    views::{
        Column, Table,
        data::{Data, Kin, Repeat},
    },
    words::counted,
};

/// More sources than this cannot be read, so only those with the most kin are drawn.
const MOST_ROWS: usize = 24;
/// A family narrower than this share of the largest source shares a block with those of its size.
const NARROWEST: f64 = 0.012;
/// The gap between blocks, as a share of the largest source.
const GAP: f64 = 0.004;

/// Each source as a bar of its fish, cut into families, if any has more than one fish.
pub(super) fn families_figure(data: &Data) -> Option<Figure> {
    let sources = &data.baseline.sources;
    if sources.iter().all(|source| source.kinship.families() == source.genotypes.len()) {
        return None;
    }
    let worth: Vec<f64> = sources
        .iter()
        .map(|source| source.kinship.effective_copies() / source.genotypes.len() as f64)
        .collect();
    let rows: Vec<usize> = order(&worth).into_iter().take(MOST_ROWS).collect();
    let largest = rows.iter().map(|&source| sources[source].genotypes.len()).max().unwrap_or(1) as f64;
    let (mut siblings, mut singles) = (Vec::new(), Vec::new());
    for (row, &source) in rows.iter().enumerate() {
        let sizes: Vec<f64> =
            sources[source].kinship.members().iter().map(|fish| fish.len() as f64).collect();
        let sizes: Vec<f64> = order(&sizes).into_iter().rev().map(|family| sizes[family]).collect();
        let mut start = 0.0;
        for block in sizes.chunk_by(|one, other| one == other && (*one == 1.0 || *one < NARROWEST * largest))
        {
            let fish: f64 = block.iter().sum();
            let point =
                Point::new(fish, row as f64).within(start, start + fish - (GAP * largest).min(fish / 2.0));
            match block[0] as usize {
                1 => singles.push(point),
                size => siblings
                    .push(point.note(format!("{} of {size}", counted(block.len(), "family", "families")))),
            }
            start += fish;
        }
    }
    let names = rows.iter().map(|&source| &data.sources[source].name);
    let bars = [(siblings, Color::Blue, "Family"), (singles, Color::Grey, "Fish on their own")];
    let bars = bars.into_iter().filter(|(points, ..)| !points.is_empty());
    let plot = Plot::new(Axis::linear("Fish"), Axis::categories("", names))
        .marks(bars.map(|(points, color, label)| Mark::bars(points).size(0.62).color(color).label(label)));
    let title = if data.kin == Kin::Found { "The full-sib families found" } else { "The families supplied" };
    let shown = if sources.len() > MOST_ROWS {
        format!(" Of {} sources, the {MOST_ROWS} with the most kin are shown.", sources.len())
    } else {
        String::new()
    };
    let caption = format!("Each blue block is a family, or several small ones of one size.{shown}");
    Some(Figure::new("families", title, vec![plot]).caption(caption).key())
}

/// The samples left out of the baseline, and then those of the mixture that match another.
pub(super) fn duplicates_table(data: &Data, in_mixture: &[Repeat]) -> Table {
    let repeats = || data.duplicates.iter().chain(in_mixture);
    let mut columns = identity_columns(&repeats().map(|repeat| &repeat.copy).collect::<Vec<_>>(), 1);
    columns.extend([
        Column::new("same_as", repeats().map(|repeat| &repeat.original.id)),
        Column::new("same_as_row", repeats().map(|repeat| repeat.original.row)),
        Column::new("same_as_collection", repeats().map(|repeat| &repeat.original.population)),
        Column::new("loci_compared", repeats().map(|repeat| repeat.compared)),
        Column::new("mismatches", repeats().map(|repeat| repeat.mismatches)),
        Column::new("left_out", (0..repeats().count()).map(|row| row < data.duplicates.len())),
    ]);
    Table::of("duplicates", "Duplicated samples", columns)
}

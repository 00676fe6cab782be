//! Telling the header and the data from the titles, units and totals around them.

use super::{Row, number::is_number};

/// Which of a file's first rows is the header: the first that is about as wide as the data.
pub(super) fn find(rows: &[Row]) -> usize {
    let extents: Vec<usize> = rows.iter().map(Row::extent).collect();
    // The widest of the later rows, since titles come first and rows may end in blanks.
    let later = &extents[extents.len() / 2..];
    let is_common = |extent: &&usize| 2 * later.iter().filter(|other| other >= extent).count() >= later.len();
    let width = later.iter().filter(is_common).max().copied().unwrap_or(0);
    let has_numbers = |index: usize| rows.get(index).is_some_and(|row| row.cells().any(is_number));
    let is_header = |&index: &usize| {
        let (row, extent) = (&rows[index], extents[index]);
        // Second columns may be unnamed, and R leaves out the name of its column of row names.
        let is_wide = extent + 1 >= width && extent >= width.min(2) && 2 * row.filled() + 1 >= width;
        let is_comment = row.get(0).starts_with('#');
        // In a narrow table, a title with a comma in it is as wide as the data.
        let is_title =
            width <= 6 && has_numbers(index + 2) && (is_comment || has_numbers(index) || extent < width);
        let next_is_better = extents.get(index + 1).is_some_and(|&next| next >= width)
            && !has_numbers(index + 1)
            && (is_title || (is_comment && extent < width));
        is_wide && !next_is_better
    };
    let named_in_part = |&index: &usize| rows[index].filled() >= (width / 2).max(2) && !has_numbers(index);
    match (0..rows.len()).find(is_header) {
        // Data whose header lacks some names must not lose its first row to the header.
        Some(found) if found > 0 && has_numbers(found) && named_in_part(&(found - 1)) => found - 1,
        found => found.unwrap_or(0),
    }
}

/// Whether a row below the header only gives its columns' units.
pub(super) fn is_units(row: &Row) -> bool {
    const UNITS: [&str; 16] =
        ["-", "%", "bp", "mm", "cm", "m", "km", "mg", "g", "kg", "s", "min", "h", "days", "years", "°C"];
    let is_unit =
        |cell: &str| UNITS.contains(&cell) || (cell.starts_with(['(', '[']) && cell.ends_with([')', ']']));
    row.cells().all(|cell| cell.is_empty() || is_unit(cell))
}

/// Whether a row starts like a spreadsheet's summary of the rows above it.
pub(super) fn is_total(row: &Row) -> bool {
    let first = row.get(0).trim_end_matches(':');
    ["total", "totals", "grand total", "sum", "mean", "average"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(first))
}

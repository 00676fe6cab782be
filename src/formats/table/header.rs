//! Telling the header from the titles above it.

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
        let next_is_better = extents.get(index + 1).is_some_and(|&next| next >= width)
            && !has_numbers(index + 1)
            && (row.get(0).starts_with('#')
                || has_numbers(index)
                || (extent < width && has_numbers(index + 2)));
        is_wide && !next_is_better
    };
    let named_in_part = |&index: &usize| 2 * rows[index].filled() > width && !has_numbers(index);
    match (0..rows.len()).find(is_header) {
        // Data whose header lacks some names must not lose its first row to the header.
        Some(found) if found > 0 && has_numbers(found) && named_in_part(&(found - 1)) => found - 1,
        found => found.unwrap_or(0),
    }
}

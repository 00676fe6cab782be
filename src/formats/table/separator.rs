//! Telling what separates a table's cells.

use super::{Row, Rows, rows::SAMPLE};
use crate::formats::text::filled_lines;

/// The true separator is in the header as well as the rows, unlike decimal commas or punctuation in
/// a title; so the longest unbroken run of rows wins, then the most rows of one width.
pub fn separator_of(text: &str) -> u8 {
    let Some((_, last)) = filled_lines(text).take(SAMPLE).last() else { return b',' };
    let sample = &text[..last.as_ptr().addr() - text.as_ptr().addr() + last.len()];
    let mut best = ((0, 0), b' ');
    for separator in [b'\t', b';', b',', b'|'] {
        if !sample.contains(char::from(separator)) {
            continue;
        }
        let (mut rows, mut row, mut widths) =
            (Rows::separated_by(sample, separator), Row::default(), Vec::new());
        // A fault stops the count, and is reported when the file is read.
        while widths.len() < SAMPLE && rows.read(&mut row).unwrap_or(false) {
            widths.push(if row.len() == 2 { row.extent() } else { row.len() });
        }
        widths.extend(Some(row.len()).filter(|_| widths.is_empty()));
        let run = widths.split(|&width| width < 2).map(<[_]>::len).max().unwrap_or(0);
        let alike = |width: &usize| widths.iter().filter(|&other| other == width && *width > 1).count();
        let score = (run, widths.iter().map(alike).max().unwrap_or(0));
        if score > best.0 && (run > 2 || 2 * run >= widths.len() || (run == 2 && widths.last() > Some(&1))) {
            best = (score, separator);
        }
    }
    best.1
}

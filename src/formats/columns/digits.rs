//! Calls written as digits, such as `0102`, whose width shows their ploidy.

use super::{
    Coding, Marker,
    alleles::{is_digits, is_no_call},
};
use crate::{
    Error, Result,
    formats::{Column, Layout, ReadOptions, Table},
    genetics::Call,
    words::quoted,
};

fn is_positive(cell: &str) -> bool {
    is_digits(cell.trim_start_matches('0'))
}

/// Whether calls such as `0102` share alleles between their halves, as years and counts do not.
pub fn holds_digit_pairs(column: &Column) -> bool {
    let calls = column.values().iter().filter(|cell| is_positive(cell));
    let width = calls.clone().map(|cell| cell.len().div_ceil(2)).max().unwrap_or(0);
    let split = calls.clone().map(|cell| cell.split_at(cell.len().saturating_sub(width)));
    let firsts: foldhash::HashSet<_> =
        split.clone().map(|(first, _)| first.trim_start_matches('0')).collect();
    let is_shared =
        column.len() < 10 || split.clone().any(|(_, second)| firsts.contains(second.trim_start_matches('0')));
    is_shared && firsts.len() <= Call::MAX_ALLELES && calls.clone().any(|cell| cell.len() > 3)
}

/// Gives each marker the coding that its width shows: 4 or 6 digits diploid, 2 or 3 haploid.
pub fn digit_codings(table: &Table, mut markers: Vec<Marker>, options: &ReadOptions) -> Result<Vec<Marker>> {
    let calls = |marker: &Marker| {
        let cells = table.columns[marker.column].values().iter().enumerate();
        cells.filter(|(_, cell)| is_positive(cell) && !is_no_call(cell, &options.missing))
    };
    let mut cells = markers.iter().flat_map(|marker| table.columns[marker.column].values());
    let keeps_zeros = cells.clone().any(|cell| cell.len() > 1 && cell.starts_with('0'))
        || cells.any(|cell| cell.len() == 6);
    for marker in &mut markers {
        let Some((_, mut usual)) = calls(marker).max_by_key(|(_, cell)| cell.len()) else { continue };
        let widest = usual.len();
        if calls(marker).any(|(_, cell)| cell.len() != widest) {
            let counts = table.columns[marker.column].counts();
            usual = calls(marker).max_by_key(|&(code, _)| counts[code]).map_or(usual, |(_, cell)| cell);
        }
        let odd =
            calls(marker).find(|(_, cell)| cell.len() != usual.len() || ![2, 3, 4, 6].contains(&cell.len()));
        let may_have_lost =
            |(_, cell): &(usize, &String)| cell.len() == 3 && !keeps_zeros && options.layout == Layout::Auto;
        marker.coding = match (odd.or(calls(marker).find(may_have_lost)), options.layout) {
            (_, Layout::LostZeros) if (3..=6).contains(&widest) => Coding::Digits(widest.div_ceil(2)),
            (_, Layout::LostZeros) if widest < 3 => Coding::HaploidDigits,
            (None, _) if widest < 4 => Coding::HaploidDigits,
            (None, _) => Coding::Digits(widest / 2),
            (Some((code, cell)), _) => {
                let (line, locus) =
                    (table.line(table.columns[marker.column].first_row(code)), quoted(&marker.name));
                let (problem, otherwise) = match odd {
                    Some(_) if cell.len() != usual.len() => {
                        (format!("is not as wide as {}", quoted(usual)), "correct the call")
                    }
                    Some(_) => (
                        "has neither 2, 3, 4 nor 6 digits".to_owned(),
                        "correct the call, or give the column another role in `columns`",
                    ),
                    None => {
                        ("could be one allele or two".to_owned(), "set it to \"one-column\" for haploid loci")
                    }
                };
                return Err(Error::new(format!(
                    "Line {line}: {} at locus {locus} {problem}. If a spreadsheet dropped leading zeros, set `layout` to \"lost-zeros\"; otherwise {otherwise}.",
                    quoted(cell)
                ))
                .at("layout"));
            }
        };
    }
    Ok(markers)
}

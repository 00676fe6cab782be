//! A column that stores each distinct value once, and a few bits per row.

use foldhash::HashMap;
use wide::u32x8;

use super::codes::{Codes, Tail};
use crate::formats::Names;

/// One column of a table. Its cells are trimmed text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// Its header, which may be blank or repeat another's.
    pub name: String,
    values: Vec<String>,
    codes: Codes,
    rows: usize,
}

impl Column {
    /// A column of the given cells.
    pub fn new<T: AsRef<str>>(name: &str, cells: impl IntoIterator<Item = T>) -> Self {
        let mut builder = ColumnsBuilder::new(1);
        for cell in cells {
            builder.push([cell.as_ref().as_bytes()].into_iter());
        }
        builder.finish(&[name]).remove(0)
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The distinct values, in the order they first appear.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Which of [`Column::values`] is in `row`.
    #[inline]
    pub fn code(&self, row: usize) -> usize {
        debug_assert!(row < self.rows);
        self.codes.get(row)
    }

    /// For each row, the entry of `table` that stands for its value.
    pub fn look_up<T: Copy>(&self, table: &[T]) -> Vec<T> {
        self.codes.look_up(self.rows, table)
    }

    /// The cell in `row`.
    pub fn get(&self, row: usize) -> &str {
        &self.values[self.code(row)]
    }

    /// Every cell in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }

    /// The first row that holds value number `code`.
    pub fn first_row(&self, code: usize) -> usize {
        (0..self.len()).find(|&row| self.code(row) == code).unwrap_or(0)
    }

    /// How many rows hold each of [`Column::values`].
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.values.len()];
        (0..self.len()).for_each(|row| counts[self.code(row)] += 1);
        counts
    }
}

/// The key of no cell, since UTF-8 never has this byte.
const NO_KEY: u32 = u32::MAX;
/// A column with more values than this holds labels or measurements, which seldom repeat.
const MOST_SHORT: usize = 4096;

/// All that most cells of a column touch, so that a table with 100,000 columns reads as quickly as a
/// narrow one.
#[derive(Clone)]
struct Front {
    /// The [`key`] of each of the column's first values.
    first: u32x8,
    tail: Tail,
}

/// The rest of a column being read.
#[derive(Default)]
struct Store {
    /// The codes of other cells of up to eight bytes, by their bytes as a number.
    short: HashMap<u64, u32>,
    values: Names,
    words: Vec<u64>,
}

/// Columns being read, row by row.
pub(super) struct ColumnsBuilder {
    fronts: Vec<Front>,
    stores: Vec<Store>,
    rows: usize,
    /// Distinct values so far, summed over the columns.
    pub values: usize,
}

impl ColumnsBuilder {
    pub fn new(width: usize) -> Self {
        Self {
            fronts: vec![Front { first: u32x8::splat(NO_KEY), tail: Tail::default() }; width],
            stores: (0..width).map(|_| Store::default()).collect(),
            rows: 0,
            values: 0,
        }
    }

    pub fn width(&self) -> usize {
        self.fronts.len()
    }

    /// Adds a row; cells that it lacks are blank, and any past the last column are ignored.
    pub fn push<'a>(&mut self, mut cells: impl Iterator<Item = &'a [u8]>) {
        let row = self.rows;
        for (front, store) in self.fronts.iter_mut().zip(&mut self.stores) {
            let cell = cells.next().unwrap_or_default();
            let code = match key(cell).map_or(0, |key| front.first.simd_eq(u32x8::splat(key)).to_bitmask()) {
                0 => store.code(cell, row, front, &mut self.values),
                found => found.trailing_zeros(),
            };
            front.tail.push(&mut store.words, row, code);
        }
        self.rows += 1;
    }

    pub fn finish(self, names: &[&str]) -> Vec<Column> {
        let column = |((store, front), name): ((Store, Front), &&str)| Column {
            name: name.to_string(),
            values: store.values.into_vec(),
            codes: front.tail.finish(store.words),
            rows: self.rows,
        };
        self.stores.into_iter().zip(self.fronts).zip(names).map(column).collect()
    }
}

/// A cell of up to four bytes as a number. Lengths of one to three share a branch, since they come in
/// no order, and are told apart by a byte that UTF-8 never has.
#[inline]
fn key(cell: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(match cell.len() {
        length @ 1..=3 => [cell[0], cell[length / 2], cell[length - 1], 0xf8 | length as u8],
        0 => [0xf8; 4],
        _ => cell.try_into().ok()?,
    }))
}

impl Store {
    /// The code of a cell that is not among the first values; a new value adds to `values`.
    #[inline(never)]
    fn code(&mut self, cell: &[u8], row: usize, front: &mut Front, values: &mut usize) -> u32 {
        let is_short = cell.len() <= 8 && self.values.len() < MOST_SHORT;
        let number =
            is_short.then(|| cell.iter().fold(u64::MAX, |number, &byte| number << 8 | u64::from(byte)));
        if let Some(&code) = number.and_then(|number| self.short.get(&number)) {
            return code;
        }
        let known = self.values.len();
        let code = self.values.add(tidy(str::from_utf8(cell).unwrap_or(""))) as u32;
        *values += self.values.len() - known;
        front.tail.widen(&mut self.words, row, code);
        let mut first = front.first.to_array();
        match (key(cell), first.get_mut(code as usize)) {
            (Some(key), Some(slot @ &mut NO_KEY)) => *slot = key,
            _ => self.short.extend(number.map(|number| (number, code))),
        }
        front.first = first.into();
        code
    }
}

/// A cell without padding, invisible marks, or the quotes that a space before them left in place.
#[inline]
pub(super) fn tidy(cell: &str) -> &str {
    let is_plain = |end: Option<&u8>| end.is_none_or(|byte| (b'#'..=b'~').contains(byte));
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) { cell } else { unwrapped(cell) }
}

fn unwrapped(cell: &str) -> &str {
    let is_padding =
        |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let trimmed = cell.trim_matches(is_padding);
    // Spreadsheets export ="007" to keep the zeros.
    let opened = trimmed.strip_prefix("=\"").or(trimmed.strip_prefix('"').filter(|_| !cell.starts_with('"')));
    opened.and_then(|rest| rest.strip_suffix('"')).map_or(trimmed, str::trim)
}

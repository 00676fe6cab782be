//! A column that stores each distinct value once, and a byte per row.

use foldhash::HashMap;
use wide::u32x8;

use crate::formats::Names;

/// One column of a table. Its cells are trimmed text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    /// Its header, which may be blank or repeat another's.
    pub name: String,
    values: Vec<String>,
    codes: Codes,
}

#[derive(Clone, Debug, PartialEq)]
enum Codes {
    Few(Vec<u8>),
    Many(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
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
        match &self.codes {
            Codes::Few(codes) => codes.len(),
            Codes::Many(codes) => codes.len(),
        }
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
        match &self.codes {
            Codes::Few(codes) => codes[row].into(),
            Codes::Many(codes) => codes[row] as usize,
        }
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

/// Rows that are gathered before they go to their columns.
const BATCH: usize = 32;
/// Stands for any code that a byte cannot hold.
const LARGE: u8 = u8::MAX;

/// All that most cells of a column touch, in one line of the cache, so that a table with 100,000
/// columns reads as quickly as a narrow one.
#[derive(Clone)]
#[repr(C, align(64))]
struct Front {
    /// The column's first values, each packed into a number if it has at most four bytes.
    first: u32x8,
    batch: [u8; BATCH],
}

/// The rest of a column being read.
#[derive(Default)]
struct Store {
    /// Cells of up to seven bytes, packed into a number.
    short: HashMap<u64, u8>,
    values: Names,
    codes: Vec<u8>,
    /// The code behind each [`LARGE`].
    large: Vec<u32>,
}

/// Columns being read, row by row.
pub(super) struct ColumnsBuilder {
    fronts: Vec<Front>,
    stores: Vec<Store>,
    batched: usize,
    /// Distinct values so far, summed over the columns.
    pub values: usize,
}

impl ColumnsBuilder {
    pub fn new(width: usize) -> Self {
        // No text packs into this.
        let front = Front { first: u32x8::splat(u32::MAX), batch: [0; BATCH] };
        Self {
            fronts: vec![front; width],
            stores: (0..width).map(|_| Store::default()).collect(),
            batched: 0,
            values: 0,
        }
    }

    pub fn width(&self) -> usize {
        self.fronts.len()
    }

    /// Adds a row; cells that it lacks are blank, and any past the last column are ignored.
    pub fn push<'a>(&mut self, mut cells: impl Iterator<Item = &'a [u8]>) {
        let slot = self.batched % BATCH;
        for (front, store) in self.fronts.iter_mut().zip(&mut self.stores) {
            let cell = cells.next().unwrap_or_default();
            let found = if cell.len() <= 4 {
                front.first.simd_eq(u32x8::splat(packed(cell) as u32)).to_bitmask()
            } else {
                0
            };
            front.batch[slot] = if found == 0 {
                store.code(cell, front, &mut self.values)
            } else {
                found.trailing_zeros() as u8
            };
        }
        self.batched += 1;
        if self.batched == BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        for (front, store) in self.fronts.iter().zip(&mut self.stores) {
            store.codes.extend_from_slice(&front.batch[..self.batched]);
        }
        self.batched = 0;
    }

    pub fn finish(mut self, names: &[&str]) -> Vec<Column> {
        self.flush();
        self.stores.into_iter().zip(names).map(|(store, name)| store.finish(name)).collect()
    }
}

/// Text has no zero bytes, so cells of different lengths never pack alike.
#[inline]
fn packed(cell: &[u8]) -> u64 {
    match *cell {
        [only] => only.into(),
        _ => cell.iter().fold(0, |key, &byte| key << 8 | u64::from(byte)),
    }
}

impl Store {
    /// The code of a cell that is not among the first values; a new value adds to `values`.
    #[inline(never)]
    fn code(&mut self, cell: &[u8], front: &mut Front, values: &mut usize) -> u8 {
        let key = (cell.len() < 8).then(|| packed(cell));
        if let Some(&code) = key.and_then(|key| self.short.get(&key)) {
            return code;
        }
        let known = self.values.len();
        let code = self.values.add(tidy(str::from_utf8(cell).unwrap_or("")));
        *values += self.values.len() - known;
        if code >= LARGE.into() {
            self.large.push(code as u32);
            return LARGE;
        }
        let mut first = front.first.to_array();
        match (key, first.get_mut(code)) {
            (Some(key), Some(slot @ &mut u32::MAX)) if cell.len() <= 4 => *slot = key as u32,
            (key, _) => self.short.extend(key.map(|key| (key, code as u8))),
        }
        front.first = first.into();
        code as u8
    }

    fn finish(self, name: &str) -> Column {
        let mut large = self.large.iter().copied();
        let widen = |&code: &u8| if code == LARGE { large.next().unwrap_or(0) } else { code.into() };
        let codes = if self.large.is_empty() {
            Codes::Few(self.codes)
        } else {
            Codes::Many(self.codes.iter().map(widen).collect())
        };
        Column { name: name.to_owned(), values: self.values.into_vec(), codes }
    }
}

/// A cell without padding, invisible marks, or the quotes that a space before them left in place.
pub(super) fn tidy(cell: &str) -> &str {
    let is_padding =
        |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let trimmed = cell.trim_matches(is_padding);
    // Spreadsheets export ="007" to keep the zeros.
    let opened = trimmed.strip_prefix("=\"").or(trimmed.strip_prefix('"').filter(|_| !cell.starts_with('"')));
    opened.and_then(|rest| rest.strip_suffix('"')).map_or(trimmed, str::trim)
}

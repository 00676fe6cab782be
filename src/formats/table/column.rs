//! A column that stores each distinct value once, and a byte per row.

use foldhash::HashMap;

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
        let mut builder = ColumnBuilder::default();
        for cell in cells {
            builder.push(cell.as_ref().as_bytes());
        }
        builder.finish(name)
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

/// A column being read.
#[derive(Default)]
pub(super) struct ColumnBuilder {
    /// Short cells packed into a number: nearly every genotype is found here, with no string work.
    short: HashMap<u64, u32>,
    codes: Codes,
    values: Box<Names>,
}

impl ColumnBuilder {
    /// Adds a cell, and says whether its value is new.
    #[inline]
    pub fn push(&mut self, cell: &[u8]) -> bool {
        let key = (cell.len() < 8).then(|| cell.iter().fold(1, |key, &byte| key << 8 | u64::from(byte)));
        if let (Some(&code), Codes::Few(codes)) = (key.and_then(|key| self.short.get(&key)), &mut self.codes)
        {
            codes.push(code as u8);
            return false;
        }
        self.push_slowly(cell, key)
    }

    #[cold]
    fn push_slowly(&mut self, cell: &[u8], key: Option<u64>) -> bool {
        let known = self.values.len();
        let code = self.values.add(tidy(&String::from_utf8_lossy(cell))) as u32;
        match &mut self.codes {
            Codes::Few(codes) if code < 256 => {
                codes.push(code as u8);
                self.short.extend(key.map(|key| (key, code)));
            }
            Codes::Few(codes) => {
                self.codes = Codes::Many(codes.iter().map(|&few| few.into()).chain([code]).collect())
            }
            Codes::Many(codes) => codes.push(code),
        }
        self.values.len() > known
    }

    pub fn finish(self, name: &str) -> Column {
        Column { name: name.to_owned(), values: self.values.into_vec(), codes: self.codes }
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

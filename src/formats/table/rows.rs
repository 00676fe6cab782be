//! Splitting text into rows of cells, whatever separates them.

use csv::ByteRecord;

use super::column::tidy;
use crate::{
    Error, Result,
    formats::{limits, text::filled_lines},
};

/// How many rows are enough to judge a file by.
const SAMPLE: usize = 40;

/// One row of cells.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line it starts on, counted from one.
    pub line: usize,
    pub(super) record: ByteRecord,
    /// Whether an empty line comes before it.
    pub follows_gap: bool,
}

impl Row {
    /// The number of cells, blank ones included.
    pub fn len(&self) -> usize {
        self.record.len()
    }

    /// Whether every cell is blank.
    pub fn is_empty(&self) -> bool {
        self.cells().all(str::is_empty)
    }

    /// The trimmed cell at `index`; blank past the end.
    pub fn get(&self, index: usize) -> &str {
        tidy(str::from_utf8(self.bytes(index)).unwrap_or(""))
    }

    /// The cell at `index` as it stands, which is quicker than [`Row::get`].
    pub fn bytes(&self, index: usize) -> &[u8] {
        self.record.get(index).unwrap_or_default()
    }

    /// The trimmed cells.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The number of cells up to the last that is not blank.
    pub fn extent(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of cells that are not blank.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows of a text that are not empty.
pub struct Rows<'a> {
    /// Between cells. A space stands for any run of spaces and tabs.
    pub separator: u8,
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    /// Blank columns to the left of everything.
    indent: usize,
    /// A record before its blank cells are removed.
    raw: ByteRecord,
    next_line: usize,
}

impl<'a> Rows<'a> {
    /// Finds the separator: a tab, semicolon, comma, bar or spaces.
    pub fn new(text: &'a str) -> Self {
        let separator = separator_of(text);
        let top = Self::separated_by(text, separator).top().unwrap_or_default();
        let indent = top.iter().map(|row| row.cells().take_while(|cell| cell.is_empty()).count()).min();
        Self { indent: indent.unwrap_or(0), ..Self::separated_by(text, separator) }
    }

    /// With the given separator.
    pub fn separated_by(text: &'a str, separator: u8) -> Self {
        let text = text.as_bytes();
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text);
        Self { separator, text, reader, indent: 0, raw: ByteRecord::new(), next_line: 1 }
    }

    /// Reads the next row into `row`, or returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let start = self.reader.position().clone();
            let rest = &self.text[start.byte() as usize..];
            let blank = rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            row.line = start.line() as usize + blank.filter(|&&byte| byte == b'\n').count();
            // A line of nothing but separators would cost eight bytes for each.
            if rest.get(..50_000_000).is_some_and(|start| !start.contains(&b'\n')) {
                return Err(Error::new(format!("Line {} is longer than 50 MB.", row.line)));
            }
            let has_blanks = self.separator == b' ' || self.indent > 0;
            let record = if has_blanks { &mut self.raw } else { &mut row.record };
            if !self.reader.read_byte_record(record).map_err(|error| Error::new(error.to_string()))? {
                return Ok(false);
            }
            if has_blanks {
                self.remove_blanks(&mut row.record);
            }
            if !row.is_empty() {
                limits::COLUMNS.check(row.len())?;
                self.check_quotes(row)?;
                row.follows_gap = row.line > self.next_line;
                self.next_line = row.line + 1;
                return Ok(true);
            }
        }
    }

    /// Enough rows to judge the file by.
    pub fn top(&mut self) -> Result<Vec<Row>> {
        self.take(SAMPLE)
    }

    /// Up to `count` more rows.
    pub fn take(&mut self, count: usize) -> Result<Vec<Row>> {
        let (mut rows, mut row) = (Vec::new(), Row::default());
        while rows.len() < count && self.read(&mut row)? {
            limits::ROWS.check(rows.len())?;
            rows.push(row.clone());
        }
        Ok(rows)
    }

    fn remove_blanks(&self, record: &mut ByteRecord) {
        record.clear();
        if self.separator == b' ' {
            record.extend(
                self.raw
                    .iter()
                    .flat_map(|cell| cell.split(|&byte| byte == b'\t'))
                    .filter(|cell| !cell.is_empty()),
            );
        } else {
            record.extend(self.raw.iter().skip(self.indent));
        }
    }

    /// A quote left open swallows the rows below it, which shows as a cell of lines and separators.
    fn check_quotes(&self, row: &Row) -> Result<()> {
        let swallows = |cell: &[u8]| {
            let below = cell.iter().skip_while(|&&byte| byte != b'\n');
            below.filter(|&&byte| byte == self.separator).count() >= row.len().max(2) - 1
        };
        if self.reader.position().line() as usize > row.line + 1 && row.record.iter().any(swallows) {
            return Err(Error::new(format!(
                "Line {} opens a quotation mark that it does not close.",
                row.line
            )));
        }
        Ok(())
    }
}

/// The true separator is in the header as well as the rows, unlike decimal commas or punctuation in
/// a title; so the longest unbroken run of rows wins, then the most rows of one width.
fn separator_of(text: &str) -> u8 {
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

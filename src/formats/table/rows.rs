//! Splitting text into rows of cells, whatever separates them.

use std::ops::Range;

use csv_core::ReadFieldResult;

use super::{Row, separator::separator_of};
use crate::{
    Error, Result,
    formats::{limits, split::pieces},
};

/// How many rows are enough to judge a file by.
pub(super) const SAMPLE: usize = 40;
/// Rows of this many cells are no titles, and a few of them are enough.
const WIDE: usize = 10_000;
const WIDE_SAMPLE: usize = 10;

/// The rows of a text that are not empty.
pub struct Rows<'a> {
    /// Between cells. A space stands for any run of spaces and tabs.
    pub separator: u8,
    /// What has not been read.
    rest: &'a str,
    /// The line on which `rest` starts.
    line: usize,
    /// The line below the first of the last row.
    next_line: usize,
    /// For rows with quotation marks that do more than enclose a plain cell.
    csv: Option<Box<csv_core::Reader>>,
    /// Blank columns to the left of everything.
    indent: usize,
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
        Self { separator, rest: text, line: 1, next_line: 1, csv: None, indent: 0 }
    }

    /// Reads the next row into `row`, or returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            self.advance(self.rest.bytes().take_while(|byte| matches!(byte, b'\r' | b'\n')).count());
            row.line = self.line;
            row.text.clear();
            row.spans.clear();
            if self.rest.is_empty() {
                return Ok(false);
            }
            let end = memchr::memchr2(b'\r', b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
            let (line, rest) = self.rest.split_at(end);
            let is_plain = self.split(line, &mut row.spans);
            if is_plain {
                row.text.push_str(line);
                self.rest = rest;
            } else {
                self.read_quoted(row);
            }
            limits::COLUMNS.check(row.len())?;
            row.spans.drain(..self.indent.min(row.len()));
            if !row.is_empty() {
                if !is_plain {
                    self.check_quotes(row)?;
                }
                row.follows_gap = row.line > self.next_line;
                self.next_line = row.line + 1;
                return Ok(true);
            }
        }
    }

    /// Enough rows to judge the file by.
    pub fn top(&mut self) -> Result<Vec<Row>> {
        let (mut rows, mut row, mut wide) = (Vec::new(), Row::default(), 0);
        while rows.len() < SAMPLE && wide < WIDE_SAMPLE && self.read(&mut row)? {
            wide += usize::from(row.len() >= WIDE);
            rows.push(row.clone());
        }
        Ok(rows)
    }

    /// All the rows of a table of labels.
    pub fn all(mut self) -> Result<Vec<Row>> {
        let (mut rows, mut row, mut cells) = (Vec::new(), Row::default(), 0);
        while self.read(&mut row)? {
            cells += row.len();
            limits::ROWS.check(rows.len())?;
            limits::LABELS.check(cells)?;
            rows.push(row.clone());
        }
        Ok(rows)
    }

    fn advance(&mut self, bytes: usize) {
        let (read, rest) = self.rest.split_at(bytes);
        self.line += read.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    /// Finds the cells of a line, and says whether its quotation marks all enclose one of them.
    fn split(&self, line: &str, spans: &mut Vec<Range<u32>>) -> bool {
        let (most, bytes) = (limits::COLUMNS.most + 1, line.as_bytes());
        if self.separator == b' ' {
            spans.extend(pieces(line, *b" \t").filter(|piece| !piece.is_empty()).take(most).map(span));
        } else {
            spans.extend(pieces(line, [self.separator]).take(most).map(span));
        }
        let mut quotes = memchr::memchr_iter(b'"', bytes).count();
        for span in spans.iter_mut() {
            if quotes == 0 {
                break;
            }
            if let [b'"', inside @ .., b'"'] = &bytes[span.start as usize..span.end as usize]
                && !(inside.is_empty() && self.separator == b' ')
            {
                *span = span.start + 1..span.end - 1;
                quotes -= 2;
            }
        }
        quotes == 0
    }

    fn read_quoted(&mut self, row: &mut Row) {
        let (mut text, mut buffer) = (std::mem::take(&mut row.text).into_bytes(), [0; 256]);
        let (mut used, mut start, mut is_last) = (0, 0, false);
        row.spans.clear();
        let build = || csv_core::ReaderBuilder::new().delimiter(self.separator).build().into();
        let csv = self.csv.get_or_insert_with(build);
        while !is_last && row.len() <= limits::COLUMNS.most {
            let (outcome, read, written) = csv.read_field(&self.rest.as_bytes()[used..], &mut buffer);
            used += read;
            text.extend_from_slice(&buffer[..written]);
            is_last = match outcome {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => true,
            };
            let is_spaced = self.separator == b' ';
            for cell in text[start..].split(|&byte| is_spaced && byte == b'\t') {
                let is_kept = !(is_spaced && cell.is_empty()) && row.len() <= limits::COLUMNS.most;
                row.spans.extend(is_kept.then(|| span(start..start + cell.len())));
                start += cell.len() + 1;
            }
            start = text.len();
        }
        // Only separators and quotation marks were taken out, so it is still text.
        row.text = String::from_utf8(text).unwrap_or_default();
        self.advance(used);
    }

    /// A quote left open swallows the rows below it, which shows as a cell of lines and separators.
    fn check_quotes(&self, row: &Row) -> Result<()> {
        let swallows = |cell: &[u8]| {
            let below = cell.iter().skip_while(|&&byte| byte != b'\n');
            below.filter(|&&byte| byte == self.separator).count() >= row.len().max(2) - 1
        };
        if self.line > row.line + 1 && row.raw_cells().any(swallows) {
            return Err(Error::new(format!(
                "Line {} opens a quotation mark that it does not close.",
                row.line
            )));
        }
        Ok(())
    }
}

fn span(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

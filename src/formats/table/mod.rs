//! The one table reader: CSV with any separator, text aligned with spaces, or a workbook's sheet.

mod codes;
mod column;
mod header;
mod number;
mod row;
mod rows;
mod separator;

pub use column::Column;
use column::ColumnsBuilder;
pub use number::{is_missing, is_number, is_unnamed};
pub use row::Row;
pub use rows::Rows;

use super::{NameIndex, limits, text};
use crate::{
    Error, Result,
    words::{choices, counted, quoted},
};

/// Named columns of text. Titles above the header, a row of units, empty rows, and totals or notes
/// below the last row are left out.
///
/// ```
/// let table = riffle::formats::Table::read(b"Spring survey\n\nid;Mass (g)\n007;1,5\n7;NA\n", "")?;
/// assert_eq!(table.columns[0].get(0), "007");
/// assert_eq!(table.numbers(table.column("mass_g")?)?, [Some(1.5), None]);
/// assert_eq!(table.line(1), 5);
/// # Ok::<(), riffle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// From left to right, all of one length.
    pub columns: Vec<Column>,
    /// What was skipped or assumed.
    pub notices: Vec<String>,
    /// The line and number of cells of the shortest row, if that is shorter than the header.
    pub(super) shortest: Option<(usize, usize)>,
    /// Whether some row ends in a blank cell, so that the file's writer does not leave those out.
    pub(super) has_trailing_blanks: bool,
    lines: Vec<u32>,
    separator: u8,
}

impl Table {
    /// Reads a file; `sheet` chooses among a workbook's sheets, and may be empty.
    pub fn read(bytes: &[u8], sheet: &str) -> Result<Self> {
        Self::parse(&text::decode(bytes, sheet)?)
    }

    /// Reads text whose header is its first row as wide as the data.
    pub fn parse(text: &str) -> Result<Self> {
        let mut rows = Rows::new(text);
        Self::from_rows(&rows.top()?, rows)
    }

    /// The headers alone, without the cost of reading the rows.
    pub fn headers(bytes: &[u8], sheet: &str) -> Result<Vec<String>> {
        let top = Rows::new(&text::decode(bytes, sheet)?).top()?;
        Ok(Self::from_rows(&top, Rows::new(""))?.columns.into_iter().map(|column| column.name).collect())
    }

    /// The table whose header is among `top`, and whose other rows are `rows`.
    pub(super) fn from_rows(top: &[Row], rows: Rows) -> Result<Self> {
        let [header, below @ ..] = &top[header::find(top)..] else {
            return Err(Error::new("The file is empty."));
        };
        Self::below_header(header, below, rows)
    }

    /// The table whose rows are `first` and then `rest`.
    pub(super) fn below_header(header: &Row, first: &[Row], mut rest: Rows) -> Result<Self> {
        let first = &first[usize::from(first.first().is_some_and(header::is_units))..];
        let mut names: Vec<&str> = header.cells().collect();
        let longer = first.iter().filter(|row| row.extent() > names.len());
        if 2 * longer.clone().count() > first.len() {
            let is_one_short = longer.clone().all(|row| row.extent() == names.len() + 1);
            if is_one_short && !names[1..].contains(&"") && !names[0].is_empty() {
                names.insert(0, "");
            } else {
                names.resize(longer.map(Row::extent).max().unwrap_or(0), "");
            }
        }
        let mut builder = TableBuilder::new(names.len())?;
        // Totals, and lone cells below a gap, are notes if no data follows, so they wait here.
        let (mut notes, mut noted) = (Vec::<Row>::new(), 0);
        let mut add = |row: &Row| {
            if row.get(0) == header.get(0)
                && row.cells().take(row.extent()).eq(header.cells().take(header.extent()))
            {
                return Ok(());
            }
            let is_lone = names.len() > 1 && row.get(1).is_empty() && row.extent() == 1;
            if is_lone && row.get(0).starts_with('#') {
                return Ok(());
            }
            if (is_lone && (row.follows_gap || row.len() == 1 || !notes.is_empty())) || header::is_total(row)
            {
                notes.push(row.clone());
                noted += row.len();
                return limits::ROWS.check(notes.len()).and(limits::LABELS.check(noted));
            }
            notes.drain(..).try_for_each(|row| builder.push_row(&row))?;
            builder.push_row(row)
        };
        first.iter().try_for_each(&mut add)?;
        let mut row = Row::default();
        while rest.read(&mut row)? {
            add(&row)?;
        }
        let mut table = builder.finish(&names);
        table.separator = rest.separator;
        table.check_and_trim(header.line, &notes)?;
        Ok(table)
    }

    fn check_and_trim(&mut self, header_line: usize, notes: &[Row]) -> Result<()> {
        if self.is_empty() {
            return Err(Error::new(format!(
                "There are no rows of data below the header on line {header_line}."
            )));
        }
        if let (Some((line, cells)), b' ') = (self.shortest, self.separator) {
            return Err(wrong_width(line, cells, self.columns.len()));
        }
        if let Some(note) = notes.first() {
            let (text, line) = (quoted(note.get(0)), note.line);
            self.notices.push(format!("The text below the table, from line {line} ({text}), was skipped."));
        }
        let is_blank = |column: &Column| column.name.is_empty() && column.values() == [""];
        while self.columns.len() > 1 && self.columns.last().is_some_and(is_blank) {
            self.columns.pop();
        }
        Ok(())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The line of the file, counted from one, that holds `row`.
    pub fn line(&self, row: usize) -> usize {
        self.lines[row] as usize
    }

    /// The headers.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// The column called `name`, ignoring case and punctuation if only one column then fits.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names().position(|own| own == name).or_else(|| NameIndex::new(self.names()).find(name))
    }

    /// [`Table::find`], or an error that lists the columns.
    pub fn column(&self, name: &str) -> Result<usize> {
        self.find(name).ok_or_else(|| {
            let names = choices(self.names().filter(|name| !name.is_empty()));
            Error::new(format!("There is no column {}. Choose {names}.", quoted(name)))
        })
    }

    /// A column as numbers, with `None` where [`is_missing`].
    ///
    /// # Errors
    /// Names the line of a cell that is no number, or whose comma could mark decimals or thousands.
    pub fn numbers(&self, index: usize) -> Result<Vec<Option<f64>>> {
        let column = &self.columns[index];
        let mark_in = |column: &Column| column.values().iter().find_map(|cell| number::decimal_mark(cell));
        let mark = mark_in(column).or_else(|| self.columns.iter().take(200).find_map(mark_in));
        let fault = |code: usize, problem: &str| {
            let (line, name) = (self.line(column.first_row(code)), quoted(&column.name));
            Error::new(format!("Line {line}: {} in column {name} {problem}.", quoted(&column.values()[code])))
        };
        let mut numbers = Vec::new();
        for (code, cell) in column.values().iter().enumerate() {
            let mark = match mark {
                Some(mark) => mark,
                None if !cell.contains(',') => '.',
                None if self.separator == b';' => ',',
                None if is_number(cell) => {
                    return Err(fault(
                        code,
                        "could have a decimal comma or a thousands mark. Write it without the comma",
                    ));
                }
                None => '.',
            };
            numbers.push(match number::parse(cell, mark) {
                None if is_number(cell) => {
                    return Err(fault(code, "has another decimal mark than the other numbers"));
                }
                None if !is_missing(cell) => return Err(fault(code, "is not a number")),
                number => number,
            });
        }
        Ok(column.look_up(&numbers))
    }
}

/// Builds a table row by row, within the limits.
pub(super) struct TableBuilder {
    columns: ColumnsBuilder,
    table: Table,
}

impl TableBuilder {
    pub fn new(width: usize) -> Result<Self> {
        limits::COLUMNS.check(width)?;
        Ok(Self { columns: ColumnsBuilder::new(width), table: Table::default() })
    }

    /// Adds a row; cells that it lacks are blank, and any past the last column are ignored.
    pub fn push<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        self.table.lines.push(line as u32);
        limits::ROWS.check(self.table.len())?;
        limits::CELLS.check(self.table.len().saturating_mul(self.columns.width()))?;
        self.columns.push(cells);
        limits::VALUES.check(self.columns.values)
    }

    fn push_row(&mut self, row: &Row) -> Result<()> {
        let width = self.columns.width();
        if row.len() > width && row.extent() > width {
            return Err(wrong_width(row.line, row.extent(), width));
        }
        if row.len() < self.table.shortest.map_or(width, |(_, cells)| cells) {
            self.table.shortest = Some((row.line, row.len()));
        }
        self.table.has_trailing_blanks |= row.get(row.len() - 1).is_empty();
        self.push(row.line, row.raw_cells())
    }

    pub fn finish(mut self, names: &[&str]) -> Table {
        self.table.columns = self.columns.finish(names);
        self.table
    }
}

pub(super) fn wrong_width(line: usize, cells: usize, width: usize) -> Error {
    let cause = if cells > width {
        "a cell may hold the separator without quotes"
    } else {
        "a cell is lost or the file is cut short"
    };
    Error::new(format!(
        "Line {line} has {} but the header has {width}: {cause}.",
        counted(cells, "cell", "cells")
    ))
}

//! Result tables, kept as typed columns.

use serde::{Deserialize, Serialize};

use crate::{figure::Format, formats::write::inert, stats::moments::order};

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// Nothing: `null` in JavaScript, blank in CSV. NaN and `None` become this.
    Absent,
    /// A number.
    Number(f64),
    /// Yes or no.
    Flag(bool),
    /// A text.
    Text(&'a str),
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        if number.is_nan() { Self::Absent } else { Self::Number(number) }
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<bool> for Cell<'_> {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl<'a> Cell<'a> {
    /// Its number, or NaN.
    pub fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { f64::NAN }
    }

    /// Its text, or the empty one.
    pub fn text(self) -> &'a str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Cells {
    Numbers(Vec<f64>),
    Flags(Vec<Option<bool>>),
    Texts(Vec<Option<String>>),
}

/// A named column whose values are all of one type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    /// In `snake_case`.
    pub name: String,
    /// How the page writes its numbers.
    pub format: Format,
    cells: Cells,
    each: usize,
}

impl Column {
    /// A column of anything that makes a [`Cell`].
    pub fn new<'a>(name: &str, cells: impl IntoIterator<Item = impl Into<Cell<'a>>>) -> Self {
        let mut column = Self::numbers(name, Vec::new());
        cells.into_iter().for_each(|cell| column.push(cell.into()));
        column
    }

    /// A long column of numbers, taken without a copy.
    pub fn numbers(name: &str, numbers: Vec<f64>) -> Self {
        Self { name: name.to_owned(), format: Format::Auto, cells: Cells::Numbers(numbers), each: 1 }
    }

    /// Each value stands for so many rows. A column shorter than its table also starts over, so a
    /// table of fish by sources stores each name once.
    pub fn each(self, each: usize) -> Self {
        Self { each, ..self }
    }

    fn stored(&self) -> usize {
        match &self.cells {
            Cells::Numbers(cells) => cells.len(),
            Cells::Flags(cells) => cells.len(),
            Cells::Texts(cells) => cells.len(),
        }
    }

    fn push(&mut self, cell: Cell) {
        // Until its first value, a column passes for numbers.
        match (&self.cells, cell) {
            (Cells::Numbers(absent), Cell::Text(_)) => self.cells = Cells::Texts(vec![None; absent.len()]),
            (Cells::Numbers(absent), Cell::Flag(_)) => self.cells = Cells::Flags(vec![None; absent.len()]),
            _ => {}
        }
        let is_present = cell != Cell::Absent;
        match &mut self.cells {
            Cells::Numbers(cells) => cells.push(cell.number()),
            Cells::Flags(cells) => cells.push(is_present.then_some(cell == Cell::Flag(true))),
            Cells::Texts(cells) => cells.push(is_present.then(|| cell.text().to_owned())),
        }
    }

    /// Whether it holds numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self.cells, Cells::Numbers(_))
    }

    /// The value in `row`.
    pub fn cell(&self, row: usize) -> Cell<'_> {
        let Some(index) = row.checked_div(self.each).and_then(|index| index.checked_rem(self.stored()))
        else {
            return Cell::Absent;
        };
        match &self.cells {
            Cells::Numbers(cells) => cells[index].into(),
            Cells::Flags(cells) => cells[index].into(),
            Cells::Texts(cells) => cells[index].as_ref().into(),
        }
    }

    /// The value in `row` as the page shows it.
    pub fn display(&self, row: usize) -> String {
        match self.cell(row) {
            Cell::Absent => String::new(),
            Cell::Number(number) => self.format.write(number),
            Cell::Flag(flag) => if flag { "yes" } else { "no" }.to_owned(),
            Cell::Text(text) => text.to_owned(),
        }
    }

    /// A number for each stored value that sorts as the value does; NaN if absent.
    fn sort_keys(&self) -> Vec<f64> {
        match &self.cells {
            Cells::Numbers(cells) => cells.clone(),
            Cells::Flags(cells) => cells.iter().map(|flag| flag.map_or(f64::NAN, f64::from)).collect(),
            Cells::Texts(cells) => {
                let folded: Vec<_> =
                    cells.iter().map(|text| text.as_deref().map(str::to_lowercase)).collect();
                let mut sorted: Vec<&String> = folded.iter().flatten().collect();
                sorted.sort_unstable();
                let rank = |text: &String| sorted.partition_point(|&other| other < text) as f64;
                folded.iter().map(|text| text.as_ref().map_or(f64::NAN, rank)).collect()
            }
        }
    }
}

/// A tidy table.
///
/// ```
/// # use riffle::views::Table;
/// let mut table = Table::new("size", "Residents excluded", &["design", "rate", "se"]);
/// table.push(&["8x5".into(), 0.29.into(), f64::NAN.into()]);
/// assert_eq!(table.csv(0..1), "design,rate,se\n8x5,0.29,\n");
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    /// Its key in `result.tables`.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// Whether the page shows it without a click.
    pub is_open: bool,
    /// Its columns.
    pub columns: Vec<Column>,
}

impl Table {
    /// A table to be filled row by row.
    pub fn new(name: &str, title: &str, columns: &[&str]) -> Self {
        Self::of(name, title, columns.iter().map(|name| Column::numbers(name, Vec::new())).collect())
    }

    /// A table of finished columns.
    pub fn of(name: &str, title: &str, columns: Vec<Column>) -> Self {
        Self { name: name.to_owned(), title: title.to_owned(), is_open: false, columns }
    }

    /// Shown without a click.
    pub fn open(self) -> Self {
        Self { is_open: true, ..self }
    }

    /// With the numbers of these columns written in `format`.
    pub fn format(mut self, columns: &[&str], format: Format) -> Self {
        let named = self.columns.iter_mut().filter(|column| columns.contains(&column.name.as_str()));
        named.for_each(|column| column.format = format);
        self
    }

    /// Adds a row, which has a cell for each column.
    pub fn push(&mut self, row: &[Cell]) {
        assert_eq!(row.len(), self.columns.len());
        self.columns.iter_mut().zip(row).for_each(|(column, &cell)| column.push(cell));
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.columns.iter().map(|column| column.stored() * column.each).max().unwrap_or(0)
    }

    /// The value in `row` of the column called `name`.
    pub fn cell(&self, row: usize, name: &str) -> Cell<'_> {
        self.columns.iter().find(|column| column.name == name).map_or(Cell::Absent, |column| column.cell(row))
    }

    /// The number in column `name` of the first row that has all these texts; NaN if none has.
    pub fn lookup(&self, texts: &[(&str, &str)], name: &str) -> f64 {
        let matches =
            |&row: &usize| texts.iter().all(|(column, text)| self.cell(row, column).text() == *text);
        (0..self.rows()).find(matches).map_or(f64::NAN, |row| self.cell(row, name).number())
    }

    /// The rows whose texts hold every word of `filter`, sorted by a column, downwards if so
    /// flagged. Absent values come last either way.
    pub fn arrange(&self, filter: &str, sort: Option<(usize, bool)>) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.rows()).collect();
        for word in filter.to_lowercase().split_whitespace() {
            let texts = self.columns.iter().filter(|column| !column.is_numeric() && column.stored() > 0);
            let holds =
                |column: &Column, index| column.display(index * column.each).to_lowercase().contains(word);
            let hits: Vec<(usize, Vec<bool>)> = texts
                .map(|column| (column.each, (0..column.stored()).map(|index| holds(column, index)).collect()))
                .collect();
            rows.retain(|row| hits.iter().any(|(each, hits)| hits[row / each % hits.len()]));
        }
        let Some((column, downwards)) = sort.and_then(|(index, down)| Some((self.columns.get(index)?, down)))
        else {
            return rows;
        };
        let stored = column.sort_keys();
        let key = |row: &usize| match stored.get(row / column.each % stored.len().max(1)) {
            Some(key) if !key.is_nan() => {
                if downwards {
                    -key
                } else {
                    *key
                }
            }
            _ => f64::NAN,
        };
        order(&rows.iter().map(key).collect::<Vec<_>>()).into_iter().map(|index| rows[index]).collect()
    }

    /// These rows as CSV with every digit, after the header if they start at the top.
    pub fn csv(&self, rows: std::ops::Range<usize>) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write =
            |fields: &mut dyn Iterator<Item = String>| writer.write_record(fields).expect("rows are equal");
        if rows.start == 0 {
            write(&mut self.columns.iter().map(|column| inert(&column.name).into()));
        }
        for row in rows.start..rows.end.min(self.rows()) {
            write(&mut self.columns.iter().map(|column| match column.cell(row) {
                Cell::Absent => String::new(),
                Cell::Number(number) if number != 0.0 && number.abs() < 1e-5 => format!("{number:e}"),
                Cell::Number(number) => number.to_string(),
                Cell::Flag(flag) => if flag { "TRUE" } else { "FALSE" }.to_owned(),
                Cell::Text(text) => inert(text).into(),
            }));
        }
        String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
    }
}

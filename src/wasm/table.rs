//! A result table, read a piece at a time.

use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::{packing::unpack, to_js};
use crate::views::{Cell, Table};

/// An unpacked table, with the order in which its rows are shown.
#[wasm_bindgen]
pub struct Sheet {
    table: Table,
    arranged: Option<Vec<usize>>,
}

#[wasm_bindgen]
impl Sheet {
    /// Unpacks a table.
    #[wasm_bindgen(constructor)]
    pub fn new(table: &[u8]) -> Self {
        Self { table: unpack(table), arranged: None }
    }

    /// Every value of a column.
    pub fn column(&self, index: usize) -> Array {
        let column = &self.table.columns[index];
        let cells = (0..self.table.rows()).map(|row| match column.cell(row) {
            Cell::Absent => JsValue::NULL,
            Cell::Number(number) => number.into(),
            Cell::Flag(flag) => flag.into(),
            Cell::Text(text) => text.into(),
        });
        cells.collect()
    }

    /// Filters and sorts the rows shown, and gives their number.
    pub fn arrange(&mut self, filter: &str, column: Option<usize>, downwards: bool) -> usize {
        let sort = column.map(|column| (column, downwards));
        self.arranged = (sort.is_some() || !filter.is_empty()).then(|| self.table.arrange(filter, sort));
        self.arranged.as_ref().map_or(self.table.rows(), Vec::len)
    }

    /// Some of the rows shown, as text.
    pub fn page(&self, start: usize, count: usize) -> JsValue {
        let rows = (start..self.table.rows()).take(count);
        let rows =
            rows.filter_map(|row| self.arranged.as_ref().map_or(Some(row), |rows| rows.get(row).copied()));
        let cells = |row| self.table.columns.iter().map(|column| column.display(row)).collect();
        to_js(&rows.map(cells).collect::<Vec<Vec<String>>>())
    }

    /// Some rows as CSV, after the header if they start at the top.
    pub fn csv(&self, start: usize, end: usize) -> String {
        self.table.csv(start..end)
    }
}

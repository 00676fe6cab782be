//! Small tables that give names a label: fish their population, or sources their reporting unit.

use super::{NameIndex, Names, Role, Row, Rows, columns::role_by_name, is_unnamed, text};
use crate::{
    Error, Result,
    words::{listed, quoted},
};

/// A table, with or without a header, matched to some names.
#[derive(Debug)]
pub struct Lookup {
    header: Row,
    key_column: usize,
    /// The rows about each name.
    rows: Vec<Vec<Row>>,
}

impl Lookup {
    /// Reads a table in which one column, whichever fits best, holds some of `names`.
    pub fn read(bytes: &[u8], names: &Names) -> Result<Self> {
        let all = Rows::new(&text::decode(bytes, "")?).all()?;
        let index = NameIndex::new(names.iter());
        let found = |column: usize| {
            all.iter().filter_map(|row| index.find(row.get(column))).collect::<foldhash::HashSet<_>>().len()
        };
        let width = all.iter().map(Row::len).max().unwrap_or(0).min(100);
        let (matches, key_column) = (0..width)
            .rev()
            .map(|column| (found(column), column))
            .max_by_key(|best| best.0)
            .unwrap_or_default();
        if matches == 0 || width < 2 {
            return Err(Error::new(format!(
                "The table needs a column of names such as {} and a column of labels beside it.",
                listed(names.iter().take(3))
            )));
        }
        let above = all.iter().take_while(|row| index.find(row.get(key_column)).is_none());
        let header = above
            .filter(|row| row.filled() > 1)
            .find(|row| row.cells().any(|cell| role_by_name(cell).is_some()));
        let mut lookup = Self {
            header: header.cloned().unwrap_or_default(),
            key_column,
            rows: vec![Vec::new(); names.len()],
        };
        // A name that the table has exactly takes no rows that merely resemble it.
        let exact: Names = all.iter().map(|row| row.get(key_column)).collect();
        for row in &all {
            let key = row.get(key_column);
            let name = index
                .find_exact(key)
                .or_else(|| index.find(key).filter(|&name| exact.find(&names[name]).is_none()));
            name.into_iter().for_each(|name| lookup.rows[name].push(row.clone()));
        }
        Ok(lookup)
    }

    /// The column whose header names `role`.
    pub fn column(&self, role: Role) -> Option<usize> {
        let ranks = self.header.cells().enumerate().filter_map(|(column, name)| match role_by_name(name) {
            Some((own, rank)) if own == role && column != self.key_column => Some((rank, column)),
            _ => None,
        });
        ranks.min().map(|(_, column)| column)
    }

    /// The label of each name, blank if it has none, from the column headed as `role` or else the one
    /// beside the names.
    pub fn labels(&self, role: Role) -> Result<Vec<&str>> {
        let is_last = self.rows.iter().flatten().all(|row| row.extent() <= self.key_column + 1);
        let beside = if is_last { self.key_column.saturating_sub(1) } else { self.key_column + 1 };
        let column = self.column(role).unwrap_or(beside);
        let mut labels = Vec::new();
        for rows in &self.rows {
            let label = rows.first().map_or("", |row| row.get(column));
            if let Some(other) = rows.iter().find(|row| row.get(column) != label) {
                return Err(Error::new(format!(
                    "Line {} puts {} in {}, but line {} puts it in {}.",
                    other.line,
                    quoted(other.get(self.key_column)),
                    quoted(other.get(column)),
                    rows[0].line,
                    quoted(label)
                )));
            }
            labels.push(if is_unnamed(label) { "" } else { label });
        }
        Ok(labels)
    }
}

//! Inferring a STRUCTURE file's layout from its first rows.

use super::{MOST_LABELS, Matrix};
use crate::formats::{
    Layout, Row,
    columns::{paired, role_by_name},
    is_missing, is_number,
};

fn is_fish(row: &Row) -> bool {
    let is_allele = |cell: &str| cell.parse::<i32>().is_ok() || (is_missing(cell) && !cell.is_empty());
    row.extent() > 2
        && !row.get(0).is_empty()
        && role_by_name(row.get(0)).is_none()
        && row.cells().take(row.extent()).skip(2).filter(|cell| !cell.is_empty()).all(is_allele)
}

/// A row of phase information, which has a probability for each locus and no labels.
pub fn is_phases(row: &Row, width: usize) -> bool {
    row.filled() < width
        && row.cells().any(|cell| cell.contains('.'))
        && row.cells().all(|cell| cell.is_empty() || is_number(cell))
}

impl<'a> Matrix<'a> {
    /// The shape of the file that starts with `top`, if it is a STRUCTURE file.
    pub fn find(top: &'a [Row], layout: Layout) -> Option<Self> {
        let width = top.iter().filter(|row| is_fish(row)).map(Row::extent).max()?;
        let first = top.iter().position(|row| row.extent() == width && is_fish(row))?;
        let fish: Vec<&Row> = top[first..].iter().filter(|row| !is_phases(row, width)).collect();
        let pairs = fish.chunks_exact(2);
        let changes = pairs
            .clone()
            .zip(pairs.clone().skip(1))
            .filter(|(one, next)| one[0].get(0) != next[0].get(0))
            .count();
        let is_paired = fish.len() > 3
            && pairs.clone().all(|pair| pair[0].get(0) == pair[1].get(0))
            && 2 * changes >= pairs.len();
        let rows_per_fish = match layout {
            Layout::Auto => is_paired.then_some(2),
            Layout::StructureOneRow => Some(1),
            Layout::StructureTwoRows => Some(2),
            _ => return None,
        };
        let mut matrix =
            Self { first_line: top[first].line, width, loci: Vec::new(), labels: Vec::new(), rows_per_fish };
        // Rows of recessive alleles and of map distances may lie below the names, and are as wide.
        let above: Vec<&Row> = top[..first].iter().filter(|row| !row.get(0).starts_with('#')).collect();
        let nearest = above.last().map_or(0, |row| row.filled());
        let is_numeric = |row: &&&Row| {
            row.filled() == nearest && row.cells().all(|cell| cell.is_empty() || is_number(cell))
        };
        let numeric = above.iter().rev().take_while(is_numeric).count();
        let named = above.len().checked_sub(numeric + 1).filter(|&index| above[index].filled() == nearest);
        let header = above.iter().find(|row| {
            row.extent() + 1 >= width
                && row.cells().take(MOST_LABELS).any(|name| role_by_name(name).is_some())
        });
        match header.or(above.get(named.unwrap_or(above.len() - numeric))) {
            Some(names) => matrix.take_names(names, layout).then_some(matrix),
            None => Some(matrix),
        }
    }

    /// Whether `row` is one that a STRUCTURE file may have above its fish: names of loci, or a title.
    fn take_names(&mut self, row: &'a Row, layout: Layout) -> bool {
        let names: Vec<&str> = row.cells().filter(|name| !name.is_empty()).collect();
        if row.extent() + 1 >= self.width && !row.get(0).is_empty() && names.len() + 1 != self.width
            || names.len() == self.width
        {
            // A full header is a plain table's, unless fish take two rows and loci one column.
            let has_pairs = (0..row.len()).any(|column| {
                paired(row.get(column), row.get(column + 1), row.get(column + 2)).is_some()
                    && column + 1 < self.width
                    && column > 1
            });
            if self.rows_per_fish != Some(2)
                || (has_pairs && layout == Layout::Auto)
                || names.len() != self.width
            {
                return false;
            }
            let is_label =
                |name: &&&str| role_by_name(name).is_some() || name.to_lowercase().starts_with("pop");
            let labels = 1 + names[1..].iter().take_while(is_label).count();
            (self.labels, self.loci) = (names[..labels].to_vec(), names[labels..].to_vec());
            return !self.loci.is_empty();
        }
        let columns_each = if self.rows_per_fish == Some(2) { 1 } else { 2 };
        let labels =
            self.width.checked_sub(columns_each * names.len()).filter(|&labels| labels <= MOST_LABELS);
        let indent = row.cells().take_while(|name| name.is_empty()).count();
        if labels.is_some_and(|labels| indent == labels || row.extent() + 1 < self.width || columns_each == 1)
            && role_by_name(names[0]).is_none()
        {
            self.rows_per_fish.get_or_insert(1);
            self.loci = names;
            return true;
        }
        self.rows_per_fish.is_some() && 2 * names.len() < self.width
    }
}

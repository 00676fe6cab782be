//! The true classes of the fish in a file of posteriors.

use super::{Posteriors, generation};
use crate::{
    Error, Result,
    formats::{Names, Row, Rows, prefix, text},
    stats::moments::argmax,
    words::counted,
};

impl Posteriors {
    /// Takes the true classes from a list with a line for each fish: its class, or a name that starts with
    /// it, as in `F1_12`. If another column names the fish, that joins the files; otherwise their order does.
    pub fn set_truth(&mut self, bytes: &[u8]) -> Result<()> {
        let text = text::decode(bytes, "")?;
        let mut rows = Rows::new(&text).all()?;
        let is_class = |cell: &str| generation(cell).is_some() || self.classes.find(cell).is_some();
        let heading = rows.iter().position(|row| row.cells().any(is_class)).unwrap_or(rows.len());
        rows.drain(..heading);
        let columns = 0..rows.first().map_or(0, Row::len).min(50);
        let cells = |column: usize| rows.iter().map(move |row| row.get(column));
        // Of two columns that both tell the class, the one of bare classes has fewer distinct values.
        let merit = |column: usize| {
            let distinct: Names = cells(column).collect();
            cells(column).filter(|cell| is_class(cell)).count() as f64 + 1.0 / distinct.len() as f64
        };
        let truth = argmax(&columns.clone().map(merit).collect::<Vec<_>>());
        let row_of_each_fish = |column: usize| -> Option<Vec<usize>> {
            let names: Names = cells(column).collect();
            self.fish
                .iter()
                .map(|fish| names.find(&fish.name).filter(|_| names.len() == rows.len()))
                .collect()
        };
        let in_order = || (rows.len() == self.fish.len()).then(|| (0..rows.len()).collect());
        let Some(places) = columns.into_iter().find_map(row_of_each_fish).or_else(in_order) else {
            let (given, fish) =
                (counted(rows.len(), "class", "classes"), counted(self.fish.len(), "fish", "fish"));
            return Err(Error::new(format!(
                "The list gives {given} for {fish}. It needs a line for each fish, with a class such as pure-0, F1 or BC1."
            )));
        };
        // "P1" and "pure-0" are classes whole; "F1_12" and "Pure_PopA_3" are numbered fish.
        let distinct: Names = cells(truth).collect();
        let is_numbered = distinct.len() > self.classes.len() && 2 * distinct.len() > rows.len();
        for (fish, place) in self.fish.iter_mut().zip(places) {
            let cell = rows[place].get(truth);
            fish.truth = if is_numbered { prefix(cell) } else { cell }.to_owned();
        }
        Ok(())
    }
}

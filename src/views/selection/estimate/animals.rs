//! Finding the column that names the animals, and each animal's rows.

use super::{
    form::{ANIMAL, FITNESS_ANIMAL},
    sheet::Sheet,
};
use crate::{
    Result,
    formats::{NameIndex, is_unnamed},
};

/// Names of identifier columns, the likeliest first.
const NAMES: [&str; 3] = [
    "id animal animalid individual individualid indiv individ ind indid subject subjectid",
    "*id id* animal* individual*",
    "*tag* *ring* band* name *code",
];

/// The animals of a table.
pub struct Animals {
    pub column: usize,
    pub names: Vec<String>,
    /// Each animal's rows.
    pub rows: Vec<Vec<usize>>,
}

impl Animals {
    /// Those of the assays. Of several likely columns, the animals' is the finest that has repeats.
    pub fn assayed(sheet: &Sheet) -> Result<Self> {
        let distinct = |index: usize| sheet.column(index).values().len();
        let could_be = |index: usize| {
            let column = sheet.column(index);
            let is_repeat = |(name, count): (&String, usize)| count > 1 && !is_unnamed(name);
            distinct(index) >= 10 && column.values().iter().zip(column.counts()).any(is_repeat)
        };
        let all = sheet.columns(&|_| true);
        let mut likely = sheet.best_named(&sheet.columns(&could_be), &NAMES);
        likely = likely.into_iter().rev().max_by_key(|&index| distinct(index)).into_iter().collect();
        if likely.is_empty() {
            likely = sheet.best_named(&all, &NAMES[..2]);
        }
        if likely.is_empty() {
            likely.extend(all.first().filter(|&&index| could_be(index) && !sheet.is_numeric(index)));
        }
        let column = sheet.required(&ANIMAL, "the animals' names", &all, &likely)?;
        let names = sheet.column(column).values();
        let mut rows = vec![Vec::new(); names.len()];
        (0..sheet.table.len()).for_each(|row| rows[sheet.column(column).code(row)].push(row));
        let (names, rows) = names.iter().cloned().zip(rows).filter(|(name, _)| !is_unnamed(name)).unzip();
        Ok(Self { column, names, rows })
    }

    /// The same animals in a second table, by the column that names most of them.
    /// Also gives the names there that are not theirs.
    pub fn joined(&self, sheet: &Sheet) -> Result<(Self, Vec<String>)> {
        let index = NameIndex::new(&self.names);
        let matches =
            |column: usize| sheet.column(column).values().iter().filter_map(|name| index.find(name)).count();
        let (all, sharing) = (sheet.columns(&|_| true), sheet.columns(&|column| matches(column) > 0));
        // Row numbers match numbered animals too, so a likely name comes before the most matches.
        let named = sheet.best_named(&sharing, &NAMES[..2]);
        let best = if named.is_empty() { sharing } else { named }
            .into_iter()
            .rev()
            .max_by_key(|&column| matches(column));
        let likely = best.map_or_else(|| sheet.best_named(&all, &NAMES), |best| vec![best]);
        let column =
            sheet.required(&FITNESS_ANIMAL, "the animals' names in the fitness file", &all, &likely)?;

        let names = sheet.column(column).values();
        let animals: Vec<Option<usize>> = names.iter().map(|name| index.find(name)).collect();
        if animals.iter().all(Option::is_none) {
            let problem = "is not an assayed animal, and nor is any other name there. Check `fitness_animal`";
            return Err(sheet.fault(0, column, problem).at(FITNESS_ANIMAL.name));
        }
        let mut rows = vec![Vec::new(); self.names.len()];
        for row in 0..sheet.table.len() {
            if let Some(animal) = animals[sheet.column(column).code(row)] {
                rows[animal].push(row);
            }
        }
        let strangers =
            names.iter().zip(animals).filter(|(name, animal)| animal.is_none() && !is_unnamed(name));
        Ok((
            Self { column, names: self.names.clone(), rows },
            strangers.map(|(name, _)| name.clone()).collect(),
        ))
    }

    /// Whether some animal has two different values in a column.
    pub fn vary_in(&self, sheet: &Sheet, index: usize) -> bool {
        let column = sheet.column(index);
        self.rows.iter().any(|rows| {
            let mut cells = rows.iter().map(|&row| column.get(row)).filter(|cell| !is_unnamed(cell));
            cells.next().is_some_and(|first| cells.any(|cell| cell != first))
        })
    }
}

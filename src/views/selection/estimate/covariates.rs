//! The covariates that the user picks, as columns of numbers.

use super::{
    animals::Animals,
    form::{CATEGORICAL, COVARIATES},
    sheet::Sheet,
};
use crate::{
    Error, Result,
    formats::{Names, is_unnamed},
    words::quoted,
};

/// The most effects, and the most effects times assays.
const MOST_TERMS: usize = 100;
const MOST_CELLS: usize = 10_000_000;

/// One covariate, by row of the assays.
pub struct Covariate {
    pub name: String,
    /// Its number, or the place of its category among `levels`; NaN where it is missing.
    pub values: Vec<f64>,
    levels: Option<Vec<String>>,
}

/// Offers the columns of all `sheets`, of which the first holds the assays, but for those `taken`.
pub fn offer(sheets: &[(&Sheet, &Animals)], taken: &[&str]) {
    let first = sheets[0].0;
    let others =
        |(sheet, animals): &(&Sheet, &Animals)| sheet.names(&sheet.columns(&|index| index != animals.column));
    let names: Names =
        sheets.iter().flat_map(others).filter(|name| !taken.contains(&name.as_str())).collect();
    first.runner.offer(&COVARIATES, names.into_vec(), Vec::new());
    first.runner.offer(&CATEGORICAL, first.parameters.texts(&COVARIATES).to_vec(), Vec::new());
}

/// Reads the chosen covariates, each from the first of the `sheets` that has it.
pub fn read(sheets: &[(&Sheet, &Animals)], taken: &[&str]) -> Result<Vec<Covariate>> {
    let (assays, assayed) = sheets[0];
    let read = |name: &String| {
        let &(sheet, animals) =
            sheets.iter().find(|(sheet, _)| sheet.table.find(name).is_some()).unwrap_or(&sheets[0]);
        let index = sheet.table.column(name)?;
        let name = sheet.column(index).name.clone();
        if index == animals.column || taken.contains(&name.as_str()) {
            return Err(Error::new(format!(
                "{} is the animal, score or fitness, so it cannot be a covariate.",
                quoted(&name)
            )));
        }
        let is_listed =
            sheet.parameters.texts(&CATEGORICAL).iter().any(|listed| sheet.table.find(listed) == Some(index));
        let (own, levels) = if is_listed || !sheet.is_numeric(index) {
            categories(sheet, index)
        } else {
            (sheet.numbers(index)?, None)
        };
        let mut values = vec![f64::NAN; assays.table.len()];
        if !animals.vary_in(sheet, index) {
            // What never changes, such as sex, may be written on just one of an animal's rows.
            for (rows, assay_rows) in animals.rows.iter().zip(&assayed.rows) {
                let value = rows.iter().map(|&row| own[row]).find(|value| !value.is_nan());
                assay_rows.iter().for_each(|&row| values[row] = value.unwrap_or(f64::NAN));
            }
        } else if sheet.file == assays.file {
            values = own;
        } else {
            return Err(Error::new(format!(
                "{} changes within an animal, so it must be a column of the assays.",
                quoted(&name)
            )));
        }
        Ok(Covariate { name, values, levels })
    };
    assays
        .parameters
        .texts(&COVARIATES)
        .iter()
        .map(|name| read(name).map_err(|error| error.at(COVARIATES.name)))
        .collect()
}

/// Each row's category, ignoring letter case, and the categories as first written.
fn categories(sheet: &Sheet, index: usize) -> (Vec<f64>, Option<Vec<String>>) {
    let (column, mut folded, mut levels) = (sheet.column(index), Names::default(), Vec::new());
    let mut place = |cell: &String| {
        let place = folded.add(&cell.to_lowercase());
        levels.extend((place == levels.len()).then(|| cell.clone()));
        place as f64
    };
    let places: Vec<f64> =
        column.values().iter().map(|cell| if is_unnamed(cell) { f64::NAN } else { place(cell) }).collect();
    ((0..column.len()).map(|row| places[column.code(row)]).collect(), Some(levels))
}

/// The name and values of each effect in `rows`: a slope, or one for each category but the first.
pub fn terms(covariates: &[Covariate], rows: &[usize]) -> Result<Vec<(String, Vec<f64>)>> {
    let (mut terms, most) = (Vec::new(), MOST_TERMS.min(MOST_CELLS / rows.len()));
    for Covariate { name, values, levels } in covariates {
        let values: Vec<f64> = rows.iter().map(|&row| values[row]).collect();
        match levels {
            None => terms.push((name.clone(), values)),
            Some(levels) => {
                let mut is_used = vec![false; levels.len()];
                values.iter().for_each(|&level| is_used[level as usize] = true);
                for level in (0..levels.len()).filter(|&level| is_used[level]).skip(1).take(most + 1) {
                    let indicator = values.iter().map(|&value| f64::from(value == level as f64)).collect();
                    terms.push((format!("{name}: {}", levels[level]), indicator));
                }
            }
        }
        if terms.len() > most {
            let message =
                format!("With {}, `covariates` has more than {most} slopes and categories.", quoted(name));
            return Err(Error::new(message).at(COVARIATES.name));
        }
    }
    Ok(terms)
}

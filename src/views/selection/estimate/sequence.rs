//! Putting each animal's assays in the order they were taken.

use super::{
    animals::Animals,
    form::{DATES, ORDER},
    sheet::Sheet,
};
use crate::{
    Result,
    formats::{dates::sort_key, is_missing},
    stats::moments::order,
};

const TRIALS: &str = "assay trial test rep repeat replicate order occasion session visit round sequence assayrep trialrep \
                      assayn* trialn* testn* repn* repeatn* sessionn* trialid assayid trialorder assayorder";
const DATE_NAMES: &str = "date* *date *datetime timestamp day julianday dayofyear doy";
pub const YEARS: &str = "year yr season breedingyear breedingseason";

/// Whether a column is named as if it gave an order, and so is no score.
pub fn is_sequence(sheet: &Sheet, index: usize) -> bool {
    [TRIALS, DATE_NAMES, YEARS].iter().any(|patterns| sheet.is_named(index, patterns))
}

/// The column that orders the assays. Trial numbers come before dates, unless they leave many ties,
/// as when they start again each year.
pub fn column(sheet: &Sheet, animals: &Animals) -> Result<Option<usize>> {
    let repeats: usize = animals.rows.iter().map(|rows| rows.len() - 1).sum();
    let steps = |index: usize| -> usize {
        let column = sheet.column(index);
        let distinct = |rows: &Vec<usize>| {
            let present = rows.iter().filter(|&&row| !is_missing(column.get(row)));
            present.map(|&row| column.code(row)).collect::<foldhash::HashSet<_>>().len()
        };
        animals.rows.iter().filter(|rows| rows.len() > 1).map(|rows| distinct(rows).saturating_sub(1)).sum()
    };
    let is_readable = |index: usize| {
        let is_date = |cell: &String| sort_key(cell, true).or(sort_key(cell, false)).is_some();
        sheet.is_numeric(index) || sheet.column(index).values().iter().take(20).any(is_date)
    };
    let ordering = |names: [&str; 3], least: usize| {
        let mut named =
            names.into_iter().flat_map(|patterns| sheet.columns(&|index| sheet.is_named(index, patterns)));
        named.find(|&index| is_readable(index) && steps(index) >= least.max(1))
    };
    let guess = ordering([TRIALS, DATE_NAMES, YEARS], repeats - repeats / 10)
        .or_else(|| ordering([DATE_NAMES, YEARS, TRIALS], 1));
    sheet.optional(&ORDER, &sheet.columns(&is_readable), guess)
}

/// A number for each row that sorts as the column's numbers or dates do; NaN where there is none.
pub fn keys(sheet: &Sheet, index: usize, animals: &Animals) -> Result<Vec<f64>> {
    if sheet.is_numeric(index) {
        return sheet.numbers(index);
    }
    let column = sheet.column(index);
    let read = |is_day_first: bool| -> std::result::Result<Vec<f64>, usize> {
        let key = |(code, cell): (usize, &String)| {
            if is_missing(cell) {
                Ok(f64::NAN)
            } else {
                sort_key(cell, is_day_first).ok_or_else(|| column.first_row(code))
            }
        };
        let keys: Vec<f64> =
            column.values().iter().enumerate().map(key).collect::<std::result::Result<_, _>>()?;
        Ok((0..column.len()).map(|row| keys[column.code(row)]).collect())
    };
    let keys = match (sheet.parameters.text(&DATES), read(true), read(false)) {
        ("day-first", keys, _) | ("month-first", _, keys) => keys,
        (_, Ok(day_first), Ok(month_first)) => {
            if let Some(rows) =
                animals.rows.iter().find(|rows| sorted(rows, &day_first) != sorted(rows, &month_first))
            {
                let problem = "could have its day or its month first, which changes the order. Set `dates`";
                return Err(sheet.fault(rows[0], index, problem).at(DATES.name));
            }
            Ok(day_first)
        }
        (_, Err(one), Err(other)) => Err(one.max(other)),
        (_, day_first, month_first) => day_first.or(month_first),
    };
    keys.map_err(|row| sheet.fault(row, index, "is not a date written like those before it").at(sheet.file))
}

/// `rows` by their `keys`; ties stay in the order of the file.
pub fn sorted(rows: &[usize], keys: &[f64]) -> Vec<usize> {
    order(&rows.iter().map(|&row| keys[row]).collect::<Vec<_>>())
        .into_iter()
        .map(|index| rows[index])
        .collect()
}

/// For the sorted rows of each animal in turn, how many assays it had had before. Trial numbers that
/// count up from one for most animals also count the assays that are missing or were left out.
pub fn earlier(rows: &[Vec<usize>], keys: &[f64]) -> Vec<usize> {
    let is_trial = |&row: &usize| {
        keys[row].is_nan() || ((1.0..=1000.0).contains(&keys[row]) && keys[row].fract() == 0.0)
    };
    let pairs = || rows.iter().flat_map(|rows| rows.windows(2));
    let are_trials = rows.iter().flatten().all(is_trial)
        && 2 * rows.iter().filter(|rows| keys[rows[0]] == 1.0).count() > rows.len()
        && 10 * pairs().filter(|pair| keys[pair[0]] == keys[pair[1]]).count() <= pairs().count();
    let count = |(rank, &row): (usize, &usize)| if are_trials { (keys[row] - 1.0) as usize } else { rank };
    rows.iter().flat_map(|rows| rows.iter().enumerate().map(count)).collect()
}

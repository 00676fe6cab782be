//! Each animal's fitness, from one value on any of its rows or from yearly rows.

use super::{
    animals::Animals,
    form::{FITNESS, FITNESS_COLUMN, FITNESS_ROWS, FITNESS_YEAR},
    sequence::{self, YEARS},
    sheet::{Sheet, yes_or_no},
};
use crate::{Error, Result, formats::is_missing, stats::linear::mean, words::quoted};

/// Names of fitness columns, the likeliest first.
pub const NAMES: [&str; 2] = [
    "*fitness* lrs *lrs rfit relfit w *reproductivesuccess",
    "*offspring* *recruit* *fledg* *surviv* *longevity* *lifespan* *success* *young* *eggs* *hatchling* *pups*",
];

fn is_yes_or_no(sheet: &Sheet, index: usize) -> bool {
    let values = sheet.column(index).values();
    values.iter().all(|cell| is_missing(cell) || yes_or_no(cell).is_some())
        && !values.iter().all(|cell| is_missing(cell))
}

/// The column of fitness; none if it is a count of rows that needs no column.
pub fn column(sheet: &Sheet, animals: &Animals) -> Result<Option<usize>> {
    let is_measure = |index| sheet.is_numeric(index) || is_yes_or_no(sheet, index);
    let options = sheet.columns(&|index| {
        index != animals.column && !sequence::is_sequence(sheet, index) && is_measure(index)
    });
    let likely = sheet.best_named(&options, &NAMES);
    if sheet.parameters.text(&FITNESS_ROWS) == "count" {
        return sheet.optional(&FITNESS_COLUMN, &options, None);
    }
    if sheet.file == FITNESS.name || !likely.is_empty() {
        return sheet.required(&FITNESS_COLUMN, "fitness", &options, &likely).map(Some);
    }
    let message =
        "No column is named like fitness. Give a second file as `fitness`, or set `fitness_column`.";
    let chosen = sheet.optional(&FITNESS_COLUMN, &options, None)?;
    chosen.ok_or_else(|| Error::new(message).at(FITNESS_COLUMN.name)).map(Some)
}

fn values(sheet: &Sheet, column: Option<usize>, animals: &Animals) -> Result<Vec<f64>> {
    let Some(index) = column else { return Ok(vec![1.0; sheet.table.len()]) };
    if is_yes_or_no(sheet, index) {
        return Ok(sheet.column(index).iter().map(|cell| yes_or_no(cell).unwrap_or(f64::NAN)).collect());
    }
    let values = sheet.numbers(index)?;
    match animals.rows.iter().flatten().find(|&&row| values[row] < 0.0) {
        Some(&row) => {
            let problem =
                "is negative. Fitness is a count or a rate, not centred, and blank where it is unknown";
            Err(sheet.fault(row, index, problem).at(FITNESS_COLUMN.name))
        }
        None => Ok(values),
    }
}

/// The fitness of each of `animals`; NaN where it is unknown.
pub fn of_animals(sheet: &Sheet, column: Option<usize>, animals: &Animals) -> Result<Vec<f64>> {
    let (values, rule) = (values(sheet, column, animals)?, sheet.parameters.text(&FITNESS_ROWS));
    let known = |rows: &[usize]| -> Vec<usize> {
        rows.iter().copied().filter(|&row| !values[row].is_nan()).collect()
    };
    let conflict = |rows: &[usize]| {
        let rows = known(rows);
        rows.iter().find(|&&row| values[row] != values[rows[0]]).map(|&row| (rows[0], row))
    };
    let value = |rows: &[usize]| known(rows).first().map_or(f64::NAN, |&row| values[row]);
    let refusal = |(first, row): (usize, usize), advice: &str| {
        let (name, line) = (quoted(sheet.column(animals.column).get(row)), sheet.table.line(first));
        let problem = format!("differs from the fitness of {name} on line {line}. {advice}");
        sheet.fault(row, column.unwrap_or_default(), &problem).at(FITNESS_ROWS.name)
    };
    let first_conflict = animals.rows.iter().find_map(|rows| conflict(rows));
    if rule == "single" {
        return match first_conflict {
            Some(rows) => Err(refusal(
                rows,
                "If these are yearly values, set `fitness_rows` to sum, last, mean or count",
            )),
            None => Ok(animals.rows.iter().map(|rows| value(rows)).collect()),
        };
    }
    let has_assays = sheet.file != FITNESS.name;
    if rule == "sum"
        && has_assays
        && first_conflict.is_none()
        && animals.rows.iter().any(|rows| known(rows).len() > 1)
    {
        let message = "Each animal has one fitness, repeated on its rows, so a sum would multiply it by its number of \
                       assays. Set `fitness_rows` to single.";
        return Err(Error::new(message).at(FITNESS_ROWS.name));
    }

    let all = sheet.columns(&|_| true);
    let year = sheet.optional(&FITNESS_YEAR, &all, sheet.best_named(&all, &[YEARS]).first().copied())?;
    let years = match year {
        Some(year) => sequence::keys(sheet, year, animals)?,
        None => (0..sheet.table.len()).map(|row| row as f64).collect(),
    };
    let combine = |rows: &Vec<usize>| {
        let mut yearly = Vec::new();
        for rows in sequence::sorted(rows, &years).chunk_by(|&one, &other| years[one] == years[other]) {
            match (has_assays, conflict(rows)) {
                (true, Some(rows)) => return Err(refusal(rows, "An animal's assays in one year must agree")),
                // With no years to go by, a blank is just a row that does not carry the value.
                (true, None) if year.is_none() => yearly.extend(known(rows).iter().map(|&row| values[row])),
                (true, None) => yearly.push(value(rows)),
                // Two rows of a fitness file in one year are two broods.
                (false, _) if rule == "last" || rule == "count" => {
                    yearly.extend(known(rows).last().map(|&row| values[row]))
                }
                (false, _) => yearly.push(rows.iter().map(|&row| values[row]).sum()),
            }
        }
        // A blank year leaves a sum unknown, since a blank is not a zero.
        yearly.retain(|value| rule == "sum" || !value.is_nan());
        Ok(match (rule, yearly.last()) {
            (_, None) => f64::NAN,
            ("sum", _) => yearly.iter().sum(),
            ("mean", _) => mean(&yearly),
            ("count", _) => yearly.len() as f64,
            (_, Some(&last)) => last,
        })
    };
    animals.rows.iter().map(combine).collect()
}

//! Which rows the user, or the file's own flags, leave out.

use super::{
    form::KEEP_FLAGGED,
    sheet::{Sheet, yes_or_no},
};
use crate::{
    Error, Result,
    formats::is_missing,
    views::Parameter,
    words::{choices, counted, quoted},
};

/// Longer signs come before those that they begin with.
const SIGNS: [&str; 7] = ["!=", "==", "<=", ">=", "=", "<", ">"];

/// Whether each row meets the conditions in `filters` and is not flagged for exclusion.
pub fn kept_rows(sheet: &Sheet, filters: &Parameter, notices: &mut Vec<String>) -> Result<Vec<bool>> {
    // Conditions of equality on one column are alternatives, so they share an entry.
    let mut conditions: Vec<(Option<usize>, Vec<bool>)> = Vec::new();
    for text in sheet.parameters.texts(filters) {
        let (equal_in, meets) = condition(sheet, text).map_err(|error| error.at(filters.name))?;
        match conditions.iter_mut().find(|(column, _)| column.is_some() && *column == equal_in) {
            Some((_, any)) => any.iter_mut().zip(meets).for_each(|(any, meets)| *any |= meets),
            None => conditions.push((equal_in, meets)),
        }
    }
    let rows = 0..sheet.table.len();
    let mut kept: Vec<bool> = rows.map(|row| conditions.iter().all(|(_, meets)| meets[row])).collect();
    match kept.iter().filter(|&&is_kept| !is_kept).count() {
        0 => {}
        all if all == kept.len() => {
            return Err(Error::new(format!("No row meets all of `{}`.", filters.name)).at(filters.name));
        }
        some => notices.push(format!("`{}` left out {}.", filters.name, counted(some, "row", "rows"))),
    }
    let is_flag = |index| sheet.is_named(index, "exclude*") && !sheet.parameters.is_on(&KEEP_FLAGGED);
    for index in sheet.columns(&is_flag) {
        let flagged =
            kept.iter_mut().zip(sheet.column(index).iter()).filter(|(_, cell)| yes_or_no(cell) == Some(1.0));
        let count = flagged.map(|(is_kept, _)| usize::from(std::mem::take(is_kept))).sum();
        if count > 0 {
            let (rows, name) = (counted(count, "row", "rows"), sheet.name(index));
            notices.push(format!("Left out {rows} flagged in {name}; `keep_flagged` keeps them."));
        }
    }
    Ok(kept)
}

/// The column if the condition is an equality, and whether each row meets it.
fn condition(sheet: &Sheet, text: &str) -> Result<(Option<usize>, Vec<bool>)> {
    let start = text.find(['!', '=', '<', '>']).unwrap_or_default();
    let Some(sign) = SIGNS.into_iter().find(|sign| text[start..].starts_with(sign)) else {
        return Err(Error::new(format!("{} is not a condition such as sex=F or year>=2010.", quoted(text))));
    };
    let (index, wanted) = (sheet.table.column(text[..start].trim())?, text[start + sign.len()..].trim());
    let (column, number) = (sheet.column(index), wanted.replace(',', ".").parse::<f64>());
    if sign.starts_with(['<', '>']) {
        let limit =
            number.map_err(|_| Error::new(format!("{} must compare with a number.", quoted(text))))?;
        let meets = |value: f64| {
            (sign.ends_with('=') && value == limit)
                || if sign.starts_with('<') { value < limit } else { value > limit }
        };
        return Ok((None, sheet.numbers(index)?.into_iter().map(meets).collect()));
    }
    let is_wanted = |cell: &String| {
        cell.to_lowercase() == wanted.to_lowercase()
            || (is_missing(cell) && is_missing(wanted))
            || (number.is_ok() && cell.replace(',', ".").parse() == number)
    };
    let wanted_values: Vec<bool> = column.values().iter().map(is_wanted).collect();
    if !wanted_values.contains(&true) {
        let (name, values) = (sheet.name(index), choices(column.values()));
        return Err(Error::new(format!("Column {name} never holds {}. Choose {values}.", quoted(wanted))));
    }
    let is_equality = sign != "!=";
    let meets = (0..column.len()).map(|row| wanted_values[column.code(row)] == is_equality);
    Ok((is_equality.then_some(index), meets.collect()))
}

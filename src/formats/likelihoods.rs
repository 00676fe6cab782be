//! A table of likelihoods or log-likelihoods: one row for each object, one column for each category.

use super::{Column, Fish, Table, is_number, limits, simplified};
use crate::{
    Error, Result,
    stats::moments::median,
    words::{counted, listed, quoted},
};

/// Stands in for `-Inf` while a column is read as numbers.
const MINUS_INFINITY: &str = "-1e300";
/// Headers of the column that names each object. R leaves it blank.
const IDENTIFIERS: [&str; 9] = ["individual", "indiv", "id", "object", "sample", "fish", "name", "row", ""];
/// Headers of the column that names each object's mixture.
const MIXTURES: [&str; 3] = ["mixture", "collection", "mixturecollection"];

/// What the user has said about the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Whether the numbers are natural logarithms; nothing to judge by their signs.
    pub are_logs: Option<bool>,
    /// The columns of likelihoods; none to take every column that looks like them.
    pub categories: &'a [String],
    /// The columns that together name each object's mixture.
    pub mixture_by: &'a [String],
}

/// The content of such a table.
#[derive(Clone, Debug)]
pub struct LikelihoodTable {
    /// The headers of the columns of likelihoods.
    pub categories: Vec<String>,
    /// Object by object, one for each category.
    pub log_likelihoods: Vec<f64>,
    /// Each object's name, row and mixture.
    pub objects: Vec<Fish>,
    /// The columns that hold anything else.
    pub others: Vec<Column>,
    /// What was assumed.
    pub notices: Vec<String>,
}

fn is_minus_infinity(cell: &str) -> bool {
    ["-inf", "-infinity", "-∞"].contains(&cell.to_lowercase().replace('−', "-").as_str())
}

/// Whether most of a column's different values pass `test`.
fn mostly(column: &Column, test: fn(&str) -> bool) -> bool {
    2 * column.values().iter().filter(|cell| test(cell)).count() > column.values().len()
}

/// Whether two columns or more hold fractions, as no table of genotypes does.
pub fn resembles(table: &Table) -> bool {
    let is_fraction = |cell: &str| is_number(cell) && cell.contains(['.', ',', 'e', 'E']);
    let fractions = table.columns.iter().filter(|column| mostly(column, is_fraction)).count();
    fractions >= 2 && 2 * fractions >= table.columns.iter().filter(|column| mostly(column, is_number)).count()
}

impl LikelihoodTable {
    /// Reads the categories, and names the line of any cell that is no likelihood.
    pub fn new(mut table: Table, options: Options) -> Result<Self> {
        let named = |names: &[&str]| {
            names.iter().find_map(|name| table.names().position(|own| simplified(own) == *name))
        };
        let find = |names: &[String], parameter: &str| {
            names
                .iter()
                .map(|name| table.column(name).map_err(|error| error.at(parameter)))
                .collect::<Result<Vec<_>>>()
        };
        let (mut categories, mut mixture_by) =
            (find(options.categories, "categories")?, find(options.mixture_by, "mixture_by")?);
        if mixture_by.is_empty() {
            mixture_by.extend(named(&MIXTURES));
        }
        let is_numeric =
            |index: &usize| mostly(&table.columns[*index], |cell| is_number(cell) || is_minus_infinity(cell));
        let unclaimed = (0..table.columns.len())
            .filter(|index| !mixture_by.contains(index) && !categories.contains(index));
        let identifier = named(&IDENTIFIERS).or(unclaimed.clone().find(|index| !is_numeric(index)));
        if categories.is_empty() {
            let is_label =
                |index: &usize| IDENTIFIERS.contains(&simplified(&table.columns[*index].name).as_str());
            categories = unclaimed.filter(|index| is_numeric(index) && !is_label(index)).collect();
        }
        limits::LIKELIHOODS.check(table.len().saturating_mul(categories.len()))?;
        let mut columns = Vec::new();
        for index in categories {
            columns.push((index, numbers(&mut table, index)?));
        }
        // A year or a length stands out among probabilities, and among their logarithms.
        let is_small = |(_, numbers): &(usize, Vec<f64>)| {
            median(numbers.iter().map(|number| number.max(0.0)).collect()) <= 1.0
        };
        let small = columns.iter().filter(|column| is_small(column)).count();
        if options.categories.is_empty() && small >= 2 && 2 * small >= columns.len() {
            columns.retain(is_small);
        }
        if columns.len() < 2 || table.is_empty() {
            return Err(Error::new(
                "A table of likelihoods needs a row for each object, and two columns of numbers or more.",
            ));
        }
        let has_negative = columns.iter().flat_map(|(_, numbers)| numbers).any(|&number| number < 0.0);
        if options.are_logs.is_none() && !has_negative && small < 2 {
            let message = "These numbers could be likelihoods or their logarithms: say which in `contents`. Negative log-likelihoods need their sign changed first.";
            return Err(Error::new(message).at("contents"));
        }
        let are_logs = options.are_logs.unwrap_or(has_negative);
        let mut log_likelihoods = Vec::with_capacity(table.len() * columns.len());
        for row in 0..table.len() {
            for (index, numbers) in &columns {
                if !are_logs && numbers[row] < 0.0 {
                    return Err(fault(&table, row, *index, "is negative, which a likelihood cannot be")
                        .at("contents"));
                }
                log_likelihoods.push(if are_logs { numbers[row] } else { numbers[row].ln() });
            }
        }
        let object = |row: usize| Fish {
            id: identifier.map_or((row + 1).to_string(), |index| table.columns[index].get(row).to_owned()),
            row: row + 1,
            population: match mixture_by
                .iter()
                .map(|&index| table.columns[index].get(row))
                .collect::<Vec<_>>()
                .join(" ")
                .trim()
            {
                "" => "mixture".to_owned(),
                name => name.to_owned(),
            },
            is_mixture: true,
            ..Fish::default()
        };
        let categories: Vec<String> =
            columns.iter().map(|(index, _)| table.columns[*index].name.clone()).collect();
        let notice = format!(
            "{} were read as {}: {}. Set `categories` or `contents` if that is wrong.",
            counted(categories.len(), "column", "columns"),
            if are_logs { "natural log-likelihoods" } else { "likelihoods" },
            listed(&categories)
        );
        let objects = (0..table.len()).map(object).collect();
        let taken: foldhash::HashSet<usize> =
            columns.iter().map(|(index, _)| *index).chain(identifier).collect();
        let is_other = |index: &usize| !taken.contains(index);
        let others = table
            .columns
            .into_iter()
            .enumerate()
            .filter(|(index, _)| is_other(index))
            .map(|(_, column)| column)
            .collect();
        Ok(Self {
            categories,
            log_likelihoods,
            objects,
            others,
            notices: [table.notices, vec![notice]].concat(),
        })
    }
}

/// A column's numbers, none of them missing.
fn numbers(table: &mut Table, index: usize) -> Result<Vec<f64>> {
    let column = &mut table.columns[index];
    if column.values().iter().any(|cell| is_minus_infinity(cell)) {
        *column = Column::new(
            &column.name,
            column.iter().map(|cell| if is_minus_infinity(cell) { MINUS_INFINITY } else { cell }),
        );
    }
    let number = |(row, number): (usize, Option<f64>)| match number {
        Some(number) => Ok(if number < -1e299 { f64::NEG_INFINITY } else { number }),
        None => Err(fault(
            table,
            row,
            index,
            "has no value. Write 0 for an impossible category, or -Inf for its logarithm",
        )),
    };
    table.numbers(index)?.into_iter().enumerate().map(number).collect()
}

fn fault(table: &Table, row: usize, column: usize, problem: &str) -> Error {
    Error::new(format!("Line {}: column {} {problem}.", table.line(row), quoted(&table.columns[column].name)))
}

//! One of the user's tables, and the choice of its columns.

use std::rc::Rc;

use crate::{
    Error, Result,
    formats::{Column, Table, is_missing, is_number, simplified, text},
    views::{Parameter, Parameters, Runner, cache},
    words::{choices, quoted},
};

/// No study has more, and each is looked through for guesses.
const MOST_COLUMNS: usize = 2000;

/// A table, with what is needed to ask the user about it.
pub struct Sheet<'a> {
    pub table: Rc<Table>,
    pub parameters: &'a Parameters,
    pub runner: &'a Runner,
    /// The parameter that holds its file.
    pub file: &'static str,
}

impl<'a> Sheet<'a> {
    /// The table in `file`, if one was given.
    pub fn read(
        parameters: &'a Parameters,
        runner: &'a Runner,
        file: Parameter,
        sheet: Parameter,
    ) -> Result<Option<Self>> {
        let Some(given) = parameters.file(&file) else { return Ok(None) };
        let key = parameters.digest(&[file, sheet]);
        let read =
            || (Table::read(&given.bytes, parameters.text(&sheet)).map(Rc::new), text::sheets(&given.bytes));
        let (table, sheets) = &*cache::get(key).unwrap_or_else(|| cache::keep(key, read()));
        runner.offer(&sheet, sheets.clone(), Vec::new());
        let table = table.clone().map_err(|Error { message, parameter }| {
            let at = if parameter.is_some() { sheet.name } else { file.name };
            Error::new(message.replace("`sheet`", &format!("`{}`", sheet.name))).at(at)
        })?;
        if table.columns.len() > MOST_COLUMNS {
            let message = format!(
                "The file has over {MOST_COLUMNS} columns. Give one row per assay, not a column for each."
            );
            return Err(Error::new(message).at(file.name));
        }
        Ok(Some(Self { table, parameters, runner, file: file.name }))
    }

    pub fn column(&self, index: usize) -> &Column {
        &self.table.columns[index]
    }

    /// A column's name in quotation marks.
    pub fn name(&self, index: usize) -> String {
        quoted(&self.column(index).name)
    }

    /// The named columns for which `holds`.
    pub fn columns(&self, holds: &dyn Fn(usize) -> bool) -> Vec<usize> {
        (0..self.table.columns.len())
            .filter(|&index| !self.column(index).name.is_empty() && holds(index))
            .collect()
    }

    pub fn names(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&index| self.column(index).name.clone()).collect()
    }

    /// Whether a column's name, without case and punctuation, fits one of the space-separated
    /// `patterns`, in which a star at either end stands for anything.
    pub fn is_named(&self, index: usize, patterns: &str) -> bool {
        let name = simplified(&self.column(index).name);
        patterns.split(' ').any(|pattern| match (pattern.starts_with('*'), pattern.ends_with('*')) {
            (true, true) => name.contains(pattern.trim_matches('*')),
            (true, false) => name.ends_with(&pattern[1..]),
            (false, true) => name.starts_with(pattern.trim_matches('*')),
            (false, false) => name == pattern,
        })
    }

    /// Those of `columns` that fit the first of the `tiers` of patterns that any fits.
    pub fn best_named(&self, columns: &[usize], tiers: &[&str]) -> Vec<usize> {
        let fitting = |patterns: &&str| -> Vec<usize> {
            columns.iter().copied().filter(|&index| self.is_named(index, patterns)).collect()
        };
        tiers.iter().map(fitting).find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    /// Whether most of a column's values are numbers. The rest are then mistakes, to be pointed out.
    pub fn is_numeric(&self, index: usize) -> bool {
        let values = || self.column(index).values().iter().filter(|cell| !is_missing(cell)).take(200);
        2 * values().filter(|cell| is_number(cell)).count() > values().count()
    }

    /// A column as numbers, with NaN where there is none.
    pub fn numbers(&self, index: usize) -> Result<Vec<f64>> {
        let numbers = self.table.numbers(index).map_err(|error| error.at(self.file))?;
        Ok(numbers.into_iter().map(|number| number.unwrap_or(f64::NAN)).collect())
    }

    /// Offers `options` for `parameter`, and gives the column chosen or else the `guess`.
    pub fn optional(
        &self,
        parameter: &Parameter,
        options: &[usize],
        guess: Option<usize>,
    ) -> Result<Option<usize>> {
        self.runner.offer(parameter, self.names(options), self.names(guess.as_slice()));
        match self.parameters.text(parameter) {
            "" => Ok(guess),
            name => self.table.column(name).map(Some).map_err(|error| error.at(parameter.name)),
        }
    }

    /// The same for a column that must be known. Unless just one is `likely`, it asks for `what`.
    pub fn required(
        &self,
        parameter: &Parameter,
        what: &str,
        options: &[usize],
        likely: &[usize],
    ) -> Result<usize> {
        let likely = if likely.is_empty() { options } else { likely };
        self.optional(parameter, options, (likely.len() == 1).then(|| likely[0]))?.ok_or_else(|| {
            if likely.is_empty() {
                return Error::new(format!("No column of numbers could hold {what}.")).at(self.file);
            }
            let names = choices(self.names(likely));
            Error::new(format!("Which column holds {what}? Set `{}` to {names}.", parameter.name))
                .at(parameter.name)
        })
    }

    /// A refusal that points at a cell.
    pub fn fault(&self, row: usize, index: usize, problem: &str) -> Error {
        let (line, cell) = (self.table.line(row), quoted(self.column(index).get(row)));
        Error::new(format!("Line {line}: {cell} in column {} {problem}.", self.name(index)))
    }
}

/// One for yes and zero for no, however a field sheet says it.
pub fn yes_or_no(cell: &str) -> Option<f64> {
    let is_one_of = |words: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(cell));
    if is_one_of("1 y yes t true alive survived") {
        Some(1.0)
    } else {
        is_one_of("0 n no f false dead died").then_some(0.0)
    }
}

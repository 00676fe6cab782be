//! The scores, and which rows of them can be used.

use super::{
    animals::Animals,
    covariates::Covariate,
    filters::kept_rows,
    form::{FILTERS, SCORE},
    sequence::{self, YEARS},
    sheet::Sheet,
};
use crate::{
    Result,
    stats::moments::sort,
    words::{counted, quoted},
};

/// What loggers and spreadsheets write for a missing value.
const MISSING_CODES: [f64; 7] = [-9.0, -99.0, -999.0, -9999.0, 99.0, 999.0, 9999.0];

/// The score is a number that varies within animals, and is not the order or the fitness.
pub fn score_column(sheet: &Sheet, animals: &Animals, fitness: Option<usize>) -> Result<usize> {
    let options =
        sheet.columns(&|index| index != animals.column && Some(index) != fitness && sheet.is_numeric(index));
    let is_bookkeeping = |index| {
        sequence::is_sequence(sheet, index) || sheet.is_named(index, "age cohort row index x *id tag* *tag")
    };
    let mut likely = sheet.best_named(&options, &["score value behaviour behavior trait"]);
    if likely.is_empty() {
        likely = options.iter().copied().filter(|&index| !is_bookkeeping(index)).collect();
        if likely.iter().any(|&index| animals.vary_in(sheet, index)) {
            likely.retain(|&index| animals.vary_in(sheet, index));
        }
    }
    sheet.required(&SCORE, "the score", &options, &likely)
}

/// Refuses a code for a missing value far outside the other scores, and points out a cap.
pub fn check_scores(sheet: &Sheet, column: usize, rows: &[usize], scores: &[f64]) -> Result<Option<String>> {
    let mut sorted = scores.to_vec();
    sort(&mut sorted);
    let most = sorted[sorted.len() - 1];
    let capped = sorted.iter().filter(|&&score| score == most).count();
    sorted.dedup();
    let [lowest, low, .., high, highest] = sorted[..] else { return Ok(None) };
    let gaps = [(lowest, low - lowest, highest - low), (highest, highest - high, high - lowest)];
    if let Some((code, ..)) =
        gaps.into_iter().find(|(score, gap, rest)| MISSING_CODES.contains(score) && *gap > 2.0 * rest)
    {
        let row = rows[scores.iter().position(|&score| score == code).unwrap_or_default()];
        let problem = format!(
            "looks like a code for a missing score. Blank it, or set `filters` to {}!={code}",
            sheet.column(column).name
        );
        return Err(sheet.fault(row, column, &problem).at(FILTERS.name));
    }
    Ok((sorted.len() > 20 && 10 * capped > scores.len()).then(|| {
        format!(
            "{} stand at the largest value, {most}, as when a trial is cut off. The gradients are those of the capped score.",
            counted(capped, "score", "scores")
        )
    }))
}

/// What decides whether a row of the assays can be used.
pub struct Usable<'a> {
    pub sheet: &'a Sheet<'a>,
    pub scores: &'a [f64],
    pub covariates: &'a [Covariate],
    pub order: Option<usize>,
    pub keys: &'a [f64],
}

impl Usable<'_> {
    /// Each animal's usable rows, in order.
    pub fn rows(&self, animals: &Animals, notices: &mut Vec<String>) -> Result<Vec<Vec<usize>>> {
        let (sheet, kept) = (self.sheet, kept_rows(self.sheet, &FILTERS, notices)?);
        let mut is_named = vec![false; kept.len()];
        animals.rows.iter().flatten().for_each(|&row| is_named[row] = true);
        let mut note = |rows: Vec<usize>, reason: &str| {
            if let Some(line) = rows.iter().map(|&row| sheet.table.line(row)).min() {
                notices.push(format!(
                    "Left out {} {reason}, from line {line}.",
                    counted(rows.len(), "row", "rows")
                ));
            }
        };
        note(
            (0..kept.len()).filter(|&row| !is_named[row] && !self.scores[row].is_nan()).collect(),
            "with no animal",
        );

        let in_order = |rows: &Vec<usize>| {
            sequence::sorted(rows, self.keys).into_iter().filter(|&row| kept[row]).collect()
        };
        let mut all: Vec<Vec<usize>> = animals.rows.iter().map(in_order).collect();
        let mut drop_where = |reason: &str, is_unusable: &dyn Fn(&[usize], usize) -> bool| {
            let mut dropped = Vec::new();
            for rows in &mut all {
                let before = std::mem::take(rows);
                for (place, &row) in before.iter().enumerate() {
                    if is_unusable(&before, place) { &mut dropped } else { &mut *rows }.push(row);
                }
            }
            note(dropped, reason);
        };
        drop_where("with no score", &|rows, place| self.scores[rows[place]].is_nan());
        for Covariate { name, values, .. } in self.covariates {
            drop_where(&format!("with no {}", quoted(name)), &|rows, place| values[rows[place]].is_nan());
        }
        if let Some(order) = self.order {
            drop_where(&format!("with no {}", sheet.name(order)), &|rows, place| {
                rows.len() > 1 && self.keys[rows[place]].is_nan()
            });
        }
        // An animal can have two equal assays in a year, but not two equal first trials.
        if self.order.is_some_and(|order| !sheet.is_named(order, YEARS)) {
            let named = sheet.columns(&|_| true);
            let is_same = |one: usize, other: usize| {
                named.iter().all(|&index| sheet.column(index).code(one) == sheet.column(index).code(other))
            };
            drop_where("entered twice", &|rows, place| place > 0 && is_same(rows[place - 1], rows[place]));
        }
        Ok(all)
    }
}

//! From the user's files to animals with assays and fitness, with an account of what was left out.

use super::{
    animals::Animals,
    assays::{Usable, check_scores, score_column},
    covariates,
    filters::kept_rows,
    fitness,
    form::{ASSAYS, FITNESS, FITNESS_FILTERS, FITNESS_SHEET, HABITUATION, SHEET, UNLISTED_ZERO},
    sequence,
    sheet::Sheet,
};
use crate::{
    Error, Result,
    formats::Names,
    selection::habituation,
    stats::grouped::Grouped,
    views::{Parameters, Runner},
    words::{counted, listed},
};

/// With fewer, no interval means anything.
const LEAST_ANIMALS: usize = 10;

/// The animals that can be analysed.
#[derive(Default)]
pub struct Records {
    pub names: Vec<String>,
    pub counts: Vec<usize>,
    pub scores: Vec<f64>,
    pub fitness: Vec<f64>,
    /// Habituation, if it is removed, and then the user's covariates.
    pub effects: Vec<Grouped>,
    pub effect_names: Vec<String>,
    pub covariate_names: Vec<String>,
    pub score_name: String,
    /// Each animal that was left out, and why.
    pub lost: Vec<(String, &'static str)>,
    pub notices: Vec<String>,
}

const NO_FITNESS: &str = "no fitness";
const NO_ASSAY: &str = "no usable assay";
const NOT_ASSAYED: &str = "only in the fitness file";

impl Records {
    pub fn read(parameters: &Parameters, runner: &Runner) -> Result<Self> {
        let assays = Sheet::read(parameters, runner, ASSAYS, SHEET)?.expect("the file is required");
        let second = Sheet::read(parameters, runner, FITNESS, FITNESS_SHEET)?;
        let mut records = Self::default();
        records
            .notices
            .extend([&assays].into_iter().chain(&second).flat_map(|sheet| sheet.table.notices.clone()));
        let animals = Animals::assayed(&assays)?;
        let mut sheets = vec![(&assays, &animals)];
        let (mut joined, mut strangers, mut is_listed) = (None, Vec::new(), Vec::new());
        if let Some(sheet) = &second {
            let (mut animals, others) = animals.joined(sheet)?;
            let kept = kept_rows(sheet, &FITNESS_FILTERS, &mut records.notices)?;
            is_listed = animals.rows.iter().map(|rows| !rows.is_empty()).collect();
            animals.rows.iter_mut().for_each(|rows| rows.retain(|&row| kept[row]));
            strangers = others;
            sheets.push((sheet, joined.insert(animals)));
        }
        let (fitness_sheet, fitness_animals) = sheets[sheets.len() - 1];

        // Every menu is offered before any is refused, so that the user can fill them all at once.
        let (order, fitness_column) =
            (sequence::column(&assays, &animals), fitness::column(fitness_sheet, fitness_animals));
        let known_fitness = fitness_column.clone().ok().flatten();
        let score = score_column(&assays, &animals, known_fitness.filter(|_| second.is_none()));
        let taken = [
            score.clone().ok().map(|index| assays.column(index)),
            known_fitness.map(|index| fitness_sheet.column(index)),
        ];
        let taken: Vec<&str> = taken.iter().flatten().map(|column| column.name.as_str()).collect();
        covariates::offer(&sheets, &taken);
        let (score, fitness_column, order) = (score?, fitness_column?, order?);
        records.score_name = assays.column(score).name.clone();
        records.notices.insert(
            0,
            format!(
                "Read animals from {}, scores from {} and fitness from {}, with assays in the order of {}.",
                assays.name(animals.column),
                assays.name(score),
                fitness_column.map_or("the number of years".to_owned(), |index| fitness_sheet.name(index)),
                order.map_or("the rows".to_owned(), |index| assays.name(index)),
            ),
        );

        // Fitness is read before assays are dropped, since it may stand on just the row that goes.
        let mut fitness = fitness::of_animals(fitness_sheet, fitness_column, fitness_animals)?;
        if parameters.is_on(&UNLISTED_ZERO) {
            fitness
                .iter_mut()
                .zip(is_listed)
                .filter(|(_, is_listed)| !is_listed)
                .for_each(|(fitness, _)| *fitness = 0.0);
        }
        let (scores, covariates) = (assays.numbers(score)?, covariates::read(&sheets, &taken)?);
        let keys = match order {
            Some(index) => sequence::keys(&assays, index, &animals)?,
            None => vec![0.0; scores.len()],
        };
        let usable = Usable { sheet: &assays, scores: &scores, covariates: &covariates, order, keys: &keys };
        let mut rows = Vec::new();
        for ((name, own), fitness) in
            animals.names.iter().zip(usable.rows(&animals, &mut records.notices)?).zip(fitness)
        {
            if fitness.is_nan() || own.is_empty() {
                records.lost.push((name.clone(), if own.is_empty() { NO_ASSAY } else { NO_FITNESS }));
            } else {
                records.names.push(name.clone());
                records.counts.push(own.len());
                records.fitness.push(fitness);
                rows.push(own);
            }
        }
        records.lost.extend(strangers.into_iter().map(|name| (name, NOT_ASSAYED)));
        records.account_for_animals(fitness_sheet.file)?;

        let all_rows = rows.concat();
        records.scores = all_rows.iter().map(|&row| scores[row]).collect();
        records.notices.extend(check_scores(&assays, score, &all_rows, &records.scores)?);
        if parameters.is_on(&HABITUATION) {
            records.effects = habituation(&records.counts, &sequence::earlier(&rows, &keys));
            records.effect_names = vec!["after the first assay".to_owned(), "each earlier assay".to_owned()];
        }
        for (name, values) in covariates::terms(&covariates, &all_rows)? {
            records.effects.push(Grouped::new(&records.counts, values));
            records.effect_names.push(name);
        }
        records.covariate_names = covariates.into_iter().map(|covariate| covariate.name).collect();
        Ok(records)
    }

    fn account_for_animals(&mut self, fitness_file: &str) -> Result<()> {
        let advice = " If that means no offspring, leaving them out biases the gradients: give them a zero.";
        let mut losses = Vec::new();
        for (reason, words, advice) in [
            (NO_FITNESS, "with no fitness", advice),
            (NO_ASSAY, "with no usable assay", ""),
            (NOT_ASSAYED, "found only in the fitness file", ""),
        ] {
            let names: Vec<_> =
                self.lost.iter().filter(|(_, own)| *own == reason).map(|(name, _)| name).collect();
            if !names.is_empty() {
                losses.push(format!(
                    "Left out {} {words}: {}.{advice}",
                    counted(names.len(), "animal", "animals"),
                    listed(names)
                ));
            }
        }
        if self.names.len() < LEAST_ANIMALS {
            let have = counted(self.names.len(), "animal has", "animals have");
            losses.insert(
                0,
                format!("{have} both a score and a fitness, and a gradient needs at least {LEAST_ANIMALS}."),
            );
            return Err(Error::new(losses.join(" ")).at(fitness_file));
        }
        self.notices.extend(losses);
        let mut folded = Names::default();
        let twins: Vec<_> =
            self.names.iter().filter(|name| folded.len() > folded.add(&name.to_lowercase())).collect();
        if !twins.is_empty() {
            self.notices.push(format!(
                "Names that differ only in letter case were taken as different animals: {}.",
                listed(twins)
            ));
        }
        Ok(())
    }
}

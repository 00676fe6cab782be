//! The findings as tables.

use super::Findings;
use crate::{
    figure::Format,
    selection::published::Published,
    stats::{mixed_model::Variances, moments::Moments},
    views::{
        Column, Table,
        selection::analyses::{Analysis, summarised},
    },
};

const THREE: Format = Format::Fixed(3);

impl Findings<'_> {
    pub(super) fn tables(&self) -> Vec<Table> {
        let mut tables = vec![
            self.counts_table(),
            self.repeatability_table(),
            self.gradients_table(),
            self.animals_table(),
        ];
        if let Some(Published { model, .. }) = &self.published {
            let names = ["intercept"].into_iter().chain(self.records.effect_names.iter().map(String::as_str));
            let effects = [&[model.intercept], &model.coefficients[..]].concat();
            let columns = vec![Column::new("term", names), Column::numbers("effect", effects)];
            tables.push(Table::of("effects", "Fixed effects of the repeatability model", columns));
        }
        if !self.records.lost.is_empty() {
            let mut lost = Table::new("lost", "Animals left out", &["animal", "reason"]);
            self.records.lost.iter().for_each(|(name, reason)| lost.push(&[name.into(), (*reason).into()]));
            tables.push(lost);
        }
        tables
    }

    /// Each number of assays that occurs, with the relative fitness of the animals that had it.
    pub(super) fn fitness_by_count(&self) -> Vec<(usize, usize, Moments)> {
        let most = self.study.counts.iter().copied().max().unwrap_or_default();
        let mut classes: Vec<_> = (0..=most).map(|count| (count, 0, Moments::default())).collect();
        for (&count, &fitness) in self.study.counts.iter().zip(&self.study.fitness) {
            classes[count].1 += 1;
            classes[count].2.add(fitness);
        }
        classes.retain(|&(_, animals, _)| animals > 0);
        classes
    }

    fn counts_table(&self) -> Table {
        let columns = ["assays", "animals", "relative_fitness", "se"];
        let mut table = Table::new("counts", "Assay counts and fitness", &columns);
        for (count, animals, fitness) in self.fitness_by_count() {
            table.push(&[count.into(), animals.into(), fitness.mean().into(), fitness.se().into()]);
        }
        table.format(&columns[2..], Format::Fixed(2))
    }

    fn repeatability_table(&self) -> Table {
        let columns = ["method", "repeatability", "lower", "upper", "among", "within"];
        let mut table = Table::new("repeatability", "Repeatability and variance components", &columns);
        let mut push = |method: &str, variances: Variances, (lower, upper): (f64, f64)| {
            let [lower, upper] = [lower, upper].map(|end| end.clamp(0.0, 1.0));
            let numbers =
                [variances.repeatability(), lower, upper, variances.among, variances.within].map(Into::into);
            table.push(&[&[method.into()], &numbers[..]].concat());
        };
        if let Some(Published { model, moments, .. }) = &self.published {
            push("reml", model.variances, model.repeatability_interval());
            if let Some(corrected) = &self.corrected {
                push("moments", corrected.variances(), corrected.repeatability().interval());
            }
            push("first-assay", *moments, (f64::NAN, f64::NAN));
        }
        table.format(&columns[1..4], THREE)
    }

    fn gradients_table(&self) -> Table {
        let columns =
            ["analysis", "term", "gradient", "lower", "upper", "p_value", "se", "se_ordinary", "role"];
        let mut table = Table::new("gradients", "Selection gradients, with 95% intervals", &columns);
        for (analysis, gradients) in self.gradients() {
            let role = if *analysis == Analysis::Corrected { "result" } else { "comparison" };
            for (index, (term, estimate)) in
                [("linear", gradients.linear), ("quadratic", gradients.quadratic)].into_iter().enumerate()
            {
                let ordinary = gradients.ordinary.map(|ordinary| ordinary[index].se());
                let row = [
                    &[analysis.name().into(), term.into()],
                    &summarised(&estimate).map(Into::into)[..],
                    &[estimate.se().into(), ordinary.into(), role.into()],
                ];
                table.push(&row.concat());
            }
        }
        Table { is_open: !self.gradients().is_empty(), ..table.format(&columns[2..8], THREE) }
    }

    fn animals_table(&self) -> Table {
        let counts = || self.study.counts.iter().copied();
        let mut columns = vec![
            Column::new("animal", &self.records.names),
            Column::new("assays", counts()),
            Column::numbers("raw_mean", self.study.scores.means.clone()),
        ];
        if let Some(Published { model, blups, .. }) = &self.published {
            columns.push(Column::numbers("blup", blups.clone()));
            columns.push(Column::new("pev", counts().map(|count| model.variances.prediction_error(count))));
        }
        columns.push(Column::numbers("fitness", self.records.fitness.clone()));
        columns.push(Column::numbers("relative_fitness", self.study.fitness.clone()));
        Table::of("animals", "Each animal's BLUP and its prediction error variance", columns)
    }
}

//! The sentence, figures and tables of `mixture-coverage`.

use std::ops::Range;

use super::{Outcome, Studies};
use crate::{
    figure::{Axis, Figure, Format, Mark, Plot, Point, percent},
    stats::moments::{Moments, argmax, order},
    views::{
        Report, Table,
        mixtures::methods::{self, in_words},
        siblings::wording::share_axis,
    },
    words::{counted, joined},
};

/// The most rows drawn; the tables have the rest.
const MOST_ROWS: usize = 14;

pub struct Results<'a> {
    pub studies: &'a Studies,
    pub outcomes: &'a [Vec<Outcome>],
    pub is_users: bool,
}

/// A mean over studies, and its standard error.
#[derive(Clone, Copy)]
struct Mean(f64, f64);

#[derive(Clone, Copy)]
struct Performance {
    coverage: Mean,
    bias: Mean,
    rmse: Mean,
    width: Mean,
}

impl Results<'_> {
    /// Of the `method`th method, averaged over some `rows`.
    fn performance(&self, method: usize, rows: Range<usize>) -> Performance {
        let first = method * self.studies.rows.len();
        let mean = |measure: fn(&Outcome) -> f64| {
            let studies =
                self.outcomes.iter().filter_map(|study| study.get(first + rows.start..first + rows.end));
            let means: Moments =
                studies.map(|study| study.iter().map(measure).sum::<f64>() / study.len() as f64).collect();
            Mean(means.mean(), means.se())
        };
        let Mean(square, square_se) = mean(|outcome| outcome.error.powi(2));
        Performance {
            coverage: mean(|outcome| outcome.covers.into()),
            bias: mean(|outcome| outcome.error),
            rmse: Mean(square.sqrt(), square_se / (2.0 * square.sqrt())),
            width: mean(|outcome| outcome.width),
        }
    }

    fn of_row(&self, method: usize, row: usize) -> Performance {
        self.performance(method, row..row + 1)
    }

    /// The rows of single sources.
    fn singles(&self) -> Range<usize> {
        let rows = self.studies.rows.len();
        rows - self.studies.scenario.names.len()..rows
    }

    pub fn report(&self) -> Report {
        let level = self.studies.level;
        let promise = Mark::vertical(level).label(format!("Promised: {}", percent(level)));
        let coverage = self.plot(
            share_axis("Intervals that hold the truth", 1.0).fixed(0.0, 1.0),
            Some(promise),
            |all| all.coverage,
        );
        let most = if self.is_users { 0.0 } else { 0.2 };
        let bias = Axis::linear("Mean error").range(-most, most).format(Format::Percent);
        let errors = vec![
            self.plot(share_axis("Root mean square error", most), None, |all| all.rmse)
                .title("Typical error"),
            self.plot(bias, Some(Mark::vertical(0.0)), |all| all.bias).title("Bias"),
        ];
        let mut caption = format!(
            "Bars are two Monte Carlo standard errors, over {}.",
            counted(self.outcomes.len(), "study", "studies")
        );
        if self.studies.rows.len() > MOST_ROWS {
            caption += &format!(" The {MOST_ROWS} rows with the largest errors are drawn.");
        }
        let figures = vec![
            Figure::new("coverage", "How often the intervals hold the truth", vec![coverage])
                .key()
                .caption(&caption),
            Figure::new("errors", "How far the estimates fall from the truth", errors)
                .columns(2)
                .key()
                .caption(caption),
        ];
        Report { summary: self.summary(), figures, tables: self.tables(), ..Report::default() }
    }

    /// The first method's root mean square error in each of some `rows`.
    fn errors(&self, rows: Range<usize>) -> Vec<f64> {
        rows.map(|row| self.of_row(0, row).rmse.0).collect()
    }

    fn plot(&self, x: Axis, guide: Option<Mark>, measure: fn(Performance) -> Mean) -> Plot {
        let Studies { rows, methods, .. } = self.studies;
        let worst: Vec<usize> =
            order(&self.errors(0..rows.len())).into_iter().rev().take(MOST_ROWS).collect();
        let shown: Vec<usize> = (0..rows.len()).filter(|row| worst.contains(row)).collect();
        let series = methods.iter().enumerate().map(|(index, &method)| {
            let points = shown.iter().enumerate().map(|(place, &row)| {
                let Mean(mean, se) = measure(self.of_row(index, row));
                Point::new(mean, place as f64).within(mean - 2.0 * se, mean + 2.0 * se)
            });
            Mark::dots(points).color(methods::color(method)).label(methods::label(method))
        });
        Plot::new(x, Axis::categories("Source", shown.iter().map(|&row| &rows[row].name)))
            .marks(guide)
            .marks(series)
    }

    fn summary(&self) -> String {
        let (Studies { rows, methods, level, .. }, singles) = (self.studies, self.singles());
        let hardest = singles.start + argmax(&self.errors(singles.clone()));
        let named = if self.is_users { hardest } else { singles.start + 1 };
        let mut summary = String::new();
        if self.is_users {
            let groups: Vec<&String> = rows[..singles.start].iter().map(|set| &set.name).collect();
            summary = match groups.len() {
                0 => "Your baseline can tell all its sources apart. ".to_owned(),
                _ => format!(
                    "Report together the sources that your baseline cannot tell apart: {}. ",
                    joined(&groups)
                ),
            };
            summary += &format!(
                "The hardest to estimate is {}, typically off by {:.1} percentage points. ",
                rows[hardest].name,
                100.0 * self.of_row(0, hardest).rmse.0
            );
        }
        summary += &format!("An interval should hold the truth in {} of studies.", percent(*level));
        for (index, &method) in methods.iter().enumerate().take(2).rev() {
            let [all, one] = [self.performance(index, singles.clone()), self.of_row(index, named)]
                .map(|all| percent(all.coverage.0));
            summary += &format!(" With {}, {all} do, and {one} for {}.", in_words(method), rows[named].name);
        }
        summary
    }

    fn tables(&self) -> Vec<Table> {
        let Studies { rows, methods, scenario, .. } = self.studies;
        let columns = ["method", "source", "coverage", "coverage_se", "bias", "rmse", "rmse_se", "width"];
        let mut by_source = Table::new("coverage", "Coverage and error by source", &columns);
        let overall_columns = ["method", "coverage", "coverage_se", "rmse", "rmse_se", "width"];
        let mut overall = Table::new("overall", "Coverage and error over all sources", &overall_columns);
        for (index, &method) in methods.iter().enumerate() {
            let cells = |Performance { coverage, bias, rmse, width }| {
                [coverage.0, coverage.1, bias.0, rmse.0, rmse.1, width.0].map(Into::into)
            };
            let method = methods::name(method).into();
            for (row, set) in rows.iter().enumerate() {
                by_source
                    .push(&[&[method, (&set.name).into()], &cells(self.of_row(index, row))[..]].concat());
            }
            let [coverage, coverage_se, _, rmse, rmse_se, width] =
                cells(self.performance(index, self.singles()));
            overall.push(&[method, coverage, coverage_se, rmse, rmse_se, width]);
        }
        let mut tables = vec![
            by_source.format(&columns[2..], Format::Fixed(3)),
            overall.format(&overall_columns[1..], Format::Fixed(3)),
        ];
        if self.is_users {
            tables.push(methods::members_table(&rows[..self.singles().start], &scenario.names));
        }
        tables
    }
}

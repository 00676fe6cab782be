//! Why the published repairs miss: the same studies, calibrated with REML, moment and true variances.

use serde::{Deserialize, Serialize};

use super::{
    analyses::{Analysis, gradient_axis},
    replicates::{Results, with_error},
};
use crate::{
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, Symbol},
    selection::{
        LEAST_REPEATABILITY, Study,
        population::Population,
        published::{Method, Predictors, Published},
    },
    stats::{linear::dot, mixed_model::Variances, moments::Moments},
    views::Table,
};

/// Each analysis, and its variances in a table and in a figure.
const VARIANTS: [(Analysis, &str, &str); 5] = [
    (Analysis::Calibrated, "reml", "REML"),
    (Analysis::Calibrated, "true", "true"),
    (Analysis::FirstAssay, "reml", "REML"),
    (Analysis::FirstAssay, "moments", "moment"),
    (Analysis::FirstAssay, "true", "true"),
];

/// One study under each of the [`VARIANTS`].
#[derive(Serialize, Deserialize)]
pub struct Check {
    /// The quadratic gradient, and the variances among and within animals.
    variants: [[f64; 3]; 5],
    /// The calibrated square weighs an animal by its squared reliability. This is the mean relative
    /// fitness under those weights, by which its gradient is inflated.
    inflation: f64,
}

impl Check {
    pub fn new(population: &Population, study: &Study, published: &Published) -> Option<Self> {
        let (reml, moments, truth) = (published.model.variances, published.moments, population.variances());
        if !(reml.among >= LEAST_REPEATABILITY && moments.among >= LEAST_REPEATABILITY) {
            return None;
        }
        let fit = |predictors: Predictors, variances: Variances| {
            Some([
                predictors.regress(&study.fitness, None)?.quadratic.value(),
                variances.among,
                variances.within,
            ])
        };
        let first_assays = |variances| fit(published.first_assays(variances), variances);
        let weights: Vec<f64> = study.counts.iter().map(|&count| truth.reliability(count).powi(2)).collect();
        Some(Self {
            variants: [
                fit(published.predictors(Method::Calibrated), reml)?,
                fit(
                    Predictors::calibrated(&study.scores.means, |animal| study.counts[animal], truth),
                    truth,
                )?,
                first_assays(reml)?,
                first_assays(moments)?,
                first_assays(truth)?,
            ],
            inflation: dot(&weights, &study.fitness) / weights.iter().sum::<f64>(),
        })
    }
}

/// The figure and tables of the checks, for scenarios with these names and labels.
pub fn report(scenarios: &[(&str, &str, &Results)]) -> (Figure, [Table; 2]) {
    let columns = ["scenario", "analysis", "variances", "mean", "se", "truth", "among", "within"];
    let mut checks = Table::new("checks", "The repairs with estimated and true variances", &columns);
    let inflation_columns = ["scenario", "inflation", "predicted", "measured"];
    let mut inflations =
        Table::new("inflation", "The predicted overshoot of BLUP² + PEV", &inflation_columns);
    let rows = VARIANTS.map(|(analysis, _, variances)| format!("{} ({variances})", analysis.label()));
    let mut plots = Vec::new();
    for &(name, label, results) in scenarios {
        let truth = results.setting.truth;
        let over_studies = |measure: &dyn Fn(&Check) -> f64| -> Moments {
            results
                .replicates
                .iter()
                .filter_map(|replicate| replicate.check.as_deref())
                .map(measure)
                .collect()
        };
        let mut points = Vec::new();
        for (row, (analysis, variances, _)) in VARIANTS.into_iter().enumerate() {
            let [gradient, among, within] =
                [0, 1, 2].map(|part| over_studies(&|check| check.variants[row][part]));
            let numbers =
                [gradient.mean(), gradient.se(), truth, among.mean(), within.mean()].map(Into::into);
            checks.push(&[&[name.into(), analysis.name().into(), variances.into()], &numbers[..]].concat());
            points
                .push(with_error(Point::new(gradient.mean(), row as f64), &gradient).color(analysis.color()));
        }
        let inflation = over_studies(&|check| check.inflation).mean();
        let measured = over_studies(&|check| check.variants[0][0]).mean();
        inflations.push(&[name.into(), inflation.into(), (inflation * truth).into(), measured.into()]);
        let predicted = [0.0, 1.0].map(|row| Point::new(inflation * truth, row));
        let plot = Plot::new(gradient_axis(-0.4, 0.0), Axis::categories("", rows.clone()))
            .mark(Mark::vertical(truth).label("Truth"))
            .mark(Mark::dots(predicted).symbol(Symbol::Tick).color(Color::Grey).label("Predicted overshoot"))
            .mark(Mark::dots(points));
        plots.push(plot.title(label));
    }
    let figure = Figure::new("checks", "The repairs with estimated and true variances", plots).columns(2).caption(
        "BLUP² + PEV overshoots even with the true variances. The first assay needs variances that selection on \
         survival has not touched.",
    );
    let decimals = Format::Fixed(3);
    (figure, [checks.format(&columns[3..], decimals), inflations.format(&inflation_columns[1..], decimals)])
}

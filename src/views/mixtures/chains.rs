//! Chains shared out among the workers, and what is shown of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::methods::Set;
use crate::{
    Error, Result,
    figure::{Axis, Color, Figure, Format, Mark, Plot},
    mixture::{Draws, Model, Plan, Run, Segment},
    stats::chains::Diagnostics,
    views::{Cell, Parameter, Parameters, Report, Runner, Table, Task},
    words::{counted, joined},
};

pub const SWEEPS: Parameter = Parameter::integer("sweeps", "Sweeps per chain", "", 20, 1_000_000)
    .section("Sampling")
    .help("Left blank, the chains run until they have converged. The first fifth is warm-up.");
pub const CHAINS: Parameter = Parameter::integer("chains", "Chains", "4", 1, 16)
    .section("Sampling")
    .help("Independent runs from scattered starts. They must agree.");
pub const RESAMPLES: Parameter = Parameter::integer("resamples", "Bootstrap resamples", "200", 20, 2000)
    .section("Sampling")
    .help("For the intervals of maximum likelihood and of counting.");

/// The most work that a view takes on, in nanoseconds.
const MOST_WORK: f64 = 1.2e12;
/// The most points drawn of one chain.
const TRACE_POINTS: usize = 250;

pub fn plan(parameters: &Parameters) -> Plan {
    Plan {
        chains: parameters.count(&CHAINS),
        sweeps: parameters.optional(&SWEEPS).map(|sweeps| sweeps as usize),
        resamples: parameters.count(&RESAMPLES),
        seed: parameters.seed(),
        ..Plan::default()
    }
}

/// Refuses `work`, in nanoseconds, that would take too long, and blames `parameter`.
pub fn afford(work: f64, parameter: &Parameter) -> Result<()> {
    if work <= MOST_WORK {
        return Ok(());
    }
    let minutes = |work: f64| Format::Fixed(0).write(work / 6e10);
    let message = format!(
        "That would take about {} minutes of computing, and the limit is {}. Lower `{}`.",
        minutes(work),
        minutes(MOST_WORK),
        parameter.name
    );
    Err(Error::new(message).at(parameter.name))
}

/// Refuses `times` as much work as `runs` are set to do.
pub fn afford_runs(runs: &[Run], times: f64) -> Result<()> {
    let blamed = if runs.iter().all(|run| run.draws().is_bootstrap()) { &RESAMPLES } else { &SWEEPS };
    afford(times * runs.iter().map(|run| run.work()[0]).sum::<f64>(), blamed)
}

#[derive(Serialize, Deserialize)]
pub struct Models(pub Vec<Model>);

impl Task for Models {
    const IS_FOR_FILES: bool = true;
    type Input = (usize, Segment);
    type Output = (usize, Segment);

    fn run(&self, (model, segment): Self::Input) -> Self::Output {
        (model, segment.run(&self.0[model]))
    }
}

impl Models {
    /// Takes a run of each model to its end, over a `span` of the progress bar. `after_round` can give
    /// a preview.
    pub async fn finish(
        &self,
        runs: &mut [Run],
        runner: &Runner,
        span: Range<f64>,
        after_round: &dyn Fn(&[Run]),
    ) {
        let shared = runner.share(self);
        loop {
            let [planned, done] = [0, 1].map(|part| runs.iter().map(|run| run.work()[part]).sum::<f64>());
            let progress = span.start + (span.end - span.start) * done / planned;
            let segments: Vec<_> = runs
                .iter_mut()
                .enumerate()
                .flat_map(|(model, run)| run.segments().into_iter().map(move |segment| (model, segment)))
                .collect();
            if segments.is_empty() {
                return;
            }
            runner.stage("Sampling proportions", progress..progress).await;
            shared.round(segments).await.into_iter().for_each(|(model, segment)| runs[model].accept(segment));
            after_round(runs);
        }
    }
}

/// Adds a table with a row for each named run that is a Markov chain, and a notice for each that has
/// not converged. `column` says what the names are.
pub fn report_convergence(report: &mut Report, column: &str, runs: &[(&str, Diagnostics, usize)]) {
    let columns = [column, "sweeps", "r_hat", "bulk_ess", "tail_ess", "converged"];
    let mut table = Table::new("convergence", "Convergence, by the worst share", &columns);
    let mut failed = Vec::new();
    for &(name, worst, sweeps) in runs {
        let [r_hat, bulk, tail] = [worst.r_hat, worst.bulk_ess, worst.tail_ess].map(Cell::from);
        table.push(&[name.into(), sweeps.into(), r_hat, bulk, tail, worst.has_converged().into()]);
        if !worst.has_converged() {
            failed.push(format!(
                "{name} (R-hat {}, effective sample size {} after {})",
                Format::Fixed(3).write(worst.r_hat),
                Format::Fixed(0).write(worst.bulk_ess.min(worst.tail_ess)),
                counted(sweeps, "sweep", "sweeps")
            ));
        }
    }
    if !failed.is_empty() {
        report.notices.push(format!(
            "The chains have not converged for {}. R-hat should be at most {} and the size at least {}: raise `sweeps`. \
             Chains that stay far apart can mean that the mixture holds a source which the baseline lacks.",
            joined(&failed), Diagnostics::MOST_R_HAT, Diagnostics::LEAST_ESS
        ));
    }
    if !runs.is_empty() {
        report.tables.push(
            table.format(&["r_hat"], Format::Fixed(3)).format(&["bulk_ess", "tail_ess"], Format::Fixed(0)),
        );
    }
}

/// Each chain's path for the share of one `set`.
pub fn trace(title: &str, draws: &Draws, set: &Set) -> Plot {
    let line = |(chain, trace): (usize, Vec<f64>)| {
        let step = trace.len().div_ceil(TRACE_POINTS).max(1);
        let points = trace.into_iter().enumerate().step_by(step);
        Mark::line(points.map(|(draw, share)| ((draws.warm_up + draw * draws.thinning + 1) as f64, share)))
            .color(Color::series(chain))
            .size(0.5)
            .opacity(0.8)
    };
    let y = Axis::linear(&format!("Share of {}", set.name)).format(Format::Percent);
    Plot::new(Axis::linear("Sweep").format(Format::Whole).fixed(draws.warm_up as f64, draws.sweeps as f64), y)
        .title(title)
        .aspect(0.35)
        .marks(draws.traces(&set.sources).into_iter().enumerate().map(line))
}

/// The figure of some [`trace`] plots; nothing without any.
pub fn traces(plots: Vec<Plot>) -> Option<Figure> {
    let caption =
        "One colour for each chain, after its warm-up. Chains that have converged overlap, and none drifts.";
    (!plots.is_empty())
        .then(|| Figure::new("traces", "Trace plots", plots).columns(2).caption(caption).folded())
}

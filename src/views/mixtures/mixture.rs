//! One simulated catch, and what each method makes of it.

use super::{
    chains::{self, CHAINS, Models, RESAMPLES, SWEEPS},
    methods::{self, LEVEL, METHODS, Set, in_row, in_words},
    scenario::{self, MIXTURE_FISH, Scenario},
};
use crate::{
    Result,
    assignment::confusion::Confusion,
    figure::{Axis, Figure, Format, Mark, Plot, Symbol, percent},
    mixture::{Draws, Estimate, Method, Plan, Run},
    views::{Parameters, Report, Runner, SEED, Table, View, siblings::wording::share_axis},
};

pub const VIEW: View = View {
    name: "mixture",
    title: "Source proportions",
    question: "What share of the catch comes from each source, and how sure can you be?",
    parameters: &[
        scenario::PARAMETERS,
        &[
            MIXTURE_FISH,
            METHODS.default("full-bayes,fixed-baseline,confusion,count"),
            LEVEL,
            SEED,
            SWEEPS,
            CHAINS,
            RESAMPLES,
        ],
    ],
    presets: scenario::PRESETS,
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// Seconds of work after which a method's chains are given up.
const PATIENCE: f64 = 2.0;

struct Comparison<'a> {
    names: &'a [String],
    truth: &'a [f64],
    /// The sisters, any other group that cannot be told apart, and then each stock.
    rows: Vec<Set>,
    /// The groups that cannot be told apart.
    joined: Vec<Set>,
    methods: Vec<Method>,
    level: f64,
    tally: Option<&'a Confusion>,
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let scenario = Scenario::new(&parameters)?;
    let study = scenario.study(parameters.seed(), 0);
    let (analysis, names) = (study.analysis(), &scenario.names);
    let joined: Vec<Set> =
        analysis.learned.groups().joined().iter().map(|group| Set::joint(group, names)).collect();
    let mut rows = vec![scenario.sisters()];
    rows.extend(joined.iter().filter(|&set| *set != scenario.sisters()).cloned().chain(Set::singles(names)));
    let (methods, level) = (methods::chosen(&parameters), parameters.number(&LEVEL));
    let models = Models(analysis.models(&methods)?);
    let plan = Plan { patience: PATIENCE, ..chains::plan(&parameters) };
    let mut runs: Vec<Run> =
        models.0.iter().map(|model| Run::new(model, plan, &methods::members(&rows))).collect();
    chains::afford_runs(&runs, 1.0)?;
    let comparison = Comparison {
        names,
        truth: &study.proportions,
        rows,
        joined,
        methods,
        level,
        tally: analysis.usual.tally(),
    };
    models.finish(&mut runs, &runner, 0.0..1.0, &|runs| runner.preview(&|| comparison.report(runs))).await;

    let mut report = comparison.report(&runs);
    let sampled = comparison.methods.iter().zip(&runs).map(|(&method, run)| (method, run, run.draws()));
    let checks = sampled.filter(|(_, _, draws)| !draws.is_bootstrap());
    let checks: Vec<_> =
        checks.map(|(method, run, draws)| (methods::name(method), run.diagnostics(), draws.sweeps)).collect();
    chains::report_convergence(&mut report, "method", &checks);
    Ok(report)
}

impl Comparison<'_> {
    fn report(&self, runs: &[Run]) -> Report {
        let draws: Vec<Draws> = runs.iter().map(Run::draws).collect();
        let estimates: Vec<Vec<Estimate>> = draws
            .iter()
            .map(|draws| self.rows.iter().map(|set| draws.estimate(&set.sources, self.level)).collect())
            .collect();
        let sampled = self.methods.iter().zip(&draws).filter(|(_, draws)| !draws.is_bootstrap());
        let traces = sampled.map(|(&method, draws)| {
            chains::trace(methods::label(method), draws, &self.rows[self.row_of_b()])
        });
        let mut report = Report {
            summary: self.summary(&estimates),
            figures: vec![self.intervals(&estimates)],
            tables: vec![self.table(&estimates)],
            ..Report::default()
        };
        if let Some(tally) = self.tally {
            self.add_confusion(&mut report, tally);
        }
        report.figures.extend(chains::traces(traces.collect()));
        report
    }

    fn row_of_b(&self) -> usize {
        self.rows.len() - self.names.len() + 1
    }

    fn summary(&self, estimates: &[Vec<Estimate>]) -> String {
        let (row, truth) = (self.row_of_b(), self.truth[1]);
        let mut summary = String::new();
        if !self.joined.is_empty() {
            let groups: Vec<String> = self.joined.iter().map(|set| set.listed(self.names)).collect();
            summary = format!(
                "The baseline cannot tell {} apart, so read their joint share first. ",
                groups.join(" apart, nor ")
            );
        }
        summary += &format!("Source B is truly {} of the catch.", percent(truth));
        // The usual method first, then its repair.
        for (method, estimates) in self.methods.iter().zip(estimates).take(2).rev() {
            let Estimate { lower, upper, .. } = estimates[row];
            let verdict = if estimates[row].covers(truth) { "holds" } else { "misses" };
            summary += &format!(
                " With {}, its interval of {} to {} {verdict} the truth.",
                in_words(*method),
                percent(lower),
                percent(upper)
            );
        }
        summary
    }

    fn intervals(&self, estimates: &[Vec<Estimate>]) -> Figure {
        let series = self.methods.iter().zip(estimates).map(|(&method, estimates)| {
            let points = estimates.iter().enumerate().map(|(row, &estimate)| in_row(row, estimate));
            Mark::dots(points).color(methods::color(method)).label(methods::label(method))
        });
        let truth = self.rows.iter().enumerate().map(|(row, set)| (set.share(self.truth), row as f64));
        let plot = Plot::new(
            share_axis("Share of the catch", 0.7),
            Axis::categories("Source", self.rows.iter().map(|set| &set.name)),
        )
        .mark(Mark::dots(truth).symbol(Symbol::Tick).label("Truth"))
        .marks(series);
        let caption = format!(
            "Bars are {} intervals, from one simulated baseline and catch. Another seed gives another study.",
            percent(self.level)
        );
        Figure::new("proportions", "Each method's intervals against the truth", vec![plot])
            .key()
            .caption(caption)
    }

    fn table(&self, estimates: &[Vec<Estimate>]) -> Table {
        let columns = ["method", "source", "mean", "lower", "upper", "truth", "covers"];
        let mut table = Table::new("proportions", "Estimated proportions", &columns);
        for (&method, estimates) in self.methods.iter().zip(estimates) {
            for (set, estimate) in self.rows.iter().zip(estimates) {
                let truth = set.share(self.truth);
                let [mean, lower, upper] = [estimate.mean, estimate.lower, estimate.upper].map(Into::into);
                table.push(&[
                    methods::name(method).into(),
                    (&set.name).into(),
                    mean,
                    lower,
                    upper,
                    truth.into(),
                    estimate.covers(truth).into(),
                ]);
            }
        }
        table.format(&columns[2..6], Format::Fixed(3))
    }

    fn add_confusion(&self, report: &mut Report, tally: &Confusion) {
        let (title, stocks) = ("Where the baseline's own fish are assigned", self.names.len());
        let shares: Vec<f64> =
            (0..stocks * stocks).map(|cell| tally.share(cell / stocks, cell % stocks)).collect();
        let mut table = Table::new("confusion", title, &["source", "assigned", "share"]);
        for (cell, &share) in shares.iter().enumerate() {
            table.push(&[
                (&self.names[cell / stocks]).into(),
                (&self.names[cell % stocks]).into(),
                share.into(),
            ]);
        }
        report.tables.push(table.format(&["share"], Format::Fixed(3)));
        let plot = Plot::new(
            Axis::categories("Assigned to", self.names),
            Axis::categories("True source", self.names),
        )
        .mark(Mark::heat(shares, 1.0, Format::Percent));
        let caption = format!(
            "Each fish is assigned with its family left out of the baseline, and {} go to their own source.",
            percent(tally.accuracy())
        );
        report.figures.push(Figure::new("confusion", title, vec![plot]).caption(caption));
    }
}

//! `estimate-mixture`: the stock proportions of the user's own mixtures.

mod example;
mod figures;
mod input;
mod screen;
mod tables;
mod wording;
mod zeros;

use super::{
    chains::{self, CHAINS, Models, RESAMPLES, SWEEPS},
    methods::{self, LEVEL, Set},
};
use crate::{
    Result,
    assignment::scores::Scores,
    figure::Plot,
    genetics::Frequencies,
    mixture::{Estimate, Method, Model, Plan, Run, Stocks},
    stats::{chains::Diagnostics, moments::argmax},
    views::{
        Kind, Parameter, Parameters, Report, Runner, SEED, View,
        baseline::{FREQUENCIES, frequencies},
        data,
    },
};
use input::Input;
use screen::Screened;

const METHOD: Parameter = Parameter::new("method", "Method", "full-bayes", Kind::Choice(methods::CHOICES))
    .main()
    .help("Full Bayes carries the baseline's sampling error. The others are for comparison.");

pub const VIEW: View = View {
    name: "estimate-mixture",
    title: "Estimate proportions",
    question: "What share of your mixture comes from each source?",
    parameters: &[
        &[
            input::BASELINE,
            data::MIXTURE,
            data::FAMILIES,
            METHOD,
            LEVEL,
            screen::STRANGERS,
            screen::FALSE_DISCOVERIES,
        ],
        &[FREQUENCIES, zeros::COMPARE, data::DUPLICATES, SEED, SWEEPS, CHAINS, RESAMPLES],
        &[input::CONTENTS, input::CATEGORIES, data::CONTROL],
        data::READING,
        data::MIXTURE_READING,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: &[],
    example: Some(example::files),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// Mixtures sampled side by side. Every worker is sent all their models.
const AT_ONCE: usize = 4;
/// Seconds of work for all mixtures, after which their chains are given up.
const PATIENCE: f64 = 120.0;
/// The most mixtures drawn; the tables have the rest.
const MOST_DRAWN: usize = 6;

/// The sets of sources whose shares are reported.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// Sources that the baseline cannot tell apart.
    Groups,
    Units,
    Sources,
}

#[derive(Clone, Copy)]
struct Share {
    estimate: Estimate,
    diagnostics: Diagnostics,
}

/// What is known of one mixture.
struct Outcome {
    name: String,
    /// The fish that were counted.
    fish: Vec<usize>,
    /// By [`Level`], then set.
    shares: [Vec<Share>; 3],
    /// The worst diagnostics and the sweeps of a Markov chain.
    convergence: Option<(Diagnostics, usize)>,
    trace: Option<Plot>,
    /// Each counted fish's probability of each source.
    origins: Scores,
}

struct Analysis<'a> {
    input: &'a Input,
    screened: &'a Screened,
    method: Method,
    frequencies: Frequencies,
    level: f64,
    plan: Plan,
    /// By [`Level`].
    sets: [Vec<Set>; 3],
    outcomes: Vec<Outcome>,
}

async fn run(mut parameters: Parameters, runner: Runner) -> Result<Report> {
    let input = Input::load(&parameters, &runner).await?;
    parameters.forget_contents();
    let (frequencies, asked) = (frequencies(&parameters), methods::ALL[parameters.chosen(&METHOD)]);
    runner.stage("Scoring the mixture", 0.1..0.1).await;
    let stocks = input.stocks(frequencies);
    let scores = input.scores(stocks.as_ref());
    let screened = screen::screen(&input, &scores, &parameters, &runner).await?;

    let method = if stocks.is_none() && asked == Method::FullBayes { Method::FixedBaseline } else { asked };
    let joined = stocks.iter().flat_map(|stocks| stocks.groups().joined());
    let sets = [
        joined.map(|group| Set::joint(&group, &input.names)).collect(),
        input.units.clone(),
        Set::singles(&input.names),
    ];
    let mut plan = chains::plan(&parameters);
    plan.patience = plan.patience.min(PATIENCE / screened.mixtures.len() as f64);
    let level = parameters.number(&LEVEL);
    let mut analysis = Analysis {
        input: &input,
        screened: &screened,
        method,
        frequencies,
        level,
        plan,
        sets,
        outcomes: Vec::new(),
    };
    analysis.sample(stocks.as_ref(), &scores, &runner).await?;

    let mut report = Report {
        summary: wording::summary(&analysis),
        facts: wording::facts(&analysis),
        notices: [&input.notices[..], &screened.notices, &wording::notices(&analysis)].concat(),
        figures: figures::all(&analysis),
        tables: tables::all(&analysis),
        methods: wording::methods(&analysis),
        ..Report::default()
    };
    let checks = analysis
        .outcomes
        .iter()
        .filter_map(|outcome| outcome.convergence.map(|(worst, sweeps)| (&outcome.name[..], worst, sweeps)));
    chains::report_convergence(&mut report, "mixture", &checks.collect::<Vec<_>>());
    if let Some(stocks) = stocks.filter(|stocks| zeros::is_wanted(&parameters, stocks, scores.len())) {
        zeros::compare(&analysis, &stocks, &runner, &mut report).await;
    }
    report.figures.extend(chains::traces(
        analysis.outcomes.iter().filter_map(|outcome| outcome.trace.clone()).collect(),
    ));
    Ok(report)
}

impl Analysis<'_> {
    async fn sample(&mut self, stocks: Option<&Stocks<'_>>, scores: &Scores, runner: &Runner) -> Result<()> {
        let (mixtures, watched) = (&self.screened.mixtures, methods::members(&self.sets.concat()));
        let progress = |done: usize| 0.4 + 0.5 * done as f64 / mixtures.len() as f64;
        let all_fish: usize = mixtures.iter().map(|(_, fish)| fish.len()).sum();
        for batch in mixtures.chunks(AT_ONCE) {
            let (done, mut models, mut batch_scores) = (self.outcomes.len(), Models(Vec::new()), Vec::new());
            for (_, fish) in batch {
                runner.stage("Preparing the mixture", progress(done)..progress(done)).await;
                let (genotypes, mut scores) =
                    (self.input.mixture().genotypes.select(fish.iter().copied()), scores.select(fish));
                models.0.push(match stocks {
                    Some(stocks) => stocks.model_with_scores(self.method, &genotypes, scores.clone())?,
                    None => Model::from_scores(self.method, scores.clone())?,
                });
                if let Some(stocks) = stocks.filter(|_| self.method == Method::FullBayes) {
                    scores = stocks.shrunk_scores(&genotypes);
                }
                batch_scores.push(scores);
            }
            let mut runs: Vec<Run> =
                models.0.iter().map(|model| Run::new(model, self.plan, &watched)).collect();
            let batches = (mixtures.len() as f64 / batch.len() as f64)
                .min(all_fish as f64 / batch_scores.iter().map(Scores::len).sum::<usize>() as f64);
            chains::afford_runs(&runs, batches)?;
            models.finish(&mut runs, runner, progress(done)..progress(done + batch.len()), &|_| ()).await;
            for (((name, fish), run), (model, scores)) in
                batch.iter().zip(&runs).zip(models.0.iter().zip(&batch_scores))
            {
                self.outcomes.push(self.outcome(name, fish, run, model, scores));
            }
        }
        Ok(())
    }

    fn outcome(&self, name: &str, fish: &[usize], run: &Run, model: &Model, scores: &Scores) -> Outcome {
        let draws = run.draws();
        let share = |set: &Set| Share {
            estimate: draws.estimate(&set.sources, self.level),
            diagnostics: run.diagnostics_of(&set.sources),
        };
        let shares = self.sets.each_ref().map(|sets| sets.iter().map(share).collect::<Vec<_>>());
        let sources = &shares[Level::Sources as usize];
        let means: Vec<f64> = sources.iter().map(|share| share.estimate.mean).collect();
        let slowness: Vec<f64> =
            sources.iter().map(|share| (1.0 / share.diagnostics.bulk_ess).max(0.0)).collect();
        let is_traced = !draws.is_bootstrap() && self.outcomes.len() < MOST_DRAWN;
        Outcome {
            name: name.to_owned(),
            fish: fish.to_vec(),
            convergence: (!draws.is_bootstrap()).then(|| (run.diagnostics(), draws.sweeps)),
            trace: is_traced.then(|| {
                let slowest = &self.sets(Level::Sources)[argmax(&slowness)];
                chains::trace(name, &draws, slowest)
            }),
            origins: run.origins(model, scores, &means),
            shares,
        }
    }

    fn sets(&self, level: Level) -> &[Set] {
        &self.sets[level as usize]
    }

    /// Reporting units if there are any, since they are what is managed.
    fn main_level(&self) -> Level {
        if self.input.units.len() < self.input.names.len() { Level::Units } else { Level::Sources }
    }
}

impl Outcome {
    fn estimate(&self, level: Level, set: usize) -> Estimate {
        self.shares[level as usize][set].estimate
    }
}

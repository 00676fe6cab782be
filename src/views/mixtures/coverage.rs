//! How often each method's intervals hold the truth, over many studies.

mod results;

use serde::{Deserialize, Serialize};

use super::{
    chains,
    methods::{self, LEVEL, METHODS, Set},
    scenario::{self, MIXTURE_FISH, Scenario},
};
use crate::{
    Result,
    genetics::Frequencies,
    mixture::{Method, Plan, Run, Stocks},
    stats::random::stream,
    views::{Kind, Parameter, Parameters, Report, Runner, SEED, Task, View, data},
};
use rand::RngExt;
use results::Results;

const STUDIES: Parameter = Parameter::integer("studies", "Simulated studies", "100", 1, 5000)
    .help("How often a new baseline and catch are drawn. More give shorter error bars.");
const CONVERGE: Parameter = Parameter::new(
    "converge",
    "Run every study until it converges",
    "false",
    Kind::Toggle,
)
.help("As an analysis of real files does. Otherwise each gets one short chain, which is many times quicker.");
const BASELINE: Parameter = Parameter { required: false, ..data::BASELINE }
    .help("Optional: your own baseline, in place of the simulated sources, to see which of its sources can be told apart.");

pub const VIEW: View = View {
    name: "mixture-coverage",
    title: "Interval coverage",
    question: "How often does an interval on a source's share hold the truth?",
    parameters: &[
        scenario::UNLESS_BASELINE,
        &[BASELINE, data::FAMILIES.when("baseline", &["*"]), MIXTURE_FISH, METHODS, LEVEL, STUDIES, CONVERGE],
        &[data::DUPLICATES.when("baseline", &["*"]), SEED],
        data::READING,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: scenario::PRESETS,
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// One short chain, or a small bootstrap.
const QUICK: Plan = Plan { chains: 1, sweeps: Some(300), patience: 0.0, resamples: 60, seed: 0 };

#[derive(Serialize, Deserialize)]
struct Studies {
    scenario: Scenario,
    methods: Vec<Method>,
    /// Sources that are reported together, and then each on its own.
    rows: Vec<Set>,
    level: f64,
    plan: Plan,
}

/// What one method made of one row in one study.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Outcome {
    error: f64,
    width: f64,
    covers: bool,
}

impl Task for Studies {
    type Input = usize;
    /// By method, then row; empty if the study could not be analysed.
    type Output = Vec<Outcome>;

    fn run(&self, index: usize) -> Vec<Outcome> {
        let study = self.scenario.study(self.plan.seed, index);
        let plan = Plan { seed: stream(self.plan.seed, &[index]).random(), ..self.plan };
        let mut outcomes = Vec::new();
        for model in study.analysis().models(&self.methods).unwrap_or_default() {
            let draws = Run::new(&model, plan, &methods::members(&self.rows)).finish(&model).draws();
            outcomes.extend(self.rows.iter().map(|set| {
                let (estimate, truth) =
                    (draws.estimate(&set.sources, self.level), set.share(&study.proportions));
                Outcome {
                    error: estimate.mean - truth,
                    width: estimate.upper - estimate.lower,
                    covers: estimate.covers(truth),
                }
            }));
        }
        outcomes
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let is_users = parameters.file(&BASELINE).is_some();
    let (scenario, mut rows, notices) = if is_users {
        let data = data::load(&parameters, &runner).await?;
        super::check_sources(data.sources.len())?;
        let stocks = Stocks::new(&data.baseline, Frequencies::Learned);
        let names: Vec<String> = data.sources.iter().map(|source| source.name.clone()).collect();
        let joined = stocks.groups().joined().iter().map(|group| Set::joint(group, &names)).collect();
        (Scenario::like(&data.baseline, &stocks, names, &parameters)?, joined, data.notices.clone())
    } else {
        let scenario = Scenario::new(&parameters)?;
        let sisters = vec![scenario.sisters()];
        (scenario, sisters, Vec::new())
    };
    rows.extend(Set::singles(&scenario.names));
    let plan =
        Plan { seed: parameters.seed(), ..if parameters.is_on(&CONVERGE) { Plan::default() } else { QUICK } };
    let studies = Studies {
        scenario,
        methods: methods::chosen(&parameters),
        rows,
        level: parameters.number(&LEVEL),
        plan,
    };

    let models = studies.scenario.study(plan.seed, 0).analysis().models(&studies.methods)?;
    let work: f64 = models.iter().map(|model| Run::new(model, plan, &[]).work()[0]).sum();
    chains::afford(work * parameters.number(&STUDIES), &STUDIES)?;
    runner.stage("Repeating the study", 0.0..1.0).await;
    let summarise = |outcomes: &[Vec<Outcome>]| Report {
        notices: notices.clone(),
        ..Results { studies: &studies, outcomes, is_users }.report()
    };
    Ok(summarise(&runner.previewed(&studies, (0..parameters.count(&STUDIES)).collect(), &summarise).await))
}

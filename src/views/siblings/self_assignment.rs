//! What each way of judging a baseline reports, beside its accuracy on new fish.

use serde::{Deserialize, Serialize};

use super::{
    scenario::{self, ALLELES, DESIGNS, FRESH, FST, LOCI, SETS, SIBLINGS, SOURCES, Scenario, Trial},
    wording::{design_axis, error_bars, in_words, most_related, share_in_row},
};
use crate::{
    Result,
    assignment::{
        expected::expected_accuracy,
        predictive::Predictive,
        self_assignment::{Holdout, self_assign},
    },
    figure::{Axis, Color, Figure, Format, Mark, Plot, Symbol, percent},
    genetics::{Design, Frequencies},
    stats::moments::Moments,
    views::{Parameter, Parameters, Preset, Report, Runner, SEED, Table, Task, View},
};

pub const VIEW: View = View {
    name: "self-assignment",
    title: "Self-assignment",
    question: "Is the baseline as accurate as it says it is?",
    parameters: &[&[
        FST.main().slider(0.0, 0.1, 0.0025),
        LOCI.main(),
        DESIGNS.main(),
        ALLELES,
        Parameter::integer("sources", SOURCES.label, "3", 2, 20).help("Populations to tell apart."),
        SIBLINGS,
        FRESH,
        SETS,
        SEED,
    ]],
    presets: &[
        Preset { label: "Published figure", values: &[] },
        Preset { label: "Identical sources", values: &[("fst", "0")] },
        Preset {
            label: "Uneven families, half sibs",
            values: &[("designs", "8x5,1x20+1x10+1x5+1x2+3x1,4x10,4x10h")],
        },
        Preset { label: "New fish are siblings", values: &[("siblings", "1")] },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// Each method's name, label and colour, in the order of [`Rates`].
const METHODS: [(&str, &str, Color); 6] = [
    ("naive", "Nothing left out", Color::Purple),
    ("leave-one-out", "Leave one out", Color::Red),
    ("leave-family-out", "Leave family out", Color::Green),
    ("purged", "One fish per family", Color::Orange),
    ("expected", "Expected on new fish", Color::Blue),
    ("truth", "Truth", Color::Ink),
];

type Rates = [f64; METHODS.len()];

/// New fish simulated per source for the expected accuracy. Its error averages out over the sets.
const EXPECTED_FISH: usize = 120;

#[derive(Serialize, Deserialize)]
struct Study {
    scenario: Scenario,
    designs: Vec<Design>,
}

impl Task for Study {
    type Input = usize;
    /// By design.
    type Output = Vec<Rates>;

    fn run(&self, set: usize) -> Vec<Rates> {
        let world = self.scenario.world(set);
        self.designs.iter().map(|design| rates(&world.trial(design))).collect()
    }
}

/// Every method judges the same rule, the published one: assign by plug-in frequencies.
fn rates(trial: &Trial) -> Rates {
    let (baseline, models) = (&trial.baseline, trial.plug_in(&trial.counts()));
    let [naive, one_out, family_out, purged] =
        [Holdout::Nothing, Holdout::Fish, Holdout::Family, Holdout::Purged]
            .map(|holdout| self_assign(baseline, Frequencies::PlugIn, holdout).accuracy());
    let expected =
        expected_accuracy(&Predictive::fit(baseline, 0.0), &models, EXPECTED_FISH, trial.world.method_seed());
    let scores = trial.score(&models);
    let truth = trial.share_of_residents(&|fish, source| scores.best(fish) == source);
    [naive, one_out, family_out, purged, expected.accuracy, truth]
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let designs = scenario::designs(&parameters)?;
    let study = Study { scenario: Scenario::new(&parameters, &designs)?, designs };
    let summarise = |sets: &[Vec<Rates>]| study.report(sets);
    Ok(summarise(&runner.previewed(&study, study.scenario.all_sets(), &summarise).await))
}

impl Study {
    fn report(&self, sets: &[Vec<Rates>]) -> Report {
        let over_sets = |design: usize| {
            std::array::from_fn(|method| sets.iter().map(|set| set[design][method]).collect())
        };
        let rates: Vec<[Moments; METHODS.len()]> = (0..self.designs.len()).map(over_sets).collect();

        let design = most_related(&self.designs);
        let [_, one_out, _, _, expected, truth] = rates[design].map(|rate| percent(rate.mean()));
        let summary = format!(
            "With {} per source, leave-one-out reports {one_out} correct, and new fish are assigned correctly {truth} of the time. Riffle's expected accuracy says {expected}.",
            in_words(&self.designs[design])
        );

        let mut table =
            Table::new("accuracy", "Share assigned to their own source", &["design", "method", "rate", "se"]);
        for (design, rates) in self.designs.iter().zip(&rates) {
            for ((method, ..), rate) in METHODS.into_iter().zip(rates) {
                table.push(&[
                    (&design.to_string()).into(),
                    method.into(),
                    rate.mean().into(),
                    rate.se().into(),
                ]);
            }
        }

        let series = METHODS.into_iter().enumerate().map(|(method, (name, label, color))| {
            let dots =
                Mark::dots(rates.iter().enumerate().map(|(row, rates)| share_in_row(row, &rates[method])));
            dots.color(color).label(label).symbol(if name == "truth" { Symbol::Diamond } else { Symbol::Dot })
        });
        let truths = rates.iter().enumerate().map(|(row, [.., truth])| (truth.mean(), row as f64));
        let truths = Mark::dots(truths).symbol(Symbol::Tick).opacity(0.35);
        let chance = 1.0 / self.scenario.sources as f64;
        let x = Axis::linear("Assigned to their own source")
            .range((chance * 7.0).floor() / 10.0, 1.0)
            .format(Format::Percent);
        let guessing = Mark::vertical(chance).color(Color::Grey).label("Guessing");
        let plot = Plot::new(x, design_axis(&self.designs)).mark(guessing).mark(truths).marks(series);
        let figure = Figure::new("accuracy", "Reported accuracy beside the accuracy on new fish", vec![plot])
            .caption(format!(
                "The truth is the share of new fish that go to their own source. {}",
                error_bars(sets.len())
            ));
        Report {
            summary,
            figures: vec![figure],
            tables: vec![table.format(&["rate", "se"], Format::Fixed(3))],
            ..Report::default()
        }
    }
}

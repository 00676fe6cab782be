//! `zeros-bias`: what sampling zeros do to stock proportions, under each treatment.

mod results;

use serde::{Deserialize, Serialize};

use super::study::{Outcome, Scenario};
use crate::{
    Result,
    views::{Choice, Kind, Parameter, Parameters, Preset, Report, Runner, SEED, Task, View},
};
use results::Results;

const ALLELES: Parameter = Parameter::integer("alleles", "Alleles per locus", "30", 2, 60)
    .slider(2.0, 60.0, 1.0)
    .main()
    .help("Two for SNPs; ten to fifty for microsatellites.");
const LOCI: Parameter = Parameter::integer("loci", "Loci", "10", 1, 100)
    .slider(1.0, 40.0, 1.0)
    .main()
    .help("One missed allele at any of them rules a fish out.");
const FISH: Parameter = Parameter::integer("fish", "Baseline fish of source A", "40", 1, 1000)
    .log_slider(10.0, 320.0)
    .main()
    .help("Source A is the one whose share is estimated.");
const AGAINST: Parameter = Parameter::new(
    "against",
    "Draw the curves against",
    "alleles",
    Kind::Choice(&[
        Choice::new(ALLELES.name, ALLELES.label),
        Choice::new(LOCI.name, LOCI.label),
        Choice::new(FISH.name, FISH.label),
    ]),
)
.main()
.help("The other two stay as they are set.");
const OTHER_FISH: Parameter =
    Parameter::integer("other_fish", "Baseline fish of each other source", "100", 1, 1000)
        .log_slider(10.0, 320.0)
        .help("Larger samples miss fewer alleles, and take the fish that source A loses.");
const STOCKS: Parameter =
    Parameter::integer("stocks", "Sources", "4", 2, 10).help("All of them are in the baseline.");
const FST: Parameter = Parameter::number("fst", "Difference between sources (Fst)", "0.03", 0.0, 0.5)
    .slider(0.0, 0.2, 0.005)
    .help("Zero makes the sources identical.");
const SHARE: Parameter = Parameter::number("share", "True share of source A", "0.5", 0.01, 1.0)
    .slider(0.05, 1.0, 0.05)
    .help("The other sources share the rest of the mixture evenly.");
const MIXTURE_FISH: Parameter = Parameter::integer("mixture_fish", "Fish in the mixture", "200", 10, 1000)
    .help("The catch whose make-up is estimated.");
const STUDIES: Parameter = Parameter::integer("studies", "Simulated studies", "40", 1, 1000)
    .help("How often everything is simulated anew. More studies give shorter error bars.");

pub const VIEW: View = View {
    name: "zeros-bias",
    title: "Bias from zeros",
    question: "How much of a source do missed alleles hide?",
    parameters: &[&[
        ALLELES,
        LOCI,
        FISH,
        AGAINST,
        OTHER_FISH,
        STOCKS,
        FST,
        SHARE,
        MIXTURE_FISH,
        STUDIES,
        SEED,
    ]],
    presets: &[
        Preset { label: "More loci make it worse", values: &[("against", "loci")] },
        Preset { label: "Bigger baselines", values: &[("against", "fish")] },
        Preset { label: "Equal baselines", values: &[("other_fish", "40")] },
        Preset {
            label: "SNPs",
            values: &[("alleles", "2"), ("loci", "40"), ("fst", "0.05"), ("against", "fish")],
        },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// The most work in all studies, in nanoseconds.
const MOST_WORK: f64 = 2e11;

/// A setting that the curves can run along.
struct Sweep {
    label: &'static str,
    values: &'static [usize],
    is_logarithmic: bool,
    setting: fn(&mut Scenario) -> &mut usize,
}

/// In the order of [`AGAINST`].
const SWEEPS: [Sweep; 3] = [
    Sweep {
        label: ALLELES.label,
        values: &[2, 5, 10, 20, 30, 45, 60],
        is_logarithmic: false,
        setting: |scenario| &mut scenario.alleles,
    },
    Sweep {
        label: LOCI.label,
        values: &[1, 3, 6, 10, 20, 30, 40],
        is_logarithmic: false,
        setting: |scenario| &mut scenario.loci,
    },
    Sweep {
        label: FISH.label,
        values: &[10, 20, 40, 80, 160, 320],
        is_logarithmic: true,
        setting: |scenario| &mut scenario.fish,
    },
];

/// The scenarios along a sweep, in rising order.
#[derive(Serialize, Deserialize)]
struct Scenarios(Vec<Scenario>);

impl Task for Scenarios {
    type Input = usize;
    type Output = Vec<Outcome>;

    fn run(&self, study: usize) -> Vec<Outcome> {
        self.0.iter().map(|scenario| scenario.run(study)).collect()
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let mixture_fish = parameters.count(&MIXTURE_FISH);
    let mut scenario = Scenario {
        alleles: parameters.count(&ALLELES),
        loci: parameters.count(&LOCI),
        fish: parameters.count(&FISH),
        other_fish: parameters.count(&OTHER_FISH),
        stocks: parameters.count(&STOCKS),
        fst: parameters.number(&FST),
        mixture_fish,
        own_fish: (parameters.number(&SHARE) * mixture_fish as f64).round().max(1.0) as usize,
        seed: parameters.seed(),
    };
    let sweep = &SWEEPS[parameters.chosen(&AGAINST)];
    let own = *(sweep.setting)(&mut scenario);
    let mut values: Vec<usize> = sweep.values.iter().copied().filter(|&value| value != own).collect();
    let chosen = values.partition_point(|&value| value < own);
    values.insert(chosen, own);
    let at = |&value: &usize| {
        *(sweep.setting)(&mut scenario) = value;
        scenario
    };
    let scenarios = Scenarios(values.iter().map(at).collect());
    let most = (MOST_WORK / scenarios.0.iter().map(Scenario::cost).sum::<f64>()) as usize;
    if parameters.count(&STUDIES) > most {
        return Err(STUDIES.at_most(most));
    }
    let summarise = |studies: &[Vec<Outcome>]| {
        Results { sweep, values: &values, scenarios: &scenarios.0, chosen, studies }.report()
    };
    let studies = (0..parameters.count(&STUDIES)).collect();
    Ok(summarise(&runner.previewed(&scenarios, studies, &summarise).await))
}

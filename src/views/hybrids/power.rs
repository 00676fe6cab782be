//! How far a hybrid call can be trusted: on simulated parents, the user's references, or their posteriors.

mod figures;
mod posteriors;
mod references;
mod results;
mod roc;
mod study;
mod tables;

use super::{
    example,
    parents::{PARENT_0, PARENT_1},
};
use crate::{
    Error, Result,
    views::{Kind, Limits, Parameter, Parameters, Preset, Report, Runner, SEED, View, cache, data},
};
use results::{Results, Scored};

const OWN_DATA: &str = "Your own data";
const REFERENCES: Parameter = Parameter::file("references", "Reference genotypes")
    .help("Fish of both parents, at all the loci you could choose from, in any genotype format.")
    .section(OWN_DATA)
    .when("posteriors", &[""]);
const POSTERIORS: Parameter = Parameter::file("posteriors", "Or posteriors")
    .help(
        "From fish of known class: aa-PofZ.txt, or a table of individual, true_class, class and probability.",
    )
    .section(OWN_DATA)
    .when("references", &[""]);
const CLASSES: Parameter = Parameter::file("classes", "True classes")
    .help("A line for each fish, if the file of posteriors does not give them.")
    .section(OWN_DATA)
    .when("posteriors", &["*"]);
const CLASS_NAMES: Parameter =
    Parameter::new("class_names", "Match true classes to inferred ones", "", Kind::Pairs(&[]))
        .help("As in PureW=pure_wild.")
        .section(OWN_DATA)
        .when("posteriors", &["*"]);
const FARMED: Parameter =
    PARENT_0.help("Pooled, such as the farmed strains.").section(OWN_DATA).when("references", &["*"]);
const WILD: Parameter = PARENT_1
    .help("Such as the wild rivers; all other references if none is chosen.")
    .section(OWN_DATA)
    .when("references", &["*"]);
const IN_TURN: Parameter =
    Parameter::new("in_turn", "Take each population of parent 1 in turn", "true", Kind::Toggle)
        .help("Turn it off to pool them, and choose one panel for all.")
        .section(OWN_DATA)
        .when("references", &["*"]);

const FST: Parameter = Parameter::number("fst", "Difference between parents (Fst)", "0.05", 0.0, 0.9)
    .slider(0.0, 0.3, 0.005)
    .help("Over all candidate loci. At zero the parents are two samples of one population.")
    .main()
    .when("references posteriors", &[""]);
const HYBRID_SHARE: Parameter =
    Parameter::number("hybrid_share", "Share of hybrids in the sample", "0.05", 0.001, 0.999)
        .log_slider(0.005, 0.9)
        .help("Spread evenly over the hybrid classes.")
        .main()
        .when("posteriors", &[""]);
const THRESHOLD: Parameter =
    Parameter::number("threshold", "Probability needed for a call", "0.5", 0.5, 0.99)
        .slider(0.5, 0.99, 0.01)
        .help("In steps of 0.01. A fish below it is left uncalled.")
        .main();
const SHOWN_POPULATION: Parameter =
    Parameter::new("shown_population", "Population in the figures", "", Kind::Text)
        .help("The tables hold them all.")
        .main()
        .when("references posteriors", &["*"]);

const SIZES: Parameter = Parameter::new(
    "loci",
    "Panel sizes",
    "24,48,96",
    Kind::Numbers(Limits { min: 1.0, max: 5000.0, integer: true }),
)
.help("The numbers of best loci to try.")
.most(8)
.when("posteriors", &[""]);
const SHOWN_SIZE: Parameter = Parameter::integer("shown_loci", "Panel size in the summary", "", 1, 200_000)
    .help("The nearest size tried is taken; if blank, the largest.");
const FALSE_POSITIVES: Parameter =
    Parameter::number("false_positive_rate", "False-positive rate to allow", "0.01", 0.0, 1.0)
        .slider(0.0, 0.2, 0.005)
        .help("The threshold that keeps to it is found, with what it catches.");
const MIX: Parameter = Parameter::new("mix", "Mix of classes", "", Kind::Pairs(&[]))
    .help("Fish of each class per hundred, as in f2=30. The mix is then scaled to add up.")
    .most(30);
const BY_THRESHOLD: Parameter =
    Parameter::new("color_by_threshold", "Colour ROC curves by threshold", "false", Kind::Toggle)
        .help("Shows which threshold gives each point.");
const REFERENCE_SIZE: Parameter =
    Parameter::integer("reference_size", "Reference fish of each parent", "50", 6, 1000)
        .slider(6.0, 200.0, 1.0)
        .help("They serve both to choose the loci and to test them.")
        .when("references posteriors", &[""]);
const CANDIDATES: Parameter = Parameter::integer("candidates", "Candidate SNPs", "1000", 1, 50_000)
    .log_slider(100.0, 10_000.0)
    .help("The panels are chosen from these.")
    .when("references posteriors", &[""]);
const HELD_OUT: Parameter = Parameter::number("held_out", "Share of references held out", "0.3", 0.1, 0.9)
    .slider(0.1, 0.9, 0.05)
    .help("Only they are parents of the test fish, and only the rest choose the loci.")
    .when("posteriors", &[""]);
const SPLITS: Parameter = Parameter::integer("splits", "Splits", "20", 1, 200)
    .help("Each holds out other fish; simulated parents are also drawn anew.")
    .when("posteriors", &[""]);
const TESTED: Parameter =
    Parameter::integer("test_fish", "Test fish of each class in a split", "100", 10, 1000)
        .help("More make smoother curves.")
        .when("posteriors", &[""]);

/// The same parameters, shown only once there is a file of references.
const fn with_references<const N: usize>(parameters: &[Parameter]) -> [Parameter; N] {
    let (mut shown, mut index) = ([parameters[0]; N], 0);
    while index < N {
        shown[index] = parameters[index].when("references", &["*"]);
        index += 1;
    }
    shown
}

/// What [`Scored`] depends on. The rest only changes how it is read.
const SCORING: [&[Parameter]; 5] = [
    &[SIZES, REFERENCE_SIZE, CANDIDATES, HELD_OUT, SPLITS, TESTED, SEED.when("posteriors", &[""])],
    &[
        REFERENCES,
        POSTERIORS,
        CLASSES,
        CLASS_NAMES,
        FARMED,
        WILD,
        IN_TURN,
        data::DUPLICATES.section(OWN_DATA).when("references", &["*"]),
    ],
    &with_references::<{ data::READING.len() }>(data::READING),
    &with_references::<{ data::SOURCES.len() }>(data::SOURCES),
    &with_references::<{ data::FILTERS.len() }>(data::FILTERS),
];

pub const VIEW: View = View {
    name: "hybrid-power",
    title: "Trust in a call",
    question: "When a fish is called a hybrid, how often is it one?",
    parameters: &[
        &[SHOWN_POPULATION, HYBRID_SHARE, THRESHOLD, FST, FALSE_POSITIVES, BY_THRESHOLD, MIX, SHOWN_SIZE],
        SCORING[0],
        SCORING[1],
        SCORING[2],
        SCORING[3],
        SCORING[4],
    ],
    presets: &[
        Preset { label: "Equal classes", values: &[("hybrid_share", "0.667")] },
        Preset { label: "Rare hybrids", values: &[("hybrid_share", "0.01")] },
        Preset {
            label: "One population, sampled twice",
            values: &[
                ("fst", "0"),
                ("hybrid_share", "0.667"),
                ("reference_size", "30"),
                ("candidates", "5000"),
            ],
        },
        Preset { label: "Distinct species", values: &[("fst", "0.4"), ("loci", "6,12,24,48")] },
    ],
    example: Some(example::references),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let key = parameters.digest(&[&SCORING.concat()[..], &[FST]].concat());
    let scored = match (parameters.file(&REFERENCES), parameters.file(&POSTERIORS)) {
        (Some(_), Some(_)) => {
            return Err(Error::new("Give `references` or `posteriors`, not both.").at(POSTERIORS.name));
        }
        (None, Some(file)) => posteriors::score(file, &parameters, &runner)?.into(),
        (references, None) => {
            // The file is read even if its trials are kept, since that fills the form's menus.
            let labelled = references.map(|_| references::read(&parameters, &runner)).transpose()?;
            if let Some(scored) = cache::get::<Scored>(key) {
                scored
            } else {
                let plan = match labelled {
                    Some(labelled) => labelled.plan(&parameters, &runner).await?,
                    None => study::Plan::simulated(&parameters),
                };
                cache::keep(key, plan.run(&parameters, &runner).await?)
            }
        }
    };
    scored.offer(&parameters, &runner);
    Ok(Results::new(&scored, &parameters)?.report())
}

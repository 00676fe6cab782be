//! The parameters of the simulated population, and the published scenarios.

use crate::{
    selection::population::{Offspring, Population, Scheme, Selection},
    views::{Choice, Kind, Parameter, Parameters},
};

const SELECTING: &[&str] = &["fecundity", "viability"];
const POPULATION: &str = "The population";
const COMPLICATIONS: &str = "Complications";

pub const MOST_ANIMALS: u64 = 20_000;

pub const ANIMALS: Parameter = Parameter::integer("animals", "Animals", "150", 20, MOST_ANIMALS)
    .log_slider(50.0, 2000.0)
    .help("One cohort, followed from its first assay until all have died.");
pub const REPEATABILITY: Parameter = Parameter::number("repeatability", "Repeatability", "0.37", 0.05, 0.99)
    .slider(0.1, 0.95, 0.01)
    .help("The share of an assay's variance that lies among animals. Behaviours average 0.37.");
pub const RECAPTURE: Parameter =
    Parameter::number("assay_probability", "Chance of a repeat assay", "0.6", 0.05, 1.0)
        .slider(0.1, 1.0, 0.05)
        .help("In each year of life after the first, when every animal is assayed.");
pub const SCHEME: Parameter = Parameter::new(
    "scheme",
    "Animals are assayed",
    "recapture",
    Kind::Choice(&[
        Choice::new("recapture", "When recaptured"),
        Choice::new("every-year", "In every year of life"),
        Choice::new("three-assays", "Three times each"),
    ]),
)
.help("Only a fixed number of assays is unrelated to how long an animal lives.");
pub const SHUFFLED: Parameter =
    Parameter::number("shuffled", "Share of assay counts shuffled", "0", 0.0, 1.0)
        .slider(0.0, 1.0, 0.05)
        .help("Dealing the counts out again at random cuts their link with fitness.");
pub const SELECTION: Parameter = Parameter::new(
    "selection",
    "True selection",
    "none",
    Kind::Choice(&[
        Choice::new("none", "None"),
        Choice::new("fecundity", "Through fecundity"),
        Choice::new("viability", "Through survival"),
    ]),
)
.help("Whether the behaviour affects offspring per year, annual survival, or nothing.");
pub const STRENGTH: Parameter = Parameter::number("strength", "Stabilising strength", "0.3", -1.0, 2.0)
    .slider(-0.4, 1.0, 0.05)
    .when("selection", SELECTING)
    .help("The downward curvature of log fecundity or logit survival; below zero it is disruptive.");
pub const DIRECTION: Parameter = Parameter::number("direction", "Directional strength", "0", -1.0, 1.0)
    .slider(-0.6, 0.6, 0.05)
    .when("selection", SELECTING)
    .help("The slope of the same, per standard deviation of the behaviour.");

const SURVIVAL: Parameter = Parameter::number("survival", "Annual survival", "0.55", 0.05, 0.95)
    .slider(0.2, 0.9, 0.05)
    .section(POPULATION)
    .help("The chance of living another year.");
const LIFESPAN: Parameter = Parameter::integer("lifespan", "Longest life", "10", 2, 30)
    .section(POPULATION)
    .help("In years. An animal has 1.2 offspring for each, on average.");
const OFFSPRING: Parameter = Parameter::new(
    "offspring",
    "Lifetime offspring are",
    "negative-binomial",
    Kind::Choice(&[Choice::new("negative-binomial", "Negative binomial"), Choice::new("poisson", "Poisson")]),
)
.section(POPULATION)
.help("The negative binomial, of size 1.5, leaves more to luck.");
const HABITUATION: Parameter = Parameter::number("habituation", "Habituation", "0", -1.0, 1.0)
    .slider(-0.5, 0.5, 0.05)
    .section(COMPLICATIONS)
    .help("The change in score with each assay, in standard deviations. Only the corrected analysis removes it.");
const SKEW: Parameter = Parameter::number("skew", "Skew of the behaviour", "0", -2.0, 2.0)
    .slider(-2.0, 2.0, 0.1)
    .section(COMPLICATIONS)
    .help("With directional selection, a skewed trait looks as if it were under quadratic selection.");
const NOISE_SKEW: Parameter = Parameter::number("noise_skew", "Skew of the assay noise", "0", -2.0, 2.0)
    .slider(-2.0, 2.0, 0.1)
    .section(COMPLICATIONS)
    .help(
        "With directional selection this misleads the corrected analysis too: such scores need a transform.",
    );

/// The rest of the form.
pub const BACKGROUND: &[Parameter] =
    &[REPEATABILITY.section(POPULATION), SURVIVAL, LIFESPAN, OFFSPRING, HABITUATION, SKEW, NOISE_SKEW];

/// The population that the form describes.
pub fn population(parameters: &Parameters) -> Population {
    let schemes =
        [Scheme::Recapture(parameters.number(&RECAPTURE)), Scheme::Recapture(1.0), Scheme::Fixed(3)];
    Population {
        animals: parameters.count(&ANIMALS),
        repeatability: parameters.number(&REPEATABILITY),
        survival: parameters.number(&SURVIVAL),
        lifespan: parameters.count(&LIFESPAN),
        scheme: schemes[parameters.chosen(&SCHEME)],
        shuffled: parameters.number(&SHUFFLED),
        offspring: [Offspring::NegativeBinomial, Offspring::Poisson][parameters.chosen(&OFFSPRING)],
        habituation: parameters.number(&HABITUATION),
        skew: parameters.number(&SKEW),
        noise_skew: parameters.number(&NOISE_SKEW),
        selection: [Selection::None, Selection::Fecundity, Selection::Viability]
            [parameters.chosen(&SELECTION)],
        strength: parameters.number(&STRENGTH),
        direction: parameters.number(&DIRECTION),
    }
}

/// In the order of [`scenarios`].
pub const SCENARIO_NAMES: &[Choice] = &[
    Choice::new("null", "No selection"),
    Choice::new("every-year", "None, assayed every year"),
    Choice::new("shuffled", "None, counts shuffled"),
    Choice::new("three-assays", "None, three assays each"),
    Choice::new("fecundity", "Fecundity selection"),
    Choice::new("viability", "Viability selection"),
    Choice::new("fecundity-three-assays", "Fecundity, three assays each"),
    Choice::new("own", "Your own"),
];

/// The seven published scenarios in the form's population, and last the form's own.
pub fn scenarios(parameters: &Parameters) -> [Population; 8] {
    let own = population(parameters);
    let Population { shuffled, selection, strength, direction, .. } = Population::PUBLISHED;
    let scheme = Scheme::Recapture(parameters.number(&RECAPTURE));
    let null = Population { scheme, shuffled, selection, strength, direction, ..own };
    let fecundity = Population { selection: Selection::Fecundity, ..null };
    [
        null,
        Population { scheme: Scheme::Recapture(1.0), ..null },
        Population { shuffled: 1.0, ..null },
        Population { scheme: Scheme::Fixed(3), ..null },
        fecundity,
        Population { selection: Selection::Viability, strength: 0.5, ..null },
        Population { scheme: Scheme::Fixed(3), ..fecundity },
        own,
    ]
}

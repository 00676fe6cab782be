//! The view's parameters.

use crate::{
    selection::Transform,
    views::{Choice, Kind, Parameter},
};

const FITNESS_SECTION: &str = "Fitness";
const ROWS: &str = "Rows to use";
const READING: &str = "Reading the files";
const ANY: &[&str] = &["*"];

const fn column(name: &'static str, label: &'static str) -> Parameter {
    Parameter::new(name, label, "", Kind::Text).when("assays", ANY)
}

pub const ASSAYS: Parameter = Parameter::file("assays", "Assays").required().help(
    "A table with one row per assay: the animal, its score and, here or in a second file, its fitness.",
);
pub const FITNESS: Parameter = Parameter::file("fitness", "Fitness, if in a second file")
    .main()
    .help("One row per animal, or per animal and year.");
pub const SCORE: Parameter =
    column("score", "Score column").main().help("The behaviour or other trait that was assayed.");
pub const FITNESS_COLUMN: Parameter = column("fitness_column", "Fitness column").main().help(
    "Offspring, lifespan or survival (1 or 0, yes or no), absolute or relative. A blank is never zero.",
);

/// Each transform, in the order of [`TRANSFORMS`].
pub const TRANSFORM_NAMES: &[Choice] = &[
    Choice::new("none", "None"),
    Choice::new("sqrt", "Square root"),
    Choice::new("log", "Logarithm"),
    Choice::new("rank", "Normal scores of the ranks"),
];
pub const TRANSFORMS: [Transform; 4] =
    [Transform::None, Transform::SquareRoot, Transform::Log, Transform::Rank];
pub const TRANSFORM: Parameter =
    Parameter::new("transform", "Transform", "none", Kind::Choice(TRANSFORM_NAMES))
        .main()
        .when("assays", ANY)
        .help("For scores whose noise is lopsided, such as counts and latencies.");

pub const COVARIATES: Parameter = Parameter::new("covariates", "Covariates", "", Kind::Texts).most(20).help(
    "Columns of either file whose effects are taken out of the scores, such as observer, sex or temperature.",
);
pub const CATEGORICAL: Parameter =
    Parameter::new("categorical", "Numbers that name categories", "", Kind::Texts)
        .most(20)
        .when("covariates", ANY)
        .help("Covariates such as year or arena, to be given an effect for each value in place of a slope.");
pub const HABITUATION: Parameter =
    Parameter::new("remove_habituation", "Remove habituation", "true", Kind::Toggle)
        .help("Takes out the change of scores with experience, which otherwise fakes disruptive selection.");
pub const ACCEPT_SKEW: Parameter =
    Parameter::new("accept_skew", "Give gradients despite skewed noise", "false", Kind::Toggle)
        .help("For when no transform helps. The quadratic gradient may then be false.");

pub const FITNESS_ROWS: Parameter = Parameter::new(
    "fitness_rows",
    "An animal's fitness is",
    "single",
    Kind::Choice(&[
        Choice::new("single", "Its one value, on any of its rows"),
        Choice::new("sum", "The sum of its yearly values"),
        Choice::new("last", "Its last value"),
        Choice::new("mean", "The mean of its yearly values"),
        Choice::new("count", "The number of its years"),
    ]),
)
.section(FITNESS_SECTION)
.help("A value that is repeated on every assay of a year counts once.");
pub const FITNESS_YEAR: Parameter = column("fitness_year", "Year column")
    .section(FITNESS_SECTION)
    .when("fitness_rows", &["sum", "last", "mean", "count"])
    .help("The year or season that a fitness value belongs to.");
pub const UNLISTED_ZERO: Parameter =
    Parameter::new("unlisted_zero", "Animals not in the fitness file have none", "false", Kind::Toggle)
        .section(FITNESS_SECTION)
        .when("fitness", ANY)
        .help("For a file that lists only the animals that bred. Otherwise they are left out.");

pub const FILTERS: Parameter =
    Parameter::new("filters", "Keep assays where", "", Kind::Texts).most(50).section(ROWS).help(
        "Conditions such as sex=F, year>=2010, latency!=300. Of several values for one column, any will do.",
    );
pub const FITNESS_FILTERS: Parameter =
    Parameter::new("fitness_filters", "Keep fitness rows where", "", Kind::Texts)
        .most(50)
        .section(ROWS)
        .when("fitness", ANY)
        .help("The same for the second file, as in alive=no to leave out unfinished lives.");
pub const KEEP_FLAGGED: Parameter =
    Parameter::new("keep_flagged", "Keep rows flagged for exclusion", "false", Kind::Toggle)
        .section(ROWS)
        .help("A row is flagged by yes or 1 in a column whose name begins with \"exclude\".");

pub const ANIMAL: Parameter = column("animal", "Animal column").section(READING).help("Who was assayed.");
pub const FITNESS_ANIMAL: Parameter = column("fitness_animal", "Animal column of the fitness file")
    .section(READING)
    .when("fitness", ANY)
    .help("It may have another name than in the assays.");
pub const ORDER: Parameter = column("order", "Order of assays")
    .section(READING)
    .help("A trial number or a date. Without one, the rows are taken to be in order.");
pub const DATES: Parameter = Parameter::new(
    "dates",
    "Dates are written",
    "auto",
    Kind::Choice(&[
        Choice::new("auto", "As the file shows"),
        Choice::new("day-first", "Day first: 31/12/2024"),
        Choice::new("month-first", "Month first: 12/31/2024"),
    ]),
)
.section(READING)
.help("Needed only if every date could be read either way.");
pub const SHEET: Parameter =
    column("sheet", "Sheet of assays").section(READING).help("For a workbook with several.");
pub const FITNESS_SHEET: Parameter = column("fitness_sheet", "Sheet of fitness")
    .section(READING)
    .when("fitness", ANY)
    .help("For a workbook with several.");

/// In the order of the form.
pub const ALL: &[Parameter] = &[
    ASSAYS,
    FITNESS,
    SCORE,
    FITNESS_COLUMN,
    TRANSFORM,
    COVARIATES,
    CATEGORICAL,
    HABITUATION,
    ACCEPT_SKEW,
    FITNESS_ROWS,
    FITNESS_YEAR,
    UNLISTED_ZERO,
    FILTERS,
    FITNESS_FILTERS,
    KEEP_FLAGGED,
    ANIMAL,
    FITNESS_ANIMAL,
    ORDER,
    DATES,
    SHEET,
    FITNESS_SHEET,
];

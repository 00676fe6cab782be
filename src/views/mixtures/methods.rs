//! The estimators as the lab's views name, colour and draw them.

use crate::{
    figure::{Color, Point},
    mixture::{Estimate, Method},
    views::{Choice, Kind, Parameter, Parameters, Table},
    words::{counted, joined},
};

/// In the order of [`CHOICES`].
pub const ALL: [Method; 5] =
    [Method::FullBayes, Method::FixedBaseline, Method::Confusion, Method::Likelihood, Method::Count];
pub const CHOICES: &[Choice] = &[
    Choice::new("full-bayes", "Full Bayes"),
    Choice::new("fixed-baseline", "Fixed baseline"),
    Choice::new("confusion", "Confusion matrix"),
    Choice::new("likelihood", "Maximum likelihood"),
    Choice::new("count", "Classify and count"),
];

pub const METHODS: Parameter =
    Parameter::new("methods", "Methods", "full-bayes,fixed-baseline,confusion", Kind::Choices(CHOICES))
        .help("The estimators to compare. Full Bayes is Riffle's default.");
pub const LEVEL: Parameter = Parameter::number("level", "Interval level", "0.9", 0.5, 0.99)
    .help("The share of studies in which an interval should hold the truth.");

/// The value of [`METHODS`].
pub fn chosen(parameters: &Parameters) -> Vec<Method> {
    parameters.all_chosen(&METHODS).into_iter().map(|index| ALL[index]).collect()
}

/// In tables and links.
pub fn name(method: Method) -> &'static str {
    CHOICES[method as usize].value
}

/// In figures.
pub fn label(method: Method) -> &'static str {
    CHOICES[method as usize].label
}

/// After "with" in a sentence.
pub fn in_words(method: Method) -> &'static str {
    [
        "full Bayes",
        "the baseline fixed",
        "the confusion matrix",
        "maximum likelihood",
        "classifying and counting",
    ][method as usize]
}

pub fn color(method: Method) -> Color {
    [Color::Blue, Color::Red, Color::Green, Color::Purple, Color::Grey][method as usize]
}

/// An estimate and its interval in a row of a figure.
pub fn in_row(row: usize, estimate: Estimate) -> Point {
    Point::new(estimate.mean, row as f64).within(estimate.lower, estimate.upper)
}

/// Sources whose shares are reported as one: a single source, a reporting unit, or a group that the
/// baseline cannot tell apart.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Set {
    pub name: String,
    pub sources: Vec<usize>,
}

impl Set {
    /// Named after its members, or after the first of many.
    pub fn joint(sources: &[usize], names: &[String]) -> Self {
        const MOST_LETTERS: usize = 32;
        let mut name = sources.iter().map(|&source| names[source].as_str()).collect::<Vec<_>>().join(" + ");
        if sources.len() > 2 && name.chars().count() > MOST_LETTERS {
            name = format!("{} + {}", names[sources[0]], counted(sources.len() - 1, "other", "others"));
        }
        Self { name, sources: sources.to_vec() }
    }

    /// Each source on its own.
    pub fn singles(names: &[String]) -> Vec<Self> {
        (0..names.len()).map(|source| Self::joint(&[source], names)).collect()
    }

    /// Its sources' `names`, for a sentence.
    pub fn listed(&self, names: &[String]) -> String {
        joined(&self.sources.iter().map(|&source| &names[source]).collect::<Vec<_>>())
    }

    /// The sum of its sources' `shares`.
    pub fn share(&self, shares: &[f64]) -> f64 {
        self.sources.iter().map(|&source| shares[source]).sum()
    }
}

/// The sources of each of `sets`.
pub fn members(sets: &[Set]) -> Vec<Vec<usize>> {
    sets.iter().map(|set| set.sources.clone()).collect()
}

/// Which sources are in each of the `groups` that a baseline cannot tell apart.
pub fn members_table(groups: &[Set], names: &[String]) -> Table {
    let mut table =
        Table::new("members", "Sources that the baseline cannot tell apart", &["group", "source"]);
    for group in groups {
        group.sources.iter().for_each(|&source| table.push(&[(&group.name).into(), (&names[source]).into()]));
    }
    table
}

//! The three things that a baseline can be: fish, allele counts, or likelihoods already computed.

use std::rc::Rc;

use crate::{
    Error, Result,
    assignment::scores::Scores,
    formats::{
        Fish, Names, Table,
        likelihoods::{self, LikelihoodTable, Options},
        text,
    },
    genetics::{Frequencies, Genotypes, Panel},
    mixture::Stocks,
    views::{
        Choice, Kind, Parameter, Parameters, Runner,
        baseline::{source_names, unit_of_source},
        data::{self, Counts, Data, Mixture},
        mixtures::{check_sources, methods::Set},
    },
    words::counted,
};

pub const BASELINE: Parameter = data::BASELINE.help(
    "Fish of known origin in any format, or the allele counts of SPAM or BAYES. Or, with no mixture file, a table of likelihoods: a row for each object, a column for each category.",
);
pub const CONTENTS: Parameter = Parameter::new(
    "contents",
    "The baseline file holds",
    "auto",
    Kind::Choice(&[
        Choice::new("auto", "As the file shows"),
        Choice::new("likelihoods", "Likelihoods"),
        Choice::new("log-likelihoods", "Natural log-likelihoods"),
    ]),
)
.section("Table of likelihoods")
.help("Left to itself, Riffle takes a table of fractions as likelihoods, or as their logarithms if any is negative.");
pub const CATEGORIES: Parameter = Parameter::new("categories", "Categories", "", Kind::Texts)
    .section("Table of likelihoods")
    .most(1000)
    .help("The columns that hold likelihoods.");

/// The most fish times sources, and the most mixtures times sources. They bound memory.
const MOST_SCORES: usize = 10_000_000;
const MOST_SHARES: usize = 200_000;

pub enum Evidence {
    Fish(Rc<Data>),
    Counts(Rc<Counts>),
    Likelihoods(Scores, Mixture),
}

pub struct Input {
    pub evidence: Evidence,
    /// Of the sources.
    pub names: Vec<String>,
    pub units: Vec<Set>,
    pub notices: Vec<String>,
}

impl Input {
    pub async fn load(parameters: &Parameters, runner: &Runner) -> Result<Self> {
        let input = if parameters.text(&CONTENTS) != "auto" {
            Self::from_table(table(parameters)?, parameters, runner)?
        } else if data::is_counts(parameters) {
            let counts = data::load_counts(parameters, runner).await?;
            let (names, units) = (counts.names.clone(), units(&counts.units, &counts.unit_of_source));
            Self { names, units, notices: counts.notices.clone(), evidence: Evidence::Counts(counts) }
        } else {
            match data::load_within(parameters, runner, check).await {
                Ok(data) => {
                    let (names, units) = (source_names(&data), units(&data.units, &unit_of_source(&data)));
                    Self { names, units, notices: data.notices.clone(), evidence: Evidence::Fish(data) }
                }
                Err(error) => Self::from_table(
                    table(parameters).ok().filter(likelihoods::resembles).ok_or(error)?,
                    parameters,
                    runner,
                )?,
            }
        };
        check(input.names.len(), &input.mixture().fish)?;
        Ok(input)
    }

    fn from_table(table: Table, parameters: &Parameters, runner: &Runner) -> Result<Self> {
        if !text::READS_ALL {
            return Err(text::left_out("tables of likelihoods").at(BASELINE.name));
        }
        if parameters.file(&data::MIXTURE).is_some() {
            return Err(Error::new("A table of likelihoods is its own mixture. Remove the mixture file.")
                .at(data::MIXTURE.name));
        }
        let (headers, mixture_by) =
            (table.names().map(str::to_owned).collect::<Vec<_>>(), &data::MIXTURE_READING[0]);
        let options = Options {
            are_logs: [None, Some(false), Some(true)][parameters.chosen(&CONTENTS)],
            categories: parameters.texts(&CATEGORIES),
            mixture_by: parameters.texts(mixture_by),
        };
        let read = LikelihoodTable::new(table, options).map_err(|error| error.at(BASELINE.name));
        runner.offer(&CATEGORIES, headers, read.as_ref().map_or(Vec::new(), |read| read.categories.clone()));
        let LikelihoodTable { categories: names, log_likelihoods: values, objects: fish, others, notices } =
            read?;
        runner.offer(mixture_by, others.iter().map(|column| column.name.clone()).collect(), Vec::new());
        let mixture = Mixture { genotypes: Genotypes::missing(fish.len(), 0), fish, others };
        let evidence = Evidence::Likelihoods(Scores { sources: names.len(), values }, mixture);
        Ok(Self { evidence, units: Set::singles(&names), names, notices })
    }

    pub fn mixture(&self) -> &Mixture {
        match &self.evidence {
            Evidence::Fish(data) => &data.mixture,
            Evidence::Counts(counts) => &counts.mixture,
            Evidence::Likelihoods(_, mixture) => mixture,
        }
    }

    /// Nothing for a table of likelihoods.
    pub fn stocks(&self, frequencies: Frequencies) -> Option<Stocks<'_>> {
        match &self.evidence {
            Evidence::Fish(data) => Some(Stocks::new(&data.baseline, frequencies)),
            Evidence::Counts(counts) => {
                Some(Stocks::from_counts(&counts.panel, counts.counts.clone(), frequencies))
            }
            Evidence::Likelihoods(..) => None,
        }
    }

    /// The log-likelihoods of every fish, from the table or else under the `stocks`.
    pub fn scores(&self, stocks: Option<&Stocks>) -> Scores {
        match &self.evidence {
            Evidence::Likelihoods(scores, _) => scores.clone(),
            _ => stocks.expect("only a table has no stocks").scores(&self.mixture().genotypes),
        }
    }

    pub fn panel(&self) -> Option<&Panel> {
        match &self.evidence {
            Evidence::Fish(data) => Some(&data.baseline.panel),
            Evidence::Counts(counts) => Some(&counts.panel),
            Evidence::Likelihoods(..) => None,
        }
    }

    pub fn is_table(&self) -> bool {
        self.panel().is_none()
    }

    /// So many of what the mixture holds.
    pub fn counted(&self, count: usize) -> String {
        let [one, many] = if self.is_table() { ["object", "objects"] } else { ["fish", "fish"] };
        counted(count, one, many)
    }
}

fn check(sources: usize, mixture: &[Fish]) -> Result<()> {
    check_sources(sources)?;
    let mixtures: Names = mixture.iter().map(|fish| &fish.population).collect();
    data::limits::per_source(sources, mixture.len(), MOST_SCORES, "fish in the mixture")
        .and(data::limits::per_source(sources, mixtures.len(), MOST_SHARES, "mixtures"))
        .map_err(|error| error.at(data::MIXTURE.name))
}

fn table(parameters: &Parameters) -> Result<Table> {
    let bytes = parameters.file(&BASELINE).map_or(&[][..], |file| &file.bytes);
    Table::read(bytes, parameters.text(&data::READING[4])).map_err(|error| error.at(BASELINE.name))
}

fn units(names: &[String], unit_of_source: &[usize]) -> Vec<Set> {
    let mut units: Vec<Set> =
        names.iter().map(|name| Set { name: name.clone(), sources: Vec::new() }).collect();
    unit_of_source.iter().enumerate().for_each(|(source, &unit)| units[unit].sources.push(source));
    units
}

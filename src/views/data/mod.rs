//! The data step that views on users' genotypes share: read the files, correct their labels, leave
//! out what is not wanted, settle families and duplicates, and align the mixture.
//!
//! A view lists [`BASELINE`], [`FAMILIES`], [`DUPLICATES`] and the lists [`READING`], [`SOURCES`] and
//! [`FILTERS`]; if it tests other fish, also [`MIXTURE`] and [`MIXTURE_READING`]. Then it calls
//! [`load`]. A view on one file of any fish calls [`prepare`], and one that also takes baselines of
//! allele counts asks [`is_counts`] first.

mod counts;
mod duplicates;
mod filters;
mod head_counts;
mod kin;
pub mod limits;
mod mixture;
mod reading;
mod sources;

use std::rc::Rc;

pub use counts::{CONTROL, Counts, is_counts, load_counts, read_counts};
pub use duplicates::{DUPLICATES, Repeat, find_duplicates, repeats_in_mixture};
pub use filters::FILTERS;
pub use head_counts::{Bar, head_counts};
pub use kin::{FAMILIES, Kin, find_families};
pub use mixture::{MIXTURE, Mixture};
pub use reading::{MIXTURE_READING, READING, ROLES, read, role_name};
pub use sources::{SOURCES, UNNAMED, check_named, label};

use super::{Parameter, Parameters, Runner, cache};
use crate::{
    Result,
    formats::{Column, Fish, Format, GenotypeFile, Locus, Names},
    genetics::{Baseline, Genotypes, Kinship, Source},
};

/// The reference fish.
pub const BASELINE: Parameter = Parameter::file("baseline", "Baseline").required().help(
    "Fish of known origin: a table (CSV or xlsx) with one or two columns per locus, Genepop, GenAlEx, STRUCTURE or VCF.",
);

/// The names behind one [`Source`].
#[derive(Clone, Debug)]
pub struct SourceLabels {
    /// As in the file, unless the user renamed it.
    pub name: String,
    /// Its place in [`Data::units`].
    pub unit: usize,
    /// In the order of its genotypes.
    pub fish: Vec<Fish>,
}

/// A baseline and a mixture on one panel, with their names.
#[derive(Clone, Debug)]
pub struct Data {
    /// Sources in the order of the file, none of them empty.
    pub baseline: Baseline,
    /// The names of the panel's loci and alleles.
    pub loci: Vec<Locus>,
    /// One for each of the baseline's sources.
    pub sources: Vec<SourceLabels>,
    /// Reporting units. A source that was given none is its own.
    pub units: Vec<String>,
    /// The baseline's other columns; see [`carried`].
    pub others: Vec<Column>,
    /// Empty unless the view has a [`MIXTURE`].
    pub mixture: Mixture,
    /// Where the baseline's families came from.
    pub kin: Kin,
    /// Each source's kinship by the user's files, if they name families, whether or not it is in use.
    pub supplied: Option<Vec<Kinship>>,
    /// The samples that were left out of the baseline because another is of the same fish.
    pub duplicates: Vec<Repeat>,
    /// What was skipped or assumed.
    pub notices: Vec<String>,
    /// Differs whenever the rest may, for caching what is computed from it.
    pub digest: u64,
}

/// The user's baseline, and the mixture if the view declares [`MIXTURE`]. Each step is done once for
/// each content and set of options.
pub async fn load(parameters: &Parameters, runner: &Runner) -> Result<Rc<Data>> {
    load_within(parameters, runner, |_, _| Ok(())).await
}

/// [`load`] for a view with `limits` of its own on the sources and the mixture's fish.
pub async fn load_within(
    parameters: &Parameters,
    runner: &Runner,
    limits: fn(usize, &[Fish]) -> Result<()>,
) -> Result<Rc<Data>> {
    runner.stage("Reading the baseline", 0.0..0.0).await;
    let file = read(parameters, runner, &BASELINE)?;
    let mut notices = file.notices.clone();
    let fish = label(&file, parameters, runner, &mut notices)?;
    let mixture = mixture::find(&file, &fish, parameters, runner)?;
    filters::check_names(&[&file, mixture.as_ref().map_or(&file, |mixture| &mixture.file)], parameters)?;

    let steps = [&[BASELINE], READING, SOURCES, FILTERS, &[FAMILIES, DUPLICATES]].concat();
    let digest = parameters.digest(&steps);
    let caught = mixture.as_ref().map_or(&[][..], |mixture| &mixture.fish);
    let check = |data: &Data| limits::check(data, caught).and(limits(data.sources.len(), caught));
    let data = match cache::get::<Data>(digest) {
        Some(data) => check(&data).and(Ok(data))?,
        None => {
            sources::check_named(&file, &fish)?;
            let reference = filters::baseline(&file, fish, |fish| !fish.is_mixture, parameters, &mut notices);
            let mut data = Data::new(reference.map_err(|error| error.at(BASELINE.name))?, notices, digest);
            check(&data)?;
            duplicates::count_once(&mut data, parameters, runner).await?;
            kin::apply(&mut data, parameters, runner).await?;
            cache::keep(digest, data)
        }
    };
    let Some(mixture) = mixture else { return Ok(data) };
    let digest = parameters.digest(&[&steps, &[MIXTURE][..], MIXTURE_READING].concat());
    match cache::get(digest) {
        Some(data) => Ok(data),
        None => Ok(cache::keep(digest, Data { digest, ..mixture.join(&data, &file, parameters)? })),
    }
}

/// The fish of the file in `parameter`, after [`READING`], [`SOURCES`] and [`FILTERS`], whatever their
/// sample type. Fish without a population are in one called [`UNNAMED`].
pub fn prepare(parameters: &Parameters, runner: &Runner, parameter: &Parameter) -> Result<GenotypeFile> {
    let file = read(parameters, runner, parameter)?;
    let mut notices = file.notices.clone();
    let fish = label(&file, parameters, runner, &mut notices)?;
    let kept = filter(&file, fish, parameters, &mut notices).map_err(|error| error.at(parameter.name))?;
    Ok(GenotypeFile { notices, ..kept })
}

/// What [`FILTERS`] leave of a file that was [`read`] and of the `fish` that [`label`] gave for it.
pub fn filter(
    file: &GenotypeFile,
    fish: Vec<Fish>,
    parameters: &Parameters,
    notices: &mut Vec<String>,
) -> Result<GenotypeFile> {
    filters::check_names(&[file], parameters)?;
    filters::baseline(file, fish, |_| true, parameters, notices)
}

/// A file's other columns for a result table with a row for each of `fish`. A name that the table
/// has already in `taken` gets `file_` before it.
pub fn carried<'a>(
    others: &[Column],
    fish: impl Iterator<Item = &'a Fish>,
    taken: &[super::Column],
) -> Vec<super::Column> {
    let rows: Vec<usize> = fish.map(|fish| fish.row - 1).collect();
    let mut names: Names = taken.iter().map(|column| &column.name).collect();
    let carry = |column: &Column| {
        let mut name = column.name.clone();
        while names.find(&name).is_some() {
            name.insert_str(0, "file_");
        }
        names.add(&name);
        super::Column::new(
            &name,
            rows.iter().map(|&row| Some(column.get(row)).filter(|cell| !cell.is_empty())),
        )
    };
    others.iter().map(carry).collect()
}

impl Data {
    /// Groups fish by population, all unrelated.
    fn new(file: GenotypeFile, notices: Vec<String>, digest: u64) -> Self {
        let panel = file.panel();
        let (mut names, mut units) = (Names::default(), Names::default());
        let (mut sources, mut labels) = (Vec::new(), Vec::new());
        for (index, fish) in file.fish.into_iter().enumerate() {
            let source = names.add(&fish.population);
            if source == sources.len() {
                let unit = units.add(if fish.unit.is_empty() { &fish.population } else { &fish.unit });
                labels.push(SourceLabels { name: fish.population.clone(), unit, fish: Vec::new() });
                sources.push(Vec::new());
            }
            sources[source].push(index);
            labels[source].fish.push(fish);
        }
        let unrelated = |fish: Vec<usize>| Source {
            kinship: Kinship::unrelated(fish.len()),
            genotypes: file.genotypes.select(fish),
        };
        Self {
            mixture: Mixture::empty(panel.loci()),
            baseline: Baseline { panel, sources: sources.into_iter().map(unrelated).collect() },
            loci: file.loci,
            sources: labels,
            units: units.into_vec(),
            others: file.others,
            kin: Kin::Ignored,
            supplied: None,
            duplicates: Vec::new(),
            notices,
            digest,
        }
    }

    /// The reference fish, source by source.
    pub fn fish(&self) -> impl Iterator<Item = &Fish> {
        self.sources.iter().flat_map(|source| &source.fish)
    }

    /// Whether any reporting unit has more than one source.
    pub fn has_units(&self) -> bool {
        self.units.len() < self.sources.len()
    }

    /// The baseline as one file, source by source.
    pub fn to_file(&self) -> GenotypeFile {
        let sources = self.baseline.sources.iter().map(|source| &source.genotypes);
        let genotypes = Genotypes::concat(self.loci.len(), sources);
        let file = GenotypeFile::new(
            Format::TwoColumn,
            self.loci.clone(),
            genotypes,
            self.fish().cloned().collect(),
        );
        GenotypeFile { others: self.others.clone(), ..file }
    }
}

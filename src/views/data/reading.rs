//! Reading a genotype file with the user's options, once for each content and set of them.

use std::rc::Rc;

use crate::{
    Error, Result,
    formats::{GenotypeFile, Layout, Names, PREFIX, ReadOptions, Role, Table, read_genotypes, text},
    views::{Choice, Kind, Parameter, Parameters, Runner, cache},
};

const LAYOUTS: [(Layout, Choice); 8] = [
    (Layout::Auto, Choice::new("auto", "As the file shows")),
    (Layout::TwoColumns, Choice::new("two-columns", "Two columns per locus")),
    (Layout::OneColumn, Choice::new("one-column", "One column: AG, A/G or 0102")),
    (Layout::LostZeros, Choice::new("lost-zeros", "One column: 102 for 0102")),
    (Layout::Dosage, Choice::new("dosage", "Dosages: 0, 1 or 2")),
    (Layout::Haploid, Choice::new("haploid", "One haploid allele per column")),
    (Layout::StructureOneRow, Choice::new("structure-one-row", "STRUCTURE, one row per fish")),
    (Layout::StructureTwoRows, Choice::new("structure-two-rows", "STRUCTURE, two rows per fish")),
];

/// Each role, and its name in `columns`.
pub const ROLES: [(Role, Choice); 10] = [
    (Role::Individual, Choice::new("individual", "Identifier")),
    (Role::Population, Choice::new("population", "Population")),
    (Role::Unit, Choice::new("unit", "Reporting unit")),
    (Role::SampleType, Choice::new("sample-type", "Reference or mixture")),
    (Role::Family, Choice::new("family", "Family")),
    (Role::Father, Choice::new("father", "Father")),
    (Role::Mother, Choice::new("mother", "Mother")),
    (Role::Locus, Choice::new("locus", "Locus")),
    (Role::Other, Choice::new("other", "Other")),
    (Role::Ignore, Choice::new("ignore", "Ignore")),
];

const fn choices<T, const N: usize>(named: &[(T, Choice); N]) -> [Choice; N] {
    let (mut choices, mut index) = ([named[0].1; N], 0);
    while index < N {
        choices[index] = named[index].1;
        index += 1;
    }
    choices
}

const fn declare(
    names: [&'static str; 6],
    grouping: (&'static str, &'static str),
    section: &'static str,
) -> [Parameter; 6] {
    [
        Parameter::new(names[0], grouping.0, "", Kind::Texts).help(grouping.1).most(20).section(section),
        Parameter::new(names[1], "Roles of columns", "", Kind::Pairs(&const { choices(&ROLES) }))
            .help("What each column holds. Other columns are carried into the results.")
            .most(1000)
            .section(section),
        Parameter::new(names[2], "Missing codes", "", Kind::Texts)
            .help("More codes for a missing call. Once one is given, 0 and - are alleles unless they are listed too.")
            .most(20)
            .section(section),
        Parameter::new(names[3], "Layout", "auto", Kind::Choice(&const { choices(&LAYOUTS) }))
            .help("How genotypes are written, where the file leaves doubt.")
            .section(section),
        Parameter::new(names[4], "Sheet", "", Kind::Text).help("For a workbook with several sheets of data.").section(section),
        Parameter::new(names[5], "Keep VCF sites that failed a filter", "false", Kind::Toggle)
            .help("By default only sites whose FILTER is PASS or a dot are read.")
            .section(section),
    ]
}

/// How to read the baseline, or a view's only genotype file.
pub const READING: &[Parameter] = &declare(
    ["population", "columns", "missing", "layout", "sheet", "keep_failed_sites"],
    ("Population columns", "The column, or several together, that names each fish's population."),
    "Reading the file",
);

/// The same for the mixture.
pub const MIXTURE_READING: &[Parameter] = &{
    let [by, columns, missing, layout, sheet, failed_sites] = declare(
        [
            "mixture_by",
            "mixture_columns",
            "mixture_missing",
            "mixture_layout",
            "mixture_sheet",
            "mixture_keep_failed_sites",
        ],
        (
            "Define mixtures by",
            "Fish that agree in these columns, such as fishery and month, make one mixture.",
        ),
        "Reading the mixture",
    );
    [by, columns, missing, layout, sheet, failed_sites, SUSPECT_LOCI]
};

/// Turns off the check that the mixture's frequencies fit its alleles' names.
pub(super) const SUSPECT_LOCI: Parameter = Parameter::new("keep_suspect_loci", "Keep loci that look recoded", "false", Kind::Toggle)
    .help("By default a locus is left out if the mixture fits the baseline only with its alleles swapped or its sizes shifted.")
    .section("Reading the mixture");

/// The form has a row for each column, so only the outer loci are offered.
const OUTER_LOCI: usize = 3;
/// With more loci than this, those to leave out are typed.
const MOST_TICK_BOXES: usize = 400;

/// A role's name in `columns`.
pub fn role_name(role: Role) -> &'static str {
    ROLES.iter().find(|(own, _)| *own == role).map_or("", |(_, choice)| choice.value)
}

struct Reading {
    file: Result<Rc<GenotypeFile>>,
    sheets: Vec<String>,
    /// The headers of a table that could not be read as genotypes.
    headers: Vec<(String, Role)>,
}

/// The file in the parameter `file`, as [`READING`] says to read it.
pub fn read(parameters: &Parameters, runner: &Runner, file: &Parameter) -> Result<Rc<GenotypeFile>> {
    let file = read_with(parameters, runner, file, READING)?;
    if file.loci.len() <= MOST_TICK_BOXES {
        runner.offer(
            &super::filters::LOCI,
            file.loci.iter().map(|locus| locus.name.clone()).collect(),
            Vec::new(),
        );
    }
    Ok(file)
}

/// `declared` is [`READING`] or [`MIXTURE_READING`].
pub(super) fn read_with(
    parameters: &Parameters,
    runner: &Runner,
    file: &Parameter,
    declared: &[Parameter],
) -> Result<Rc<GenotypeFile>> {
    let given = parameters
        .file(file)
        .ok_or_else(|| Error::new(format!("{} needs a file.", file.name)).at(file.name))?;
    let key = given.digest ^ parameters.digest(declared);
    let reading = cache::get(key).unwrap_or_else(|| {
        let options = options(parameters, declared);
        let file = read_genotypes(&given.bytes, &options).map(Rc::new);
        let is_question = file.as_ref().is_err_and(|error| error.parameter.is_some());
        let names = is_question.then(|| Table::headers(&given.bytes, &options.sheet).ok()).flatten();
        let names = names.into_iter().flatten().filter(|name| !name.is_empty()).take(40);
        let headers = names.map(|name| (name, Role::Other)).collect();
        cache::keep(key, Reading { file, sheets: text::sheets(&given.bytes), headers })
    });
    runner.offer(&declared[4], reading.sheets.clone(), Vec::new());
    offer_columns(runner, declared, &reading);
    reading.file.clone().map_err(|error| reword(error, declared).at(file.name))
}

fn options(parameters: &Parameters, declared: &[Parameter]) -> ReadOptions {
    let role = |(name, value): (&str, &str)| {
        ROLES.iter().find(|(_, choice)| choice.value == value).map(|&(role, _)| (name.to_owned(), role))
    };
    ReadOptions {
        population: parameters.texts(&declared[0]).to_vec(),
        columns: parameters.pairs(&declared[1]).into_iter().filter_map(role).collect(),
        missing: parameters.texts(&declared[2]).to_vec(),
        layout: LAYOUTS[parameters.chosen(&declared[3])].0,
        sheet: parameters.text(&declared[4]).to_owned(),
        keep_failed_sites: parameters.is_on(&declared[5]),
    }
}

fn offer_columns(runner: &Runner, declared: &[Parameter], reading: &Reading) {
    let columns = reading.file.as_ref().map_or(&reading.headers, |file| &file.columns);
    let is_label = |index: usize| columns.get(index).is_none_or(|(_, role)| *role != Role::Locus);
    let is_outer = |index: usize| {
        (0..=OUTER_LOCI).any(|step| is_label(index + step) || is_label(index.wrapping_sub(step)))
    };
    let shown = || (0..columns.len()).filter(|&index| is_outer(index)).take(200).map(|index| &columns[index]);
    let names = |keep: &dyn Fn(Role) -> bool| -> Vec<String> {
        shown().filter(|(_, role)| keep(*role)).map(|(name, _)| name.clone()).collect()
    };
    let roles =
        shown().filter(|_| reading.file.is_ok()).map(|&(_, role)| role_name(role).to_owned()).collect();
    runner.offer(&declared[1], names(&|_| true), roles);
    let mut groupings = names(&|role| !matches!(role, Role::Locus | Role::Individual));
    groupings.push(PREFIX.to_owned());
    let likely = reading.file.iter().flat_map(|file| &file.possible_populations);
    let groupings = likely.chain(&groupings).collect::<Names>().into_vec();
    runner.offer(&declared[0], groupings, names(&|role| role == Role::Population));
}

/// The readers name their options as [`READING`] does; the mixture's have other names.
pub(super) fn reword(mut error: Error, declared: &[Parameter]) -> Error {
    for (plain, own) in READING.iter().zip(declared) {
        error.message = error.message.replace(&format!("`{}`", plain.name), &format!("`{}`", own.name));
        if error.parameter.as_deref() == Some(plain.name) {
            error.parameter = Some(own.name.to_owned());
        }
    }
    error
}

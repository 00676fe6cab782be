//! The tables of `inspect`.

use super::Census;
use crate::{
    figure::Format,
    formats::{Fish, Role},
    genetics::Kinship,
    views::{Column, Table, data},
};

/// How much of the file the first table shows.
const FIRST_ROWS: usize = 6;
const FIRST_LOCI: usize = 8;

pub fn all(census: &Census, is_unsettled: bool) -> Vec<Table> {
    let tables = [
        first_rows(census).open(),
        overview(census, is_unsettled),
        columns(census),
        populations(census),
        loci(census),
        individuals(census),
    ];
    tables
        .map(|table| {
            table.format(&["missing_share"], Format::Percent).format(&["heterozygosity"], Format::Fixed(3))
        })
        .into()
}

fn text(name: &str, cells: &mut dyn Iterator<Item = &str>) -> Column {
    Column::new(name, cells.map(|cell| Some(cell).filter(|cell| !cell.is_empty())))
}

fn numbers(name: &str, cells: &mut dyn Iterator<Item = usize>) -> Column {
    Column::numbers(name, cells.map(|count| count as f64).collect())
}

fn sample_type(fish: &Fish) -> &'static str {
    if fish.is_mixture { "mixture" } else { "reference" }
}

fn overview(census: &Census, is_unsettled: bool) -> Table {
    let Census { file, populations, .. } = census;
    let mut table = Table::new(
        "overview",
        "Overview",
        &["format", "individuals", "populations", "loci", "missing", "missing_share", "half_missing"],
    );
    table.push(&[
        file.format.names().0.into(),
        file.fish.len().into(),
        (!is_unsettled).then_some(populations.len()).into(),
        file.loci.len().into(),
        census.missing().into(),
        census.missing_share().into(),
        file.half_missing.into(),
    ]);
    table
}

/// The identifier and population of each of `fish`, and the other labels that any has.
fn labels(fish: &[Fish]) -> Vec<Column> {
    type Label = fn(&Fish) -> &str;
    let labels: [(&str, Label); 6] = [
        ("individual", |fish| &fish.id),
        ("population", |fish| &fish.population),
        ("unit", |fish| &fish.unit),
        ("family", |fish| &fish.family.name),
        ("father", |fish| &fish.family.father),
        ("mother", |fish| &fish.family.mother),
    ];
    let known = labels.into_iter().filter(|(_, label)| fish.iter().any(|fish| !label(fish).is_empty()));
    known.map(|(name, label)| text(name, &mut fish.iter().map(label))).collect()
}

fn first_rows(Census { file, .. }: &Census) -> Table {
    let mut columns = labels(&file.fish[..file.fish.len().min(FIRST_ROWS)]);
    for (index, locus) in file.loci.iter().enumerate().take(FIRST_LOCI) {
        let calls: Vec<String> =
            file.genotypes.iter().take(FIRST_ROWS).map(|calls| locus.spell(calls[index])).collect();
        if columns.iter().all(|column| column.name != locus.name) {
            columns.push(text(&locus.name, &mut calls.iter().map(String::as_str)));
        }
    }
    Table::of("first_rows", "The first rows and loci, as read", columns)
}

/// Each column, with a run of loci on one row.
fn columns(Census { file, .. }: &Census) -> Table {
    let mut table = Table::new("columns", "The role of each column", &["column", "role"]);
    for run in file.columns.chunk_by(|one, next| one.1 == Role::Locus && next.1 == Role::Locus) {
        let name = match run {
            [(first, _), .., (last, _)] => format!("{first}..{last}"),
            _ => run[0].0.clone(),
        };
        table.push(&[(&name).into(), data::role_name(run[0].1).into()]);
    }
    table
}

fn populations(Census { file, populations, .. }: &Census) -> Table {
    let each = || populations.iter();
    let share =
        each().map(|population| population.missing as f64 / (population.size * file.loci.len()) as f64);
    let columns = vec![
        text("population", &mut each().map(|population| population.first.population.as_str())),
        text("unit", &mut each().map(|population| population.first.unit.as_str())),
        text("sample_type", &mut each().map(|population| sample_type(population.first))),
        numbers("individuals", &mut each().map(|population| population.size)),
        numbers("used", &mut each().map(|population| population.used)),
        Column::numbers("missing_share", share.collect()),
    ];
    Table::of("populations", "Populations", columns)
}

fn loci(Census { file, missing_by_locus, is_locus_used, .. }: &Census) -> Table {
    let mut heterozygotes = vec![0; file.loci.len()];
    for calls in file.genotypes.iter() {
        heterozygotes
            .iter_mut()
            .zip(calls)
            .for_each(|(count, call)| *count += usize::from(call.is_heterozygous()));
    }
    let heterozygosity = |index: usize| match file.loci[index].haploid {
        true => f64::NAN,
        false => heterozygotes[index] as f64 / (file.fish.len() - missing_by_locus[index]) as f64,
    };
    let alleles: Vec<String> = file.loci.iter().map(|locus| locus.alleles.join(" ")).collect();
    let columns = vec![
        text("locus", &mut file.loci.iter().map(|locus| locus.name.as_str())),
        numbers("ploidy", &mut file.loci.iter().map(|locus| 2 - usize::from(locus.haploid))),
        numbers("alleles", &mut file.loci.iter().map(|locus| locus.alleles.len())),
        Column::numbers(
            "missing_share",
            missing_by_locus.iter().map(|&count| count as f64 / file.fish.len() as f64).collect(),
        ),
        Column::numbers("heterozygosity", (0..file.loci.len()).map(heterozygosity).collect()),
        Column::new("used", is_locus_used.iter().copied()),
        text("allele_names", &mut alleles.iter().map(String::as_str)),
    ];
    Table::of("loci", "Loci", columns)
}

fn individuals(Census { file, missing_by_fish, is_fish_used, .. }: &Census) -> Table {
    let loci = file.loci.len();
    let mut columns = vec![numbers("row", &mut file.fish.iter().map(|fish| fish.row))];
    columns.extend(labels(&file.fish));
    columns.extend([
        text("sample_type", &mut file.fish.iter().map(sample_type)),
        numbers("loci_typed", &mut missing_by_fish.iter().map(|missing| loci - missing)),
        Column::numbers(
            "missing_share",
            missing_by_fish.iter().map(|&count| count as f64 / loci as f64).collect(),
        ),
        Column::new("used", is_fish_used.iter().copied()),
    ]);
    columns.extend(data::carried(&file.others, file.fish.iter(), &columns));
    Table::of("individuals", "Fish", columns)
}

/// For a file of families alone.
pub fn families(fish: &[Fish], kinship: &Kinship) -> Table {
    let mut columns = labels(fish);
    columns.push(numbers("full_sib_family", &mut kinship.family.iter().map(|family| family + 1)));
    Table::of("individuals", "Fish", columns).open()
}

//! Genotypes as rubias CSV and as Genepop.

use std::{borrow::Cow, fmt::Write};

use super::{Fish, GenotypeFile, Locus, Names};
use crate::genetics::Call;

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']);
    let is_harmless = text == "-" || text.parse::<f64>().is_ok_and(f64::is_finite);
    if is_formula && !is_harmless { format!("'{text}").into() } else { text.into() }
}

/// A cell of CSV, quoted where it must be.
fn cell(text: &str) -> Cow<'_, str> {
    let text = inert(text);
    match &*text {
        "" => "NA".into(),
        plain if !plain.contains([',', '"', '\n', '\r', ';', '\t']) => text,
        special => format!("\"{}\"", special.replace('"', "\"\"")).into(),
    }
}

/// The two-column CSV that rubias reads, with any families and other columns before the loci.
///
/// A reference fish without a unit has its population for one, as rubias requires.
pub fn rubias(file: &GenotypeFile) -> String {
    type Label = fn(&Fish) -> &str;
    let required: [(&str, Label); 4] = [
        ("sample_type", |fish| if fish.is_mixture { "mixture" } else { "reference" }),
        (
            "repunit",
            |fish| if fish.is_mixture || !fish.unit.is_empty() { &fish.unit } else { &fish.population },
        ),
        ("collection", |fish| &fish.population),
        ("indiv", |fish| &fish.id),
    ];
    let kin: [(&str, Label); 3] = [
        ("family", |fish| &fish.family.name),
        ("father", |fish| &fish.family.father),
        ("mother", |fish| &fish.family.mother),
    ];
    let known = kin.into_iter().filter(|(_, label)| file.fish.iter().any(|fish| !label(fish).is_empty()));
    let labels: Vec<_> = required.into_iter().chain(known).collect();
    let others: Vec<_> =
        file.others.iter().filter(|column| labels.iter().all(|(name, _)| *name != column.name)).collect();

    let mut header: Vec<String> = labels.iter().map(|(name, _)| name.to_string()).collect();
    header.extend(others.iter().map(|column| cell(&column.name).into()));
    header.extend(
        file.loci
            .iter()
            .flat_map(|locus| [cell(&locus.name).into(), cell(&format!("{}.1", locus.name)).into()]),
    );
    let mut text = header.join(",") + "\n";
    let alleles: Vec<Vec<_>> =
        file.loci.iter().map(|locus| locus.alleles.iter().map(|allele| cell(allele)).collect()).collect();
    for (fish, calls) in file.fish.iter().zip(file.genotypes.iter()) {
        let cells = labels
            .iter()
            .map(|(_, label)| label(fish))
            .chain(others.iter().map(|column| column.get(fish.row - 1)));
        text += &cells.map(cell).collect::<Vec<_>>().join(",");
        for (call, names) in calls.iter().zip(&alleles) {
            for name in call.alleles().map(|allele| &*names[allele]).chain(["NA"; 2]).take(2) {
                text.push(',');
                text.push_str(name);
            }
        }
        text.push('\n');
    }
    text
}

/// Each allele's number in Genepop: its own if all are numbers from 1 to 999; 1 to 4 for A, C, G and
/// T; else its place in the locus, from one.
pub fn genepop_numbers(locus: &Locus) -> Vec<usize> {
    let number = |allele: &String| allele.parse().ok().filter(|number| (1..1000).contains(number));
    let base = |allele: &String| {
        ["A", "C", "G", "T", "-"].iter().position(|base| base == allele).map(|place| place + 1)
    };
    let numbers: Option<Vec<usize>> = locus.alleles.iter().map(number).collect();
    numbers
        .or_else(|| locus.alleles.iter().map(base).collect())
        .unwrap_or_else(|| (1..=locus.alleles.len()).collect())
}

/// Genepop, with a block for each population. The format has no place for families, units or the
/// names of populations, and commas in names become spaces.
pub fn genepop(file: &GenotypeFile, title: &str) -> String {
    let plain = |name: &str| inert(name).replace([',', '\n', '\r', '\t', ';', '"'], " ");
    let numbers: Vec<_> = file.loci.iter().map(genepop_numbers).collect();
    let width = if numbers.iter().flatten().any(|&number| number > 99) { 3 } else { 2 };
    let mut text = plain(title) + "\n";
    file.loci.iter().for_each(|locus| text += &(plain(&locus.name) + "\n"));
    let mut populations = Names::default();
    let mut blocks: Vec<String> = Vec::new();
    for (fish, calls) in file.fish.iter().zip(file.genotypes.iter()) {
        let block = populations.add(&fish.population);
        blocks.resize(populations.len(), "Pop\n".to_owned());
        let block = &mut blocks[block];
        *block += &plain(&fish.id);
        *block += " ,";
        for ((call, numbers), locus) in calls.iter().zip(&numbers).zip(&file.loci) {
            block.push(' ');
            for number in Call::alleles(*call)
                .map(|allele| numbers[allele])
                .chain([0; 2])
                .take(2 - usize::from(locus.haploid))
            {
                // Writing to a String cannot fail.
                let _ = write!(block, "{number:0width$}");
            }
        }
        block.push('\n');
    }
    text + &blocks.concat()
}

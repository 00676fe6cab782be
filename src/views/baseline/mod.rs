//! The siblings lab on the user's own files: how good a baseline is, and where fish come from.

pub mod assign;
pub mod check;
pub(super) mod example;
mod kin;

use super::{Choice, Column, Kind, Parameter, Parameters, data::Data};
use crate::{
    assignment::{
        exclusion::Flag,
        predictive::Predictive,
        scores::{Scores, is_possible},
    },
    formats::Fish,
    genetics::Frequencies,
    words::{counted, joined},
};

/// [`Frequencies::ALL`] as the options of a parameter.
pub const TREATMENTS: [Choice; Frequencies::ALL.len()] = {
    let (mut choices, mut index) = ([Choice::new("", ""); Frequencies::ALL.len()], 0);
    while index < choices.len() {
        choices[index] = Choice::new(Frequencies::ALL[index].1, Frequencies::ALL[index].2);
        index += 1;
    }
    choices
};

/// How allele frequencies are estimated; read it with [`frequencies`].
pub const FREQUENCIES: Parameter = Parameter::new("frequencies", "Allele frequencies", "learned", Kind::Choice(&TREATMENTS))
.help("What becomes of alleles that a source's sample missed. Rannala-Mountain is what rubias does. P-values always use the learned prior.");

/// The value of [`FREQUENCIES`].
pub fn frequencies(parameters: &Parameters) -> Frequencies {
    Frequencies::ALL[parameters.chosen(&FREQUENCIES)].0
}

/// How many fish to simulate per source: `total` in all unless very many loci make each fish costly,
/// and always the `least` of each.
pub(super) fn per_source(data: &Data, total: usize, least: usize) -> usize {
    /// Each is a locus scored under a source. Drawing a call takes as long as a dozen.
    const MOST_STEPS: f64 = 2e9;
    let [sources, loci] = [data.sources.len(), data.loci.len()].map(|count| count as f64);
    let affordable = (MOST_STEPS / (sources * loci * (sources + 12.0))) as usize;
    (total / data.sources.len()).min(affordable).max(least)
}

/// Whether any fish of the baseline has kin in its source.
fn has_kin(data: &Data) -> bool {
    data.baseline.sources.iter().any(|source| source.kinship.weight.iter().any(|&weight| weight < 1.0))
}

/// Each source's reporting unit.
pub(super) fn unit_of_source(data: &Data) -> Vec<usize> {
    data.sources.iter().map(|source| source.unit).collect()
}

/// The sum of a number per source over each reporting unit.
fn by_unit(data: &Data, by_source: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; data.units.len()];
    data.sources.iter().zip(by_source).for_each(|(source, value)| sums[source.unit] += value);
    sums
}

pub(super) fn source_names(data: &Data) -> Vec<String> {
    data.sources.iter().map(|source| source.name.clone()).collect()
}

/// The columns that say which fish a row is about, each fish standing for `rows` rows.
pub(super) fn identity_columns(fish: &[&Fish], rows: usize) -> Vec<Column> {
    let columns = [
        Column::new("individual", fish.iter().map(|fish| &fish.id)),
        Column::new("row", fish.iter().map(|fish| fish.row)),
        Column::new("collection", fish.iter().map(|fish| &fish.population)),
    ];
    columns.map(|column| column.each(rows)).into()
}

fn flag_name(heterozygosity: f64) -> Option<&'static str> {
    Flag::of(heterozygosity).map(|flag| match flag {
        Flag::Contaminated => "contaminated",
        Flag::WrongSpecies => "wrong-species",
    })
}

/// Names the fish whose `heterozygosity` raises a flag.
pub(super) fn flag_notices(fish: &[&Fish], heterozygosity: &[f64]) -> Vec<String> {
    let causes = [
        (Flag::Contaminated, "many", "the DNA of two fish is mixed"),
        (Flag::WrongSpecies, "few", "a fish is of another species or its DNA is poor"),
    ];
    let notice = |(flag, amount, cause): (Flag, &str, &str)| {
        let flagged = fish.iter().zip(heterozygosity).filter(|(_, z)| Flag::of(**z) == Some(flag));
        let names: Vec<String> = flagged.map(|(fish, _)| fish.id.clone()).collect();
        let have = counted(names.len(), "fish has", "fish have");
        (!names.is_empty()).then(|| {
            format!("{have} far too {amount} heterozygous loci, as when {cause}: {}.", joined(&names))
        })
    };
    causes.into_iter().filter_map(notice).collect()
}

/// Names the fish whose `scores` rule out every source.
fn impossible_notice(fish: &[&Fish], scores: &Scores) -> Option<String> {
    let impossible = fish.iter().zip(scores.iter()).filter(|(_, scores)| !is_possible(scores));
    let names: Vec<String> = impossible.map(|(fish, _)| fish.id.clone()).collect();
    (!names.is_empty()).then(|| {
        format!(
            "With sampling zeros untreated, {} impossible in every source and cannot be assigned: {}. \
             Any other choice of `frequencies` avoids this.",
            counted(names.len(), "fish is", "fish are"),
            joined(&names)
        )
    })
}

/// Names the sources that get no p-values, with the reason.
fn too_poor_notice(data: &Data, predictive: &Predictive) -> Option<String> {
    let poor = data.sources.iter().zip(&predictive.too_poor);
    let named: Vec<String> =
        poor.filter_map(|(source, poor)| Some(format!("{} ({})", source.name, (*poor)?.reason()))).collect();
    (!named.is_empty())
        .then(|| format!("Too poor to test fish against, so given no p-values: {}.", joined(&named)))
}

/// The start of a methods paragraph: the baseline, and how its frequencies were estimated.
pub(super) fn baseline_methods(data: &Data, frequencies: Frequencies) -> String {
    let sources = &data.baseline.sources;
    let fish: usize = sources.iter().map(|source| source.genotypes.len()).sum();
    format!(
        "The baseline held {} from {}, typed at {}. {}{} {}",
        counted(fish, "fish", "fish"),
        counted(sources.len(), "source", "sources"),
        counted(data.loci.len(), "locus", "loci"),
        data.kin_methods(),
        if has_kin(data) {
            "In allele counts each fish was weighted by the inverse of its summed relatedness to its source."
        } else {
            "Its fish were treated as unrelated."
        },
        frequencies.methods()
    )
}

//! Leaving out fish, loci and sources.

use crate::{
    Error, Result,
    formats::{Fish, GenotypeFile, NameIndex, Names, counts::CountFile},
    views::{Kind, Parameter, Parameters},
    words::{counted, listed, quoted},
};

const SECTION: &str = "Leave out";

const FISH: Parameter = Parameter::new("drop_fish", "Fish to leave out", "", Kind::Texts)
    .help("Identifiers, from either file; or row 12 for the twelfth fish of the baseline file.")
    .section(SECTION);
pub(super) const LOCI: Parameter = Parameter::new("drop_loci", "Loci to leave out", "", Kind::Texts)
    .help("They are left out of the baseline and the mixture.")
    .section(SECTION);
const LOCUS_MISSING: Parameter =
    Parameter::number("max_locus_missing", "Most missing at a locus", "1", 0.0, 1.0)
        .help("Loci missing in a larger share of the baseline's fish are left out.")
        .slider(0.0, 1.0, 0.01)
        .section(SECTION);
const FISH_MISSING: Parameter =
    Parameter::number("max_fish_missing", "Most missing in a fish", "1", 0.0, 1.0)
        .help("Fish that lack a larger share of the remaining loci are left out, in either file.")
        .slider(0.0, 1.0, 0.01)
        .section(SECTION);
const SOURCE_SIZE: Parameter = Parameter::integer("min_source_size", "Smallest source", "1", 1, 1_000_000)
    .help("Sources with fewer fish remaining are left out.")
    .slider(1.0, 100.0, 1.0)
    .section(SECTION);
const SEX_MARKERS: Parameter = Parameter::new("keep_sex_markers", "Keep sex markers", "false", Kind::Toggle)
    .help("Loci called XX and XY, or with \"sex\" in their name, say nothing of origin and are left out by default.")
    .section(SECTION);

/// What to leave out, in the order that it is applied.
pub const FILTERS: &[Parameter] = &[FISH, LOCI, SEX_MARKERS, LOCUS_MISSING, FISH_MISSING, SOURCE_SIZE];

/// Refuses names in `drop_fish` and `drop_loci` that none of `files` has, since a slip would
/// otherwise leave the fish or locus in.
pub(super) fn check_names(files: &[&GenotypeFile], parameters: &Parameters) -> Result<()> {
    for (parameter, what) in [(FISH, "fish"), (LOCI, "locus")] {
        let wanted = parameters.texts(&parameter);
        if wanted.is_empty() {
            continue;
        }
        let ids = files.iter().flat_map(|file| &file.fish).map(|fish| &fish.id);
        let loci = files.iter().flat_map(|file| &file.loci).map(|locus| &locus.name);
        let known = NameIndex::new(if what == "fish" { ids.collect::<Vec<_>>() } else { loci.collect() });
        let is_row = |name: &str| {
            what == "fish" && row_named(name).is_some_and(|row| (1..=files[0].fish.len()).contains(&row))
        };
        let Some(unknown) = wanted.iter().find(|name| known.find(name).is_none() && !is_row(name)) else {
            continue;
        };
        let message =
            format!("`{}` names {}, but no {what} here is called that.", parameter.name, quoted(unknown));
        return Err(Error::new(message).at(parameter.name));
    }
    Ok(())
}

fn row_named(name: &str) -> Option<usize> {
    name.strip_prefix("row ")?.parse().ok()
}

/// Whether each of `names` is among `wanted`, as spelled there or, failing that, nearly so.
fn named(names: Vec<&String>, wanted: &[String]) -> Vec<bool> {
    if wanted.is_empty() {
        return vec![false; names.len()];
    }
    let index = NameIndex::new(&names);
    let found: Names = wanted.iter().filter_map(|name| Some(names[index.find(name)?])).collect();
    names.iter().map(|name| found.find(name).is_some()).collect()
}

fn drop_fish(file: &mut GenotypeFile, is_dropped: &[bool], reason: &str, notices: &mut Vec<String>) {
    let (dropped, kept): (Vec<usize>, Vec<usize>) =
        (0..file.fish.len()).partition(|&index| is_dropped[index]);
    if !dropped.is_empty() {
        let ids = listed(dropped.iter().map(|&index| &file.fish[index].id));
        notices.push(format!("Left out {} {reason}: {ids}.", counted(dropped.len(), "fish", "fish")));
        *file = file.select(&kept);
    }
}

fn drop_loci(file: &mut GenotypeFile, is_dropped: &[bool], reason: &str, notices: &mut Vec<String>) {
    let (dropped, kept): (Vec<usize>, Vec<usize>) =
        (0..file.loci.len()).partition(|&index| is_dropped[index]);
    if !dropped.is_empty() {
        let names = listed(dropped.iter().map(|&index| &file.loci[index].name));
        notices.push(format!("Left out {} {reason}: {names}.", counted(dropped.len(), "locus", "loci")));
        file.keep_loci(&kept);
    }
}

/// Whether an identifier has a word such as `NTC` or `blank`.
fn is_control(id: &str) -> bool {
    let is_word = |word: &str| {
        ["ntc", "negative", "negcontrol", "blank"].iter().any(|own| own.eq_ignore_ascii_case(word))
    };
    id.split(|letter: char| !letter.is_alphabetic()).any(is_word)
}

/// Leaves out the fish that were named; `row 12` counts only in the baseline's file.
pub(super) fn fish_by_name(
    file: &mut GenotypeFile,
    has_rows: bool,
    parameters: &Parameters,
    notices: &mut Vec<String>,
) {
    let wanted = parameters.texts(&FISH);
    let rows: foldhash::HashSet<usize> =
        wanted.iter().filter(|_| has_rows).filter_map(|name| row_named(name)).collect();
    let mut is_dropped = named(file.fish.iter().map(|fish| &fish.id).collect(), wanted);
    is_dropped
        .iter_mut()
        .zip(&file.fish)
        .for_each(|(is_dropped, fish)| *is_dropped |= rows.contains(&fish.row));
    drop_fish(file, &is_dropped, "named in `drop_fish`", notices);
}

/// Leaves out the loci that were named, and sex markers.
pub(super) fn loci_by_name(file: &mut GenotypeFile, parameters: &Parameters, notices: &mut Vec<String>) {
    let is_named = named(file.loci.iter().map(|locus| &locus.name).collect(), parameters.texts(&LOCI));
    drop_loci(file, &is_named, "named in `drop_loci`", notices);
    let is_sex: Vec<_> =
        file.loci.iter().map(|locus| locus.is_sex_marker() && !parameters.is_on(&SEX_MARKERS)).collect();
    drop_loci(file, &is_sex, "for sex, which `keep_sex_markers` would keep", notices);
}

/// Leaves out negative controls, and fish with too many missing calls.
pub(super) fn fish_by_missing(file: &mut GenotypeFile, parameters: &Parameters, notices: &mut Vec<String>) {
    let shares = |file: &GenotypeFile| -> Vec<f64> {
        file.missing().0.iter().map(|&count| count as f64 / file.loci.len() as f64).collect()
    };
    if file.fish.iter().any(|fish| is_control(&fish.id)) {
        let is_blank: Vec<_> = file
            .fish
            .iter()
            .zip(shares(file))
            .map(|(fish, share)| share > 0.5 && is_control(&fish.id))
            .collect();
        drop_fish(file, &is_blank, "that are negative controls", notices);
        let typed = listed(file.fish.iter().map(|fish| &fish.id).filter(|id| is_control(id)));
        if !typed.is_empty() {
            notices.push(format!("Named like negative controls but typed at most loci, and so kept: {typed}. `drop_fish` leaves them out."));
        }
    }
    let most = parameters.optional(&FISH_MISSING).unwrap_or(1.0);
    if most < 1.0 {
        let is_poor: Vec<_> = shares(file).iter().map(|&share| share > most).collect();
        drop_fish(file, &is_poor, "over `max_fish_missing`", notices);
    }
}

/// The `wanted` fish among those labelled, after all [`FILTERS`].
pub(super) fn baseline(
    file: &GenotypeFile,
    mut fish: Vec<Fish>,
    wanted: fn(&Fish) -> bool,
    parameters: &Parameters,
    notices: &mut Vec<String>,
) -> Result<GenotypeFile> {
    fish.retain(wanted);
    if fish.is_empty() {
        return Err(Error::new(
            "No reference fish are left: all are mixtures or in sources that were left out.",
        ));
    }
    let mut kept = file.relabel(fish);
    let check =
        |kept: &GenotypeFile, parameter: &Parameter| match (kept.fish.is_empty(), kept.loci.is_empty()) {
            (false, false) => Ok(()),
            (no_fish, _) => Err(Error::new(format!(
                "`{}` leaves no {}.",
                parameter.name,
                if no_fish { "fish" } else { "locus" }
            ))
            .at(parameter.name)),
        };
    fish_by_name(&mut kept, true, parameters, notices);
    check(&kept, &FISH)?;
    loci_by_name(&mut kept, parameters, notices);
    check(&kept, &LOCI)?;

    let (by_fish, by_locus) = kept.missing();
    let is_untyped: Vec<_> = by_fish.iter().map(|&count| count == kept.loci.len()).collect();
    let is_empty: Vec<_> = by_locus.iter().map(|&count| count == kept.fish.len()).collect();
    if !is_untyped.contains(&false) {
        return Err(Error::new("No reference fish has a genotype."));
    }
    drop_fish(&mut kept, &is_untyped, "with no genotype", notices);
    drop_loci(&mut kept, &is_empty, "with no genotype", notices);
    let most = parameters.optional(&LOCUS_MISSING).unwrap_or(1.0);
    if most < 1.0 {
        let is_poor: Vec<_> =
            kept.missing().1.iter().map(|&count| count as f64 / kept.fish.len() as f64 > most).collect();
        drop_loci(&mut kept, &is_poor, "over `max_locus_missing`", notices);
        check(&kept, &LOCUS_MISSING)?;
    }
    fish_by_missing(&mut kept, parameters, notices);
    check(&kept, &FISH_MISSING)?;

    let mut sizes = foldhash::HashMap::default();
    kept.fish.iter().for_each(|fish| *sizes.entry(&fish.population).or_insert(0) += 1);
    let is_small = |fish: &Fish| sizes[&fish.population] < parameters.count(&SOURCE_SIZE);
    let small: Names = kept.fish.iter().filter(|fish| is_small(fish)).map(|fish| &fish.population).collect();
    if !small.is_empty() {
        notices.extend(small_sources_notice(&small));
        kept = kept
            .select(&(0..kept.fish.len()).filter(|&index| !is_small(&kept.fish[index])).collect::<Vec<_>>());
    }
    check(&kept, &SOURCE_SIZE)?;
    // An allele that only other fish had would change the priors on frequencies.
    if kept.fish.len() < file.fish.len() {
        kept.drop_unseen_alleles();
    }
    Ok(kept)
}

/// Applies the [`FILTERS`] that suit a `file` of counts to its `outline` and its `sources`.
pub(super) fn counts(
    file: &CountFile,
    outline: &mut GenotypeFile,
    sources: &mut Vec<Fish>,
    parameters: &Parameters,
    notices: &mut Vec<String>,
) -> Result<()> {
    let (sizes, mut pooled) = (file.sizes(), foldhash::HashMap::default());
    for source in sources.iter() {
        *pooled.entry(source.population.clone()).or_insert(0.0) += sizes[source.row - 1] as f64;
    }
    let least = parameters.number(&SOURCE_SIZE);
    let small: Names = sources
        .extract_if(.., |source| pooled[&source.population] < least)
        .map(|source| source.population)
        .collect();
    notices.extend(small_sources_notice(&small));
    if sources.is_empty() {
        return Err(
            Error::new("No source is left after `drop_sources` and `min_source_size`.").at(SOURCE_SIZE.name)
        );
    }
    let (typed, most) = (file.typed(), parameters.number(&LOCUS_MISSING));
    let fish: f64 = sources.iter().map(|source| sizes[source.row - 1] as f64).sum();
    let missing =
        |locus: usize| 1.0 - sources.iter().map(|source| typed[source.row - 1][locus]).sum::<f64>() / fish;
    let is_poor: Vec<_> = (0..outline.loci.len()).map(|locus| missing(locus) > most).collect();
    drop_loci(outline, &is_poor, "over `max_locus_missing`", notices);
    loci_by_name(outline, parameters, notices);
    if outline.loci.is_empty() {
        return Err(Error::new("No locus is left after `drop_loci` and `max_locus_missing`.").at(LOCI.name));
    }
    Ok(())
}

fn small_sources_notice(small: &Names) -> Option<String> {
    let count = counted(small.len(), "source", "sources");
    (!small.is_empty())
        .then(|| format!("Left out {count} under `min_source_size`: {}.", listed(small.iter())))
}

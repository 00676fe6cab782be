//! Fish that were sampled more than once.

use super::Data;
use crate::{
    Error, Result,
    formats::{Fish, Names},
    genetics::{Genotypes, Kinship, Panel},
    kinship::duplicates::{Duplicate, Place, find_on},
    views::{Choice, Kind, Parameter, Parameters, Runner},
    words::{counted, grouped, listed},
};

/// What to do with a fish that was sampled twice.
pub const DUPLICATES: Parameter = Parameter::new(
    "duplicates",
    "Duplicated samples",
    "once",
    Kind::Choice(&[Choice::new("once", "Count once"), Choice::new("keep", "Keep all")]),
)
.help("One fish sampled twice would vouch for itself. Samples that nearly match count too.");

/// Every pair of fish is compared, which for this many takes several seconds.
const MOST_FISH: usize = 200_000;

/// A [`Duplicate`] with its names.
#[derive(Clone, Debug)]
pub struct Repeat {
    /// The second sample.
    pub copy: Fish,
    /// The sample that stands for the fish.
    pub original: Fish,
    /// The loci typed in both.
    pub compared: usize,
    /// Those at which they differ.
    pub mismatches: usize,
}

impl Repeat {
    fn new(duplicate: &Duplicate, fish: &dyn Fn(Place) -> Fish) -> Self {
        let Duplicate { copy, original, compared, mismatches } = *duplicate;
        Self { copy: fish(copy), original: fish(original), compared, mismatches }
    }
}

/// [`find_on`], as a stage of a view.
pub async fn find_duplicates(panel: &Panel, groups: &[&Genotypes], runner: &Runner) -> Vec<Duplicate> {
    runner.stage("Looking for duplicated samples", 0.0..0.1).await;
    find_on(runner, panel, groups, 0).await
}

/// Leaves one sample of each fish in a baseline of unrelated fish, unless the user keeps all.
pub(super) async fn count_once(data: &mut Data, parameters: &Parameters, runner: &Runner) -> Result<()> {
    if parameters.text(&DUPLICATES) == "keep" {
        return Ok(());
    }
    if data.fish().count() > MOST_FISH {
        return Err(Error::new(too_many()).at(DUPLICATES.name));
    }
    let groups: Vec<&Genotypes> = data.baseline.sources.iter().map(|source| &source.genotypes).collect();
    let found = find_duplicates(&data.baseline.panel, &groups, runner).await;
    if found.is_empty() {
        return Ok(());
    }
    let fish = |place: Place| data.sources[place.group].fish[place.fish].clone();
    data.duplicates = found.iter().map(|duplicate| Repeat::new(duplicate, &fish)).collect();
    let count = counted(found.len(), "duplicated sample", "duplicated samples");
    let copies = listed(data.duplicates.iter().map(|repeat| &repeat.copy.id));
    data.notices.push(format!("Left out {count}: {copies}."));
    if let between @ 1.. = found.iter().filter(|pair| pair.copy.group != pair.original.group).count() {
        let count = counted(between, "duplicate is", "duplicates are");
        data.notices.push(format!("{count} of a fish in another source, so one of the two labels is wrong."));
    }
    for copies in found.chunk_by(|one, other| one.copy.group == other.copy.group) {
        let group = copies[0].copy.group;
        let (source, labels) = (&mut data.baseline.sources[group], &mut data.sources[group]);
        let is_kept = |fish: &usize| copies.binary_search_by_key(fish, |pair| pair.copy.fish).is_err();
        let kept: Vec<usize> = (0..labels.fish.len()).filter(is_kept).collect();
        labels.fish = kept.iter().map(|&fish| labels.fish[fish].clone()).collect();
        source.kinship = Kinship::unrelated(kept.len());
        source.genotypes = source.genotypes.select(kept);
    }
    drop_empty_sources(data);
    Ok(())
}

fn too_many() -> String {
    let most = grouped(MOST_FISH);
    format!(
        "Riffle looks for duplicates among at most {most} fish. Set `duplicates` to \"keep\" to go without."
    )
}

/// The mixture's samples that match another of its samples or one of the baseline, with a notice of
/// them. None is left out.
pub async fn repeats_in_mixture(
    data: &Data,
    parameters: &Parameters,
    runner: &Runner,
) -> (Vec<Repeat>, Option<String>) {
    if parameters.text(&DUPLICATES) == "keep" {
        return (Vec::new(), None);
    }
    if data.fish().count() + data.mixture.fish.len() > MOST_FISH {
        return (Vec::new(), Some(too_many()));
    }
    // Collections may be too many and too small to have frequencies of their own.
    let sources = data.baseline.sources.iter().map(|source| &source.genotypes);
    let groups: Vec<&Genotypes> = sources.chain([&data.mixture.genotypes]).collect();
    let mixture = data.sources.len();
    runner.stage("Looking for duplicated samples", 0.3..0.3).await;
    let found = find_on(runner, &data.baseline.panel, &groups, mixture).await;
    let fish = |place: Place| {
        data.sources.get(place.group).map_or(&data.mixture.fish, |source| &source.fish)[place.fish].clone()
    };
    let repeats: Vec<Repeat> = found.iter().map(|duplicate| Repeat::new(duplicate, &fish)).collect();
    let in_baseline = match found.iter().filter(|pair| pair.original.group != mixture).count() {
        0 => String::new(),
        count => format!(
            " A fish that is also in the baseline vouches for itself, and {} that.",
            counted(count, "does", "do")
        ),
    };
    let count = counted(repeats.len(), "sample of the mixture is", "samples of the mixture are");
    let names = listed(repeats.iter().map(|repeat| &repeat.copy.id));
    let notice = format!("{count} of the same fish as another sample: {names}.{in_baseline}");
    let notice = (!repeats.is_empty()).then_some(notice);
    (repeats, notice)
}

fn drop_empty_sources(data: &mut Data) {
    let empty: Vec<_> = data.sources.extract_if(.., |source| source.fish.is_empty()).collect();
    if empty.is_empty() {
        return;
    }
    let names = listed(empty.iter().map(|source| &source.name));
    data.notices.push(format!("Left out {names}, which held only duplicates."));
    data.baseline.sources.retain(|source| !source.genotypes.is_empty());
    let mut units = Names::default();
    data.sources.iter_mut().for_each(|source| source.unit = units.add(&data.units[source.unit]));
    data.units = units.into_vec();
}

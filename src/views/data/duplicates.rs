//! Fish that were sampled more than once.

use std::ops::Range;

use super::Data;
use crate::{
    formats::{
        Fish, Names,
        words::{counted, listed},
    },
    genetics::{Genotypes, Kinship, Panel},
    kinship::duplicates::{Duplicate, Place, Screen, Search},
    views::{Choice, Kind, Parameter, Parameters, Runner, Task},
};

/// What to do with a fish that was sampled twice.
pub const DUPLICATES: Parameter = Parameter::new(
    "duplicates",
    "Duplicated samples",
    "once",
    Kind::Choice(&[Choice::new("once", "Count once"), Choice::new("keep", "Keep all")]),
)
.help("One fish sampled twice would vouch for itself. Samples that nearly match count too.");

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

/// [`crate::kinship::duplicates::find`], shared among the workers.
pub async fn find_duplicates(panel: &Panel, groups: &[&Genotypes], runner: &Runner) -> Vec<Duplicate> {
    runner.stage("Looking for duplicated samples", 0.0..0.0).await;
    let search = Search::new(panel, groups);
    let screen = search.screen();
    search.confirm(runner.round(&screen, screen.blocks()).await.concat())
}

impl Task for Screen {
    type Input = Range<usize>;
    type Output = Vec<(usize, usize)>;

    fn run(&self, block: Range<usize>) -> Self::Output {
        self.candidates(block)
    }
}

/// Leaves one sample of each fish in a baseline of unrelated fish, unless the user keeps all.
pub(super) async fn count_once(data: &mut Data, parameters: &Parameters, runner: &Runner) {
    if parameters.text(&DUPLICATES) == "keep" {
        return;
    }
    let groups: Vec<&Genotypes> = data.baseline.sources.iter().map(|source| &source.genotypes).collect();
    let found = find_duplicates(&data.baseline.panel, &groups, runner).await;
    if found.is_empty() {
        return;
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

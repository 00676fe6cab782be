//! Duplicated samples and families in the baseline.

use super::Data;
use crate::{
    Error, Result,
    formats::{
        pedigree::{Pedigree, kinship},
        words::{counted, listed},
    },
    genetics::Kinship,
    views::{Choice, Kind, Parameter, Parameters, Runner},
};

/// Where the baseline's families come from.
pub const FAMILIES: Parameter = Parameter::new(
    "families",
    "Families",
    "auto",
    Kind::File(&[Choice::new("auto", "As the file names them"), Choice::new("none", "All fish are unrelated")]),
)
.main()
.help("Or a file: COLONY's BestConfig, BestCluster or BestFSFamily, or a table of identifiers with families or parents.");

/// What to do with a fish that was sampled twice.
pub const DUPLICATES: Parameter = Parameter::new(
    "duplicates",
    "Duplicated samples",
    "once",
    Kind::Choice(&[Choice::new("once", "Count once"), Choice::new("keep", "Keep all")]),
)
.help("One fish sampled twice would vouch for itself.");

/// Every parameter that [`apply`] reads, since its result is cached.
pub(super) const PARAMETERS: &[Parameter] = &[FAMILIES, DUPLICATES];

/// Identical genotypes with fewer heterozygous loci than this could be siblings.
const TELLING_LOCI: usize = 12;

/// Removes duplicates from a baseline of unrelated fish, and gives each source its kinship.
pub(super) async fn apply(data: &mut Data, parameters: &Parameters, _: &Runner) -> Result<()> {
    if parameters.text(&DUPLICATES) == "once" {
        drop_duplicates(data);
    }
    if let Some(file) = parameters.file(&FAMILIES) {
        let mut fish: Vec<_> = data.sources.iter_mut().flat_map(|source| &mut source.fish).collect();
        let notices = Pedigree::read(&file.bytes).and_then(|pedigree| pedigree.apply(&mut fish));
        data.notices.extend(notices.map_err(|error| error.at(FAMILIES.name))?);
    } else if parameters.text(&FAMILIES) != "auto" {
        return Ok(());
    } else if !data.fish().any(|fish| fish.family.is_known()) {
        let message = "The baseline names no families. Give a file of them in `families`, or set it to \"none\" if the fish are unrelated.";
        return Err(Error::new(message).at(FAMILIES.name));
    }
    for (source, labels) in data.baseline.sources.iter_mut().zip(&data.sources) {
        source.kinship = kinship(&labels.fish);
    }
    Ok(())
}

/// Keeps the first of the fish in a source that have the same calls at every locus.
fn drop_duplicates(data: &mut Data) {
    let mut dropped = Vec::new();
    for (source, labels) in data.baseline.sources.iter_mut().zip(&mut data.sources) {
        let mut seen = foldhash::HashSet::default();
        let (kept, copies): (Vec<usize>, Vec<usize>) = (0..labels.fish.len()).partition(|&index| {
            let calls = source.genotypes.fish(index);
            seen.insert(calls) || calls.iter().filter(|call| call.is_heterozygous()).count() < TELLING_LOCI
        });
        if !copies.is_empty() {
            dropped.extend(copies.iter().map(|&index| labels.fish[index].id.clone()));
            labels.fish = kept.iter().map(|&index| labels.fish[index].clone()).collect();
            source.kinship = Kinship::unrelated(kept.len());
            source.genotypes = source.genotypes.select(kept);
        }
    }
    if !dropped.is_empty() {
        let count = counted(dropped.len(), "duplicated sample", "duplicated samples");
        data.notices.push(format!("Left out {count}: {}.", listed(dropped)));
    }
}

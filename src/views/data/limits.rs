//! The largest jobs that the views on a baseline take on. They bound memory, and are checked before
//! any long step.

use super::{BASELINE, Data, MIXTURE, READING};
use crate::{
    Error, Result,
    formats::{Fish, Names},
    words::grouped,
};

const MOST_SOURCES: usize = 2000;
/// Each of these times the sources.
const MOST_ALLELES: usize = 10_000_000;
const MOST_FISH: usize = 50_000_000;
const MOST_MIXTURES: usize = 2_000_000;

/// Refuses too many sources, or too much of anything for so many.
pub(super) fn check(data: &Data, mixture: &[Fish]) -> Result<()> {
    let sources = data.sources.len();
    if sources > MOST_SOURCES {
        let (count, most) = (grouped(sources), grouped(MOST_SOURCES));
        let message = format!(
            "The baseline has {count} sources, and the most is {most}. Check which column names them."
        );
        return Err(Error::new(message).at(READING[0].name));
    }
    let mixtures: Names = mixture.iter().map(|fish| &fish.population).collect();
    let sizes = [
        (data.baseline.panel.total_alleles(), MOST_ALLELES, "alleles over all loci", BASELINE.name),
        (data.fish().count(), MOST_FISH, "fish in the baseline", BASELINE.name),
        (mixture.len(), MOST_FISH, "fish in the mixture", MIXTURE.name),
        (mixtures.len(), MOST_MIXTURES, "mixtures", MIXTURE.name),
    ];
    sizes.into_iter().try_for_each(|(count, most, things, parameter)| {
        per_source(sources, count, most, things).map_err(|error| error.at(parameter))
    })
}

/// Refuses a `count` of `things` that makes more than `most` when multiplied by the `sources`.
pub fn per_source(sources: usize, count: usize, most: usize, things: &str) -> Result<()> {
    if count <= most / sources {
        return Ok(());
    }
    let [sources, most, count] = [sources, most / sources, count].map(grouped);
    Err(Error::new(format!(
        "With {sources} sources there can be at most {most} {things}, and there are {count}. Use fewer, or pool sources."
    )))
}

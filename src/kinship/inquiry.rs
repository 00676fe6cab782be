//! One source's kinship at given allele frequencies.

use serde::{Deserialize, Serialize};

use super::{
    diversity::{Diversity, divergence},
    markers::Markers,
    pairs::Pairs,
    partition::partition,
    ratios::Background,
};
use crate::{
    genetics::{GenotypeModel, Genotypes, Kinship, Panel},
    stats::moments::beyond_noise,
};

/// An excess of heterozygotes is discounted by this many standard errors.
const CAUTION: f64 = 0.8;
/// Half sibs have an Fis of −1/7 and full sibs −1/3. Below this, all may be one full-sib family.
const ONE_FAMILY_FIS: f64 = -0.17;

/// A source to be searched: one worker's share of a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inquiry {
    pub(super) genotypes: Genotypes,
    pub(super) model: GenotypeModel,
}

impl Inquiry {
    /// The source's kinship, given [`super::families::Search::panel`].
    pub fn answer(&self, panel: &Panel) -> Kinship {
        let own = Diversity::new(panel, &self.genotypes);
        let (drift, (fis, se)) = (divergence(&self.model, &own.model), own.fis());
        let fis = fis.max(0.0) - beyond_noise(-fis, CAUTION * se);
        let markers = Markers::new(panel, &self.model, &self.genotypes);
        let pairs = Pairs::new(&markers, Background { drift, inbreeding: (drift + fis).min(0.99) });
        let family = partition(&markers, &pairs, fis < ONE_FAMILY_FIS);
        let mut kinship = Kinship::unrelated(family.len());
        place(&mut kinship, &markers.fish, &pairs.relatedness.kinship(renumbered(&family)), 0);
        kinship
    }
}

/// Writes the kinship of some `fish` into that of a `whole`, with families numbered from `first`.
pub(super) fn place(whole: &mut Kinship, fish: &[usize], part: &Kinship, first: usize) {
    for (index, &fish) in fish.iter().enumerate() {
        (whole.family[fish], whole.weight[fish]) = (first + part.family[index], part.weight[index]);
    }
}

/// Numbers from zero, in the order that `labels` first appear. Each label is less than their count.
pub(super) fn renumbered(labels: &[usize]) -> Vec<usize> {
    let (mut numbers, mut count) = (vec![usize::MAX; labels.len()], 0);
    for &label in labels {
        if numbers[label] == usize::MAX {
            (numbers[label], count) = (count, count + 1);
        }
    }
    labels.iter().map(|&label| numbers[label]).collect()
}

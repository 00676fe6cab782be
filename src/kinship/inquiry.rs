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
    work::Task,
};

/// An excess of heterozygotes is discounted by this many standard errors.
const CAUTION: f64 = 0.8;
/// And a shortage by this many.
const DROPOUT_CAUTION: f64 = 2.0;
const MOST_DROPOUT: f64 = 0.5;
/// A bare source whose fish have fewer heterozygous loci than this cannot show kin.
const FEWEST_HETEROZYGOUS: f64 = 4.0;
/// A half-sib family has an Fis of −1/7. Below this, an excess is taken for a sign of few parents.
const HALF_SIB_FIS: f64 = -0.08;
/// A full-sib family has −1/3. Below this, all may be one.
const ONE_FAMILY_FIS: f64 = -0.17;

/// A source to be searched: one worker's share of a round.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Inquiry {
    pub genotypes: Genotypes,
    pub model: GenotypeModel,
    /// The effective copies of the kinship that the model rests on; nothing for the first weights.
    pub copies: Option<f64>,
    /// Whether it varies far less than the other sources.
    pub is_bare: bool,
}

/// Searches sources on one panel.
#[derive(Serialize, Deserialize)]
pub(super) struct Inquirer(pub Panel);

impl Task for Inquirer {
    const IS_FOR_FILES: bool = true;
    type Input = Inquiry;
    type Output = Kinship;

    fn run(&self, Inquiry { genotypes, model, copies, is_bare }: Inquiry) -> Kinship {
        let (panel, own) = (&self.0, Diversity::new(&self.0, &genotypes));
        let (drift, (fis, se)) = (divergence(&model, &own.model), own.fis());
        if own.loci.iter().map(|locus| locus.expected).sum::<f64>()
            < FEWEST_HETEROZYGOUS * genotypes.len() as f64
            && is_bare
        {
            return Kinship::unrelated(genotypes.len());
        }
        // Kin imply an excess of heterozygotes. What is missing from it has dropped out.
        let implied = copies.map_or(0.0, |copies| -1.0 / copies);
        let dropout = if fis > DROPOUT_CAUTION * se { (fis - implied).min(MOST_DROPOUT) } else { 0.0 };
        let fis = fis.max(0.0) - beyond_noise(-fis, CAUTION * se);
        // Typing faults also give a small excess of heterozygotes, so it counts only once kin are found.
        let is_trusted = copies.is_some() || fis < HALF_SIB_FIS;
        let inbreeding = (drift + fis).clamp(if is_trusted { -1.0 } else { 0.0 }, 0.99);
        let markers = Markers::new(panel, &model, &genotypes);
        let pairs = Pairs::new(&markers, Background { drift, inbreeding, dropout });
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

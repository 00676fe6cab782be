//! Telling a blend of populations from kin.
//!
//! Fish of one population of a blend are as alike as half sibs. But a family, against its own
//! frequencies, has an excess of heterozygotes about as large as its Fst from other fish, and a
//! population has none. So a source is cut in two along its first principal component, and the cut
//! stands if the parts differ much and neither has that excess. Null alleles could hide the excess,
//! so the loci at which the parts differ must also be those that are short of heterozygotes (the
//! Wahlund effect).

use super::diversity::Diversity;
use crate::{
    genetics::{GenotypeModel, Genotypes, Panel},
    stats::moments::Moments,
};

/// Populations that differ by a smaller Fst are not taken for kin.
const LEAST_FST: f64 = 0.08;
/// A source with a smaller shortage of heterozygotes is not a blend that matters.
const LEAST_FIS: f64 = 0.01;
/// The standard errors by which a part must fall short of a family's excess of heterozygotes.
const SURE: f64 = 2.5;
/// Of the shortage on the variance between parts, across loci: 1 in a blend, and in half sibs 0.3 to
/// 0.5, or up to 0.8 with null alleles. This is the least with a hundred SNPs, and with endless ones.
const LEAST_SLOPE: [f64; 2] = [0.65, 0.92];
/// The fewest fish in a part.
const FEWEST_FISH: usize = 2;
const ITERATIONS: usize = 12;

/// The fish of each population in a source: mostly one list of them all.
pub(super) fn populations(panel: &Panel, genotypes: &Genotypes) -> Vec<Vec<usize>> {
    let (mut whole, mut untried) = (Vec::new(), vec![(0..genotypes.len()).collect::<Vec<_>>()]);
    while let Some(fish) = untried.pop() {
        match cut(panel, &genotypes.select(fish.iter().copied())) {
            Some(parts) => {
                untried.extend(parts.map(|part| part.into_iter().map(|index| fish[index]).collect()))
            }
            None => whole.push(fish),
        }
    }
    whole
}

/// The two parts of a blend.
fn cut(panel: &Panel, genotypes: &Genotypes) -> Option<[Vec<usize>; 2]> {
    let all = Diversity::new(panel, genotypes);
    if all.fis().0 < LEAST_FIS {
        return None;
    }
    let parts = halves(&first_component(panel, genotypes, &all.model));
    if parts.iter().any(|part| part.len() < FEWEST_FISH) {
        return None;
    }
    let [one, other] = parts.clone().map(|part| Diversity::new(panel, &genotypes.select(part)));
    // Sums of weight, x, y, x² and xy for the regression, and of heterozygosities for Hudson's Fst.
    let (mut sums, mut within, mut between) = ([0.0; 5], 0.0, 0.0);
    for (locus, range) in panel.ranges().enumerate() {
        let (pooled, [first, second]) = (all.loci[locus], [one.loci[locus], other.loci[locus]]);
        if first.fish == 0.0 || second.fish == 0.0 || pooled.expected < 1e-9 {
            continue;
        }
        let alike: f64 =
            range.map(|allele| one.model.frequencies[allele] * other.model.frequencies[allele]).sum();
        between += 1.0 - alike;
        within += (first.expected / first.fish + second.expected / second.fish) / 2.0;
        let x = 1.0 - (first.expected + second.expected) / pooled.expected;
        let y = 1.0 - pooled.observed / pooled.expected;
        sums.iter_mut().zip([1.0, x, y, x * x, x * y]).for_each(|(sum, term)| *sum += pooled.expected * term);
    }
    let (fst, [weight, x, y, squares, products]) = (1.0 - within / between, sums);
    let slope = (weight * products - x * y) / (weight * squares - x * x);
    let is_population = |part: &Diversity| {
        let (fis, se) = part.fis();
        fis + fst > (fst / 2.0).max(SURE * se)
    };
    let noise = (200.0 / panel.total_alleles() as f64).sqrt().min(1.0);
    let least_slope = LEAST_SLOPE[1] - noise * (LEAST_SLOPE[1] - LEAST_SLOPE[0]);
    (fst > LEAST_FST && slope > least_slope && is_population(&one) && is_population(&other)).then_some(parts)
}

/// Each fish's place along the direction in which the fish differ most, by power iteration.
fn first_component(panel: &Panel, genotypes: &Genotypes, model: &GenotypeModel) -> Vec<f64> {
    let mut scores: Vec<f64> = genotypes.iter().map(|calls| model.log_likelihood(panel, calls)).collect();
    for _ in 0..ITERATIONS {
        let moments: Moments = scores.iter().copied().collect();
        let (mean, sd) = (moments.mean(), moments.sd().max(1e-9));
        let mut loadings = genotypes.allele_counts(panel, |fish| (scores[fish] - mean) / sd);
        for range in panel.ranges() {
            let (loadings, frequencies) = (&mut loadings[range.clone()], &model.frequencies[range]);
            let total: f64 = loadings.iter().sum();
            loadings
                .iter_mut()
                .zip(frequencies)
                .for_each(|(loading, frequency)| *loading -= total * frequency);
            let mean: f64 =
                loadings.iter().zip(frequencies).map(|(loading, frequency)| loading * frequency).sum();
            loadings.iter_mut().for_each(|loading| *loading -= mean);
        }
        for (score, calls) in scores.iter_mut().zip(genotypes.iter()) {
            let alleles = calls
                .iter()
                .zip(panel.ranges())
                .flat_map(|(call, range)| call.alleles().map(move |allele| range.start + allele));
            *score = alleles.map(|allele| loadings[allele]).sum();
        }
    }
    scores
}

/// The indices of the low `scores` and of the high ones, by k-means.
fn halves(scores: &[f64]) -> [Vec<usize>; 2] {
    let sides = |border: f64| -> [Vec<usize>; 2] {
        <(Vec<_>, Vec<_>)>::into((0..scores.len()).partition(|&index| scores[index] < border))
    };
    let mean = |side: Vec<usize>| side.iter().map(|&index| scores[index]).sum::<f64>() / side.len() as f64;
    sides((0..ITERATIONS).fold(0.0, |border, _| sides(border).map(mean).iter().sum::<f64>() / 2.0))
}

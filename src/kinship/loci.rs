//! Choosing the loci for a search.

use crate::{
    genetics::{Baseline, Call},
    stats::moments::{argmax, sort},
};

/// More loci than this tell sibs apart no better.
const MOST_LOCI: usize = 1000;
/// A SNP with more heterozygotes than this to each homozygote is two loci read as one.
const PARALOG_ODDS: u32 = 6;

/// Each locus's heterozygous calls, and its other calls.
pub(super) struct Variation(Vec<[u32; 2]>);

#[inline(never)]
fn add(counts: &mut [[u32; 2]], calls: &[Call]) {
    for ([heterozygous, others], call) in counts.iter_mut().zip(calls) {
        *heterozygous += u32::from(call.is_heterozygous());
        *others += u32::from(!call.is_heterozygous() & !call.is_missing());
    }
}

impl Variation {
    pub fn new<'a>(loci: usize, fish: impl Iterator<Item = &'a [Call]>) -> Self {
        let mut counts = vec![[0; 2]; loci];
        fish.for_each(|calls| add(&mut counts, calls));
        Self(counts)
    }

    /// How well `locus` tells fish apart. One that is fixed between populations scores nothing.
    pub fn score(&self, locus: usize) -> f64 {
        self.0[locus][0].min(self.0[locus][1]).into()
    }

    /// At most `most` of `loci`: the more variable ones, evenly spaced, since neighbours may be linked.
    pub fn thin(&self, mut loci: Vec<usize>, most: usize) -> Vec<usize> {
        if loci.len() <= most {
            return loci;
        }
        let mut scores: Vec<f64> = loci.iter().map(|&locus| self.score(locus)).collect();
        sort(&mut scores);
        let least = scores[scores.len() - most].min(0.5 * scores.iter().sum::<f64>() / scores.len() as f64);
        loci.retain(|&locus| self.score(locus) >= least);
        (0..most).map(|step| loci[step * loci.len() / most]).collect()
    }
}

/// Up to [`MOST_LOCI`] diploid loci, and only the most variable haploid one, since all of those may be
/// parts of one mitochondrial haplotype.
pub(super) fn for_families(baseline: &Baseline) -> Vec<usize> {
    let panel = &baseline.panel;
    let fish = || baseline.sources.iter().flat_map(|source| source.genotypes.iter());
    let variation = Variation::new(panel.loci(), fish());
    // An excess of heterozygotes would be read as a sign of few parents.
    let is_paralog = |locus: usize| {
        let [heterozygous, others] = variation.0[locus];
        panel.alleles(locus) == 2 && heterozygous > PARALOG_ODDS * (others + 1)
    };
    let useful = (0..panel.loci()).filter(|&locus| panel.alleles(locus) > 1 && !is_paralog(locus));
    let (haploid, diploid): (Vec<usize>, Vec<usize>) = useful.partition(|&locus| panel.is_haploid(locus));
    let differing_pairs = |&locus: &usize| {
        let mut counts = vec![0.0; panel.alleles(locus)];
        fish().flat_map(|calls| calls[locus].alleles()).for_each(|allele| counts[allele] += 1.0);
        counts.iter().sum::<f64>().powi(2) - counts.iter().map(|count| count * count).sum::<f64>()
    };
    let mut loci = variation.thin(diploid, MOST_LOCI);
    loci.extend(haploid.get(argmax(&haploid.iter().map(differing_pairs).collect::<Vec<_>>())));
    loci
}

//! Choosing among more loci than a search needs.

use crate::genetics::Call;

/// How well each locus tells `fish` apart: its heterozygotes or its homozygotes, whichever are fewer.
/// Loci fixed between populations, and duplicated loci that are always heterozygous, score nothing.
pub(super) fn variability<'a>(loci: usize, fish: impl Iterator<Item = &'a [Call]>) -> Vec<f64> {
    let mut counts = vec![[0_u32; 2]; loci];
    for calls in fish {
        for ([typed, heterozygous], call) in counts.iter_mut().zip(calls) {
            *typed += u32::from(!call.is_missing());
            *heterozygous += u32::from(call.is_heterozygous());
        }
    }
    counts.into_iter().map(|[typed, heterozygous]| heterozygous.min(typed - heterozygous).into()).collect()
}

/// At most `most` of `loci`: the more variable ones, evenly spaced, since neighbours may be linked.
pub(super) fn thin(mut loci: Vec<usize>, variability: &[f64], most: usize) -> Vec<usize> {
    if loci.len() <= most {
        return loci;
    }
    let mut values: Vec<f64> = loci.iter().map(|&locus| variability[locus]).collect();
    crate::stats::moments::sort(&mut values);
    let least = values[values.len() - most].min(0.5 * values.iter().sum::<f64>() / values.len() as f64);
    loci.retain(|&locus| variability[locus] >= least);
    (0..most).map(|step| loci[(step as u64 * loci.len() as u64 / most as u64) as usize]).collect()
}

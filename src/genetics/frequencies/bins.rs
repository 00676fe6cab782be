//! Pooling alleles until every source has a copy of every pool.

use serde::{Deserialize, Serialize};

use crate::{genetics::Panel, stats::moments::order};

/// The bins of every locus. A pass over the alleles closes a bin as soon as each source typed at the
/// locus has a copy in it; alleles left over join the last bin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bins {
    /// Per allele of the panel, the place of the allele that opened its bin.
    pub first: Vec<usize>,
    /// Each allele's part of its bin. It is the same in all sources, so likelihood ratios are those of
    /// genotypes recoded as bins.
    parts: Vec<f64>,
}

impl Bins {
    /// Passes from the rarest allele to the commonest, or else in the panel's order, which is by size.
    pub(super) fn new(panel: &Panel, counts: &[Vec<f64>], rarest_first: bool) -> Self {
        let pooled = |allele| counts.iter().map(|counts| counts[allele]).sum::<f64>();
        // The half keeps an allele possible that no source has.
        let mut parts: Vec<f64> = (0..panel.total_alleles()).map(|allele| pooled(allele) + 0.5).collect();
        let mut first = vec![0; parts.len()];
        for range in panel.ranges() {
            let alleles: Vec<usize> = if rarest_first {
                order(&parts[range.clone()]).iter().map(|allele| range.start + allele).collect()
            } else {
                range.clone().collect()
            };
            let typed: Vec<_> =
                counts.iter().filter(|counts| counts[range.clone()].iter().sum::<f64>() > 0.0).collect();
            let (mut lacking, mut open, mut closed) = (typed.clone(), 0, 0);
            for (place, &allele) in alleles.iter().enumerate() {
                first[allele] = alleles[open];
                lacking.retain(|counts| counts[allele] == 0.0);
                if lacking.is_empty() {
                    (closed, open) = (open, place + 1);
                    lacking.clone_from(&typed);
                }
            }
            alleles[open..].iter().for_each(|&allele| first[allele] = alleles[closed]);
        }
        let totals = totals(&first, &parts);
        parts.iter_mut().zip(&first).for_each(|(part, &first)| *part /= totals[first]);
        Self { first, parts }
    }

    /// The copies that `counts` has in each bin, shared out over its alleles. A bin keeps one copy of
    /// `before`, the counts that made the bins, where holding fish out would empty it.
    pub(super) fn share_out(&self, counts: &[f64], before: &[f64]) -> Vec<f64> {
        let (now, before) = (totals(&self.first, counts), totals(&self.first, before));
        let copies = |first: usize| now[first].max(before[first].min(1.0));
        self.first.iter().zip(&self.parts).map(|(&first, part)| part * copies(first)).collect()
    }
}

/// Each bin's sum, in the place of its `first` allele.
fn totals(first: &[usize], amounts: &[f64]) -> Vec<f64> {
    let mut totals = vec![0.0; first.len()];
    first.iter().zip(amounts).for_each(|(&first, amount)| totals[first] += amount);
    totals
}

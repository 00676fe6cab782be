//! The exclusion test's nulls from "Siblings in an assignment baseline" (Tidy Ecology, 2026).
//!
//! They are here for comparison: on a baseline of families, all but the one that knows the truth
//! exclude too many residents. A fish's score is its log-likelihood at the plug-in frequencies
//! (x + 1/k) / (n + 1). The tutorial simulates each null with 3,000 fish; here each is a sum over
//! loci whose distribution is computed.

mod many_alleles;
mod resample;

use std::cell::OnceCell;

use many_alleles::LogEstimate;
use resample::Resampler;

use crate::{
    genetics::{Design, GenotypeModel, Panel},
    stats::saddlepoint::{Cgf, Outcome},
};

/// How the fish of the null distribution come about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PublishedNull {
    /// Drawn from the posterior of the frequencies on the head count, and scored at the estimate.
    Posterior,
    /// The same, with the posterior on the gene copies that the counts are worth.
    EffectiveCopies,
    /// Drawn at the estimate, and scored against a new baseline of the same families drawn there.
    WholeDesign,
    /// The whole design, drawn at the true frequencies. No analyst has them; it is a check.
    TrueCentre,
    /// The whole design, drawn at frequencies that are first drawn from a posterior.
    Predraw,
}

/// The published nulls for baselines of one design, at diploid loci without missing calls. A locus's
/// term depends only on its allele counts, so terms are kept: reuse one value for many baselines.
///
/// ```
/// use riffle::assignment::published_nulls::{PublishedNull, PublishedNulls};
/// let nulls = PublishedNulls::new(&"4x10".parse()?, 2);
/// let counts = [20.0, 60.0].repeat(100);
/// let cut_off = |null| nulls.distribution(null, &counts, &[]).curve().quantile(0.05);
/// assert!(cut_off(PublishedNull::WholeDesign) < cut_off(PublishedNull::Posterior));
/// # Ok::<(), riffle::Error>(())
/// ```
#[derive(Debug)]
pub struct PublishedNulls {
    alleles: usize,
    /// Gene copies by head count.
    copies: f64,
    /// What their unweighted counts are worth.
    worth: f64,
    resampler: Resampler,
    /// A SNP's term, by its rarer allele's count and the null.
    snp_terms: Vec<[OnceCell<Box<Cgf>>; 5]>,
    /// An allele's predrawn estimate when a fish has one copy or two, by its count.
    predrawn: Vec<OnceCell<[LogEstimate; 2]>>,
}

impl PublishedNulls {
    /// For loci with `alleles` alleles each, two or more.
    pub fn new(design: &Design, alleles: usize) -> Self {
        let fish = design.fish();
        Self {
            alleles,
            copies: 2.0 * fish as f64,
            worth: design.kinship().unweighted_copies(),
            resampler: Resampler::new(design, alleles),
            snp_terms: vec![Default::default(); fish + 1],
            predrawn: vec![OnceCell::new(); 2 * fish + 1],
        }
    }

    /// The distribution of scores under `null` for a baseline with these allele `counts`, which
    /// must total the design's gene copies at every locus. Only [`PublishedNull::TrueCentre`] reads
    /// the true frequencies, `truth`.
    pub fn distribution(&self, null: PublishedNull, counts: &[f64], truth: &[f64]) -> Cgf {
        let mut total = Cgf::default();
        if null == PublishedNull::TrueCentre {
            truth.chunks(self.alleles).for_each(|locus| total += &self.resampled_at(locus));
        } else if self.alleles == 2 {
            let mut loci = vec![0_u32; self.snp_terms.len()];
            counts.chunks(2).for_each(|locus| loci[locus[0].min(locus[1]) as usize] += 1);
            for (rarer, loci) in loci.into_iter().enumerate().filter(|(_, loci)| *loci > 0) {
                let term = self.snp_terms[rarer][null as usize]
                    .get_or_init(|| Box::new(self.term(null, &[rarer as f64, self.copies - rarer as f64])));
                total.add_times(term, loci.into());
            }
        } else {
            counts.chunks(self.alleles).for_each(|locus| total += &self.term(null, locus));
        }
        total
    }

    fn term(&self, null: PublishedNull, counts: &[f64]) -> Cgf {
        let prior = 1.0 / self.alleles as f64;
        let estimate: Vec<f64> = counts.iter().map(|count| (count + prior) / (self.copies + 1.0)).collect();
        match null {
            PublishedNull::Posterior | PublishedNull::EffectiveCopies => {
                let scale = if null == PublishedNull::Posterior { 1.0 } else { self.worth / self.copies };
                let locus = Panel::uniform(1, self.alleles);
                let shapes = counts.iter().map(|count| count * scale + prior).collect();
                let drawn = GenotypeModel::predictive(&locus, shapes);
                scores_of(&locus, &drawn, &GenotypeModel::plug_in(&locus, estimate))
            }
            PublishedNull::WholeDesign | PublishedNull::TrueCentre => self.resampled_at(&estimate),
            PublishedNull::Predraw => {
                let shapes: Vec<f64> =
                    estimate.iter().map(|frequency| frequency * self.worth + prior).collect();
                self.predrawn_from(counts, shapes)
            }
        }
    }

    fn resampled_at(&self, frequencies: &[f64]) -> Cgf {
        if self.alleles == 2 {
            return self.resampler.snp_at(frequencies[0]);
        }
        let estimates: Vec<_> =
            frequencies.iter().map(|&frequency| [self.resampler.allele_at(frequency); 2]).collect();
        many_alleles::term(frequencies, 0.0, &estimates)
    }

    fn predrawn_from(&self, counts: &[f64], shapes: Vec<f64>) -> Cgf {
        if self.alleles == 2 {
            return self.resampler.snp_under_beta(shapes[0], shapes[1]);
        }
        let total = self.worth + 1.0;
        // The null fish's own two copies tell something of the frequencies that were drawn.
        let given = |shape: f64| {
            [1.0, 2.0].map(|own| self.resampler.allele_under_beta(shape + own, total - shape + 2.0 - own))
        };
        let estimates: Vec<_> = std::iter::zip(counts, &shapes)
            .map(|(&count, &shape)| *self.predrawn[count as usize].get_or_init(|| given(shape)))
            .collect();
        let frequencies: Vec<f64> = shapes.iter().map(|shape| shape / total).collect();
        many_alleles::term(&frequencies, 1.0 / (total + 1.0), &estimates)
    }
}

/// The distribution of the log-likelihood under `scored` of fish that come from `drawn`.
pub fn scores_of(panel: &Panel, drawn: &GenotypeModel, scored: &GenotypeModel) -> Cgf {
    let (mut total, mut outcomes) = (Cgf::default(), Vec::<Outcome>::new());
    for locus in 0..panel.loci() {
        outcomes.clear();
        outcomes.extend(
            drawn
                .outcomes(panel, locus)
                .map(|(call, chance)| (scored.probability(panel, locus, call).ln(), chance)),
        );
        total += &Cgf::of(&outcomes);
    }
    total
}

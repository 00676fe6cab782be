//! What the residents of one source look like, and how far a fish is from that.

use crate::{
    genetics::{Call, GenotypeModel, Panel, loci_typed},
    stats::{
        moments::take_logarithms,
        saddlepoint::{Cgf, Sum},
    },
};

/// With no more genotypes than six SNPs have, a score is too lumpy for a smooth formula.
const COUNTABLE_GENOTYPES: usize = 729;

/// The loci at which a fish has no call.
#[inline(never)]
pub(super) fn absent_loci(calls: &[Call]) -> Vec<usize> {
    // Every locus is written and only the absent are kept, since a branch could not be predicted.
    let (mut absent, mut count) = (vec![0; calls.len() - loci_typed(calls) + 1], 0);
    for (locus, call) in calls.iter().enumerate() {
        absent[count] = locus;
        count += usize::from(call.is_missing());
    }
    absent.truncate(count);
    absent
}

/// The mean and variance of a sum over loci.
#[derive(Clone, Copy, Debug, Default)]
struct Spread {
    mean: f64,
    variance: f64,
}

impl Spread {
    fn of(outcomes: &[(f64, f64)]) -> Self {
        let mean = outcomes.iter().map(|(value, probability)| value * probability).sum();
        let squares = outcomes.iter().map(|(value, probability)| f64::powi(value - mean, 2) * probability);
        Self { mean, variance: squares.sum() }
    }

    /// NaN if the sum cannot vary.
    fn standardise(self, value: f64) -> f64 {
        if self.variance > 1e-9 { (value - self.mean) / self.variance.sqrt() } else { f64::NAN }
    }
}

/// A [`Spread`] that can be had for any set of loci.
#[derive(Clone, Debug, Default)]
struct ByLocus {
    loci: Vec<Spread>,
    total: Spread,
}

impl ByLocus {
    fn push(&mut self, locus: Spread) {
        self.total.mean += locus.mean;
        self.total.variance += locus.variance;
        self.loci.push(locus);
    }

    fn without(&self, absent: &[usize]) -> Spread {
        absent.iter().map(|&locus| self.loci[locus]).fold(self.total, |sum, locus| Spread {
            mean: sum.mean - locus.mean,
            variance: sum.variance - locus.variance,
        })
    }
}

/// The distributions, among residents, of the three statistics that fish are tested by. Each gives
/// a z-score on the fish's own typed loci, or NaN if those say nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Resident {
    cgf: Cgf,
    score: ByLocus,
    contrast: ByLocus,
    heterozygosity: ByLocus,
}

impl Resident {
    /// Residents follow `model`, and fish of an unsampled source `stranger`. The score's distribution
    /// can borrow its shape, which is most of the work, from residents much `like` these.
    pub fn new(panel: &Panel, model: &GenotypeModel, stranger: &GenotypeModel, like: Option<&Self>) -> Self {
        let mut resident =
            Self { cgf: like.map(|like| like.cgf.clone()).unwrap_or_default(), ..Self::default() };
        let (mut scores, mut contrasts, mut chances, mut logs) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for locus in 0..panel.loci() {
            chances.clear();
            model.outcomes(panel, locus).for_each(|(call, probability)| {
                chances.push([probability, stranger.probability(panel, locus, call)]);
            });
            logs.clone_from(&chances);
            take_logarithms(logs.as_flattened_mut());
            scores.clear();
            scores.extend(logs.iter().zip(&chances).map(|(logs, chances)| (logs[0], chances[0])));
            contrasts.clear();
            contrasts
                .extend(logs.iter().zip(&chances).map(|(logs, chances)| (logs[0] - logs[1], chances[0])));
            if like.is_none() {
                resident.cgf += &Cgf::of(&scores);
            }
            resident.score.push(Spread::of(&scores));
            resident.contrast.push(Spread::of(&contrasts));
            let mean = model.heterozygosity(panel, locus);
            resident.heterozygosity.push(Spread { mean, variance: mean * (1.0 - mean) });
        }
        resident
    }

    /// Of a log-likelihood, by the saddlepoint. A fish with missing calls gets the exact mean and
    /// variance of its own loci, and the shape of a like share of the panel.
    pub fn score_z(&self, score: f64, absent: &[usize]) -> f64 {
        let own = self.score.without(absent);
        if own.standardise(score).is_nan() {
            return f64::NAN;
        }
        self.cgf.z_score_of_copies(own.variance / self.cgf.variance(), score - own.mean)
    }

    /// Of a log-likelihood less that under an unsampled source.
    pub fn contrast_z(&self, contrast: f64, absent: &[usize]) -> f64 {
        self.contrast.without(absent).standardise(contrast)
    }

    /// Of the number of heterozygous loci.
    pub fn heterozygosity_z(&self, calls: &[Call], absent: &[usize]) -> f64 {
        let heterozygous = calls.iter().map(|call| u32::from(call.is_heterozygous())).sum::<u32>();
        self.heterozygosity.without(absent).standardise(heterozygous.into())
    }
}

/// A fish's typed loci, if they are so few that their genotypes can be counted out.
pub(super) fn countable_loci(panel: &Panel, calls: &[Call]) -> Option<Vec<usize>> {
    let typed = || (0..calls.len()).filter(|&locus| !calls[locus].is_missing());
    typed().map(|locus| panel.alleles(locus)).try_fold(1, |genotypes, alleles| {
        Some(genotypes * alleles * (alleles + 1) / 2).filter(|&genotypes| genotypes <= COUNTABLE_GENOTYPES)
    })?;
    Some(typed().collect()).filter(|loci: &Vec<usize>| !loci.is_empty())
}

/// [`Resident::score_z`] by counting out the genotypes of `loci`.
pub(super) fn exact_score_z(panel: &Panel, model: &GenotypeModel, loci: &[usize], score: f64) -> f64 {
    let sum = Sum::new(loci.len(), |index, outcomes| {
        outcomes.extend(
            model.outcomes(panel, loci[index]).map(|(_, probability)| (probability.ln(), probability)),
        );
    });
    sum.z_score(score, &[])
}

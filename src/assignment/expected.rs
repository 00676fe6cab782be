//! The accuracy to expect on new fish.
//!
//! Self-assignment scores a baseline on fish that it already holds, or on a baseline smaller than
//! the real one. Instead: draw populations that could have given this baseline, draw new fish from
//! them, and assign those with the baseline as it is.

use serde::{Deserialize, Serialize};

use super::{
    confusion::{Confusion, destinations},
    held_out::learned,
    predictive::Predictive,
    scores::Scorer,
};
use crate::{
    genetics::{Baseline, Estimates, GenotypeModel, Sampler, Source, Strength},
    stats::{
        moments::{Moments, beyond_noise},
        normal,
        random::{Random, dirichlet_in_place, stream},
    },
    work::{Task, Workers, alone},
};

/// Sets of populations drawn.
const WORLDS: usize = 12;

/// The result of [`expected_accuracy`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expected {
    /// Where new fish would go, with as many from each source as the baseline has.
    pub confusion: Confusion,
    /// The share that would go to their own source.
    pub accuracy: f64,
    /// A 95% interval for that share.
    pub interval: (f64, f64),
}

/// Assigns about `fish` new fish per source by `models`, usually [`Predictive::models`].
///
/// They lack as many calls as the baseline's fish. Where held-out fish scatter s times more than
/// independent loci allow, as with linkage, they keep only 1/s² of their loci.
pub fn expected_accuracy(
    predictive: &Predictive,
    models: &[GenotypeModel],
    fish: usize,
    seed: u64,
) -> Expected {
    alone(expected_accuracy_on(&Workers::default(), predictive, models, fish, seed))
}

/// [`expected_accuracy`], shared among `workers`.
pub async fn expected_accuracy_on(
    workers: &Workers,
    predictive: &Predictive,
    models: &[GenotypeModel],
    fish: usize,
    seed: u64,
) -> Expected {
    let (Baseline { panel, sources }, fish) = (&predictive.baseline, fish.div_ceil(WORLDS).max(2));
    let independent = predictive.contrast_rescaling.scale.powi(-2);
    let newcomers = Newcomers {
        estimates: predictive.estimates.clone(),
        inbreeding: predictive.inbreeding.clone(),
        scorer: Scorer::new(panel, models.to_vec()),
        typed: sources.iter().map(|source| independent * source.genotypes.typed_share()).collect(),
        fish,
        seed,
    };
    let total: f64 = sources.iter().map(|source| source.genotypes.len() as f64).sum();
    let (mut confusion, mut rates, mut noise) = (Confusion::new(sources.len()), [0.0; WORLDS], 0.0);
    let mut accept = |(world, home, mut went): (usize, usize, Vec<f64>)| {
        let (size, right) = (sources[home].genotypes.len() as f64, went[home] / fish as f64);
        went.iter_mut().for_each(|went| *went *= size / (fish * WORLDS) as f64);
        confusion.add_row(home, &went);
        rates[world] += right * size / total;
        noise += (size / total).powi(2) * right * (1.0 - right) / ((fish - 1) * WORLDS) as f64;
    };
    workers.each(&newcomers, (0..WORLDS * sources.len()).collect(), &mut accept).await;
    let rates: Moments = rates.into_iter().collect();
    // The spread between worlds, less what comes of drawing few fish, plus the error of their mean.
    let variance = (rates.variance() - noise).max(0.0) + rates.variance() / WORLDS as f64;
    // Student's t for so few worlds.
    let (accuracy, margin) = (confusion.accuracy(), 2.2 * variance.sqrt());
    Expected { confusion, accuracy, interval: around(accuracy, margin) }
}

/// Draws and assigns the new fish of one source in one world.
#[derive(Serialize, Deserialize)]
struct Newcomers {
    estimates: Estimates,
    inbreeding: Vec<f64>,
    scorer: Scorer,
    typed: Vec<f64>,
    fish: usize,
    seed: u64,
}

impl Task for Newcomers {
    const IS_FOR_FILES: bool = true;
    type Input = usize;
    /// The world, the source, and how many went to each source.
    type Output = (usize, usize, Vec<f64>);

    fn run(&self, index: usize) -> Self::Output {
        let sources = self.typed.len();
        let (world, home) = (index / sources, index % sources);
        // A few sources' thetas rest on the same differences and err together; many average out.
        let error =
            normal::quantile((world as f64 + 0.5) / WORLDS as f64) * (3.0 / sources as f64).min(1.0).sqrt();
        let random = &mut stream(self.seed, &[world, home]);
        let population = draw_population(random, &self.estimates, home, error).inbred(self.inbreeding[home]);
        let drawn =
            Sampler::new(&self.estimates.panel, &population).draw(random, self.fish, self.typed[home]);
        (world, home, destinations(sources, self.scorer.score(&drawn).iter()))
    }
}

impl Expected {
    /// Moved towards `family_out`, the leave-family-out result by the same rule, where that is lower
    /// than its own pessimism and its sampling error can explain.
    ///
    /// The model has every source drift apart on its own. Real ones come in clusters, whose members
    /// are harder to tell apart than that, and only real fish can show it.
    pub fn checked_by(self, baseline: &Baseline, family_out: &Confusion) -> Self {
        let free_alleles = baseline.panel.total_alleles().saturating_sub(baseline.panel.loci()) as f64;
        let (mut pessimism, mut effective_fish) = (0.0, 0.0);
        for Source { kinship, .. } in &baseline.sources {
            let copies = kinship.effective_copies();
            effective_fish += copies / 2.0;
            for family in kinship.members() {
                // Losing a share q of m copies costs a source about q √(loci / m) / 2 standard
                // deviations against its rivals. The factor, set by simulation, turns that into accuracy.
                let lost = family.iter().map(|&fish| 2.0 * kinship.weight[fish]).sum::<f64>() / copies;
                pessimism += 0.15 * lost * (1.0 + (free_alleles / copies).sqrt()) * family.len() as f64;
            }
        }
        pessimism /= self.confusion.total();
        let observed = family_out.accuracy();
        let (gap, se) =
            (self.accuracy - observed, (2.0 * observed * (1.0 - observed) / effective_fish).sqrt());
        let excess = beyond_noise(gap - pessimism, se);
        if excess == 0.0 {
            return self;
        }
        let share = excess / gap;
        let confusion = self.confusion.blended(family_out, share);
        let accuracy = confusion.accuracy();
        let margin = ((self.interval.1 - self.interval.0) / 2.0).max(2.0 * (se + pessimism));
        Self { confusion, accuracy, interval: around(accuracy, margin) }
    }
}

fn around(share: f64, margin: f64) -> (f64, f64) {
    ((share - margin).max(0.0), (share + margin).min(1.0))
}

/// A population that could have given `source`'s sample, if its theta is `error` standard errors from
/// the estimate.
pub(super) fn draw_population(
    random: &mut Random,
    estimates: &Estimates,
    source: usize,
    error: f64,
) -> GenotypeModel {
    let (panel, counts, prior) = (&estimates.panel, &estimates.counts[source], learned(estimates));
    let fitted = prior.strengths[source];
    let strength = Strength { borrowed: fitted.borrowed * (error * fitted.borrowed_log_se).exp(), ..fitted };
    let mut shapes = prior.shapes(panel, strength, &[counts], None);
    shapes.iter_mut().zip(counts).for_each(|(shape, count)| *shape += count);
    panel.ranges().for_each(|range| dirichlet_in_place(random, &mut shapes[range]));
    GenotypeModel::plug_in(panel, shapes)
}

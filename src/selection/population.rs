//! A simulated cohort, after "Nonlinear selection on BLUPs and on raw means" (Tidy Ecology, 2026).
//!
//! Every animal is assayed in its first year, so long lives bring both more assays and more
//! offspring. One assay has variance one.

use rand::{RngExt, seq::SliceRandom};
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::Study;
use crate::stats::{
    grouped::by_size,
    mixed_model::Variances,
    random::{Random, gamma},
};

const OFFSPRING_PER_YEAR: f64 = 1.2;
/// Only rounding could carry a draw this far.
const MOST_OFFSPRING: u32 = 20_000;
/// Disruptive selection would otherwise give the far tails unbounded fecundity.
const LARGEST_LOG_FECUNDITY: f64 = 2.5;
/// A smaller skew than this is drawn as normal.
pub(super) const LEAST_SKEW: f64 = 1e-3;

/// What the behaviour acts on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Selection {
    /// Nothing.
    None,
    /// The log of the offspring per year.
    Fecundity,
    /// The logit of annual survival.
    Viability,
}

/// When animals are assayed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scheme {
    /// In the first year, and with this probability in each later year of life.
    Recapture(f64),
    /// So many times, whatever their fate.
    Fixed(usize),
}

/// How offspring numbers scatter about their mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offspring {
    /// Negative binomial with size 1.5.
    NegativeBinomial,
    /// Poisson.
    Poisson,
}

/// How a cohort lives and is studied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    /// How many.
    pub animals: usize,
    /// The variance of their true values.
    pub repeatability: f64,
    /// The chance of living another year, without selection.
    pub survival: f64,
    /// The most years that an animal lives.
    pub lifespan: usize,
    /// When they are assayed.
    pub scheme: Scheme,
    /// The share of animals whose assay counts are dealt out again at random.
    pub shuffled: f64,
    /// How their fitness scatters.
    pub offspring: Offspring,
    /// The change in score from each assay to the next.
    pub habituation: f64,
    /// The skewness of the true values, which have a gamma shape.
    pub skew: f64,
    /// That of the assay noise.
    pub noise_skew: f64,
    /// What gains `direction` z − `strength` (z² − 1) / 2, with z the standardised true value.
    pub selection: Selection,
    /// Stabilising if positive, disruptive if negative.
    pub strength: f64,
    /// Favours high values if positive.
    pub direction: f64,
}

/// One draw of a [`Population`], from the least assayed animal to the most.
#[derive(Clone, Debug)]
pub struct Cohort {
    /// Each animal's standardised true value.
    pub truth: Vec<f64>,
    /// How often it was assayed.
    pub counts: Vec<usize>,
    /// The scores, animal by animal.
    pub scores: Vec<f64>,
    /// Its lifetime offspring.
    pub offspring: Vec<f64>,
}

impl Cohort {
    /// What an analyst would have.
    pub fn study(self) -> Study {
        Study::new(self.counts, self.scores, self.offspring)
    }
}

impl Population {
    /// The tutorial's population without selection.
    pub const PUBLISHED: Self = Self {
        animals: 150,
        repeatability: 0.37,
        survival: 0.55,
        lifespan: 10,
        scheme: Scheme::Recapture(0.6),
        shuffled: 0.0,
        offspring: Offspring::NegativeBinomial,
        habituation: 0.0,
        skew: 0.0,
        noise_skew: 0.0,
        selection: Selection::None,
        strength: 0.3,
        direction: 0.0,
    };

    /// The true variances.
    pub fn variances(&self) -> Variances {
        Variances { among: self.repeatability, within: 1.0 - self.repeatability }
    }

    /// The annual survival and offspring of an animal whose standardised true value is `z`.
    #[inline]
    pub(super) fn rates(&self, z: f64) -> (f64, f64) {
        let effect = self.direction * z - self.strength * (z * z - 1.0) / 2.0;
        match self.selection {
            Selection::None => (self.survival, OFFSPRING_PER_YEAR),
            Selection::Fecundity => {
                (self.survival, OFFSPRING_PER_YEAR * effect.min(LARGEST_LOG_FECUNDITY).exp())
            }
            Selection::Viability => (
                self.survival / (self.survival + (1.0 - self.survival) * (-effect).exp()),
                OFFSPRING_PER_YEAR,
            ),
        }
    }

    /// Draws a cohort. Each animal's fate and first score are drawn before anything whose number of
    /// draws can vary, so the same stream gives much the same animals under nearby settings.
    pub fn draw(&self, random: &mut Random) -> Cohort {
        let [truth, first_noise] =
            [self.skew, self.noise_skew].map(|skew| skewed(random, skew, self.animals));
        let (mut survival, mut offspring) = (room(self.animals), room(self.animals));
        for ((survival, offspring), &z) in survival.iter_mut().zip(&mut offspring).zip(&truth) {
            (*survival, *offspring) = self.rates(z);
        }
        let years = self.lifespans(survival, random);
        offspring.iter_mut().zip(&years).for_each(|(per_year, years)| *per_year *= years);
        self.offspring.scatter(&mut offspring, random);
        let mut counts = self.scheme.counts(&years, random);
        // Animals are in random order already, so the first of them are a random share.
        counts[..(self.shuffled * self.animals as f64).round() as usize].shuffle(random);

        let (among, within) = (self.repeatability.sqrt(), (1.0 - self.repeatability).sqrt());
        // In this order the processor can foresee the length of each loop over an animal's assays.
        let order = by_size(&counts);
        let assays: usize = counts.iter().sum();
        let (mut scores, later_noise) =
            (vec![0.0; assays], skewed(random, self.noise_skew, assays - self.animals));
        let mut start = 0;
        for (done, &animal) in order.iter().enumerate() {
            let (value, own) = (among * truth[animal], &mut scores[start..start + counts[animal]]);
            own[0] = value + within * first_noise[animal];
            let mut earlier = 0.0;
            for (score, noise) in own[1..].iter_mut().zip(&later_noise[start - done..]) {
                earlier += 1.0;
                *score = value + within * noise + self.habituation * earlier;
            }
            start += counts[animal];
        }
        let [truth, offspring] =
            [truth, offspring].map(|values| order.iter().map(|&animal| values[animal]).collect());
        Cohort { truth, counts: order.iter().map(|&animal| counts[animal]).collect(), scores, offspring }
    }

    /// The years that animals with this annual `survival` live.
    fn lifespans(&self, survival: Vec<f64>, random: &mut Random) -> Vec<f64> {
        let mut years = survival;
        in_lanes(&mut years, random, |survival, luck| {
            let (mut years, mut outliving) = (f64x4::ONE, survival);
            for _ in 1..self.lifespan {
                years += luck.simd_lt(outliving) & f64x4::ONE;
                outliving *= survival;
            }
            years
        });
        years
    }
}

impl Scheme {
    /// The assays of animals that live so many `years`.
    fn counts(self, years: &[f64], random: &mut Random) -> Vec<usize> {
        let chance = match self {
            Self::Fixed(count) => return vec![count; years.len()],
            Self::Recapture(chance) => chance,
        };
        // A running total of catches over everyone's later years, of which each animal takes a stretch.
        let later_years = years.iter().sum::<f64>() as usize - years.len();
        let mut caught = vec![0; later_years + 1];
        let (mut local, mut total) = (random.clone(), 0);
        for caught in &mut caught[1..] {
            total += usize::from(local.random::<f64>() < chance);
            *caught = total;
        }
        *random = local;
        let mut end = 0;
        let count = |&years: &f64| {
            let start = end;
            end += years as usize - 1;
            1 + caught[end] - caught[start]
        };
        years.iter().map(count).collect()
    }
}

/// So many zeros, which [`in_lanes`] can pad in place.
fn room(count: usize) -> Vec<f64> {
    let mut zeros = vec![0.0; count.next_multiple_of(4)];
    zeros.truncate(count);
    zeros
}

/// Replaces `values`, four at a time, by a function of them and of a uniform draw for each.
fn in_lanes(values: &mut Vec<f64>, random: &mut Random, draw: impl Fn(f64x4, f64x4) -> f64x4) {
    let count = values.len();
    values.resize(count.next_multiple_of(4), 0.0);
    // A local generator stays in registers.
    let mut local = random.clone();
    for lanes in values.as_chunks_mut::<4>().0 {
        let luck = [local.random(), local.random(), local.random(), local.random()];
        *lanes = draw(f64x4::from(*lanes), f64x4::from(luck)).to_array();
    }
    *random = local;
    values.truncate(count);
}

/// So many draws with mean zero, variance one and this skewness.
#[inline(never)]
fn skewed(random: &mut Random, skew: f64, count: usize) -> Vec<f64> {
    let mut draws = vec![0.0; count];
    if skew.abs() < LEAST_SKEW {
        let mut local = random.clone();
        for draw in &mut draws {
            *draw = local.sample(StandardNormal);
        }
        *random = local;
    } else {
        let shape = 4.0 / (skew * skew);
        draws.fill_with(|| (gamma(random, shape) - shape) * skew / 2.0);
    }
    draws
}

impl Offspring {
    /// Replaces each of the `means` by a count, found by inverting the distribution.
    fn scatter(self, means: &mut Vec<f64>, random: &mut Random) {
        in_lanes(means, random, |mean, mut luck| {
            // In both, the chance of k + 1 is that of k times (start + k step) / (k + 1).
            let (mut chance, start, step) = match self {
                Self::Poisson => (f64x4::from((-mean).to_array().map(f64::exp)), mean, f64x4::ZERO),
                Self::NegativeBinomial => {
                    let success = 1.5 / (1.5 + mean);
                    (success * success.sqrt(), 1.5 * (1.0 - success), 1.0 - success)
                }
            };
            let mut counts = f64x4::ZERO;
            for count in (0..MOST_OFFSPRING).map(f64::from) {
                luck -= chance;
                let has_more = luck.simd_gt(f64x4::ZERO);
                if !has_more.any() {
                    break;
                }
                counts += has_more & f64x4::ONE;
                chance *= (start + step * count) * (count + 1.0).recip();
            }
            counts
        });
    }
}

//! Chains that go on, a short segment at a time, until they have converged.
//!
//! Segments are plain data with random streams of their own, so any worker can make one, and
//! convergence is tested at fixed counts of sweeps. A result depends only on the model and the plan.

use serde::{Deserialize, Serialize};

use super::{
    Draws, Model,
    em::{self, normalised},
    model::{Chain, Kind},
};
use crate::{
    assignment::scores::Scores,
    stats::{chains::Diagnostics, random::stream},
};

/// Convergence is first tested after this many sweeps, and then each time they have doubled.
const FIRST_TEST: usize = 500;
/// No chain is made longer than this unasked.
const MOST_SWEEPS: usize = 64_000;
/// The most draws kept of a chain; longer ones are thinned.
const MOST_DRAWS: usize = 2000;
/// One part in so many of a chain is its warm-up.
const WARM_UP: usize = 5;
/// The nanoseconds of a segment: short at first, for a quick preview.
const SEGMENT: [f64; 2] = [1e6, 4e7];

/// How long to run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// Independent chains, at least one.
    pub chains: usize,
    /// The length of each; nothing to go on until they have converged.
    pub sweeps: Option<usize>,
    /// About the seconds of work, by [`Model::cost`], after which unconverged chains are given up.
    pub patience: f64,
    /// The size of a bootstrap.
    pub resamples: usize,
    /// The seed of every stream.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self { chains: 4, sweeps: None, patience: 40.0, resamples: 200, seed: 1 }
    }
}

/// A stretch of one chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Segment {
    seed: u64,
    index: usize,
    sweeps: std::ops::Range<usize>,
    thinning: usize,
    chain: Chain,
    draws: Vec<f32>,
}

impl Segment {
    /// Makes its sweeps.
    pub fn run(mut self, model: &Model) -> Self {
        let random = &mut stream(self.seed, &[self.index, self.sweeps.start]);
        if self.sweeps.start == 0 {
            self.chain = model.start(random);
        }
        let mut sweep = self.sweeps.start;
        model.advance(&mut self.chain, random, self.sweeps.len(), &mut |shares| {
            if sweep.is_multiple_of(self.thinning) {
                self.draws.extend(shares.iter().map(|&share| share as f32));
            }
            sweep += 1;
        });
        self
    }
}

/// The chains of one model. Either [`Run::finish`] it, or hand out its [`Run::segments`] and
/// [`Run::accept`] them until there are none.
#[derive(Clone, Debug)]
pub struct Run {
    plan: Plan,
    cost: f64,
    /// The sets of sources whose shares must converge.
    watched: Vec<Vec<usize>>,
    chains: Vec<Chain>,
    /// With the warm-up still in.
    all: Draws,
    /// Where the chains stop or are next tested.
    target: usize,
    /// Each watched share at the last test.
    tested: Vec<Diagnostics>,
}

impl Run {
    /// With no sweeps made. Besides each source, the `sets` of sources must converge.
    pub fn new(model: &Model, plan: Plan, sets: &[Vec<usize>]) -> Self {
        let (sources, point) = (model.sources(), model.point());
        let target = match point {
            Some(_) => plan.resamples.div_ceil(plan.chains),
            None => plan.sweeps.unwrap_or(FIRST_TEST),
        };
        let (chains, thinning) = (vec![Vec::new(); plan.chains], target.div_ceil(MOST_DRAWS));
        let joint = sets.iter().filter(|set| set.len() > 1).cloned();
        Self {
            plan,
            cost: model.cost(),
            watched: (0..sources).map(|source| vec![source]).chain(joint).collect(),
            chains: vec![Chain::default(); plan.chains],
            all: Draws { sources, chains, point, sweeps: 0, warm_up: 0, thinning },
            target,
            tested: Vec::new(),
        }
    }

    /// The nanoseconds of work before it stops or is next tested, and how many of them are done.
    pub fn work(&self) -> [f64; 2] {
        [self.target, self.all.sweeps].map(|sweeps| self.cost * (sweeps * self.plan.chains) as f64)
    }

    /// The next segment of each chain; none once the run is over.
    pub fn segments(&mut self) -> Vec<Segment> {
        let done = self.all.sweeps;
        if done == self.target {
            return Vec::new();
        }
        let [least, most] = SEGMENT.map(|time| (time / self.cost).ceil() as usize);
        let warm = self.target / WARM_UP;
        let end = (done + (2 * done).clamp(least, most)).min(if done < warm { warm } else { self.target });
        let segment = |(index, chain): (usize, &mut Chain)| {
            if done <= warm {
                chain.origins = None;
            }
            let (seed, thinning, chain) = (self.plan.seed, self.all.thinning, std::mem::take(chain));
            Segment { seed, index, sweeps: done..end, thinning, chain, draws: Vec::new() }
        };
        self.chains.iter_mut().enumerate().map(segment).collect()
    }

    /// Takes back one of the [`Run::segments`], once it has run. They must come in order.
    pub fn accept(&mut self, segment: Segment) {
        self.chains[segment.index] = segment.chain;
        self.all.chains[segment.index].extend(segment.draws);
        if segment.index + 1 == self.plan.chains {
            self.all.sweeps = segment.sweeps.end;
            if self.all.sweeps == self.target {
                self.test();
            }
        }
    }

    fn test(&mut self) {
        let draws = self.draws();
        self.tested = self.watched.iter().map(|set| draws.diagnostics(set)).collect();
        let can_double = self.target < MOST_SWEEPS && 2.0 * self.work()[0] <= self.plan.patience * 1e9;
        if self.plan.sweeps.is_some() || self.diagnostics().has_converged() || !can_double {
            return;
        }
        self.target *= 2;
        if self.target / self.all.thinning > MOST_DRAWS {
            self.all.thinning *= 2;
            for chain in &mut self.all.chains {
                *chain = chain.chunks(self.all.sources).step_by(2).flatten().copied().collect();
            }
        }
    }

    /// The worst of each figure over the watched shares, at the last test.
    pub fn diagnostics(&self) -> Diagnostics {
        self.tested.iter().copied().fold(Diagnostics::UNKNOWN, Diagnostics::worst)
    }

    /// The figures of one source or watched set.
    pub fn diagnostics_of(&self, sources: &[usize]) -> Diagnostics {
        let found = self.watched.iter().zip(&self.tested).find(|(set, _)| *set == sources);
        found.map_or(Diagnostics::UNKNOWN, |(_, &diagnostics)| diagnostics)
    }

    /// Runs to the end on this thread.
    pub fn finish(mut self, model: &Model) -> Self {
        while self.all.sweeps < self.target {
            self.segments().into_iter().for_each(|segment| self.accept(segment.run(model)));
        }
        self
    }

    /// The draws so far, less the warm-up.
    pub fn draws(&self) -> Draws {
        let Draws { sources, sweeps, thinning, .. } = self.all;
        let skipped = if self.all.is_bootstrap() { 0 } else { sweeps / thinning / WARM_UP };
        let chains = self.all.chains.iter().map(|chain| chain[skipped * sources..].to_vec()).collect();
        Draws { chains, point: self.all.point.clone(), warm_up: skipped * thinning, ..self.all }
    }

    /// Each fish's probability of each source, from its log-likelihoods and the sources' estimated
    /// `shares`. Under full Bayes the chains give the probability of each group, and the `scores` only
    /// divide that among its members. Counting assumes equal shares.
    pub fn origins(&self, model: &Model, scores: &Scores, shares: &[f64]) -> Scores {
        let mut doubtful = 0;
        let origin = |(fish, row): (usize, &[f64])| match &model.0 {
            Kind::FullBayes(model) => {
                let (mut sums, mut probabilities) = (vec![0.0; model.groups.len()], vec![0.0; row.len()]);
                if let Some(group) = model.certain.groups[fish] {
                    sums[usize::from(group)] = 1.0;
                } else {
                    for origins in self.chains.iter().filter_map(|chain| chain.origins.as_ref()) {
                        sums.iter_mut().zip(origins.of_fish(doubtful)).for_each(|(sum, value)| *sum += value);
                    }
                    doubtful += 1;
                }
                for (group, probability) in model.groups.iter().zip(normalised(sums)) {
                    let [scores, shares] = [row, shares]
                        .map(|all| group.sources.iter().map(|&source| all[source]).collect::<Vec<_>>());
                    // A lone member gets it all, even if its score is −∞ or its share zero.
                    let parts = em::origin_probabilities(&scores, &shares)
                        .into_iter()
                        .map(|part| part.min(1.0) * probability);
                    group.sources.iter().zip(parts).for_each(|(&source, part)| probabilities[source] = part);
                }
                normalised(probabilities)
            }
            Kind::Count(_) => em::origin_probabilities(row, &vec![1.0; row.len()]),
            _ => em::member_probabilities(row, shares, scores.len()),
        };
        Scores { sources: scores.sources, values: scores.iter().enumerate().flat_map(origin).collect() }
    }
}

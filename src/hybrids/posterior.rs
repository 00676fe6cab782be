//! How long chains run, and what they say together.

use super::{
    ByClass, Chain, Guess, Label, Model, Start,
    chain::{SWEEPS_PER_DRAW, align, mirrored},
};
use crate::{
    genetics::HybridClass,
    stats::{
        chains::Diagnostics,
        moments::{Moments, argmax},
        random::stream,
    },
};

/// The draws of the burn-in, and of the first stretch after it, when chains run until they settle.
const FIRST_STRETCH: usize = 10;
/// They stop anyway at about this many sweeps each, or nanoseconds in all.
const MOST_SWEEPS: usize = 25_600;
const MOST_COST: f64 = 3e10;
/// A round of one chain lasts about this many nanoseconds, or [`LEAST_ROUND`] draws.
const ROUND_COST: f64 = 2e7;
const LEAST_ROUND: usize = 2;

const MOST_R_HAT: f64 = 1.05;
const LEAST_ESS: f64 = 100.0;
const MOST_ERROR: f64 = 0.025;
/// A class's share that varies less than this over the draws is as good as constant.
const STEADY: f64 = 0.002;

/// The stretches that chains run in. The last two count, and the rest are burn-in.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// How many chains.
    pub chains: usize,
    /// The draws of each stretch.
    stretches: Vec<usize>,
    round: usize,
    stops_early: bool,
}

impl Schedule {
    /// So many `sweeps` after a fifth as many of burn-in; or else stretches that double until the
    /// chains have settled.
    pub fn new(model: &Model, sweeps: Option<usize>, chains: usize) -> Self {
        let draw_cost = model.sweep_cost() * SWEEPS_PER_DRAW as f64;
        let stretches = match sweeps.map(|sweeps| sweeps.div_ceil(SWEEPS_PER_DRAW)) {
            Some(draws) => vec![draws.div_ceil(5), draws / 2, draws.div_ceil(2)],
            None => {
                let most = ((MOST_COST / draw_cost) as usize / chains).min(MOST_SWEEPS / SWEEPS_PER_DRAW);
                let doubling =
                    (2..).map(|times| FIRST_STRETCH << times).take_while(|draws| 2 * draws <= most);
                [FIRST_STRETCH, FIRST_STRETCH, 2 * FIRST_STRETCH].into_iter().chain(doubling).collect()
            }
        };
        let round = ((ROUND_COST / draw_cost) as usize).max(LEAST_ROUND);
        Self { chains, stretches, round, stops_early: sweeps.is_none() }
    }

    /// For each stretch: the draws of its rounds, and whether settled chains may stop after it.
    pub fn stretches(&self) -> impl Iterator<Item = (Vec<usize>, bool)> {
        self.stretches.iter().enumerate().map(|(index, &draws)| {
            let rounds = (0..draws).step_by(self.round).map(|done| self.round.min(draws - done));
            (rounds.collect(), self.stops_early && index >= 2)
        })
    }
}

/// What the chains found.
#[derive(Clone, Debug)]
pub struct Posterior {
    /// For each fish, the probability of each class. A reference is judged by the other fish, starting
    /// from odds of 1,000 to 1 on its label against each other class.
    pub probabilities: Vec<ByClass>,
    /// For each chain and draw, the expected share of the unknown fish in each class.
    pub shares: Vec<Vec<ByClass>>,
    /// The Fst between the parents; NaN if one of them left no genes in the sample.
    pub fst: f64,
    /// The sweeps of each chain after its burn-in.
    pub sweeps: usize,
    /// The largest Monte Carlo standard error of any probability; NaN with one chain.
    pub error: f64,
}

impl Posterior {
    /// The references whose most probable class is not the one in their `labels`.
    pub fn contradicted(&self, labels: &[Label]) -> Vec<usize> {
        let differs = |&fish: &usize| {
            labels[fish].class.is_some_and(|class| class as usize != argmax(&self.probabilities[fish]))
        };
        (0..labels.len()).filter(differs).collect()
    }

    /// From chains that have each made a draw. Without references, parent 0 is the one that the first
    /// fish is nearer to.
    pub fn of(model: &Model, chains: &[Chain]) -> Self {
        let mut means: Vec<Vec<ByClass>> = Vec::new();
        let (mut shares, mut fst) = (Vec::new(), Moments::default());
        for Chain { records, .. } in chains {
            let mut trace = [&records[0].shares[..], &records[1].shares].concat();
            let mut mean = vec![ByClass::default(); model.labels.len()];
            for record in records {
                let sums = mean.as_flattened_mut().iter_mut().zip(record.sums.as_flattened());
                sums.for_each(|(mean, sum)| *mean += sum / trace.len() as f64);
                record.fst.iter().for_each(|&draw| fst.add(draw));
            }
            let first_fish = [[1.0, 0.0, 0.0, 0.0, 0.0, 0.0]];
            if !Label::name_parents(&model.labels)
                && align(&mut mean, means.first().map_or(&first_fish, Vec::as_slice))
            {
                trace.iter_mut().for_each(|draw| *draw = mirrored(draw));
            }
            means.push(mean);
            shares.push(trace);
        }
        let mut error = f64::NAN;
        let mut pool = |fish: usize, class: usize| {
            let moments: Moments = means.iter().map(|chain| chain[fish][class]).collect();
            error = error.max(moments.se());
            moments.mean()
        };
        let probabilities =
            (0..model.labels.len()).map(|fish| std::array::from_fn(|class| pool(fish, class))).collect();
        Self { probabilities, sweeps: shares[0].len() * SWEEPS_PER_DRAW, shares, fst: fst.mean(), error }
    }

    /// The mean of a class's share, and how well the chains have explored it.
    pub fn share(&self, class: HybridClass) -> (f64, Diagnostics) {
        let of_class = |chain: &Vec<ByClass>| chain.iter().map(|draw| draw[class as usize]).collect();
        let traces: Vec<Vec<f64>> = self.shares.iter().map(of_class).collect();
        let moments: Moments = traces.iter().flatten().copied().collect();
        let traces: Vec<&[f64]> = traces.iter().map(Vec::as_slice).collect();
        (moments.mean(), if moments.sd() > STEADY { Diagnostics::of(&traces) } else { Diagnostics::UNKNOWN })
    }

    /// The worst over the classes' shares.
    pub fn diagnostics(&self) -> Diagnostics {
        HybridClass::ALL
            .iter()
            .map(|&class| self.share(class).1)
            .fold(Diagnostics::UNKNOWN, Diagnostics::worst)
    }

    /// Whether R-hat is at most 1.05, the effective sample size at least 100, and no probability's
    /// standard error above 0.025.
    pub fn has_settled(&self) -> bool {
        let Diagnostics { r_hat, bulk_ess, .. } = self.diagnostics();
        !(r_hat > MOST_R_HAT || bulk_ess < LEAST_ESS || self.error > MOST_ERROR)
    }
}

/// Classifies the fish on this thread.
pub fn classify(model: &Model, schedule: Schedule, seed: u64) -> Posterior {
    let random = &mut stream(seed, &[]);
    let starts: Vec<Start> =
        Guess::all(model).0.into_iter().map(|guess| guess.improve(model, random)).collect();
    let mut chains = Start::chains(&starts, schedule.chains);
    for (rounds, may_stop) in schedule.stretches() {
        for chain in &mut chains {
            chain.begin_stretch();
            chain.advance(model, random, rounds.iter().sum());
        }
        if may_stop && Posterior::of(model, &chains).has_settled() {
            break;
        }
    }
    Posterior::of(model, &chains)
}

//! Running the chains in rounds that workers can share.

use serde::{Deserialize, Serialize};

use super::{CHAINS, SWEEPS};
use crate::{
    hybrids::{Chain, Guess, Label, Model, Posterior, Schedule, Start},
    stats::random::stream,
    views::{Parameters, Report, Runner, Task},
};

/// The part of the progress bar that finding the starts fills.
const STARTING: f64 = 0.15;

/// What does not depend on the threshold, and is kept while its slider moves.
#[derive(Clone)]
pub struct Sampled {
    pub posterior: Posterior,
    pub has_two_parents: bool,
    pub progress: Progress,
    /// References whose labels were not used.
    pub unlabelled: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Running,
    Settled,
    Unsettled,
}

#[derive(Serialize, Deserialize)]
struct Search {
    model: Model,
    seed: u64,
}

impl Task for Search {
    const IS_FOR_FILES: bool = true;
    type Input = (usize, Guess);
    type Output = Start;

    fn run(&self, (index, guess): Self::Input) -> Start {
        guess.improve(&self.model, &mut stream(self.seed, &[0, index]))
    }
}

#[derive(Serialize, Deserialize)]
struct Advance(Search);

impl Task for Advance {
    const IS_FOR_FILES: bool = true;
    /// The round and the chain's number, the draws to make, and the chain.
    type Input = ([usize; 2], usize, Chain);
    type Output = Chain;

    fn run(&self, (path, draws, mut chain): Self::Input) -> Chain {
        chain.advance(&self.0.model, &mut stream(self.0.seed, &path), draws);
        chain
    }
}

/// Samples, and then again without the labels of any references that contradict them.
pub async fn sample(
    model: &dyn Fn(Vec<Label>) -> Model,
    given: &[Label],
    parameters: &Parameters,
    runner: &Runner,
    report: &dyn Fn(&Sampled) -> Report,
) -> Sampled {
    let first = run_chains(model(given.to_vec()), parameters, runner, report).await;
    let (doubted, mut labels) = (first.posterior.contradicted(given), given.to_vec());
    doubted.iter().for_each(|&fish| labels[fish].class = None);
    // Without the labels that name the parents, the two runs could not be compared.
    if doubted.is_empty() || Label::name_parents(&labels) != Label::name_parents(given) {
        return first;
    }
    let complete = |mut sampled: Sampled| {
        doubted
            .iter()
            .for_each(|&fish| sampled.posterior.probabilities[fish] = first.posterior.probabilities[fish]);
        Sampled { unlabelled: doubted.clone(), ..sampled }
    };
    complete(
        run_chains(model(labels), parameters, runner, &|sampled| report(&complete(sampled.clone()))).await,
    )
}

async fn run_chains(
    model: Model,
    parameters: &Parameters,
    runner: &Runner,
    report: &dyn Fn(&Sampled) -> Report,
) -> Sampled {
    let sweeps = parameters.optional(&SWEEPS).map(|sweeps| sweeps as usize);
    let schedule = Schedule::new(&model, sweeps, parameters.count(&CHAINS));
    runner.stage("Finding where to start", 0.0..STARTING).await;
    let (guesses, has_two_parents) = Guess::all(&model);
    let task = Advance(Search { model, seed: parameters.seed() });
    let starts = runner.round(&task.0, guesses.into_iter().enumerate().collect()).await;
    let mut chains = Start::chains(&starts, schedule.chains);
    drop(starts);

    let pool = |model: &Model, chains: &[Chain]| Sampled {
        posterior: Posterior::of(model, chains),
        has_two_parents,
        progress: Progress::Running,
        unlabelled: Vec::new(),
    };
    let stretches: Vec<_> = schedule.stretches().collect();
    let (shared, mut round) = (runner.share(&task), 0);
    for (index, (rounds, may_stop)) in stretches.iter().enumerate() {
        chains.iter_mut().for_each(Chain::begin_stretch);
        for (done, &draws) in rounds.iter().enumerate() {
            let place = |done: usize| {
                STARTING
                    + (1.0 - STARTING) * (index as f64 + done as f64 / rounds.len() as f64)
                        / stretches.len() as f64
            };
            runner.stage("Sampling", place(done)..place(done + 1)).await;
            round += 1;
            let inputs = chains.into_iter().enumerate().map(|(index, chain)| ([round, index], draws, chain));
            chains = shared.round(inputs.collect()).await;
            runner.preview(&|| report(&pool(&task.0.model, &chains)));
        }
        if *may_stop && Posterior::of(&task.0.model, &chains).has_settled() {
            break;
        }
    }
    let sampled = pool(&task.0.model, &chains);
    let progress = if sampled.posterior.has_settled() { Progress::Settled } else { Progress::Unsettled };
    Sampled { progress, ..sampled }
}

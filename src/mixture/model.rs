//! One mixture under one method, ready to be sampled.

use serde::{Deserialize, Serialize};

use super::{
    bootstrap::{self, Samples},
    confusion::Matrix,
    em::{self, normalised},
    full_bayes::FullBayes,
    likelihoods::Likelihoods,
    split::Branch,
};
use crate::{
    Error, Result,
    assignment::scores::{Scores, is_possible},
    stats::{
        moments::argmax,
        random::{Random, dirichlet_in_place, multinomial},
    },
};

/// An estimator of stock proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// Allele frequencies are inferred with the proportions.
    FullBayes,
    /// Bayes with the likelihoods taken as known, and a Dirichlet(1/K) prior as in rubias.
    FixedBaseline,
    /// The confusion matrix is inferred with the proportions.
    Confusion,
    /// Conditional maximum likelihood, with a bootstrap.
    Likelihood,
    /// Each fish is assigned to its most likely source, and the assignments are counted.
    Count,
}

/// What a [`super::Run`] draws from: a posterior, or a bootstrap distribution.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model(pub(super) Kind);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Kind {
    FullBayes(FullBayes),
    FixedBaseline(Likelihoods),
    Confusion(Matrix),
    Likelihood(Scores, Option<Samples>),
    Count(Vec<u32>),
}

/// The state of a Markov chain. A method uses the parts that it needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Chain {
    /// Of sources, of groups or of the cells of the confusion matrix.
    pub shares: Vec<f64>,
    /// Each fish's group.
    pub allocation: Vec<u16>,
    /// How each group is split.
    pub branches: Vec<Vec<Branch>>,
    /// Each fish's probabilities of each group, summed over sweeps.
    pub origins: Option<Likelihoods>,
}

impl Model {
    /// From each fish's log-likelihoods alone, which is not enough for every method.
    pub fn from_scores(method: Method, scores: Scores) -> Result<Self> {
        check(&scores)?;
        Ok(Self(match method {
            Method::FixedBaseline => {
                Kind::FixedBaseline(Likelihoods::new(scores.sources, &scores.iter().collect::<Vec<_>>()))
            }
            Method::Likelihood => Kind::Likelihood(scores, None),
            Method::Count => Kind::Count(assigned(&scores)),
            Method::FullBayes | Method::Confusion => {
                return Err(Error::new("This method needs a baseline, not likelihoods alone.").at("method"));
            }
        }))
    }

    /// The number of sources.
    pub fn sources(&self) -> usize {
        match &self.0 {
            Kind::FullBayes(model) => model.sources(),
            Kind::FixedBaseline(likelihoods) => likelihoods.sources,
            Kind::Confusion(Matrix { assigned, .. }) | Kind::Count(assigned) => assigned.len(),
            Kind::Likelihood(scores, _) => scores.sources,
        }
    }

    /// About the nanoseconds of one sweep or resample.
    pub fn cost(&self) -> f64 {
        let sources = self.sources() as f64;
        match &self.0 {
            Kind::FullBayes(model) => model.cost(),
            Kind::FixedBaseline(likelihoods) => {
                likelihoods.fish as f64 * (4.0 + sources / 4.0) + 80.0 * sources
            }
            Kind::Confusion(_) => sources * (600.0 + 100.0 * sources),
            Kind::Likelihood(scores, samples) => {
                let alleles = samples.as_ref().map_or(0.0, |samples| samples.panel.total_alleles() as f64);
                sources * (scores.len() as f64 * (60.0 + alleles / 4.0) + 300.0 * alleles)
            }
            Kind::Count(_) => 100.0 * sources,
        }
    }

    /// The estimate of a method that is not Bayesian, whose draws are then resamples.
    pub(super) fn point(&self) -> Option<Vec<f64>> {
        match &self.0 {
            Kind::Likelihood(scores, _) => {
                Some(em::proportions(scores.sources, &scores.iter().collect::<Vec<_>>(), 0.0))
            }
            Kind::Count(assigned) => Some(normalised(assigned.iter().copied().map(f64::from).collect())),
            _ => None,
        }
    }

    pub(super) fn start(&self, random: &mut Random) -> Chain {
        let mut shares = vec![1.0; self.sources()];
        match &self.0 {
            Kind::FullBayes(model) => return model.start(random),
            Kind::Confusion(matrix) => shares = matrix.start(random),
            _ => dirichlet_in_place(random, &mut shares),
        }
        Chain { shares, ..Chain::default() }
    }

    /// Moves a `chain` on, and gives `record` the sources' shares after each sweep.
    pub(super) fn advance(
        &self,
        chain: &mut Chain,
        random: &mut Random,
        sweeps: usize,
        record: &mut dyn FnMut(&[f64]),
    ) {
        match &self.0 {
            Kind::FullBayes(model) => model.advance(chain, random, sweeps, record),
            Kind::FixedBaseline(likelihoods) => {
                let prior = vec![1.0 / likelihoods.sources as f64; likelihoods.sources];
                for _ in 0..sweeps {
                    let mut tally = vec![0; likelihoods.sources];
                    likelihoods.allocate(&chain.shares, random, |_, source| tally[source] += 1);
                    draw_shares(random, &tally, &prior, &mut chain.shares);
                    record(&chain.shares);
                }
            }
            Kind::Confusion(matrix) => {
                (0..sweeps).for_each(|_| record(&matrix.sweep(&mut chain.shares, random)))
            }
            Kind::Likelihood(scores, samples) => {
                for _ in 0..sweeps {
                    let rescored = samples.as_ref().map(|samples| samples.rescore(random));
                    record(&bootstrap::replicate(rescored.as_ref().unwrap_or(scores), random));
                }
            }
            Kind::Count(assigned) => {
                let weights: Vec<f64> = assigned.iter().copied().map(f64::from).collect();
                for _ in 0..sweeps {
                    record(&normalised(
                        multinomial(random, assigned.iter().sum(), &weights)
                            .into_iter()
                            .map(f64::from)
                            .collect(),
                    ));
                }
            }
        }
    }
}

/// Draws `shares` from a Dirichlet `prior` and a `tally` of fish.
pub(super) fn draw_shares(random: &mut Random, tally: &[u32], prior: &[f64], shares: &mut [f64]) {
    for ((share, &fish), prior) in shares.iter_mut().zip(tally).zip(prior) {
        *share = f64::from(fish) + prior;
    }
    dirichlet_in_place(random, shares);
}

/// How many fish have each source as their best. Those that are impossible everywhere have none.
pub(super) fn assigned(scores: &Scores) -> Vec<u32> {
    let mut assigned = vec![0; scores.sources];
    for scores in scores.iter() {
        let best = argmax(scores);
        assigned[best] += u32::from(scores[best].is_finite());
    }
    assigned
}

/// Refuses a mixture that says nothing.
pub(super) fn check(scores: &Scores) -> Result<()> {
    if is_possible(&scores.values) {
        return Ok(());
    }
    Err(Error::new("The mixture has no fish that could come from any source.").at("mixture"))
}

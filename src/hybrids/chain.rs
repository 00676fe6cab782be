//! The Gibbs sampler.
//!
//! A sweep draws the parent of every gene copy, then the parents' frequencies and the classes' shares,
//! then every unknown fish's class.

use serde::{Deserialize, Serialize};
use wide::f32x8;

use super::{
    ByClass, Label, Model, Priors,
    likelihood::{Offer, log_likelihoods, weigh},
    origins::Origins,
    prior::{Copies, FrequencyPrior, fst},
    shares::Shares,
};
use crate::{
    genetics::HybridClass,
    stats::random::{Random, categorical, dirichlet_in_place},
};

/// Every so many sweeps, the prior is updated and a draw is recorded.
pub const SWEEPS_PER_DRAW: usize = 5;
/// When a reference is checked, each other class starts with these odds against its label.
const LABEL_DOUBT: f64 = 0.001;
/// Keeps products of frequencies above zero.
const LEAST_FREQUENCY: f64 = 1e-12;

/// What a chain saw in a stretch of its run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Record {
    /// For each fish, its probabilities summed over the draws.
    pub sums: Vec<ByClass>,
    /// For each draw, the mean probabilities of the unknown fish.
    pub shares: Vec<ByClass>,
    /// For each draw, the parents' Fst.
    pub fst: Vec<f64>,
}

/// The state of one Markov chain, and its latest records.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chain {
    pub(super) classes: Vec<HybridClass>,
    frequencies: Copies,
    prior: FrequencyPrior,
    /// The stretch before the one in hand, and that one. Anything earlier is burn-in.
    pub(super) records: [Record; 2],
}

impl Chain {
    /// A chain whose fish are in `classes`, with frequencies to suit.
    pub(super) fn new(model: &Model, random: &mut Random, classes: Vec<HybridClass>) -> Self {
        let panel = &model.coded.panel;
        let frequencies = [(); 2].map(|()| vec![1.0; panel.total_alleles()]);
        let prior = FrequencyPrior::new(Priors::NewHybrids, panel, &frequencies);
        let mut chain = Self { classes, frequencies, prior, records: Default::default() };
        chain.refit(model, random, &mut Origins::new(&model.coded, &chain.classes));
        chain
    }

    /// Brings the frequencies and their prior near to what the present classes imply.
    fn refit(&mut self, model: &Model, random: &mut Random, origins: &mut Origins) {
        for _ in 0..2 {
            origins.deal(random, &self.frequencies);
            self.prior = FrequencyPrior::new(model.priors, &model.coded.panel, &origins.copies);
            self.draw_frequencies(model, random, origins);
        }
    }

    /// Finds a good state, and gives the log of how well each fish is then predicted by the others.
    ///
    /// With many loci a fish's own alleles hold it in whatever class it starts in, so these steps move
    /// each fish by its held-out probabilities. They are no part of the Markov chain.
    pub(super) fn warm_up(&mut self, model: &Model, random: &mut Random, steps: usize) -> f64 {
        let (mut origins, mut score) = (Origins::new(&model.coded, &self.classes), 0.0);
        for _ in 0..steps {
            self.refit(model, random, &mut origins);
            let held_out = origins.held_out(&self.prior, &self.classes);
            let shares = Shares::new(model, &self.classes).mean();
            let evidence = held_out.iter().zip(&model.labels).map(|(&fish, label)| match label.class {
                Some(class) => f64::from(fish.as_array()[class as usize]),
                None => weigh(fish, &shares).1,
            });
            score = evidence.sum();
            self.draw_classes(model, random, &mut origins, &held_out, &shares);
        }
        score
    }

    /// Runs five sweeps for each of `draws`.
    pub fn advance(&mut self, model: &Model, random: &mut Random, draws: usize) {
        let (coded, panel) = (&model.coded, &model.coded.panel);
        let mut origins = Origins::new(coded, &self.classes);
        for sweep in 1..=draws * SWEEPS_PER_DRAW {
            origins.deal(random, &self.frequencies);
            if sweep % SWEEPS_PER_DRAW == 0 {
                if model.priors == Priors::Learned {
                    self.prior.learn(random, panel, &origins.copies);
                }
                self.record(model, &origins);
            }
            self.draw_frequencies(model, random, &origins);
            let shares = Shares::new(model, &self.classes).draw(random);
            let term = |locus: usize, row: usize| {
                let row = coded.rows[row];
                let places = coded.places(locus, row);
                let offer =
                    |frequencies: &Vec<f64>| Offer::known(row, places.map(|place| frequencies[place]));
                [log_likelihoods(row, self.frequencies.each_ref().map(offer))]
            };
            let likelihoods = coded.sum(|_| 0, term);
            self.draw_classes(model, random, &mut origins, &likelihoods, &shares);
        }
    }

    /// Starts a new stretch of records, and forgets all but the last.
    pub fn begin_stretch(&mut self) {
        self.records[0] = std::mem::take(&mut self.records[1]);
    }

    fn draw_frequencies(&mut self, model: &Model, random: &mut Random, origins: &Origins) {
        self.frequencies = self.prior.updated_by(&model.coded.panel, &origins.copies);
        for frequencies in &mut self.frequencies {
            model.coded.panel.ranges().for_each(|range| dirichlet_in_place(random, &mut frequencies[range]));
            frequencies.iter_mut().for_each(|frequency| *frequency += LEAST_FREQUENCY);
        }
    }

    fn draw_classes(
        &mut self,
        model: &Model,
        random: &mut Random,
        origins: &mut Origins,
        likelihoods: &[f32x8],
        shares: &ByClass,
    ) {
        for (fish, class) in self.classes.iter_mut().enumerate() {
            if model.labels[fish].class.is_none() {
                let drawn = HybridClass::ALL[categorical(random, &weigh(likelihoods[fish], shares).0, 1.0)];
                if drawn != *class {
                    origins.reclassify(fish, std::mem::replace(class, drawn), drawn);
                }
            }
        }
    }

    /// Adds each fish's probabilities given all the other fish (Rao-Blackwellisation).
    fn record(&mut self, model: &Model, origins: &Origins) {
        let all = Shares::new(model, &self.classes);
        let held_out = origins.held_out(&self.prior, &self.classes);
        let judge = |fish: usize| {
            let (label, class) = (model.labels[fish], self.classes[fish]);
            let mut others = all;
            others.add(class, -f64::from(label.is_in_mixture));
            let prior = match label.class {
                Some(_) => HybridClass::ALL.map(|other| if other == class { 1.0 } else { LABEL_DOUBT }),
                None => others.mean(),
            };
            weigh(held_out[fish], &prior).0
        };
        let mut draw: Vec<ByClass> = (0..self.classes.len()).map(judge).collect();
        let [earlier, record] = &mut self.records;
        record.sums.resize(draw.len(), ByClass::default());
        if !Label::name_parents(&model.labels) {
            align(&mut draw, if record.fst.is_empty() { &earlier.sums } else { &record.sums });
        }
        let unknown = model.labels.iter().filter(|label| label.class.is_none()).count().max(1) as f64;
        let mut shares = ByClass::default();
        for ((sums, probabilities), label) in record.sums.iter_mut().zip(&draw).zip(&model.labels) {
            for (class, probability) in probabilities.iter().enumerate() {
                sums[class] += probability;
                shares[class] += probability * f64::from(label.class.is_none()) / unknown;
            }
        }
        record.shares.push(shares);
        record.fst.push(fst(&model.coded.panel, &origins.copies, 0..model.coded.panel.loci()));
    }
}

/// The same numbers with the parents exchanged.
pub(super) fn mirrored(values: &ByClass) -> ByClass {
    HybridClass::ALL.map(|class| values[class.mirrored() as usize])
}

/// Exchanges the parents in `probabilities` if the fish then agree better with `pattern`, and says
/// whether it did. Without references nothing else keeps parent 0 the same parent.
pub(super) fn align(probabilities: &mut [ByClass], pattern: &[ByClass]) -> bool {
    let lean = |fish: &ByClass| -> f64 {
        fish.iter().zip(HybridClass::ALL).map(|(share, class)| share * (class.ancestry() - 0.5)).sum()
    };
    let is_opposed =
        probabilities.iter().zip(pattern).map(|(one, other)| lean(one) * lean(other)).sum::<f64>() < 0.0;
    if is_opposed {
        probabilities.iter_mut().for_each(|fish| *fish = mirrored(fish));
    }
    is_opposed
}

//! Choosing panels and testing them, split after split.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    CANDIDATES, FST, HELD_OUT, REFERENCE_SIZE, SIZES, SPLITS, TESTED,
    results::{Class, Estimate, Group, Method, Results, Scored},
    tables::Panels,
};
use crate::{
    Error, Result,
    genetics::{Genotypes, HybridClass, Kinship, Panel, Source, simulate},
    hybrids::{
        Tally,
        trial::{References, Training},
    },
    stats::{
        moments::sort,
        random::{Random, stream},
    },
    views::{Parameters, Runner, Task, hybrids::class_label},
    words::counted,
};

/// The most genotypes that all the splits together may breed, count or score.
const MOST_WORK: f64 = 1e10;
/// The most genotypes that one split may hold.
const MOST_GENOTYPES: f64 = 3e7;
/// The most populations times panel sizes.
pub const MOST_GROUPS: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub enum Parents {
    /// Drawn anew for each split.
    Simulated { fst: f64, fish: usize },
    /// The user's.
    Given(References),
}

/// The trials to run.
pub struct Plan {
    pub panel: Panel,
    /// The names of the loci, if they are the user's.
    pub loci: Vec<String>,
    /// The names of the two parents, for each pair of them.
    pub pairs: Vec<[String; 2]>,
    /// Makes the fish of a pair when they are needed.
    pub parents: Box<dyn Fn(usize) -> Parents>,
    /// The fish of the largest pair.
    pub most_fish: usize,
    pub notices: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Study {
    panel: Panel,
    parents: Parents,
    sizes: Vec<usize>,
    held_out: f64,
    tested: usize,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Split {
    /// By [`Method`], then panel size.
    tallies: Vec<Vec<Tally>>,
    /// The loci that its training fish chose, best first.
    chosen: Vec<usize>,
}

impl Task for Study {
    type Input = usize;
    type Output = Split;

    fn run(&self, split: usize) -> Split {
        let random = &mut stream(self.seed, &[split]);
        let simulated;
        let (references, fresh) = match &self.parents {
            Parents::Given(references) => (references, None),
            &Parents::Simulated { fst, fish } => {
                simulated = self.simulate(random, fst, fish);
                (&simulated.0, Some(&simulated.1))
            }
        };
        let most = self.sizes[self.sizes.len() - 1];
        let ([training, held_out], all) = (references.split(random, self.held_out), references.all());
        let [apart, together] = [training.each_ref(), all].map(|fish| Training::new(&self.panel, fish, most));
        let mut tallies = vec![self.test(&apart, &apart.breed(random, held_out.each_ref(), self.tested))];
        tallies.push(self.test(&together, &together.breed(random, all, self.tested)));
        if let Some(frequencies) = fresh {
            tallies.push(
                self.test(&together, &together.breed_fresh(random, &self.panel, frequencies, self.tested)),
            );
        }
        Split { tallies, chosen: apart.loci }
    }
}

impl Study {
    /// Reference fish, and the frequencies that they were drawn from.
    fn simulate(&self, random: &mut Random, fst: f64, fish: usize) -> (References, [Vec<f64>; 2]) {
        // A stream of their own keeps the later draws the same while the Fst slider moves.
        let drifting = &mut stream(random.random(), &[]);
        let ancestral = simulate::ancestral_frequencies(drifting, &self.panel);
        let frequencies = [(); 2].map(|()| simulate::drift(drifting, &self.panel, &ancestral, fst));
        let sample = |frequencies: &Vec<f64>| Source {
            genotypes: simulate::unrelated(random, &self.panel, frequencies, fish),
            kinship: Kinship::unrelated(fish),
        };
        (References(frequencies.each_ref().map(sample)), frequencies)
    }

    fn test(&self, training: &Training, fish: &Genotypes) -> Vec<Tally> {
        let tally = |&size: &usize| {
            let mut tally = Tally::new(&HybridClass::ALL.map(HybridClass::is_pure));
            let posteriors = training.classify(fish, size);
            posteriors.iter().enumerate().for_each(|(fish, own)| tally.add(fish / self.tested, own));
            tally
        };
        self.sizes.iter().map(tally).collect()
    }

    /// One for each panel size.
    fn groups(&self, parents: &[String; 2], splits: &[Split]) -> Vec<Group> {
        let group = |(place, &loci): (usize, &usize)| {
            let estimate = |(index, method): (usize, Method)| {
                Estimate::new(method, splits.iter().map(|split| &split.tallies[index][place]))
            };
            Group {
                population: parents[1].clone(),
                loci: Some(loci),
                labels: HybridClass::ALL.map(|class| class_label(class, parents)).to_vec(),
                estimates: Method::ALL
                    .into_iter()
                    .enumerate()
                    .take(splits[0].tallies.len())
                    .map(estimate)
                    .collect(),
            }
        };
        self.sizes.iter().enumerate().map(group).collect()
    }
}

impl Plan {
    pub fn simulated(parameters: &Parameters) -> Self {
        let (fst, fish) = (parameters.number(&FST), parameters.count(&REFERENCE_SIZE));
        Self {
            panel: Panel::uniform(parameters.count(&CANDIDATES), 2),
            loci: Vec::new(),
            pairs: vec![["farmed", "wild"].map(String::from)],
            parents: Box::new(move |_| Parents::Simulated { fst, fish }),
            most_fish: 2 * fish,
            notices: Vec::new(),
        }
    }

    /// The panel sizes, rising, once the work is known to be within the limits.
    fn sizes(&mut self, parameters: &Parameters) -> Result<Vec<usize>> {
        let (mut sizes, loci) = (parameters.numbers(&SIZES).to_vec(), self.panel.loci() as f64);
        if sizes.iter().any(|&size| size > loci) {
            let loci = counted(self.panel.loci(), "locus", "loci");
            self.notices.push(format!("There are only {loci} to choose from, so no panel is larger."));
        }
        sizes.iter_mut().for_each(|size| *size = size.min(loci));
        sort(&mut sizes);
        sizes.dedup();
        let refuse = |message: &str, parameter: &str| Err(Error::new(message).at(parameter));
        let (references, tested) = (self.most_fish as f64 * loci, 6.0 * parameters.number(&TESTED));
        let each = 3.0 * (references + 3.0 * tested * sizes.iter().sum::<f64>());
        if sizes.is_empty() {
            return refuse("`loci` needs at least one panel size.", SIZES.name);
        } else if self.pairs.len() * sizes.len() > MOST_GROUPS {
            return refuse(
                "Populations times panel sizes can be at most 200. Give fewer `loci`, or pool the populations.",
                SIZES.name,
            );
        } else if self.loci.is_empty() && references > MOST_GENOTYPES {
            return refuse(
                "Reference fish times candidates can be at most 30 million. Lower `candidates`.",
                CANDIDATES.name,
            );
        } else if each * parameters.number(&SPLITS) * self.pairs.len() as f64 > MOST_WORK {
            return refuse(
                "That is over ten billion genotypes in all. Lower `splits`, `test_fish` or `loci`.",
                SPLITS.name,
            );
        }
        Ok(sizes.into_iter().map(|size| size as usize).collect())
    }

    pub async fn run(mut self, parameters: &Parameters, runner: &Runner) -> Result<Scored> {
        let (sizes, splits) = (self.sizes(parameters)?, parameters.count(&SPLITS));
        let classes =
            HybridClass::ALL.map(|class| Class { name: class.name().to_owned(), is_pure: class.is_pure() });
        let mut scored =
            Scored { classes: classes.to_vec(), notices: self.notices, splits, ..Scored::default() };
        let mut panels = Panels::new(&self.loci);
        for (index, parents) in self.pairs.iter().enumerate() {
            let share = |done: usize| done as f64 / self.pairs.len() as f64;
            runner.stage("Breeding and classifying", share(index)..share(index + 1)).await;
            let study = Study {
                panel: self.panel.clone(),
                parents: (self.parents)(index),
                sizes: sizes.clone(),
                held_out: parameters.number(&HELD_OUT),
                tested: parameters.count(&TESTED),
                seed: parameters.seed(),
            };
            let preview = |done: &[Split]| {
                let so_far =
                    Scored { groups: study.groups(parents, done), splits: done.len(), ..scored.clone() };
                Results::new(&so_far, parameters).map(|results| results.report()).unwrap_or_default()
            };
            let inputs = (0..splits).collect();
            let done = match self.pairs.len() {
                1 => runner.previewed(&study, inputs, &preview).await,
                _ => runner.round(&study, inputs).await,
            };
            scored.groups.extend(study.groups(parents, &done));
            if let Parents::Given(references) = &study.parents {
                let best = Training::new(&self.panel, references.all(), sizes[sizes.len() - 1]);
                panels.add(&parents[1], &best, done.iter().map(|split| &split.chosen[..]));
            }
        }
        scored.panels = (!self.loci.is_empty()).then(|| panels.table());
        Ok(scored)
    }
}

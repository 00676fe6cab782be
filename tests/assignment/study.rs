//! Simulated studies, with the faults of real data, and what the default test makes of them.

use rand::RngExt;
use riffle::{
    assignment::{
        expected::expected_accuracy,
        predictive::Predictive,
        scores::ScoreTable,
        self_assignment::{Holdout, self_assign},
    },
    genetics::{Baseline, Call, Design, Frequencies, Genotypes, Panel, Source, simulate},
    stats::{
        moments::Moments,
        random::{Random, dirichlet_in_place, stream},
    },
};

use crate::views::{files, numbers};

/// From a baseline, new fish and a seed to the p-values under each source, and for any.
type Test<'a> = &'a dyn Fn(&Baseline, &[Genotypes], u64) -> [Vec<f64>; 2];

/// New fish drawn from each source, and from the unsampled one.
const FRESH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    /// Ancestral frequencies pile up near zero and one.
    RareAlleles,
    /// Each source has drifted three times as far as the last.
    UnequalDrift,
    /// Loci come in blocks of this size, with r² of about 0.5 within a block.
    Linkage(usize),
    Inbreeding(f64),
    /// The frequency of an allele that does not amplify.
    NullAlleles(f64),
    /// The share of calls that new fish lack.
    Missing(f64),
    /// The share of gene copies misread in new fish, which the test is told.
    TypingError(f64),
}

pub type Study = crate::shape::Shape<Fault>;

pub const STUDY: Study = Study::usual(Fault::None);

/// Rates at a level of 0.05, over simulated baselines.
#[derive(Debug, Default)]
pub struct Rates {
    pub size: Moments,
    pub false_alarms: Moments,
    pub caught: Moments,
    /// Expected accuracy less the true one.
    pub accuracy_error: Moments,
    /// Whether the interval of expected accuracy holds the true one.
    pub covered: Moments,
}

pub fn share_excluded(p_values: impl IntoIterator<Item = f64>) -> f64 {
    p_values.into_iter().filter(|p| !p.is_nan()).map(|p| f64::from(p < 0.05)).collect::<Moments>().mean()
}

impl Study {
    /// A baseline, and `fresh` new fish from each of its sources and then from one more.
    pub fn simulate(self, random: &mut Random, fresh: usize) -> (Baseline, Vec<Genotypes>) {
        let block = if let Fault::Linkage(block) = self.fault { block } else { 1 };
        let independent = Panel::uniform(self.loci / block, self.alleles);
        let mut ancestral = simulate::ancestral_frequencies(random, &independent);
        if self.fault == Fault::RareAlleles {
            ancestral.fill(0.4);
            independent.ranges().for_each(|range| dirichlet_in_place(random, &mut ancestral[range]));
        }
        let design: Design = self.design.parse().unwrap();
        let (mut sources, mut new_fish) = (Vec::new(), Vec::new());
        for source in 0..=self.sources {
            let drift =
                if self.fault == Fault::UnequalDrift { 3_f64.powi(source as i32 % 3 - 1) } else { 1.0 };
            let frequencies = simulate::drift(random, &independent, &ancestral, self.fst * drift);
            let Source { genotypes, kinship } =
                simulate::families(random, &independent, &frequencies, &design);
            sources.push(Source { genotypes: self.spoil(random, &genotypes, &frequencies, false), kinship });
            let fish = simulate::unrelated(random, &independent, &frequencies, fresh);
            new_fish.push(self.spoil(random, &fish, &frequencies, true));
        }
        sources.pop();
        (Baseline { panel: Panel::uniform(self.loci, self.alleles), sources }, new_fish)
    }

    fn spoil(self, random: &mut Random, fish: &Genotypes, frequencies: &[f64], new: bool) -> Genotypes {
        let mut spoilt = Genotypes::missing(fish.len(), self.loci);
        let block = self.loci / fish.loci();
        for (index, calls) in fish.iter().enumerate() {
            for (locus, call) in spoilt.fish_mut(index).iter_mut().enumerate() {
                let (one, other) = calls[locus / block].pair().unwrap();
                let mut pair = [one as u8, other as u8];
                match self.fault {
                    // Keeping the block's allele with probability 0.84 gives r² = 0.84⁴.
                    Fault::Linkage(_) => {
                        let second = frequencies[2 * (locus / block) + 1];
                        pair = pair.map(|allele| {
                            if random.random_bool(0.84) { allele } else { random.random_bool(second).into() }
                        });
                    }
                    Fault::Inbreeding(share) if random.random_bool(share) => {
                        pair = [pair[random.random_range(0..2)]; 2]
                    }
                    Fault::NullAlleles(null) => match [(); 2].map(|()| random.random_bool(null)) {
                        [true, true] => continue,
                        [false, false] => {}
                        _ => pair = [pair[random.random_range(0..2)]; 2],
                    },
                    Fault::Missing(share) if new && random.random_bool(share) => continue,
                    Fault::TypingError(error) if new => {
                        pair = pair.map(|allele| allele ^ u8::from(random.random_bool(error)))
                    }
                    _ => {}
                }
                *call = Call::diploid(pair[0], pair[1]);
            }
        }
        spoilt
    }

    fn typing_error(self) -> f64 {
        if let Fault::TypingError(error) = self.fault { error } else { 0.0 }
    }

    /// Through the library.
    pub fn exclusion(self, baselines: usize) -> Rates {
        self.rates(baselines, &|baseline, fresh, seed| {
            let mut fish = Genotypes::new(self.loci);
            fresh.iter().flat_map(Genotypes::iter).for_each(|calls| fish.push(calls));
            let tests = Predictive::fit(baseline, self.typing_error()).test(
                &fish,
                (1000 / self.sources).max(150),
                seed,
            );
            [tests.p_values.values, tests.any_source]
        })
    }

    /// Through files and the `assign` view.
    pub fn through_assign(self, baselines: usize) -> Rates {
        self.rates(baselines, &|baseline, fresh, seed| {
            let mut inputs = files(baseline, fresh);
            inputs.extend([("seed", seed.into()), ("typing_error", self.typing_error().into())]);
            let report = riffle::views::run("assign", &inputs).unwrap();
            [numbers(&report, "scores", "p_value"), numbers(&report, "individuals", "p_value_any_source")]
        })
    }

    fn rates(self, baselines: usize, test: Test) -> Rates {
        let (mut rates, residents) = (Rates::default(), self.sources * FRESH);
        for set in 0..baselines {
            let (baseline, fresh) = self.simulate(&mut stream(1, &[set]), FRESH);
            let [p_values, any_source] = test(&baseline, &fresh, set as u64);
            rates
                .size
                .add(share_excluded((0..residents).map(|fish| p_values[fish * self.sources + fish / FRESH])));
            rates.false_alarms.add(share_excluded(any_source[..residents].iter().copied()));
            rates.caught.add(share_excluded(any_source[residents..].iter().copied()));
        }
        rates
    }

    pub fn accuracy(self, baselines: usize) -> Rates {
        let mut rates = Rates::default();
        for set in 0..baselines {
            let (baseline, fresh) = self.simulate(&mut stream(2, &[set]), 1000);
            let predictive = Predictive::fit(&baseline, 0.0);
            let table = ScoreTable::new(&baseline.panel, predictive.models());
            let mut truth = Moments::default();
            for (home, fish) in fresh[..self.sources].iter().enumerate() {
                let scores = table.score_genotypes(&baseline.panel, fish);
                (0..fish.len()).for_each(|fish| truth.add(f64::from(scores.best(fish) == home)));
            }
            let family_out = self_assign(&baseline, Frequencies::Learned, Holdout::Family).confusion;
            let expected = expected_accuracy(&predictive, predictive.models(), 2400, set as u64)
                .checked_by(&baseline, &family_out);
            rates.accuracy_error.add(expected.accuracy - truth.mean());
            rates.covered.add(f64::from((expected.interval.0..=expected.interval.1).contains(&truth.mean())));
        }
        rates
    }
}

//! Simulated baselines whose families are hidden, and what the search makes of them.

use rand::RngExt;
use riffle::{
    assignment::predictive::Predictive,
    genetics::{Baseline, Call, Design, Genotypes, Kinship, Panel, Source, simulate},
    kinship::families,
    stats::{
        moments::Moments,
        random::{Random, stream},
    },
};

/// New residents drawn from each source.
const RESIDENTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    /// 2% of calls are redrawn at random, and 10% are missing.
    Sloppy,
    /// This share of calls lose one copy, and are read as homozygous.
    Dropout(f64),
    /// Each source is this many populations, at an Fst of 0.2, that each have the design.
    Blend(usize),
    /// Each source also has this many fish of another population, at an Fst of 0.2.
    Strays(usize),
}

pub type Study = crate::shape::Shape<Fault>;

pub const STUDY: Study = Study::usual(Fault::None);

/// Over simulated baselines.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The share of residents excluded at 0.05.
    pub size: Moments,
    /// The same with the families known.
    pub size_if_known: Moments,
    /// Effective copies over the true ones.
    pub copies: Moments,
    /// The share of sources that get no p-values.
    pub declined: Moments,
    pub pairs: Pairs,
}

/// Pairs of fish in one family.
#[derive(Debug, Default)]
pub struct Pairs {
    pub actual: usize,
    pub found: usize,
    pub right: usize,
}

impl Pairs {
    pub fn add(&mut self, actual: &Kinship, found: &Kinship) {
        for (one, other) in (0..found.family.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let [actual, found] = [actual, found].map(|kinship| kinship.family[one] == kinship.family[other]);
            self.actual += usize::from(actual);
            self.found += usize::from(found);
            self.right += usize::from(actual && found);
        }
    }

    pub fn f1(&self) -> f64 {
        2.0 * self.right as f64 / (self.actual + self.found) as f64
    }
}

impl Study {
    /// A baseline with its true kinship, and new residents of each source in turn.
    pub fn simulate(self, random: &mut Random) -> (Baseline, Genotypes) {
        let (panel, design) =
            (Panel::uniform(self.loci, self.alleles), self.design.parse::<Design>().unwrap());
        let parts = match self.fault {
            Fault::Blend(parts) => vec![design; parts],
            Fault::Strays(fish) => vec![design, Design::equal(fish, 1)],
            _ => vec![design],
        };
        let whole = Design { groups: parts.iter().flat_map(|part| part.groups.clone()).collect() };
        let ancestral = simulate::ancestral_frequencies(random, &panel);
        let (mut sources, mut residents) = (Vec::new(), Genotypes::new(self.loci));
        for _ in 0..self.sources {
            let shared = simulate::drift(random, &panel, &ancestral, self.fst);
            let (mut genotypes, end) = (Genotypes::new(self.loci), residents.len() + RESIDENTS);
            for part in &parts {
                let frequencies =
                    simulate::drift(random, &panel, &shared, if parts.len() > 1 { 0.2 } else { 0.0 });
                let sampled = simulate::families(random, &panel, &frequencies, part).genotypes;
                sampled.iter().for_each(|calls| genotypes.push(&self.spoil(random, calls)));
                let share = (RESIDENTS * part.fish()).div_ceil(whole.fish()).min(end - residents.len());
                let fresh = simulate::unrelated(random, &panel, &frequencies, share);
                fresh.iter().for_each(|calls| residents.push(&self.spoil(random, calls)));
            }
            sources.push(Source { genotypes, kinship: whole.kinship() });
        }
        (Baseline { panel, sources }, residents)
    }

    pub fn spoil(self, random: &mut Random, calls: &[Call]) -> Vec<Call> {
        let spoil = |&call: &Call| match self.fault {
            Fault::Sloppy if random.random_bool(0.1) => Call::MISSING,
            Fault::Sloppy if random.random_bool(0.02) => {
                let [one, other] = [(); 2].map(|()| random.random_range(0..self.alleles as u8));
                Call::diploid(one, other)
            }
            Fault::Dropout(share) if random.random_bool(share) => {
                let kept = call.alleles().nth(random.random_range(0..2)).unwrap() as u8;
                Call::diploid(kept, kept)
            }
            _ => call,
        };
        calls.iter().map(spoil).collect()
    }

    pub fn run(self, baselines: usize) -> Outcome {
        let mut outcome = Outcome::default();
        for set in 0..baselines {
            let (mut baseline, residents) = self.simulate(&mut stream(1, &[set]));
            outcome.size_if_known.add(size(&Predictive::fit(&baseline, 0.0), &residents));
            for (index, found) in families::find(&baseline).into_iter().enumerate() {
                let kinship = &mut baseline.sources[index].kinship;
                outcome.copies.add(found.effective_copies() / kinship.effective_copies());
                outcome.pairs.add(kinship, &found);
                *kinship = found;
            }
            let predictive = Predictive::fit(&baseline, 0.0);
            outcome.size.add(size(&predictive, &residents));
            predictive.too_poor.iter().for_each(|poor| outcome.declined.add(poor.is_some().into()));
        }
        outcome
    }
}

fn size(predictive: &Predictive, residents: &Genotypes) -> f64 {
    let tests = predictive.test(residents, 20, 1);
    let own = (0..residents.len()).map(|fish| tests.p_values.fish(fish)[fish / RESIDENTS]);
    own.filter(|p| !p.is_nan()).map(|p| f64::from(p < 0.05)).collect::<Moments>().mean()
}

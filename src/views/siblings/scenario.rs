//! The simulation that the lab's views share, and its parameters.

use std::borrow::Cow;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    assignment::scores::{EncodedFish, ScoreTable, Scores},
    genetics::{Baseline, Design, GenotypeModel, Genotypes, Panel, simulate},
    stats::random::{Random, stream},
    views::{Kind, Parameter, Parameters},
};

pub const DESIGNS: Parameter = Parameter::new(
    "designs",
    "Baseline designs",
    "40x1,20x2,8x5,4x10",
    Kind::Texts,
)
.most(12)
.check(|text| Ok(text.parse::<Design>()?.to_string()))
.help("Families x size, for each source: 8x5, 40x1 for unrelated fish, 4x10h for half sibs, or 1x20+20x1.");
pub const FAMILY_SIZE: Parameter = Parameter::integer("family_size", "Fish per family", "10", 1, MAX_FISH)
    .slider(1.0, 20.0, 1.0)
    .help("The sample is split into families of this size. Any fish left over form one more.");
pub const FISH: Parameter = Parameter::integer("fish", "Fish sampled", "40", 2, MAX_FISH)
    .slider(10.0, 200.0, 10.0)
    .help("The head count of one source's sample.");
pub const FST: Parameter = Parameter::number("fst", "Difference between sources (Fst)", "0.03", 0.0, 0.5)
    .slider(0.0, 0.2, 0.005)
    .help("Zero makes the sources identical. Neighbouring rivers are often near 0.03.");
pub const LOCI: Parameter = Parameter::integer("loci", "Loci", "100", MIN_LOCI, 5000)
    .log_slider(10.0, 1000.0)
    .help("Unlinked markers typed in every fish.");
pub const ALLELES: Parameter = Parameter::integer("alleles", "Alleles per locus", "2", 2, 30)
    .help("Two for SNPs; about ten for microsatellites.");
pub const SOURCES: Parameter = Parameter::integer("sources", "Sources", "3", 1, 20)
    .help("Populations in the baseline. One more is simulated and never sampled.");
pub const ALPHA: Parameter = Parameter::number("alpha", "Test level (alpha)", "0.05", 0.001, 0.5)
    .help("The share of residents that the test is allowed to exclude.");
pub const FRESH: Parameter = Parameter::integer("fresh", "New fish per source", "100", 10, 1000)
    .help("Fish of known origin that are not in the baseline, on which the methods are judged.");
pub const SIBLINGS: Parameter =
    Parameter::number("siblings", "New fish from baseline families", "0", 0.0, 1.0)
        .slider(0.0, 1.0, 0.05)
        .help("The share of new fish that are siblings of baseline fish.");
pub const SETS: Parameter = Parameter::integer("sets", "Simulated studies", "24", 1, 1000)
    .help("Each has its own set of allele frequencies. More give shorter error bars.");

/// With fewer, scores are too lumpy for the saddlepoint.
const MIN_LOCI: u64 = 10;
const MAX_FISH: u64 = Design::MAX_FISH as u64;
/// The most work, in steps of roughly a nanosecond, in one set and in all of them. The first also
/// bounds memory.
const MAX_STEPS: [f64; 2] = [1e9, 2e11];

/// The designs that [`DESIGNS`] lists.
pub fn designs(parameters: &Parameters) -> Result<Vec<Design>> {
    parameters.texts(&DESIGNS).iter().map(|text| text.parse()).collect()
}

/// Everything about a simulated study but its designs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub fst: f64,
    pub loci: usize,
    pub alleles: usize,
    pub sources: usize,
    pub alpha: f64,
    pub fresh: usize,
    /// How many of each source's fresh fish are siblings of its baseline fish.
    pub siblings: usize,
    pub sets: usize,
    pub seed: u64,
}

/// The parts of a set that draw from streams of their own. Every design draws from the same one,
/// so its figures do not depend on which others are listed.
#[derive(Clone, Copy)]
enum Part {
    Frequencies,
    Fresh,
    Baseline,
    Methods,
}

impl Scenario {
    /// Reads the parameters, and refuses a study of `designs` that would take many minutes.
    pub fn new(parameters: &Parameters, designs: &[Design]) -> Result<Self> {
        let scenario = Self {
            fst: parameters.number(&FST),
            loci: parameters.count(&LOCI),
            alleles: parameters.count(&ALLELES),
            sources: parameters.count(&SOURCES).max(1),
            alpha: parameters.number(&ALPHA),
            fresh: parameters.count(&FRESH),
            siblings: (parameters.number(&SIBLINGS) * parameters.number(&FRESH)).round() as usize,
            sets: parameters.count(&SETS),
            seed: parameters.seed(),
        };
        let steps: f64 = designs.iter().map(|design| scenario.steps(design)).sum();
        let (over_one, over_all) = (steps / MAX_STEPS[0], steps * scenario.sets as f64 / MAX_STEPS[1]);
        let (parameter, excess) = if over_one <= 1.0 {
            (SETS, over_all)
        } else if scenario.loci as f64 / over_one >= MIN_LOCI as f64 {
            (LOCI, over_one)
        } else {
            (SOURCES, over_one)
        };
        if excess > 1.0 {
            return Err(parameter.at_most((parameters.number(&parameter) / excess).max(1.0) as usize));
        }
        Ok(scenario)
    }

    fn steps(&self, design: &Design) -> f64 {
        let [loci, alleles, sources, fish, fresh] =
            [self.loci, self.alleles, self.sources, design.fish(), self.fresh].map(|count| count as f64);
        let per_fish = 20.0 + 2.0 * alleles + sources;
        loci * sources * ((fish + fresh) * per_fish + 200.0 * alleles * alleles)
    }

    /// The index of each set.
    pub fn all_sets(&self) -> Vec<usize> {
        (0..self.sets).collect()
    }

    /// The populations of one set, and fresh fish from them.
    pub fn world(&self, set: usize) -> World<'_> {
        let stream = |part: Part| stream(self.seed, &[set, part as usize]);
        let (panel, random) = (Panel::uniform(self.loci, self.alleles), &mut stream(Part::Frequencies));
        let ancestral = simulate::ancestral_frequencies(random, &panel);
        let truth: Vec<_> =
            (0..=self.sources).map(|_| simulate::drift(random, &panel, &ancestral, self.fst)).collect();
        let (mut genotypes, random) = (Genotypes::new(self.loci), &mut stream(Part::Fresh));
        for frequencies in &truth {
            simulate::unrelated(random, &panel, frequencies, self.fresh)
                .iter()
                .for_each(|fish| genotypes.push(fish));
        }
        World { scenario: self, set, fresh: Fresh::new(&panel, genotypes), panel, truth }
    }
}

/// One set of allele frequencies.
pub struct World<'a> {
    pub scenario: &'a Scenario,
    set: usize,
    pub panel: Panel,
    /// Each source's frequencies, and last those of the source that is never sampled.
    pub truth: Vec<Vec<f64>>,
    fresh: Fresh,
}

/// Fish that are not in the baseline, source by source, with the unsampled source last.
#[derive(Clone)]
pub struct Fresh {
    pub genotypes: Genotypes,
    encoded: EncodedFish,
}

impl Fresh {
    fn new(panel: &Panel, genotypes: Genotypes) -> Self {
        Self { encoded: EncodedFish::new(panel, genotypes.iter()), genotypes }
    }
}

/// A baseline of one design, and the fresh fish that it is judged on.
pub struct Trial<'a> {
    pub world: &'a World<'a>,
    pub baseline: Baseline,
    pub fresh: Cow<'a, Fresh>,
}

impl World<'_> {
    /// Samples every source but the last by `design`.
    pub fn trial(&self, design: &Design) -> Trial<'_> {
        let Scenario { sources, fresh, siblings, .. } = *self.scenario;
        let random = &mut self.stream(Part::Baseline);
        let mut with_siblings = (siblings > 0).then(|| self.fresh.genotypes.clone());
        let sample = |source: usize| {
            let (sample, kin) =
                simulate::families_and_siblings(random, &self.panel, &self.truth[source], design, siblings);
            if let Some(genotypes) = &mut with_siblings {
                (source * fresh..)
                    .zip(kin.iter())
                    .for_each(|(fish, calls)| genotypes.fish_mut(fish).copy_from_slice(calls));
            }
            sample
        };
        let baseline = Baseline { panel: self.panel.clone(), sources: (0..sources).map(sample).collect() };
        let fresh = with_siblings
            .map_or(Cow::Borrowed(&self.fresh), |genotypes| Cow::Owned(Fresh::new(&self.panel, genotypes)));
        Trial { world: self, baseline, fresh }
    }

    /// For methods that draw random numbers of their own.
    pub fn method_seed(&self) -> u64 {
        self.stream(Part::Methods).random()
    }

    fn stream(&self, part: Part) -> Random {
        stream(self.scenario.seed, &[self.set, part as usize])
    }
}

impl Trial<'_> {
    /// Each source's allele counts, with every fish counted whole.
    pub fn counts(&self) -> Vec<Vec<f64>> {
        self.baseline.sources.iter().map(|source| source.counts(&self.baseline.panel)).collect()
    }

    /// The published estimate from each source's `counts`: (x + 1/k) / (n + 1), taken as known.
    pub fn plug_in(&self, counts: &[Vec<f64>]) -> Vec<GenotypeModel> {
        let prior = 1.0 / self.world.scenario.alleles as f64;
        let estimate = |counts: &Vec<f64>| {
            GenotypeModel::plug_in(&self.baseline.panel, counts.iter().map(|count| count + prior).collect())
        };
        counts.iter().map(estimate).collect()
    }

    /// The fresh fish's log-likelihoods under `models`.
    pub fn score(&self, models: &[GenotypeModel]) -> Scores {
        ScoreTable::new(&self.baseline.panel, models).score(&self.fresh.encoded)
    }

    /// The share of fresh residents for which `holds(fish, its source)`.
    pub fn share_of_residents(&self, holds: &dyn Fn(usize, usize) -> bool) -> f64 {
        let Scenario { sources, fresh, .. } = *self.world.scenario;
        let count = |source: usize| {
            (source * fresh..(source + 1) * fresh).filter(|&fish| holds(fish, source)).count()
        };
        (0..sources).map(count).sum::<usize>() as f64 / (sources * fresh) as f64
    }

    /// The share of the unsampled source's fish for which `holds(fish)`.
    pub fn share_of_unsampled(&self, holds: &dyn Fn(usize) -> bool) -> f64 {
        let Scenario { sources, fresh, .. } = *self.world.scenario;
        (sources * fresh..(sources + 1) * fresh).filter(|&fish| holds(fish)).count() as f64 / fresh as f64
    }
}

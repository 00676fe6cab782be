//! The simulated study that `mixture` and `mixture-coverage` share, and its parameters.

use serde::{Deserialize, Serialize};

use super::methods::Set;
use crate::{
    Error, Result,
    genetics::{Baseline, Design, Frequencies, Genotypes, Kinship, Panel, Relation, Source, simulate},
    mixture::{Method, Model, Stocks, em::normalised},
    stats::random::{Random, dirichlet_in_place, multinomial, stream},
    views::{Kind, Limits, Parameter, Parameters, Preset},
};

const MAX_FISH: u64 = Design::MAX_FISH as u64;
/// Shown only while no baseline file takes the simulation's place.
const fn simulated(parameter: Parameter) -> Parameter {
    parameter.when("baseline", &[""])
}

const SISTER_FST: Parameter =
    Parameter::number("sister_fst", "Difference between sisters A and B (Fst)", "0.01", 0.0, 0.5)
        .slider(0.0, 0.1, 0.002)
        .main()
        .help("How far B has drifted from A. Zero makes them one source under two names.");
const FISH: Parameter = Parameter::integer("fish", "Baseline fish per source", "100", 1, MAX_FISH)
    .log_slider(20.0, 1000.0)
    .main()
    .help("Fish of known origin, which give the allele frequencies.");
const FAMILY_SIZE: Parameter = Parameter::integer("family_size", "Fish per family", "1", 1, MAX_FISH)
    .slider(1.0, 20.0, 1.0)
    .main()
    .help("The baseline is split into full-sib families of this size.");
const PROPORTIONS: Parameter = Parameter::new(
    "proportions",
    "True proportions",
    "0.55,0.05,0.25,0.1,0.05",
    Kind::Numbers(Limits { min: 0.0, max: 100.0, integer: false }),
)
.most(12)
.help("One for each source, from A on. They are scaled to sum to one.");
const FST: Parameter = Parameter::number("fst", "Drift of the other sources (Fst)", "0.05", 0.0, 0.5)
    .slider(0.0, 0.2, 0.005)
    .help("How far each source but B has drifted from their common ancestor.");
const LOCI: Parameter = Parameter::integer("loci", "Loci", "60", 1, 2000)
    .log_slider(10.0, 500.0)
    .help("Unlinked markers typed in every fish.");
const ALLELES: Parameter = Parameter::integer("alleles", "Alleles per locus", "2", 2, 30)
    .help("Two for SNPs; about ten for microsatellites.");
const IGNORE_FAMILIES: Parameter =
    Parameter::new("ignore_families", "Ignore the families", "false", Kind::Toggle)
        .help("Count every baseline fish as if it were unrelated to the rest.");
pub const MIXTURE_FISH: Parameter =
    Parameter::integer("mixture_fish", "Fish in the mixture", "1000", 1, 10_000)
        .log_slider(50.0, 5000.0)
        .help("The sample of the catch.");

pub const PARAMETERS: &[Parameter] =
    &[SISTER_FST, FISH, FAMILY_SIZE, PROPORTIONS, FST, LOCI, ALLELES, IGNORE_FAMILIES];
pub const UNLESS_BASELINE: &[Parameter] = &[
    simulated(SISTER_FST),
    simulated(FISH),
    simulated(FAMILY_SIZE),
    simulated(PROPORTIONS),
    simulated(FST),
    simulated(LOCI),
    simulated(ALLELES),
    simulated(IGNORE_FAMILIES),
];

pub const PRESETS: &[Preset] = &[
    Preset { label: "Published figure", values: &[("methods", "fixed-baseline,confusion,count")] },
    Preset { label: "Ten families of ten", values: &[("family_size", "10")] },
    Preset { label: "A bigger catch", values: &[("mixture_fish", "4000")] },
    Preset { label: "No sisters", values: &[("sister_fst", "0.1")] },
    Preset { label: "Microsatellites", values: &[("loci", "15"), ("alleles", "10")] },
];

/// The most calls, and the most allele counts, in one study. They bound its memory.
const MOST_CALLS: f64 = 1e7;
const MOST_COUNTS: f64 = 1e5;

/// How a study's true allele frequencies and proportions arise.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Truth {
    /// Stocks drift from one ancestor, but for the second, which drifts from the first.
    Sisters { fst: f64, sister_fst: f64, proportions: Vec<f64> },
    /// Frequencies come from each source's posterior, and proportions from a flat Dirichlet.
    Posterior(Vec<Vec<f64>>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub names: Vec<String>,
    panel: Panel,
    truth: Truth,
    /// How each stock is sampled.
    pub designs: Vec<Design>,
    ignores_families: bool,
    mixture_fish: usize,
}

/// One baseline and one catch.
pub struct Study {
    pub baseline: Baseline,
    pub mixture: Genotypes,
    /// Of the catch, not of its sample.
    pub proportions: Vec<f64>,
}

impl Scenario {
    /// From [`PARAMETERS`] and [`MIXTURE_FISH`].
    pub fn new(parameters: &Parameters) -> Result<Self> {
        let proportions = parameters.numbers(&PROPORTIONS).to_vec();
        if proportions.len() < 2 || proportions.iter().all(|&share| share == 0.0) {
            return Err(
                Error::new("proportions needs at least two numbers, not all zero.").at(PROPORTIONS.name)
            );
        }
        let (stocks, fish, mixture_fish) =
            (proportions.len(), parameters.count(&FISH), parameters.count(&MIXTURE_FISH));
        let most = (MOST_CALLS / (stocks * fish + mixture_fish) as f64)
            .min(MOST_COUNTS / (stocks * parameters.count(&ALLELES)) as f64);
        if parameters.number(&LOCI) > most {
            return Err(LOCI.at_most(most as usize));
        }
        let (fst, sister_fst) = (parameters.number(&FST), parameters.number(&SISTER_FST));
        Ok(Self {
            names: ('A'..).take(stocks).map(String::from).collect(),
            panel: Panel::uniform(parameters.count(&LOCI), parameters.count(&ALLELES)),
            truth: Truth::Sisters { fst, sister_fst, proportions: normalised(proportions) },
            designs: vec![Design::split(fish, parameters.count(&FAMILY_SIZE), Relation::FullSibs); stocks],
            ignores_families: parameters.is_on(&IGNORE_FAMILIES),
            mixture_fish,
        })
    }

    /// Stocks like those of a real `baseline`, each sampled by as many unrelated fish as its own are
    /// worth. `stocks` is that baseline under the learned prior.
    pub fn like(
        baseline: &Baseline,
        stocks: &Stocks,
        names: Vec<String>,
        parameters: &Parameters,
    ) -> Result<Self> {
        let most = (10.0 * MOST_CALLS / baseline.panel.loci() as f64).floor();
        if parameters.number(&MIXTURE_FISH) > most {
            return Err(MIXTURE_FISH.at_most(most as usize));
        }
        let design = |source: &Source| {
            let fish = source.kinship.effective_copies() / 2.0 * source.genotypes.typed_share();
            Design::equal((fish.round() as usize).max(1), 1)
        };
        Ok(Self {
            names,
            panel: baseline.panel.clone(),
            truth: Truth::Posterior(stocks.shapes()),
            designs: baseline.sources.iter().map(design).collect(),
            ignores_families: false,
            mixture_fish: parameters.count(&MIXTURE_FISH),
        })
    }

    /// Stocks A and B together.
    pub fn sisters(&self) -> Set {
        Set::joint(&[0, 1], &self.names)
    }

    /// The `index`th study under `seed`. Each sample has a stream of its own, so a slider changes only
    /// what it must.
    pub fn study(&self, seed: u64, index: usize) -> Study {
        let random = |part: usize, stock: usize| stream(seed, &[index, part, stock]);
        let (panel, (frequencies, proportions)) = (&self.panel, self.draw_truth(&mut random(0, 0)));
        let caught = multinomial(&mut random(1, 0), self.mixture_fish as u32, &proportions);
        let (mut sources, mut mixture) = (Vec::new(), Genotypes::new(panel.loci()));
        for (stock, (frequencies, design)) in frequencies.iter().zip(&self.designs).enumerate() {
            let mut source = simulate::families(&mut random(2, stock), panel, frequencies, design);
            if self.ignores_families {
                source.kinship = Kinship::unrelated(design.fish());
            }
            sources.push(source);
            let fish = simulate::unrelated(&mut random(3, stock), panel, frequencies, caught[stock] as usize);
            fish.iter().for_each(|calls| mixture.push(calls));
        }
        Study { baseline: Baseline { panel: panel.clone(), sources }, mixture, proportions }
    }

    fn draw_truth(&self, random: &mut Random) -> (Vec<Vec<f64>>, Vec<f64>) {
        let panel = &self.panel;
        let draw = |random: &mut Random, mut shapes: Vec<f64>| {
            panel.ranges().for_each(|range| dirichlet_in_place(random, &mut shapes[range]));
            shapes
        };
        match &self.truth {
            Truth::Sisters { fst, sister_fst, proportions } => {
                // Beta(2, 2) for a SNP, as published, and as even overall with more alleles.
                let ancestral = draw(random, vec![4.0 / panel.alleles(0) as f64; panel.total_alleles()]);
                let mut stocks: Vec<_> =
                    proportions.iter().map(|_| simulate::drift(random, panel, &ancestral, *fst)).collect();
                stocks[1] = simulate::drift(random, panel, &stocks[0], *sister_fst);
                (stocks, proportions.clone())
            }
            Truth::Posterior(shapes) => {
                let mut proportions = vec![1.0; shapes.len()];
                dirichlet_in_place(random, &mut proportions);
                (shapes.iter().map(|shapes| draw(random, shapes.clone())).collect(), proportions)
            }
        }
    }
}

/// A study's baseline as the methods see it: full Bayes learns its prior, and the rest have the usual
/// 1/k for each allele.
pub struct Analysis<'a> {
    pub learned: Stocks<'a>,
    pub usual: Stocks<'a>,
    mixture: &'a Genotypes,
}

impl Study {
    pub fn analysis(&self) -> Analysis<'_> {
        let [learned, usual] = [Frequencies::Learned, Frequencies::RannalaMountain]
            .map(|prior| Stocks::new(&self.baseline, prior));
        Analysis { learned, usual, mixture: &self.mixture }
    }
}

impl Analysis<'_> {
    pub fn models(&self, methods: &[Method]) -> Result<Vec<Model>> {
        let stocks = |method| if method == Method::FullBayes { &self.learned } else { &self.usual };
        methods.iter().map(|&method| stocks(method).model(method, self.mixture)).collect()
    }
}

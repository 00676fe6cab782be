//! Repeating simulated studies, and averaging what each analysis made of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{analyses::Analysis, checks::Check};
use crate::{
    Result,
    figure::Point,
    selection::{Gradients, corrected::Corrected, population::Population, published::Published},
    stats::{moments::Moments, random::stream},
    views::{Parameter, Parameters, Report, Runner, Task},
    words::counted,
};

pub const REPLICATES: Parameter = Parameter::integer("replicates", "Simulated studies", "1000", 1, 20_000)
    .help("How often each study is repeated. More give shorter error bars.");

/// So many animals are a few milliseconds of work.
const ANIMALS_PER_TASK: usize = 20_000;
/// And so many, a minute or two.
const MOST_ANIMALS: f64 = 3e8;

/// One kind of study, to be repeated.
#[derive(Serialize, Deserialize)]
pub struct Setting {
    pub population: Population,
    /// Its true quadratic gradient.
    pub truth: f64,
    /// Its random stream, so that its figures do not depend on which others are run.
    pub key: usize,
    pub analyses: Vec<Analysis>,
    /// It runs in one of so many replicates.
    pub every: usize,
    pub has_checks: bool,
}

impl Setting {
    pub fn new(population: Population, key: usize, analyses: &[Analysis]) -> Self {
        let truth = population.oracle().quadratic;
        Self { population, truth, key, analyses: analyses.to_vec(), every: 1, has_checks: false }
    }

    fn replicate(&self, seed: u64, index: usize) -> Replicate {
        let study = self.population.draw(&mut stream(seed, &[self.key, index])).study();
        let published = Published::fit(&study, &[]);
        let wants_corrected = self.analyses.contains(&Analysis::Corrected);
        let corrected = wants_corrected.then(|| Corrected::fit(&study, &study.habituation()).ok()).flatten();
        let outcome = |Gradients { quadratic, ordinary, .. }: Gradients| Outcome {
            gradient: quadratic.value(),
            rejects: quadratic.rejects(0.0),
            rejects_ordinarily: ordinary.map(|[_, quadratic]| quadratic.rejects(0.0)),
            covers: !quadratic.rejects(self.truth),
        };
        let (mut outcomes, has_repeats) = ([None; 6], study.repeated() > 0);
        for &analysis in self.analyses.iter().filter(|_| has_repeats) {
            outcomes[analysis as usize] =
                analysis.gradients(&published, corrected.as_ref(), 1.0).map(outcome);
        }
        let check = self.has_checks.then(|| Check::new(&self.population, &study, &published)).flatten();
        Replicate { link: study.link(), outcomes, check: check.map(Box::new) }
    }
}

/// One analysis of one study.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Outcome {
    pub gradient: f64,
    /// Whether it found curvature, with its HC3 or jackknife standard error.
    pub rejects: bool,
    pub rejects_ordinarily: Option<bool>,
    /// Whether its 95% interval holds the truth.
    pub covers: bool,
}

/// One study.
#[derive(Serialize, Deserialize)]
pub struct Replicate {
    /// The correlation of assay count with fitness.
    pub link: f64,
    outcomes: [Option<Outcome>; 6],
    pub check: Option<Box<Check>>,
}

/// Settings to be repeated.
#[derive(Serialize, Deserialize)]
pub struct Simulation {
    settings: Vec<Setting>,
    seed: u64,
}

impl Task for Simulation {
    type Input = Range<usize>;
    /// By setting.
    type Output = Vec<Vec<Replicate>>;

    fn run(&self, indices: Range<usize>) -> Self::Output {
        let repeat = |setting: &Setting| {
            let own = indices.clone().filter(|index| index % setting.every == 0);
            own.map(|index| setting.replicate(self.seed, index)).collect()
        };
        self.settings.iter().map(repeat).collect()
    }
}

/// Repeats each of `settings` as often as [`REPLICATES`] says, and reports on them as they come in.
pub async fn simulate(
    parameters: &Parameters,
    runner: &Runner,
    settings: Vec<Setting>,
    report: &dyn Fn(&[Results]) -> Report,
) -> Result<Report> {
    let replicates = parameters.count(&REPLICATES);
    let animals: usize = settings.iter().map(|setting| setting.population.animals / setting.every).sum();
    let most = (MOST_ANIMALS / animals as f64) as usize;
    if replicates > most {
        return Err(REPLICATES.at_most(most));
    }
    let block = ANIMALS_PER_TASK.div_ceil(animals);
    let blocks = (0..replicates).step_by(block).map(|first| first..replicates.min(first + block)).collect();
    let simulation = Simulation { settings, seed: parameters.seed() };
    let summarise = |blocks: &[Vec<Vec<Replicate>>]| {
        let gather = |(index, setting): (usize, _)| Results {
            setting,
            replicates: blocks.iter().flat_map(|block| &block[index]).collect(),
        };
        report(&simulation.settings.iter().enumerate().map(gather).collect::<Vec<_>>())
    };
    Ok(summarise(&runner.previewed(&simulation, blocks, &summarise).await))
}

/// The replicates of one setting.
pub struct Results<'a> {
    pub setting: &'a Setting,
    pub replicates: Vec<&'a Replicate>,
}

impl Results<'_> {
    /// The moments of a `measure` over the studies in which `analysis` was defined.
    pub fn of(&self, analysis: Analysis, measure: fn(Outcome) -> f64) -> Moments {
        self.replicates
            .iter()
            .filter_map(|replicate| replicate.outcomes[analysis as usize])
            .map(measure)
            .collect()
    }

    pub fn gradients(&self, analysis: Analysis) -> Moments {
        self.of(analysis, |outcome| outcome.gradient)
    }

    pub fn rejections(&self, analysis: Analysis) -> Moments {
        self.of(analysis, |outcome| outcome.rejects.into())
    }

    pub fn ordinary_rejections(&self, analysis: Analysis) -> Moments {
        self.of(analysis, |outcome| outcome.rejects_ordinarily.map_or(f64::NAN, f64::from))
    }

    /// The mean correlation of assay count with fitness; zero where counts are fixed.
    pub fn link(&self) -> f64 {
        let links: Moments = self.replicates.iter().map(|replicate| replicate.link).collect();
        if links.count() == 0 { 0.0 } else { links.mean() }
    }

    /// How to read the bars of [`with_error`].
    pub fn error_bars(&self) -> String {
        let studies = counted(self.replicates.len(), "simulated study", "simulated studies");
        format!("Bars are two Monte Carlo standard errors, over {studies}.")
    }
}

/// `point` with two standard errors either side of a `mean`.
pub fn with_error(point: Point, mean: &Moments) -> Point {
    point.within(mean.mean() - 2.0 * mean.se(), mean.mean() + 2.0 * mean.se())
}

/// Says so if some analysis gave no gradient in many studies.
pub fn dropped_notice(all: &[Results]) -> Vec<String> {
    let is_thinned = |results: &Results| {
        // The log count cannot be fitted where counts are fixed, which its empty row shows.
        let mut analyses =
            results.setting.analyses.iter().filter(|&&analysis| analysis != Analysis::LogCount);
        analyses.any(|&analysis| 10 * results.gradients(analysis).count() < 9 * results.replicates.len())
    };
    let notice = "In over a tenth of some studies an analysis gave no gradient, because too few animals had repeats or \
                  they hardly differed. The figures describe the studies that gave one.";
    all.iter().any(is_thinned).then(|| notice.to_owned()).into_iter().collect()
}

/// The sentence when no study gave a gradient.
pub const NO_GRADIENT: &str =
    "No simulated study gave a gradient: too few animals had repeats, or the animals hardly differed.";

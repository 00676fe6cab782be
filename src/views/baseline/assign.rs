//! `assign`: where each fish of a mixture comes from, and whether it comes from any sampled source.

mod comparison;
mod figures;
mod origins;
mod tables;

use std::rc::Rc;

use super::{
    FREQUENCIES, baseline_methods, example, flag_notices, frequencies, impossible_notice, kin, per_source,
    too_poor_notice,
};
use crate::{
    Result,
    assignment::{
        exclusion::{Flag, Scope, Tests},
        predictive::Predictive,
        scores::ScoreTable,
        size::{Size, repeat_study},
    },
    figure::{Format, percent},
    formats::Fish,
    genetics::{Baseline, Frequencies},
    stats::random::stream,
    views::{
        Choice, Kind, Parameter, Parameters, Report, Runner, SEED, View, cache,
        data::{self, Data, Repeat},
    },
    words::counted,
};
use comparison::{Alternative, COMPARE, Comparison};
use origins::Origins;

const PRIOR: Parameter = Parameter::new(
    "prior",
    "Prior",
    "mixture",
    Kind::Choice(&[
        Choice::new("mixture", "Estimated mixture proportions"),
        Choice::new("equal", "Equal for all sources"),
    ]),
)
.help(
    "How likely each source is before a fish's genotype is seen. Proportions are estimated for each mixture.",
);
const THRESHOLD: Parameter = Parameter::number("threshold", "Probability needed to assign", "0.8", 0.0, 1.0)
    .slider(0.5, 1.0, 0.01)
    .main()
    .help("A fish below it keeps its best source but counts as uncertain.");
const ALPHA: Parameter = Parameter::number("alpha", "Test level (alpha)", "0.05", 0.0001, 0.5)
    .help("The share of true residents that the exclusion test may reject.");
const TYPING_ERROR: Parameter = Parameter::number("typing_error", "Extra typing error", "0", 0.0, 0.2)
    .help("The share of alleles misread in the mixture beyond the baseline's own rate, as with poorer DNA or another lab.");

/// The declaration.
pub const VIEW: View = View {
    name: "assign",
    title: "Assign fish",
    question: "Where do your fish come from, and are any from somewhere else?",
    parameters: &[
        &[data::BASELINE, data::MIXTURE, data::FAMILIES, THRESHOLD],
        &[PRIOR, ALPHA, FREQUENCIES, TYPING_ERROR, data::DUPLICATES, COMPARE, SEED],
        data::READING,
        data::MIXTURE_READING,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: &[],
    example: Some(example::with_mixture),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// The study is repeated until this many sources have been resampled, or this many calls.
const RESAMPLED: (usize, usize) = (60, 5_000_000);
/// Results with more scores than this take too much memory to keep.
const MOST_KEPT: usize = 2_000_000;

/// What does not depend on the threshold, and is kept while its slider moves.
struct Tested {
    /// With the scores of the chosen frequencies.
    tests: Rc<Tests>,
    size: Size,
    origins: Origins,
    notices: Vec<String>,
    alternatives: Vec<Alternative>,
    repeated: Vec<Repeat>,
}

/// Everything known about the mixture's fish.
struct Assignment<'a> {
    data: &'a Data,
    fish: Vec<&'a Fish>,
    tests: &'a Tests,
    size: Size,
    origins: &'a Origins,
    threshold: f64,
    alpha: f64,
}

async fn run(mut parameters: Parameters, runner: Runner) -> Result<Report> {
    let data = data::load(&parameters, &runner).await?;
    parameters.forget_contents();
    let key = data.digest ^ parameters.digest(&[PRIOR, ALPHA, FREQUENCIES, TYPING_ERROR, COMPARE, SEED]);
    let tested = match cache::get(key) {
        Some(tested) => tested,
        None => {
            let tested = test(&data, &parameters, &runner).await;
            if tested.tests.scores.values.len() > MOST_KEPT {
                Rc::new(tested)
            } else {
                cache::keep(key, tested)
            }
        }
    };
    let assignment = Assignment {
        data: &data,
        fish: data.mixture.fish.iter().collect(),
        tests: &tested.tests,
        size: tested.size,
        origins: &tested.origins,
        threshold: parameters.number(&THRESHOLD),
        alpha: parameters.number(&ALPHA),
    };
    let mut notices = data.notices.clone();
    notices.extend(tested.notices.clone());
    notices.extend(impossible_notice(&assignment.fish, &tested.tests.scores));
    notices.extend(flag_notices(&assignment.fish, &tested.tests.heterozygosity));
    let (comparison, mut tables) =
        (Comparison::new(&assignment, &tested.alternatives), tables::all(&assignment));
    let place_of_scores = tables.len();
    tables.extend(comparison.tables());
    tables.push(kin::duplicates_table(&data, &tested.repeated));
    let mut report = Report {
        summary: assignment.summary() + &comparison.sentence(),
        facts: assignment.facts(),
        notices,
        figures: figures::all(&assignment),
        tables,
        downloads: Vec::new(),
        methods: assignment.methods(frequencies(&parameters), estimates_prior(&parameters)),
    };
    let tests = tested.tests.clone();
    drop(tested);
    report.tables.insert(place_of_scores, tables::scores(&data, Rc::unwrap_or_clone(tests)));
    Ok(report)
}

fn estimates_prior(parameters: &Parameters) -> bool {
    parameters.text(&PRIOR) == "mixture"
}

/// Scores and tests the mixture against `baseline`, which is the user's with some families.
async fn test_fish(
    data: &Data,
    baseline: &Baseline,
    scope: Scope,
    parameters: &Parameters,
    runner: &Runner,
) -> (Predictive, Tests) {
    let mixture = &data.mixture.genotypes;
    let (error, seed) = (parameters.number(&TYPING_ERROR), parameters.seed());
    runner.stage("Learning what residents look like", 0.3..0.4).await;
    let predictive = Predictive::fit_on(runner, baseline, error).await;
    runner.stage("Testing fish against each source", 0.4..0.7).await;
    let mut tests = predictive.test_on(runner, mixture, scope, per_source(data, 10_000, 200), seed).await;
    if frequencies(parameters) != Frequencies::Learned {
        let models = frequencies(parameters).fit(baseline).models().into_iter();
        let models: Vec<_> = models.map(|model| model.mistyped(&baseline.panel, error)).collect();
        tests.scores = ScoreTable::new(&baseline.panel, &models).score_genotypes(&baseline.panel, mixture);
    }
    (predictive, tests)
}

async fn test(data: &Data, parameters: &Parameters, runner: &Runner) -> Tested {
    let (repeated, notice) = data::repeats_in_mixture(data, parameters, runner).await;
    let alternatives = comparison::alternatives(data, parameters, runner).await;
    let (predictive, tests) = test_fish(data, &data.baseline, Scope::Every, parameters, runner).await;
    let fresh = (per_source(data, 600, 40), data.mixture.genotypes.typed_share());
    let residents = per_source(data, 1000, 100);
    let simulated: usize = data.sources.iter().map(|source| source.fish.len() + fresh.0 + residents).sum();
    let affordable = RESAMPLED.1 / simulated.saturating_mul(data.loci.len()).max(1);
    let repeats = RESAMPLED.0.div_ceil(data.sources.len()).min(affordable).max(1);
    let mut size = Size::default();
    for repeat in 0..repeats {
        let progress = 0.7 + 0.25 * repeat as f64 / repeats as f64;
        runner.stage("Trying the test on simulated residents", progress..progress).await;
        let (random, alpha) = (&mut stream(parameters.seed(), &[repeat]), parameters.number(&ALPHA));
        repeat_study(runner, &predictive, random, fresh, residents, alpha, &mut size).await;
    }
    runner.stage("Assigning fish", 0.95..1.0).await;
    let origins = Origins::new(data, &tests.scores, estimates_prior(parameters));
    let notices = notice.into_iter().chain(too_poor_notice(data, &predictive)).collect();
    Tested { tests: Rc::new(tests), size, origins, notices, alternatives, repeated }
}

/// How many fish a test was made on, and how many it excluded.
#[derive(Clone, Copy)]
struct Exclusions {
    tested: usize,
    excluded: usize,
}

impl Assignment<'_> {
    fn exclusions(&self, p_values: &[f64]) -> Exclusions {
        Exclusions {
            tested: p_values.iter().filter(|p_value| !p_value.is_nan()).count(),
            excluded: p_values.iter().filter(|&&p_value| p_value < self.alpha).count(),
        }
    }

    /// How many fish reach the threshold for a source, and for a reporting unit.
    fn assigned(&self) -> (usize, usize) {
        let origins = || self.origins.fish.iter().flatten();
        (
            origins().filter(|origin| origin.source.probability >= self.threshold).count(),
            origins().filter(|origin| origin.unit.probability >= self.threshold).count(),
        )
    }

    fn summary(&self) -> String {
        let ((to_source, to_unit), whole) =
            (self.assigned(), |count: usize| Format::Fixed(0).write(count as f64));
        let units = if self.data.has_units() {
            format!(", and {} to a reporting unit", whole(to_unit))
        } else {
            String::new()
        };
        let assigned = format!(
            "Of {}, {} assigned to a source with a probability of at least {}{units}.",
            counted(self.fish.len(), "fish", "fish"),
            counted(to_source, "is", "are"),
            percent(self.threshold)
        );
        let Exclusions { tested, excluded } = self.exclusions(&self.tests.any_source);
        if tested == 0 {
            return format!("{assigned} None could be tested for coming from somewhere else.");
        }
        let size = match self.size.any_source.mean() {
            size if size.is_nan() => String::new(),
            size => format!(" On simulated residents the test rejects {}.", percent(size)),
        };
        format!(
            "{assigned} {} no sampled source at the {} level, where chance alone would give about {}.{size}",
            counted(excluded, "fish fits", "fish fit"),
            percent(self.alpha),
            whole((self.alpha * tested as f64).round() as usize)
        )
    }

    fn facts(&self) -> Vec<(String, String)> {
        let Exclusions { tested, excluded } = self.exclusions(&self.tests.any_source);
        let flagged = self.tests.heterozygosity.iter().filter_map(|&z| Flag::of(z)).count();
        let facts = [
            ("Assigned to a source", self.assigned().0 as f64),
            ("Fit no sampled source", excluded as f64),
            ("Expected by chance", self.alpha * tested as f64),
            ("Suspect samples", flagged as f64),
        ];
        facts.map(|(label, count)| (label.to_owned(), Format::Fixed(0).write(count))).into()
    }

    fn methods(&self, frequencies: Frequencies, estimates_prior: bool) -> String {
        format!(
            "{} In Riffle, each of {} was assigned to its most probable source if that probability reached {}, with {}. \
             Exclusion p-values are saddlepoint tail probabilities (Butler 2007) of a fish's log-likelihood on its typed \
             loci, under each source's predictive distribution with a learned prior and fitted inbreeding, rescaled by \
             baseline fish held out with their families. Origin in any sampled source was tested at level {} by the \
             likelihood ratio of the sampled sources to an unsampled one, calibrated on simulated residents.",
            baseline_methods(self.data, frequencies),
            counted(self.fish.len(), "fish", "fish"),
            self.threshold,
            if estimates_prior {
                "the proportions of its collection, estimated by expectation-maximisation, as the prior"
            } else {
                "equal priors"
            },
            self.alpha
        )
    }
}

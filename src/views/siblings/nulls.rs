//! The exclusion test's nulls as the views offer them, and how each does in a trial.

use serde::{Deserialize, Serialize};

use super::{
    scenario::{Scenario, Trial},
    wording::in_words,
};
use crate::{
    assignment::{
        predictive::Predictive,
        published_nulls::{PublishedNull, PublishedNulls},
        scores::Scores,
    },
    figure::{Color, percent},
    genetics::{Baseline, Design},
    views::{Choice, Kind, Parameter, Parameters},
};

const CHOICES: &[Choice] = &[
    Choice::new("posterior", "Beta posterior"),
    Choice::new("effective-copies", "Effective copies"),
    Choice::new("whole-design", "Whole design"),
    Choice::new("true-centre", "True centre"),
    Choice::new("predraw", "Predraw"),
    Choice::new("predictive", "Predictive"),
];

/// Each choice's method and colour.
const METHODS: [(Option<PublishedNull>, Color); 6] = [
    (Some(PublishedNull::Posterior), Color::Red),
    (Some(PublishedNull::EffectiveCopies), Color::Orange),
    (Some(PublishedNull::WholeDesign), Color::Green),
    (Some(PublishedNull::TrueCentre), Color::Grey),
    (Some(PublishedNull::Predraw), Color::Purple),
    (None, Color::Blue),
];

pub const NULLS: Parameter = Parameter::new(
    "nulls",
    "Nulls",
    "posterior,effective-copies,whole-design,predictive",
    Kind::Choices(CHOICES),
)
.help("What a fish's score is compared with. The beta posterior is the usual one; predictive is Riffle's.");

/// Residents simulated per source to calibrate the predictive test for no sampled source. Its error
/// averages out over the sets.
const CALIBRATION_RESIDENTS: usize = 200;

/// One of the choices of [`NULLS`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Null(usize);

impl Null {
    pub const WHOLE_DESIGN: Self = Self(2);
    pub const PREDICTIVE: Self = Self(5);

    pub fn chosen(parameters: &Parameters) -> Vec<Self> {
        parameters.all_chosen(&NULLS).into_iter().map(Self).collect()
    }

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        CHOICES[self.0].value
    }

    pub fn label(self) -> &'static str {
        CHOICES[self.0].label
    }

    /// Its name in a sentence, such as "the whole-design null".
    pub fn phrase(self) -> String {
        match self.published() {
            Some(PublishedNull::Posterior) => "the usual beta-posterior null".to_owned(),
            Some(_) => format!("the {} null", self.name()),
            None => "Riffle's predictive null".to_owned(),
        }
    }

    pub fn color(self) -> Color {
        METHODS[self.0].1
    }

    /// None for the predictive null.
    pub fn published(self) -> Option<PublishedNull> {
        METHODS[self.0].0
    }
}

/// What a test did with one trial's fresh fish; NaN if it declined.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Rates {
    /// Residents excluded from their own source.
    pub size: f64,
    /// Fish of the unsampled source said to be from no sampled source.
    pub caught: f64,
    /// Residents said to be from no sampled source.
    pub false_alarms: f64,
}

impl Rates {
    /// In the order of the fields.
    pub fn all(self) -> [f64; 3] {
        [self.size, self.caught, self.false_alarms]
    }
}

/// The published nulls of each design.
pub fn published_tables(scenario: &Scenario, designs: &[Design]) -> Vec<PublishedNulls> {
    designs.iter().map(|design| PublishedNulls::new(design, scenario.alleles)).collect()
}

/// A trial's fresh fish scored at the published estimate, ready for any published null.
pub struct PublishedTest<'a> {
    trial: &'a Trial<'a>,
    counts: Vec<Vec<f64>>,
    scores: Scores,
}

impl<'a> PublishedTest<'a> {
    pub fn new(trial: &'a Trial<'a>) -> Self {
        let counts = trial.counts();
        Self { trial, scores: trial.score(&trial.plug_in(&counts)), counts }
    }

    /// A fish is from no sampled source if every source excludes it.
    pub fn rates(&self, nulls: &PublishedNulls, null: PublishedNull) -> Rates {
        let world = self.trial.world;
        let cut_offs: Vec<f64> = std::iter::zip(&self.counts, &world.truth)
            .map(|(counts, truth)| {
                nulls.distribution(null, counts, truth).curve().quantile(world.scenario.alpha)
            })
            .collect();
        let is_excluded = |fish, source: usize| self.scores.fish(fish)[source] < cut_offs[source];
        rates(self.trial, &is_excluded, &|fish| (0..cut_offs.len()).all(|source| is_excluded(fish, source)))
    }
}

/// The predictive test on `baseline`, which is the trial's with the families that are assumed.
pub fn predictive_rates(trial: &Trial, baseline: &Baseline) -> Rates {
    let (alpha, seed) = (trial.world.scenario.alpha, trial.world.method_seed());
    let predictive = Predictive::fit(baseline, 0.0);
    if declines(&predictive) {
        return Rates { size: f64::NAN, caught: f64::NAN, false_alarms: f64::NAN };
    }
    let tests = predictive.test(&trial.fresh.genotypes, CALIBRATION_RESIDENTS, seed);
    rates(trial, &|fish, source| tests.p_values.fish(fish)[source] < alpha, &|fish| {
        tests.any_source[fish] < alpha
    })
}

/// Whether the predictive test gives no p-values, because the samples are too poor.
pub fn declines(predictive: &Predictive) -> bool {
    predictive.too_poor.iter().any(Option::is_some)
}

/// Says why the predictive null is missing for `design`.
pub fn declined(design: &Design) -> String {
    format!(
        "The predictive null declines to test against {}: too few families to show what a resident looks like.",
        in_words(design)
    )
}

/// Compares the share of residents that the first and the last of some nulls exclude.
pub fn sentence(design: &Design, alpha: f64, sizes: &[(Null, f64)]) -> String {
    let mut tested = sizes.iter().filter(|(_, size)| !size.is_nan());
    let Some((null, size)) = tested.next() else { return declined(design) };
    let rest =
        tested.next_back().map(|(null, size)| format!(" With {} it is {}.", null.phrase(), percent(*size)));
    format!(
        "With {} per source, {} excludes {} of a source's own fish, where it promises {}.{}",
        in_words(design),
        null.phrase(),
        percent(*size),
        percent(alpha),
        rest.unwrap_or_default()
    )
}

fn rates(
    trial: &Trial,
    is_excluded: &dyn Fn(usize, usize) -> bool,
    is_stranger: &dyn Fn(usize) -> bool,
) -> Rates {
    Rates {
        size: trial.share_of_residents(is_excluded),
        caught: trial.share_of_unsampled(is_stranger),
        false_alarms: trial.share_of_residents(&|fish, _| is_stranger(fish)),
    }
}

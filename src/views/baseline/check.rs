//! `check-baseline`: what a baseline is worth, and how well it will assign new fish.

mod figures;
mod tables;

use std::rc::Rc;

use super::{
    FREQUENCIES, baseline_methods, example, flag_notices, frequencies, has_kin, impossible_notice, kin,
    per_source, too_poor_notice, unit_of_source,
};
use crate::{
    Result,
    assignment::{
        confusion::Confusion,
        expected::{Expected, expected_accuracy_on},
        predictive::Predictive,
        self_assignment::{Holdout, SelfAssignment, self_assign_on},
    },
    figure::{Format, percent},
    formats::Fish,
    genetics::Frequencies,
    views::{
        Choice, Kind, Parameter, Parameters, Report, Runner, SEED, View,
        data::{self, Data},
    },
    words::counted,
};

/// The ways to measure accuracy, in the order of [`Check::confusions`].
const METHODS: &[Choice] = &[
    Choice::new("naive", "Nothing left out"),
    Choice::new("leave-one-out", "Leave one out"),
    Choice::new("leave-family-out", "Leave family out"),
    Choice::new("purged", "One fish per family"),
    Choice::new("expected", "Expected on new fish"),
];

const CONFUSION: Parameter = Parameter::new("confusion", "Heat map of", "expected", Kind::Choice(METHODS))
    .help("Which measure of accuracy the heat map and the confusion table break down.");

/// The declaration.
pub const VIEW: View = View {
    name: "check-baseline",
    title: "Check a baseline",
    question: "How well can your baseline tell its sources apart?",
    parameters: &[
        &[data::BASELINE, data::FAMILIES, FREQUENCIES, CONFUSION, data::DUPLICATES, SEED],
        data::READING,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: &[],
    example: Some(example::baseline),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// Everything measured on a baseline.
struct Check<'a> {
    data: &'a Data,
    /// Source after source, as in the self-assignments.
    fish: Vec<&'a Fish>,
    predictive: Predictive,
    one_out: Rc<SelfAssignment>,
    family_out: Rc<SelfAssignment>,
    purged: Confusion,
    expected: Expected,
    has_families: bool,
}

async fn run(mut parameters: Parameters, runner: Runner) -> Result<Report> {
    let data = data::load(&parameters, &runner).await?;
    parameters.forget_contents();
    let (baseline, frequencies) = (&data.baseline, frequencies(&parameters));
    let has_families = has_kin(&data);

    runner.stage("Leaving each fish out", 0.3..0.5).await;
    let one_out = Rc::new(self_assign_on(&runner, baseline, frequencies, Holdout::Fish).await);
    let (mut family_out, mut purged) = (one_out.clone(), one_out.confusion.clone());
    if has_families {
        runner.stage("Leaving each family out", 0.5..0.6).await;
        family_out = Rc::new(self_assign_on(&runner, baseline, frequencies, Holdout::Family).await);
        runner.stage("Keeping one fish per family", 0.6..0.7).await;
        purged = self_assign_on(&runner, baseline, frequencies, Holdout::Purged).await.confusion;
    }
    runner.stage("Learning how the sources differ", 0.7..0.85).await;
    let predictive = Predictive::fit_on(&runner, baseline, 0.0).await;
    runner.stage("Assigning simulated new fish", 0.85..1.0).await;
    let models = if frequencies == Frequencies::Learned {
        predictive.models()
    } else {
        &frequencies.fit(baseline).models()
    };
    let expected =
        expected_accuracy_on(&runner, &predictive, models, per_source(&data, 6000, 72), parameters.seed())
            .await
            .checked_by(baseline, &family_out.confusion);

    let fish = data.fish().collect();
    let check = Check { data: &data, fish, predictive, one_out, family_out, purged, expected, has_families };
    Ok(check.report(frequencies, parameters.chosen(&CONFUSION)))
}

impl Check<'_> {
    fn confusions(&self) -> [&Confusion; 5] {
        [
            &self.one_out.before_holdout,
            &self.one_out.confusion,
            &self.family_out.confusion,
            &self.purged,
            &self.expected.confusion,
        ]
    }

    fn unit_accuracy(&self, confusion: &Confusion) -> f64 {
        confusion.grouped(&unit_of_source(self.data)).accuracy()
    }

    fn effective_copies(&self) -> Vec<f64> {
        self.data.baseline.sources.iter().map(|source| source.kinship.effective_copies()).collect()
    }

    /// Each fish's rescaled z-score of heterozygosity in its own source.
    fn heterozygosity(&self) -> Vec<f64> {
        let held_out = self.predictive.held_out.iter().flatten();
        held_out.map(|z| self.predictive.heterozygosity_rescaling.apply(z.heterozygosity)).collect()
    }

    fn report(self, frequencies: Frequencies, method: usize) -> Report {
        let mut notices = self.data.notices.clone();
        notices.extend(too_poor_notice(self.data, &self.predictive));
        notices.extend(impossible_notice(&self.fish, &self.one_out.scores));
        notices.extend(flag_notices(&self.fish, &self.heterozygosity()));
        let mut report = Report {
            summary: self.summary(),
            facts: self.facts(),
            notices,
            figures: [figures::all(&self, method), kin::families_figure(self.data).into_iter().collect()]
                .concat(),
            tables: tables::all(&self, method),
            downloads: Vec::new(),
            methods: format!(
                "{} Accuracy on new fish was estimated in Riffle by drawing populations from the posterior of the \
                 baseline's allele frequencies, drawing fish from them, and assigning each to its most likely source. \
                 Leave-one-out (Anderson et al. 2008) and leave-family-out self-assignment were run for comparison.",
                baseline_methods(self.data, frequencies)
            ),
        };
        drop(self.family_out);
        report.tables.push(tables::scores(self.data, &self.fish, Rc::unwrap_or_clone(self.one_out).scores));
        report
    }

    fn summary(&self) -> String {
        let copies = self.effective_copies().iter().sum::<f64>();
        let fish = counted(self.fish.len(), "fish", "fish");
        let worth = format!(
            "Its {fish} are worth {}.",
            counted((copies / 2.0).round() as usize, "unrelated one", "unrelated ones")
        );
        if self.data.sources.len() == 1 {
            let worth = if self.has_families { worth } else { format!("It has {fish}.") };
            return format!(
                "This baseline has one source, so fish can be tested against it but not assigned. {worth}"
            );
        }
        let Expected { accuracy, interval: (low, high), confusion } = &self.expected;
        let units = if self.data.has_units() {
            format!(", and {} to the right reporting unit", percent(self.unit_accuracy(confusion)))
        } else {
            String::new()
        };
        let one_out = percent(self.one_out.accuracy());
        let comparison = if self.has_families {
            format!("{worth} Leave-one-out, which lets siblings vouch for each other, says {one_out}.")
        } else {
            format!("Leave-one-out on its {fish} gives {one_out}.")
        };
        format!(
            "Expect this baseline to assign {} of new fish to the right source (95% interval {} to {}){units}. {comparison}",
            percent(*accuracy),
            percent(*low),
            percent(*high)
        )
    }

    fn facts(&self) -> Vec<(String, String)> {
        let whole = |count: f64| Format::Fixed(0).write(count);
        let mut copies = whole(self.effective_copies().iter().sum());
        if self.has_families {
            copies = format!("{copies} of {}", whole(2.0 * self.fish.len() as f64));
        }
        let mut facts = vec![
            ("Sources", whole(self.data.sources.len() as f64)),
            ("Loci", whole(self.data.loci.len() as f64)),
            ("Effective gene copies", copies),
        ];
        if self.data.sources.len() > 1 {
            facts.push(("Expected accuracy", percent(self.expected.accuracy)));
        }
        facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect()
    }
}

//! `estimate-selection`: the gradients in the user's own assays.

mod animals;
mod assays;
mod covariates;
mod example;
mod figures;
mod filters;
mod fitness;
mod form;
mod records;
mod sequence;
mod sheet;
mod tables;
mod wording;

use super::analyses::Analysis;
use crate::{
    Error, Result,
    selection::{
        Gradients, LEAST_REPEATABILITY, Study, Transform,
        corrected::{Corrected, Refusal},
        published::Published,
    },
    views::{Choice, Parameters, Report, Runner, View},
};
use form::{ACCEPT_SKEW, TRANSFORM, TRANSFORM_NAMES, TRANSFORMS};
use records::Records;

pub const VIEW: View = View {
    name: "estimate-selection",
    title: "Estimate selection",
    question: "Is the behaviour in your study under selection?",
    parameters: &[form::ALL],
    presets: &[],
    example: Some(example::lizards),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// Whether the data give gradients.
enum Verdict {
    /// The corrected analysis first, then the comparisons.
    Gradients(Vec<(Analysis, Gradients)>),
    Refused(Refusal),
    /// The noise is skewed enough to mislead. This transform, if any, evens it.
    Skewed(Option<Choice>),
}

/// Everything found in a study.
struct Findings<'a> {
    records: &'a Records,
    study: &'a Study,
    /// Nothing if no animal has a repeat.
    published: Option<Published<'a>>,
    corrected: Option<Corrected>,
    verdict: Verdict,
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    runner.stage("Reading the files", 0.0..0.5).await;
    let records = Records::read(&parameters, &runner)?;
    let study = transformed(&records, TRANSFORMS[parameters.chosen(&TRANSFORM)]).ok_or_else(|| {
        Error::new("Some scores are negative, so `transform` can only be none or rank.").at(TRANSFORM.name)
    })?;
    runner.stage("Estimating the gradients", 0.5..1.0).await;
    let published = (study.repeated() > 0).then(|| Published::fit(&study, &records.effects));
    let corrected = Corrected::fit(&study, &records.effects);
    let verdict = match (&corrected, &published) {
        (Err(refusal), _) => Verdict::Refused(*refusal),
        (Ok(corrected), Some(published))
            if published.model.variances.repeatability() >= LEAST_REPEATABILITY =>
        {
            if corrected.noise_skew.misleads() && !parameters.is_on(&ACCEPT_SKEW) {
                Verdict::Skewed(evening_transform(&records))
            } else {
                let total = published.model.variances.among + published.model.variances.within;
                let fit = |analysis: Analysis| {
                    Some((analysis, analysis.gradients(published, Some(corrected), total)?))
                };
                let mut analyses = Analysis::ALL;
                analyses.rotate_right(1);
                Verdict::Gradients(analyses.into_iter().filter_map(fit).collect())
            }
        }
        _ => Verdict::Refused(Refusal::NotRepeatable),
    };
    let findings =
        Findings { records: &records, study: &study, published, corrected: corrected.ok(), verdict };
    Ok(Report {
        summary: findings.summary(),
        facts: findings.facts(),
        notices: findings.notices(&parameters),
        figures: findings.figures(),
        tables: findings.tables(),
        methods: findings.methods(&parameters),
        ..Report::default()
    })
}

fn transformed(records: &Records, transform: Transform) -> Option<Study> {
    Some(Study::new(records.counts.clone(), transform.apply(&records.scores)?, records.fitness.clone()))
}

/// The first transform that leaves no clear skew in the noise, or else the first that leaves it harmless.
fn evening_transform(records: &Records) -> Option<Choice> {
    let skew = |transform| {
        Some(Corrected::fit(&transformed(records, transform)?, &records.effects).ok()?.noise_skew)
    };
    let skews = TRANSFORMS.map(skew);
    let even = skews.iter().position(|skew| skew.is_some_and(|skew| !skew.is_clear()));
    let harmless = || skews.iter().position(|skew| skew.is_some_and(|skew| !skew.misleads()));
    even.or_else(harmless).map(|index| TRANSFORM_NAMES[index])
}

impl Findings<'_> {
    fn gradients(&self) -> &[(Analysis, Gradients)] {
        if let Verdict::Gradients(gradients) = &self.verdict { gradients } else { &[] }
    }
}

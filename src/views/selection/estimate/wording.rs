//! The findings in words.

use super::{
    Findings, Verdict,
    form::{HABITUATION, TRANSFORM},
};
use crate::{
    figure::Format,
    selection::corrected::{LEAST_REPEATS, Refusal},
    stats::estimate::Estimate,
    views::{
        Parameters,
        selection::analyses::{kind_of_curvature, signed},
    },
    words::{counted, joined},
};

const TWO: Format = Format::Fixed(2);

/// "−0.31 (95% interval −0.48 to −0.12)".
fn with_interval(estimate: &Estimate) -> String {
    match estimate.interval() {
        (lower, upper) if upper.is_finite() => {
            format!("{} (95% interval {} to {})", signed(estimate.value()), signed(lower), signed(upper))
        }
        _ => "too uncertain to bound".to_owned(),
    }
}

fn p_value(estimate: &Estimate) -> String {
    match estimate.p_value(0.0) {
        ..0.001 => "p < 0.001".to_owned(),
        p @ ..0.1 => format!("p = {p:.3}"),
        p => format!("p = {p:.2}"),
    }
}

impl Findings<'_> {
    pub(super) fn summary(&self) -> String {
        let animals = counted(self.study.counts.len(), "animal", "animals");
        let design = match (
            self.records.counts.iter().all(|&count| count == self.records.counts[0]),
            self.study.link(),
        ) {
            (true, _) => {
                format!("Each of {animals} had {}.", counted(self.records.counts[0], "assay", "assays"))
            }
            (_, link) if link.is_finite() => {
                format!("In {animals}, assay count and fitness correlate at {}.", TWO.write(link))
            }
            _ => format!("There are {animals}."),
        };
        format!("{design} {}", self.result())
    }

    fn result(&self) -> String {
        match &self.verdict {
            Verdict::Refused(Refusal::TooFewRepeats) if self.study.repeated() == 0 => {
                "No animal has a repeat, so true differences cannot be told from assay noise, and there is no gradient.".into()
            }
            Verdict::Refused(Refusal::TooFewRepeats) => format!(
                "There are too few repeats to tell true differences from assay noise, so there is no gradient. It takes at \
                 least {LEAST_REPEATS} animals with a repeat, and more for habituation and each covariate."
            ),
            Verdict::Refused(Refusal::ConstantFitness) if self.study.fitness_varies() => {
                "Fitness does not vary but for one animal, so there is no gradient.".into()
            }
            Verdict::Refused(Refusal::ConstantFitness) => "Fitness does not vary, so there is no gradient.".into(),
            Verdict::Refused(Refusal::NotRepeatable) => {
                "The among-individual variance is at or near zero: the animals do not differ consistently in this score, \
                 so there is no gradient."
                    .into()
            }
            Verdict::Skewed(remedy) => format!(
                "The assay noise is skewed enough to fake a quadratic gradient, so none is given yet. {}",
                remedy.map_or(
                    "No transform evens it: try another score, or look for outliers.".to_owned(),
                    |choice| format!("Set the transform to “{}”, which evens it.", choice.label)
                )
            ),
            Verdict::Gradients(all) => {
                let (linear, quadratic) = (&all[0].1.linear, &all[0].1.quadratic);
                let curvature = match quadratic.rejects(0.0) {
                    true => format!("evidence of {} selection", kind_of_curvature(quadratic.value())),
                    false => "no clear sign of curvature".to_owned(),
                };
                format!(
                    "The linear gradient is {}. The quadratic gradient is {}, with {curvature} ({}).",
                    with_interval(linear),
                    with_interval(quadratic),
                    p_value(quadratic)
                )
            }
        }
    }

    pub(super) fn facts(&self) -> Vec<(String, String)> {
        let mut facts = vec![
            ("Animals", Format::Whole.write(self.study.counts.len() as f64)),
            ("With a repeat", Format::Whole.write(self.study.repeated() as f64)),
        ];
        let repeatability =
            self.published.as_ref().map(|published| published.model.variances.repeatability());
        facts.extend(
            repeatability
                .filter(|share| share.is_finite())
                .map(|share| ("Repeatability (REML)", TWO.write(share))),
        );
        if let Some((_, gradients)) = self.gradients().first() {
            for (label, estimate) in
                [("Linear gradient", gradients.linear), ("Quadratic gradient", gradients.quadratic)]
            {
                facts.push((
                    label,
                    if estimate.interval().1.is_finite() {
                        signed(estimate.value())
                    } else {
                        "Unbounded".into()
                    },
                ));
            }
        }
        facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect()
    }

    pub(super) fn notices(&self, parameters: &Parameters) -> Vec<String> {
        let mut notices = self.records.notices.clone();
        let (Some(corrected), Some((_, gradients))) = (&self.corrected, self.gradients().first()) else {
            return notices;
        };
        if gradients.quadratic.interval().1.is_infinite() {
            notices.push(
                "The among-individual variance could be near zero, so a gradient per standard deviation of it has no \
                 finite interval. The test of curvature still holds. More repeats would help most."
                    .into(),
            );
        }
        if corrected.noise_skew.is_clear() {
            notices.push(format!(
                "The assay noise has a skewness of about {}, which may add {} to the quadratic gradient. A `transform` would even it.",
                Format::Fixed(1).write(corrected.noise_skew.skewness),
                signed(corrected.noise_skew.false_gradient)
            ));
        }
        if !parameters.is_on(&HABITUATION) {
            notices.push(
                "Habituation was not removed. If scores change with experience, the gradients are biased."
                    .into(),
            );
        }
        notices
    }

    pub(super) fn methods(&self, parameters: &Parameters) -> String {
        let transform = [
            "",
            " Scores were square-root transformed.",
            " Scores were log transformed (where some were zero, after adding half the smallest that was not).",
            " Scores were replaced by the normal quantiles of their ranks.",
        ];
        let mut effects = self.records.covariate_names.clone();
        if parameters.is_on(&HABITUATION) {
            effects.insert(
                0,
                "habituation (a step after the first assay and a slope on assay number)".to_owned(),
            );
        }
        let adjusted =
            if effects.is_empty() { String::new() } else { format!(" We allowed for {}.", joined(&effects)) };
        let mut text = format!(
            "We analysed {} of {} in {}, of which {} had a repeat.{}{adjusted} Repeatability was estimated in Riffle by \
             REML, with a random intercept for each animal and a profile-likelihood interval.",
            counted(self.records.scores.len(), "assay", "assays"),
            self.records.score_name,
            counted(self.study.counts.len(), "animal", "animals"),
            Format::Whole.write(self.study.repeated() as f64),
            transform[parameters.chosen(&TRANSFORM)],
        );
        if !self.gradients().is_empty() {
            text += " Selection gradients (Lande and Arnold 1983) are for fitness relative to the mean, per standard \
                     deviation among individuals, and the quadratic one is doubled (Stinchcombe et al. 2008). Because \
                     regressions on BLUPs or raw means are biased when assay counts depend on fitness, the gradients were \
                     estimated from moments of the animals' mean scores, each corrected for the noise of its own number of \
                     assays. Tests and Fieller (1954) intervals come from a jackknife over animals, and so include the \
                     uncertainty of the variance components.";
        }
        text
    }
}

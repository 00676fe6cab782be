//! What `estimate-mixture` says.

use super::{Analysis, Level, Outcome, input::Evidence};
use crate::{
    figure::{Format, percent},
    genetics::Frequencies,
    mixture::{Estimate, Groups, Method},
    stats::moments::{argmax, order},
    views::baseline::baseline_methods,
    words::{counted, joined},
};

fn means(outcome: &Outcome, level: Level) -> Vec<f64> {
    outcome.shares[level as usize].iter().map(|share| share.estimate.mean).collect()
}

fn counted_fish(analysis: &Analysis) -> usize {
    analysis.outcomes.iter().map(|outcome| outcome.fish.len()).sum()
}

/// Nothing for a bootstrap.
fn has_converged(analysis: &Analysis) -> Option<bool> {
    analysis
        .outcomes
        .iter()
        .try_fold(true, |all, outcome| Some(outcome.convergence?.0.has_converged() && all))
}

fn flagged(analysis: &Analysis) -> Option<usize> {
    analysis
        .screened
        .strangers
        .as_ref()
        .map(|strangers| strangers.flagged.iter().filter(|&&flagged| flagged).count())
}

pub fn summary(analysis: &Analysis) -> String {
    let (first, level) = (&analysis.outcomes[0], analysis.main_level());
    let groups = analysis.sets(Level::Groups);
    let interval = |Estimate { mean, lower, upper, .. }| {
        format!("{} ({} to {})", percent(mean), percent(lower), percent(upper))
    };
    // Without reporting units, a group stands in for its members.
    let mut parts: Vec<(&str, Estimate)> = Vec::new();
    for (index, set) in analysis.sets(level).iter().enumerate() {
        match groups.iter().position(|group| level == Level::Sources && group.sources.contains(&index)) {
            Some(group) if groups[group].sources[0] == index => {
                parts.push((&groups[group].name, first.estimate(Level::Groups, group)))
            }
            Some(_) => {}
            None => parts.push((&set.name, first.estimate(level, index))),
        }
    }
    let largest = order(&parts.iter().map(|(_, estimate)| -estimate.mean).collect::<Vec<_>>());
    let largest: Vec<String> = largest
        .into_iter()
        .take(2)
        .map(|part| format!("{} from {}", interval(parts[part].1), parts[part].0))
        .collect();
    let mut summary = format!(
        "{} of {} is {}, with {} intervals.",
        if first.name == "mixture" { "The mixture".to_owned() } else { format!("Mixture {}", first.name) },
        analysis.input.counted(first.fish.len()),
        joined(&largest),
        percent(analysis.level)
    );
    if analysis.outcomes.len() > 1 {
        summary += &format!(" It is the first of {} mixtures.", analysis.outcomes.len());
    }
    if !groups.is_empty() {
        let group = &groups[argmax(&means(first, Level::Groups))];
        let more = match groups.len() - 1 {
            0 => String::new(),
            more => format!(", nor the sources of {}", counted(more, "other group", "other groups")),
        };
        summary += &format!(
            " The baseline cannot tell {} apart{more}: report them together.",
            group.listed(&analysis.input.names)
        );
    }
    if has_converged(analysis) == Some(false) {
        let mut shares = analysis.outcomes.iter().flat_map(|outcome| &outcome.shares[level as usize]);
        summary += if shares.all(|share| share.diagnostics.has_converged()) {
            " The chains have converged for the reporting units, but not for every source."
        } else {
            " The chains have not converged."
        };
    }
    summary
}

pub fn facts(analysis: &Analysis) -> Vec<(String, String)> {
    let whole = |count: usize| Format::Whole.write(count as f64);
    let facts = [
        (
            if analysis.input.is_table() { "Objects counted" } else { "Fish counted" },
            Some(whole(counted_fish(analysis))),
        ),
        ("Sources", Some(whole(analysis.input.names.len()))),
        ("Fit no sampled source", flagged(analysis).map(whole)),
        (
            "Converged",
            has_converged(analysis).map(|converged| if converged { "Yes" } else { "No" }.to_owned()),
        ),
    ];
    facts.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))).collect()
}

pub fn notices(analysis: &Analysis) -> Vec<String> {
    let has_groups = !analysis.sets(Level::Groups).is_empty();
    let caveat = match analysis.method {
        Method::Count => Some(
            "Counting assignments pulls the proportions towards equal, and its intervals leave that bias out.",
        ),
        _ if analysis.input.is_table() => Some(
            "The likelihoods are taken as exact. If they were estimated, the intervals of similar categories are too narrow.",
        ),
        Method::FixedBaseline => {
            Some("The baseline is taken as exact, so the intervals of similar sources are too narrow.")
        }
        Method::Likelihood if has_groups => {
            Some("Maximum likelihood is biased among similar sources, and its intervals leave that bias out.")
        }
        Method::FullBayes if has_groups && analysis.frequencies != Frequencies::Learned => Some(
            "With this choice of `frequencies` every source is estimated on its own, so the intervals of similar sources can be too narrow.",
        ),
        _ => None,
    };
    let untested = matches!(analysis.input.evidence, Evidence::Counts(_))
        .then_some("Fish were not tested for fitting no source, which needs the baseline's genotypes.");
    caveat.into_iter().chain(untested).map(str::to_owned).collect()
}

pub fn methods(analysis: &Analysis) -> String {
    let Analysis { input, method, frequencies, plan, .. } = analysis;
    let sources = counted(input.names.len(), "source", "sources");
    let baseline = match &input.evidence {
        Evidence::Fish(data) => baseline_methods(data, *frequencies),
        Evidence::Counts(counts) => {
            format!(
                "The baseline held the allele counts of {sources} at {}. {}",
                counted(counts.loci.len(), "locus", "loci"),
                frequencies.methods()
            )
        }
        Evidence::Likelihoods(..) => {
            format!("Each object's likelihoods under {sources} were taken as known.")
        }
    };
    let how = match method {
        Method::FullBayes => {
            "jointly with the allele frequencies (Pella and Masuda 2001), under a Dirichlet(1/K) prior for K sources"
        }
        Method::FixedBaseline => {
            "with the likelihoods held fixed, under a Dirichlet(1/K) prior for K sources (Moran and Anderson 2019)"
        }
        Method::Confusion => {
            "from each fish's most likely source, jointly with a confusion matrix tallied from baseline fish held out with their families"
        }
        Method::Likelihood => "by conditional maximum likelihood (Millar 1987)",
        Method::Count => "by counting assignments to the most likely source",
    };
    let mut text = format!(
        "{baseline} In Riffle, the proportions among {} were estimated {how}.",
        input.counted(counted_fish(analysis))
    );
    if *method == Method::FullBayes
        && *frequencies == Frequencies::Learned
        && !analysis.sets(Level::Groups).is_empty()
    {
        text += &format!(
            " Sources between which fish would be assigned correctly less than {} of the time were pooled, and each pool's share was \
             divided by an errors-in-variables model of allele frequencies.",
            percent(Groups::LEAST_ACCURACY)
        );
    }
    let level = percent(analysis.level);
    text += &match analysis
        .outcomes
        .iter()
        .filter_map(|outcome| outcome.convergence)
        .reduce(|one, other| (one.0.worst(other.0), one.1.max(other.1)))
    {
        Some((worst, sweeps)) => format!(
            " Intervals are equal-tailed at {level}, from {} of up to {}, the first fifth discarded{}.",
            counted(plan.chains, "chain", "chains"),
            counted(sweeps, "sweep", "sweeps"),
            if worst.r_hat.is_nan() {
                String::new()
            } else {
                format!(
                    " (rank-normalised R-hat at most {}, effective sample size at least {}; Vehtari et al. 2021)",
                    Format::Fixed(3).write(worst.r_hat),
                    Format::Fixed(0).write(worst.bulk_ess.min(worst.tail_ess))
                )
            }
        ),
        None => format!(
            " Intervals are bootstrap percentiles at {level}, from {} of the mixture{}.",
            counted(plan.resamples.next_multiple_of(plan.chains), "resample", "resamples"),
            if *method == Method::Likelihood && !input.is_table() {
                " and of the baseline's gene copies"
            } else {
                ""
            }
        ),
    };
    if let Some(strangers) = &analysis.screened.strangers {
        text += &format!(
            " Fish that fitted no sampled source at a false discovery rate of {} (Benjamini and Hochberg 1995) were {}.",
            percent(strangers.rate),
            if strangers.are_dropped { "left out" } else { "flagged and kept" }
        );
    }
    text
}

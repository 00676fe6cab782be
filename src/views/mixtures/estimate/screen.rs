//! Which of a mixture's fish are counted, and which fit no sampled source.

use std::rc::Rc;

use super::input::{Evidence, Input};
use crate::{
    Error, Result,
    assignment::{
        exclusion::Scope,
        predictive::Predictive,
        scores::{Scores, is_possible},
    },
    figure::percent,
    genetics::loci_typed,
    stats::discoveries::discoveries,
    views::{
        Choice, Kind, Parameter, Parameters, Runner, SEED,
        baseline::{flag_notices, per_source},
        cache,
        data::{self, Data},
    },
    words::joined,
};

pub const STRANGERS: Parameter = Parameter::new(
    "strangers",
    "Fish that fit no source",
    "flag",
    Kind::Choice(&[
        Choice::new("flag", "Flag and count them"),
        Choice::new("drop", "Leave them out"),
        Choice::new("skip", "Do not test"),
    ]),
)
.help("A fish from an unsampled source counts towards the sampled ones that it most resembles.");
pub const FALSE_DISCOVERIES: Parameter =
    Parameter::number("false_discoveries", "False discovery rate", "0.05", 0.001, 0.5)
        .when("strangers", &["flag", "drop"])
        .help("The share of flagged fish that may be true residents.");

/// The test of every fish for coming from any sampled source.
pub struct Strangers {
    pub p_values: Vec<f64>,
    pub flagged: Vec<bool>,
    pub rate: f64,
    pub are_dropped: bool,
}

pub struct Screened {
    /// The name of each mixture that has fish to count, and those fish.
    pub mixtures: Vec<(String, Vec<usize>)>,
    pub strangers: Option<Strangers>,
    pub notices: Vec<String>,
}

/// What is kept of the tests while other settings change.
struct Tested {
    any_source: Vec<f64>,
    heterozygosity: Vec<f64>,
}

struct Screen<'a> {
    input: &'a Input,
    is_counted: Vec<bool>,
    notices: Vec<String>,
}

impl Screen<'_> {
    /// Names the fish that `are` something, as in "`predicate`: 3 fish (A, B and C)", and gives them.
    fn name(&mut self, are: &dyn Fn(usize) -> bool, predicate: &str) -> Vec<usize> {
        let found: Vec<usize> =
            (0..self.is_counted.len()).filter(|&fish| self.is_counted[fish] && are(fish)).collect();
        let names: Vec<&String> = found.iter().map(|&fish| &self.input.mixture().fish[fish].id).collect();
        if !found.is_empty() {
            self.notices.push(format!(
                "{predicate}: {} ({}).",
                self.input.counted(found.len()),
                joined(&names)
            ));
        }
        found
    }

    fn leave_out(&mut self, are: &dyn Fn(usize) -> bool, reason: &str) {
        self.name(are, &format!("Left out, {reason}"))
            .into_iter()
            .for_each(|fish| self.is_counted[fish] = false);
    }
}

pub async fn screen(
    input: &Input,
    scores: &Scores,
    parameters: &Parameters,
    runner: &Runner,
) -> Result<Screened> {
    let (mixture, collections) = (input.mixture(), input.mixture().collections());
    let mut screen = Screen { input, is_counted: vec![true; mixture.fish.len()], notices: Vec::new() };
    let mut impossible = "as impossible in every category";
    if !input.is_table() {
        screen.leave_out(&|fish| loci_typed(mixture.genotypes.fish(fish)) == 0, "for having no genotype");
        impossible = "as impossible in every source while `frequencies` leaves sampling zeros untreated";
    }
    screen.leave_out(&|fish| !is_possible(scores.fish(fish)), impossible);

    if let Some(panel) = input.panel().filter(|_| parameters.text(&data::DUPLICATES) == "once") {
        let groups: Vec<_> =
            collections.iter().map(|(_, fish)| mixture.genotypes.select(fish.iter().copied())).collect();
        let mut is_copy = vec![false; mixture.fish.len()];
        for found in data::find_duplicates(panel, &groups.iter().collect::<Vec<_>>(), runner).await {
            // A fish caught in two mixtures belongs to both.
            is_copy[collections[found.copy.group].1[found.copy.fish]] |=
                found.copy.group == found.original.group;
        }
        screen.leave_out(
            &|fish| is_copy[fish],
            "as a second sample of a fish in the same mixture (see `duplicates`)",
        );
    }

    let mut strangers = None;
    if let (Evidence::Fish(data), choice @ ("flag" | "drop")) = (&input.evidence, parameters.text(&STRANGERS))
    {
        let (tested, rate) = (test(data, parameters, runner).await, parameters.number(&FALSE_DISCOVERIES));
        let p_values = tested
            .any_source
            .iter()
            .zip(&screen.is_counted)
            .map(|(&p_value, &is_counted)| if is_counted { p_value } else { f64::NAN });
        let p_values: Vec<f64> = p_values.collect();
        let (flagged, are_dropped) = (discoveries(&p_values, rate), choice == "drop");
        let fit = format!("no sampled source, at a false discovery rate of {}", percent(rate));
        if are_dropped {
            screen.leave_out(&|fish| flagged[fish], &format!("for fitting {fit}"));
        } else {
            screen
                .name(&|fish| flagged[fish], &format!("Still counted (see `strangers`), but fitting {fit}"));
        }
        screen.notices.extend(flag_notices(&mixture.fish.iter().collect::<Vec<_>>(), &tested.heterozygosity));
        strangers = Some(Strangers { p_values, flagged, rate, are_dropped });
    }

    let counted = |(name, mut fish): (&str, Vec<usize>)| {
        fish.retain(|&fish| screen.is_counted[fish]);
        (name.to_owned(), fish)
    };
    let (mixtures, empty): (Vec<_>, Vec<_>) =
        collections.into_iter().map(counted).partition(|(_, fish)| !fish.is_empty());
    if mixtures.is_empty() {
        let message = format!(
            "Nothing is left of the mixture to estimate proportions from. {}",
            screen.notices.join(" ")
        );
        return Err(Error::new(message.trim_end()).at(data::MIXTURE.name));
    }
    if !empty.is_empty() {
        let names: Vec<String> = empty.into_iter().map(|(name, _)| name).collect();
        screen.notices.push(format!("Nothing is left to count in {}.", joined(&names)));
    }
    Ok(Screened { mixtures, strangers, notices: screen.notices })
}

async fn test(data: &Data, parameters: &Parameters, runner: &Runner) -> Rc<Tested> {
    let key = data.digest ^ parameters.digest(&[SEED]);
    if let Some(tested) = cache::get(key) {
        return tested;
    }
    runner.stage("Learning what residents look like", 0.3..0.3).await;
    let (predictive, fish) = (Predictive::fit_on(runner, &data.baseline, 0.0).await, &data.mixture.genotypes);
    runner.stage("Looking for fish that fit no source", 0.3..0.4).await;
    let tests =
        predictive.test_on(runner, fish, Scope::Best, per_source(data, 6000, 100), parameters.seed()).await;
    cache::keep(key, Tested { any_source: tests.any_source, heterozygosity: tests.heterozygosity })
}

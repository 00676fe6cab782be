//! Every view, over the whole range of every parameter: a whole report, or a refusal that names one.

use rand::{RngExt, seq::IndexedRandom};
use riffle::{
    stats::random::{Random, stream},
    views::{self, Input, Job, Kind, Limits, Parameter, Parameters, Report, Step, View},
};

use crate::every_view::{EFFORT, assert_whole, brief};

const DESIGNS: [&str; 8] = ["1x1", "1x40", "2x2h", "1x20+3x1", "3x1", "1000x1", "1x1000", "500x2h"];

/// An end of the range or a place within it. Counts stop at `ceiling` times their default, and each
/// order of magnitude of them is as likely.
fn any_number(random: &mut Random, limits: Limits, default: &str, ceiling: f64) -> String {
    if !limits.integer {
        let within = random.random_range(limits.min..=limits.max);
        return [limits.min, limits.max, within, within].choose(random).unwrap().to_string();
    }
    let usual = default.split(',').filter_map(|text| text.parse().ok()).fold(limits.min.max(2.0), f64::max);
    let max = limits.max.min(ceiling * usual);
    let within = random.random_range(limits.min.ln_1p()..=max.ln_1p()).exp_m1().round();
    [limits.min, max, within, within].choose(random).unwrap().to_string()
}

fn any_value(random: &mut Random, parameter: &Parameter, ceiling: f64) -> Option<String> {
    let several = |random: &mut Random, one: &dyn Fn(&mut Random) -> String| {
        (0..random.random_range(1..=3)).map(|_| one(random)).collect::<Vec<_>>().join(",")
    };
    Some(match parameter.kind {
        Kind::Number(limits) => any_number(random, limits, parameter.default, ceiling),
        Kind::Numbers(limits) => {
            several(random, &|random| any_number(random, limits, parameter.default, ceiling))
        }
        Kind::Choice(choices) | Kind::File(choices) => choices.choose(random)?.value.to_owned(),
        Kind::Choices(choices) => several(random, &|random| choices.choose(random).unwrap().value.to_owned()),
        Kind::Toggle => random.random::<bool>().to_string(),
        Kind::Texts if parameter.name == "designs" => {
            let designs = if ceiling.is_finite() { &DESIGNS[..5] } else { &DESIGNS };
            several(random, &|random| designs.choose(random).unwrap().to_string())
        }
        Kind::Grid => {
            let (rows, columns) = (random.random_range(1..5), random.random_range(1..6));
            let mut row = |_| {
                (0..columns)
                    .map(|_| *["0", "0", "1", "40", "100000"].choose(random).unwrap())
                    .collect::<Vec<_>>()
                    .join(",")
            };
            (0..rows).map(&mut row).collect::<Vec<_>>().join(";")
        }
        _ => return None,
    })
}

/// The result; or, of a run that is not over in so many `steps`, the first preview after them.
fn run_for(view: &View, inputs: &[(&str, Input)], steps: usize) -> riffle::Result<Report> {
    let mut job = Job::new(view, Parameters::resolve(view, inputs)?);
    for step in 0.. {
        if let Step::Done(report) = job.step() {
            return report;
        }
        if let Some(preview) = (step > steps).then(|| job.preview()).flatten() {
            return Ok(preview);
        }
    }
    unreachable!()
}

fn survive(trials: usize, ceiling: f64, steps: usize) {
    let mut failures = Vec::new();
    for (index, view) in views::all().enumerate() {
        let start = brief(view);
        for trial in 0..trials {
            let (random, mut changes) = (&mut stream(1, &[index, trial]), Vec::new());
            for parameter in view.all_parameters().filter(|parameter| !EFFORT.contains(&parameter.name)) {
                // Most changes to how a file is read only get it refused.
                if random.random_bool(if parameter.section.starts_with("Reading") { 0.03 } else { 0.3 }) {
                    changes.extend(any_value(random, parameter, ceiling).map(|text| (parameter.name, text)));
                }
            }
            let changed = changes.iter().map(|(name, text)| (*name, text.into()));
            let inputs: Vec<_> = start.iter().cloned().chain(changed).collect();
            let context = format!("{} {changes:?}", view.name);
            let check = std::panic::AssertUnwindSafe(|| match run_for(view, &inputs, steps) {
                Ok(report) => assert_whole(&report, &context),
                Err(error) => assert!(error.parameter.is_some(), "{context}: \"{error}\" names no parameter"),
            });
            if std::panic::catch_unwind(check).is_err() {
                failures.push(context);
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn near_the_defaults() {
    survive(10, 2.0, 500);
}

#[test]
fn over_the_whole_range() {
    survive(3, f64::INFINITY, 20);
}

#[test]
fn every_count_at_its_limit_is_refused_before_any_task() {
    for view in views::all().filter(|view| {
        view.all_parameters().any(|own| EFFORT.contains(&own.name))
            && !view.all_parameters().any(|own| own.required)
    }) {
        let largest = |parameter: &Parameter| match parameter.kind {
            Kind::Number(Limits { max, integer: true, .. })
            | Kind::Numbers(Limits { max, integer: true, .. }) => Some((parameter.name, max.into())),
            _ => None,
        };
        let inputs: Vec<_> = view.all_parameters().filter_map(largest).collect();
        let mut job = Job::new(view, Parameters::resolve(view, &inputs).unwrap());
        while job.status().round == 0 {
            if let Step::Done(result) = job.step() {
                assert!(result.is_err_and(|error| error.parameter.is_some()), "{}", view.name);
                break;
            }
        }
        assert_eq!(job.status().round, 0, "{} began", view.name);
    }
}

mod calibration {
    #[test]
    #[ignore = "takes minutes"]
    fn many_settings() {
        super::survive(40, 2.0, 500);
        super::survive(25, f64::INFINITY, 20);
    }
}

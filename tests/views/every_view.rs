use rand::{RngExt, seq::IndexedRandom};
use riffle::{
    figure::Theme,
    stats::random::{Random, stream},
    views::{self, Input, Job, Kind, Limits, Parameter, Parameters, Report, Step, View},
    work::Executor,
};

/// The parameters that only say how long to simulate.
const EFFORT: [&str; 5] = ["sets", "replicates", "studies", "splits", "sweeps"];

/// A view's example, if it needs one, at the least effort it allows.
fn brief(view: &View) -> Vec<(&'static str, Input)> {
    let needs_files = view.all_parameters().any(|parameter| parameter.required);
    let mut inputs = view.example.filter(|_| needs_files).map(|example| example()).unwrap_or_default();
    for parameter in view.all_parameters().filter(|parameter| EFFORT.contains(&parameter.name)) {
        if let Kind::Number(limits) = parameter.kind {
            inputs.push((parameter.name, limits.min.max(2.0).into()));
        }
    }
    inputs
}

fn assert_whole(report: &Report, context: &str) {
    let says_nothing = |text: &str| text.contains("NaN") || text.contains(" – ") || text.contains("–%");
    assert!(!report.summary.is_empty() && !says_nothing(&report.summary), "{context}: {}", report.summary);
    for figure in &report.figures {
        assert!(figure.lay_out(330.0, false).target_count() > 0, "{context}: {} is empty", figure.name);
        assert!(!figure.svg(720.0, Theme::Dark).contains("NaN"), "{context}: {}", figure.name);
    }
}

fn everything(report: &Report) -> String {
    format!("{report:?}")
}

#[test]
fn declarations_are_consistent() {
    for view in views::all() {
        let names: Vec<_> = view.all_parameters().map(|parameter| parameter.name).collect();
        for (index, parameter) in view.all_parameters().enumerate() {
            let context = format!("{} {}", view.name, parameter.name);
            assert!(!names[..index].contains(&parameter.name), "{context} is declared twice");
            assert!(
                !["view", "theme", "controls", "figures", "v", "id", "title"].contains(&parameter.name),
                "{context}"
            );
            assert!(!parameter.help.is_empty(), "{context} has no help");
            if let (Some((from, to, _)), Kind::Number(limits)) = (parameter.slider, parameter.kind) {
                assert!(limits.min <= from && from < to && to <= limits.max, "{context}");
            }
        }
    }
}

#[test]
fn presets_and_examples_run() {
    for view in views::all() {
        let presets = view
            .presets
            .iter()
            .map(|preset| preset.values.iter().map(|&(name, text)| (name, text.into())).collect());
        for mut inputs in presets.chain(view.example.map(|example| example())) {
            inputs.extend(brief(view));
            let report =
                views::run(view.name, &inputs).unwrap_or_else(|error| panic!("{}: {error}", view.name));
            assert_whole(&report, view.name);
        }
    }
}

/// Runs a view as badly timed workers would: its tasks lent in twos and returned last first, with
/// previews in between.
fn run_lent(view: &View, inputs: &[(&str, Input)]) -> Report {
    let mut job = Job::new(view, Parameters::resolve(view, inputs).unwrap());
    loop {
        if let Step::Done(report) = job.step() {
            return report.unwrap();
        }
        let (mut executor, mut outputs): (Option<Executor>, _) = (None, Vec::new());
        while let Some(loan) = job.lend(2, executor.is_none()) {
            executor = loan.task.map(|(entry, task)| entry(&task)).or(executor);
            outputs.push(executor.as_ref().unwrap()(&loan.inputs));
        }
        while let Some(returned) = outputs.pop() {
            job.accept(returned);
            job.preview();
        }
    }
}

#[test]
fn lending_tasks_changes_nothing() {
    for view in views::all() {
        let inputs = brief(view);
        let alone = views::run(view.name, &inputs).unwrap();
        views::cache::clear();
        assert!(everything(&run_lent(view, &inputs)) == everything(&alone), "{}", view.name);
    }
}

/// An end of the range or a place within it. Sizes stop at `ceiling` times their default.
fn any_number(random: &mut Random, limits: Limits, default: &str, ceiling: f64) -> String {
    let usual = default.split(',').filter_map(|text| text.parse().ok()).fold(limits.min.max(2.0), f64::max);
    let max = if limits.integer { limits.max.min(ceiling * usual) } else { limits.max };
    let within = random.random_range(limits.min..=max);
    let number = *[limits.min, max, within, within].choose(random).unwrap();
    if limits.integer { number.round() } else { number }.to_string()
}

fn any_value(random: &mut Random, parameter: &Parameter, ceiling: f64) -> Option<String> {
    Some(match parameter.kind {
        Kind::Number(limits) | Kind::Numbers(limits) => {
            any_number(random, limits, parameter.default, ceiling)
        }
        Kind::Choice(choices) | Kind::Choices(choices) | Kind::File(choices) => {
            choices.choose(random)?.value.to_owned()
        }
        Kind::Toggle => random.random::<bool>().to_string(),
        Kind::Texts if parameter.name == "designs" => {
            ["1x1", "1x40", "2x2h", "1x20+3x1", "3x1"].choose(random)?.to_string()
        }
        _ => return None,
    })
}

fn survive_random_settings(trials: usize, ceiling: f64) {
    let mut failures = Vec::new();
    for (index, view) in views::all().enumerate() {
        let start = brief(view);
        for trial in 0..trials {
            let mut random = stream(1, &[index, trial]);
            let mut changes = Vec::new();
            for parameter in view.all_parameters().filter(|parameter| !EFFORT.contains(&parameter.name)) {
                if random.random_bool(0.3) {
                    changes.extend(
                        any_value(&mut random, parameter, ceiling).map(|text| (parameter.name, text)),
                    );
                }
            }
            let inputs: Vec<_> = start
                .iter()
                .cloned()
                .chain(changes.iter().map(|(name, text)| (*name, text.into())))
                .collect();
            let context = format!("{} {changes:?}", view.name);
            let check = std::panic::AssertUnwindSafe(|| match views::run(view.name, &inputs) {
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
fn random_settings_give_a_whole_report_or_a_refusal() {
    survive_random_settings(12, 2.0);
}

mod calibration {
    #[test]
    #[ignore = "takes minutes"]
    fn many_random_settings_give_a_whole_report_or_a_refusal() {
        super::survive_random_settings(80, 8.0);
    }
}

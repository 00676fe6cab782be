use riffle::{
    figure::Theme,
    views::{self, Input, Job, Kind, Parameters, Report, Step, View},
    work::Executor,
};

/// The parameters that only say how long to simulate.
pub const EFFORT: [&str; 5] = ["sets", "replicates", "studies", "splits", "sweeps"];

/// A view's example, if it needs one, at the least effort it allows.
pub fn brief(view: &View) -> Vec<(&'static str, Input)> {
    let needs_files = view.all_parameters().any(|parameter| parameter.required);
    let mut inputs = view.example.filter(|_| needs_files).map(|example| example()).unwrap_or_default();
    for parameter in view.all_parameters().filter(|parameter| EFFORT.contains(&parameter.name)) {
        if let Kind::Number(limits) = parameter.kind {
            inputs.push((parameter.name, limits.min.max(2.0).into()));
        }
    }
    inputs
}

pub fn assert_whole(report: &Report, context: &str) {
    let says_nothing = |text: &str| text.contains("NaN") || text.contains(" – ") || text.contains("–%");
    assert!(!report.summary.is_empty() && !says_nothing(&report.summary), "{context}: {}", report.summary);
    let texts = report.facts.iter().map(|fact| &fact.1).chain(&report.notices).chain([&report.methods]);
    texts.for_each(|text| assert!(!text.contains("NaN"), "{context}: {text}"));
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

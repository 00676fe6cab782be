//! `check-baseline` and `assign`, from files to tables.

use riffle::{
    formats::{GenotypeFile, write},
    genetics::{Baseline, Call, Genotypes},
    stats::random::stream,
    views::{self, Cell, File, Input, Report},
};

use crate::study::{STUDY, Study};

/// A baseline with sources named `A`, `B` and so on, and each set of `fresh` fish as a collection.
pub fn files(baseline: &Baseline, fresh: &[Genotypes]) -> Vec<(&'static str, Input)> {
    let names: Vec<String> = ('A'..='Z').map(String::from).collect();
    let sources: Vec<_> = names.iter().map(|name| (name.as_str(), name.as_str())).collect();
    let reference = GenotypeFile::from_baseline(baseline, &sources);
    let mut mixture = reference.select(&[]);
    for (fish, name) in fresh.iter().zip(&names) {
        mixture.add_population(&format!("from{name}"), fish, true);
    }
    let file = |file: &GenotypeFile| File::new("fish.csv", write::rubias(file)).into();
    vec![("baseline", file(&reference)), ("mixture", file(&mixture))]
}

pub fn numbers(report: &Report, table: &str, column: &str) -> Vec<f64> {
    let table = report.table(table).unwrap();
    (0..table.rows()).map(|row| table.cell(row, column).number()).collect()
}

fn run(view: &str, files: &[(&'static str, Input)], settings: &[(&'static str, &str)]) -> Report {
    let settings = settings.iter().map(|&(name, value)| (name, value.into()));
    views::run(view, &files.iter().cloned().chain(settings).collect::<Vec<_>>()).unwrap()
}

fn example(view: &str, settings: &[(&'static str, &str)]) -> Report {
    run(view, &views::find(view).unwrap().example.unwrap()(), settings)
}

#[test]
fn the_example_baseline_flatters_itself_unless_families_are_left_out() {
    let report = example("check-baseline", &[]);
    let copies = report.table("sources").unwrap().lookup(&[("source", "Cedar")], "effective_copies");
    assert!((copies - 160.0 / 11.0).abs() < 1e-9);
    let rate = |method| report.table("accuracy").unwrap().lookup(&[("method", method)], "rate");
    let rates = ["leave-family-out", "expected", "leave-one-out", "naive"].map(rate);
    assert!(rates.is_sorted(), "{rates:?}");
    assert_eq!(report.table("families").unwrap().rows(), 240);
}

#[test]
fn the_example_catch_shows_its_strangers_and_its_bad_samples() {
    let report = example("assign", &[]);
    let fish = report.table("individuals").unwrap();
    let cells = |prefix: &str, column: &str| -> Vec<Cell> {
        let rows = (0..fish.rows()).filter(|&row| fish.cell(row, "individual").text().starts_with(prefix));
        rows.map(|row| fish.cell(row, column)).collect()
    };
    assert_eq!(cells("two_in_one", "flag"), [Cell::Text("contaminated")]);
    assert_eq!(cells("other_species", "flag"), [Cell::Text("wrong-species")]);
    assert!(
        cells("from_Unsampled", "excluded").iter().filter(|&&cell| cell == Cell::Flag(true)).count() > 14
    );
    assert_eq!(report.table("scores").unwrap().rows(), 240 * 6);
    for table in ["sources", "units"] {
        assert_eq!(numbers(&report, table, "best").iter().sum::<f64>(), 240.0);
        assert!((numbers(&report, table, "share").iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn equal_priors_give_the_normalised_likelihoods() {
    let report = example("assign", &[("prior", "equal"), ("frequencies", "rannala-mountain")]);
    let scores = numbers(&report, "scores", "log_likelihood");
    for (scores, probability) in scores.chunks(6).zip(numbers(&report, "individuals", "probability")) {
        let likelihoods = || scores.iter().map(|score| score.exp());
        assert!((likelihoods().fold(0.0, f64::max) / likelihoods().sum::<f64>() - probability).abs() < 1e-9);
    }
}

#[test]
fn each_collection_has_its_own_prior() {
    let (baseline, fresh) = Study { fst: 0.02, ..STUDY }.simulate(&mut stream(1, &[]), 100);
    let right = |prior| {
        let report = run("assign", &files(&baseline, &fresh[..3]), &[("prior", prior)]);
        let fish = report.table("individuals").unwrap();
        (0..300)
            .filter(|&row| {
                fish.cell(row, "collection").text().ends_with(fish.cell(row, "best_source").text())
            })
            .count()
    };
    assert!(right("equal") < 260 && right("mixture") > 285);
}

#[test]
fn a_fish_without_calls_has_no_source() {
    let (baseline, mut fresh) = STUDY.simulate(&mut stream(1, &[]), 5);
    fresh[0].fish_mut(0).fill(Call::MISSING);
    let report = run("assign", &files(&baseline, &fresh), &[]);
    let cells = ["best_source", "probability", "p_value_any_source", "loci_typed"];
    let cells = cells.map(|column| report.table("individuals").unwrap().cell(0, column));
    assert_eq!(cells, [Cell::Absent, Cell::Absent, Cell::Absent, Cell::Number(0.0)]);
}

#[test]
fn poor_baselines_get_whole_sentences_and_a_reason() {
    for (design, sources, loci) in
        [("1x1", 1, 20), ("1x1", 2, 20), ("1x12", 3, 20), ("40x1", 1, 20), ("5x2", 2, 3)]
    {
        let (baseline, fresh) = Study { design, sources, loci, ..STUDY }.simulate(&mut stream(1, &[]), 3);
        let files = files(&baseline, &fresh);
        for report in [run("check-baseline", &files[..1], &[]), run("assign", &files, &[])] {
            let text = format!("{} {:?} {}", report.summary, report.facts, report.methods);
            assert!(!text.contains("NaN") && !text.contains('–') && !report.figures.is_empty(), "{text}");
            assert_eq!(
                report.notices.iter().any(|notice| notice.starts_with("Too poor")),
                design.starts_with("1x")
            );
        }
    }
}

#[test]
fn a_job_past_the_limits_is_refused_before_any_search() {
    let table = |fish: usize, sources: usize| {
        let rows = (0..fish).map(|fish| format!("fish{fish},source{},AG,AA\n", fish % sources));
        Input::from(File::new("fish.csv", format!("indiv,collection,L1,L2\n{}", rows.collect::<String>())))
    };
    for (inputs, cause) in [
        ([("baseline", table(5000, 2001)), ("mixture", table(5, 1))], "2,001 sources"),
        (
            [("baseline", table(4000, 2000)), ("mixture", table(25_001, 1))],
            "at most 25,000 fish in the mixture",
        ),
        ([("baseline", table(4000, 2000)), ("mixture", table(3000, 1001))], "at most 1,000 mixtures"),
    ] {
        let view = views::find("assign").unwrap();
        let mut job = views::Job::new(view, views::Parameters::resolve(view, &inputs).unwrap());
        let error = loop {
            if let views::Step::Done(result) = job.step() {
                break result.unwrap_err();
            }
        };
        assert!(error.message.contains(cause) && job.status().round == 0, "{error}");
    }
}

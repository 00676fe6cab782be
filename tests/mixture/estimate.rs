//! `estimate-mixture`, and `mixture-coverage` on a file.

use riffle::{
    formats::{Format, GenotypeFile, Locus, write},
    genetics::{Genotypes, Panel, simulate},
    stats::random::stream,
    views::{File, Input, Report, find},
};

use crate::simulated::run_with;

const METHODS: [&str; 5] = ["full-bayes", "fixed-baseline", "confusion", "likelihood", "count"];
const HEADER: &str = "sample_type,repunit,collection,indiv,a,a.1,b,b.1\n";

fn text(parameter: &'static str, text: &str) -> (&'static str, Input) {
    (parameter, File::new("file.csv", text).into())
}

/// Two sources that differ, and a third of one fish.
fn baseline() -> (&'static str, Input) {
    let fish =
        (0..12).map(|fish| format!("reference,N,North,n{fish},1,1,1,2\nreference,S,South,s{fish},2,2,2,2\n"));
    text("baseline", &format!("{HEADER}{}reference,S,Lone,lone,1,2,1,1\n", fish.collect::<String>()))
}

fn example() -> Vec<(&'static str, Input)> {
    find("assign").unwrap().example.unwrap()()
}

fn mean(report: &Report, source: &str) -> f64 {
    report.table("proportions").unwrap().lookup(&[("source", source)], "mean")
}

pub fn assert_sums_to_one(report: &Report) {
    let sum = |table: &str, column: &str| {
        let table = report.table(table).unwrap();
        (0..table.rows()).map(|row| table.cell(row, column).number()).sum::<f64>()
    };
    assert!((sum("proportions", "mean") - 1.0).abs() < 1e-4 && (sum("units", "mean") - 1.0).abs() < 1e-4);
    assert!(sum("proportions", "lower").is_finite() && sum("proportions", "upper").is_finite());
}

#[test]
fn every_method_finds_the_examples_largest_stock() {
    for method in METHODS {
        let report =
            run_with("estimate-mixture", &format!("method={method}&sweeps=300&resamples=40"), &example())
                .unwrap();
        assert_sums_to_one(&report);
        assert!((0.2..0.42).contains(&mean(&report, "Alder")), "{method}");
        let origins = report.table("origins").unwrap();
        assert!(
            ((0..6).map(|row| origins.cell(row, "probability").number()).sum::<f64>() - 1.0).abs() < 1e-6
        );
    }
}

#[test]
fn strangers_are_flagged_and_stay_unless_dropped() {
    let (panel, random) = (Panel::uniform(100, 2), &mut stream(1, &[]));
    let ancestral = simulate::ancestral_frequencies(random, &panel);
    let mut file =
        GenotypeFile::new(Format::TwoColumn, Locus::numbered(&panel), Genotypes::new(100), Vec::new());
    for (name, sampled, caught) in [("A", 80, 100), ("B", 80, 60), ("C", 80, 20), ("Unsampled", 0, 20)] {
        let frequencies = simulate::drift(random, &panel, &ancestral, 0.2);
        file.add_population(name, &simulate::unrelated(random, &panel, &frequencies, sampled), false);
        let fish = file.add_population(
            &format!("from_{name}"),
            &simulate::unrelated(random, &panel, &frequencies, caught),
            true,
        );
        fish.iter_mut().for_each(|fish| fish.population = "Catch".into());
    }
    let counts = ["flag", "drop"].map(|choice| {
        let report = run_with(
            "estimate-mixture",
            &format!("strangers={choice}&sweeps=50"),
            &[text("baseline", &write::rubias(&file))],
        )
        .unwrap();
        let fish = report.table("individuals").unwrap();
        let having = |column| (0..fish.rows()).filter(move |&row| fish.cell(row, column) == true.into());
        [
            having("counted").count(),
            having("fits_no_source").count(),
            having("fits_no_source").filter(|&row| row >= 180).count(),
        ]
    });
    let [[all, flagged, strangers], [kept, ..]] = counts;
    assert!(strangers >= 15 && flagged - strangers <= 4, "{counts:?}");
    assert_eq!((all, kept), (200, 200 - flagged));
}

#[test]
fn a_new_allele_and_a_source_of_one_fish_give_finite_results() {
    let mixture = text(
        "mixture",
        &format!(
            "{HEADER}mixture,NA,sea,new,1,3,1,2\nmixture,NA,sea,old,2,2,2,2\nmixture,NA,sea,blank,NA,NA,NA,NA\n"
        ),
    );
    for method in METHODS {
        for frequencies in ["learned", "pella-masuda", "bin-rare", "none"] {
            let settings = format!("method={method}&frequencies={frequencies}&sweeps=100&resamples=20");
            let report = run_with("estimate-mixture", &settings, &[baseline(), mixture.clone()]).unwrap();
            assert_sums_to_one(&report);
            assert_eq!(
                report.notices.iter().any(|notice| notice.contains("impossible")),
                frequencies == "none"
            );
        }
    }
}

#[test]
fn an_empty_mixture_is_refused() {
    for rows in ["", "mixture,NA,sea,blank,NA,NA,NA,NA\n"] {
        let error =
            run_with("estimate-mixture", "", &[baseline(), text("mixture", &format!("{HEADER}{rows}"))])
                .unwrap_err();
        assert_eq!(error.parameter.as_deref(), Some("mixture"), "{error}");
    }
}

#[test]
fn likelihoods_and_their_logarithms_give_one_answer_however_they_are_saved() {
    let plain = "id,year,A,B\nx,2020,0.5,0\ny,2021,0.25,0.5\nz,2021,0.5,0.125\n";
    let logs = "\"\";A;B\n1;-0,693147;-Inf\n2;-1,386294;-0,693147\n3;-0,693147;-2,079442\n";
    let [plain, logs] =
        [plain, logs].map(|table| run_with("estimate-mixture", "", &[text("baseline", table)]).unwrap());
    assert_sums_to_one(&plain);
    assert!(mean(&plain, "A") > 0.6 && (mean(&plain, "A") - mean(&logs, "A")).abs() < 0.01);
}

#[test]
fn a_faulty_table_of_likelihoods_names_the_cause() {
    for (settings, table, cause) in [
        ("", "A,B\n0.5,0.2\n0.1,NA\n0.3,0.4\n", "Line 3"),
        ("", "A,B\n12.5,14.2\n11.1,10.9\n", "`contents`"),
        ("contents=likelihoods", "A,B\n0.5,-0.2\n", "negative"),
        ("method=confusion", "A,B\n0.5,0.2\n", "needs a baseline"),
    ] {
        let error = run_with("estimate-mixture", settings, &[text("baseline", table)]).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn each_mixture_is_estimated_on_its_own() {
    let rows = (0..6).flat_map(|week| {
        (0..10).map(move |fish| format!("{week},{}\n", if fish < week + 2 { "0.9,0" } else { "0,0.9" }))
    });
    let table = text("baseline", &format!("week,A,B\n{}", rows.collect::<String>()));
    let report =
        run_with("estimate-mixture", "method=likelihood&mixture_by=week&contents=likelihoods", &[table])
            .unwrap();
    for week in 0..6 {
        let ours = report
            .table("proportions")
            .unwrap()
            .lookup(&[("mixture", &week.to_string()), ("source", "A")], "mean");
        assert!((ours - f64::from(week + 2) / 10.0).abs() < 1e-6);
    }
}

#[test]
fn coverage_on_a_users_baseline_has_a_row_for_each_source() {
    let report =
        run_with("mixture-coverage", "studies=20&mixture_fish=200&methods=full-bayes", &example()[..1])
            .unwrap();
    assert!(report.table("coverage").unwrap().lookup(&[("source", "Alder")], "rmse") < 0.1);
    assert!(report.table("overall").unwrap().cell(0, "coverage").number() > 0.75);
}

#[test]
fn the_example_converges_and_names_its_sisters() {
    let files = find("estimate-mixture").unwrap().example.unwrap()();
    let summary = run_with("estimate-mixture", "", &files).unwrap().summary;
    assert!(
        summary.contains("cannot tell Alder and Birch apart") && !summary.contains("converged"),
        "{summary}"
    );
}

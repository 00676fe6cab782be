//! Real baselines and mixtures: the Chinook salmon of rubias, and the Akutan files for BAYES.

use riffle::{
    formats::Table,
    views::{File, Input, Report},
};

use crate::{estimate::assert_sums_to_one, simulated::run_with};

const AS_RUBIAS: &str = "families=none&frequencies=rannala-mountain&duplicates=keep&strangers=skip";

#[path = "../support/shared.rs"]
mod support;
use support::shared;

fn file(path: &str) -> Input {
    File::new(path, shared(&format!("data/{path}"))).into()
}

fn chinook(settings: &str) -> Report {
    let files = [
        ("baseline", file("twocol/DERIVED_rubias_chinook.csv")),
        ("mixture", file("twocol/DERIVED_rubias_chinook_mix.csv")),
    ];
    run_with("estimate-mixture", settings, &files).unwrap()
}

/// The largest gap between our units' means and those in a file of rubias's answers.
fn largest_gap(report: &Report, answers: &str) -> f64 {
    let rubias = Table::read(&shared(&format!("reference/peers/{answers}")), "").unwrap();
    let gaps = rubias.numbers(2).unwrap().into_iter().enumerate().map(|(row, mean)| {
        let names = [("mixture", rubias.columns[0].get(row)), ("unit", rubias.columns[1].get(row))];
        (report.table("units").unwrap().lookup(&names, "mean") - mean.unwrap()).abs()
    });
    let largest = gaps.max_by(f64::total_cmp).unwrap();
    println!("{answers}: largest gap {largest:.4}");
    largest
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn fixed_baseline_matches_rubias() {
    assert!(
        largest_gap(
            &chinook(&format!("{AS_RUBIAS}&method=fixed-baseline")),
            "rubias_chinook_mixture_fixed.csv"
        ) < 0.003
    );
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn full_bayes_matches_rubias() {
    assert!(largest_gap(&chinook(AS_RUBIAS), "rubias_chinook_rec1_resampled.csv") < 0.003);
}

fn has_converged(report: &Report) -> bool {
    println!("{}", report.table("convergence").unwrap().csv(0..10));
    report.facts.iter().any(|(label, value)| label == "Converged" && value == "Yes")
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_chinook_mixtures_converge_at_the_defaults() {
    assert!(has_converged(&chinook("")));
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_akutan_files_for_bayes_run() {
    let files =
        [("baseline", "cw172pops43lociBayes.bse"), ("mixture", "17Akutan.mix"), ("control", "17Akutan.ctrl")]
            .map(|(parameter, name)| (parameter, file(&format!("bayes_bse_mix/{name}"))));
    let report = run_with("estimate-mixture", "", &files).unwrap();
    println!("{}\n{}", report.summary, report.notices.join("\n"));
    assert_eq!(report.table("proportions").unwrap().rows(), 172);
    assert_sums_to_one(&report);
    assert!(has_converged(&report));
}

//! The selection lab: its estimators, its published figures, its views and users' files.

mod calibration;
mod corrected;
mod files;
mod fixtures;
mod guards;
mod published_figures;
mod real_data;
mod views;

use riffle::{
    Result,
    views::{File, Input, Report},
};

const ASSAYS: &str = include_str!("../fixtures/selection_assays.csv");
const FITNESS: &str = include_str!("../fixtures/selection_fitness.csv");

fn inputs(query: &str) -> Vec<(&str, Input)> {
    query
        .split('&')
        .filter_map(|pair| pair.split_once('='))
        .map(|(name, value)| (name, value.into()))
        .collect()
}

/// Runs a view with parameters written as in a link.
fn run(view: &str, query: &str) -> Result<Report> {
    riffle::views::run(view, &inputs(query))
}

/// Runs `estimate-selection` on the assays and, if there is one, the fitness file.
fn estimate(files: &[&str], query: &str) -> Result<Report> {
    let mut inputs = inputs(query);
    inputs.extend(
        ["assays", "fitness"]
            .into_iter()
            .zip(files)
            .map(|(name, &text)| (name, File::new(name, text).into())),
    );
    riffle::views::run("estimate-selection", &inputs)
}

/// The corrected gradients with their intervals; NaN if there are none.
fn headline(report: &Report) -> Vec<f64> {
    let read = |term, column| {
        report.table("gradients").unwrap().lookup(&[("analysis", "corrected"), ("term", term)], column)
    };
    ["linear", "quadratic"]
        .iter()
        .flat_map(|term| ["gradient", "se", "p_value"].map(|column| read(term, column)))
        .collect()
}

/// A CSV file with a new `header`, and each row's cells rewritten as any number of lines.
fn rewritten(file: &str, header: &str, rewrite: impl Fn(&[&str]) -> String) -> String {
    let rows = file.lines().skip(1).map(|line| rewrite(&line.split(',').collect::<Vec<_>>()));
    rows.fold(format!("{header}\n"), |text, row| text + &row + "\n")
}

fn number(cell: &str) -> f64 {
    cell.parse().unwrap()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() <= tolerance, "{found} against {expected}");
    }
}

//! The views against "Nonlinear selection on BLUPs and on raw means" (Tidy Ecology, 2026). The fixture
//! holds that tutorial's figures from 10,000 replicates of its own R code, with their standard errors.

use crate::{assert_close, number, run};

const FIGURES: &str = include_str!("../fixtures/selection_figures.csv");
const FIVE: &str = "analyses=blup,raw-mean,calibrated,log-count,first-assay";
const REPLICATES: f64 = 2500.0;

#[test]
fn the_scenarios_and_study_sizes_agree_within_monte_carlo_error() {
    let grid = run("selection-gradients", &format!("{FIVE}&replicates={REPLICATES}")).unwrap();
    let sizes = ["300", "600"].map(|size| {
        (
            size,
            run("selection-tests", &format!("{FIVE}&replicates={REPLICATES}&sizes={size}&selection=none"))
                .unwrap(),
        )
    });
    let grid = grid.table("gradients").unwrap();
    for line in FIGURES.lines().skip(1) {
        let [_, scenario, quantity, value, se] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (analysis, measure) = quantity.split_once('.').unwrap_or(("blup", quantity));
        let analysis = FIVE[9..].split(',').find(|name| name.starts_with(&analysis[..3])).unwrap();
        let found = if let Some((_, report)) = sizes.iter().find(|(size, _)| *size == scenario) {
            let kind = if measure == "rej_ols" { "ordinary" } else { "hc3" };
            report.table("size").unwrap().lookup(&[("analysis", analysis), ("standard_error", kind)], "rate")
        } else {
            let column = match measure {
                "g_mean" => "mean",
                "g_sd" => "sd",
                "rej_ols" => "rejects_ordinary",
                "rej_hc3" => "rejects",
                "cor_nw" => "correlation",
                _ => "truth",
            };
            grid.lookup(&[("scenario", scenario), ("analysis", analysis)], column)
        };
        let tolerance = 4.0 * number(se) * (1.0 + 10_000.0 / REPLICATES).sqrt() + 1e-6;
        assert!((found - number(value)).abs() <= tolerance, "{line}: {found}");
    }
}

#[test]
fn the_checks_of_the_variances_agree() {
    let report =
        run("selection-gradients", "scenarios=fecundity,viability&analyses=blup&checks=true&replicates=2000")
            .unwrap();
    let read = |analysis, variances, column| {
        let keys = [("scenario", "viability"), ("analysis", analysis), ("variances", variances)];
        report.table("checks").unwrap().lookup(&keys, column)
    };
    assert_close(
        &["reml", "moments"].map(|variances| read("first-assay", variances, "among")),
        &[0.3033, 0.3704],
        0.012,
    );
    let first = ["reml", "moments", "true"].map(|variances| read("first-assay", variances, "mean"));
    assert_close(&first, &[-0.2320, -0.1873, -0.1861], 0.05);
    assert_close(&[first[0] - first[2], read("calibrated", "true", "mean")], &[-0.0459, -0.3653], 0.03);
    let inflation = report.table("inflation").unwrap().lookup(&[("scenario", "fecundity")], "inflation");
    assert_close(&[inflation], &[1.344], 0.015);
}

#[test]
fn the_spread_of_scores_agrees() {
    let report = run("score-spread", "").unwrap();
    let table = report.table("spread").unwrap();
    let read = |row, column| table.cell(row, column).number();
    assert_close(
        &[0, 7, 8, 15, 16, 23].map(|row| read(row, "expected")),
        &[1.0, 0.449, 0.37, 0.37, 0.137, 0.305],
        5e-4,
    );
    assert!(
        (0..24).all(|row| (read(row, "simulated") - read(row, "expected")).abs() < 4.0 * read(row, "se"))
    );
}

//! REML, BLUPs and the five published analyses against nlme, lm and sandwich.

use riffle::{
    selection::{
        Study,
        published::{Method, Published},
    },
    views::Report,
};
use serde_json::Value;

use crate::{ASSAYS, FITNESS, assert_close, estimate, number};

const TOLERANCE: f64 = 1e-6;
const BOUNDARY: [&str; 2] = [
    include_str!("../fixtures/selection_boundary_assays.csv"),
    include_str!("../fixtures/selection_boundary_fitness.csv"),
];

fn study([assays, fitness]: [&str; 2]) -> Study {
    let rows: Vec<Vec<&str>> = assays.lines().skip(1).map(|line| line.split(',').collect()).collect();
    let counts = rows.chunk_by(|one, other| one[0] == other[0]).map(<[_]>::len).collect();
    let fitness = fitness.lines().skip(1).map(|line| number(line.split_once(',').unwrap().1)).collect();
    Study::new(counts, rows.iter().map(|row| number(row[2])).collect(), fitness)
}

fn numbers(value: &Value, keys: &str) -> Vec<f64> {
    let each = |value: &Value| value.as_array().cloned().unwrap_or(vec![value.clone()]);
    keys.split(' ').flat_map(|key| each(&value[key])).map(|number| number.as_f64().unwrap()).collect()
}

fn column(report: &Report, table: &str, name: &str) -> Vec<f64> {
    let table = report.table(table).unwrap();
    (0..table.rows()).map(|row| table.cell(row, name).number()).collect()
}

fn assert_analysis(published: &Published, method: Method, expected: &Value) {
    let fit = published.gradients(method).unwrap();
    let ([linear, quadratic], robust) = (fit.ordinary.unwrap(), fit.quadratic);
    let found = [robust.value(), quadratic.se(), quadratic.p_value(0.0), robust.se(), robust.p_value(0.0)];
    assert_close(&found, &numbers(expected, "gradient se_ols p_ols se_hc3 p_hc3"), TOLERANCE);
    let found = [linear.value(), linear.se(), fit.linear.se()];
    assert_close(&found, &numbers(expected, "linear linear_se_ols linear_se_hc3"), TOLERANCE);
}

#[test]
fn the_model_and_five_analyses_match_r() {
    let expected: Value = serde_json::from_str(include_str!("../fixtures/selection.json")).unwrap();
    let study = study([ASSAYS, FITNESS]);
    let published = Published::fit(&study, &[]);
    let (model, moments) = (&published.model, published.moments);
    let found = [model.variances.among, model.variances.within, model.intercept];
    assert_close(&found, &numbers(&expected["nlme"], "va ve mu"), TOLERANCE);
    assert_close(&[moments.among, moments.within], &numbers(&expected["moments"], "va ve"), TOLERANCE);
    assert_close(&[study.link()], &numbers(&expected, "cor_n_fitness"), TOLERANCE);

    let report = estimate(&[ASSAYS, FITNESS], "remove_habituation=false").unwrap();
    for name in ["blup", "pev", "raw_mean"] {
        assert_close(&column(&report, "animals", name), &numbers(&expected["animals"], name), TOLERANCE);
    }
    let analyses = [
        (Method::Blup, "blup", "blup"),
        (Method::RawMean, "raw", "raw-mean"),
        (Method::Calibrated, "cal", "calibrated"),
        (Method::LogCount, "logn", "log-count"),
        (Method::FirstAssay, "first", "first-assay"),
    ];
    for (method, key, name) in analyses {
        let expected = &expected["analyses"][key];
        assert_analysis(&published, method, expected);
        let read = |column| {
            report.table("gradients").unwrap().lookup(&[("analysis", name), ("term", "quadratic")], column)
        };
        let found = ["gradient", "se", "se_ordinary", "p_value"].map(read);
        assert_close(&found, &numbers(expected, "gradient se_hc3 se_ols p_hc3"), TOLERANCE);
    }
}

#[test]
fn the_boundary_is_exact_and_gives_no_gradient() {
    let expected: Value = serde_json::from_str(include_str!("../fixtures/selection_boundary.json")).unwrap();
    let study = study(BOUNDARY);
    let published = Published::fit(&study, &[]);
    let found = [published.model.variances.within, published.model.intercept];
    assert_close(&found, &numbers(&expected["exact_at_boundary"], "ve mu"), TOLERANCE);
    assert_close(&[published.moments.among], &numbers(&expected["moments"], "va"), TOLERANCE);
    assert_analysis(&published, Method::RawMean, &expected["analyses"]["raw"]);
    assert!(
        [Method::Blup, Method::Calibrated, Method::LogCount]
            .iter()
            .all(|&method| published.gradients(method).is_none())
    );

    let report = estimate(&BOUNDARY, "remove_habituation=false").unwrap();
    assert!(report.summary.contains("at or near zero") && report.table("gradients").unwrap().rows() == 0);
    assert!(["blup", "pev"].iter().all(|name| column(&report, "animals", name) == [0.0; 150]));
}

#[test]
fn a_fit_with_covariates_matches_nlme() {
    let expected: Value =
        serde_json::from_str(include_str!("../fixtures/selection_covariates.json")).unwrap();
    let assays = include_str!("../fixtures/selection_covariates.csv");
    let report = estimate(&[assays, FITNESS], "covariates=temperature,observer,sex").unwrap();
    let reml = ["among", "within", "lower", "upper"].map(|name| column(&report, "repeatability", name)[0]);
    assert_close(&reml, &numbers(&expected, "va ve lower upper"), TOLERANCE);
    assert_close(&column(&report, "effects", "effect"), &numbers(&expected, "effects"), TOLERANCE);
    assert_close(&column(&report, "animals", "blup"), &numbers(&expected, "blup"), TOLERANCE);
}

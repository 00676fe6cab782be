//! Accuracy, efficiency and ROC curves against answers computed in R with dplyr, in whole thousandths.

use riffle::{
    hybrids::{Calls, Tally},
    views::{Report, Table, run},
};
use serde_json::Value;

use crate::study::file;

fn report() -> Report {
    run("hybrid-power", &[("posteriors", file(include_str!("../fixtures/hybrids.csv")))]).unwrap()
}

/// A column's numbers in the rows of the group of `case` that have these `texts`.
fn column(table: &Table, case: &Value, texts: &[(&str, &Value)], name: &str) -> Vec<f64> {
    let matches = |&row: &usize| {
        case["pop"] == table.cell(row, "population").text()
            && case["num_loci"] == table.cell(row, "loci").number()
            && texts.iter().all(|(column, text)| **text == table.cell(row, column).text())
    };
    (0..table.rows()).filter(matches).map(|row| table.cell(row, name).number()).collect()
}

fn assert_equal(found: &[f64], expected: &Value, case: &Value) {
    let expected = expected.as_array().unwrap();
    let agrees = |(found, expected): (&f64, &Value)| {
        expected.as_f64().map_or(found.is_nan(), |own| (own - found).abs() < 1e-8)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(agrees), "{found:?} for {case}");
}

#[test]
fn accuracy_and_efficiency_are_exact() {
    let (report, answers): (_, Value) =
        (report(), serde_json::from_str(include_str!("../fixtures/hybrids.json")).unwrap());
    let measures = [
        ("accuracy", "performance", "class", "accuracy", 15),
        ("efficiency", "performance", "class", "efficiency", 15),
        ("collapsed_accuracy", "collapsed", "class", "accuracy", 6),
        ("collapsed_efficiency", "detection", "true_class", "efficiency", 15),
    ];
    for (answer, table, key, name, count) in measures {
        let cases = answers["exact"][answer].as_array().unwrap();
        assert_eq!(cases.len(), count);
        for case in cases {
            assert_equal(
                &column(report.table(table).unwrap(), case, &[(key, &case["category"])], name),
                &case["value"],
                case,
            );
        }
    }
}

#[test]
fn roc_curves_are_exact() {
    let (report, cases): (_, Vec<Value>) =
        (report(), serde_json::from_str(include_str!("../fixtures/hybrids_roc.json")).unwrap());
    assert_eq!(cases.len(), 60);
    for case in &cases {
        let texts = [("called", &case["focal_hyb_cat"]), ("against", &case["true_hyb_cat"])];
        for (name, answer) in [
            ("threshold", "pthresh"),
            ("true_positive_rate", "true_pos_rate"),
            ("false_positive_rate", "false_pos_rate"),
        ] {
            assert_equal(&column(report.table("roc").unwrap(), case, &texts, name), &case[answer], case);
        }
    }
}

#[test]
fn thresholds_for_a_false_positive_rate_go_finer_near_one() {
    let mut tally = Tally::new(&[true, false]);
    tally.add(0, &[0.003, 0.997]);
    tally.add(1, &[0.0002, 0.9998]);
    let point = tally.threshold_for(Calls::Hybrid, 1, 0, 0.0).unwrap();
    assert_eq!((point.threshold, point.true_positive, point.false_positive), (0.997, 1.0, 0.0));
    let even: Vec<f64> = tally.even_roc(Calls::Hybrid, 1, 0).iter().map(|point| point.threshold).collect();
    assert_eq!(even, [0.0, 1.0]);
}

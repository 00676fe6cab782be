//! The lab's views against the published figures and closed forms, and at their extremes.

use crate::{assert_close, run};

fn of_treatment(query: &str, treatment: &str, column: &str) -> f64 {
    run("zeros", query, &[]).unwrap().table("treatments").unwrap().lookup(&[("treatment", treatment)], column)
}

#[test]
fn the_presets_claim_the_published_sample_sizes() {
    let presets = riffle::views::find("zeros").unwrap().presets;
    let claims = |preset: usize| {
        let query = format!("counts={}", presets[preset].values[0].1);
        ["titterington", "rannala-mountain", "add-one"].map(|name| of_treatment(&query, name, "claimed_fish"))
    };
    assert_eq!([claims(1), claims(2)], [[302.0, 214.0, 102.0], [4020.0, 2850.0, 120.0]]);
}

#[test]
fn spam_keeps_an_allele_from_exactly_the_claimed_size() {
    for alleles in 2..=52_usize {
        let claimed = (alleles * 201).div_ceil(2) as f64;
        let query = |fish: f64| format!("counts=200{}&inflation={}", ",0".repeat(alleles - 1), fish / 100.0);
        assert_eq!(of_treatment(&query(100.0), "titterington", "claimed_fish"), claimed);
        let kept =
            [claimed - 1.0, claimed].map(|fish| of_treatment(&query(fish), "titterington", "spam_count"));
        assert_eq!(kept, [0.0, 1.0], "{alleles} alleles");
    }
}

#[test]
fn the_published_table_bins_d_with_e() {
    for (population, frequency) in [(1, 0.03), (2, 0.07)] {
        let report = run("zeros", &format!("population={population}"), &[]).unwrap();
        for treatment in ["bin-rare", "bin-neighbours"] {
            let found = report
                .table("frequencies")
                .unwrap()
                .lookup(&[("treatment", treatment), ("bin", "d+e")], "frequency");
            assert_close(&[found], &[frequency], 1e-12);
        }
    }
}

#[test]
fn a_faulty_table_is_refused_with_its_cause() {
    let faults = [
        ("counts=1,x", "has \"x\""),
        ("counts=0.75,0.25", "whole number"),
        ("counts=3,1;0,0", "Row 2"),
        ("counts=5", "2 to 52 alleles"),
        ("population=3", "at most 2"),
    ];
    for (query, cause) in faults {
        let error = run("zeros", query, &[]).unwrap_err();
        assert!(error.message.contains(cause) && query.starts_with(&error.parameter.unwrap()), "{query}");
    }
}

#[test]
fn missed_alleles_and_impossible_fish_match_their_closed_forms() {
    // Frequencies are flat Dirichlet, so the chance that a new copy is of a missed allele is a Polya urn's.
    let (alleles, copies, loci) = (20.0, 60.0, 3);
    let missed = alleles * (alleles - 1.0) / ((copies + alleles) * (copies + alleles - 1.0));
    let one_missed_twice = missed * 2.0 / (copies + alleles + 1.0);
    let two_missed =
        missed * (alleles - 1.0) * (alleles - 2.0) / ((copies + alleles + 1.0) * (copies + alleles - 2.0));
    let possible: f64 = 1.0 - 2.0 * missed + one_missed_twice + two_missed;
    let query =
        "fst=0&alleles=20&fish=30&loci=3&stocks=2&other_fish=5&mixture_fish=40&against=fish&studies=600";
    let report = run("zeros-bias", query, &[]).unwrap();
    let untreated = |column| report.table("bias").unwrap().lookup(&[("treatment", "none")], column);
    // Four standard errors.
    assert_close(&[untreated("missed")], &[missed], 0.004);
    assert_close(&[untreated("impossible")], &[1.0 - possible.powi(loci)], 0.022);
}

#[test]
fn untreated_zeros_hide_much_of_a_stock_and_the_default_little() {
    let report = run("zeros-bias", "studies=20&against=fish", &[]).unwrap();
    let bias = |treatment| report.table("bias").unwrap().lookup(&[("treatment", treatment)], "bias");
    assert!(bias("none") < -0.15 && bias("learned").abs() < 0.1, "{} {}", bias("none"), bias("learned"));
}

#[test]
fn both_views_survive_their_extremes() {
    let extremes = [
        ("zeros", "counts=1,0&haploid=true&inflation=10000"),
        ("zeros", "counts=5,5;5,5"),
        ("zeros", "counts=100000,0,0;0,,1;7&population=3"),
        (
            "zeros-bias",
            "studies=1&fish=1&other_fish=1&alleles=60&loci=100&against=fish&mixture_fish=10&stocks=2",
        ),
        ("zeros-bias", "studies=2&alleles=2&loci=1&fst=0.5&share=1&stocks=10"),
        ("zeros-bias", "studies=2&fst=1e-300&share=0.01&mixture_fish=10&against=loci"),
    ];
    for (view, query) in extremes {
        let report = run(view, query, &[]).unwrap();
        assert!(
            !["NaN", "∞", "–"].iter().any(|bad| report.summary.contains(bad)),
            "{query}: {}",
            report.summary
        );
        assert!(
            report
                .figures
                .iter()
                .all(|figure| !figure.svg(360.0, riffle::figure::Theme::Light).contains("NaN"))
        );
    }
}

//! The simulated views at the edges of their parameters.

use crate::run;

const VIEWS: [&str; 5] = ["effective-copies", "null-shift", "exclusion", "wrong-families", "self-assignment"];

#[test]
fn every_view_survives_its_extremes_and_presets() {
    let extremes = [
        "designs=1x1",
        "designs=1x40,2x1h",
        "designs=2x300&loci=10",
        "designs=1000x1&loci=10",
        "fst=0&loci=10&alpha=0.001",
        "fst=0.5&loci=10&alpha=0.5",
        "fst=1e-300&alleles=3&loci=10",
        "fst=0.5&alleles=30&loci=10&designs=3x3",
        "sources=20&loci=10&fresh=10&siblings=1",
        "fish=2&family_size=1000&assumed_size=1000",
        "fish=41&family_size=7&assumed_size=7&relation=half",
        "nulls=predictive&designs=1x5&family_size=40",
        "nulls=true-centre,predraw&fst=0.5&alleles=3&loci=10",
    ];
    for name in VIEWS {
        let view = riffle::views::find(name).unwrap();
        let applies = |pair: &&str| {
            view.all_parameters().any(|parameter| pair.split('=').next() == Some(parameter.name))
        };
        let extremes = extremes.map(|query| query.split('&').filter(applies).collect::<Vec<_>>().join("&"));
        let presets = view
            .presets
            .iter()
            .map(|preset| preset.values.iter().map(|(name, value)| format!("{name}={value}&")).collect());
        for query in extremes.into_iter().chain(presets) {
            let report = run(name, &format!("{query}&sets=1"))
                .unwrap_or_else(|error| panic!("{name}?{query}: {error}"));
            assert!(
                !["NaN", "inf", "–"].iter().any(|bad| report.summary.contains(bad)),
                "{name}?{query}: {}",
                report.summary
            );
            // One family is too poor for the predictive null, which alone leaves no point to draw.
            let says_why = query.contains("nulls=predictive")
                && report.notices.iter().any(|notice| notice.contains("nothing to draw"));
            assert!(!report.figures.is_empty() || says_why, "{name}?{query}");
            assert!(report.tables.iter().all(|table| table.rows() > 0), "{name}?{query}");
        }
    }
}

#[test]
fn too_much_work_is_refused_at_the_parameter_to_lower() {
    let huge = "designs=1000x1,500x2&sources=20&alleles=30";
    for (query, parameter) in [("loci=5000", "loci"), ("loci=50&sets=1000", "sets")] {
        let error = run("exclusion", &format!("{huge}&{query}")).unwrap_err();
        assert!(error.to_string().starts_with(&format!("{parameter} can be at most")), "{error}");
    }
}

#[test]
fn a_design_gives_the_same_figures_whatever_else_is_listed() {
    let size = |designs: &str| {
        let report = run("exclusion", &format!("designs={designs}&sets=2")).unwrap();
        ["posterior", "predictive"]
            .map(|null| report.table("size").unwrap().lookup(&[("design", "8x5"), ("null", null)], "rate"))
    };
    assert_eq!(size("8x5"), size("4x10,8x5"));
}

#[test]
fn siblings_of_baseline_fish_are_excluded_less_and_assigned_better() {
    let rate = |view, table, key, siblings: f64| {
        let report = run(view, &format!("designs=4x10&sets=4&siblings={siblings}")).unwrap();
        report.table(table).unwrap().lookup(&[key], "rate")
    };
    let excluded = |siblings| rate("exclusion", "size", ("null", "posterior"), siblings);
    assert!(excluded(1.0) < 0.1 && excluded(0.0) > 0.5);
    // A fresh sibling is just what leave-one-out holds out.
    let accuracy = |method| rate("self-assignment", "accuracy", ("method", method), 1.0);
    assert!((accuracy("truth") - accuracy("leave-one-out")).abs() < 0.02);
}

#[test]
fn the_shaded_share_is_the_share_of_simulated_residents_excluded() {
    let query = "designs=8x5&nulls=posterior,whole-design,predictive&sets=60";
    let (shifts, counted) = (run("null-shift", query).unwrap(), run("exclusion", query).unwrap());
    for null in ["posterior", "whole-design", "predictive"] {
        let size = |column| counted.table("size").unwrap().lookup(&[("null", null)], column);
        let shaded = shifts.table("shifts").unwrap().lookup(&[("null", null)], "excluded");
        assert!(
            (shaded - size("rate")).abs() < 4.0 * size("se"),
            "{null}: {shaded} against {}",
            size("rate")
        );
    }
}

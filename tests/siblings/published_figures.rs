//! The views against "Siblings in an assignment baseline" (Tidy Ecology, 2026). The fixture holds
//! that tutorial's figures from a longer run of its own R code, with their standard errors.

use riffle::views::Table;

use crate::run;

const FIGURES: &str = include_str!("../fixtures/siblings_figures.csv");
const SETS: usize = 100;

/// A view's tables at one Fst, from which a published quantity and its standard error can be read.
struct Tables(Vec<Table>);

impl Tables {
    fn new(fst: &str, designs: &str) -> Self {
        let common = format!("fst={fst}&sets={SETS}");
        let runs = [
            (
                "exclusion",
                format!("{common}&designs={designs}&nulls=posterior,effective-copies,whole-design"),
            ),
            ("null-shift", format!("{common}&designs={designs}&nulls=posterior,whole-design")),
            ("self-assignment", format!("{common}&designs={designs}")),
            ("wrong-families", common.clone()),
        ];
        Self(runs.iter().flat_map(|(view, query)| run(view, query).unwrap().tables).collect())
    }

    /// The standard error is NaN where the view gives none.
    fn read(&self, design: &str, quantity: &str) -> Option<[f64; 2]> {
        let find = |table: &str, keys: &[(&str, &str)], columns: [&str; 2]| {
            let table = self.0.iter().find(|candidate| candidate.name == table).unwrap();
            Some(columns.map(|column| table.lookup(&[&[("design", design)], keys].concat(), column)))
        };
        let null = |word: &str| match word {
            "post" | "source" | "obs" | "truth" => [("null", "posterior")],
            "wide" => [("null", "effective-copies")],
            _ => [("null", "whole-design")],
        };
        let assuming = |assumed: &str, columns| {
            let assumed = if assumed == "unrel" { "40x1" } else { assumed };
            find("assumptions", &[("assumed", assumed), ("null", "whole-design")], columns)
        };
        let accuracy = |method| find("accuracy", &[("method", method)], ["rate", "se"]);
        match quantity.split('_').collect::<Vec<_>>()[..] {
            ["size", "as", assumed] => assuming(assumed, ["rate", "se"]),
            ["power", "as", assumed] => assuming(assumed, ["caught", "caught_se"]),
            ["size", word] => find("size", &null(word), ["rate", "se"]),
            ["power", word] => find("unsampled", &null(word), ["caught", "caught_se"]),
            ["all3", word] => find("unsampled", &null(word), ["false_alarms", "false_alarms_se"]),
            ["ll", "obs"] => find("shifts", &null("obs"), ["resident_vs_estimate", ""]),
            ["ll", "truth"] => find("shifts", &null("truth"), ["resident_vs_truth", ""]),
            ["ll", word] => find("shifts", &null(word), ["null_mean", ""]),
            ["sd", word] => find("shifts", &null(word), ["null_sd", ""]),
            ["gap", word, "sd"] => find("shifts", &null(word), ["gap_sd", "gap_se"]),
            ["naive"] => accuracy("naive"),
            ["loo"] => accuracy("leave-one-out"),
            ["lfo"] => accuracy("leave-family-out"),
            ["purge"] => accuracy("purged"),
            ["truth"] => accuracy("truth"),
            // Differences between figures that are checked on their own.
            [_, "minus", _] => None,
            _ => panic!("unknown quantity {quantity}"),
        }
    }
}

fn check(fst: &str, designs: &str, expected_figures: usize) {
    let (tables, mut scores) = (Tables::new(fst, designs), Vec::new());
    for row in FIGURES.lines().map(|line| line.split(',').collect::<Vec<_>>()).filter(|row| row[0] == fst) {
        let [published, published_se] = [row[3], row[4]].map(|number| number.parse::<f64>().unwrap());
        let Some([found, se]) = tables.read(row[1], row[2]) else { continue };
        // The floor is for shares published as exactly one, with no error.
        let error = published_se.hypot(if se.is_nan() { published_se } else { se }).max(1e-4);
        let z = (found - published) / error;
        assert!(z.abs() < 4.0, "{row:?}: found {found}, {z:.1} standard errors away");
        scores.push(z);
    }
    assert_eq!(scores.len(), expected_figures);
    let worst = scores.iter().fold(0.0, |worst: f64, z| worst.max(z.abs()));
    println!("Fst {fst}: {} figures, the furthest {worst:.2} standard errors away", scores.len());
}

#[test]
fn the_main_grid_is_reproduced() {
    check("0.03", "40x1,20x2,8x5,4x10,13x1,7x1", 117);
}

#[test]
fn the_grid_at_higher_fst_is_reproduced() {
    check("0.1", "40x1,8x5,4x10", 61);
}

#[test]
fn the_true_centre_holds_its_size_and_predrawing_gains_little() {
    let report = run("exclusion", "designs=4x10&nulls=whole-design,true-centre,predraw&sets=300").unwrap();
    let size = |null, column| report.table("size").unwrap().lookup(&[("null", null)], column);
    assert!((size("true-centre", "rate") - 0.05).abs() < 4.0 * size("true-centre", "se"));
    // Published: a paired reduction of 0.0073, with a standard error of 0.0038.
    let gain = size("whole-design", "rate") - size("predraw", "rate");
    assert!((gain - 0.0073).abs() < 4.0 * 0.0038, "{gain}");
}

#[test]
fn simulated_copies_agree_with_the_formula() {
    let formula = [
        ("40x1", 80.0),
        ("20x2", 53.333),
        ("8x5", 26.667),
        ("4x10", 14.545),
        ("4x10h", 24.615),
        ("1x20+20x1", 43.810),
    ];
    for markers in ["alleles=2", "alleles=8&loci=20"] {
        let report =
            run("effective-copies", &format!("{markers}&designs=40x1,20x2,8x5,4x10,4x10h,1x20+20x1"))
                .unwrap();
        for (design, copies) in formula {
            let column = |name| report.table("copies").unwrap().lookup(&[("design", design)], name);
            assert!((column("effective") - copies).abs() < 0.001);
            assert!((column("simulated") - copies).abs() < 4.0 * column("se"), "{design}");
        }
    }
}

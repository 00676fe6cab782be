//! Coverage and error over many studies, on a seed that no setting was tuned to.

use crate::simulated::run_with;

/// Prints every method's figures, and gives the first's mean coverage, least coverage, RMSE and
/// coverage of the sisters' joint share.
fn measure(settings: &str) -> [f64; 4] {
    let report = run_with("mixture-coverage", &format!("seed=90210&{settings}"), &[]).unwrap();
    let [by_stock, overall] = ["coverage", "overall"].map(|name| report.table(name).unwrap());
    println!("{settings}\n{}{}", by_stock.csv(0..by_stock.rows()), overall.csv(0..overall.rows()));
    let coverage = |row| by_stock.cell(row, "coverage").number();
    [
        overall.cell(0, "coverage").number(),
        (1..6).map(coverage).fold(1.0, f64::min),
        overall.cell(0, "rmse").number(),
        coverage(0),
    ]
}

#[test]
#[ignore = "takes minutes"]
fn unrelated_baseline() {
    let [mean, least, rmse, _] = measure("methods=full-bayes&converge=true&studies=400");
    assert!(mean >= 0.87 && least >= 0.8 && rmse <= 0.035);
}

#[test]
#[ignore = "takes minutes"]
fn ten_families_of_ten() {
    let [mean, least, rmse, sisters] = measure("methods=full-bayes&converge=true&studies=400&family_size=10");
    assert!(mean >= 0.85 && least >= 0.75 && sisters >= 0.85);
    // The error lies near its target, so it needs many more studies, for which short chains do.
    let [.., precise, _] = measure("methods=full-bayes&studies=3000&family_size=10");
    assert!(precise <= 0.12 && (rmse - precise).abs() < 0.012);
}

#[test]
#[ignore = "takes minutes"]
fn the_other_methods() {
    let methods = "methods=fixed-baseline,confusion,likelihood,count&studies=200";
    let [[unrelated, least, ..], [families, ..]] =
        ["", "&family_size=10"].map(|design| measure(&format!("{methods}{design}")));
    assert!(unrelated < 0.6 && least < 0.15 && families < 0.42);
}

#[test]
#[ignore = "takes minutes"]
fn other_scenarios() {
    for scenario in [
        "proportions=30,30,25,10,5",
        "proportions=30,30,25,10,5&family_size=10",
        "sister_fst=0.03",
        "sister_fst=0.03&family_size=10",
        "loci=15&alleles=10&family_size=10",
        "fst=0.015",
        "fst=0.02&family_size=10",
    ] {
        assert!(measure(&format!("methods=full-bayes&studies=200&{scenario}"))[0] >= 0.75);
    }
}

//! The long runs behind docs/methods/siblings.md.

use crate::run;

const DESIGNS: &str = "40x1,20x2,8x5,4x10,13x1,7x1,4x10h,1x20+1x10+1x5+1x2+3x1";
const NULLS: [&str; 6] =
    ["posterior", "effective-copies", "whole-design", "predraw", "true-centre", "predictive"];

/// Centred on the truth, the whole-design null is the residents' own distribution, so any miss is
/// an error in computing it.
#[test]
#[ignore = "a long calibration study"]
fn the_true_centre_null_holds_its_size_in_every_design() {
    for markers in ["loci=100&alleles=2", "loci=15&alleles=10"] {
        let query = format!("{markers}&designs={DESIGNS}&nulls={}&sets=500", NULLS.join(","));
        let report = run("exclusion", &query).unwrap();
        println!("Residents excluded at 0.05, {markers}: {}", NULLS.join(", "));
        for design in DESIGNS.split(',') {
            let size = |null, column| {
                report.table("size").unwrap().lookup(&[("design", design), ("null", null)], column)
            };
            let cells = NULLS.map(|null| format!("{:.3} ({:.4})", size(null, "rate"), size(null, "se")));
            println!("  {design}: {}", cells.join(", "));
            assert!(size("true-centre", "se") < 0.01 / 3.0);
            assert!((size("true-centre", "rate") - 0.05).abs() < 0.01, "{design}, {markers}");
        }
    }
}

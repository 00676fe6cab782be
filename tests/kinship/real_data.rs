//! Chinook salmon: 1,157 with a pedigree, and the baseline that ships with rubias.

use riffle::{
    formats::{
        GenotypeFile, ReadOptions,
        pedigree::{Pedigree, kinship},
        read_genotypes,
    },
    genetics::{Baseline, Kinship, Source},
    kinship::families,
    views::{File, run},
};

use crate::study::Pairs;

#[path = "../support/shared.rs"]
mod support;
use support::shared;

fn genotypes(path: &str) -> GenotypeFile {
    read_genotypes(&shared(&format!("data/{path}")), &ReadOptions::default()).unwrap()
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_pedigree_is_recovered() {
    let mut file = genotypes("siblings/DERIVED_chinook_full_sibs_genotypes.csv");
    let pedigree = Pedigree::read(&shared("data/siblings/DERIVED_chinook_full_sibs_pedigree.csv")).unwrap();
    pedigree.apply(&mut file.fish.iter_mut().collect::<Vec<_>>()).unwrap();
    let actual = kinship(&file.fish);
    let source = Source { genotypes: file.genotypes.clone(), kinship: Kinship::unrelated(file.fish.len()) };
    let found = &families::find(&Baseline { panel: file.panel(), sources: vec![source] })[0];
    let mut pairs = Pairs::default();
    pairs.add(&actual, found);
    let copies = [found, &actual].map(Kinship::effective_copies);
    println!("{pairs:?}, F1 {:.4}; effective copies, found and by the pedigree: {copies:.0?}", pairs.f1());
    assert!(pairs.actual == 1758 && pairs.f1() >= 0.975);
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn real_baselines_keep_most_of_their_copies() {
    for (path, settings) in [
        ("twocol/DERIVED_rubias_chinook.csv", vec![]),
        ("twocol/alewife-baseline.csv", vec![("population", "Code".into())]),
    ] {
        let inputs =
            [vec![("baseline", File::new(path, shared(&format!("data/{path}"))).into())], settings].concat();
        let report = run("check-baseline", &inputs).unwrap();
        let sources = report.table("sources").unwrap();
        let sum = |column| (0..sources.rows()).map(|row| sources.cell(row, column).number()).sum::<f64>();
        let kept = sum("effective_copies") / (2.0 * sum("individuals"));
        println!("{path}: {kept:.3} of the copies kept. {:?}", report.notices);
        assert!(kept > 0.7);
    }
}

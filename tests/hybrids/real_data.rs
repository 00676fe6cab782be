//! Public files, and NewHybrids' own answers.

use riffle::{
    formats::{ReadOptions, newhybrids::Posteriors, read_genotypes},
    hybrids::ByClass,
    stats::moments::argmax,
    views::{Input, run},
};

use crate::study::{Score, file, probabilities};

#[path = "../support/shared.rs"]
mod support;
use support::shared;

fn classify(path: &str, settings: &[(&str, Input)]) -> Vec<ByClass> {
    let report = run("classify-hybrids", &[&[("genotypes", file(shared(path)))], settings].concat()).unwrap();
    println!("{path}: {} {:?} {:?}", report.summary, report.facts, report.notices);
    probabilities(&report)
}

fn published(path: &str) -> Vec<ByClass> {
    let fish = Posteriors::read(&shared(path)).unwrap().fish;
    fish.into_iter().map(|fish| fish.probabilities.unwrap().try_into().unwrap()).collect()
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_priors_of_newhybrids_give_its_posteriors() {
    let ours = classify("reference/peers/hybrids_fst20.txt", &[("priors", "newhybrids".into())]);
    let theirs = published("reference/peers/newhybrids_fst20_posteriors.csv");
    let gaps: Vec<f64> = ours
        .as_flattened()
        .iter()
        .zip(theirs.as_flattened())
        .map(|(one, other)| (one - other).abs())
        .collect();
    let (mean, largest) = (gaps.iter().sum::<f64>() / gaps.len() as f64, gaps[argmax(&gaps)]);
    println!("Mean difference {mean:.4}, largest {largest:.4}");
    assert!(mean <= 0.02);
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_defaults_beat_the_peers_on_their_files() {
    for (name, accuracy, brier) in [("fst20", 0.83, 0.229), ("fst05", 0.61, 0.55)] {
        let list = String::from_utf8(shared(&format!("reference/peers/hybrids_{name}_truth.csv"))).unwrap();
        let class =
            |line: &str| ["P0", "P1", "F1", "F2", "Bx0", "Bx1"].iter().position(|name| line.contains(name));
        let truth: Vec<usize> = list.lines().filter_map(class).collect();
        let score = Score::of(&classify(&format!("reference/peers/hybrids_{name}.txt"), &[]), &truth, true);
        println!("{score:.3?}");
        assert!(score.accuracy >= accuracy && score.brier < brier);
    }
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_gobies_get_their_published_classes() {
    let ours = classify("data/newhybrids_in/goby_Jeffreys1_cope.dat", &[]);
    let theirs = published("data/newhybrids_out/goby_Jeffreys1_aa-PofZ.txt");
    let alike = ours.iter().zip(&theirs).filter(|(one, other)| argmax(*one) == argmax(*other)).count();
    println!("{alike} of {} agree", theirs.len());
    assert!(ours.len() == 778 && alike as f64 >= 0.98 * 778.0);
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn input_files_have_their_known_counts() {
    let files = [
        ("TestDatWithOptionsAndSampleNames.txt", [79, 49, 3, 30, 31]),
        ("goby_Jeffreys1_cope.dat", [778, 200, 24_980, 94, 454]),
    ];
    for (name, counts) in files {
        let file =
            read_genotypes(&shared(&format!("data/newhybrids_in/{name}")), &ReadOptions::default()).unwrap();
        let size = |population| file.fish.iter().filter(|fish| fish.population == population).count();
        assert_eq!(
            [file.fish.len(), file.loci.len(), file.missing().0.iter().sum(), size("pure-0"), size("pure-1")],
            counts
        );
    }
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn output_files_are_scored_and_their_failures_reported() {
    let output = |name: &str| file(shared(&format!("data/newhybrids_out/{name}")));
    let inputs = [
        ("posteriors", output("DERIVED_hybriddetective_sim1_rep2_PofZ.txt")),
        ("classes", output("DERIVED_hybriddetective_individuals.txt")),
    ];
    let report = run("hybrid-power", &inputs).unwrap();
    let calls = report.table("calls").unwrap();
    assert_eq!(calls.lookup(&[("class", "f2")], "share"), 0.25);
    assert!((0..calls.rows()).all(|row| calls.cell(row, "power").number() > 0.95));

    let report = run(
        "hybrid-power",
        &[("posteriors", output("goby_AllLoci_aa-PofZ.txt")), ("classes", file("pure-1\n".repeat(778)))],
    );
    assert_eq!(report.unwrap().table("failed").unwrap().rows(), 85);
}

//! The classifier and the panel trials over many fresh simulations.

use riffle::{hybrids::Priors, stats::moments::Moments, views::run};

use crate::study::{Score, Setting, USUAL};

/// Two standard errors of a study's mean accuracy. The aims of 0.83 and 0.61 are those of the peer files.
const ACCURACY_ERROR: f64 = 0.012;

/// The mean accuracy that the true frequencies and shares would give on the samples of a study.
fn oracle(setting: Setting, samples: u64) -> f64 {
    (0..samples).map(|seed| setting.sample(1000 + seed).oracle().accuracy).collect::<Moments>().mean()
}

/// Prints the mean scores of so many samples, and gives them.
fn study(name: &str, setting: Setting, priors: Priors, samples: u64) -> Score {
    let scores: Vec<Score> = (0..samples).map(|seed| setting.sample(1000 + seed).score(priors)).collect();
    print!("Oracle {:.3}. ", oracle(setting, samples));
    let over = |part: fn(&Score) -> f64| scores.iter().map(part).collect::<Moments>();
    let [accuracy, brier, sure, sure_and_right, promised] = [
        over(|score| score.accuracy),
        over(|score| score.brier),
        over(|score| score.sure),
        over(|score| score.sure_and_right),
        over(|score| score.promised),
    ];
    println!(
        "{name}, {priors:?}: accuracy {:.3} (se {:.3}, promised {:.3}), Brier {:.3} (se {:.3}), called at 0.9 {:.3} (se {:.3}), of which right {:.3}",
        accuracy.mean(),
        accuracy.se(),
        promised.mean(),
        brier.mean(),
        brier.se(),
        sure.mean(),
        sure.se(),
        sure_and_right.mean() / sure.mean()
    );
    let [accuracy, brier, sure, sure_and_right, promised] =
        [accuracy, brier, sure, sure_and_right, promised].map(|moments| moments.mean());
    Score { accuracy, brier, sure, sure_and_right, promised }
}

#[test]
#[ignore = "calibration"]
fn distinct_parents_without_references() {
    let score = study("Fst 0.2", USUAL, Priors::Learned, 30);
    assert!(score.accuracy >= 0.83 - ACCURACY_ERROR);
    assert!(score.sure >= 0.5 && score.sure_and_right >= 0.9 * score.sure);
}

#[test]
#[ignore = "calibration"]
fn close_parents_without_references() {
    let setting = Setting { fst: 0.05, ..USUAL };
    let score = study("Fst 0.05", setting, Priors::Learned, 12);
    study("Fst 0.05", setting, Priors::NewHybrids, 2);
    assert!(score.accuracy >= 0.61 - ACCURACY_ERROR && score.brier < 0.55);
}

#[test]
#[ignore = "calibration"]
fn probabilities_keep_their_promise_in_other_settings() {
    let river = [0, 160, 10, 4, 0, 26];
    let settings = [
        ("Fst 0.05, 30 + 30 references", Setting { fst: 0.05, references: [30, 30], ..USUAL }),
        ("15 loci of 10 alleles, Fst 0.1", Setting { fst: 0.1, loci: 15, alleles: 10, ..USUAL }),
        ("A river, references of both", Setting { counts: river, references: [30, 30], ..USUAL }),
        ("A river, farmed references", Setting { counts: river, references: [30, 0], ..USUAL }),
        ("A river, no references", Setting { counts: river, ..USUAL }),
        ("Pure fish only, Fst 0.05", Setting { fst: 0.05, counts: [100, 100, 0, 0, 0, 0], ..USUAL }),
        (
            "60 fish, 1,000 SNPs, Fst 0.03",
            Setting { fst: 0.03, loci: 1000, counts: [18, 18, 6, 6, 6, 6], ..USUAL },
        ),
    ];
    let scores = settings.map(|(name, setting)| study(name, setting, Priors::Learned, 4));
    for score in scores {
        assert!(
            score.promised < score.accuracy + 0.05 && score.sure_and_right >= 0.9 * score.sure,
            "{score:?}"
        );
    }
}

#[test]
#[ignore = "calibration"]
fn five_thousand_snps() {
    for fst in [0.2, 0.05] {
        let setting = Setting { fst, loci: 5000, counts: [150, 150, 50, 50, 50, 50], ..USUAL };
        let score = study(&format!("500 fish, 5,000 SNPs, Fst {fst}"), setting, Priors::Learned, 1);
        assert!(score.accuracy > 0.95);
    }
}

#[test]
#[ignore = "calibration"]
fn held_out_fish_do_not_flatter() {
    for fst in [0.0, 0.05] {
        let report =
            run("hybrid-power", &[("fst", fst.into()), ("loci", 96.into()), ("splits", 200.into())]).unwrap();
        let table = report.table("flattery").unwrap();
        println!("Fst {fst}\n{}", table.csv(0..3));
        let [held_out, same, truth] =
            ["held-out", "same-fish", "truth"].map(|method| table.lookup(&[("method", method)], "correct"));
        assert!(held_out < truth + 0.01 && same > truth + 0.05);
    }
}

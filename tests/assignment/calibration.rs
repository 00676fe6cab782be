//! Long studies of the default test and of expected accuracy. They print the figures of
//! docs/methods/assignment.md.

use riffle::stats::moments::Moments;

use crate::study::{Fault, Rates, STUDY, Study};

const DESIGNS: [&str; 4] = ["40x1", "20x2", "8x5", "4x10"];

fn show(study: Study, rates: Rates) -> Rates {
    let Study { design, fst, loci, alleles, sources, fault } = study;
    let figure = |rate: &Moments| format!("{:.3} ± {:.4}", rate.mean(), rate.se());
    println!(
        "{design}, Fst {fst}, {loci} loci of {alleles}, {sources} sources, {fault:?}: size {}, false alarms {}, caught {}",
        figure(&rates.size),
        figure(&rates.false_alarms),
        figure(&rates.caught)
    );
    rates
}

fn holds_its_size(studies: impl IntoIterator<Item = Study>) {
    let run = |study: Study| (study, show(study, study.exclusion(if study.loci > 500 { 200 } else { 1000 })));
    for (study, rates) in studies.into_iter().map(run).collect::<Vec<_>>() {
        assert!((0.035..=0.065).contains(&rates.size.mean()), "{study:?}");
    }
}

#[test]
#[ignore = "a long study"]
fn size_in_the_published_designs() {
    let designs = DESIGNS.into_iter().chain(["4x10h", "1x20+1x10+1x5+1x2+3x1"]);
    holds_its_size(designs.map(|design| Study { design, ..STUDY }));
}

#[test]
#[ignore = "a long study"]
fn size_with_other_markers_and_sources() {
    holds_its_size(["40x1", "4x10"].map(|design| Study { design, ..STUDY }).into_iter().flat_map(|study| {
        [
            Study { fst: 0.1, ..study },
            Study { fault: Fault::RareAlleles, ..study },
            Study { fault: Fault::UnequalDrift, ..study },
            Study { loci: 15, alleles: 10, ..study },
            Study { loci: 20, ..study },
            Study { loci: 1000, ..study },
            Study { sources: 1, ..study },
            Study { sources: 10, ..study },
        ]
    }));
}

#[test]
#[ignore = "a long study"]
fn unsampled_fish_are_caught() {
    for (fst, least) in [(0.03, 0.22), (0.1, 0.90)] {
        let study = Study { fst, ..STUDY };
        let rates = show(study, study.exclusion(500));
        assert!(rates.caught.mean() >= least && rates.false_alarms.mean() <= 0.06);
    }
}

#[test]
#[ignore = "a long study"]
fn expected_accuracy_is_near_the_truth() {
    for design in DESIGNS {
        let Rates { accuracy_error: error, covered, .. } = Study { design, ..STUDY }.accuracy(300);
        println!(
            "{design}: error {:.3} ± {:.3}, sd {:.3}, covered {:.2}",
            error.mean(),
            error.se(),
            error.sd(),
            covered.mean()
        );
        assert!(error.mean().abs() <= 0.035 && covered.mean() >= 0.88);
    }
}

#[test]
#[ignore = "a long study"]
fn faulty_data_through_assign() {
    let faults = [
        Fault::Linkage(5),
        Fault::Inbreeding(0.1),
        Fault::NullAlleles(0.15),
        Fault::Missing(0.8),
        Fault::TypingError(0.01),
    ];
    let many_loci = faults.map(|fault| Study {
        fault: if fault == Fault::Linkage(5) { Fault::Linkage(10) } else { fault },
        loci: 2000,
        ..STUDY
    });
    let studies = faults.map(|fault| Study { fault, ..STUDY }).into_iter().chain(many_loci);
    for (study, rates) in
        studies.map(|study| (study, show(study, study.through_assign(80)))).collect::<Vec<_>>()
    {
        assert!(rates.size.mean() <= 0.07 && rates.false_alarms.mean() <= 0.07, "{study:?}");
    }
}

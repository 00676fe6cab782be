//! Long studies of the default test with families found. They print the figures of
//! docs/methods/kinship.md.

use riffle::{genetics::Genotypes, kinship::duplicates, stats::random::stream};

use crate::study::{Fault, Outcome, STUDY, Study};

const MICROSATELLITES: Study = Study { loci: 15, alleles: 10, ..STUDY };

/// Runs every study before any is judged, so that all figures are printed.
fn run(studies: impl IntoIterator<Item = Study>) -> Vec<(Study, Outcome)> {
    let run = |study: Study| {
        let outcome = study.run(if study.loci > 500 { 15 } else { 200 });
        let Outcome { size, size_if_known, copies, declined, pairs } = &outcome;
        let Study { design, loci, alleles, fault, .. } = study;
        println!(
            "{design}, {loci} loci of {alleles}, {fault:?}: size {:.3} ± {:.4} (known {:.3}), copies {:.3} ± {:.3}, declined {:.2}, F1 {:.3}",
            size.mean(),
            size.se(),
            size_if_known.mean(),
            copies.mean(),
            copies.se(),
            declined.mean(),
            pairs.f1()
        );
        (study, outcome)
    };
    studies.into_iter().map(run).collect()
}

#[test]
#[ignore = "a long study"]
fn full_sibs() {
    let designs = ["40x1", "20x2", "8x5", "4x10", "1x20+1x10+1x5+1x2+3x1", "1x20+2x5+10x1"];
    let studies = [STUDY, MICROSATELLITES]
        .into_iter()
        .flat_map(|study| designs.map(|design| Study { design, ..study }));
    for (study, Outcome { size, copies, .. }) in
        run(studies.chain([Study { design: "8x5", fault: Fault::Sloppy, ..STUDY }]))
    {
        assert!((0.035..=0.07).contains(&size.mean()) && (copies.mean() - 1.0).abs() <= 0.1, "{study:?}");
    }
}

#[test]
#[ignore = "a long study"]
fn half_sibs_and_few_loci() {
    let half_sibs = Study { design: "4x10h", ..STUDY };
    let mut studies =
        vec![half_sibs, Study { loci: 2000, ..half_sibs }, Study { design: "4x10h", ..MICROSATELLITES }];
    studies.extend(["8x5h", "2x20h"].map(|design| Study { design, ..STUDY }));
    studies.extend(["40x1", "20x2", "8x5", "4x10"].map(|design| Study { design, loci: 25, ..STUDY }));
    for (study, Outcome { size, copies, .. }) in run(studies) {
        assert!(size.mean() <= 0.08 && (study.design != "40x1" || copies.mean() >= 0.9), "{study:?}");
    }
}

#[test]
#[ignore = "a long study"]
fn null_alleles() {
    let half_sibs = Study { design: "4x10h", fault: Fault::Dropout(0.1), ..STUDY };
    let studies = [half_sibs, Study { loci: 2000, ..half_sibs }, Study { design: "40x1", ..half_sibs }];
    for (study, Outcome { size, copies, .. }) in run(studies) {
        assert!(size.mean() <= 0.08 && copies.mean() >= 0.9, "{study:?}");
    }
}

#[test]
#[ignore = "a long study"]
fn blends_keep_their_copies() {
    let blend = Study { design: "20x1", fault: Fault::Blend(2), ..STUDY };
    let strays = Study { design: "36x1", fault: Fault::Strays(4), ..STUDY };
    let studies = [blend, Study { loci: 2000, ..blend }, Study { design: "4x5", ..blend }, strays];
    for (study, outcome) in run(studies) {
        assert!(outcome.copies.mean() >= 0.9, "{study:?}");
    }
}

#[test]
#[ignore = "a long study"]
fn the_limits() {
    let outcomes = run([
        Study { design: "1x40", ..STUDY },
        Study { design: "1x40h", ..STUDY },
        Study { design: "20x1", fault: Fault::Blend(2), ..MICROSATELLITES },
        Study { design: "13x1", fault: Fault::Blend(3), ..STUDY },
        Study { loci: 12, ..STUDY },
    ]);
    assert!(outcomes[0].1.declined.mean() >= 0.99);
}

#[test]
#[ignore = "a long study"]
fn duplicates_among_siblings() {
    const BASELINES: usize = 200;
    for (loci, alleles) in [(12, 2), (25, 2), (50, 2), (100, 2), (8, 10), (15, 10)] {
        let study = Study { design: "4x10", loci, alleles, ..STUDY };
        let (mut caught, mut invented) = (0, 0);
        for set in 0..BASELINES {
            let random = &mut stream(2, &[set]);
            let (baseline, _) = study.simulate(random);
            let mut groups: Vec<Genotypes> =
                baseline.sources.into_iter().map(|source| source.genotypes).collect();
            let copy = Study { fault: Fault::Sloppy, ..study }.spoil(random, groups[0].fish(0));
            groups[0].push(&copy);
            for pair in duplicates::find(&baseline.panel, &groups.iter().collect::<Vec<_>>()) {
                let is_planted = pair.copy.group + pair.original.group == 0
                    && pair.copy.fish.abs_diff(pair.original.fish) == 40;
                *(if is_planted { &mut caught } else { &mut invented }) += 1;
            }
        }
        println!(
            "{loci} loci of {alleles}: {caught} of {BASELINES} caught, {invented} invented among {} fish",
            BASELINES * 120
        );
        assert!(invented <= 5 && (loci < 100 || caught == BASELINES));
    }
}

//! One baseline of 8 families of 5 per source, with answers from R: log-likelihoods by `dbinom`, and
//! p-values from 200,000 draws of the nulls of "Siblings in an assignment baseline".

use riffle::{
    assignment::{
        published_nulls::{PublishedNull, PublishedNulls},
        scores::{ScoreTable, Scores},
        self_assignment::{Holdout, self_assign},
    },
    genetics::{Baseline, Call, Design, Frequencies, Genotypes, Panel, Source},
};
use serde_json::Value;

const LOCI: usize = 100;

fn genotypes(csv: &str) -> Genotypes {
    let mut genotypes = Genotypes::new(LOCI);
    for line in csv.lines().skip(1) {
        let alleles: Vec<u8> = line.split(',').skip(5).map(|allele| u8::from(allele == "2")).collect();
        genotypes.push(&alleles.chunks(2).map(|pair| Call::diploid(pair[0], pair[1])).collect::<Vec<_>>());
    }
    genotypes
}

/// The file lists its fish source by source and family by family.
fn baseline() -> Baseline {
    let all = genotypes(include_str!("../fixtures/baseline_reference.csv"));
    let source =
        |first| Source { genotypes: all.select(first..first + 40), kinship: Design::equal(8, 5).kinship() };
    Baseline { panel: Panel::uniform(LOCI, 2), sources: [0, 40, 80].map(source).into() }
}

fn fresh_scores(baseline: &Baseline) -> Scores {
    let fresh = genotypes(include_str!("../fixtures/baseline_mixture.csv"));
    ScoreTable::new(&baseline.panel, &Frequencies::PlugIn.fit(baseline).models())
        .score_genotypes(&baseline.panel, &fresh)
}

fn answers() -> Value {
    serde_json::from_str(include_str!("../fixtures/baseline.json")).unwrap()
}

fn matrix(rows: &Value) -> Vec<f64> {
    serde_json::from_value::<Vec<Vec<f64>>>(rows.clone()).unwrap().concat()
}

fn largest_gap(found: &[f64], expected: &[f64]) -> f64 {
    assert_eq!(found.len(), expected.len());
    assert!(found.iter().all(|value| value.is_finite()));
    found.iter().zip(expected).map(|(found, expected)| (found - expected).abs()).fold(0.0, f64::max)
}

#[test]
fn log_likelihoods_match() {
    let (baseline, answers) = (baseline(), answers());
    let mut worst = largest_gap(&fresh_scores(&baseline).values, &matrix(&answers["fresh"]["loglik"]));
    for (name, holdout) in [
        ("naive", Holdout::Nothing),
        ("loo", Holdout::Fish),
        ("lfo", Holdout::Family),
        ("purge", Holdout::Purged),
    ] {
        let (found, expected) =
            (self_assign(&baseline, Frequencies::PlugIn, holdout), &answers["self_assignment"][name]);
        worst = worst.max(largest_gap(&found.scores.values, &matrix(&expected["loglik"])));
        assert!((found.accuracy() - expected["rate"].as_f64().unwrap()).abs() < 1e-9, "{name}");
    }
    println!("Log-likelihoods differ by at most {worst:e}");
    assert!(worst < 1e-9);
}

#[test]
fn p_values_match_the_simulated_nulls() {
    let (baseline, answers) = (baseline(), answers());
    let (scores, nulls) = (fresh_scores(&baseline), PublishedNulls::new(&Design::equal(8, 5), 2));
    let draws = answers["null_draws"].as_f64().unwrap();
    let mut worst_near_the_level = 0.0_f64;
    for (name, null) in [
        ("posterior", PublishedNull::Posterior),
        ("effective_copies", PublishedNull::EffectiveCopies),
        ("whole_design", PublishedNull::WholeDesign),
    ] {
        let curve = |source: &Source| nulls.distribution(null, &source.counts(&baseline.panel), &[]).curve();
        let curves: Vec<_> = baseline.sources.iter().map(curve).collect();
        let expected = matrix(&answers["nulls"][name]["p_value"]);
        assert_eq!(expected.len(), scores.values.len());
        for ((&score, expected), curve) in scores.values.iter().zip(expected).zip(curves.iter().cycle()) {
            let found = curve.lower_tail(score);
            let margin = 4.0 * (found * (1.0 - found) / draws).sqrt() + 2.0 / draws;
            assert!((found - expected).abs() < margin, "{name}: {found} against {expected}");
            if (0.02..0.1).contains(&expected) {
                worst_near_the_level = worst_near_the_level.max((found - expected).abs());
            }
        }
    }
    println!("P-values from 0.02 to 0.1 differ by at most {worst_near_the_level:.4}");
    assert!(worst_near_the_level < 0.003);
}

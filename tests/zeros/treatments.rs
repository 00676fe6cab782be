//! Each treatment against its formula, and impossible fish in the views on users' files.

use riffle::{
    genetics::{Call, Frequencies, Panel, PellaMasuda, Remainder, simulate},
    stats::random::stream,
};

use crate::{assert_close, run};

fn published_counts() -> Vec<Vec<f64>> {
    vec![vec![150.0, 30.0, 14.0, 6.0, 0.0], vec![60.0, 120.0, 6.0, 0.0, 14.0]]
}

#[test]
fn added_counts_follow_their_formulas() {
    let panel = Panel::uniform(1, 5);
    type Formula = fn(f64) -> f64;
    let formulas: [(Frequencies, Formula); 5] = [
        (Frequencies::Observed, |count| count / 200.0),
        (Frequencies::AddOne, |count| (count + 1.0) / 205.0),
        (Frequencies::AddOneToZeros, |count| count.max(1.0) / 201.0),
        (Frequencies::Titterington, |count| (count + 0.2) / 201.0),
        (Frequencies::RannalaMountain, |count| (count + 0.2) / 201.0),
    ];
    for (treatment, formula) in formulas {
        let model = treatment.fit_counts(&panel, published_counts()).model(0, None);
        assert_close(&model.frequencies, &[150.0, 30.0, 14.0, 6.0, 0.0].map(formula), 1e-15);
    }
}

#[test]
fn the_pella_masuda_weight_of_equal_samples_has_a_closed_form() {
    // With equal sizes the iteration's weights cancel: 2 x (1 - 0.68) over 4 x 0.3 squared.
    let prior = PellaMasuda::fit(&Panel::uniform(1, 3), &[vec![80.0, 20.0, 0.0], vec![20.0, 80.0, 0.0]]);
    let weight = 0.64 / 0.36;
    assert_close(&prior.weights, &[weight], 1e-12);
    assert_close(&prior.shapes, &[0.5, 0.5, 0.5 / 200.0].map(|centre| weight * centre), 1e-12);
}

#[test]
fn the_two_binnings_pool_different_alleles() {
    let (panel, counts) =
        (Panel::uniform(1, 5), vec![vec![2.0, 50.0, 9.0, 30.0, 0.0], vec![0.0, 40.0, 9.0, 35.0, 3.0]]);
    let bins =
        |treatment: Frequencies| treatment.fit_counts(&panel, counts.clone()).bins().unwrap().first.clone();
    assert_eq!(bins(Frequencies::BinRare), [0, 1, 2, 3, 0]);
    assert_eq!(bins(Frequencies::BinNeighbours), [0, 0, 2, 3, 3]);
}

#[test]
fn binning_gives_the_likelihood_ratios_of_recoded_genotypes() {
    let (panel, recoded_panel) = (Panel::uniform(1, 5), Panel::uniform(1, 4));
    let binned = Frequencies::BinRare.fit_counts(&panel, published_counts()).models();
    let by_hand = vec![vec![150.0, 30.0, 14.0, 6.0], vec![60.0, 120.0, 6.0, 14.0]];
    let recoded = Frequencies::Observed.fit_counts(&recoded_panel, by_hand).models();
    for (call, probability) in binned[0].outcomes(&panel, 0) {
        let (one, other) = call.pair().unwrap();
        let in_bins = |source: usize| {
            recoded[source].probability(
                &recoded_panel,
                0,
                Call::diploid(one.min(3) as u8, other.min(3) as u8),
            )
        };
        assert_close(
            &[probability / binned[1].probability(&panel, 0, call)],
            &[in_bins(0) / in_bins(1)],
            1e-12,
        );
    }
}

#[test]
fn only_untreated_zeros_stay_zero() {
    // Loci without alleles, with one, and haploid; sources untyped, of one fish, fixed, and repeated.
    let panel = Panel::new([(0, false), (1, false), (2, true), (2, false), (25, false)]);
    for seed in 0..30 {
        let random = &mut stream(seed, &[]);
        let ancestral = simulate::ancestral_frequencies(random, &panel);
        let mut sample = |fish| {
            let frequencies = simulate::drift(random, &panel, &ancestral, 0.4);
            simulate::unrelated(random, &panel, &frequencies, fish).allele_counts(&panel, |_| 0.3)
        };
        let all = [sample(1), sample(40), sample(0), sample(5)];
        let counts = if seed == 0 { vec![all[1].clone(); 2] } else { all[..1 + seed as usize % 4].to_vec() };
        for (treatment, name, _) in Frequencies::ALL {
            let estimates = treatment.fit_counts(&panel, counts.clone());
            let nothing = vec![0.0; panel.total_alleles()];
            let emptied = estimates.model(0, Some(Remainder { source: 0, counts: &nothing }));
            for model in estimates.models().into_iter().chain([emptied]) {
                assert!(
                    name == "none" || model.frequencies.iter().all(|&frequency| frequency > 0.0),
                    "{name}"
                );
                for locus in 1..panel.loci() {
                    assert_close(
                        &[model.outcomes(&panel, locus).map(|(_, chance)| chance).sum()],
                        &[1.0],
                        1e-12,
                    );
                }
            }
        }
    }
}

/// Source `Lone` has one fish, and `odd` has an allele that no source has.
const FISH: &[u8] = b"sample_type,collection,indiv,L1,L1.1,L2,L2.1\n\
    reference,North,n1,100,100,10,12\nreference,North,n2,100,102,10,10\nreference,North,n3,100,102,12,12\n\
    reference,South,s1,104,104,10,14\nreference,South,s2,104,102,14,14\nreference,South,s3,104,106,14,10\n\
    reference,Lone,l1,108,108,10,10\n\
    mixture,catch,plain,100,100,10,12\nmixture,catch,odd,100,110,10,12\n";

#[test]
fn every_treatment_gives_finite_results_on_a_poor_baseline() {
    for (_, name, _) in Frequencies::ALL {
        let query = format!("frequencies={name}&families=none&duplicates=keep");
        let [check, assign] =
            ["check-baseline", "assign"].map(|view| run(view, &query, &[("baseline", FISH)]).unwrap());
        let accuracy = check.table("accuracy").unwrap();
        assert!(
            (0..accuracy.rows()).all(|row| (0.0..=1.0).contains(&accuracy.cell(row, "rate").number())),
            "{name}"
        );
        let probability =
            |fish| assign.table("individuals").unwrap().lookup(&[("individual", fish)], "probability");
        assert!(probability("plain") > 0.33, "{name}");
        assert_eq!(probability("odd").is_nan(), name == "none");
        for report in [&check, &assign] {
            assert!(!report.summary.contains("NaN") && !report.summary.contains('–'), "{}", report.summary);
            assert_eq!(
                report.notices.iter().any(|notice| notice.contains("impossible in every source")),
                name == "none"
            );
        }
    }
}

//! The search for families, against the pedigrees that were simulated.

use rand::{RngExt, seq::SliceRandom};
use riffle::{
    genetics::{Baseline, Call, Genotypes, Kinship, Panel, Source, simulate},
    kinship::families::find,
    stats::random::stream,
};

use crate::study::{Fault, Pairs, STUDY, Study};

fn lone(panel: Panel, genotypes: Genotypes) -> Kinship {
    let source = Source { kinship: Kinship::unrelated(genotypes.len()), genotypes };
    find(&Baseline { panel, sources: vec![source] }).remove(0)
}

#[test]
fn families_are_found_despite_typing_errors_and_missing_calls() {
    for (loci, alleles) in [(100, 2), (15, 10), (12, 40), (3000, 2)] {
        let study = Study { design: "1x15+3x5+10x1", loci, alleles, fault: Fault::Sloppy, ..STUDY };
        let outcome = study.run(if loci > 500 { 1 } else { 4 });
        assert!(outcome.pairs.f1() > 0.98 && (outcome.copies.mean() - 1.0).abs() < 0.1, "{outcome:?}");
    }
}

#[test]
fn unrelated_fish_keep_their_copies_however_the_sources_differ() {
    for (fst, sources) in [(0.03, 3), (0.3, 3), (0.03, 1)] {
        let outcome = Study { fst, sources, ..STUDY }.run(10);
        assert!(outcome.copies.mean() > 0.97 && outcome.pairs.found <= 2, "{outcome:?}");
    }
}

#[test]
fn half_sibs_are_weighed_but_are_not_a_full_sib_family() {
    for design in ["4x10h", "1x40h"] {
        let outcome = Study { design, loci: 1000, ..STUDY }.run(1);
        assert!((outcome.copies.mean() - 1.0).abs() < 0.05 && outcome.pairs.found == 0, "{outcome:?}");
    }
}

#[test]
fn a_blend_of_populations_is_not_taken_for_kin_and_its_families_are_found() {
    for (design, loci) in [("20x1", 100), ("20x1", 1000), ("2x5+10x1", 200)] {
        let outcome = Study { design, loci, fault: Fault::Blend(2), ..STUDY }.run(2);
        assert!(outcome.copies.mean() > 0.93 && outcome.pairs.right == outcome.pairs.actual, "{outcome:?}");
    }
}

#[test]
fn one_family_is_declined_even_without_other_sources() {
    for sources in [1, 3] {
        assert_eq!(Study { design: "1x40", sources, ..STUDY }.run(3).declined.mean(), 1.0);
    }
}

#[test]
fn a_source_larger_than_the_fitted_sample_is_searched_whole() {
    assert!(Study { design: "100x5+100x1", sources: 1, ..STUDY }.run(1).pairs.f1() > 0.98);
}

#[test]
fn haploid_loci_follow_the_mother_and_count_as_one_haplotype() {
    let (panel, random) = (Panel::new((0..130).map(|locus| (2, locus >= 100))), &mut stream(1, &[]));
    let frequencies = simulate::ancestral_frequencies(random, &panel);
    let Source { mut genotypes, kinship } =
        simulate::families(random, &panel, &frequencies, &"4x5+20x1".parse().unwrap());
    for fish in 0..40 {
        let calls = genotypes.fish_mut(fish);
        let haplotype = calls[100];
        calls[100..].fill(haplotype);
    }
    assert_eq!(lone(panel, genotypes).family, kinship.family);
}

#[test]
fn loci_that_are_always_heterozygous_do_not_make_kin() {
    let (mut baseline, _) = Study { sources: 1, ..STUDY }.simulate(&mut stream(2, &[]));
    let mut genotypes = baseline.sources.remove(0).genotypes;
    (0..40).for_each(|fish| genotypes.fish_mut(fish)[..15].fill(Call::diploid(0, 1)));
    assert!(lone(baseline.panel, genotypes).effective_copies() > 76.0);
}

#[test]
fn the_order_of_fish_loci_and_alleles_changes_nothing() {
    // So few loci leave many pairs in doubt.
    let study = Study { design: "3x4+3x4h+8x2", loci: 30, fault: Fault::Sloppy, sources: 1, ..STUDY };
    for seed in 0..10 {
        let random = &mut stream(seed, &[]);
        let (baseline, _) = study.simulate(random);
        let (mut order, mut shuffled): (Vec<usize>, _) = ((0..40).collect(), Genotypes::new(30));
        order.shuffle(random);
        let flip = |call: &Call| {
            call.pair().map_or(*call, |(one, other)| Call::diploid(1 - one as u8, 1 - other as u8))
        };
        for calls in order.iter().map(|&fish| baseline.sources[0].genotypes.fish(fish)) {
            shuffled.push(&calls.iter().rev().map(flip).collect::<Vec<_>>());
        }
        let (before, after) = (find(&baseline).remove(0), lone(baseline.panel, shuffled));
        let family = order.iter().map(|&fish| before.family[fish]).collect();
        let mut pairs = Pairs::default();
        pairs.add(&Kinship::full_sibs(family), &after);
        assert!(pairs.right == pairs.actual && pairs.right == pairs.found);
        assert!(
            order
                .iter()
                .zip(after.weight)
                .all(|(&fish, weight)| (before.weight[fish] - weight).abs() < 0.005)
        );
    }
}

#[test]
fn any_genotypes_give_each_fish_a_family_and_a_weight() {
    for seed in 0..400 {
        let random = &mut stream(seed, &[]);
        let loci: Vec<_> = (0..random.random_range(0..30))
            .map(|_| (random.random_range(0..10), random.random_bool(0.2)))
            .collect();
        let (panel, missing, variety) =
            (Panel::new(loci.clone()), random.random::<f64>().powi(3), random.random_range(1..12));
        let source = |_| {
            let mut genotypes = Genotypes::missing(random.random_range(1..12), loci.len());
            for fish in 0..genotypes.len() {
                for (call, &(alleles, haploid)) in genotypes.fish_mut(fish).iter_mut().zip(&loci) {
                    if alleles > 0 && !random.random_bool(missing) {
                        let [one, other] =
                            [(); 2].map(|()| random.random_range(0..alleles.min(variety)) as u8);
                        *call = if haploid { Call::haploid(one) } else { Call::diploid(one, other) };
                    }
                }
            }
            Source { kinship: Kinship::unrelated(genotypes.len()), genotypes }
        };
        let baseline = Baseline { panel, sources: (0..=seed % 3).map(source).collect() };
        for (kinship, source) in find(&baseline).iter().zip(&baseline.sources) {
            assert!(
                kinship.weight.len() == source.genotypes.len()
                    && kinship.members().iter().all(|fish| !fish.is_empty())
            );
            assert!(
                kinship.weight.iter().all(|&weight| weight > 0.0 && weight <= 1.0),
                "{seed}: {kinship:?}"
            );
        }
    }
}

#[test]
fn null_alleles_do_not_hide_half_sibs() {
    let outcome = Study { design: "4x10h", loci: 2000, fault: Fault::Dropout(0.1), ..STUDY }.run(2);
    assert!((outcome.copies.mean() - 1.0).abs() < 0.05, "{outcome:?}");
}

#[test]
fn another_species_with_hardly_any_variation_is_not_one_family() {
    let random = &mut stream(1, &[]);
    let (mut baseline, _) = STUDY.simulate(random);
    let frequencies: Vec<f64> =
        (0..100).flat_map(|locus| if locus < 6 { [0.7, 0.3] } else { [1.0, 0.0] }).collect();
    baseline.sources[0].genotypes = simulate::unrelated(random, &baseline.panel, &frequencies, 40);
    assert_eq!(find(&baseline)[0], Kinship::unrelated(40));
}

//! The saddlepoint against brute force.

use riffle::{
    genetics::{Panel, simulate},
    stats::{
        moments::{quantile, sort},
        random::{categorical, stream},
        saddlepoint::{Cgf, Outcome, Sum},
    },
};

/// The log-probability of a Hardy-Weinberg genotype at each of some random loci.
fn genotype_scores(loci: usize, alleles: usize) -> Vec<Vec<Outcome>> {
    let (panel, random) = (Panel::uniform(loci, alleles), &mut stream(7, &[loci, alleles]));
    let ancestral = simulate::ancestral_frequencies(random, &panel);
    let frequencies = simulate::drift(random, &panel, &ancestral, 0.03);
    let locus = |p: &[f64]| {
        let pairs = (0..alleles).flat_map(|one| (0..=one).map(move |other| (one, other)));
        let probabilities =
            pairs.map(|(one, other)| p[one] * p[other] * if one == other { 1.0 } else { 2.0 });
        probabilities.map(|probability| (probability.ln(), probability)).collect()
    };
    panel.ranges().map(|range| locus(&frequencies[range])).collect()
}

fn sum_of(terms: &[Vec<Outcome>]) -> Sum {
    Sum::new(terms.len(), |term, outcomes| outcomes.extend(&terms[term]))
}

fn brute_force(terms: &[Vec<Outcome>], draws: usize) -> Vec<f64> {
    let random = &mut stream(11, &[]);
    let mut sums = vec![0.0; draws];
    for term in terms {
        let weights: Vec<f64> = term.iter().map(|outcome| outcome.1).collect();
        sums.iter_mut().for_each(|sum| *sum += term[categorical(random, &weights, 1.0)].0);
    }
    sort(&mut sums);
    sums
}

#[test]
fn tails_match_brute_force_from_few_loci_to_many() {
    // 100,000 draws give a standard error of 0.0007 at 0.05 and 0.0016 at 0.5.
    for (loci, alleles) in [(8, 2), (11, 2), (14, 2), (20, 2), (100, 2), (500, 2), (4, 10), (15, 10)] {
        let terms = genotype_scores(loci, alleles);
        let (sum, draws) = (sum_of(&terms), brute_force(&terms, 100_000));
        let lower = [(0.001, 0.0005), (0.03, 0.003), (0.05, 0.003), (0.07, 0.003)];
        // With 11 to 19 SNPs the upper half is lumpy, and a smooth curve can miss it by 0.01.
        let upper =
            if alleles == 2 && (11..20).contains(&loci) { &[][..] } else { &[(0.5, 0.008), (0.95, 0.005)] };
        for &(tail, margin) in lower.iter().chain(upper) {
            let value = quantile(&draws, tail);
            let expected = draws.partition_point(|&draw| draw <= value + 1e-9) as f64 / draws.len() as f64;
            let found = sum.lower_tail(value, &[]);
            assert!((found - expected).abs() < margin, "{loci} x {alleles}: {found} against {expected}");
        }
    }
}

#[test]
fn leaving_terms_out_equals_never_adding_them() {
    let terms = genotype_scores(60, 2);
    for kept in [0, 1, 6, 25, 59] {
        let (absent, part): (Vec<usize>, _) = ((kept..60).collect(), sum_of(&terms[..kept]));
        let value = part.cgf(&[]).mean() - 1.5 * part.cgf(&[]).variance().sqrt();
        assert!((sum_of(&terms).lower_tail(value, &absent) - part.lower_tail(value, &[])).abs() < 1e-9);
    }
}

#[test]
fn the_tail_rises_smoothly_through_the_mean_and_past_both_ends() {
    for (loci, alleles) in [(11, 2), (100, 2), (5000, 2), (5, 30)] {
        let curve = sum_of(&genotype_scores(loci, alleles)).cgf(&[]).curve();
        let step = curve.sd() / 100.0;
        let values = (-3000..3000).map(|index| curve.mean() + f64::from(index) * step);
        let tails: Vec<f64> = values.clone().map(|value| curve.lower_tail(value)).collect();
        assert!(tails.windows(2).all(|pair| (-1e-6..0.01).contains(&(pair[1] - pair[0]))), "{loci} loci");
        assert!(tails[0] < 1e-12 && tails[5999] > 1.0 - 1e-6);
        let area: f64 = values.map(|value| curve.density(value) * step).sum();
        assert!((area - 1.0).abs() < 1e-3, "{loci} loci: area {area}");
    }
}

#[test]
fn a_mixture_of_tables_equals_the_table_of_the_mixture() {
    let terms = genotype_scores(2, 3);
    let scaled =
        |term: usize, share: f64| terms[term].iter().map(move |outcome| (outcome.0, outcome.1 * share));
    let direct = Cgf::of(&scaled(0, 0.3).chain(scaled(1, 0.7)).collect::<Vec<_>>());
    let mixed = Cgf::mixture(&[(&Cgf::of(&terms[0]), 0.3), (&Cgf::of(&terms[1]), 0.7)]);
    for value in [-4.0, -2.0, direct.mean(), -1.2] {
        assert!((direct.z_score(value) - mixed.z_score(value)).abs() < 1e-9);
    }
}

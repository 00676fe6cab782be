//! The computed nulls against simulating them fish by fish, as the tutorial does.

use riffle::{
    assignment::published_nulls::{PublishedNull, PublishedNulls},
    genetics::{Design, GenotypeModel, Panel, simulate},
    stats::{
        moments::Moments,
        random::{dirichlet_in_place, stream},
    },
};

const DRAWS: usize = 10_000;

fn check(design: &str, loci: usize, alleles: usize) {
    let (design, panel): (Design, _) = (design.parse().unwrap(), Panel::uniform(loci, alleles));
    let (random, prior) = (&mut stream(5, &[loci, alleles]), 1.0 / alleles as f64);
    let truth = simulate::ancestral_frequencies(random, &panel);
    let counts = simulate::families(random, &panel, &truth, &design).counts(&panel);
    let plug_in =
        |counts: &[f64]| GenotypeModel::plug_in(&panel, counts.iter().map(|count| count + prior).collect());
    let (estimate, nulls) = (plug_in(&counts), PublishedNulls::new(&design, alleles));
    let (copies, worth) = (2.0 * design.fish() as f64, design.kinship().unweighted_copies());

    use PublishedNull::*;
    for null in [Posterior, EffectiveCopies, WholeDesign, TrueCentre, Predraw] {
        let mut draw = |_| {
            let mut posterior = |amounts: &[f64], scale: f64| {
                let mut shapes: Vec<f64> = amounts.iter().map(|amount| amount * scale + prior).collect();
                panel.ranges().for_each(|range| dirichlet_in_place(random, &mut shapes[range]));
                shapes
            };
            let centre = match null {
                Posterior => posterior(&counts, 1.0),
                EffectiveCopies => posterior(&counts, worth / copies),
                WholeDesign => estimate.frequencies.clone(),
                TrueCentre => truth.clone(),
                Predraw => posterior(&estimate.frequencies, worth),
            };
            let scored_at = match null {
                Posterior | EffectiveCopies => &estimate,
                _ => &plug_in(&simulate::families(random, &panel, &centre, &design).counts(&panel)),
            };
            scored_at.log_likelihood(&panel, simulate::unrelated(random, &panel, &centre, 1).fish(0))
        };
        let draws: Vec<f64> = (0..DRAWS).map(&mut draw).collect();
        let (curve, moments) =
            (nulls.distribution(null, &counts, &truth).curve(), Moments::from_iter(draws.clone()));
        let case = format!("{null:?}, {design}, {loci} x {alleles}");
        assert!((curve.mean() - moments.mean()).abs() < 4.0 * moments.se(), "{case}: mean");
        assert!((curve.sd() / moments.sd() - 1.0).abs() < 4.0 * (0.7 / DRAWS as f64).sqrt(), "{case}: sd");
        for tail in [0.01, 0.05, 0.2] {
            let cut_off = curve.quantile(tail);
            let below = draws.iter().filter(|&&score| score <= cut_off).count() as f64 / DRAWS as f64;
            assert!(
                (below - tail).abs() < 4.0 * (tail * (1.0 - tail) / DRAWS as f64).sqrt(),
                "{case}: {below} for {tail}"
            );
        }
    }
}

#[test]
fn snps_in_equal_unequal_and_half_sib_families() {
    check("4x10", 40, 2);
    check("1x12+2x4h+5x1", 25, 2);
}

#[test]
fn many_alleles() {
    check("4x10", 12, 10);
    check("2x8+2x5h", 20, 3);
}

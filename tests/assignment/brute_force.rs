//! The fast estimators against slow, plain versions of the same formulas.

use rand::RngExt;
use riffle::{
    assignment::{
        predictive::Predictive,
        scores::ScoreTable,
        self_assignment::{Holdout, self_assign},
    },
    genetics::{
        Baseline, Call, Frequencies, GenotypeModel, Kinship, Panel, Remainder, Sampler, Source, Strength,
        simulate,
    },
    mixture::em,
    stats::{moments::argmax, random::stream},
};
use statrs::function::gamma::ln_gamma;

use crate::study::{STUDY, Study};

/// Five sources of six families of three, with these numbers of alleles, haploid loci and missing calls.
fn awkward_baseline(alleles: [usize; 5]) -> Baseline {
    let random = &mut stream(5, &[]);
    let panel = Panel::new((0..45).map(|locus| (alleles[locus % 5], locus % 7 == 0)));
    let ancestral = simulate::ancestral_frequencies(random, &panel);
    let source = |_| {
        let model = GenotypeModel::plug_in(&panel, simulate::drift(random, &panel, &ancestral, 0.05));
        let genotypes = Sampler::new(&panel, &model).draw(random, 18, 0.85);
        Source { genotypes, kinship: Kinship::full_sibs((0..18).map(|fish| fish / 3).collect()) }
    };
    Baseline { sources: (0..5).map(source).collect(), panel }
}

/// Draws a fish's copies one by one from Pólya's urn.
fn urn_log_likelihood(panel: &Panel, shapes: &[f64], calls: &[Call]) -> f64 {
    let mut sum = 0.0;
    for (call, range) in calls.iter().zip(panel.ranges()) {
        let mut urn = shapes[range].to_vec();
        for allele in call.alleles() {
            sum += (urn[allele] / urn.iter().sum::<f64>()).ln();
            urn[allele] += 1.0;
        }
        sum += if call.is_heterozygous() { 2_f64.ln() } else { 0.0 };
    }
    sum
}

#[test]
fn the_table_scores_as_the_urn_does() {
    let baseline = awkward_baseline([2, 2, 1, 3, 9]);
    let (panel, estimates) = (&baseline.panel, Frequencies::Learned.fit(&baseline));
    let fish = &baseline.sources[0].genotypes;
    let scores = ScoreTable::new(panel, &estimates.models()).score_genotypes(panel, fish);
    for (calls, scores) in fish.iter().zip(scores.iter()) {
        for (source, score) in scores.iter().enumerate() {
            assert!(
                (score - urn_log_likelihood(panel, &estimates.shapes(source, None), calls)).abs() < 1e-10
            );
        }
    }
}

#[test]
fn the_sampler_draws_each_genotype_as_often_as_the_model_says() {
    let panel = Panel::new([(2, false), (0, false), (4, false), (3, true)]);
    let shapes = vec![3.0, 1.0, 0.5, 2.0, 1.0, 4.0, 1.0, 2.0, 3.0];
    let model = GenotypeModel::predictive(&panel, shapes).inbred(0.2).mistyped(&panel, 0.03);
    let fish = Sampler::new(&panel, &model).draw(&mut stream(1, &[]), 100_000, 1.0);
    for locus in [0, 2, 3] {
        assert!((model.outcomes(&panel, locus).map(|outcome| outcome.1).sum::<f64>() - 1.0).abs() < 1e-12);
        for (call, probability) in model.outcomes(&panel, locus) {
            let share = fish.iter().filter(|calls| calls[locus] == call).count() as f64 / 1e5;
            assert!((share - probability).abs() < 4.0 * (probability / 1e5).sqrt());
        }
    }
}

#[test]
fn leaving_out_equals_counting_again_without() {
    check_against_recount(&awkward_baseline([2, 2, 1, 3, 9]), Holdout::Family, 3);
    check_against_recount(&awkward_baseline([2, 2, 1, 3, 9]), Holdout::Fish, 1);
    check_against_recount(&awkward_baseline([2, 2, 1, 2, 2]), Holdout::Fish, 1);
}

/// `size` fish are left out at a time, and weigh as a family of that size.
fn check_against_recount(baseline: &Baseline, holdout: Holdout, size: usize) {
    let panel = &baseline.panel;
    let scores = self_assign(baseline, Frequencies::RannalaMountain, holdout).scores;
    for (index, scores) in scores.iter().enumerate() {
        let (home, fish) = (index / 18, index % 18);
        for (rival, source) in baseline.sources.iter().enumerate() {
            let weight = |other: usize| {
                if rival == home && other / size == fish / size { 0.0 } else { 2.0 / (size + 1) as f64 }
            };
            let mut shapes = source.genotypes.allele_counts(panel, weight);
            panel.ranges().for_each(|range| {
                range.clone().for_each(|allele| shapes[allele] += 1.0 / range.len() as f64)
            });
            let expected = urn_log_likelihood(panel, &shapes, baseline.sources[home].genotypes.fish(fish));
            assert!((scores[rival] - expected).abs() < 1e-10);
        }
    }
}

#[test]
fn a_family_that_is_left_out_also_leaves_the_priors_of_its_rivals() {
    let (baseline, _) = Study { design: "4x10", sources: 5, ..STUDY }.simulate(&mut stream(2, &[]), 0);
    let (panel, estimates) = (&baseline.panel, Frequencies::Learned.fit(&baseline));
    let result = self_assign(&baseline, Frequencies::Learned, Holdout::Family);
    for index in 0..200 {
        let (home, fish) = (index / 40, index % 40);
        let family: Vec<usize> = (fish / 10 * 10..).take(10).collect();
        let counts = estimates.counts_without(home, &baseline.sources[home], &family);
        let score = |source| {
            let shapes = estimates.shapes(source, Some(Remainder { source: home, counts: &counts }));
            urn_log_likelihood(panel, &shapes, baseline.sources[home].genotypes.fish(fish))
        };
        assert_eq!(result.scores.best(index), argmax(&[0, 1, 2, 3, 4].map(score)));
    }
}

#[test]
fn the_learned_prior_is_where_the_marginal_likelihood_peaks() {
    let (baseline, _) =
        Study { loci: 400, alleles: 6, design: "8x5", ..STUDY }.simulate(&mut stream(3, &[]), 0);
    let (panel, estimates) = (&baseline.panel, Frequencies::Learned.fit(&baseline));
    let (prior, counts) = (estimates.learned().unwrap(), &estimates.counts[0]);
    let fitted = prior.strengths[0];
    let likelihood = |borrowed: f64, even: f64| -> f64 {
        let strength = Strength { borrowed: fitted.borrowed * borrowed, even: fitted.even * even, ..fitted };
        let shapes = prior.shapes(panel, strength, &[counts], None);
        let rise = |shape: f64, count: f64| ln_gamma(shape + count) - ln_gamma(shape);
        let totals =
            panel.ranges().map(|range| rise(shapes[range.clone()].iter().sum(), counts[range].iter().sum()));
        shapes.iter().zip(counts).map(|(&shape, &count)| rise(shape, count)).sum::<f64>()
            - totals.sum::<f64>()
    };
    for (borrowed, even) in [(1.03, 1.0), (0.97, 1.0), (1.0, 1.05), (1.0, 0.95)] {
        assert!(likelihood(borrowed, even) < likelihood(1.0, 1.0));
    }
}

#[test]
fn p_values_match_simulated_residents_on_the_fish_s_own_loci() {
    const DRAWS: usize = 60_000;
    for (alleles, loci, typed) in
        [(2, 100, 100), (2, 100, 80), (2, 100, 20), (2, 100, 5), (10, 15, 15), (10, 15, 6)]
    {
        let (baseline, _) = Study { alleles, loci, ..STUDY }.simulate(&mut stream(4, &[typed]), 0);
        let mut predictive = Predictive::fit(&baseline, 0.0);
        (predictive.score_rescaling.shift, predictive.score_rescaling.scale) = (0.0, 1.0);
        let (panel, models) = (&baseline.panel, predictive.models());
        let mut residents = Sampler::new(panel, &models[0]).draw(&mut stream(4, &[]), DRAWS, 1.0);
        (0..DRAWS).for_each(|fish| residents.fish_mut(fish)[typed..].fill(Call::MISSING));
        let scores = ScoreTable::new(panel, &models[..1]).score_genotypes(panel, &residents).values;
        let fish = riffle::stats::moments::order(&scores)[DRAWS / 20];
        let simulated =
            scores.iter().filter(|&&score| score <= scores[fish] + 1e-9).count() as f64 / DRAWS as f64;
        let p_value = predictive.test(&residents.select([fish]), 10, 1).p_values.values[0];
        // Four standard errors.
        assert!((p_value - simulated).abs() < 0.0036, "{typed} of {loci}: {p_value} against {simulated}");
    }
}

#[test]
fn em_finds_the_peak_of_the_mixture_likelihood() {
    let random = &mut stream(6, &[]);
    let fish: Vec<[f64; 2]> =
        (0..200).map(|_| [random.random_range(-4.0..0.3), random.random_range(-4.0..0.0)]).collect();
    let likelihood = |step: usize| -> f64 {
        let share = step as f64 / 1000.0;
        fish.iter().map(|[first, second]| (share * first.exp() + (1.0 - share) * second.exp()).ln()).sum()
    };
    let peak = argmax(&(0..=1000).map(likelihood).collect::<Vec<_>>()) as f64 / 1000.0;
    let rows: Vec<&[f64]> = fish.iter().map(|scores| &scores[..]).collect();
    assert!((em::proportions(2, &rows, 0.0)[0] - peak).abs() < 1e-3);
}

//! Each sampler against numerical integration, with two stocks.

use riffle::{
    assignment::scores::Scores,
    genetics::{Baseline, Call, Design, Frequencies, Genotypes, Panel, simulate},
    mixture::{Method, Model, Plan, Run, Stocks, em},
    stats::{moments::argmax, random::stream},
};

const CELLS: usize = 60;

fn grid() -> impl Iterator<Item = f64> + Clone {
    (0..CELLS).map(|cell| (cell as f64 + 0.5) / CELLS as f64)
}

/// Shares of equal mass under Beta(1/2, 1/2).
fn jeffreys_grid() -> impl Iterator<Item = f64> + Clone {
    grid().map(|place| (place * std::f64::consts::FRAC_PI_2).sin().powi(2))
}

/// The mean and standard deviation of the first stock's share.
fn integrate(shares: impl Iterator<Item = f64>, density: impl Fn(f64) -> f64) -> (f64, f64) {
    let [mass, first, second] = shares.fold([0.0; 3], |sums, share| {
        let density = density(share);
        [0, 1, 2].map(|power| sums[power] + density * share.powi(power as i32))
    });
    (first / mass, (second / mass - (first / mass).powi(2)).sqrt())
}

fn assert_agrees(model: &Model, (mean, sd): (f64, f64)) -> Run {
    let run = Run::new(model, Plan { chains: 16, sweeps: Some(4000), ..Plan::default() }, &[]).finish(model);
    let (ours, error) = (run.draws().estimate(&[0], 0.9), sd / run.diagnostics().bulk_ess.sqrt());
    assert!(
        error < 0.003 && (ours.mean - mean).abs() < 4.0 * error,
        "{} against {mean} ± {error}",
        ours.mean
    );
    assert!((ours.sd - sd).abs() < 4.0 * error, "{} against {sd}", ours.sd);
    run
}

fn overlapping_scores() -> Scores {
    Scores { sources: 2, values: (0..43).flat_map(|fish| [1.5 * f64::from(fish).sin() + 0.2, 0.0]).collect() }
}

fn likelihood(scores: &Scores, share: f64) -> f64 {
    scores.iter().map(|fish| share * fish[0].exp() + (1.0 - share) * fish[1].exp()).product()
}

#[test]
fn fixed_baseline() {
    let scores = overlapping_scores();
    let model = Model::from_scores(Method::FixedBaseline, scores.clone()).unwrap();
    assert_agrees(&model, integrate(jeffreys_grid(), |share| likelihood(&scores, share)));
}

#[test]
fn maximum_likelihood() {
    let scores = overlapping_scores();
    let heights: Vec<f64> = (0..=10_000).map(|step| likelihood(&scores, f64::from(step) / 1e4)).collect();
    let ours = em::proportions(2, &scores.iter().collect::<Vec<_>>(), 0.0)[0];
    assert!((ours - argmax(&heights) as f64 / 1e4).abs() < 2e-4);
}

#[test]
fn full_bayes_and_each_fishs_origin() {
    let (panel, fish) = (Panel::uniform(1, 2), [22, 11, 7]);
    let mut mixture = Genotypes::new(1);
    for (call, count) in [Call::diploid(0, 0), Call::diploid(0, 1), Call::diploid(1, 1)].into_iter().zip(fish)
    {
        (0..count).for_each(|_| mixture.push(&[call]));
    }
    let stocks =
        Stocks::from_counts(&panel, vec![vec![16.0, 4.0], vec![5.0, 11.0]], Frequencies::RannalaMountain);
    // With the chance that the first fish is from the first stock raised to `power`.
    let density = |share: f64, power: i32| {
        let at = |p: f64, q: f64| {
            let [one, other] = [p, q].map(|p| [p * p, 2.0 * p * (1.0 - p), (1.0 - p) * (1.0 - p)]);
            let mixed = |call: usize| share * one[call] + (1.0 - share) * other[call];
            let baseline = p.powf(15.5) * (1.0 - p).powf(3.5) * q.powf(4.5) * (1.0 - q).powf(10.5);
            baseline
                * (0..3).map(|call| mixed(call).powi(fish[call])).product::<f64>()
                * (share * one[0] / mixed(0)).powi(power)
        };
        grid().flat_map(|p| grid().map(move |q| (p, q))).map(|(p, q)| at(p, q)).sum::<f64>()
    };
    let model = stocks.model(Method::FullBayes, &mixture).unwrap();
    let run = assert_agrees(&model, integrate(jeffreys_grid(), |share| density(share, 0)));
    let [mass, from_first] =
        [0, 1].map(|power| jeffreys_grid().map(|share| density(share, power)).sum::<f64>());
    let ours = run.origins(&model, &stocks.scores(&mixture), &[0.5, 0.5]).fish(0)[0];
    assert!((ours - from_first / mass).abs() < 0.01, "{ours} against {}", from_first / mass);
}

#[test]
fn confusion_matrix() {
    let (panel, random) = (Panel::uniform(4, 2), &mut stream(1, &[]));
    let frequencies = [[0.65, 0.35].repeat(4), [0.4, 0.6].repeat(4)];
    let sources = frequencies
        .iter()
        .map(|stock| simulate::families(random, &panel, stock, &Design::equal(30, 1)))
        .collect();
    let (mixture, baseline) =
        (simulate::unrelated(random, &panel, &frequencies[0], 60), Baseline { panel, sources });
    let stocks = Stocks::new(&baseline, Frequencies::RannalaMountain);
    let (tally, scores) = (stocks.tally().unwrap(), stocks.scores(&mixture));
    let first = (0..60).filter(|&fish| scores.best(fish) == 0).count() as f64;
    let binomial = |chance: f64, fish: &[f64]| chance.powf(fish[0]) * (1.0 - chance).powf(fish[1]);
    let density = |share: f64| {
        let at = |p, q| {
            binomial(p, tally.row(0))
                * binomial(q, tally.row(1))
                * binomial(share * p + (1.0 - share) * q, &[first, 60.0 - first])
        };
        grid().flat_map(|p| grid().map(move |q| (p, q))).map(|(p, q)| at(p, q)).sum::<f64>()
    };
    assert_agrees(&stocks.model(Method::Confusion, &mixture).unwrap(), integrate(grid(), density));
}

#[test]
fn the_bootstrap_of_separate_stocks_is_binomial() {
    let values = (0..200).flat_map(|fish| if fish < 60 { [0.0, -40.0] } else { [-40.0, 0.0] }).collect();
    let (scores, plan) = (Scores { sources: 2, values }, Plan { resamples: 2000, ..Plan::default() });
    for method in [Method::Likelihood, Method::Count] {
        let model = Model::from_scores(method, scores.clone()).unwrap();
        let ours = Run::new(&model, plan, &[]).finish(&model).draws().estimate(&[0], 0.9);
        assert!((ours.mean - 0.3).abs() < 1e-6 && (ours.sd / (0.21_f64 / 200.0).sqrt() - 1.0).abs() < 0.06);
    }
}

#[test]
fn full_bayes_with_fish_that_are_beyond_doubt() {
    // Nine and three fish are of the first and second source for certain. Eight have no calls at all,
    // so the first share is Beta(9.5, 3.5).
    let (panel, mut mixture) = (Panel::uniform(60, 2), Genotypes::new(60));
    for (call, fish) in [(Call::diploid(0, 0), 9), (Call::MISSING, 8), (Call::diploid(1, 1), 3)] {
        (0..fish).for_each(|_| mixture.push(&[call; 60]));
    }
    let counts = vec![[90.0, 10.0].repeat(60), [10.0, 90.0].repeat(60)];
    let stocks = Stocks::from_counts(&panel, counts, Frequencies::RannalaMountain);
    let model = stocks.model(Method::FullBayes, &mixture).unwrap();
    let mean: f64 = 9.5 / 13.0;
    let run = assert_agrees(&model, (mean, (mean * (1.0 - mean) / 14.0).sqrt()));
    let origins = run.origins(&model, &stocks.scores(&mixture), &[mean, 1.0 - mean]);
    assert_eq!([origins.fish(0), origins.fish(19)], [[1.0, 0.0], [0.0, 1.0]]);
    assert!((origins.fish(12)[0] - mean).abs() < 0.01);
}

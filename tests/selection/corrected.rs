//! The oracle and the corrected estimator against a regression on the true values of a huge cohort.

use riffle::{
    selection::{
        corrected::Corrected,
        population::{Offspring, Population, Selection},
    },
    stats::{estimate::Estimate, grouped::Grouped, random::stream, regression::Regression},
};

use crate::assert_close;

const HUGE: Population = Population { animals: 200_000, direction: 0.3, ..Population::PUBLISHED };

#[track_caller]
fn assert_agrees(estimate: Estimate, truth: f64) {
    assert!(estimate.se() < 0.02);
    assert_close(&[estimate.value()], &[truth], 4.0 * estimate.se());
}

#[test]
fn both_find_the_gradients_of_the_true_values() {
    let populations = [
        Population { selection: Selection::Fecundity, offspring: Offspring::Poisson, shuffled: 1.0, ..HUGE },
        Population { selection: Selection::Fecundity, skew: 1.0, strength: 0.0, ..HUGE },
        Population { selection: Selection::Viability, skew: -0.6, habituation: -0.3, strength: 0.5, ..HUGE },
    ];
    for (index, population) in populations.into_iter().enumerate() {
        let (oracle, mut cohort) = (population.oracle(), population.draw(&mut stream(1, &[index])));
        // Age is a covariate that only survivors vary in.
        let adults: Vec<f64> =
            cohort.counts.iter().flat_map(|&count| (0..count).map(|age| f64::from(age > 1))).collect();
        cohort.scores.iter_mut().zip(&adults).for_each(|(score, adult)| *score += adult);
        let (truth, study) = (cohort.truth.clone(), cohort.study());
        let squares: Vec<f64> = truth.iter().map(|z| z * z).collect();
        assert_agrees(Regression::fit(&study.fitness, &[&truth]).robust(0), oracle.linear);
        assert_agrees(
            Regression::fit(&study.fitness, &[&truth, &squares]).robust(1).times(2.0),
            oracle.quadratic,
        );

        let covariates = [study.habituation(), vec![Grouped::new(&study.counts, adults)]].concat();
        let fit = Corrected::fit(&study, &covariates).unwrap();
        assert_agrees(fit.gradients().linear, oracle.linear);
        assert_agrees(fit.gradients().quadratic, oracle.quadratic);
        assert_agrees(fit.repeatability(), 0.37);
        let best = Regression::fit(&study.fitness, &[&truth, &squares]);
        for z in [-2.0, 0.0, 1.5] {
            let (lower, upper) = fit.band(z);
            let expected = best.intercept + z * best.robust(0).value() + z * z * best.robust(1).value();
            assert_close(&[fit.gradients().surface(z), (lower + upper) / 2.0], &[expected; 2], upper - lower);
        }
    }
}

#[test]
fn an_interval_ends_where_the_test_begins_to_reject() {
    let study = Population { animals: 300, ..HUGE }.draw(&mut stream(2, &[])).study();
    let quadratic = Corrected::fit(&study, &study.habituation()).unwrap().gradients().quadratic;
    let (lower, upper) = quadratic.interval();
    assert_close(&[quadratic.p_value(lower), quadratic.p_value(upper)], &[0.05; 2], 1e-6);
}

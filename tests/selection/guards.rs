//! Data that cannot give a gradient say why, and give none.

use riffle::{
    selection::population::{Population, Selection},
    stats::random::stream,
};

use crate::{ASSAYS, FITNESS, estimate, headline, number, rewritten};

#[track_caller]
fn assert_no_gradient(files: &[&str], words: &str) {
    let report = estimate(files, "").unwrap();
    assert!(report.summary.contains(words), "{}", report.summary);
    assert_eq!(report.table("gradients").unwrap().rows(), 0);
    assert!(!format!("{} {:?}", report.summary, report.facts).contains(['–', '∞']));
    assert!(!report.figures[0].svg(640.0, riffle::figure::Theme::Light).contains("NaN"));
}

#[test]
fn no_repeats_no_variance_and_no_fitness_are_named() {
    let firsts =
        rewritten(ASSAYS, "id,assay,value", |row| if row[1] == "1" { row.join(",") } else { String::new() });
    assert_no_gradient(&[&firsts, FITNESS], "No animal has a repeat");
    assert_no_gradient(&[&format!("{firsts}A001,2,5\nA002,2,4\n"), FITNESS], "too few repeats");
    for fitness in ["0", "2"] {
        let constant = rewritten(FITNESS, "id,fitness", |row| format!("{},{fitness}", row[0]));
        assert_no_gradient(&[ASSAYS, &constant], "Fitness does not vary");
    }
    let constant = rewritten(ASSAYS, "id,assay,value", |row| format!("{},{},0.1", row[0], row[1]));
    assert_no_gradient(&[&constant, FITNESS], "at or near zero");
    for scale in [1e-6, 1e6] {
        let boundary = include_str!("../fixtures/selection_boundary_assays.csv");
        let scaled = rewritten(boundary, "id,assay,value", |row| {
            format!("{},{},{}", row[0], row[1], scale * number(row[2]))
        });
        assert_no_gradient(&[&scaled, FITNESS], "at or near zero");
    }
}

#[test]
fn a_trait_measured_without_noise_still_gives_gradients() {
    let exact = rewritten(ASSAYS, "id,assay,value", |row| {
        format!("{},{},{}", row[0], row[1], number(&row[0][1..]).sin())
    });
    assert!(headline(&estimate(&[&exact, FITNESS], "").unwrap()).iter().all(|number| number.is_finite()));
}

#[test]
fn skewed_noise_asks_for_the_transform_that_evens_it() {
    let population = Population {
        animals: 600,
        selection: Selection::Fecundity,
        strength: 0.0,
        direction: 0.4,
        ..Population::PUBLISHED
    };
    let cohort = population.draw(&mut stream(1, &[]));
    let animals =
        cohort.counts.iter().enumerate().flat_map(|(animal, &count)| std::iter::repeat_n(animal, count));
    let file = |scale: fn(f64) -> f64| {
        let rows = animals
            .clone()
            .zip(&cohort.scores)
            .map(|(animal, &score)| format!("{animal},{},{}\n", scale(score), cohort.offspring[animal]));
        format!("id,latency,fitness\n{}", rows.collect::<String>())
    };
    let (skewed, even) = (file(|score| (0.6 * score).exp()), file(|score| score));
    assert_no_gradient(&[&skewed], "Logarithm");
    let expected = headline(&estimate(&[&even], "").unwrap());
    crate::assert_close(&headline(&estimate(&[&skewed], "transform=log").unwrap()), &expected, 1e-9);
    crate::assert_close(
        &headline(&estimate(&[&skewed], "transform=rank").unwrap())[..1],
        &expected[..1],
        0.02,
    );
    assert!(headline(&estimate(&[&skewed], "accept_skew=true").unwrap())[0].is_finite());
    assert_eq!(estimate(&[&even], "transform=sqrt").unwrap_err().parameter.as_deref(), Some("transform"));
}

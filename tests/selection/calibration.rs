//! The corrected estimator against the oracle, in the published scenarios and in harder ones.

use riffle::{
    selection::{
        corrected::Corrected,
        population::{Cohort, Population, Scheme, Selection},
        published::{Method, Published},
    },
    stats::{grouped::Grouped, moments::Moments, random::stream},
};

const BASE: Population = Population::PUBLISHED;
const FECUNDITY: Population = Population { selection: Selection::Fecundity, ..BASE };
const VIABILITY: Population = Population { selection: Selection::Viability, strength: 0.5, ..BASE };
const DIRECTIONAL: Population = Population { strength: 0.0, direction: 0.3, ..FECUNDITY };
const DIRECTIONAL_VIABILITY: Population = Population { strength: 0.0, direction: 0.5, ..VIABILITY };

#[derive(Default)]
struct Measured {
    error: Moments,
    covers: Moments,
    linear_error: Moments,
    linear_covers: Moments,
    unbounded: Moments,
    asks: Moments,
    first_assay: Moments,
}

impl Measured {
    fn variance_ratio(&self) -> f64 {
        self.error.variance() / self.first_assay.variance()
    }
}

/// `alter` may change a cohort's scores, and gives the covariates that it added to them.
type Alter = fn(&mut Cohort) -> Vec<Vec<f64>>;

fn measure(name: &str, population: Population, replicates: usize, alter: Alter) -> Measured {
    let (oracle, mut all) = (population.oracle(), Measured::default());
    for replicate in 0..replicates {
        let mut cohort = population.draw(&mut stream(7, &[replicate]));
        let added = alter(&mut cohort);
        let study = cohort.study();
        let published = Published::fit(&study, &[]);
        if published.moments.among.min(published.model.variances.among) >= 0.05 {
            all.first_assay.add(published.gradients(Method::FirstAssay).unwrap().quadratic.value());
        }
        let mut covariates = study.habituation();
        covariates.extend(added.into_iter().map(|values| Grouped::new(&study.counts, values)));
        let Ok(fit) = Corrected::fit(&study, &covariates) else { continue };
        let gradients = fit.gradients();
        let (lower, upper) = gradients.quadratic.interval();
        all.error.add(gradients.quadratic.value() - oracle.quadratic);
        all.covers.add((lower..=upper).contains(&oracle.quadratic).into());
        all.unbounded.add(upper.is_infinite().into());
        all.linear_error.add(gradients.linear.value() - oracle.linear);
        all.linear_covers.add((!gradients.linear.rejects(oracle.linear)).into());
        all.asks.add(fit.noise_skew.misleads().into());
    }
    println!(
        "{name:34} truth {:+.3} bias {:+.4} (se {:.4}) sd {:.3} variance ratio {:.3} covers {:.3} unbounded {:.3} \
         | linear bias {:+.3} covers {:.3} | asks {:.3} refused {:.3}",
        oracle.quadratic,
        all.error.mean(),
        all.error.se(),
        all.error.sd(),
        all.variance_ratio(),
        all.covers.mean(),
        all.unbounded.mean(),
        all.linear_error.mean(),
        all.linear_covers.mean(),
        all.asks.mean(),
        1.0 - all.error.count() as f64 / replicates as f64
    );
    all
}

const AS_DRAWN: Alter = |_| Vec::new();

#[test]
#[ignore = "calibration"]
fn the_seven_scenarios() {
    let scenarios = [
        ("null", BASE),
        ("every-year", Population { scheme: Scheme::Recapture(1.0), ..BASE }),
        ("shuffled", Population { shuffled: 1.0, ..BASE }),
        ("three-assays", Population { scheme: Scheme::Fixed(3), ..BASE }),
        ("fecundity", FECUNDITY),
        ("viability", VIABILITY),
        ("fecundity-three-assays", Population { scheme: Scheme::Fixed(3), ..FECUNDITY }),
    ];
    for all in scenarios.map(|(name, population)| measure(name, population, 20_000, AS_DRAWN)) {
        assert!(
            all.error.mean().abs() <= 0.02 && all.variance_ratio() <= 1.0 / 3.0 && all.covers.mean() >= 0.92
        );
    }
}

#[test]
#[ignore = "calibration"]
fn habituation_skew_weak_links_and_covariates() {
    let fading: Alter = |cohort| {
        let earlier = cohort.counts.iter().flat_map(|&count| 0..count);
        cohort
            .scores
            .iter_mut()
            .zip(earlier)
            .for_each(|(score, earlier)| *score += 0.5_f64.powi(earlier as i32));
        Vec::new()
    };
    let observers: Alter = |cohort| {
        let observer: Vec<usize> =
            cohort.scores.iter().map(|score| (score.to_bits() >> 8) as usize % 8).collect();
        cohort
            .scores
            .iter_mut()
            .zip(&observer)
            .for_each(|(score, &observer)| *score += 0.3 * observer as f64);
        (1..8).map(|level| observer.iter().map(|&observer| f64::from(observer == level)).collect()).collect()
    };
    let cases = [
        ("habituation", Population { habituation: -0.3, ..BASE }, AS_DRAWN),
        ("habituation, viability", Population { habituation: -0.3, ..VIABILITY }, AS_DRAWN),
        (
            "habituation, directional viability",
            Population { habituation: -0.3, ..DIRECTIONAL_VIABILITY },
            AS_DRAWN,
        ),
        ("fading habituation", BASE, fading),
        ("directional", DIRECTIONAL, AS_DRAWN),
        ("skew 1, directional", Population { skew: 1.0, ..DIRECTIONAL }, AS_DRAWN),
        ("skew -1, directional", Population { skew: -1.0, ..DIRECTIONAL }, AS_DRAWN),
        ("skew 1, directional viability", Population { skew: 1.0, ..DIRECTIONAL_VIABILITY }, AS_DRAWN),
        ("skew 1, stabilising", Population { skew: 1.0, ..FECUNDITY }, AS_DRAWN),
        ("viability, half shuffled", Population { shuffled: 0.5, ..VIABILITY }, AS_DRAWN),
        ("viability, all shuffled", Population { shuffled: 1.0, ..VIABILITY }, AS_DRAWN),
        ("eight observers", BASE, observers),
        ("eight observers, viability", VIABILITY, observers),
    ];
    for all in cases.map(|(name, population, alter)| measure(name, population, 15_000, alter)) {
        assert!(all.error.mean().abs() <= 0.04 && all.covers.mean() >= 0.92);
    }
}

#[test]
#[ignore = "calibration"]
fn small_studies_and_skewed_noise() {
    let small = measure("40 animals", Population { animals: 40, ..FECUNDITY }, 10_000, AS_DRAWN);
    let weak = measure("repeatability 0.15", Population { repeatability: 0.15, ..FECUNDITY }, 5000, AS_DRAWN);
    let large = measure("1,000 animals", Population { animals: 1000, ..VIABILITY }, 2000, AS_DRAWN);
    assert!([small, weak, large].iter().all(|all| all.covers.mean() >= 0.92));
    let noisy = |animals| Population { animals, noise_skew: 1.0, ..DIRECTIONAL };
    measure("noise skew 1", noisy(150), 5000, AS_DRAWN);
    assert!(measure("noise skew 1, 600 animals", noisy(600), 2000, AS_DRAWN).asks.mean() > 0.9);
}

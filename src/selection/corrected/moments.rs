//! Moments of the true values from sums over animals, so that leaving one out is a subtraction.

use super::animals::Animal;
use crate::{
    selection::LEAST_REPEATABILITY,
    stats::{linear::add_scaled, mixed_model::Variances},
};

/// What the estimate needs of some animals: the totals of [`Animal::terms`].
pub type Sums = [f64; 13];

impl Animal {
    pub fn terms(&self) -> Sums {
        let Self { deviation: d, noise: u, fitness: w, weight: g, .. } = *self;
        let (gd, gdd, gu, repeats) = (g * d, g * d * d, g * u, self.count as f64 - 1.0);
        [g, g * g, gd, gdd, gdd * d, g * w, gd * w, gdd * w, gu, gu * d, gu * w, self.squares, repeats]
    }
}

pub fn total(animals: &[Animal]) -> Sums {
    let mut sums = Sums::default();
    animals.iter().for_each(|animal| add_scaled(&mut sums, 1.0, &animal.terms()));
    sums
}

/// Unbiased moments of the true values, and their covariances with relative fitness.
#[derive(Clone, Copy, Debug)]
pub struct TrueMoments {
    pub variances: Variances,
    pub third: f64,
    pub with_value: f64,
    pub with_square: f64,
}

impl TrueMoments {
    pub fn new(sums: Sums) -> Self {
        let [weight, weight_squares, d, dd, ddd, w, wd, wdd, u, ud, uw, squares, repeats] = sums;
        let (per_animal, within) = (weight.recip(), squares / repeats);
        let (centre, fitness) = (d * per_animal, w * per_animal);
        // Fisher's k-statistics divide sums of two and of three deviations by these.
        let own_share = weight_squares * per_animal * per_animal;
        let of_two = per_animal / (1.0 - own_share);
        let of_three = of_two / (1.0 - 2.0 * own_share);
        let spread = dd - d * centre;
        let cubes = ddd - 3.0 * centre * dd + 2.0 * centre * centre * d;
        let fitness_by_square = wdd - 2.0 * centre * wd + centre * centre * w - fitness * spread;
        Self {
            variances: Variances { among: spread * of_two - within * u * per_animal, within },
            third: cubes * of_three - 3.0 * within * (ud - u * centre) * of_two,
            with_value: (wd - w * centre) * of_two / fitness,
            with_square: (fitness_by_square * of_three - within * (uw - u * fitness) * of_two) / fitness,
        }
    }

    /// The standard deviation of the true values, which leaving out an animal must not take to zero.
    pub fn sd(&self) -> f64 {
        self.variances.among.max(LEAST_REPEATABILITY * self.variances.within).sqrt()
    }
}

//! The true gradients of a simulated population, by integration.

use super::population::{LEAST_SKEW, Population, Selection};

/// What a regression of relative fitness on the standardised true value tends to.
#[derive(Clone, Copy, Debug)]
pub struct Oracle {
    /// The slope of the straight line.
    pub linear: f64,
    /// Twice the coefficient of the square.
    pub quadratic: f64,
    mean_fitness: f64,
    population: Population,
}

impl Oracle {
    /// The expected relative fitness at the standardised true value `z`.
    pub fn surface(&self, z: f64) -> f64 {
        self.population.expected_offspring(z) / self.mean_fitness
    }
}

impl Population {
    fn expected_offspring(&self, z: f64) -> f64 {
        let (survival, fecundity) = self.rates(z);
        fecundity * (0..self.lifespan).fold(0.0, |years, _| 1.0 + survival * years)
    }

    /// Its true gradients. The polynomial z² − skew z − 1 is uncorrelated with z, and for a gamma
    /// shape its variance is 2 + skew² / 2.
    pub fn oracle(&self) -> Oracle {
        let skew = self.skew;
        let mut sums = [0.0; 4];
        // The log of a gamma variable has a smooth density, which even steps sum to many digits.
        for u in (-500..200).map(|step| f64::from(step) * 0.05) {
            let (z, log_density) = if skew.abs() < LEAST_SKEW {
                (u, -u * u / 2.0)
            } else {
                let (scale, log) = (2.0 / skew, u * skew.abs() / 2.0);
                (scale * log.exp_m1(), scale * scale * (log - log.exp_m1()))
            };
            let (density, fitness) = (log_density.exp(), self.expected_offspring(z));
            let terms = [1.0, fitness, fitness * z, fitness * (z * z - skew * z - 1.0)];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += density * term);
        }
        let [total, fitness, slope, curvature] = sums;
        let per_fitness = if self.selection == Selection::None { 0.0 } else { fitness.recip() };
        Oracle {
            // Adding zero turns a negative zero into a plain one.
            linear: slope * per_fitness + 0.0,
            quadratic: curvature * per_fitness / (1.0 + skew * skew / 4.0) + 0.0,
            mean_fitness: fitness / total,
            population: *self,
        }
    }
}

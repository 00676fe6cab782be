//! What each animal brings to the corrected estimate.

use super::moments::{TrueMoments, total};
use crate::{
    selection::{Study, adjust::Adjusted},
    stats::{
        grouped::Grouped,
        linear::{add_scaled, centred, correlation, dot},
        regression::Regression,
    },
};

/// The evidence of a link, a chi-squared on two degrees of freedom, at which the weights are half faded.
const HALF_FADED: f64 = 16.0;

/// One animal's part in the estimate.
pub struct Animal {
    pub count: usize,
    /// Its adjusted mean, less the mean of such animals.
    pub deviation: f64,
    /// The error variance of that, in assay variances.
    pub noise: f64,
    pub fitness: f64,
    pub weight: f64,
    /// The sums of the squares and cubes of its scores about their mean.
    pub squares: f64,
    pub cubes: f64,
}

/// The animals that can be compared with others, and the variance that the error in the covariates'
/// effects adds to their covariance with fitness.
pub fn animals(study: &Study, covariates: &[Grouped], adjusted: &Adjusted) -> (Vec<Animal>, f64) {
    let total = study.counts.len() as f64;
    // Centring on animals that began alike removes the error of the effects among animals.
    let beginnings = covariates.iter().map(|covariate| covariate.firsts.as_slice());
    let beginnings: Vec<&[f64]> =
        beginnings.filter(|firsts| firsts.iter().any(|&x| x != firsts[0])).collect();
    let among = Regression::fit(&adjusted.scores.means, &beginnings);
    // The error left is in proportion to how far an animal's covariates moved afterwards.
    let moved = |covariate: &Grouped| {
        let mut change = covariate.means.clone();
        add_scaled(&mut change, -1.0, &covariate.firsts);
        centred(&change)
    };
    let moves: Vec<Vec<f64>> = covariates.iter().map(moved).collect();
    let repeats = adjusted.scores.deviations.len() as f64 - total;

    let (mut animals, mut own_moves) = (Vec::with_capacity(study.counts.len()), vec![0.0; moves.len()]);
    for (index, deviations) in adjusted.scores.groups(&study.counts).enumerate() {
        // An animal alone in its category says nothing of how animals differ.
        let unexplained = (1.0 - among.leverages[index]) * total / (total - 1.0);
        if unexplained > 1e-6 {
            own_moves.iter_mut().zip(&moves).for_each(|(own, moves)| *own = moves[index]);
            animals.push(Animal {
                count: deviations.len(),
                deviation: among.residuals[index] / unexplained.sqrt(),
                noise: (deviations.len() as f64).recip() + adjusted.effects.variance_at(&own_moves),
                fitness: study.fitness[index],
                weight: 1.0,
                squares: dot(deviations, deviations) * repeats / adjusted.degrees_of_freedom,
                cubes: deviations.iter().map(|deviation| deviation.powi(3)).sum(),
            });
        }
    }
    let with_fitness: Vec<f64> =
        moves.iter().map(|moves| dot(moves, &study.fitness) / (total - 1.0)).collect();
    (animals, adjusted.within * adjusted.effects.variance_at(&with_fitness))
}

/// Where assay counts look unrelated to both fitness and score, the better measured animals are a fair
/// sample and count for more. The weights fade to one as the evidence of either link grows.
pub fn weigh(animals: &mut [Animal]) {
    let column = |value: fn(&Animal) -> f64| animals.iter().map(value).collect::<Vec<_>>();
    let counts = column(|animal| animal.count as f64);
    let links = [column(|animal| animal.fitness), column(|animal| animal.deviation)];
    let chi_squared =
        animals.len() as f64 * links.iter().map(|other| correlation(&counts, other).powi(2)).sum::<f64>();
    let trust = 1.0 / (1.0 + (chi_squared / HALF_FADED).powi(3));
    let repeatability = TrueMoments::new(total(animals)).variances.repeatability().clamp(0.2, 1.0);
    if (trust * repeatability).is_finite() {
        for animal in animals {
            let precision = (repeatability + (1.0 - repeatability) / animal.count as f64).powi(-2);
            animal.weight = 1.0 + trust * (precision - 1.0);
        }
    }
}

//! What every analysis takes and gives.

use crate::stats::{
    estimate::Estimate,
    grouped::Grouped,
    linear::{correlation, mean},
};

/// Below this share of the variance, animals differ too little for a gradient: it would be a
/// division by nearly zero.
pub const LEAST_REPEATABILITY: f64 = 0.05;

/// Animals with their assays and their fitness.
#[derive(Clone, Debug)]
pub struct Study {
    /// How often each animal was assayed.
    pub counts: Vec<usize>,
    /// Their scores.
    pub scores: Grouped,
    /// Each animal's fitness over the mean; NaN if that is zero.
    pub fitness: Vec<f64>,
}

impl Study {
    /// `scores` run animal by animal, in the order they were taken; every animal has at least one.
    pub fn new(counts: Vec<usize>, scores: Vec<f64>, mut fitness: Vec<f64>) -> Self {
        let mean = mean(&fitness);
        fitness.iter_mut().for_each(|fitness| *fitness /= mean);
        Self { scores: Grouped::new(&counts, scores), counts, fitness }
    }

    /// How many animals were assayed more than once.
    pub fn repeated(&self) -> usize {
        self.counts.iter().filter(|&&count| count > 1).count()
    }

    /// Whether animals differ in fitness.
    pub fn fitness_varies(&self) -> bool {
        self.fitness.iter().any(|&fitness| (fitness - self.fitness[0]).abs() > 0.0)
    }

    /// The correlation of assay count with fitness, which the usual analyses' bias grows with. It is
    /// NaN if either is constant.
    pub fn link(&self) -> f64 {
        correlation(&self.counts.iter().map(|&count| count as f64).collect::<Vec<_>>(), &self.fitness)
    }

    /// [`habituation`] where no assay is missing from the record.
    pub fn habituation(&self) -> Vec<Grouped> {
        habituation(&self.counts, &self.counts.iter().flat_map(|&count| 0..count).collect::<Vec<_>>())
    }
}

/// Covariates for the change of scores with experience, given how many assays came `earlier` than
/// each: a step after the first assay, and a slope.
pub fn habituation(counts: &[usize], earlier: &[usize]) -> Vec<Grouped> {
    let covariate = |most: usize| {
        let values = earlier.iter().map(|&earlier| earlier.min(most) as f64).collect();
        // Only survivors gain experience, so its effect may not be learned by comparing animals.
        Grouped { firsts: vec![0.0; counts.len()], ..Grouped::new(counts, values) }
    };
    vec![covariate(1), covariate(usize::MAX)]
}

/// One analysis's result, per standard deviation of the score that it uses.
#[derive(Clone, Copy, Debug)]
pub struct Gradients {
    /// Directional selection, with a standard error that allows for unequal variances.
    pub linear: Estimate,
    /// Stabilising selection if negative, disruptive if positive; doubled.
    pub quadratic: Estimate,
    /// The same two with ordinary standard errors, for a regression.
    pub ordinary: Option<[Estimate; 2]>,
    /// The fitted relative fitness is this polynomial in the score, from the constant up.
    pub polynomial: [f64; 3],
}

impl Gradients {
    /// The fitted relative fitness at `score`.
    pub fn surface(&self, score: f64) -> f64 {
        self.polynomial[0] + score * (self.polynomial[1] + score * self.polynomial[2])
    }
}

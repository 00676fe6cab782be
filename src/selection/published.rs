//! The two usual analyses and three repairs of "Nonlinear selection on BLUPs and on raw means" (Tidy
//! Ecology, 2026). Each regresses relative fitness on a score and a square (Lande and Arnold 1983).

use super::{Gradients, Study, adjust::Adjusted};
use crate::stats::{
    grouped::Grouped,
    linear::{centred, dot, standardised},
    mixed_model::{MixedModel, Variances},
    regression::Regression,
};

/// Which score stands in for an animal's true value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Its standardised BLUP.
    Blup,
    /// Its standardised mean.
    RawMean,
    /// Its BLUP, with BLUP² + PEV for the square.
    Calibrated,
    /// Its standardised BLUP, with the log of its assay count as a covariate.
    LogCount,
    /// Its first assay, calibrated with moment variances.
    FirstAssay,
}

/// What each animal's data say of its standardised true value.
#[derive(Clone, Debug)]
pub struct Predictors {
    /// The stand-in for the value.
    pub scores: Vec<f64>,
    squares: Vec<f64>,
}

impl Predictors {
    fn plain(scores: Vec<f64>) -> Self {
        Self { squares: scores.iter().map(|score| score * score).collect(), scores }
    }

    /// The expected value and expected square, given each animal's mean deviation over `count(animal)`
    /// assays: BLUP / √va and (BLUP² + PEV) / va.
    pub fn calibrated(deviations: &[f64], count: impl Fn(usize) -> usize, variances: Variances) -> Self {
        let scale = variances.among.sqrt().recip();
        let mut squares: Vec<f64> =
            (0..deviations.len()).map(|animal| variances.reliability(count(animal))).collect();
        let scores: Vec<f64> =
            squares.iter().zip(deviations).map(|(reliability, mean)| reliability * mean * scale).collect();
        squares.iter_mut().zip(&scores).for_each(|(square, score)| *square = score * score + 1.0 - *square);
        Self { scores, squares }
    }

    /// Regresses `fitness` on them and on a centred `covariate`; nothing if they do not determine a fit.
    pub fn regress(&self, fitness: &[f64], covariate: Option<&[f64]>) -> Option<Gradients> {
        let columns = [&self.scores, &self.squares, covariate.unwrap_or_default()];
        let fit = Regression::fit(fitness, &columns[..2 + usize::from(covariate.is_some())]);
        let [linear, square] = [fit.robust(0), fit.robust(1)];
        (fit.is_determined() && square.se() > 0.0).then(|| Gradients {
            linear,
            quadratic: square.times(2.0),
            ordinary: Some([fit.ordinary(0), fit.ordinary(1).times(2.0)]),
            polynomial: [fit.intercept, linear.value(), square.value()],
        })
    }
}

/// What the five analyses of one study share.
#[derive(Clone, Debug)]
pub struct Published<'a> {
    /// The repeatability model.
    pub model: MixedModel,
    /// Each animal's predicted deviation from the fixed effects.
    pub blups: Vec<f64>,
    /// The variance of the first assays, split by the pooled variance within animals.
    pub moments: Variances,
    study: &'a Study,
    means: Vec<f64>,
    firsts: Vec<f64>,
}

impl<'a> Published<'a> {
    /// Fits both sets of variances, allowing for `covariates`.
    pub fn fit(study: &'a Study, covariates: &[Grouped]) -> Self {
        let model = MixedModel::fit(&study.counts, &study.scores, covariates);
        let shrink = |(mean, &count): (&f64, &usize)| mean * model.variances.reliability(count);
        let blups = model.residual_means.iter().zip(&study.counts).map(shrink).collect();
        let Adjusted { scores, within, .. } = Adjusted::new(study, covariates);
        let firsts = centred(&scores.firsts);
        let among = dot(&firsts, &firsts) / (firsts.len() as f64 - 1.0) - within;
        Self { model, blups, moments: Variances { among, within }, study, means: scores.means, firsts }
    }

    /// The variances that `method` rests on. Its gradients mean nothing where `among` is near zero.
    pub fn variances(&self, method: Method) -> Variances {
        if method == Method::FirstAssay { self.moments } else { self.model.variances }
    }

    /// The first assays, calibrated with any `variances`.
    pub fn first_assays(&self, variances: Variances) -> Predictors {
        Predictors::calibrated(&self.firsts, |_| 1, variances)
    }

    /// What `method` regresses fitness on.
    pub fn predictors(&self, method: Method) -> Predictors {
        match method {
            Method::Blup | Method::LogCount => Predictors::plain(standardised(&self.blups)),
            Method::RawMean => Predictors::plain(standardised(&self.means)),
            Method::Calibrated => {
                let count = |animal: usize| self.study.counts[animal];
                Predictors::calibrated(&self.model.residual_means, count, self.model.variances)
            }
            Method::FirstAssay => self.first_assays(self.moments),
        }
    }

    /// Its gradients, where they are defined.
    pub fn gradients(&self, method: Method) -> Option<Gradients> {
        let log_counts = (method == Method::LogCount).then(|| {
            let counts = &self.study.counts;
            let most = counts.iter().copied().fold(1, usize::max);
            let logs: Vec<f64> = (0..most).map(|less_one| (less_one as f64 + 1.0).ln()).collect();
            centred(&counts.iter().map(|count| logs[count - 1]).collect::<Vec<_>>())
        });
        self.predictors(method).regress(&self.study.fitness, log_counts.as_deref())
    }
}

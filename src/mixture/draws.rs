//! What a run has drawn, and what that says about any set of sources.

use serde::{Deserialize, Serialize};

use crate::stats::{
    chains::Diagnostics,
    moments::{Moments, quantile, sort},
};

/// A share smaller than this on average is not worth a longer run.
const NEGLIGIBLE_SHARE: f64 = 0.005;

/// The share of a source, or of some together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The posterior mean, or the estimate that was bootstrapped.
    pub mean: f64,
    /// The standard deviation of the draws.
    pub sd: f64,
    /// The lower end of the equal-tailed interval.
    pub lower: f64,
    /// Its upper end.
    pub upper: f64,
}

impl Estimate {
    /// Whether the interval holds `truth`, to within a hundredth of a percent, since no draw is
    /// ever exactly zero or one.
    pub fn covers(self, truth: f64) -> bool {
        self.lower - 1e-4 <= truth && truth <= self.upper + 1e-4
    }
}

/// The draws of every chain after its warm-up, or the resamples of a bootstrap.
#[derive(Clone, Debug)]
pub struct Draws {
    pub(super) sources: usize,
    /// Draw by draw, a share for each source.
    pub(super) chains: Vec<Vec<f32>>,
    pub(super) point: Option<Vec<f64>>,
    /// The sweeps or resamples that each chain made, with any warm-up.
    pub sweeps: usize,
    /// The sweeps before the first draw.
    pub warm_up: usize,
    /// The sweeps from one draw to the next.
    pub thinning: usize,
}

impl Draws {
    /// Whether they are resamples, which need not converge.
    pub fn is_bootstrap(&self) -> bool {
        self.point.is_some()
    }

    /// The summed share of some `sources`, chain by chain.
    pub fn traces(&self, sources: &[usize]) -> Vec<Vec<f64>> {
        let share =
            |draw: &[f32]| sources.iter().map(|&source| f64::from(draw[source])).sum::<f64>().min(1.0);
        self.chains.iter().map(|chain| chain.chunks(self.sources).map(share).collect()).collect()
    }

    /// The summed share of some `sources`, with an interval at `level`, such as 0.9.
    pub fn estimate(&self, sources: &[usize], level: f64) -> Estimate {
        let mut draws = self.traces(sources).concat();
        let moments: Moments = draws.iter().copied().collect();
        let point = self
            .point
            .as_ref()
            .map(|point| sources.iter().map(|&source| point[source]).sum::<f64>().min(1.0));
        sort(&mut draws);
        let [lower, upper] = [1.0 - level, 1.0 + level].map(|twice| quantile(&draws, twice / 2.0));
        Estimate { mean: point.unwrap_or(moments.mean()), sd: moments.sd(), lower, upper }
    }

    /// How well the chains have explored the summed share of some `sources`. Unknown for a bootstrap,
    /// and for a share that is next to none or to all.
    pub fn diagnostics(&self, sources: &[usize]) -> Diagnostics {
        let traces = self.traces(sources);
        let stays_near = |end: f64| {
            traces
                .iter()
                .all(|trace| (trace.iter().sum::<f64>() / trace.len() as f64 - end).abs() < NEGLIGIBLE_SHARE)
        };
        if self.is_bootstrap() || stays_near(0.0) || stays_near(1.0) {
            return Diagnostics::UNKNOWN;
        }
        Diagnostics::of(&traces.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }
}

//! The distribution of a statistic among simulated residents, as a smooth map to z-scores.
//!
//! Counting ranks would need thousands of residents for each best source. Instead each best source
//! has its own mean and standard deviation, and all share one shape.

use crate::stats::moments::Moments;

/// A source that few simulated residents go to leans on all of them, as if on this many more.
const POOLED_RESIDENTS: f64 = 10.0;
/// The strongest correction of skew.
const MOST_BEND: f64 = 0.3;

/// Turns the statistic of a fish with a given best source into a z-score.
#[derive(Clone, Debug)]
pub(super) struct Reference {
    /// A mean and a standard deviation for each.
    by_best_source: Vec<(f64, f64)>,
    bend: f64,
    /// The mean and standard deviation once the skew is gone.
    straightened: (f64, f64),
}

impl Reference {
    /// From each resident's best source and statistic.
    pub fn new(sources: usize, residents: &[(usize, f64)]) -> Self {
        let mut moments = vec![Moments::default(); sources];
        residents.iter().for_each(|&(best, value)| moments[best].add(value));
        let all: Moments = residents.iter().map(|&(_, value)| value).collect();
        let blend = |own: &Moments| {
            if own.count() < 2 {
                return (all.mean(), all.sd());
            }
            let pooled = POOLED_RESIDENTS / (POOLED_RESIDENTS + own.count() as f64);
            (own.mean() + pooled * (all.mean() - own.mean()), own.sd() + pooled * (all.sd() - own.sd()))
        };
        let by_best_source: Vec<_> = moments.iter().map(blend).collect();
        let values: Vec<f64> =
            residents.iter().map(|&(best, value)| standardise(value, by_best_source[best])).collect();

        let count = values.len() as f64;
        let (mut bend, mut straightened, mut skewness) = (0.0, (0.0, 1.0), 0.0);
        for _ in 0..4 {
            bend = f64::clamp(bend - skewness / 6.0, -MOST_BEND, MOST_BEND);
            let bent = || values.iter().map(|&value| straighten(value, bend));
            let mean = bent().sum::<f64>() / count;
            straightened = (mean, (bent().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt());
            skewness = bent().map(|value| standardise(value, straightened).powi(3)).sum::<f64>() / count;
        }
        Self { by_best_source, bend, straightened }
    }

    /// NaN if the residents did not vary.
    pub fn z(&self, best: usize, value: f64) -> f64 {
        standardise(straighten(standardise(value, self.by_best_source[best]), self.bend), self.straightened)
    }
}

fn standardise(value: f64, (mean, sd): (f64, f64)) -> f64 {
    (value - mean) / sd
}

/// A cubic that always rises, and changes the skewness of a standardised value by about 6 × `bend`.
fn straighten(value: f64, bend: f64) -> f64 {
    value * (1.0 + bend * value * (1.0 + bend * value / 3.0))
}

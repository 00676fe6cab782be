//! From a cumulant generating function to z-scores, tails, quantiles and densities.

use super::{CENTRE, Cgf, GRID, NODES};
use crate::stats::normal;

/// Below this variance, a sum is taken to be constant.
const NO_VARIANCE: f64 = 1e-10;

/// The z-score at one t of the grid.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// The sum less its mean.
    deviation: f64,
    z: f64,
    slope: f64,
}

impl Cgf {
    /// The z for which Φ(z) = P(X ≤ `value`); zero for a constant. For many values, use a [`Curve`].
    pub fn z_score(&self, value: f64) -> f64 {
        self.z_score_of_copies(1.0, value - self.mean)
    }

    /// The z-score of a sum of so many `copies`, or of a part of one, at a `deviation` from its mean.
    pub fn z_score_of_copies(&self, copies: f64, deviation: f64) -> f64 {
        z_score(self.rows[1].map(|each| copies * each), deviation, |index| self.node(copies, index)).0
    }

    /// The distribution, ready for many questions.
    pub fn curve(&self) -> Curve {
        Curve {
            mean: self.mean,
            sd: self.variance().sqrt(),
            deviations: self.rows[1],
            nodes: std::array::from_fn(|index| self.node(1.0, index)),
        }
    }

    #[inline]
    fn node(&self, copies: f64, index: usize) -> Node {
        let [level, deviation, bend] = [0, 1, 2].map(|row| copies * self.rows[row][index]);
        let (t, variance) = (GRID[index], copies * self.variance());
        if variance < NO_VARIANCE {
            return Node { deviation, z: 0.0, slope: 0.0 };
        }
        if index == CENTRE {
            // The formula is 0/0 at the mean; this is its limit.
            let slope = 1.0 / variance.sqrt();
            return Node { deviation, z: copies * self.third_cumulant * slope / (6.0 * variance), slope };
        }
        let w = (2.0 * (t * deviation - level)).max(f64::MIN_POSITIVE).sqrt();
        // K″ vanishes at the ends of the support. The floor on u keeps the tail there under
        // Chernoff's bound exp(−w²/2), which is the probability of the last value.
        let u = (t * t * bend).max(0.0).sqrt().max((0.25 * w).min(0.4));
        Node { deviation, z: t.signum() * (w + (u / w).ln() / w), slope: t.abs() / w }
    }
}

/// The z-score at `deviation` and its slope: a cubic between nodes, a straight line beyond them.
fn z_score(deviations: [f64; NODES], deviation: f64, node: impl Fn(usize) -> Node) -> (f64, f64) {
    let above = deviations.iter().filter(|&&at| at <= deviation).count();
    let (left, right) = (node(above.max(1) - 1), node(above.min(NODES - 1)));
    let (width, step) = (right.deviation - left.deviation, deviation - left.deviation);
    if width < 1e-9 {
        return (left.z + left.slope * step, left.slope);
    }
    let (share, chord) = (step / width, (right.z - left.z) / width);
    let square = 3.0 * chord - 2.0 * left.slope - right.slope;
    let cube = left.slope + right.slope - 2.0 * chord;
    (
        left.z + step * (left.slope + share * (square + share * cube)),
        left.slope + share * (2.0 * square + 3.0 * share * cube),
    )
}

/// The saddlepoint approximation to the distribution of a sum.
#[derive(Clone, Debug)]
pub struct Curve {
    mean: f64,
    sd: f64,
    deviations: [f64; NODES],
    nodes: [Node; NODES],
}

impl Curve {
    /// The exact mean.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The exact standard deviation.
    pub fn sd(&self) -> f64 {
        self.sd
    }

    /// The z for which Φ(z) = P(X ≤ `value`); zero for a constant.
    pub fn z_score(&self, value: f64) -> f64 {
        self.z_and_slope(value).0
    }

    /// P(X ≤ `value`).
    pub fn lower_tail(&self, value: f64) -> f64 {
        if self.sd * self.sd < NO_VARIANCE {
            return f64::from(value >= self.mean - NO_VARIANCE.sqrt());
        }
        normal::cdf(self.z_score(value))
    }

    /// The slope of [`Curve::lower_tail`].
    pub fn density(&self, value: f64) -> f64 {
        let (z, slope) = self.z_and_slope(value);
        (-0.5 * z * z).exp() / std::f64::consts::TAU.sqrt() * slope.max(0.0)
    }

    /// The value whose [`Curve::lower_tail`] is `probability`.
    pub fn quantile(&self, probability: f64) -> f64 {
        let target = normal::quantile(probability);
        // Cantelli's inequality brackets every quantile.
        let odds = (probability / (1.0 - probability)).clamp(1e-12, 1e12).sqrt();
        let (mut low, mut high) = (self.mean - self.sd / odds, self.mean + self.sd * odds);
        let mut value = (self.mean + self.sd * target).clamp(low, high);
        for _ in 0..60 {
            let (z, slope) = self.z_and_slope(value);
            if (z - target).abs() < 1e-9 {
                break;
            }
            *(if z < target { &mut low } else { &mut high }) = value;
            let newton = value - (z - target) / slope;
            value = if low < newton && newton < high { newton } else { 0.5 * (low + high) };
        }
        value
    }

    fn z_and_slope(&self, value: f64) -> (f64, f64) {
        z_score(self.deviations, value - self.mean, |index| self.nodes[index])
    }
}

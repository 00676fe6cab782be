//! The distribution of a sum of independent small discrete variables, without random draws.
//!
//! Each variable's cumulant generating function K(t) is tabulated on one grid of t, and the tables
//! add. At each t the sum has the value x = K′(t), and Barndorff-Nielsen's r* gives its z-score:
//!
//! ```text
//! w = sign(t) √(2 (t x − K(t)))     u = t √K″(t)     P(X ≤ x) = Φ(w + ln(u / w) / w)
//! ```
//!
//! That z-score is nearly straight in x, so it is interpolated between the grid's points and no
//! equation is solved. The grid suits values on the scale of log-probabilities.
//!
//! [`Cgf`] is the table. [`Sum`] keeps its terms, so that it can leave some out, and counts exactly
//! when few are left.
//!
//! Source: Barndorff-Nielsen (1986), *Biometrika* 73: 307.

mod curve;
mod sum;

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

pub use curve::Curve;
pub use sum::Sum;

use super::moments::take_logarithms;

/// A value and its probability.
pub type Outcome = (f64, f64);

const NODES: usize = 16;
const GRID: [f64; NODES] =
    [-4.0, -2.0, -1.5, -1.0, -0.75, -0.5, -0.25, -0.125, 0.0, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
/// Where t is zero.
const CENTRE: usize = 8;

type Row = [f64; NODES];

/// The cumulant generating function of a variable, or of a sum of independent ones.
///
/// ```
/// use riffle::stats::saddlepoint::Cgf;
/// let mut sum = Cgf::default();
/// sum.add_times(&Cgf::of(&[(-0.2, 0.81), (-1.7, 0.18), (-4.6, 0.01)]), 100.0);
/// let curve = sum.curve();
/// assert!((curve.lower_tail(curve.quantile(0.05)) - 0.05).abs() < 1e-6);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cgf {
    /// K, K′ and K″ of the variable less its mean.
    rows: [Row; 3],
    mean: f64,
    third_cumulant: f64,
}

impl Cgf {
    /// Of one variable. The probabilities are scaled to sum to one; without any, it is always zero.
    pub fn of(outcomes: &[Outcome]) -> Self {
        let possible = || outcomes.iter().filter(|(_, probability)| *probability > 0.0);
        let (total, weighted) = possible().fold((0.0, 0.0), |(total, weighted), (value, probability)| {
            (total + probability, weighted + probability * value)
        });
        let mut cgf = Self::default();
        if total == 0.0 {
            return cgf;
        }
        cgf.mean = weighted / total;
        for (value, probability) in possible() {
            let (deviation, probability) = (value - cgf.mean, probability / total);
            cgf.third_cumulant += probability * deviation * deviation * deviation;
            for (node, tilt) in tilts(deviation).into_iter().enumerate() {
                let weight = probability * tilt;
                cgf.rows[0][node] += weight;
                cgf.rows[1][node] += weight * deviation;
                cgf.rows[2][node] += weight * deviation * deviation;
            }
        }
        cgf.take_logarithm();
        cgf
    }

    /// Of a variable that is each of `parts` with its probability; these must sum to one.
    pub fn mixture(parts: &[(&Self, f64)]) -> Self {
        let mean = parts.iter().map(|(part, probability)| probability * part.mean).sum();
        let mut cgf = Self { mean, ..Self::default() };
        for (part, probability) in parts {
            let shift = part.mean - mean;
            cgf.third_cumulant +=
                probability * (part.third_cumulant + shift * (3.0 * part.variance() + shift * shift));
            for (node, t) in GRID.into_iter().enumerate() {
                let weight = probability * (part.rows[0][node] + t * shift).exp();
                let deviation = part.rows[1][node] + shift;
                cgf.rows[0][node] += weight;
                cgf.rows[1][node] += weight * deviation;
                cgf.rows[2][node] += weight * (part.rows[2][node] + deviation * deviation);
            }
        }
        cgf.take_logarithm();
        cgf
    }

    /// Turns the moment generating function and its two derivatives into K, K′ and K″.
    fn take_logarithm(&mut self) {
        let [level, slope, bend] = &mut self.rows;
        for node in 0..NODES {
            let scale = 1.0 / level[node];
            slope[node] *= scale;
            bend[node] = bend[node] * scale - slope[node] * slope[node];
        }
        take_logarithms(level);
    }

    /// Adds `times` independent copies of `term`; −1 takes out a term that was added.
    pub fn add_times(&mut self, term: &Self, times: f64) {
        for (sum, value) in self.rows.as_flattened_mut().iter_mut().zip(term.rows.as_flattened()) {
            *sum += times * value;
        }
        self.mean += times * term.mean;
        self.third_cumulant += times * term.third_cumulant;
    }

    /// The exact mean.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The exact variance.
    pub fn variance(&self) -> f64 {
        self.rows[2][CENTRE].max(0.0)
    }
}

impl AddAssign<&Self> for Cgf {
    fn add_assign(&mut self, term: &Self) {
        self.add_times(term, 1.0);
    }
}

/// exp(t × `deviation`) at every t of the grid, from one exponential.
fn tilts(deviation: f64) -> Row {
    let doublings = |mut power: f64| -> [f64; 7] {
        std::array::from_fn(|_| {
            let current = power;
            power *= power;
            current
        })
    };
    // The limit keeps the largest tilt finite.
    let eighth = (deviation.clamp(-80.0, 80.0) / 8.0).exp();
    let (up, down) = (doublings(eighth), doublings(1.0 / eighth));
    #[rustfmt::skip]
    let row = [
        down[5], down[4], down[3] * down[2], down[3], down[2] * down[1], down[2], down[1], down[0],
        1.0, up[0], up[1], up[2], up[3], up[4], up[5], up[6],
    ];
    row
}

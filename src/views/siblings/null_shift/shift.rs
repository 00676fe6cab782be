//! The residents' scores against one null's, and their panel.

use serde::{Deserialize, Serialize};

use crate::{
    assignment::rescaling::Rescaling,
    figure::{Axis, Color, Mark, Plot, percent},
    stats::{
        normal,
        saddlepoint::{Cgf, Curve},
    },
    views::siblings::nulls::Null,
};

/// A density is drawn this many standard deviations either side of its mean, in so many steps.
const REACH: f64 = 3.6;
const STEPS: usize = 80;

/// The scores of residents and of a null's fish. Averaging these gives a typical baseline.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shift {
    pub residents: Cgf,
    pub null: Cgf,
    /// The predictive null's [`Rescaling`]: its shift, and its scale less one.
    pub caution: [f64; 2],
}

impl Shift {
    pub fn add(&mut self, other: &Self, weight: f64) {
        self.residents.add_times(&other.residents, weight);
        self.null.add_times(&other.null, weight);
        self.caution.iter_mut().zip(other.caution).for_each(|(sum, value)| *sum += weight * value);
    }

    fn rescaling(&self) -> Rescaling {
        Rescaling { shift: self.caution[0], scale: 1.0 + self.caution[1] }
    }

    pub fn null_mean_and_sd(&self) -> (f64, f64) {
        let (sd, Rescaling { shift, scale }) = (self.null.variance().sqrt(), self.rescaling());
        (self.null.mean() + shift * sd, scale * sd)
    }

    /// How many of the null's standard deviations the residents lie below it.
    pub fn gap(&self) -> f64 {
        let (mean, sd) = self.null_mean_and_sd();
        (mean - self.residents.mean()) / sd
    }

    pub fn cut_off(&self, alpha: f64) -> f64 {
        let Rescaling { shift, scale } = self.rescaling();
        self.null.curve().quantile(normal::cdf(shift + scale * normal::quantile(alpha)))
    }

    pub fn excluded(&self, alpha: f64) -> f64 {
        self.residents.curve().lower_tail(self.cut_off(alpha))
    }

    fn null_density(&self, null: &Curve, score: f64) -> f64 {
        let (z, rescaling) = (null.z_score(score), self.rescaling());
        null.density(score) * (0.5 * (z * z - rescaling.apply(z).powi(2))).exp() / rescaling.scale
    }
}

/// One null's panel. Its axes come from `truth`, which no design changes.
pub fn densities(shift: &Shift, null: Null, alpha: f64, truth: &Curve) -> Plot {
    let trace = |from: f64, to: f64, density: &dyn Fn(f64) -> f64| -> Vec<(f64, f64)> {
        let scores = (0..=STEPS).map(|step| from + (to - from) * step as f64 / STEPS as f64);
        scores.map(|score| (score, density(score))).collect()
    };
    let (residents, expected, cut_off) = (shift.residents.curve(), shift.null.curve(), shift.cut_off(alpha));
    let ((mean, sd), of_residents) = (shift.null_mean_and_sd(), |score| residents.density(score));
    let (low, high) = (residents.mean() - REACH * residents.sd(), residents.mean() + REACH * residents.sd());
    let x = Axis::linear("Log-likelihood under the fish's own source")
        .range(truth.mean() - 9.0 * truth.sd(), truth.mean() + 6.0 * truth.sd());
    Plot::new(x, Axis::linear("").range(0.0, 0.48 / truth.sd()).bare())
        .title(format!("{}: {} of residents excluded", null.label(), percent(shift.excluded(alpha))))
        .aspect(0.22)
        .mark(
            Mark::band(trace(low, cut_off.clamp(low, high), &of_residents)).color(null.color()).opacity(0.3),
        )
        .mark(Mark::vertical(cut_off).color(null.color()).label("Cut-off"))
        .mark(Mark::line(trace(low, high, &of_residents)).color(Color::Ink).label("Residents"))
        .mark(
            Mark::line(trace(mean - REACH * sd, mean + REACH * sd, &|score| {
                shift.null_density(&expected, score)
            }))
            .color(null.color())
            .label(null.label()),
        )
}

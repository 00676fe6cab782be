//! A bar for each fish, and the chains' traces.

use super::{Classified, Progress};
use crate::{
    figure::{Axis, Figure, Format, Mark, Plot, Point},
    genetics::HybridClass::{self, Backcross0, Backcross1, F1, F2, Pure0, Pure1},
    stats::moments::order,
    views::hybrids::{
        class_color, class_label,
        parents::{by_population, fish_of},
        share_axis,
    },
    words::counted,
};

/// From one parent to the other.
const STACKED: [HybridClass; HybridClass::COUNT] = [Pure0, Backcross0, F1, F2, Backcross1, Pure1];
/// With more collections than this, all the fish share one panel.
const MOST_PANELS: usize = 6;
/// With more fish than this in a panel, evenly spaced ones stand for them.
const MOST_BARS: usize = 1200;
/// A smaller part of a bar would not show.
const THINNEST: f64 = 0.002;
const TRACE_POINTS: usize = 150;

impl Classified<'_> {
    pub(super) fn figures(&self) -> Vec<Figure> {
        let (unknown, references) = (self.fish(false), self.fish(true));
        let mut figures = Vec::new();
        if !unknown.is_empty() {
            let collections = by_population(self.file, &unknown);
            let plots = match collections.len() {
                2..=MOST_PANELS => {
                    collections.iter().map(|(name, fish)| self.bars(fish).title(name)).collect()
                }
                _ => vec![self.bars(&unknown)],
            };
            let caption = "Each bar is one fish. A bar of one colour is a sure call.";
            figures.push(Figure::new("classes", "The class of each fish", plots).caption(caption));
        }
        if !references.is_empty() {
            let panel = |class: HybridClass| {
                let fish = fish_of(self.labels, class);
                let title = format!("Labelled: {}", class_label(class, self.parents));
                (!fish.is_empty()).then(|| self.bars(&fish).title(title).aspect(0.3))
            };
            let caption = "Each is judged by the other fish, starting from odds of 1,000 to 1 on its label.";
            let plots = STACKED.into_iter().filter_map(panel).collect();
            figures.push(Figure::new("references", "The reference fish", plots).columns(2).caption(caption));
        }
        figures.extend((!unknown.is_empty()).then(|| self.traces()));
        figures
    }

    fn bars(&self, fish: &[usize]) -> Plot {
        let probabilities =
            |fish: usize| STACKED.map(|class| self.posterior.probabilities[fish][class as usize]);
        let place = |&fish: &usize| {
            probabilities(fish).iter().zip(0..).map(|(share, place)| share * f64::from(place)).sum()
        };
        let ranking = order(&fish.iter().map(place).collect::<Vec<f64>>());
        let bars = fish.len().min(MOST_BARS);
        let mut series = STACKED.map(|_| Vec::new());
        for bar in 0..bars {
            let fish =
                fish[ranking[(bar as f64 * (fish.len() - 1) as f64 / (bars - 1).max(1) as f64) as usize]];
            let mut below = 0.0;
            for (points, share) in series.iter_mut().zip(probabilities(fish)) {
                if share > THINNEST {
                    points.push(
                        Point::new(bar as f64, share)
                            .within(below, below + share)
                            .note(&self.file.fish[fish].id),
                    );
                }
                below += share;
            }
        }
        // Thin bars overlap, or the seams between them would make stripes.
        let width = match bars {
            ..=60 => 0.85,
            61..=100 => 1.0,
            _ => 1.4,
        };
        let marks = series.into_iter().zip(STACKED).map(|(points, class)| {
            Mark::bars(points)
                .size(width)
                .color(class_color(class as usize))
                .label(class_label(class, self.parents))
        });
        Plot::new(Axis::linear("").fixed(-0.5, bars as f64 - 0.5).bare(), share_axis("Probability"))
            .marks(marks)
    }

    fn traces(&self) -> Figure {
        let posterior = self.posterior;
        let draws = posterior.shares[0].len();
        let lines = posterior.shares.iter().flat_map(|chain| {
            STACKED.map(|class| {
                let point = |draw: usize| {
                    (((draw + 1) * posterior.sweeps / draws) as f64, chain[draw][class as usize])
                };
                let points = (0..draws).step_by(draws.div_ceil(TRACE_POINTS)).map(point);
                let color = class_color(class as usize);
                Mark::line(points)
                    .size(0.55)
                    .opacity(0.8)
                    .color(color)
                    .label(class_label(class, self.parents))
            })
        });
        let x =
            Axis::linear("Sweeps after warm-up").fixed(0.0, posterior.sweeps as f64).format(Format::Whole);
        let plot = Plot::new(x, Axis::linear("Share of the fish").range(0.0, 0.5).format(Format::Percent))
            .marks(lines);
        let mut caption = format!(
            "A line for each of {} and each class.",
            counted(posterior.shares.len(), "chain", "chains")
        );
        let diagnostics = posterior.diagnostics();
        if diagnostics.r_hat.is_finite() {
            let (r_hat, draws) =
                (Format::Fixed(3).write(diagnostics.r_hat), Format::Fixed(0).write(diagnostics.bulk_ess));
            caption += &format!(" At worst, R-hat is {r_hat} and the effective sample size {draws}.");
        }
        if posterior.error.is_finite() {
            caption += &format!(" The largest Monte Carlo error of a probability is {:.3}.", posterior.error);
        }
        let figure = Figure::new("convergence", "Whether the chains agree", vec![plot]).caption(caption);
        if self.sampled.progress == Progress::Unsettled { figure } else { figure.folded() }
    }
}

//! The findings as figures.

use super::Findings;
use crate::{
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point},
    selection::{
        Gradients,
        published::{Method, Published},
    },
    stats::{
        estimate::Estimate,
        moments::{order, quantile, sort},
    },
    views::selection::{
        analyses::{Analysis, MOST_DOTS, REACH, animal_dots, curve, summarised},
        replicates::with_error,
    },
};

/// The figure of BLUPs shows so many animals, evenly spaced in rank.
const MOST_BLUPS: usize = 150;

impl Findings<'_> {
    pub(super) fn figures(&self) -> Vec<Figure> {
        let mut figures = vec![self.counts_figure()];
        if let Some(published) = self.published.as_ref().filter(|_| !self.gradients().is_empty()) {
            figures.extend([
                self.gradients_figure(),
                self.surface_figure(published),
                self.blups_figure(published),
            ]);
        }
        figures
    }

    fn counts_figure(&self) -> Figure {
        let classes = self.fitness_by_count();
        let most = classes.last().map_or(1, |class| class.0) as f64;
        let x = Axis::linear("Assays of the animal").fixed(0.4, most.max(3.0) + 0.6).format(Format::Whole);
        let bars = classes.iter().map(|&(count, animals, _)| (count as f64, animals as f64));
        let animals = Plot::new(x.clone(), Axis::linear("Animals").format(Format::Whole))
            .mark(Mark::bars(bars).color(Color::Grey));
        // A mean of the few most assayed animals says nothing, and would dwarf the rest.
        let least = (self.study.counts.len() / 100).clamp(2, 10);
        let means = classes.iter().filter(|class| class.1 >= least);
        let means =
            means.map(|(count, _, fitness)| with_error(Point::new(*count as f64, fitness.mean()), fitness));
        let fitness = Plot::new(x, Axis::linear("Mean relative fitness").range(0.0, 2.0))
            .mark(Mark::horizontal(1.0).color(Color::Grey))
            .mark(Mark::dots(means));
        Figure::new("counts", "Assay counts, and how they go with fitness", vec![animals.aspect(0.5), fitness.aspect(0.5)])
            .columns(2)
            .caption("Where fitness rises with the count, regressions on BLUPs and raw means are biased. Bars are two standard errors; rare counts are in the table only.")
    }

    fn gradients_figure(&self) -> Figure {
        let rows = Axis::categories("", self.gradients().iter().map(|(analysis, _)| analysis.label()));
        let panel = |title: &str, axis: &str, term: fn(&Gradients) -> Estimate| {
            let dots =
                self.gradients().iter().zip((0..).map(f64::from)).map(|((analysis, gradients), row)| {
                    let [value, lower, upper, _] = summarised(&term(gradients));
                    let dot =
                        Mark::dots([Point::new(value, row).within(lower, upper)]).color(analysis.color());
                    if *analysis == Analysis::Corrected { dot.size(1.4) } else { dot.size(0.85).opacity(0.7) }
                });
            Plot::new(Axis::linear(axis).range(-0.2, 0.2).format(Format::Fixed(3)), rows.clone())
                .title(title)
                .mark(Mark::vertical(0.0).color(Color::Grey))
                .marks(dots)
        };
        let plots = vec![
            panel("Linear", "Directional gradient", |gradients| gradients.linear),
            panel("Quadratic", "Stabilising < 0 < disruptive", |gradients| gradients.quadratic),
        ];
        Figure::new("gradients", "The corrected gradients, above the comparisons", plots).columns(2).caption(
            "Bars are 95% intervals. Report the first row: the others are biased or wasteful, and take the variances as known.",
        )
    }

    fn surface_figure(&self, published: &Published) -> Figure {
        let (fitness, (_, gradients)) = (&self.study.fitness, &self.gradients()[0]);
        let mut sorted = fitness.clone();
        sort(&mut sorted);
        let top = (1.1 * quantile(&sorted, 0.97)).max(2.0);
        let x = Axis::linear(&format!("{} (standard deviations among animals)", self.records.score_name));
        let y = Axis::linear("Relative fitness").fixed(-0.04 * top, top).format(Format::Fixed(2));
        let scores = published.predictors(Method::Calibrated).scores;
        let dots = animal_dots(&self.study.counts, &|animal| {
            Point::new(scores[animal], fitness[animal]).note(&self.records.names[animal])
        });
        let bounded = self.corrected.as_ref().filter(|_| gradients.quadratic.interval().1.is_finite());
        let points = curve(&|z| {
            let (lower, upper) = bounded.map_or((f64::NAN, f64::NAN), |corrected| corrected.band(z));
            Point::new(z, gradients.surface(z)).within(lower, upper)
        });
        let line = Mark::line(points.clone()).color(Color::Blue).size(1.4).label("Corrected");
        let plot = Plot::new(x.fixed(-REACH, REACH).format(Format::Fixed(2)), y)
            .marks(bounded.map(|_| Mark::band(points).color(Color::Blue)))
            .marks(dots)
            .mark(if bounded.is_some() { line } else { line.dashed() });
        let band = if bounded.is_some() {
            "The band is its 95% interval at each value."
        } else {
            "Its interval is unbounded, so the curve is only a guess."
        };
        Figure::new("surface", "The fitness surface", vec![plot]).key().caption(format!(
            "The curve is the best quadratic in the animals' true values. {band} Up to {MOST_DOTS} animals stand at their BLUPs; the \
             fittest may lie above the frame."
        ))
    }

    fn blups_figure(&self, published: &Published) -> Figure {
        let ranked = order(&published.blups).into_iter().zip((1..).map(f64::from));
        let points = ranked.step_by(published.blups.len().div_ceil(MOST_BLUPS)).map(|(animal, rank)| {
            let blup = published.blups[animal];
            let reach = 1.96 * published.model.variances.prediction_error(self.study.counts[animal]).sqrt();
            Point::new(rank, blup).within(blup - reach, blup + reach).note(&self.records.names[animal])
        });
        let plot = Plot::new(Axis::linear("Animals, by rank").format(Format::Whole), Axis::linear("BLUP"))
            .mark(Mark::horizontal(0.0))
            .mark(Mark::dots(points).size(0.5).color(Color::Grey));
        Figure::new("blups", "How well each animal is known", vec![plot])
            .caption(format!("A BLUP is an animal's mean shrunk towards the average. Bars are its 95% prediction interval, for at most {MOST_BLUPS} evenly spaced animals. The table has them all."))
            .folded()
    }
}

//! The figures of accuracy and efficiency.

use super::{
    results::{Group, Measure, Results},
    tables::thresholds,
};
use crate::{
    figure::{Axis, Color, Figure, Mark, Plot, Point, Symbol, percent},
    hybrids::{Calls, Tally},
    views::{hybrids::share_axis, siblings::wording::with_error},
    words::counted,
};

const ACCURACY: &str = "Accuracy: calls that are right";
const EFFICIENCY: &str = "Efficiency: fish that are found";
const COLUMNS: usize = 3;

impl Results<'_> {
    pub fn figures(&self) -> Vec<Figure> {
        let classes: Vec<Calls> = (0..self.scored.classes.len()).map(Calls::Class).collect();
        let by_class = |name, title, axis, measure| {
            let plots = classes.iter().map(|&calls| self.curves(calls, axis, measure));
            Figure::new(name, title, plots.collect()).columns(COLUMNS)
        };
        let mut figures = vec![self.calls()];
        figures.extend(self.populations());
        figures.extend(self.hybrid_roc());
        figures.extend(self.flattery());
        figures.extend([
            self.roc_grid(),
            by_class("accuracy", "Accuracy against the threshold", "Calls that are right", Tally::accuracy)
                .caption("It depends on the mix of classes. A line ends where no fish is called.")
                .folded(),
            by_class(
                "efficiency",
                "Efficiency against the threshold",
                "Fish that are found",
                Tally::efficiency,
            )
            .caption("It does not depend on the mix.")
            .folded(),
            by_class("power", "Accuracy times efficiency", "Product", Tally::power).folded(),
            self.collapsed().folded(),
            self.detection().folded(),
        ]);
        figures
    }

    pub fn label(&self, calls: Calls) -> &str {
        match calls {
            Calls::Class(class) => &self.focus.labels[class],
            Calls::Pure => "Any pure fish",
            Calls::Hybrid => "Any hybrid",
        }
    }

    /// The colour of the `index`th panel size; the largest is blue.
    pub fn size_color(&self, index: usize) -> Color {
        match self.shown.len() - 1 - index {
            0 => Color::Blue,
            smaller => [
                Color::Green,
                Color::Orange,
                Color::Purple,
                Color::Sky,
                Color::Brown,
                Color::Red,
                Color::Grey,
            ][(smaller - 1) % 7],
        }
    }

    /// Accuracy and efficiency at the threshold, in a row for each of `rows`.
    fn dots(&self, axis: Axis, rows: &[(&Group, Calls)]) -> Plot {
        let series = |measure: Measure| {
            Mark::dots(rows.iter().enumerate().map(move |(row, &(group, calls))| {
                let share = percent(self.share(group, calls));
                Point::new(measure(group.tally(), calls, self.threshold, &self.weights(group)), row as f64)
                    .note(format!("{share} of the sample"))
            }))
        };
        Plot::new(share_axis(""), axis)
            .mark(series(Tally::accuracy).color(Color::Blue).label(ACCURACY))
            .mark(series(Tally::efficiency).symbol(Symbol::Ring).color(Color::Grey).label(EFFICIENCY))
    }

    fn calls(&self) -> Figure {
        let calls = [Calls::Hybrid]
            .into_iter()
            .chain(self.classes(false).chain(self.classes(true)).map(Calls::Class));
        let rows: Vec<_> = calls.map(|calls| (self.focus, calls)).collect();
        let plot =
            self.dots(Axis::categories("Called as", rows.iter().map(|&(_, calls)| self.label(calls))), &rows);
        let caption = "The rarer a class, the more of its calls are mistaken members of the common ones.";
        Figure::new("calls", "How often a call is right, and how many fish it finds", vec![plot])
            .key()
            .caption(caption)
    }

    fn populations(&self) -> Option<Figure> {
        let groups = self.scored.groups.iter().filter(|group| group.loci == self.focus.loci);
        let rows: Vec<_> = groups.map(|group| (group, Calls::Hybrid)).collect();
        let axis = Axis::categories("Population", rows.iter().map(|(group, _)| &group.population));
        let title = "Calling a fish a hybrid, in each population";
        (rows.len() > 1).then(|| Figure::new("populations", title, vec![self.dots(axis, &rows)]).key())
    }

    fn flattery(&self) -> Option<Figure> {
        let [honest, flattered, ..] = &self.focus.estimates[..] else { return None };
        let series = self.focus.estimates.iter().enumerate().rev().map(|(index, estimate)| {
            let point = |(row, group): (usize, &&Group)| {
                let correct = &group.estimates[index].correct;
                with_error(Point::new(correct.mean(), row as f64), correct)
            };
            let (_, label, color) = estimate.method.style();
            Mark::dots(self.shown.iter().enumerate().map(point)).color(color).label(label)
        });
        let sizes = Axis::categories("Panel", self.shown.iter().map(|group| group.size_label()));
        let plot = Plot::new(share_axis("Fish whose most probable class is right"), sizes)
            .mark(Mark::vertical(1.0 / self.scored.classes.len() as f64).color(Color::Grey).label("Guessing"))
            .marks(series);
        let caption = format!(
            "With {}, the fish that chose the loci promise {}, and held-out fish {}. Classes are equally common here. \
             Bars are two standard errors over {}.",
            self.focus.size_label(),
            percent(flattered.correct.mean()),
            percent(honest.correct.mean()),
            counted(self.scored.splits, "split", "splits")
        );
        Some(
            Figure::new("flattery", "Choosing and testing on the same fish flatters a panel", vec![plot])
                .caption(caption),
        )
    }

    /// A line against the threshold for each panel size.
    fn against_threshold(&self, title: &str, axis: &str, value: &dyn Fn(&Group, &[f64], f64) -> f64) -> Plot {
        let lines = self.shown.iter().enumerate().map(|(index, group)| {
            let weights = self.weights(group);
            let points = thresholds().map(|threshold| (threshold, value(group, &weights, threshold)));
            Mark::line(points).color(self.size_color(index)).label(group.size_label())
        });
        Plot::new(Axis::linear("Threshold").fixed(0.5, 1.0), share_axis(axis))
            .title(title)
            .mark(Mark::vertical(self.threshold).color(Color::Grey))
            .marks(lines)
    }

    fn curves(&self, calls: Calls, axis: &str, measure: Measure) -> Plot {
        let value =
            |group: &Group, weights: &[f64], threshold| measure(group.tally(), calls, threshold, weights);
        self.against_threshold(self.label(calls), axis, &value)
    }

    fn collapsed(&self) -> Figure {
        let measures: [(&str, Measure); 3] =
            [("accuracy", Tally::accuracy), ("efficiency", Tally::efficiency), ("product", Tally::power)];
        let plots = [Calls::Hybrid, Calls::Pure].into_iter().flat_map(|calls| {
            measures.map(|(name, measure)| {
                self.curves(calls, "", measure).title(format!("{}: {name}", self.label(calls)))
            })
        });
        Figure::new("collapsed", "Hybrid against pure", plots.collect())
            .columns(COLUMNS)
            .caption("Probabilities are summed over the hybrid classes and over the pure ones before a fish is called.")
    }

    fn detection(&self) -> Figure {
        let plots = (0..self.scored.classes.len()).map(|class| {
            let value =
                |group: &Group, _: &[f64], threshold| group.tally().rate(class, self.side(class), threshold);
            self.against_threshold(self.label(Calls::Class(class)), "Rightly called hybrid, or pure", &value)
        });
        Figure::new("detection", "Hybrid against pure, for each true class", plots.collect()).columns(COLUMNS)
    }
}

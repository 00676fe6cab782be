//! The sentence, figures and tables of `zeros-bias`.

use super::Sweep;
use crate::{
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, percent},
    genetics::Frequencies,
    stats::moments::Moments,
    views::{
        Cell, Report, Table,
        baseline::TREATMENTS,
        siblings::wording::{share_axis, share_in_row, with_error},
        zeros::{
            color, place,
            study::{Outcome, Scenario, Treated},
            treatment_axis,
        },
    },
    words::counted,
};

pub struct Results<'a> {
    pub sweep: &'a Sweep,
    /// The points of the sweep, and the scenario at each.
    pub values: &'a [usize],
    pub scenarios: &'a [Scenario],
    /// The point that the controls set.
    pub chosen: usize,
    /// By study, then point.
    pub studies: &'a [Vec<Outcome>],
}

impl Results<'_> {
    fn truth(&self) -> f64 {
        self.scenarios[0].truth()
    }

    fn missed(&self, point: usize) -> Moments {
        self.studies.iter().map(|study| study[point].missed).collect()
    }

    fn over_studies(&self, point: usize, treatment: usize, measure: &dyn Fn(&Treated) -> f64) -> Moments {
        self.studies.iter().map(|study| measure(&study[point].treated[treatment])).collect()
    }

    fn estimate(&self, point: usize, treatment: usize) -> Moments {
        self.over_studies(point, treatment, &|treated| treated.estimate)
    }

    /// The shares of stock A's fish that are impossible in it, and in every stock.
    fn impossible(&self, point: usize, treatment: usize) -> [Moments; 2] {
        [
            self.over_studies(point, treatment, &|treated| treated.impossible),
            self.over_studies(point, treatment, &|treated| treated.impossible_everywhere),
        ]
    }

    pub fn report(&self) -> Report {
        let lost = self.studies.len() - self.estimate(self.chosen, place(Frequencies::Observed)).count();
        let notice = format!(
            "Untreated, every fish was impossible in every source in {}, which gave no estimate.",
            counted(lost, "study", "studies")
        );
        Report {
            summary: self.summary(),
            notices: (lost > 0).then_some(notice).into_iter().collect(),
            figures: vec![self.estimates_figure(), self.causes_figure(), self.curves_figure()],
            tables: vec![
                self.table("bias", "Source A under each treatment", self.chosen..self.chosen + 1),
                self.table("curves", "The same along the curves", 0..self.values.len()),
            ],
            ..Report::default()
        }
    }

    fn summary(&self) -> String {
        let (point, untreated) = (self.chosen, place(Frequencies::Observed));
        let verdict = match self.estimate(point, untreated).mean() {
            estimate if estimate.is_nan() => "cannot be estimated at all".to_owned(),
            estimate => format!("is estimated at {}", percent(estimate)),
        };
        format!(
            "Source A's sample misses alleles that make up {} of its gene copies, which makes {} of its own fish impossible \
             in it. Untreated, its true share of {} {verdict}; the learned prior gives {}.",
            percent(self.missed(point).mean()),
            percent(self.impossible(point, untreated)[0].mean()),
            percent(self.truth()),
            percent(self.estimate(point, place(Frequencies::Learned)).mean())
        )
    }

    fn errors(&self, marks: &str) -> String {
        match self.studies.len() {
            1 => "From one study, which is too few to show the Monte Carlo error.".to_owned(),
            studies => format!(
                "{marks} are two Monte Carlo standard errors, over {}.",
                counted(studies, "study", "studies")
            ),
        }
    }

    fn estimates_figure(&self) -> Figure {
        let dot = |row| share_in_row(row, &self.estimate(self.chosen, row)).color(color(row));
        let plot = Plot::new(
            share_axis("Estimated share of source A", (1.2 * self.truth()).min(1.0)),
            treatment_axis(),
        )
        .mark(Mark::vertical(self.truth()).label(format!("Truth: {}", percent(self.truth()))))
        .mark(Mark::dots((0..TREATMENTS.len()).map(dot)).size(1.2));
        Figure::new("estimates", "Source A's share of the mixture, under each treatment", vec![plot])
            .caption(format!("Maximum likelihood estimates. {}", self.errors("Bars")))
    }

    /// A panel along the sweep, with the controls' own setting marked.
    fn plot(&self, y: Axis) -> Plot {
        let x = if self.sweep.is_logarithmic {
            Axis::log(self.sweep.label)
        } else {
            Axis::linear(self.sweep.label)
        };
        Plot::new(x.format(Format::Whole), y)
            .mark(Mark::vertical(self.values[self.chosen] as f64).color(Color::Grey))
    }

    /// A line along the sweep, over a band of its error.
    fn curve(&self, label: &str, color: Color, share: &dyn Fn(usize) -> Moments) -> [Mark; 2] {
        let point = |(point, &value): (usize, &usize)| {
            with_error(Point::new(value as f64, share(point).mean()), &share(point))
        };
        let points: Vec<Point> = self.values.iter().enumerate().map(point).collect();
        [Mark::band(points.clone()).color(color), Mark::line(points).color(color).label(label)]
    }

    fn causes_figure(&self) -> Figure {
        let untreated = place(Frequencies::Observed);
        let plot = self
            .plot(share_axis("Share of source A", 1.0))
            .marks(
                self.curve("Fish impossible in A", Color::Red, &|point| self.impossible(point, untreated)[0]),
            )
            .marks(self.curve("Fish impossible in every source", Color::Ink, &|point| {
                self.impossible(point, untreated)[1]
            }))
            .marks(self.curve("Gene copies missed", Color::Grey, &|point| self.missed(point)));
        Figure::new("causes", "A few missed alleles rule out many fish", vec![plot]).key().caption(format!(
            "With zeros untreated; no other treatment leaves a fish impossible. {}",
            self.errors("Bands")
        ))
    }

    fn curves_figure(&self) -> Figure {
        let curve = |row: usize| {
            let [band, line] =
                self.curve(TREATMENTS[row].label, color(row), &|point| self.estimate(point, row));
            // These two run on top of others.
            let is_twin =
                matches!(Frequencies::ALL[row].0, Frequencies::Titterington | Frequencies::BinNeighbours);
            [band.opacity(0.1), if is_twin { line.dashed() } else { line }]
        };
        let y = Axis::linear("Estimated share of source A").range(0.6 * self.truth(), self.truth());
        let plot = self
            .plot(y.format(Format::Percent))
            .mark(Mark::horizontal(self.truth()).label("Truth"))
            .marks((0..TREATMENTS.len()).flat_map(curve))
            .aspect(0.7);
        Figure::new("curves", "Where each treatment holds up", vec![plot])
            .caption(format!("The upright line marks your setting. {}", self.errors("Bands")))
    }

    fn table(&self, name: &str, title: &str, points: std::ops::Range<usize>) -> Table {
        let columns = [
            "treatment",
            "alleles",
            "loci",
            "fish",
            "missed",
            "impossible",
            "impossible_everywhere",
            "truth",
            "estimate",
            "bias",
            "se",
            "rmse",
        ];
        let (mut table, truth) = (Table::new(name, title, &columns), self.truth());
        for point in points {
            let Scenario { alleles, loci, fish, .. } = self.scenarios[point];
            for (row, treatment) in TREATMENTS.iter().enumerate() {
                let (estimate, [own, everywhere]) = (self.estimate(point, row), self.impossible(point, row));
                let squared_error =
                    self.over_studies(point, row, &|treated| (treated.estimate - truth).powi(2));
                let mut cells: Vec<Cell> =
                    vec![treatment.value.into(), alleles.into(), loci.into(), fish.into()];
                cells.extend([self.missed(point), own, everywhere].map(|share| Cell::from(share.mean())));
                cells.extend(
                    [
                        truth,
                        estimate.mean(),
                        estimate.mean() - truth,
                        estimate.se(),
                        squared_error.mean().sqrt(),
                    ]
                    .map(Cell::from),
                );
                table.push(&cells);
            }
        }
        table.format(&columns[4..], Format::Fixed(3))
    }
}

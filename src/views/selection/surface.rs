//! One simulated population, and the fitness surface that each analysis draws through it.

use super::{
    analyses::{
        ANALYSES, Analysis, COUNT_CLASSES, MOST_DOTS, REACH, animal_dots, curve, kind_of_curvature, signed,
        summarised,
    },
    scenario::{
        ANIMALS, BACKGROUND, DIRECTION, RECAPTURE, SCHEME, SELECTION, SHUFFLED, STRENGTH, population,
    },
};
use crate::{
    Result,
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point},
    selection::{
        Gradients, Study,
        corrected::Corrected,
        oracle::Oracle,
        population::Selection,
        published::{Method, Published},
    },
    stats::{moments::Moments, random::stream},
    views::{Column, Parameter, Parameters, Preset, Report, Runner, SEED, Table, View},
    words::{counted, joined},
};

pub const VIEW: View = View {
    name: "selection-surface",
    title: "False surfaces",
    question: "Can one population show two opposite surfaces?",
    parameters: &[
        &[
            SHUFFLED.main(),
            SELECTION.main(),
            Parameter { label: "Population", ..SEED }
                .main()
                .help("Draw another population from the same settings."),
            ANIMALS.default("3000").log_slider(50.0, 10_000.0),
            ANALYSES,
            STRENGTH,
            DIRECTION,
            SCHEME,
            RECAPTURE.when("scheme", &["recapture"]),
        ],
        BACKGROUND,
    ],
    presets: &[
        Preset { label: "Published design", values: &[("animals", "150"), ("analyses", "blup,raw-mean")] },
        Preset { label: "Real selection, erased", values: &[("selection", "fecundity")] },
        Preset {
            label: "Real selection, reversed",
            values: &[("selection", "viability"), ("strength", "0.5")],
        },
        Preset { label: "Three assays each", values: &[("scheme", "three-assays")] },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// The figure stops at this relative fitness, so that the curves can be told apart.
const TOP: f64 = 4.0;

struct Drawn<'a> {
    study: &'a Study,
    truth: Vec<f64>,
    oracle: Oracle,
    published: &'a Published<'a>,
    fits: Vec<(Analysis, Option<Gradients>)>,
}

async fn run(parameters: Parameters, _: Runner) -> Result<Report> {
    let population = population(&parameters);
    let cohort = population.draw(&mut stream(parameters.seed(), &[]));
    let (truth, study) = (cohort.truth.clone(), cohort.study());
    let published = Published::fit(&study, &[]);
    let corrected = Corrected::fit(&study, &study.habituation()).ok();
    let fit = |analysis: Analysis| (analysis, analysis.gradients(&published, corrected.as_ref(), 1.0));
    let fits = Analysis::chosen(&parameters).into_iter().map(fit).collect();
    let drawn = Drawn { study: &study, truth, oracle: population.oracle(), published: &published, fits };
    let (counts_figure, counts_table) = drawn.by_count();
    Ok(Report {
        summary: drawn.summary(population.selection),
        figures: vec![drawn.surfaces(), counts_figure],
        tables: vec![drawn.gradients_table(), counts_table, drawn.animals_table()],
        ..Report::default()
    })
}

impl Drawn<'_> {
    fn summary(&self, selection: Selection) -> String {
        let reading = |(analysis, gradients): &(Analysis, Option<Gradients>)| {
            let quadratic = gradients.as_ref()?.quadratic;
            let kind =
                if quadratic.rejects(0.0) { kind_of_curvature(quadratic.value()) } else { "no clear curve" };
            Some(format!("{} from {} ({kind})", signed(quadratic.value()), analysis.phrase()))
        };
        let readings: Vec<String> = self.fits.iter().filter_map(reading).collect();
        let animals = counted(self.truth.len(), "animal", "animals");
        let truth = match selection {
            Selection::None => format!("Behaviour has no effect on fitness in these {animals}."),
            _ => format!(
                "The true quadratic gradient in these {animals} is {}.",
                signed(self.oracle.quadratic)
            ),
        };
        if readings.is_empty() {
            return format!("{truth} They give no gradient: too few had repeats, or they hardly differed.");
        }
        format!("{truth} The estimated gradient is {}.", joined(&readings))
    }

    fn surfaces(&self) -> Figure {
        let fitness = &self.study.fitness;
        let x = Axis::linear("Behaviour (standard deviations)").fixed(-REACH, REACH).format(Format::Fixed(2));
        let y = Axis::linear("Relative fitness").fixed(-0.15, TOP).format(Format::Fixed(2));
        let truth =
            Mark::line(curve(&|z| Point::new(z, self.oracle.surface(z)))).dashed().label("True surface");
        let panel = |(analysis, gradients): &(Analysis, Option<Gradients>)| {
            let scores = self.published.predictors(analysis.method().unwrap_or(Method::Calibrated)).scores;
            let dots = animal_dots(&self.study.counts, &|animal| Point::new(scores[animal], fitness[animal]));
            let line = gradients.map(|gradients| curve(&|z| Point::new(z, gradients.surface(z))));
            let value =
                gradients.map_or("no gradient".to_owned(), |gradients| signed(gradients.quadratic.value()));
            Plot::new(x.clone(), y.clone())
                .title(format!("{}: {value}", analysis.label()))
                .aspect(if self.fits.len() == 1 { 0.55 } else { 1.05 })
                .marks(dots)
                .mark(truth.clone())
                .marks(line.map(|line| Mark::line(line).color(analysis.color()).size(1.6)))
        };
        let caption = format!(
            "Every panel holds the same animals, placed by that analysis's score. The curves use them all; the dots are \
             at most {MOST_DOTS}, and the fittest lie above the frame."
        );
        Figure::new("surface", "The same animals under each analysis", self.fits.iter().map(panel).collect())
            .columns(4)
            .caption(caption)
    }

    /// The mechanism: by assay count, the spread of each score and the mean fitness.
    fn by_count(&self) -> (Figure, Table) {
        let Study { counts, scores, fitness } = self.study;
        let columns = ["assays", "animals", "blup_sd", "raw_mean_sd", "relative_fitness"];
        let mut table = Table::new("counts", "The animals by assay count", &columns);
        let mut series = [const { Vec::new() }; 3];
        for (place, (least, most, name)) in COUNT_CLASSES.into_iter().enumerate() {
            let members = || (0..counts.len()).filter(|&animal| (least..=most).contains(&counts[animal]));
            let [blups, means, fitness] = [&self.published.blups, &scores.means, fitness]
                .map(|values| members().map(|animal| values[animal]).collect::<Moments>());
            let values = [blups.sd(), means.sd(), fitness.mean()];
            table.push(&[&[name.into(), means.count().into()], &values.map(Into::into)[..]].concat());
            let note = counted(means.count(), "animal", "animals");
            series
                .iter_mut()
                .zip(values)
                .for_each(|(points, value)| points.push(Point::new(place as f64, value).note(&note)));
        }
        let x = Axis::categories("", COUNT_CLASSES.map(|(_, _, name)| name));
        let [blups, means, fitness] = series;
        let mut spread = Plot::new(x.clone(), Axis::linear("Standard deviation").range(0.0, 1.2))
            .title("Spread of scores");
        for (analysis, points) in [(Analysis::Blup, blups), (Analysis::RawMean, means)] {
            spread = spread.marks(analysis.series(points));
        }
        let fitness = Plot::new(x, Axis::linear("Mean relative fitness").range(0.0, 3.5))
            .title("Fitness")
            .mark(Mark::bars(fitness).color(Color::Grey).size(0.5));
        let figure = Figure::new(
            "counts",
            "Why: assay count goes with both spread and fitness",
            vec![spread, fitness],
        );
        (figure.columns(2), table.format(&columns[2..], Format::Fixed(2)))
    }

    fn gradients_table(&self) -> Table {
        let columns = ["analysis", "gradient", "lower", "upper", "p_value", "truth"];
        let mut table = Table::new("gradients", "Quadratic gradients, with 95% intervals", &columns);
        for (analysis, gradients) in &self.fits {
            let [gradient, lower, upper, p_value] =
                gradients.map_or([f64::NAN; 4], |fit| summarised(&fit.quadratic));
            let numbers = [gradient, lower, upper, p_value, self.oracle.quadratic].map(Into::into);
            table.push(&[&[analysis.name().into()], &numbers[..]].concat());
        }
        table.format(&columns[1..], Format::Fixed(3))
    }

    fn animals_table(&self) -> Table {
        let columns = vec![
            Column::new("assays", self.study.counts.iter().copied()),
            Column::numbers("true_z", self.truth.clone()),
            Column::numbers("raw_mean", self.study.scores.means.clone()),
            Column::numbers("blup", self.published.blups.clone()),
            Column::numbers("relative_fitness", self.study.fitness.clone()),
        ];
        Table::of("animals", "Each animal", columns)
    }
}

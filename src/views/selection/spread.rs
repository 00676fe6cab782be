//! How the spread of each summary of an animal's assays depends on how many there are.

use serde::{Deserialize, Serialize};

use super::{
    analyses::Analysis,
    replicates::with_error,
    scenario::{MOST_ANIMALS, REPEATABILITY},
};
use crate::{
    Result,
    figure::{Axis, Figure, Format, Mark, Plot, Point, Symbol},
    selection::population::{Population, Scheme},
    stats::{mixed_model::Variances, moments::Moments, random::stream},
    views::{Parameter, Parameters, Preset, Report, Runner, SEED, Table, Task, View},
    words::counted,
};

const ASSAYS: Parameter = Parameter::integer("assays", "Most assays", "8", 2, 30)
    .slider(2.0, 20.0, 1.0)
    .help("The figure runs from one assay to this many.");
const ANIMALS: Parameter = Parameter::integer("animals", "Animals simulated", "5000", 20, MOST_ANIMALS)
    .log_slider(50.0, 20_000.0)
    .help("For each number of assays, to check the formulas.");

pub const VIEW: View = View {
    name: "score-spread",
    title: "Spread of scores",
    question: "Do more assays make an animal look more extreme?",
    parameters: &[&[REPEATABILITY.main(), ASSAYS.main(), ANIMALS.main(), SEED]],
    presets: &[
        Preset { label: "Published figure", values: &[("animals", "20000")] },
        Preset { label: "A precise measurement", values: &[("repeatability", "0.9")] },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

const SUMMARIES: [(Analysis, &str); 3] =
    [(Analysis::RawMean, "Raw mean²"), (Analysis::Calibrated, "BLUP² + PEV"), (Analysis::Blup, "BLUP²")];

/// Each of the [`SUMMARIES`] of an animal whose mean over `count` assays has this `square`.
fn squares(variances: Variances, count: usize, square: f64) -> [f64; 3] {
    let blup = variances.reliability(count).powi(2) * square;
    [square, blup + variances.prediction_error(count), blup]
}

/// Their expected values: they are linear in the square.
fn expected(variances: Variances, count: usize) -> [f64; 3] {
    squares(variances, count, variances.among + variances.within / count as f64)
}

#[derive(Serialize, Deserialize)]
struct Simulation {
    population: Population,
    seed: u64,
}

impl Task for Simulation {
    /// The number of assays.
    type Input = usize;
    type Output = [Moments; 3];

    fn run(&self, count: usize) -> [Moments; 3] {
        let population = Population { scheme: Scheme::Fixed(count), ..self.population };
        let mut all = [Moments::default(); 3];
        for mean in population.draw(&mut stream(self.seed, &[count])).study().scores.means {
            let squares = squares(population.variances(), count, mean * mean);
            all.iter_mut().zip(squares).for_each(|(moments, square)| moments.add(square));
        }
        all
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let (animals, repeatability) = (parameters.count(&ANIMALS), parameters.number(&REPEATABILITY));
    let population = Population { animals, repeatability, ..Population::PUBLISHED };
    let most = parameters.count(&ASSAYS);
    let summarise = |simulated: &[[Moments; 3]]| report(&population, most, simulated);
    let simulation = Simulation { population, seed: parameters.seed() };
    Ok(summarise(&runner.previewed(&simulation, (1..=most).collect(), &summarise).await))
}

fn report(population: &Population, most: usize, simulated: &[[Moments; 3]]) -> Report {
    let variances = population.variances();
    let columns = ["assays", "summary", "reliability", "expected", "simulated", "se"];
    let mut table = Table::new("spread", "The expected square of each summary", &columns);
    let x = Axis::linear("Assays of the animal").range(1.0, most as f64).format(Format::Whole);
    let mut plot = Plot::new(x, Axis::linear("Expected square").range(0.0, 1.1).format(Format::Fixed(3)));
    for (index, (analysis, label)) in SUMMARIES.into_iter().enumerate() {
        let (mut line, mut rings) = (Vec::new(), Vec::new());
        for count in 1..=most {
            let expected = expected(variances, count)[index];
            let square = simulated.get(count - 1).map(|all| all[index]).unwrap_or_default();
            line.push(Point::new(count as f64, expected));
            rings.push(with_error(Point::new(count as f64, square.mean()), &square).note("Simulated"));
            let numbers =
                [variances.reliability(count), expected, square.mean(), square.se()].map(Into::into);
            table.push(&[&[count.into(), analysis.name().into()], &numbers[..]].concat());
        }
        plot = plot
            .mark(Mark::line(line).color(analysis.color()).label(label))
            .mark(Mark::dots(rings).symbol(Symbol::Ring).color(analysis.color()));
    }
    let plot = plot.mark(Mark::horizontal(variances.among).label("True variance"));
    let caption = format!(
        "A BLUP is an animal's mean shrunk towards the average, and PEV its error variance. Lines are the formulas. \
         Rings are means over {}, with two standard errors. One assay has variance 1.",
        counted(population.animals, "simulated animal", "simulated animals")
    );
    let [[mean, truth, blup], [last_mean, _, last_blup]] =
        [1, most].map(|count| expected(variances, count).map(|square| Format::Fixed(2).write(square)));
    Report {
        summary: format!(
            "From one assay to {most}, the variance of BLUPs grows from {blup} to {last_blup} while that of raw means \
             shrinks from {mean} to {last_mean}. The animals' true variance is {truth} throughout."
        ),
        figures: vec![
            Figure::new("spread", "The spread of a score, by the assays behind it", vec![plot])
                .caption(caption),
        ],
        tables: vec![table.format(&columns[2..], Format::Fixed(3))],
        ..Report::default()
    }
}

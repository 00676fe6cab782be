//! How many independent gene copies a sample of families is worth.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use super::{
    scenario::{self, ALLELES, DESIGNS, FAMILY_SIZE, FISH, FST, LOCI, SETS, Scenario},
    wording::{design_axis, error_bars, in_words},
};
use crate::{
    Result,
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, Symbol},
    genetics::{Design, Relation},
    stats::moments::Moments,
    views::{Choice, Kind, Parameter, Parameters, Preset, Report, Runner, SEED, Table, Task, View},
    words::counted,
};

const RELATION: Parameter = Parameter::new(
    "relation",
    "Families of",
    "full",
    Kind::Choice(&[Choice::new("full", "Full sibs"), Choice::new("half", "Half sibs")]),
)
.help("Full sibs share both parents, half sibs one.");

pub const VIEW: View = View {
    name: "effective-copies",
    title: "Effective copies",
    question: "How many fish is a sample of siblings really worth?",
    parameters: &[&[
        FAMILY_SIZE.main().default("5"),
        FISH.main(),
        RELATION.main(),
        DESIGNS,
        FST,
        LOCI,
        ALLELES,
        SETS.default("200"),
        SEED,
    ]],
    presets: &[
        Preset { label: "Published table", values: &[("family_size", "10"), ("sets", "600")] },
        Preset {
            label: "Uneven families, half sibs",
            values: &[("relation", "half"), ("designs", "8x5,1x20+1x10+1x5+1x2+3x1,4x10,4x10h")],
        },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// The family sizes that are simulated along the curve, besides the chosen one.
const SIMULATED_SIZES: [usize; 8] = [1, 2, 3, 5, 8, 10, 15, 20];

#[derive(Serialize, Deserialize)]
struct Study {
    scenario: Scenario,
    /// The listed designs, then one for each of `sizes`.
    designs: Vec<Design>,
    /// The chosen family size, then the others along the curve.
    sizes: Vec<usize>,
    relation: Relation,
}

impl Task for Study {
    type Input = usize;
    /// Each design's squared error in the weighted frequencies, over that of one gene copy.
    type Output = Vec<f64>;

    fn run(&self, set: usize) -> Vec<f64> {
        let world = self.scenario.world(set);
        let truth = &world.truth[0];
        let of_one_copy: f64 = truth.iter().map(|p| p * (1.0 - p)).sum();
        let error = |design| {
            let sample = &world.trial(design).baseline.sources[0];
            let (counts, copies) = (sample.effective_counts(&world.panel), sample.kinship.effective_copies());
            counts.iter().zip(truth).map(|(count, p)| (count / copies - p).powi(2)).sum::<f64>() / of_one_copy
        };
        self.designs.iter().map(error).collect()
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let relation = [Relation::FullSibs, Relation::HalfSibs][parameters.chosen(&RELATION)];
    let fish = parameters.count(&FISH);
    let mut sizes = vec![parameters.count(&FAMILY_SIZE).min(fish)];
    let chosen = sizes[0];
    sizes.extend(SIMULATED_SIZES.into_iter().filter(|&size| size <= fish && size != chosen));
    let mut designs = scenario::designs(&parameters)?;
    designs.extend(sizes.iter().map(|&size| Design::split(fish, size, relation)));
    let study = Study { scenario: Scenario::new(&parameters, &designs)?, designs, sizes, relation };
    let summarise = |sets: &[Vec<f64>]| study.report(sets);
    Ok(summarise(&runner.previewed(&study, study.scenario.all_sets(), &summarise).await))
}

/// The copies that the simulated errors of the `design`th design imply, and their standard error.
fn simulated(sets: &[Vec<f64>], design: usize) -> (f64, f64) {
    let error: Moments = sets.iter().map(|set| set[design]).collect();
    (1.0 / error.mean(), error.se() / error.mean().powi(2))
}

fn nominal(design: &Design) -> f64 {
    2.0 * design.fish() as f64
}

fn effective(design: &Design) -> f64 {
    design.kinship().effective_copies()
}

/// As many unrelated fish as `design` is worth.
fn unrelated_equivalent(design: &Design) -> usize {
    (effective(design) / 2.0).round() as usize
}

impl Study {
    fn listed(&self) -> &[Design] {
        &self.designs[..self.designs.len() - self.sizes.len()]
    }

    fn chosen(&self) -> &Design {
        &self.designs[self.listed().len()]
    }

    fn report(&self, sets: &[Vec<f64>]) -> Report {
        let chosen = self.chosen();
        let summary = format!(
            "A sample of {} has {} gene copies on paper and {} in effect: it is worth {}.",
            in_words(chosen),
            Format::Auto.write(nominal(chosen)),
            Format::Auto.write(effective(chosen)),
            counted(unrelated_equivalent(chosen), "unrelated fish", "unrelated fish")
        );
        let columns = ["design", "nominal", "effective", "simulated", "se", "unweighted"];
        let mut table = Table::new("copies", "Gene copies on paper and in effect", &columns);
        for (index, design) in self.listed().iter().enumerate() {
            let (copies, se) = simulated(sets, index);
            let [nominal, effective, copies, se, unweighted] =
                [nominal(design), effective(design), copies, se, design.kinship().unweighted_copies()]
                    .map(Into::into);
            table.push(&[(&design.to_string()).into(), nominal, effective, copies, se, unweighted]);
        }
        let figures = vec![self.curve(sets), picture(chosen), self.comparison(sets)];
        Report {
            summary,
            figures,
            tables: vec![table.format(&columns[2..], Format::Fixed(1))],
            ..Report::default()
        }
    }

    fn curve(&self, sets: &[Vec<f64>]) -> Figure {
        let (fish, on_paper) = (self.chosen().fish(), nominal(self.chosen()));
        let widest = self.sizes[0].max(20).min(fish);
        let formula =
            (1..=widest).map(|size| (size as f64, effective(&Design::split(fish, size, self.relation))));
        let simulations = self.sizes.iter().zip(self.listed().len()..).map(|(&size, design)| {
            let (copies, se) = simulated(sets, design);
            Point::new(size as f64, copies)
                .within(copies - 2.0 * se, copies + 2.0 * se)
                .note(in_words(&self.designs[design]))
        });
        let x = Axis::linear("Fish per family").range(1.0, widest as f64).format(Format::Whole);
        // Fixed, so that the noise of a preview cannot move it.
        let plot = Plot::new(x, Axis::linear("Gene copies").fixed(0.0, 1.1 * on_paper))
            .mark(Mark::vertical(self.sizes[0] as f64).color(Color::Grey).label(in_words(self.chosen())))
            .mark(Mark::horizontal(on_paper).color(Color::Red).label("On paper"))
            .mark(Mark::line(formula).color(Color::Blue).label("In effect"))
            .mark(Mark::dots(simulations).symbol(Symbol::Ring));
        Figure::new("copies", format!("Gene copies in a sample of {fish} fish, as families grow"), vec![plot])
            .caption(format!(
                "The line is the formula, with steps where leftover fish make one more family. The rings are simulations. {}",
                error_bars(sets.len())
            ))
    }

    fn comparison(&self, sets: &[Vec<f64>]) -> Figure {
        let rows = || self.listed().iter().enumerate();
        let dots =
            |copies: fn(&Design) -> f64| Mark::dots(rows().map(|(row, design)| (copies(design), row as f64)));
        let simulations = rows().map(|(row, _)| {
            let (copies, se) = simulated(sets, row);
            Point::new(copies, row as f64).within(copies - 2.0 * se, copies + 2.0 * se)
        });
        let most = rows().map(|(_, design)| nominal(design)).fold(0.0, f64::max);
        let plot = Plot::new(Axis::linear("Gene copies").fixed(0.0, 1.2 * most), design_axis(self.listed()))
            .mark(dots(nominal).color(Color::Red).label("On paper"))
            .mark(dots(effective).color(Color::Blue).label("In effect"))
            .mark(Mark::dots(simulations).symbol(Symbol::Ring).label("Simulated"));
        Figure::new("designs", "The listed designs side by side", vec![plot]).caption(error_bars(sets.len()))
    }
}

/// The sample, family by family, beside the unrelated fish that would tell as much.
fn picture(design: &Design) -> Figure {
    let equivalent = Design::equal(unrelated_equivalent(design), 1);
    let dot = (12.0 / (design.fish() as f64).sqrt()).clamp(0.4, 1.3);
    let panel = |design: &Design, title: String| {
        let side = || Axis::linear("").fixed(0.0, 1.0).bare();
        Plot::new(side(), side())
            .aspect(PICTURE_ASPECT)
            .title(title)
            .mark(Mark::dots(clusters(design)).size(dot))
    };
    let plots = vec![
        panel(design, format!("Sampled: {}", in_words(design))),
        panel(&equivalent, format!("Worth: {}", in_words(&equivalent))),
    ];
    Figure::new("families", "What was sampled, and what it is worth", plots)
        .columns(2)
        .caption("Each dot is a fish, and each cluster a family.")
}

const PICTURE_ASPECT: f64 = 0.5;

/// A dot for each fish in the unit square: families on a grid, each a sunflower spiral.
fn clusters(design: &Design) -> Vec<Point> {
    let (families, largest) = (design.families().count(), design.groups[0].size as f64);
    let rows = (families as f64 * PICTURE_ASPECT).sqrt().round().max(1.0) as usize;
    let columns = families.div_ceil(rows);
    let cell = (1.0 / columns as f64).min(PICTURE_ASPECT / rows as f64);
    let spacing = (0.36 * cell / largest.sqrt()).min(0.024);
    let golden_angle = PI * (3.0 - 5_f64.sqrt());
    let mut points = Vec::new();
    for (family, (size, _)) in design.families().enumerate() {
        let x = ((family % columns) as f64 + 0.5) / columns as f64;
        let y = 1.0 - ((family / columns) as f64 + 0.5) / rows as f64;
        for member in 0..size {
            let (radius, angle) = match size {
                1 => (0.0, 0.0),
                2..=6 => (0.85 * spacing / (PI / size as f64).sin(), 2.0 * PI * member as f64 / size as f64),
                _ => (spacing * (member as f64 + 0.5).sqrt(), golden_angle * member as f64),
            };
            let point = Point::new(x + radius * angle.sin(), y + radius * angle.cos() / PICTURE_ASPECT);
            points.push(match size {
                1 => point.color(Color::Grey).note("Unrelated"),
                _ => point.color(Color::series(family)).note(format!("Family {}", family + 1)),
            });
        }
    }
    points
}

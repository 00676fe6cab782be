//! What the exclusion test does when the families that it assumes are not the true ones.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::{
    nulls::{Null, PublishedTest, Rates, predictive_rates, published_tables},
    scenario::{self, ALLELES, ALPHA, DESIGNS, FRESH, FST, LOCI, SETS, SIBLINGS, SOURCES, Scenario},
    wording::{error_bars, in_words, label, share_axis, with_error},
};
use crate::{
    Result,
    assignment::published_nulls::{PublishedNull, PublishedNulls},
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, percent},
    genetics::{Design, Relation},
    stats::moments::{Moments, order},
    views::{Cell, Parameter, Parameters, Preset, Report, Runner, SEED, Table, Task, View},
};

const ASSUMED_SIZE: Parameter =
    Parameter::integer("assumed_size", "Assumed fish per family", "2", 1, Design::MAX_FISH as u64)
        .slider(1.0, 20.0, 1.0)
        .help("The size of the full-sib families that the analyst believes in.");

pub const VIEW: View = View {
    name: "wrong-families",
    title: "Wrong families",
    question: "What if the families you assume are not the real ones?",
    parameters: &[&[
        ASSUMED_SIZE.main(),
        Parameter { label: "True design", ..DESIGNS.main().default("8x5").most(3) },
        FST.main().default("0.1"),
        LOCI,
        ALLELES,
        SOURCES,
        ALPHA,
        SIBLINGS,
        FRESH,
        SETS,
        SEED,
    ]],
    presets: &[
        Preset { label: "Published, Fst 0.1", values: &[("assumed_size", "10"), ("sets", "16")] },
        Preset { label: "Published, Fst 0.03", values: &[("assumed_size", "10"), ("fst", "0.03")] },
        Preset {
            label: "Half sibs taken for unrelated",
            values: &[("designs", "4x10h"), ("assumed_size", "1")],
        },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// The family sizes that are always tried, besides the chosen one and the truth.
const SIZES: [usize; 5] = [1, 2, 5, 10, 20];
/// The nulls that are told the families.
const NULLS: [Null; 2] = [Null::WHOLE_DESIGN, Null::PREDICTIVE];

/// One true design, and what might be assumed instead.
#[derive(Serialize, Deserialize)]
struct Case {
    truth: Design,
    /// From the smallest families to the largest, the truth among them.
    assumed: Vec<Design>,
    chosen: Design,
    /// Each worker fills its own as it goes.
    #[serde(skip)]
    published: OnceCell<Vec<PublishedNulls>>,
}

impl Case {
    fn new(truth: Design, chosen_size: usize) -> Self {
        let split = |size| Design::split(truth.fish(), size, Relation::FullSibs);
        let (chosen, mut assumed) = (split(chosen_size), vec![truth.clone()]);
        for design in SIZES.map(split).into_iter().chain([chosen.clone()]) {
            if !assumed.contains(&design) {
                assumed.push(design);
            }
        }
        let rising = order(&assumed.iter().map(family_size).collect::<Vec<_>>());
        let assumed = rising.into_iter().map(|index| assumed[index].clone()).collect();
        Self { truth, assumed, chosen, published: OnceCell::new() }
    }
}

/// The size of the equal full-sib families whose counts are worth as much as `design`'s.
fn family_size(design: &Design) -> f64 {
    4.0 * design.fish() as f64 / design.kinship().unweighted_copies() - 1.0
}

#[derive(Serialize, Deserialize)]
struct Study {
    scenario: Scenario,
    cases: Vec<Case>,
}

/// By case, then assumed design, then null.
type Set = Vec<Vec<[Rates; 2]>>;

impl Task for Study {
    type Input = usize;
    type Output = Set;

    fn run(&self, set: usize) -> Set {
        let world = self.scenario.world(set);
        let try_all = |case: &Case| {
            let published = case.published.get_or_init(|| published_tables(&self.scenario, &case.assumed));
            let trial = world.trial(&case.truth);
            let (test, mut believed) = (PublishedTest::new(&trial), trial.baseline.clone());
            let assume = |(design, published): (&Design, _)| {
                // Fish lie family by family, so this splits or merges true families.
                believed.sources.iter_mut().for_each(|source| source.kinship = design.kinship());
                [test.rates(published, PublishedNull::WholeDesign), predictive_rates(&trial, &believed)]
            };
            case.assumed.iter().zip(published).map(assume).collect()
        };
        self.cases.iter().map(try_all).collect()
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let designs = scenario::designs(&parameters)?.into_iter();
    let cases: Vec<_> = designs.map(|truth| Case::new(truth, parameters.count(&ASSUMED_SIZE))).collect();
    let all: Vec<_> = cases.iter().flat_map(|case| case.assumed.clone()).collect();
    let study = Study { scenario: Scenario::new(&parameters, &all)?, cases };
    let summarise = |sets: &[Set]| Results { study: &study, sets }.report();
    Ok(summarise(&runner.previewed(&study, study.scenario.all_sets(), &summarise).await))
}

struct Results<'a> {
    study: &'a Study,
    sets: &'a [Set],
}

impl Results<'_> {
    /// The size, the catch and the false alarms.
    fn over_sets(&self, case: usize, assumed: &Design, null: usize) -> [Moments; 3] {
        let assumed = self.study.cases[case].assumed.iter().position(|design| design == assumed).unwrap_or(0);
        let rates = || self.sets.iter().map(|set| set[case][assumed][null].all());
        std::array::from_fn(|measure| rates().map(|rates| rates[measure]).collect())
    }

    fn report(&self) -> Report {
        let plots = (0..self.study.cases.len()).flat_map(|case| self.plots(case)).collect();
        let figure =
            Figure::new("trade", "Residents lost and strangers caught, by the families assumed", plots)
                .columns(2)
                .key()
                .caption(format!(
                    "The large dots are the chosen assumption. {}",
                    error_bars(self.sets.len())
                ));
        Report {
            summary: self.summary(),
            figures: vec![figure],
            tables: vec![self.table()],
            ..Report::default()
        }
    }

    fn plots(&self, index: usize) -> [Plot; 2] {
        let (case, alpha) = (&self.study.cases[index], self.study.scenario.alpha);
        let plot = |measure: usize, y: Axis| {
            let x = Axis::log("Assumed fish per family").range(1.0, 20.0).format(Format::Whole);
            let truth =
                Mark::vertical(family_size(&case.truth)).label(format!("Truth: {}", label(&case.truth)));
            Plot::new(x, y).aspect(0.8).mark(truth).marks(NULLS.iter().enumerate().flat_map(
                |(null_index, null)| {
                    let point = |design: &Design| {
                        let share = &self.over_sets(index, design, null_index)[measure];
                        with_error(Point::new(family_size(design), share.mean()), share)
                            .note(in_words(design))
                    };
                    let points: Vec<_> = case.assumed.iter().map(point).collect();
                    [
                        Mark::line(points.clone()).label(null.label()),
                        Mark::dots(points).size(0.7),
                        Mark::dots([point(&case.chosen)]).size(1.5),
                    ]
                    .map(|mark| mark.color(null.color()))
                },
            ))
        };
        [
            plot(0, share_axis("Residents excluded", 0.3)).mark(
                Mark::horizontal(alpha).color(Color::Grey).label(format!("Promised: {}", percent(alpha))),
            ),
            plot(1, share_axis("Unsampled fish caught", 1.0)),
        ]
    }

    fn summary(&self) -> String {
        let case = &self.study.cases[0];
        let [[size, caught, _], [right_size, right_caught, _]] = [&case.chosen, &case.truth]
            .map(|design| self.over_sets(0, design, 0).map(|share| percent(share.mean())));
        let outcome = format!(
            "the whole-design null excludes {size} of residents and catches {caught} of unsampled fish"
        );
        if case.chosen == case.truth {
            return format!("Told the true {}, {outcome}.", in_words(&case.truth));
        }
        format!(
            "Taking {} for {}, {outcome}. Told the truth, it excludes {right_size} and catches {right_caught}.",
            in_words(&case.truth),
            in_words(&case.chosen)
        )
    }

    fn table(&self) -> Table {
        let columns = [
            "design",
            "assumed",
            "null",
            "rate",
            "se",
            "caught",
            "caught_se",
            "false_alarms",
            "false_alarms_se",
        ];
        let mut table = Table::new("assumptions", "Residents excluded and unsampled fish caught", &columns);
        for (index, case) in self.study.cases.iter().enumerate() {
            for assumed in &case.assumed {
                let [truth, name] = [&case.truth, assumed].map(Design::to_string);
                for (null_index, null) in NULLS.iter().enumerate() {
                    let mut row = vec![(&truth).into(), (&name).into(), null.name().into()];
                    for share in self.over_sets(index, assumed, null_index) {
                        row.extend([share.mean(), share.se()].map(Cell::from));
                    }
                    table.push(&row);
                }
            }
        }
        table.format(&columns[3..], Format::Fixed(3))
    }
}

//! How often each test finds curvature, when there is none and when there is some.

use super::{
    analyses::{ANALYSES, Analysis, signed},
    replicates::{NO_GRADIENT, REPLICATES, Results, Setting, dropped_notice, simulate, with_error},
    scenario::{
        BACKGROUND, DIRECTION, MOST_ANIMALS, RECAPTURE, SCHEME, SELECTION, SHUFFLED, STRENGTH, population,
    },
};
use crate::{
    Result,
    figure::{Axis, Figure, Format, Mark, Plot, Point, percent},
    selection::population::{Population, Selection},
    stats::{
        estimate::LEVEL,
        moments::{Moments, sort},
    },
    views::{Kind, Limits, Parameter, Parameters, Preset, Report, Runner, SEED, Table, View},
    words::{counted, joined},
};

const SIZES: Parameter = Parameter::new(
    "sizes",
    "Study sizes",
    "75,150,300,600",
    Kind::Numbers(Limits { min: 20.0, max: MOST_ANIMALS as f64, integer: true }),
)
.most(8)
.help("Numbers of animals.");

pub const VIEW: View = View {
    name: "selection-tests",
    title: "False discoveries",
    question: "How often does a study report selection that is not there?",
    parameters: &[
        &[
            SHUFFLED.main(),
            SIZES.main(),
            ANALYSES.main(),
            SELECTION.default("fecundity").help("The selection under which power is measured."),
            STRENGTH,
            DIRECTION,
            SCHEME,
            RECAPTURE.when("scheme", &["recapture"]),
            REPLICATES,
            SEED,
        ],
        BACKGROUND,
    ],
    presets: &[
        Preset {
            label: "Published table",
            values: &[
                ("sizes", "150,300,600"),
                ("analyses", "blup,raw-mean,calibrated,first-assay"),
                ("replicates", "3000"),
            ],
        },
        Preset { label: "Three assays each", values: &[("scheme", "three-assays")] },
        Preset {
            label: "Selection on survival",
            values: &[
                ("selection", "viability"),
                ("strength", "0.5"),
                ("analyses", "blup,calibrated,first-assay,corrected"),
            ],
        },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let (analyses, selected) = (Analysis::chosen(&parameters), population(&parameters));
    let mut sizes = parameters.numbers(&SIZES).to_vec();
    sort(&mut sizes);
    sizes.dedup();
    let mut selections = vec![Selection::None, selected.selection];
    selections.dedup();
    let mut settings = Vec::new();
    for selection in selections {
        for animals in sizes.iter().map(|&size| size as usize) {
            let key = 3 * animals + selection as usize;
            settings.push(Setting::new(Population { animals, selection, ..selected }, key, &analyses));
        }
    }
    simulate(&parameters, &runner, settings, &|all| report(all, sizes.len())).await
}

/// The rejections of `analysis` with its ordinary standard error, and with its robust one.
fn rates(results: &Results, analysis: Analysis) -> [Moments; 2] {
    [results.ordinary_rejections(analysis), results.rejections(analysis)]
}

fn report(all: &[Results], sizes: usize) -> Report {
    let (null, selected) = all.split_at(sizes);
    let promise = Mark::horizontal(LEVEL).label("Promised: 5%");
    let mut figures = vec![
        Figure::new(
            "size",
            "Studies that find curvature when there is no selection",
            plots(null, Some(promise)),
        )
        .columns(2)
        .caption(format!(
            "The corrected analysis has one standard error, the jackknife's. {}",
            null[0].error_bars()
        )),
    ];
    let mut tables = vec![table("size", "False rejections", null)];
    if let Some(results) = selected.first() {
        let title =
            format!("Studies that find curvature when the gradient is {}", signed(results.setting.truth));
        let caption =
            "Power counts only for a test that keeps its promise above. A rejection may have the wrong sign.";
        figures.push(Figure::new("power", title, plots(selected, None)).columns(2).caption(caption));
        tables.push(table("power", "Rejections under selection", selected));
    }
    Report {
        summary: summary(&null[sizes - 1]),
        notices: dropped_notice(all),
        figures,
        tables,
        ..Report::default()
    }
}

fn summary(largest: &Results) -> String {
    let rate = |&analysis: &Analysis| {
        let rate = largest.rejections(analysis).mean();
        rate.is_finite().then(|| format!("{} with {}", percent(rate), analysis.phrase()))
    };
    let rates: Vec<String> = largest.setting.analyses.iter().filter_map(rate).collect();
    if rates.is_empty() {
        return NO_GRADIENT.to_owned();
    }
    format!(
        "With {} and no selection, a test should find curvature in 5% of studies. Even with robust standard errors, \
         the share is {}.",
        counted(largest.setting.population.animals, "animal", "animals"),
        joined(&rates)
    )
}

fn plots(sizes: &[Results], guide: Option<Mark>) -> Vec<Plot> {
    let animals = |results: &Results| Format::Whole.write(results.setting.population.animals as f64);
    let x = Axis::categories("Animals in the study", sizes.iter().map(animals));
    let y = Axis::linear("Studies with p < 0.05").range(0.0, 0.6).format(Format::Percent);
    let panel = |(kind, title): (usize, &str)| {
        let mut plot = Plot::new(x.clone(), y.clone()).title(title).marks(guide.clone());
        for &analysis in &sizes[0].setting.analyses {
            let point = |(place, results): (usize, &Results)| {
                let rate = rates(results, analysis)[if analysis == Analysis::Corrected { 1 } else { kind }];
                with_error(Point::new(place as f64, rate.mean()), &rate)
            };
            let points: Vec<Point> = sizes.iter().enumerate().map(point).collect();
            plot = plot.marks(analysis.series(points));
        }
        plot
    };
    ["Ordinary standard error", "Robust (HC3) standard error"].into_iter().enumerate().map(panel).collect()
}

fn table(name: &str, title: &str, sizes: &[Results]) -> Table {
    let mut table = Table::new(name, title, &["animals", "analysis", "standard_error", "rate", "se"]);
    for results in sizes {
        for &analysis in &results.setting.analyses {
            let kinds = if analysis == Analysis::Corrected {
                [None, Some("jackknife")]
            } else {
                [Some("ordinary"), Some("hc3")]
            };
            for (kind, rate) in
                kinds.into_iter().zip(rates(results, analysis)).filter(|(kind, _)| kind.is_some())
            {
                let animals = results.setting.population.animals;
                table.push(&[
                    animals.into(),
                    analysis.name().into(),
                    kind.into(),
                    rate.mean().into(),
                    rate.se().into(),
                ]);
            }
        }
    }
    table.format(&["rate", "se"], Format::Fixed(3))
}

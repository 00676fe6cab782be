//! Where each analysis lands on average, beside the true gradient.

use super::{
    analyses::{ANALYSES, Analysis, gradient_axis, kind_of_curvature, signed},
    checks,
    replicates::{NO_GRADIENT, REPLICATES, Results, Setting, dropped_notice, simulate, with_error},
    scenario::{
        ANIMALS, BACKGROUND, DIRECTION, RECAPTURE, SCENARIO_NAMES, SCHEME, SELECTION, SHUFFLED, STRENGTH,
        scenarios,
    },
};
use crate::{
    Result,
    figure::{Axis, Figure, Format, Mark, Plot, Point, Symbol},
    selection::population::{Population, Scheme, Selection},
    views::{Choice, Kind, Parameter, Parameters, Preset, Report, Runner, SEED, Table, View},
    words::joined,
};

const SCENARIOS: Parameter = Parameter::new(
    "scenarios",
    "Scenarios",
    "null,every-year,shuffled,three-assays,fecundity,viability,fecundity-three-assays",
    Kind::Choices(SCENARIO_NAMES),
)
.help("Your own joins the list as soon as you change it.");
const CHECKS: Parameter = Parameter::new("checks", "Check the repairs' variances", "false", Kind::Toggle)
    .help(
        "Also runs two repairs with REML, moment and true variances, in the scenarios that have selection.",
    );
const OWN: &str = "Your own scenario";
const PUBLISHED_ANALYSES: &str = "blup,raw-mean,calibrated,log-count,first-assay";

pub const VIEW: View = View {
    name: "selection-gradients",
    title: "Biased gradients",
    question: "Which analysis finds the selection that is really there?",
    parameters: &[
        &[
            RECAPTURE.main(),
            ANIMALS.main(),
            ANALYSES.default("blup,raw-mean,calibrated,log-count,first-assay,corrected").main(),
            SCENARIOS,
            CHECKS,
            REPLICATES,
            SEED,
            SELECTION.section(OWN),
            STRENGTH.section(OWN),
            DIRECTION.section(OWN),
            SCHEME.section(OWN),
            SHUFFLED.section(OWN),
        ],
        BACKGROUND,
    ],
    presets: &[
        Preset {
            label: "Published figure",
            values: &[("analyses", PUBLISHED_ANALYSES), ("replicates", "5000")],
        },
        Preset {
            label: "Published checks",
            values: &[
                ("scenarios", "fecundity,viability"),
                ("analyses", "calibrated,first-assay"),
                ("checks", "true"),
                ("replicates", "3000"),
            ],
        },
        Preset {
            label: "Habituation",
            values: &[("scenarios", "null,fecundity,viability"), ("habituation", "-0.3")],
        },
        Preset {
            label: "Skewed trait",
            values: &[
                ("scenarios", "own"),
                ("selection", "fecundity"),
                ("strength", "0"),
                ("direction", "0.3"),
                ("skew", "1"),
            ],
        },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// The sweep of the link between count and fitness is a side figure, run in one of so many replicates.
const SWEEP_EVERY: usize = 5;
const SWEPT: [Analysis; 2] = [Analysis::Blup, Analysis::RawMean];

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let (analyses, populations) = (Analysis::chosen(&parameters), scenarios(&parameters));
    let mut chosen = parameters.all_chosen(&SCENARIOS);
    let (null, own) = (populations[0], populations.len() - 1);
    if populations[own] != null && !chosen.contains(&own) {
        chosen.push(own);
    }
    let mut settings: Vec<Setting> =
        chosen.iter().map(|&key| Setting::new(populations[key], key, &analyses)).collect();
    let has_selection = |setting: &Setting| setting.population.selection != Selection::None;
    let is_any_selected = settings.iter().any(has_selection);
    for setting in &mut settings {
        setting.has_checks = parameters.is_on(&CHECKS) && (has_selection(setting) || !is_any_selected);
    }

    let shuffles = [1.0, 0.5, 0.0].map(|shuffled| Population { shuffled, ..null });
    let every_year = (null.scheme != Scheme::Recapture(1.0)).then_some(populations[1]);
    // One stream for the whole sweep gives its points the same animals, and so a smooth line.
    let swept =
        |population| Setting { every: SWEEP_EVERY, ..Setting::new(population, populations.len(), &SWEPT) };
    settings.extend(shuffles.into_iter().chain(every_year).map(swept));
    simulate(&parameters, &runner, settings, &|all| report(&all[..chosen.len()], &all[chosen.len()..])).await
}

fn scenario(results: &Results) -> Choice {
    SCENARIO_NAMES[results.setting.key]
}

fn report(scenarios: &[Results], sweep: &[Results]) -> Report {
    let mut report = Report {
        summary: summary(scenarios),
        notices: dropped_notice(scenarios),
        figures: vec![landing_figure(scenarios), sweep_figure(sweep)],
        tables: vec![gradients_table(scenarios), sweep_table(sweep)],
        ..Report::default()
    };
    let checked = scenarios.iter().filter(|results| results.setting.has_checks);
    let checked: Vec<_> =
        checked.map(|results| (scenario(results).value, scenario(results).label, results)).collect();
    if !checked.is_empty() {
        let (figure, tables) = checks::report(&checked);
        report.figures.insert(1, figure);
        report.tables.extend(tables);
    }
    report
}

/// Speaks of the first scenario, and of the user's own or else the first with selection.
fn summary(scenarios: &[Results]) -> String {
    let sentence = |results: &Results| {
        let means =
            results.setting.analyses.iter().map(|&analysis| (analysis, results.gradients(analysis).mean()));
        let mut means: Vec<_> = means.filter(|(_, mean)| mean.is_finite()).collect();
        if means.len() > 3 {
            means.drain(2..means.len() - 1);
        }
        let readings: Vec<_> = means
            .iter()
            .map(|(analysis, mean)| format!("{} from {}", signed(*mean), analysis.phrase()))
            .collect();
        let truth = match results.setting.truth {
            _ if results.setting.population.selection == Selection::None => {
                "With no selection at all".to_owned()
            }
            truth => format!("Where the truth is {} ({})", signed(truth), kind_of_curvature(truth)),
        };
        (!readings.is_empty()).then(|| format!("{truth}, studies average {}.", joined(&readings)))
    };
    let own = scenarios[1..].last().filter(|results| scenario(results).value == "own");
    let second =
        own.or(scenarios[1..].iter().find(|results| results.setting.truth != scenarios[0].setting.truth));
    let sentences: Vec<String> = [&scenarios[0]].into_iter().chain(second).filter_map(sentence).collect();
    if sentences.is_empty() { NO_GRADIENT.to_owned() } else { sentences.join(" ") }
}

fn landing_figure(scenarios: &[Results]) -> Figure {
    let rows = || scenarios.iter().zip((0..).map(f64::from));
    let truths = rows().map(|(results, row)| Point::new(results.setting.truth, row));
    let series = scenarios[0].setting.analyses.iter().map(|&analysis| {
        let points = rows().map(|(results, row)| {
            let gradients = results.gradients(analysis);
            let spread = format!("One study's sd: {}", Format::Fixed(2).write(gradients.sd()));
            with_error(Point::new(gradients.mean(), row), &gradients).note(spread)
        });
        Mark::dots(points).color(analysis.color()).label(analysis.label())
    });
    let names = Axis::categories("", scenarios.iter().map(|results| scenario(results).label));
    let plot = Plot::new(gradient_axis(-0.4, 0.3), names)
        .mark(Mark::dots(truths).symbol(Symbol::Tick).label("Truth"))
        .marks(series);
    Figure::new("gradients", "Each analysis's mean gradient, beside the truth", vec![plot]).caption(format!(
        "Below zero is stabilising selection, and above it disruptive. {}",
        scenarios[0].error_bars()
    ))
}

fn sweep_figure(sweep: &[Results]) -> Figure {
    let x = Axis::linear("Correlation of assay count with fitness").range(0.0, 0.6).format(Format::Fixed(2));
    let y = Axis::linear("Quadratic gradient").range(-0.2, 0.2).format(Format::Fixed(3));
    let mut plot = Plot::new(x, y).mark(Mark::horizontal(0.0).label("Truth"));
    for analysis in SWEPT {
        let point = |results: &Results| {
            let gradients = results.gradients(analysis);
            with_error(Point::new(results.link().max(0.0), gradients.mean()), &gradients)
        };
        let points: Vec<Point> = sweep.iter().map(point).collect();
        plot = plot.marks(analysis.series(points));
    }
    Figure::new("link", "The bias grows with the link between assay count and fitness", vec![plot]).caption(format!(
        "No selection. From left to right: all, half and none of the counts shuffled, then an assay in every \
         year. {}",
        sweep[0].error_bars()
    ))
}

fn gradients_table(scenarios: &[Results]) -> Table {
    let columns = [
        "scenario",
        "analysis",
        "mean",
        "sd",
        "se",
        "truth",
        "coverage",
        "rejects",
        "rejects_ordinary",
        "correlation",
        "studies",
    ];
    let mut table = Table::new("gradients", "Quadratic gradients over simulated studies", &columns);
    for results in scenarios {
        for &analysis in &results.setting.analyses {
            let gradients = results.gradients(analysis);
            let numbers = [
                gradients.mean(),
                gradients.sd(),
                gradients.se(),
                results.setting.truth,
                results.of(analysis, |outcome| outcome.covers.into()).mean(),
                results.rejections(analysis).mean(),
                results.ordinary_rejections(analysis).mean(),
                results.link(),
                gradients.count() as f64,
            ];
            table.push(
                &[&[scenario(results).value.into(), analysis.name().into()], &numbers.map(Into::into)[..]]
                    .concat(),
            );
        }
    }
    table.format(&columns[2..10], Format::Fixed(3))
}

fn sweep_table(sweep: &[Results]) -> Table {
    let columns = ["analysis", "correlation", "bias", "se"];
    let mut table = Table::new("link", "Bias by the correlation of assay count with fitness", &columns);
    for analysis in SWEPT {
        for results in sweep {
            let gradients = results.gradients(analysis);
            table.push(&[
                analysis.name().into(),
                results.link().into(),
                gradients.mean().into(),
                gradients.se().into(),
            ]);
        }
    }
    table.format(&columns[1..], Format::Fixed(3))
}

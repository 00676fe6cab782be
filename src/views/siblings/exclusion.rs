//! How often each null excludes residents, and how often it catches strangers.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::{
    null_study::NullStudy,
    nulls::{NULLS, PublishedTest, Rates, declined, predictive_rates, sentence},
    scenario::{self, ALLELES, ALPHA, DESIGNS, FRESH, FST, LOCI, SETS, SIBLINGS, SOURCES},
    wording::{design_axis, error_bars, most_related, share_axis, share_in_row},
};
use crate::{
    Result,
    figure::{Figure, Format, Mark, Plot, percent},
    stats::moments::Moments,
    views::{Parameters, Preset, Report, Runner, SEED, Table, Task, View},
};

pub const VIEW: View = View {
    name: "exclusion",
    title: "Exclusion test",
    question: "How often does the exclusion test throw out a river's own fish?",
    parameters: &[&[
        LOCI.main(),
        FST.main(),
        DESIGNS.main(),
        NULLS,
        ALLELES,
        SOURCES,
        ALPHA,
        SIBLINGS,
        FRESH,
        SETS,
        SEED,
    ]],
    presets: &[
        Preset {
            label: "Published figure",
            values: &[
                ("designs", "40x1,20x2,8x5,4x10,13x1,7x1"),
                ("nulls", "posterior,effective-copies,whole-design"),
            ],
        },
        Preset {
            label: "Published, Fst 0.1",
            values: &[
                ("designs", "40x1,8x5,4x10"),
                ("fst", "0.1"),
                ("nulls", "posterior,whole-design"),
                ("sets", "16"),
            ],
        },
        Preset {
            label: "Published checks",
            values: &[("designs", "4x10"), ("nulls", "whole-design,true-centre,predraw"), ("sets", "10")],
        },
        Preset {
            label: "Uneven families, half sibs",
            values: &[("designs", "8x5,1x20+1x10+1x5+1x2+3x1,4x10,4x10h")],
        },
        Preset { label: "Microsatellites", values: &[("loci", "15"), ("alleles", "10")] },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

#[derive(Serialize, Deserialize)]
struct Study(NullStudy);

impl Task for Study {
    type Input = usize;
    /// By design, then null.
    type Output = Vec<Rates>;

    fn run(&self, set: usize) -> Vec<Rates> {
        let (world, mut rates) = (self.0.scenario.world(set), Vec::new());
        for (design, published) in self.0.each_design() {
            let (trial, test) = (world.trial(design), OnceCell::new());
            rates.extend(self.0.nulls.iter().map(|null| match null.published() {
                Some(null) => test.get_or_init(|| PublishedTest::new(&trial)).rates(published, null),
                None => predictive_rates(&trial, &trial.baseline),
            }));
        }
        rates
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let study = Study(NullStudy::new(&parameters, scenario::designs(&parameters)?)?);
    let summarise = |sets: &[Vec<Rates>]| Results { study: &study.0, sets }.report();
    Ok(summarise(&runner.previewed(&study, study.0.scenario.all_sets(), &summarise).await))
}

struct Results<'a> {
    study: &'a NullStudy,
    sets: &'a [Vec<Rates>],
}

type Measure = fn(&Rates) -> f64;

impl Results<'_> {
    fn over_sets(&self, design: usize, null: usize, measure: Measure) -> Moments {
        self.sets.iter().map(|set| measure(&set[design * self.study.nulls.len() + null])).collect()
    }

    fn report(&self) -> Report {
        let scenario = &self.study.scenario;
        let promise =
            || Mark::vertical(scenario.alpha).label(format!("Promised: {}", percent(scenario.alpha)));
        let size = self.plot("Residents excluded from their own source", Some(promise()), |rates| rates.size);
        let caught = self.plot("Unsampled fish caught", None, |rates| rates.caught);
        let alarms = self.plot("Residents called unsampled", Some(promise()), |rates| rates.false_alarms);
        let bars = error_bars(self.sets.len());
        let figures = vec![
            Figure::new("size", "Residents wrongly excluded, by the families in the baseline", vec![size])
                .caption(&bars),
            Figure::new(
                "unsampled",
                "Catching fish from a source that was never sampled",
                vec![caught.title("Catches"), alarms.title("False alarms")],
            )
            .columns(2)
            .caption(format!("A catch rate counts only where the false alarms are as promised. {bars}")),
        ];
        Report {
            summary: self.summary(),
            figures,
            notices: self.notices(),
            tables: self.tables(),
            ..Report::default()
        }
    }

    fn plot(&self, title: &str, guide: Option<Mark>, measure: Measure) -> Plot {
        let NullStudy { designs, nulls, .. } = self.study;
        let series = nulls.iter().enumerate().map(|(index, null)| {
            let rows = (0..designs.len())
                .map(|design| share_in_row(design, &self.over_sets(design, index, measure)));
            Mark::dots(rows).color(null.color()).label(null.label())
        });
        Plot::new(share_axis(title, 1.0), design_axis(designs)).marks(guide).marks(series)
    }

    fn summary(&self) -> String {
        let NullStudy { scenario, designs, nulls, .. } = self.study;
        let design = most_related(designs);
        let size = |null| (nulls[null], self.over_sets(design, null, |rates| rates.size).mean());
        sentence(&designs[design], scenario.alpha, &(0..nulls.len()).map(size).collect::<Vec<_>>())
    }

    fn notices(&self) -> Vec<String> {
        let by_design = self.sets[0].chunks(self.study.nulls.len()).zip(&self.study.designs);
        let is_declined = |rates: &[Rates]| rates.iter().any(|rates| rates.size.is_nan());
        by_design.filter(|(rates, _)| is_declined(rates)).map(|(_, design)| declined(design)).collect()
    }

    fn tables(&self) -> Vec<Table> {
        let mut size =
            Table::new("size", "Residents excluded from their own source", &["design", "null", "rate", "se"]);
        let columns = ["design", "null", "caught", "false_alarms", "caught_se", "false_alarms_se"];
        let mut unsampled = Table::new("unsampled", "Fish said to be from no sampled source", &columns);
        for (row, design) in self.study.designs.iter().enumerate() {
            for (index, null) in self.study.nulls.iter().enumerate() {
                let measures: [Measure; 3] =
                    [|rates| rates.size, |rates| rates.caught, |rates| rates.false_alarms];
                let [own, caught, alarms] = measures.map(|measure| self.over_sets(row, index, measure));
                let name = design.to_string();
                let (design, null) = ((&name).into(), null.name().into());
                size.push(&[design, null, own.mean().into(), own.se().into()]);
                let [caught, alarms, caught_se, alarms_se] =
                    [caught.mean(), alarms.mean(), caught.se(), alarms.se()].map(Into::into);
                unsampled.push(&[design, null, caught, alarms, caught_se, alarms_se]);
            }
        }
        vec![
            size.format(&["rate", "se"], Format::Fixed(3)),
            unsampled.format(&columns[2..], Format::Fixed(3)),
        ]
    }
}

//! Where residents' scores lie against the scores that each null expects.

mod shift;

use serde::{Deserialize, Serialize};
use shift::{Shift, densities};

use super::{
    null_study::NullStudy,
    nulls::{NULLS, Null, declined, declines, sentence},
    scenario::{self, ALLELES, ALPHA, DESIGNS, FAMILY_SIZE, FISH, FST, LOCI, SETS, SOURCES, Trial},
    wording::{design_axis, error_bars, in_words},
};
use crate::{
    Result,
    assignment::{
        predictive::Predictive,
        published_nulls::{PublishedNulls, scores_of},
        rescaling::Rescaling,
    },
    figure::{Axis, Figure, Format, Mark, Plot, Point},
    genetics::{Design, GenotypeModel, Relation},
    stats::{moments::Moments, saddlepoint::Cgf},
    views::{Parameters, Preset, Report, Runner, SEED, Table, Task, View},
};

pub const VIEW: View = View {
    name: "null-shift",
    title: "Shifted null",
    question: "Why do a river's own fish look like strangers?",
    parameters: &[&[
        FAMILY_SIZE.main(),
        LOCI.main(),
        NULLS.main().default("posterior,whole-design,predictive"),
        FISH,
        DESIGNS,
        FST,
        ALLELES,
        SOURCES,
        ALPHA,
        SETS,
        SEED,
    ]],
    presets: &[
        Preset {
            label: "Published, 4 × 10",
            values: &[("nulls", "posterior,whole-design"), ("designs", "40x1,20x2,8x5,4x10,13x1,7x1")],
        },
        Preset {
            label: "Published, unrelated",
            values: &[
                ("family_size", "1"),
                ("nulls", "posterior,whole-design"),
                ("designs", "40x1,20x2,8x5,4x10,13x1,7x1"),
            ],
        },
        Preset { label: "Microsatellites", values: &[("loci", "15"), ("alleles", "10")] },
    ],
    example: None,
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// Its last design is the one that is drawn.
#[derive(Serialize, Deserialize)]
struct Study(NullStudy);

#[derive(Serialize, Deserialize)]
struct Set {
    /// Residents scored at the true frequencies.
    against_truth: Cgf,
    /// By design, then null, averaged over the sources; none where the null declines.
    shifts: Vec<Option<Shift>>,
}

impl Task for Study {
    type Input = usize;
    type Output = Set;

    fn run(&self, set: usize) -> Set {
        let (world, sources) = (self.0.scenario.world(set), self.0.scenario.sources);
        let truth: Vec<_> = world.truth[..sources]
            .iter()
            .map(|known| GenotypeModel::plug_in(&world.panel, known.clone()))
            .collect();
        let against_truth =
            average(sources, &|source| scores_of(&world.panel, &truth[source], &truth[source]));
        let trials = self.0.each_design();
        let shifts =
            trials.flat_map(|(design, published)| self.shifts(&world.trial(design), &truth, published));
        Set { against_truth, shifts: shifts.collect() }
    }
}

fn average(count: usize, each: &dyn Fn(usize) -> Cgf) -> Cgf {
    let mut mean = Cgf::default();
    (0..count).for_each(|index| mean.add_times(&each(index), 1.0 / count as f64));
    mean
}

impl Study {
    fn shifts(
        &self,
        trial: &Trial,
        truth: &[GenotypeModel],
        published: &PublishedNulls,
    ) -> Vec<Option<Shift>> {
        let (panel, counts) = (&trial.baseline.panel, trial.counts());
        let scores = |drawn: &[GenotypeModel], scored: &[GenotypeModel]| {
            average(truth.len(), &|source| scores_of(panel, &drawn[source], &scored[source]))
        };
        let residents = scores(truth, &trial.plug_in(&counts));
        let shift = |null: &Null| match null.published() {
            Some(null) => {
                let of_source =
                    |source: usize| published.distribution(null, &counts[source], &truth[source].frequencies);
                Some(Shift {
                    residents: residents.clone(),
                    null: average(truth.len(), &of_source),
                    caution: [0.0; 2],
                })
            }
            None => {
                let predictive = Predictive::fit(&trial.baseline, 0.0);
                let (models, Rescaling { shift, scale }) = (predictive.models(), predictive.score_rescaling);
                (!declines(&predictive)).then(|| Shift {
                    residents: scores(truth, models),
                    null: scores(models, models),
                    caution: [shift, scale - 1.0],
                })
            }
        };
        self.0.nulls.iter().map(shift).collect()
    }
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let mut designs = scenario::designs(&parameters)?;
    designs.push(Design::split(parameters.count(&FISH), parameters.count(&FAMILY_SIZE), Relation::FullSibs));
    let study = Study(NullStudy::new(&parameters, designs)?);
    let summarise = |sets: &[Set]| Results { study: &study.0, sets }.report();
    Ok(summarise(&runner.previewed(&study, study.0.scenario.all_sets(), &summarise).await))
}

struct Results<'a> {
    study: &'a NullStudy,
    sets: &'a [Set],
}

impl Results<'_> {
    fn shifts(&self, design: usize, null: usize) -> impl Iterator<Item = &Shift> {
        self.sets.iter().filter_map(move |set| set.shifts[design * self.study.nulls.len() + null].as_ref())
    }

    fn typical(&self, design: usize, null: usize) -> Option<Shift> {
        let (count, mut typical) = (self.shifts(design, null).count(), Shift::default());
        self.shifts(design, null).for_each(|shift| typical.add(shift, 1.0 / count as f64));
        (count > 0).then_some(typical)
    }

    fn gap(&self, design: usize, null: usize) -> Moments {
        self.shifts(design, null).map(Shift::gap).collect()
    }

    fn report(&self) -> Report {
        let NullStudy { scenario, designs, nulls, .. } = self.study;
        let drawn = designs.len() - 1;
        let truth = average(self.sets.len(), &|set| self.sets[set].against_truth.clone());
        // The first set alone places the axes, so that they hold still while more arrive.
        let frame = self.sets[0].against_truth.curve();
        let (mut plots, mut sizes) = (Vec::new(), Vec::new());
        for (index, &null) in nulls.iter().enumerate() {
            if let Some(shift) = self.typical(drawn, index) {
                plots.push(densities(&shift, null, scenario.alpha, &frame));
                sizes.push((null, shift.excluded(scenario.alpha)));
            }
        }
        let title = format!("Scores of residents and of each null, with {}", in_words(&designs[drawn]));
        let densities = (!plots.is_empty()).then(|| {
            Figure::new("densities", title, plots).key().caption(
                "The shaded residents score below the null's cut-off and are excluded. The curves are those of the average baseline.",
            )
        });
        let is_declined =
            |design: &usize| (0..nulls.len()).any(|null| self.shifts(*design, null).next().is_none());
        let mut notices: Vec<_> =
            (0..designs.len()).filter(is_declined).map(|design| declined(&designs[design])).collect();
        notices.dedup();
        Report {
            summary: sentence(&designs[drawn], scenario.alpha, &sizes),
            notices,
            figures: densities.into_iter().chain([self.gaps()]).collect(),
            tables: vec![self.table(truth.mean())],
            ..Report::default()
        }
    }

    fn listed(&self) -> &[Design] {
        &self.study.designs[..self.study.designs.len() - 1]
    }

    fn gaps(&self) -> Figure {
        let series = self.study.nulls.iter().enumerate().map(|(index, null)| {
            let rows = (0..self.listed().len()).map(|design| {
                let gap = self.gap(design, index);
                Point::new(gap.mean(), design as f64)
                    .within(gap.mean() - 2.0 * gap.se(), gap.mean() + 2.0 * gap.se())
            });
            Mark::dots(rows).color(null.color()).label(null.label())
        });
        let x = Axis::linear("Standard deviations below the null").range(-0.5, 3.0);
        let plot = Plot::new(x, design_axis(self.listed()))
            .mark(Mark::vertical(0.0).label("No shift"))
            .marks(series);
        Figure::new("shifts", "How far residents sit below each null", vec![plot])
            .caption(error_bars(self.sets.len()))
    }

    fn table(&self, against_truth: f64) -> Table {
        let columns = [
            "design",
            "null",
            "resident_vs_truth",
            "resident_vs_estimate",
            "null_mean",
            "null_sd",
            "cut_off",
            "gap_sd",
            "gap_se",
            "excluded",
        ];
        let (mut table, alpha) = (
            Table::new("shifts", "Mean log-likelihoods and their shifts", &columns),
            self.study.scenario.alpha,
        );
        for (row, design) in self.listed().iter().enumerate() {
            for (index, null) in self.study.nulls.iter().enumerate() {
                let numbers = self.typical(row, index).map_or([f64::NAN; 8], |shift| {
                    let ((mean, sd), gap) = (shift.null_mean_and_sd(), self.gap(row, index));
                    [
                        against_truth,
                        shift.residents.mean(),
                        mean,
                        sd,
                        shift.cut_off(alpha),
                        gap.mean(),
                        gap.se(),
                        shift.excluded(alpha),
                    ]
                });
                let name = design.to_string();
                table.push(&[&[(&name).into(), null.name().into()], &numbers.map(Into::into)[..]].concat());
            }
        }
        table.format(&columns[2..7], Format::Fixed(1)).format(&columns[7..], Format::Fixed(3))
    }
}

//! How far the proportions move under each treatment of sampling zeros.

use serde::{Deserialize, Serialize};

use super::{Analysis, MOST_DRAWN};
use crate::{
    assignment::scores::is_possible,
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point},
    genetics::{Estimates, Frequencies, Genotypes, Panel},
    mixture::{Stocks, em},
    stats::moments::argmax,
    views::{Choice, Kind, Parameter, Parameters, Report, Runner, Table, Task},
};

pub const COMPARE: Parameter = Parameter::new(
    "compare_zeros",
    "Compare treatments of zeros",
    "auto",
    Kind::Choice(&[
        Choice::new("auto", "Unless the baseline is large and all SNPs"),
        Choice::new("yes", "Yes"),
        Choice::new("no", "No"),
    ]),
)
.help("Shows how far the maximum likelihood proportions move under each choice of allele frequencies.");

/// Past this many fish times sources times SNPs, nine refits take longer than the analysis itself.
const MOST_SNP_WORK: f64 = 5e6;

/// Whether [`COMPARE`] asks for the comparison. Zeros matter most where loci have many alleles.
pub fn is_wanted(parameters: &Parameters, stocks: &Stocks, fish: usize) -> bool {
    let Estimates { panel, counts, .. } = stocks.estimates();
    match parameters.text(&COMPARE) {
        "auto" => {
            panel.total_alleles() > 2 * panel.loci()
                || fish as f64 * counts.len() as f64 * panel.loci() as f64 <= MOST_SNP_WORK
        }
        choice => choice == "yes",
    }
}

#[derive(Serialize, Deserialize)]
struct Refit {
    panel: Panel,
    counts: Vec<Vec<f64>>,
    mixtures: Vec<Genotypes>,
}

#[derive(Serialize, Deserialize)]
struct Fit {
    /// NaN if every fish is impossible.
    shares: Vec<f64>,
    impossible: usize,
}

impl Task for Refit {
    const IS_FOR_FILES: bool = true;
    type Input = Frequencies;
    /// By mixture.
    type Output = Vec<Fit>;

    fn run(&self, frequencies: Frequencies) -> Vec<Fit> {
        let stocks = Stocks::from_counts(&self.panel, self.counts.clone(), frequencies);
        let fit = |mixture: &Genotypes| {
            let scores = stocks.scores(mixture);
            let possible: Vec<&[f64]> = scores.iter().filter(|scores| is_possible(scores)).collect();
            let shares = if possible.is_empty() {
                vec![f64::NAN; scores.sources]
            } else {
                em::proportions(scores.sources, &possible, 0.0)
            };
            Fit { shares, impossible: scores.len() - possible.len() }
        };
        self.mixtures.iter().map(fit).collect()
    }
}

/// Adds a table of every share under every treatment, and a figure of the largest moves.
pub async fn compare(analysis: &Analysis<'_>, stocks: &Stocks<'_>, runner: &Runner, report: &mut Report) {
    runner.stage("Comparing treatments of zeros", 0.9..1.0).await;
    let (genotypes, estimates) = (&analysis.input.mixture().genotypes, stocks.estimates());
    let mixtures =
        analysis.outcomes.iter().map(|outcome| genotypes.select(outcome.fish.iter().copied())).collect();
    let refit = Refit { panel: estimates.panel.clone(), counts: estimates.counts.clone(), mixtures };
    let fits = runner.round(&refit, Frequencies::ALL.map(|(treatment, ..)| treatment).into()).await;
    let chosen =
        Frequencies::ALL.iter().position(|(treatment, ..)| *treatment == analysis.frequencies).unwrap_or(0);

    let sets = analysis.sets(analysis.main_level());
    let columns = ["mixture", "treatment", "unit", "estimate", "change", "impossible_fish"];
    let (mut table, mut plots) = (
        Table::new("treatments", "Proportions under each treatment of sampling zeros", &columns),
        Vec::new(),
    );
    for (mixture, outcome) in analysis.outcomes.iter().enumerate() {
        let mut points = Vec::new();
        for (row, (_, name, _)) in Frequencies::ALL.into_iter().enumerate() {
            let (Fit { shares, impossible }, usual) = (&fits[row][mixture], &fits[chosen][mixture].shares);
            let changes: Vec<f64> = sets.iter().map(|set| set.share(shares) - set.share(usual)).collect();
            for (set, &change) in sets.iter().zip(&changes) {
                table.push(&[
                    (&outcome.name).into(),
                    name.into(),
                    (&set.name).into(),
                    set.share(shares).into(),
                    change.into(),
                    (*impossible).into(),
                ]);
            }
            let most = argmax(&changes.iter().map(|change| change.abs()).collect::<Vec<_>>());
            let note = format!("{}; impossible: {}", sets[most].name, analysis.input.counted(*impossible));
            points.push(Point::new(100.0 * changes[most].abs(), row as f64).note(note));
        }
        if mixture < MOST_DRAWN {
            let x = Axis::linear("Largest move, in percentage points").range(0.0, 1.0);
            let plot = Plot::new(x, Axis::categories("", Frequencies::ALL.map(|(.., label)| label)))
                .mark(Mark::bars(points).color(Color::Grey));
            plots.push(analysis.titled(plot, outcome));
        }
    }
    report.tables.push(table.format(&["estimate", "change"], Format::Fixed(3)));
    let caption = format!(
        "Each treatment's maximum likelihood proportions against those of your choice ({}). A move that is large beside the intervals means that alleles missed by the baseline matter.",
        Frequencies::ALL[chosen].2
    );
    let figure = Figure::new(
        "treatments",
        "How far the proportions move under each treatment of sampling zeros",
        plots,
    );
    report.figures.push(figure.columns(3).caption(caption).folded());
}

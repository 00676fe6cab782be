//! `zeros`: every treatment of one table of allele counts, side by side.

use super::{adjusted::Adjusted, color, place, treatment_axis};
use crate::{
    Error, Result,
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point, Symbol},
    genetics::Frequencies,
    stats::moments::order,
    views::{Kind, Parameter, Parameters, Preset, Report, Table, View, baseline::TREATMENTS},
    words::quoted,
};

const MOST_POPULATIONS: usize = 20;
const MOST_ALLELES: usize = 52;
const MOST_COPIES: f64 = 100_000.0;

const COUNTS: Parameter =
    Parameter::new("counts", "Allele counts", "150,30,14,6,0;60,120,6,0,14", Kind::Grid).main().help(
        "Gene copies seen: a row for each source, and a column for each allele (a, b, c…) in order of size.",
    );
const INFLATION: Parameter =
    Parameter::number("inflation", "Inflate the sample size", "1", 1.0, 10_000.0)
        .log_slider(1.0, 50.0)
        .main()
        .help("The mixture program SPAM is told of this many times the fish sampled. It rounds each frequency down to a count.");
const POPULATION: Parameter =
    Parameter::integer("population", "Source shown", "1", 1, MOST_POPULATIONS as u64)
        .main()
        .help("Its row in the table of counts.");
const HAPLOID: Parameter = Parameter::new("haploid", "Haploid locus", "false", Kind::Toggle)
    .help("One gene copy per fish, as in mitochondrial DNA.");

pub const VIEW: View = View {
    name: "zeros",
    title: "Treating a zero",
    question: "What frequency should a missed allele get?",
    parameters: &[&[COUNTS, INFLATION, POPULATION, HAPLOID]],
    presets: &[
        Preset { label: "Published table", values: &[] },
        Preset { label: "Published, 3 alleles", values: &[("counts", "150,50,0;90,90,20")] },
        Preset {
            label: "Published, 40 alleles",
            values: &[(
                "counts",
                "0,1,0,1,2,1,3,2,4,3,5,6,5,8,7,9,11,10,13,12,14,11,12,10,9,8,7,6,4,4,3,2,2,1,1,1,0,1,1,0;\
                 1,0,2,3,2,5,4,7,8,10,9,13,12,14,11,12,10,9,8,8,7,6,6,5,4,4,3,3,2,2,2,1,2,1,1,0,1,1,0,1",
            )],
        },
        Preset { label: "A small sample", values: &[("counts", "14,4,2,0,0;60,120,6,4,10;90,80,20,8,2")] },
    ],
    example: None,
    run: |parameters, _| Box::pin(async move { Ok(Comparison::new(&parameters)?.report()) }),
};

/// The treatments of one population.
struct Comparison {
    counts: Vec<f64>,
    /// Counted from one.
    population: usize,
    /// In the order of [`Frequencies::ALL`].
    adjusted: Vec<Adjusted>,
    /// The population's rarest allele.
    rarest: usize,
    ploidy: f64,
    sampled_fish: f64,
    told_fish: f64,
    told_copies: f64,
}

/// The rows of [`COUNTS`], all of one length. A blank cell is a zero.
fn read_counts(parameters: &Parameters) -> Result<Vec<Vec<f64>>> {
    let refuse = |message: String| Error::new(message).at(COUNTS.name);
    let grid = parameters.grid(&COUNTS);
    let alleles = grid.iter().map(Vec::len).max().unwrap_or(0);
    if !(2..=MOST_ALLELES).contains(&alleles) || grid.len() > MOST_POPULATIONS {
        return Err(refuse(format!(
            "counts needs 1 to {MOST_POPULATIONS} rows of 2 to {MOST_ALLELES} alleles."
        )));
    }
    let mut counts = vec![vec![0.0; alleles]; grid.len()];
    for (row, (cells, counts)) in (1..).zip(grid.iter().zip(&mut counts)) {
        for (cell, count) in cells.iter().zip(counts.iter_mut()).filter(|(cell, _)| !cell.is_empty()) {
            let message = || {
                format!(
                    "Row {row} of counts has {}, but a count is a whole number of gene copies.",
                    quoted(cell)
                )
            };
            *count = cell.parse::<u32>().map_err(|_| refuse(message()))?.into();
        }
        if !(1.0..=MOST_COPIES).contains(&counts.iter().sum()) {
            return Err(refuse(format!(
                "Row {row} of counts must add up to between 1 and {} gene copies.",
                whole(MOST_COPIES)
            )));
        }
    }
    Ok(counts)
}

/// a to z, then A to Z.
fn allele_name(allele: usize) -> String {
    ('a'..='z').chain('A'..='Z').nth(allele).into_iter().collect()
}

fn whole(number: f64) -> String {
    Format::Fixed(0).write(number)
}

impl Comparison {
    fn new(parameters: &Parameters) -> Result<Self> {
        let (all, population) = (read_counts(parameters)?, parameters.count(&POPULATION));
        let message = format!("population can be at most {}, the number of rows of counts.", all.len());
        let counts = all.get(population - 1).ok_or(Error::new(message).at(POPULATION.name))?.clone();
        let ploidy = if parameters.is_on(&HAPLOID) { 1.0 } else { 2.0 };
        let sampled_fish = (counts.iter().sum::<f64>() / ploidy).ceil();
        let told_fish = (sampled_fish * parameters.number(&INFLATION)).round();
        Ok(Self {
            adjusted: Frequencies::ALL
                .iter()
                .map(|(treatment, ..)| Adjusted::new(*treatment, &all, population - 1))
                .collect(),
            rarest: order(&counts)[0],
            told_copies: told_fish * ploidy,
            counts,
            population,
            ploidy,
            sampled_fish,
            told_fish,
        })
    }

    fn claimed_fish(&self, treatment: usize) -> f64 {
        self.adjusted[treatment].claimed_fish(self.sampled_fish, self.ploidy)
    }

    fn spam_count(&self, treatment: usize) -> f64 {
        self.adjusted[treatment].spam_count(self.rarest, self.told_copies)
    }

    fn report(&self) -> Report {
        Report {
            summary: self.summary(),
            figures: vec![self.rounding_figure(), self.claims_figure(), self.frequencies_figure()],
            tables: vec![self.treatments_table(), self.frequencies_table()],
            ..Report::default()
        }
    }

    fn summary(&self) -> String {
        let (population, allele) = (self.population, allele_name(self.rarest));
        if self.counts[self.rarest] > 0.0 {
            return format!(
                "Source {population} has no zeros: every allele was seen. Set a count to 0 to see the treatments at work."
            );
        }
        let treated = (0..TREATMENTS.len()).filter(|&treatment| treatment != place(Frequencies::Observed));
        let undone = match treated.clone().filter(|&treatment| self.spam_count(treatment) == 0.0).count() {
            0 => format!("keeps the allele under all {} treatments", treated.count()),
            undone => format!("rounds {undone} of the {} treatments back to zero", treated.count()),
        };
        format!(
            "The sample of source {population} missed allele {allele}, so untreated no fish that carries it can come \
             from there. Told of {} fish, SPAM {undone}. Titterington's survives only if you claim {} fish for the {} sampled.",
            whole(self.told_fish),
            whole(self.claimed_fish(place(Frequencies::Titterington))),
            whole(self.sampled_fish)
        )
    }

    fn rounding_figure(&self) -> Figure {
        let entered = || self.adjusted.iter().map(|adjusted| adjusted.entered[self.rarest]);
        let least = entered().filter(|&frequency| frequency > 0.0).fold(1e-4, f64::min);
        let dots = |is_kept: bool| {
            let rows = entered()
                .enumerate()
                .filter(move |&(row, frequency)| frequency > 0.0 && (self.spam_count(row) > 0.0) == is_kept);
            Mark::dots(rows.map(move |(row, frequency)| {
                let note = format!("SPAM's count: {}", whole(self.spam_count(row)));
                Point::new(frequency, row as f64).color(color(row)).note(note)
            }))
            .size(1.3)
        };
        let zeros = entered().enumerate().filter(|(_, frequency)| *frequency == 0.0);
        let x =
            Axis::log(&format!("Frequency given to allele {}", allele_name(self.rarest))).range(least, 0.1);
        let plot = Plot::new(x, treatment_axis())
            .mark(
                Mark::vertical(1.0 / self.told_copies)
                    .label(format!("One copy in {} fish", whole(self.told_fish))),
            )
            .mark(dots(true))
            .mark(dots(false).symbol(Symbol::Ring))
            .mark(
                Mark::texts(zeros.map(|(row, _)| Point::new(2.0 * least, row as f64).note("zero")))
                    .color(Color::Red),
            );
        Figure::new("rounding", "What each treatment gives the rarest allele, and what SPAM keeps", vec![plot])
            .caption("Open dots lie left of one copy, so SPAM rounds them back to zero. A binned allele has its bin's frequency.")
    }

    fn claims_figure(&self) -> Figure {
        let bar = |row: usize| Point::new(self.claimed_fish(row), row as f64).color(color(row));
        let x = Axis::linear("Fish claimed (n′)").range(0.0, 1.0).format(Format::Whole);
        let plot = Plot::new(x, treatment_axis())
            .mark(Mark::bars((0..TREATMENTS.len()).map(bar)).size(0.6))
            .mark(Mark::vertical(self.sampled_fish).label(format!("Sampled: {}", whole(self.sampled_fish))));
        Figure::new("claims", "The sample size that keeps every allele in SPAM", vec![plot])
            .caption("SPAM resamples the baseline at this size, so its intervals come out too narrow. No size rescues an untreated zero.")
    }

    fn frequencies_figure(&self) -> Figure {
        let values = self.adjusted.iter().flat_map(|adjusted| adjusted.frequencies.clone()).collect();
        let plot =
            Plot::new(Axis::categories("Allele", (0..self.counts.len()).map(allele_name)), treatment_axis())
                .mark(Mark::heat(values, 1.0, Format::Fixed(4)));
        Figure::new("frequencies", format!("Every frequency of source {}", self.population), vec![plot])
            .caption("A blank is a zero. Alleles that share a bin each show the bin's frequency.")
    }

    fn treatments_table(&self) -> Table {
        let columns = ["treatment", "entered", "spam_count", "claimed_fish", "sampled_fish"];
        let mut table =
            Table::new("treatments", &format!("Allele {} in SPAM", allele_name(self.rarest)), &columns);
        for (row, treatment) in TREATMENTS.iter().enumerate() {
            let numbers = [
                self.adjusted[row].entered[self.rarest],
                self.spam_count(row),
                self.claimed_fish(row),
                self.sampled_fish,
            ];
            table.push(&[&[treatment.value.into()], &numbers.map(Into::into)[..]].concat());
        }
        table
    }

    fn frequencies_table(&self) -> Table {
        let columns = ["treatment", "allele", "bin", "count", "frequency", "entered", "spam_count"];
        let mut table = Table::new("frequencies", "Every allele under every treatment", &columns);
        for (treatment, adjusted) in TREATMENTS.iter().zip(&self.adjusted) {
            for (allele, &count) in self.counts.iter().enumerate() {
                let mates =
                    (0..self.counts.len()).filter(|&other| adjusted.bins[other] == adjusted.bins[allele]);
                table.push(&[
                    treatment.value.into(),
                    (&allele_name(allele)).into(),
                    (&mates.map(allele_name).collect::<Vec<_>>().join("+")).into(),
                    count.into(),
                    adjusted.frequencies[allele].into(),
                    adjusted.entered[allele].into(),
                    adjusted.spam_count(allele, self.told_copies).into(),
                ]);
            }
        }
        table.format(&["frequency", "entered"], Format::Fixed(4))
    }
}

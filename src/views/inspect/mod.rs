//! What Riffle understood of a genotype file.

mod counts;
mod example;
mod figures;
mod tables;

use super::{Parameter, Parameters, Report, Runner, Table, View, data};
use crate::{
    Result,
    figure::percent,
    formats::{
        Fish, GenotypeFile, Names,
        pedigree::{Pedigree, kinship},
    },
    words::{counted, grouped},
};

const FILE: Parameter = Parameter::file("file", "File")
    .required()
    .help("A table (CSV or xlsx) with one or two columns per locus, Genepop, GenAlEx, STRUCTURE, VCF, SPAM, BAYES, or families from COLONY.");

/// The declaration.
pub const VIEW: View = View {
    name: "inspect",
    title: "Inspect a file",
    question: "What is in my file, and was it read right?",
    parameters: &[
        &[FILE, data::READING[0].main()],
        data::READING.split_at(1).1,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: &[],
    example: Some(example::files),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

/// One population of the file.
struct Population<'a> {
    /// Its first fish, who has its name, unit and sample type.
    first: &'a Fish,
    size: usize,
    /// Fish that analyses will use.
    used: usize,
    /// Missing genotypes.
    missing: usize,
}

/// A file with the user's labels, and its counts.
struct Census<'a> {
    file: &'a GenotypeFile,
    populations: Vec<Population<'a>>,
    missing_by_fish: Vec<usize>,
    missing_by_locus: Vec<usize>,
    is_fish_used: Vec<bool>,
    is_locus_used: Vec<bool>,
}

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    runner.stage("Reading the file", 0.0..0.0).await;
    if let Some(report) = counts::report(&parameters) {
        return report;
    }
    let read = match data::read(&parameters, &runner, &FILE) {
        Ok(read) => read,
        Err(error) => {
            if let Some(report) = parameters.file(&FILE).and_then(|file| counts::control(&file.bytes)) {
                return Ok(report);
            }
            let pedigree = parameters.file(&FILE).and_then(|file| Pedigree::read(&file.bytes).ok());
            return pedigree
                .filter(|_| error.parameter.as_deref() == Some(FILE.name))
                .map(families)
                .ok_or(error);
        }
    };
    let mut notices = read.notices.clone();
    let fish = data::label(&read, &parameters, &runner, &mut notices)?;
    let question = data::check_named(&read, &fish).err();
    let used =
        data::filter(&read, fish.clone(), &parameters, &mut notices).map_err(|error| error.at(FILE.name))?;
    let (rows, loci): (foldhash::HashSet<usize>, Names) = (
        used.fish.iter().map(|fish| fish.row).collect(),
        used.loci.iter().map(|locus| &locus.name).collect(),
    );
    drop(used);
    let file = read.relabel(fish);
    let census = Census::new(&file, &|fish| rows.contains(&fish.row), &loci);
    let is_unsettled =
        question.is_some() && census.populations.len() == 1 && !file.possible_populations.is_empty();
    notices.splice(..0, question.map(|question| question.message));
    Ok(Report {
        summary: census.summary(is_unsettled),
        facts: census.facts(is_unsettled),
        notices,
        figures: figures::all(&census),
        tables: tables::all(&census, is_unsettled),
        ..Report::default()
    })
}

impl<'a> Census<'a> {
    fn new(file: &'a GenotypeFile, is_used: &dyn Fn(&Fish) -> bool, used_loci: &Names) -> Self {
        let (missing_by_fish, missing_by_locus) = file.missing();
        let is_fish_used: Vec<bool> = file.fish.iter().map(is_used).collect();
        let (mut names, mut populations) = (Names::default(), Vec::new());
        for (index, fish) in file.fish.iter().enumerate() {
            let place = names.add(&fish.population);
            if place == populations.len() {
                populations.push(Population { first: fish, size: 0, used: 0, missing: 0 });
            }
            let population = &mut populations[place];
            population.size += 1;
            population.used += usize::from(is_fish_used[index]);
            population.missing += missing_by_fish[index];
        }
        let is_locus_used = file.loci.iter().map(|locus| used_loci.find(&locus.name).is_some()).collect();
        Self { file, populations, missing_by_fish, missing_by_locus, is_fish_used, is_locus_used }
    }

    fn missing(&self) -> usize {
        self.missing_by_fish.iter().sum()
    }

    fn missing_share(&self) -> f64 {
        self.missing() as f64 / (self.file.fish.len() * self.file.loci.len()) as f64
    }

    fn summary(&self, is_unsettled: bool) -> String {
        let (fish, loci) = (self.file.fish.len(), self.file.loci.len());
        let populations = match &self.populations[..] {
            [only] if only.first.population == data::UNNAMED => String::new(),
            named => format!(" in {}", counted(named.len(), "population", "populations")),
        };
        let mut summary = format!(
            "This {} holds {}{populations}, typed at {}, with {} of the genotypes missing.",
            self.file.format.names().1,
            counted(fish, "fish", "fish"),
            counted(loci, "locus", "loci"),
            percent(self.missing_share())
        );
        let [used_fish, used_loci] = [&self.is_fish_used, &self.is_locus_used]
            .map(|flags| flags.iter().filter(|&&is_used| is_used).count());
        if (used_fish, used_loci) != (fish, loci) {
            summary += &format!(
                " Analyses will use {} and {}.",
                counted(used_fish, "fish", "fish"),
                counted(used_loci, "locus", "loci")
            );
        }
        if is_unsettled {
            summary += " Choose the column that names the population.";
        }
        summary
    }

    fn facts(&self, is_unsettled: bool) -> Vec<(String, String)> {
        let populations = if is_unsettled { "?".to_owned() } else { grouped(self.populations.len()) };
        let facts = [
            ("Fish", grouped(self.file.fish.len())),
            ("Populations", populations),
            ("Loci", grouped(self.file.loci.len())),
            ("Missing", percent(self.missing_share())),
        ];
        facts.map(|(label, value)| (label.to_owned(), value)).into()
    }
}

/// The report on a file that has families but no genotypes.
fn families(pedigree: Pedigree) -> Report {
    let kinship = kinship(&pedigree.fish);
    let sizes: Vec<usize> = kinship.members().iter().map(Vec::len).collect();
    let (fish, largest) = (pedigree.fish.len(), sizes.iter().copied().max().unwrap_or(0));
    let mut overview = Table::new(
        "overview",
        "Overview",
        &["format", "individuals", "populations", "loci", "missing", "families", "largest_family"],
    );
    let absent = super::Cell::Absent;
    overview.push(&[
        "families".into(),
        fish.into(),
        absent,
        absent,
        absent,
        sizes.len().into(),
        largest.into(),
    ]);
    let facts = [("Fish", fish), ("Full-sib families", sizes.len()), ("Largest family", largest)];
    Report {
        summary: format!(
            "This file puts {} in {}, the largest of {largest}. It has no genotypes: give it as the families of a baseline.",
            counted(fish, "fish", "fish"),
            counted(sizes.len(), "full-sib family", "full-sib families")
        ),
        facts: facts.map(|(label, count)| (label.to_owned(), grouped(count))).into(),
        figures: figures::family_sizes(&sizes).into_iter().collect(),
        tables: vec![overview, tables::families(&pedigree.fish, &kinship)],
        notices: pedigree.notices,
        ..Report::default()
    }
}

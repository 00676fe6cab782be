//! The baseline as the data step leaves it, written for other programs.

use super::{Choice, Column, Download, Kind, Parameter, Parameters, Report, Runner, SEED, Table, View, data};
use crate::{
    Result,
    figure::{Color, Figure},
    formats::{GenotypeFile, write},
    stats::moments::order,
    words::{counted, grouped},
};

const PER_FAMILY: Parameter = Parameter::integer("per_family", "Most fish per family", "", 1, 1000)
    .main()
    .help("Purges siblings, keeping those with the fewest missing calls. Leave it blank to keep all.");
const FORMATS: Parameter = Parameter::new(
    "formats",
    "Formats",
    "rubias,genepop",
    Kind::Choices(&[Choice::new("rubias", "rubias CSV"), Choice::new("genepop", "Genepop")]),
)
.help("The programs to write a file for.");

/// The declaration.
pub const VIEW: View = View {
    name: "export-baseline",
    title: "Export a baseline",
    question: "How do I take my baseline elsewhere?",
    parameters: &[
        &[data::BASELINE, data::FAMILIES, PER_FAMILY, FORMATS, data::DUPLICATES, SEED],
        data::READING,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: &[],
    example: Some(super::baseline::example::baseline),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    let data = data::load(&parameters, &runner).await?;
    runner.stage("Writing the files", 1.0..1.0).await;
    let most = parameters.optional(&PER_FAMILY).map_or(usize::MAX, |most| most as usize);
    let mut whole = data.to_file();
    let missing = whole.missing().0;
    let (mut is_kept, mut kept_by_source, mut first) = (vec![false; whole.fish.len()], Vec::new(), 0);
    for source in &data.baseline.sources {
        for (family, members) in source.kinship.members().iter().enumerate() {
            let gaps: Vec<f64> = members.iter().map(|member| missing[first + member] as f64).collect();
            for (rank, place) in order(&gaps).into_iter().enumerate() {
                let index = first + members[place];
                is_kept[index] = rank < most;
                let fish = &mut whole.fish[index];
                if fish.family.name.is_empty() {
                    fish.family.name = format!("{} {}", fish.population, family + 1);
                }
            }
        }
        let own = first..first + source.genotypes.len();
        kept_by_source.push(is_kept[own.clone()].iter().filter(|&&is_kept| is_kept).count());
        first = own.end;
    }
    if parameters.text(&data::FAMILIES) == "none" {
        whole.fish.iter_mut().for_each(|fish| fish.family = Default::default());
    }
    let file = whole.select(&(0..is_kept.len()).filter(|&index| is_kept[index]).collect::<Vec<_>>());

    let purged = whole.fish.len() - file.fish.len();
    let mut report = Report {
        summary: format!(
            "The baseline is ready to save: {} from {} at {}{}.",
            counted(file.fish.len(), "fish", "fish"),
            counted(data.sources.len(), "source", "sources"),
            counted(file.loci.len(), "locus", "loci"),
            if purged > 0 {
                format!(", after purging {}", counted(purged, "sibling", "siblings"))
            } else {
                String::new()
            }
        ),
        facts: [
            ("Fish", file.fish.len()),
            ("Purged", purged),
            ("Sources", data.sources.len()),
            ("Loci", file.loci.len()),
        ]
        .map(|(label, count)| (label.to_owned(), grouped(count)))
        .into(),
        notices: data.notices.clone(),
        figures: vec![figure(&data, &kept_by_source)],
        tables: vec![fish_table(&whole, &is_kept)],
        ..Report::default()
    };
    let stem = if purged > 0 { "baseline-purged" } else { "baseline" };
    for format in parameters.all_chosen(&FORMATS) {
        let (extension, title, text) = match format {
            0 => ("csv", "Save as rubias CSV", write::rubias(&file)),
            _ => ("gen", "Save as Genepop", write::genepop(&file, "Baseline exported by Riffle")),
        };
        report.downloads.push(Download {
            name: format!("{stem}.{extension}"),
            title: title.to_owned(),
            text,
        });
        report.tables.extend(allele_numbers(&file).filter(|_| extension == "gen"));
    }
    Ok(report)
}

/// What Genepop has no place for. As CSV, it serves as `populations` and as `families`.
fn fish_table(file: &GenotypeFile, is_kept: &[bool]) -> Table {
    let fish = || file.fish.iter();
    let columns = vec![
        Column::new("individual", fish().map(|fish| &fish.id)),
        Column::new("row", fish().map(|fish| fish.row)),
        Column::new("source", fish().map(|fish| &fish.population)),
        Column::new(
            "unit",
            fish().map(|fish| if fish.unit.is_empty() { &fish.population } else { &fish.unit }),
        ),
        Column::new("family", fish().map(|fish| Some(&fish.family.name).filter(|name| !name.is_empty()))),
        Column::new("exported", is_kept.iter().copied()),
    ];
    Table::of("individuals", "Each fish's source, unit and family", columns)
}

/// The alleles that Genepop's numbers stand for, unless all are those numbers.
fn allele_numbers(file: &GenotypeFile) -> Option<Table> {
    let mut table =
        Table::new("alleles", "Alleles that were numbered for Genepop", &["locus", "allele", "number"]);
    for locus in &file.loci {
        for (allele, number) in locus.alleles.iter().zip(write::genepop_numbers(locus)) {
            if allele.parse() != Ok(number) {
                table.push(&[(&locus.name).into(), allele.into(), number.into()]);
            }
        }
    }
    (table.rows() > 0).then_some(table)
}

fn figure(data: &data::Data, kept: &[usize]) -> Figure {
    let sizes = data.sources.iter().zip(kept);
    let bars: Vec<_> = sizes
        .map(|(source, &kept)| data::Bar { name: &source.name, parts: vec![kept, source.fish.len() - kept] })
        .collect();
    Figure::new(
        "sources",
        "Fish in each source",
        vec![data::head_counts(&bars, &[("Exported", Color::Blue), ("Purged", Color::Grey)])],
    )
    .key()
}

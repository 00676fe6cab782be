//! The reports on the baselines of SPAM and BAYES, and on a BAYES control file.

use super::FILE;
use crate::{
    Result,
    figure::{Color, Figure, percent},
    formats::{
        Locus, Names,
        counts::{Control, CountFile},
        text,
    },
    views::{
        Cell, Column, Parameters, Report, Table,
        data::{self, Bar, head_counts},
    },
    words::{counted, grouped},
};

/// Nothing if the file is of another kind.
pub fn report(parameters: &Parameters) -> Option<Result<Report>> {
    if !text::READS_ALL {
        return None;
    }
    Some(data::read_counts(parameters, &FILE)?.map(|file| baseline(&file)))
}

/// Nothing if the file is not a sound control file.
pub fn control(bytes: &[u8]) -> Option<Report> {
    let Control { loci, sources } = Control::read(&text::decode(bytes, "").ok()?)?.ok()?;
    let groups: Names = sources.iter().map(|(_, group)| group).collect();
    let columns = vec![
        Column::new("population", sources.iter().map(|(name, _)| name)),
        Column::new("unit", sources.iter().map(|(_, group)| group)),
    ];
    Some(Report {
        summary: format!(
            "This BAYES control file names {} in {}, and {}. Give it to estimate-mixture as the control file of its baseline.",
            counted(sources.len(), "population", "populations"),
            counted(groups.len(), "reporting group", "reporting groups"),
            counted(loci.len(), "locus", "loci")
        ),
        facts: facts(&[
            ("Populations", sources.len()),
            ("Reporting groups", groups.len()),
            ("Loci", loci.len()),
        ]),
        tables: vec![
            Table::of("populations", "Populations", columns).open(),
            overview("bayes-control", None, sources.len(), loci.len()),
            loci_table(&loci),
        ],
        ..Report::default()
    })
}

fn baseline(file: &CountFile) -> Report {
    let CountFile { outline, counts, .. } = file;
    let (sizes, (format, description)) = (file.sizes(), outline.format.names());
    let fish = sizes.iter().fold(0, |sum: usize, &size| sum.saturating_add(size));
    let zeros: Vec<usize> =
        counts.iter().map(|counts| counts.iter().filter(|&&count| count == 0.0).count()).collect();
    let zero_share = zeros.iter().sum::<usize>() as f64 / (counts.len() * counts[0].len()).max(1) as f64;
    let names = || outline.fish.iter().map(|source| &source.population);
    let bars: Vec<Bar> = names().zip(&sizes).map(|(name, &size)| Bar { name, parts: vec![size] }).collect();
    let columns = vec![
        Column::new("population", names()),
        Column::new("individuals", sizes.iter().copied()),
        Column::new("zero_counts", zeros),
    ];
    let figure =
        Figure::new("populations", "Fish in each population", vec![head_counts(&bars, &[("", Color::Blue)])]);
    Report {
        summary: format!(
            "This {description} holds the allele counts of {} at {}, from about {}; {} of the counts are zero. \
             It has no genotypes, so only estimate-mixture can use it.",
            counted(counts.len(), "population", "populations"),
            counted(outline.loci.len(), "locus", "loci"),
            counted(fish, "fish", "fish"),
            percent(zero_share)
        ),
        facts: facts(&[("Fish", fish), ("Populations", counts.len()), ("Loci", outline.loci.len())]),
        notices: outline.notices.clone(),
        figures: vec![figure.caption("Judged from the gene copies at each population's best-typed locus.")],
        tables: vec![
            Table::of("populations", "Populations", columns).open(),
            overview(format, Some(fish), counts.len(), outline.loci.len()),
            loci_table(&outline.loci),
        ],
        ..Report::default()
    }
}

fn facts(counts: &[(&str, usize)]) -> Vec<(String, String)> {
    counts.iter().map(|&(label, count)| (label.to_owned(), grouped(count))).collect()
}

fn overview(format: &str, fish: Option<usize>, populations: usize, loci: usize) -> Table {
    let mut table =
        Table::new("overview", "Overview", &["format", "individuals", "populations", "loci", "missing"]);
    table.push(&[format.into(), fish.into(), populations.into(), loci.into(), Cell::Absent]);
    table
}

fn loci_table(loci: &[Locus]) -> Table {
    let mut table = Table::new("loci", "Loci", &["locus", "alleles", "haploid"]);
    loci.iter().for_each(|locus| {
        table.push(&[(&locus.name).into(), locus.alleles.len().into(), locus.haploid.into()])
    });
    table
}

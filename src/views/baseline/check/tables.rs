//! The tables of `check-baseline`.

use super::{Check, METHODS};
use crate::{
    assignment::{
        exclusion::tail,
        scores::{Scores, is_possible},
        self_assignment::SelfAssignment,
    },
    figure::Format,
    formats::Fish,
    genetics::loci_typed,
    views::{
        Column, Table,
        baseline::{
            by_unit, flag_name, identity_columns, kin::duplicates_table, source_names, unit_of_source,
        },
        data::{Data, carried},
    },
};

pub fn all(check: &Check, method: usize) -> Vec<Table> {
    vec![
        sources(check).open(),
        accuracy(check),
        units(check),
        confusion(check, method),
        families(check),
        duplicates_table(check.data, &[]),
        individuals(check),
    ]
}

fn sources(check: &Check) -> Table {
    let (data, predictive) = (check.data, &check.predictive);
    let sources = || data.baseline.sources.iter();
    let indices = || 0..data.sources.len();
    let columns = vec![
        Column::new("source", &source_names(data)),
        Column::new("unit", data.sources.iter().map(|source| &data.units[source.unit])),
        Column::new("individuals", sources().map(|source| source.genotypes.len())),
        Column::new("families", sources().map(|source| source.kinship.families())),
        Column::numbers("effective_copies", check.effective_copies()),
        Column::numbers(
            "expected_accuracy",
            indices().map(|source| check.expected.confusion.share(source, source)).collect(),
        ),
        Column::numbers("inbreeding", predictive.inbreeding.clone()),
        Column::new(
            "not_tested_because",
            predictive.too_poor.iter().map(|poor| poor.map(|poor| poor.reason())),
        ),
    ];
    Table::of("sources", "Sources", columns)
        .format(&["effective_copies"], Format::Fixed(1))
        .format(&["expected_accuracy"], Format::Percent)
        .format(&["inbreeding"], Format::Fixed(2))
}

fn accuracy(check: &Check) -> Table {
    let mut table = Table::new("accuracy", "Accuracy", &["method", "rate", "lower", "upper", "unit_rate"]);
    for (method, confusion) in METHODS.iter().zip(check.confusions()) {
        let (lower, upper) = (method.value == "expected").then_some(check.expected.interval).unzip();
        let unit_rate = check.unit_accuracy(confusion);
        table.push(&[
            method.value.into(),
            confusion.accuracy().into(),
            lower.into(),
            upper.into(),
            unit_rate.into(),
        ]);
    }
    table.format(&["rate", "lower", "upper", "unit_rate"], Format::Percent)
}

fn units(check: &Check) -> Table {
    let data = check.data;
    let confusion = check.expected.confusion.grouped(&unit_of_source(data));
    let fish: Vec<f64> = data.sources.iter().map(|source| source.fish.len() as f64).collect();
    let columns = vec![
        Column::new("unit", &data.units),
        Column::numbers("sources", by_unit(data, &vec![1.0; fish.len()])),
        Column::numbers("individuals", by_unit(data, &fish)),
        Column::numbers("effective_copies", by_unit(data, &check.effective_copies())),
        Column::numbers(
            "expected_accuracy",
            (0..confusion.sources()).map(|unit| confusion.share(unit, unit)).collect(),
        ),
    ];
    Table::of("units", "Reporting units", columns)
        .format(&["effective_copies"], Format::Fixed(1))
        .format(&["expected_accuracy"], Format::Percent)
}

fn confusion(check: &Check, method: usize) -> Table {
    let (confusion, names) = (check.confusions()[method], source_names(check.data));
    let mut table =
        Table::new("confusion", "Where each source's fish go", &["source", "assigned_to", "share"]);
    for (origin, name) in names.iter().enumerate() {
        for assigned in (0..names.len()).filter(|&assigned| confusion.row(origin)[assigned] > 0.0) {
            table.push(&[name.into(), (&names[assigned]).into(), confusion.share(origin, assigned).into()]);
        }
    }
    table.format(&["share"], Format::Percent)
}

/// Each fish's source, in the order of [`Check::fish`].
fn homes(check: &Check) -> Vec<usize> {
    let sources = check.data.sources.iter().enumerate();
    sources.flat_map(|(index, source)| std::iter::repeat_n(index, source.fish.len())).collect()
}

/// The columns that begin a table with a row per fish.
fn fish_columns(check: &Check) -> Vec<Column> {
    let mut columns = identity_columns(&check.fish, 1);
    columns.push(Column::new("source", homes(check).into_iter().map(|home| &check.data.sources[home].name)));
    columns
}

fn families(check: &Check) -> Table {
    let (mut names, mut sizes, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for (labels, source) in check.data.sources.iter().zip(&check.data.baseline.sources) {
        let members = source.kinship.members();
        names.extend(source.kinship.family.iter().map(|family| format!("{}:{}", labels.name, family + 1)));
        sizes.extend(source.kinship.family.iter().map(|&family| members[family].len() as f64));
        weights.extend(&source.kinship.weight);
    }
    let mut columns = fish_columns(check);
    columns.extend([
        Column::new("family", &names),
        Column::numbers("family_size", sizes),
        Column::numbers("weight", weights),
    ]);
    Table::of("families", "Families", columns).format(&["weight"], Format::Fixed(2))
}

fn individuals(check: &Check) -> Table {
    let (data, predictive, homes) = (check.data, &check.predictive, homes(check));
    let typed: Vec<usize> =
        data.baseline.sources.iter().flat_map(|source| source.genotypes.iter()).map(loci_typed).collect();
    let mut columns = fish_columns(check);
    columns.push(Column::new("loci_typed", typed.iter().copied()));
    let mut add = |suffix: &str, SelfAssignment { scores, .. }: &SelfAssignment| {
        let best = (0..homes.len()).map(|fish| {
            (typed[fish] > 0 && is_possible(scores.fish(fish))).then(|| &data.sources[scores.best(fish)].name)
        });
        let own = homes.iter().enumerate().map(|(fish, &home)| scores.fish(fish)[home]);
        columns.push(Column::new(&format!("best_source{suffix}"), best));
        columns.push(Column::numbers(&format!("log_likelihood{suffix}"), own.collect()));
    };
    add("", &check.one_out);
    add("_family_out", &check.family_out);
    let p_values = predictive.held_out.iter().flatten().zip(&homes).map(|(z, &home)| {
        if predictive.too_poor[home].is_some() {
            f64::NAN
        } else {
            tail(predictive.score_rescaling.apply(z.score))
        }
    });
    let heterozygosity = check.heterozygosity();
    columns.push(Column::numbers("p_value", p_values.collect()));
    columns.push(Column::new("flag", heterozygosity.iter().map(|&z| flag_name(z))));
    columns.push(Column::numbers("heterozygosity_z", heterozygosity));
    columns.extend(carried(&data.others, data.fish(), &columns));
    Table::of("individuals", "Each fish, left out of its source", columns)
        .format(&["log_likelihood", "log_likelihood_family_out", "heterozygosity_z"], Format::Fixed(1))
}

/// It takes the `scores`, which can be too large to copy.
pub fn scores(data: &Data, fish: &[&Fish], scores: Scores) -> Table {
    let mut columns = identity_columns(fish, data.sources.len());
    columns.push(Column::new("source", &source_names(data)));
    columns.push(Column::numbers("log_likelihood", scores.values));
    Table::of("scores", "Leave-one-out log-likelihoods under every source", columns)
        .format(&["log_likelihood"], Format::Fixed(2))
}

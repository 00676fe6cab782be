//! The tables of `assign`.

use super::{
    Assignment, Exclusions,
    origins::{Candidate, Origin, tally},
};
use crate::{
    assignment::exclusion::Tests,
    figure::Format,
    genetics::loci_typed,
    views::{
        Column, Table,
        baseline::{by_unit, flag_name, identity_columns, source_names},
        data::{Data, carried},
    },
};

pub fn all(assignment: &Assignment) -> Vec<Table> {
    let data = assignment.data;
    vec![
        individuals(assignment).open(),
        totals(
            assignment,
            ["sources", "Fish by source", "source"],
            &source_names(data),
            |origin| origin.source,
            &<[f64]>::to_vec,
        ),
        totals(
            assignment,
            ["units", "Fish by reporting unit", "unit"],
            &data.units,
            |origin| origin.unit,
            &|sums| by_unit(data, sums),
        ),
        exclusions(assignment),
    ]
}

/// Each fish's p-value under its most probable source.
fn best_p_values(Assignment { origins, tests, .. }: &Assignment) -> Vec<f64> {
    let fish = origins.fish.iter().zip(tests.p_values.iter());
    fish.map(|(origin, p_values)| origin.map_or(f64::NAN, |origin| p_values[origin.source.index])).collect()
}

fn individuals(assignment: &Assignment) -> Table {
    let Assignment { data, tests, origins, threshold, alpha, .. } = assignment;
    let mut columns = identity_columns(&assignment.fish, 1);
    let mut add =
        |[name, probability]: [&str; 2], names: &[String], pick: fn(&Origin) -> Option<Candidate>| {
            let picks = || origins.fish.iter().map(|origin| origin.as_ref().and_then(pick));
            columns.push(Column::new(name, picks().map(|pick| pick.map(|pick| &names[pick.index]))));
            columns.push(Column::numbers(
                probability,
                picks().map(|pick| pick.map_or(f64::NAN, |pick| pick.probability)).collect(),
            ));
        };
    let sources = source_names(data);
    add(["best_source", "probability"], &sources, |origin| Some(origin.source));
    add(["best_unit", "unit_probability"], &data.units, |origin| Some(origin.unit));
    add(["runner_up", "runner_up_probability"], &sources, |origin| origin.runner_up);
    let assigned = origins
        .fish
        .iter()
        .map(|origin| origin.is_some_and(|origin| origin.source.probability >= *threshold));
    columns.extend([
        Column::new("assigned", assigned),
        Column::new("loci_typed", data.mixture.genotypes.iter().map(loci_typed)),
        Column::numbers("p_value_best_source", best_p_values(assignment)),
        Column::numbers("p_value_any_source", tests.any_source.clone()),
        Column::new(
            "excluded",
            tests.any_source.iter().map(|p_value| (!p_value.is_nan()).then_some(p_value < alpha)),
        ),
        Column::numbers("heterozygosity_z", tests.heterozygosity.clone()),
        Column::new("flag", tests.heterozygosity.iter().map(|&z| flag_name(z))),
    ]);
    // What a reader looks for first comes before the table needs scrolling.
    let first = [
        "individual",
        "best_source",
        "probability",
        "best_unit",
        "unit_probability",
        "p_value_any_source",
        "flag",
    ];
    for (place, name) in first.into_iter().enumerate() {
        let from = columns.iter().position(|column| column.name == name).unwrap_or(place);
        columns[place..=from].rotate_right(1);
    }
    columns.extend(carried(&data.mixture.others, data.mixture.fish.iter(), &columns));
    Table::of("individuals", "Each fish", columns)
        .format(&["probability", "unit_probability", "runner_up_probability"], Format::Fixed(3))
        .format(&["heterozygosity_z"], Format::Fixed(1))
}

/// For each collection and each source or unit: the fish for which it is best, those of them that
/// reach the threshold, and its mean probability.
fn totals(
    Assignment { origins, threshold, .. }: &Assignment,
    [name, title, column]: [&str; 3],
    names: &[String],
    pick: fn(Origin) -> Candidate,
    group: &dyn Fn(&[f64]) -> Vec<f64>,
) -> Table {
    let (mut best, mut assigned, mut shares) = (Vec::new(), Vec::new(), Vec::new());
    for collection in &origins.collections {
        let mut picks = collection.fish.iter().filter_map(|&fish| origins.fish[fish].map(pick));
        for (tally, expected) in
            tally(&mut picks, names.len(), *threshold).into_iter().zip(group(&collection.expected))
        {
            best.push(tally.0 as f64);
            assigned.push(tally.1 as f64);
            shares.push(expected / collection.fish.len() as f64);
        }
    }
    let columns = vec![
        Column::new("collection", origins.collections.iter().map(|collection| &collection.name))
            .each(names.len()),
        Column::new(column, names),
        Column::numbers("best", best),
        Column::numbers("assigned", assigned),
        Column::numbers("share", shares),
    ];
    Table::of(name, title, columns).format(&["share"], Format::Percent)
}

fn exclusions(assignment: &Assignment) -> Table {
    let columns = ["test", "tested", "excluded", "expected_by_chance", "size"];
    let mut table =
        Table::new("exclusions", "Exclusions, and the tests' size on simulated residents", &columns);
    let tests = [
        ("any-source", &assignment.tests.any_source, assignment.size.any_source),
        ("best-source", &best_p_values(assignment), assignment.size.own_source),
    ];
    for (name, p_values, size) in tests {
        let Exclusions { tested, excluded } = assignment.exclusions(p_values);
        let by_chance = assignment.alpha * tested as f64;
        table.push(&[name.into(), tested.into(), excluded.into(), by_chance.into(), size.mean().into()]);
    }
    table.format(&["expected_by_chance"], Format::Fixed(1)).format(&["size"], Format::Percent)
}

/// It takes the `tests`, which can be too large to copy.
pub fn scores(data: &Data, tests: Tests) -> Table {
    let mut columns = identity_columns(&data.mixture.fish.iter().collect::<Vec<_>>(), data.sources.len());
    columns.extend([
        Column::new("source", &source_names(data)),
        Column::numbers("log_likelihood", tests.scores.values),
        Column::numbers("p_value", tests.p_values.values),
    ]);
    Table::of("scores", "Each fish under every source", columns).format(&["log_likelihood"], Format::Fixed(2))
}

//! The tables of `estimate-mixture`.

use super::{Analysis, Level, Share};
use crate::{
    figure::Format,
    formats::Fish,
    stats::moments::argmax,
    views::{
        Cell, Column, Table,
        baseline::identity_columns,
        data::carried,
        mixtures::methods::{Set, members_table},
    },
};

pub fn all(analysis: &Analysis) -> Vec<Table> {
    let mut tables = Vec::new();
    let levels = [
        (Level::Groups, ["groups", "Joint shares of sources that cannot be told apart", "group"]),
        (Level::Units, ["units", "Proportions by reporting unit", "unit"]),
        (Level::Sources, ["proportions", "Proportions by source", "source"]),
    ];
    for (level, names) in levels.into_iter().filter(|(level, _)| !analysis.sets(*level).is_empty()) {
        let table = shares(analysis, level, names);
        tables.push(if level == analysis.main_level() { table.open() } else { table });
    }
    if !analysis.sets(Level::Groups).is_empty() {
        tables.push(members_table(analysis.sets(Level::Groups), &analysis.input.names));
    }
    let fish: Vec<&Fish> = analysis.input.mixture().fish.iter().collect();
    let mut origins: Vec<Option<&[f64]>> = vec![None; fish.len()];
    for outcome in &analysis.outcomes {
        outcome.fish.iter().zip(outcome.origins.iter()).for_each(|(&fish, row)| origins[fish] = Some(row));
    }
    tables.extend([
        individuals(analysis, &fish, &origins),
        probabilities(&analysis.input.names, &fish, &origins),
    ]);
    tables
}

fn shares(analysis: &Analysis, level: Level, [name, title, column]: [&str; 3]) -> Table {
    let columns = ["mixture", column, "mean", "lower", "upper", "sd", "r_hat", "bulk_ess", "tail_ess"];
    let shown = if analysis.outcomes[0].convergence.is_some() { &columns } else { &columns[..6] };
    let mut table = Table::new(name, title, shown);
    for outcome in &analysis.outcomes {
        for (set, Share { estimate, diagnostics }) in
            analysis.sets(level).iter().zip(&outcome.shares[level as usize])
        {
            let numbers = [
                estimate.mean,
                estimate.lower,
                estimate.upper,
                estimate.sd,
                diagnostics.r_hat,
                diagnostics.bulk_ess,
                diagnostics.tail_ess,
            ];
            let row = [&[(&outcome.name).into(), (&set.name).into()], &numbers.map(Cell::from)[..]].concat();
            table.push(&row[..shown.len()]);
        }
    }
    table.format(&columns[2..7], Format::Fixed(3)).format(&columns[7..], Format::Fixed(0))
}

fn individuals(analysis: &Analysis, fish: &[&Fish], origins: &[Option<&[f64]>]) -> Table {
    let mut columns = identity_columns(fish, 1);
    for (level, [best, probability]) in
        [(Level::Sources, ["best_source", "probability"]), (Level::Units, ["best_unit", "unit_probability"])]
    {
        let most_probable = |row: &[f64]| -> (&Set, f64) {
            let sums: Vec<f64> = analysis.sets(level).iter().map(|set| set.share(row)).collect();
            (&analysis.sets(level)[argmax(&sums)], sums[argmax(&sums)].min(1.0))
        };
        let picks: Vec<_> = origins.iter().map(|row| row.map(most_probable)).collect();
        columns.push(Column::new(best, picks.iter().map(|pick| pick.map(|(set, _)| &set.name))));
        columns.push(Column::numbers(
            probability,
            picks.iter().map(|pick| pick.map_or(f64::NAN, |pick| pick.1)).collect(),
        ));
    }
    columns.push(Column::new("counted", origins.iter().map(Option::is_some)));
    if let Some(strangers) = &analysis.screened.strangers {
        columns.push(Column::numbers("p_value_any_source", strangers.p_values.clone()));
        columns.push(Column::new("fits_no_source", strangers.flagged.iter().copied()));
    }
    columns.extend(carried(&analysis.input.mixture().others, fish.iter().copied(), &columns));
    Table::of("individuals", "The most probable origin of each", columns)
        .format(&["probability", "unit_probability"], Format::Fixed(3))
}

fn probabilities(names: &[String], fish: &[&Fish], origins: &[Option<&[f64]>]) -> Table {
    let (mut columns, unknown) = (identity_columns(fish, names.len()), vec![f64::NAN; names.len()]);
    columns.push(Column::new("source", names));
    columns.push(Column::numbers(
        "probability",
        origins.iter().flat_map(|row| row.unwrap_or(&unknown)).copied().collect(),
    ));
    Table::of("origins", "The probability of every source for each", columns)
        .format(&["probability"], Format::Fixed(3))
}

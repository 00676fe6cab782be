//! The columns that are not loci: identifiers, populations, families and the rest.

use super::{
    Roles,
    roles::{is_place, is_trait},
};
use crate::{
    Error, Result,
    formats::{
        Column, Family, Fish, GenotypeFile, Role, Table, is_number, is_unnamed, simplified, unicode::composed,
    },
    words::{counted, listed, quoted},
};

/// More columns than this are not labels.
const MOST_CARRIED: usize = 100;

/// What an identifier has before its last number: `Rogue` from `Rogue_017`.
pub fn prefix(id: &str) -> &str {
    let before_number = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stem = before_number.trim_end_matches(['_', '-', '.', ' ', ':', '#']);
    if stem.is_empty() { id } else { stem }
}

/// Gives `file` its fish and its other columns.
pub fn fill(file: &mut GenotypeFile, table: &Table, mut roles: Roles) -> Result<()> {
    doubt_kin(file, table, &mut roles);
    guess_identifier(table, &mut roles);
    guess_population(file, table, &mut roles);
    let is_mixture = sample_types(table, &mut roles)?;
    let cells = |role: Role| roles.find(role).map(|index| &table.columns[index]);
    let ids = cells(Role::Individual);
    let mut populations = roles.population.clone();
    if populations.is_empty() {
        populations.extend(
            (0..roles.roles.len()).filter(|&index| roles.roles[index] == Some(Role::Population)).map(Some),
        );
    }
    let prefixes = Column::new(
        "",
        ids.iter().filter(|_| populations.contains(&None)).flat_map(|ids| ids.iter().map(prefix)),
    );
    let parts = populations.iter().map(|column| column.map_or(&prefixes, |index| &table.columns[index]));
    let populations: Vec<_> = parts
        .filter(|part| !part.is_empty())
        .map(|part| (part, spellings(part, &mut file.notices)))
        .collect();
    let units = cells(Role::Unit).map(|units| (units, spellings(units, &mut file.notices)));
    let kin = [Role::Family, Role::Father, Role::Mother].map(cells);
    file.fish.reserve_exact(table.len());
    for row in 0..table.len() {
        let [family, father, mother] = kin.map(|column| column.map_or("", |column| column.get(row)));
        let parts =
            populations.iter().map(|(column, names)| names[column.code(row)]).filter(|part| !part.is_empty());
        let id = ids.map(|ids| ids.get(row)).filter(|id| !id.is_empty());
        file.fish.push(Fish {
            id: id.map_or_else(|| format!("row {}", row + 1), String::from),
            row: row + 1,
            population: parts.collect::<Vec<_>>().join(" "),
            unit: units.as_ref().map_or("", |(column, names)| names[column.code(row)]).to_owned(),
            family: Family::new(family, father, mother),
            is_mixture: is_mixture.get(row) == Some(&true),
        });
    }
    carry_others(file, table, &roles);
    Ok(())
}

fn carry_others(file: &mut GenotypeFile, table: &Table, roles: &Roles) {
    let mut uncarried = 0;
    for (index, column) in table.columns.iter().enumerate() {
        if roles.is_second[index] || (column.name.is_empty() && column.values() == [""]) {
            continue;
        }
        let (name, role) = (&roles.names[index], roles.roles[index].unwrap_or(Role::Other));
        file.columns.push((name.clone(), role));
        if role == Role::Other && file.others.len() < MOST_CARRIED {
            file.others.push(column.clone());
            file.others.last_mut().into_iter().for_each(|carried| carried.name.clone_from(name));
        } else if role == Role::Other {
            uncarried += 1;
        }
    }
    if uncarried > 0 {
        let columns = counted(uncarried, "column", "columns");
        file.notices.push(format!("Only the first {MOST_CARRIED} other columns are carried into results, which leaves out {columns}."));
    }
}

fn unused(roles: &Roles) -> impl Iterator<Item = usize> + Clone {
    (0..roles.roles.len()).filter(|&index| roles.roles[index].is_none() && !roles.is_second[index])
}

/// A lone "Dam" may be made of concrete, a lone "Mat" is maturity, and Salmonidae is no sibship.
fn doubt_kin(file: &mut GenotypeFile, table: &Table, roles: &mut Roles) {
    let guessed = |role| roles.find(role).filter(|&index| !roles.is_given[index]);
    let is_alone = roles.find(Role::Father).is_none() || roles.find(Role::Mother).is_none();
    let parent = guessed(Role::Father).or(guessed(Role::Mother));
    let parent = parent.filter(|&index| is_alone && roles.names[index].len() <= 3);
    let taxon = guessed(Role::Family).filter(|&index| {
        table.columns[index].values().iter().any(|name| name.to_lowercase().ends_with("idae"))
    });
    for index in parent.into_iter().chain(taxon) {
        roles.roles[index] = Some(Role::Other);
        let name = quoted(&roles.names[index]);
        file.notices.push(format!(
            "Column {name} was not taken to name kin. If it does, give it that role in `columns`."
        ));
    }
}

/// Without a header that says so, the identifier is the first column whose values nearly all differ.
fn guess_identifier(table: &Table, roles: &mut Roles) {
    if roles.find(Role::Individual).is_none() {
        let is_distinct = |&index: &usize| {
            10 * table.columns[index].values().len() >= 9 * table.len() && !is_trait(&roles.names[index])
        };
        let is_text = |&index: &usize| !table.columns[index].values().iter().all(|cell| is_number(cell));
        let mut distinct = unused(roles).filter(is_distinct);
        let found = distinct.clone().find(is_text).or(distinct.next());
        drop(distinct);
        found.into_iter().for_each(|index| roles.roles[index] = Some(Role::Individual));
    }
}

/// Without a header that says so, a column is the population only if no other could be.
fn guess_population(file: &mut GenotypeFile, table: &Table, roles: &mut Roles) {
    // A "Source" may be a laboratory or a tissue, which is worth saying where places are named too.
    let is_vague = |&index: &usize| {
        !roles.is_given[index] && ["source", "stock"].contains(&simplified(&roles.names[index]).as_str())
    };
    let vague = roles
        .find(Role::Population)
        .filter(is_vague)
        .filter(|_| unused(roles).any(|index| is_place(&roles.names[index])));
    if !roles.population.is_empty() || (vague.is_none() && roles.find(Role::Population).is_some()) {
        return;
    }
    if let Some(index) = vague {
        file.notices.push(taken_for_population(&roles.names[index]));
        return;
    }
    let groups = |&index: &usize| {
        let values = table.columns[index].values();
        let is_text = || values.iter().any(|cell| !is_unnamed(cell) && !is_number(cell));
        values.len() > 1 && (is_place(&roles.names[index]) || (2 * values.len() <= table.len() && is_text()))
    };
    let possible: Vec<usize> = unused(roles).filter(groups).collect();
    let places: Vec<usize> =
        possible.iter().copied().filter(|&index| is_place(&roles.names[index])).collect();
    if let [only] = places[..] {
        roles.roles[only] = Some(Role::Population);
        file.notices.push(taken_for_population(&roles.names[only]));
    } else {
        let others = possible.iter().filter(|index| !places.contains(index));
        file.possible_populations =
            places.iter().chain(others).map(|&index| roles.names[index].clone()).collect();
    }
}

fn taken_for_population(name: &str) -> String {
    format!("Column {} was taken for the population. Set `population` to choose another.", quoted(name))
}

/// Whether each row is of a mixture. A `sample_type` of fin clips and scales is just another column.
fn sample_types(table: &Table, roles: &mut Roles) -> Result<Vec<bool>> {
    let Some(index) = roles.find(Role::SampleType) else { return Ok(Vec::new()) };
    let column = &table.columns[index];
    let read = |cell: &String| match simplified(cell).as_str() {
        "reference" | "ref" | "baseline" | "base" | "known" => Some(false),
        "mixture" | "mix" | "mixed" | "unknown" => Some(true),
        _ => None,
    };
    let types: Vec<Option<bool>> = column.values().iter().map(read).collect();
    match types.iter().position(Option::is_none) {
        None => Ok((0..table.len()).map(|row| types[column.code(row)] == Some(true)).collect()),
        Some(_) if !roles.is_given[index] && types.iter().all(Option::is_none) => {
            roles.roles[index] = Some(Role::Other);
            Ok(Vec::new())
        }
        Some(code) => {
            let (line, cell) = (table.line(column.first_row(code)), quoted(&column.values()[code]));
            let name = quoted(&column.name);
            Err(Error::new(format!(
                "Line {line}: {cell} in column {name} is neither \"reference\" nor \"mixture\". Correct it, or give the column another role in `columns`."
            ))
            .at("columns"))
        }
    }
}

/// The name that each value stands for: blank if missing, and the first spelling where words differ
/// only in case, spacing or a final dot. Codes of a letter or two are left apart.
fn spellings<'a>(column: &'a Column, notices: &mut Vec<String>) -> Vec<&'a str> {
    let key = |name: &str| {
        composed(name).trim_end_matches('.').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
    };
    let mut first = foldhash::HashMap::default();
    let mut merged = Vec::new();
    let spell = |cell: &'a String| {
        let name = if cell.len() > 2 { *first.entry(key(cell)).or_insert(cell.as_str()) } else { cell };
        merged.extend(Some(name).filter(|name| name != cell));
        if is_unnamed(cell) { "" } else { name }
    };
    let names = column.values().iter().map(spell).collect();
    if !merged.is_empty() {
        notices.push(format!(
            "Names that differ only in letter case, spacing or a final dot were read as one: {}.",
            listed(merged)
        ));
    }
    names
}

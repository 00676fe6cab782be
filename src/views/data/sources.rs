//! The user's corrections to who belongs where: populations, their names and units, and which of
//! them are mixtures.

use super::READING;
use crate::{
    Error, Result,
    formats::{Fish, GenotypeFile, Lookup, NameIndex, Names, PREFIX, Role, prefix},
    views::{Kind, Parameter, Parameters, Runner},
    words::{choices, counted, listed, quoted},
};

const SECTION: &str = "Sources and units";

pub(super) const POPULATIONS: Parameter = Parameter::file("populations", "Table of populations")
    .help("Each identifier with its population, as a VCF file needs. It may name the mixture's fish too.")
    .section(SECTION);
const UNITS: Parameter = Parameter::file("units", "Table of reporting units")
    .help("Each source with its reporting unit.")
    .section(SECTION);
const NAMES: Parameter = Parameter::new("source_names", "Rename or pool sources", "", Kind::Pairs(&[]))
    .help("A new name for any source. Sources that are given one name are pooled.")
    .section(SECTION);
const SOURCE_UNITS: Parameter = Parameter::new("source_units", "Reporting units", "", Kind::Pairs(&[]))
    .help("The unit of any source, in place of what the files say.")
    .section(SECTION);
const MIXTURES: Parameter = Parameter::new("mixtures", "Sources that are mixtures", "", Kind::Texts)
    .help("Their fish are of unknown origin, and no part of the baseline.")
    .section(SECTION);
pub(super) const DROPPED: Parameter = Parameter::new("drop_sources", "Sources to leave out", "", Kind::Texts)
    .help("Mixtures in the same file can be named too.")
    .section(SECTION);

/// The corrections to a file's populations.
pub const SOURCES: &[Parameter] = &[POPULATIONS, UNITS, NAMES, SOURCE_UNITS, MIXTURES, DROPPED];

/// The population of fish that have none.
pub const UNNAMED: &str = "(none)";

/// A file's populations under their own names and those that the user gave them.
struct Populations {
    original: Names,
    renamed: Vec<String>,
}

impl Populations {
    /// The value that `items` give each population, under either of its names.
    fn values<'a>(&self, parameter: &Parameter, items: &[(&str, &'a str)]) -> Result<Vec<Option<&'a str>>> {
        let (original, renamed) = (NameIndex::new(self.original.iter()), NameIndex::new(&self.renamed));
        let (mut own, mut pooled) = (vec![None; self.renamed.len()], vec![None; self.renamed.len()]);
        for &(name, value) in items {
            match (renamed.find(name), original.find(name)) {
                (Some(first), _) => pooled[first] = Some(value),
                (None, Some(place)) => own[place] = Some(value),
                (None, None) => {
                    let (parameter, name, names) =
                        (parameter.name, quoted(name), choices(self.original.iter()));
                    return Err(Error::new(format!(
                        "`{parameter}` names {name}, but there is no such source. Choose {names}."
                    ))
                    .at(parameter));
                }
            }
        }
        Ok(own
            .iter()
            .zip(&self.renamed)
            .map(|(own, name)| own.or(pooled[renamed.find_exact(name)?]))
            .collect())
    }

    fn flags(&self, parameters: &Parameters, parameter: &Parameter) -> Result<Vec<bool>> {
        let items: Vec<_> = parameters.texts(parameter).iter().map(|name| (name.as_str(), "")).collect();
        Ok(self.values(parameter, &items)?.iter().map(Option::is_some).collect())
    }
}

/// The fish of `file` as [`SOURCES`] corrects them, without those of dropped sources. All reference
/// fish of a source have one unit.
pub fn label(
    file: &GenotypeFile,
    parameters: &Parameters,
    runner: &Runner,
    notices: &mut Vec<String>,
) -> Result<Vec<Fish>> {
    let mut fish = file.fish.clone();
    if let Some(table) = parameters.file(&POPULATIONS) {
        look_up_populations(&mut fish, &table.bytes, notices).map_err(|error| error.at(POPULATIONS.name))?;
    }
    for fish in fish.iter_mut().filter(|fish| fish.population.is_empty()) {
        fish.population.push_str(if fish.is_mixture { "mixture" } else { UNNAMED });
    }
    let original: Names = fish.iter().map(|fish| &fish.population).collect();
    runner.offer(&NAMES, original.to_vec(), original.to_vec());
    let mut populations = Populations { renamed: original.to_vec(), original };
    let new_names = populations.values(&NAMES, &parameters.pairs(&NAMES))?;
    for (name, new) in populations.renamed.iter_mut().zip(new_names) {
        new.filter(|new| !new.is_empty()).into_iter().for_each(|new| *name = new.to_owned());
    }
    let names: Names = populations.renamed.iter().collect();
    [MIXTURES, DROPPED].iter().for_each(|parameter| runner.offer(parameter, names.to_vec(), Vec::new()));
    let (is_mixture, is_dropped) =
        (populations.flags(parameters, &MIXTURES)?, populations.flags(parameters, &DROPPED)?);
    let units = units(&populations, parameters, notices)?;

    let mut pooled = vec![0; names.len()];
    populations.renamed.iter().filter_map(|name| names.find(name)).for_each(|name| pooled[name] += 1);
    fish.retain_mut(|fish| {
        let place = populations.original.find(&fish.population).unwrap_or(0);
        let name = &populations.renamed[place];
        if names.find(name).is_some_and(|name| pooled[name] > 1) {
            // Family 1 of one source is not family 1 of the other.
            let labels = [&mut fish.family.name, &mut fish.family.father, &mut fish.family.mother];
            labels
                .into_iter()
                .filter(|label| !label.is_empty())
                .for_each(|label| *label = format!("{} {label}", fish.population));
        }
        fish.population.clone_from(name);
        fish.is_mixture |= is_mixture[place];
        if !units[place].is_empty() {
            fish.unit.clone_from(&units[place]);
        }
        !is_dropped[place]
    });
    settle_units(&mut fish, runner)?;
    Ok(fish)
}

pub(super) fn look_up_populations(fish: &mut [Fish], bytes: &[u8], notices: &mut Vec<String>) -> Result<()> {
    let ids: Names = fish.iter().map(|fish| &fish.id).collect();
    let lookup = Lookup::read(bytes, &ids)?;
    let populations = lookup.labels(Role::Population)?;
    let units = lookup.column(Role::Unit).map(|_| lookup.labels(Role::Unit)).transpose()?;
    for fish in fish {
        let id = ids.find(&fish.id).unwrap_or(0);
        if !populations[id].is_empty() {
            fish.population = populations[id].to_owned();
            fish.unit = units.as_ref().map_or("", |units| units[id]).to_owned();
        }
    }
    let absent: Vec<_> = ids
        .iter()
        .zip(populations)
        .filter(|(_, population)| population.is_empty())
        .map(|(id, _)| id)
        .collect();
    if !absent.is_empty() {
        notices.push(format!(
            "The table of populations lacks {}: {}.",
            counted(absent.len(), "fish", "fish"),
            listed(absent)
        ));
    }
    Ok(())
}

/// The unit that the user gives each population, or blank.
fn units(
    populations: &Populations,
    parameters: &Parameters,
    notices: &mut Vec<String>,
) -> Result<Vec<String>> {
    let mut units = vec![String::new(); populations.renamed.len()];
    if let Some(table) = parameters.file(&UNITS) {
        let names: Names = populations.original.iter().chain(&populations.renamed).collect();
        let lookup = Lookup::read(&table.bytes, &names).map_err(|error| error.at(UNITS.name))?;
        let labels = lookup.labels(Role::Unit).map_err(|error| error.at(UNITS.name))?;
        for (place, unit) in units.iter_mut().enumerate() {
            let renamed = labels[names.find(&populations.renamed[place]).unwrap_or(place)];
            *unit = if renamed.is_empty() { labels[place] } else { renamed }.to_owned();
        }
        let absent: Names = populations
            .renamed
            .iter()
            .zip(&units)
            .filter(|(_, unit)| unit.is_empty())
            .map(|(name, _)| name)
            .collect();
        if !absent.is_empty() {
            notices.push(format!(
                "The table of reporting units lacks {}: {}.",
                counted(absent.len(), "source", "sources"),
                listed(absent.iter())
            ));
        }
    }
    for (unit, given) in
        units.iter_mut().zip(populations.values(&SOURCE_UNITS, &parameters.pairs(&SOURCE_UNITS))?)
    {
        given.into_iter().for_each(|given| *unit = given.to_owned());
    }
    Ok(units)
}

/// Gives all reference fish of a source the unit that any of them has.
fn settle_units(fish: &mut [Fish], runner: &Runner) -> Result<()> {
    let (mut names, mut units, mut conflict) = (Names::default(), Vec::<String>::new(), None);
    for fish in fish.iter().filter(|fish| !fish.is_mixture) {
        let source = names.add(&fish.population);
        units.resize(names.len(), String::new());
        if units[source].is_empty() {
            units[source].clone_from(&fish.unit);
        } else if !fish.unit.is_empty() && fish.unit != units[source] {
            conflict.get_or_insert((source, fish.unit.clone()));
        }
    }
    runner.offer(&SOURCE_UNITS, names.to_vec(), units.clone());
    if let Some((source, other)) = conflict {
        let (name, unit) = (&names[source], &units[source]);
        let settings = choices([format!("{name}={unit}"), format!("{name}={other}")]);
        let message =
            format!("Source {} is in two reporting units. Set `source_units` to {settings}.", quoted(name));
        return Err(Error::new(message).at(SOURCE_UNITS.name));
    }
    for fish in fish.iter_mut().filter(|fish| !fish.is_mixture) {
        fish.unit.clone_from(&units[names.find(&fish.population).unwrap_or(0)]);
    }
    Ok(())
}

/// Refuses reference fish that have no population, and says how to give them one.
pub fn check_named(file: &GenotypeFile, fish: &[Fish]) -> Result<()> {
    let unnamed: Vec<_> = fish.iter().filter(|fish| !fish.is_mixture && fish.population == UNNAMED).collect();
    if unnamed.is_empty() {
        return Ok(());
    }
    if unnamed.len() < fish.iter().filter(|fish| !fish.is_mixture).count() {
        return Err(Error::new(format!(
            "{} no population: {}. Fill it in, or put \"{UNNAMED}\" in `drop_sources` or `mixtures`.",
            counted(unnamed.len(), "fish has", "fish have"),
            listed(unnamed.iter().map(|fish| &fish.id))
        ))
        .at(DROPPED.name));
    }
    let prefixes: Names = unnamed.iter().map(|fish| prefix(&fish.id)).collect();
    let mut ways = Vec::new();
    if !file.possible_populations.is_empty() {
        ways.push(format!("Set `population` to {}.", choices(&file.possible_populations)));
    } else {
        if prefixes.len() > 1 && 2 * prefixes.len() <= unnamed.len() {
            ways.push(format!("Set `population` to \"{PREFIX}\" for {}.", listed(prefixes.iter())));
        }
        ways.push(format!("A table of identifiers and populations goes in `populations`. For one source, set `source_names` to \"{UNNAMED}=its name\"."));
    }
    let message = format!("No column is clearly the population. {}", ways.join(" "));
    Err(Error::new(message).at(READING[0].name))
}

//! What each column of a genotype table is for.

use super::Marker;
use crate::{
    Error, Result,
    formats::{NameIndex, PREFIX, ReadOptions, Role, Table, simplified},
    words::{choices, quoted},
};

/// Simplified headers, separated by spaces, the surest first.
const NAMES: [(Role, &str); 7] = [
    (
        Role::Individual,
        "indiv individual individualid individualname individ indid ind sampleid samplename sample fishid fish \
         id iid name animalid specimen samplecode samplenumber offspringid offspring kid label isolate",
    ),
    (
        Role::Population,
        "collection population pop populationid popid populationname popname popcode collectionid source stock \
         sillycode silly mixture",
    ),
    (Role::Unit, "repunit reportingunit reportinggroup repgroup unit"),
    (Role::SampleType, "sampletype"),
    (Role::Family, "family familyid fam fullsibfamily fsfamily sibship sibgroup"),
    (Role::Father, "father fatherid sire sireid dad pa pat"),
    (Role::Mother, "mother motherid dam damid mom mum ma mat"),
];

/// Headers that may name the population, or may not.
const PLACES: &str = "site sitename siteid sitecode location samplinglocation samplesite locality river stream \
                      creek lake watershed drainage basin region code group deme origin hatchery colony fid";

/// Headers, or first words of them, that are no loci whatever their values.
const TRAITS: &str = "sex gender age year month day date time season length weight mass size depth fitness \
                      latitude longitude lat long lon note notes comment comments plate well order parent \
                      state country species phenotype status stage cohort tag reads raw ifi missing \
                      survival survived generation batch run flag";

fn rank(list: &str, name: &str) -> Option<usize> {
    list.split(' ').position(|known| known == name)
}

/// The role that a header names, and how surely: zero is surest.
pub fn role_by_name(name: &str) -> Option<(Role, usize)> {
    let name = simplified(name);
    // Loci, which are most columns, nearly all have a digit.
    if name.contains(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    NAMES.iter().find_map(|&(role, names)| Some((role, rank(names, &name)?)))
}

/// Whether a header could name the population.
pub fn is_place(name: &str) -> bool {
    rank(PLACES, &simplified(name)).is_some()
}

/// Whether a header names something other than a locus: `Year`, `Length (mm)`, `parent_1`.
pub fn is_trait(name: &str) -> bool {
    let word = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or("");
    let rest = name[word.len()..].trim_start_matches(['_', '.', ' ', '-']);
    // "Lat12" or "Sex_locus" is a marker.
    let is_plain = rest.len() < 2 || !(word.eq_ignore_ascii_case("sex") || rest.contains(char::is_numeric));
    name.starts_with('%') || (is_plain && (rank(TRAITS, &word.to_lowercase()).is_some() || is_place(name)))
}

/// A role for each column of a table, as far as one is known.
pub struct Roles {
    /// What each column goes by: its header, or `column 7` if that is blank or taken.
    pub names: Vec<String>,
    /// `None` while it may yet be a locus.
    pub roles: Vec<Option<Role>>,
    /// The columns that the user chose for the population; `None` is the identifier's prefix.
    pub population: Vec<Option<usize>>,
    /// Whether the user gave the role.
    pub is_given: Vec<bool>,
    /// The second columns of loci.
    pub is_second: Vec<bool>,
}

impl Roles {
    /// The roles that headers name. Where several name one, the surest gets it.
    pub fn by_name(table: &Table) -> Vec<Option<Role>> {
        let names: Vec<_> = table.names().collect();
        // "MA" or "Pop" heads a locus if the next header repeats it.
        let is_pair = |index: usize| {
            names.get(index + 1).is_some_and(|next| {
                next.strip_prefix(names[index]).is_some_and(|end| ["", ".1", "_1"].contains(&end))
            })
        };
        let is_locus = |index: usize| is_pair(index) || (index > 0 && is_pair(index - 1));
        let named: Vec<_> =
            (0..names.len()).map(|index| role_by_name(names[index]).filter(|_| !is_locus(index))).collect();
        let mut roles: Vec<_> = named.iter().map(|named| named.map(|_| Role::Other)).collect();
        for (role, _) in NAMES {
            let ranks = named.iter().enumerate().filter_map(|(index, named)| match named {
                Some((own, rank)) if *own == role => Some((*rank, index)),
                _ => None,
            });
            if let Some((_, surest)) = ranks.min() {
                roles[surest] = Some(role);
            }
        }
        roles
    }

    /// Corrects `guesses` with what the user said.
    pub fn new(table: &Table, options: &ReadOptions, guesses: Vec<Option<Role>>) -> Result<Self> {
        let mut taken: foldhash::HashSet<&str> = [""].into_iter().collect();
        let name = |(index, name): (usize, _)| match taken.insert(name) {
            true => String::from(name),
            false => format!("column {}", index + 1),
        };
        let names: Vec<String> = table.names().enumerate().map(name).collect();
        let flags = vec![false; names.len()];
        let mut roles =
            Self { names, roles: guesses, population: Vec::new(), is_given: flags.clone(), is_second: flags };
        if !options.columns.is_empty() || !options.population.is_empty() {
            roles.correct(table, options)?;
        }
        Ok(roles)
    }

    fn correct(&mut self, table: &Table, options: &ReadOptions) -> Result<()> {
        let index = NameIndex::new(&self.names);
        let unknown = |name: &str, parameter: &str| {
            let (name, names) = (quoted(name), choices(table.names().filter(|name| !name.is_empty())));
            Error::new(format!(
                "`{parameter}` names {name}, but the file has no such column. Choose {names}."
            ))
            .at(parameter)
        };
        for (name, role) in &options.columns {
            let range =
                || name.split_once("..").and_then(|(first, last)| index.find(first).zip(index.find(last)));
            let one = index.find_exact(name).map(|only| (only, only));
            let (first, last) = one
                .or_else(range)
                .or(index.find(name).map(|only| (only, only)))
                .ok_or_else(|| unknown(name, "columns"))?;
            let is_single = !matches!(role, Role::Locus | Role::Other | Role::Ignore);
            for (own, &is_given) in self.roles.iter_mut().zip(&self.is_given).filter(|_| is_single) {
                if *own == Some(*role) && !(is_given && *role == Role::Population) {
                    *own = Some(Role::Other);
                }
            }
            self.roles[first.min(last)..=last.max(first)].fill(Some(*role));
            self.is_given[first.min(last)..=last.max(first)].fill(true);
        }
        for name in &options.population {
            let column = index.find(name);
            if column.is_none() && !name.eq_ignore_ascii_case(PREFIX) {
                return Err(unknown(name, "population"));
            }
            self.population.push(column);
        }
        if !self.population.is_empty() {
            self.roles
                .iter_mut()
                .filter(|role| **role == Some(Role::Population))
                .for_each(|role| *role = Some(Role::Other));
            for &column in self.population.iter().flatten() {
                if matches!(self.roles[column], None | Some(Role::Other | Role::Locus)) {
                    self.roles[column] = Some(Role::Population);
                }
            }
        }
        Ok(())
    }

    /// The column that has `role`.
    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&own| own == Some(role))
    }

    /// Whether a column may hold genotypes.
    pub fn is_free(&self, column: usize) -> bool {
        matches!(self.roles[column], None | Some(Role::Locus))
    }

    /// Marks a marker's columns as a locus, unless its first has another role.
    pub fn claim(&mut self, marker: &Marker) -> bool {
        let is_free = self.is_free(marker.column);
        if is_free {
            self.roles[marker.column] = Some(Role::Locus);
        }
        self.is_second[marker.last_column()] = marker.last_column() != marker.column;
        is_free
    }
}

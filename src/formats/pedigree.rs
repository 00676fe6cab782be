//! Families given in a file: COLONY's BestConfig, BestCluster and BestFSFamily, or any table of
//! identifiers with a family or parents.

mod relatedness;

pub use relatedness::kinship;

use super::{
    Family, Fish, NameIndex, Names, Role, Table,
    columns::Roles,
    is_number, is_unnamed, limits, simplified,
    text::{self, filled_lines},
};
use crate::{
    Error, Result,
    words::{counted, listed, quoted},
};

/// COLONY cuts identifiers to this many characters.
const COLONY_ID_LENGTH: usize = 20;

/// What a file says of each fish's kin.
#[derive(Clone, Debug, Default)]
pub struct Pedigree {
    /// In the order of the file; only the identifier, family and population are filled in.
    pub fish: Vec<Fish>,
    /// What was assumed.
    pub notices: Vec<String>,
}

impl Pedigree {
    /// Reads a file. A COLONY cluster is never taken for a family.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if !text::READS_ALL {
            return Err(text::left_out("files of families"));
        }
        let text = text::decode(bytes, "")?;
        let is_header =
            |line: &str| simplified(line.get(..40).unwrap_or(line)).starts_with("fullsibshipindex");
        let header = filled_lines(&text).take(20).position(|(_, line)| is_header(line));
        match header {
            Some(header) => Self::read_sibships(&text, header),
            None => Self::read_table(&Table::parse(&text)?),
        }
    }

    /// BestFSFamily: an index, one or two probabilities, then the members.
    fn read_sibships(text: &str, header: usize) -> Result<Self> {
        let mut lines = filled_lines(text).skip(header);
        let heading = lines.next().map_or("", |(_, line)| line);
        let probabilities = heading.to_lowercase().matches("prob").count();
        // In a file separated by spaces, tabs or semicolons, a comma may be a decimal mark.
        let is_csv = heading.split([' ', '\t', ';']).next().is_some_and(|first| first.contains(','));
        let (mut pedigree, mut doubtful) = (Self::default(), 0);
        for (number, line) in lines {
            let words = line.split(|letter: char| {
                letter.is_whitespace() || ";\"".contains(letter) || (is_csv && letter == ',')
            });
            let mut words = words.filter(|word| !word.is_empty());
            let numbers: Vec<&str> = words.by_ref().take(1 + probabilities).collect();
            let members: Vec<&str> = words
                .flat_map(|word| word.split(','))
                .filter(|id| !id.is_empty())
                .take(limits::ROWS.most + 1)
                .collect();
            if members.is_empty() || !numbers.iter().all(|word| is_number(word)) {
                return Err(Error::new(format!(
                    "Line {number} is not a family's index and probabilities followed by its members."
                )));
            }
            let is_unlikely =
                |word: &&str| word.replace(',', ".").parse().is_ok_and(|chance: f64| chance < 0.5);
            doubtful += usize::from(members.len() > 1 && numbers.get(1).is_some_and(is_unlikely));
            let family = Family { name: numbers[0].to_owned(), ..Family::default() };
            pedigree.fish.extend(members.iter().map(|id| Fish {
                id: id.to_string(),
                family: family.clone(),
                ..Fish::default()
            }));
            limits::ROWS.check(pedigree.fish.len())?;
        }
        if doubtful > 0 {
            let families = counted(doubtful, "family", "families");
            pedigree.notices.push(format!(
                "COLONY gives {families} a probability under 0.5. They count as families, which errs towards fewer effective copies."
            ));
        }
        Ok(pedigree)
    }

    fn read_table(table: &Table) -> Result<Self> {
        let roles = Roles::by_name(table);
        let find = |role| roles.iter().position(|&own| own == Some(role));
        let [family, father, mother, population] =
            [Role::Family, Role::Father, Role::Mother, Role::Population].map(find);
        let id = find(Role::Individual).or(roles.iter().position(Option::is_none));
        let (Some(id), Some(_)) = (id, family.or(father).or(mother)) else {
            return Err(Error::new(format!(
                "A file of families is COLONY's BestConfig, BestCluster or BestFSFamily, or a table with the columns \
                 \"individual\" and either \"family\" or \"father\" and \"mother\". This one has {}.",
                listed(table.names())
            )));
        };
        let fish = |row: usize| {
            let cell = |column: Option<usize>| column.map_or("", |column| table.columns[column].get(row));
            let population = Some(cell(population)).filter(|name| !is_unnamed(name)).unwrap_or("").to_owned();
            let family = Family::new(cell(family), cell(father), cell(mother));
            Fish { id: cell(Some(id)).to_owned(), population, family, ..Fish::default() }
        };
        let mut notices = table.notices.clone();
        if family.is_none() && father.and(mother).is_none() {
            notices.push(
                "The file of families names only one parent, so fish that share it count as half sibs."
                    .to_owned(),
            );
        }
        Ok(Self { fish: (0..table.len()).map(fish).collect(), notices })
    }

    /// Gives each of `fish` the family that the file has for it, or none, and returns notices.
    ///
    /// # Errors
    /// If no identifier matches, or one that does could be either of two fish or families.
    pub fn apply(&self, fish: &mut [&mut Fish]) -> Result<Vec<String>> {
        let ids: Names = self.fish.iter().map(|listed| &listed.id).collect();
        let mut entries = vec![Vec::new(); ids.len()];
        self.fish.iter().for_each(|listed| entries[ids.find(&listed.id).unwrap_or(0)].push(listed));
        let index = NameIndex::new(ids.iter());
        let own: Names = fish.iter().map(|fish| &fish.id).collect();
        let (mut taken, mut absent) = (foldhash::HashSet::default(), Vec::new());
        for fish in fish.iter_mut() {
            let cut = || index.find_exact(fish.id.get(..COLONY_ID_LENGTH)?);
            let respelled =
                || index.find(&fish.id).or_else(cut).filter(|&found| own.find(&ids[found]).is_none());
            let Some(found) = index.find_exact(&fish.id).or_else(respelled) else {
                fish.family = Family::default();
                absent.push(fish.id.clone());
                continue;
            };
            let rows = &entries[found];
            let by_population = rows.iter().take(1000).find(|listed| listed.population == fish.population);
            let is_clear =
                by_population.is_some() || rows.iter().all(|listed| listed.family == rows[0].family);
            if !is_clear || !taken.insert((found, by_population.map(|listed| &listed.population))) {
                return Err(Error::new(format!(
                    "The identifier {} stands for more than one fish, so its family is unclear. Make the identifiers \
                     unique, or put the families in a column of the baseline.",
                    quoted(&ids[found])
                )));
            }
            fish.family = by_population.unwrap_or(&rows[0]).family.clone();
        }
        if taken.is_empty() {
            let (theirs, ours) = (listed(ids.iter()), listed(own.iter()));
            return Err(Error::new(format!(
                "The file of families names none of the baseline's fish. It has {theirs}; the baseline has {ours}."
            )));
        }
        let mut notices = self.notices.clone();
        if !absent.is_empty() {
            let count = counted(absent.len(), "fish is", "fish are");
            notices.push(format!(
                "{count} not in the file of families, and taken to be unrelated: {}.",
                listed(absent)
            ));
        }
        if let unused @ 1.. = self.fish.len().saturating_sub(taken.len()) {
            notices.push(format!(
                "The file of families has {} that the baseline does not.",
                counted(unused, "fish", "fish")
            ));
        }
        Ok(notices)
    }
}

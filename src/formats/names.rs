//! Distinct names, numbered in the order they first appear.

use std::{cell::OnceCell, hash::BuildHasher};

use foldhash::{HashMap, fast::FixedState};
use hashbrown::HashTable;

use super::unicode::composed;

/// An ordered set of names. Two Unicode forms of a name are one, spelled as it came first.
///
/// ```
/// let names: riffle::formats::Names = ["10", "2", "10"].into_iter().collect();
/// assert_eq!((names.len(), names.find("2")), (2, Some(1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Names {
    list: Vec<String>,
    /// Each name's number and hash, which saves reading the name again when the table grows.
    places: HashTable<(u32, u32)>,
}

fn hash(name: &str) -> u32 {
    FixedState::default().hash_one(composed(name).as_bytes()) as u32
}

/// The table uses both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Names {
    /// The number of `name`, which is added if it is new.
    pub fn add(&mut self, name: &str) -> usize {
        let hash = hash(name);
        self.find_hashed(name, hash).unwrap_or_else(|| {
            self.places
                .insert_unique(spread(hash), (self.list.len() as u32, hash), |&(_, hash)| spread(hash));
            self.list.push(name.to_owned());
            self.list.len() - 1
        })
    }

    /// Adds `name`, and says whether it is new.
    pub fn insert(&mut self, name: &str) -> bool {
        let known = self.len();
        self.add(name) == known
    }

    /// The number of `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_hashed(name, hash(name))
    }

    fn find_hashed(&self, name: &str, hash: u32) -> Option<usize> {
        let is_same = |own: &str| own == name || composed(own) == composed(name);
        let fits = |&(place, own): &(u32, u32)| own == hash && is_same(&self.list[place as usize]);
        self.places.find(spread(hash), fits).map(|&(place, _)| place as usize)
    }

    /// The names alone.
    pub fn into_vec(self) -> Vec<String> {
        self.list
    }
}

impl std::ops::Deref for Names {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.list
    }
}

impl<T: AsRef<str>> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut names = Self::default();
        for name in items {
            names.add(name.as_ref());
        }
        names
    }
}

/// A name without case, spaces or punctuation, so that `Sample ID` matches `sample_id`.
pub fn simplified(name: &str) -> String {
    composed(name).chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Finds names as another program or a person may have rewritten them: exactly or, failing that,
/// [`simplified`], provided only one name fits.
#[derive(Debug, Default)]
pub struct NameIndex {
    distinct: Names,
    /// The position of each distinct name.
    places: Vec<usize>,
    /// By key, with none where several names fit. Most searches never need it.
    loose: OnceCell<HashMap<String, Option<usize>>>,
}

impl NameIndex {
    /// Indexes `names` by position; a repeated name keeps its first.
    pub fn new<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        let mut index = Self::default();
        for (place, name) in names.into_iter().enumerate() {
            index.places.extend(index.distinct.insert(name.as_ref()).then_some(place));
        }
        index
    }

    fn loose(&self) -> &HashMap<String, Option<usize>> {
        self.loose.get_or_init(|| {
            let mut loose = HashMap::default();
            for (name, &place) in self.distinct.iter().zip(&self.places) {
                loose.entry(Self::key(name)).and_modify(|place| *place = None).or_insert(Some(place));
            }
            loose
        })
    }

    /// Punctuation between digits is kept as a dot, so that `1_11` never matches `11_1`.
    fn key(name: &str) -> String {
        let mut key = String::new();
        for word in composed(name).split(|letter: char| !letter.is_alphanumeric()) {
            if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
                key.push('.');
            }
            key.push_str(&word.to_lowercase());
        }
        key
    }

    /// The position of exactly `name`.
    pub fn find_exact(&self, name: &str) -> Option<usize> {
        self.distinct.find(name).map(|number| self.places[number])
    }

    /// The position of `name`, however it is spelled.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_exact(name).or_else(|| *self.loose().get(&Self::key(name))?)
    }
}

/// Tells apart names that repeat, as they do when SPAM cuts them to ten letters.
#[derive(Default)]
pub(super) struct Repeats(HashMap<String, usize>);

impl Repeats {
    pub fn distinct(&mut self, name: &str) -> String {
        match *self.0.entry(composed(name).into_owned()).and_modify(|times| *times += 1).or_insert(1) {
            1 => name.to_owned(),
            // The file may have that name too.
            times => self.distinct(&format!("{name} ({times})")),
        }
    }
}

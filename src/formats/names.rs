//! Distinct names, numbered in the order they first appear.

use foldhash::HashMap;

/// An ordered set of names.
///
/// ```
/// let names: riffle::formats::Names = ["10", "2", "10"].into_iter().collect();
/// assert_eq!((names.len(), names.find("2")), (2, Some(1)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Names {
    list: Vec<String>,
    places: HashMap<String, usize>,
}

impl Names {
    /// The number of `name`, which is added if it is new.
    pub fn add(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.places.insert(name.to_owned(), self.list.len());
            self.list.push(name.to_owned());
            self.list.len() - 1
        })
    }

    /// The number of `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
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
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Finds names as another program or a person may have rewritten them: exactly or, failing that,
/// [`simplified`], provided only one name fits.
#[derive(Debug, Default)]
pub struct NameIndex {
    exact: HashMap<String, usize>,
    loose: HashMap<String, usize>,
}

impl NameIndex {
    const SEVERAL: usize = usize::MAX;

    /// Indexes `names` by position; a repeated name keeps its first.
    pub fn new<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> Self {
        let mut index = Self::default();
        names.into_iter().enumerate().for_each(|(place, name)| index.insert(name.as_ref(), place));
        index
    }

    fn insert(&mut self, name: &str, place: usize) {
        if !self.exact.contains_key(name) {
            self.exact.insert(name.to_owned(), place);
            self.loose.entry(Self::key(name)).and_modify(|place| *place = Self::SEVERAL).or_insert(place);
        }
    }

    /// Punctuation between digits is kept as a dot, so that `1_11` never matches `11_1`.
    fn key(name: &str) -> String {
        let mut key = String::new();
        for word in name.split(|letter: char| !letter.is_alphanumeric()) {
            if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
                key.push('.');
            }
            key.push_str(&word.to_lowercase());
        }
        key
    }

    /// The position of exactly `name`.
    pub fn find_exact(&self, name: &str) -> Option<usize> {
        self.exact.get(name).copied()
    }

    /// The position of `name`, however it is spelled.
    pub fn find(&self, name: &str) -> Option<usize> {
        let loose = || self.loose.get(&Self::key(name)).copied().filter(|&place| place != Self::SEVERAL);
        self.find_exact(name).or_else(loose)
    }
}

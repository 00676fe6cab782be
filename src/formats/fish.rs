//! The labels of a fish.

/// What a file says of a fish's kin. Blank labels are unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Family {
    /// The label of its full-sib family.
    pub name: String,
    /// Its father's label, which has nothing to do with a mother of the same label.
    pub father: String,
    /// Its mother's label.
    pub mother: String,
}

impl Family {
    /// From a table's cells, in which missing codes and a parent `0` are unknown.
    pub fn new(name: &str, father: &str, mother: &str) -> Self {
        let label = |cell: &str| if super::is_unnamed(cell) { String::new() } else { cell.to_owned() };
        let parent = |cell: &str| label(if cell == "0" { "" } else { cell });
        Self { name: label(name), father: parent(father), mother: parent(mother) }
    }

    /// Whether anything is known.
    pub fn is_known(&self) -> bool {
        !(self.name.is_empty() && self.father.is_empty() && self.mother.is_empty())
    }
}

/// Everything about one fish but its genotypes. Text that the file does not give is blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fish {
    /// As typed, and not always unique. Fish that have none are named after their row.
    pub id: String,
    /// Its place among the file's fish, counted from one.
    pub row: usize,
    /// Its source, or its mixture.
    pub population: String,
    /// Its reporting unit.
    pub unit: String,
    /// Its kin.
    pub family: Family,
    /// Whether the file marks it as of unknown origin.
    pub is_mixture: bool,
}

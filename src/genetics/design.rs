//! How many families of what size a sample holds.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Kinship, Relation};
use crate::Error;

/// Some families of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FamilyGroup {
    /// How many families.
    pub families: usize,
    /// Fish in each.
    pub size: usize,
    /// Full or half sibs.
    pub relation: Relation,
}

/// A sampling design, written `8x5` (8 full-sib families of 5), `40x1` (unrelated fish), `4x10h`
/// (half sibs) or `1x20+2x5+10x1`.
///
/// ```
/// let design: riffle::genetics::Design = "8x5".parse()?;
/// assert_eq!(design.fish(), 40);
/// assert!((design.kinship().effective_copies() - 26.67).abs() < 0.01);
/// # Ok::<(), riffle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    /// The terms of the sum.
    pub groups: Vec<FamilyGroup>,
}

impl Design {
    /// The most fish that a design can hold.
    pub const MAX_FISH: usize = 1000;

    /// Equal full-sib families.
    pub fn equal(families: usize, size: usize) -> Self {
        Self { groups: vec![FamilyGroup { families, size, relation: Relation::FullSibs }] }
    }

    /// `fish` split into families of `size`, with any left over in one more. Both are at least one.
    pub fn split(fish: usize, size: usize, relation: Relation) -> Self {
        let groups = [(fish / size, size), (1, fish % size)].map(|(families, size)| FamilyGroup {
            families,
            size,
            relation,
        });
        Self { groups: groups.into_iter().filter(|group| group.families * group.size > 0).collect() }
    }

    /// The head count.
    pub fn fish(&self) -> usize {
        self.groups.iter().map(|group| group.families * group.size).sum()
    }

    /// Each family's size and relation, in the order that its fish are simulated.
    pub fn families(&self) -> impl Iterator<Item = (usize, Relation)> {
        self.groups.iter().flat_map(|group| std::iter::repeat_n((group.size, group.relation), group.families))
    }

    /// The families and weights of a sample of this design.
    pub fn kinship(&self) -> Kinship {
        let fish = self.families().enumerate().flat_map(|(family, (size, relation))| {
            std::iter::repeat_n((family, relation.weight(size)), size)
        });
        let (family, weight) = fish.unzip();
        Kinship { family, weight }
    }
}

impl FamilyGroup {
    fn parse(term: &str) -> Option<Self> {
        let (term, relation) = match term.strip_suffix('h') {
            Some(term) => (term, Relation::HalfSibs),
            None => (term, Relation::FullSibs),
        };
        let (families, size) = term.split_once('x')?;
        let count = |text: &str| text.parse::<u16>().ok().filter(|&count| count > 0).map(usize::from);
        Some(Self { families: count(families)?, size: count(size)?, relation })
    }
}

impl FromStr for Design {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = text.to_ascii_lowercase().replace(['×', '*'], "x");
        // A link turns "+" into a space, so a space adds too, except beside an "x".
        let tidy =
            words.split_whitespace().collect::<Vec<_>>().join("+").replace("+x", "x").replace("x+", "x");
        let groups: Option<Vec<_>> =
            tidy.split('+').filter(|term| !term.is_empty()).map(FamilyGroup::parse).collect();
        let groups = groups.filter(|groups| !groups.is_empty()).ok_or_else(|| {
            Error::new(format!(
                "\"{text}\" is not a design. Write families x size, such as 8x5, 4x10h for half sibs, or 1x20+10x1."
            ))
        })?;
        let fish: u64 = groups.iter().map(|group| group.families as u64 * group.size as u64).sum();
        if fish > Self::MAX_FISH as u64 {
            return Err(Error::new(format!(
                "{text} is {fish} fish; a design holds 1 to {}.",
                Self::MAX_FISH
            )));
        }
        Ok(Self { groups })
    }
}

impl fmt::Display for Design {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, FamilyGroup { families, size, relation }) in self.groups.iter().enumerate() {
            let plus = if index > 0 { "+" } else { "" };
            let half = if *relation == Relation::HalfSibs { "h" } else { "" };
            write!(formatter, "{plus}{families}x{size}{half}")?;
        }
        Ok(())
    }
}

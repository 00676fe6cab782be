//! Who is related to whom within a source, and what that leaves each fish worth.

use serde::{Deserialize, Serialize};

/// How the members of a family are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    /// They share both parents.
    FullSibs,
    /// They share one parent.
    HalfSibs,
}

impl Relation {
    /// The weight of each member of a family of `size`: one over its summed relatedness to the
    /// family, which is 2/(S+1) for full sibs and 4/(S+3) for half sibs.
    pub fn weight(self, size: usize) -> f64 {
        let relatedness = if self == Self::FullSibs { 0.5 } else { 0.25 };
        1.0 / (1.0 + relatedness * (size - 1) as f64)
    }
}

/// Each fish's family and its weight in allele counts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kinship {
    /// Families are numbered from zero without gaps; an unrelated fish is a family of one.
    pub family: Vec<usize>,
    /// One for an unrelated fish, less for a fish with kin in the sample.
    pub weight: Vec<f64>,
}

impl Kinship {
    /// No fish is kin to another.
    pub fn unrelated(fish: usize) -> Self {
        Self { family: (0..fish).collect(), weight: vec![1.0; fish] }
    }

    /// From each fish's full-sib family, numbered from zero without gaps.
    pub fn full_sibs(family: Vec<usize>) -> Self {
        let mut kinship = Self { family, weight: Vec::new() };
        let members = kinship.members();
        kinship.weight =
            kinship.family.iter().map(|&family| Relation::FullSibs.weight(members[family].len())).collect();
        kinship
    }

    /// The number of families.
    pub fn families(&self) -> usize {
        self.family.iter().max().map_or(0, |last| last + 1)
    }

    /// The fish of each family.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.families()];
        self.family.iter().enumerate().for_each(|(fish, &family)| members[family].push(fish));
        members
    }

    /// How many independent gene copies the weighted fish are worth at a diploid locus.
    pub fn effective_copies(&self) -> f64 {
        2.0 * self.weight.iter().sum::<f64>()
    }

    /// The same with every fish counted whole, which is less when families differ in size.
    pub fn unweighted_copies(&self) -> f64 {
        2.0 * (self.weight.len() as f64).powi(2) / self.weight.iter().map(|weight| 1.0 / weight).sum::<f64>()
    }
}

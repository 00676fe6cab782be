//! From the relatedness of every pair to a weight for each fish.
//!
//! The weights that estimate allele frequencies best solve `R w = 1`, where `R` is the matrix of
//! relatedness (McPeek, Wu and Ober 2004). In a full-sib family of `S` that is 2/(S+1). They are
//! approached by the steps `w <- w / (R w)`, which keep them positive although `R` is an estimate.

use crate::genetics::Kinship;

/// A byte of one is this much relatedness.
const UNIT: f32 = 1.0 / 400.0;
const ITERATIONS: usize = 10;
/// A family this large has enough pairs with another to decide whether the two are related.
const TELLING_SIZE: usize = 3;
/// Two such families are unrelated if their pairs average less than this.
const LEAST_BETWEEN_FAMILIES: f32 = 0.15;
/// A fish that would keep more than this share of its family's usual weight keeps it all.
const NEARLY_ALL: f64 = 0.92;

/// The expected relatedness of each fish to every earlier one, in a byte each.
pub(super) struct Relatedness(Vec<u8>);

/// Where a fish's pairs with earlier fish begin.
fn row(fish: usize) -> usize {
    fish * fish.saturating_sub(1) / 2
}

fn to_byte(relatedness: f32) -> u8 {
    (relatedness / UNIT + 0.5) as u8
}

impl Relatedness {
    pub fn unrelated(fish: usize) -> Self {
        Self(vec![0; row(fish)])
    }

    pub fn set(&mut self, fish: usize, earlier: usize, relatedness: f32) {
        self.0[row(fish) + earlier] = to_byte(relatedness);
    }

    /// Each fish's full-sib `family`, numbered from zero, with its weight.
    pub fn kinship(mut self, family: Vec<usize>) -> Kinship {
        let mut kinship = Kinship::full_sibs(family);
        let (families, fish) = (kinship.members(), kinship.family.len());
        self.settle(&families);
        let mut weights = vec![1.0; fish];
        for _ in 0..ITERATIONS {
            let mut sums = vec![0.0; fish];
            for one in 0..fish {
                for (other, &byte) in
                    self.0[row(one)..][..one].iter().enumerate().filter(|(_, byte)| **byte > 0)
                {
                    sums[one] += f32::from(byte) * weights[other];
                    sums[other] += f32::from(byte) * weights[one];
                }
            }
            // Full sibs are equally related to everyone else, so they share one weight.
            for family in &families {
                let kin = UNIT * family.iter().map(|&fish| sums[fish]).sum::<f32>() / family.len() as f32;
                family.iter().for_each(|&fish| weights[fish] /= weights[fish] + kin);
            }
        }
        for (usual, weight) in kinship.weight.iter_mut().zip(weights) {
            if f64::from(weight) < NEARLY_ALL * *usual {
                *usual = weight.into();
            }
        }
        kinship
    }

    /// Replaces what pairs suggest by what whole `families` show.
    fn settle(&mut self, families: &[Vec<usize>]) {
        let pair = |one: usize, other: usize| row(one.max(other)) + one.min(other);
        for family in families {
            for (index, &one) in family.iter().enumerate() {
                family[..index].iter().for_each(|&other| self.0[pair(one, other)] = to_byte(0.5));
            }
            for others in
                families.iter().filter(|others| family.len() >= TELLING_SIZE && others[0] != family[0])
            {
                let pairs =
                    || family.iter().flat_map(|&one| others.iter().map(move |&other| pair(one, other)));
                let sum: f32 = pairs().map(|pair| UNIT * f32::from(self.0[pair])).sum();
                if sum < LEAST_BETWEEN_FAMILIES * (family.len() * others.len()) as f32 {
                    pairs().for_each(|pair| self.0[pair] = 0);
                }
            }
        }
    }
}

//! The likelihood that some fish are one full-sib family, summed over their unseen parents.
//!
//! At each locus, relative to the same fish being unrelated, with `e` the share of mistyped calls:
//!
//! ```text
//! LR = sum over mother, father of P(mother) P(father) product over fish of
//!      (e + (1 - e) P(call | mother, father) / P(call))
//! ```

use foldhash::HashMap;
use rand::RngExt;

use super::markers::{MISTYPED, Markers};
use crate::{
    genetics::Call,
    stats::{moments::order, random::stream},
};

/// Two parents have four alleles. Beyond this many, a family's rarest can only be typing errors.
const MOST_ALLELES: usize = 6;
/// The alleles that a family does not show count as one more.
const CLASSES: usize = MOST_ALLELES + 1;
/// The most likelihoods that are remembered: about 50 MB.
const MOST_KNOWN: usize = 1 << 21;

/// Some fish, taken to be full sibs.
#[derive(Clone, Default)]
pub(super) struct Brood {
    pub members: Vec<usize>,
    /// Against their being unrelated.
    pub log_ratio: f64,
    /// At each locus, the sum of its members' keys, which stands for their calls in any order.
    keys: Vec<u64>,
}

/// Works out the likelihoods of broods. Few sets of calls occur at a locus, so each is done once.
pub(super) struct Parents<'a> {
    markers: &'a Markers<'a>,
    /// A random number for each code, and zero for a missing call.
    keys: Vec<u64>,
    known: HashMap<u64, f64>,
}

impl<'a> Parents<'a> {
    pub fn new(markers: &'a Markers) -> Self {
        let mut random = stream(0, &[]);
        let keys = markers.calls.iter().map(|call| if call.is_missing() { 0 } else { random.random() });
        Self { markers, keys: keys.collect(), known: HashMap::default() }
    }

    pub fn single(&self, fish: usize) -> Brood {
        let keys = self.markers.codes(fish).iter().map(|&code| self.keys[code as usize]);
        Brood { members: vec![fish], log_ratio: 0.0, keys: keys.collect() }
    }

    pub fn joined(&mut self, one: &Brood, other: &Brood) -> Brood {
        let keys = one.keys.iter().zip(&other.keys).map(|(one, other)| one.wrapping_add(*other));
        self.brood([&one.members[..], &other.members].concat(), keys.collect())
    }

    /// `brood` without the one fish of `single`.
    pub fn without(&mut self, brood: &Brood, single: &Brood) -> Brood {
        let members = brood.members.iter().copied().filter(|&fish| fish != single.members[0]);
        let keys = brood.keys.iter().zip(&single.keys).map(|(all, own)| all.wrapping_sub(*own));
        self.brood(members.collect(), keys.collect())
    }

    /// All the source's fish as one brood.
    pub fn everyone(&mut self) -> Brood {
        let (members, mut keys) = (0..self.markers.fish.len(), vec![0_u64; self.markers.loci.len()]);
        for fish in members.clone() {
            keys.iter_mut().zip(self.single(fish).keys).for_each(|(sum, key)| *sum = sum.wrapping_add(key));
        }
        self.brood(members.collect(), keys)
    }

    fn brood(&mut self, members: Vec<usize>, keys: Vec<u64>) -> Brood {
        if self.known.len() > MOST_KNOWN {
            self.known.clear();
        }
        let (markers, mut log_ratio) = (self.markers, 0.0);
        for (locus, &key) in keys.iter().enumerate().filter(|_| members.len() > 1) {
            log_ratio += *self.known.entry(key).or_insert_with(|| {
                let calls = members.iter().map(|&fish| markers.call(fish, locus));
                locus_log_ratio(
                    &calls.filter(|call| !call.is_missing()).collect::<Vec<_>>(),
                    markers.frequencies(locus),
                )
            });
        }
        Brood { members, log_ratio, keys }
    }
}

/// The formula of this module for the `calls` of one locus, none of them missing.
fn locus_log_ratio(calls: &[Call], frequencies: &[f64]) -> f64 {
    let mut rarity = vec![0.0; frequencies.len()];
    calls.iter().flat_map(|call| call.alleles()).for_each(|allele| rarity[allele] -= 1.0);
    let mut alleles: Vec<usize> = (0..rarity.len()).filter(|&allele| rarity[allele] < 0.0).collect();
    if alleles.len() > MOST_ALLELES {
        alleles = order(&rarity)[..MOST_ALLELES].to_vec();
    }
    let mut shares: Vec<f64> = alleles.iter().map(|&allele| frequencies[allele]).collect();
    if alleles.len() < frequencies.len() {
        shares.push((1.0 - shares.iter().sum::<f64>()).max(0.0));
    }
    let class = |allele| alleles.iter().position(|&shown| shown == allele);
    // Each call starts as an error; this is what it gains if the parents give it with some chance.
    let gain = |chance: f64, alone: f64| ((1.0 - MISTYPED) * chance / (MISTYPED * alone)).ln_1p();
    let mut terms = Vec::new();
    if calls.iter().any(|call| call.pair().is_none()) {
        let count = |class: usize| alleles.get(class).map_or(0.0, |&allele| -rarity[allele]);
        terms.extend(
            shares
                .iter()
                .enumerate()
                .map(|(class, &share)| (share, count(class) * gain(1.0, share.max(1e-12)))),
        );
    } else {
        let mut counts = [[0.0; CLASSES]; CLASSES];
        for (one, other) in calls.iter().filter_map(|call| call.pair()) {
            if let (Some(one), Some(other)) = (class(one), class(other)) {
                counts[one.min(other)][one.max(other)] += 1.0;
            }
        }
        // Per genotype: its chance, and a crossing's gain for each of its four offspring that has it,
        // when one, two or all four do.
        let (mut genotypes, mut gains) = (Vec::new(), [[[0.0; 3]; CLASSES]; CLASSES]);
        for (one, other) in (0..shares.len()).flat_map(|other| (0..=other).map(move |one| (one, other))) {
            let alone = shares[one] * shares[other] * if one == other { 1.0 } else { 2.0 };
            genotypes.push(([one, other], alone));
            if counts[one][other] > 0.0 {
                gains[one][other] =
                    [1.0, 2.0, 4.0].map(|ways| counts[one][other] * gain(ways / 4.0, alone) / ways);
                gains[other][one] = gains[one][other];
            }
        }
        for (index, &(mother, maternal)) in genotypes.iter().enumerate() {
            for &(father, paternal) in &genotypes[..=index] {
                let homozygous = usize::from(mother[0] == mother[1]) + usize::from(father[0] == father[1]);
                // Two like heterozygotes have their own genotype twice among their offspring.
                let crossed = if mother == father { homozygous.max(1) } else { homozygous };
                let gain = gains[mother[0]][father[0]][homozygous]
                    + gains[mother[1]][father[1]][homozygous]
                    + gains[mother[0]][father[1]][crossed]
                    + gains[mother[1]][father[0]][crossed];
                terms.push((maternal * paternal * if mother == father { 1.0 } else { 2.0 }, gain));
            }
        }
    }
    let best = terms.iter().fold(0.0, |best, &(_, gain)| if gain > best { gain } else { best });
    let likely = terms.iter().filter(|(_, gain)| *gain > best - 25.0);
    let sum: f64 = likely.map(|(chance, gain)| chance * (gain - best).exp()).sum();
    sum.ln() + best + calls.len() as f64 * MISTYPED.ln()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::genetics::call_probability;

    /// Sums over every four alleles that the parents could have.
    fn brute_force(calls: &[Call], frequencies: &[f64]) -> f64 {
        let (count, mut sum) = (frequencies.len(), 0.0);
        for index in 0..count.pow(4) {
            let parents = [0, 1, 2, 3].map(|place| index / count.pow(place) % count);
            let offspring = [(0, 2), (0, 3), (1, 2), (1, 3)]
                .map(|(one, other)| Call::diploid(parents[one] as u8, parents[other] as u8));
            let ratio = |&call: &Call| {
                let chance = offspring.iter().filter(|&&possible| possible == call).count() as f64 / 4.0;
                MISTYPED
                    + (1.0 - MISTYPED) * chance / call_probability(call, 0.0, |allele| frequencies[allele])
            };
            sum += parents
                .iter()
                .map(|&allele| frequencies[allele])
                .chain(calls.iter().map(ratio))
                .product::<f64>();
        }
        sum.ln()
    }

    #[test]
    fn a_locus_agrees_with_brute_force() {
        let random = &mut stream(1, &[]);
        for frequencies in
            [&[0.2, 0.8][..], &[0.1, 0.2, 0.3, 0.4], &[0.3, 0.05, 0.1, 0.2, 0.15, 0.1, 0.05, 0.05]]
        {
            for fish in (1..8).cycle().take(40) {
                let mut allele = || random.random_range(0..frequencies.len().min(MOST_ALLELES)) as u8;
                let calls: Vec<Call> = (0..fish).map(|_| Call::diploid(allele(), allele())).collect();
                assert!(
                    (locus_log_ratio(&calls, frequencies) - brute_force(&calls, frequencies)).abs() < 1e-6
                );
            }
        }
    }
}

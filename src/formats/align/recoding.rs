//! SNPs that two files write differently, where the names of the alleles leave only one reading.

use crate::{
    formats::{Locus, Names},
    words::{counted, listed},
};

/// The symbols of each way to write the four bases and a deletion. Which stands for which varies.
const ALPHABETS: [[&str; 5]; 3] =
    [["A", "C", "G", "T", "-"], ["1", "2", "3", "4", "5"], ["101", "102", "103", "104", "105"]];
const BASES: usize = 0;
/// The place of each base's complement.
const COMPLEMENTS: Table = [3, 2, 1, 0, 4];

/// For each symbol of one alphabet, its place in another.
type Table = [usize; 5];

/// The alleles of a locus, as a bit for each symbol of an alphabet.
#[derive(Clone, Copy, PartialEq)]
struct Symbols {
    alphabet: usize,
    bits: u8,
}

impl Symbols {
    fn of(locus: &Locus) -> Option<Self> {
        let first = locus.alleles.first()?.as_str();
        let alphabet = ALPHABETS.iter().position(|symbols| symbols.contains(&first))?;
        let mut places = locus.alleles.iter().map(|allele| place(alphabet, allele));
        Some(Self { alphabet, bits: places.try_fold(0, |bits, place| Some(bits | 1 << place?))? })
    }

    fn through(self, table: Table) -> u8 {
        (0..5).fold(0, |bits, place| bits | (self.bits >> place & 1) << table[place])
    }

    /// Whether a locus with these alleles can also have those in `bits`.
    fn admits(self, bits: u8) -> bool {
        (self.bits | bits).count_ones() <= self.bits.count_ones().max(2)
    }
}

fn place(alphabet: usize, allele: &str) -> Option<usize> {
    ALPHABETS[alphabet].iter().position(|&symbol| symbol == allele)
}

fn rename(locus: &mut Locus, from: usize, table: Table, to: usize) {
    for allele in &mut locus.alleles {
        *allele = ALPHABETS[to][table[place(from, allele).unwrap_or(0)]].to_owned();
    }
}

/// Whether a SNP has the same two alleles on either strand.
pub fn is_palindrome(locus: &Locus) -> bool {
    locus.alleles == ["A", "T"] || locus.alleles == ["C", "G"]
}

/// Writes the mixture's bases in the baseline's alphabet, if exactly one table fits all the `pairs` of loci.
pub fn translate(baseline: &[Locus], mixture: &mut [Locus], pairs: &[(usize, usize)]) -> Option<String> {
    let (mut places, mut kinds) = (Vec::new(), Vec::new());
    for &(own, other) in pairs {
        let both = Symbols::of(&baseline[own]).zip(Symbols::of(&mixture[other]));
        if let Some(both) = both.filter(|(known, sampled)| known.alphabet != sampled.alphabet) {
            places.push(other);
            kinds.extend(Some(both).filter(|both| !kinds.contains(both)));
        }
    }
    let (to, from) = kinds.first().map(|(known, sampled)| (known.alphabet, sampled.alphabet))?;
    let bits = kinds.iter().fold(0, |bits, (_, sampled)| bits | sampled.bits);
    let used = || (0..5).filter(move |place| bits >> place & 1 == 1);
    let fits = |&table: &Table| {
        let is_one_to_one = Symbols { alphabet: from, bits }.through(table).count_ones() == bits.count_ones();
        is_one_to_one
            && kinds.iter().all(|&(known, sampled)| {
                (known.alphabet, sampled.alphabet) == (to, from) && known.admits(sampled.through(table))
            })
    };
    let tables = (0..3125).map(|number| [1, 5, 25, 125, 625].map(|digit| number / digit % 5));
    let mut tables = tables.filter(fits);
    let table = tables.next()?;
    // Two symbols alone may have been numbered locus by locus.
    if used().count() < 3 || tables.any(|other| used().any(|place| other[place] != table[place])) {
        return None;
    }
    places.into_iter().for_each(|place| rename(&mut mixture[place], from, table, to));
    let rules = used().map(|place| format!("{} as {}", ALPHABETS[from][place], ALPHABETS[to][table[place]]));
    let rules = rules.collect::<Vec<_>>().join(", ");
    Some(format!("The mixture's alleles were read in the only way that fits the baseline: {rules}."))
}

/// Turns the mixture's SNPs that fit the baseline only on the other strand. Where there are such, those that fit
/// on both cannot be trusted, and are taken out of `pairs`.
pub fn turn_strands(
    baseline: &[Locus],
    mixture: &mut [Locus],
    pairs: &mut Vec<(usize, usize)>,
) -> Vec<String> {
    let (mut turned, mut doubtful, mut same, mut is_certain) = (Vec::new(), Names::default(), 0, false);
    for &(own, other) in pairs.iter() {
        let snp =
            |locus| Symbols::of(locus).filter(|snp| snp.alphabet == BASES && snp.bits.count_ones() <= 2);
        let Some((known, sampled)) = snp(&baseline[own]).zip(snp(&mixture[other])) else { continue };
        let is_apart = known.bits & sampled.bits & 0b1111 == 0;
        match (known.admits(sampled.bits), known.admits(sampled.through(COMPLEMENTS))) {
            (true, true) => _ = doubtful.add(&baseline[own].name),
            (true, false) => same += 1,
            (false, true) if is_apart => {
                turned.push((own, other));
                is_certain |= known.bits.count_ones() == 2 && known.bits == sampled.through(COMPLEMENTS);
            }
            _ => {}
        }
    }
    // One odd base here and there is a third allele.
    if !is_certain && (turned.len() < 2 || 10 * turned.len() < same) {
        return Vec::new();
    }
    turned.iter().for_each(|&(_, other)| rename(&mut mixture[other], BASES, COMPLEMENTS, BASES));
    pairs.retain(|&(own, _)| doubtful.find(&baseline[own].name).is_none());
    let (count, names) =
        (counted(turned.len(), "SNP", "SNPs"), turned.iter().map(|&(own, _)| &baseline[own].name));
    let mut notices = vec![format!(
        "The mixture has {count} on the other strand, read as the complement: {}.",
        listed(names)
    )];
    if !doubtful.is_empty() {
        let count = counted(doubtful.len(), "SNP", "SNPs");
        notices.push(format!(
            "Left out {count} whose strand cannot be told from the bases: {}.",
            listed(doubtful.iter())
        ));
    }
    notices
}

//! The names of a locus and its alleles.

use crate::genetics::{Call, Panel};

/// The names behind one locus of a [`Panel`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Locus {
    /// Unique within its file.
    pub name: String,
    /// In rising order, numbers first. Numbers have no leading zeros and bases are capitals.
    pub alleles: Vec<String>,
    /// Whether fish carry one copy.
    pub haploid: bool,
}

impl Locus {
    /// Names for a simulated panel: `L001`, `L002` and so on, with alleles numbered from one.
    pub fn numbered(panel: &Panel) -> Vec<Self> {
        let locus = |index: usize| Self {
            name: format!("L{:03}", index + 1),
            alleles: (1..=panel.alleles(index)).map(|allele| allele.to_string()).collect(),
            haploid: panel.is_haploid(index),
        };
        (0..panel.loci()).map(locus).collect()
    }

    /// Whether it tells a fish's sex rather than its origin: it is called `XX` and `XY`, or a word of
    /// its name starts with "sex".
    pub fn is_sex_marker(&self) -> bool {
        let says_sex = |word: &str| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("sex"));
        self.alleles == ["X", "Y"] || self.name.split(['_', '-', '.', ' ']).any(says_sex)
    }

    /// A call as people write it: `A/G`, `120` if haploid, or blank if missing.
    pub fn spell(&self, call: Call) -> String {
        call.alleles().map(|allele| self.alleles[allele].as_str()).collect::<Vec<_>>().join("/")
    }

    /// Puts the alleles in rising order, and gives the new number of each.
    pub fn sort_alleles(&mut self) -> Vec<u8> {
        let size =
            |name: &String| name.parse::<f64>().ok().filter(|size| size.is_finite()).unwrap_or(f64::MAX);
        let keys: Vec<_> = self.alleles.iter().map(|name| (size(name), name)).collect();
        // Counting is as quick as sorting for so few.
        let ranks: Vec<u8> =
            keys.iter().map(|key| keys.iter().filter(|&other| other < key).count() as u8).collect();
        let mut sorted = vec![String::new(); ranks.len()];
        self.alleles.drain(..).zip(&ranks).for_each(|(name, &rank)| sorted[usize::from(rank)] = name);
        self.alleles = sorted;
        ranks
    }
}

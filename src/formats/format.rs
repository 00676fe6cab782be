//! The formats of genotype files.

/// A format of genotype files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A table with two columns per locus, as for rubias.
    TwoColumn,
    /// A table with one column per locus.
    OneColumn,
    /// A table of allele counts: 0, 1 or 2.
    Dosage,
    /// Genepop.
    Genepop,
    /// GenAlEx.
    Genalex,
    /// STRUCTURE.
    Structure,
    /// The Variant Call Format.
    Vcf,
    /// A baseline of SPAM, which has only allele counts.
    Spam,
    /// A baseline of BAYES, likewise.
    Bayes,
    /// A mixture of either, with a digit for each allele.
    Tallies,
    /// The input of NewHybrids.
    NewHybrids,
}

impl Format {
    /// Its name in tables, and its description in a sentence.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::TwoColumn => ("two-column", "table with two columns per locus"),
            Self::OneColumn => ("one-column", "table with one column per locus"),
            Self::Dosage => ("dosage", "table of allele dosages"),
            Self::Genepop => ("genepop", "Genepop file"),
            Self::Genalex => ("genalex", "GenAlEx sheet"),
            Self::Structure => ("structure", "STRUCTURE file"),
            Self::Vcf => ("vcf", "VCF file"),
            Self::Spam => ("spam", "SPAM baseline"),
            Self::Bayes => ("bayes", "BAYES baseline"),
            Self::Tallies => ("spam-bayes-mixture", "SPAM or BAYES mixture"),
            Self::NewHybrids => ("newhybrids", "NewHybrids file"),
        }
    }
}

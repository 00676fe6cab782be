//! What a user can say about a file where its content leaves doubt.

/// How to read a genotype file. The default leaves everything to the content.
///
/// Errors name these fields in backticks and blame them as their parameter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// The sheet of a workbook that has several.
    pub sheet: String,
    /// How genotypes are laid out.
    pub layout: Layout,
    /// More codes for a missing allele or genotype. Once there is one, `0` and `-` are alleles
    /// unless they are listed or the format reserves them.
    pub missing: Vec<String>,
    /// Roles by column name, or for a range of columns written `first..last`.
    pub columns: Vec<(String, Role)>,
    /// The columns that together name each fish's population; [`PREFIX`] may be one.
    pub population: Vec<String>,
    /// Whether to keep the sites of a VCF file that failed its filters.
    pub keep_failed_sites: bool,
}

/// Stands for a column that holds what each identifier has before its last number.
pub const PREFIX: &str = "identifier prefix";

/// How a file lays out its genotypes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// As its content shows.
    #[default]
    Auto,
    /// A column for each gene copy.
    TwoColumns,
    /// A column for each locus, with calls as written: `AG`, `A/G`, `0102`.
    OneColumn,
    /// Calls such as `0102` whose leading zeros a spreadsheet has dropped.
    LostZeros,
    /// A column for each SNP, counting one allele: 0, 1 or 2.
    Dosage,
    /// A column for each locus, holding its only allele.
    Haploid,
    /// STRUCTURE, with a row for each fish.
    StructureOneRow,
    /// STRUCTURE, with two rows for each fish.
    StructureTwoRows,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The fish's identifier.
    Individual,
    /// Its source, or its mixture.
    Population,
    /// The reporting unit of its source.
    Unit,
    /// `reference` or `mixture`.
    SampleType,
    /// Its full-sib family.
    Family,
    /// Its father.
    Father,
    /// Its mother.
    Mother,
    /// Genotypes.
    Locus,
    /// Anything else, which is carried into the results.
    Other,
    /// Nothing that is wanted.
    Ignore,
}

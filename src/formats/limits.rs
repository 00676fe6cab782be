//! The largest input that the readers take. Each limit is checked before the memory is spent.

use crate::words::grouped;
use crate::{Error, Result};

/// The most there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The largest count accepted.
    pub most: usize,
    what: &'static str,
}

/// The size of a file, and of its text once unpacked.
pub const MEGABYTES: Limit = Limit { most: 500, what: "MB of text" };
/// The length of a line.
pub const LINE_MEGABYTES: Limit = Limit { most: 50, what: "MB on one line" };
/// Lines of any kind, empty ones included.
pub const LINES: Limit = Limit { most: 20_000_000, what: "lines" };
/// Rows of a table, and so fish in a file.
pub const ROWS: Limit = Limit { most: 1_000_000, what: "rows" };
/// Columns of a table: two for each locus and some to spare.
pub const COLUMNS: Limit = Limit { most: 401_000, what: "columns" };
/// Rows times columns.
pub const CELLS: Limit = Limit { most: 210_000_000, what: "cells" };
/// Distinct values, summed over a table's columns.
pub const VALUES: Limit = Limit { most: 5_000_000, what: "distinct values" };
/// Cells that are kept as text: a table of populations, units or true classes, or the notes below a table.
pub const LABELS: Limit = Limit { most: 50_000_000, what: "cells of labels or notes" };
/// Loci in a file.
pub const LOCI: Limit = Limit { most: 200_000, what: "loci" };
/// Fish times loci.
pub const GENOTYPES: Limit = Limit { most: 100_000_000, what: "genotypes (fish times loci)" };
/// Rows times categories, in a table of likelihoods.
pub const LIKELIHOODS: Limit = Limit { most: 25_000_000, what: "likelihoods" };
/// Sources times alleles, in a baseline that is only counts.
pub const ALLELE_COUNTS: Limit = Limit { most: 5_000_000, what: "allele counts (sources times alleles)" };

impl Limit {
    /// Refuses a `count` past the limit.
    pub fn check(self, count: usize) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        let (most, what) = (grouped(self.most), self.what);
        Err(Error::new(format!(
            "The file holds more than {most} {what}, which is the most that Riffle reads."
        )))
    }
}

/// Refuses more bytes than [`MEGABYTES`].
pub fn check_bytes(bytes: usize) -> Result<()> {
    MEGABYTES.check(bytes.div_ceil(1_000_000))
}

/// Refuses too many fish, loci or genotypes.
pub fn check_genotypes(fish: usize, loci: usize) -> Result<()> {
    ROWS.check(fish)?;
    LOCI.check(loci)?;
    GENOTYPES.check(fish.saturating_mul(loci))
}

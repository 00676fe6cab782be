//! Users' files, told by their content and read into plain types.
//!
//! [`Table`] serves every lab. [`read_genotypes`] reads any genotype format into a [`GenotypeFile`],
//! [`align`] puts two of those on the same loci, and [`write`] writes one out. No input panics: a
//! fault is an error that names the line, and an ambiguity one that names the option to set.

mod align;
mod by_locus;
mod columns;
pub mod counts;
pub mod dates;
mod detect;
mod fish;
mod format;
mod genalex;
mod genepop;
mod genotype_file;
pub mod likelihoods;
pub mod limits;
mod locus;
mod lookup;
mod names;
pub mod newhybrids;
mod options;
pub mod pedigree;
mod split;
mod structure;
mod table;
pub mod text;
mod unicode;
#[cfg(feature = "heavy-readers")]
mod vcf;
#[cfg(feature = "heavy-readers")]
mod workbook;
pub mod write;

pub use align::{align, lend_locus_names, screen};
pub use columns::prefix;
pub use detect::read_genotypes;
pub use fish::{Family, Fish};
pub use format::Format;
pub use genotype_file::GenotypeFile;
pub use locus::Locus;
pub use lookup::Lookup;
pub use names::{NameIndex, Names, simplified};
pub use options::{Layout, PREFIX, ReadOptions, Role};
pub use table::{Column, Row, Rows, Table, is_missing, is_number, is_unnamed};

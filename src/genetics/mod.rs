//! Genotypes, families, allele frequencies and their simulation.

mod baseline;
mod design;
mod genotypes;
mod kinship;
mod model;
pub mod simulate;

pub use baseline::{Baseline, Source};
pub use design::{Design, FamilyGroup};
pub use genotypes::{Call, Genotypes, Panel};
pub use kinship::{Kinship, Relation};
pub use model::{GenotypeModel, call_probability};

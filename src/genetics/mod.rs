//! Genotypes, families, allele frequencies and their simulation.

mod baseline;
mod design;
mod frequencies;
mod genotypes;
mod hybrid_class;
mod kinship;
mod learned_prior;
mod model;
mod sampler;
pub mod simulate;

pub use baseline::{Baseline, Source};
pub use design::{Design, FamilyGroup};
pub use frequencies::{Bins, Estimates, Frequencies, PellaMasuda, Remainder};
pub use genotypes::{Call, Genotypes, Panel, loci_typed};
pub use hybrid_class::HybridClass;
pub use kinship::{Kinship, Relation};
pub use learned_prior::{LearnedPrior, Strength};
pub use model::{GenotypeModel, call_probability};
pub use sampler::Sampler;

//! Finding kin from genotypes alone: samples of one and the same fish, and the families in a source.

pub mod duplicates;
pub mod families;
mod loci;
mod markers;
mod pairs;
mod parents;
mod partition;
mod screen;

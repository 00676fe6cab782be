//! Finding kin from genotypes alone: samples of one and the same fish, and the families in a source.

mod blend;
mod diversity;
pub mod duplicates;
pub mod families;
mod inquiry;
mod loci;
mod markers;
mod pairs;
mod parents;
mod partition;
mod ratios;
mod screen;
mod weights;

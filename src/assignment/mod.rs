//! Assigning fish to sources, and testing whether they belong to any.

pub mod confusion;
pub mod exclusion;
pub mod expected;
mod held_out;
pub mod predictive;
pub mod published_nulls;
mod reference;
pub mod rescaling;
mod resident;
pub mod scores;
pub mod self_assignment;
pub mod size;
mod tester;

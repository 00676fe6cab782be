//! Assigning fish to sources, and testing whether they belong to any.

pub mod published_nulls;
pub mod scores;

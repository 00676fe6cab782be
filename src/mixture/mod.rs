//! The shares of a mixture that come from each source.

pub mod em;

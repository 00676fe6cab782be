//! Statistics with no biology in them.

pub mod moments;
pub mod random;

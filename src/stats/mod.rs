//! Statistics with no biology in them.

pub mod chains;
pub mod discoveries;
pub mod estimate;
pub mod grouped;
pub mod linear;
pub mod mixed_model;
pub mod moments;
pub mod normal;
pub mod polygamma;
pub mod random;
pub mod regression;
pub mod saddlepoint;

//! Statistics with no biology in them.

pub mod chains;
pub mod moments;
pub mod normal;
pub mod polygamma;
pub mod random;
pub mod saddlepoint;

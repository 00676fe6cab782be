//! The readers, the writers and the data step.

mod data_step;
mod faults;
#[cfg(feature = "heavy-readers")]
mod fuzzed;
mod kinds;
mod limits;
mod matching;
mod properties;
mod real_data;
mod support;
mod tables;
mod variants;

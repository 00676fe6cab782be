//! Riffle shows how the way animals were sampled biases what is concluded from them, and does the
//! analysis right.
//!
//! Imports point one way: [`views`] use the estimators, [`formats`] and [`figure`]; those use
//! [`genetics`]; and that uses [`stats`]. Long computations run in the tasks of [`work`].

pub mod assignment;
#[cfg(feature = "heavy-readers")]
pub mod classroom;
mod error;
pub mod figure;
pub mod formats;
pub mod genetics;
pub mod hybrids;
pub mod kinship;
pub mod mixture;
pub mod selection;
pub mod stats;
pub mod views;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod words;
pub mod work;

pub use error::{Error, Result};

/// Whether this is the wasm of riffle.js, which leaves out what it can to stay small.
const IS_LIGHT: bool = cfg!(all(target_arch = "wasm32", not(feature = "heavy-readers")));

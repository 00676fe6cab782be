//! The shares of a mixture that come from each source.
//!
//! Prepare a baseline as [`Stocks`], make a [`Model`] of a mixture by one [`Method`], and [`Run`] it.
//!
//! ```
//! use riffle::genetics::{Frequencies, Panel, simulate};
//! use riffle::mixture::{Method, Plan, Run, Stocks};
//! let panel = Panel::uniform(30, 2);
//! let counts = vec![[90.0, 10.0].repeat(30), [10.0, 90.0].repeat(30)];
//! let catch = simulate::unrelated(&mut riffle::stats::random::stream(1, &[]), &panel, &[0.9, 0.1].repeat(30), 50);
//! let model = Stocks::from_counts(&panel, counts, Frequencies::Learned).model(Method::FullBayes, &catch)?;
//! let draws = Run::new(&model, Plan::default(), &[]).finish(&model).draws();
//! assert!(draws.estimate(&[0], 0.9).lower > 0.9);
//! # Ok::<(), riffle::Error>(())
//! ```

mod bootstrap;
mod certain;
mod confusion;
mod draws;
pub mod em;
mod full_bayes;
mod groups;
mod jumps;
mod likelihoods;
mod model;
mod patterns;
mod run;
mod split;
mod stocks;

pub use draws::{Draws, Estimate};
pub use groups::Groups;
pub use model::{Method, Model};
pub use run::{Plan, Run, Segment};
pub use stocks::Stocks;

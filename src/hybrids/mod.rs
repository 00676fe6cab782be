//! Telling hybrids from pure fish, and how far to trust the call.
//!
//! [`Model`] and [`Chain`] classify fish by the model of Anderson and Thompson (2002). [`trial`] tests a
//! panel of loci on hybrids bred from reference fish, and [`Tally`] scores any posteriors against the
//! true classes.
//!
//! ```
//! use riffle::{genetics::{HybridClass, Panel, simulate}, hybrids::*, stats::random::stream};
//!
//! let (panel, random) = (Panel::uniform(60, 2), &mut stream(1, &[]));
//! let parents = [[0.9, 0.1], [0.1, 0.9]].map(|pair| simulate::unrelated(random, &panel, &pair.repeat(60), 40));
//! let fish = trial::breed(random, &parents, [20, 20, 1, 0, 0, 0]);
//! let model = Model::new(panel, &fish, vec![Label::UNKNOWN; 41], Priors::Learned);
//! let posterior = classify(&model, Schedule::new(&model, None, 4), 1);
//! assert!(posterior.probabilities[40][HybridClass::F1 as usize] > 0.95);
//! ```

mod chain;
mod coded;
mod likelihood;
mod model;
mod origins;
mod posterior;
mod prior;
mod shares;
mod start;
mod tally;
pub mod trial;

pub use chain::Chain;
pub use model::{Label, Model, Priors};
pub use posterior::{Posterior, Schedule, classify};
pub use start::{Guess, Start};
pub use tally::{Calls, RocPoint, Tally};

use crate::genetics::HybridClass;

/// A number for each [`HybridClass`], in its order.
pub type ByClass<T = f64> = [T; HybridClass::COUNT];

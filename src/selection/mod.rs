//! Selection gradients on a behaviour that is assayed with noise, and more often in animals that
//! live longer.
//!
//! A [`Study`] is simulated by [`population`] or read from files. [`published`] holds the usual
//! analyses and their published repairs, and [`corrected`] the estimator that Riffle reports.
//! Quadratic gradients are doubled throughout (Stinchcombe et al. 2008, Evolution 62: 2435).
//!
//! ```
//! use riffle::selection::{corrected::Corrected, population::{Population, Selection}};
//!
//! let population = Population { animals: 20_000, selection: Selection::Fecundity, ..Population::PUBLISHED };
//! let study = population.draw(&mut riffle::stats::random::stream(1, &[])).study();
//! let fit = Corrected::fit(&study, &study.habituation()).unwrap();
//! assert!((fit.gradients().quadratic.value() - population.oracle().quadratic).abs() < 0.1);
//! ```

mod adjust;
pub mod corrected;
pub mod oracle;
pub mod population;
pub mod published;
mod study;
mod transform;

pub use study::{Gradients, LEAST_REPEATABILITY, Study, habituation};
pub use transform::Transform;

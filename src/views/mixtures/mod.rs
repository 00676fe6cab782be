//! The mixtures lab.

mod chains;
mod coverage;
mod estimate;
mod methods;
mod mixture;
mod scenario;

use super::Lab;
use crate::{Error, Result};

/// Its views, in teaching order.
pub const LAB: Lab = Lab {
    name: "mixtures",
    title: "Mixtures",
    blurb: "A baseline is a sample too. Take it as exact, and the intervals on a catch's source proportions miss the truth.",
    views: &[mixture::VIEW, coverage::VIEW, estimate::VIEW],
};

/// Pairs of sources are compared, so time and memory grow with the square of their number.
const MOST_SOURCES: usize = 1000;

/// Refuses a baseline with too few sources to mix, or too many to compare.
fn check_sources(sources: usize) -> Result<()> {
    if (2..=MOST_SOURCES).contains(&sources) {
        return Ok(());
    }
    let message = format!(
        "Proportions need 2 to {MOST_SOURCES} sources, and the baseline has {sources}. Check which column names them."
    );
    Err(Error::new(message).at("baseline"))
}

//! The files of NewHybrids (Anderson 2003): its input, and the posteriors that it writes.

mod class_names;
pub(super) mod input;
mod posteriors;
mod truth;

use std::fmt::Write;

pub use class_names::{Generation, generation};
pub use input::{Known, known};
pub use posteriors::{Posteriors, ScoredFish};

use super::Fish;
use crate::genetics::HybridClass;

/// `aa-PofZ.txt`: each fish's probability of each class. Its number is its row in the user's file.
pub fn write_posteriors(sweeps: usize, fish: &[Fish], probabilities: &[[f64; HybridClass::COUNT]]) -> String {
    let header = HybridClass::ALL.map(|class| class.origins().map(|share| format!("{share:.3}")).join("/"));
    let mut text = format!("{sweeps}_sweeps\tIndivName\t{}\n", header.join("\t"));
    for (fish, probabilities) in fish.iter().zip(probabilities) {
        // Programs split these rows at any space, and spreadsheets run formulas.
        let name = fish.id.replace(|letter: char| letter.is_whitespace() || letter == '"', "_");
        let guard = if name.starts_with(['=', '+', '-', '@']) { "_" } else { "" };
        // Writing to a String cannot fail.
        let _ = write!(text, "{}\t{guard}{name}", fish.row);
        for probability in probabilities {
            let _ = write!(text, "\t{probability:.5}");
        }
        text.push('\n');
    }
    text
}

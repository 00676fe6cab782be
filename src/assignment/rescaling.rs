//! Correcting z-scores by those of the baseline's own fish.
//!
//! Linked loci, null alleles and hidden structure make real residents stray further than any model
//! of independent loci expects. Baseline fish, held out with their families, show by how much.

use serde::{Deserialize, Serialize};

use crate::stats::moments::{beyond_noise, median};

/// A fish this many robust standard deviations out is a bad sample, not a resident.
const OUTLIER: f64 = 4.5;
/// The standard deviation of a normal over its median absolute deviation.
const SD_PER_MAD: f64 = 1.4826;

/// The map z ↦ (z − `shift`) / `scale`, which only ever makes a test more cautious.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rescaling {
    /// The residents' mean z, if below zero.
    pub shift: f64,
    /// Their standard deviation, if above one.
    pub scale: f64,
}

impl Rescaling {
    /// From held-out residents' z-scores, each with its fish's weight. NaN counts as absent.
    pub fn fit(residents: &[(f64, f64)]) -> Self {
        let present = || residents.iter().filter(|(z, _)| z.is_finite());
        let centre = median(present().map(|(z, _)| *z).collect());
        let spread = SD_PER_MAD * median(present().map(|(z, _)| (z - centre).abs()).collect());
        let kept = || present().filter(|(z, _)| (z - centre).abs() <= OUTLIER * spread.max(1.0));
        let fish: f64 = kept().map(|(_, weight)| weight).sum();
        if fish < 2.0 {
            return Self { shift: 0.0, scale: 1.0 };
        }
        let mean = kept().map(|(z, weight)| weight * z).sum::<f64>() / fish;
        let sd = (kept().map(|(z, weight)| weight * (z - mean).powi(2)).sum::<f64>() / fish).sqrt();
        Self {
            shift: -beyond_noise(-mean, sd / fish.sqrt()),
            scale: 1.0 + beyond_noise(sd - 1.0, (0.5 / fish).sqrt()),
        }
    }

    /// The corrected z-score.
    pub fn apply(self, z: f64) -> f64 {
        (z - self.shift) / self.scale
    }
}

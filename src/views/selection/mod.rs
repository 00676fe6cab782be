//! The selection lab.

mod analyses;
mod checks;
mod estimate;
mod gradients;
mod rejections;
mod replicates;
mod scenario;
mod spread;
mod surface;

use super::Lab;

/// Its views, in teaching order.
pub const LAB: Lab = Lab {
    name: "selection",
    title: "Selection",
    blurb: "Animals that live longer are measured more often. See how that fakes selection, and estimate the real thing.",
    views: &[spread::VIEW, surface::VIEW, gradients::VIEW, rejections::VIEW, estimate::VIEW],
};

//! The hybrids lab.

mod classify;
mod example;
mod parents;
mod power;

use super::Lab;
use crate::{
    figure::{Axis, Color, Format},
    genetics::HybridClass,
};

/// Its views, in teaching order.
pub const LAB: Lab = Lab {
    name: "hybrids",
    title: "Hybrids",
    blurb: "A confident call can still be wrong half the time. Classify hybrids, and learn how far to trust the call.",
    views: &[power::VIEW, classify::VIEW],
};

/// A class as sentences and figures name it, given the names of the `parents`.
fn class_label(class: HybridClass, parents: &[String; 2]) -> String {
    let side = &parents[usize::from(class.ancestry() > 0.5)];
    match class {
        HybridClass::Pure0 | HybridClass::Pure1 => format!("Pure {side}"),
        HybridClass::F1 | HybridClass::F2 => class.name().to_uppercase(),
        HybridClass::Backcross0 | HybridClass::Backcross1 => format!("Backcross to {side}"),
    }
}

/// Warm on the side of parent 0, and cool on that of parent 1.
fn class_color(class: usize) -> Color {
    [Color::Red, Color::Blue, Color::Green, Color::Purple, Color::Orange, Color::Sky]
        [class % HybridClass::COUNT]
}

fn share_axis(title: &str) -> Axis {
    Axis::linear(title).fixed(0.0, 1.0).format(Format::Percent)
}

//! The sampling zeros lab.

mod adjusted;
mod bias;
mod study;
mod table;

use super::{Lab, baseline::TREATMENTS};
use crate::{
    figure::{Axis, Color},
    genetics::Frequencies,
};

/// Its views, in teaching order.
pub const LAB: Lab = Lab {
    name: "zeros",
    title: "Sampling zeros",
    blurb: "An allele that a sample missed is not an allele that the river lacks. See what confusing the two costs.",
    views: &[table::VIEW, bias::VIEW],
};

/// Where `treatment` stands in [`Frequencies::ALL`].
fn place(treatment: Frequencies) -> usize {
    Frequencies::ALL.iter().position(|(listed, ..)| *listed == treatment).unwrap_or(0)
}

/// A row for each of [`Frequencies::ALL`].
fn treatment_axis() -> Axis {
    Axis::categories("", TREATMENTS.map(|treatment| treatment.label))
}

/// The colour of the treatment in that `row`.
fn color(row: usize) -> Color {
    match Frequencies::ALL[row].0 {
        Frequencies::Learned => Color::Blue,
        Frequencies::RannalaMountain => Color::Green,
        Frequencies::PellaMasuda => Color::Purple,
        Frequencies::Titterington | Frequencies::PlugIn => Color::Orange,
        Frequencies::AddOne => Color::Sky,
        Frequencies::AddOneToZeros => Color::Brown,
        Frequencies::BinRare | Frequencies::BinNeighbours => Color::Grey,
        Frequencies::Observed => Color::Red,
    }
}

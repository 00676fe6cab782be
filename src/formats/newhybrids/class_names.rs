//! The names that people and programs give to hybrid classes.

use crate::{formats::simplified, genetics::HybridClass};

/// A class without its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// Either parent.
    Pure,
    /// F1.
    First,
    /// F2.
    Second,
    /// To either parent.
    Backcross,
}

/// What a name such as `pure_wild`, `P0`, `F1.out` or `Bx1` says, if anything.
pub fn generation(name: &str) -> Option<Generation> {
    let name = simplified(name);
    let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    if starts(&["bc", "bx"]) || name.contains("backcross") {
        Some(Generation::Backcross)
    } else if starts(&["pure", "parent", "p0", "p1", "p2"]) {
        Some(Generation::Pure)
    } else if starts(&["f1"]) {
        Some(Generation::First)
    } else {
        starts(&["f2"]).then_some(Generation::Second)
    }
}

/// The class that a header such as `0.500/0.250/0.250/0.000` stands for: one of our names, or else the
/// header itself.
pub(super) fn from_proportions(header: &str) -> Option<&str> {
    let shares: Vec<f64> =
        header.split('/').map(|share| share.replace(',', ".").parse().ok()).collect::<Option<_>>()?;
    let fits = |class: &HybridClass| {
        class.origins().iter().zip(&shares).all(|(own, share)| (own - share).abs() < 0.002)
    };
    (shares.len() == 4).then(|| HybridClass::ALL.into_iter().find(fits).map_or(header, |class| class.name()))
}

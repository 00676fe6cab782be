//! What the lab's simulated views say and draw alike.

use crate::{
    figure::{Axis, Format, Point},
    genetics::{Design, FamilyGroup, Relation},
    stats::moments::{Moments, argmax},
    words::{counted, joined},
};

/// A design for a sentence: "4 families of 10", "40 unrelated fish".
pub fn in_words(design: &Design) -> String {
    let words = |&FamilyGroup { families, size, relation }: &FamilyGroup| match (size, relation) {
        (1, _) => counted(families, "unrelated fish", "unrelated fish"),
        (_, Relation::FullSibs) => format!("{} of {size}", counted(families, "family", "families")),
        (_, Relation::HalfSibs) => {
            format!("{} of {size}", counted(families, "half-sib family", "half-sib families"))
        }
    };
    joined(&design.groups.iter().map(words).collect::<Vec<_>>())
}

/// A design for an axis, where there is little room.
pub fn label(design: &Design) -> String {
    match design.groups[..] {
        [FamilyGroup { families, size: 1, .. }] => format!("{families} unrelated"),
        _ => design.to_string().replace('x', " × ").replace('+', " + "),
    }
}

/// A row for each design.
pub fn design_axis(designs: &[Design]) -> Axis {
    Axis::categories("Families × size", designs.iter().map(label))
}

/// An axis of shares from zero to at least `most`.
pub fn share_axis(title: &str, most: f64) -> Axis {
    Axis::linear(title).range(0.0, most).format(Format::Percent)
}

/// Where the design with the closest kin stands: the one a sentence should speak of.
pub fn most_related(designs: &[Design]) -> usize {
    let loss: Vec<f64> =
        designs.iter().map(|design| design.fish() as f64 / design.kinship().effective_copies()).collect();
    argmax(&loss)
}

/// `point` with two standard errors either side of a `share`.
pub fn with_error(point: Point, share: &Moments) -> Point {
    let margin = 2.0 * share.se();
    // `clamp` keeps the NaN of a single set, which leaves the point without a bar.
    point.within((share.mean() - margin).clamp(0.0, 1.0), (share.mean() + margin).clamp(0.0, 1.0))
}

/// A share and its error in the row of the `design`th design.
pub fn share_in_row(design: usize, share: &Moments) -> Point {
    with_error(Point::new(share.mean(), design as f64), share)
}

/// How to read the error bars of a figure made from so many sets.
pub fn error_bars(sets: usize) -> String {
    if sets == 1 {
        return "From one simulated study, which is too few to show the Monte Carlo error.".to_owned();
    }
    format!(
        "Bars are two Monte Carlo standard errors, over {}.",
        counted(sets, "simulated study", "simulated studies")
    )
}

//! The siblings lab.

mod effective_copies;
mod exclusion;
mod null_shift;
mod null_study;
mod nulls;
mod scenario;
mod self_assignment;
pub(super) mod wording;
mod wrong_families;

use super::Lab;

/// Its views, in teaching order.
pub const LAB: Lab = Lab {
    name: "siblings",
    title: "Siblings",
    blurb: "Forty fish from four families are not forty fish. See what that does to assignment, and repair it.",
    views: &[
        effective_copies::VIEW,
        null_shift::VIEW,
        exclusion::VIEW,
        wrong_families::VIEW,
        self_assignment::VIEW,
        super::inspect::VIEW,
        super::baseline::check::VIEW,
        super::baseline::assign::VIEW,
        super::export_baseline::VIEW,
    ],
};

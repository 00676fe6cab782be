//! The siblings lab.

use super::Lab;

/// Its views, in teaching order.
pub const LAB: Lab = Lab {
    name: "siblings",
    title: "Siblings",
    blurb: "Forty fish from four families are not forty fish. See what that does to assignment, and repair it.",
    views: &[
        // One view a line.
    ],
};

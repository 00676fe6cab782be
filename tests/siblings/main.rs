//! The siblings lab: its published figures, its nulls and its simulated views.

mod saddlepoint;

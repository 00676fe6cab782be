//! The siblings lab: its published figures, its nulls and its simulated views.

mod calibration;
mod fixture;
mod published_figures;
mod published_nulls;
mod saddlepoint;
mod simulate;
mod views;

use riffle::views::{Input, Report};

/// Runs a view with parameters written as in a link.
fn run(view: &str, query: &str) -> riffle::Result<Report> {
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    riffle::views::run(view, &pairs.map(|(name, value)| (name, value.into())).collect::<Vec<(_, Input)>>())
}

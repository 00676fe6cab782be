//! Stock proportions, and the diagnostics of their chains.

mod calibration;
mod chains;
mod estimate;
mod integration;
mod real_data;
mod simulated;

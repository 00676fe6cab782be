//! Scoring, self-assignment and the predictive null.

mod brute_force;
mod calibration;
mod exclusion;
mod real_data;
#[path = "../support/shape.rs"]
mod shape;
mod study;
mod views;

//! Finding families and duplicated samples.

mod calibration;
mod duplicates;
mod families;
mod real_data;
#[path = "../support/shape.rs"]
mod shape;
mod study;
mod views;

//! Finding families and duplicated samples.

mod calibration;
mod duplicates;
mod families;
mod real_data;
mod study;
mod views;

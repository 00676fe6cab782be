//! The hybrids lab: the classifier, panel trials, their scoring, the files and the views.

mod brute_force;
mod calibration;
mod classifier;
mod files;
mod fixture;
mod real_data;
mod study;
mod views;

//! The selection lab.

mod calibration;

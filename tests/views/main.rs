//! What every view must do, and the framework they share.

mod every_view;
mod figures;
mod parameters;
mod random_settings;
mod tables;

//! What every view must do, and the framework they share.

mod every_view;
mod figures;
mod imports;
mod parameters;
mod random_settings;
mod tables;

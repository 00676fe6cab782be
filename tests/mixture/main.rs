//! Stock proportions, and the diagnostics of their chains.

mod chains;

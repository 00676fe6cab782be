//! A view answers one question: parameters in; a sentence, tables and figures out.
//!
//! Each is declared once, as a [`View`]. The form, the link, the element's attributes, validation,
//! the TypeScript types and the reference docs all derive from that declaration.

pub mod baseline;
pub mod cache;
pub mod data;
mod export_baseline;
pub mod hybrids;
mod inspect;
mod job;
pub mod mixtures;
mod parameter;
mod report;
mod runner;
pub mod selection;
pub mod siblings;
mod table;
mod values;
mod view;
mod zeros;

pub use job::{Job, Step};
pub use parameter::{Choice, Kind, Limits, Parameter, SEED};
pub use report::{Download, Report};
pub use runner::{Offer, Runner};
pub use table::{Cell, Column, Table};
pub use values::{File, Input, Parameters, Value, join_list, split_list};
pub use view::{Example, Lab, Preset, View};

pub use crate::work::Task;
use crate::{Error, Result};

/// Every lab, in the order of the site's menu.
pub const LABS: &[Lab] = &[siblings::LAB, selection::LAB, mixtures::LAB, zeros::LAB, hybrids::LAB];

/// Every view of every lab.
pub fn all() -> impl Iterator<Item = &'static View> {
    LABS.iter().flat_map(|lab| lab.views)
}

/// The view called `name`.
pub fn find(name: &str) -> Result<&'static View> {
    all().find(|view| view.name == name).ok_or_else(|| {
        let names: Vec<_> = all().map(|view| view.name).collect();
        Error::new(format!("There is no view \"{name}\". The views are {}.", names.join(", "))).at("view")
    })
}

/// Runs a view to its end on this thread. Parameters that are left out take their defaults.
pub fn run(view: &str, inputs: &[(&str, Input)]) -> Result<Report> {
    let view = find(view)?;
    let mut job = Job::new(view, Parameters::resolve(view, inputs)?);
    loop {
        if let Step::Done(report) = job.step() {
            return report;
        }
    }
}

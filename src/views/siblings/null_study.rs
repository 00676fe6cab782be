//! The designs and nulls that `exclusion` and `null-shift` compare.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::{
    nulls::{Null, published_tables},
    scenario::Scenario,
};
use crate::{Result, assignment::published_nulls::PublishedNulls, genetics::Design, views::Parameters};

#[derive(Serialize, Deserialize)]
pub struct NullStudy {
    pub scenario: Scenario,
    pub designs: Vec<Design>,
    pub nulls: Vec<Null>,
    /// Each worker fills its own as it goes.
    #[serde(skip)]
    published: OnceCell<Vec<PublishedNulls>>,
}

impl NullStudy {
    pub fn new(parameters: &Parameters, designs: Vec<Design>) -> Result<Self> {
        let scenario = Scenario::new(parameters, &designs)?;
        Ok(Self { scenario, designs, nulls: Null::chosen(parameters), published: OnceCell::new() })
    }

    /// Each design with its published nulls.
    pub fn each_design(&self) -> impl Iterator<Item = (&Design, &PublishedNulls)> {
        self.designs
            .iter()
            .zip(self.published.get_or_init(|| published_tables(&self.scenario, &self.designs)))
    }
}

//! The families of the baseline: as given, found from the genotypes, or ignored.

use serde::{Deserialize, Serialize};

use super::Data;
use crate::{
    Result,
    formats::{
        Family,
        pedigree::{Pedigree, kinship},
    },
    genetics::{Baseline, Kinship, Panel},
    kinship::families::{Inquiry, Search},
    views::{Choice, Kind, Parameter, Parameters, Runner, Task},
};

/// Where the baseline's families come from.
pub const FAMILIES: Parameter = Parameter::new(
    "families",
    "Families",
    "auto",
    Kind::File(&[
        Choice::new("auto", "The file's, or else find them"),
        Choice::new("find", "Find them from the genotypes"),
        Choice::new("none", "All fish are unrelated"),
    ]),
)
.main()
.help("Or a file: COLONY's BestConfig, BestCluster or BestFSFamily, or a table of identifiers with families or parents.");

/// How the families in use were settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kin {
    /// Every fish counts as unrelated.
    Ignored,
    /// From the genotypes.
    Found,
    /// By the baseline's file, or a file of families.
    Supplied,
}

/// Gives each source of a baseline of unrelated fish its kinship.
pub(super) async fn apply(data: &mut Data, parameters: &Parameters, runner: &Runner) -> Result<()> {
    data.kin = if let Some(file) = parameters.file(&FAMILIES) {
        let mut fish: Vec<_> = data.sources.iter_mut().flat_map(|source| &mut source.fish).collect();
        let notices = Pedigree::read(&file.bytes).and_then(|pedigree| pedigree.apply(&mut fish));
        data.notices.extend(notices.map_err(|error| error.at(FAMILIES.name))?);
        Kin::Supplied
    } else {
        match parameters.text(&FAMILIES) {
            "none" => return Ok(()),
            "auto" if data.fish().any(|fish| fish.family.is_known()) => Kin::Supplied,
            _ => Kin::Found,
        }
    };
    let kinships = match data.kin {
        Kin::Found => find_families(&data.baseline, runner).await,
        _ => data.sources.iter().map(|source| kinship(&source.fish)).collect(),
    };
    for ((source, labels), kinship) in data.baseline.sources.iter_mut().zip(&mut data.sources).zip(kinships) {
        if data.kin == Kin::Found {
            for (fish, family) in labels.fish.iter_mut().zip(&kinship.family) {
                fish.family = Family { name: format!("{}-{}", labels.name, family + 1), ..Family::default() };
            }
        }
        source.kinship = kinship;
    }
    Ok(())
}

/// [`crate::kinship::families::find`], shared among the workers.
pub async fn find_families(baseline: &Baseline, runner: &Runner) -> Vec<Kinship> {
    runner.stage("Finding families", 0.0..0.0).await;
    let mut search = Search::new(baseline);
    let task = FindFamilies(search.panel().clone());
    while let Some(inquiries) = search.next_round() {
        search.accept(runner.round(&task, inquiries).await);
    }
    search.finish()
}

#[derive(Serialize, Deserialize)]
struct FindFamilies(Panel);

impl Task for FindFamilies {
    type Input = Inquiry;
    type Output = (usize, Kinship);

    fn run(&self, inquiry: Inquiry) -> Self::Output {
        inquiry.answer(&self.0)
    }
}

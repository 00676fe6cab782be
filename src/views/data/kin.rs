//! The families of the baseline: as given, found from the genotypes, or ignored.

use super::Data;
use crate::{
    Error, Result,
    formats::{
        Family,
        pedigree::{Pedigree, kinship},
    },
    genetics::Kinship,
    kinship::families::{MOST_FISH, find_on},
    views::{Choice, Kind, Parameter, Parameters, Runner},
    words::{counted, grouped, quoted},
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

impl Kin {
    /// As tables write it.
    pub fn name(self) -> &'static str {
        ["ignored", "found", "supplied"][self as usize]
    }
}

impl Data {
    /// Sentences for a methods paragraph on duplicates and on families that were found, each with a
    /// space after it.
    pub fn kin_methods(&self) -> String {
        let mut methods = String::new();
        if !self.duplicates.is_empty() {
            let count = counted(self.duplicates.len(), "duplicated sample", "duplicated samples");
            methods = format!(
                "This excludes {count}, identified by likelihood ratio against full siblings and unrelated fish. "
            );
        }
        if self.kin == Kin::Found {
            methods.push_str(
                "Full-sib families were inferred within each source by their likelihood summed over parental genotypes \
                 (Wang 2004), and half siblings from pairwise likelihoods (Thompson 1975). ",
            );
        }
        methods
    }
}

/// Gives each source of a baseline of unrelated fish its kinship.
pub(super) async fn apply(data: &mut Data, parameters: &Parameters, runner: &Runner) -> Result<()> {
    let file = parameters.file(&FAMILIES);
    if let Some(file) = file {
        let mut fish: Vec<_> = data.sources.iter_mut().flat_map(|source| &mut source.fish).collect();
        let notices = Pedigree::read(&file.bytes).and_then(|pedigree| pedigree.apply(&mut fish));
        data.notices.extend(notices.map_err(|error| error.at(FAMILIES.name))?);
    }
    if file.is_some() || data.fish().any(|fish| fish.family.is_known()) {
        data.supplied = Some(data.sources.iter().map(|source| kinship(&source.fish)).collect());
    }
    let choice = if file.is_some() { "auto" } else { parameters.text(&FAMILIES) };
    let kinships;
    (data.kin, kinships) = match (choice, &data.supplied) {
        ("none", _) => return Ok(()),
        ("auto", Some(supplied)) => (Kin::Supplied, supplied.clone()),
        _ => (Kin::Found, find_families(data, runner).await?),
    };
    data.baseline.sources.iter_mut().zip(kinships).for_each(|(source, kinship)| source.kinship = kinship);
    if data.kin == Kin::Found {
        announce(data);
    }
    Ok(())
}

/// Names each fish's family after the one found for it, and says how many there are.
fn announce(data: &mut Data) {
    let mut sizes = Vec::new();
    for (source, labels) in data.baseline.sources.iter().zip(&mut data.sources) {
        sizes.extend(source.kinship.members().iter().map(Vec::len).filter(|&size| size > 1));
        for (fish, family) in labels.fish.iter_mut().zip(&source.kinship.family) {
            fish.family = Family { name: format!("{}:{}", labels.name, family + 1), ..Family::default() };
        }
    }
    data.notices.push(match sizes.len() {
        0 => "Found no full siblings in the baseline's genotypes.".to_owned(),
        families => format!(
            "Found {} in the baseline's genotypes, holding {} of its {} fish.",
            counted(families, "full-sib family", "full-sib families"),
            grouped(sizes.iter().sum()),
            grouped(data.fish().count())
        ),
    });
}

/// [`crate::kinship::families::find`], shared among the workers.
///
/// # Errors
/// If a source has more than [`MOST_FISH`].
pub async fn find_families(data: &Data, runner: &Runner) -> Result<Vec<Kinship>> {
    if let Some(source) = data.sources.iter().find(|source| source.fish.len() > MOST_FISH) {
        let (name, most) = (quoted(&source.name), grouped(MOST_FISH));
        let message = format!(
            "{name} has more than {most} fish, which is the most that Riffle finds families among. Split it, give a file in `families`, or set that to \"none\"."
        );
        return Err(Error::new(message).at(FAMILIES.name));
    }
    runner.stage("Finding families", 0.1..0.3).await;
    Ok(find_on(runner, &data.baseline).await)
}

//! Which calls change when the baseline's families are ignored, found or supplied.

use super::{Assignment, estimates_prior, origins::Origins, test_fish};
use crate::{
    assignment::exclusion::Scope,
    figure::Format,
    genetics::Kinship,
    views::{
        Choice, Column, Kind, Parameter, Parameters, Runner, Table,
        baseline::identity_columns,
        data::{Data, Kin, find_families},
    },
    words::counted,
};

pub const COMPARE: Parameter = Parameter::new(
    "compare_families",
    "Compare with other families",
    "auto",
    Kind::Choice(&[Choice::new("auto", "Unless the job is large"), Choice::new("always", "Always"), Choice::new("never", "Never")]),
)
.help("Assigns every fish again with the families ignored, found or as supplied, and lists the calls that change.");

/// A job is large beyond this many fish times loci times sources.
const LARGE: f64 = 3e7;

/// The mixture's fish under other families than those in use.
pub struct Alternative {
    kin: Kin,
    effective_copies: f64,
    origins: Origins,
    any_source: Vec<f64>,
}

/// Assigns and tests the mixture again with each other way to settle the families.
pub async fn alternatives(data: &Data, parameters: &Parameters, runner: &Runner) -> Vec<Alternative> {
    let fish = data.fish().count() + data.mixture.fish.len();
    let is_large = fish as f64 * data.loci.len() as f64 * data.sources.len() as f64 > LARGE;
    let is_wanted = [!is_large && data.kin != Kin::Ignored, true, false][parameters.chosen(&COMPARE)];
    let mut alternatives = Vec::new();
    for kin in
        [Kin::Ignored, Kin::Found, Kin::Supplied].into_iter().filter(|&kin| is_wanted && kin != data.kin)
    {
        let kinships = match kin {
            Kin::Ignored => {
                Some(data.sources.iter().map(|source| Kinship::unrelated(source.fish.len())).collect())
            }
            Kin::Found => find_families(data, runner).await.ok(),
            Kin::Supplied => data.supplied.clone(),
        };
        let Some(kinships) = kinships else { continue };
        let effective_copies = kinships.iter().map(Kinship::effective_copies).sum();
        let mut baseline = data.baseline.clone();
        baseline.sources.iter_mut().zip(kinships).for_each(|(source, kinship)| source.kinship = kinship);
        let (_, tests) = test_fish(data, &baseline, Scope::Best, parameters, runner).await;
        let origins = Origins::new(data, &tests.scores, estimates_prior(parameters));
        alternatives.push(Alternative { kin, effective_copies, origins, any_source: tests.any_source });
    }
    alternatives
}

/// What is concluded of one fish.
#[derive(Clone, Copy, PartialEq)]
struct Verdict {
    /// Its best source, if that reaches the threshold.
    source: Option<usize>,
    is_excluded: bool,
}

/// The verdicts under the families in use, and then under each alternative.
pub struct Comparison<'a> {
    assignment: &'a Assignment<'a>,
    cases: Vec<(Kin, f64, Vec<Verdict>)>,
}

impl<'a> Comparison<'a> {
    pub fn new(assignment: &'a Assignment, alternatives: &[Alternative]) -> Self {
        let Assignment { data, origins, tests, threshold, alpha, .. } = assignment;
        let verdicts = |origins: &Origins, any_source: &[f64]| {
            let fish = origins.fish.iter().zip(any_source).map(|(origin, p_value)| Verdict {
                source: origin
                    .map(|origin| origin.source)
                    .filter(|best| best.probability >= *threshold)
                    .map(|best| best.index),
                is_excluded: p_value < alpha,
            });
            fish.collect()
        };
        let copies = data.baseline.sources.iter().map(|source| source.kinship.effective_copies()).sum();
        let mut cases = vec![(data.kin, copies, verdicts(origins, &tests.any_source))];
        cases.extend(
            alternatives.iter().map(|other| {
                (other.kin, other.effective_copies, verdicts(&other.origins, &other.any_source))
            }),
        );
        Self { assignment, cases }
    }

    /// The fish whose verdict in any of `cases` differs from that under the families in use.
    fn changed(&self, cases: &[(Kin, f64, Vec<Verdict>)]) -> Vec<usize> {
        let in_use = &self.cases[0].2;
        (0..in_use.len()).filter(|&fish| cases.iter().any(|case| case.2[fish] != in_use[fish])).collect()
    }

    /// A sentence to follow others, if ignoring the families changes anything.
    pub fn sentence(&self) -> String {
        let ignored = self.cases.chunks(1).find(|case| case[0].0 == Kin::Ignored);
        match ignored.map_or(0, |case| self.changed(case).len()) {
            0 => String::new(),
            count => {
                format!(" Ignoring the baseline's families would change {}.", counted(count, "call", "calls"))
            }
        }
    }

    pub fn tables(&self) -> [Table; 2] {
        let columns = ["families", "in_use", "effective_copies", "assigned", "excluded", "changed_calls"];
        let mut totals =
            Table::new("family_comparison", "With families ignored, found or supplied", &columns);
        let (Assignment { data, fish, .. }, changed) = (self.assignment, self.changed(&self.cases));
        let mut columns = identity_columns(&changed.iter().map(|&index| fish[index]).collect::<Vec<_>>(), 1);
        for case @ (kin, copies, verdicts) in &self.cases {
            totals.push(&[
                kin.name().into(),
                (*kin == data.kin).into(),
                (*copies).into(),
                verdicts.iter().filter(|verdict| verdict.source.is_some()).count().into(),
                verdicts.iter().filter(|verdict| verdict.is_excluded).count().into(),
                self.changed(std::slice::from_ref(case)).len().into(),
            ]);
            let verdicts = || changed.iter().map(|&fish| verdicts[fish]);
            let sources = verdicts().map(|verdict| verdict.source.map(|source| &data.sources[source].name));
            columns.push(Column::new(&format!("source_if_{}", kin.name()), sources));
            columns.push(Column::new(
                &format!("excluded_if_{}", kin.name()),
                verdicts().map(|verdict| verdict.is_excluded),
            ));
        }
        [
            totals.format(&["effective_copies"], Format::Fixed(0)),
            Table::of("changed_calls", "Calls that depend on the families", columns),
        ]
    }
}

//! From the user's reference fish to the pairs of parents to try.

use super::{
    FARMED, IN_TURN, REFERENCES, WILD,
    study::{Parents, Plan},
};
use crate::{
    Error, Result,
    formats::{GenotypeFile, pedigree::kinship},
    genetics::{
        HybridClass::{Pure0, Pure1},
        Source,
    },
    hybrids::{
        Label,
        trial::{FEWEST_PARENTS, References},
    },
    views::{Parameters, Runner, data, hybrids::parents},
    words::{counted, listed},
};

/// A file with references of both parents.
pub struct Labelled {
    file: GenotypeFile,
    labels: Vec<Label>,
}

pub fn read(parameters: &Parameters, runner: &Runner) -> Result<Labelled> {
    let mut file = data::prepare(parameters, runner, &REFERENCES)?;
    let mut labels =
        parents::label(&mut file, parameters, runner, true).map_err(|error| error.at(REFERENCES.name))?;
    if parents::fish_of(&labels, Pure1).is_empty() {
        let others = labels
            .iter_mut()
            .zip(&file.fish)
            .filter(|(label, fish)| label.class.is_none() && !fish.is_mixture);
        others.for_each(|(label, _)| *label = Label::reference(Pure1));
    }
    for (class, parent) in [(Pure0, FARMED), (Pure1, WILD)] {
        if parents::fish_of(&labels, class).is_empty() {
            return Err(Error::new(format!("Choose the populations of `{}`.", parent.name)).at(parent.name));
        }
    }
    Ok(Labelled { file, labels })
}

impl Labelled {
    pub async fn plan(mut self, parameters: &Parameters, runner: &Runner) -> Result<Plan> {
        if parameters.text(&data::DUPLICATES) == "once" {
            self.count_once(runner).await;
        }
        let [first_name, second_name] = parents::names(&self.file, &self.labels);
        let [first, second] = [Pure0, Pure1].map(|class| parents::fish_of(&self.labels, class));
        let mut others = parents::by_population(&self.file, &second);
        if !parameters.is_on(&IN_TURN) || others.len() == 1 {
            others = vec![(second_name, second)];
        }
        let (first, others) =
            (self.source(&first), others.into_iter().map(|(name, fish)| (name, self.source(&fish))));
        let (others, small): (Vec<_>, Vec<_>) = others.partition(|(_, fish)| References::can_split(fish));
        let (mut file, fewest) = (self.file, 2 * FEWEST_PARENTS);
        if !References::can_split(&first) || others.is_empty() {
            let parent = if others.is_empty() { WILD.name } else { FARMED.name };
            let message =
                format!("`{parent}` needs at least {fewest} unrelated fish, so that some can be held out.");
            return Err(Error::new(message).at(parent));
        } else if !small.is_empty() {
            let names = listed(small.iter().map(|(name, _)| name));
            file.notices.push(format!("Not tried, with fewer than {fewest} unrelated fish: {names}."));
        }
        let largest = others.iter().map(|(_, fish)| fish.genotypes.len()).max().unwrap_or(0);
        Ok(Plan {
            panel: file.panel(),
            loci: file.loci.into_iter().map(|locus| locus.name).collect(),
            pairs: others.iter().map(|(name, _)| [first_name.clone(), name.clone()]).collect(),
            most_fish: first.genotypes.len() + largest,
            parents: Box::new(move |pair| {
                Parents::Given(References([first.clone(), others[pair].1.clone()]))
            }),
            notices: file.notices,
        })
    }

    /// A fish on both sides of a split would not be held out at all.
    async fn count_once(&mut self, runner: &Runner) {
        let groups = parents::by_population(
            &self.file,
            &[Pure0, Pure1].map(|class| parents::fish_of(&self.labels, class)).concat(),
        );
        let genotypes: Vec<_> =
            groups.iter().map(|(_, fish)| self.file.genotypes.select(fish.iter().copied())).collect();
        let found =
            data::find_duplicates(&self.file.panel(), &genotypes.iter().collect::<Vec<_>>(), runner).await;
        let copies: Vec<usize> =
            found.iter().map(|found| groups[found.copy.group].1[found.copy.fish]).collect();
        copies.iter().for_each(|&fish| self.labels[fish] = Label::UNKNOWN);
        if !copies.is_empty() {
            let count = counted(copies.len(), "duplicated sample", "duplicated samples");
            let names = listed(copies.iter().map(|&fish| &self.file.fish[fish].id));
            self.file.notices.push(format!("Left out {count}: {names}."));
        }
    }

    /// Some of the fish, with the families that the file names.
    fn source(&self, fish: &[usize]) -> Source {
        let labels: Vec<_> = fish.iter().map(|&index| self.file.fish[index].clone()).collect();
        Source { genotypes: self.file.genotypes.select(fish.iter().copied()), kinship: kinship(&labels) }
    }
}

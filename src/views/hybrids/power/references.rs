//! From the user's reference fish to the pairs of parents to try.

use super::{
    FARMED, IN_TURN, REFERENCES, WILD,
    study::{Parents, Plan},
};
use crate::{
    Error, Result,
    formats::{GenotypeFile, pedigree::kinship, words::listed},
    genetics::{
        HybridClass::{Pure0, Pure1},
        Source,
    },
    hybrids::{
        Label,
        trial::{FEWEST_PARENTS, References},
    },
    views::{Parameters, Runner, data, hybrids::parents},
};

pub async fn plan(parameters: &Parameters, runner: &Runner) -> Result<Plan> {
    runner.stage("Reading the references", 0.0..0.0).await;
    let mut file = data::prepare(parameters, runner, &REFERENCES)?;
    let mut labels = parents::label(&mut file, parameters, runner, true)?;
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

    let [first_name, second_name] = parents::names(&file, &labels);
    let (first, second) = (parents::fish_of(&labels, Pure0), parents::fish_of(&labels, Pure1));
    let populations = parents::populations_of(&file, &labels, Pure1);
    let mut others = vec![(second_name, second.clone())];
    if parameters.is_on(&IN_TURN) && populations.len() > 1 {
        others = populations.iter().map(|name| (name.clone(), Vec::new())).collect();
        for fish in second {
            others[populations.find(&file.fish[fish].population).unwrap_or(0)].1.push(fish);
        }
    }
    let first = source(&file, &first);
    let (others, small): (Vec<_>, Vec<_>) = others
        .into_iter()
        .map(|(name, fish)| (name, source(&file, &fish)))
        .partition(|(_, fish)| References::can_split(fish));
    let fewest = 2 * FEWEST_PARENTS;
    if !References::can_split(&first) || others.is_empty() {
        let parent = if others.is_empty() { WILD.name } else { FARMED.name };
        return Err(Error::new(format!(
            "`{parent}` needs at least {fewest} unrelated fish, so that some can be held out."
        ))
        .at(parent));
    } else if !small.is_empty() {
        let names = listed(small.iter().map(|(name, _)| name));
        file.notices.push(format!("Not tried, with fewer than {fewest} unrelated fish: {names}."));
    }
    Ok(Plan {
        panel: file.panel(),
        loci: file.loci.into_iter().map(|locus| locus.name).collect(),
        pairs: others.iter().map(|(name, _)| [first_name.clone(), name.clone()]).collect(),
        most_fish: first.genotypes.len()
            + others.iter().map(|(_, fish)| fish.genotypes.len()).max().unwrap_or(0),
        parents: Box::new(move |pair| Parents::Given(References([first.clone(), others[pair].1.clone()]))),
        notices: file.notices,
    })
}

/// Some of a file's fish, with the families that it names.
fn source(file: &GenotypeFile, fish: &[usize]) -> Source {
    let labels: Vec<_> = fish.iter().map(|&index| file.fish[index].clone()).collect();
    Source { genotypes: file.genotypes.select(fish.iter().copied()), kinship: kinship(&labels) }
}

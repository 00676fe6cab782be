//! Which of a user's fish are references, and of what.

use crate::{
    Error, Result,
    formats::{Fish, GenotypeFile, NameIndex, Names, newhybrids},
    genetics::HybridClass,
    hybrids::Label,
    views::{Kind, Parameter, Parameters, Runner},
    words::{choices, quoted},
};

pub const PARENT_0: Parameter = Parameter::new("parent0", "Populations of parent 0", "", Kind::Texts).main();
pub const PARENT_1: Parameter = Parameter::new("parent1", "Populations of parent 1", "", Kind::Texts).main();
const PARENTS: [Parameter; 2] = [PARENT_0, PARENT_1];
const PURE: [HybridClass; 2] = [HybridClass::Pure0, HybridClass::Pure1];

/// A label for each fish. The user's choice of populations comes first, then the options of a NewHybrids
/// file. Without those, if `may_guess`, a file's reference fish are the parents where they form two groups.
pub fn label(
    file: &mut GenotypeFile,
    parameters: &Parameters,
    runner: &Runner,
    may_guess: bool,
) -> Result<Vec<Label>> {
    let populations: Names = file.fish.iter().map(|fish| &fish.population).collect();
    PARENTS.iter().for_each(|parent| runner.offer(parent, populations.to_vec(), Vec::new()));
    let chosen = chosen(&populations, parameters)?;
    let choice = |fish: &Fish| chosen[populations.find(&fish.population)?];
    let mut labels = file.fish.iter().map(|fish| flagged(file, fish)).collect::<Result<Vec<_>>>()?;

    let is_open = |class: &HybridClass| !chosen.contains(&Some(*class));
    let may_guess = may_guess && PURE.iter().any(is_open) && labels.iter().all(|label| label.class.is_none());
    if let Some((group, names)) = two_groups(&file.fish).filter(|_| may_guess) {
        let guess = |fish: &Fish| (!fish.is_mixture).then(|| PURE[usize::from(group(fish) != &names[0])]);
        // A guess at one parent stands only while the user agrees with it about the other.
        if file.fish.iter().all(|fish| choice(fish).is_none() || choice(fish) == guess(fish)) {
            labels =
                file.fish.iter().map(|fish| guess(fish).map_or(Label::UNKNOWN, Label::reference)).collect();
            let taken = PURE.into_iter().filter(is_open).map(|class| {
                format!("{} was taken for parent {}.", quoted(&names[class as usize]), class as usize)
            });
            file.notices
                .push(taken.collect::<Vec<_>>().join(" ") + " Set `parent0` and `parent1` to choose others.");
        }
    }
    for (label, fish) in labels.iter_mut().zip(&file.fish) {
        match choice(fish) {
            Some(class) if label.class != Some(class) => *label = Label::reference(class),
            None if label.class.is_some_and(|class| !is_open(&class)) => *label = Label::UNKNOWN,
            _ => {}
        }
    }
    for (parent, class) in PARENTS.iter().zip(PURE) {
        runner.offer(parent, populations.to_vec(), populations_of(file, &labels, class).into_vec());
    }
    Ok(labels)
}

/// The parent that the user put each of the `populations` in.
fn chosen(populations: &Names, parameters: &Parameters) -> Result<Vec<Option<HybridClass>>> {
    let (index, mut chosen) = (NameIndex::new(populations.iter()), vec![None; populations.len()]);
    for (parent, class) in PARENTS.iter().zip(PURE) {
        for name in parameters.texts(parent) {
            let refuse = |fault: &str| {
                Error::new(format!("`{}` names {}, {fault}.", parent.name, quoted(name))).at(parent.name)
            };
            let unknown = || {
                refuse(&format!("but there is no such population. Choose {}", choices(populations.iter())))
            };
            if chosen[index.find(name).ok_or_else(unknown)?].replace(class) == Some(class.mirrored()) {
                return Err(refuse("which is in `parent0` too"));
            }
        }
    }
    Ok(chosen)
}

fn flagged(file: &GenotypeFile, fish: &Fish) -> Result<Label> {
    let known = newhybrids::known(file, fish);
    let class = known.class.map(|number| {
        HybridClass::ALL.get(number).copied().ok_or_else(|| {
            Error::new(format!(
                "Fish {} has the option z{number}, but the classes are z0 to z5.",
                quoted(&fish.id)
            ))
        })
    });
    Ok(Label { class: class.transpose()?, is_in_mixture: !known.is_separate })
}

type Grouping = fn(&Fish) -> &String;

/// The population or the reporting unit, whichever parts the reference fish in two, and the two names.
fn two_groups(fish: &[Fish]) -> Option<(Grouping, Names)> {
    let groupings: [Grouping; 2] = [|fish| &fish.population, |fish| &fish.unit];
    groupings.into_iter().find_map(|group| {
        let names: Names = fish.iter().filter(|fish| !fish.is_mixture).map(group).collect();
        (names.len() == 2 && names.find("").is_none()).then_some((group, names))
    })
}

/// The fish whose label is `class`.
pub fn fish_of(labels: &[Label], class: HybridClass) -> Vec<usize> {
    (0..labels.len()).filter(|&fish| labels[fish].class == Some(class)).collect()
}

/// Some `fish` under the names of their populations.
pub fn by_population(file: &GenotypeFile, fish: &[usize]) -> Vec<(String, Vec<usize>)> {
    let (mut names, mut members) = (Names::default(), Vec::new());
    for &fish in fish {
        let population = names.add(&file.fish[fish].population);
        members.resize(names.len(), Vec::new());
        members[population].push(fish);
    }
    names.into_vec().into_iter().zip(members).collect()
}

fn populations_of(file: &GenotypeFile, labels: &[Label], class: HybridClass) -> Names {
    fish_of(labels, class).into_iter().map(|fish| &file.fish[fish].population).collect()
}

/// What to call each parent: by its one population or reporting unit, or else by its number.
pub fn names(file: &GenotypeFile, labels: &[Label]) -> [String; 2] {
    let names = PURE.map(|class| {
        let units: Names = fish_of(labels, class).into_iter().map(|fish| &file.fish[fish].unit).collect();
        match (&populations_of(file, labels, class)[..], &units[..]) {
            ([only], _) | (_, [only]) if !only.is_empty() && only != class.name() => only.clone(),
            _ => format!("parent {}", class as usize),
        }
    });
    if names[0] == names[1] { ["parent 0", "parent 1"].map(String::from) } else { names }
}

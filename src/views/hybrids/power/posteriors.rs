//! Scoring the posteriors of another analysis against the true classes.

use super::{
    CLASS_NAMES, CLASSES, POSTERIORS,
    results::{Class, Estimate, Group, Method, Scored},
    study::MOST_GROUPS,
};
use crate::{
    Error, Result,
    formats::{
        NameIndex, Names,
        newhybrids::{Generation, Posteriors, ScoredFish, generation},
    },
    genetics::HybridClass,
    hybrids::Tally,
    stats::moments::order,
    views::{File, Parameters, Runner, hybrids::class_label},
};
use crate::{
    formats::text,
    words::{choices, counted, listed, quoted},
};

pub fn score(file: &File, parameters: &Parameters, runner: &Runner) -> Result<Scored> {
    if !text::READS_ALL {
        return Err(text::left_out("posteriors"));
    }
    let mut posteriors = Posteriors::read(&file.bytes).map_err(|error| error.at(POSTERIORS.name))?;
    if let Some(list) = parameters.file(&CLASSES) {
        posteriors.set_truth(&list.bytes).map_err(|error| error.at(CLASSES.name))?;
    }
    let mut scored = Scored::default();
    leave_out(&mut posteriors.fish, &mut scored)?;
    let truths: Names = posteriors.fish.iter().map(|fish| &fish.truth).collect();
    let matched = match_classes(&posteriors, &truths, parameters, runner, &mut scored.notices)?;
    let is_pure: Vec<bool> =
        posteriors.classes.iter().map(|name| generation(name) == Some(Generation::Pure)).collect();
    if !is_pure.contains(&true) {
        scored
            .notices
            .push("No class has a name that starts with \"pure\", so all count as hybrids.".to_owned());
    }

    let (mut keys, mut tallies) = (Names::default(), Vec::new());
    for fish in &posteriors.fish {
        let group = keys.add(&format!("{}\n{}", fish.population, fish.loci));
        if group == MOST_GROUPS {
            return Err(Error::new("Populations times panel sizes can be at most 200.").at(POSTERIORS.name));
        } else if group == tallies.len() {
            tallies.push((fish, Tally::new(&is_pure)));
        }
        let truth = matched[truths.find(&fish.truth).unwrap_or(0)];
        tallies[group].1.add(truth, fish.probabilities.as_deref().unwrap_or_default());
    }
    let label = |name: &String| match HybridClass::ALL.into_iter().find(|class| class.name() == name) {
        Some(class) => class_label(class, &["parent 0", "parent 1"].map(String::from)),
        None => name.clone(),
    };
    // Populations stay in the order of the file, and each one's panels rise.
    let populations: Names = tallies.iter().map(|(fish, _)| &fish.population).collect();
    let place = |fish: &ScoredFish| {
        1e9 * populations.find(&fish.population).unwrap_or(0) as f64 + fish.loci.parse().unwrap_or(0.0)
    };
    for index in order(&tallies.iter().map(|(fish, _)| place(fish)).collect::<Vec<_>>()) {
        let (fish, tally) = &tallies[index];
        let fault =
            |_| Error::new(format!("{} is not a number of loci.", quoted(&fish.loci))).at(POSTERIORS.name);
        scored.groups.push(Group {
            population: fish.population.clone(),
            loci: (!fish.loci.is_empty()).then(|| fish.loci.parse().map_err(fault)).transpose()?,
            labels: posteriors.classes.iter().map(label).collect(),
            estimates: vec![Estimate::new(Method::HeldOut, [tally].into_iter())],
        });
    }
    scored.classes = posteriors
        .classes
        .iter()
        .zip(is_pure)
        .map(|(name, is_pure)| Class { name: name.clone(), is_pure })
        .collect();
    Ok(scored)
}

/// Drops the fish that the analysis failed on, and those of no known class.
fn leave_out(fish: &mut Vec<ScoredFish>, scored: &mut Scored) -> Result<()> {
    let named = |(index, fish): (usize, &ScoredFish)| match fish.name.as_str() {
        "" => format!("row {}", index + 1),
        name => name.to_owned(),
    };
    scored.failed =
        fish.iter().enumerate().filter(|(_, fish)| fish.probabilities.is_none()).map(named).collect();
    let failure = (!scored.failed.is_empty()).then(|| {
        let (count, names) = (counted(scored.failed.len(), "fish", "fish"), listed(&scored.failed));
        format!("The analysis failed for {count}, whose probabilities are not numbers. They are never assigned: {names}.")
    });
    fish.retain(|fish| fish.probabilities.is_some());
    let analysed = fish.len();
    fish.retain(|fish| !fish.truth.is_empty());
    if analysed == 0 {
        return Err(Error::new(failure.unwrap_or_default()).at(POSTERIORS.name));
    } else if fish.is_empty() {
        let request = "The posteriors come without true classes. Give a list of them in `classes`.";
        return Err(
            Error::new(format!("{request} {}", failure.unwrap_or_default()).trim_end()).at(CLASSES.name)
        );
    }
    scored.notices.extend(failure);
    if fish.len() < analysed {
        scored
            .notices
            .push(format!("Left out {} with no true class.", counted(analysed - fish.len(), "fish", "fish")));
    }
    Ok(())
}

/// The inferred class that each true class stands for: as the user says, else by its name, else the one
/// of its generation to which its fish are most often assigned.
fn match_classes(
    posteriors: &Posteriors,
    truths: &Names,
    parameters: &Parameters,
    runner: &Runner,
    notices: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let (classes, index) = (&posteriors.classes, NameIndex::new(posteriors.classes.iter()));
    let refuse = |fault: String| {
        Error::new(format!(
            "{fault} Set `class_names` to match each true class to {}.",
            choices(classes.iter())
        ))
        .at(CLASS_NAMES.name)
    };
    if truths.len() > 2 * classes.len() {
        return Err(refuse(format!("There are {} true classes: {}.", truths.len(), listed(truths.iter()))));
    }
    let guess = |truth: &String| {
        let fish = posteriors.fish.iter().filter(|fish| fish.truth == *truth);
        let support = |class: usize| {
            fish.clone().filter_map(|fish| Some(fish.probabilities.as_ref()?[class])).sum::<f64>()
        };
        let alike = (0..classes.len())
            .filter(|&class| generation(truth).is_some_and(|own| Some(own) == generation(&classes[class])));
        index
            .find(truth)
            .or_else(|| alike.reduce(|best, class| if support(class) > support(best) { class } else { best }))
    };
    let guesses: Vec<Option<usize>> = truths.iter().map(guess).collect();
    let names = guesses.iter().map(|guess| guess.map_or_else(String::new, |class| classes[class].clone()));
    runner.offer(&CLASS_NAMES, truths.to_vec(), names.collect());

    let mut given = vec![None; truths.len()];
    for (truth, class) in parameters.pairs(&CLASS_NAMES) {
        let unknown = || {
            refuse(format!(
                "{} matches no true class with an inferred one.",
                quoted(&format!("{truth}={class}"))
            ))
        };
        let (truth, class) =
            NameIndex::new(truths.iter()).find(truth).zip(index.find(class)).ok_or_else(unknown)?;
        given[truth] = Some(class);
    }
    let (mut matched, mut guessed) = (Vec::new(), Vec::new());
    for (place, truth) in truths.iter().enumerate() {
        let unclear = || refuse(format!("It is not clear which class {} is.", quoted(truth)));
        let class = given[place].or(guesses[place]).ok_or_else(unclear)?;
        if given[place].is_none() && index.find(truth).is_none() {
            let is_taken = |other: usize| other != place && given[other].or(guesses[other]) == Some(class);
            if (0..truths.len()).any(is_taken) {
                return Err(unclear());
            }
            guessed.push(format!("{} as {}", quoted(truth), classes[class]));
        }
        matched.push(class);
    }
    if !guessed.is_empty() {
        notices.push(format!(
            "True classes were read so: {}. Set `class_names` to change that.",
            guessed.join(", ")
        ));
    }
    Ok(matched)
}

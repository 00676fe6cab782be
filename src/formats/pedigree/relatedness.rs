//! From labels of families and parents to how related fish are.

use crate::{
    formats::{Family, Fish, Names},
    genetics::Kinship,
};

/// The families and weights that labels imply, for the fish of one source.
///
/// Full sibs share a family's name or both parents. Each parent shared adds 1/4 to a pair's
/// relatedness, and a fish weighs 1 / (1 + its summed relatedness to the others).
pub fn kinship(fish: &[Fish]) -> Kinship {
    let mut families = Names::default();
    let number = |(index, Fish { family: Family { name, father, mother }, .. }): (usize, &Fish)| {
        families.add(&match (name.is_empty(), father.is_empty() || mother.is_empty()) {
            (false, _) => format!("family {name}"),
            (true, false) => format!("parents {father}\n{mother}"),
            (true, true) => format!("fish {index}"),
        })
    };
    let family: Vec<usize> = fish.iter().enumerate().map(number).collect();
    let mut relatedness = vec![0.0; fish.len()];
    let sides: [fn(&Family) -> &String; 2] = [|family| &family.father, |family| &family.mother];
    for side in sides {
        // A family without a label for this parent still shares one.
        let mut parents = Names::default();
        let number = |(fish, family): (&Fish, &usize)| match side(&fish.family).as_str() {
            "" => parents.add(&format!("unknown {family}")),
            label => parents.add(&format!("called {label}")),
        };
        let parent: Vec<usize> = fish.iter().zip(&family).map(number).collect();
        let mut offspring = vec![0.0; parents.len()];
        parent.iter().for_each(|&parent| offspring[parent] += 1.0);
        relatedness.iter_mut().zip(parent).for_each(|(sum, parent)| *sum += 0.25 * (offspring[parent] - 1.0));
    }
    Kinship { family, weight: relatedness.iter().map(|sum| 1.0 / (1.0 + sum)).collect() }
}

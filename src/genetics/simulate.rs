//! Populations, and fish drawn from them. Loci are diploid and unlinked; parents are in
//! Hardy-Weinberg proportions.

use rand::RngExt;

use super::{Call, Design, Genotypes, Panel, Relation, Source};
use crate::stats::random::{Random, categorical, dirichlet_in_place};

/// Ancestral frequencies: uniform on 0.05 to 0.95 for two alleles, flat Dirichlet for more.
pub fn ancestral_frequencies(random: &mut Random, panel: &Panel) -> Vec<f64> {
    let mut frequencies = vec![1.0; panel.total_alleles()];
    for range in panel.ranges() {
        match &mut frequencies[range] {
            [first, second] => {
                *first = random.random_range(0.05..0.95);
                *second = 1.0 - *first;
            }
            many => dirichlet_in_place(random, many),
        }
    }
    frequencies
}

/// The frequencies of a population that has drifted from `ancestral` by `fst` (Balding-Nichols).
pub fn drift(random: &mut Random, panel: &Panel, ancestral: &[f64], fst: f64) -> Vec<f64> {
    if fst == 0.0 {
        return ancestral.to_vec();
    }
    let mut frequencies: Vec<f64> = ancestral.iter().map(|frequency| frequency * (1.0 - fst) / fst).collect();
    panel.ranges().for_each(|range| dirichlet_in_place(random, &mut frequencies[range]));
    frequencies
}

/// Unrelated fish.
pub fn unrelated(random: &mut Random, panel: &Panel, frequencies: &[f64], fish: usize) -> Genotypes {
    let mut genotypes = Genotypes::missing(fish, panel.loci());
    for index in 0..fish {
        for (call, range) in genotypes.fish_mut(index).iter_mut().zip(panel.ranges()) {
            let mut draw = || categorical(random, &frequencies[range.clone()], 1.0) as u8;
            *call = Call::diploid(draw(), draw());
        }
    }
    genotypes
}

/// Fills `offspring` with one allele of each parent at every locus; missing where either is.
pub fn mate(random: &mut Random, mother: &[Call], father: &[Call], offspring: &mut [Call]) {
    for ((call, mother), father) in offspring.iter_mut().zip(mother).zip(father) {
        let mut pick = |(one, other): (usize, usize)| if random.random() { one as u8 } else { other as u8 };
        *call = match (mother.pair(), father.pair()) {
            (Some(maternal), Some(paternal)) => Call::diploid(pick(maternal), pick(paternal)),
            _ => Call::MISSING,
        };
    }
}

/// A sample made of the families of `design`.
pub fn families(random: &mut Random, panel: &Panel, frequencies: &[f64], design: &Design) -> Source {
    let mut genotypes = Genotypes::missing(design.fish(), panel.loci());
    let mut next = 0;
    for (size, relation) in design.families() {
        let fathers = if relation == Relation::HalfSibs { size } else { 1 };
        let parents = unrelated(random, panel, frequencies, 1 + fathers);
        for sibling in 0..size {
            mate(random, parents.fish(0), parents.fish(1 + sibling % fathers), genotypes.fish_mut(next));
            next += 1;
        }
    }
    Source { genotypes, kinship: design.kinship() }
}

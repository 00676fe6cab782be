//! Populations, and fish drawn from them. Loci are unlinked, and parents are in Hardy-Weinberg
//! proportions.

use std::hint::select_unpredictable;

use rand::{Rng, RngExt};

use super::{Call, Design, Genotypes, Panel, Relation, Source};
use crate::stats::random::{Random, dirichlet_in_place};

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

/// A population's frequencies as thresholds for 32 random bits, so that a draw has no branches.
struct GenePool<'a> {
    panel: &'a Panel,
    /// Per allele: a draw that reaches it is a later allele.
    thresholds: Vec<u64>,
    all_snps: bool,
}

impl<'a> GenePool<'a> {
    fn new(panel: &'a Panel, frequencies: &[f64]) -> Self {
        let mut thresholds = Vec::with_capacity(frequencies.len());
        for range in panel.ranges() {
            let mut cumulative = 0.0;
            thresholds.extend(frequencies[range].iter().map(|frequency| {
                cumulative += frequency;
                (cumulative * 2_f64.powi(32) + 0.5) as u64
            }));
        }
        let all_snps = (0..panel.loci()).all(|locus| panel.alleles(locus) == 2 && !panel.is_haploid(locus));
        Self { panel, thresholds, all_snps }
    }

    fn draw(&self, random: &mut Random, calls: &mut [Call]) {
        // A local copy stays in registers.
        let mut local = random.clone();
        let mut two_draws = || {
            let bits = local.next_u64();
            [bits >> 32, bits & u64::from(u32::MAX)]
        };
        if self.all_snps {
            let genotypes = [Call::diploid(0, 0), Call::diploid(0, 1), Call::diploid(1, 1)];
            for (call, [threshold, _]) in calls.iter_mut().zip(self.thresholds.as_chunks().0) {
                let [one, other] = two_draws();
                *call = genotypes[usize::from(one >= *threshold) + usize::from(other >= *threshold)];
            }
        } else {
            for (locus, call) in calls.iter_mut().enumerate() {
                let Some((_, thresholds)) = self.thresholds[self.panel.range(locus)].split_last() else {
                    continue;
                };
                let allele = |draw| thresholds.iter().filter(|&&threshold| draw >= threshold).count() as u8;
                let [one, other] = two_draws();
                let (one, other) = (allele(one), allele(other));
                *call =
                    if self.panel.is_haploid(locus) { Call::haploid(one) } else { Call::diploid(one, other) };
            }
        }
        *random = local;
    }
}

/// Unrelated fish.
pub fn unrelated(random: &mut Random, panel: &Panel, frequencies: &[f64], fish: usize) -> Genotypes {
    let (pool, mut genotypes) = (GenePool::new(panel, frequencies), Genotypes::missing(fish, panel.loci()));
    (0..fish).for_each(|index| pool.draw(random, genotypes.fish_mut(index)));
    genotypes
}

/// Fills `offspring` with one allele of each parent at every locus; missing where either is. A
/// haploid locus comes from the mother.
pub fn mate(random: &mut Random, mother: &[Call], father: &[Call], offspring: &mut [Call]) {
    // Two random bits serve a locus.
    const LOCI: usize = 32;
    for ((calls, mother), father) in
        offspring.chunks_mut(LOCI).zip(mother.chunks(LOCI)).zip(father.chunks(LOCI))
    {
        let mut bits = random.next_u64();
        for ((call, mother), father) in calls.iter_mut().zip(mother).zip(father) {
            let pick = |(one, other): (usize, usize), bit: u64| {
                select_unpredictable(bits & bit == 0, one, other) as u8
            };
            *call = match (mother.pair(), father.pair()) {
                (Some(maternal), Some(paternal)) => Call::diploid(pick(maternal, 1), pick(paternal, 2)),
                (None, _) => *mother,
                (_, None) => Call::MISSING,
            };
            bits >>= 2;
        }
    }
}

/// A sample made of the families of `design`.
pub fn families(random: &mut Random, panel: &Panel, frequencies: &[f64], design: &Design) -> Source {
    families_and_siblings(random, panel, frequencies, design, 0).0
}

/// A sample made of the families of `design`, and `siblings` more fish from the same parents, spread
/// over the families in proportion to their sizes.
pub fn families_and_siblings(
    random: &mut Random,
    panel: &Panel,
    frequencies: &[f64],
    design: &Design,
    siblings: usize,
) -> (Source, Genotypes) {
    let (pool, fish) = (GenePool::new(panel, frequencies), design.fish());
    let [mut sampled, mut fresh] = [fish, siblings].map(|count| Genotypes::missing(count, panel.loci()));
    let [mut mother, mut father] = [(); 2].map(|()| vec![Call::MISSING; panel.loci()]);
    let mut first = 0;
    for (size, relation) in design.families() {
        let extra = first * siblings / fish..(first + size) * siblings / fish;
        if size + extra.len() == 1 {
            pool.draw(random, sampled.fish_mut(first));
        } else {
            pool.draw(random, &mut mother);
            for member in 0..size + extra.len() {
                if member == 0 || relation == Relation::HalfSibs {
                    pool.draw(random, &mut father);
                }
                let offspring = match member.checked_sub(size) {
                    None => sampled.fish_mut(first + member),
                    Some(beyond) => fresh.fish_mut(extra.start + beyond),
                };
                mate(random, &mother, &father, offspring);
            }
        }
        first += size;
    }
    (Source { genotypes: sampled, kinship: design.kinship() }, fresh)
}

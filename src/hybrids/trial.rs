//! Testing a panel of loci on hybrids bred from reference fish.
//!
//! Loci that were chosen for differing between two samples differ partly by luck. Hybrids bred from
//! those same samples share the luck, and flatter the panel (Anderson 2010). So [`References::split`]
//! holds some fish out, and only they become parents.

use rand::{RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{
    ByClass, Priors,
    coded::CodedFish,
    likelihood::{Offer, log_likelihoods, weigh},
    origins::locus_totals,
    prior::{Copies, FrequencyPrior, fst},
};
use crate::{
    genetics::{
        Call, Genotypes, HybridClass, Panel, Source,
        simulate::{mate, unrelated},
    },
    stats::{moments::order, random::Random},
};

/// The fewest fish of each parent to breed from, or to train on.
pub const FEWEST_PARENTS: usize = 3;

/// The reference fish of parent 0 and of parent 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct References(pub [Source; 2]);

impl References {
    /// Whether each parent can be [`References::split`].
    pub fn can_split(source: &Source) -> bool {
        source.kinship.families() >= 2 * FEWEST_PARENTS
    }

    /// All the fish of each parent.
    pub fn all(&self) -> [&Genotypes; 2] {
        self.0.each_ref().map(|source| &source.genotypes)
    }

    /// The training fish and the held-out fish of each parent. About a share `held_out` of the families
    /// are held out, whole, and at least [`FEWEST_PARENTS`] go each way.
    pub fn split(&self, random: &mut Random, held_out: f64) -> [[Genotypes; 2]; 2] {
        let [zero, one] = self.0.each_ref().map(|source| {
            let mut families = source.kinship.members();
            families.shuffle(random);
            let wanted = (held_out * families.len() as f64).round() as usize;
            let (out, kept) =
                families.split_at(wanted.clamp(FEWEST_PARENTS, families.len() - FEWEST_PARENTS));
            [kept, out].map(|families| source.genotypes.select(families.concat()))
        });
        let ([train_0, test_0], [train_1, test_1]) = (zero, one);
        [[train_0, train_1], [test_0, test_1]]
    }
}

/// The best loci according to some training fish, and the classifier that those fish give.
pub struct Training {
    /// The chosen loci, best first.
    pub loci: Vec<usize>,
    /// Hudson's Fst at each.
    pub fst: Vec<f64>,
    panel: Panel,
    copies: Copies,
}

impl Training {
    /// Keeps the `most` loci with the highest Fst between the `parents`.
    pub fn new(panel: &Panel, parents: [&Genotypes; 2], most: usize) -> Self {
        let copies = parents.map(|fish| fish.allele_counts(panel, |_| 1.0));
        let all: Vec<f64> = (0..panel.loci()).map(|locus| fst(panel, &copies, locus..locus + 1)).collect();
        let mut loci = order(&all.iter().map(|fst| -fst.max(-1.0)).collect::<Vec<_>>());
        loci.truncate(most);
        Self {
            fst: loci.iter().map(|&locus| all[locus]).collect(),
            panel: Panel::new(loci.iter().map(|&locus| (panel.alleles(locus), panel.is_haploid(locus)))),
            copies: copies.map(|copies| at_loci(panel, &loci, &copies)),
            loci,
        }
    }

    /// `each` fish of every class in turn, bred from `parents` and typed at the chosen loci.
    pub fn breed(&self, random: &mut Random, parents: [&Genotypes; 2], each: usize) -> Genotypes {
        let at_chosen_loci = |fish: &Genotypes| {
            let mut typed = Genotypes::missing(fish.len(), self.loci.len());
            for (index, calls) in fish.iter().enumerate() {
                typed
                    .fish_mut(index)
                    .iter_mut()
                    .zip(&self.loci)
                    .for_each(|(call, &locus)| *call = calls[locus]);
            }
            typed
        };
        breed(random, &parents.map(at_chosen_loci), [each; HybridClass::COUNT])
    }

    /// The same from new parents, drawn from the true `frequencies` of all the loci of `panel`.
    pub fn breed_fresh(
        &self,
        random: &mut Random,
        panel: &Panel,
        frequencies: &Copies,
        each: usize,
    ) -> Genotypes {
        let draw =
            |all: &Vec<f64>| unrelated(random, &self.panel, &at_loci(panel, &self.loci, all), 2 * each);
        let parents = frequencies.each_ref().map(draw);
        breed(random, &parents, [each; HybridClass::COUNT])
    }

    /// The probabilities of `fish`, typed at the chosen loci, from the best `size` of those. All classes
    /// are equally likely beforehand, and the frequencies are learned from the training fish alone.
    pub fn classify(&self, fish: &Genotypes, size: usize) -> Vec<ByClass> {
        let panel =
            Panel::new((0..size).map(|locus| (self.panel.alleles(locus), self.panel.is_haploid(locus))));
        let shapes =
            FrequencyPrior::new(Priors::Learned, &panel, &self.copies).updated_by(&panel, &self.copies);
        let totals = shapes.each_ref().map(|shapes| locus_totals(&panel, shapes));
        let coded = CodedFish::new(panel, fish);
        let term = |locus: usize, row: usize| {
            let row = coded.rows[row];
            let places = coded.places(locus, row);
            let offer = |parent: usize| {
                Offer::predicted(row, places.map(|place| shapes[parent][place]), totals[parent][locus])
            };
            [log_likelihoods(row, [0, 1].map(offer))]
        };
        coded.sum(|_| 0, term).into_iter().map(|fish| weigh(fish, &[1.0; HybridClass::COUNT]).0).collect()
    }
}

/// The part of something kept per allele of `panel` that belongs to some `loci`.
fn at_loci(panel: &Panel, loci: &[usize], amounts: &[f64]) -> Vec<f64> {
    loci.iter().flat_map(|&locus| &amounts[panel.range(locus)]).copied().collect()
}

/// So many fish of each class in turn, descended from `parents`, of which each has at least
/// [`FEWEST_PARENTS`]. No fish is inbred, and each lacks the calls that one of the `parents` lacks.
pub fn breed(random: &mut Random, parents: &[Genotypes; 2], counts: ByClass<usize>) -> Genotypes {
    let complete = parents.each_ref().map(|fish| filled_in(random, fish));
    let mut hatchery = Hatchery { parents: &complete, taken: Default::default(), random };
    let mut bred = Genotypes::new(parents[0].loci());
    for (class, count) in HybridClass::ALL.into_iter().zip(counts) {
        for _ in 0..count {
            hatchery.taken.iter_mut().for_each(Vec::clear);
            let mut calls = hatchery.offspring(class.cross().unwrap_or([class; 2]));
            let side = usize::from(hatchery.random.random::<f64>() < class.ancestry());
            let gaps = parents[side].fish(hatchery.taken[side][0]);
            calls
                .iter_mut()
                .zip(gaps)
                .filter(|(_, gap)| gap.is_missing())
                .for_each(|(call, gap)| *call = *gap);
            bred.push(&calls);
        }
    }
    bred
}

struct Hatchery<'a> {
    parents: &'a [Genotypes; 2],
    /// The ancestors of the fish in hand, on each side.
    taken: [Vec<usize>; 2],
    random: &'a mut Random,
}

impl Hatchery<'_> {
    fn offspring(&mut self, cross: [HybridClass; 2]) -> Vec<Call> {
        let mut pair = cross.map(|class| match class.cross() {
            Some(cross) => self.offspring(cross),
            None => self.founder(class as usize),
        });
        // Either may be the mother, who passes on the haploid loci.
        pair.shuffle(self.random);
        let mut calls = vec![Call::MISSING; pair[0].len()];
        mate(self.random, &pair[0], &pair[1], &mut calls);
        calls
    }

    fn founder(&mut self, side: usize) -> Vec<Call> {
        let fish = &self.parents[side];
        loop {
            let index = self.random.random_range(0..fish.len() as u32) as usize;
            if !self.taken[side].contains(&index) {
                self.taken[side].push(index);
                return fish.fish(index).to_vec();
            }
        }
    }
}

/// With each missing call borrowed from another of the fish, or gaps would multiply with each cross.
fn filled_in(random: &mut Random, fish: &Genotypes) -> Genotypes {
    let (mut complete, mut typed) = (fish.clone(), Vec::new());
    for locus in 0..fish.loci() {
        typed.clear();
        typed.extend(fish.iter().map(|calls| calls[locus]).filter(|call| !call.is_missing()));
        for index in
            (0..fish.len()).filter(|&index| fish.fish(index)[locus].is_missing() && !typed.is_empty())
        {
            complete.fish_mut(index)[locus] = typed[random.random_range(0..typed.len() as u32) as usize];
        }
    }
    complete
}

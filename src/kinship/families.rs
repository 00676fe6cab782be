//! Full-sib families within each source, and a weight for each fish that also allows for half sibs
//! and for kin that are uncertain.
//!
//! Kin are judged against allele frequencies, and frequencies need kin weighed down, so the two are
//! estimated in turns until the frequencies settle.
//!
//! ```
//! use riffle::{genetics::{Baseline, Panel, simulate}, kinship::families, stats::random::stream};
//! let (panel, random) = (Panel::uniform(200, 2), &mut stream(1, &[]));
//! let frequencies = simulate::ancestral_frequencies(random, &panel);
//! let source = simulate::families(random, &panel, &frequencies, &"8x5".parse()?);
//! let found = families::find(&Baseline { panel, sources: vec![source.clone()] });
//! assert_eq!(found[0].family, source.kinship.family);
//! # Ok::<(), riffle::Error>(())
//! ```

pub use super::inquiry::Inquiry;
use super::{
    blend::populations,
    diversity::{Diversity, divergence},
    inquiry::{place, renumbered},
    loci,
};
use crate::genetics::{Baseline, Frequencies, GenotypeModel, Genotypes, Kinship, Panel, Source};

/// The most fish that a source should have: every pair takes time, and a byte.
pub const MOST_FISH: usize = 20_000;
/// The most turns of kin and frequencies.
const MOST_ROUNDS: usize = 5;
/// Frequencies have settled when they move by less than this, as an Fst.
const SETTLED: f64 = 0.001;
/// Fish start at this weight at most, since kin are missed when frequencies fit them too well.
const FIRST_WEIGHT: f64 = 0.15;

/// The kinship of each source, whatever kinship `baseline` has now. Families are numbered in the
/// order of their first fish.
pub fn find(baseline: &Baseline) -> Vec<Kinship> {
    let mut search = Search::new(baseline);
    while let Some(inquiries) = search.next_round() {
        let found = inquiries.into_iter().map(|inquiry| inquiry.answer(search.panel())).collect();
        search.accept(found);
    }
    search.finish()
}

/// [`find`] in steps, so that workers can share each round.
pub struct Search {
    /// At the loci that are used, with the kinship found so far. A blend is a source for each population.
    baseline: Baseline,
    /// For each of the user's sources, the fish of each of its populations.
    populations: Vec<Vec<Vec<usize>>>,
    /// The frequencies that each source was last searched with.
    searched: Vec<Option<GenotypeModel>>,
    /// The sources of the round in hand.
    asked: Vec<usize>,
    rounds: usize,
}

impl Search {
    /// Chooses the loci and the first weights.
    pub fn new(baseline: &Baseline) -> Self {
        let loci = loci::for_families(baseline);
        let shape = |&locus: &usize| (baseline.panel.alleles(locus), baseline.panel.is_haploid(locus));
        let panel = Panel::new(loci.iter().map(shape));
        let (mut sources, mut all_populations) = (Vec::new(), Vec::new());
        for source in &baseline.sources {
            let mut genotypes = Genotypes::new(loci.len());
            for calls in source.genotypes.iter() {
                genotypes.push(&loci.iter().map(|&locus| calls[locus]).collect::<Vec<_>>());
            }
            let populations = populations(&panel, &genotypes);
            sources
                .extend(populations.iter().map(|fish| start(&panel, genotypes.select(fish.iter().copied()))));
            all_populations.push(populations);
        }
        Self {
            searched: vec![None; sources.len()],
            baseline: Baseline { panel, sources },
            populations: all_populations,
            asked: Vec::new(),
            rounds: 0,
        }
    }

    /// The loci that are used.
    pub fn panel(&self) -> &Panel {
        &self.baseline.panel
    }

    /// The sources whose frequencies have moved since they were searched, if there are any.
    pub fn next_round(&mut self) -> Option<Vec<Inquiry>> {
        if self.rounds == MOST_ROUNDS {
            return None;
        }
        self.rounds += 1;
        let mut inquiries = Vec::new();
        for (index, model) in Frequencies::Learned.fit(&self.baseline).models().into_iter().enumerate() {
            if self.searched[index].as_ref().is_none_or(|before| divergence(before, &model) >= SETTLED) {
                self.searched[index] = Some(model.clone());
                self.asked.push(index);
                inquiries.push(Inquiry { genotypes: self.baseline.sources[index].genotypes.clone(), model });
            }
        }
        (!inquiries.is_empty()).then_some(inquiries)
    }

    /// Takes the answers to a round, in its order.
    pub fn accept(&mut self, answers: Vec<Kinship>) {
        for (index, kinship) in self.asked.drain(..).zip(answers) {
            self.baseline.sources[index].kinship = kinship;
        }
    }

    /// Each source's kinship.
    pub fn finish(self) -> Vec<Kinship> {
        let mut found = self.baseline.sources.into_iter().map(|source| source.kinship);
        let join = |populations: Vec<Vec<usize>>| {
            let (mut whole, mut families) = (Kinship::unrelated(populations.iter().map(Vec::len).sum()), 0);
            for (fish, kinship) in populations.iter().zip(&mut found) {
                place(&mut whole, fish, &kinship, families);
                families += kinship.families();
            }
            Kinship { family: renumbered(&whole.family), ..whole }
        };
        self.populations.into_iter().map(join).collect()
    }
}

/// Fish that are not searched yet, with their first weights.
fn start(panel: &Panel, genotypes: Genotypes) -> Source {
    // The offspring of few parents have an excess of heterozygotes: one over the copies they are worth.
    let excess = -Diversity::new(panel, &genotypes).fis().0;
    let copies = (1.0 + excess) / excess.max(1e-9);
    let mut kinship = Kinship::unrelated(genotypes.len());
    kinship.weight.fill((copies / (2 * genotypes.len()) as f64).min(FIRST_WEIGHT));
    Source { genotypes, kinship }
}

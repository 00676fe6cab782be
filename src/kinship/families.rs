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

use serde::{Deserialize, Serialize};

use super::{
    loci::{thin, variability},
    markers::Markers,
    pairs::Pairs,
    partition::partition,
};
use crate::{
    genetics::{Baseline, Frequencies, GenotypeModel, Genotypes, Kinship, Panel, Source},
    stats::moments::argmax,
};

/// More loci than this tell sibs apart no better.
pub const MOST_LOCI: usize = 1000;
/// The most turns of kin and frequencies.
pub const MOST_ROUNDS: usize = 5;
/// Frequencies have settled when they move by less than this, as an Fst.
const SETTLED: f64 = 0.001;
/// Fish start at this weight at most, since kin are missed when frequencies fit them too well.
const FIRST_WEIGHT: f64 = 0.1;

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
    /// At the loci that are used, with the kinship found so far.
    baseline: Baseline,
    /// The frequencies that each source was last searched with.
    searched: Vec<Option<GenotypeModel>>,
    rounds: usize,
}

/// One source to be searched, with its frequencies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inquiry {
    index: usize,
    genotypes: Genotypes,
    model: GenotypeModel,
    inbreeding: f64,
}

impl Search {
    /// Chooses the loci and the first weights.
    pub fn new(baseline: &Baseline) -> Self {
        let loci = useful_loci(baseline);
        let shape = |&locus: &usize| (baseline.panel.alleles(locus), baseline.panel.is_haploid(locus));
        let panel = Panel::new(loci.iter().map(shape));
        let start = |source: &Source| {
            let mut genotypes = Genotypes::new(loci.len());
            for calls in source.genotypes.iter() {
                genotypes.push(&loci.iter().map(|&locus| calls[locus]).collect::<Vec<_>>());
            }
            let mut source = Source { kinship: Kinship::unrelated(genotypes.len()), genotypes };
            // Against their own frequencies, few parents leave an excess of heterozygotes, 1 / copies.
            let (shortage, _) =
                source.heterozygote_shortage(&panel, &GenotypeModel::plug_in(&panel, source.counts(&panel)));
            let weight = (1.0 - shortage) / (-shortage).max(1e-9) / (2 * source.genotypes.len()) as f64;
            source.kinship.weight.fill(weight.min(FIRST_WEIGHT));
            source
        };
        let sources: Vec<Source> = baseline.sources.iter().map(start).collect();
        Self { searched: vec![None; sources.len()], baseline: Baseline { panel, sources }, rounds: 0 }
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
        let (panel, mut inquiries) = (&self.baseline.panel, Vec::new());
        for (index, model) in Frequencies::Learned.fit(&self.baseline).models().into_iter().enumerate() {
            if self.searched[index].as_ref().is_some_and(|before| divergence(before, &model) < SETTLED) {
                continue;
            }
            let source = &self.baseline.sources[index];
            let model = GenotypeModel::plug_in(panel, model.frequencies);
            let inbreeding = source.inbreeding(panel, &model);
            self.searched[index] = Some(model.clone());
            inquiries.push(Inquiry { index, genotypes: source.genotypes.clone(), model, inbreeding });
        }
        (!inquiries.is_empty()).then_some(inquiries)
    }

    /// Takes the answers to a round.
    pub fn accept(&mut self, answers: Vec<(usize, Kinship)>) {
        answers.into_iter().for_each(|(index, kinship)| self.baseline.sources[index].kinship = kinship);
    }

    /// Each source's kinship.
    pub fn finish(self) -> Vec<Kinship> {
        self.baseline.sources.into_iter().map(|source| source.kinship).collect()
    }
}

impl Inquiry {
    /// The source's index and kinship, given [`Search::panel`]. A fish weighs 1 / (1 + its summed
    /// relatedness), which is what its pairs expect or what its family implies, whichever is more.
    pub fn answer(self, panel: &Panel) -> (usize, Kinship) {
        let markers = Markers::new(panel, &self.model, &self.genotypes);
        let pairs = Pairs::new(&markers, self.inbreeding);
        let (mut labels, mut weights) = (vec![0; markers.fish.len()], vec![0.0; markers.fish.len()]);
        for ((&fish, label), relatedness) in
            markers.fish.iter().zip(partition(&markers, &pairs)).zip(&pairs.relatedness)
        {
            (labels[fish], weights[fish]) = (label, 1.0 / (1.0 + relatedness));
        }
        let (mut numbers, mut next) = (vec![None; labels.len()], 0..);
        let number = |label: usize| *numbers[label].get_or_insert_with(|| next.next().unwrap_or(0));
        let mut kinship = Kinship::full_sibs(labels.into_iter().map(number).collect());
        kinship.weight.iter_mut().zip(weights).for_each(|(weight, by_pairs)| *weight = weight.min(by_pairs));
        (self.index, kinship)
    }
}

/// Up to [`MOST_LOCI`] diploid loci, and the most variable haploid one: all of those may be parts of
/// one mitochondrial haplotype.
fn useful_loci(baseline: &Baseline) -> Vec<usize> {
    let (panel, sources) = (&baseline.panel, &baseline.sources);
    let variable = (0..panel.loci()).filter(|&locus| panel.alleles(locus) > 1);
    let (haploid, diploid): (Vec<usize>, Vec<usize>) = variable.partition(|&locus| panel.is_haploid(locus));
    let fish = || sources.iter().flat_map(|source| source.genotypes.iter());
    let diversity = |&locus: &usize| {
        let mut counts = vec![0.0; panel.alleles(locus)];
        fish().flat_map(|calls| calls[locus].alleles()).for_each(|allele| counts[allele] += 1.0);
        counts.iter().sum::<f64>().powi(2) - counts.iter().map(|count| count * count).sum::<f64>()
    };
    let mut loci = thin(diploid, &variability(panel.loci(), fish()), MOST_LOCI);
    loci.extend(haploid.get(argmax(&haploid.iter().map(diversity).collect::<Vec<_>>())));
    loci
}

/// How far apart two sets of frequencies are, as an Fst.
fn divergence(one: &GenotypeModel, other: &GenotypeModel) -> f64 {
    let pairs = || one.frequencies.iter().zip(&other.frequencies);
    let squares: f64 = pairs().map(|(one, other)| (one - other).powi(2)).sum();
    squares / pairs().map(|(one, _)| one * (1.0 - one)).sum::<f64>().max(1e-9)
}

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
    blend::populations,
    diversity::{Diversity, divergence},
    inquiry::{Inquirer, Inquiry, place, renumbered},
    loci,
};
use crate::{
    genetics::{Baseline, Frequencies, GenotypeModel, Genotypes, Kinship, Panel, Source},
    stats::moments::median,
    work::{Task, Workers, alone},
};

/// The most fish that a source should have: every pair takes time, and a byte.
pub const MOST_FISH: usize = 20_000;
/// The most turns of kin and frequencies.
const MOST_ROUNDS: usize = 5;
/// Frequencies have settled when they move by less than this, as an Fst.
const SETTLED: f64 = 0.001;
/// Fish start at this weight at most, since kin are missed when frequencies fit them too well.
const FIRST_WEIGHT: f64 = 0.15;
/// Of the usual heterozygosity. Even one family keeps three quarters.
const LEAST_VARIATION: f64 = 0.4;

/// The kinship of each source, whatever kinship `baseline` has now. Families are numbered in the
/// order of their first fish.
pub fn find(baseline: &Baseline) -> Vec<Kinship> {
    alone(find_on(&Workers::default(), baseline))
}

/// [`find`], shared among `workers`.
pub async fn find_on(workers: &Workers, baseline: &Baseline) -> Vec<Kinship> {
    let loci = loci::for_families(baseline);
    let shape = |&locus: &usize| (baseline.panel.alleles(locus), baseline.panel.is_haploid(locus));
    let panel = Panel::new(loci.iter().map(shape));
    let fish = baseline.sources.iter().map(|source| source.genotypes.at_loci(&loci));
    let (members, populations): (Vec<_>, Vec<_>) =
        workers.round(&Divider(panel.clone()), fish.collect()).await.into_iter().unzip();
    let mut divided = Baseline { panel, sources: populations.concat() };
    settle(workers, &mut divided).await;
    let mut found = divided.sources.into_iter().map(|source| source.kinship);
    let join = |populations: Vec<Vec<usize>>| {
        let (mut whole, mut families) = (Kinship::unrelated(populations.iter().map(Vec::len).sum()), 0);
        for (fish, kinship) in populations.iter().zip(&mut found) {
            place(&mut whole, fish, &kinship, families);
            families += kinship.families();
        }
        Kinship { family: renumbered(&whole.family), ..whole }
    };
    members.into_iter().map(join).collect()
}

/// Searches each source again while its frequencies move.
async fn settle(workers: &Workers, baseline: &mut Baseline) {
    let inquirer = Inquirer(baseline.panel.clone());
    let mut searched: Vec<Option<GenotypeModel>> = vec![None; baseline.sources.len()];
    let own_models = bare_sources(baseline);
    for _ in 0..MOST_ROUNDS {
        let (mut asked, mut inquiries) = (Vec::new(), Vec::new());
        for (index, model) in Frequencies::Learned.fit(baseline).models().into_iter().enumerate() {
            let model = own_models[index].clone().unwrap_or(model);
            if searched[index].as_ref().is_none_or(|before| divergence(before, &model) >= SETTLED) {
                let copies = searched[index]
                    .replace(model.clone())
                    .map(|_| baseline.sources[index].kinship.effective_copies());
                asked.push(index);
                inquiries.push(Inquiry {
                    genotypes: baseline.sources[index].genotypes.clone(),
                    model,
                    copies,
                    is_bare: own_models[index].is_some(),
                });
            }
        }
        if asked.is_empty() {
            return;
        }
        for (index, kinship) in asked.into_iter().zip(workers.round(&inquirer, inquiries).await) {
            baseline.sources[index].kinship = kinship;
        }
    }
}

/// The own frequencies of each source that varies far less than the rest, as another species does.
/// Against frequencies borrowed from them, all its fish would look like kin.
fn bare_sources(Baseline { panel, sources }: &Baseline) -> Vec<Option<GenotypeModel>> {
    let models: Vec<_> =
        sources.iter().map(|source| GenotypeModel::plug_in(panel, source.counts(panel))).collect();
    let variation = |model: &GenotypeModel| {
        (0..panel.loci()).map(|locus| model.heterozygosity(panel, locus)).sum::<f64>()
    };
    let least = LEAST_VARIATION * median(models.iter().map(variation).collect());
    models.into_iter().map(|model| (variation(&model) < least).then_some(model)).collect()
}

/// Makes a source of each population in a blend.
#[derive(Serialize, Deserialize)]
struct Divider(Panel);

impl Task for Divider {
    const IS_FOR_FILES: bool = true;
    type Input = Genotypes;
    /// The fish of each population, and those fish with their first weights.
    type Output = (Vec<Vec<usize>>, Vec<Source>);

    fn run(&self, genotypes: Genotypes) -> Self::Output {
        let members = populations(&self.0, &genotypes);
        let sources =
            members.iter().map(|fish| start(&self.0, genotypes.select(fish.iter().copied()))).collect();
        (members, sources)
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

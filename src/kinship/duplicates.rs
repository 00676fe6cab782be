//! Samples of one and the same fish, within and between groups, allowing for missing calls and
//! typing error.
//!
//! Two samples are one fish only if their matches are too many for unrelated fish, given how many
//! pairs were compared, and too many for full sibs. Where another fish would match a call with
//! probability `s`, a second sample is taken to mismatch with probability `d (1 - s)`, so
//!
//! ```text
//! ln LR = sum over matches of ln((1 - d (1 - s)) / s) + mismatches * ln d
//! ```
//!
//! With few loci no pair can reach that, and none is reported.
//!
//! ```
//! use riffle::{genetics::{Panel, simulate}, kinship::duplicates, stats::random::stream};
//! let (panel, random) = (Panel::uniform(96, 2), &mut stream(1, &[]));
//! let frequencies = simulate::ancestral_frequencies(random, &panel);
//! let fish = simulate::unrelated(random, &panel, &frequencies, 20).select((0..20).chain([3]));
//! let found = duplicates::find(&panel, &[&fish]);
//! assert_eq!((found.len(), found[0].copy.fish, found[0].original.fish), (1, 20, 3));
//! ```

use super::screen::Screen;
use crate::{
    genetics::{Call, GenotypeModel, Genotypes, Panel, loci_typed},
    stats::moments::{beyond_noise, order},
    work::{Workers, alone},
};

/// `d`: two samples of one fish mismatch this often, relative to two fish. It is 2 to 3% of SNP calls.
const DISCORD: f64 = 0.06;
/// The ln LR against full sibs that is needed within a group: odds of 22,000.
const BEYOND_SIBS: f64 = 10.0;
/// Between groups, where sibs are rare: odds of 150.
const BEYOND_DISTANT_SIBS: f64 = 5.0;
/// At most this many unrelated pairs are expected to pass in a whole search.
const FALSE_PAIRS: f64 = 0.001;
/// Gene copies that a group's frequencies borrow from all groups.
const BORROWED: f64 = 4.0;

/// Where a sample is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its group, such as a source.
    pub group: usize,
    /// Its index in that group.
    pub fish: usize,
}

/// A sample of a fish that another sample stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duplicate {
    /// The sample to leave out.
    pub copy: Place,
    /// The one to keep, which is no one's copy: the best typed, and then the most typical of its group.
    pub original: Place,
    /// The loci typed in both.
    pub compared: usize,
    /// Those at which they differ.
    pub mismatches: usize,
}

/// Every duplicate among `groups` of fish, in the order of the copies.
pub fn find(panel: &Panel, groups: &[&Genotypes]) -> Vec<Duplicate> {
    alone(find_on(&Workers::default(), panel, groups, 0))
}

/// [`find`], shared among `workers`. The fish of the first groups, so many as are `settled`, can be
/// originals but not copies.
pub async fn find_on(
    workers: &Workers,
    panel: &Panel,
    groups: &[&Genotypes],
    settled: usize,
) -> Vec<Duplicate> {
    let search = Search::new(panel, groups, settled);
    let fish: Vec<&[Call]> = search.ranked.iter().map(|&place| search.calls(place)).collect();
    let screen = Screen::new(panel.loci(), &fish);
    let first = groups[..settled].iter().map(|group| group.len()).sum();
    search.confirm(workers.round(&screen, screen.blocks(first)).await.concat())
}

struct Search<'a> {
    panel: &'a Panel,
    groups: &'a [&'a Genotypes],
    models: Vec<GenotypeModel>,
    /// The settled samples, and then the others with the best first.
    ranked: Vec<Place>,
}

impl<'a> Search<'a> {
    /// Estimates each group's frequencies, and ranks the samples.
    fn new(panel: &'a Panel, groups: &'a [&'a Genotypes], settled: usize) -> Self {
        let counts: Vec<Vec<f64>> = groups.iter().map(|group| group.allele_counts(panel, |_| 1.0)).collect();
        let totals = (0..panel.total_alleles()).map(|allele| counts.iter().map(|own| own[allele]).sum());
        let pooled = GenotypeModel::plug_in(panel, totals.collect()).frequencies;
        let model = |own: Vec<f64>| {
            let amounts = own.iter().zip(&pooled).map(|(count, pooled)| count + BORROWED * pooled);
            GenotypeModel::plug_in(panel, amounts.collect())
        };
        let models: Vec<GenotypeModel> = counts.into_iter().map(model).collect();
        let (mut places, mut flaws) = (Vec::new(), Vec::new());
        for (group, (genotypes, model)) in groups.iter().zip(&models).enumerate() {
            for (fish, calls) in genotypes.iter().enumerate() {
                places.push(Place { group, fish });
                flaws.push(if group < settled { -1.0 } else { flaw(panel, model, calls) });
            }
        }
        Self { panel, groups, models, ranked: order(&flaws).into_iter().map(|index| places[index]).collect() }
    }

    /// Weighs the screen's `candidates`, in order, at every locus.
    fn confirm(&self, candidates: Vec<(usize, usize)>) -> Vec<Duplicate> {
        let beyond_strangers = (0.5 * (self.ranked.len() as f64).powi(2) / FALSE_PAIRS).ln();
        let mut originals: Vec<Vec<Option<Place>>> =
            self.groups.iter().map(|group| vec![None; group.len()]).collect();
        for (copy, earlier) in candidates {
            let (copy, earlier) = (self.ranked[copy], self.ranked[earlier]);
            let beyond_sibs = if copy.group == earlier.group { BEYOND_SIBS } else { BEYOND_DISTANT_SIBS };
            let is_convincing = |one, other| {
                let [strangers, sibs] = self.evidence(one, other);
                strangers > beyond_strangers && sibs > beyond_sibs
            };
            if originals[copy.group][copy.fish].is_none()
                && is_convincing(copy, earlier)
                && is_convincing(earlier, copy)
            {
                originals[copy.group][copy.fish] = originals[earlier.group][earlier.fish].or(Some(earlier));
            }
        }
        let mut duplicates = Vec::new();
        for (group, originals) in originals.iter().enumerate() {
            for (fish, &original) in originals.iter().enumerate() {
                let (copy, Some(original)) = (Place { group, fish }, original) else { continue };
                let mismatches = self.shared(copy, original).filter(|(_, one, other)| one != other).count();
                duplicates.push(Duplicate {
                    copy,
                    original,
                    compared: self.shared(copy, original).count(),
                    mismatches,
                });
            }
        }
        duplicates
    }

    fn calls(&self, place: Place) -> &'a [Call] {
        self.groups[place.group].fish(place.fish)
    }

    /// The loci typed in both samples, with their calls.
    fn shared(&self, one: Place, other: Place) -> impl Iterator<Item = (usize, Call, Call)> {
        let calls = self.calls(one).iter().zip(self.calls(other)).enumerate();
        let calls = calls.map(|(locus, (&one, &other))| (locus, one, other));
        calls.filter(|(_, one, other)| !one.is_missing() && !other.is_missing())
    }

    /// The ln LR that `other` is a second sample of `one`, against an unrelated fish of its group and
    /// against a full sib.
    #[inline(never)]
    fn evidence(&self, one: Place, other: Place) -> [f64; 2] {
        let (panel, model) = (self.panel, &self.models[one.group]);
        let (mut gains, mut loss) = ([0.0; 2], 0.0);
        let (mut loci, mut observed, mut expected, mut variance) = (0.0, 0.0, 0.0, 0.0);
        for (locus, call, second) in self.shared(one, other) {
            if call != second {
                loss += DISCORD.ln();
            }
            // Haploid loci may all be one haplotype, which sibs share, so their matches prove little.
            let Some((first, last)) = call.pair() else { continue };
            if call == second {
                let frequencies = &model.frequencies[panel.range(locus)];
                let stranger = model.probability(panel, locus, call);
                let sib = 0.25 * (1.0 + frequencies[first] + frequencies[last] + stranger);
                for (gain, chance) in gains.iter_mut().zip([stranger, sib]) {
                    *gain += ((1.0 - DISCORD * (1.0 - chance)) / chance).ln();
                }
            }
            let chance = model.heterozygosity(panel, locus);
            loci += 1.0;
            observed += f64::from(call.is_heterozygous());
            expected += chance;
            variance += chance * (1.0 - chance);
        }
        // At loci that tell species apart, all pure fish match, and so do all F1 hybrids. Their
        // heterozygosity shows that the group's frequencies do not describe them.
        let room = if observed > expected { loci - expected } else { expected };
        let misfit = beyond_noise((observed - expected).abs(), 2.0 * variance.sqrt()) / room.max(1e-9);
        gains.map(|gain| gain * (1.0 - misfit) + loss)
    }
}

/// The calls that a sample lacks, plus a fraction that rises the less it is like its group.
fn flaw(panel: &Panel, model: &GenotypeModel, calls: &[Call]) -> f64 {
    let surprise = -model.log_likelihood(panel, calls);
    (calls.len() - loci_typed(calls)) as f64 + surprise / (1.0 + surprise)
}

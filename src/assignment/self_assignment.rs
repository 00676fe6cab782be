//! Assigning a baseline's own fish, to see how well it tells its sources apart.

use serde::{Deserialize, Serialize};

use super::{
    confusion::{Confusion, destinations},
    scores::{Scorer, Scores},
};
use crate::{
    genetics::{Baseline, Call, Estimates, Frequencies, Kinship, Remainder, Source},
    stats::moments::{argmax, take_logarithms},
    work::{Task, Workers, alone},
};

/// A rival this far behind, in log-likelihood, has no chance worth rescoring.
const OUT_OF_REACH: f64 = 8.0;
/// A change in log-likelihood too small to rescore for.
const NEGLIGIBLE: f64 = 0.05;

/// What is taken out of the baseline while one of its fish is assigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holdout {
    /// Nothing, and families are ignored: the fish vouches for itself.
    Nothing,
    /// The fish, and families are ignored (leave-one-out): its siblings vouch for it.
    Fish,
    /// The fish and its family (leave-family-out).
    Family,
    /// The fish, from a baseline purged of all but the first fish of each family.
    Purged,
}

/// The scores of a baseline's fish, source after source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SelfAssignment {
    /// Each fish's log-likelihood under each source.
    pub scores: Scores,
    /// Where they went. A fish with no calls is not counted.
    pub confusion: Confusion,
    /// Where they went before anything was held out.
    pub before_holdout: Confusion,
}

impl SelfAssignment {
    /// The share of fish that went to their own source.
    pub fn accuracy(&self) -> f64 {
        self.confusion.accuracy()
    }
}

/// Assigns each fish of `baseline` to the source under which it is most likely.
pub fn self_assign(baseline: &Baseline, frequencies: Frequencies, holdout: Holdout) -> SelfAssignment {
    alone(self_assign_on(&Workers::default(), baseline, frequencies, holdout))
}

/// [`self_assign`], shared among `workers`.
pub async fn self_assign_on(
    workers: &Workers,
    baseline: &Baseline,
    frequencies: Frequencies,
    holdout: Holdout,
) -> SelfAssignment {
    let unrelated = |keep: fn(&Source) -> Vec<usize>| {
        let sources = baseline.sources.iter().map(|source| {
            let genotypes = source.genotypes.select(keep(source));
            Source { kinship: Kinship::unrelated(genotypes.len()), genotypes }
        });
        Baseline { panel: baseline.panel.clone(), sources: sources.collect() }
    };
    let baseline = match holdout {
        Holdout::Family => baseline,
        Holdout::Nothing | Holdout::Fish => &unrelated(|source| (0..source.genotypes.len()).collect()),
        Holdout::Purged => &unrelated(|source| source.kinship.members().iter().map(|fish| fish[0]).collect()),
    };
    let (estimates, sources) = (frequencies.fit(baseline), baseline.sources.len());
    let scorer = Scorer::new(&baseline.panel, estimates.models());
    let assigner = Assigner { scorer, leak: leak_per_copy(&estimates), estimates, holdout };
    let fish: usize = baseline.sources.iter().map(|source| source.genotypes.len()).sum();
    let mut values = Vec::with_capacity(fish * sources);
    let (mut before_holdout, mut confusion) = (Confusion::new(sources), Confusion::new(sources));
    let mut accept = |Assigned { home, scores, before, after }| {
        values.extend(scores.values);
        before_holdout.add_row(home, &before);
        confusion.add_row(home, &after);
    };
    workers.each(&assigner, baseline.sources.iter().cloned().enumerate().collect(), &mut accept).await;
    SelfAssignment { scores: Scores { sources, values }, confusion, before_holdout }
}

#[derive(Serialize, Deserialize)]
struct Assigner {
    estimates: Estimates,
    scorer: Scorer,
    holdout: Holdout,
    /// See [`leak_per_copy`].
    leak: f64,
}

/// One source's fish, and where they went before and after being held out.
#[derive(Serialize, Deserialize)]
struct Assigned {
    home: usize,
    scores: Scores,
    before: Vec<f64>,
    after: Vec<f64>,
}

impl Task for Assigner {
    const IS_FOR_FILES: bool = true;
    type Input = (usize, Source);
    type Output = Assigned;

    fn run(&self, (home, source): Self::Input) -> Assigned {
        let mut scores = self.scorer.score(&source.genotypes);
        let before = tally(&source, &scores);
        if self.holdout != Holdout::Nothing {
            let has_only_snps = self.estimates.panel.ranges().all(|range| range.len() <= 2);
            let lone_fish =
                (has_only_snps && 2.0 * self.leak <= NEGLIGIBLE).then(|| OneOut::new(&self.estimates, home));
            for family in source.kinship.members() {
                match (&family[..], &lone_fish) {
                    (&[fish], Some(table)) if source.kinship.weight[fish] == 1.0 => {
                        scores.fish_mut(fish)[home] = table.score(source.genotypes.fish(fish));
                    }
                    _ => rescore_without(&self.estimates, home, &source, &family, self.leak, &mut scores),
                }
            }
        }
        Assigned { home, after: tally(&source, &scores), scores, before }
    }
}

fn tally(source: &Source, scores: &Scores) -> Vec<f64> {
    let fish = source.genotypes.iter().zip(scores.iter());
    let typed = fish.filter(|(calls, _)| calls.iter().any(|call| !call.is_missing()));
    destinations(scores.sources, typed.map(|(_, scores)| scores))
}

/// Per SNP, the log-probability of each genotype in a source that has lost one fish of that
/// genotype, by copies of the second allele. Three fits then serve all the fish that have no kin.
struct OneOut(Vec<[f64; 4]>);

impl OneOut {
    fn new(estimates: &Estimates, source: usize) -> Self {
        let (panel, mut table) = (&estimates.panel, vec![[1.0; 4]; estimates.panel.loci()]);
        for dosage in 0..3_u8 {
            let call = |locus: usize| match panel.alleles(locus) {
                0 => Call::MISSING,
                1 if dosage > 0 => Call::MISSING,
                _ if panel.is_haploid(locus) => Call::haploid(dosage.min(1)),
                _ => Call::diploid(dosage / 2, dosage.min(1)),
            };
            let mut counts = estimates.counts[source].clone();
            for (locus, range) in panel.ranges().enumerate() {
                for place in call(locus).alleles().map(|allele| range.start + allele) {
                    counts[place] = if counts[place] > 1.0 + 1e-9 { counts[place] - 1.0 } else { 0.0 };
                }
            }
            let model = estimates.model(source, Some(Remainder { source, counts: &counts }));
            for (locus, entries) in table.iter_mut().enumerate() {
                entries[usize::from(dosage)] = model.probability(panel, locus, call(locus));
            }
        }
        take_logarithms(table.as_flattened_mut());
        Self(table)
    }

    fn score(&self, calls: &[Call]) -> f64 {
        let place = |call: Call| match call.pair() {
            Some((one, other)) => one + other,
            None => call.alleles().next().unwrap_or(3),
        };
        self.0.iter().zip(calls).map(|(entries, &call)| entries[place(call)]).sum()
    }
}

/// Roughly the most that a fish gains under a rival source, per gene copy of its family, because
/// the rival's prior was learned from them. It matters with few sources and vanishes with many.
fn leak_per_copy(estimates: &Estimates) -> f64 {
    let panel = &estimates.panel;
    let free_alleles = panel.total_alleles().saturating_sub(panel.loci()) as f64;
    estimates.learned().map_or(0.0, |prior| free_alleles * prior.share_of_one_copy(panel) * 0.25)
}

/// Corrects the scores of one `family` of the source `home` to what they are without that family.
fn rescore_without(
    estimates: &Estimates,
    home: usize,
    source: &Source,
    family: &[usize],
    leak_per_copy: f64,
    scores: &mut Scores,
) {
    let counts = estimates.counts_without(home, source, family);
    let copies: f64 = family.iter().map(|&fish| 2.0 * source.kinship.weight[fish]).sum();
    let mut pending = vec![copies * leak_per_copy > NEGLIGIBLE; scores.sources];
    let mut next = Some(home);
    // Rescoring lowers a score, so it goes on until no rival that is left is near the lead.
    while let Some(rival) = next {
        let model = estimates.model(rival, Some(Remainder { source: home, counts: &counts }));
        for &fish in family {
            scores.fish_mut(fish)[rival] =
                model.log_likelihood(&estimates.panel, source.genotypes.fish(fish));
        }
        pending[rival] = false;
        next = family.iter().filter(|_| pending.contains(&true)).find_map(|&fish| {
            let scores = scores.fish(fish);
            let reach = scores[argmax(scores)] - OUT_OF_REACH;
            (0..scores.len()).find(|&rival| pending[rival] && scores[rival] > reach)
        });
    }
}

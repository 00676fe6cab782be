//! Which sources a baseline cannot tell apart.
//!
//! Two samples of `m_a` and `m_b` gene copies differ by `D = Σ (x_a − x_b)² / p` over all alleles,
//! with `p` their pooled frequency. Sampling alone gives a `noise` of `1/m_a + 1/m_b` for each free
//! allele, and the rest is `signal`. A fish is then put in the right one of the two with probability
//!
//! ```text
//! Φ(√(2 signal² / (signal + noise)) / 2)
//! ```
//!
//! Sources are joined by average linkage while that is too low.

use super::em::normalised;
use crate::{
    genetics::Panel,
    stats::{moments::Moments, normal},
};

/// The sources of a baseline, in groups that can be told apart.
#[derive(Clone, Debug)]
pub struct Groups {
    /// The sources of each group, in order. Most groups have one.
    pub members: Vec<Vec<usize>>,
    /// How far a member of each group has drifted from the group's centre, as an Fst.
    pub drift: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct Distance {
    signal: f64,
    noise: f64,
    free_alleles: f64,
    /// The same, with a diploid locus counted twice.
    free_copies: f64,
}

impl Distance {
    fn between(panel: &Panel, one: &[f64], other: &[f64]) -> Self {
        let mut distance = Self::default();
        for (locus, range) in panel.ranges().enumerate() {
            let (one, other) = (&one[range.clone()], &other[range]);
            let copies: [f64; 2] = [one.iter().sum(), other.iter().sum()];
            if copies.contains(&0.0) {
                continue;
            }
            let (mut squares, mut free) = (0.0, -1.0);
            for (one, other) in one.iter().zip(other).filter(|(one, other)| *one + *other > 0.0) {
                squares += (one / copies[0] - other / copies[1]).powi(2) / (one + other);
                free += 1.0;
            }
            let noise = free * (1.0 / copies[0] + 1.0 / copies[1]);
            distance.signal += squares * (copies[0] + copies[1]) - noise;
            distance.noise += noise;
            distance.free_alleles += free;
            distance.free_copies += if panel.is_haploid(locus) { free } else { 2.0 * free };
        }
        distance
    }

    /// How far apart the two sources' fish lie, in standard deviations.
    fn separation(self) -> f64 {
        if self.signal <= 0.0 {
            return 0.0;
        }
        self.signal * (self.free_copies / self.free_alleles / (self.signal + self.noise)).sqrt()
    }

    /// Half the signal for each free allele, but no less than could hide in the noise.
    fn drift(self) -> f64 {
        self.signal.max(self.noise / (2.0 * self.free_alleles).sqrt()) / (2.0 * self.free_alleles)
    }
}

impl Groups {
    /// Two sources are told apart if a fish goes to the right one at least this often.
    pub const LEAST_ACCURACY: f64 = 0.75;
    /// The drift assumed when sources share no variable locus.
    const UNKNOWN_DRIFT: f64 = 0.01;

    /// Every source on its own.
    pub fn apart(sources: usize) -> Self {
        Self { members: (0..sources).map(|source| vec![source]).collect(), drift: vec![0.0; sources] }
    }

    /// From each source's effective allele counts.
    pub fn find(panel: &Panel, counts: &[Vec<f64>]) -> Self {
        // Each source's distance from the earlier ones.
        let distances: Vec<Vec<Distance>> = (0..counts.len())
            .map(|one| {
                counts[..one].iter().map(|other| Distance::between(panel, &counts[one], other)).collect()
            })
            .collect();
        let mut links: Vec<Vec<f64>> =
            distances.iter().map(|row| row.iter().map(|pair| pair.separation()).collect()).collect();
        let mut members = Self::apart(counts.len()).members;
        let least = 2.0 * normal::quantile(Self::LEAST_ACCURACY);
        while let Some((later, earlier)) = closest(&links, least) {
            let share = members[later].len() as f64 / (members[later].len() + members[earlier].len()) as f64;
            for other in (0..links.len()).filter(|&other| other != later && other != earlier) {
                let theirs = links[other.max(later)][other.min(later)];
                let link = &mut links[other.max(earlier)][other.min(earlier)];
                *link += share * (theirs - *link);
            }
            links.remove(later);
            links[later..].iter_mut().for_each(|row| _ = row.remove(later));
            let joining = members.remove(later);
            members[earlier] = (0..counts.len())
                .filter(|source| joining.contains(source) || members[earlier].contains(source))
                .collect();
        }
        let drift = |group: &Vec<usize>| {
            let pairs = group
                .iter()
                .enumerate()
                .flat_map(|(place, &one)| group[..place].iter().map(move |&other| (one, other)));
            let drift: Moments = pairs.map(|(one, other)| distances[one][other].drift()).collect();
            if drift.count() > 0 { drift.mean() } else { Self::UNKNOWN_DRIFT }
        };
        Self { drift: members.iter().map(drift).collect(), members }
    }

    /// The groups of more than one source.
    pub fn joined(&self) -> Vec<Vec<usize>> {
        self.members.iter().filter(|members| members.len() > 1).cloned().collect()
    }

    /// Each group's allele counts. A mixture holds the members in unknown proportions, so their drift
    /// limits how many copies the pooled sample is worth.
    pub(super) fn pooled(&self, panel: &Panel, counts: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let pool = |(members, drift): (&Vec<usize>, &f64)| {
            let mut pooled: Vec<f64> = (0..panel.total_alleles())
                .map(|allele| members.iter().map(|&source| counts[source][allele]).sum())
                .collect();
            let variance = drift * (1.0 - 1.0 / members.len() as f64) / 2.0;
            for range in panel.ranges() {
                let worth = 1.0 / (1.0 + variance * pooled[range.clone()].iter().sum::<f64>());
                pooled[range].iter_mut().for_each(|count| *count *= worth);
            }
            pooled
        };
        self.members.iter().zip(&self.drift).map(pool).collect()
    }

    /// The Dirichlet posterior of the frequencies of one member of a `group`, from the group's
    /// `shapes` and the member's `counts`.
    pub(super) fn member_shapes(
        &self,
        panel: &Panel,
        group: usize,
        shapes: &[f64],
        counts: &[f64],
    ) -> Vec<f64> {
        if self.members[group].len() == 1 {
            return shapes.to_vec();
        }
        let centre = panel.ranges().flat_map(|range| normalised(shapes[range].to_vec()));
        centre.zip(counts).map(|(frequency, count)| frequency / self.drift[group] + count).collect()
    }
}

/// The row and column of the weakest link, if it is under `limit`.
fn closest(links: &[Vec<f64>], mut limit: f64) -> Option<(usize, usize)> {
    let mut found = None;
    for (later, row) in links.iter().enumerate() {
        for (earlier, &link) in row.iter().enumerate() {
            if link < limit {
                (limit, found) = (link, Some((later, earlier)));
            }
        }
    }
    found
}

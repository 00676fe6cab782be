//! Proportions and allele frequencies inferred together (Pella and Masuda 2001).
//!
//! Each sweep redraws a group's frequencies from its baseline counts, its prior and the mixture fish
//! now allocated to it; then reallocates the fish; then redraws the shares. A group of several
//! sources is divided among them by its [`Split`].

use serde::{Deserialize, Serialize};
use wide::f32x8;

use super::{
    certain::Certain,
    em::normalised,
    jumps::{FEW_SOURCES, jump},
    likelihoods::{LANES, Likelihoods, present},
    model::{Chain, draw_shares},
    patterns::{Patterns, Quad},
    split::Split,
};
use crate::{
    genetics::Panel,
    stats::random::{Random, dirichlet_in_place},
};

/// Each fish's probabilities are added up once in so many sweeps.
const ORIGINS_EVERY: usize = 4;
/// Chains start from shares of this Dirichlet shape. Scattered further, a group could start with none
/// of its own fish, while another took them and moved its frequencies to suit.
const START_SHAPE: f64 = 10.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub sources: Vec<usize>,
    /// Counts plus prior, with the fish that are certainly its own.
    pub shapes: Vec<f64>,
    pub split: Option<Split>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullBayes {
    pub panel: Panel,
    pub groups: Vec<Group>,
    pub certain: Certain,
    /// The other fish.
    pub doubtful: Patterns,
}

impl FullBayes {
    pub fn sources(&self) -> usize {
        self.groups.iter().map(|group| group.sources.len()).sum()
    }

    /// About the nanoseconds of a sweep.
    pub fn cost(&self) -> f64 {
        let contested = self.certain.is_contested.iter().filter(|&&is_contested| is_contested).count();
        let [groups, alleles, fish, additions] =
            [contested, self.panel.total_alleles(), self.doubtful.fish(), self.doubtful.additions()]
                .map(|count| count as f64);
        let splitting =
            self.groups.iter().filter(|group| group.split.is_some()).map(|group| group.sources.len() as f64);
        groups * (30.0 * alleles + 2.0 * fish)
            + (groups / LANES as f64).ceil() * additions
            + 20.0 * fish
            + 80.0 * (self.groups.len() - contested) as f64
            + splitting.map(|size| size * (700.0 + 4.0 * size)).sum::<f64>()
    }

    pub fn start(&self, random: &mut Random) -> Chain {
        let mut shares = vec![START_SHAPE; self.groups.len()];
        dirichlet_in_place(random, &mut shares);
        let branches = self
            .groups
            .iter()
            .map(|group| group.split.as_ref().map_or(Vec::new(), |split| split.start(random)));
        Chain { shares, branches: branches.collect(), ..Chain::default() }
    }

    pub fn advance(
        &self,
        chain: &mut Chain,
        random: &mut Random,
        sweeps: usize,
        record: &mut dyn FnMut(&[f64]),
    ) {
        let Chain { shares, allocation, branches, origins } = chain;
        let (groups, fish, sources) = (self.groups.len(), self.doubtful.fish(), self.sources());
        let origins = origins.get_or_insert_with(|| Likelihoods::blank(groups, fish));
        let (mut allocated, certain) = (self.allocated_copies(allocation), self.certain.tally());
        let prior: Vec<f64> =
            self.groups.iter().map(|group| group.sources.len() as f64 / sources as f64).collect();
        let shapes: Vec<f64> =
            prior.iter().zip(&certain).map(|(prior, &fish)| prior + f64::from(fish)).collect();
        let (mut likelihoods, mut by_source) = (Likelihoods::blank(groups, fish), vec![0.0; sources]);
        for sweep in 0..sweeps {
            let mut open = self.open_shares(shares);
            let present = present(&open);
            for some in present.chunks(LANES) {
                self.doubtful.score(
                    &self.draw_log_frequencies(some, &allocated, random),
                    some,
                    &mut likelihoods,
                );
            }
            likelihoods.exponentiate(&present);
            if groups > FEW_SOURCES {
                jump(&likelihoods, &present, &shapes, shares, random);
                open.fill(0.0);
                let total: f64 = present.iter().map(|&group| shares[group]).sum();
                present.iter().for_each(|&group| open[group] = shares[group] / total);
            }
            if sweep % ORIGINS_EVERY == 0 {
                likelihoods.add_probabilities(&open, origins);
            }
            let mut tally = certain.clone();
            likelihoods.allocate(&open, random, |fish, group| {
                tally[group] += 1;
                let before = std::mem::replace(&mut allocation[fish], group as u16);
                if let Ok(counts) = allocated.get_disjoint_mut([before.into(), group]) {
                    self.doubtful.shift(fish, counts);
                }
            });
            draw_shares(random, &tally, &prior, shares);
            for ((group, branches), share) in self.groups.iter().zip(&mut *branches).zip(&*shares) {
                let Some(split) = &group.split else {
                    by_source[group.sources[0]] = *share;
                    continue;
                };
                split.sweep(branches, random);
                let scale = share / branches.iter().map(|branch| branch.weight).sum::<f64>();
                group
                    .sources
                    .iter()
                    .zip(branches)
                    .for_each(|(&source, branch)| by_source[source] = scale * branch.weight);
            }
            record(&by_source);
        }
    }

    /// Each group's allele counts from its doubtful fish. Fish that have no `allocation` yet are put in a
    /// last group, which stands for none.
    fn allocated_copies(&self, allocation: &mut Vec<u16>) -> Vec<Vec<Quad>> {
        let (none, quads) = (self.groups.len(), self.panel.total_alleles().div_ceil(4));
        let groups = self.certain.is_contested.iter().chain([&true]);
        let mut allocated: Vec<_> =
            groups.map(|&is_used| vec![Quad::default(); usize::from(is_used) * quads]).collect();
        allocation.resize(self.doubtful.fish(), none as u16);
        for (fish, &group) in allocation.iter().enumerate() {
            if let Ok(counts) = allocated.get_disjoint_mut([none, group.into()]) {
                self.doubtful.shift(fish, counts);
            }
        }
        allocated
    }

    /// The `shares` among the groups that a doubtful fish might be of.
    fn open_shares(&self, shares: &[f64]) -> Vec<f64> {
        let groups = shares.iter().zip(&self.certain.is_contested);
        normalised(groups.map(|(share, &is_contested)| share * f64::from(is_contested)).collect())
    }

    /// New log-frequencies for up to eight `groups`, side by side.
    #[inline(never)]
    fn draw_log_frequencies(
        &self,
        groups: &[usize],
        allocated: &[Vec<Quad>],
        random: &mut Random,
    ) -> Vec<f32x8> {
        let mut frequencies = vec![[1.0; LANES]; self.panel.total_alleles()];
        for (lane, &group) in groups.iter().enumerate() {
            let shapes = self.groups[group].shapes.iter().zip(allocated[group].as_flattened());
            let mut drawn: Vec<f64> = shapes.map(|(shape, &copies)| shape + f64::from(copies)).collect();
            self.panel.ranges().for_each(|range| dirichlet_in_place(random, &mut drawn[range]));
            frequencies.iter_mut().zip(drawn).for_each(|(lanes, drawn)| lanes[lane] = drawn as f32);
        }
        frequencies
            .into_iter()
            .map(|lanes| f32x8::from(lanes).fast_max(f32::MIN_POSITIVE.into()).ln())
            .collect()
    }
}

//! Proportions inferred together with the confusion matrix, from each fish's best source alone.
//!
//! The state is the flows `F_kj = ρ_k C_kj`: the share of the mixture that comes from `k` and is
//! assigned to `j`. A Gibbs step draws where the assigned fish came from, then new shares and rows.
//! That crawls where sources overlap, so flow is also passed between two sources directly. Their
//! sum, which is all that the data see, stays the same, and only the prior judges the move:
//!
//! ```text
//! p(F) ∝ Π_k ρ_k^(prior − Σ_j α_kj) Π_j F_kj^(α_kj − 1)
//! ```
//!
//! where `α` is the baseline's tally plus the prior.

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use crate::{
    assignment::confusion::Confusion,
    stats::random::{Random, accepts, dirichlet_in_place, multinomial},
};

/// The prior is one fish in each cell and each share, but no more than so many in a row: more would
/// swamp the tally of a large baseline.
const MOST_PRIOR_FISH: f64 = 5.0;
/// Two sources overlap in a column that takes at least this share of the fish of both.
const OVERLAP: f64 = 0.06;
/// Moves tried in a sweep, for each source.
const MOVES: usize = 4;

/// Two sources, and the columns in which they overlap.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Overlap {
    sources: [usize; 2],
    columns: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matrix {
    /// The mixture fish assigned to each source.
    pub assigned: Vec<u32>,
    /// α, row by row.
    shapes: Vec<Vec<f64>>,
    prior: f64,
    overlaps: Vec<Overlap>,
}

impl Matrix {
    pub fn new(tally: &Confusion, assigned: Vec<u32>) -> Self {
        let sources = assigned.len();
        let prior = (MOST_PRIOR_FISH / sources as f64).min(1.0);
        let shapes: Vec<Vec<f64>> =
            (0..sources).map(|source| tally.row(source).iter().map(|fish| fish + prior).collect()).collect();
        let large: Vec<Vec<usize>> = shapes
            .iter()
            .map(|row| {
                let least = OVERLAP * row.iter().sum::<f64>();
                (0..sources).filter(|&column| row[column] >= least).collect()
            })
            .collect();
        let pairs = (0..sources)
            .flat_map(|one| (0..sources).map(move |other| [one, other]))
            .filter(|[one, other]| one != other);
        let overlap = |sources: [usize; 2]| {
            let columns: Vec<usize> = large[sources[0]]
                .iter()
                .copied()
                .filter(|column| large[sources[1]].contains(column))
                .collect();
            (!columns.is_empty()).then_some(Overlap { sources, columns })
        };
        Self { overlaps: pairs.filter_map(overlap).collect(), assigned, shapes, prior }
    }

    /// Flows with scattered shares.
    pub fn start(&self, random: &mut Random) -> Vec<f64> {
        let sources = self.assigned.len();
        self.draw_flows(random, vec![1.0; sources], &vec![0; sources * sources])
    }

    /// Updates the `flows`, and gives the shares.
    pub fn sweep(&self, flows: &mut Vec<f64>, random: &mut Random) -> Vec<f64> {
        let sources = self.assigned.len();
        let (mut fish, mut shapes) = (vec![0; sources * sources], vec![self.prior; sources]);
        for (column, &assigned) in self.assigned.iter().enumerate().filter(|(_, assigned)| **assigned > 0) {
            let weights: Vec<f64> = flows[column..].iter().step_by(sources).copied().collect();
            for (source, count) in multinomial(random, assigned, &weights).into_iter().enumerate() {
                fish[source * sources + column] = count;
                shapes[source] += f64::from(count);
            }
        }
        *flows = self.draw_flows(random, shapes, &fish);
        let mut shares: Vec<f64> = flows.chunks(sources).map(|row| row.iter().sum()).collect();
        // A source's own column is large, so it can make room for any other source's cell.
        for (one, other) in (0..sources * sources).map(|cell| (cell / sources, cell % sources)) {
            if one != other && self.shapes[one][other] >= 1.0 {
                self.pass([one, other], &[other], flows, &mut shares, random);
            }
        }
        for _ in 0..(MOVES * sources).min(MOVES * self.overlaps.len()) {
            let overlap = &self.overlaps[random.random_range(0..self.overlaps.len() as u32) as usize];
            self.pass(overlap.sources, &overlap.columns, flows, &mut shares, random);
        }
        shares
    }

    /// From the `shapes` of the shares, and the mixture `fish` in each cell.
    fn draw_flows(&self, random: &mut Random, mut shapes: Vec<f64>, fish: &[u32]) -> Vec<f64> {
        dirichlet_in_place(random, &mut shapes);
        let mut flows: Vec<f64> =
            self.shapes.iter().flatten().zip(fish).map(|(shape, &fish)| shape + f64::from(fish)).collect();
        for (row, share) in flows.chunks_mut(shapes.len()).zip(&shapes) {
            dirichlet_in_place(random, row);
            row.iter_mut().for_each(|flow| *flow *= share);
        }
        flows
    }

    /// Scales the first source's flows in some `columns`, at the second's expense.
    fn pass(
        &self,
        [one, other]: [usize; 2],
        columns: &[usize],
        flows: &mut [f64],
        shares: &mut [f64],
        random: &mut Random,
    ) {
        let size = shares.len();
        let log_scale = random.random_range(0.0..1.5) * random.sample::<f64, _>(StandardNormal);
        let (growth, mut moved, mut log_ratio) = (log_scale.exp_m1(), 0.0, 0.0);
        for &column in columns {
            let gain = growth * flows[one * size + column];
            // The first term includes the Jacobian. A flow that would fall below zero gives NaN.
            log_ratio += self.shapes[one][column] * log_scale
                + (self.shapes[other][column] - 1.0) * (-gain / flows[other * size + column]).ln_1p();
            moved += gain;
        }
        for (source, gain) in [(one, moved), (other, -moved)] {
            log_ratio +=
                (self.prior - self.shapes[source].iter().sum::<f64>()) * (gain / shares[source]).ln_1p();
        }
        if log_ratio.is_finite() && accepts(random, log_ratio) {
            for &column in columns {
                let gain = growth * flows[one * size + column];
                flows[one * size + column] += gain;
                flows[other * size + column] -= gain;
            }
            shares[one] += moved;
            shares[other] -= moved;
        }
    }
}

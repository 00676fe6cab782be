//! Reproducible random streams.

use rand::{Rng, RngExt, SeedableRng};
use rand_distr::{Distribution, Gamma, Open01};

/// The one generator. Unlike `SmallRng`, it is the same natively and in WebAssembly.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The stream at `path` under `seed`, such as `stream(seed, &[set, design])`. Every task draws
/// from its own, so results do not depend on who runs the tasks or in what order.
pub fn stream(seed: u64, path: &[usize]) -> Random {
    path.iter().fold(Random::seed_from_u64(seed), |mut parent, &index| {
        Random::seed_from_u64(parent.random::<u64>().wrapping_add(index as u64))
    })
}

/// A Gamma(`shape`, 1) draw; zero for a shape of zero.
pub fn gamma(random: &mut Random, shape: f64) -> f64 {
    if shape > 0.0 && shape < 1.0 {
        // As the library does it (Stuart 1962), but for its power, which is slow in WebAssembly.
        let uniform: f64 = random.sample(Open01);
        return gamma(random, shape + 1.0) * (uniform.ln() / shape).exp();
    }
    Gamma::new(shape, 1.0).map_or(0.0, |distribution| distribution.sample(random))
}

/// Replaces Dirichlet `shapes` by a draw from that distribution.
pub fn dirichlet_in_place(random: &mut Random, shapes: &mut [f64]) {
    let mut total = 0.0;
    for value in shapes.iter_mut().filter(|shape| **shape > 0.0) {
        // Tiny shapes underflow to zero, and all of them doing so would divide by it.
        *value = gamma(random, *value) + f64::MIN_POSITIVE;
        total += *value;
    }
    shapes.iter_mut().for_each(|value| *value /= total);
}

/// How `trials` fall into classes with these `weights`; nowhere if the weights are all zero.
pub fn multinomial(random: &mut Random, mut trials: u32, weights: &[f64]) -> Vec<u32> {
    let (mut counts, mut so_far) = (vec![0; weights.len()], 0.0);
    // Each class's share of itself and those before it, which is exactly one for the first.
    let chances: Vec<f64> = weights
        .iter()
        .map(|weight| {
            so_far += weight;
            weight / so_far
        })
        .collect();
    for (count, chance) in counts.iter_mut().zip(chances).rev().filter(|(_, chance)| *chance > 0.0) {
        *count = if chance < 1.0 { binomial(random, trials, chance) } else { trials };
        trials -= *count;
    }
    counts
}

/// Whether a Metropolis proposal with this log acceptance ratio is taken; never for NaN.
pub fn accepts(random: &mut Random, log_ratio: f64) -> bool {
    log_ratio >= 0.0 || random.sample::<f64, _>(rand_distr::Exp1) > -log_ratio
}

/// An index drawn in proportion to `weights`, which sum to `total`.
pub fn categorical(random: &mut Random, weights: &[f64], total: f64) -> usize {
    let mut remaining = random.random::<f64>() * total;
    for (index, weight) in weights.iter().enumerate() {
        remaining -= weight;
        if remaining < 0.0 {
            return index;
        }
    }
    weights.iter().rposition(|&weight| weight > 0.0).unwrap_or(0)
}

/// The successes in a few `trials` that each succeed with probability `chance`; the time grows as
/// `trials` / 32. Each trial's uniform number is compared with `chance` a binary digit at a time, and
/// every digit settles about half of those still open.
#[inline]
pub fn binomial(random: &mut Random, trials: u32, chance: f64) -> u32 {
    let (mut open, mut successes) = (trials, 0);
    let mut digits = (chance * 2_f64.powi(32)) as u32;
    while open > 0 {
        let mut settled = (random.next_u64() >> (open.wrapping_neg() % 64)).count_ones();
        for _ in 0..(open - 1) / 64 {
            settled += random.next_u64().count_ones();
        }
        successes += settled * (digits >> 31);
        open -= settled;
        digits <<= 1;
    }
    successes
}

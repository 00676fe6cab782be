//! Every fish's likelihood under every source, laid out to work on eight fish at once.

use rand::Rng;
use serde::{Deserialize, Serialize};
use wide::{f32x8, i32x8};

use crate::stats::random::Random;

/// Fish in a block.
pub const LANES: usize = 8;
/// A source with a smaller share draws no fish. Under a sparse prior most empty sources are far
/// below it, so skipping them saves most of the work.
pub const ABSENT_SHARE: f64 = 1e-9;
/// The log-likelihood, relative to a fish's best, that stands for zero. Less would give subnormal
/// numbers, which are slow.
const LEAST_GAP: f32 = -50.0;

/// The sources that can draw fish.
pub fn present(shares: &[f64]) -> Vec<usize> {
    (0..shares.len()).filter(|&source| shares[source] > ABSENT_SHARE).collect()
}

/// Likelihoods relative to each fish's best.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Likelihoods {
    pub sources: usize,
    pub fish: usize,
    /// Block by block, one entry for each source.
    pub values: Vec<[f32; LANES]>,
}

impl Likelihoods {
    /// To be filled with logarithms, which [`Likelihoods::exponentiate`] then undoes.
    pub fn blank(sources: usize, fish: usize) -> Self {
        Self { sources, fish, values: vec![[0.0; LANES]; sources * fish.div_ceil(LANES)] }
    }

    /// From each fish's log-likelihoods. A fish that is impossible in every source favours none.
    pub fn new(sources: usize, fish: &[&[f64]]) -> Self {
        let mut likelihoods = Self::blank(sources, fish.len());
        for (index, scores) in fish.iter().enumerate() {
            let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let block = &mut likelihoods.values[index / LANES * sources..];
            if best.is_finite() {
                block
                    .iter_mut()
                    .zip(*scores)
                    .for_each(|(lanes, score)| lanes[index % LANES] = (score - best) as f32);
            }
        }
        likelihoods.exponentiate(&(0..sources).collect::<Vec<_>>());
        likelihoods
    }

    /// Turns the logarithms under some `sources` into likelihoods.
    pub fn exponentiate(&mut self, sources: &[usize]) {
        for block in self.values.chunks_mut(self.sources) {
            let best = sources
                .iter()
                .fold(f32x8::splat(f32::MIN), |best, &source| best.fast_max(block[source].into()));
            for &source in sources {
                block[source] =
                    (f32x8::from(block[source]) - best).fast_max(LEAST_GAP.into()).exp().to_array();
            }
        }
    }

    /// Draws each fish's source in proportion to its share times its likelihood, and tells `visit`
    /// the fish and the source.
    pub fn allocate(&self, shares: &[f64], random: &mut Random, mut visit: impl FnMut(usize, usize)) {
        let (sources, weights) = weights(shares);
        let mut running = vec![f32x8::ZERO; sources.len()];
        for (first, block) in (0..).step_by(LANES).zip(self.values.chunks(self.sources)) {
            let mut total = f32x8::ZERO;
            for ((sum, &source), &weight) in running.iter_mut().zip(&sources).zip(&weights) {
                total += weight * f32x8::from(block[source]);
                *sum = total;
            }
            let target = total * uniforms(random);
            let passed =
                running.iter().fold(f32x8::ZERO, |passed, sum| passed + (sum.simd_lt(target) & f32x8::ONE));
            for (fish, place) in (first..self.fish).zip(passed.fast_trunc_int().to_array()) {
                visit(fish, sources[place as usize]);
            }
        }
    }

    /// Adds each fish's probability of each source, given the `shares`, to `sums`, which has the
    /// same shape as these.
    pub fn add_probabilities(&self, shares: &[f64], sums: &mut Self) {
        let (sources, weights) = weights(shares);
        for (block, sums) in self.values.chunks(self.sources).zip(sums.values.chunks_mut(self.sources)) {
            let scale = f32x8::ONE / mixed(block, &sources, &weights);
            for (&source, &weight) in sources.iter().zip(&weights) {
                sums[source] =
                    (f32x8::from(sums[source]) + weight * f32x8::from(block[source]) * scale).to_array();
            }
        }
    }

    /// The fish that each source expects given the `shares`, and the log-likelihood of the shares.
    pub fn expected_fish(&self, shares: &[f64]) -> (Vec<f64>, f64) {
        let (sources, weights) = weights(shares);
        let (mut gains, mut log_likelihood) = (vec![f32x8::ZERO; sources.len()], 0.0);
        for (first, block) in (0..).step_by(LANES).zip(self.values.chunks(self.sources)) {
            let (total, is_fish) = (mixed(block, &sources, &weights), self.is_fish(first));
            let scale = (f32x8::ONE / total) & is_fish;
            gains
                .iter_mut()
                .zip(&sources)
                .for_each(|(gain, &source)| *gain += scale * f32x8::from(block[source]));
            log_likelihood += add_lanes(total.ln() & is_fish);
        }
        let mut expected = vec![0.0; self.sources];
        sources
            .iter()
            .zip(gains)
            .for_each(|(&source, gain)| expected[source] = shares[source] * add_lanes(gain));
        (expected, log_likelihood)
    }

    /// Each fish's likelihood under the whole mixture, of which only some `sources` are present.
    pub fn totals(&self, sources: &[usize], shares: &[f64]) -> Vec<f32x8> {
        let weights: Vec<_> = sources.iter().map(|&source| f32x8::splat(shares[source] as f32)).collect();
        self.values.chunks(self.sources).map(|block| mixed(block, sources, &weights)).collect()
    }

    /// Makes the `new` [`Likelihoods::totals`] for when one `source` goes from one of its `shares` to the
    /// other and the rest are scaled, and gives the change in log-likelihood.
    pub fn reweigh(
        &self,
        totals: &[f32x8],
        source: usize,
        shares: [f64; 2],
        scale: f64,
        new: &mut Vec<f32x8>,
    ) -> f64 {
        let ([before, after], scale) = (shares.map(|share| share as f32), scale as f32);
        let mut change = f32x8::ZERO;
        new.clear();
        for ((first, block), &total) in (0..).step_by(LANES).zip(self.values.chunks(self.sources)).zip(totals)
        {
            let own = f32x8::from(block[source]);
            let changed = (total - own * before).fast_max(f32x8::ZERO) * scale + own * after;
            change += (changed / total).ln() & self.is_fish(first);
            new.push(changed);
        }
        add_lanes(change)
    }

    /// The lanes of the block from the `first` fish on that are not padding.
    #[inline]
    fn is_fish(&self, first: usize) -> f32x8 {
        f32x8::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
            .simd_lt(f32x8::splat((self.fish - first) as f32))
    }

    /// One fish's value under each source.
    pub fn of_fish(&self, fish: usize) -> impl Iterator<Item = f64> {
        self.values[fish / LANES * self.sources..][..self.sources]
            .iter()
            .map(move |lanes| lanes[fish % LANES].into())
    }
}

fn weights(shares: &[f64]) -> (Vec<usize>, Vec<f32x8>) {
    let sources = present(shares);
    let weights = sources.iter().map(|&source| f32x8::splat(shares[source] as f32)).collect();
    (sources, weights)
}

/// The likelihood of a block's fish under the whole mixture.
fn mixed(block: &[[f32; LANES]], sources: &[usize], weights: &[f32x8]) -> f32x8 {
    sources
        .iter()
        .zip(weights)
        .fold(f32x8::ZERO, |total, (&source, &weight)| total + weight * f32x8::from(block[source]))
}

/// In a fixed order, so that every machine gets the same sum.
fn add_lanes(lanes: f32x8) -> f64 {
    lanes.to_array().into_iter().map(f64::from).sum()
}

/// Eight draws strictly between zero and one.
fn uniforms(random: &mut Random) -> f32x8 {
    const BITS: u32 = 23;
    let mut whole = [0; LANES];
    for pair in whole.as_chunks_mut().0 {
        let bits = random.next_u64();
        *pair = [(bits >> (64 - BITS)) as i32, (bits as u32 >> (32 - BITS)) as i32];
    }
    (f32x8::from_i32x8(i32x8::from(whole)) + 0.5) * (1.0 / (1 << BITS) as f32)
}

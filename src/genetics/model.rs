//! The probability of each genotype in one population.

use serde::{Deserialize, Serialize};

use super::{Call, Panel};

/// What a new fish from one population looks like, locus by locus. With allele frequencies `p` and
/// a correlation `f` between a fish's two copies,
///
/// ```text
/// P(ii) = (1 - f) p_i^2 + f p_i      P(ij) = 2 (1 - f) p_i p_j      P(haploid i) = p_i
/// ```
///
/// One form covers every model in Riffle. Frequencies taken as known have `f = 0`, inbreeding has
/// `f = F`, and the predictive distribution of a Dirichlet with total `A` (Rannala and Mountain
/// 1997) has `f = 1 / (A + 1)`.
///
/// ```
/// use riffle::genetics::{Call, GenotypeModel, Panel};
/// let panel = Panel::uniform(1, 2);
/// let model = GenotypeModel::predictive(&panel, vec![3.0, 1.0]);
/// assert!((model.probability(&panel, 0, Call::diploid(0, 0)) - 3.0 * 4.0 / (4.0 * 5.0)).abs() < 1e-15);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenotypeModel {
    /// `p`, per allele of the panel.
    pub frequencies: Vec<f64>,
    /// `f`, per locus.
    pub correlation: Vec<f64>,
}

impl GenotypeModel {
    /// Hardy-Weinberg proportions at frequencies taken as known. `amounts` are frequencies, or
    /// counts with their prior added.
    pub fn plug_in(panel: &Panel, amounts: Vec<f64>) -> Self {
        let mut model = Self::predictive(panel, amounts);
        model.correlation.fill(0.0);
        model
    }

    /// The average over frequencies that are Dirichlet with these `shapes` (counts plus prior).
    pub fn predictive(panel: &Panel, mut shapes: Vec<f64>) -> Self {
        let normalise = |range| {
            let shapes: &mut [f64] = &mut shapes[range];
            let total: f64 = shapes.iter().sum();
            let even = 1.0 / shapes.len() as f64;
            shapes.iter_mut().for_each(|shape| *shape = if total > 0.0 { *shape / total } else { even });
            1.0 / (total + 1.0)
        };
        let correlation = panel.ranges().map(normalise).collect();
        Self { frequencies: shapes, correlation }
    }

    /// With a share `inbreeding` of the heterozygotes turned into homozygotes.
    pub fn inbred(mut self, inbreeding: f64) -> Self {
        self.correlation.iter_mut().for_each(|correlation| *correlation += inbreeding * (1.0 - *correlation));
        self
    }

    /// With each gene copy read as one of the other alleles with probability `error`. The
    /// correlation is that of two copies both read right, or both redrawn independently.
    pub fn mistyped(mut self, panel: &Panel, error: f64) -> Self {
        for (range, correlation) in panel.ranges().zip(&mut self.correlation) {
            if range.len() > 1 {
                let each = error / (range.len() - 1) as f64;
                let kept = 1.0 - error - each;
                self.frequencies[range]
                    .iter_mut()
                    .for_each(|frequency| *frequency = kept * *frequency + each);
                *correlation *= kept * kept;
            }
        }
        self
    }

    /// The probability of `call` at `locus`; one if it is missing.
    #[inline(always)]
    pub fn probability(&self, panel: &Panel, locus: usize, call: Call) -> f64 {
        let frequencies = &self.frequencies[panel.range(locus)];
        call_probability(call, self.correlation[locus], |allele| frequencies[allele])
    }

    /// The log-likelihood of one fish. For many, use a table of scores.
    #[inline(never)]
    pub fn log_likelihood(&self, panel: &Panel, calls: &[Call]) -> f64 {
        let (mut sum, mut product) = (0.0, 1.0);
        for ((&call, range), &correlation) in calls.iter().zip(panel.ranges()).zip(&self.correlation) {
            product *= call_probability(call, correlation, |allele| self.frequencies[range.start + allele]);
            // A logarithm only when the product nears underflow.
            if product < 1e-200 {
                (sum, product) = (sum + f64::ln(product), 1.0);
            }
        }
        sum + product.ln()
    }

    /// Every call that `locus` can show, with its probability.
    pub fn outcomes(&self, panel: &Panel, locus: usize) -> impl Iterator<Item = (Call, f64)> {
        let haploid = panel.is_haploid(locus);
        (0..panel.alleles(locus) as u8)
            .flat_map(move |one| {
                (if haploid { one } else { 0 }..=one)
                    .map(move |other| if haploid { Call::haploid(one) } else { Call::diploid(one, other) })
            })
            .map(move |call| (call, self.probability(panel, locus, call)))
    }

    /// The probability that a fish is heterozygous at `locus`.
    pub fn heterozygosity(&self, panel: &Panel, locus: usize) -> f64 {
        if panel.is_haploid(locus) || panel.alleles(locus) < 2 {
            return 0.0;
        }
        let same: f64 = self.frequencies[panel.range(locus)].iter().map(|frequency| frequency.powi(2)).sum();
        (1.0 - self.correlation[locus]) * (1.0 - same)
    }
}

/// The formula of [`GenotypeModel`] for one call, given each allele's `frequency`.
#[inline]
pub fn call_probability(call: Call, correlation: f64, frequency: impl Fn(usize) -> f64) -> f64 {
    match call.pair() {
        Some((one, other)) => {
            // Arithmetic, because a branch on the genotype cannot be predicted.
            let alike = f64::from(one == other);
            frequency(one) * ((2.0 - alike) * (1.0 - correlation) * frequency(other) + alike * correlation)
        }
        None => call.alleles().next().map_or(1.0, frequency),
    }
}

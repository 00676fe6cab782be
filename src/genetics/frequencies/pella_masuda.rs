//! The pseudo-Bayes prior of Pella and Masuda (2001).

use serde::{Deserialize, Serialize};

use crate::genetics::Panel;

/// Sources fixed for different alleles would get a weight of zero and keep their zeros, and identical
/// ones an endless weight.
const WEIGHT_LIMITS: (f64, f64) = (0.01, 1e6);
/// What an allele that no source has counts for in the centre, in copies of the whole baseline.
const UNSEEN_COPIES: f64 = 0.5;

/// At each locus, Dirichlet(beta c), where the centre `c` is the unweighted mean of the frequencies
/// `q_i` that the sources estimate from `n_i` copies. From one, beta is iterated as
///
/// ```text
/// beta = sum_i w_i (1 - |q_i|^2) / sum_i w_i |q_i - c|^2,     w_i = n_i^2 / (n_i + beta)^3
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PellaMasuda {
    /// beta, per locus.
    pub weights: Vec<f64>,
    /// The prior's shapes, per allele.
    pub shapes: Vec<f64>,
}

impl PellaMasuda {
    /// From each source's allele counts.
    pub fn fit(panel: &Panel, counts: &[Vec<f64>]) -> Self {
        let mut prior = Self { weights: Vec::new(), shapes: Vec::new() };
        for range in panel.ranges() {
            let samples = counts.iter().map(|counts| &counts[range.clone()]);
            let samples: Vec<(&[f64], f64)> = samples
                .map(|counts| (counts, counts.iter().sum()))
                .filter(|(_, copies)| *copies > 0.0)
                .collect();
            let mut centre = vec![0.0; range.len()];
            for (counts, copies) in &samples {
                let scale = 1.0 / (copies * samples.len() as f64);
                centre.iter_mut().zip(*counts).for_each(|(mean, count)| *mean += scale * count);
            }
            let weight = weight(&samples, &centre);
            let unseen = UNSEEN_COPIES / samples.iter().map(|(_, copies)| copies).sum::<f64>().max(1.0);
            prior.shapes.extend(centre.iter().map(|&mean| weight * if mean > 0.0 { mean } else { unseen }));
            prior.weights.push(weight);
        }
        prior
    }
}

/// beta, from each source's counts and their sum. It stays one where the sources show no variation.
fn weight(samples: &[(&[f64], f64)], centre: &[f64]) -> f64 {
    let spreads = |&(counts, copies): &(&[f64], f64)| {
        let (mut within, mut between) = (1.0, 0.0);
        for (count, mean) in counts.iter().zip(centre) {
            within -= (count / copies).powi(2);
            between += (count / copies - mean).powi(2);
        }
        (copies, within, between)
    };
    let spreads: Vec<_> = samples.iter().map(spreads).collect();
    let mut weight = 1.0;
    if spreads.iter().all(|&(_, _, between)| between < 1e-20) {
        return weight;
    }
    for _ in 0..200 {
        let (mut above, mut below) = (0.0, 0.0);
        for (copies, within, between) in &spreads {
            let say = copies * copies / f64::powi(copies + weight, 3);
            (above, below) = (above + say * within, below + say * between);
        }
        let before =
            std::mem::replace(&mut weight, f64::clamp(above / below, WEIGHT_LIMITS.0, WEIGHT_LIMITS.1));
        if (weight - before).abs() < 1e-10 * weight {
            break;
        }
    }
    weight
}

//! Scales on which lopsided assay noise may be even. None depends on the scores' units.

use crate::stats::{moments::sort, normal};

/// A change of scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    /// The scores as they are.
    None,
    /// Their square roots.
    SquareRoot,
    /// Their natural logarithms; if some are zero, after adding half the smallest that is not.
    Log,
    /// The normal quantiles of their ranks, ties sharing one.
    Rank,
}

impl Transform {
    /// The transformed scores; nothing if it is not defined for a negative one.
    pub fn apply(self, scores: &[f64]) -> Option<Vec<f64>> {
        let mut sorted = scores.to_vec();
        sort(&mut sorted);
        let each =
            |transform: &dyn Fn(f64) -> f64| Some(scores.iter().map(|&score| transform(score)).collect());
        match self {
            Self::None => each(&|score| score),
            Self::Rank => each(&|score| {
                let ranks = sorted.partition_point(|&x| x < score) + sorted.partition_point(|&x| x <= score);
                normal::quantile(ranks as f64 / (2.0 * sorted.len() as f64))
            }),
            _ if *sorted.first()? < 0.0 => None,
            Self::SquareRoot => each(&f64::sqrt),
            Self::Log => {
                let smallest = sorted.iter().find(|&&score| score > 0.0).unwrap_or(&1.0);
                let shift = if sorted[0] == 0.0 { smallest / 2.0 } else { 0.0 };
                each(&|score| (score + shift).ln())
            }
        }
    }
}

//! Fish whose group is beyond doubt.
//!
//! With many loci that is most of them. They are allocated once, and a sweep then costs only what the
//! doubtful fish need.

use serde::{Deserialize, Serialize};

use crate::{assignment::scores::Scores, genetics::Panel, stats::moments::argmax};

/// A group this far behind, in log-likelihood, has no chance even with the largest of shares.
const OUT_OF_REACH: f64 = 40.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Certain {
    /// Each fish's group, if it is certain.
    pub groups: Vec<Option<u16>>,
    /// Whether any doubtful fish might be of each group.
    pub is_contested: Vec<bool>,
}

impl Certain {
    /// From the fish's `scores` under the groups, whose frequencies are Dirichlet with these `shapes`.
    /// Fewer than half are not worth setting apart.
    pub fn find(panel: &Panel, shapes: &[Vec<f64>], scores: &Scores) -> Self {
        // Learning a group's frequencies from the mixture gains a fish about one over its copies for
        // each free allele.
        let gain = |shapes: &Vec<f64>| -> f64 {
            panel
                .ranges()
                .map(|range| range.len().saturating_sub(1) as f64 / (1.0 + shapes[range].iter().sum::<f64>()))
                .sum()
        };
        let (gains, mut is_contested): (Vec<f64>, _) =
            (shapes.iter().map(gain).collect(), vec![false; shapes.len()]);
        let group = |scores: &[f64]| {
            let best = argmax(scores);
            let rivals = || {
                (0..scores.len()).filter(|&group| scores[group] + gains[group] >= scores[best] - OUT_OF_REACH)
            };
            if rivals().count() == 1 {
                return Some(best as u16);
            }
            rivals().for_each(|group| is_contested[group] = true);
            None
        };
        let groups: Vec<_> = scores.iter().map(group).collect();
        if 2 * groups.iter().flatten().count() < groups.len() {
            return Self { groups: vec![None; groups.len()], is_contested: vec![true; shapes.len()] };
        }
        Self { groups, is_contested }
    }

    /// The other fish.
    pub fn doubtful(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(|&fish| self.groups[fish].is_none())
    }

    /// How many fish each group is certain of.
    pub fn tally(&self) -> Vec<u32> {
        let mut tally = vec![0; self.is_contested.len()];
        self.groups.iter().flatten().for_each(|&group| tally[usize::from(group)] += 1);
        tally
    }
}

//! How common each class is.

use super::{ByClass, Model, Priors};
use crate::{
    genetics::HybridClass,
    stats::random::{Random, dirichlet_in_place},
};

/// The pure classes come first.
const PURE: usize = 2;

/// The distribution of the classes' shares: Beta between pure fish and hybrids, and Dirichlet within each.
#[derive(Clone, Copy)]
pub struct Shares {
    kinds: [f64; 2],
    classes: ByClass,
}

impl Shares {
    /// Given every fish's class.
    pub fn new(model: &Model, classes: &[HybridClass]) -> Self {
        let mut shares = match model.priors {
            Priors::Learned if model.has_both_parents() => Self::even(1.0),
            // Without references to fix the parents, pure fish fit almost as well as backcrosses to more
            // distant parents, and one population as F2s. Most samples are mostly pure, so lean that way.
            Priors::Learned => Self { kinds: [12.0, 3.0], ..Self::even(2.0) },
            Priors::NewHybrids => Self::even(1.0 / 6.0),
        };
        for (&class, label) in classes.iter().zip(&model.labels) {
            shares.add(class, f64::from(label.is_in_mixture));
        }
        shares
    }

    /// A Dirichlet over all six.
    fn even(shape: f64) -> Self {
        Self { kinds: [2.0 * shape, 4.0 * shape], classes: [shape; HybridClass::COUNT] }
    }

    /// Counts so many more fish of `class`.
    pub fn add(&mut self, class: HybridClass, fish: f64) {
        self.kinds[usize::from(!class.is_pure())] += fish;
        self.classes[class as usize] += fish;
    }

    /// The mean share of each class.
    pub fn mean(mut self) -> ByClass {
        let total = self.kinds[0] + self.kinds[1];
        let (pure, hybrid) = self.classes.split_at_mut(PURE);
        for (classes, kind) in [pure, hybrid].into_iter().zip(self.kinds) {
            let scale = kind / (total * classes.iter().sum::<f64>());
            classes.iter_mut().for_each(|class| *class *= scale);
        }
        self.classes
    }

    /// A random share of each class.
    pub fn draw(mut self, random: &mut Random) -> ByClass {
        let (pure, hybrid) = self.classes.split_at_mut(PURE);
        [&mut self.kinds[..], pure, hybrid].into_iter().for_each(|shapes| dirichlet_in_place(random, shapes));
        self.mean()
    }
}

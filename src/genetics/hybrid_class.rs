//! The six kinds of fish that two generations of crossing can give.

use serde::{Deserialize, Serialize};

/// A fish's pedigree in terms of two parent populations, 0 and 1 (Anderson and Thompson 2002).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HybridClass {
    /// Of parent 0 alone.
    Pure0,
    /// Of parent 1 alone.
    Pure1,
    /// Parent 0 crossed with parent 1.
    F1,
    /// Two F1s crossed.
    F2,
    /// An F1 crossed with parent 0.
    Backcross0,
    /// An F1 crossed with parent 1.
    Backcross1,
}

impl HybridClass {
    /// How many there are.
    pub const COUNT: usize = 6;
    /// In the order of `class as usize`, which is also that of NewHybrids.
    pub const ALL: [Self; Self::COUNT] =
        [Self::Pure0, Self::Pure1, Self::F1, Self::F2, Self::Backcross0, Self::Backcross1];

    /// Its name in tables.
    pub const fn name(self) -> &'static str {
        ["pure-0", "pure-1", "f1", "f2", "backcross-0", "backcross-1"][self as usize]
    }

    /// The shares of its loci whose two gene copies come from parents 0 and 0, 0 and 1, 1 and 0, and
    /// 1 and 1.
    pub const fn origins(self) -> [f64; 4] {
        match self {
            Self::Pure0 => [1.0, 0.0, 0.0, 0.0],
            Self::Pure1 => [0.0, 0.0, 0.0, 1.0],
            Self::F1 => [0.0, 0.5, 0.5, 0.0],
            Self::F2 => [0.25, 0.25, 0.25, 0.25],
            Self::Backcross0 => [0.5, 0.25, 0.25, 0.0],
            Self::Backcross1 => [0.0, 0.25, 0.25, 0.5],
        }
    }

    /// The share of its genes that come from parent 1.
    pub const fn ancestry(self) -> f64 {
        self.origins()[2] + self.origins()[3]
    }

    /// The same class with the parents' numbers exchanged.
    pub const fn mirrored(self) -> Self {
        [Self::Pure1, Self::Pure0, Self::F1, Self::F2, Self::Backcross1, Self::Backcross0][self as usize]
    }

    /// The classes of its mother and father, if it is a hybrid.
    pub const fn cross(self) -> Option<[Self; 2]> {
        match self {
            Self::Pure0 | Self::Pure1 => None,
            Self::F1 => Some([Self::Pure0, Self::Pure1]),
            Self::F2 => Some([Self::F1, Self::F1]),
            Self::Backcross0 => Some([Self::F1, Self::Pure0]),
            Self::Backcross1 => Some([Self::F1, Self::Pure1]),
        }
    }

    /// Whether it is of one parent alone.
    pub const fn is_pure(self) -> bool {
        self.cross().is_none()
    }
}

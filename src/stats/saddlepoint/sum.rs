//! A sum that remembers its terms.

use std::ops::Range;

use super::{Cgf, Curve, Outcome};
use crate::stats::{moments::order, normal};

/// With at most this many joint outcomes (ten SNPs), a sum is too lumpy for a smooth formula.
const EXACT_OUTCOMES: usize = 1 << 16;
/// Sums this close are equal but for rounding, also of scores kept in single precision.
const TIE: f64 = 2e-5;

/// A sum of independent terms, any of which can be left out, such as the loci a fish lacks.
///
/// ```
/// use riffle::stats::saddlepoint::Sum;
/// let coins = Sum::new(3, |_, outcomes| outcomes.extend([(0.0, 0.5), (1.0, 0.5)]));
/// assert_eq!(coins.lower_tail(0.0, &[]), 0.125);
/// assert_eq!(coins.lower_tail(0.0, &[2]), 0.25);
/// ```
#[derive(Clone, Debug)]
pub struct Sum {
    terms: Vec<Term>,
    outcomes: Vec<Outcome>,
    /// How many terms have more than one outcome.
    varying: usize,
    total: Cgf,
    whole: Whole,
}

#[derive(Clone, Debug)]
struct Term {
    cgf: Cgf,
    outcomes: Range<usize>,
}

#[derive(Clone, Debug)]
enum Whole {
    Exact(Halves),
    Smooth(Box<Curve>),
}

impl Sum {
    /// `describe(term, outcomes)` appends the outcomes of each term, whose probabilities sum to one.
    /// A term without outcomes is zero.
    pub fn new(terms: usize, mut describe: impl FnMut(usize, &mut Vec<Outcome>)) -> Self {
        let mut sum = Self {
            terms: Vec::with_capacity(terms),
            outcomes: Vec::new(),
            varying: 0,
            total: Cgf::default(),
            whole: Whole::Exact(Halves::default()),
        };
        let mut described = Vec::new();
        for term in 0..terms {
            described.clear();
            describe(term, &mut described);
            sum.push(&described);
        }
        sum.whole = sum.exact(&[]).map_or_else(|| Whole::Smooth(Box::new(sum.total.curve())), Whole::Exact);
        sum
    }

    fn push(&mut self, outcomes: &[Outcome]) {
        let (cgf, start) = (Cgf::of(outcomes), self.outcomes.len());
        self.outcomes.extend(outcomes.iter().filter(|(_, probability)| *probability > 0.0));
        self.varying += usize::from(self.outcomes.len() > start + 1);
        self.total += &cgf;
        self.terms.push(Term { cgf, outcomes: start..self.outcomes.len() });
    }

    /// The sum less the terms `absent`, which are distinct.
    pub fn cgf(&self, absent: &[usize]) -> Cgf {
        let mut cgf = self.total.clone();
        absent.iter().for_each(|&term| cgf.add_times(&self.terms[term].cgf, -1.0));
        cgf
    }

    /// P(X ≤ `value`), where X lacks the terms `absent` (in rising order).
    pub fn lower_tail(&self, value: f64, absent: &[usize]) -> f64 {
        self.evaluate(value, absent, |tail| tail, normal::cdf)
    }

    /// [`Sum::lower_tail`] as a z-score, which stays finite and ordered where the tail underflows.
    pub fn z_score(&self, value: f64, absent: &[usize]) -> f64 {
        self.evaluate(value, absent, |tail| normal::quantile(tail.clamp(1e-300, 1.0 - 1e-9)), |z| z)
    }

    fn evaluate(
        &self,
        value: f64,
        absent: &[usize],
        from_tail: fn(f64) -> f64,
        from_z: fn(f64) -> f64,
    ) -> f64 {
        match (&self.whole, absent) {
            (Whole::Exact(halves), []) => from_tail(halves.lower_tail(value)),
            (Whole::Smooth(curve), []) => from_z(curve.z_score(value)),
            _ => match self.exact(absent) {
                Some(halves) => from_tail(halves.lower_tail(value)),
                None => from_z(self.cgf(absent).z_score(value)),
            },
        }
    }

    /// Every outcome of the terms that are left, if there are few enough.
    fn exact(&self, absent: &[usize]) -> Option<Halves> {
        if self.varying > absent.len() + EXACT_OUTCOMES.ilog2() as usize {
            return None;
        }
        let present = || {
            let mut absent = absent.iter().peekable();
            let terms = self.terms.iter().enumerate();
            terms
                .filter(move |(index, _)| absent.next_if_eq(&index).is_none())
                .map(|(_, term)| &self.outcomes[term.outcomes.clone()])
                .filter(|outcomes| !outcomes.is_empty())
        };
        present().try_fold(1_usize, |joint, outcomes| {
            joint.checked_mul(outcomes.len()).filter(|&joint| joint <= EXACT_OUTCOMES)
        })?;
        let mut halves = [vec![(0.0, 1.0)], vec![(0.0, 1.0)]];
        for outcomes in present() {
            let index = usize::from(halves[1].len() < halves[0].len());
            let smaller = &mut halves[index];
            let joint = smaller.iter().flat_map(|a| outcomes.iter().map(move |b| (a.0 + b.0, a.1 * b.1)));
            *smaller = joint.collect();
        }
        Some(Halves(halves.map(|half| {
            let values: Vec<f64> = half.iter().map(|outcome| outcome.0).collect();
            order(&values).into_iter().map(|index| half[index]).collect()
        })))
    }
}

/// The sorted outcomes of two halves of a sum, which give its tail in √(joint outcomes) steps.
#[derive(Clone, Debug, Default)]
struct Halves([Vec<Outcome>; 2]);

impl Halves {
    fn lower_tail(&self, value: f64) -> f64 {
        let [first, second] = &self.0;
        let mut second = second.iter().peekable();
        let (mut below, mut tail) = (0.0, 0.0);
        for (part, probability) in first.iter().rev() {
            while let Some((_, more)) = second.next_if(|(rest, _)| part + rest <= value + TIE) {
                below += more;
            }
            tail += probability * below;
        }
        tail.min(1.0)
    }
}

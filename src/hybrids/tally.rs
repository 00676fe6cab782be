//! Posteriors scored against the true classes: accuracy, efficiency and ROC curves.
//!
//! Probabilities are compared as whole billionths, so one that lies on a threshold is on it exactly.

use serde::{Deserialize, Serialize};

const UNIT: u64 = 1_000_000_000;
/// Calls are counted at thresholds in steps of 0.01.
const CALL_STEPS: usize = 100;
/// ROC curves have so many thresholds 0.005 apart, from zero to 0.995.
const EVEN_STEPS: usize = 200;
const EVEN_STEP: u64 = UNIT / EVEN_STEPS as u64;
/// Then come finer ones, because the probabilities of a good panel crowd against one.
const FINE: [u64; 8] =
    [996_000_000, 997_000_000, 998_000_000, 999_000_000, 999_500_000, 999_900_000, 999_990_000, UNIT];
const ROC_STEPS: usize = EVEN_STEPS + FINE.len() - 1;

/// A way of calling a fish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calls {
    /// As the class at this place.
    Class(usize),
    /// As any pure class, by their summed probability.
    Pure,
    /// As any other class, by their summed probability.
    Hybrid,
}

/// One point of a ROC curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RocPoint {
    /// A fish is positive if its probability is strictly above this.
    pub threshold: f64,
    /// The positive share of the class that is sought.
    pub true_positive: f64,
    /// The positive share of the other class.
    pub false_positive: f64,
}

/// Counts of fish by true class and posterior. A fish is called as its most probable class if that
/// reaches the threshold; a fish with several such counts once for each.
///
/// ```
/// use riffle::hybrids::{Calls, Tally};
/// let mut tally = Tally::new(&[true, false]);
/// tally.add(0, &[0.2, 0.8]);
/// tally.add(1, &[0.1, 0.9]);
/// tally.add(1, &[0.6, 0.4]);
/// assert_eq!(tally.accuracy(Calls::Class(1), 0.8, &[1.0, 1.0]), 0.5);
/// assert_eq!(tally.rate(1, Calls::Class(1), 0.8), 0.5);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tally {
    is_pure: Vec<bool>,
    /// By true class.
    fish: Vec<u32>,
    /// By true class, way of calling, and the highest threshold that the call reaches.
    called: Vec<u32>,
    /// By true class, way of calling, and the lowest threshold that its probability is not above.
    scored: Vec<u32>,
}

impl Tally {
    /// An empty one, for classes that are each pure or not.
    pub fn new(is_pure: &[bool]) -> Self {
        let cells = is_pure.len() * (is_pure.len() + 2);
        let [called, scored] = [CALL_STEPS, ROC_STEPS].map(|steps| vec![0; cells * (steps + 1)]);
        Self { is_pure: is_pure.to_vec(), fish: vec![0; is_pure.len()], called, scored }
    }

    fn cell(&self, truth: usize, calls: Calls) -> usize {
        let classes = self.is_pure.len();
        let way = match calls {
            Calls::Class(class) => class,
            Calls::Pure => classes,
            Calls::Hybrid => classes + 1,
        };
        truth * (classes + 2) + way
    }

    /// Counts a fish of the class `truth` with these finite `probabilities`.
    pub fn add(&mut self, truth: usize, probabilities: &[f64]) {
        let whole = |probability: &f64| (probability * UNIT as f64 + 0.5) as u64;
        let best = probabilities.iter().map(whole).max().unwrap_or(0);
        let (mut pure, mut hybrid) = (0, 0);
        for (class, amount) in probabilities.iter().map(whole).enumerate() {
            *if self.is_pure[class] { &mut pure } else { &mut hybrid } += amount;
            self.count(truth, Calls::Class(class), amount, amount == best);
        }
        self.count(truth, Calls::Pure, pure, pure >= hybrid);
        self.count(truth, Calls::Hybrid, hybrid, hybrid >= pure);
        self.fish[truth] += 1;
    }

    fn count(&mut self, truth: usize, calls: Calls, amount: u64, is_best: bool) {
        let (cell, amount) = (self.cell(truth, calls), amount.min(UNIT));
        self.called[cell * (CALL_STEPS + 1) + (amount * CALL_STEPS as u64 / UNIT) as usize] +=
            u32::from(is_best);
        let step = match amount.div_ceil(EVEN_STEP) as usize {
            EVEN_STEPS.. => EVEN_STEPS + FINE.partition_point(|&threshold| threshold < amount),
            step => step,
        };
        self.scored[cell * (ROC_STEPS + 1) + step] += 1;
    }

    /// Adds the fish of another tally of the same classes.
    pub fn merge(&mut self, other: &Self) {
        for (own, other) in [
            (&mut self.fish, &other.fish),
            (&mut self.called, &other.called),
            (&mut self.scored, &other.scored),
        ] {
            own.iter_mut().zip(other).for_each(|(own, other)| *own += other);
        }
    }

    /// The number of fish of each true class.
    pub fn fish(&self) -> &[u32] {
        &self.fish
    }

    /// Whether it is right to call a fish of the class `truth` so.
    pub fn is_right(&self, truth: usize, calls: Calls) -> bool {
        match calls {
            Calls::Class(class) => class == truth,
            _ => self.is_pure[truth] == (calls == Calls::Pure),
        }
    }

    fn called(&self, truth: usize, calls: Calls, threshold: f64) -> f64 {
        let counts = &self.called[self.cell(truth, calls) * (CALL_STEPS + 1)..][..=CALL_STEPS];
        counts[(threshold * CALL_STEPS as f64).round() as usize..].iter().sum::<u32>().into()
    }

    /// All the calls made of a true class at a threshold of zero: its fish, and more if some are tied.
    fn judged(&self, truth: usize, calls: Calls) -> f64 {
        match calls {
            Calls::Class(_) => {
                (0..self.fish.len()).map(|class| self.called(truth, Calls::Class(class), 0.0)).sum()
            }
            _ => self.called(truth, Calls::Pure, 0.0) + self.called(truth, Calls::Hybrid, 0.0),
        }
    }

    /// The share of the class `truth` that is called so at `threshold`, to the nearest 0.01.
    pub fn rate(&self, truth: usize, calls: Calls, threshold: f64) -> f64 {
        self.called(truth, calls, threshold) / self.judged(truth, calls)
    }

    /// The share of such calls that are right, with each true class's fish counted `weights` times. NaN
    /// if there are none.
    pub fn accuracy(&self, calls: Calls, threshold: f64, weights: &[f64]) -> f64 {
        let called = |truth: usize| weights[truth] * self.called(truth, calls, threshold);
        self.over_right(calls, &called) / (0..self.fish.len()).map(called).sum::<f64>()
    }

    /// The share of the fish that should be called so which are.
    pub fn efficiency(&self, calls: Calls, threshold: f64, weights: &[f64]) -> f64 {
        // The weight of a lone class cancels, even if it is zero.
        let weight = |truth: usize| if matches!(calls, Calls::Class(_)) { 1.0 } else { weights[truth] };
        self.over_right(calls, &|truth| weight(truth) * self.called(truth, calls, threshold))
            / self.over_right(calls, &|truth| weight(truth) * self.judged(truth, calls))
    }

    /// Accuracy times efficiency; zero if no fish is found.
    pub fn power(&self, calls: Calls, threshold: f64, weights: &[f64]) -> f64 {
        let efficiency = self.efficiency(calls, threshold, weights);
        if efficiency == 0.0 { 0.0 } else { efficiency * self.accuracy(calls, threshold, weights) }
    }

    fn over_right(&self, calls: Calls, amount: &dyn Fn(usize) -> f64) -> f64 {
        (0..self.fish.len())
            .filter(|&truth| self.is_right(truth, calls))
            .map(amount)
            .fold(0.0, |sum, own| sum + own)
    }

    /// The ROC curve of such calls for the true class `sought` against `other`, with each point at the
    /// lowest threshold that gives it. Empty unless both classes have fish.
    pub fn roc(&self, calls: Calls, sought: usize, other: usize) -> Vec<RocPoint> {
        let (mut curve, mut above) = (Vec::new(), [self.fish[sought], self.fish[other]]);
        if above.contains(&0) {
            return curve;
        }
        for step in 0..=ROC_STEPS {
            let passed =
                [sought, other].map(|truth| self.scored[self.cell(truth, calls) * (ROC_STEPS + 1) + step]);
            above = [above[0] - passed[0], above[1] - passed[1]];
            if step == 0 || passed != [0, 0] {
                curve.push(RocPoint {
                    threshold: step.checked_sub(EVEN_STEPS).map_or(step as u64 * EVEN_STEP, |fine| FINE[fine])
                        as f64
                        / UNIT as f64,
                    true_positive: f64::from(above[0]) / f64::from(self.fish[sought]),
                    false_positive: f64::from(above[1]) / f64::from(self.fish[other]),
                });
            }
        }
        curve
    }

    /// The same curve at thresholds 0, 0.005, ..., 1 alone.
    pub fn even_roc(&self, calls: Calls, sought: usize, other: usize) -> Vec<RocPoint> {
        let mut curve = self.roc(calls, sought, other);
        let even = curve.partition_point(|point| point.threshold <= 0.995);
        let end = curve.drain(even..).next_back();
        curve.extend(end.map(|end| RocPoint { threshold: 1.0, ..end }));
        curve
    }

    /// The point of [`Tally::roc`] that catches most while its false-positive rate is at most `allowed`.
    pub fn threshold_for(&self, calls: Calls, sought: usize, other: usize, allowed: f64) -> Option<RocPoint> {
        self.roc(calls, sought, other).into_iter().find(|point| point.false_positive <= allowed)
    }
}

//! The tables, which hold every population and panel size.

use super::results::{Group, Measure, Results};
use crate::{
    figure::Format,
    hybrids::{Calls, RocPoint, Tally, trial::Training},
    stats::moments::Moments,
    views::{Cell, Column, Table},
};

pub const MEASURES: [Measure; 3] = [Tally::accuracy, Tally::efficiency, Tally::power];

/// From 0.5 to 0.99.
pub fn thresholds() -> impl Iterator<Item = f64> {
    (50..100).map(|step| f64::from(step) / 100.0)
}

/// A table whose rows start with their group.
struct ByGroup(Table);

impl ByGroup {
    /// The `shares` come after the `labels`.
    fn new(name: &str, title: &str, labels: &[&str], shares: &[&str]) -> Self {
        Self(
            Table::new(name, title, &[&["population", "loci"], labels, shares].concat())
                .format(shares, Format::Fixed(3)),
        )
    }

    fn push(&mut self, group: &Group, labels: &[&str], numbers: &[f64]) {
        let mut row = vec![Some(&group.population).filter(|name| !name.is_empty()).into(), group.loci.into()];
        row.extend(
            labels.iter().map(|&label| Cell::from(label)).chain(numbers.iter().map(|&number| number.into())),
        );
        self.0.push(&row);
    }
}

impl Results<'_> {
    /// Each way of calling a fish: as one class, then as pure or hybrid.
    pub fn all_calls(&self) -> impl Iterator<Item = Calls> + use<> {
        (0..self.scored.classes.len()).map(Calls::Class).chain([Calls::Pure, Calls::Hybrid])
    }

    fn name(&self, calls: Calls) -> &str {
        match calls {
            Calls::Class(class) => &self.scored.classes[class].name,
            Calls::Pure => "pure",
            Calls::Hybrid => "hybrid",
        }
    }

    pub fn tables(&self) -> Vec<Table> {
        let mut tables = [self.performance_tables(), self.roc_tables()].concat();
        if self.scored.splits > 0 {
            tables.push(self.flattery_table());
        }
        tables.extend(self.scored.panels.clone());
        if !self.scored.failed.is_empty() {
            let names = Column::new("individual", &self.scored.failed);
            tables.push(Table::of("failed", "Fish for which the analysis failed", vec![names]));
        }
        tables
    }

    fn performance_tables(&self) -> Vec<Table> {
        let measures = ["accuracy", "efficiency", "power"];
        let by_threshold = [&["threshold"][..], &measures].concat();
        let mut at_threshold = ByGroup::new(
            "calls",
            "Calls at your threshold",
            &["class"],
            &[&["share"][..], &measures].concat(),
        );
        let mut performance =
            ByGroup::new("performance", "Each class at every threshold", &["class"], &by_threshold);
        let mut collapsed =
            ByGroup::new("collapsed", "Hybrid against pure at every threshold", &["class"], &by_threshold);
        let title = "Each true class rightly called hybrid or pure";
        let mut detection = ByGroup::new("detection", title, &["true_class"], &["threshold", "efficiency"]);
        for group in &self.scored.groups {
            let (tally, weights) = (group.tally(), self.weights(group));
            for calls in self.all_calls() {
                let row = |first: f64, threshold: f64| {
                    let [accuracy, efficiency, power] =
                        MEASURES.map(|measure| measure(tally, calls, threshold, &weights));
                    [first, accuracy, efficiency, power]
                };
                let name = [self.name(calls)];
                at_threshold.push(group, &name, &row(self.share(group, calls), self.threshold));
                for threshold in thresholds() {
                    let Calls::Class(class) = calls else {
                        collapsed.push(group, &name, &row(threshold, threshold));
                        continue;
                    };
                    performance.push(group, &name, &row(threshold, threshold));
                    detection.push(
                        group,
                        &name,
                        &[threshold, tally.rate(class, self.side(class), threshold)],
                    );
                }
            }
        }
        vec![at_threshold.0, performance.0, collapsed.0, detection.0]
    }

    /// Whether a class should be called pure or hybrid.
    pub fn side(&self, class: usize) -> Calls {
        if self.scored.classes[class].is_pure { Calls::Pure } else { Calls::Hybrid }
    }

    fn roc_tables(&self) -> Vec<Table> {
        let (labels, shares) =
            (["called", "sought", "against"], ["threshold", "true_positive_rate", "false_positive_rate"]);
        let mut allowed =
            ByGroup::new("thresholds", "Thresholds for your false-positive rate", &labels, &shares);
        let mut curves = ByGroup::new("roc", "ROC curves", &labels, &shares);
        let classes = 0..self.scored.classes.len();
        let singly = classes
            .clone()
            .flat_map(|sought| classes.clone().map(move |other| (Calls::Class(sought), sought, other)));
        let collapsed = self
            .classes(false)
            .flat_map(|sought| self.classes(true).map(move |other| (Calls::Hybrid, sought, other)));
        let pairs: Vec<_> = collapsed.chain(singly).filter(|(_, sought, other)| sought != other).collect();
        let numbers = |point: RocPoint| [point.threshold, point.true_positive, point.false_positive];
        for group in &self.scored.groups {
            for &(calls, sought, other) in &pairs {
                let names = [calls, Calls::Class(sought), Calls::Class(other)].map(|calls| self.name(calls));
                let best = group.tally().threshold_for(calls, sought, other, self.allowed);
                best.into_iter().for_each(|point| allowed.push(group, &names, &numbers(point)));
                group
                    .tally()
                    .even_roc(calls, sought, other)
                    .into_iter()
                    .for_each(|point| curves.push(group, &names, &numbers(point)));
            }
        }
        vec![allowed.0.format(&["threshold"], Format::Fixed(5)), curves.0]
    }

    fn flattery_table(&self) -> Table {
        let title = "Held-out fish against the same fish, with equal classes";
        let mut table = ByGroup::new("flattery", title, &["method"], &["correct", "se", "power"]);
        let classes = self.scored.classes.len();
        for group in &self.scored.groups {
            for estimate in &group.estimates {
                let power =
                    |class| estimate.tally.power(Calls::Class(class), self.threshold, &vec![1.0; classes]);
                let power = (0..classes).map(power).collect::<Moments>().mean();
                table.push(
                    group,
                    &[estimate.method.style().0],
                    &[estimate.correct.mean(), estimate.correct.se(), power],
                );
            }
        }
        table.0
    }
}

/// The best loci for each population, as all its fish rank them.
pub struct Panels<'a> {
    loci: &'a [String],
    table: Table,
}

impl<'a> Panels<'a> {
    pub fn new(loci: &'a [String]) -> Self {
        let columns = ["population", "rank", "locus", "fst", "share_of_splits"];
        Self {
            loci,
            table: Table::new("panel", "The best loci", &columns).format(&columns[3..], Format::Fixed(3)),
        }
    }

    /// `splits` are the loci that each split chose.
    pub fn add<'b>(
        &mut self,
        population: &str,
        best: &Training,
        splits: impl ExactSizeIterator<Item = &'b [usize]>,
    ) {
        let (count, mut times) = (splits.len() as f64, vec![0.0; self.loci.len()]);
        splits.flatten().for_each(|&locus| times[locus] += 1.0);
        for (rank, (&locus, &fst)) in best.loci.iter().zip(&best.fst).enumerate() {
            let name = (&self.loci[locus]).into();
            self.table.push(&[
                population.into(),
                (rank + 1).into(),
                name,
                fst.into(),
                (times[locus] / count).into(),
            ]);
        }
    }

    pub fn table(self) -> Table {
        self.table
    }
}

//! The tables of classes.

use super::Classified;
use crate::{
    figure::Format,
    genetics::HybridClass,
    views::{Column, Table, data, hybrids::parents::by_population},
};

impl Classified<'_> {
    pub(super) fn tables(&self) -> Vec<Table> {
        let mut tables =
            vec![self.individuals().open(), self.classes(), self.posteriors(), self.convergence()];
        let contradicted = self.contradicted();
        if !self.fish(true).is_empty() {
            let table = Table::of(
                "contradicted",
                "References that contradict their label",
                self.per_fish(&contradicted),
            );
            tables.insert(1, table.format(&["probability", "hybrid_probability"], Format::Fixed(3)));
        }
        tables
    }

    fn identities(&self, fish: &[usize]) -> [Column; 3] {
        let fish = fish.iter().map(|&fish| &self.file.fish[fish]);
        [
            Column::new("individual", fish.clone().map(|fish| &fish.id)),
            Column::new("row", fish.clone().map(|fish| fish.row)),
            Column::new("collection", fish.map(|fish| &fish.population)),
        ]
    }

    fn per_fish(&self, chosen: &[usize]) -> Vec<Column> {
        let [individual, row, collection] = self.identities(chosen);
        let fish = || chosen.iter().copied();
        let typed = |fish| self.file.genotypes.fish(fish).iter().filter(|call| !call.is_missing()).count();
        vec![
            individual,
            collection,
            Column::new("best_class", fish().map(|fish| self.best(fish).0.name())),
            Column::new("probability", fish().map(|fish| self.best(fish).1)),
            Column::new("is_called", fish().map(|fish| self.call(fish).is_some())),
            Column::new("hybrid_probability", fish().map(|fish| self.hybrid_probability(fish))),
            Column::new("reference", fish().map(|fish| self.labels[fish].class.map(HybridClass::name))),
            Column::new("loci_typed", fish().map(typed)),
            row,
        ]
    }

    fn individuals(&self) -> Table {
        let fish = [self.fish(false), self.fish(true)].concat();
        let mut columns = self.per_fish(&fish);
        columns.extend(data::carried(
            &self.file.others,
            fish.iter().map(|&fish| &self.file.fish[fish]),
            &columns,
        ));
        Table::of("individuals", "The best class of each fish", columns)
            .format(&["probability", "hybrid_probability"], Format::Fixed(3))
    }

    fn posteriors(&self) -> Table {
        let fish: Vec<usize> = (0..self.labels.len()).collect();
        let [individual, row, collection] =
            self.identities(&fish).map(|column| column.each(HybridClass::COUNT));
        let class = Column::new("class", HybridClass::ALL.map(HybridClass::name));
        let probability =
            Column::numbers("probability", self.posterior.probabilities.as_flattened().to_vec());
        Table::of(
            "posteriors",
            "Every class of every fish",
            vec![individual, class, probability, row, collection],
        )
        .format(&["probability"], Format::Fixed(3))
    }

    /// Counts leave out the references.
    fn classes(&self) -> Table {
        let mut table =
            Table::new("classes", "Fish in each class", &["collection", "class", "called", "expected"]);
        for (collection, fish) in &by_population(self.file, &self.fish(false)) {
            for class in HybridClass::ALL {
                let called = fish.iter().filter(|&&fish| self.call(fish) == Some(class)).count();
                let expected: f64 =
                    fish.iter().map(|&fish| self.posterior.probabilities[fish][class as usize]).sum();
                table.push(&[collection.into(), class.name().into(), called.into(), expected.into()]);
            }
        }
        table.format(&["expected"], Format::Fixed(1))
    }

    fn convergence(&self) -> Table {
        let mut table = Table::new(
            "convergence",
            "Convergence",
            &["class", "share", "r_hat", "effective_draws", "sweeps"],
        );
        for class in HybridClass::ALL {
            let (share, diagnostics) = self.posterior.share(class);
            let [share, r_hat, draws] =
                [share, diagnostics.r_hat, diagnostics.bulk_ess.round()].map(Into::into);
            table.push(&[class.name().into(), share, r_hat, draws, self.posterior.sweeps.into()]);
        }
        table.format(&["share", "r_hat"], Format::Fixed(3))
    }
}

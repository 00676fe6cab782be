//! The one type that every genotype format is read into.

use super::{Column, Fish, Format, Locus, Role};
use crate::{
    genetics::{Baseline, Call, Genotypes, Panel},
    words::counted,
};

/// Genotypes and their labels.
#[derive(Clone, Debug, PartialEq)]
pub struct GenotypeFile {
    /// What it was read from.
    pub format: Format,
    /// In the order of the file.
    pub loci: Vec<Locus>,
    /// A row for each fish.
    pub genotypes: Genotypes,
    /// In the order of the file.
    pub fish: Vec<Fish>,
    /// Columns to carry into results. A fish's cell is in row [`Fish::row`] less one.
    pub others: Vec<Column>,
    /// Each column's name and the role it was read in; a locus is listed once.
    pub columns: Vec<(String, Role)>,
    /// If no column was taken for the population because several could be it: those.
    pub possible_populations: Vec<String>,
    /// Whether the loci have no names but their numbers.
    pub has_unnamed_loci: bool,
    /// Genotypes with one allele of two, which were read as missing.
    pub half_missing: usize,
    /// What was skipped or assumed.
    pub notices: Vec<String>,
}

impl GenotypeFile {
    /// A file of just these fish.
    pub fn new(format: Format, loci: Vec<Locus>, genotypes: Genotypes, fish: Vec<Fish>) -> Self {
        Self {
            format,
            loci,
            genotypes,
            fish,
            others: Vec::new(),
            columns: Vec::new(),
            possible_populations: Vec::new(),
            has_unnamed_loci: false,
            half_missing: 0,
            notices: Vec::new(),
        }
    }

    /// A simulated baseline with its families, and a name and a reporting unit for each source.
    pub fn from_baseline(baseline: &Baseline, sources: &[(&str, &str)]) -> Self {
        let loci = Locus::numbered(&baseline.panel);
        let mut file = Self::new(Format::TwoColumn, loci, Genotypes::new(baseline.panel.loci()), Vec::new());
        for (source, (name, unit)) in baseline.sources.iter().zip(sources) {
            let added = file.add_population(name, &source.genotypes, false);
            for (fish, family) in added.iter_mut().zip(&source.kinship.family) {
                fish.unit = unit.to_string();
                fish.family.name = format!("{name}_f{}", family + 1);
            }
        }
        file
    }

    /// Adds simulated fish, named after their population, and gives their labels to complete.
    pub fn add_population(&mut self, name: &str, genotypes: &Genotypes, is_mixture: bool) -> &mut [Fish] {
        let first = self.fish.len();
        for (index, calls) in genotypes.iter().enumerate() {
            self.genotypes.push(calls);
            let (id, population) = (format!("{name}_{:03}", index + 1), name.to_owned());
            self.fish.push(Fish { id, row: first + index + 1, population, is_mixture, ..Fish::default() });
        }
        &mut self.fish[first..]
    }

    /// The shape of its loci.
    pub fn panel(&self) -> Panel {
        Panel::new(self.loci.iter().map(|locus| (locus.alleles.len(), locus.haploid)))
    }

    /// The number of missing genotypes of each fish, and at each locus.
    pub fn missing(&self) -> (Vec<usize>, Vec<usize>) {
        let mut by_locus = vec![0; self.loci.len()];
        let count = |calls: &[Call]| {
            by_locus.iter_mut().zip(calls).for_each(|(count, call)| *count += usize::from(call.is_missing()));
            calls.iter().filter(|call| call.is_missing()).count()
        };
        (self.genotypes.iter().map(count).collect(), by_locus)
    }

    /// Adds a notice of any genotypes that had one allele of two.
    pub fn note_half_missing(&mut self) {
        if self.half_missing > 0 {
            let calls = counted(self.half_missing, "genotype has", "genotypes have");
            self.notices.push(format!("{calls} only one allele of two, which counts as missing."));
        }
    }

    /// A copy with only the fish at `indices`, in that order. They keep their [`Fish::row`].
    pub fn select(&self, indices: &[usize]) -> Self {
        Self {
            loci: self.loci.clone(),
            genotypes: self.genotypes.select(indices.iter().copied()),
            fish: indices.iter().map(|&index| self.fish[index].clone()).collect(),
            others: self.others.clone(),
            columns: self.columns.clone(),
            possible_populations: self.possible_populations.clone(),
            notices: self.notices.clone(),
            ..*self
        }
    }

    /// A copy of a file as read with only `fish`, which are some of its own with other labels.
    pub fn relabel(&self, fish: Vec<Fish>) -> Self {
        Self {
            genotypes: self.genotypes.select(fish.iter().map(|fish| fish.row - 1)),
            fish,
            ..self.select(&[])
        }
    }

    /// Forgets the alleles that no fish carries, as after some were dropped.
    pub fn drop_unseen_alleles(&mut self) {
        let panel = self.panel();
        let mut is_seen = vec![false; panel.total_alleles()];
        for (fish, calls) in self.genotypes.iter().enumerate() {
            // Common alleles are all seen within the first few fish.
            if fish.is_power_of_two() && !is_seen.contains(&false) {
                return;
            }
            for (call, range) in calls.iter().zip(panel.ranges()) {
                call.alleles().for_each(|allele| is_seen[range.start + allele] = true);
            }
        }
        if is_seen.contains(&false) {
            let (mut loci, mut is_seen) = (self.loci.clone(), is_seen.into_iter());
            loci.iter_mut().for_each(|locus| locus.alleles.retain(|_| is_seen.next() == Some(true)));
            self.recode(&(0..loci.len()).collect::<Vec<_>>(), loci);
        }
    }

    /// Keeps only the loci at `indices`, in that order.
    pub fn keep_loci(&mut self, indices: &[usize]) {
        self.recode(indices, indices.iter().map(|&index| self.loci[index].clone()).collect());
    }

    /// Puts the calls of the loci at `indices` in terms of `loci`, matching alleles by name.
    pub(super) fn recode(&mut self, indices: &[usize], loci: Vec<Locus>) {
        let renumber = |(&index, locus): (&usize, &Locus)| {
            let find = |name| locus.alleles.iter().position(|other| other == name).unwrap_or(0) as u8;
            let old = &self.loci[index];
            let is_same = locus.alleles.starts_with(&old.alleles) && old.haploid == locus.haploid;
            (!is_same).then(|| (locus.haploid, old.alleles.iter().map(find).collect::<Vec<u8>>()))
        };
        let changes = indices.iter().zip(&loci).map(renumber).enumerate();
        let changes: Vec<_> = changes.filter_map(|(place, change)| Some((place, change?))).collect();
        if !indices.iter().copied().eq(0..self.loci.len()) {
            let mut kept = Genotypes::missing(self.genotypes.len(), indices.len());
            for (fish, old) in self.genotypes.iter().enumerate() {
                kept.fish_mut(fish).iter_mut().zip(indices).for_each(|(call, &index)| *call = old[index]);
            }
            self.genotypes = kept;
        }
        // Genotypes are copied when they are first changed.
        for fish in (0..self.genotypes.len()).filter(|_| !changes.is_empty()) {
            let calls = self.genotypes.fish_mut(fish);
            for (place, (haploid, numbers)) in &changes {
                let old = calls[*place];
                calls[*place] = match old.pair() {
                    Some((one, other)) if !haploid => Call::diploid(numbers[one], numbers[other]),
                    _ => old.alleles().next().map_or(Call::MISSING, |one| Call::haploid(numbers[one])),
                };
            }
        }
        self.loci = loci;
    }
}

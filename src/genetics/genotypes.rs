//! The one genotype type that simulated and real fish share.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// One fish's alleles at one locus, as indices with the smaller first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Call(u8, u8);

impl Call {
    const ABSENT: u8 = u8::MAX;
    /// The most alleles that a locus can have.
    pub const MAX_ALLELES: usize = Self::ABSENT as usize;
    /// No genotype.
    pub const MISSING: Self = Self(Self::ABSENT, Self::ABSENT);

    /// Two copies, in either order.
    pub fn diploid(one: u8, other: u8) -> Self {
        Self(one.min(other), one.max(other))
    }

    /// The single copy of a haploid locus.
    pub fn haploid(allele: u8) -> Self {
        Self(allele, Self::ABSENT)
    }

    /// Whether the fish was not typed here.
    pub fn is_missing(self) -> bool {
        self.0 == Self::ABSENT
    }

    /// Whether it has two copies that differ.
    pub fn is_heterozygous(self) -> bool {
        self.0 != self.1 && self.1 != Self::ABSENT
    }

    /// Both alleles of a diploid call.
    pub fn pair(self) -> Option<(usize, usize)> {
        (self.1 != Self::ABSENT).then_some((self.0.into(), self.1.into()))
    }

    /// Its gene copies: none, one or two.
    pub fn alleles(self) -> impl Iterator<Item = usize> {
        [self.0, self.1].into_iter().filter(|&allele| allele != Self::ABSENT).map(usize::from)
    }
}

/// The shape of a set of loci. Anything kept per allele (counts, frequencies) is one flat slice of
/// [`Panel::total_alleles`] numbers, in which a locus has the places [`Panel::range`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    starts: Vec<u32>,
    haploid: Vec<bool>,
}

impl Panel {
    /// From each locus's number of alleles and whether it is haploid.
    pub fn new(loci: impl IntoIterator<Item = (usize, bool)>) -> Self {
        let mut panel = Self { starts: vec![0], haploid: Vec::new() };
        for (alleles, haploid) in loci {
            panel.starts.push((panel.total_alleles() + alleles) as u32);
            panel.haploid.push(haploid);
        }
        panel
    }

    /// Diploid loci that all have the same number of alleles.
    pub fn uniform(loci: usize, alleles: usize) -> Self {
        Self::new((0..loci).map(|_| (alleles, false)))
    }

    /// The number of loci.
    pub fn loci(&self) -> usize {
        self.haploid.len()
    }

    /// The number of alleles at `locus`; zero if no fish was typed there.
    pub fn alleles(&self, locus: usize) -> usize {
        self.range(locus).len()
    }

    /// The number of alleles over all loci.
    pub fn total_alleles(&self) -> usize {
        self.starts[self.loci()] as usize
    }

    /// Where `locus` lies in a flat per-allele slice.
    pub fn range(&self, locus: usize) -> Range<usize> {
        self.starts[locus] as usize..self.starts[locus + 1] as usize
    }

    /// [`Panel::range`] of every locus.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.starts.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    /// Whether fish carry one copy of `locus`.
    pub fn is_haploid(&self, locus: usize) -> bool {
        self.haploid[locus]
    }
}

/// The calls of some fish, one row of loci per fish.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Genotypes {
    loci: usize,
    fish: usize,
    calls: Vec<Call>,
}

impl Genotypes {
    /// No fish yet.
    pub fn new(loci: usize) -> Self {
        Self::missing(0, loci)
    }

    /// Fish with every call missing, to be filled through [`Genotypes::fish_mut`].
    pub fn missing(fish: usize, loci: usize) -> Self {
        Self { loci, fish, calls: vec![Call::MISSING; fish * loci] }
    }

    /// Adds a fish, which must have a call (or [`Call::MISSING`]) for every locus.
    pub fn push(&mut self, calls: &[Call]) {
        assert_eq!(calls.len(), self.loci);
        self.calls.extend_from_slice(calls);
        self.fish += 1;
    }

    /// The number of loci.
    pub fn loci(&self) -> usize {
        self.loci
    }

    /// The number of fish.
    pub fn len(&self) -> usize {
        self.fish
    }

    /// Whether there are no fish.
    pub fn is_empty(&self) -> bool {
        self.fish == 0
    }

    /// One fish's calls.
    pub fn fish(&self, index: usize) -> &[Call] {
        &self.calls[index * self.loci..][..self.loci]
    }

    /// One fish's calls, to change.
    pub fn fish_mut(&mut self, index: usize) -> &mut [Call] {
        &mut self.calls[index * self.loci..][..self.loci]
    }

    /// Each fish's calls in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Call]> + Clone {
        (0..self.fish).map(|index| self.fish(index))
    }

    /// A copy of the fish at `indices`, in that order.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut selected = Self::new(self.loci);
        indices.into_iter().for_each(|index| selected.push(self.fish(index)));
        selected
    }

    /// The share of calls that are not missing; zero without any.
    pub fn typed_share(&self) -> f64 {
        self.calls.iter().filter(|call| !call.is_missing()).count() as f64 / self.calls.len().max(1) as f64
    }

    /// Copies of each allele, with each fish counting `weight(fish)` times.
    pub fn allele_counts(&self, panel: &Panel, weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut counts = vec![0.0; panel.total_alleles()];
        for (index, calls) in self.iter().enumerate() {
            let weight = weight(index);
            for (call, range) in calls.iter().zip(panel.ranges()) {
                for allele in [call.0, call.1] {
                    if allele != Call::ABSENT {
                        counts[range.start + usize::from(allele)] += weight;
                    }
                }
            }
        }
        counts
    }
}

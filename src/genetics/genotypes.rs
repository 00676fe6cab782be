//! The one genotype type that simulated and real fish share.

use std::{ops::Range, sync::Arc};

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
        (self.0 != self.1) & (self.1 != Self::ABSENT)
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

    /// Adds `weight` to `counts` for each gene copy in one fish's `calls`.
    #[inline(never)]
    pub fn count(&self, calls: &[Call], weight: f64, counts: &mut [f64]) {
        for (call, &start) in calls.iter().zip(&self.starts) {
            for allele in [call.0, call.1] {
                if allele != Call::ABSENT {
                    counts[start as usize + usize::from(allele)] += weight;
                }
            }
        }
    }
}

/// The calls of some fish, one row of loci per fish. Clones and selections share their calls until
/// one is changed, so a large file is held once however it is filtered and grouped.
///
/// ```
/// use riffle::genetics::{Call, Genotypes};
/// let all = Genotypes::missing(3, 1);
/// let mut twice = all.select([2, 2]);
/// twice.fish_mut(0)[0] = Call::haploid(1);
/// assert!(twice.fish(1)[0].is_missing() && all.fish(2)[0].is_missing());
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Packed", into = "Packed")]
pub struct Genotypes {
    loci: usize,
    fish: usize,
    calls: Arc<Vec<Call>>,
    /// Each fish's row of `calls`, unless it has them all in order.
    selection: Option<Vec<usize>>,
}

/// Genotypes on their way to another worker.
#[derive(Serialize, Deserialize)]
struct Packed(usize, usize, #[serde(with = "serde_bytes")] Vec<u8>);

impl From<Genotypes> for Packed {
    fn from(genotypes: Genotypes) -> Self {
        let mut bytes = Vec::with_capacity(genotypes.fish * genotypes.loci);
        genotypes.iter().for_each(|calls| bytes.extend(calls.iter().map(|call| [call.0, call.1])));
        Self(genotypes.loci, genotypes.fish, bytes.into_flattened())
    }
}

impl From<Packed> for Genotypes {
    fn from(Packed(loci, fish, bytes): Packed) -> Self {
        let calls = bytes.as_chunks().0.iter().map(|&[one, other]| Call(one, other));
        Self { loci, fish, calls: Arc::new(calls.collect()), selection: None }
    }
}

impl PartialEq for Genotypes {
    fn eq(&self, other: &Self) -> bool {
        self.loci == other.loci && self.iter().eq(other.iter())
    }
}

impl Eq for Genotypes {}

impl Genotypes {
    /// No fish yet.
    pub fn new(loci: usize) -> Self {
        Self::missing(0, loci)
    }

    /// Fish with every call missing, to be filled through [`Genotypes::fish_mut`].
    pub fn missing(fish: usize, loci: usize) -> Self {
        Self { loci, fish, calls: Arc::new(vec![Call::MISSING; fish * loci]), selection: None }
    }

    /// The fish of all `parts` in turn, which have so many `loci`. Selections of one set still share it.
    pub fn concat<'a>(loci: usize, parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut whole = Self::new(loci);
        match parts.clone().next() {
            Some(first) if parts.clone().all(|part| Arc::ptr_eq(&part.calls, &first.calls)) => {
                let rows: Vec<usize> =
                    parts.flat_map(|part| (0..part.fish).map(|fish| part.row(fish))).collect();
                (whole.fish, whole.calls, whole.selection) = (rows.len(), first.calls.clone(), Some(rows));
            }
            _ => parts.flat_map(Self::iter).for_each(|calls| whole.push(calls)),
        }
        whole
    }

    /// Adds a fish, which must have a call (or [`Call::MISSING`]) for every locus.
    pub fn push(&mut self, calls: &[Call]) {
        assert_eq!(calls.len(), self.loci);
        self.own_calls().extend_from_slice(calls);
        self.fish += 1;
    }

    #[inline]
    fn own_calls(&mut self) -> &mut Vec<Call> {
        if self.selection.is_some() {
            self.copy_selection();
        }
        Arc::make_mut(&mut self.calls)
    }

    #[cold]
    fn copy_selection(&mut self) {
        (self.calls, self.selection) = (Arc::new(self.iter().collect::<Vec<_>>().concat()), None);
    }

    #[inline]
    fn row(&self, fish: usize) -> usize {
        self.selection.as_ref().map_or(fish, |rows| rows[fish])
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
    #[inline]
    pub fn fish(&self, index: usize) -> &[Call] {
        &self.calls[self.row(index) * self.loci..][..self.loci]
    }

    /// One fish's calls, to change.
    #[inline]
    pub fn fish_mut(&mut self, index: usize) -> &mut [Call] {
        let loci = self.loci;
        &mut self.own_calls()[index * loci..][..loci]
    }

    /// Each fish's calls in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Call]> + Clone {
        (0..self.fish).map(|index| self.fish(index))
    }

    /// The fish at `indices`, in that order.
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let rows: Vec<usize> = indices.into_iter().map(|fish| self.row(fish)).collect();
        Self { loci: self.loci, fish: rows.len(), calls: self.calls.clone(), selection: Some(rows) }
    }

    /// The same fish at only some `loci`, in that order.
    pub fn at_loci(&self, loci: &[usize]) -> Self {
        if loci.iter().copied().eq(0..self.loci) {
            return self.clone();
        }
        let mut calls = Vec::with_capacity(self.fish * loci.len());
        self.iter().for_each(|all| calls.extend(loci.iter().map(|&locus| all[locus])));
        Self { loci: loci.len(), fish: self.fish, calls: Arc::new(calls), selection: None }
    }

    /// The share of calls that are not missing; zero without any.
    pub fn typed_share(&self) -> f64 {
        self.iter().map(loci_typed).sum::<usize>() as f64 / (self.fish * self.loci).max(1) as f64
    }

    /// Copies of each allele, with each fish counting `weight(fish)` times.
    pub fn allele_counts(&self, panel: &Panel, weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut counts = vec![0.0; panel.total_alleles()];
        for (fish, calls) in self.iter().enumerate() {
            panel.count(calls, weight(fish), &mut counts);
        }
        counts
    }
}

/// How many of a fish's `calls` are not missing.
#[inline(never)]
pub fn loci_typed(calls: &[Call]) -> usize {
    calls.iter().map(|call| u32::from(!call.is_missing())).sum::<u32>() as usize
}

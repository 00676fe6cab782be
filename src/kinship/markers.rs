//! One source's fish, coded for the family search.

use std::ops::Range;

use crate::{
    genetics::{Call, GenotypeModel, Genotypes, Panel},
    stats::moments::order,
};

/// The share of calls taken to be mistyped, which then look like those of any fish of the source.
pub(super) const MISTYPED: f64 = 0.02;

/// Every call that the source shows has a code, and a locus's codes are consecutive.
pub(super) struct Markers<'a> {
    pub panel: &'a Panel,
    pub model: &'a GenotypeModel,
    /// The place in the source of each fish here. The order follows from the genotypes alone, so
    /// that the order of a file cannot matter, and is as good as random.
    pub fish: Vec<usize>,
    /// The call that each code stands for.
    pub calls: Vec<Call>,
    /// The codes of each locus.
    pub loci: Vec<Range<usize>>,
    codes: Vec<u32>,
}

impl<'a> Markers<'a> {
    pub fn new(panel: &'a Panel, model: &'a GenotypeModel, genotypes: &Genotypes) -> Self {
        let lots = genotypes.iter().map(|calls| (100.0 * model.log_likelihood(panel, calls)).fract());
        let fish = order(&lots.collect::<Vec<_>>());
        let (mut calls, mut loci) = (Vec::new(), Vec::new());
        let mut codes = vec![0; fish.len() * panel.loci()];
        for locus in 0..panel.loci() {
            let start = calls.len();
            for (place, &fish) in fish.iter().enumerate() {
                let call = genotypes.fish(fish)[locus];
                let index = calls[start..].iter().position(|&seen| seen == call).unwrap_or_else(|| {
                    calls.push(call);
                    calls.len() - 1 - start
                });
                codes[place * panel.loci() + locus] = (start + index) as u32;
            }
            loci.push(start..calls.len());
        }
        Self { panel, model, fish, calls, loci, codes }
    }

    /// One fish's code at each locus.
    pub fn codes(&self, fish: usize) -> &[u32] {
        &self.codes[fish * self.loci.len()..][..self.loci.len()]
    }

    pub fn call(&self, fish: usize, locus: usize) -> Call {
        self.calls[self.codes(fish)[locus] as usize]
    }

    pub fn frequencies(&self, locus: usize) -> &[f64] {
        &self.model.frequencies[self.panel.range(locus)]
    }
}

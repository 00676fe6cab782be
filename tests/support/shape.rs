//! The settings of a simulated baseline, for the tests of assignment and of kinship.

#[derive(Clone, Copy, Debug)]
pub struct Shape<Fault> {
    pub design: &'static str,
    pub fst: f64,
    pub loci: usize,
    pub alleles: usize,
    pub sources: usize,
    pub fault: Fault,
}

impl<Fault> Shape<Fault> {
    /// The published study's.
    pub const fn usual(fault: Fault) -> Self {
        Self { design: "40x1", fst: 0.03, loci: 100, alleles: 2, sources: 3, fault }
    }
}

//! Telling a genotype file's format by its content.

use super::{
    GenotypeFile, ReadOptions, Table, columns, genepop, text,
    words::{counted, listed},
};
use crate::Result;

/// Reads a genotype file of any format, gzipped or not.
///
/// ```
/// use riffle::formats::{ReadOptions, read_genotypes};
/// let file = read_genotypes(b"indiv,collection,Ots3,\nfish1,Rogue,120,0\nfish2,Rogue,120,96\n", &ReadOptions::default())?;
/// assert_eq!(file.loci[0].alleles, ["96", "120"]);
/// assert!(file.genotypes.fish(0)[0].is_missing());
/// # Ok::<(), riffle::Error>(())
/// ```
///
/// # Errors
/// Names the line of a fault or, where the file is ambiguous, the option that settles it.
pub fn read_genotypes(bytes: &[u8], options: &ReadOptions) -> Result<GenotypeFile> {
    let text = text::decode(bytes, &options.sheet)?;
    let mut file = if genepop::is_genepop(&text) {
        genepop::read(&text, options)?
    } else {
        columns::read(&Table::parse(&text)?, options)?
    };
    note_oddities(&mut file);
    Ok(file)
}

fn note_oddities(file: &mut GenotypeFile) {
    if file.half_missing > 0 {
        file.drop_unseen_alleles();
        let calls = counted(file.half_missing, "genotype has", "genotypes have");
        file.notices.push(format!("{calls} only one allele of two, which counts as missing."));
    }
    let mut times = foldhash::HashMap::default();
    let ids = file.fish.iter().map(|fish| &fish.id);
    let repeated: Vec<_> =
        ids.filter(|&id| *times.entry(id).and_modify(|times| *times += 1).or_insert(1) == 2).collect();
    if !repeated.is_empty() {
        let count = counted(repeated.len(), "identifier is", "identifiers are");
        file.notices.push(format!(
            "{count} used more than once: {}. Each row counts as its own fish.",
            listed(repeated)
        ));
    }
}

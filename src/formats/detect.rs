//! Telling a genotype file's format by its content.

use super::{
    GenotypeFile, Layout, Names, ReadOptions, Rows, Table, columns,
    counts::{self, Tallies},
    genalex, genepop, newhybrids, structure, text,
};
use crate::{
    Error, Result,
    words::{counted, listed},
};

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
    let is_auto = options.layout == Layout::Auto;
    let mut file = if is_vcf(&text) {
        vcf(&text, options)?
    } else if newhybrids::input::is_newhybrids(&text) {
        newhybrids::input::read(&text, options)?
    } else if genepop::is_genepop(&text) {
        genepop::read(&text, options)?
    } else if is_auto && counts::is_baseline(&text) {
        return Err(Error::new(
            "This is a SPAM or BAYES baseline. It has allele counts but no genotypes, so it serves only as the baseline of estimate-mixture.",
        ));
    } else if let Some(tallies) = Tallies::find(&text).filter(|tallies| is_auto && tallies.is_certain()) {
        tallies.read(&[])?
    } else {
        read_rows(&text, options)?
    };
    note_oddities(&mut file);
    Ok(file)
}

/// The formats that are rows of cells.
fn read_rows(text: &str, options: &ReadOptions) -> Result<GenotypeFile> {
    let mut rows = Rows::new(text);
    let top = rows.top()?;
    if let Some(heading) = genalex::Heading::find(&top) {
        return heading.read(rows, options);
    }
    if let Some(matrix) = structure::Matrix::find(&top, options.layout) {
        return matrix.read(&|| Rows::new(text), options);
    }
    // STRUCTURE takes any white space, so tabs may part the loci and spaces their alleles.
    let spaced = || Rows::separated_by(text, b' ');
    let has_both = rows.separator == b'\t'
        && top.last().is_some_and(|row| row.cells().skip(2).any(|cell| cell.contains(' ')));
    let words = if has_both { spaced().top().unwrap_or_default() } else { Vec::new() };
    match structure::Matrix::find(&words, options.layout) {
        Some(matrix) => matrix.read(&spaced, options),
        None => columns::read(&Table::from_rows(&top, rows)?, options),
    }
}

pub(super) fn is_vcf_header(line: &str) -> bool {
    line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("#CHROM"))
}

fn is_vcf(text: &str) -> bool {
    let is_version =
        |line: &str| line.get(..16).is_some_and(|start| start.eq_ignore_ascii_case("##fileformat=VCF"));
    text::filled_lines(text).take(10).any(|(_, line)| is_version(line) || is_vcf_header(line))
}

#[cfg(feature = "heavy-readers")]
use super::vcf::read as vcf;

#[cfg(not(feature = "heavy-readers"))]
fn vcf(_: &str, _: &ReadOptions) -> Result<GenotypeFile> {
    Err(text::left_out("VCF"))
}

fn note_oddities(file: &mut GenotypeFile) {
    if file.half_missing > 0 {
        file.drop_unseen_alleles();
        file.note_half_missing();
    }
    let mut ids = Names::default();
    let repeated: Names = file.fish.iter().map(|fish| &fish.id).filter(|id| !ids.insert(id)).collect();
    if !repeated.is_empty() {
        let count = counted(repeated.len(), "identifier is", "identifiers are");
        file.notices.push(format!(
            "{count} used more than once: {}. Each row counts as its own fish.",
            listed(repeated.iter())
        ));
    }
}

//! Putting two files on the same loci and alleles.

mod loci;
mod recoding;
mod suspects;

pub use loci::lend_locus_names;
pub use suspects::screen;

use super::{GenotypeFile, Locus, columns::DOSAGE_ALLELES, is_number};
use crate::{
    Error, Result,
    genetics::Call,
    words::{counted, listed, quoted},
};

/// The fewest gene copies by which one locus can show that it was recoded.
const LEAST_COPIES: f64 = 20.0;

/// Leaves both files with the loci they share, in the baseline's order and with the alleles of
/// either, and gives notices of what was recoded or left out. Names match exactly or, failing that,
/// without case and punctuation. SNPs that are numbered, or on the other strand, take the baseline's
/// coding where only one reading fits.
///
/// # Errors
/// If no locus is shared, or the shared ones differ in a way that would have to be guessed.
pub fn align(baseline: &mut GenotypeFile, mixture: &mut GenotypeFile) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    let mut pairs = loci::match_loci(baseline, mixture, &mut notices)?;
    notices.extend(recoding::translate(&baseline.loci, &mut mixture.loci, &pairs));
    notices.extend(recoding::turn_strands(&baseline.loci, &mut mixture.loci, &mut pairs));
    check_coding(baseline, mixture, &pairs)?;
    let mut new_alleles = 0;
    let unite = |&(own, other): &(usize, usize)| {
        let (mut locus, sampled) = (baseline.loci[own].clone(), &mixture.loci[other]);
        for allele in &sampled.alleles {
            if !locus.alleles.contains(allele) {
                locus.alleles.push(allele.clone());
                new_alleles += 1;
            }
        }
        locus.haploid |= sampled.haploid;
        locus.sort_alleles();
        locus
    };
    let loci: Vec<Locus> = pairs.iter().map(unite).collect();
    if new_alleles > 0 {
        notices.push(format!(
            "The mixture has {} that the baseline lacks.",
            counted(new_alleles, "allele", "alleles")
        ));
    }
    let (own, other): (Vec<usize>, Vec<usize>) = pairs.into_iter().unzip();
    baseline.recode(&own, loci.clone());
    mixture.recode(&other, loci);
    Ok(notices)
}

/// Refuses loci whose alleles in the mixture look like another coding of the baseline's. A few new
/// alleles are normal, and so is a second allele where the baseline is fixed.
fn check_coding(baseline: &GenotypeFile, mixture: &GenotypeFile, pairs: &[(usize, usize)]) -> Result<()> {
    let (panel, mut counts) = (mixture.panel(), None);
    let (mut clashes, mut odd_snps, mut odd_sizes) = (Vec::new(), Vec::new(), Vec::new());
    for &(own, other) in pairs {
        let (known, sampled) = (&baseline.loci[own], &mixture.loci[other]);
        let is_new = |allele: &String| !known.alleles.contains(allele);
        let alleles = known.alleles.len() + sampled.alleles.iter().filter(|allele| is_new(allele)).count();
        let kind = |allele: &String| (is_number(allele), DOSAGE_ALLELES.contains(&allele.as_str()));
        // Some programs write a haploid locus as homozygous.
        let is_diploid = |file: &GenotypeFile, index: usize| {
            file.genotypes.iter().any(|calls| calls[index].is_heterozygous())
        };
        if known.haploid != sampled.haploid && (is_diploid(baseline, own) || is_diploid(mixture, other)) {
            clashes.push((known, sampled, "Only one file has two copies"));
        } else if known.alleles.is_empty() || alleles == known.alleles.len() {
            continue;
        } else if kind(&known.alleles[0]) != kind(&sampled.alleles[0]) {
            clashes.push((known, sampled, "The files do not show which allele is which"));
        } else if alleles > Call::MAX_ALLELES {
            clashes.push((known, sampled, "Together they have too many alleles"));
        } else if alleles > 2 {
            let counts = &counts.get_or_insert_with(|| mixture.genotypes.allele_counts(&panel, |_| 1.0))
                [panel.range(other)];
            let all: f64 = counts.iter().sum();
            let new: f64 = sampled
                .alleles
                .iter()
                .zip(counts)
                .filter(|(allele, _)| is_new(allele))
                .map(|(_, count)| count)
                .sum();
            // A SNP that swaps one of its two alleles for another has been recoded, however rare that one is.
            let swaps_one = known.alleles.len() == 2 && sampled.alleles.len() == 2;
            let is_mostly_new = 5.0 * new > 4.0 * all;
            let (odd, cause) = match known.alleles.len() {
                ..=2 => (&mut odd_snps, "No change of strand or of numbering fits"),
                _ => (&mut odd_sizes, "The sizes may be shifted, as between two laboratories"),
            };
            if all >= LEAST_COPIES && (is_mostly_new || (swaps_one && new > 2.0)) {
                clashes.push((known, sampled, cause));
            } else if is_mostly_new || swaps_one {
                odd.push((known, sampled, cause));
            }
        }
    }
    // A few fish cannot show it at one locus, but they can at many.
    if odd_snps.len() > 4 && 3 * odd_snps.len() > pairs.len() {
        clashes.append(&mut odd_snps);
    }
    if odd_sizes.len() > 4 && 10 * odd_sizes.len() >= 9 * pairs.len() {
        clashes.append(&mut odd_sizes);
    }
    let Some(&(known, sampled, cause)) = clashes.first() else { return Ok(()) };
    let describe =
        |locus: &Locus| format!("{}{}", if locus.haploid { "haploid " } else { "" }, listed(&locus.alleles));
    Err(Error::new(format!(
        "The two files code {} of their {} differently: {} has {} in the baseline and {} in the mixture. \
         {cause}. Recode one file, or name in `drop_loci` the loci to leave out: {}.",
        clashes.len(),
        counted(pairs.len(), "shared locus", "shared loci"),
        quoted(&known.name),
        describe(known),
        describe(sampled),
        listed(clashes.iter().map(|(known, ..)| &known.name)),
    )))
}

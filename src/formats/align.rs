//! Putting two files on the same loci and alleles.

use super::{
    GenotypeFile, Locus, NameIndex,
    words::{counted, listed, quoted},
};
use crate::{Error, Result, genetics::Call};

/// Leaves both files with the loci they share, in the baseline's order and with the alleles of
/// either, and gives notices of what was left out. Names match exactly or, failing that, without
/// case and punctuation. Loci without names match by position.
///
/// # Errors
/// If no locus is shared, or the shared ones code their alleles differently. A recoding or a strand
/// flip is never guessed.
pub fn align(baseline: &mut GenotypeFile, mixture: &mut GenotypeFile) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    let pairs = match_loci(baseline, mixture, &mut notices)?;
    let (mut own, mut other, mut loci) = (Vec::new(), Vec::new(), Vec::new());
    let (mut clashes, mut new_alleles) = (Vec::new(), 0);
    for &(first, second) in &pairs {
        let (known, sampled) = (&baseline.loci[first], &mixture.loci[second]);
        let mut locus = known.clone();
        locus
            .alleles
            .extend(sampled.alleles.iter().filter(|allele| !known.alleles.contains(allele)).cloned());
        locus.haploid |= sampled.haploid;
        // Some programs write a haploid locus as homozygous.
        let is_diploid = |file: &GenotypeFile, index: usize| {
            file.genotypes.iter().any(|calls| calls[index].is_heterozygous())
        };
        let differ_in_ploidy =
            known.haploid != sampled.haploid && (is_diploid(baseline, first) || is_diploid(mixture, second));
        if differ_in_ploidy
            || locus.alleles.len() > Call::MAX_ALLELES
            || is_recoded(known, sampled, &locus, mixture, second)
        {
            clashes.push((known, sampled));
            continue;
        }
        new_alleles += locus.alleles.len() - known.alleles.len();
        locus.sort_alleles();
        own.push(first);
        other.push(second);
        loci.push(locus);
    }
    if !clashes.is_empty() {
        return Err(clash(&clashes, pairs.len()));
    }
    if new_alleles > 0 {
        notices.push(format!(
            "The mixture has {} that the baseline lacks.",
            counted(new_alleles, "allele", "alleles")
        ));
    }
    baseline.recode(&own, loci.clone());
    mixture.recode(&other, loci);
    Ok(notices)
}

fn names(file: &GenotypeFile) -> impl Iterator<Item = &String> {
    file.loci.iter().map(|locus| &locus.name)
}

/// The index of each shared locus in either file.
fn match_loci(
    baseline: &GenotypeFile,
    mixture: &GenotypeFile,
    notices: &mut Vec<String>,
) -> Result<Vec<(usize, usize)>> {
    let index = NameIndex::new(names(mixture));
    let mut is_taken = vec![false; mixture.loci.len()];
    let mut partners = vec![None; baseline.loci.len()];
    type Search<'a> = &'a dyn Fn(&str) -> Option<usize>;
    let searches: [Search; 4] = [
        &|name| index.find_exact(name),
        &|name| index.find(name),
        // R puts an X before a name that starts with a digit.
        &|name| name.starts_with(char::is_numeric).then(|| index.find(&format!("X{name}")))?,
        &|name| index.find(name.strip_prefix('X').filter(|rest| rest.starts_with(char::is_numeric))?),
    ];
    for search in searches {
        for (partner, name) in
            partners.iter_mut().zip(names(baseline)).filter(|(partner, _)| partner.is_none())
        {
            *partner = search(name).filter(|&found| !std::mem::replace(&mut is_taken[found], true));
        }
    }
    for (locus, which) in [
        (
            names(baseline)
                .zip(&partners)
                .filter(|(_, partner)| partner.is_none())
                .map(|(name, _)| name)
                .collect::<Vec<_>>(),
            "baseline",
        ),
        (
            names(mixture).zip(&is_taken).filter(|(_, is_taken)| !**is_taken).map(|(name, _)| name).collect(),
            "mixture",
        ),
    ] {
        if !locus.is_empty() {
            notices.push(format!(
                "Left out {} that only the {which} has: {}.",
                counted(locus.len(), "locus", "loci"),
                listed(locus)
            ));
        }
    }
    let pairs: Vec<_> =
        partners.iter().enumerate().filter_map(|(own, partner)| Some((own, (*partner)?))).collect();
    if pairs.is_empty() {
        return Err(Error::new(format!(
            "The baseline and the mixture share no locus. The baseline has {}; the mixture has {}.",
            listed(names(baseline)),
            listed(names(mixture))
        )));
    }
    Ok(pairs)
}

/// Gives a file without locus names those of the other, by position. Call it before any locus is
/// dropped. The notice says that it did.
pub fn lend_locus_names(baseline: &mut GenotypeFile, mixture: &mut GenotypeFile) -> Result<Option<String>> {
    let (unnamed, named) = match (baseline.has_unnamed_loci, mixture.has_unnamed_loci) {
        (false, false) => return Ok(None),
        (_, true) => (mixture, &*baseline),
        (true, false) => (baseline, &*mixture),
    };
    if unnamed.loci.len() != named.loci.len() {
        return Err(Error::new(format!(
            "A file without locus names is matched by position, but it has {} and the other file {}. Add a first row of names.",
            counted(unnamed.loci.len(), "locus", "loci"),
            named.loci.len()
        )));
    }
    unnamed.loci.iter_mut().zip(&named.loci).for_each(|(own, other)| own.name.clone_from(&other.name));
    Ok(Some("A file has no locus names, so its loci were matched by position. Check that both files list them in one order.".to_owned()))
}

/// Whether the mixture's alleles look like another coding of the baseline's. A few new alleles are
/// normal, and so is a second allele where the baseline is fixed.
fn is_recoded(known: &Locus, sampled: &Locus, both: &Locus, mixture: &GenotypeFile, index: usize) -> bool {
    if known.alleles.is_empty() || both.alleles.len() <= known.alleles.len().max(2) {
        let is_other_kind = |allele: &String| super::is_number(allele) != super::is_number(&both.alleles[0]);
        return both.alleles.iter().any(is_other_kind)
            && !known.alleles.is_empty()
            && both.alleles.len() > known.alleles.len();
    }
    let is_new: Vec<bool> = sampled.alleles.iter().map(|allele| !known.alleles.contains(allele)).collect();
    let copies = || mixture.genotypes.iter().flat_map(|calls| calls[index].alleles());
    let (new, all) = (copies().filter(|&allele| is_new[allele]).count(), copies().count());
    // A SNP that swaps one of its two alleles for another has been recoded, however rare that one is.
    let swaps_one = known.alleles.len() == 2 && sampled.alleles.len() == 2 && new > 2;
    let is_other_kind = super::is_number(&known.alleles[0]) != super::is_number(&sampled.alleles[0]);
    is_other_kind || (all >= 20 && (swaps_one || 5 * new > 4 * all))
}

fn clash(clashes: &[(&Locus, &Locus)], shared: usize) -> Error {
    let (known, sampled) = clashes[0];
    let describe =
        |locus: &Locus| format!("{}{}", if locus.haploid { "haploid " } else { "" }, listed(&locus.alleles));
    Error::new(format!(
        "The two files code {} of their {} differently: {} has {} in the baseline and {} in the mixture. \
         Recode one file, or name in `drop_loci` the loci to leave out: {}.",
        clashes.len(),
        counted(shared, "shared locus", "shared loci"),
        quoted(&known.name),
        describe(known),
        describe(sampled),
        listed(clashes.iter().map(|(known, _)| &known.name)),
    ))
}

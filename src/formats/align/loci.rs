//! Which locus of one file is which of the other.

use crate::{
    Error, Result,
    formats::{GenotypeFile, NameIndex},
    words::{counted, listed},
};

fn names(file: &GenotypeFile) -> impl Iterator<Item = &String> {
    file.loci.iter().map(|locus| &locus.name)
}

/// The index of each shared locus in either file.
pub fn match_loci(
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

//! Loci whose alleles have the same names in two files, but by their frequencies are not the same alleles.

use super::recoding::is_palindrome;
use crate::{
    Error, Result,
    formats::{GenotypeFile, Locus},
    words::{counted, listed},
};

/// The fewest gene copies of a mixture to judge a locus by.
const LEAST_COPIES: f64 = 40.0;
/// The largest shift of sizes that is looked for, in base pairs.
const MOST_SHIFT: i32 = 12;

/// What a locus's frequencies in the mixture show.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    /// Nothing either way.
    Open,
    /// Its two alleles fit the sources, and would not if they changed places.
    Confirmed,
    /// They fit only if they change places.
    Swapped,
    /// Its sizes fit only if they all move by one amount.
    Shifted,
    /// It does not fit, and no recoding is plain: the fish may be of an unsampled source.
    Foreign,
}

/// The loci to keep of a `mixture` that has been [aligned](super::align), with a notice of any that look recoded.
/// `sources` gives each source's gene copies per allele.
///
/// # Errors
/// If so many SNPs are swapped that others, whose frequencies cannot show it, must be too.
pub fn screen(mixture: &GenotypeFile, sources: &[Vec<f64>]) -> Result<(Vec<usize>, Option<String>)> {
    let (panel, loci) = (mixture.panel(), &mixture.loci);
    let mut highest = vec![0.0; panel.total_alleles()];
    for counts in sources {
        for range in panel.ranges() {
            let copies: f64 = counts[range.clone()].iter().sum();
            range.for_each(|allele| highest[allele] = f64::max(highest[allele], counts[allele] / copies));
        }
    }
    let counts = mixture.genotypes.allele_counts(&panel, |_| 1.0);
    let verdicts = loci.iter().zip(panel.ranges());
    let verdicts: Vec<_> =
        verdicts.map(|(locus, range)| judge(locus, &counts[range.clone()], &highest[range])).collect();
    let with =
        |verdict| loci.iter().zip(&verdicts).filter(move |(_, own)| **own == verdict).map(|(locus, _)| locus);
    let [confirmed, swapped, shifted, foreign] =
        [Verdict::Confirmed, Verdict::Swapped, Verdict::Shifted, Verdict::Foreign]
            .map(|verdict| with(verdict).count());
    let names = listed(with(Verdict::Swapped).chain(with(Verdict::Shifted)).map(|locus| &locus.name));
    let finding = format!(
        "At {} the mixture's common alleles are rare in every source",
        counted(swapped + shifted, "locus", "loci")
    );
    // Drift moves many loci a little for each that it moves far; a recoding moves only its own.
    if swapped + shifted <= foreign {
        let notice =
            format!("{finding}: {names}. Other loci differ too, as when the fish's source was not sampled.");
        return Ok(((0..loci.len()).collect(), (swapped + shifted > 0).then_some(notice)));
    }
    let is_strand = swapped > 0 && with(Verdict::Swapped).all(is_palindrome);
    let is_suspect = |place: usize| {
        matches!(verdicts[place], Verdict::Swapped | Verdict::Shifted)
            || (is_strand && is_palindrome(&loci[place]))
    };
    let kept: Vec<usize> = (0..loci.len()).filter(|&place| !is_suspect(place)).collect();
    let cause = match swapped {
        _ if is_strand => "the files seem to read the A/T and C/G SNPs from opposite strands",
        0 => "the sizes seem shifted, as between two laboratories",
        _ => "the two alleles seem to have changed places, as when each file numbers or counts its own",
    };
    let (finding, remedy) = (
        format!("{finding} ({names}): {cause}."),
        "If the files do code them alike, turn on `keep_suspect_loci`.",
    );
    if kept.is_empty() || (!is_strand && swapped > 1 && 10 * swapped > confirmed) {
        return Err(Error::new(format!("{finding} Recode one file. {remedy}")).at("keep_suspect_loci"));
    }
    let count = counted(loci.len() - kept.len(), "locus", "loci");
    Ok((kept, Some(format!("{finding} Left out {count}. {remedy}"))))
}

/// From the mixture's `counts` and each allele's `highest` frequency in any source.
fn judge(locus: &Locus, counts: &[f64], highest: &[f64]) -> Verdict {
    let copies: f64 = counts.iter().sum();
    if copies < LEAST_COPIES || highest.iter().all(|&frequency| frequency == 0.0) {
        return Verdict::Open;
    }
    // The share of the mixture's copies that no blend of sources could supply.
    let excess = |most: &dyn Fn(usize) -> f64| -> f64 {
        counts.iter().enumerate().map(|(allele, count)| (count / copies - most(allele)).max(0.0)).sum()
    };
    let as_named = excess(&|allele| highest[allele]);
    if counts.len() == 2 {
        match (as_named, excess(&|allele| highest[1 - allele])) {
            (0.5.., ..0.1) => return Verdict::Swapped,
            (..0.1, 0.5..) => return Verdict::Confirmed,
            (_, ..0.2) => return Verdict::Open,
            _ => {}
        }
    }
    if as_named < 0.2 {
        return Verdict::Open;
    }
    let sizes: Option<Vec<i32>> =
        locus.alleles.iter().map(|allele| allele.parse::<u16>().ok().map(i32::from)).collect();
    // One or two common sizes would fit some shift by chance.
    let is_varied = counts.iter().filter(|&&count| count > 0.05 * copies).count() > 2;
    let is_shifted = sizes.filter(|_| is_varied && as_named > 0.3).is_some_and(|sizes| {
        let moved = |allele: usize, shift: i32| {
            sizes.binary_search(&(sizes[allele] + shift)).map_or(0.0, |place| highest[place])
        };
        (-MOST_SHIFT..=MOST_SHIFT).any(|shift| 3.0 * excess(&|allele| moved(allele, shift)) < as_named)
    });
    if is_shifted { Verdict::Shifted } else { Verdict::Foreign }
}

//! The files of SPAM and BAYES: baselines that are only allele counts, and their mixtures.
//!
//! Alleles have places and no names, so here they are called 1, 2 and so on.

mod bayes;
mod spam;
mod tallies;

pub use bayes::Control;
pub use tallies::Tallies;

use super::{Fish, Format, GenotypeFile, Locus, limits, names::Repeats, split};
use crate::{
    Error, Result,
    genetics::{Call, Genotypes},
    words::{counted, quoted},
};

/// A baseline without genotypes.
///
/// ```
/// use riffle::formats::counts::CountFile;
/// let file = CountFile::read("# 1 Rogue\nOts3 12 8 0\n# 2 Smith\nOts3 3 15 2\n", None).unwrap()?;
/// assert_eq!((&*file.outline.fish[1].population, &*file.counts[1]), ("Smith", &[3.0, 15.0, 2.0][..]));
/// # Ok::<(), riffle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CountFile {
    /// The loci and notices, with one untyped fish that stands for each source.
    pub outline: GenotypeFile,
    /// Each source's gene copies, per allele of the outline's panel.
    pub counts: Vec<Vec<f64>>,
    /// Whether a control file said which loci are haploid. Otherwise it is judged from odd totals.
    pub knows_ploidy: bool,
    /// Whether the file gave frequencies and numbers of fish, which were counted as diploid.
    pub is_from_frequencies: bool,
}

/// One line of a baseline: a source's counts at a locus.
struct Entry {
    line: usize,
    source: usize,
    locus: usize,
    counts: Vec<f64>,
}

/// Whether `text` is a baseline that [`CountFile::read`] takes.
pub fn is_baseline(text: &str) -> bool {
    bayes::is_baseline(text) || spam::is_baseline(text)
}

/// Whether a file that has this [`opening`](super::text::opening) could be such a baseline.
pub fn may_be_baseline(opening: &str) -> bool {
    bayes::is_baseline(opening) || spam::body(opening).is_some()
}

impl CountFile {
    /// Reads a SPAM or BAYES baseline; nothing if `text` is neither. A BAYES `control` file names the
    /// sources and loci.
    pub fn read(text: &str, control: Option<&Control>) -> Option<Result<Self>> {
        if bayes::is_baseline(text) {
            Some(bayes::read(text, control))
        } else {
            spam::is_baseline(text).then(|| spam::read(text))
        }
    }

    /// From the name and unit of each of the `sources`, and `entries` that fit their `loci`.
    fn new(
        format: Format,
        mut loci: Vec<Locus>,
        sources: Vec<(String, String)>,
        entries: &[Entry],
    ) -> Result<Self> {
        let alleles = loci.iter().map(|locus| locus.alleles.len().max(1)).sum::<usize>();
        limits::ALLELE_COUNTS.check(alleles.saturating_mul(sources.len()))?;
        let mut lines = vec![0; sources.len() * loci.len()];
        let mut odd_totals = vec![0; loci.len()];
        for Entry { line, source, locus, counts } in entries {
            let earlier = std::mem::replace(&mut lines[source * loci.len() + locus], *line);
            if earlier > 0 {
                let (locus, source) = (quoted(&loci[*locus].name), quoted(&sources[*source].0));
                return Err(Error::new(format!(
                    "Lines {earlier} and {line} both give {locus} for {source}."
                )));
            }
            odd_totals[*locus] += usize::from(counts.iter().sum::<f64>() % 2.0 == 1.0);
        }
        loci.iter_mut().zip(odd_totals).for_each(|(locus, odd)| locus.haploid = 5 * odd > sources.len());

        let stand_in = |((name, unit), row): ((String, String), usize)| Fish {
            id: name.clone(),
            row,
            population: name,
            unit,
            ..Fish::default()
        };
        let genotypes = Genotypes::missing(sources.len(), loci.len());
        let mut outline =
            GenotypeFile::new(format, loci, genotypes, sources.into_iter().zip(1..).map(stand_in).collect());
        let absent = lines.len() - entries.len();
        if absent > 0 {
            let lines = counted(absent, "line is", "lines are");
            outline.notices.push(format!(
                "{lines} missing. A source counts as untyped where it has no line for a locus."
            ));
        }
        let panel = outline.panel();
        let mut counts = vec![vec![0.0; panel.total_alleles()]; outline.fish.len()];
        for entry in entries {
            counts[entry.source][panel.range(entry.locus)][..entry.counts.len()]
                .copy_from_slice(&entry.counts);
        }
        Ok(Self { outline, counts, knows_ploidy: false, is_from_frequencies: false })
    }

    /// For each source, the number of fish typed at each locus.
    pub fn typed(&self) -> Vec<Vec<f64>> {
        let panel = self.outline.panel();
        let typed = |counts: &Vec<f64>| {
            let copies = |locus| counts[panel.range(locus)].iter().sum::<f64>();
            (0..panel.loci())
                .map(|locus| copies(locus) / if panel.is_haploid(locus) { 1.0 } else { 2.0 })
                .collect()
        };
        self.counts.iter().map(typed).collect()
    }

    /// Each source's fish: as many as were typed at its best locus.
    pub fn sizes(&self) -> Vec<usize> {
        self.typed().iter().map(|typed| typed.iter().copied().fold(0.0, f64::max).ceil() as usize).collect()
    }
}

/// The words of a line, whichever separator parts them.
fn words(line: &str) -> Vec<&str> {
    split::words(line).flat_map(str::split_whitespace).take(limits::COLUMNS.most).collect()
}

fn fault(line: usize, what: impl AsRef<str>) -> Error {
    Error::new(format!("Line {line} {}.", what.as_ref()))
}

/// A diploid locus whose alleles are named after their places.
fn positional_locus(name: String, alleles: usize) -> Result<Locus> {
    if alleles > Call::MAX_ALLELES {
        let (name, most) = (quoted(&name), Call::MAX_ALLELES);
        return Err(Error::new(format!(
            "{name} has {alleles} alleles, but Riffle reads at most {most} at a locus."
        )));
    }
    Ok(Locus { name, alleles: (1..=alleles).map(|allele| allele.to_string()).collect(), haploid: false })
}

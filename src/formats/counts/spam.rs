//! The baseline of SPAM (Debevec and colleagues 2000): a line `# number name` for each source, and
//! under it a line for each locus.

use super::{CountFile, Entry, Repeats, fault, positional_locus, words};
use crate::{
    Result,
    formats::{Format, Names, limits, text},
    words::{counted, quoted},
};

/// The number and the name in a source's first line.
fn heading(line: &str) -> Option<(u32, String)> {
    let words = words(line.trim_start_matches('"').strip_prefix('#')?);
    let (number, name) = words.split_first()?;
    Some((number.parse().ok()?, if name.is_empty() { format!("Pop {number}") } else { name.join(" ") }))
}

/// The lines from the first source on, if it is near the top.
pub fn body(text: &str) -> Option<impl Iterator<Item = (usize, &str)>> {
    let titles = text::filled_lines(text).take(4).position(|(_, line)| heading(line).is_some())?;
    Some(text::filled_lines(text).skip(titles))
}

/// A locus's name, which may have spaces, and its numbers.
fn locus_line(line: &str) -> Option<(String, Vec<f64>)> {
    let words = words(line);
    let first = (1..words.len()).find(|&place| numbers(words[place]).is_some())?;
    let values: Option<Vec<_>> = words[first..].iter().map(|word| numbers(word)).collect();
    Some((words[..first].join(" "), values?.concat()))
}

/// One number, or frequencies in fixed columns that touch: `.750.250` or `0.7500.250`.
fn numbers(word: &str) -> Option<Vec<f64>> {
    if !word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return None;
    }
    let units = usize::from(!word.starts_with('.'));
    let later_starts = word.match_indices('.').skip(1).map(|(point, _)| point - units);
    let ends: Vec<usize> = [0].into_iter().chain(later_starts).chain([word.len()]).collect();
    ends.windows(2).map(|ends| word[ends[0]..ends[1]].parse().ok().filter(|&number| number < 1e10)).collect()
}

/// A comment such as `# 2019 samples` above rows of genotypes is no baseline: it has no second source.
pub fn is_baseline(text: &str) -> bool {
    body(text).is_some_and(|mut lines| {
        let is_first =
            lines.next().and_then(|(_, line)| heading(line)).is_some_and(|(number, _)| number == 1);
        lines.next().is_some_and(|(_, line)| locus_line(line).is_some())
            && (is_first || lines.any(|(_, line)| heading(line).is_some()))
    })
}

pub fn read(text: &str) -> Result<CountFile> {
    if !text::READS_ALL {
        return Err(text::left_out("SPAM"));
    }
    let (mut sources, mut entries, mut alleles) = (Vec::new(), Vec::new(), 0);
    let (mut names, mut source_repeats, mut locus_repeats) =
        (Names::default(), Repeats::default(), Repeats::default());
    for (line, text) in body(text).into_iter().flatten() {
        if let Some((_, name)) = heading(text) {
            sources.push((source_repeats.distinct(&name), String::new()));
            limits::ROWS.check(sources.len())?;
            locus_repeats = Repeats::default();
        } else if text != "\\" {
            let (name, counts) = locus_line(text)
                .ok_or_else(|| fault(line, "should give a locus's name and its allele counts"))?;
            // One of the numbers may be of fish.
            alleles += counts.len().max(2) - 1;
            entries.push(Entry {
                line,
                source: sources.len() - 1,
                locus: names.add(&locus_repeats.distinct(&name)),
                counts,
            });
            limits::LOCI.check(names.len())?;
            limits::ALLELE_COUNTS.check(alleles)?;
        }
    }
    let is_from_frequencies =
        entries.iter().flat_map(|entry| &entry.counts).any(|number| number.fract() > 0.0);
    let mut loci = Vec::new();
    for entry in &mut entries {
        if is_from_frequencies {
            entry.counts = copies(&entry.counts).ok_or_else(|| {
                fault(entry.line, "should give whole counts, or frequencies that add up to one with the number of fish before or after them")
            })?;
        }
        if entry.locus == loci.len() {
            loci.push(positional_locus(names[entry.locus].clone(), entry.counts.len())?);
        }
        let (alleles, before) = (entry.counts.len(), loci[entry.locus].alleles.len());
        if alleles != before {
            let (alleles, name) = (counted(alleles, "allele", "alleles"), quoted(&names[entry.locus]));
            return Err(fault(
                entry.line,
                format!("has {alleles} at {name}, where the sources above have {before}"),
            ));
        }
    }
    let mut file =
        CountFile { is_from_frequencies, ..CountFile::new(Format::Spam, loci, sources, &entries)? };
    if is_from_frequencies {
        file.outline.loci.iter_mut().for_each(|locus| locus.haploid = false);
        file.outline.notices.push(
            "The baseline gives frequencies. The whole number beside them was read as the number of fish."
                .to_owned(),
        );
    }
    Ok(file)
}

/// The gene copies behind frequencies that have a number of diploid fish before or after them.
fn copies(numbers: &[f64]) -> Option<Vec<f64>> {
    let fits = |(fish, frequencies): &(&f64, &[f64])| {
        let total: f64 = frequencies.iter().sum();
        fish.fract() == 0.0 && ((total - 1.0).abs() < 0.03 || total + **fish == 0.0)
    };
    let mut readings = [numbers.split_first(), numbers.split_last()].into_iter().flatten().filter(fits);
    // With one fish at a fixed locus both ends can fit, and the larger number is the fish.
    let first = readings.next()?;
    let (fish, frequencies) = readings.next().filter(|last| last.0 > first.0).unwrap_or(first);
    Some(frequencies.iter().map(|frequency| (2.0 * fish * frequency).round()).collect())
}

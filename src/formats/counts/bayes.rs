//! The baseline and the control file of BAYES (Pella and Masuda 2001).

use super::{CountFile, Entry, Repeats, fault, positional_locus, words};
use crate::{
    Error, Result,
    formats::{Format, Locus, Names, limits, text},
    words::{counted, quoted},
};

/// The names that a BAYES baseline lacks.
#[derive(Clone, Debug, Default)]
pub struct Control {
    /// In the order of their numbers. One that is not flagged as in Hardy-Weinberg proportions is haploid.
    pub loci: Vec<Locus>,
    /// Each source's name and reporting group, in the order of their numbers.
    pub sources: Vec<(String, String)>,
}

impl Control {
    /// Reads the lines below the row of switches; nothing if `text` has no such row.
    pub fn read(text: &str) -> Option<Result<Self>> {
        if !text::READS_ALL {
            return Some(Err(text::left_out("BAYES")));
        }
        let is_switches = |line| words(line).len() > 3 && words(line).into_iter().all(is_flag);
        let switches = text::filled_lines(text).take(40).position(|(_, line)| is_switches(line))?;
        Some(Self::from_lines(&mut text::filled_lines(text).skip(switches + 1)))
    }

    fn from_lines(lines: &mut dyn Iterator<Item = (usize, &str)>) -> Result<Self> {
        let (mut control, mut loci, mut sources) = (Self::default(), Repeats::default(), Repeats::default());
        for (line, text) in lines {
            let is_next = |number: &str, before: usize| number.parse() == Ok(before + 1);
            match words(text)[..] {
                [number, alleles, flag, ref name @ ..]
                    if is_flag(flag) && is_next(number, control.loci.len()) =>
                {
                    let alleles = alleles.parse().map_err(|_| fault(line, "has no number of alleles"))?;
                    limits::LOCI.check(control.loci.len() + 1)?;
                    let locus = positional_locus(loci.distinct(&name_or("Locus", number, name)), alleles)?;
                    control.loci.push(Locus { haploid: flag.eq_ignore_ascii_case("F"), ..locus });
                }
                [number, group, prior, ref rest @ ..]
                    if is_share(prior) && is_next(number, control.sources.len()) =>
                {
                    limits::ROWS.check(control.sources.len() + 1)?;
                    // The chain's starting share follows the name.
                    let name =
                        &rest[..rest.len() - usize::from(rest.last().is_some_and(|last| is_share(last)))];
                    control
                        .sources
                        .push((sources.distinct(&name_or("Pop", number, name)), format!("Group {group}")));
                }
                _ => {
                    let what = "should give the next locus (number, alleles, T or F, name) or the next source \
                                (number, group, prior, name)";
                    return Err(fault(line, what));
                }
            }
        }
        Ok(control)
    }
}

fn is_flag(word: &str) -> bool {
    matches!(word, "T" | "F" | "t" | "f")
}

fn is_share(word: &str) -> bool {
    word.parse().is_ok_and(|share: f64| (0.0..=1.0).contains(&share))
}

fn name_or(kind: &str, number: &str, name: &[&str]) -> String {
    if name.is_empty() { format!("{kind} {number}") } else { name.join(" ") }
}

/// The lines below any title or header.
fn body(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_title = |(_, line): &(usize, &str)| !words(line).iter().all(|word| word.parse::<u32>().is_ok());
    text::filled_lines(text).skip(text::filled_lines(text).take(3).take_while(is_title).count())
}

/// A line's source and locus, counted from zero, and its counts without the zeros that pad them.
fn entry((line, text): (usize, &str)) -> Result<Entry> {
    let whole = |word: &&str| {
        word.parse::<u32>().map_err(|_| fault(line, format!("has {} in place of a count", quoted(word))))
    };
    let numbers = words(text).iter().map(whole).collect::<Result<Vec<_>>>()?;
    let [source @ (1..), locus @ (1..), total, ref counts @ ..] = numbers[..] else {
        return Err(fault(line, "should give a source's number, a locus's number, a total and the counts"));
    };
    let used = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
    let counts: Vec<f64> = counts[..used].iter().map(|&count| count.into()).collect();
    match counts.iter().sum::<f64>() {
        sum if sum == f64::from(total) => {
            Ok(Entry { line, source: source as usize - 1, locus: locus as usize - 1, counts })
        }
        sum => Err(fault(line, format!("gives a total of {total}, but its counts add up to {sum}"))),
    }
}

/// Most of the first lines must add up, so that a slip in one gets its own message.
pub fn is_baseline(text: &str) -> bool {
    let top: Vec<_> = body(text).take(6).map(entry).collect();
    let sound = top.iter().flatten();
    3 * sound.clone().count() > 2 * top.len()
        && sound.take(2).any(|entry| entry.locus <= 1 && !entry.counts.is_empty())
}

pub fn read(text: &str, control: Option<&Control>) -> Result<CountFile> {
    if !text::READS_ALL {
        return Err(text::left_out("BAYES"));
    }
    let (mut entries, mut numbers, mut alleles) = (Vec::new(), Names::default(), Vec::new());
    let mut counts = 0;
    for line in body(text) {
        let mut entry = entry(line)?;
        limits::LOCI.check(entry.locus.saturating_add(1))?;
        counts += entry.counts.len().max(1);
        limits::ALLELE_COUNTS.check(counts)?;
        alleles.resize(alleles.len().max(entry.locus + 1), 0);
        alleles[entry.locus] = entry.counts.len().max(alleles[entry.locus]);
        let place = numbers.add(&(entry.source + 1).to_string());
        if control.is_none() {
            entry.source = place;
        }
        entries.push(entry);
    }
    let Some(control) = control else {
        let loci =
            (1..).zip(alleles).map(|(number, alleles)| positional_locus(format!("Locus {number}"), alleles));
        let sources = numbers.iter().map(|number| (format!("Pop {number}"), String::new())).collect();
        let mut file = CountFile::new(Format::Bayes, loci.collect::<Result<_>>()?, sources, &entries)?;
        file.outline.has_unnamed_loci = true;
        return Ok(file);
    };
    control.check(&entries, numbers.len(), &alleles).map_err(|error| error.at("control"))?;
    let mut file = CountFile::new(Format::Bayes, control.loci.clone(), control.sources.clone(), &entries)?;
    file.outline.loci.clone_from(&control.loci);
    Ok(CountFile { knows_ploidy: true, ..file })
}

impl Control {
    /// Refuses a baseline with other sources or loci, or more `alleles` at a locus.
    fn check(&self, entries: &[Entry], sources: usize, alleles: &[usize]) -> Result<()> {
        let size = |sources, loci| {
            format!("{} and {}", counted(sources, "source", "sources"), counted(loci, "locus", "loci"))
        };
        if (sources, alleles.len()) != (self.sources.len(), self.loci.len()) {
            let (own, other) = (size(self.sources.len(), self.loci.len()), size(sources, alleles.len()));
            return Err(Error::new(format!("The control file lists {own}, but the baseline has {other}.")));
        }
        let is_unlisted = |entry: &&Entry| {
            entry.source >= sources || entry.counts.len() > self.loci[entry.locus].alleles.len()
        };
        entries.iter().find(is_unlisted).map_or(Ok(()), |entry| {
            Err(fault(
                entry.line,
                "of the baseline has a source or an allele that the control file does not list",
            ))
        })
    }
}

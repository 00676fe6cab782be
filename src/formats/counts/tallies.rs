//! The mixtures of SPAM and BAYES: a row for each fish, and a digit for each allele that counts the
//! fish's copies of it, as in `20 11 02`.

use super::{Repeats, fault, positional_locus, words};
use crate::{
    Error, Result,
    formats::{Fish, Format, GenotypeFile, Locus, by_locus::ABSENT, limits, text},
    genetics::{Call, Genotypes},
    words::{counted, quoted},
};

/// The rows that tell a file's kind.
const TOP: usize = 8;

/// A mixture file, not yet read.
#[derive(Debug)]
pub struct Tallies<'a> {
    text: &'a str,
    /// The loci of SPAM's `* characters` block.
    names: Vec<String>,
    /// The filled lines above the fish.
    above: usize,
    /// Whether each row ends in its number or a name.
    has_labels: bool,
}

impl<'a> Tallies<'a> {
    /// Nothing unless `text` has a block of characters, or its first rows are mostly zeros, ones and twos.
    pub fn find(text: &'a str) -> Option<Self> {
        let lines = text::filled_lines(text).map(|(_, line)| line);
        let is_keyword = |line: &str, word: &str| {
            line.strip_prefix('*').is_some_and(|rest| rest.trim_start().to_lowercase().starts_with(word))
        };
        let is_row = |line: &str| {
            let words = words(line);
            words[..(words.len() - 1).max(1)]
                .iter()
                .all(|word| word.bytes().all(|digit| (b'0'..=b'2').contains(&digit)))
        };
        let (mut names, mut repeats) = (Vec::new(), Repeats::default());
        let above = if let Some(start) = lines.clone().take(4).position(|line| is_keyword(line, "char")) {
            let block = lines.clone().skip(start + 1).take_while(|line| !line.starts_with(['*', '\\']));
            for line in block.take(limits::LOCI.most + 1) {
                let words = words(line);
                names.push(repeats.distinct(&words[usize::from(words.len() > 1)..].join(" ")));
            }
            let block = start + 1 + names.len();
            block + lines.clone().skip(block).take_while(|line| line.starts_with(['*', '\\'])).count()
        } else {
            let titles = lines
                .clone()
                .take(3)
                .take_while(|line| line.contains(char::is_alphabetic) && !is_row(line))
                .count();
            let top: Vec<bool> = lines.clone().skip(titles).take(TOP).map(is_row).collect();
            (3 * top.iter().filter(|&&is_row| is_row).count() > 2 * top.len()).then_some(titles)?
        };
        let mut last_words = lines
            .skip(above)
            .take(TOP)
            .filter_map(|line| line.rsplit_once([' ', '\t', ',', ';']))
            .zip(1..)
            .peekable();
        let has_labels = last_words.peek().is_some()
            && last_words
                .all(|((_, last), row)| last == row.to_string() || last.contains(char::is_alphabetic));
        Some(Self { text, names, above, has_labels })
    }

    /// Each row's line, its words of digits, and its label.
    fn rows(&self) -> impl Iterator<Item = (usize, Vec<&'a str>, Option<&'a str>)> {
        text::filled_lines(self.text).skip(self.above).map(|(line, text)| {
            let mut words = words(text);
            let label = self.has_labels.then(|| words.pop()).flatten();
            (line, words, label)
        })
    }

    /// Whether it can be no other format: it names its characters, or it has no header and its first
    /// rows are genotypes of several digits each.
    pub fn is_certain(&self) -> bool {
        let is_genotypes = |(_, words, _): (_, Vec<&str>, _)| {
            words.iter().all(|word| call(word).is_some())
                && 2 * words.iter().filter(|word| word.len() > 1).count() > words.len()
        };
        !self.names.is_empty() || (self.above == 0 && self.rows().take(TOP).all(is_genotypes))
    }

    /// The genotypes. Where spaces do not part the loci, the `known` loci of the baseline do.
    ///
    /// # Errors
    /// Names a line that does not fit the first, or has more than two copies at a locus.
    pub fn read(&self, known: &[Locus]) -> Result<GenotypeFile> {
        if !text::READS_ALL {
            return Err(text::left_out("SPAM and BAYES"));
        }
        limits::LOCI.check(self.names.len())?;
        let (_, first, _) = self.rows().next().ok_or(Error::new("The mixture has no fish."))?;
        let mut widths: Vec<usize> = known.iter().map(|locus| locus.alleles.len()).collect();
        let is_spaced = first.len() == known.len()
            || first.concat().len() != widths.iter().sum::<usize>()
            || first.len() == self.names.len();
        if is_spaced {
            widths = first.iter().map(|word| word.len()).collect();
        }
        if !self.names.is_empty() && self.names.len() != widths.len() {
            let (named, found) = (counted(self.names.len(), "locus", "loci"), widths.len());
            return Err(Error::new(format!("The file names {named}, but its first fish has {found}.")));
        }
        limits::LOCI.check(widths.len())?;
        let name =
            |place: usize| self.names.get(place).cloned().unwrap_or_else(|| format!("Locus {}", place + 1));
        let loci = widths.iter().enumerate().map(|(place, &width)| positional_locus(name(place), width));
        let mut file = GenotypeFile::new(
            Format::Tallies,
            loci.collect::<Result<_>>()?,
            Genotypes::new(widths.len()),
            Vec::new(),
        );
        file.has_unnamed_loci = self.names.is_empty();
        for ((line, words, label), row) in self.rows().zip(1..) {
            limits::check_genotypes(row, widths.len())?;
            let digits = words.concat();
            if !digits.is_ascii()
                || digits.len() != widths.iter().sum::<usize>()
                || (is_spaced && !words.iter().map(|word| word.len()).eq(widths.iter().copied()))
            {
                return Err(fault(
                    line,
                    "does not have the digits of the first fish: one for each allele of each locus",
                ));
            }
            let mut rest = &digits[..];
            let next_call = |locus: &Locus| {
                let word;
                (word, rest) = rest.split_at(locus.alleles.len());
                call(word).ok_or_else(|| {
                    fault(
                        line,
                        format!(
                            "has {} at {}, but a fish has at most two copies",
                            quoted(word),
                            quoted(&locus.name)
                        ),
                    )
                })
            };
            file.genotypes.push(&file.loci.iter().map(next_call).collect::<Result<Vec<_>>>()?);
            let id = label.map_or_else(|| row.to_string(), str::to_owned);
            file.fish.push(Fish { id, row, is_mixture: true, ..Fish::default() });
        }
        settle_ploidy(&mut file);
        Ok(file)
    }
}

/// Nothing unless `word` is digits that add up to at most two.
fn call(word: &str) -> Option<Call> {
    let (mut alleles, mut found) = ([ABSENT; 2], 0);
    for (allele, digit) in word.bytes().enumerate() {
        for _ in 0..digit.checked_sub(b'0')? {
            *alleles.get_mut(found)? = u8::try_from(allele).ok().filter(|&allele| allele != ABSENT)?;
            found += 1;
        }
    }
    Some(Call::diploid(alleles[0], alleles[1]))
}

/// A locus is haploid if no fish has two copies. Elsewhere a single copy is half a genotype.
fn settle_ploidy(file: &mut GenotypeFile) {
    let mut has_pairs = vec![false; file.loci.len()];
    for calls in file.genotypes.iter() {
        has_pairs.iter_mut().zip(calls).for_each(|(has_pairs, call)| *has_pairs |= call.pair().is_some());
    }
    for fish in 0..file.fish.len() {
        for (place, call) in file.genotypes.fish_mut(fish).iter_mut().enumerate() {
            if call.alleles().count() == 1 {
                file.loci[place].haploid = !has_pairs[place];
                if has_pairs[place] {
                    *call = Call::MISSING;
                    file.half_missing += 1;
                }
            }
        }
    }
}

//! NewHybrids input: a few settings, then numbered fish whose records may run over several lines.

use std::iter::Peekable;

use crate::{
    Error, Result,
    formats::{
        Fish, Format, GenotypeFile, ReadOptions, Role,
        columns::{self, Coding, Marker, Roles},
        is_missing, limits, split,
        table::TableBuilder,
        text::{self, filled_lines},
    },
    genetics::HybridClass,
    words::{counted, listed, quoted},
};

/// The carried column that keeps each fish's `z` and `s`, as in `z0s`.
const OPTIONS: &str = "newhybrids_options";
/// The columns before the loci.
const LABELS: [&str; 4] = ["individual", "population", "sample_type", OPTIONS];
const SETTINGS: [&str; 4] = ["NumIndivs", "NumLoci", "Digits", "Format"];

/// What a file's options say of one fish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// Its `z`: a place in [`HybridClass::ALL`], unless the run had classes of its own.
    pub class: Option<usize>,
    /// Its `s`: it was sampled apart from the mixture.
    pub is_separate: bool,
}

/// The options of a fish of `file`; none if that is of another format.
pub fn known(file: &GenotypeFile, fish: &Fish) -> Known {
    let column = file.others.iter().find(|column| column.name == OPTIONS);
    let options = column.map_or("", |column| column.get(fish.row - 1));
    Known { class: options.trim_matches(['z', 's']).parse().ok(), is_separate: options.ends_with('s') }
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: usize,
    starts_line: bool,
}

type Words<'a> = Peekable<Box<dyn Iterator<Item = Word<'a>> + 'a>>;

fn words(text: &str) -> Words<'_> {
    let words = filled_lines(text).flat_map(|(line, text)| {
        let words = split::words(text).enumerate();
        words.map(move |(place, text)| Word { text, line, starts_line: place == 0 })
    });
    (Box::new(words) as Box<dyn Iterator<Item = Word>>).peekable()
}

fn setting(word: &Word) -> Option<usize> {
    SETTINGS.iter().position(|name| word.starts_line && name.eq_ignore_ascii_case(word.text))
}

/// Whether a line near the top starts with `NumIndivs`.
pub fn is_newhybrids(text: &str) -> bool {
    words(text).take(50).any(|word| setting(&word) == Some(0))
}

struct Header<'a> {
    fish: usize,
    /// The digits of an allele, if both alleles make one word.
    digits: Option<usize>,
    loci: Vec<String>,
    words: Words<'a>,
}

impl<'a> Header<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let mut words = words(text);
        while words.next_if(|word| setting(word).is_none()).is_some() {}
        let mut values = [""; 4];
        while let Some(place) = words.next_if(|word| setting(word).is_some()).as_ref().and_then(setting) {
            values[place] = words.next().map_or("", |word| word.text);
        }
        let number = |place: usize| {
            values[place].parse().ok().filter(|&number: &usize| number > 0).ok_or_else(|| {
                Error::new(format!("The NewHybrids file needs a line of {} and a number.", SETTINGS[place]))
            })
        };
        let (fish, count) = (number(0)?, number(1)?);
        limits::check_genotypes(fish, count)?;
        let digits = match values[3].to_lowercase().as_str() {
            "lumped" => Some(number(2)?.min(9)),
            "nonlumped" => None,
            _ => {
                return Err(Error::new(
                    "The NewHybrids file needs a line of Format and Lumped or NonLumped.",
                ));
            }
        };
        let mut loci: Vec<String> = (1..=count).map(|locus| format!("Locus {locus}")).collect();
        if let Some(start) = words.next_if(|word| word.text.eq_ignore_ascii_case("LocusNames")) {
            let is_fish = |word: &Word| word.starts_line && word.text == "1";
            loci = std::iter::from_fn(|| words.next_if(|word| !is_fish(word)))
                .map(|word| word.text.into())
                .take(count)
                .collect();
            if loci.len() < count || words.peek().is_some_and(|word| !word.starts_line) {
                let (line, how) = (start.line, if loci.len() < count { "fewer" } else { "more" });
                return Err(Error::new(format!(
                    "Line {line}: NumLoci is {count}, but LocusNames lists {how}."
                )));
            }
        }
        Ok(Self { fish, digits, loci, words })
    }
}

/// Reads a file that [`is_newhybrids`].
pub fn read(text: &str, options: &ReadOptions) -> Result<GenotypeFile> {
    if !text::READS_ALL {
        return Err(text::left_out("NewHybrids input"));
    }
    let Header { fish, digits, loci, mut words } = Header::read(text)?;
    let mut builder = TableBuilder::new(LABELS.len() + 2 * loci.len())?;
    let (mut is_dominant, mut alleles, mut found) = (vec![false; loci.len()], Vec::new(), 0);
    let mut ignored = String::new();
    while let Some(number) = words.next() {
        let wrong_length = |line: usize| {
            let count = counted(loci.len(), "genotype", "genotypes");
            Error::new(format!("Line {line}: each fish needs its number and then {count}, as NumLoci says."))
        };
        if number.text.parse::<usize>().is_err() {
            return Err(wrong_length(number.line));
        }
        let (name, known) = read_options(&mut words, &mut ignored)?;
        alleles.clear();
        for is_dominant in &mut is_dominant {
            let mut next = || words.next().ok_or_else(|| wrong_length(number.line));
            let word = next()?;
            *is_dominant |= matches!(word.text, "+" | "-");
            alleles.extend(match digits {
                _ if *is_dominant => ["NA"; 2],
                Some(digits) => halves(word, digits, options).ok_or_else(|| stray(word, digits))?,
                None => [word.text, next()?.text].map(|allele| if allele == "-1" { "NA" } else { allele }),
            });
        }
        if words.peek().is_some_and(|word| !word.starts_line) {
            return Err(wrong_length(number.line));
        }
        let class = known.class.map(|class| format!("z{class}")).unwrap_or_default();
        let flags = class.clone() + if known.is_separate { "s" } else { "" };
        let named =
            known.class.and_then(|class| HybridClass::ALL.get(class)).map_or(&*class, |class| class.name());
        let [population, kind] = if class.is_empty() { ["unknown", "mixture"] } else { [named, "reference"] };
        let labels = [name.unwrap_or(number.text), population, kind, &flags];
        builder.push(number.line, labels.iter().chain(&alleles).map(|cell| cell.as_bytes()))?;
        found += 1;
    }
    if found != fish {
        return Err(Error::new(format!("NumIndivs is {fish}, but the file holds {found} fish.")));
    }

    let names = LABELS.into_iter().chain(loci.iter().flat_map(|name| [name, ""]));
    let table = builder.finish(&names.collect::<Vec<_>>());
    let mut guesses = vec![None; table.columns.len()];
    guesses[..LABELS.len()]
        .copy_from_slice(&[Role::Individual, Role::Population, Role::SampleType, Role::Other].map(Some));
    let (mut markers, mut bands) = (Vec::new(), Vec::new());
    for (locus, name) in loci.iter().enumerate() {
        let column = LABELS.len() + 2 * locus;
        if is_dominant[locus] {
            guesses[column] = Some(Role::Ignore);
            bands.push(name);
        }
        markers.push(Marker::new(name, column, Coding::TwoColumns));
    }
    if bands.len() == loci.len() {
        return Err(Error::new(
            "Every locus is a dominant band (+ or -). Riffle needs codominant genotypes.",
        ));
    }
    let roles = Roles::new(&table, options, guesses)?;
    let mut file = columns::assemble(Format::NewHybrids, &table, roles, markers, options)?;
    file.has_unnamed_loci = loci[0] == "Locus 1";
    if !bands.is_empty() {
        file.notices.push(format!("Dominant bands (+ or -) are not read: {}.", listed(bands)));
    }
    if !ignored.is_empty() {
        file.notices
            .push(format!("Only the options z, s and n are read, so {} had no effect.", quoted(&ignored)));
    }
    Ok(file)
}

/// A fish's name and the rest of its options. Letters that mean nothing here are added to `ignored`.
fn read_options<'a>(words: &mut Words<'a>, ignored: &mut String) -> Result<(Option<&'a str>, Known)> {
    let (mut name, mut known) = (None, Known::default());
    let is_option =
        |word: &Word| word.text.starts_with(char::is_alphabetic) && !word.text.eq_ignore_ascii_case("NA");
    while let Some(Word { text: mut rest, line, .. }) = words.next_if(is_option) {
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let letter = letter.to_ascii_lowercase();
            if rest.is_empty() && "nz".contains(letter) {
                rest = words.next().map_or("", |word| word.text);
            }
            match letter {
                'n' => name = Some(std::mem::take(&mut rest)),
                's' => known.is_separate = true,
                'z' => {
                    let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
                    let fault =
                        |_| Error::new(format!("Line {line}: the option z needs the number of a class."));
                    known.class = Some(rest[..rest.len() - after.len()].parse().map_err(fault)?);
                    rest = after;
                }
                't' | 'y' => ignored.extend(Some(letter).filter(|&letter| !ignored.contains(letter))),
                _ => {
                    return Err(Error::new(format!(
                        "Line {line}: \"{letter}\" is no option of NewHybrids. Write n before a fish's name."
                    )));
                }
            }
        }
    }
    Ok((name, known))
}

/// The alleles of a lumped genotype, whose leading zeros may have been dropped. Zero is missing.
fn halves<'a>(word: Word<'a>, digits: usize, options: &ReadOptions) -> Option<[&'a str; 2]> {
    let is_digits = word.text.bytes().all(|byte| byte.is_ascii_digit());
    if (!is_digits && is_missing(word.text)) || options.missing.iter().any(|code| code == word.text) {
        return Some(["NA"; 2]);
    }
    let (one, other) = is_digits.then(|| word.text.split_at(word.text.len().saturating_sub(digits)))?;
    let significant = |half: &'a str| &half[half.bytes().take_while(|&digit| digit == b'0').count()..];
    let (one, other) = (significant(one), significant(other));
    let named = |half: &'a str| if half.is_empty() { "NA" } else { half };
    (one.len() <= digits).then_some([named(one), named(other)])
}

fn stray(Word { text, line, .. }: Word, digits: usize) -> Error {
    let (text, digits) = (quoted(text), counted(digits, "digit", "digits"));
    Error::new(format!(
        "Line {line}: {text} is not two alleles of {digits} each. Check Digits, and that no earlier genotype is lost."
    ))
}

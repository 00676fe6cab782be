//! Genepop: a title, the names of the loci, then blocks of fish that each open with `Pop`.

use super::{
    Column, Format, GenotypeFile, Names, ReadOptions, Role,
    columns::{self, Coding, Marker, Roles, digit_codings, prefix},
    limits,
    split::words,
    table::TableBuilder,
    text::filled_lines,
};
use crate::{
    Error, Result,
    words::{counted, quoted},
};

/// What spreadsheets add around a line.
const PADDING: [char; 5] = [' ', '\t', ',', ';', '"'];

/// What follows `Pop` on a line that opens a block. A fish called `Pop 1` has a comma after it.
fn opens_block(line: &str) -> Option<&str> {
    let (word, rest) = line.trim_matches(PADDING).split_at_checked(3)?;
    let is_word = word.eq_ignore_ascii_case("pop") && (rest.is_empty() || rest.starts_with([' ', '\t', ':']));
    (is_word && !rest.contains(',')).then(|| rest.trim_start_matches([' ', '\t', ':']))
}

/// Whether a line of just `Pop` comes below the first, and a fish or nothing after it.
pub fn is_genepop(text: &str) -> bool {
    let mut lines = filled_lines(text).take(limits::LOCI.most + 10).skip(1).map(|(_, line)| line);
    let Some(name) = lines.find_map(opens_block) else { return false };
    let is_fish = |line: &str| {
        line.split_once(',')
            .is_some_and(|(_, calls)| words(calls).all(|call| call.bytes().all(|byte| byte.is_ascii_digit())))
    };
    name.is_empty() || lines.next().is_some_and(is_fish)
}

/// Reads a file that [`is_genepop`].
pub fn read(text: &str, options: &ReadOptions) -> Result<GenotypeFile> {
    // Text pasted from a web page has no-break spaces between its genotypes.
    let respaced =
        memchr::memmem::find(text.as_bytes(), "\u{a0}".as_bytes()).map(|_| text.replace('\u{a0}', " "));
    let text = respaced.as_deref().unwrap_or(text);
    // The title is the first line even if that is blank.
    let mut lines = filled_lines(text).skip_while(|&(number, _)| number == 1).peekable();
    let mut header = Vec::new();
    while let Some((_, line)) = lines.next_if(|(_, line)| opens_block(line).is_none()) {
        limits::COLUMNS.check(header.len())?;
        header.push(line);
    }
    let mut fish = lines.clone().map(|(_, line)| line).skip_while(|line| opens_block(line).is_some());
    let first =
        fish.next().and_then(|line| line.split_once(',')).map_or(0, |(_, calls)| words(calls).count());
    let continued = fish.take_while(|line| is_continuation(line)).flat_map(words).count();
    let loci = locus_names(&header, first + continued);
    limits::LOCI.check(loci.len())?;

    let mut builder = TableBuilder::new(loci.len() + 2)?;
    let mut blocks: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut calls = Vec::new();
    while let Some((number, line)) = lines.next() {
        if let Some(name) = opens_block(line) {
            limits::ROWS.check(blocks.len())?;
            blocks.push((name, Vec::new()));
            continue;
        }
        let Some((id, rest)) = line.split_once(',') else {
            return Err(Error::new(format!(
                "Line {number} has no comma between the identifier and the genotypes."
            )));
        };
        let id = id.trim_matches(PADDING);
        calls.clear();
        calls.extend(words(rest).take(limits::COLUMNS.most));
        while let Some((_, more)) =
            lines.next_if(|(_, line)| calls.len() < loci.len() && is_continuation(line))
        {
            calls.extend(words(more).take(limits::COLUMNS.most));
        }
        if calls.len() != loci.len() {
            let (found, named) =
                (counted(calls.len(), "genotype", "genotypes"), counted(loci.len(), "locus", "loci"));
            return Err(Error::new(format!(
                "Line {number}: {} has {found}, but the file names {named}.",
                quoted(id)
            )));
        }
        builder.push(number, [id, ""].iter().chain(&calls).map(|cell| cell.as_bytes()))?;
        blocks.last_mut().into_iter().for_each(|(_, ids)| ids.push(id));
    }
    let mut table = builder.finish(&[&["individual", "population"], &loci[..]].concat());
    if table.is_empty() || loci.is_empty() {
        return Err(Error::new("The Genepop file has no genotypes after its first \"Pop\"."));
    }
    let names = block_names(&blocks);
    table.columns[1] = Column::new(
        "population",
        blocks.iter().zip(names.iter()).flat_map(|((_, ids), name)| ids.iter().map(move |_| name)),
    );

    let mut guesses = vec![None; table.columns.len()];
    guesses[..2].copy_from_slice(&[Some(Role::Individual), Some(Role::Population)]);
    let roles = Roles::new(&table, options, guesses)?;
    let markers = loci.iter().zip(2..).filter(|&(_, column)| roles.is_free(column));
    let markers = markers.map(|(name, column)| Marker::new(name, column, Coding::HaploidDigits)).collect();
    columns::assemble(Format::Genepop, &table, roles, digit_codings(&table, markers, options)?, options)
}

fn is_continuation(line: &str) -> bool {
    !line.contains(',') && opens_block(line).is_none()
}

/// Names are on lines of their own or between commas. The first fish's number of `genotypes` shows
/// where that was not kept to: names between tabs or spaces, or a title of several lines.
fn locus_names<'a>(header: &[&'a str], genotypes: usize) -> Vec<&'a str> {
    let split = |lines: &[&'a str], marks: &[char]| -> Vec<&'a str> {
        let names = lines.iter().flat_map(|line| line.split(marks)).map(|name| name.trim_matches(PADDING));
        names.filter(|name| !name.is_empty()).take(limits::LOCI.most + 1).collect()
    };
    let is_sentence = |line: &&&str| line.starts_with('#') || line.contains(' ');
    let titles = header.iter().take_while(is_sentence).count().min(header.len().saturating_sub(1)).min(5);
    let readings =
        (0..=titles).flat_map(|titles| [&[','][..], &PADDING[1..4], &PADDING].map(|marks| (titles, marks)));
    let fitting = readings
        .map(|(titles, marks)| split(&header[titles..], marks))
        .find(|names| names.len() == genotypes);
    fitting.unwrap_or_else(|| split(header, &[',']))
}

/// Blocks have no names, so each takes what its identifiers start with, or else its number.
fn block_names(blocks: &[(&str, Vec<&str>)]) -> Names {
    let mut names = Names::default();
    let mut taken = Names::default();
    for (index, (given, ids)) in blocks.iter().enumerate() {
        let mut name = match if given.is_empty() { common_start(ids) } else { given } {
            name if super::is_unnamed(name) => format!("Pop {}", index + 1),
            name => name.to_owned(),
        };
        // Two blocks are two populations, whatever their fish are called.
        while !taken.insert(&name.to_lowercase()) {
            name = format!("{name} ({})", index + 1);
        }
        names.add(&name);
    }
    names
}

fn common_start<'a>(ids: &[&'a str]) -> &'a str {
    let mut named = ids.iter().copied().filter(|id| !id.is_empty());
    let Some(first) = named.next() else { return "" };
    if named.clone().next().is_some() && named.clone().all(|id| id == first) {
        return first;
    }
    if named.clone().all(|id| prefix(id) == prefix(first)) {
        return prefix(first);
    }
    let shared = |id: &str| {
        first
            .chars()
            .zip(id.chars())
            .take_while(|(one, other)| one == other)
            .map(|(one, _)| one.len_utf8())
            .sum()
    };
    let start = &first[..named.map(shared).min().unwrap_or(0)];
    // Cut at the end of a word, so that "Rogue_1a" and "Rogue_12" give "Rogue".
    start
        .rsplit_once(['_', '-', '.', ' ', ':'])
        .map_or("", |(words, _)| words.trim_end_matches(['_', '-', '.', ' ', ':']))
}

//! From columns of alleles to calls. Each distinct cell is parsed once.

use super::{
    Coding, Marker,
    alleles::{is_bases, is_digits},
};
use crate::{
    Error, Result,
    formats::{
        Column, GenotypeFile, Locus, Names, ReadOptions, Table,
        by_locus::{self, ABSENT, Copies},
        is_number,
    },
    genetics::Call,
    words::{counted, quoted},
};

/// A locus whose distinct cells have been parsed.
struct Parsed<'a> {
    locus: Locus,
    /// For each gene copy: its column, and the allele in each of the column's values.
    copies: [(&'a Column, Vec<u8>); 2],
}

/// Gives `file` its loci and genotypes.
pub fn fill(file: &mut GenotypeFile, table: &Table, markers: &[Marker], options: &ReadOptions) -> Result<()> {
    let parse = |marker| Parsed::new(table, marker, &options.missing);
    let mut loci = markers.iter().map(parse).collect::<Result<Vec<_>>>()?;
    if options.missing.is_empty() {
        judge_zero(&mut loci, table)?;
        judge_dash(&mut loci, table)?;
        file.notices.extend(["9", "99", "999"].into_iter().filter_map(|nines| judge_nines(&mut loci, nines)));
    }
    let is_worded =
        2 * loci.iter().filter(|parsed| parsed.locus.alleles.iter().all(|name| kind(name) == WORD)).count()
            > loci.len();
    for parsed in &mut loci {
        parsed.check_kinds(table, is_worded)?;
        parsed.settle();
    }
    let mut read =
        |place: usize| Ok(Copies { alleles: loci[place].alleles(), is_haploid: loci[place].locus.haploid });
    (file.genotypes, file.half_missing) = by_locus::genotypes(table.len(), loci.len(), &mut read)?;
    file.loci = loci.into_iter().map(|parsed| parsed.locus).collect();
    Ok(())
}

const NUMBER: u8 = 0;
const LETTERS: u8 = 1;
const WORD: u8 = 2;

fn kind(allele: &str) -> u8 {
    match allele {
        _ if is_digits(allele) || is_number(allele) => NUMBER,
        _ if is_bases(allele) || allele.len() == 1 => LETTERS,
        _ => WORD,
    }
}

impl<'a> Parsed<'a> {
    fn new(table: &'a Table, marker: &Marker, codes: &[String]) -> Result<Self> {
        let mut names = Names::default();
        let mut copy = |column: usize, half: usize| -> Result<(&'a Column, Vec<u8>)> {
            let column = &table.columns[column];
            let number = |(code, cell): (usize, &String)| {
                let Some(halves) = marker.coding.split(cell, codes) else {
                    return Err(stray(table.line(column.first_row(code)), cell, &marker.name));
                };
                match (!halves[half].is_empty()).then(|| names.add(&halves[half])) {
                    Some(Call::MAX_ALLELES..) => Err(too_many_alleles(&marker.name)),
                    allele => Ok(allele.map_or(ABSENT, |allele| allele as u8)),
                }
            };
            Ok((column, column.values().iter().enumerate().map(number).collect::<Result<_>>()?))
        };
        let second_half = usize::from(marker.coding != Coding::TwoColumns);
        let copies = [copy(marker.column, 0)?, copy(marker.last_column(), second_half)?];
        let haploid = !matches!(marker.coding, Coding::Digits(_));
        Ok(Self { locus: Locus { name: marker.name.clone(), alleles: names.into_vec(), haploid }, copies })
    }

    fn alleles(&self) -> [Vec<u8>; 2] {
        self.copies.each_ref().map(|(column, alleles)| column.look_up(alleles))
    }

    fn calls(&self) -> impl Iterator<Item = (u8, u8)> {
        let [ones, others] = self.alleles();
        ones.into_iter().zip(others)
    }

    fn find(&self, allele: &str) -> Option<u8> {
        self.locus.alleles.iter().position(|name| name == allele).map(|number| number as u8)
    }

    /// How many calls have `allele` alone, and how many have it beside another.
    fn carriers(&self, allele: &str) -> (usize, usize) {
        let Some(allele) = self.find(allele) else { return (0, 0) };
        self.calls().fold((0, 0), |(alone, beside), (one, other)| {
            let is_carrier = (one == allele) | (other == allele);
            let is_alone = (one == other) | (one.max(other) == ABSENT);
            (alone + usize::from(is_carrier & is_alone), beside + usize::from(is_carrier & !is_alone))
        })
    }

    fn first_line(&self, table: &Table, allele: &str) -> usize {
        let allele = self.find(allele).unwrap_or(ABSENT);
        table.line(self.calls().position(|(one, other)| one == allele || other == allele).unwrap_or(0))
    }

    fn renumber(&mut self, number: &dyn Fn(u8) -> u8) {
        let typed =
            self.copies.iter_mut().flat_map(|(_, alleles)| alleles).filter(|allele| **allele != ABSENT);
        typed.for_each(|allele| *allele = number(*allele));
    }

    fn read_as_missing(&mut self, allele: &str) {
        if let Some(gone) = self.find(allele) {
            self.locus.alleles.remove(gone.into());
            self.renumber(&|allele| if allele == gone { ABSENT } else { allele - u8::from(allele > gone) });
        }
    }

    /// A word among sizes or bases is an unknown missing code or a slip, never a new allele.
    fn check_kinds(&self, table: &Table, is_worded: bool) -> Result<()> {
        let alleles = &self.locus.alleles;
        if is_worded || alleles.iter().all(|allele| kind(allele) == kind(&alleles[0])) {
            return Ok(());
        }
        let mut carriers = [0; 3];
        let kinds: Vec<u8> = alleles.iter().map(|allele| kind(allele)).collect();
        for allele in self.alleles().into_iter().flatten().filter(|&allele| allele != ABSENT) {
            carriers[usize::from(kinds[usize::from(allele)])] += 1;
        }
        let rarity = |allele: &&String| (kind(allele) != WORD, carriers[usize::from(kind(allele))]);
        let odd = alleles.iter().min_by_key(rarity).unwrap_or(&alleles[0]);
        Err(stray(self.first_line(table, odd), odd, &self.locus.name))
    }

    /// Sorts the alleles, and calls the locus haploid if no fish has a second.
    fn settle(&mut self) {
        let ranks = self.locus.sort_alleles();
        self.renumber(&|allele| ranks[usize::from(allele)]);
        self.locus.haploid &= !ranks.is_empty() && self.copies[1].1.iter().all(|&allele| allele == ABSENT);
    }
}

fn carriers(loci: &[Parsed], allele: &str) -> (usize, usize) {
    loci.iter().map(|parsed| parsed.carriers(allele)).fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
}

/// Zero is an allele where SNPs are coded 0 and 1, and missing among sizes or bases. Among other small
/// numbers it is missing only if it behaves so: on top of two alleles, and seldom beside one.
fn judge_zero(loci: &mut [Parsed], table: &Table) -> Result<()> {
    let holders = loci.iter().filter(|parsed| parsed.find("0").is_some());
    let Some(example) = holders.clone().next() else { return Ok(()) };
    if loci.iter().flat_map(|parsed| &parsed.locus.alleles).all(|allele| allele == "0" || allele == "1") {
        return Ok(());
    }
    let is_third =
        2 * holders.clone().filter(|parsed| parsed.locus.alleles.len() > 2).count() >= holders.count();
    let acts_as_allele = |(alone, beside)| beside > 2 && (10 * beside > alone || !is_third);
    if loci.iter().any(|parsed| parsed.find("1").is_some()) && acts_as_allele(carriers(loci, "0")) {
        return Err(in_doubt("0", example, table));
    }
    loci.iter_mut().for_each(|parsed| parsed.read_as_missing("0"));
    Ok(())
}

/// A dash is a deletion where a fish carries it beside a base, and missing at a locus that has two
/// alleles without it. Any other locus follows the rest of the file.
fn judge_dash(loci: &mut [Parsed], table: &Table) -> Result<()> {
    let (mut is_allele, mut is_code, mut undecided) = (false, false, Vec::new());
    for parsed in loci.iter_mut().filter(|parsed| parsed.find("-").is_some()) {
        let is_numeric = parsed.locus.alleles.iter().any(|allele| kind(allele) == NUMBER);
        if !is_numeric && parsed.carriers("-").1 > 0 {
            is_allele = true;
        } else if is_numeric || parsed.locus.alleles.len() > 2 {
            is_code = true;
            parsed.read_as_missing("-");
        } else {
            undecided.push(parsed);
        }
    }
    if is_allele == is_code && !undecided.is_empty() {
        return Err(in_doubt("-", undecided[0], table));
    }
    undecided.into_iter().filter(|_| is_code).for_each(|parsed| parsed.read_as_missing("-"));
    Ok(())
}

/// Nines that turn up at several loci, and never beside another allele, are a missing code.
fn judge_nines(loci: &mut [Parsed], nines: &str) -> Option<String> {
    let holders = loci.iter().filter(|parsed| parsed.find(nines).is_some());
    let is_diploid = |parsed: &&Parsed| parsed.copies[1].1.iter().any(|&allele| allele != ABSENT);
    if holders.filter(is_diploid).count() < 2 {
        return None;
    }
    let (alone @ 3.., 0) = carriers(loci, nines) else { return None };
    loci.iter_mut().for_each(|parsed| parsed.read_as_missing(nines));
    let calls = counted(alone, "genotype", "genotypes");
    Some(format!(
        "{nines} was read as missing ({calls}), since no fish has it beside another allele. Set `missing` to NA if it is an allele."
    ))
}

fn in_doubt(code: &str, example: &Parsed, table: &Table) -> Error {
    let (line, locus) = (example.first_line(table, code), quoted(&example.locus.name));
    Error::new(format!(
        "\"{code}\" could be an allele or mark a missing call (line {line}, locus {locus}). \
         Set `missing` to \"{code}\" if it is missing, or to \"NA\" if it is an allele."
    ))
    .at("missing")
}

fn stray(line: usize, cell: &str, locus: &str) -> Error {
    let (cell, locus) = (quoted(cell), quoted(locus));
    Error::new(format!(
        "Line {line}: {cell} is unlike the other calls of locus {locus}. Correct it or, if it marks a missing \
         call, add it to `missing`."
    ))
    .at("missing")
}

fn too_many_alleles(locus: &str) -> Error {
    let (locus, most) = (quoted(locus), Call::MAX_ALLELES);
    Error::new(format!(
        "Locus {locus} has more than {most} alleles. If it is no locus, give it another role in `columns`."
    ))
    .at("columns")
}

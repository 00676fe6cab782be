//! VCF: a row for each site and a column for each fish. Only `GT` is read.

use noodles_vcf::{Record, io::Reader};

use super::{
    Format, GenotypeFile, Locus, Names, ReadOptions,
    by_locus::{self, ABSENT, Copies},
    columns, limits,
    names::Repeats,
    split::pieces,
    table::TableBuilder,
    text::lines,
};
use crate::{
    Error, Result,
    genetics::Call,
    words::{counted, quoted},
};

/// Columns before the first fish.
const FIXED: usize = 9;

/// A line that will be read. All are listed first, so that the genotypes are laid out only once.
struct Site<'a> {
    line: usize,
    text: &'a str,
    /// Blank if it has none.
    id: String,
    /// `CHROM:POS`.
    place: String,
}

/// Reads a file that has a `#CHROM` line. The `##` lines are skipped, since real ones often break
/// the specification and none is needed.
pub fn read(text: &str, options: &ReadOptions) -> Result<GenotypeFile> {
    let mut lines = lines(text).filter(|(_, line)| !line.is_empty());
    let header = lines.find(|(_, line)| super::detect::is_vcf_header(line));
    let (header_line, header) = header.ok_or_else(|| Error::new("The VCF file has no #CHROM line."))?;
    let (mut labels, mut fish) = (TableBuilder::new(1)?, 0);
    for id in header.split('\t').skip(FIXED) {
        labels.push(header_line, [id.as_bytes()].into_iter())?;
        fish += 1;
    }
    if fish == 0 {
        return Err(Error::new(format!(
            "Line {header_line} names no samples. The columns of a VCF file are separated by tabs."
        )));
    }
    let (mut sites, mut record, mut failed) = (Vec::new(), Record::default(), 0);
    for (line, text) in lines.filter(|(_, line)| !line.starts_with('#')) {
        parse(line, text, &mut record)?;
        let has_passed = ["", "PASS"].iter().any(|pass| pass.eq_ignore_ascii_case(record.filters().as_ref()));
        if has_passed || options.keep_failed_sites {
            let position = record.variant_start().and_then(|position| position.ok()).map_or(0, usize::from);
            let place = format!("{}:{position}", record.reference_sequence_name());
            sites.push(Site { line, text, id: record.ids().as_ref().to_owned(), place });
            limits::check_genotypes(fish, sites.len())?;
        } else {
            failed += 1;
        }
    }
    let failures = format!(
        "{} a filter. Turn on `keep_failed_sites` to read them.",
        counted(failed, "site failed", "sites failed")
    );
    if sites.is_empty() {
        return Err(if failed > 0 {
            Error::new(format!("All {failures}")).at("keep_failed_sites")
        } else {
            Error::new("The VCF file has no sites.")
        });
    }
    let mut file = read_sites(&sites, fish)?;
    file.notices.extend((failed > 0).then_some(failures));
    columns::label(&mut file, &labels.finish(&["individual"]), options)?;
    Ok(file)
}

fn parse(line: usize, text: &str, record: &mut Record) -> Result<usize> {
    Reader::new(text.as_bytes())
        .read_record(record)
        .map_err(|_| Error::new(format!("Line {line} is not a VCF record.")))
}

fn read_sites(sites: &[Site], fish: usize) -> Result<GenotypeFile> {
    let (mut names, mut loci, mut record, mut alleles) = (names(sites), Vec::new(), Record::default(), 0);
    let (genotypes, half_missing) = by_locus::genotypes(fish, sites.len(), &mut |place| {
        let Site { line, text, .. } = sites[place];
        parse(line, text, &mut record)?;
        let site = read_site(&record, std::mem::take(&mut names[place]), fish);
        let (locus, copies) = site.map_err(|problem| Error::new(format!("Line {line} {problem}.")))?;
        alleles += locus.alleles.len();
        limits::VALUES.check(alleles)?;
        loci.push(locus);
        Ok(copies)
    })?;
    Ok(GenotypeFile { half_missing, ..GenotypeFile::new(Format::Vcf, loci, genotypes, Vec::new()) })
}

/// Each site's ID, or its place where that is absent or repeated.
fn names(sites: &[Site]) -> Vec<String> {
    let (mut ids, mut repeated, mut repeats) = (Names::default(), Names::default(), Repeats::default());
    for site in sites {
        if site.id.is_empty() || !ids.insert(&site.id) {
            repeated.add(&site.id);
        }
    }
    let name = |site: &Site| {
        repeats.distinct(if repeated.find(&site.id).is_some() { &site.place } else { &site.id })
    };
    sites.iter().map(name).collect()
}

/// The allele numbers of a `GT` such as `0/1`, `1|1`, `./1` or `0`, and how many it has.
fn genotype(field: &str, alleles: usize) -> std::result::Result<([u8; 2], usize), &'static str> {
    let number = |digits: &str| match digits {
        "." | "" => Ok(ABSENT),
        _ => digits
            .parse()
            .ok()
            .filter(|&number| usize::from(number) < alleles)
            .ok_or("is none of its REF and ALT alleles"),
    };
    // Since version 4.4 the first allele may have its own mark of phasing.
    let mut parts = field.strip_prefix(['/', '|']).unwrap_or(field).split(['/', '|']).map(number);
    match [parts.next(), parts.next(), parts.next()] {
        [Some(one), None, _] => Ok(([one?, ABSENT], 1)),
        [Some(one), Some(other), None] => Ok(([one?, other?], 2)),
        _ => Err("is polyploid, but Riffle reads only diploid and haploid calls"),
    }
}

/// The [`genotype`] of a sample that starts with one such as `0/1` or `./.`, as nearly all do.
#[inline]
fn usual_genotype(sample: &[u8], alleles: usize) -> Option<[u8; 2]> {
    let ([one, mark, other] | [one, mark, other, b':', ..]) = *sample else { return None };
    // These files mix their genotypes at random, so a branch on any of the bytes would be slow.
    let is_allele = |byte: u8| (usize::from(byte.wrapping_sub(b'0')) < alleles.min(10)) | (byte == b'.');
    let is_usual = is_allele(one) & is_allele(other) & ((mark == b'/') | (mark == b'|'));
    is_usual.then_some([one, other].map(|byte| if byte == b'.' { ABSENT } else { byte.wrapping_sub(b'0') }))
}

fn read_site(record: &Record, name: String, fish: usize) -> std::result::Result<(Locus, Copies), String> {
    let alternates = record.alternate_bases();
    let alternates = alternates.as_ref().split(',').filter(|bases| !bases.is_empty());
    let bases = [record.reference_bases()].into_iter().chain(alternates).take(Call::MAX_ALLELES + 1);
    let bases: Vec<_> = bases.map(str::to_ascii_uppercase).collect();
    if bases.len() > Call::MAX_ALLELES {
        return Err(format!("has more than {} alleles", Call::MAX_ALLELES));
    }
    let (pairs, is_diploid) = pairs(record, bases.len(), fish)?;

    // Alleles go by their bases, since another file's REF may be this one's ALT.
    let mut is_seen = [false; 256];
    pairs.as_flattened().iter().for_each(|&allele| is_seen[usize::from(allele)] = true);
    let seen: Names =
        bases.iter().zip(is_seen).filter(|(_, is_seen)| *is_seen).map(|(bases, _)| bases).collect();
    let mut locus = Locus { name, alleles: seen.to_vec(), haploid: !is_diploid && !seen.is_empty() };
    let (ranks, mut numbers) = (locus.sort_alleles(), [ABSENT; 256]);
    for (number, bases) in numbers.iter_mut().zip(&bases) {
        *number = seen.find(bases).map_or(ABSENT, |place| ranks[place]);
    }
    let alleles = [0, 1].map(|copy| pairs.iter().map(|pair| numbers[usize::from(pair[copy])]).collect());
    let copies = Copies { alleles, is_haploid: locus.haploid };
    Ok((locus, copies))
}

/// Each fish's alleles as the line numbers them, and whether any fish has two.
fn pairs(record: &Record, alleles: usize, fish: usize) -> std::result::Result<(Vec<[u8; 2]>, bool), String> {
    let samples = record.samples();
    let (text, keys) = (samples.as_ref(), samples.keys());
    let place = keys.iter().position(|key| key.eq_ignore_ascii_case("GT"));
    let place = place.ok_or("has no GT field, so its genotypes are not called")?;
    let (mut pairs, mut is_diploid) = (Vec::with_capacity(fish), false);
    for sample in pieces(text, *b"\t").skip(1) {
        let (pair, copies) = match usual_genotype(&text.as_bytes()[sample.clone()], alleles) {
            Some(pair) if place == 0 => (pair, 2),
            _ => {
                let field = text[sample].split(':').nth(place).unwrap_or("");
                let fault = |problem| format!("has the genotype {}, which {problem}", quoted(field));
                genotype(field, alleles).map_err(fault)?
            }
        };
        is_diploid |= (copies == 2) & (pair != [ABSENT; 2]);
        pairs.push(pair);
    }
    if pairs.len() != fish {
        return Err(format!("has {} but the header names {fish}", counted(pairs.len(), "sample", "samples")));
    }
    Ok((pairs, is_diploid))
}

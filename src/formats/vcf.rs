//! VCF: a row for each site and a column for each fish. Only `GT` is read.

use noodles_vcf::{Record, io::Reader};

use super::{
    Format, GenotypeFile, Locus, Names, ReadOptions, columns, limits,
    table::TableBuilder,
    words::{counted, quoted},
};
use crate::{
    Error, Result,
    genetics::{Call, Genotypes},
};

/// Columns before the first fish.
const FIXED: usize = 9;
const ABSENT: u8 = u8::MAX;

/// The sites read so far.
#[derive(Default)]
struct Sites {
    /// Named by their ID, which may be blank.
    loci: Vec<Locus>,
    /// Each one's `CHROM:POS`.
    places: Vec<String>,
    /// Site by site.
    calls: Vec<Call>,
    half_missing: usize,
}

/// Reads a file that has a `#CHROM` line. The `##` lines are skipped, since real ones often break
/// the specification and none is needed.
pub fn read(text: &str, options: &ReadOptions) -> Result<GenotypeFile> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let header = lines.find(|(_, line)| super::detect::is_vcf_header(line));
    let (header_line, header) = header.ok_or_else(|| Error::new("The VCF file has no #CHROM line."))?;
    let ids: Vec<&str> = header.split('\t').skip(FIXED).take(limits::ROWS.most + 1).collect();
    if ids.is_empty() {
        return Err(Error::new(format!(
            "Line {header_line} names no samples. The columns of a VCF file are separated by tabs."
        )));
    }
    let mut labels = TableBuilder::new(1)?;
    ids.iter().try_for_each(|id| labels.push(header_line, [id.as_bytes()].into_iter()))?;

    let (mut sites, mut record, mut failed) = (Sites::default(), Record::default(), 0);
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
        let at_line = |problem: String| Error::new(format!("Line {number} {problem}."));
        Reader::new(line.as_bytes())
            .read_record(&mut record)
            .map_err(|_| at_line("is not a VCF record".into()))?;
        let filters = record.filters();
        if !options.keep_failed_sites
            && !["", "PASS"].iter().any(|pass| pass.eq_ignore_ascii_case(filters.as_ref()))
        {
            failed += 1;
            continue;
        }
        limits::check_genotypes(ids.len(), sites.loci.len() + 1)?;
        sites.add(&record, ids.len()).map_err(at_line)?;
    }
    let failures = format!(
        "{} a filter. Turn on `keep_failed_sites` to read them.",
        counted(failed, "site failed", "sites failed")
    );
    if sites.loci.is_empty() {
        return Err(if failed > 0 {
            Error::new(format!("All {failures}")).at("keep_failed_sites")
        } else {
            Error::new("The VCF file has no sites.")
        });
    }
    let mut file = sites.finish(ids.len());
    file.notices.extend((failed > 0).then_some(failures));
    columns::label(&mut file, &labels.finish(&["individual"]), options)?;
    Ok(file)
}

/// The allele numbers of a `GT` such as `0/1`, `1|1`, `./1` or `0`, and how many it has.
fn genotype(field: &[u8], alleles: usize) -> std::result::Result<([u8; 2], usize), &'static str> {
    let number = |digits: &[u8]| match digits {
        b"." | b"" => Ok(ABSENT),
        [digit @ b'0'..=b'9'] if usize::from(digit - b'0') < alleles => Ok(digit - b'0'),
        _ => str::from_utf8(digits)
            .ok()
            .and_then(|digits| digits.parse().ok())
            .filter(|&number| usize::from(number) < alleles)
            .ok_or("is none of its REF and ALT alleles"),
    };
    if let [one, b'/' | b'|', other] = *field {
        return Ok(([number(&[one])?, number(&[other])?], 2));
    }
    // Since version 4.4 the first allele may have its own mark of phasing.
    let field = field.strip_prefix(b"/").or(field.strip_prefix(b"|")).unwrap_or(field);
    let mut parts = field.split(|byte| matches!(byte, b'/' | b'|')).map(number);
    match [parts.next(), parts.next(), parts.next()] {
        [Some(one), None, _] => Ok(([one?, ABSENT], 1)),
        [Some(one), Some(other), None] => Ok(([one?, other?], 2)),
        _ => Err("is polyploid, but Riffle reads only diploid and haploid calls"),
    }
}

impl Sites {
    fn add(&mut self, record: &Record, fish: usize) -> std::result::Result<(), String> {
        let (alternates, samples) = (record.alternate_bases(), record.samples());
        let alternates = alternates.as_ref().split(',').filter(|bases| !bases.is_empty());
        let bases: Vec<_> = [record.reference_bases()]
            .into_iter()
            .chain(alternates)
            .take(Call::MAX_ALLELES + 1)
            .map(str::to_ascii_uppercase)
            .collect();
        if bases.len() > Call::MAX_ALLELES {
            return Err(format!("has more than {} alleles", Call::MAX_ALLELES));
        }
        let place = samples
            .keys()
            .iter()
            .position(|key| key.eq_ignore_ascii_case("GT"))
            .ok_or("has no GT field, so its genotypes are not called")?;
        let (mut pairs, mut is_diploid) = (Vec::with_capacity(fish), false);
        for sample in samples.as_ref().as_bytes().split(|&byte| byte == b'\t').skip(1) {
            let field = sample.split(|&byte| byte == b':').nth(place).unwrap_or_default();
            let fault = |problem| {
                format!("has the genotype {}, which {problem}", quoted(&String::from_utf8_lossy(field)))
            };
            let (pair, copies) = genotype(field, bases.len()).map_err(fault)?;
            is_diploid |= copies == 2 && pair != [ABSENT; 2];
            pairs.push(pair);
        }
        if pairs.len() != fish {
            return Err(format!(
                "has {} but the header names {fish}",
                counted(pairs.len(), "sample", "samples")
            ));
        }

        // Alleles go by their bases, since another file's REF may be this one's ALT.
        let mut is_seen = [false; 256];
        pairs.iter().flatten().for_each(|&allele| is_seen[usize::from(allele)] = true);
        let seen: Names =
            bases.iter().zip(is_seen).filter(|(_, is_seen)| *is_seen).map(|(bases, _)| bases).collect();
        let name = record.ids().as_ref().to_owned();
        let mut locus = Locus { name, alleles: seen.to_vec(), haploid: !is_diploid && !seen.is_empty() };
        let ranks = locus.sort_alleles();
        let numbers: Vec<u8> =
            bases.iter().map(|bases| seen.find(bases).map_or(0, |place| ranks[place])).collect();
        self.calls.extend(pairs.into_iter().map(|pair| match pair {
            [ABSENT, ABSENT] => Call::MISSING,
            [one, _] if locus.haploid => Call::haploid(numbers[usize::from(one)]),
            [ABSENT, _] | [_, ABSENT] => {
                self.half_missing += 1;
                Call::MISSING
            }
            [one, other] => Call::diploid(numbers[usize::from(one)], numbers[usize::from(other)]),
        }));
        let position = record.variant_start().and_then(|position| position.ok()).map_or(0, usize::from);
        self.places.push(format!("{}:{position}", record.reference_sequence_name()));
        self.loci.push(locus);
        Ok(())
    }

    fn finish(mut self, fish: usize) -> GenotypeFile {
        let mut times = foldhash::HashMap::default();
        self.loci.iter().for_each(|locus| *times.entry(locus.name.clone()).or_insert(0) += 1);
        let mut taken = foldhash::HashMap::default();
        for (locus, place) in self.loci.iter_mut().zip(self.places) {
            if locus.name.is_empty() || times[&locus.name] > 1 {
                locus.name = place;
            }
            if let copy @ 2.. =
                *taken.entry(locus.name.clone()).and_modify(|copies| *copies += 1).or_insert(1)
            {
                locus.name = format!("{} ({copy})", locus.name);
            }
        }
        let mut genotypes = Genotypes::missing(fish, self.loci.len());
        // Tiles keep both the sites read and the rows written in the cache.
        for (tile, sites) in self.calls.chunks(64 * fish).enumerate() {
            for index in 0..fish {
                let row = &mut genotypes.fish_mut(index)[64 * tile..];
                row.iter_mut().zip(sites.chunks(fish)).for_each(|(call, site)| *call = site[index]);
            }
        }
        GenotypeFile {
            half_missing: self.half_missing,
            ..GenotypeFile::new(Format::Vcf, self.loci, genotypes, Vec::new())
        }
    }
}

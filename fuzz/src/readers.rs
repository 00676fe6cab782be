//! Each reader, and what must hold of whatever it accepts.

use riffle::formats::{
    Fish, Format, GenotypeFile, Layout, Lookup, Names, ReadOptions, Role, Table, align,
    counts::{Control, CountFile, Tallies},
    dates,
    likelihoods::{self, LikelihoodTable},
    newhybrids::{self, Posteriors},
    pedigree::{Pedigree, kinship},
    read_genotypes, text, write,
};

/// Reads an input, and says whether it is of this reader's kind and so worth changing further.
pub type Reader = fn(&Input) -> bool;

pub const READERS: [(&str, Reader); 12] = [
    ("genotype-table", |input| genotypes(input, &[Format::TwoColumn, Format::OneColumn, Format::Dosage])),
    ("genepop", |input| genotypes(input, &[Format::Genepop])),
    ("structure", |input| genotypes(input, &[Format::Structure])),
    ("genalex", |input| genotypes(input, &[Format::Genalex])),
    ("newhybrids", |input| genotypes(input, &[Format::NewHybrids])),
    ("vcf", |input| genotypes(input, &[Format::Vcf])),
    ("posteriors", posteriors),
    ("counts", counts),
    ("likelihoods", likelihoods),
    ("pedigree", pedigree),
    ("table", table),
    ("workbook", |input| input.file.starts_with(b"PK\x03\x04") && table(input)),
];

/// Up to three parts between marks, so that any plain file is a seed.
pub struct Input<'a> {
    file: &'a [u8],
    /// A mixture, a control file or a list of true classes.
    second: &'a [u8],
    options: ReadOptions,
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let cut = |bytes: &'a [u8], mark: &[u8]| match bytes.windows(mark.len()).position(|own| own == mark) {
            Some(place) => (&bytes[..place], &bytes[place + mark.len()..]),
            None => (bytes, &[][..]),
        };
        let (files, settings) = cut(bytes, b"@@@");
        let (file, second) = cut(files, b"&&&");
        Self { file, second, options: options(&String::from_utf8_lossy(settings)) }
    }
}

/// Settings between semicolons, each a letter and its value.
fn options(settings: &str) -> ReadOptions {
    use {Layout::*, Role::*};
    const LAYOUTS: [Layout; 7] =
        [TwoColumns, OneColumn, LostZeros, Dosage, Haploid, StructureOneRow, StructureTwoRows];
    const ROLES: [Role; 10] =
        [Individual, Population, Unit, SampleType, Family, Father, Mother, Locus, Other, Ignore];
    let mut options = ReadOptions::default();
    for (letter, value) in settings.split(';').filter_map(|setting| setting.split_at_checked(1)) {
        match letter.as_bytes()[0] {
            digit @ b'0'..=b'9' => options.columns.push((value.into(), ROLES[usize::from(digit - b'0')])),
            letter @ b'a'..=b'g' => options.layout = LAYOUTS[usize::from(letter - b'a')],
            b'k' => options.keep_failed_sites = true,
            b'm' => options.missing.push(value.into()),
            b'p' => options.population.push(value.into()),
            b's' => options.sheet = value.into(),
            _ => {}
        }
    }
    options
}

fn check(file: &GenotypeFile) {
    assert_eq!((file.genotypes.len(), file.genotypes.loci()), (file.fish.len(), file.loci.len()));
    assert_eq!(file.loci.iter().map(|locus| &locus.name).collect::<Names>().len(), file.loci.len());
    for calls in file.genotypes.iter() {
        for (call, locus) in calls.iter().zip(&file.loci) {
            assert!(call.alleles().all(|allele| allele < locus.alleles.len()));
            assert!(call.is_missing() || call.pair().is_none() == locus.haploid);
        }
    }
    assert!(file.others.iter().all(|column| column.len() == file.fish.len()));
}

fn genotypes(input: &Input, formats: &[Format]) -> bool {
    let Ok(mut file) = read_genotypes(input.file, &input.options) else { return true };
    check(&file);
    assert!(!file.fish.is_empty() && !file.loci.is_empty());
    assert!(!write::rubias(&file).is_empty() && !write::genepop(&file, "").is_empty());
    newhybrids::known(&file, &file.fish[0]);
    if let Ok(mut mixture) = read_genotypes(input.second, &ReadOptions::default())
        && align(&mut file, &mut mixture).is_ok()
    {
        check(&file);
        check(&mixture);
        assert!(file.loci == mixture.loci && !file.loci.is_empty());
    }
    formats.contains(&file.format)
}

fn posteriors(input: &Input) -> bool {
    if let Ok(mut file) = Posteriors::read(input.file) {
        let _ = file.set_truth(input.second);
        for probabilities in file.fish.iter().filter_map(|fish| fish.probabilities.as_ref()) {
            assert_eq!(probabilities.len(), file.classes.len());
            assert!((probabilities.iter().sum::<f64>() - 1.0).abs() < 0.05);
        }
    }
    true
}

fn counts(input: &Input) -> bool {
    let [text, second] = [input.file, input.second].map(|bytes| text::decode(bytes, "").unwrap_or_default());
    let control = Control::read(&second).and_then(Result::ok);
    let mut loci = Vec::new();
    if let Some(Ok(file)) = CountFile::read(&text, control.as_ref()) {
        check(&file.outline);
        assert_eq!(file.sizes().len(), file.outline.fish.len());
        assert!(file.counts.iter().flatten().all(|count| count.is_finite() && *count >= 0.0));
        loci = file.outline.loci;
    }
    for tallies in [&text, &second].into_iter().filter_map(|text| Tallies::find(text)) {
        tallies.is_certain();
        tallies.read(&loci).iter().for_each(check);
    }
    true
}

fn likelihoods(Input { file, options, .. }: &Input) -> bool {
    let Ok(table) = Table::read(file, "") else { return false };
    likelihoods::resembles(&table);
    let are_logs = (options.layout != Layout::Auto).then_some(options.keep_failed_sites);
    let options =
        likelihoods::Options { are_logs, categories: &options.missing, mixture_by: &options.population };
    if let Ok(read) = LikelihoodTable::new(table, options) {
        assert_eq!(read.log_likelihoods.len(), read.objects.len() * read.categories.len());
        assert!(read.log_likelihoods.iter().all(|&number| number < f64::INFINITY));
    }
    true
}

fn pedigree(input: &Input) -> bool {
    let ids = String::from_utf8_lossy(input.second);
    let mut fish: Vec<Fish> = ids.lines().map(|id| Fish { id: id.into(), ..Fish::default() }).collect();
    if let Ok(pedigree) = Pedigree::read(input.file) {
        let _ = pedigree.apply(&mut fish.iter_mut().collect::<Vec<_>>());
        for fish in [&pedigree.fish, &fish] {
            assert!(kinship(fish).weight.iter().all(|&weight| weight > 0.0 && weight <= 1.0));
        }
    }
    let names: Names = ids.lines().collect();
    if let Ok(labels) =
        Lookup::read(input.file, &names).and_then(|lookup| Ok(lookup.labels(Role::Population)?.len()))
    {
        assert_eq!(labels, names.len());
    }
    true
}

fn table(input: &Input) -> bool {
    let Ok(table) = Table::read(input.file, &input.options.sheet) else { return true };
    for (index, column) in table.columns.iter().enumerate() {
        assert_eq!((column.len(), column.counts().iter().sum()), (table.len(), table.len()));
        assert!(table.find(&column.name).is_some());
        assert!(table.numbers(index).iter().flatten().flatten().all(|number| number.is_finite()));
        let keys =
            column.values().iter().flat_map(|cell| [true, false].map(|order| dates::sort_key(cell, order)));
        assert!(keys.flatten().all(f64::is_finite));
    }
    true
}

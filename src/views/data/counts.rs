//! The data step for a baseline that is only allele counts, as SPAM and BAYES keep it.

use std::rc::Rc;

use super::{BASELINE, FILTERS, MIXTURE, MIXTURE_READING, Mixture, SOURCES, filters, label, mixture};
use crate::{
    Error, Result,
    formats::{
        Fish, Format, GenotypeFile, Locus, NameIndex, Names, align,
        counts::{Control, CountFile, Tallies, may_be_baseline},
        lend_locus_names, text,
    },
    genetics::Panel,
    views::{Parameter, Parameters, Runner, cache},
    words::{counted, listed, quoted},
};

/// The names for a BAYES baseline.
pub const CONTROL: Parameter = Parameter::file("control", "BAYES control file")
    .help("Names the sources, groups and loci of a BAYES baseline, and says which loci are haploid.")
    .section("Reading the file");

/// SPAM's files may cut the names of loci to this many letters.
const SPAM_NAME_LENGTH: usize = 10;

/// A baseline of counts and a mixture on one panel, with their names.
#[derive(Clone, Debug)]
pub struct Counts {
    /// The loci that both files have.
    pub panel: Panel,
    /// The names of the panel's loci and alleles.
    pub loci: Vec<Locus>,
    /// Each source's gene copies, per allele.
    pub counts: Vec<Vec<f64>>,
    /// Each source's name.
    pub names: Vec<String>,
    /// Reporting units. A source that was given none is its own.
    pub units: Vec<String>,
    /// Each source's place in `units`.
    pub unit_of_source: Vec<usize>,
    /// The fish of unknown origin.
    pub mixture: Mixture,
    /// What was skipped or assumed.
    pub notices: Vec<String>,
    /// Differs whenever the rest may, for caching what is computed from it.
    pub digest: u64,
}

/// Whether [`BASELINE`] is a file for [`load_counts`], and not for [`super::load`].
pub fn is_counts(parameters: &Parameters) -> bool {
    read_counts(parameters, &BASELINE).is_some()
}

/// The file in `parameter` if it is a baseline of counts, named by any [`CONTROL`] file.
pub fn read_counts(parameters: &Parameters, parameter: &Parameter) -> Option<Result<Rc<CountFile>>> {
    // A workbook is slow to open, and neither program reads one.
    let file = parameters.file(parameter).filter(|file| !file.bytes.starts_with(b"PK\x03"))?;
    let read = || {
        text::opening(&file.bytes).ok().filter(|opening| may_be_baseline(opening))?;
        let control = parameters.file(&CONTROL).map(|file| {
            let message =
                "This is not a BAYES control file: it has no row of switches, such as T T F T F T F.";
            Control::read(&text::decode(&file.bytes, "")?).unwrap_or(Err(Error::new(message)))
        });
        let text = text::decode(&file.bytes, "").ok()?;
        let counts = CountFile::read(&text, control.as_ref().and_then(|control| control.as_ref().ok()))?;
        let control = control.transpose().map_err(|error| error.at(CONTROL.name));
        Some(control.and(counts).map(Rc::new).map_err(|error| error.at(parameter.name)))
    };
    let key = file.digest ^ parameters.digest(&[CONTROL]);
    Option::clone(&cache::get(key).unwrap_or_else(|| cache::keep(key, read())))
}

/// The user's baseline of counts with its mixture, which may be in any format. The view declares
/// [`CONTROL`] beside what [`super::load`] needs.
pub async fn load_counts(parameters: &Parameters, runner: &Runner) -> Result<Rc<Counts>> {
    if !text::READS_ALL {
        return Err(text::left_out("SPAM and BAYES"));
    }
    runner.stage("Reading the baseline", 0.0..0.0).await;
    let message = "The baseline is not a SPAM or BAYES file.";
    let file = read_counts(parameters, &BASELINE).unwrap_or(Err(Error::new(message).at(BASELINE.name)))?;
    let mut notices = file.outline.notices.clone();
    let mut sources = label(&file.outline, parameters, runner, &mut notices)?;
    if sources.iter().any(|source| source.is_mixture) {
        return Err(Error::new("A source that is only allele counts cannot be a mixture.").at("mixtures"));
    }
    let blame = |error: Error| error.at(MIXTURE.name);
    let mut outline = file.outline.select(&[]);
    let mut mixture = read_mixture(&outline, parameters, runner).map_err(blame)?;
    notices.append(&mut mixture.notices);
    match_places(&mut outline, &mut mixture).map_err(blame)?;
    if !file.knows_ploidy {
        notices.extend(judge_ploidy(&mut outline, &mixture));
    }
    filters::check_names(&[&outline, &mixture], parameters)?;
    let whole = outline.clone();
    filters::counts(&file, &mut outline, &mut sources, parameters, &mut notices)?;
    // Loci that the filters left out have been reported already.
    let (all, kept) = (locus_index(&whole), locus_index(&outline));
    let is_wanted = |&place: &usize| {
        all.find(&mixture.loci[place].name).is_none_or(|own| kept.find_exact(&whole.loci[own].name).is_some())
    };
    mixture.keep_loci(&(0..mixture.loci.len()).filter(is_wanted).collect::<Vec<_>>());
    filters::fish_by_name(&mut mixture, false, parameters, &mut notices);
    notices.extend(align(&mut outline, &mut mixture).map_err(blame)?);
    filters::fish_by_missing(&mut mixture, parameters, &mut notices);
    if mixture.genotypes.typed_share() == 0.0 {
        return Err(blame(Error::new("No fish with a genotype is left in the mixture.")));
    }

    let pool = |outline: &GenotypeFile| pooled(&file, &sources, outline, &all);
    let counts = pool(&outline);
    notices.extend(mixture::drop_suspects(&mut outline, &mut mixture, &counts, parameters)?);
    notices.push(
        "Allele counts cannot show families or duplicates, so every copy counts as independent.".to_owned(),
    );
    let (mut names, mut units) = (Names::default(), Names::default());
    let firsts = sources.iter().filter(|source| names.insert(&source.population));
    let unit =
        |source: &Fish| units.add(if source.unit.is_empty() { &source.population } else { &source.unit });
    Ok(Rc::new(Counts {
        unit_of_source: firsts.map(unit).collect(),
        panel: outline.panel(),
        counts: pool(&outline),
        loci: outline.loci,
        names: names.into_vec(),
        units: units.into_vec(),
        mixture: Mixture { genotypes: mixture.genotypes, fish: mixture.fish, others: mixture.others },
        notices,
        digest: parameters
            .digest(&[&[BASELINE, CONTROL, MIXTURE], MIXTURE_READING, SOURCES, FILTERS].concat()),
    }))
}

/// The counts of the `sources` of each name at the loci of `outline`, which `index` finds in the `file`.
fn pooled(file: &CountFile, sources: &[Fish], outline: &GenotypeFile, index: &NameIndex) -> Vec<Vec<f64>> {
    let (whole, panel) = (file.outline.panel(), outline.panel());
    let places: Vec<_> = outline.loci.iter().filter_map(|locus| index.find_exact(&locus.name)).collect();
    let (mut names, mut pools) = (Names::default(), Vec::new());
    for source in sources {
        let pool = names.add(&source.population);
        pools.resize_with(names.len(), || vec![0.0; panel.total_alleles()]);
        for (locus, &place) in places.iter().enumerate() {
            let scale = if file.is_from_frequencies && panel.is_haploid(locus) { 0.5 } else { 1.0 };
            let counts = &file.counts[source.row - 1][whole.range(place)];
            pools[pool][panel.range(locus)]
                .iter_mut()
                .zip(counts)
                .for_each(|(sum, count)| *sum += scale * count);
        }
    }
    pools
}

fn locus_index(file: &GenotypeFile) -> NameIndex {
    NameIndex::new(file.loci.iter().map(|locus| &locus.name))
}

fn read_mixture(outline: &GenotypeFile, parameters: &Parameters, runner: &Runner) -> Result<GenotypeFile> {
    let given = parameters
        .file(&MIXTURE)
        .ok_or(Error::new("mixture needs a file: a baseline of counts has no fish."))?;
    let text = text::decode(&given.bytes, parameters.text(&MIXTURE_READING[4])).unwrap_or_default();
    let Some(tallies) = Tallies::find(&text) else {
        let found = mixture::in_own_file(parameters, runner)?;
        return Ok(found.file.relabel(found.fish));
    };
    let mut file = tallies.read(&outline.loci)?;
    file.note_half_missing();
    file.fish.iter_mut().for_each(|fish| fish.population.push_str("mixture"));
    Ok(file)
}

/// Gives the two files the same names for loci, and refuses alleles that cannot be matched by place.
fn match_places(outline: &mut GenotypeFile, mixture: &mut GenotypeFile) -> Result<()> {
    let (is_tallies, is_padded) = (mixture.format == Format::Tallies, outline.has_unnamed_loci);
    if !is_tallies && is_padded {
        let message = "A BAYES baseline has no names of loci to match this mixture by. Give its control file as `control`.";
        return Err(Error::new(message).at(CONTROL.name));
    }
    if is_tallies && (is_padded || mixture.has_unnamed_loci) && outline.loci.len() != mixture.loci.len() {
        let (own, other) = (counted(mixture.loci.len(), "locus", "loci"), outline.loci.len());
        return Err(Error::new(format!(
            "The mixture has {own} in a row, but the baseline has {other}. They are matched by position."
        )));
    }
    lend_locus_names(outline, mixture)?;
    let index = locus_index(outline);
    for locus in &mut mixture.loci {
        let cut: String = locus.name.chars().take(SPAM_NAME_LENGTH).collect();
        let is_cut_apart =
            outline.format == Format::Spam && index.find_exact(&format!("{cut} (2)")).is_none();
        let by_cut_name = || index.find_exact(&cut).filter(|_| is_cut_apart);
        let Some(known) = index.find(&locus.name).or_else(by_cut_name).map(|place| &outline.loci[place])
        else {
            continue;
        };
        let has_others = locus.alleles.iter().any(|allele| !known.alleles.contains(allele));
        if (has_others && !is_padded) || (is_tallies && locus.alleles.len() < known.alleles.len()) {
            return Err(Error::new(format!(
                "The baseline counts {} at {}, which the mixture must number from 1, but it has {}.",
                counted(known.alleles.len(), "allele", "alleles"),
                quoted(&known.name),
                listed(&locus.alleles)
            )));
        }
        locus.name.clone_from(&known.name);
    }
    let names: Names = mixture.loci.iter().map(|locus| &locus.name).collect();
    if names.len() < mixture.loci.len() {
        return Err(Error::new(
            "Two loci of the mixture have one name in the baseline, which cuts names to ten letters.",
        ));
    }
    Ok(())
}

/// A locus with odd totals in the baseline is haploid, unless the mixture has a heterozygote there.
fn judge_ploidy(outline: &mut GenotypeFile, mixture: &GenotypeFile) -> Option<String> {
    let index = locus_index(mixture);
    for locus in &mut outline.loci {
        if let Some(place) = index.find_exact(&locus.name) {
            locus.haploid |= mixture.loci[place].haploid;
            locus.haploid &= !mixture.genotypes.iter().any(|calls| calls[place].is_heterozygous());
        }
    }
    let haploid: Vec<_> =
        outline.loci.iter().filter(|locus| locus.haploid).map(|locus| &locus.name).collect();
    (!haploid.is_empty())
        .then(|| format!("Read as haploid, from odd totals or single copies: {}.", listed(haploid)))
}

//! The fish of unknown origin, from their own file or the baseline's.

use std::{ops::Range, rc::Rc};

use super::{Data, MIXTURE_READING, filters, reading, sources};
use crate::{
    Error, Result,
    formats::{
        Column, Fish, GenotypeFile, NameIndex, Names, PREFIX, align, lend_locus_names, prefix, screen,
    },
    genetics::{Genotypes, Source},
    views::{Parameter, Parameters, Runner},
    words::{choices, counted, listed, quoted},
};

/// The fish to be tested. It may be left out if the baseline's file has some.
pub const MIXTURE: Parameter = Parameter::file("mixture", "Mixture")
    .main()
    .help("Fish of unknown origin, in any format. Leave it out if they are in the baseline's file.");

/// Fish of unknown origin, on the baseline's panel.
#[derive(Clone, Debug)]
pub struct Mixture {
    /// In the order of the file. A fish may have no call at all.
    pub genotypes: Genotypes,
    /// [`Fish::population`] names the mixture that each is in.
    pub fish: Vec<Fish>,
    /// The file's other columns; see [`super::carried`].
    pub others: Vec<Column>,
}

impl Mixture {
    pub(super) fn empty(loci: usize) -> Self {
        Self { genotypes: Genotypes::new(loci), fish: Vec::new(), others: Vec::new() }
    }

    /// The name of each mixture and the indices of its fish, in the order of the file.
    pub fn collections(&self) -> Vec<(&str, Vec<usize>)> {
        let (mut names, mut collections) = (Names::default(), Vec::new());
        for (index, fish) in self.fish.iter().enumerate() {
            let place = names.add(&fish.population);
            if place == collections.len() {
                collections.push((fish.population.as_str(), Vec::new()));
            }
            collections[place].1.push(index);
        }
        collections
    }
}

/// Mixture fish and the file that has their genotypes.
pub(super) struct Found {
    pub file: Rc<GenotypeFile>,
    pub fish: Vec<Fish>,
    is_own_file: bool,
}

/// The mixture's fish, if the view takes any. `labelled` are the fish of the `baseline` file.
pub(super) fn find(
    baseline: &Rc<GenotypeFile>,
    labelled: &[Fish],
    parameters: &Parameters,
    runner: &Runner,
) -> Result<Option<Found>> {
    if parameters.values().iter().all(|(name, _)| *name != MIXTURE.name) {
        return Ok(None);
    }
    let mut fish: Vec<Fish> = labelled.iter().filter(|fish| fish.is_mixture).cloned().collect();
    let digest = |parameter| parameters.file(parameter).map(|file| file.digest);
    let is_same_file =
        digest(&MIXTURE) == digest(&super::BASELINE) && parameters.text(&MIXTURE_READING[4]).is_empty();
    if digest(&MIXTURE).is_none() || (is_same_file && !fish.is_empty()) {
        if fish.is_empty() {
            let message = "mixture needs a file, unless the baseline's file has the fish of unknown origin: name their sources in `mixtures`.";
            return Err(Error::new(message).at(MIXTURE.name));
        }
        regroup(baseline, &mut fish, parameters, runner)?;
        return Ok(Some(Found { file: baseline.clone(), fish, is_own_file: false }));
    }
    in_own_file(parameters, runner).map(Some)
}

/// The fish of the file in [`MIXTURE`].
pub(super) fn in_own_file(parameters: &Parameters, runner: &Runner) -> Result<Found> {
    let file = reading::read_with(parameters, runner, &MIXTURE, MIXTURE_READING)?;
    let is_marked = file.fish.iter().any(|fish| fish.is_mixture);
    let mut fish: Vec<Fish> =
        file.fish.iter().filter(|fish| fish.is_mixture || !is_marked).cloned().collect();
    if let Some(table) =
        parameters.file(&sources::POPULATIONS).filter(|_| fish.iter().all(|fish| fish.population.is_empty()))
    {
        // The table need not name any of these fish.
        let _ = sources::look_up_populations(&mut fish, &table.bytes, &mut Vec::new());
    }
    fish.iter_mut()
        .filter(|fish| fish.population.is_empty())
        .for_each(|fish| fish.population.push_str("mixture"));
    Ok(Found { file, fish, is_own_file: true })
}

/// Applies `mixture_by` to fish of the baseline's file, which was read without it.
fn regroup(file: &GenotypeFile, fish: &mut [Fish], parameters: &Parameters, runner: &Runner) -> Result<()> {
    let by = &MIXTURE_READING[0];
    let own = file
        .columns
        .iter()
        .find(|(_, role)| *role == crate::formats::Role::Population)
        .map_or("population", |(name, _)| name);
    let names: Vec<&str> =
        file.others.iter().map(|column| column.name.as_str()).chain([own, PREFIX]).collect();
    runner.offer(by, names.iter().map(|name| name.to_string()).collect(), vec![own.to_owned()]);
    let index = NameIndex::new(&names);
    let find = |name: &String| {
        let message = || {
            format!(
                "`mixture_by` names {}, but the file has no such column. Choose {}.",
                quoted(name),
                choices(&names)
            )
        };
        index.find(name).ok_or_else(|| Error::new(message()).at(by.name))
    };
    let columns = parameters.texts(by).iter().map(find).collect::<Result<Vec<_>>>()?;
    for fish in fish.iter_mut().filter(|_| !columns.is_empty()) {
        let part = |&column: &usize| match file.others.get(column) {
            Some(column) => column.get(fish.row - 1),
            None if column == file.others.len() => &fish.population,
            None => prefix(&fish.id),
        };
        let name = columns.iter().map(part).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        fish.population = if name.is_empty() { sources::UNNAMED.to_owned() } else { name };
    }
    Ok(())
}

impl Found {
    /// `data` on the loci that it shares with the mixture. `original` is the baseline's file as read.
    pub fn join(self, data: &Data, original: &GenotypeFile, parameters: &Parameters) -> Result<Data> {
        let blame = |error: Error| error.at(MIXTURE.name);
        let mut mixture = self.file.relabel(self.fish);
        let mut reference = data.to_file();
        let mut notices = if self.is_own_file { mixture.notices.clone() } else { Vec::new() };
        if self.is_own_file && mixture.fish.len() < self.file.fish.len() {
            let count = counted(self.file.fish.len() - mixture.fish.len(), "fish", "fish");
            notices.push(format!("Left out {count} that the file marks as reference."));
        }
        // Positions are those of the baseline's file, before any locus was left out.
        let mut whole = original.select(&[]);
        if self.is_own_file {
            notices.extend(lend_locus_names(&mut whole, &mut mixture).map_err(blame)?);
        }
        let (own_names, kept) =
            (NameIndex::new(original.loci.iter().map(|locus| &locus.name)), &mut reference.loci);
        for locus in kept.iter_mut() {
            locus.name.clone_from(&whole.loci[own_names.find_exact(&locus.name).unwrap_or(0)].name);
        }
        // Loci that the baseline's filters left out have been reported already.
        let (all, kept) = (
            NameIndex::new(whole.loci.iter().map(|locus| &locus.name)),
            NameIndex::new(kept.iter().map(|locus| &locus.name)),
        );
        let is_wanted = |&index: &usize| {
            all.find(&mixture.loci[index].name)
                .is_none_or(|own| kept.find_exact(&whole.loci[own].name).is_some())
        };
        mixture.keep_loci(&(0..mixture.loci.len()).filter(is_wanted).collect::<Vec<_>>());
        filters::fish_by_name(&mut mixture, !self.is_own_file, parameters, &mut notices);
        let mut shared = align(&mut reference, &mut mixture).map_err(blame)?;

        let before = mixture.fish.len();
        filters::fish_by_missing(&mut mixture, parameters, &mut notices);
        if mixture.fish.is_empty() {
            return Err(blame(Error::new(
                "No fish of the mixture is left after `drop_fish` and `max_fish_missing`.",
            )));
        }
        if before > mixture.fish.len() || before < self.file.fish.len() {
            // Alleles of fish that were left out must not stay in the panel.
            reference.drop_unseen_alleles();
            mixture.drop_unseen_alleles();
            shared.retain(|notice| !notice.ends_with("that the baseline lacks."));
            shared.extend(align(&mut reference, &mut mixture).map_err(blame)?);
        }
        let mut next = 0;
        let rows = |source: &Source| {
            next += source.genotypes.len();
            next - source.genotypes.len()..next
        };
        let (panel, rows) = (reference.panel(), data.baseline.sources.iter().map(rows).collect::<Vec<_>>());
        let counts =
            |rows: &Range<usize>| reference.genotypes.select(rows.clone()).allele_counts(&panel, |_| 1.0);
        let counts: Vec<_> = rows.iter().map(counts).collect();
        shared.extend(drop_suspects(&mut reference, &mut mixture, &counts, parameters)?);
        let missing = mixture.missing().0;
        let untyped: Vec<_> = mixture
            .fish
            .iter()
            .zip(missing)
            .filter(|(_, count)| *count == mixture.loci.len())
            .map(|(fish, _)| &fish.id)
            .collect();
        if !untyped.is_empty() {
            notices.push(format!(
                "{} no genotype: {}.",
                counted(untyped.len(), "fish has", "fish have"),
                listed(untyped)
            ));
        }

        let mut joined = data.clone();
        for (source, rows) in joined.baseline.sources.iter_mut().zip(rows) {
            source.genotypes = reference.genotypes.select(rows);
        }
        joined.baseline.panel = reference.panel();
        joined.loci = reference.loci;
        joined.notices.extend(shared);
        let reworded = |notice| reading::reword(Error::new(notice), MIXTURE_READING);
        joined
            .notices
            .extend(notices.into_iter().map(|notice| format!("In the mixture: {}", reworded(notice))));
        joined.mixture = Mixture { genotypes: mixture.genotypes, fish: mixture.fish, others: mixture.others };
        Ok(joined)
    }
}

/// Leaves out of two aligned files the loci that look recoded, given each source's gene copies.
pub(super) fn drop_suspects(
    baseline: &mut GenotypeFile,
    mixture: &mut GenotypeFile,
    sources: &[Vec<f64>],
    parameters: &Parameters,
) -> Result<Option<String>> {
    if parameters.is_on(&reading::SUSPECT_LOCI) {
        return Ok(None);
    }
    let (kept, notice) = screen(mixture, sources)?;
    baseline.keep_loci(&kept);
    mixture.keep_loci(&kept);
    Ok(notice)
}

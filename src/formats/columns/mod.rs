//! From a table's columns to genotypes. Every format with a row per fish ends here.

mod alleles;
mod calls;
mod digits;
mod find;
mod headers;
mod labels;
mod pairs;
mod roles;

pub(super) use alleles::{Coding, DOSAGE_ALLELES, Marker};
pub(super) use digits::digit_codings;
pub(super) use headers::paired;
pub use labels::prefix;
pub(super) use roles::{Roles, role_by_name};

use super::{Format, GenotypeFile, Locus, Names, ReadOptions, Role, Table, limits, table::wrong_width};
use crate::{
    Error, Result,
    genetics::Genotypes,
    words::{listed, quoted},
};

/// Reads a table whose headers and values must show which columns are loci.
pub(super) fn read(table: &Table, options: &ReadOptions) -> Result<GenotypeFile> {
    let roles = Roles::new(table, options, Roles::by_name(table))?;
    let (format, markers) = find::markers(table, &roles, options)?;
    check_header(table, &markers)?;
    check_short_rows(table, &markers)?;
    assemble(format, table, roles, markers, options)
}

/// Reads the `markers` that have not been given another role, and labels the fish.
pub(super) fn assemble(
    format: Format,
    table: &Table,
    mut roles: Roles,
    mut markers: Vec<Marker>,
    options: &ReadOptions,
) -> Result<GenotypeFile> {
    markers.retain(|marker| roles.claim(marker));
    if markers.is_empty() {
        return Err(Error::new("No column is left as a locus.").at("columns"));
    }
    limits::check_genotypes(table.len(), markers.len())?;
    let mut file = GenotypeFile::new(format, Vec::new(), Genotypes::new(0), Vec::new());
    file.notices.clone_from(&table.notices);
    calls::fill(&mut file, table, &markers, options)?;
    check_locus_names(&file.loci)?;
    labels::fill(&mut file, table, roles)?;
    let later = file.columns.iter().skip_while(|(_, role)| *role != Role::Locus);
    let left_out = listed(later.filter(|(_, role)| *role == Role::Other).map(|(name, _)| name));
    if !left_out.is_empty() {
        file.notices.push(format!("Not read as loci: {left_out}. Set `columns` to change a column's role."));
    }
    Ok(file)
}

/// Labels genotypes that did not come from a table with the columns of one.
#[cfg(feature = "heavy-readers")]
pub(super) fn label(file: &mut GenotypeFile, table: &Table, options: &ReadOptions) -> Result<()> {
    labels::fill(file, table, Roles::new(table, options, Roles::by_name(table))?)
}

/// Without a header, the first fish would be lost and its calls taken for the names of loci.
fn check_header(table: &Table, markers: &[Marker]) -> Result<()> {
    let columns = markers.iter().map(|marker| &table.columns[marker.column]);
    let is_call = |name: &String| alleles::halves(name).is_some();
    let like_calls = columns.filter(|column| column.values().contains(&column.name) || is_call(&column.name));
    if markers.len() > 2 && 2 * like_calls.count() > markers.len() + 1 {
        return Err(Error::new(
            "The first row looks like a fish's genotypes. Add a row of column names above it.",
        ));
    }
    Ok(())
}

fn check_locus_names(loci: &[Locus]) -> Result<()> {
    let mut seen = Names::default();
    match loci.iter().find(|locus| !seen.insert(&locus.name)) {
        Some(locus) => {
            let name = quoted(&locus.name);
            Err(Error::new(format!("Two loci are called {name}. Rename or remove one of them in the file.")))
        }
        None => Ok(()),
    }
}

/// A row that ends before the last locus has lost a cell, which would shift its genotypes, unless
/// the file writes missing calls as blanks and leaves out those at the end of a line.
pub(super) fn check_short_rows(table: &Table, markers: &[Marker]) -> Result<()> {
    let Some(((line, cells), last)) = table.shortest.zip(markers.last()) else { return Ok(()) };
    let has_blank = |marker: &Marker| table.columns[marker.column].values().iter().any(String::is_empty);
    let is_trimmed = !table.has_trailing_blanks
        && markers.iter().any(|marker| marker.last_column() < cells && has_blank(marker));
    let is_between_loci = markers.iter().all(|marker| marker.column >= cells || marker.last_column() < cells);
    let ends_in_blanks = table.columns[last.last_column()].values() == [""];
    let is_whole = cells > last.last_column() - usize::from(ends_in_blanks) || cells <= markers[0].column;
    if is_whole || (is_trimmed && is_between_loci) {
        Ok(())
    } else {
        Err(wrong_width(line, cells, table.columns.len()))
    }
}

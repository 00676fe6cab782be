//! GenAlEx: a row of counts, a row of names, a header, then an identifier, a population and pairs of
//! alleles for each fish.

use super::{
    Column, Format, GenotypeFile, Layout, ReadOptions, Role, Row, Rows, Table,
    columns::{self, Coding, Marker, Roles, paired},
    is_number, text,
};
use crate::{
    Error, Result,
    words::{counted, quoted},
};

/// The three rows that open a sheet.
pub struct Heading<'a> {
    counts: &'a Row,
    /// The title and the names of populations; absent if that row is empty.
    names: Option<&'a Row>,
    /// The header, and the rows below it that have been read.
    table: &'a [Row],
}

fn count(row: &Row, index: usize) -> Option<usize> {
    row.get(index).parse::<u32>().ok().map(|count| count as usize)
}

impl<'a> Heading<'a> {
    /// The heading among a file's first rows, if it is a GenAlEx sheet.
    pub fn find(top: &'a [Row]) -> Option<Self> {
        let [counts, below @ ..] = &top[top.iter().position(|row| row.filled() > 2)?..] else { return None };
        let [loci, fish, populations] =
            [0, 1, 2].map(|index| count(counts, index).filter(|&count| count > 0));
        let (_, fish, populations) = (loci?, fish?, populations?);
        let is_header = |row: &Row| {
            (0..3).all(|index| !row.get(index).is_empty()) && !is_number(row.get(0)) && !is_number(row.get(1))
        };
        let has_names = !is_header(below.first()?)
            || below
                .get(1)
                .is_some_and(|row| is_header(row) && !is_number(row.get(2)) && row.get(2).len() > 1);
        let table = &below[usize::from(has_names)..];
        let table = &table[table.iter().take_while(|row| row.filled() < 3).count()..];
        let sizes: usize = (3..counts.len())
            .take(populations)
            .filter_map(|index| count(counts, index))
            .fold(0, usize::saturating_add);
        let header = table.first()?;
        let is_sheet =
            (sizes == fish && !is_number(header.get(1))) || (is_header(header) && header.get(3).is_empty());
        is_sheet.then_some(Self { counts, names: below.first().filter(|_| has_names), table })
    }

    /// Reads the sheet, whose remaining rows are `rest`.
    pub fn read(&self, rest: Rows, options: &ReadOptions) -> Result<GenotypeFile> {
        if !text::READS_ALL {
            return Err(text::left_out("GenAlEx"));
        }
        let mut table = Table::below_header(&self.table[0], &self.table[1..], rest)?;
        let [loci, fish, populations] = [0, 1, 2].map(|index| count(self.counts, index).unwrap_or(0));
        if fish != table.len() {
            let (stated, rows) = (counted(fish, "sample", "samples"), counted(table.len(), "row", "rows"));
            return Err(self.mismatch(&format!("{stated}, but {rows} follow the header")));
        }
        let markers = self.markers(&table, loci, options)?;
        columns::check_short_rows(&table, &markers)?;

        let mut guesses = Roles::by_name(&table);
        guesses[2..=markers[loci - 1].last_column()].fill(None);
        guesses
            .iter_mut()
            .filter(|role| matches!(role, Some(Role::Individual | Role::Population)))
            .for_each(|role| *role = Some(Role::Other));
        guesses[..2].copy_from_slice(&[Some(Role::Individual), Some(Role::Population)]);
        if table.columns[1].values() == [""] {
            let groups = self.groups(3, populations, "Pop", &table.columns[1].name, fish);
            table.columns[1] =
                groups.ok_or_else(|| self.mismatch("population sizes that do not add up to its samples"))?;
        } else if table.columns[1].values().len() != populations {
            let (stated, found) =
                (counted(populations, "population", "populations"), table.columns[1].values().len());
            table.notices.push(format!(
                "The first row counts {stated}, but the second column names {found}. The column was followed."
            ));
        }
        let regions = count(self.counts, populations.saturating_add(3))
            .filter(|&regions| regions > 1 && !guesses.contains(&Some(Role::Unit)));
        if let Some(regions) =
            regions.and_then(|regions| self.groups(populations + 4, regions, "Region", "region", fish))
        {
            table.columns.push(regions);
            guesses.push(Some(Role::Unit));
        }
        let roles = Roles::new(&table, options, guesses)?;
        // Zero is always missing in codominant data.
        let options =
            ReadOptions { missing: [&options.missing[..], &["0".to_owned()]].concat(), ..options.clone() };
        columns::assemble(Format::Genalex, &table, roles, markers, &options)
    }

    fn markers(&self, table: &Table, loci: usize, options: &ReadOptions) -> Result<Vec<Marker>> {
        let name = |column: usize| table.columns.get(column).map_or("", |column| column.name.as_str());
        let has_cells =
            |column: usize| table.columns.get(column).is_some_and(|column| column.values() != [""]);
        let is_pair = |column: usize| {
            has_cells(column + 1).then(|| paired(name(column), name(column + 1), name(column + 2)))?
        };
        let width = table.columns.len();
        if name(3).is_empty() && name(4).is_empty() && has_cells(3) && has_cells(4) && loci > 1 {
            return Err(Error::new(format!(
                "Locus {} has more than two columns, but Riffle reads only diploid and haploid loci.",
                quoted(name(2))
            )));
        }
        let is_diploid = match options.layout {
            Layout::Auto => is_pair(2).is_some() || name(3).is_empty(),
            layout => layout != Layout::Haploid,
        };
        let stride = 1 + usize::from(is_diploid);
        let found = (2..width)
            .step_by(stride)
            .take_while(|&column| !name(column).is_empty() && column + stride <= width)
            .count();
        if found < loci || (is_diploid && is_pair(2 + 2 * loci).is_some()) {
            let problem = if found < loci { format!("only {found}") } else { "more".to_owned() };
            return Err(
                self.mismatch(&format!("{}, but the header names {problem}", counted(loci, "locus", "loci")))
            );
        }
        let is_binary = |column: &Column| {
            column.values().iter().all(|cell| ["0", "1", "-1", ""].contains(&cell.as_str()))
        };
        if table.columns[2..2 + stride * loci].iter().all(is_binary) {
            let what = format!(
                "{} at {}",
                counted(table.len(), "sample", "samples"),
                counted(loci, "locus", "loci")
            );
            return Err(Error::new(format!(
                "This GenAlEx sheet scores {what} as presence and absence (1 and 0). Such data are not codominant, and Riffle needs both alleles."
            )));
        }
        let coding = if is_diploid { Coding::TwoColumns } else { Coding::Haploid };
        let marker = |column| {
            Marker::new(is_pair(column).filter(|_| is_diploid).unwrap_or(name(column)), column, coding)
        };
        Ok((2..).step_by(stride).take(loci).map(marker).collect())
    }

    /// A column of each fish's group, from the sizes and names that start in column `first`.
    fn groups(&self, first: usize, groups: usize, word: &str, header: &str, fish: usize) -> Option<Column> {
        let sizes: Vec<usize> =
            (first..).take(groups).map(|index| count(self.counts, index)).collect::<Option<_>>()?;
        let name = |group: usize| match self.names.map_or("", |names| names.get(first + group)) {
            "" => format!("{word} {}", group + 1),
            name => name.to_owned(),
        };
        let cells =
            sizes.iter().enumerate().flat_map(|(group, &size)| std::iter::repeat_n(name(group), size));
        (sizes.iter().copied().fold(0, usize::saturating_add) == fish).then(|| Column::new(header, cells))
    }

    fn mismatch(&self, problem: &str) -> Error {
        Error::new(format!(
            "Line {} of this GenAlEx sheet counts {problem}. Correct whichever is wrong.",
            self.counts.line
        ))
    }
}

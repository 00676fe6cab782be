//! STRUCTURE: a matrix of whole numbers, with one or two rows for each fish, and at most a row of
//! names above it. The program keeps the layout in another file, so it has to be inferred.

mod shape;

use shape::is_phases;

use super::{
    Format, GenotypeFile, ReadOptions, Role, Row, Rows, Table,
    columns::{self, Coding, Marker, Roles},
    table::TableBuilder,
    text,
};
use crate::{Error, Result, words::counted};

/// Label, population, flag, location, phenotype and one more.
const MOST_LABELS: usize = 6;

/// The shape of a STRUCTURE file.
pub struct Matrix<'a> {
    /// The line of its first fish.
    first_line: usize,
    width: usize,
    /// Its names of loci, if it has any.
    loci: Vec<&'a str>,
    /// Its headers of labels, which some programs add.
    labels: Vec<&'a str>,
    /// Absent where nothing shows it.
    rows_per_fish: Option<usize>,
}

impl<'a> Matrix<'a> {
    /// Reads the file, whose rows can be gone through more than once.
    pub fn read(&self, rows: &dyn Fn() -> Rows<'a>, options: &ReadOptions) -> Result<GenotypeFile> {
        if !text::READS_ALL {
            return Err(text::left_out("STRUCTURE"));
        }
        let Some(rows_per_fish) = self.rows_per_fish else {
            return Err(Error::new(
                "The file has no header, and its identifiers do not come in pairs. Add a row of column names or, for a \
                 STRUCTURE file, set `layout` to \"structure-one-row\" or \"structure-two-rows\".",
            )
            .at("layout"));
        };
        let columns_each = 3 - rows_per_fish;
        let labels = match self.loci.len() {
            0 => self.count_labels(rows, rows_per_fish, options)?,
            loci => self.width - columns_each * loci,
        };
        let loci = (self.width - labels) / columns_each;
        let mut builder = TableBuilder::new(labels + 2 * loci)?;
        self.each_fish(rows(), rows_per_fish, &mut |rows| {
            let (line, mut cells) = (rows[0].line, rows[0].raw_cells());
            let Some(second) = rows.get(1) else { return builder.push(line, cells) };
            let mut seconds = second.raw_cells().skip(labels);
            let is_first = |column: usize| column < labels || (column - labels).is_multiple_of(2);
            builder.push(
                line,
                (0..).map_while(|column| if is_first(column) { cells.next() } else { seconds.next() }),
            )
        })?;
        let label = |column: usize| {
            self.labels
                .get(column)
                .or(["individual", "population"].get(column))
                .map_or(String::new(), |name| name.to_string())
        };
        let name = |locus: usize| {
            self.loci.get(locus).map_or_else(|| format!("Locus {}", locus + 1), |name| name.to_string())
        };
        let names: Vec<String> =
            (0..labels).map(label).chain((0..loci).flat_map(|locus| [name(locus), String::new()])).collect();
        let table = builder.finish(&names.iter().map(String::as_str).collect::<Vec<_>>());
        if table.is_empty() {
            return Err(Error::new("Every row of genotypes starts with #, which makes it a comment."));
        }
        self.assemble(table, labels, options)
    }

    fn assemble(&self, mut table: Table, labels: usize, options: &ReadOptions) -> Result<GenotypeFile> {
        let markers: Vec<_> = (labels..table.columns.len())
            .step_by(2)
            .map(|column| Marker::new(&table.columns[column].name, column, Coding::TwoColumns))
            .collect();
        if self.loci.is_empty() {
            table.notices.push(format!(
                "The file has no names of loci, so its first {} taken for labels and the rest for {}. If the loci start \
                 elsewhere, say where in `columns`, as in column 3=locus.",
                counted(labels, "column was", "columns were"),
                counted(markers.len(), "locus", "loci")
            ));
        }
        let mut guesses = Roles::by_name(&table);
        guesses[labels..].fill(None);
        guesses.iter_mut().take(labels).for_each(|role| *role = role.or(Some(Role::Other)));
        guesses[..labels.min(1)].fill(Some(Role::Individual));
        let mut options = options.clone();
        options.columns.retain(|(name, role)| {
            !(self.loci.is_empty() && *role == Role::Locus && numbered(name).is_some())
        });
        // A file has one missing code. Where it is -9, alleles may be numbered from zero.
        let occurs = |cell: &str| {
            table.columns[labels..].iter().any(|column| column.values().iter().any(|own| own == cell))
        };
        if occurs("-9") && occurs("1") {
            options.missing.push("-9".to_owned());
        }
        let roles = Roles::new(&table, &options, guesses)?;
        let file = columns::assemble(Format::Structure, &table, roles, markers, &options)?;
        Ok(GenotypeFile { has_unnamed_loci: self.loci.is_empty(), ..file })
    }

    /// Without names of loci: where the user says that they start, else after the columns that never
    /// differ between a fish's two rows, else after as many as leave pairs.
    fn count_labels(
        &self,
        rows: &dyn Fn() -> Rows<'a>,
        rows_per_fish: usize,
        options: &ReadOptions,
    ) -> Result<usize> {
        let given = options
            .columns
            .iter()
            .filter(|(_, role)| *role == Role::Locus)
            .filter_map(|(name, _)| numbered(name));
        let mut labels = self.width.min(MOST_LABELS + 1) - 1;
        if let Some(first) = given.min() {
            labels = first.clamp(1, self.width) - 1;
        } else if rows_per_fish == 2 {
            self.each_fish(rows(), 2, &mut |rows| {
                labels =
                    (1..labels).find(|&column| rows[0].get(column) != rows[1].get(column)).unwrap_or(labels);
                Ok(())
            })?;
        } else {
            let mut is_flag = true;
            self.each_fish(rows(), 1, &mut |rows| {
                is_flag = is_flag
                    && ["0", "1"].contains(&rows[0].get(2))
                    && !(3..self.width).any(|column| rows[0].get(column) == "0");
                Ok(())
            })?;
            labels = if self.width.is_multiple_of(2) {
                2
            } else if is_flag && self.width > 3 {
                3
            } else {
                1
            };
        }
        if rows_per_fish == 1 && (self.width - labels) % 2 == 1 {
            let message = format!(
                "Loci that start in column {} leave an odd number of columns for their alleles.",
                labels + 1
            );
            return Err(Error::new(message).at("columns"));
        }
        Ok(labels)
    }

    fn each_fish(
        &self,
        mut rows: Rows,
        rows_per_fish: usize,
        visit: &mut dyn FnMut(&[Row]) -> Result<()>,
    ) -> Result<()> {
        let (mut fish, mut filled) = (vec![Row::default(); rows_per_fish], 0);
        while rows.read(&mut fish[filled])? {
            let row = &fish[filled];
            let is_note = row.get(0).starts_with('#') || (row.follows_gap && row.extent() == 1);
            if row.line < self.first_line
                || is_note
                || (row.extent() != self.width && is_phases(row, self.width))
            {
                continue;
            }
            if row.extent() != self.width {
                let cells = counted(row.extent(), "column", "columns");
                return Err(Error::new(format!(
                    "Line {} has {cells}, but line {} has {}.",
                    row.line, self.first_line, self.width
                )));
            }
            filled = (filled + 1) % rows_per_fish;
            if filled == 0 {
                // Labels may end in _1 and _2, or a and b.
                let stem =
                    |row: &'_ Row| row.get(0).trim_end_matches(['1', '2', 'a', 'b', 'A', 'B']).to_owned();
                if rows_per_fish == 2 && fish[0].get(0) != fish[1].get(0) && stem(&fish[0]) != stem(&fish[1])
                {
                    return Err(Error::new(format!(
                        "Lines {} and {} should be one fish, but their identifiers differ.",
                        fish[0].line, fish[1].line
                    )));
                }
                visit(&fish)?;
            }
        }
        if filled > 0 {
            Err(Error::new(format!("The fish on line {} has no second row.", fish[0].line)))
        } else {
            Ok(())
        }
    }
}

/// The number in `column 3`.
fn numbered(name: &str) -> Option<usize> {
    name.to_lowercase().strip_prefix("column ")?.parse().ok()
}

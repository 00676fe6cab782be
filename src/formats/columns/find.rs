//! Which columns of a table are loci, and how they are written.

use super::{
    Coding, Marker, Roles,
    alleles::{halves, is_bases, is_digits, is_no_call, iupac, standard},
    digits::{digit_codings, holds_digit_pairs},
    headers::is_placeholder,
    roles::is_trait,
};
use crate::{
    Error, Result,
    formats::{Format, Layout, ReadOptions, Role, Table},
    genetics::Call,
    words::quoted,
};

/// What the cells of a column look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Look {
    /// `AG`, `A/G`, `120/124`.
    Joined,
    /// `0102`, `150154`.
    Digits,
    /// 0, 1 and 2.
    Dosage,
    /// Single bases.
    Letter,
    /// Other whole numbers.
    Number,
    /// No call at all.
    Untyped,
    /// Anything else, or a column with another role.
    Text,
}

/// A table in which to find the loci.
pub struct Search<'a> {
    pub table: &'a Table,
    pub roles: &'a Roles,
    options: &'a ReadOptions,
}

/// The loci of a table, and the format that they make it.
pub fn markers(table: &Table, roles: &Roles, options: &ReadOptions) -> Result<(Format, Vec<Marker>)> {
    let search = Search { table, roles, options };
    let may_pair = matches!(options.layout, Layout::Auto | Layout::TwoColumns);
    let pairs = if may_pair { search.pairs() } else { Vec::new() };
    let is_clear = 4 * pairs.len() > table.columns.len();
    let looks: Vec<Look> = if is_clear {
        Vec::new()
    } else {
        (0..table.columns.len()).map(|index| search.look(index)).collect()
    };
    let count = |wanted: &[Look]| looks.iter().filter(|look| wanted.contains(look)).count();
    let like_genotypes = looks.len() - count(&[Look::Text, Look::Untyped]);
    if !pairs.is_empty() && 4 * pairs.len() >= like_genotypes {
        search.check_pairs(&pairs)?;
        return Ok((Format::TwoColumn, pairs));
    }
    let alleles = [Look::Number, Look::Dosage, Look::Letter];
    let commonest = [Look::Letter, Look::Number, Look::Dosage, Look::Digits, Look::Joined]
        .into_iter()
        .max_by_key(|&look| count(&[look]));
    let singles = |coding, columns: Vec<usize>| -> Vec<Marker> {
        columns.into_iter().map(|column| Marker::new(&roles.names[column], column, coding)).collect()
    };
    let lone_letters = search.span(&looks, &[Look::Letter, Look::Joined], &[]);
    Ok(match (options.layout, commonest.filter(|_| like_genotypes > 0)) {
        (Layout::TwoColumns, _) => (Format::TwoColumn, search.pair_up(&search.span(&looks, &alleles, &[]))?),
        (Layout::Haploid, _) => {
            (Format::OneColumn, singles(Coding::Haploid, search.span(&looks, &alleles, &[])))
        }
        (Layout::Dosage, _) => {
            (Format::Dosage, singles(Coding::Dosage, search.span(&looks, &[Look::Dosage], &[Look::Number])))
        }
        (Layout::LostZeros, _) | (_, Some(Look::Digits)) => {
            let main: &[Look] = if options.layout == Layout::LostZeros {
                &[Look::Digits, Look::Number]
            } else {
                &[Look::Digits]
            };
            let columns = search.span(&looks, main, &[Look::Number]);
            (Format::OneColumn, digit_codings(table, singles(Coding::HaploidDigits, columns), options)?)
        }
        (_, Some(look @ (Look::Joined | Look::Letter)))
            if look == Look::Joined || search.has_heterozygotes(&lone_letters) =>
        {
            let columns = if look == Look::Joined {
                search.span(&looks, &[look], &[Look::Letter])
            } else {
                lone_letters
            };
            (Format::OneColumn, singles(search.letter_coding(&columns), columns))
        }
        (_, Some(Look::Dosage)) => {
            let columns = search.span(&looks, &[Look::Dosage], &[Look::Number]);
            search.check_dosages(&columns)?;
            (Format::Dosage, singles(Coding::Dosage, columns))
        }
        (_, Some(_)) if count(&alleles) > 1 => {
            let first =
                quoted(&roles.names[search.span(&looks, &alleles, &[]).first().copied().unwrap_or(0)]);
            return Err(Error::new(format!(
                "The columns from {first} on may hold alleles, but their headers do not pair them. If they do, set \
                 `layout` to \"two-columns\", \"haploid\" or (for calls such as 102 that were 0102) \"lost-zeros\"."
            ))
            .at("layout"));
        }
        _ => {
            return Err(Error::new(
                "No genotypes were found. Riffle reads Genepop, GenAlEx, STRUCTURE, VCF, and tables with a header and one or two columns per locus.",
            ));
        }
    })
}

impl Search<'_> {
    pub fn calls(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.table.columns[column].values().iter().map(String::as_str);
        cells.filter(|cell| !is_no_call(cell, &self.options.missing))
    }

    pub fn is_given(&self, column: usize) -> bool {
        self.roles.roles[column] == Some(Role::Locus)
    }

    pub fn is_candidate(&self, column: usize) -> bool {
        let name = &self.table.columns[column].name;
        self.is_given(column) || (self.roles.is_free(column) && !is_placeholder(name) && !is_trait(name))
    }

    fn look(&self, index: usize) -> Look {
        let column = &self.table.columns[index];
        if !self.is_candidate(index) || column.values().len() > Call::MAX_ALLELES * 128 {
            return Look::Text;
        }
        let is_blank = |cell: &str| is_no_call(cell, &self.options.missing) || cell == "-";
        if column
            .values()
            .iter()
            .all(|cell| is_blank(cell) || (cell.len() > 1 && cell.bytes().all(|byte| byte == b'0')))
        {
            return Look::Untyped;
        }
        type Test = fn(&str) -> bool;
        let tests: [(Look, Test); 5] = [
            (Look::Dosage, |cell| {
                ["0", "1", "2", "9"].contains(&standard(cell).as_str()) && !cell.starts_with("00")
            }),
            (Look::Digits, |cell| {
                is_digits(cell) && (standard(cell) == "0" || (3..=6).contains(&cell.len()))
            }),
            (Look::Number, |cell| is_digits(&standard(cell))),
            (Look::Letter, |cell| {
                cell.len() == 1 && (is_bases(cell) || cell == "0" || iupac(cell).is_some())
            }),
            (Look::Joined, |cell| {
                halves(cell).is_some() || cell == "0" || (cell.len() == 1 && is_bases(cell))
            }),
        ];
        let is_possible = |look: Look| look != Look::Digits || holds_digit_pairs(column);
        let misfits = |test: Test| column.values().iter().map(move |cell| !is_blank(cell) && !test(cell));
        let exact =
            tests.iter().find(|&&(look, test)| !misfits(test).any(|misfit| misfit) && is_possible(look));
        // A few slips do not hide a locus; they are reported when it is read.
        let nearly = || {
            let counts = column.counts();
            let rows = |flags: &mut dyn Iterator<Item = bool>| {
                flags.zip(&counts).filter(|(flag, _)| *flag).map(|(_, count)| count).sum::<usize>()
            };
            let typed = rows(&mut misfits(|_| false));
            let fitting = tests.iter().rev().filter(|&&(look, _)| is_possible(look));
            let (look, wrong) = fitting
                .map(|&(look, test)| (look, rows(&mut misfits(test))))
                .rev()
                .min_by_key(|&(_, wrong)| wrong)?;
            (2 * wrong < typed).then_some(look)
        };
        exact.map(|&(look, _)| look).or_else(nearly).unwrap_or(Look::Text)
    }

    /// The columns of the `main` looks, and those of the `also` looks or without calls among them.
    /// A lone column away from the rest is a label, such as a state called `CA`.
    fn span(&self, looks: &[Look], main: &[Look], also: &[Look]) -> Vec<usize> {
        let fits = |column: usize| {
            looks
                .get(column)
                .is_some_and(|look| main.contains(look) || also.contains(look) || *look == Look::Untyped)
        };
        let is_main = |column: &usize| main.contains(&looks[*column]);
        let has_neighbour = |&column: &usize| fits(column + 1) || fits(column.wrapping_sub(1));
        let mut sure: Vec<usize> = (0..looks.len()).filter(is_main).collect();
        if sure.iter().any(has_neighbour) {
            sure.retain(has_neighbour);
        }
        // Numbers alone cannot tell a locus from a trait, but nearly all loci have a digit in their name.
        let has_digit = |column: &usize| self.roles.names[*column].contains(char::is_numeric);
        let are_numbered = 10 * sure.iter().filter(|column| has_digit(column)).count() >= 8 * sure.len();
        let is_edge = |column: &usize| has_digit(column) || !are_numbered || looks[*column] == Look::Joined;
        let (Some(mut first), Some(mut last)) =
            (sure.iter().copied().find(is_edge), sure.iter().copied().rfind(is_edge))
        else {
            return (0..looks.len()).filter(|&column| self.is_given(column)).collect();
        };
        let extends = |column: usize| {
            fits(column)
                && looks[column] != Look::Number
                && (has_digit(&column) || (!are_numbered && looks[column] == Look::Untyped))
        };
        while extends(first.wrapping_sub(1)) {
            first -= 1;
        }
        while extends(last + 1) {
            last += 1;
        }
        (0..looks.len())
            .filter(|&column| self.is_given(column) || ((first..=last).contains(&column) && fits(column)))
            .collect()
    }

    fn has_heterozygotes(&self, columns: &[usize]) -> bool {
        columns
            .iter()
            .flat_map(|&column| self.calls(column))
            .any(|cell| iupac(cell).is_some() || halves(cell).is_some_and(|[one, other]| one != other))
    }

    /// Where no homozygote is written with two letters, one letter stands for it.
    fn letter_coding(&self, columns: &[usize]) -> Coding {
        let mut calls = columns.iter().flat_map(|&column| self.calls(column));
        let is_doubled = |[one, other]: [&str; 2]| one == other && !["0", "-"].contains(&one);
        let has_letters = calls.clone().any(|cell| cell.len() == 1 && cell != "0" && cell != "-");
        if has_letters && !calls.any(|cell| halves(cell).is_some_and(is_doubled)) {
            Coding::Iupac
        } else {
            Coding::Joined
        }
    }

    /// Without all of 0, 1 and 2, the columns may as well be bands or single alleles.
    fn check_dosages(&self, columns: &[usize]) -> Result<()> {
        let occurs = |dosage: &str| {
            columns.iter().flat_map(|&column| self.calls(column)).any(|cell| standard(cell) == dosage)
        };
        if occurs("0") && occurs("1") && occurs("2") {
            return Ok(());
        }
        Err(Error::new(
            "The columns hold only two of the values 0, 1 and 2. Set `layout` to \"dosage\", \"two-columns\" or \"haploid\". \
             Presence and absence of bands is not codominant, and cannot be used.",
        )
        .at("layout"))
    }
}

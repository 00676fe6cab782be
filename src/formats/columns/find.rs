//! Which columns of a table are loci, and how they are written.

use super::{
    Coding, Marker, Roles,
    alleles::{halves, is_bases, is_digits, is_no_call, iupac, standard},
    headers::{is_placeholder, paired},
    roles::is_trait,
};
use crate::{
    Error, Result,
    formats::{Column, Format, Layout, ReadOptions, Role, Table, words::quoted},
    genetics::Call,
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

struct Search<'a> {
    table: &'a Table,
    roles: &'a Roles,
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
    fn calls(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.table.columns[column].values().iter().map(String::as_str);
        cells.filter(|cell| !is_no_call(cell, &self.options.missing))
    }

    fn is_given(&self, column: usize) -> bool {
        self.roles.roles[column] == Some(Role::Locus)
    }

    fn is_candidate(&self, column: usize) -> bool {
        let name = &self.table.columns[column].name;
        self.is_given(column) || (self.roles.is_free(column) && !is_placeholder(name) && !is_trait(name))
    }

    /// The loci whose headers come in pairs, from the first that looks like one to the last.
    fn pairs(&self) -> Vec<Marker> {
        let name = |column: usize| self.table.columns.get(column).map_or("", |column| column.name.as_str());
        let (mut pairs, mut column) = (Vec::new(), 0);
        while column + 1 < self.table.columns.len() {
            match paired(name(column), name(column + 1), name(column + 2)) {
                Some(locus) if self.roles.is_free(column + 1) => {
                    pairs.push(Marker::new(locus, column, Coding::TwoColumns));
                    column += 2;
                }
                _ => column += 1,
            }
        }
        // A locus that the user has set aside stays, so that its second column goes with it.
        pairs.retain(|pair| self.roles.is_given[pair.column] || self.is_candidate(pair.column));
        let is_likely = |pair: &Marker| self.is_given(pair.column) || self.holds_alleles(pair.column);
        let is_spacer = |pair: &Marker| {
            name(pair.column + 1).is_empty()
                && self.table.columns[pair.column + 1].values() == [""]
                && self.calls(pair.column).count() > 0
        };
        pairs.truncate(pairs.iter().rposition(is_likely).map_or(0, |last| last + 1));
        let first =
            pairs.iter().position(|pair| is_likely(pair) && (self.is_given(pair.column) || !is_spacer(pair)));
        pairs.drain(..first.unwrap_or(pairs.len()));
        // "L1" and "L2" alone are two loci.
        let is_series = |pair: &Marker| name(pair.column).strip_prefix(&pair.name) == Some("1");
        if matches!(&pairs[..], [only] if is_series(only)) { Vec::new() } else { pairs }
    }

    /// Whether a column and the next could hold the two alleles of a locus.
    fn holds_alleles(&self, column: usize) -> bool {
        let (first, second) = (self.calls(column), self.calls(column + 1));
        let both = first.clone().chain(second.clone());
        let count = both.clone().count();
        let is_call = |cell: &&str| cell.contains([' ', '/', ':', '|']);
        let is_series = !self.table.columns[column + 1].name.starts_with(&self.table.columns[column].name)
            && !is_placeholder(&self.table.columns[column + 1].name);
        let is_whole_call = |cell: &str| {
            halves(cell).is_some_and(|_| cell != "00")
                || (is_digits(cell) && cell.len() > 3 && (cell.starts_with('0') || cell.len() == 6))
        };
        let is_joined = is_series && 2 * both.clone().filter(|cell| is_whole_call(cell)).count() > count;
        let share_values = || {
            second.clone().next().is_none()
                || second.clone().any(|cell| first.clone().any(|other| other == cell))
        };
        count <= 2 * Call::MAX_ALLELES
            && !is_joined
            && 2 * both.filter(is_call).count() <= count
            && (count < 12 || share_values())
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
        let tests: [(Look, fn(&str) -> bool); 5] = [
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
        let misfits =
            |test: fn(&str) -> bool| column.values().iter().map(move |cell| !is_blank(cell) && !test(cell));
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

    /// Pairs columns in order, whatever their headers.
    fn pair_up(&self, columns: &[usize]) -> Result<Vec<Marker>> {
        let pair = |pair: &[usize]| {
            match *pair {
            [first, second] if second == first + 1 => Ok(Marker::new(&self.roles.names[first], first, Coding::TwoColumns)),
            _ => Err(Error::new(format!(
                "The columns of alleles from {} on do not come in pairs: {} is left over. In `columns`, give the role \"other\" to any that is no locus.",
                quoted(&self.roles.names[columns[0]]),
                quoted(&self.roles.names[pair[0]])
            ))
            .at("columns")),
        }
        };
        columns.chunks(2).map(pair).collect()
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

/// Whether calls such as `0102` share alleles between their halves, as years and counts do not.
fn holds_digit_pairs(column: &Column) -> bool {
    let calls = column.values().iter().filter(|cell| is_digits(cell) && standard(cell) != "0");
    let width = calls.clone().map(|cell| cell.len().div_ceil(2)).max().unwrap_or(0);
    let split = calls.clone().map(|cell| cell.split_at(cell.len().saturating_sub(width)));
    let firsts: foldhash::HashSet<_> =
        split.clone().map(|(first, _)| first.trim_start_matches('0')).collect();
    let is_shared =
        column.len() < 10 || split.clone().any(|(_, second)| firsts.contains(second.trim_start_matches('0')));
    is_shared && firsts.len() <= Call::MAX_ALLELES && calls.clone().any(|cell| cell.len() > 3)
}

/// Gives each marker the coding that its width shows: 4 or 6 digits diploid, 2 or 3 haploid.
pub fn digit_codings(table: &Table, mut markers: Vec<Marker>, options: &ReadOptions) -> Result<Vec<Marker>> {
    let calls = |marker: &Marker| {
        let cells = table.columns[marker.column].values().iter().enumerate();
        cells.filter(|(_, cell)| {
            is_digits(cell) && standard(cell) != "0" && !is_no_call(cell, &options.missing)
        })
    };
    let mut cells = markers.iter().flat_map(|marker| table.columns[marker.column].values());
    let keeps_zeros = cells.clone().any(|cell| cell.len() > 1 && cell.starts_with('0'))
        || cells.any(|cell| cell.len() == 6);
    for marker in &mut markers {
        let counts = table.columns[marker.column].counts();
        let Some((_, usual)) = calls(marker).max_by_key(|&(code, _)| counts[code]) else { continue };
        let widest = calls(marker).map(|(_, cell)| cell.len()).max().unwrap_or(0);
        let odd =
            calls(marker).find(|(_, cell)| cell.len() != usual.len() || ![2, 3, 4, 6].contains(&cell.len()));
        let may_have_lost =
            |(_, cell): &(usize, &String)| cell.len() == 3 && !keeps_zeros && options.layout == Layout::Auto;
        marker.coding = match (odd.or(calls(marker).find(may_have_lost)), options.layout) {
            (_, Layout::LostZeros) if (3..=6).contains(&widest) => Coding::Digits(widest.div_ceil(2)),
            (_, Layout::LostZeros) if widest < 3 => Coding::HaploidDigits,
            (None, _) if widest < 4 => Coding::HaploidDigits,
            (None, _) => Coding::Digits(widest / 2),
            (Some((code, cell)), _) => {
                let (line, locus) =
                    (table.line(table.columns[marker.column].first_row(code)), quoted(&marker.name));
                let (problem, otherwise) = match odd {
                    Some(_) if cell.len() != usual.len() => {
                        (format!("is not as wide as {}", quoted(usual)), "correct the call")
                    }
                    Some(_) => (
                        "has neither 2, 3, 4 nor 6 digits".to_owned(),
                        "correct the call, or give the column another role in `columns`",
                    ),
                    None => {
                        ("could be one allele or two".to_owned(), "set it to \"one-column\" for haploid loci")
                    }
                };
                return Err(Error::new(format!(
                    "Line {line}: {} at locus {locus} {problem}. If a spreadsheet dropped leading zeros, set `layout` to \"lost-zeros\"; otherwise {otherwise}.",
                    quoted(cell)
                ))
                .at("layout"));
            }
        };
    }
    Ok(markers)
}

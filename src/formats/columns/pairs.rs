//! Finding loci that take two columns each.

use super::{
    Coding, Marker,
    alleles::{halves, is_digits},
    find::Search,
    headers::{is_placeholder, paired},
};
use crate::{Error, Result, genetics::Call, words::quoted};

impl Search<'_> {
    /// The loci whose headers come in pairs, from the first that looks like one to the last.
    pub fn pairs(&self) -> Vec<Marker> {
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

    /// A header that has slipped by a column pairs each locus's second allele with the next one's first.
    pub fn check_pairs(&self, pairs: &[Marker]) -> Result<()> {
        let alleles = |column: usize| self.calls(column).filter(|cell| *cell != "0").take(Call::MAX_ALLELES);
        let is_split = |pair: &&Marker| {
            alleles(pair.column + 1).next().is_some()
                && !alleles(pair.column).any(|cell| alleles(pair.column + 1).any(|other| other == cell))
        };
        let mut split = pairs.iter().filter(is_split);
        match split.next().filter(|_| self.table.len() >= 10 && 2 * split.count() >= pairs.len().max(2)) {
            Some(pair) => Err(Error::new(format!(
                "The two columns of {} and of most other loci have no allele in common. Check that each name stands above the first column of its locus.",
                quoted(&pair.name)
            ))),
            None => Ok(()),
        }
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

    /// Pairs columns in order, whatever their headers.
    pub fn pair_up(&self, columns: &[usize]) -> Result<Vec<Marker>> {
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
}

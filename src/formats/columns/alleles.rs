//! From the text of a cell to the names of its alleles.

use crate::formats::is_missing;

/// How a locus is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    /// An allele in its column and one in the next.
    TwoColumns,
    /// Its only allele.
    Haploid,
    /// Both alleles in a cell: `AG`, `A:G`, `120/124`. A lone letter is one allele.
    Joined,
    /// As [`Coding::Joined`], but a lone letter is a homozygote or an IUPAC code for two bases.
    Iupac,
    /// Both alleles in a cell, each in so many digits, with zero for missing.
    Digits(usize),
    /// One allele as a number, with zero for missing.
    HaploidDigits,
    /// Copies of one allele.
    Dosage,
}

/// Where a locus lies in a table.
#[derive(Clone, Debug)]
pub struct Marker {
    pub name: String,
    pub column: usize,
    pub coding: Coding,
}

impl Marker {
    pub fn new(name: &str, column: usize, coding: Coding) -> Self {
        Self { name: name.to_owned(), column, coding }
    }

    pub fn last_column(&self) -> usize {
        self.column + usize::from(self.coding == Coding::TwoColumns)
    }
}

/// The allele that a dosage counts, and the one that it does not.
pub const DOSAGE_ALLELES: [&str; 2] = ["counted", "other"];

/// Whether a cell or allele is certainly missing. `0` and `-` may be alleles, so they are judged
/// later, on the whole file.
pub fn is_no_call(cell: &str, codes: &[String]) -> bool {
    const CODES: [&str; 12] = [
        "N",
        "NN",
        "??",
        "..",
        "unknown",
        "No Call",
        "NoCall",
        "No_Call",
        "missing",
        "Invalid",
        "Undetermined",
        "failed",
    ];
    if is_digits(cell) && codes.is_empty() {
        return false;
    }
    let is_negative = cell.strip_prefix('-').is_some_and(is_digits);
    let is_code = |code: &str| code.eq_ignore_ascii_case(cell);
    (is_missing(cell) && cell != "-")
        || is_negative
        || CODES.into_iter().any(is_code)
        || codes.iter().any(|code| is_code(code))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether an allele is written as bases, an indel, or one of the letters that panels use.
pub fn is_bases(allele: &str) -> bool {
    let is_one_of = |letters: &[u8]| allele.bytes().all(|byte| letters.contains(&byte.to_ascii_uppercase()));
    let is_indel = || ["INS", "DEL"].iter().any(|word| word.eq_ignore_ascii_case(allele));
    !allele.is_empty() && (is_one_of(b"ACGT-*") || (allele.len() == 1 && is_one_of(b"BDIXY")) || is_indel())
}

/// One spelling for each allele: `007`, `7.0` and `7E+00` are `7`, and `a` is `A`.
pub fn standard(allele: &str) -> String {
    let (whole, fraction) = allele.split_once(['.', ',']).unwrap_or((allele, "0"));
    if is_digits(whole) && is_digits(fraction) {
        let whole = &whole[whole.bytes().take(whole.len() - 1).take_while(|&byte| byte == b'0').count()..];
        match fraction.trim_end_matches('0') {
            "" => whole.to_owned(),
            fraction => format!("{whole}.{fraction}"),
        }
    } else if let Some(number) =
        allele.contains('+').then(|| allele.replace(',', ".").parse::<f64>().ok()).flatten()
    {
        number.to_string()
    } else if is_bases(allele) {
        allele.to_ascii_uppercase()
    } else {
        allele.to_owned()
    }
}

/// The two halves of `AG`, `A:G` or `120/124`.
pub fn halves(cell: &str) -> Option<[&str; 2]> {
    let is_half = |half: &str| is_bases(half) || is_no_call(half, &[]);
    if let Some((one, other)) = cell.split_once(['/', ':', '|', ' ']) {
        let halves = [one.trim(), other.trim_start_matches([' ', '/', ':', '|'])];
        let is_size = |half: &str| is_digits(&half.replacen('.', "", 1));
        return halves.iter().all(|half| is_half(half) || is_size(half)).then_some(halves);
    }
    let (one, other) = cell.split_at_checked(1).filter(|_| cell.len() == 2)?;
    [one, other].iter().all(|half| is_half(half) || *half == "0").then_some([one, other])
}

/// The bases that an IUPAC letter stands for, if they are two.
pub fn iupac(cell: &str) -> Option<[&'static str; 2]> {
    let codes = [
        ("R", "A", "G"),
        ("Y", "C", "T"),
        ("S", "C", "G"),
        ("W", "A", "T"),
        ("K", "G", "T"),
        ("M", "A", "C"),
    ];
    codes.into_iter().find(|(code, ..)| code.eq_ignore_ascii_case(cell)).map(|(_, one, other)| [one, other])
}

impl Coding {
    /// A cell's alleles, blank where missing; `None` if the cell is not of this coding.
    pub fn split(self, cell: &str, codes: &[String]) -> Option<[String; 2]> {
        let one_column = !matches!(self, Self::TwoColumns | Self::Haploid);
        let is_zeros = || cell.bytes().all(|byte| byte == b'0') && self != Self::Dosage;
        if is_no_call(cell, codes) || (one_column && (is_zeros() || (cell == "-" && self != Self::Iupac))) {
            return Some(Default::default());
        }
        let halves = match self {
            Self::TwoColumns | Self::Haploid => [cell, ""],
            Self::Joined => {
                halves(cell).or(is_bases(cell).then_some([cell, ""]).filter(|_| cell.len() == 1))?
            }
            Self::Iupac => halves(cell).or(iupac(cell)).or(is_bases(cell).then_some([cell, cell]))?,
            Self::HaploidDigits => [Some(cell).filter(|cell| is_digits(cell))?, ""],
            Self::Digits(width) => {
                let fits = is_digits(cell) && cell.len() <= 2 * width;
                let (one, other) = fits.then(|| cell.split_at(cell.len().saturating_sub(width)))?;
                [one, other].map(|half| half.trim_start_matches('0'))
            }
            Self::Dosage => match standard(cell).as_str() {
                "0" => [DOSAGE_ALLELES[1]; 2],
                "1" => DOSAGE_ALLELES,
                "2" => [DOSAGE_ALLELES[0]; 2],
                "9" => ["", ""],
                _ => return None,
            },
        };
        Some(halves.map(|half| if is_no_call(half, codes) { String::new() } else { standard(half) }))
    }
}

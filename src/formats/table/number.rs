//! Numbers and absent values, as people and spreadsheets write them.

/// Whether a cell says that there is no value: blank, `NA`, `#N/A`, `.` and the like.
pub fn is_missing(cell: &str) -> bool {
    const CODES: [&str; 14] =
        ["", "NA", "N/A", "#N/A", "<NA>", "N.A.", "NaN", "NULL", "None", ".", "?", "-", "–", "—"];
    CODES.iter().any(|code| code.eq_ignore_ascii_case(cell))
}

/// As [`is_missing`], for names: `NAN` or `Na` may be a river.
pub fn is_unnamed(cell: &str) -> bool {
    is_missing(cell) && !["NAN", "Nan", "Na", "NONE"].contains(&cell)
}

/// Whether a cell is a number with either decimal mark.
pub fn is_number(cell: &str) -> bool {
    parse(cell, '.').or_else(|| parse(cell, ',')).is_some()
}

/// The decimal mark, if the cell is a number with only one of them.
pub(super) fn decimal_mark(cell: &str) -> Option<char> {
    match (parse(cell, '.'), parse(cell, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

/// A finite number whose decimal mark is `decimal`; any other mark must group thousands.
pub(super) fn parse(cell: &str, decimal: char) -> Option<f64> {
    let (sign, digits) = match cell.strip_prefix(['-', '−']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, cell.strip_prefix('+').unwrap_or(cell)),
    };
    if !digits.starts_with(|first: char| first.is_ascii_digit() || first == decimal) {
        return None;
    }
    // Most numbers need no rewriting.
    let plain = (decimal == '.' || !digits.contains('.')).then(|| digits.parse::<f64>().ok()).flatten();
    let number = plain.or_else(|| ungrouped(digits, decimal)?.parse().ok());
    number.filter(|number| number.is_finite()).map(|number| sign * number)
}

/// `digits` with a decimal point and no other mark.
fn ungrouped(digits: &str, decimal: char) -> Option<String> {
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let mut groups = whole.split(['.', ',', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
    let mut plain = groups.next()?.to_owned();
    let may_group = (1..=3).contains(&plain.len()) && !plain.starts_with('0');
    for group in groups {
        if !may_group || group.len() != 3 || !group.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        plain.push_str(group);
    }
    if !fraction.is_empty() {
        plain.push('.');
        plain.push_str(fraction);
    }
    Some(plain)
}

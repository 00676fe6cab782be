//! Headers that mark two columns as one locus.

/// The name of the locus, if `first` and `second` head its two columns. `third` is the next header.
pub fn paired<'a>(first: &'a str, second: &str, third: &str) -> Option<&'a str> {
    // readr numbers repeated headers: "L1...5", "L1...6".
    let (first, second) = (without_number(first, "..."), without_number(second, "..."));
    if first.is_empty() {
        return None;
    }
    let ending = second
        .get(..first.len())
        .filter(|start| start.eq_ignore_ascii_case(first))
        .map(|_| &second[first.len()..]);
    let repeats = |ending: &str| {
        let mark = ending.trim_start_matches(['.', '_', '-', ' ', '(']).trim_end_matches(')');
        matches!(mark, "" | "b" | "B") || (matches!(mark, "1" | "2") && ending != "1")
    };
    if is_placeholder(second) || ending.is_some_and(repeats) {
        return Some(first);
    }
    let [(stem, one), (second_stem, other), (third_stem, next)] = [first, second, third].map(split_last);
    let is_pair = matches!((one, other), ('1', '2') | ('a', 'b')) && stem.eq_ignore_ascii_case(second_stem);
    // SNP1, SNP2, SNP3 are three loci.
    let goes_on = third_stem.eq_ignore_ascii_case(stem) && matches!(next, '3' | 'c');
    let name = trim_allele_word(&first[..stem.len()]);
    (is_pair && !goes_on && !name.is_empty()).then_some(name)
}

/// What R, pandas and Excel put in place of a blank header.
pub fn is_placeholder(name: &str) -> bool {
    let is = |start: &str| {
        name.strip_prefix(start).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
    };
    ["", "X", "NA"].contains(&name) || ["...", "X.", "X__", "NA.", "Unnamed: ", "Column"].into_iter().any(is)
}

fn without_number<'a>(name: &'a str, mark: &str) -> &'a str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix(mark).unwrap_or(name)
}

fn split_last(name: &str) -> (&str, char) {
    let mut letters = name.trim_end_matches(')').chars();
    let last = letters.next_back().unwrap_or(' ').to_ascii_lowercase();
    (letters.as_str(), last)
}

/// `Ots3` from `Ots3_`, `Ots3.A` or `Ots3 allele `.
fn trim_allele_word(stem: &str) -> &str {
    const MARKS: [char; 5] = ['.', '_', '-', ' ', '('];
    let trimmed = stem.trim_end_matches(MARKS);
    match trimmed.rsplit_once(MARKS) {
        Some((name, word))
            if word.eq_ignore_ascii_case("allele") || (word.eq_ignore_ascii_case("a") && trimmed == stem) =>
        {
            name.trim_end_matches(MARKS)
        }
        _ => trimmed,
    }
}

#[cfg(test)]
mod tests {
    use super::paired;

    #[test]
    fn second_headers_in_every_style() {
        for second in ["", "Ots3", "ots3", "Ots3.1", "Ots3_1", "Ots3_2", "Ots3b", "...6", "X.4", "Unnamed: 6"]
        {
            assert_eq!(paired("Ots3", second, "Ots4"), Some("Ots3"), "{second}");
        }
        for (first, second) in [
            ("Ots3_1", "Ots3_2"),
            ("Ots3a", "Ots3b"),
            ("Ots3.A1", "Ots3.A2"),
            ("Ots3 (1)", "Ots3 (2)"),
            ("Ots3...5", "Ots3...6"),
        ] {
            assert_eq!(paired(first, second, ""), Some("Ots3"), "{first}");
        }
    }

    #[test]
    fn a_numbered_series_is_no_pair() {
        assert_eq!(paired("SNP1", "SNP2", "SNP3"), None);
        assert_eq!(paired("SNP1", "SNP11", ""), None);
    }
}

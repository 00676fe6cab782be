//! Counts and lists of users' names, as sentences write them.

/// A count with its thousands marked: `7,301`.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// A count and its noun: `1 locus`, `1,200 loci`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// Text from a file in quotation marks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The first few of some names: `"a", "b" and 3 more`.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    list(&mut names.into_iter().map(|name| quoted(name.as_ref())), 5, "and")
}

/// As [`listed`], without quotation marks.
///
/// ```
/// assert_eq!(riffle::words::joined(&["A", "B", "C"]), "A, B and C");
/// ```
pub fn joined(names: &[impl AsRef<str>]) -> String {
    list(&mut names.iter().map(|name| name.as_ref().to_owned()), 5, "and")
}

/// Names to choose among: `"a", "b" or "c"`.
pub fn choices<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    list(&mut names.into_iter().map(|name| quoted(name.as_ref())), 20, "or")
}

fn list(names: &mut dyn Iterator<Item = String>, most: usize, conjunction: &str) -> String {
    let mut shown: Vec<String> = names.take(most + 1).collect();
    if let more @ 1.. = names.count() {
        shown[most] = format!("{} more", grouped(more + 1));
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {conjunction} {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

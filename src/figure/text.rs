//! Fitting text without a browser to measure it, so that figures are the same in Node and workers.

/// Every face here is about as wide as Helvetica.
pub(super) const FONT: &str =
    "-apple-system, BlinkMacSystemFont, Segoe UI, Roboto, Helvetica, Arial, sans-serif";

/// The size of all text but an export's title, in pixels.
pub(super) const SIZE: f64 = 12.5;

/// The distance between lines.
pub(super) const LEADING: f64 = 16.0;

/// A slight overestimate of the width of `text` at [`SIZE`].
pub(super) fn width(text: &str) -> f64 {
    let ems = text.chars().map(|letter| match letter {
        'i' | 'j' | 'l' | '\'' | '|' => 0.25,
        ' ' | '.' | ',' | ':' | ';' | 'f' | 't' | 'I' | '/' | '!' => 0.3,
        'r' | '(' | ')' | '-' => 0.36,
        'm' | 'M' | 'W' | '%' | '…' => 0.9,
        'w' | 'A'..='Z' => 0.72,
        '\u{2e80}'.. => 1.0,
        _ => 0.575,
    });
    SIZE * ems.sum::<f64>()
}

/// The width of the widest of `texts`.
pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f64 {
    texts.into_iter().map(|text| width(text)).fold(0.0, f64::max)
}

/// `text`, less its middle if it is wider than `room`: names tend to differ at their ends.
pub(super) fn shorten(text: &str, room: f64) -> String {
    if width(text) <= room + 0.01 {
        return text.to_owned();
    }
    let letters: Vec<char> = text.chars().collect();
    let keeping = |kept: usize| -> String {
        letters[..kept - kept / 3].iter().chain(&['…']).chain(&letters[letters.len() - kept / 3..]).collect()
    };
    (1..letters.len().min(200)).rev().map(keeping).find(|short| width(short) <= room).unwrap_or_default()
}

/// `text` broken at spaces and hyphens into at most `most` lines no wider than `room`.
pub(super) fn wrap(text: &str, room: f64, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (part, word) in text.split_whitespace().flat_map(|word| word.split_inclusive('-').enumerate()) {
        let space = if part == 0 { " " } else { "" };
        let is_last = lines.len() >= most;
        match lines.last_mut() {
            Some(line) if is_last || width(line) + width(space) + width(word) <= room + 0.01 => {
                line.push_str(space);
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| shorten(line, room)).collect()
}

//! From a file's bytes to its text.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use super::limits;
use crate::{Error, Result};

/// The text of a file, unpacked and decoded, with every line ending in LF or CRLF. A workbook gives
/// its sheet named `sheet` (if that is empty, its only sheet of data) as tab-separated text.
pub fn decode<'a>(bytes: &'a [u8], sheet: &str) -> Result<Cow<'a, str>> {
    limits::check_bytes(bytes.len())?;
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] => workbook(bytes, sheet)?.into(),
        [0x1f, 0x8b, ..] => into_characters(unpack(bytes)?)?.into(),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Error::new(
                "This is an old or password-protected workbook. Save it as .xlsx or CSV.",
            ));
        }
        _ => characters(bytes)?,
    };
    limits::check_bytes(text.len())?;
    if text.trim_start().is_empty() {
        return Err(Error::new("The file is empty."));
    }
    let has_bare_return = check_lines(text.as_bytes())?;
    Ok(if has_bare_return { without_bare_returns(text.into_owned()).into() } else { text })
}

/// Refuses lines that are too many, too long or not text, and says whether any ends in CR alone.
fn check_lines(text: &[u8]) -> Result<bool> {
    let (mut start, mut lines, mut has_bare_return) = (0, 0, false);
    for end in memchr::memchr3_iter(0, b'\r', b'\n', text).chain([text.len()]) {
        match text[end..] {
            [0, ..] => {
                return Err(Error::new(
                    "This is not a text file or an .xlsx workbook. Save it as CSV, in UTF-8.",
                ));
            }
            [b'\r', b'\n', ..] => continue,
            [b'\r', ..] => has_bare_return = true,
            _ => {}
        }
        limits::LINES.check(lines)?;
        limits::LINE_MEGABYTES.check((end - start).div_ceil(1_000_000))?;
        (start, lines) = (end, lines + 1);
    }
    Ok(has_bare_return)
}

fn without_bare_returns(text: String) -> String {
    let mut bytes = text.into_bytes();
    for place in 0..bytes.len() {
        if bytes[place] == b'\r' && bytes.get(place + 1) != Some(&b'\n') {
            bytes[place] = b'\n';
        }
    }
    String::from_utf8(bytes).unwrap_or_default()
}

/// The start of a text file, which is quick to get however large the file is.
pub fn opening(bytes: &[u8]) -> Result<String> {
    const MOST: usize = 1 << 18;
    let mut start = Vec::new();
    match bytes {
        [0x1f, 0x8b, ..] => _ = inflate(bytes, MOST, &mut start)?,
        _ => start.extend(&bytes[..bytes.len().min(MOST)]),
    }
    if start.len() == MOST {
        // A letter of several bytes may have been cut.
        start.truncate(start.iter().rposition(u8::is_ascii).unwrap_or(0));
    }
    Ok(without_bare_returns(into_characters(start)?))
}

/// The names of a workbook's sheets; none for any other file.
pub fn sheets(bytes: &[u8]) -> Vec<String> {
    match bytes {
        #[cfg(feature = "heavy-readers")]
        [b'P', b'K', 3, 4, ..] => super::workbook::sheet_names(bytes).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// The lines, trimmed, each with its number counted from one.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    (1..).zip(ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim()))
}

/// The [`lines`] that hold more than separators.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_content = |letter: char| !letter.is_whitespace() && !matches!(letter, ',' | ';' | '"');
    lines(text).filter(move |(_, line)| line.contains(is_content))
}

/// A gzip file's content. A page never gets memory back, so its size is found first.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    let too_many = limits::MEGABYTES.most * 1_000_000 + 1;
    // The last bytes state it, unless the file is cut short or was written by bgzip.
    let size = match bytes.last_chunk().map_or(0, |&size| u32::from_le_bytes(size) as usize) {
        stated if (bytes.len()..too_many).contains(&stated) => stated,
        _ => inflate(bytes, too_many, &mut io::sink())?,
    };
    limits::check_bytes(size)?;
    let mut unpacked = Vec::with_capacity(size);
    limits::check_bytes(inflate(bytes, too_many, &mut unpacked)?)?;
    Ok(unpacked)
}

/// Writes at most `most` bytes of a gzip file's content, and counts them.
fn inflate(bytes: &[u8], most: usize, content: &mut dyn io::Write) -> Result<usize> {
    if !READS_ALL {
        return Err(left_out("gzip"));
    }
    let written = io::copy(&mut flate2::bufread::MultiGzDecoder::new(bytes).take(most as u64), content);
    written.map(|bytes| bytes as usize).map_err(|_| Error::new("The gzip file is damaged or cut short."))
}

/// As [`characters`], without a copy of bytes that are text already.
fn into_characters(mut bytes: Vec<u8>) -> Result<String> {
    let length = match characters(&bytes)? {
        Cow::Owned(text) => return Ok(text),
        Cow::Borrowed(text) => text.len(),
    };
    bytes.drain(..bytes.len() - length);
    Ok(String::from_utf8(bytes).unwrap_or_default())
}

#[cfg(feature = "heavy-readers")]
use super::workbook::sheet_text as workbook;

#[cfg(feature = "heavy-readers")]
fn characters(bytes: &[u8]) -> Result<Cow<'_, str>> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    // The detector skips leading ASCII at once but is slow on the rest, so it gets a sample.
    let sample = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + 50_000);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample], sample == bytes.len());
    Ok(detector.guess(None, Utf8Detection::Allow).decode(bytes).0)
}

#[cfg(not(feature = "heavy-readers"))]
fn characters(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = str::from_utf8(bytes).map_err(|_| left_out("text that is not UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').into())
}

#[cfg(not(feature = "heavy-readers"))]
fn workbook(_: &[u8], _: &str) -> Result<String> {
    Err(left_out("workbooks"))
}

/// Whether this build has every reader. riffle.js has only those for UTF-8 tables and Genepop.
pub const READS_ALL: bool = cfg!(feature = "heavy-readers");

/// The refusal of a file whose reader this build lacks.
pub fn left_out(what: &str) -> Error {
    Error::new(format!(
        "To stay small, riffle.js leaves out the reader for {what}. The full Riffle site and riffle.html read this file."
    ))
}

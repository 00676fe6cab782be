//! From a file's bytes to its text.

use std::{borrow::Cow, io::Read};

use super::limits;
use crate::{Error, Result};

/// The text of a file, unpacked and decoded, with every line ending in LF or CRLF. A workbook gives
/// its sheet named `sheet` (if that is empty, its only sheet of data) as tab-separated text.
pub fn decode<'a>(bytes: &'a [u8], sheet: &str) -> Result<Cow<'a, str>> {
    limits::check_bytes(bytes.len())?;
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] => workbook(bytes, sheet)?.into(),
        [0x1f, 0x8b, ..] => characters(&unpack(bytes)?)?.into_owned().into(),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Error::new(
                "This is an old or password-protected workbook. Save it as .xlsx or CSV.",
            ));
        }
        _ => characters(bytes)?,
    };
    if text.contains('\0') {
        return Err(Error::new("This is not a text file or an .xlsx workbook. Save it as CSV, in UTF-8."));
    }
    if text.trim_start().is_empty() {
        return Err(Error::new("The file is empty."));
    }
    let has_bare_return = text.split('\r').skip(1).any(|rest| !rest.starts_with('\n'));
    Ok(if has_bare_return { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

/// The names of a workbook's sheets; none for any other file.
pub fn sheets(bytes: &[u8]) -> Vec<String> {
    match bytes {
        #[cfg(feature = "heavy-readers")]
        [b'P', b'K', 3, 4, ..] => super::workbook::sheet_names(bytes).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// The lines that hold more than separators, trimmed, each with its number counted from one.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_filled =
        |line: &str| line.contains(|letter: char| !letter.is_whitespace() && !",;\"".contains(letter));
    (1..).zip(text.lines().map(str::trim)).filter(move |(_, line)| is_filled(line))
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    if !READS_ALL {
        return Err(left_out("gzip"));
    }
    let mut unpacked = Vec::new();
    flate2::bufread::MultiGzDecoder::new(bytes)
        .take(limits::MEGABYTES.most as u64 * 1_000_000 + 1)
        .read_to_end(&mut unpacked)
        .map_err(|_| Error::new("The gzip file is damaged or cut short."))?;
    limits::check_bytes(unpacked.len())?;
    Ok(unpacked)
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

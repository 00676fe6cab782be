//! Unpacks the zip of hand-ins that a learning management system gives a teacher.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::{Error, Result, words::grouped};

/// The most files and folders in a zip.
pub const MOST_ENTRIES: usize = 10_000;
/// The most bytes unpacked from a zip.
pub const MOST_UNPACKED: usize = 100_000_000;

/// A file's path in its zip, and its bytes or why they cannot be had.
pub type Entry = (String, Result<Vec<u8>>);

/// The files of a zip. One that is damaged, or longer than `most_each` bytes, spoils only itself.
pub fn unzip(bytes: &[u8], most_each: usize) -> Result<Vec<Entry>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| Error::new("The zip file is damaged or cut short."))?;
    if archive.len() > MOST_ENTRIES {
        return Err(Error::new(format!("The zip holds more than {} files.", grouped(MOST_ENTRIES))));
    }
    let (mut entries, mut unpacked) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let path = archive.name_for_index(index).and_then(|path| path.ok()).unwrap_or_default().into_owned();
        // Folders, and the hidden files that macOS adds.
        if path.rsplit('/').next().is_none_or(|name| name.is_empty() || name.starts_with('.')) {
            continue;
        }
        let mut content = Vec::new();
        let outcome = read(&mut archive, index, most_each, &mut content);
        unpacked += content.len();
        if unpacked > MOST_UNPACKED {
            return Err(Error::new(format!(
                "The zip unpacks to more than {} MB.",
                MOST_UNPACKED / 1_000_000
            )));
        }
        entries.push((path, outcome.map(|()| content)));
    }
    Ok(entries)
}

fn read(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
    most: usize,
    into: &mut Vec<u8>,
) -> Result<()> {
    let damaged = || Error::new("It is damaged or needs a password.");
    let file = archive.by_index(index).map_err(|_| damaged())?;
    let size = file.size();
    if size > most as u64 {
        return Err(Error::new(format!("It is over the limit of {} MB.", most as f64 / 1e6)));
    }
    // The stated size may be a lie.
    match file.take(size + 1).read_to_end(into) {
        Ok(length) if length as u64 == size => Ok(()),
        _ => Err(damaged()),
    }
}

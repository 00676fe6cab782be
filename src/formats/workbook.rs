//! Excel workbooks. A sheet becomes tab-separated text, so every text reader also reads workbooks.

use std::{fmt::Write, io::Cursor};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{NameIndex, limits};
use crate::{
    Error, Result,
    words::{choices, quoted},
};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheet named `sheet` or, if that is empty, the only one that holds a table.
pub fn sheet_text(bytes: &[u8], sheet: &str) -> Result<String> {
    let mut workbook = open(bytes)?;
    if !sheet.is_empty() {
        let names = workbook.sheet_names();
        let place = NameIndex::new(&names).find(sheet).ok_or_else(|| {
            let (sheet, names) = (quoted(sheet), choices(&names));
            Error::new(format!("The workbook has no sheet {sheet}. Set `sheet` to {names}.")).at("sheet")
        })?;
        return text_of(&mut workbook, &names[place], usize::MAX);
    }
    let mut tables = Vec::new();
    let mut notes = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let top = text_of(&mut workbook, &sheet.name, 200)?;
            match top.lines().filter(|line| line.trim().contains('\t')).count() {
                2.. => tables.push(sheet.name),
                _ if !top.trim().is_empty() => notes.push(sheet.name),
                _ => {}
            }
        }
    }
    match if tables.is_empty() { &notes[..] } else { &tables[..] } {
        [] => Err(Error::new("The workbook is empty.")),
        [only] => text_of(&mut workbook, only, usize::MAX),
        several => Err(Error::new(format!(
            "The workbook has several sheets of data. Set `sheet` to {}.",
            choices(several)
        ))
        .at("sheet")),
    }
}

/// In the order of the workbook.
pub fn sheet_names(bytes: &[u8]) -> Result<Vec<String>> {
    Ok(open(bytes)?.sheet_names())
}

fn open(bytes: &[u8]) -> Result<Workbook<'_>> {
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    limits::check_bytes(archive.decompressed_size().unwrap_or(0).try_into().unwrap_or(usize::MAX))?;
    Workbook::new(Cursor::new(bytes)).map_err(damaged)
}

/// Row n of the sheet is line n of the text, and all lines that are not empty have as many cells as the widest.
fn text_of(workbook: &mut Workbook, name: &str, most_rows: usize) -> Result<String> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut lines: Vec<(String, u32)> = Vec::new();
    let (mut size, mut width, mut filled) = (0, 0, 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        if matches!(cell.get_value(), DataRef::Empty) {
            continue;
        }
        let (row, column) = cell.get_position();
        limits::ROWS.check(row as usize)?;
        limits::COLUMNS.check(column as usize)?;
        lines.resize(lines.len().max(row as usize + 1), Default::default());
        let (line, tabs) = &mut lines[row as usize];
        filled += usize::from(line.is_empty());
        if filled > most_rows {
            break;
        }
        if column < *tabs {
            return Err(damaged("its cells are out of order"));
        }
        size -= line.len();
        line.extend(std::iter::repeat_n('\t', (column - *tabs) as usize));
        write_cell(line, cell.get_value());
        size += line.len();
        (*tabs, width) = (column, width.max(column));
        limits::check_bytes(size)?;
        limits::CELLS.check(filled.saturating_mul(width as usize))?;
    }
    let mut text = String::new();
    for (line, tabs) in lines {
        text.push_str(&line);
        text.extend(std::iter::repeat_n('\t', if line.is_empty() { 0 } else { (width - tabs) as usize }));
        text.push('\n');
    }
    Ok(text)
}

fn write_cell(line: &mut String, value: &DataRef) {
    let mut text = |text: &str| {
        let text = text.replace(['\t', '\r', '\n'], " ");
        if text.starts_with('"') {
            write!(line, "\"{}\"", text.replace('"', "\"\""))
        } else {
            line.write_str(&text)
        }
    };
    // Writing to a String cannot fail.
    let _ = match value {
        DataRef::SharedString(value) => text(value),
        DataRef::String(value) | DataRef::DateTimeIso(value) | DataRef::DurationIso(value) => text(value),
        DataRef::Int(number) => write!(line, "{number}"),
        // Alleles are whole, and much quicker to write so.
        DataRef::Float(number) if f64::from(*number as u32) == *number => write!(line, "{}", *number as u32),
        DataRef::Float(number) => write!(line, "{number}"),
        DataRef::Bool(truth) => line.write_str(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(time) if time.is_duration() || !(1.0..3e6).contains(&time.as_f64()) => {
            let seconds = (time.as_f64() * 86_400.0).round() as u64;
            write!(line, "{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        }
        DataRef::DateTime(date) => match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => write!(line, "{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                write!(line, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        DataRef::Error(error) => write!(line, "{error}"),
        DataRef::Empty => Ok(()),
    };
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "This is not a readable .xlsx workbook ({cause}). If it is a zip archive, unpack it first."
    ))
}

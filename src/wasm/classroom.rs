//! What the classroom pages need of Rust: a zip's files, a file's text, and the gradebook as a table.

use js_sys::Array;
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;

use super::{report::PackedTable, to_js};
use crate::{
    classroom,
    figure::Format,
    formats::text,
    views::{Cell, Table},
};

/// Each file of a zip as `[path, bytes]`, or `[path, why not]`.
#[wasm_bindgen]
pub fn unzip(bytes: &[u8], most_each: usize) -> Result<Vec<Array>, JsError> {
    let entries = classroom::unzip(bytes, most_each)?.into_iter().map(|(path, content)| {
        let content = content.map_or_else(|error| error.message.into(), |bytes| to_js(&ByteBuf::from(bytes)));
        Array::of2(&path.into(), &content)
    });
    Ok(entries.collect())
}

/// The text of a file, however it was saved.
#[wasm_bindgen(js_name = fileText)]
pub fn file_text(bytes: &[u8]) -> Result<String, JsError> {
    Ok(text::decode(bytes, "")?.into_owned())
}

/// Rows of texts and numbers, as a table that the page can show and save like a view's.
#[wasm_bindgen(js_name = packTable)]
pub fn pack_table(name: &str, title: &str, columns: Vec<String>, rows: Vec<Array>) -> JsValue {
    let columns: Vec<_> = columns.iter().map(String::as_str).collect();
    let mut table = Table::new(name, title, &columns).open().format(&columns, Format::Fixed(1));
    for row in rows {
        let values: Vec<_> = row.iter().map(|value| (value.as_string(), value.as_f64())).collect();
        let cells = values.iter().map(|(text, number)| text.as_ref().map_or(Cell::from(*number), Cell::from));
        table.push(&cells.collect::<Vec<_>>());
    }
    to_js(&PackedTable::from(table))
}

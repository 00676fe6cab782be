//! Figures and tables leave their worker as bytes, which can be handed over without a copy.

use std::io::{BufWriter, Write};

use js_sys::Uint8Array;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

/// The bytes of a value, in JavaScript's memory. A table can be too large to hold twice in this one.
#[derive(Serialize)]
pub struct Packed(#[serde(with = "serde_wasm_bindgen::preserve")] Uint8Array);

/// Counts bytes, and stores them if it has an array.
struct Filling(Option<Uint8Array>, u32);

impl Write for Filling {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let start = self.1;
        self.1 += bytes.len() as u32;
        self.0.iter().for_each(|array| array.subarray(start, self.1).copy_from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn pack(value: &impl Serialize) -> Packed {
    let fill = |array| {
        postcard::to_io(value, BufWriter::with_capacity(1 << 16, Filling(array, 0)))
            .unwrap_throw()
            .get_ref()
            .1
    };
    let array = Uint8Array::new_with_length(fill(None));
    fill(Some(array.clone()));
    Packed(array)
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).unwrap_throw()
}

//! The steps of the build that need Rust.
//!
//! - `xtask bind INPUT.wasm FOLDER` writes the JavaScript bindings. Unlike an installed
//!   wasm-bindgen, it always matches the version in Cargo.lock.
//! - `xtask xz INPUT OUTPUT` compresses a file.

use std::{error::Error, fs, io::Write};

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn bind(input: &str, folder: &str) -> Result<(), Box<dyn Error>> {
    let keep_names = std::env::var_os("RIFFLE_PROFILE").is_some();
    Bindgen::new()
        .input_path(input)
        .web(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}

fn xz(input: &str, output: &str) -> Result<(), Box<dyn Error>> {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    // The browser has to allocate the dictionary, so it is no larger than the wasm needs.
    options.lzma_options.dict_size = 1 << 22;
    // Code has no alignment to exploit, and the byte before says most about the next.
    (options.lzma_options.lc, options.lzma_options.pb) = (4, 0);
    options.lzma_options.nice_len = 96;
    options.lzma_options.depth_limit = 512;
    let mut writer = XzWriter::new(fs::File::create(output)?, options)?;
    writer.write_all(&fs::read(input)?)?;
    writer.finish()?;
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [step, input, output] if step == "bind" => bind(input, output),
        [step, input, output] if step == "xz" => xz(input, output),
        _ => Err("usage: xtask (bind | xz) INPUT OUTPUT".into()),
    }
}

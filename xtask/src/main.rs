//! Writes the JavaScript bindings of a wasm file: `xtask INPUT.wasm OUTPUT_FOLDER`.
//! Unlike an installed wasm-bindgen, this always matches the version in Cargo.lock.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, input, output] = &arguments[..] else {
        return Err("usage: xtask INPUT.wasm OUTPUT_FOLDER".into());
    };
    let keep_names = std::env::var_os("RIFFLE_PROFILE").is_some();
    Bindgen::new()
        .input_path(input)
        .web(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .remove_name_section(!keep_names)
        .remove_producers_section(true)
        .generate(output)?;
    Ok(())
}

//! The only code that knows JavaScript exists. `www/engine/types.ts` describes what crosses over.

#[cfg(feature = "heavy-readers")]
mod classroom;
mod drawing;
mod job;
mod packing;
mod report;
mod table;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::views;

/// Smaller and faster than the default, which shows in simulations that allocate for each replicate.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[cfg(feature = "heavy-readers")]
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(message: &str);
}

/// A panic is a bug of ours, and its message the way to find it. riffle.js has no room for that.
#[cfg(feature = "heavy-readers")]
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true)).unwrap_throw()
}

/// The declarations of every lab and view, which the build writes into each bundle.
#[cfg(feature = "heavy-readers")]
#[wasm_bindgen]
pub fn labs() -> JsValue {
    to_js(&views::LABS)
}

/// The items of a list parameter.
#[wasm_bindgen(js_name = splitList)]
pub fn split_list(text: &str) -> Vec<String> {
    views::split_list(text)
}

/// The text of a list parameter.
#[wasm_bindgen(js_name = joinList)]
pub fn join_list(items: Vec<String>) -> String {
    views::join_list(&items)
}

/// A seed that has not been seen before.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> u32 {
    getrandom::u32().unwrap_throw() % 100_000
}

//! One form for letters that Unicode can write in two: macOS saves `ô` as `o` and an accent.

use std::borrow::Cow;

/// `name` in Normalization Form C.
#[inline]
pub fn composed(name: &str) -> Cow<'_, str> {
    // The UTF-8 of U+0300, below which nothing combines or has a second form, starts with this byte.
    if name.bytes().all(|byte| byte < 0xcc) { name.into() } else { compose(name).into() }
}

#[cfg(not(target_arch = "wasm32"))]
fn compose(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name).collect()
}

/// The host has Unicode's tables, which are too large for riffle.js to carry.
#[cfg(target_arch = "wasm32")]
fn compose(name: &str) -> String {
    js_sys::JsString::from(name).normalize("NFC").into()
}

//! Coverage-guided fuzzing of the reader that the variable `READER` names.

#![no_main]

mod readers;

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};
use readers::{READERS, Reader};

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    let found = READERS.iter().find(|(own, _)| *own == name);
    found.unwrap_or_else(|| panic!("Set READER to one of {:?}.", READERS.map(|(name, _)| name))).1
});

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if READER(&readers::Input::new(bytes)) { Corpus::Keep } else { Corpus::Reject }
});

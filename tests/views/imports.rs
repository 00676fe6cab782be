//! Imports point one way, as docs/architecture.md says.

use std::{fs, path::Path};

/// A module may use those of earlier layers. The estimators, readers and figures of the third keep apart.
const LAYERS: [&[&str]; 6] = [
    &["error", "stats", "words", "work"],
    &["genetics"],
    &["assignment", "figure", "formats", "hybrids", "kinship", "selection"],
    &["mixture"],
    &["classroom", "views"],
    &["lib", "wasm"],
];

fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path)
            .unwrap()
            .lines()
            .map(|line| line.split("//").next().unwrap().to_owned() + "\n")
            .collect(),
    }
}

#[test]
fn no_module_uses_one_above_it_or_beside_it() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let (name, code) = (path.file_stem().unwrap().to_str().unwrap(), code(&path));
        let layer = LAYERS.iter().position(|layer| layer.contains(&name)).expect(name);
        let beside = if layer == 2 { LAYERS[2] } else { &[] };
        for other in LAYERS[layer + 1..].concat().iter().chain(beside).filter(|&&other| other != name) {
            // A long list has each module at the start of a line.
            let listed = |list: &str| {
                list.contains(&format!("\n    {other}::"))
                    || (!list.contains('\n') && list.contains(&format!("{other}::")))
            };
            let mut lists = code.split("use crate::{").skip(1).map(|rest| rest.split(';').next().unwrap());
            assert!(!code.contains(&format!("crate::{other}")) && !lists.any(listed), "{name} uses {other}");
        }
    }
}

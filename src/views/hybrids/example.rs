//! Simulated files: two farmed strains, three wild rivers, and a catch with escapees and their offspring.

use crate::{
    formats::{Format, GenotypeFile, Locus, write},
    genetics::{Genotypes, Panel, simulate},
    hybrids::{ByClass, trial::breed},
    stats::random::stream,
    views::{Example, File},
};

/// Each population, its unit, and how far it has drifted from the wild stock or the farmed one.
const POPULATIONS: [(&str, &str, f64); 5] = [
    ("Farm A", "farmed", 0.01),
    ("Farm B", "farmed", 0.01),
    ("Alder", "wild", 0.015),
    ("Birch", "wild", 0.03),
    ("Cedar", "wild", 0.005),
];
const LOCI: usize = 400;
const REFERENCES: usize = 48;
const FST_OF_FARMING: f64 = 0.14;
/// Escapees, wild fish, F1s, F2s and the two backcrosses.
const CATCH: ByClass<usize> = [14, 84, 16, 6, 4, 16];

fn file(has_catch: bool) -> File {
    let (panel, random) = (Panel::uniform(LOCI, 2), &mut stream(7, &[]));
    let wild = simulate::ancestral_frequencies(random, &panel);
    let farmed = simulate::drift(random, &panel, &wild, FST_OF_FARMING);
    let mut file =
        GenotypeFile::new(Format::TwoColumn, Locus::numbered(&panel), Genotypes::new(LOCI), Vec::new());
    let mut spawners = Vec::new();
    for (name, unit, fst) in POPULATIONS {
        let frequencies = simulate::drift(random, &panel, if unit == "wild" { &wild } else { &farmed }, fst);
        let [references, others] =
            [(); 2].map(|()| simulate::unrelated(random, &panel, &frequencies, REFERENCES));
        file.add_population(name, &references, false).iter_mut().for_each(|fish| fish.unit = unit.to_owned());
        spawners.push(others);
    }
    if has_catch {
        let catch = breed(random, &[spawners[0].clone(), spawners[2].clone()], CATCH);
        file.add_population("Catch", &catch, true);
        // An escapee that was netted with the wild references.
        file.genotypes.fish_mut(2 * REFERENCES + 16).copy_from_slice(spawners[1].fish(0));
    }
    File::new(if has_catch { "salmon.csv" } else { "references.csv" }, write::rubias(&file))
}

pub fn catch() -> Example {
    vec![("genotypes", file(true).into())]
}

pub fn references() -> Example {
    vec![("references", file(false).into())]
}

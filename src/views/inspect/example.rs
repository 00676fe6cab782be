//! A simulated file with the blemishes that real ones have.

use rand::RngExt;

use crate::{
    formats::{Format, GenotypeFile, Locus, write},
    genetics::{Call, Genotypes, Panel, simulate},
    stats::random::stream,
    views::{Example, File},
};

/// Each sample's name, reporting unit and size. The last is a mixture.
const SAMPLES: [(&str, &str, usize); 7] = [
    ("Alder Creek", "North coast", 48),
    ("Birch River", "North coast", 61),
    ("Cedar Brook", "North coast", 9),
    ("Dogwood Run", "South coast", 55),
    ("Elm Fork", "South coast", 37),
    ("Fir Lake", "Interior", 44),
    ("Estuary catch", "", 80),
];

pub fn files() -> Example {
    let (random, panel) = (&mut stream(1, &[]), Panel::uniform(48, 2));
    let ancestral = simulate::ancestral_frequencies(random, &panel);
    let mut loci = Locus::numbered(&panel);
    for (index, locus) in loci.iter_mut().enumerate() {
        locus.alleles = [["A", "G"], ["C", "T"], ["A", "C"]][index % 3].map(String::from).into();
    }
    let mut file = GenotypeFile::new(Format::TwoColumn, loci, Genotypes::new(panel.loci()), Vec::new());
    for (name, unit, size) in SAMPLES {
        let frequencies = simulate::drift(random, &panel, &ancestral, 0.05);
        let added = file.add_population(
            name,
            &simulate::unrelated(random, &panel, &frequencies, size),
            unit.is_empty(),
        );
        added.iter_mut().for_each(|fish| fish.unit = unit.to_owned());
    }
    for fish in 0..file.fish.len() {
        let degraded = if fish == 70 {
            1.0
        } else if fish % 41 == 17 {
            random.random_range(0.3..0.8)
        } else {
            0.015
        };
        for (locus, call) in file.genotypes.fish_mut(fish).iter_mut().enumerate() {
            if random.random_bool(degraded) || (locus % 23 == 4 && random.random_bool(0.35)) {
                *call = Call::MISSING;
            }
        }
    }
    vec![("file", File::new("simulated-genotypes.csv", write::rubias(&file)).into())]
}

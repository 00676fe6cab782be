//! Simulated files to try the view on: six creeks, two of them sisters, and two months' catches.

use crate::{
    formats::{Format, GenotypeFile, Locus, write},
    genetics::{Genotypes, Panel, simulate},
    stats::random::stream,
    views::{Example, File},
};

const MONTHS: [&str; 2] = ["June", "July"];
/// Each creek's name, its river, its drift from the river, its baseline fish and its fish in each
/// month's catch. The last is not in the baseline.
const CREEKS: [(&str, &str, f64, usize, [usize; 2]); 7] = [
    ("Alder", "North River", 0.002, 100, [150, 50]),
    ("Birch", "North River", 0.002, 100, [20, 20]),
    ("Cedar", "Middle River", 0.05, 100, [60, 40]),
    ("Dogwood", "Middle River", 0.05, 100, [25, 30]),
    ("Elder", "South River", 0.05, 100, [15, 50]),
    ("Fir", "South River", 0.05, 100, [28, 108]),
    ("Unsampled", "Far River", 0.3, 0, [2, 2]),
];
const LOCI: usize = 96;
const FST_OF_RIVERS: f64 = 0.04;

pub fn files() -> Example {
    let (panel, random) = (Panel::uniform(LOCI, 2), &mut stream(1, &[]));
    let ancestral = simulate::ancestral_frequencies(random, &panel);
    let rivers = [(); 4].map(|()| simulate::drift(random, &panel, &ancestral, FST_OF_RIVERS));
    let mut baseline =
        GenotypeFile::new(Format::TwoColumn, Locus::numbered(&panel), Genotypes::new(LOCI), Vec::new());
    let mut catch = baseline.clone();
    for (index, (creek, river, fst, sampled, caught)) in CREEKS.into_iter().enumerate() {
        let frequencies = simulate::drift(random, &panel, &rivers[index / 2], fst);
        let mut draw = |fish| simulate::unrelated(random, &panel, &frequencies, fish);
        baseline
            .add_population(creek, &draw(sampled), false)
            .iter_mut()
            .for_each(|fish| fish.unit = river.into());
        for (month, caught) in MONTHS.into_iter().zip(caught) {
            let fish = catch.add_population(&format!("{month}_from_{creek}"), &draw(caught), true);
            fish.iter_mut().for_each(|fish| fish.population = month.into());
        }
    }
    vec![
        ("baseline", File::new("simulated-creeks.csv", write::rubias(&baseline)).into()),
        ("mixture", File::new("simulated-catches.csv", write::rubias(&catch)).into()),
    ]
}

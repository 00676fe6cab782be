//! Simulated files to try the views on: juveniles netted in six creeks, and a catch at sea.

use crate::{
    formats::{Format, GenotypeFile, Locus, write},
    genetics::{Call, Design, Genotypes, Panel, simulate},
    stats::random::stream,
    views::{Example, File},
};

/// Each creek's name, its river, its families and their size, and its fish in the catch. The last
/// is not in the baseline.
const CREEKS: [(&str, &str, usize, usize, usize); 7] = [
    ("Alder", "North River", 40, 1, 70),
    ("Birch", "North River", 8, 5, 30),
    ("Cedar", "Middle River", 4, 10, 45),
    ("Dogwood", "Middle River", 20, 2, 15),
    ("Elder", "South River", 5, 8, 10),
    ("Fir", "South River", 10, 4, 40),
    ("Unsampled", "Far River", 0, 1, 28),
];
const LOCI: usize = 96;
const FST_OF_RIVERS: f64 = 0.03;
const FST_OF_CREEKS: f64 = 0.025;

pub fn baseline() -> Example {
    with_mixture().into_iter().take(1).collect()
}

pub fn with_mixture() -> Example {
    let (panel, random) = (Panel::uniform(LOCI, 2), &mut stream(1, &[]));
    let ancestral = simulate::ancestral_frequencies(random, &panel);
    let mut baseline =
        GenotypeFile::new(Format::TwoColumn, Locus::numbered(&panel), Genotypes::new(LOCI), Vec::new());
    let mut catch = baseline.clone();
    let mut river = Vec::new();
    for (index, (creek, unit, families, size, caught)) in CREEKS.into_iter().enumerate() {
        if index % 2 == 0 {
            river = simulate::drift(
                random,
                &panel,
                &ancestral,
                FST_OF_RIVERS * if families == 0 { 3.0 } else { 1.0 },
            );
        }
        let frequencies = simulate::drift(random, &panel, &river, FST_OF_CREEKS);
        let sample = simulate::families(random, &panel, &frequencies, &Design::equal(families, size));
        for (number, fish) in baseline.add_population(creek, &sample.genotypes, false).iter_mut().enumerate()
        {
            (fish.unit, fish.family.name) = (unit.into(), format!("{creek} family {}", number / size + 1));
        }
        let caught = simulate::unrelated(random, &panel, &frequencies, caught);
        catch.add_population(&format!("from_{creek}"), &caught, true);
    }
    // Two fish in one tube show every allele that either has.
    let both = catch.genotypes.fish(0).iter().zip(catch.genotypes.fish(100)).map(|(one, other)| {
        let alleles = || one.alleles().chain(other.alleles()).map(|allele| allele as u8);
        Call::diploid(alleles().fold(1, u8::min), alleles().fold(0, u8::max))
    });
    for (name, calls) in
        [("two_in_one_tube", both.collect()), ("other_species", vec![Call::diploid(0, 0); LOCI])]
    {
        let mut spoilt = Genotypes::new(LOCI);
        spoilt.push(&calls);
        catch.add_population(name, &spoilt, true);
    }
    catch.fish.iter_mut().for_each(|fish| fish.population = "Catch".into());
    vec![
        ("baseline", File::new("simulated-creeks.csv", write::rubias(&baseline)).into()),
        ("mixture", File::new("simulated-catch.csv", write::rubias(&catch)).into()),
    ]
}

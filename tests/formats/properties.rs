//! Seeded properties: round trips, reordering, and damaged bytes.

use rand::{RngExt, seq::SliceRandom};
use riffle::{
    assignment::self_assignment::{Holdout, self_assign},
    formats::{
        Fish, Format, GenotypeFile, Layout, Locus, ReadOptions, pedigree::Pedigree, read_genotypes, write,
    },
    genetics::{Call, Frequencies, Genotypes},
    stats::random::{Random, stream},
    views,
};

use crate::support::*;

/// Up to 40 fish in three populations, at loci of every kind, with missing calls and awkward names.
fn random_file(random: &mut Random) -> GenotypeFile {
    let locus = |index: usize| {
        let alleles: Vec<String> = match random.random_range(0..3) {
            0 => strings(&["A", "G"]),
            1 => strings(&["1", "2"]),
            _ => (0..random.random_range(1..20)).map(|step| (90 + 4 * step).to_string()).collect(),
        };
        Locus {
            name: format!("Ots_{index}.{}", random.random_range(1..500)),
            alleles,
            haploid: index > 0 && random.random_bool(0.1),
        }
    };
    let loci: Vec<Locus> = (0..12).map(locus).collect();
    let mut file = GenotypeFile::new(Format::TwoColumn, loci, Genotypes::new(12), Vec::new());
    let size = random.random_range(12..40);
    for row in 0..size {
        let call = |locus: &Locus| {
            let [one, other] = [(); 2].map(|()| random.random_range(0..locus.alleles.len() as u8));
            match (row > 0 && random.random_bool(0.1), locus.haploid) {
                (true, _) => Call::MISSING,
                (false, true) => Call::haploid(one),
                (false, false) => Call::diploid(one, other),
            }
        };
        file.genotypes.push(&file.loci.iter().map(call).collect::<Vec<_>>());
        let population = ["Río \"Azul\", alto", "10", "<b>x</b>; y"][3 * row / size].to_owned();
        let fish = Fish {
            id: format!("{population} {row:03}"),
            row: row + 1,
            unit: "coast".into(),
            population,
            ..Fish::default()
        };
        file.fish.push(fish);
    }
    file.drop_unseen_alleles();
    file
}

#[test]
fn what_is_written_reads_the_same() {
    for seed in 0..200 {
        let file = random_file(&mut stream(seed, &[]));
        let table = read(write::rubias(&file));
        assert_eq!(
            (&table.loci, &table.genotypes, &table.fish),
            (&file.loci, &file.genotypes, &file.fish),
            "seed {seed}"
        );
        // Genepop numbers the bases in their order, so the calls stay the same.
        let genepop = read(write::genepop(&file, "Title"));
        assert_eq!(
            (loci(&genepop), &genepop.genotypes, populations(&genepop).len()),
            (loci(&file), &file.genotypes, 3),
            "seed {seed}"
        );
    }
}

#[test]
fn written_names_are_not_formulas() {
    let mut file = random_file(&mut stream(1, &[]));
    file.fish[0].id = "=1+1".into();
    assert!(write::rubias(&file).contains(",'=1+1,"));
    assert!(write::genepop(&file, "Title").contains("\n'=1+1 ,"));
}

/// Each fish's leave-one-out score in each source, by their names.
fn scores(text: String) -> Vec<(String, String, f64)> {
    let data =
        load(&[("baseline", file(text)), ("families", "none".into()), ("duplicates", "keep".into())], false)
            .unwrap();
    let found = self_assign(&data.baseline, Frequencies::RannalaMountain, Holdout::Fish).scores;
    let mut scores = Vec::new();
    for (index, fish) in data.fish().enumerate() {
        scores.extend(
            data.sources
                .iter()
                .zip(found.fish(index))
                .map(|(source, &score)| (fish.id.clone(), source.name.clone(), score)),
        );
    }
    scores.sort_by(|one, other| one.partial_cmp(other).unwrap());
    scores
}

#[test]
fn the_order_of_fish_loci_and_alleles_changes_no_likelihood() {
    for seed in 0..50 {
        let random = &mut stream(seed, &[1]);
        let file = random_file(random);
        let [fish, loci] = [file.fish.len(), file.loci.len()].map(|count| {
            let mut order: Vec<usize> = (0..count).collect();
            order.shuffle(random);
            order
        });
        let mut shuffled = file.select(&fish);
        shuffled.keep_loci(&loci);
        shuffled.loci.iter_mut().for_each(|locus| locus.alleles.shuffle(random));
        let (before, after) = (scores(write::rubias(&file)), scores(write::rubias(&shuffled)));
        assert_eq!(before.len(), after.len());
        for (one, other) in before.iter().zip(&after) {
            assert!(
                (&one.0, &one.1) == (&other.0, &other.1) && (one.2 - other.2).abs() < 1e-9,
                "seed {seed}: {one:?} {other:?}"
            );
        }
    }
}

fn damage(random: &mut Random, seeds: &[Vec<u8>]) -> Vec<u8> {
    const PIECES: &str = ", ; \t \n \r \" # / : . - 0 1 9 00 -9 NA Pop\n é 4294967295 99999999999 ... .1 _2 pop id family \u{feff}";
    let pieces: Vec<&str> = PIECES.split(' ').chain([" "]).collect();
    let mut bytes = seeds[random.random_range(0..seeds.len())].clone();
    for _ in 0..random.random_range(1..6) {
        let start = random.random_range(0..=bytes.len());
        let longest = [1, 4, 60][random.random_range(0..3)];
        let end = bytes.len().min(start + random.random_range(0..=longest));
        let other = &seeds[random.random_range(0..seeds.len())];
        let insert: Vec<u8> = match random.random_range(0..8) {
            0 => vec![random.random()],
            1 => Vec::new(),
            2 => bytes[start..end].repeat(2),
            3 => other[random.random_range(0..other.len())..].iter().take(40).copied().collect(),
            _ => pieces[random.random_range(0..pieces.len())].into(),
        };
        bytes.splice(start..end, insert);
    }
    bytes
}

/// Damages samples of every format, and takes each as far through the data step as it goes.
fn survive(cases: std::ops::Range<u64>) {
    let mut seeds: Vec<Vec<u8>> = SAMPLES.iter().map(|(_, text)| text.as_bytes().to_vec()).collect();
    let others = [
        VCF,
        "id,pop,family,s1,s2,s4\na,p,1,0,1,2\nb,q,1,2,NA,1\n",
        "id,L1,L2,L4\na,AG,A-,0102\nb,R,--,102\n",
        "a 1 1 120 0\na 1 1 124 1\nb 2 1 -9 1\nb 2 1 120 1\n",
        "FullSibshipIndex Prob(Inc.) Prob(Exc.) Members\n1 1.0 0.2 Åa_1,Åa_2\n",
        "OffspringID FatherID MotherID\nÅa_1 *1 #1\nÅa_2 *1 #2\n",
    ];
    seeds.extend(others.map(Vec::from).into_iter().chain([gzip(SAMPLES[0].1.as_bytes())]));
    #[cfg(feature = "heavy-readers")]
    seeds.push(workbook(&[("Data", SAMPLES[2].1)]));
    use Layout::*;
    let layouts = [TwoColumns, OneColumn, LostZeros, Dosage, Haploid, StructureOneRow, StructureTwoRows];
    let mut understood = 0;
    for case in cases.clone() {
        let random = &mut stream(case, &[2]);
        let bytes = damage(random, &seeds);
        let layout = layouts[random.random_range(0..layouts.len())];
        let outcome = std::panic::catch_unwind(|| {
            let _ = read_genotypes(&bytes, &ReadOptions { layout, ..ReadOptions::default() });
            let _ = Pedigree::read(&bytes);
            let role = ["mixture", "families", "populations", "units"][case as usize % 4];
            let settings = [
                ("baseline", file(SAMPLES[0].1)),
                ("mixture", file(SAMPLES[1].1)),
                ("families", "none".into()),
                (role, file(bytes.clone())),
            ];
            let _ = load(&settings, true);
            views::run("inspect", &[("file", file(bytes.clone()))])
                .inspect(|report| assert!(!report.summary.contains("NaN")))
                .is_ok()
        });
        understood +=
            u64::from(outcome.unwrap_or_else(|_| {
                panic!("case {case}, {layout:?}: {:?}", String::from_utf8_lossy(&bytes))
            }));
    }
    // Most of the code is reached only by files that are nearly right.
    assert!(10 * understood > cases.end - cases.start);
}

#[test]
fn no_bytes_make_a_reader_panic() {
    survive(0..5000);
}

#[test]
#[ignore = "takes minutes"]
fn no_bytes_make_a_reader_panic_at_length() {
    survive(5000..1_000_000);
}

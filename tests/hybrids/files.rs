//! NewHybrids input, and files of posteriors.

use riffle::{
    Result,
    formats::{
        Fish, GenotypeFile, ReadOptions,
        newhybrids::{Known, Posteriors, known, write_posteriors},
        read_genotypes,
    },
    views::{Input, Report, run},
};

use crate::study::file;

const LUMPED: &str = "NumIndivs 4\nNumLoci 3\nDigits 2\nFormat Lumped\n\nLocusNames A\n  B C\n\
                      1 z0 0101 0210 0\n2 n Fish2 z 1 s\n 102 1010\n\t0303\n3 z0s n z1 0202 0200 0303\n4 0102 0202 0304\n";

fn read(text: &str) -> Result<GenotypeFile> {
    read_genotypes(text.as_bytes(), &ReadOptions::default())
}

fn spelled(file: &GenotypeFile) -> Vec<String> {
    let fish = |calls: &[_]| {
        file.loci.iter().zip(calls).map(|(locus, &call)| locus.spell(call)).collect::<Vec<_>>().join(" ")
    };
    file.genotypes.iter().map(fish).collect()
}

#[test]
fn lumped_records_wrap_and_take_options() {
    let file = read(LUMPED).unwrap();
    assert_eq!(spelled(&file), ["1/1 2/10 ", "1/2 10/10 3/3", "2/2  3/3", "1/2 2/2 3/4"]);
    assert_eq!(file.fish.iter().map(|fish| &fish.id).collect::<Vec<_>>(), ["1", "Fish2", "z1", "4"]);
    let expected = [(Some(0), false), (Some(1), true), (Some(0), true), (None, false)];
    let found: Vec<Known> = file.fish.iter().map(|fish| known(&file, fish)).collect();
    assert_eq!(found, expected.map(|(class, is_separate)| Known { class, is_separate }));
    assert_eq!(file.half_missing, 1);
}

#[test]
fn input_reads_the_same_however_it_was_saved() {
    let saved = [
        LUMPED.replace('\n', "\r"),
        LUMPED.replace(' ', ",").replace('\n', ",,\r\n"),
        format!("\u{feff}My salmon\n\n{}", LUMPED.replace("NumIndivs", "numindivs").replace("Lumped", "LUMPED").replace("z0", "Z0")),
        "NumIndivs 4\nNumLoci 3\nDigits 2\nFormat NonLumped\n1 1 1 2 10 -1 -1\n2 1 2 10 10 3 3\n3 2 2 2 -1 3 3\n4 1 2 2 2 3 4".to_owned(),
    ];
    for text in saved {
        assert_eq!(spelled(&read(&text).unwrap()), spelled(&read(LUMPED).unwrap()), "{text}");
    }
}

#[test]
fn faults_in_input_are_named() {
    let faults = [
        ("NumIndivs 4", "NumIndivs 5", "holds 4 fish"),
        ("NumIndivs 4", "NumIndivs 4000000000", "most that Riffle reads"),
        ("NumLoci 3", "NumLoci 4", "lists fewer"),
        ("NumLoci 3", "NumLoci 2", "lists more"),
        ("Digits 2", "Digits 1", "Line 8: \"0101\" is not two alleles"),
        ("Format Lumped", "", "Format"),
        ("0210 0\n", "0210\n", "Line 8: each fish needs"),
        ("0202 0304", "0202", "Line 13: each fish needs"),
        ("1 z0", "1 zs", "Line 8: the option z"),
        ("n Fish2", "Fish2", "Write n before"),
    ];
    for (good, bad, message) in faults {
        let error = read(&LUMPED.replace(good, bad)).unwrap_err().message;
        assert!(error.contains(message), "{bad}: {error}");
    }
    (0..LUMPED.len()).for_each(|end| drop(read(&LUMPED[..end])));
}

#[test]
fn dominant_bands_are_left_out_and_named() {
    let file = read("NumIndivs 2\nNumLoci 2\nDigits 1\nFormat Lumped\nLocusNames Band Snp\n1 0 12\n2 + 22\n")
        .unwrap();
    assert_eq!(spelled(&file), ["1/2", "2/2"]);
    assert!(file.notices[0].contains("\"Band\""));
}

const POFZ: &str = "500_sweeps\tIndivName\t0.000/0.500/0.500/0.000\t0.000/0.000/0.000/1.000\t1.000/0.000/0.000/0.000\n\
                    1\tann\t0.00000\t0.10000\t0.90000\n2\tbob\t-nan\t-nan\t-nan\n3\tcy\t0.60001\t0.40000\t0.00000\n4\tdi\t0.70000\t0.30000\t0.00000\n";

fn score(posteriors: &str, classes: &str, settings: &[(&str, Input)]) -> Result<Report> {
    run("hybrid-power", &[&[("posteriors", file(posteriors)), ("classes", file(classes))], settings].concat())
}

#[test]
fn classes_are_told_by_their_proportions_and_failures_never_assigned() {
    let lists = [
        "pure-0\nf1\nf1\npure-1\n",
        "Pure_A_1\nF1.out_1\nF1.out_2\nPure_B_1\n",
        "My truth\n\nfish;class\ndi;P2\ncy;F1\nbob;F1\nann;P1\n",
    ];
    for list in lists {
        let report = score(POFZ, list, &[]).unwrap();
        let calls = report.table("calls").unwrap();
        let found =
            [("f1", "accuracy"), ("f1", "efficiency"), ("pure-0", "efficiency"), ("pure-1", "efficiency")];
        assert_eq!(
            found.map(|(class, name)| calls.lookup(&[("class", class)], name)),
            [0.5, 1.0, 1.0, 0.0],
            "{list}"
        );
        assert_eq!(report.table("failed").unwrap().csv(0..9), "individual\nbob\n");
    }
}

#[test]
fn doubtful_classes_name_the_parameter_to_set() {
    let blamed = |result: Result<Report>| result.unwrap_err().parameter.unwrap();
    assert_eq!(blamed(score(POFZ, "pure-0\nf1\n", &[])), "classes");
    assert_eq!(blamed(run("hybrid-power", &[("posteriors", file(POFZ))])), "classes");
    assert_eq!(blamed(score(POFZ, "pure-0\nf1\nf1\nwild\n", &[])), "class_names");
    assert!(score(POFZ, "pure-0\nf1\nf1\nwild\n", &[("class_names", "wild=pure-1".into())]).is_ok());
    assert_eq!(blamed(score(&POFZ.replace("0.90000", "0.50000"), "f1\nf1\nf1\nf1", &[])), "posteriors");
    assert_eq!(blamed(score("a,b\n1,2\n", "f1", &[])), "posteriors");
}

#[test]
fn written_posteriors_read_back() {
    let fish = [Fish { id: "=Fish 1".to_owned(), row: 1, ..Fish::default() }];
    let text = write_posteriors(100, &fish, &[[0.5, 0.25, 0.125, 0.0625, 0.0625, 0.0]]);
    assert!(text.starts_with("100_sweeps\tIndivName\t1.000/0.000/0.000/0.000\t0.000/0.000/0.000/1.000\t"));
    let read = Posteriors::read(text.as_bytes()).unwrap();
    assert_eq!(read.classes[..], ["pure-0", "pure-1", "f1", "f2", "backcross-0", "backcross-1"]);
    assert_eq!(read.fish[0].probabilities, Some(vec![0.5, 0.25, 0.125, 0.0625, 0.0625, 0.0]));
    assert_eq!(read.fish[0].name, "_=Fish_1");
}

#[test]
fn a_long_table_keeps_fish_of_one_name_apart() {
    let text =
        "Individual;Class;Probability\na;F1;0,75\na;Pure;0,25\na;F1;0\na;Pure;1\nb;F1;NaN\nb;Pure;NaN\n";
    let fish = Posteriors::read(text.as_bytes()).unwrap().fish;
    let found: Vec<_> = fish.into_iter().map(|fish| fish.probabilities).collect();
    assert_eq!(found, [Some(vec![0.75, 0.25]), Some(vec![0.0, 1.0]), None]);
}

//! Every format gives the same result however it was saved.

use riffle::formats::GenotypeFile;

use crate::support::*;

fn content(file: &GenotypeFile) -> String {
    format!("{:?} {:?} {:?} {:?}", ids(file), populations(file), loci(file), calls(file))
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[track_caller]
fn check(samples: &[(&str, &str)], change: impl Fn(&str) -> Vec<u8>) {
    let clean = content(&read(SAMPLES[0].1));
    for (format, text) in samples {
        let changed = change(text);
        let shown = String::from_utf8_lossy(&changed);
        let file = riffle::formats::read_genotypes(&changed, &Default::default())
            .unwrap_or_else(|error| panic!("{error}\n{shown}"));
        assert_eq!((file.format.names().0, content(&file)), (*format, clean.clone()), "\n{shown}");
    }
}

/// The samples whose cells lie between commas.
const TABLES: &[(&str, &str)] = SAMPLES.split_at(4).0;

#[test]
fn all_formats_agree() {
    check(&SAMPLES, |text| text.into());
    assert_eq!(calls(&read(SAMPLES[0].1))[..2], ["120/124 201/201 150/154", "120/120 . 154/154"]);
}

#[test]
fn line_ends() {
    for end in ["\r\n", "\r", "\r\r\n", " \n", "\t\n"] {
        check(&SAMPLES, |text| text.replace('\n', end).into());
    }
    check(&SAMPLES, |text| text.trim_end().into());
}

#[test]
fn separators_and_quotes() {
    for separator in [";", "\t", "|", ", ", " ; "] {
        check(TABLES, |text| text.replace(',', separator).into());
    }
    check(TABLES, |text| each_line(text, |line| format!("\"{}\"", line.replace(',', "\",\""))).into());
    check(TABLES, |text| each_line(text, |line| format!("{line},,")).into());
    check(TABLES, |text| format!("sep=;\n{}", text.replace(',', ";")).into());
    check(&[SAMPLES[0], SAMPLES[1], SAMPLES[3]], |text| text.replace(',', "   ").into());
    check(&SAMPLES[4..], |text| text.replace(' ', "\t").into());
    check(&SAMPLES[4..], |text| each_line(text, |line| line.replacen(' ', "\t", 2)).into());
}

#[test]
fn empty_rows_titles_and_notes() {
    check(&SAMPLES, |text| text.replace('\n', "\n\n").into());
    check(TABLES, |text| text.replace('\n', "\n,,,,\n").into());
    check(TABLES, |text| each_line(text, |line| format!(",{line}")).into());
    for title in ["Spring survey\n", "Genotypes, spring survey\nTyped by the lab,,,,\n\n", "# exported\n"] {
        check(&SAMPLES, |text| format!("{title}{text}").into());
    }
    check(TABLES, |text| format!("{text}\nSizes are in base pairs\n").into());
    check(&SAMPLES[..3], |text| format!("{text}Total,4\n").into());
    check(&SAMPLES[..3], |text| text.replacen("Åa_1", ",-,bp,(bp)\nÅa_1", 1).into());
    check(&SAMPLES[..2], |text| {
        text.replace("Rhône_1", &format!("{}\nRhône_1", text.lines().next().unwrap())).into()
    });
}

#[test]
fn letter_case() {
    let shout = |text: &str| {
        text.replace("indiv,collection", "INDIV,Collection")
            .replace("Sample,Pop", "SAMPLE,pop")
            .replace("Pop\n", "POP\n")
    };
    check(&SAMPLES, |text| shout(text).replace("NA", "na").into());
    check(&SAMPLES[..3], |text| text.replace("Rhône_2,Rhône", "Rhône_2,RHÔNE").into());
    assert_eq!(calls(&read("id,L1,L2\na,ag,CC\nb,AA,ct\n")), ["A/G C/C", "A/A C/T"]);
}

#[test]
fn numbers_as_spreadsheets_write_them() {
    check(&[SAMPLES[0], SAMPLES[2]], |text| text.replace("120", "120.0").into());
    check(&[SAMPLES[0], SAMPLES[2]], |text| text.replacen("120", "1.20E+02", 1).into());
    check(&[SAMPLES[0], SAMPLES[2]], |text| text.replace(',', ";").replace("120", "120,0").into());
}

#[test]
fn gzip_and_a_byte_order_mark() {
    check(&SAMPLES, |text| gzip(text.as_bytes()));
    check(&SAMPLES, |text| format!("\u{feff}{text}").into());
}

#[cfg(feature = "heavy-readers")]
#[test]
fn the_encodings_of_excel() {
    check(&SAMPLES, |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    check(&SAMPLES, |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect());
    // These letters have the same numbers in Windows-1252 as in Unicode.
    check(&SAMPLES, |text| text.chars().map(|letter| letter as u8).collect());
}

//! Short ways to read a file and to say what it should hold.

use riffle::{
    Error,
    formats::{GenotypeFile, Names, ReadOptions, read_genotypes},
    views::{File, Input},
};

#[track_caller]
pub fn read(text: impl AsRef<[u8]>) -> GenotypeFile {
    read_with(text, &ReadOptions::default())
}

#[track_caller]
pub fn read_with(text: impl AsRef<[u8]>, options: &ReadOptions) -> GenotypeFile {
    read_genotypes(text.as_ref(), options).unwrap()
}

/// The refusal of a file, which must mention each of `words`.
#[track_caller]
pub fn refusal(text: impl AsRef<[u8]>, words: &[&str]) -> Error {
    mentioning(
        read_genotypes(text.as_ref(), &ReadOptions::default()).map(|file| calls(&file)).unwrap_err(),
        words,
    )
}

#[track_caller]
pub fn mentioning(error: Error, words: &[&str]) -> Error {
    assert!(words.iter().all(|word| error.message.contains(word)), "{words:?} are not all in: {error}");
    error
}

/// Each fish's calls, as in `1/2 120 .`, where the dot is missing.
pub fn calls(file: &GenotypeFile) -> Vec<String> {
    let spell = |calls: &[_]| {
        let spelled = file.loci.iter().zip(calls).map(|(locus, &call)| locus.spell(call));
        spelled.map(|call| if call.is_empty() { ".".into() } else { call }).collect::<Vec<_>>().join(" ")
    };
    file.genotypes.iter().map(spell).collect()
}

pub fn loci(file: &GenotypeFile) -> Vec<&str> {
    file.loci.iter().map(|locus| locus.name.as_str()).collect()
}

pub fn ids(file: &GenotypeFile) -> Vec<&str> {
    file.fish.iter().map(|fish| fish.id.as_str()).collect()
}

/// The distinct populations, in order.
pub fn populations(file: &GenotypeFile) -> Vec<String> {
    file.fish.iter().map(|fish| &fish.population).collect::<Names>().into_vec()
}

pub fn has_notice(notices: &[String], words: &str) -> bool {
    notices.iter().any(|notice| notice.contains(words))
}

pub fn file(content: impl Into<Vec<u8>>) -> Input {
    File::new("file", content).into()
}

pub fn strings(items: &[&str]) -> Vec<String> {
    items.iter().map(|item| item.to_string()).collect()
}

/// What the data step makes of `inputs`, in a view that takes a mixture or one that does not.
pub fn load(
    inputs: &[(&str, Input)],
    with_mixture: bool,
) -> riffle::Result<std::rc::Rc<riffle::views::data::Data>> {
    use riffle::views::{Job, Parameter, Parameters, Report, SEED, Step, View, data::*};
    thread_local!(static LOADED: std::cell::Cell<Option<std::rc::Rc<Data>>> = const { std::cell::Cell::new(None) });
    const ALL: &[&[Parameter]] =
        &[&[BASELINE, FAMILIES, DUPLICATES, SEED], READING, SOURCES, FILTERS, &[MIXTURE], MIXTURE_READING];
    let view = View {
        name: "load",
        title: "",
        question: "",
        parameters: if with_mixture { ALL } else { &ALL[..4] },
        presets: &[],
        example: None,
        run: |parameters, runner| {
            Box::pin(async move {
                LOADED.set(Some(load(&parameters, &runner).await?));
                Ok(Report::default())
            })
        },
    };
    let mut job = Job::new(&view, Parameters::resolve(&view, inputs)?);
    loop {
        if let Step::Done(outcome) = job.step() {
            return outcome.map(|_| LOADED.take().unwrap());
        }
    }
}

/// A workbook with these sheets, whose rows are lines of cells between commas.
#[cfg(feature = "heavy-readers")]
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    use std::io::Write;
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut add = |name: &str, content: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    };
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut list, mut links) = (String::new(), String::new());
    for (number, (name, text)) in (1..).zip(sheets) {
        list += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="{RELATION}/worksheet" Target="worksheets/sheet{number}.xml"/>"#
        );
        let mut rows = String::new();
        for (row, line) in (1..).zip(text.lines()) {
            rows += &format!(r#"<row r="{row}">"#);
            for (column, cell) in ('A'..).zip(line.split(',')).filter(|(_, cell)| !cell.is_empty()) {
                rows += &match cell.parse::<f64>() {
                    Ok(number) => format!(r#"<c r="{column}{row}"><v>{number}</v></c>"#),
                    Err(_) => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
                };
            }
            rows += "</row>";
        }
        add(
            &format!("xl/worksheets/sheet{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
    }
    add(
        "_rels/.rels",
        format!(
            r#"<Relationships><Relationship Id="r" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
        ),
    );
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATION}"><sheets>{list}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

/// One small sample in every text format. All hold the same four fish at the same three loci.
pub const SAMPLES: [(&str, &str); 6] = [
    (
        "two-column",
        "indiv,collection,Ots1,Ots1.1,Ots2,Ots2.1,Ots3,Ots3.1\n\
         Åa_1,Åa,120,124,201,201,150,154\nÅa_2,Åa,120,120,NA,NA,154,154\n\
         Rhône_1,Rhône,124,128,201,205,150,150\nRhône_2,Rhône,128,128,205,205,150,158\n",
    ),
    (
        "one-column",
        "Sample,Population,Ots1,Ots2,Ots3\n\
         Åa_1,Åa,120/124,201/201,150/154\nÅa_2,Åa,120/120,NA,154/154\n\
         Rhône_1,Rhône,124/128,201/205,150/150\nRhône_2,Rhône,128/128,205/205,150/158\n",
    ),
    (
        "genalex",
        "3,4,2,2,2,,,\nSurvey,,,Åa,Rhône,,,\nSample,Pop,Ots1,,Ots2,,Ots3,\n\
         Åa_1,Åa,120,124,201,201,150,154\nÅa_2,Åa,120,120,0,0,154,154\n\
         Rhône_1,Rhône,124,128,201,205,150,150\nRhône_2,Rhône,128,128,205,205,150,158\n",
    ),
    (
        "structure",
        ",,Ots1,Ots2,Ots3\nÅa_1,Åa,120,201,150\nÅa_1,Åa,124,201,154\nÅa_2,Åa,120,-9,154\nÅa_2,Åa,120,-9,154\n\
         Rhône_1,Rhône,124,201,150\nRhône_1,Rhône,128,205,150\nRhône_2,Rhône,128,205,150\nRhône_2,Rhône,128,205,158\n",
    ),
    (
        "structure",
        "Ots1 Ots2 Ots3\nÅa_1 Åa 120 124 201 201 150 154\nÅa_2 Åa 120 120 -9 -9 154 154\n\
         Rhône_1 Rhône 124 128 201 205 150 150\nRhône_2 Rhône 128 128 205 205 150 158\n",
    ),
    (
        "genepop",
        "Survey of two rivers\nOts1\nOts2\nOts3\nPop\nÅa_1 , 120124 201201 150154\nÅa_2 , 120120 000000 154154\n\
         Pop\nRhône_1 , 124128 201205 150150\nRhône_2 , 128128 205205 150158\n",
    ),
];

pub const VCF: &str = "##fileformat=VCFv4.2 (from a caller)\n##odd line\n\
    #CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tup_1\tup_2\tdown_1\tdown_2\n\
    1\t100\t.\tG\tA\t.\tPASS\t.\tGT:DP\t0/1:9\t1|1:7\t./.:0\t0/0:8\n\
    1\t200\t.\tC\tT,CA\t.\t.\t.\tGT\t0/2\t./1\t1/1\t.\n\
    1\t300\t.\tT\t.\t.\t.\t.\tGT\t0/0\t0/0\t0/0\t0/0\n\
    1\t400\t.\tT\tG\t.\tLowQual\t.\tGT\t0/1\t0/0\t0/0\t0/0\n\
    MT\t5\t.\tA\tC\t.\t.\t.\tGT\t0\t1\t.\t1\n";

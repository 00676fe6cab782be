//! Input past each limit that is cheap to try.

use riffle::formats::{Table, counts::CountFile, likelihoods::LikelihoodTable, limits};

use crate::support::*;

#[test]
fn too_many_of_anything() {
    refusal(format!("id{}\na,1\n", ",x".repeat(limits::COLUMNS.most)), &["401,000 columns"]);
    refusal(format!("id,L1\n{}", "a,AG\n".repeat(limits::ROWS.most + 1)), &["1,000,000 rows"]);
    let rows: String = (0..300).map(|fish| format!("f{fish} , {0:03}{0:03}\n", fish + 100)).collect();
    refusal(format!("t\nA\nPop\n{rows}"), &["255 alleles"]);
    refusal(format!("t\n{}\nPop\na , 0101\n", "L,".repeat(limits::LOCI.most + 1)), &["200,000 loci"]);
    refusal(format!("id,L1{}", "\n".repeat(limits::LINES.most + 1)), &["20,000,000 lines"]);
    refusal(format!("* characters\n{}", "1 a\n".repeat(limits::LOCI.most + 1)), &["200,000 loci"]);
    refusal("1 ".repeat(500_000 * limits::LINE_MEGABYTES.most + 1), &["50 MB on one line"]);
}

#[test]
fn too_many_counts_or_likelihoods() {
    let counts = format!("# 1 Rogue\n{}", format!("L{}\n", " 1".repeat(100_000)).repeat(51));
    mentioning(CountFile::read(&counts, None).unwrap().unwrap_err(), &["5,000,000 allele counts"]);
    let table = Table::parse(&format!(
        "id{}\n{}",
        ",a".repeat(1000),
        format!("f{}\n", ",1".repeat(1000)).repeat(25_001)
    ));
    mentioning(
        LikelihoodTable::new(table.unwrap(), Default::default()).unwrap_err(),
        &["25,000,000 likelihoods"],
    );
}

#[test]
fn too_much_text_once_unpacked() {
    refusal(gzip(&[b' '; 1_000_000]).repeat(limits::MEGABYTES.most + 1), &["500 MB"]);
}

#[cfg(feature = "heavy-readers")]
#[test]
fn too_many_genotypes() {
    refusal("NumIndivs 1000\nNumLoci 100001\nFormat NonLumped\n", &["100,000,000 genotypes"]);
    let header = format!("#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT{}\n", "\tf".repeat(10_000));
    refusal(header + &"1\t1\t.\tA\tG\t.\t.\t.\tGT\n".repeat(10_001), &["100,000,000 genotypes"]);
}

#[cfg(feature = "heavy-readers")]
#[test]
fn a_cell_far_down_a_sheet() {
    let sheet = |gap: usize| workbook(&[("Data", &format!("{}{}a note", SAMPLES[0].1, "\n".repeat(gap)))]);
    assert_eq!(calls(&read(sheet(50_000))), calls(&read(SAMPLES[0].1)));
    refusal(sheet(limits::ROWS.most), &["1,000,000 rows"]);
}

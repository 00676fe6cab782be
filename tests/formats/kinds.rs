//! What is particular to each format.

use riffle::formats::{
    Format, Layout, ReadOptions, Role,
    pedigree::{Pedigree, kinship},
};

use crate::support::*;

fn laid_out(layout: Layout) -> ReadOptions {
    ReadOptions { layout, ..ReadOptions::default() }
}

fn missing(code: &str) -> ReadOptions {
    ReadOptions { missing: strings(&[code]), ..ReadOptions::default() }
}

#[test]
fn rubias_columns_in_any_order_with_a_haploid_locus() {
    let file = read(
        "indiv,family,sample_type,Length,collection,repunit,L1,L1,mt,mt\n\
         a,f1,reference,40.5,Rogue,Coast,1,2,3,NA\nb,NA,mixture,38,catch,NA,2,NA,4,NA\n",
    );
    assert_eq!(calls(&file), ["1/2 3", ". 4"]);
    assert!(file.loci[1].haploid && file.half_missing == 1);
    let labels: Vec<_> = file
        .fish
        .iter()
        .map(|fish| (&*fish.population, &*fish.unit, &*fish.family.name, fish.is_mixture))
        .collect();
    assert_eq!(labels, [("Rogue", "Coast", "f1", false), ("catch", "", "", true)]);
    assert_eq!(file.others[0].name, "Length");
}

#[test]
fn a_zero_that_could_be_either_is_asked_about() {
    let text = "id,L1,,L2,\na,0,1,0,2\nb,0,0,0,2\nc,0,1,2,2\n";
    refusal(text, &["\"0\" could be an allele", "line 2", "`missing`"]);
    assert_eq!(calls(&read_with(text, &missing("NA")))[0], "0/1 0/2");
    assert_eq!(calls(&read_with(text, &missing("0")))[2], ". 2/2");
}

#[test]
fn nines_that_never_pair_are_missing() {
    let file = read("id,L1,,L2,\na,999,999,120,124\nb,200,204,999,999\nc,999,999,120,120\n");
    assert_eq!(calls(&file), [". 120/124", "200/204 .", ". 120/120"]);
    assert_eq!(calls(&read("id,L1,,L2,\na,99,99,99,99\nb,99,103,99,99\n"))[0], "99/99 99/99");
}

#[test]
fn headers_that_do_not_pair_need_a_layout() {
    let text = "id,pop,w,x,y,z\na,p,120,124,98,98\nb,p,120,120,98,102\n";
    refusal(text, &["`layout`", "two-columns"]);
    assert_eq!(calls(&read_with(text, &laid_out(Layout::TwoColumns))), ["120/124 98/98", "120/120 98/102"]);
    assert_eq!(calls(&read_with(text, &laid_out(Layout::Haploid)))[0], "120 124 98 98");
}

#[test]
fn gt_seq_with_indels_and_a_sex_marker() {
    let file = read(
        "Sample,Raw Reads,On-Target Reads,%On-Target,%GT,IFI,Ots_1,Ots_2,Ots_3,Ots_SEXY\n\
         up_01,72122,21093,29.25,98.86,0.30,GA,A-,00,XY,\nup_02,62997,18699,29.68,99.43,0.19,AG,--,00,XX,\n\
         down_01,66927,19347,28.91,99.71,0.19,00,AA,00,XX,\n",
    );
    assert_eq!(calls(&file), ["A/G -/A . X/Y", "A/G -/- . X/X", ". A/A . X/X"]);
    assert!(file.loci[3].is_sex_marker() && !file.loci[0].is_sex_marker());
}

#[test]
fn a_double_dash_is_missing_an_allele_or_a_question() {
    assert_eq!(calls(&read("id,L1,L2\na,AG,--\nb,--,CC\n")), ["A/G .", ". C/C"]);
    let text = "id,L1,L2\na,AG,--\nb,AA,CC\n";
    refusal(text, &["\"-\" could be an allele", "L2"]);
    assert_eq!(calls(&read_with(text, &missing("--")))[0], "A/G .");
    assert_eq!(calls(&read_with(text, &missing("NA")))[0], "A/G -/-");
}

#[test]
fn single_letters_are_homozygotes_only_where_none_is_doubled() {
    assert_eq!(calls(&read("id,L1,L2\na,AG,C\nb,A,CT\nc,G,T\n")), ["A/G C/C", "A/A C/T", "G/G T/T"]);
    assert_eq!(calls(&read("id,L1,L2\na,R,C\nb,A,Y\nc,N,T\n")), ["A/G C/C", "A/A C/T", ". T/T"]);
    assert_eq!(calls(&read("id,L1,mt1,L2\na,AG,C,TT\nb,AA,T,CT\n")), ["A/G C T/T", "A/A T C/T"]);
}

#[test]
fn dosages_and_bands() {
    let file = read(
        "FID IID PAT MAT SEX PHENOTYPE rs1_A rs2_G rs3_T\nup a 0 0 1 -9 0 1 2\ndown b 0 0 2 -9 2 NA 1\n",
    );
    assert_eq!(
        (file.format, loci(&file), populations(&file)),
        (Format::Dosage, vec!["rs1_A", "rs2_G", "rs3_T"], strings(&["up", "down"]))
    );
    assert_eq!(calls(&file)[1], "counted/counted . counted/other");
    assert_eq!(loci(&read("id,SNP1,SNP2,SNP3\na,0,1,2\nb,1,2,0\n")).len(), 3);
    refusal("id,b1,b4,b7\na,0,1,1\nb,1,0,1\n", &["not codominant"]);
}

#[test]
fn a_year_beside_digit_calls_is_no_locus() {
    let rows: String = (0..12)
        .map(|fish| format!("f{fish},{},010{},15015{}\n", 2011 + fish % 2, 1 + fish % 2, fish % 3))
        .collect();
    assert_eq!(loci(&read(format!("id,brood1,L1,L2\n{rows}"))), ["L1", "L2"]);
}

#[test]
fn genepop_as_the_manual_allows() {
    let file = read(
        "\nADH #1, two words\nmt\nPOP\t\nBig Creek , 0102\n  003000 01\n , 0200\t003004\t02\npop Lake\nx,0101 004004 00",
    );
    assert_eq!(loci(&file), ["ADH #1", "two words", "mt"]);
    assert_eq!(calls(&file), ["1/2 . 1", ". 3/4 2", "1/1 4/4 ."]);
    assert_eq!(
        (ids(&file), populations(&file)),
        (vec!["Big Creek", "row 2", "x"], strings(&["Big Creek", "Lake"]))
    );
}

#[test]
fn genepop_that_lost_its_leading_zeros() {
    for text in ["t\nA\nB\nPop\na , 101 1012\nb , 102 912\n", "t\nA\nB\nPop\na , 101 304\nb , 102 404\n"] {
        refusal(text, &["Line 5", "lost-zeros"]);
        assert!(calls(&read_with(text, &laid_out(Layout::LostZeros)))[1].starts_with("1/2 "));
    }
}

#[test]
fn genalex_regions_extra_columns_and_refusals() {
    let sheet = |counts: &str| {
        format!(
            "{counts}\nTitle,,,up,down,,West,East\nNo,Site,1,,2,,,X,Y\n1,,1,2,0,0,,4.5,6\n2,,2,2,3,4,,4.6,7\n"
        )
    };
    let file = read(sheet("2,2,2,1,1,2,1,1"));
    assert_eq!(
        (calls(&file), populations(&file)),
        (strings(&["1/2 .", "2/2 3/4"]), strings(&["up", "down"]))
    );
    assert_eq!((&*file.fish[1].unit, file.others.len()), ("East", 2));
    refusal(sheet("2,3,2,1,2"), &["Line 1", "3 samples", "2 rows"]);
    refusal(sheet("1,2,2,1,1"), &["1 locus", "more"]);
    refusal("3,2,1,2\n,,,p\nid,pop,1,2,3\na,p,1,0,1\nb,p,0,0,1\n", &["not codominant"]);
    refusal("2,2,1,2\n,,,p\nid,pop,A,,,B,,\na,p,1,2,3,1,1,2\nb,p,1,1,3,1,2,2\n", &["more than two columns"]);
    assert_eq!(calls(&read("2,2,1,2\n,,,p\nid,pop,A,B\na,p,12,0\nb,p,14,7\n")), ["12 .", "14 7"]);
}

#[test]
fn structure_without_names() {
    let text = "a 1 1 120 0\na 1 1 124 1\nb 2 1 -9 1\nb 2 1 120 1\n";
    let file = read(text);
    assert_eq!(
        (calls(&file), populations(&file)),
        (strings(&["120/124 0/1", ". 1/1"]), strings(&["1", "2"]))
    );
    assert!(file.has_unnamed_loci && has_notice(&file.notices, "first 3 columns"));
    let options = ReadOptions { columns: vec![("column 3".into(), Role::Locus)], ..ReadOptions::default() };
    assert_eq!(calls(&read_with(text, &options))[0], "1/1 120/124 0/1");

    let one_row = "a 1 120 124 7 8\nb 2 120 120 -9 -9\n";
    refusal(one_row, &["structure-one-row"]);
    assert_eq!(calls(&read_with(one_row, &laid_out(Layout::StructureOneRow))), ["120/124 7/8", "120/120 ."]);
}

#[test]
fn structure_with_distances_comments_and_numbers_for_names() {
    let fish = "a\t1\t1\t3\t4\na\t1\t2\t3\t4\nb\t2\t2\t0\t1\nb\t2\t2\t0\t4\n";
    for (top, first) in [
        ("x\ty\tz\n-1\t2.5\t-1\n", "x"),
        ("# made by a pipeline\n\t\t17\t18\t19\n", "17"),
        ("id\tpop\tx\ty\tz\n", "x"),
    ] {
        let file = read(format!("{top}{fish}"));
        assert_eq!((file.format, loci(&file)[0]), (Format::Structure, first));
        assert_eq!(calls(&file), ["1/2 3/3 4/4", "2/2 . 1/4"]);
    }
}

#[cfg(feature = "heavy-readers")]
#[test]
fn vcf_calls_go_by_their_bases() {
    let file = read_with(
        VCF,
        &ReadOptions { population: strings(&[riffle::formats::PREFIX]), ..ReadOptions::default() },
    );
    assert_eq!(loci(&file), ["1:100", "1:200", "1:300", "MT:5"]);
    assert_eq!(calls(&file), ["A/G C/CA T/T A", "A/A . T/T C", ". T/T T/T .", "G/G . T/T C"]);
    assert_eq!(populations(&file), ["up", "down"]);
    assert!(has_notice(&file.notices, "1 site failed"));
    assert_eq!(
        read_with(VCF, &ReadOptions { keep_failed_sites: true, ..ReadOptions::default() }).loci.len(),
        5
    );

    let (top, bottom) = VCF.as_bytes().split_at(150);
    assert_eq!(read([gzip(top), gzip(bottom)].concat()), read(VCF));
    refusal(VCF.replace("0/2", "0/1/2"), &["Line 5", "polyploid"]);
    refusal(VCF.replace("0/2", "0/3"), &["Line 5", "\"0/3\""]);
    refusal(VCF.replace("GT:DP", "GL:DP"), &["Line 4", "no GT"]);
    refusal(VCF.replace("\t0/0:8", ""), &["Line 4", "3 samples"]);
}

#[cfg(feature = "heavy-readers")]
#[test]
fn workbooks_read_as_their_text_does() {
    for (_, text) in &SAMPLES[..4] {
        assert_eq!(read(workbook(&[("About", "Typed in spring"), ("Data", text)])), read(text));
    }
    let two = workbook(&[("Adults", SAMPLES[0].1), ("Fry", SAMPLES[2].1)]);
    assert_eq!(refusal(&two, &["\"Adults\" or \"Fry\""]).parameter.unwrap(), "sheet");
    assert_eq!(
        read_with(&two, &ReadOptions { sheet: "fry".into(), ..ReadOptions::default() }).format,
        Format::Genalex
    );
}

#[cfg(not(feature = "heavy-readers"))]
#[test]
fn the_small_build_says_what_it_leaves_out() {
    for bytes in [VCF.as_bytes(), b"PK\x03\x04", b"id,Rh\xf4ne"] {
        refusal(bytes, &["riffle.js", "full Riffle site"]);
    }
}

#[test]
fn colony_parents_give_full_and_half_sibs() {
    // Father 1 is not mother 1, and the cluster is no family.
    let text = "ClusterIndex Probability OffspringID FatherID MotherID\n1 0.9 a 1 1\n1 0.9 b 1 1\n1 0.9 c 1 2\n1 0.9 d 2 3\n";
    let found = kinship(&Pedigree::read(text.as_bytes()).unwrap().fish);
    assert_eq!(found.family, [0, 0, 1, 2]);
    assert_eq!(found.weight, [1.0 / 1.75, 1.0 / 1.75, 1.0 / 1.5, 1.0]);
    let native =
        "  OffspringID  FatherID  MotherID  ClusterIndex\n a *1 #1 1\n b *1 #1 1\n c *1 #2 1\n d *2 #3 1\n";
    assert_eq!(kinship(&Pedigree::read(native.as_bytes()).unwrap().fish), found);
}

#[test]
fn colony_sibships_between_spaces_or_commas() {
    for text in [
        "FullSibshipIndex Prob(Inc.) Prob(Exc.) Member-1 Member-2\n 1 1.0000 0.2 a b 7\n 2 0.9 0.1 d\n",
        "FullSibshipIndex Prob(Inc.) Prob(Exc.) Member1,Member2\n 1 1.0000 0.2 a,b,7\n 2 0.9 0.1 d\n",
        "FullSibshipIndex,Probability,Members\n1,1.0,a,b,7\n2,0.9,d,,\n",
        "FullSibshipIndex;Prob(Inc.);Prob(Exc.);Members\n1;1,0;0,2;a;b;7\n2;0,9;0,1;d\n",
    ] {
        let found = kinship(&Pedigree::read(text.as_bytes()).unwrap().fish);
        assert_eq!((found.family, found.weight), (vec![0, 0, 0, 1], vec![0.5, 0.5, 0.5, 1.0]), "{text}");
    }
}

#[cfg(feature = "heavy-readers")]
#[test]
fn sites_at_one_place_never_share_a_name() {
    let text = VCF.replace("1\t200\t.", "1\t100\t.").replace("300\t.", "300\t1:100 (2)");
    assert_eq!(loci(&read(text))[..3], ["1:100", "1:100 (2)", "1:100 (2) (2)"]);
}

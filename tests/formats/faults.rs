//! A small file for each way that other programs have been reported to misread genotypes.

use riffle::{
    assignment::self_assignment::{Holdout, self_assign},
    formats::ReadOptions,
    genetics::Frequencies,
};

use crate::support::*;

#[test]
fn each_genepop_locus_has_its_own_width() {
    let file = read("t\nA\nB\nmt\nPop\nf1 , 150150 0102 07\nf2 , 150154 0202 03\n");
    assert_eq!(calls(&file), ["150/150 1/2 7", "150/154 2/2 3"]);
}

#[test]
fn a_missing_code_is_a_whole_token() {
    let file = read("id,pop,L1,,L2,\nbailey_NA,p,120,100,0,0\nf2,p,0,0,10,120\n");
    assert_eq!(calls(&file), ["100/120 .", ". 10/120"]);
    assert_eq!(ids(&file), ["bailey_NA", "f2"]);
}

#[test]
fn a_lone_zero_or_a_doubled_na_is_no_allele() {
    let file = read("id,L1,L2\nf1,A:G,NA:NA\nf2,0,C:T\nf3,G:A,T:T\n");
    assert_eq!(calls(&file), ["A/G .", ". C/T", "A/G T/T"]);
    assert_eq!(calls(&read("t\nA,B\nPop\nf1, 0 0102\nf2, 150154 0\n")), [". 1/2", "150/154 ."]);
}

#[test]
fn snp_alleles_may_be_zero_and_one() {
    let file = read("id,L1,L1,L2,L2\nf1,0,0,0,1\nf2,1,0,NA,NA\nf3,1,1,0,0\n");
    assert_eq!(calls(&file), ["0/0 0/1", "0/1 .", "1/1 0/0"]);
    assert_eq!(calls(&read("id,L1,L2\nf1,0/0,0|1\nf2,1/1,./.\n")), ["0/0 0/1", "1/1 ."]);
}

#[test]
fn identifiers_stay_as_typed_and_may_repeat() {
    let file = read("id,pop,L1,\n007,p,1,2\n7,p,1,1\n7,p,2,2\n");
    assert_eq!(ids(&file), ["007", "7", "7"]);
    assert_eq!(calls(&file), ["1/2", "1/1", "2/2"]);
    assert!(has_notice(&file.notices, "more than once: \"7\""));
}

#[test]
fn populations_keep_their_order_and_their_fish() {
    let text = "id,pop,L1,\na,2,1,1\nb,10,2,2\nc,1,1,2\nd,10,2,3\n";
    let data = load(&[("baseline", file(text)), ("families", "none".into())], false).unwrap();
    let sources: Vec<_> = data.sources.iter().map(|source| source.name.as_str()).collect();
    assert_eq!(sources, ["2", "10", "1"]);
    assert_eq!(ids(&data.to_file()), ["a", "b", "d", "c"]);
    assert_eq!(calls(&data.to_file()), ["1/1", "2/2", "2/3", "1/2"]);
}

#[test]
fn empty_fish_and_dull_loci_are_counted_and_shift_nothing() {
    let text = "id,pop,L1,,fixed,,none,,L4,\na,p,1,2,5,5,,,7,8\nb,p,,,,,,,,\nc,q,2,2,5,5,,,8,8\n";
    assert_eq!(calls(&read(text)), ["1/2 5/5 . 7/8", ". . . .", "2/2 5/5 . 8/8"]);
    let data = load(&[("baseline", file(text)), ("families", "none".into())], false).unwrap();
    assert_eq!(calls(&data.to_file()), ["1/2 5/5 7/8", "2/2 5/5 8/8"]);
    assert!(has_notice(&data.notices, "1 fish with no genotype: \"b\""));
    assert!(has_notice(&data.notices, "1 locus with no genotype: \"none\""));
}

#[test]
fn a_pop_block_is_one_population_whatever_its_prefixes() {
    let file = read(
        "t\nA\nPop\nup_1 , 0101\ndown_1 , 0102\nPop1_03 , 0101\npop\nx_1 , 0202\nx_2 , 0202\nPOP \nx_3 , 0101\n",
    );
    assert_eq!(populations(&file), ["Pop 1", "x", "x (3)"]);
    assert_eq!(file.fish.len(), 6);
}

#[test]
fn ten_thousand_dotted_names_on_one_line() {
    let names: Vec<_> = (0..10_000).map(|locus| format!("scaffold.{locus}.snp")).collect();
    let file = read(format!("t\n{}\nPop\nf1 ,{}\n", names.join(", "), " 0102".repeat(10_000)));
    assert_eq!(loci(&file), names);
}

#[test]
fn traits_after_the_loci_are_named_and_left_out() {
    for text in [
        "id,pop,L1,,L2,,sex,age,fitness\na,p,1,2,1,1,1,2,0\nb,p,2,2,1,2,2,1,1\n",
        "id,pop,L1,L2,sex,age,fitness\na,p,0,1,1,2,0\nb,p,2,2,2,1,1\n",
        "id,pop,L1,L2,sex,age,fitness\na,p,AG,CC,F,2,0\nb,p,GG,CT,M,1,1\n",
    ] {
        let file = read(text);
        assert_eq!(loci(&file), ["L1", "L2"]);
        assert!(has_notice(&file.notices, "Not read as loci: \"sex\", \"age\" and \"fitness\""));
        assert_eq!(file.others[1].get(1), "1");
    }
}

#[test]
fn genalex_with_semicolons() {
    let (_, text) = SAMPLES[2];
    assert_eq!(read(text.replace(',', ";")), read(text));
}

#[test]
fn thousands_of_snps_give_finite_scores() {
    let header: String = (0..5000).map(|locus| format!(",s{locus}")).collect();
    let row = |fish: usize| {
        (0..5000)
            .map(move |locus| format!(",{}", (locus * (fish / 3 + 1) + fish * locus / 7) % 3))
            .collect::<String>()
    };
    let rows: String = (0..6).map(|fish| format!("f{fish},p{}{}\n", fish / 3, row(fish))).collect();
    let data =
        load(&[("baseline", file(format!("id,pop{header}\n{rows}"))), ("families", "none".into())], false)
            .unwrap();
    let scores = self_assign(&data.baseline, Frequencies::RannalaMountain, Holdout::Fish).scores;
    assert!((0..6).flat_map(|fish| scores.fish(fish)).all(|score| score.is_finite() && *score < -1000.0));
}

#[test]
fn an_unknown_word_is_never_a_new_allele() {
    let text = "id,L1,,L2,\na,120,124,1,2\nb,rerun,rerun,1,1\nc,120,120,2,2\n";
    assert_eq!(refusal(text, &["Line 3", "\"rerun\"", "`missing`"]).parameter.unwrap(), "missing");
    let options = ReadOptions { missing: strings(&["rerun"]), ..ReadOptions::default() };
    assert_eq!(calls(&read_with(text, &options))[1], ". 1/1");
    refusal("id,L1,L2\na,AG,CC\nb,redo,CT\nc,AA,CT\nd,GG,TT\n", &["Line 3", "\"redo\""]);
}

#[test]
fn a_lost_cell_or_an_open_quote_is_refused() {
    refusal("id,L1,,L2,\na,1,2,3,4\nb,1,3,4\nc,1,1,3,3\n", &["Line 3", "4 cells"]);
    refusal("id,L1,,L2,\na,1,2,3,4\nb,b,1,2,3,4\nc,1,1,3,3\n", &["Line 3", "6 cells"]);
    refusal("id,L1,,L2,\na,1,2,3,4\n\"b,1,2,3,4\nc,1,1,3,3\nd,1,1,3,3\n", &["Line 3", "quotation mark"]);
    refusal("t\nA\nB\nPop\nf1 , 0101 0102\nf2 , 0101\nf3 , 0101 0101\n", &["Line 6", "1 genotype", "2 loci"]);
}

#[test]
fn a_header_that_has_slipped_is_refused() {
    let rows: String =
        (0..12).map(|fish| format!("f{fish},7,10{0},10{0},20{0},20{0},30{0},30{0}\n", fish % 3)).collect();
    refusal(format!("id,A,,B,,C,,\n{rows}"), &["no allele in common"]);
}

#[test]
fn a_dam_on_a_river_is_no_mother() {
    let file = read("id,pop,Dam,Family,L1,\na,p,Bonneville,Salmonidae,1,2\nb,p,Bonneville,Salmonidae,1,1\n");
    assert!(!file.fish[0].family.is_known() && file.others.len() == 2);
    assert_eq!(read("id,pop,Sire,Dam,L1,\na,p,s1,d1,1,2\n").fish[0].family.mother, "d1");
}

#[test]
fn loci_may_be_named_by_number() {
    assert_eq!(loci(&read("id,11,25,37\na,AG,CC,TT\nb,AA,CT,TT\n")), ["11", "25", "37"]);
}

#[test]
fn a_first_fish_is_not_a_header() {
    refusal("a,AG,CC,TT,GG\nb,AA,CT,TT,GT\nc,GG,CT,AT,GG\n", &["Add a row of column names"]);
}

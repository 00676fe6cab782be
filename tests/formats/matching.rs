//! A mixture whose names or alleles are written otherwise than its baseline's.

use std::rc::Rc;

use riffle::{
    Result,
    formats::{
        NameIndex, Table, align,
        pedigree::{Pedigree, kinship},
    },
    views::data::Data,
};

use crate::support::*;

/// So many fish, which take each locus's calls in turn.
fn table(fish: usize, loci: &[&str]) -> String {
    let header: String = (0..loci.len()).map(|locus| format!(",Ots{}", 10 * locus + 5)).collect();
    let call = |calls: &str, fish: usize| format!(",{}", calls.split(' ').cycle().nth(fish).unwrap());
    let row = |fish| format!("f{fish},p{}\n", loci.iter().map(|calls| call(calls, fish)).collect::<String>());
    format!("id,pop{header}\n{}", (0..fish).map(row).collect::<String>())
}

/// The calls of a mixture of three fish once it is aligned, and the notices.
fn aligned(baseline: &[&str], mixture: &[&str]) -> Result<(Vec<String>, Vec<String>)> {
    let mut mixture = read(table(3, mixture));
    let notices = align(&mut read(table(30, baseline)), &mut mixture)?;
    Ok((calls(&mixture), notices))
}

fn loaded(baseline: &[&str], mixture: &[&str], keeps_suspects: bool) -> Result<Rc<Data>> {
    let settings = [
        ("baseline", file(table(60, baseline))),
        ("mixture", file(table(60, mixture))),
        ("families", "none".into()),
        ("duplicates", "keep".into()),
        ("keep_suspect_loci", keeps_suspects.to_string().as_str().into()),
    ];
    load(&settings, true)
}

#[test]
fn two_unicode_forms_are_one_name() {
    let file = read("id,pop,L1,\na,Rhône,1,2\nb,Rho\u{302}ne,1,1\nc,RHO\u{302}NE,1,1\nd,Rhone,2,2\n");
    assert_eq!(populations(&file), ["Rhône", "Rhone"]);
    let (mut baseline, mut mixture) = (read("id,Stö1,,Sto1,\na,1,2,3,4\n"), read("id,Sto\u{308}1,\nm,1,1\n"));
    align(&mut baseline, &mut mixture).unwrap();
    assert_eq!(loci(&mixture), ["Stö1"]);
    refusal("id,Stö1,Sto\u{308}1\na,AG,CT\n", &["Two loci"]);
    assert_eq!(NameIndex::new(["Aa", "Åa"]).find("a\u{30a}A"), Some(1));
    assert_eq!(Table::parse("id,x\nLéa,1\nLe\u{301}a,2\n").unwrap().columns[0].values(), ["Léa"]);
    let pedigree = Pedigree::read("id,father,mother\na,Léo,m\nb,Le\u{301}o,m\n".as_bytes()).unwrap();
    assert_eq!(kinship(&pedigree.fish).family, [0, 0]);
}

#[test]
fn numbered_bases_are_read_in_the_only_way_that_fits() {
    let bases = ["AA AG GG", "CC CT TT", "AC AA CC"];
    let expected = ["A/A C/C A/C", "A/G C/T A/A", "G/G T/T C/C"];
    for numbers in [
        ["1/1 1/3 3/3", "2/2 2/4 4/4", "1/2 1/1 2/2"],
        ["1/1 1/4 4/4", "3/3 2/3 2/2", "1/3 1/1 3/3"],
        ["101/101 101/103 103/103", "102/102 102/104 104/104", "101/102 101/101 102/102"],
    ] {
        let (calls, notices) = aligned(&bases, &numbers).unwrap();
        assert_eq!(calls, expected);
        assert!(has_notice(&notices, "1 as A"));
        assert_eq!(aligned(&numbers, &bases).unwrap().0, crate::support::calls(&read(table(3, &numbers))));
    }
}

#[test]
fn numbers_that_fit_in_two_ways_or_none_are_refused() {
    let words = ["differently", "which allele is which"];
    mentioning(aligned(&["AG", "CT"], &["1/3", "2/4"]).unwrap_err(), &words);
    mentioning(aligned(&["AG", "CT", "AC"], &["1/2"; 3]).unwrap_err(), &words);
    mentioning(aligned(&["AG", "CT"], &["0 1 2"; 2]).unwrap_err(), &words);
    mentioning(aligned(&["1/3"; 6], &["1/2"; 6]).unwrap_err(), &["6 of their 6", "numbering"]);
}

#[test]
fn the_other_strand_is_turned_and_palindromes_are_left_out() {
    let (calls, notices) = aligned(&["AG", "AC", "AT", "CT"], &["TT TC CC", "GG", "AA", "CT"]).unwrap();
    assert_eq!(calls, ["A/A C/C C/T", "A/G C/C C/T", "G/G C/C C/T"]);
    assert!(
        has_notice(&notices, "2 SNPs on the other strand") && has_notice(&notices, "the bases: \"Ots25\"")
    );
    // One odd base is a third allele.
    assert_eq!(aligned(&["AG", "AT", "CT"], &["CC", "AA", "CT"]).unwrap().0[0], "C/C A/A C/T");
}

#[test]
fn swapped_alleles_are_left_out_or_refused() {
    let (first, second, even) = ("1/1 1/1 1/1 1/2", "2/2 2/2 2/2 1/2", "1/2");
    let data = loaded(&[first, first, even], &[first, second, even], false).unwrap();
    assert_eq!(loci(&data.to_file()), ["Ots5", "Ots25"]);
    assert_eq!(data.mixture.genotypes.loci(), 2);
    assert!(has_notice(&data.notices, "(\"Ots15\"): the two alleles seem to have changed places"));

    let many = |keeps| loaded(&[first, first, first, even], &[first, second, second, even], keeps);
    let error = mentioning(many(false).map(|_| ()).unwrap_err(), &["2 loci", "changed places"]);
    assert_eq!(error.parameter.unwrap(), "keep_suspect_loci");
    assert_eq!(many(true).unwrap().loci.len(), 4);
}

#[test]
fn one_turned_palindrome_casts_doubt_on_all() {
    let data = loaded(&["AA AA AA AT", "CG", "AG"], &["TT TT TT AT", "CG", "AG"], false).unwrap();
    assert_eq!(loci(&data.to_file()), ["Ots25"]);
    assert!(has_notice(&data.notices, "opposite strands"));
}

#[test]
fn fish_of_an_unsampled_source_keep_their_loci() {
    let baseline = ["1/1 1/1 1/1 1/2"; 3];
    let data = loaded(&baseline, &["2/2 2/2 2/2 1/2", "1/2", "1/2"], false).unwrap();
    assert!(data.loci.len() == 3 && has_notice(&data.notices, "was not sampled"));
}

#[test]
fn shifted_sizes_are_left_out_or_refused() {
    let sizes = "100/100 100/108 108/116 100/116 104/112";
    let data = loaded(&[sizes; 2], &[sizes, "104/104 104/112 112/120 104/120 108/116"], false).unwrap();
    assert_eq!(loci(&data.to_file()), ["Ots5"]);
    assert!(has_notice(&data.notices, "(\"Ots15\"): the sizes seem shifted"));
    mentioning(aligned(&[sizes; 5], &["101/109"; 5]).unwrap_err(), &["5 of their 5", "shifted"]);
    assert_eq!(aligned(&[sizes; 2], &["101/109", sizes]).unwrap().0[0], "101/109 100/100");
}

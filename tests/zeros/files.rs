//! SPAM and BAYES files, as their writers lay them out.

use riffle::{Result, genetics::Call, views::data::Counts};

use crate::{load, run};

const BAYES: &str =
    "1 1 20 12 8 0\n1 2 20 3 15 2\n1 3 9 9 0 0\n2 1 40 1 39 0\n2 2 38 30 8 0\n2 3 20 4 16 0\n";
const CONTROL: &str = "Title\nbase.bse\ncatch.mix\n5000\n2\n3\n(3(2I1,1X))\n(6(1X,I4))\nT T F T F T F\n\
    1 2 T Ots_100884-287\n2 3 T Ssa408\n3 2 F mtDNA\n1 1 .5 Rogue River .9\n2 2 .5 Smith .1\n";
const SPAM: &str = "# 1 Rogue River\nOts_100884 12 8\nSsa408 3 15 2\nmtDNA 9 0\n#  2    Smith\nOts_100884 1 39\nSsa408 30 8 0\nmtDNA 4 16\n";
const MIXTURE: &str = "11 002 20\n02 110 02\n00 200 20\n";

fn pair(baseline: &str, mixture: &str) -> Result<Counts> {
    load("", &[("baseline", baseline.as_bytes()), ("mixture", mixture.as_bytes())])
}

fn controlled(query: &str, control: &str, mixture: &str) -> Result<Counts> {
    load(
        query,
        &[("baseline", BAYES.as_bytes()), ("control", control.as_bytes()), ("mixture", mixture.as_bytes())],
    )
}

#[test]
fn a_control_file_names_sources_groups_and_haploid_loci() {
    let data = controlled("", CONTROL, MIXTURE).unwrap();
    assert_eq!(
        (data.names.join("|"), data.units.join("|")),
        ("Rogue River|Smith".into(), "Group 1|Group 2".into())
    );
    assert_eq!(data.counts, [[12.0, 8.0, 3.0, 15.0, 2.0, 9.0, 0.0], [1.0, 39.0, 30.0, 8.0, 0.0, 4.0, 16.0]]);
    assert_eq!(data.mixture.genotypes.fish(0), [Call::diploid(0, 1), Call::diploid(2, 2), Call::haploid(0)]);
    assert!(data.mixture.genotypes.fish(2)[0].is_missing());
}

#[test]
fn every_layout_gives_the_same_data() {
    let named = "* characters\n1 Ssa408\n2 Ots_100884\n3 mtDNA\n* end\n\\\n002 11 10\n110 02 01\n200 00 10\n";
    let genepop =
        "Catch\nmtDNA\nOts_100884-287\nSsa408\nPop\na, 01 0102 0303\nb, 02 0202 0102\nc, 01 0000 0101\n";
    let frequencies = "# 1 Rogue\nA 10 .600.400\nB 0.150 0.750 0.100 10\nC 9 1.000 0.000\n\
                       # 2 Smith\nA 20 0.0250.975\nB 19 .789 .211 .000\nC 20 .2 .8\n";
    let variants = [
        pair(BAYES, MIXTURE),
        pair(
            &format!("\u{feff}Coast baseline\r\r{}", BAYES.replace(' ', ";").replace('\n', ";\r")),
            &MIXTURE.replace(' ', "\t"),
        ),
        pair(&BAYES.replace(" 0\n", "\n"), "11 002 20 1\n02 110 02 2\n00 200 20 3\n"),
        pair(SPAM, "Catch of 2019\n1100220\n0211002\n0020020\n"),
        pair(SPAM, named),
        pair(SPAM, genepop),
        pair(frequencies, "11 002 10 a\n02 110 01 b\n00 200 10 c\n"),
        controlled("", CONTROL, genepop),
    ];
    let wanted = controlled("", CONTROL, MIXTURE).unwrap();
    for (index, data) in variants.into_iter().enumerate() {
        let data = data.unwrap_or_else(|error| panic!("variant {index}: {error}"));
        assert_eq!((&data.panel, &data.counts), (&wanted.panel, &wanted.counts), "variant {index}");
        assert_eq!(data.mixture.genotypes, wanted.mixture.genotypes, "variant {index}");
    }
}

#[test]
fn an_allele_that_only_the_mixture_has_gets_zero_counts() {
    let data = pair(BAYES, "101 002 20\n").unwrap();
    assert_eq!(data.counts[1][..4], [1.0, 39.0, 0.0, 30.0]);
}

#[test]
fn corrections_and_filters_apply_to_counts() {
    let pooled = controlled(
        "source_names=Smith=Coast,Rogue River=Coast&source_units=Coast=All&drop_loci=Ssa408&drop_fish=2",
        CONTROL,
        MIXTURE,
    );
    let pooled = pooled.unwrap();
    assert_eq!((pooled.counts, pooled.mixture.fish.len()), (vec![vec![13.0, 47.0, 13.0, 16.0]], 2));
    let filtered = controlled("min_source_size=15&max_locus_missing=0.04", CONTROL, MIXTURE).unwrap();
    assert_eq!(filtered.counts, [[1.0, 39.0, 4.0, 16.0]]);
}

#[test]
fn faults_name_their_cause() {
    let sizes = "indiv,Ssa408,Ssa408.1\na,120,124\nb,120,120\n";
    let faults = [
        (pair(&BAYES.replace("38 30", "38 31"), MIXTURE), "Line 5 gives a total of 38"),
        (pair(&format!("{BAYES}2 3 2 1 1\n"), MIXTURE), "Lines 6 and 7"),
        (pair(&SPAM.replace("30 8 0", "30 8"), MIXTURE), "Line 7 has 2 alleles"),
        (pair(&SPAM.replace("12 8", "0.6 0.4"), MIXTURE), "Line 2 should give whole counts"),
        (pair(BAYES, ""), "empty"),
        (pair(BAYES, "* characters\n1 A\n* end\n"), "no fish"),
        (pair(BAYES, "00 000 00\n"), "No fish with a genotype"),
        (pair(BAYES, "11 002\n"), "has 2 loci in a row, but the baseline has 3"),
        (pair(BAYES, "11 02 002\n"), "counts 3 alleles"),
        (pair(BAYES, "11 002 20\n11 02 20\n"), "Line 2 does not have"),
        (pair(BAYES, "11 002 20\n21 002 20\n"), "Line 2 has \"21\""),
        (pair(BAYES, sizes), "Give its control file"),
        (pair(SPAM, sizes), "must number from 1"),
        (controlled("", &CONTROL.replace("2 2 .5 Smith .1\n", ""), MIXTURE), "lists 1 source and 3 loci"),
        (controlled("", &CONTROL.replace("2 3 T", "2 2 T"), MIXTURE), "Line 2 of the baseline"),
        (controlled("", MIXTURE, MIXTURE), "not a BAYES control file"),
        (controlled("", CONTROL, "11 002 11\n"), "haploid"),
    ];
    for (result, cause) in faults {
        let error = result.expect_err(cause);
        assert!(error.message.contains(cause) && error.parameter.is_some(), "{cause}: {error:?}");
    }
}

#[test]
fn no_damage_to_a_file_panics() {
    for (place, text) in [BAYES, CONTROL, MIXTURE, SPAM].into_iter().enumerate() {
        for cut in 0..text.len() {
            for insert in ["", "\n", "é", ".", "9", "99999999999", "#", "*"] {
                let damaged = format!("{}{insert}{}", &text[..cut], &text[cut + 1..]);
                let _ = run("inspect", "", &[("file", damaged.as_bytes())]);
                let loaded = match place {
                    1 => controlled("", &damaged, MIXTURE),
                    2 => pair(SPAM, &damaged),
                    _ => pair(&damaged, MIXTURE),
                };
                assert!(loaded.ok().is_none_or(|data| {
                    data.counts.iter().all(|counts| counts.len() == data.panel.total_alleles())
                }));
            }
        }
    }
}

#[test]
fn inspect_describes_each_kind_and_assign_declines_counts() {
    for (text, format) in
        [(BAYES, "bayes"), (SPAM, "spam"), (CONTROL, "bayes-control"), (MIXTURE, "spam-bayes-mixture")]
    {
        let report = run("inspect", "", &[("file", text.as_bytes())]).unwrap();
        assert_eq!(report.table("overview").unwrap().lookup(&[("format", format)], "loci"), 3.0, "{format}");
    }
    let error =
        run("assign", "", &[("baseline", BAYES.as_bytes()), ("mixture", MIXTURE.as_bytes())]).unwrap_err();
    assert!(error.message.contains("no genotypes"), "{error}");
}

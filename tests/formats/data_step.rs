//! The corrections that a user can make, and matching a mixture to its baseline.

use std::rc::Rc;

use riffle::{
    Result,
    views::{self, Input, data::Data},
};

use crate::support::*;

const BASELINE: &str = "\
id,River,Site,Year,Ots-1,,Ots-2,,Ots-3,
a1,Alder,up,2020,120,124,1,2,7,7
a2,Alder,down,2021,120,120,2,2,,
b1,Birch,up,2020,124,128,1,1,,
b2,Birch,up,2020,,,,,7,8
c1,Cedar,up,2021,132,132,1,2,,
";

/// The data step on [`BASELINE`], by river and without families unless `settings` say otherwise.
fn step(settings: &[(&str, Input)], with_mixture: bool) -> Result<Rc<Data>> {
    let usual = [("baseline", file(BASELINE)), ("population", "River".into()), ("families", "none".into())];
    load(&[&usual, settings].concat(), with_mixture)
}

/// Each source as `name in unit: its fish`.
fn sources(settings: &[(&str, Input)]) -> Vec<String> {
    let data = step(settings, false).unwrap();
    let describe = |source: &views::data::SourceLabels| {
        let ids: Vec<_> = source.fish.iter().map(|fish| fish.id.as_str()).collect();
        format!("{} in {}: {}", source.name, data.units[source.unit], ids.join(" "))
    };
    data.sources.iter().map(describe).collect()
}

#[track_caller]
fn refused(settings: &[(&str, Input)], parameter: &str, words: &[&str]) {
    let with_mixture = parameter.starts_with("mixture");
    let error = mentioning(step(settings, with_mixture).map(|_| ()).unwrap_err(), words);
    assert_eq!(error.parameter.as_deref(), Some(parameter));
}

#[test]
fn an_unclear_population_is_asked_for() {
    refused(&[("population", "".into())], "population", &["\"River\" or \"Site\""]);
    refused(&[("population", "Lake".into())], "population", &["\"Lake\"", "\"River\""]);
    let report = views::run("inspect", &[("file", file(BASELINE))]).unwrap();
    assert!(report.table("overview").unwrap().cell(0, "populations").number().is_nan());
    assert!(report.notices[0].contains("`population`"));
}

#[test]
fn populations_from_columns_a_prefix_or_a_table() {
    assert_eq!(sources(&[("population", "river,year".into())]).len(), 4);
    assert_eq!(
        sources(&[("population", "".into()), ("columns", "Site=population,Year=ignore".into())])[1],
        "down in down: a2"
    );
    assert_eq!(sources(&[("population", "identifier prefix".into())])[0], "a in a: a1 a2");
    for table in [
        "a1\tx\na2\ty\nb1\tx\nb2\ty\nc1\ty\n",
        "Map\nnote;pop;sample\n;x;a1\n;y;a2\n;x;B1\n;y;b2\n;y;c1\n;z;other\n",
    ] {
        assert_eq!(
            sources(&[("population", "".into()), ("populations", file(table))]),
            ["x in x: a1 b1", "y in y: a2 b2 c1"]
        );
    }
    refused(
        &[("population", "".into()), ("populations", file("a1 x\na2 x\n"))],
        "drop_sources",
        &["3 fish have no population"],
    );
}

#[test]
fn renaming_pooling_and_units() {
    let pooled = ("source_names", Input::from("Alder=North,Cedar=North"));
    assert_eq!(sources(std::slice::from_ref(&pooled)), ["North in North: a1 a2 c1", "Birch in Birch: b1 b2"]);
    let table =
        ("units", file("PopName,Number,ReportingGroup\rAlder,1,Coast\rBirch,2,Coast\rCedar,3,Hills\r"));
    assert_eq!(sources(std::slice::from_ref(&table))[1], "Birch in Coast: b1 b2");
    refused(&[pooled.clone(), table.clone()], "source_units", &["two reporting units", "North=Hills"]);
    assert_eq!(sources(&[pooled, table, ("source_units", "North=Far".into())])[0], "North in Far: a1 a2 c1");
    refused(&[("source_names", "Elm=North".into())], "source_names", &["\"Elm\"", "\"Alder\""]);
}

#[test]
fn leaving_things_out() {
    assert_eq!(
        sources(&[("drop_fish", "a1,row 4".into()), ("drop_sources", "cedar".into())]),
        ["Alder in Alder: a2", "Birch in Birch: b1"]
    );
    assert_eq!(
        sources(&[("max_fish_missing", 0.5.into()), ("min_source_size", 2.into())]),
        ["Alder in Alder: a1 a2"]
    );
    let data = step(
        &[("max_locus_missing", 0.5.into()), ("drop_loci", "Ots-2".into()), ("drop_sources", "Cedar".into())],
        false,
    )
    .unwrap();
    assert_eq!(loci(&data.to_file()), ["Ots-1", "Ots-3"]);
    assert_eq!(data.loci[0].alleles, ["120", "124", "128"]);
    assert_eq!(
        loci(&step(&[("columns", "Ots-2=other".into())], false).unwrap().to_file()),
        ["Ots-1", "Ots-3"]
    );
    refused(&[("drop_fish", "a9".into())], "drop_fish", &["\"a9\""]);
    refused(&[("min_source_size", 3.into())], "min_source_size", &["leaves no fish"]);
}

#[test]
fn controls_and_sex_markers_are_left_out() {
    let text = "id,pop,L1,L2,L3,SexID\na,p,AG,CC,TT,XY\nNTC_1,p,AA,00,00,00\nb,p,GG,CT,TT,XX\n";
    let data = step(&[("baseline", file(text)), ("population", "".into())], false).unwrap();
    assert_eq!(calls(&data.to_file()), ["A/G C/C T/T", "G/G C/T T/T"]);
}

#[test]
fn a_mixture_in_another_format_and_order() {
    let mixture = "catch\nOts.2\nextra\nOTS_1\nPop\nm_1 , 0102 0101 116124\nm_2 , 0000 0101 000000\n";
    let data = step(&[("mixture", file(mixture))], true).unwrap();
    assert_eq!(calls(&data.to_file())[..2], ["120/124 1/2", "120/120 2/2"]);
    assert_eq!(data.loci[0].spell(data.mixture.genotypes.fish(0)[0]), "116/124");
    assert_eq!(data.baseline.panel.alleles(0), 5);
    for words in [
        "only the baseline has: \"Ots-3\"",
        "only the mixture has: \"extra\"",
        "1 allele that",
        "no genotype: \"m_2\"",
    ] {
        assert!(has_notice(&data.notices, words), "{words}: {:?}", data.notices);
    }
}

#[test]
fn loci_without_names_match_by_position() {
    let mixture = file("m 1 120 1 7\nm 1 124 2 8\nn 1 120 1 7\nn 1 120 1 7\n");
    let data = step(&[("mixture", mixture), ("drop_loci", "Ots-2".into())], true).unwrap();
    assert_eq!(data.loci[1].spell(data.mixture.genotypes.fish(0)[1]), "7/8");
    assert!(has_notice(&data.notices, "by position"));
}

#[test]
fn another_coding_is_never_guessed() {
    refused(
        &[("mixture", file("id,Ots-2,Ots-1\nm,AG,120/124\n"))],
        "mixture",
        &["\"Ots-2\"", "\"A\" and \"G\"", "drop_loci"],
    );
    refused(&[("mixture", file("id,x1,y1\nm,AG,CC\n"))], "mixture", &["share no locus"]);
    let table = |calls: [&str; 3]| {
        file((0..30).fold("id,River,L1,L2\n".to_owned(), |text, fish| {
            format!("{text}f{fish},p,{},CT\n", calls[fish % 3])
        }))
    };
    refused(
        &[("baseline", table(["AA", "AG", "GG"])), ("mixture", table(["AA", "AC", "CC"]))],
        "mixture",
        &["1 of their 2", "\"L1\""],
    );
    refused(
        &[("mixture", file("id,Ots-2,,Ots-1,\nm,1,2,redo,120\nn,1,2,120,120\n"))],
        "mixture_missing",
        &["`mixture_missing`"],
    );
}

#[test]
fn mixtures_in_the_baselines_file_defined_by_columns() {
    refused(&[], "mixture", &["needs a file", "`mixtures`"]);
    let settings = [("mixtures", "Alder,Cedar".into()), ("mixture_by", "Site,Year".into())];
    let data = step(&settings, true).unwrap();
    assert_eq!(data.sources.len(), 1);
    assert_eq!(
        data.mixture.collections(),
        [("up 2020", vec![0]), ("down 2021", vec![1]), ("up 2021", vec![2])]
    );
    let carried = views::data::carried(
        &data.mixture.others,
        data.mixture.fish.iter(),
        &[views::Column::new("Year", [0.0])],
    );
    assert_eq!((carried[1].name.as_str(), carried[1].cell(2).text()), ("file_Year", "2021"));
}

#[test]
fn families_from_a_file() {
    let data = step(
        &[(
            "families",
            file("OffspringID FatherID MotherID\na1 *1 #1\na2 *1 #2\nb1 *2 #3\nb2 *2 #3\nz *3 #4\n"),
        )],
        false,
    )
    .unwrap();
    let weights: Vec<_> = data.baseline.sources.iter().map(|source| source.kinship.weight[0]).collect();
    assert_eq!(weights, [0.8, 1.0 / 1.5, 1.0]);
    assert!(has_notice(&data.notices, "not in the file of families"));
    refused(&[("families", file("id,family\nx,1\n"))], "families", &["none of the baseline's fish"]);
    refused(&[("families", file("id,family\na1,1\na1,2\n"))], "families", &["\"a1\"", "more than one"]);
}

#[test]
fn the_example_is_inspected() {
    let example = views::find("inspect").unwrap().example.unwrap()();
    let report = views::run("inspect", &example).unwrap();
    let overview = report.table("overview").unwrap();
    assert_eq!(
        ["individuals", "populations", "loci"].map(|name| overview.cell(0, name).number()),
        [334.0, 7.0, 48.0]
    );
    assert_eq!(report.table("populations").unwrap().lookup(&[("population", "Birch River")], "used"), 60.0);
}

#[test]
fn an_exported_baseline_reads_back_with_its_families() {
    let example = views::find("export-baseline").unwrap().example.unwrap()();
    let original = load(&example, false).unwrap();
    let report = views::run("export-baseline", &example).unwrap();
    let [rubias, genepop] = [0, 1].map(|index| file(report.downloads[index].text.clone()));
    assert_eq!(load(&[("baseline", rubias)], false).unwrap().baseline, original.baseline);
    let labels = file(report.tables[0].csv(0..usize::MAX));
    let again =
        load(&[("baseline", genepop), ("populations", labels.clone()), ("families", labels)], false).unwrap();
    assert_eq!((&again.baseline, &again.units), (&original.baseline, &original.units));
}

#[test]
fn purging_keeps_the_best_typed_of_each_family() {
    let text = "id,pop,family,L1,L2,L3\na,p,1,AG,00,CC\nb,p,1,AA,CT,CC\nc,p,2,GG,TT,00\nd,q,1,GG,TT,CG\n";
    let report =
        views::run("export-baseline", &[("baseline", file(text)), ("per_family", 1.into())]).unwrap();
    assert_eq!(ids(&read(&report.downloads[0].text)), ["b", "c", "d"]);
    assert_eq!(calls(&read(&report.downloads[1].text))[0], "1/1 2/4 2/2");
    assert_eq!(report.table("alleles").unwrap().lookup(&[("locus", "L2"), ("allele", "T")], "number"), 4.0);
}

//! The two views from end to end.

use riffle::{
    figure::Theme,
    formats::{Format, GenotypeFile, Locus, write},
    genetics::Genotypes,
    views::{Input, Report, find, run},
};

use crate::study::{Score, Setting, USUAL, file, probabilities};

fn example(view: &str, settings: &[(&str, Input)]) -> riffle::Result<Report> {
    run(view, &[&find(view).unwrap().example.unwrap()()[..], settings].concat())
}

/// A file with the references of each parent of `setting` as populations A and B.
fn references(setting: Setting, seed: u64) -> GenotypeFile {
    let sample = Setting { counts: [0; 6], ..setting }.sample(seed);
    let mut file = GenotypeFile::new(
        Format::TwoColumn,
        Locus::numbered(&sample.panel),
        Genotypes::new(setting.loci),
        Vec::new(),
    );
    let [first, second] = setting.references;
    file.add_population("A", &sample.genotypes.select(0..first), false);
    file.add_population("B", &sample.genotypes.select(first..first + second), false);
    file
}

fn correct(report: &Report, method: &str) -> f64 {
    report.table("flattery").unwrap().lookup(&[("method", method)], "correct")
}

#[test]
fn the_example_finds_its_hybrids_and_its_mislabelled_reference() {
    let report = example("classify-hybrids", &[]).unwrap();
    let contradicted = report.table("contradicted").unwrap();
    assert_eq!(contradicted.rows(), 1, "{}", contradicted.csv(0..9));
    assert_eq!(
        ["individual", "best_class"].map(|name| contradicted.cell(0, name).text()),
        ["Alder_017", "pure-0"]
    );
    assert!(report.notices.iter().any(|notice| notice.ends_with("Their labels were not used.")));
    // The catch follows the 240 references, class by class.
    let truth: Vec<usize> = (0..6).flat_map(|class| vec![class; [14, 84, 16, 6, 4, 16][class]]).collect();
    let score = Score::of(&probabilities(&report)[240..], &truth, false);
    assert!(score.sure >= 0.5 && score.sure_and_right >= 0.9 * score.sure, "{score:?}");
    assert!(probabilities(&report).iter().all(|fish| (fish.iter().sum::<f64>() - 1.0).abs() < 1e-9));
    assert_eq!(report.downloads[0].text.lines().count(), 381);
}

#[test]
fn parents_are_sets_of_populations() {
    let chosen =
        [("parent0", "alder,Birch".into()), ("parent1", "Farm A,Farm B".into()), ("sweeps", 50.into())];
    let report = example("classify-hybrids", &chosen).unwrap();
    assert_eq!(
        report
            .table("individuals")
            .unwrap()
            .lookup(&[("individual", "Cedar_001"), ("best_class", "pure-0")], "row"),
        193.0
    );
    let one_strain =
        example("classify-hybrids", &[("parent0", "Farm A".into()), ("sweeps", 50.into())]).unwrap();
    assert_eq!(one_strain.facts[1], ("References".to_owned(), "192".to_owned()));
    for (parent, names) in [("parent0", "Oak"), ("parent1", "Alder")] {
        let error =
            example("classify-hybrids", &[("parent0", "Alder".into()), (parent, names.into())]).unwrap_err();
        assert_eq!(error.parameter.unwrap(), parent);
    }
}

#[test]
fn newhybrids_options_set_the_references() {
    let fish = |index: usize| {
        format!(
            "{} {} {}\n",
            index + 1,
            ["z1s", "z0", "", ""][index % 4],
            ["11 ", "22 ", "12 ", "11 "][index % 4].repeat(20)
        )
    };
    let text = format!(
        "NumIndivs 12\nNumLoci 20\nDigits 1\nFormat Lumped\n{}",
        (0..12).map(fish).collect::<String>()
    );
    let found = probabilities(&run("classify-hybrids", &[("genotypes", file(text.clone()))]).unwrap());
    assert!(found[2][2] > 0.99 && found[3][1] > 0.99);
    let unguided = [("genotypes", file(text.clone())), ("use_references", false.into())];
    assert!(probabilities(&run("classify-hybrids", &unguided).unwrap())[3][0] > 0.99);
    let error = run("classify-hybrids", &[("genotypes", file(text.replace("z0", "z9")))]).unwrap_err();
    assert!(error.message.contains("z9"));
}

#[test]
fn the_mix_moves_accuracy_but_not_the_roc_curves() {
    let at = |settings: &[(&str, Input)]| {
        run("hybrid-power", &[&[("splits", 3.into())], settings].concat()).unwrap()
    };
    let (rare, common) =
        (at(&[("hybrid_share", 0.01.into())]), at(&[("hybrid_share", 0.5.into()), ("mix", "f2=40".into())]));
    let f2 = |report: &Report, name| report.table("calls").unwrap().lookup(&[("class", "f2")], name);
    assert!(f2(&rare, "accuracy") < f2(&common, "accuracy") - 0.2);
    assert_eq!(f2(&rare, "efficiency"), f2(&common, "efficiency"));
    assert_eq!(
        rare.table("roc").unwrap().csv(0..usize::MAX),
        common.table("roc").unwrap().csv(0..usize::MAX)
    );
    let thresholds = rare.table("thresholds").unwrap();
    assert!((0..thresholds.rows()).all(|row| thresholds.cell(row, "false_positive_rate").number() <= 0.01));
}

#[test]
fn two_samples_of_one_population_have_power_only_on_the_same_fish() {
    let text = write::rubias(&references(Setting { fst: 0.0, loci: 2000, references: [40, 40], ..USUAL }, 1));
    let report = run("hybrid-power", &[("references", file(text)), ("loci", 96.into())]).unwrap();
    assert!(correct(&report, "held-out") < 1.0 / 6.0 + 0.03, "{}", correct(&report, "held-out"));
    assert!(correct(&report, "same-fish") > 0.45);
}

#[test]
fn duplicated_samples_do_not_leak_into_the_held_out_fish() {
    let once = references(Setting { fst: 0.0, loci: 1000, references: [20, 20], ..USUAL }, 2);
    let twice = write::rubias(&once.select(&(0..80).map(|fish| fish / 2).collect::<Vec<_>>()));
    let held_out = |duplicates: &str| {
        let inputs =
            [("references", file(twice.clone())), ("loci", 96.into()), ("duplicates", duplicates.into())];
        correct(&run("hybrid-power", &inputs).unwrap(), "held-out")
    };
    assert!(held_out("once") < 1.0 / 6.0 + 0.04 && held_out("keep") > 0.3);
}

#[test]
fn each_wild_population_gets_its_own_panel() {
    let report = example(
        "hybrid-power",
        &[("splits", 2.into()), ("shown_population", "birch".into()), ("shown_loci", 50.into())],
    )
    .unwrap();
    assert!(report.summary.starts_with("In Birch, with 48 loci"), "{}", report.summary);
    let panel = report.table("panel").unwrap();
    assert_eq!(panel.rows(), 3 * 96);
    assert!((1..96).all(|row| panel.cell(row, "fst").number() <= panel.cell(row - 1, "fst").number()));
    assert_eq!(report.downloads[0].text.lines().nth(48), Some(panel.cell(96 + 47, "locus").text()));
    let pooled = example("hybrid-power", &[("splits", 2.into()), ("in_turn", false.into())]).unwrap();
    assert_eq!(pooled.table("panel").unwrap().rows(), 96);
}

#[test]
fn extreme_settings_give_a_report_or_a_refusal() {
    let tiny = "indiv,collection,A,A\na,X,1,2\nb,X,1,1\n";
    let reports = [
        run(
            "hybrid-power",
            &[
                ("fst", 0.into()),
                ("candidates", 1.into()),
                ("reference_size", 6.into()),
                ("splits", 1.into()),
                ("threshold", 0.99.into()),
            ],
        ),
        run(
            "hybrid-power",
            &[
                ("fst", 0.9.into()),
                ("splits", 1.into()),
                ("false_positive_rate", 0.into()),
                ("color_by_threshold", true.into()),
            ],
        ),
        run("hybrid-power", &[("splits", 1.into()), ("mix", "f1=0,f2=0,backcross-0=0,backcross-1=0".into())]),
        run("classify-hybrids", &[("genotypes", file(tiny)), ("chains", 1.into()), ("sweeps", 50.into())]),
        run("classify-hybrids", &[("genotypes", file(tiny)), ("parent1", "X".into())]),
    ];
    for report in reports.map(Result::unwrap) {
        let figures = report.figures.iter().map(|figure| figure.svg(360.0, Theme::Light));
        assert!(
            figures.chain([report.summary.clone()]).all(|text| !text.contains("NaN")),
            "{}",
            report.summary
        );
    }
    let blamed = |inputs: &[(&str, Input)]| run("hybrid-power", inputs).unwrap_err().parameter.unwrap();
    assert_eq!(blamed(&[("candidates", 50_000.into()), ("reference_size", 1000.into())]), "candidates");
    assert_eq!(
        blamed(&[
            ("candidates", 5000.into()),
            ("loci", 5000.into()),
            ("splits", 200.into()),
            ("test_fish", 1000.into())
        ]),
        "splits"
    );
    assert_eq!(blamed(&[("splits", 1.into()), ("mix", "f3=1".into())]), "mix");
    assert_eq!(blamed(&[("references", file(tiny))]), "parent0");
}

//! Families and duplicates in `check-baseline` and `assign`.

use riffle::{
    formats::{GenotypeFile, write},
    genetics::{Baseline, Genotypes, Kinship, Source},
    stats::random::stream,
    views::{File, Input, Report, Table, run},
};

use crate::study::{STUDY, Study};

fn simulated() -> (Baseline, Genotypes) {
    Study { design: "4x10", loci: 150, ..STUDY }.simulate(&mut stream(1, &[]))
}

/// Sources named `A` to `D`, with their families if `is_named`, and a `mixture`.
fn file(baseline: &Baseline, is_named: bool, mixture: &Genotypes) -> (&'static str, Input) {
    let mut file = GenotypeFile::from_baseline(baseline, &["A", "B", "C", "D"].map(|name| (name, name)));
    file.fish.iter_mut().filter(|_| !is_named).for_each(|fish| fish.family = Default::default());
    file.add_population("catch", mixture, true);
    ("baseline", File::new("fish.csv", write::rubias(&file)).into())
}

fn texts<'a>(table: &'a Table, column: &str) -> Vec<&'a str> {
    (0..table.rows()).map(|row| table.cell(row, column).text()).collect()
}

fn of_source(report: &Report, source: &str, column: &str) -> f64 {
    report.table("sources").unwrap().lookup(&[("source", source)], column)
}

#[test]
fn a_file_without_families_has_them_found_and_drawn() {
    let (baseline, mixture) = simulated();
    let report = run("check-baseline", &[file(&baseline, false, &mixture)]).unwrap();
    assert_eq!(of_source(&report, "B", "families"), 4.0);
    assert!((of_source(&report, "B", "effective_copies") - 160.0 / 11.0).abs() < 1e-9);
    assert!(report.notices.iter().any(|notice| notice.contains("12 full-sib families")));
    assert!(
        report.figures.iter().any(|figure| figure.name == "families") && report.methods.contains("Wang 2004")
    );
}

#[test]
fn named_families_are_used_unless_told_otherwise() {
    let (mut baseline, mixture) = simulated();
    baseline.sources[0].kinship = Kinship::full_sibs((0..40).map(|fish| fish / 2).collect());
    for (families, count) in [("auto", 20.0), ("find", 4.0), ("none", 40.0)] {
        let report =
            run("check-baseline", &[file(&baseline, true, &mixture), ("families", families.into())]).unwrap();
        assert_eq!(of_source(&report, "A", "families"), count);
    }
}

#[test]
fn duplicates_count_once_and_a_source_of_nothing_else_goes() {
    let (mut baseline, mixture) = simulated();
    let source = |genotypes: Genotypes| Source { kinship: Kinship::unrelated(genotypes.len()), genotypes };
    let mut copy = baseline.sources[1].genotypes.select([5]);
    copy.fish_mut(0)[0] = riffle::genetics::Call::MISSING;
    baseline.sources.push(source(copy));
    baseline.sources[0] = source(baseline.sources[0].genotypes.select((0..40).chain([3])));
    let once = run("check-baseline", &[file(&baseline, false, &mixture)]).unwrap();
    assert_eq!(texts(once.table("sources").unwrap(), "source"), ["A", "B", "C"]);
    assert_eq!(of_source(&once, "A", "individuals"), 40.0);
    let duplicates = once.table("duplicates").unwrap();
    assert_eq!(
        [texts(duplicates, "collection"), texts(duplicates, "same_as_collection")],
        [["A", "D"], ["A", "B"]]
    );
    let kept =
        run("check-baseline", &[file(&baseline, false, &mixture), ("duplicates", "keep".into())]).unwrap();
    assert_eq!((of_source(&kept, "A", "individuals"), of_source(&kept, "D", "individuals")), (41.0, 1.0));
}

#[test]
fn mixture_fish_that_repeat_are_listed_but_still_assigned() {
    let (baseline, mixture) = simulated();
    let mut mixture = mixture.select((0..50).chain([2]));
    mixture.push(baseline.sources[2].genotypes.fish(0));
    let report = run("assign", &[file(&baseline, false, &mixture)]).unwrap();
    assert_eq!(report.table("individuals").unwrap().rows(), 52);
    let mut matches = texts(report.table("duplicates").unwrap(), "same_as_collection");
    matches.sort_unstable();
    assert_eq!(matches, ["C", "catch"]);
}

#[test]
fn the_comparison_agrees_with_running_each_way() {
    let (baseline, mixture) = simulated();
    let assign = |families: &str| {
        run("assign", &[file(&baseline, true, &mixture), ("families", families.into())]).unwrap()
    };
    let calls = |report: &Report| -> Vec<_> {
        let fish = report.table("individuals").unwrap();
        let call = |row| {
            let source = (fish.cell(row, "probability").number() >= 0.8)
                .then(|| fish.cell(row, "best_source").text().to_owned());
            (source, fish.cell(row, "p_value_any_source").number() < 0.05)
        };
        (0..fish.rows()).map(call).collect()
    };
    let supplied = assign("auto");
    let comparison = supplied.table("family_comparison").unwrap();
    assert_eq!(texts(comparison, "families"), ["supplied", "ignored", "found"]);
    let changed = |families| {
        calls(&assign(families)).iter().zip(calls(&supplied)).filter(|(one, other)| *one != other).count()
    };
    let ignored = changed("none");
    assert!(ignored > 50 && supplied.table("changed_calls").unwrap().rows() >= ignored);
    assert_eq!(comparison.lookup(&[("families", "ignored")], "changed_calls"), ignored as f64);
    assert_eq!(comparison.lookup(&[("families", "found")], "changed_calls"), changed("find") as f64);
}

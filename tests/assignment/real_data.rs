//! The Chinook salmon baseline that ships with rubias: 7,301 fish, 69 collections, 91 SNPs.

use rand::seq::SliceRandom;
use riffle::{
    formats::{GenotypeFile, ReadOptions, Table, read_genotypes, write},
    stats::{moments::Moments, random::stream},
    views::{File, Input, Report, run},
};

use crate::{study::share_excluded, views::numbers};

const BASELINE: &str = "data/twocol/DERIVED_rubias_chinook.csv";

#[path = "../support/shared.rs"]
mod support;
use support::shared;

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn leave_one_out_matches_rubias() {
    let inputs = [
        ("baseline", File::new("chinook.csv", shared(BASELINE)).into()),
        ("families", "none".into()),
        ("frequencies", "rannala-mountain".into()),
        ("duplicates", "keep".into()),
    ];
    let report = run("check-baseline", &inputs).unwrap();
    let ours = report.table("individuals").unwrap();
    let rubias = Table::read(&shared("reference/peers/rubias_chinook_self_assign.csv"), "").unwrap();
    let [names, _, _, best] = &rubias.columns[..] else { panic!("four columns") };
    let scores = rubias.numbers(1).unwrap();
    let rows: std::collections::HashMap<_, _> = names.iter().zip(0..).collect();
    let mut largest = 0.0_f64;
    for fish in 0..ours.rows() {
        let row = rows[ours.cell(fish, "individual").text()];
        let difference = (ours.cell(fish, "log_likelihood").number() - scores[row].unwrap()).abs();
        assert!(difference < 1e-6);
        assert_eq!(ours.cell(fish, "best_source").text(), best.get(row));
        largest = largest.max(difference);
    }
    println!("{} fish, largest difference {largest:.1e}. {}", ours.rows(), report.summary);
    let one_out = report.table("accuracy").unwrap().lookup(&[("method", "leave-one-out")], "rate");
    assert_eq!((ours.rows(), (one_out * 7301.0).round()), (7301, 4786.0));
}

/// Checks a baseline in which each collection keeps at most `kept` fish, and at most half, and
/// assigns the rest.
fn assign_held_out(file: &GenotypeFile, kept: usize) -> [Report; 2] {
    let mut collections = std::collections::BTreeMap::<_, Vec<usize>>::new();
    file.fish
        .iter()
        .enumerate()
        .for_each(|(index, fish)| collections.entry(&fish.population).or_default().push(index));
    let (mut baseline, mut held_out, random) = (Vec::new(), Vec::new(), &mut stream(1, &[kept]));
    for fish in collections.values_mut() {
        fish.shuffle(random);
        let (some, rest) = fish.split_at(kept.min(fish.len().div_ceil(2)));
        baseline.extend(some);
        held_out.extend(rest);
    }
    let (baseline, mut mixture) = (file.select(&baseline), file.select(&held_out));
    mixture.fish.iter_mut().for_each(|fish| fish.is_mixture = true);
    let input = |file: &GenotypeFile| Input::from(File::new("fish.csv", write::rubias(file)));
    let inputs = [
        ("baseline", input(&baseline)),
        ("mixture", input(&mixture)),
        ("families", "none".into()),
        ("prior", "equal".into()),
    ];
    [run("check-baseline", &[inputs[0].clone(), inputs[2].clone()]).unwrap(), run("assign", &inputs).unwrap()]
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn real_residents_are_excluded_at_about_the_stated_rate() {
    let file = read_genotypes(&shared(BASELINE), &ReadOptions::default()).unwrap();
    for kept in [10, 20, 40, 1000] {
        let [check, report] = assign_held_out(&file, kept);
        let (scores, fish) = (report.table("scores").unwrap(), report.table("individuals").unwrap());
        let is_home = |&row: &usize| scores.cell(row, "source") == scores.cell(row, "collection");
        let own = share_excluded(
            (0..scores.rows()).filter(is_home).map(|row| scores.cell(row, "p_value").number()),
        );
        let any = share_excluded(numbers(&report, "individuals", "p_value_any_source"));
        let flagged: Moments =
            (0..fish.rows()).map(|row| f64::from(!fish.cell(row, "flag").text().is_empty())).collect();
        println!(
            "At most {kept} kept, {} held out: own source {own:.3}, any source {any:.3}, flagged {:.3}",
            fish.rows(),
            flagged.mean()
        );

        // Expected accuracy weighs sources by their fish in the baseline, so the truth must too.
        let (sources, mut truth) = (check.table("sources").unwrap(), 0.0);
        let sizes = numbers(&check, "sources", "individuals");
        for (source, size) in sizes.iter().enumerate() {
            let name = sources.cell(source, "source");
            let residents = (0..fish.rows()).filter(|&row| fish.cell(row, "collection") == name);
            let right: Moments =
                residents.map(|row| f64::from(fish.cell(row, "best_source") == name)).collect();
            truth += right.mean() * size / sizes.iter().sum::<f64>();
        }
        let [rate, lower, upper] = ["rate", "lower", "upper"]
            .map(|column| check.table("accuracy").unwrap().lookup(&[("method", "expected")], column));
        println!("  accuracy {truth:.3}, expected {rate:.3} ({lower:.3} to {upper:.3})");
        assert!((lower..=upper).contains(&truth));
        assert!((0.03..=0.07).contains(&own) && any <= 0.07);
    }
}

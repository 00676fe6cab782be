//! Public behaviour files, read from the folder RIFFLE_SHARED.

use crate::{estimate, headline};

#[path = "../support/shared.rs"]
mod support;

fn file(name: &str) -> String {
    String::from_utf8(support::shared(&format!("data/behaviour/{name}.csv"))).unwrap()
}

/// The animals, and those of them with a repeat.
fn animals(report: &riffle::views::Report) -> [&str; 2] {
    [0, 1].map(|fact| report.facts[fact].1.as_str())
}

#[test]
#[ignore = "real data"]
fn fitness_on_the_first_row_only() {
    let (syndrome, peregrine) = (file("syndrome"), file("peregrine_data_2018"));
    assert!(estimate(&[&syndrome], "").unwrap_err().message.contains("\"boldness\", \"exploration\""));
    let report = estimate(&[&syndrome], "score=boldness&covariates=body_size").unwrap();
    assert!(animals(&report) == ["80", "80"] && headline(&report)[0] > 0.0);
    assert_eq!(estimate(&[&peregrine], "").unwrap_err().parameter.as_deref(), Some("score"));
    assert_eq!(animals(&estimate(&[&peregrine], "score=Male").unwrap())[0], "25");
}

#[test]
#[ignore = "real data"]
fn fitness_in_a_second_file_with_blank_rows_and_missing_scores() {
    let files = ["master", "mrw-survival"].map(|name| file(&format!("squirrel_personality-{name}")));
    let run = |query| estimate(&[&files[0], &files[1]], query);
    assert!(run("score=walk").unwrap_err().message.contains("\"longevity\" or \"survived_200d\""));
    let report = run("score=walk&fitness_column=longevity&covariates=observer,ageclass").unwrap();
    assert!(report.notices[0].contains("\"sq_id\"") && report.notices[0].contains("\"trialnumber\""));
    assert!(report.table("lost").unwrap().rows() > 650 && report.table("animals").unwrap().rows() > 220);
    run("score=attacklatency&fitness_column=survived_200d&order=trialdate").unwrap();
}

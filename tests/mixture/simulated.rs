//! The two simulated views.

use riffle::views::{Input, Report, run};

/// Runs `view` with settings written as in a link.
pub fn run_with(view: &str, settings: &str, files: &[(&str, Input)]) -> riffle::Result<Report> {
    let pairs = settings.split('&').filter_map(|pair| pair.split_once('='));
    run(
        view,
        &pairs.map(|(name, value)| (name, value.into())).chain(files.iter().cloned()).collect::<Vec<_>>(),
    )
}

#[test]
fn a_fixed_baseline_misses_the_rare_sister_and_full_bayes_does_not() {
    let report = run_with("mixture-coverage", "studies=40&methods=full-bayes,fixed-baseline", &[]).unwrap();
    let of_b =
        |method| report.table("coverage").unwrap().lookup(&[("method", method), ("source", "B")], "coverage");
    assert!(of_b("fixed-baseline") < 0.25 && of_b("full-bayes") > 0.75);
}

#[test]
fn every_chain_converges_and_the_sisters_come_first() {
    for settings in ["", "family_size=10"] {
        let report = run_with("mixture", settings, &[]).unwrap();
        assert_eq!(report.notices, [""; 0]);
        assert!(report.summary.starts_with("The baseline cannot tell A and B apart"), "{}", report.summary);
        assert_eq!(report.table("proportions").unwrap().cell(0, "source").text(), "A + B");
    }
}

#[test]
fn short_chains_say_that_they_have_not_converged() {
    assert!(run_with("mixture", "sweeps=30", &[]).unwrap().notices[0].contains("have not converged"));
}

#[test]
fn extreme_studies_give_proportions_that_sum_to_one() {
    let extremes = [
        "fish=1",
        "mixture_fish=1",
        "loci=1",
        "fst=0&sister_fst=0",
        "fst=0.5&sister_fst=0.5",
        "proportions=0,1",
        "family_size=1000",
        "alleles=30&loci=3",
    ];
    for extreme in extremes {
        let settings = format!(
            "mixture_fish=50&sweeps=50&resamples=20&methods=full-bayes,fixed-baseline,confusion,likelihood,count&{extreme}"
        );
        let settings = if extreme.starts_with("mixture_fish") {
            &settings["mixture_fish=50&".len()..]
        } else {
            &settings
        };
        let report = run_with("mixture", settings, &[]).unwrap();
        let table = report.table("proportions").unwrap();
        let singles = (0..table.rows()).filter(|&row| table.cell(row, "source").text().len() == 1);
        assert!(
            (singles.map(|row| table.cell(row, "mean").number()).sum::<f64>() - 5.0).abs() < 1e-4,
            "{extreme}"
        );
    }
}

#[test]
fn too_much_work_is_refused() {
    for (view, settings, blamed) in [
        ("mixture", "sweeps=1000000&chains=16&mixture_fish=10000", "sweeps"),
        ("mixture", "loci=2000&alleles=30", "loci"),
        ("mixture", "proportions=0,0", "proportions"),
        ("mixture-coverage", "studies=5000&mixture_fish=10000&loci=500", "studies"),
    ] {
        assert_eq!(run_with(view, settings, &[]).unwrap_err().parameter.as_deref(), Some(blamed));
    }
}

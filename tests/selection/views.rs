//! The simulated views at the edges of their parameters.

use crate::run;

#[test]
fn every_view_survives_its_extremes_and_presets() {
    let extremes = [
        "animals=20&sizes=20&repeatability=0.05&assays=2",
        "animals=20&sizes=20,20&survival=0.05&lifespan=2&assay_probability=0.05&checks=true",
        "survival=0.95&lifespan=30&repeatability=0.99&assays=30&offspring=poisson&selection=fecundity&strength=-1",
        "selection=viability&strength=2&direction=-1&skew=-2&noise_skew=2&habituation=1&checks=true",
        "selection=fecundity&strength=-1&direction=1&skew=2&scheme=three-assays&analyses=log-count",
        "selection=none&skew=1e-9&shuffled=1&scenarios=own&analyses=corrected",
    ];
    for name in ["score-spread", "selection-surface", "selection-gradients", "selection-tests"] {
        let view = riffle::views::find(name).unwrap();
        let applies = |pair: &&str| {
            view.all_parameters().any(|parameter| pair.split('=').next() == Some(parameter.name))
        };
        let presets = view
            .presets
            .iter()
            .map(|preset| preset.values.iter().map(|(name, value)| format!("{name}={value}&")).collect());
        for query in extremes.map(String::from).into_iter().chain(presets) {
            let query = format!("{query}&replicates=3");
            let query = query.split('&').filter(applies).collect::<Vec<_>>().join("&");
            let report = run(name, &query).unwrap_or_else(|error| panic!("{name}?{query}: {error}"));
            assert!(!report.summary.contains(['–', '∞']), "{name}?{query}: {}", report.summary);
            assert!(
                report
                    .figures
                    .iter()
                    .all(|figure| !figure.svg(360.0, riffle::figure::Theme::Dark).contains("NaN"))
            );
        }
    }
}

#[test]
fn too_much_work_is_refused() {
    let error = run("selection-gradients", "animals=20000&replicates=20000").unwrap_err();
    assert!(error.message.starts_with("replicates can be at most"), "{error}");
}

#[test]
fn a_scenario_gives_the_same_figures_whatever_else_is_listed() {
    let mean = |query: &str| {
        let report = run("selection-gradients", &format!("replicates=20&{query}")).unwrap();
        report
            .table("gradients")
            .unwrap()
            .lookup(&[("scenario", "viability"), ("analysis", "corrected")], "mean")
    };
    assert_eq!(mean(""), mean("scenarios=viability&analyses=corrected"));
}

#[test]
fn changing_ones_own_scenario_adds_it() {
    let report =
        run("selection-gradients", "replicates=1&selection=fecundity&strength=0&direction=0.3").unwrap();
    // Under exp(0.3 z) a normal trait shifts by 0.3, so its mean square rises by 0.09.
    crate::assert_close(
        &[report.table("gradients").unwrap().lookup(&[("scenario", "own")], "truth")],
        &[0.09],
        1e-9,
    );
}

#[test]
fn the_surface_opens_on_two_opposite_curves() {
    let report = run("selection-surface", "").unwrap();
    let readings = ["BLUPs (disruptive)", "raw means (stabilising)", "correction (no clear curve)"];
    assert!(readings.iter().all(|reading| report.summary.contains(reading)), "{}", report.summary);
}

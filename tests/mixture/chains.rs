//! R-hat and effective sample sizes against the R package posterior 1.4.0.

use std::collections::BTreeMap;

use riffle::stats::chains::Diagnostics;

#[derive(serde::Deserialize)]
struct Case {
    chains: Vec<Vec<f64>>,
    r_hat: f64,
    bulk_ess: f64,
    tail_ess: f64,
}

#[test]
fn diagnostics_match_r() {
    let cases: BTreeMap<String, Case> =
        serde_json::from_str(include_str!("../fixtures/chains.json")).unwrap();
    assert_eq!(cases.len(), 4);
    for (name, case) in cases {
        let ours = Diagnostics::of(&case.chains.iter().map(Vec::as_slice).collect::<Vec<_>>());
        for (ours, theirs) in
            [(ours.r_hat, case.r_hat), (ours.bulk_ess, case.bulk_ess), (ours.tail_ess, case.tail_ess)]
        {
            assert!((ours / theirs - 1.0).abs() < 1e-8, "{name}: {ours} against {theirs}");
        }
    }
}

#[test]
fn a_constant_has_converged_but_chains_stuck_apart_have_not() {
    let (zeros, ones) = ([0.0; 100], [1.0; 100]);
    assert!(Diagnostics::of(&[&zeros, &zeros]).has_converged());
    assert!(!Diagnostics::of(&[&zeros, &ones]).has_converged());
    assert!(Diagnostics::of(&[]).r_hat.is_nan());
}

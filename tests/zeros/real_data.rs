//! Public files by other people, which are not part of the project. `RIFFLE_SHARED` names their folder.

use riffle::{
    formats::{ReadOptions, Table, read_genotypes},
    genetics::PellaMasuda,
};

use crate::{assert_close, load, run};

#[path = "../support/shared.rs"]
mod support;
use support::shared;

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn pella_masuda_weights_match_mixstock_on_chinook() {
    let file =
        read_genotypes(&shared("data/twocol/DERIVED_rubias_chinook.csv"), &ReadOptions::default()).unwrap();
    let (panel, sources): (_, riffle::formats::Names) =
        (file.panel(), file.fish.iter().map(|fish| &fish.population).collect());
    let counts = |source: &String| {
        file.genotypes.allele_counts(&panel, |fish| f64::from(file.fish[fish].population == *source))
    };
    let found = PellaMasuda::fit(&panel, &sources.iter().map(counts).collect::<Vec<_>>()).weights;
    let reference = Table::read(&shared("reference/peers/pella_masuda_weights_chinook.csv"), "").unwrap();
    let wanted: Vec<f64> = reference.numbers(1).unwrap().into_iter().flatten().collect();
    println!(
        "Largest difference: {:e}",
        found.iter().zip(&wanted).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    );
    assert_close(&found, &wanted, 1e-6);
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_akutan_mixture_reads_alike_in_three_formats() {
    let [baseline, control, mixture, units] =
        ["cw172pops43lociBayes.bse", "17Akutan.ctrl", "17Akutan.mix", "ReportingGroups.csv"]
            .map(|name| shared(&format!("data/bayes_bse_mix/{name}")));
    let with = |mixture: &[u8]| {
        load("", &[("baseline", &baseline), ("control", &control), ("mixture", mixture), ("units", &units)])
            .unwrap()
    };
    let data = with(&mixture);
    assert_eq!(
        (data.names.len(), data.units.len(), data.loci.len(), &*data.units[0]),
        (172, 11, 43, "Russia")
    );
    for other in ["data/genepop/17AkutanMix.gen", "data/twocol/17AkutanMix_rubias.csv"] {
        assert!(with(&shared(other)).mixture.genotypes == data.mixture.genotypes, "{other}");
    }
    let bare = load("", &[("baseline", &baseline), ("mixture", &mixture)]).unwrap();
    assert!(bare.panel == data.panel && bare.counts == data.counts);
    let report = run("inspect", "", &[("file", &mixture)]).unwrap();
    let overview = report.table("overview").unwrap();
    assert_eq!(
        ["individuals", "loci", "missing"].map(|column| overview.cell(0, column).number()),
        [193.0, 43.0, 135.0]
    );
}

//! Public files by other people, which are not part of the project. `RIFFLE_SHARED` names the folder
//! that has them under `data`.

use riffle::{
    formats::{
        align,
        pedigree::{Pedigree, kinship},
    },
    views::{self, Input},
};

use crate::support::*;

#[path = "../support/shared.rs"]
mod public;

fn bytes(path: &str) -> Vec<u8> {
    public::shared(&format!("data/{path}"))
}

fn inspect(path: &str, settings: &str) -> riffle::Result<views::Report> {
    let mut inputs: Vec<(&str, Input)> = vec![("file", file(bytes(path)))];
    inputs.extend(settings.split_once('=').map(|(name, value)| (name, value.into())));
    views::run("inspect", &inputs)
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn every_file_gives_its_counts() {
    // Individuals, populations, loci and missing genotypes, half-missing ones included.
    let files = [
        ("genalex/Qagr_adult_genotypes.txt", "", "genalex", [262, 1, 10, 46]),
        ("genalex/Qagr_genotypes.xlsx", "sheet=Qagr_adult_genotypes", "genalex", [262, 1, 10, 46]),
        ("genalex/Qagr_genotypes.xlsx", "sheet=Qagr_pericarp_genotypes", "genalex", [568, 17, 10, 0]),
        ("genepop/17AkutanMix.gen", "", "genepop", [193, 1, 43, 135]),
        ("genepop/genepop_sample.txt", "", "genepop", [19, 4, 6, 4]),
        ("genepop/nancycats.gen", "", "genepop", [237, 17, 9, 50]),
        ("onecol/GTseqTools_exampleData.xlsx", "", "one-column", [254, 4, 296, 1639]),
        ("onecol/Oke_GTs_0.1.csv", "", "one-column", [95, 1, 350, 3206]),
        ("onecol/Oke_GTs_0.1.csv", "population=identifier prefix", "one-column", [95, 4, 350, 3206]),
        ("onecol/bass_genotype_data.xlsx", "", "one-column", [487, 1, 192, 3393]),
        ("siblings/DERIVED_chinook_full_sibs_genotypes.csv", "", "two-column", [1157, 1, 95, 980]),
        ("structure/nancycats.str", "", "structure", [237, 17, 9, 50]),
        ("twocol/17AkutanMix_rubias.csv", "", "two-column", [193, 1, 43, 135]),
        ("twocol/alewife-baseline.csv", "population=Code", "two-column", [1070, 24, 11, 743]),
        ("twocol/alewife-bycatch.csv", "", "two-column", [1751, 9, 11, 1739]),
        ("twocol/DERIVED_rubias_chinook.csv", "", "two-column", [7301, 69, 91, 27740]),
        ("twocol/DERIVED_rubias_chinook_mix.csv", "", "two-column", [2256, 3, 91, 6364]),
        ("vcf/bass_snolh.vcf", "", "vcf", [487, 1, 191, 2906]),
    ];
    for (path, settings, format, counts) in files {
        let report = inspect(path, settings).unwrap_or_else(|error| panic!("{path}: {error}"));
        let overview = report.table("overview").unwrap();
        let found = ["individuals", "populations", "loci", "missing"]
            .map(|name| overview.cell(0, name).number() as usize);
        assert_eq!((overview.cell(0, "format").text(), found), (format, counts), "{path}");
    }
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_rest_name_their_cause() {
    mentioning(
        inspect("genalex/rootrot.csv", "").unwrap_err(),
        &["187 samples at 56 loci", "not codominant"],
    );
    mentioning(inspect("genalex/Qagr_genotypes.xlsx", "").unwrap_err(), &["`sheet`", "Qagr_adult_genotypes"]);
    let error =
        load(&[("baseline", file(bytes("twocol/alewife-baseline.csv")))], false).map(|_| ()).unwrap_err();
    mentioning(error, &["`population`", "\"Code\""]);
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn files_of_families() {
    // Fish, full-sib families and the largest.
    let files = [
        ("colony/chinook_full-colony.BestFSFamily", [1157, 379, 11]),
        ("colony/lamprey_OCQ.BestCluster", [389, 87, 21]),
        ("colony/lamprey_bmr16.BestCluster", [29, 8, 16]),
        ("colony/sturgeon_2015_run3.BestConfig.txt", [307, 261, 3]),
        ("siblings/DERIVED_chinook_full_sibs_pedigree.csv", [1157, 432, 11]),
    ];
    for (path, counts) in files {
        let report = inspect(path, "").unwrap_or_else(|error| panic!("{path}: {error}"));
        let found = ["individuals", "families", "largest_family"]
            .map(|name| report.tables[0].cell(0, name).number() as usize);
        assert_eq!(found, counts, "{path}");
    }
    let sturgeon = Pedigree::read(&bytes("colony/sturgeon_sim_55_1.BestFSFamily")).unwrap().fish;
    assert_eq!((sturgeon.len(), kinship(&sturgeon).families()), (55, 32));
    let inputs = [
        ("baseline", file(bytes("siblings/DERIVED_chinook_full_sibs_genotypes.csv"))),
        ("families", file(bytes(files[0].0))),
        ("duplicates", "keep".into()),
    ];
    assert_eq!(load(&inputs, false).unwrap().baseline.sources[0].kinship.families(), 379);
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn the_same_fish_read_the_same_from_two_formats() {
    let (mut genepop, mut table) =
        (read(bytes("genepop/17AkutanMix.gen")), read(bytes("twocol/17AkutanMix_rubias.csv")));
    assert!(align(&mut genepop, &mut table).unwrap().is_empty());
    assert_eq!((ids(&genepop), &genepop.genotypes), (ids(&table), &table.genotypes));
    // The cats' alleles are sizes in one file and their ranks in the other.
    let cats = |path| {
        let mut cats: Vec<_> = read(bytes(path)).genotypes.iter().map(|calls| format!("{calls:?}")).collect();
        cats.sort();
        cats
    };
    assert!(cats("genepop/nancycats.gen") == cats("structure/nancycats.str"));
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn mixtures_meet_their_baselines() {
    let pairs = [
        ("twocol/alewife-baseline.csv", "Code", "twocol/alewife-bycatch.csv", [24, 24, 11, 1751]),
        (
            "twocol/DERIVED_rubias_chinook.csv",
            "",
            "twocol/DERIVED_rubias_chinook_mix.csv",
            [69, 39, 91, 2256],
        ),
        ("vcf/bass_snolh.vcf", "identifier prefix", "onecol/bass_genotype_data.xlsx", [30, 30, 191, 487]),
    ];
    for (baseline, population, mixture, counts) in pairs {
        let inputs = [
            ("baseline", file(bytes(baseline))),
            ("population", population.into()),
            ("mixture", file(bytes(mixture))),
            ("families", "none".into()),
            ("duplicates", "keep".into()),
        ];
        let data = load(&inputs, true).unwrap();
        assert_eq!([data.sources.len(), data.units.len(), data.loci.len(), data.mixture.fish.len()], counts);
    }
}

#[test]
#[ignore = "needs RIFFLE_SHARED"]
fn a_table_of_reporting_units() {
    let table = bytes("bayes_bse_mix/ReportingGroups.csv");
    let names = riffle::formats::Table::read(&table, "").unwrap().columns[0].iter().collect();
    let lookup = riffle::formats::Lookup::read(&table, &names).unwrap();
    let units: riffle::formats::Names =
        lookup.labels(riffle::formats::Role::Unit).unwrap().into_iter().collect();
    assert_eq!((names.len(), units.len()), (172, 11));
}

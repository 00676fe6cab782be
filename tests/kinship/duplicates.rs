//! Samples of one fish.

use riffle::{
    genetics::{Call, Genotypes, Panel},
    kinship::duplicates::{Duplicate, Place, find},
    stats::random::stream,
};

use crate::study::{Fault, STUDY, Study};

fn groups(study: Study, seed: u64) -> (Panel, Vec<Genotypes>) {
    let (baseline, _) = study.simulate(&mut stream(seed, &[]));
    (baseline.panel, baseline.sources.into_iter().map(|source| source.genotypes).collect())
}

fn search(panel: &Panel, groups: &[Genotypes]) -> Vec<Duplicate> {
    find(panel, &groups.iter().collect::<Vec<_>>())
}

#[test]
fn near_matches_are_found_within_and_between_sources_and_the_best_typed_is_kept() {
    for (loci, alleles) in [(100, 2), (3000, 2), (25, 10)] {
        let study = Study { design: "4x10", loci, alleles, ..STUDY };
        let (panel, mut groups) = groups(study, 1);
        let (sloppy, random) = (Study { fault: Fault::Sloppy, ..study }, &mut stream(2, &[]));
        for (to, from, fish) in [(0, 0, 7), (0, 0, 7), (1, 2, 30)] {
            let mut copy = sloppy.spoil(random, groups[from].fish(fish));
            copy[0] = Call::MISSING;
            groups[to].push(&copy);
        }
        let found = search(&panel, &groups);
        let pair = |[group, fish, from, original]: [usize; 4]| {
            (Place { group, fish }, Place { group: from, fish: original })
        };
        let planted = [[0, 40, 0, 7], [0, 41, 0, 7], [1, 40, 2, 30]].map(pair);
        assert_eq!(found.iter().map(|pair| (pair.copy, pair.original)).collect::<Vec<_>>(), planted);
        let both = groups[1].fish(40).iter().zip(groups[2].fish(30)).filter(|(copy, _)| !copy.is_missing());
        let counts = (both.clone().count(), both.filter(|(copy, original)| copy != original).count());
        assert_eq!((found[2].compared, found[2].mismatches), counts);
    }
}

#[test]
fn few_loci_give_no_duplicates_although_fish_match() {
    for (loci, alleles) in [(1, 2), (6, 2), (12, 2), (16, 2), (4, 10)] {
        let (panel, groups) = groups(Study { design: "10x50", loci, alleles, ..STUDY }, 3);
        let distinct: std::collections::HashSet<_> = groups[0].iter().collect();
        assert!(distinct.len() < 500);
        assert_eq!(search(&panel, &groups), []);
    }
}

#[test]
fn pure_fish_and_hybrids_at_diagnostic_loci_are_not_duplicates() {
    let mut fish = Genotypes::new(96);
    for (one, other, count) in [(0, 0, 30), (1, 1, 10), (0, 1, 3)] {
        (0..count).for_each(|_| fish.push(&[Call::diploid(one, other); 96]));
    }
    let apart = [0..30, 30..40, 40..43].map(|range| fish.select(range));
    assert_eq!(search(&Panel::uniform(96, 2), &apart), []);
    assert_eq!(search(&Panel::uniform(96, 2), &[fish]), []);
}

#[test]
fn fish_with_hardly_any_calls_match_no_one() {
    let (panel, mut groups) = groups(STUDY, 4);
    for typed in [0, 0, 8, 8] {
        let mut copy = groups[0].fish(0).to_vec();
        copy[typed..].fill(Call::MISSING);
        groups[0].push(&copy);
    }
    assert_eq!(search(&panel, &groups), []);
    assert_eq!(search(&panel, &[]), []);
}

#[test]
fn every_block_of_a_large_search_is_screened() {
    let (panel, mut groups) = groups(Study { design: "1000x1", sources: 6, ..STUDY }, 5);
    groups.push(groups[3].select((0..1000).step_by(10)));
    assert_eq!(search(&panel, &groups).len(), 100);
}

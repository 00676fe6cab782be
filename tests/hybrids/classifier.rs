//! The cases in which hybrid classifiers are known to fail.

use riffle::{
    genetics::{Call, HybridClass},
    hybrids::{
        Guess, Label, Model, Priors,
        trial::{Training, breed},
    },
    stats::{moments::argmax, random::stream},
};

use crate::study::{Score, Setting, USUAL};

#[test]
fn a_thousand_snps_give_finite_and_right_classes() {
    let setting = Setting { loci: 1000, counts: [20, 20, 6, 6, 6, 6], ..USUAL };
    let score = setting.sample(1).score(Priors::Learned);
    assert!(score.accuracy > 0.97 && score.brier < 0.05, "{score:?}");
}

#[test]
fn pure_fish_of_close_parents_are_not_called_backcrosses() {
    let setting = Setting { fst: 0.05, counts: [60, 60, 0, 0, 0, 0], ..USUAL };
    let score = setting.sample(2).score(Priors::Learned);
    assert!(score.accuracy > 0.9, "{score:?}");
}

#[test]
fn one_population_is_recognised_and_not_called_f2() {
    let sample = Setting { counts: [80, 0, 0, 0, 0, 0], loci: 48, ..USUAL }.sample(3);
    let model = Model::new(sample.panel.clone(), &sample.genotypes, sample.labels.clone(), Priors::Learned);
    assert!(!Guess::all(&model).1);
    assert!(sample.classify(Priors::Learned).probabilities.iter().all(|fish| argmax(fish) < 2));
}

#[test]
fn f1s_are_not_taken_for_a_parent_that_was_never_sampled() {
    let setting = Setting { loci: 600, fst: 0.3, counts: [50, 0, 30, 0, 0, 0], ..USUAL };
    let score = setting.sample(4).score(Priors::Learned);
    assert!(score.accuracy > 0.97, "{score:?}");
}

#[test]
fn a_few_references_of_either_parent_name_it() {
    for references in [[3, 0], [0, 3], [2, 2]] {
        let setting = Setting { loci: 300, counts: [20, 20, 5, 5, 5, 5], references, ..USUAL };
        let score = setting.sample(5).score(Priors::Learned);
        assert!(score.accuracy > 0.85, "{references:?}: {score:?}");
    }
}

#[test]
fn a_mislabelled_reference_cannot_vouch_for_itself() {
    let mut sample =
        Setting { loci: 2000, fst: 0.04, counts: [0; 6], references: [10, 10], ..USUAL }.sample(6);
    sample.labels[0] = Label::reference(HybridClass::Pure1);
    let posterior = sample.classify(Priors::Learned);
    let is_contradicted = |fish: usize| {
        sample.labels[fish].class != Some(HybridClass::ALL[argmax(&posterior.probabilities[fish])])
    };
    assert_eq!((0..20).filter(|&fish| is_contradicted(fish)).collect::<Vec<_>>(), [0]);
}

#[test]
fn a_few_diagnostic_loci_among_many_idle_ones_are_not_shrunk_away() {
    let setting = Setting { counts: [8; 6], references: [20, 20], ..USUAL };
    let mut sample = Setting { fst: 0.0, loci: 400, ..setting }.sample(7);
    let telling = Setting { fst: 0.95, loci: 40, ..setting }.sample(8).genotypes;
    (0..telling.len())
        .for_each(|fish| sample.genotypes.fish_mut(fish)[..40].copy_from_slice(telling.fish(fish)));
    let score = sample.score(Priors::Learned);
    assert!(score.accuracy > 0.87, "{score:?}");
}

#[test]
fn a_trial_classifies_as_well_as_the_chains_do() {
    let sample = Setting { counts: [20; 6], references: [100, 100], ..USUAL }.sample(9);
    let parents = [120..220, 220..320].map(|fish| sample.genotypes.select(fish));
    let training = Training::new(&sample.panel, parents.each_ref(), 96);
    let mut ranked = sample.genotypes.clone();
    for fish in 0..120 {
        let calls = training.loci.iter().map(|&locus| sample.genotypes.fish(fish)[locus]);
        ranked.fish_mut(fish).copy_from_slice(&calls.collect::<Vec<_>>());
    }
    let (quick, full) =
        (Score::of(&training.classify(&ranked, 96), &sample.truth, false), sample.score(Priors::Learned));
    assert!((quick.brier - full.brier).abs() < 0.03, "{quick:?} against {full:?}");
}

#[test]
fn bred_fish_follow_mendel_and_lack_as_many_calls_as_their_parents() {
    let parents = [0, 1].map(|allele| {
        let mut fish = riffle::genetics::Genotypes::new(1000);
        for index in 0..5 {
            let call =
                |locus: usize| if locus % 5 == index { Call::MISSING } else { Call::diploid(allele, allele) };
            fish.push(&(0..1000).map(call).collect::<Vec<_>>());
        }
        fish
    });
    let bred = breed(&mut stream(1, &[]), &parents, [1; 6]);
    for (class, calls) in HybridClass::ALL.into_iter().zip(bred.iter()) {
        let share = |call: Call| calls.iter().filter(|&&own| own == call).count() as f64 / 800.0;
        assert_eq!(share(Call::MISSING), 0.25);
        let [both_0, _, _, both_1] = class.origins();
        assert!(
            (share(Call::diploid(0, 0)) - both_0).abs().max((share(Call::diploid(1, 1)) - both_1).abs())
                < 0.07
        );
    }
}

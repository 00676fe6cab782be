//! The default test on small simulations, and on baselines that are barely baselines.

use riffle::{
    assignment::{
        exclusion::Flag,
        expected::expected_accuracy,
        predictive::{Predictive, TooPoor},
        rescaling::Rescaling,
    },
    genetics::{Call, Genotypes, Kinship},
    stats::{normal, random::stream},
};

use crate::study::{Fault, STUDY, Study};

#[test]
fn residents_are_rarely_excluded_whatever_is_wrong_with_the_data() {
    let faults = [Fault::Linkage(5), Fault::Inbreeding(0.1), Fault::NullAlleles(0.15), Fault::Missing(0.8)];
    for study in
        faults.map(|fault| Study { fault, ..STUDY }).into_iter().chain([Study { design: "4x10", ..STUDY }])
    {
        let rates = study.exclusion(24);
        assert!((rates.size.mean() - 0.05).abs() < 4.0 * rates.size.se(), "{study:?}: {rates:?}");
        assert!(rates.false_alarms.mean() < 0.05 + 4.0 * rates.false_alarms.se(), "{study:?}: {rates:?}");
    }
}

#[test]
fn fish_of_a_distinct_unsampled_source_are_caught() {
    let caught = Study { fst: 0.1, ..STUDY }.exclusion(24).caught;
    assert!(caught.mean() > 0.93 - 4.0 * caught.se());
}

#[test]
fn a_source_of_one_family_gets_no_p_values_but_can_be_assigned_to() {
    let (mut baseline, fresh) = Study { fst: 0.2, ..STUDY }.simulate(&mut stream(1, &[]), 20);
    baseline.sources[0].kinship = Kinship::full_sibs(vec![0; 40]);
    let predictive = Predictive::fit(&baseline, 0.0);
    assert_eq!(predictive.too_poor, [Some(TooPoor::OneFamily), None, None]);
    let tests = predictive.test(&fresh[0], 100, 1);
    assert!((0..20).all(|fish| tests.scores.best(fish) == 0 && tests.any_source[fish].is_nan()));
    assert!(tests.p_values.iter().all(|p_values| p_values[0].is_nan() && p_values[1] < 0.05));
}

#[test]
fn contaminated_and_monomorphic_samples_are_flagged() {
    let (baseline, mut fresh) = STUDY.simulate(&mut stream(1, &[]), 200);
    fresh[0].fish_mut(0)[..60].fill(Call::diploid(0, 1));
    fresh[0].fish_mut(1).fill(Call::diploid(0, 0));
    let tests = Predictive::fit(&baseline, 0.0).test(&fresh[0], 100, 1);
    let flags: Vec<_> = tests.heterozygosity.into_iter().map(Flag::of).collect();
    assert_eq!(flags[..2], [Some(Flag::Contaminated), Some(Flag::WrongSpecies)]);
    assert!(flags[2..].iter().all(Option::is_none));
}

#[test]
fn a_fish_s_p_values_do_not_depend_on_the_fish_beside_it() {
    let (baseline, fresh) = Study { fault: Fault::Missing(0.3), ..STUDY }.simulate(&mut stream(1, &[]), 100);
    let predictive = Predictive::fit(&baseline, 0.0);
    let (all, one) = (predictive.test(&fresh[0], 100, 1), predictive.test(&fresh[0].select([70]), 100, 1));
    assert_eq!((all.p_values.fish(70), all.any_source[70]), (one.p_values.fish(0), one.any_source[0]));
}

#[test]
fn a_few_bad_samples_do_not_blunt_the_test() {
    let mut residents: Vec<_> =
        (0..200).map(|rank| (normal::quantile((f64::from(rank) + 0.5) / 200.0), 1.0)).collect();
    residents.extend([(-25.0, 1.0); 4]);
    assert_eq!(Rescaling::fit(&residents), Rescaling { shift: 0.0, scale: 1.0 });
}

#[test]
fn tiny_baselines_give_probabilities_or_nothing() {
    for design in ["1x1", "2x1", "3x1", "1x5", "2x9"] {
        for (loci, sources, fst) in [(1, 1, 0.0), (1, 2, 0.9), (3, 4, 0.0), (30, 2, 0.99)] {
            let study = Study { design, loci, sources, fst, fault: Fault::NullAlleles(0.6), ..STUDY };
            let (baseline, mut fresh) = study.simulate(&mut stream(1, &[loci]), 20);
            fresh[0].push(Genotypes::missing(1, loci).fish(0));
            let predictive = Predictive::fit(&baseline, 0.0);
            let tests = predictive.test(&fresh[0], 50, 1);
            assert!(tests.scores.values.iter().all(|score| score.is_finite()), "{study:?}");
            let mut p_values = tests.p_values.values.iter().chain(&tests.any_source);
            assert!(p_values.all(|p_value| p_value.is_nan() || (0.0..=1.0).contains(p_value)), "{study:?}");
            assert!(tests.any_source[20].is_nan());
            let expected = expected_accuracy(&predictive, predictive.models(), 50, 1);
            assert!((expected.interval.0..=expected.interval.1).contains(&expected.accuracy), "{study:?}");
        }
    }
}

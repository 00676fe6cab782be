//! The sampler against the exact posterior of a tiny sample, found by listing every state.

use riffle::{
    genetics::{Call, Genotypes, HybridClass, Panel},
    hybrids::{ByClass, Label, Model, Priors, Schedule, classify},
    stats::{
        moments::Moments,
        random::{binomial, stream},
    },
};
use statrs::function::gamma::ln_gamma;

const ALLELES: [usize; 3] = [2, 3, 2];
/// A fish's copies at a SNP, at a locus of three alleles, and at a haploid one.
type Fish = [&'static [u8]; 3];
const REFERENCES: [(usize, Fish); 5] = [
    (0, [&[0, 0], &[0, 1], &[0]]),
    (0, [&[0, 0], &[0, 0], &[0]]),
    (0, [&[0, 1], &[], &[0]]),
    (1, [&[1, 1], &[2, 2], &[1]]),
    (1, [&[1, 1], &[1, 2], &[]]),
];
const UNKNOWN: [Fish; 3] = [[&[0, 1], &[0, 2], &[1]], [&[0, 1], &[2, 2], &[0]], [&[0, 0], &[], &[1]]];

/// The chance of some draws, in order, from frequencies that are Dirichlet with these `shapes`.
fn evidence(shapes: &[f64], counts: &[f64]) -> f64 {
    let rising = |shape: f64, count: f64| ln_gamma(shape + count) - ln_gamma(shape);
    let each: f64 = shapes.iter().zip(counts).map(|(&shape, &count)| rising(shape, count)).sum();
    (each - rising(shapes.iter().sum(), counts.iter().sum())).exp()
}

/// The chance of a locus, over every origin of every copy. `prior` weighs the parents' counts.
fn locus_chance(locus: usize, classes: [usize; 3], prior: &mut dyn FnMut([[u8; 3]; 2]) -> f64) -> f64 {
    let mut chance = 0.0;
    for origins in (0..64).map(|state| [state % 4, state / 4 % 4, state / 16]) {
        let (mut counts, mut weight) = ([[0; 3]; 2], 1.0);
        for (parent, fish) in REFERENCES {
            fish[locus].iter().for_each(|&allele| counts[parent][usize::from(allele)] += 1);
        }
        for ((fish, class), origin) in UNKNOWN.iter().zip(classes).zip(origins) {
            weight *= HybridClass::ALL[class].origins()[origin];
            let copies = fish[locus].iter().zip([origin / 2, origin % 2]);
            copies.for_each(|(&allele, parent)| counts[parent][usize::from(allele)] += 1);
        }
        chance += if weight > 0.0 { weight * prior(counts) } else { 0.0 };
    }
    chance
}

/// Both parents' chances at a locus whose prior has these `shapes`.
fn both(shapes: &[f64], counts: [[u8; 3]; 2]) -> f64 {
    counts.iter().map(|counts| evidence(shapes, &counts.map(f64::from))).product()
}

/// The same, averaged over a flat prior on the ancestor's frequencies by the midpoint rule.
fn around_ancestor(alleles: usize, strength: f64, counts: [[u8; 3]; 2]) -> f64 {
    let steps = || (0..12).map(|step| (f64::from(step) + 0.5) / 12.0);
    let at = |first: f64, split: f64| match alleles {
        2 => both(&[first, 1.0 - first].map(|share| strength * share), counts),
        _ => {
            2.0 * (1.0 - first)
                * both(
                    &[first, (1.0 - first) * split, (1.0 - first) * (1.0 - split)]
                        .map(|share| strength * share),
                    counts,
                )
        }
    };
    steps().flat_map(|first| steps().map(move |split| at(first, split))).sum::<f64>() / 144.0
}

/// Each unknown fish's posterior, given the chance of the genotypes for any classes.
fn exact(share_shapes: ByClass, genotypes: &mut dyn FnMut([usize; 3]) -> f64) -> [ByClass; 3] {
    let mut posteriors = [ByClass::default(); 3];
    for classes in (0..216).map(|state| [state % 6, state / 6 % 6, state / 36]) {
        let counts: ByClass =
            std::array::from_fn(|class| classes.iter().filter(|&&own| own == class).count() as f64);
        let weight = evidence(&share_shapes, &counts) * genotypes(classes);
        posteriors.iter_mut().zip(classes).for_each(|(fish, class)| fish[class] += weight);
    }
    posteriors.map(|fish| fish.map(|weight| weight / fish.iter().sum::<f64>()))
}

fn assert_sampled(priors: Priors, exact: [ByClass; 3]) {
    let mut genotypes = Genotypes::new(3);
    for fish in UNKNOWN.iter().chain(REFERENCES.iter().map(|(_, fish)| fish)) {
        genotypes.push(&fish.map(|copies| match *copies {
            [one, other] => Call::diploid(one, other),
            [only] => Call::haploid(only),
            _ => Call::MISSING,
        }));
    }
    let labels =
        [&[Label::UNKNOWN; 3][..], &REFERENCES.map(|(parent, _)| Label::reference(HybridClass::ALL[parent]))]
            .concat();
    let model = Model::new(Panel::new([(2, false), (3, false), (2, true)]), &genotypes, labels, priors);
    let posterior = classify(&model, Schedule::new(&model, Some(60_000), 4), 1);
    for (found, exact) in posterior.probabilities.as_flattened().iter().zip(exact.as_flattened()) {
        assert!((found - exact).abs() < 0.008, "{:.3?} against {exact:.3?}", &posterior.probabilities[..3]);
    }
}

#[test]
fn the_fixed_priors_give_the_exact_posterior() {
    let locus = |locus: usize, classes| {
        locus_chance(locus, classes, &mut |counts| {
            both(&vec![1.0 / ALLELES[locus] as f64; ALLELES[locus]], counts)
        })
    };
    assert_sampled(
        Priors::NewHybrids,
        exact([1.0 / 6.0; 6], &mut |classes| (0..3).map(|index| locus(index, classes)).product()),
    );
}

#[test]
fn the_learned_priors_give_the_exact_posterior() {
    let mut known = std::collections::HashMap::new();
    let mut locus = |locus: usize, classes, strength: f64| {
        let mut prior = |counts| {
            let key = (ALLELES[locus], strength.to_bits(), counts);
            *known.entry(key).or_insert_with(|| around_ancestor(ALLELES[locus], strength, counts))
        };
        locus_chance(locus, classes, &mut prior)
    };
    let mut genotypes = |classes| {
        let mut chance = 0.0;
        let apart = [0, 1, 2].map(|index| locus(index, classes, 1.0));
        for fst in (0..10).map(|step| (f64::from(step) + 0.5) / 10.0) {
            let ordinary = [0, 1, 2].map(|index| locus(index, classes, 1.0 / fst - 1.0));
            for outliers in 0..8_u32 {
                let loci = (0..3)
                    .map(|index| if outliers >> index & 1 == 1 { apart[index] } else { ordinary[index] });
                let count = f64::from(outliers.count_ones());
                chance += evidence(&[0.5, 20.0], &[count, 3.0 - count]) * loci.product::<f64>();
            }
        }
        chance
    };
    assert_sampled(Priors::Learned, exact([1.0; 6], &mut genotypes));
}

#[test]
fn binomial_draws_have_the_right_mean_and_variance() {
    let random = &mut stream(1, &[]);
    for (trials, chance) in [(1, 0.3), (64, 0.5), (65, 0.01), (300, 0.9)] {
        let draws: Moments = (0..40_000).map(|_| f64::from(binomial(random, trials, chance))).collect();
        let mean = f64::from(trials) * chance;
        assert!((draws.mean() - mean).abs() < 4.0 * draws.se());
        assert!((draws.variance() / (mean * (1.0 - chance)) - 1.0).abs() < 0.04);
    }
    assert_eq!([0.0, 1.0].map(|chance| binomial(random, 100, chance)), [0, 100]);
}

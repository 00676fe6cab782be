//! The simulated fish against closed forms.

use riffle::{
    genetics::{Call, Panel, simulate},
    stats::{moments::Moments, random::stream},
};

#[test]
fn fresh_siblings_are_as_related_to_the_sample_as_their_kind() {
    let (panel, frequencies) = (Panel::uniform(20_000, 2), [0.3, 0.7].repeat(20_000));
    // A fish's allele count has the variance 2pq, and relatives share a half or a quarter of it.
    let deviation = |call: &Call| (call.alleles().sum::<usize>() as f64 - 1.4) / 0.42_f64.sqrt();
    for (design, relatedness) in [("2x3", 0.5), ("2x3h", 0.25), ("2x1", 0.5)] {
        let (source, fresh) = simulate::families_and_siblings(
            &mut stream(3, &[]),
            &panel,
            &frequencies,
            &design.parse().unwrap(),
            2,
        );
        for (fish, expected) in [(0, relatedness), (1, 0.0)] {
            let pairs = source.genotypes.fish(0).iter().zip(fresh.fish(fish));
            let products: Moments = pairs.map(|(one, other)| deviation(one) * deviation(other)).collect();
            assert!((products.mean() - expected).abs() < 4.0 * products.se(), "{design}");
        }
    }
}

#[test]
fn alleles_are_drawn_at_their_frequencies() {
    let panel = Panel::new([(4, false), (0, false), (2, true), (1, false)]);
    let frequencies = [0.1, 0.0, 0.9, 0.0, 0.25, 0.75, 1.0];
    let counts =
        simulate::unrelated(&mut stream(4, &[]), &panel, &frequencies, 10_000).allele_counts(&panel, |_| 1.0);
    for ((count, p), copies) in counts.iter().zip(frequencies).zip([2e4, 2e4, 2e4, 2e4, 1e4, 1e4, 2e4]) {
        assert!((count - copies * p).abs() <= 4.0 * (copies * p * (1.0 - p)).sqrt());
    }
}

//! The figures of `inspect`.

use super::{Census, Population};
use crate::{
    figure::{Axis, Color, Figure, Format, Mark, Plot, Point},
    stats::moments::order,
    views::data::{Bar, head_counts},
};

/// Points along a line of ranks.
const MOST_POINTS: usize = 400;

pub fn all(census: &Census) -> Vec<Figure> {
    let sizes = (census.populations.len() > 1).then(|| sizes(census));
    sizes.into_iter().chain([missing(census)]).collect()
}

fn sizes(Census { populations, .. }: &Census) -> Figure {
    let mut bars = Vec::new();
    for Population { first, size, used, .. } in populations {
        let parts = if first.is_mixture { vec![0, *used, size - used] } else { vec![*used, 0, size - used] };
        bars.push(Bar { name: &first.population, parts });
    }
    let kinds = [("Baseline", Color::Blue), ("Mixture", Color::Orange), ("Left out", Color::Grey)];
    Figure::new("populations", "Fish in each population", vec![head_counts(&bars, &kinds)]).key()
}

fn missing(Census { file, missing_by_fish, missing_by_locus, .. }: &Census) -> Figure {
    let by_fish = ranked("Fish", missing_by_fish, file.loci.len(), &|index| &file.fish[index].id);
    let by_locus = ranked("Loci", missing_by_locus, file.fish.len(), &|index| &file.loci[index].name);
    Figure::new("missing", "Missing genotypes", vec![by_fish, by_locus])
        .columns(2)
        .caption("Sorted from best to worst. A steep rise at the right is a few poor samples or loci, which can be left out.")
}

/// The share missing in each of some things, from least to most.
fn ranked<'a>(what: &str, missing: &[usize], out_of: usize, name: &dyn Fn(usize) -> &'a str) -> Plot {
    let shares: Vec<f64> = missing.iter().map(|&count| count as f64 / out_of as f64).collect();
    let order = order(&shares);
    // The worst are the ones to look at, so thinning spares them.
    let step = order.len().div_ceil(MOST_POINTS);
    let shown = order.iter().enumerate().filter(|(rank, _)| rank % step == 0 || rank + 50 >= order.len());
    let points: Vec<Point> =
        shown.map(|(rank, &index)| Point::new(rank as f64 + 1.0, shares[index]).note(name(index))).collect();
    let y = Axis::linear("Missing").range(0.0, 0.1).format(Format::Percent);
    let plot = Plot::new(Axis::linear(&format!("{what}, ranked")).range(0.0, 5.0).format(Format::Whole), y)
        .aspect(0.6);
    plot.mark(Mark::dots(points).size(0.55).color(Color::Blue))
}

/// How many families there are of each size.
pub fn family_sizes(sizes: &[usize]) -> Option<Figure> {
    let mut families = vec![0.0; sizes.iter().max()? + 1];
    sizes.iter().for_each(|&size| families[size] += 1.0);
    let bars = families
        .iter()
        .enumerate()
        .filter(|(_, count)| **count > 0.0)
        .map(|(size, &count)| (size as f64, count));
    let plot = Plot::new(
        Axis::linear("Full sibs in the family").range(0.0, 5.0).format(Format::Whole),
        Axis::linear("Families").range(0.0, 5.0).format(Format::Whole),
    );
    Some(Figure::new(
        "families",
        "Sizes of the families",
        vec![plot.aspect(0.4).mark(Mark::bars(bars).color(Color::Blue))],
    ))
}

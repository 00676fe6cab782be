//! The figures of `inspect`.

use super::{Census, Population};
use crate::figure::{Axis, Color, Figure, Format, Mark, Plot, Point, percent};

/// More populations than this are drawn by rank, without their names.
const MOST_NAMED: usize = 24;
/// Points along a line of ranks.
const MOST_POINTS: usize = 400;

pub fn all(census: &Census) -> Vec<Figure> {
    let sizes = (census.populations.len() > 1).then(|| sizes(census));
    sizes.into_iter().chain([missing(census)]).collect()
}

fn sizes(Census { file, populations, .. }: &Census) -> Figure {
    let is_named = populations.len() <= MOST_NAMED;
    let bar = |place: usize, population: &Population, from: usize, to: usize| {
        let missing = percent(population.missing as f64 / (population.size * file.loci.len()) as f64);
        let point = if is_named {
            Point::new(to as f64, place as f64)
        } else {
            Point::new(place as f64 + 1.0, to as f64)
        };
        point
            .within(from as f64, to as f64)
            .note(format!("{}: {missing} missing", population.first.population))
    };
    let used = |is_mixture: bool| -> Vec<Point> {
        let own = populations
            .iter()
            .enumerate()
            .filter(|(_, population)| population.first.is_mixture == is_mixture);
        own.map(|(place, population)| bar(place, population, 0, population.used)).collect()
    };
    let short = populations.iter().enumerate().filter(|(_, population)| population.used < population.size);
    let left_out =
        short.map(|(place, population)| bar(place, population, population.used, population.size)).collect();
    let series = [
        ("Reference", Color::Blue, used(false)),
        ("Mixture", Color::Orange, used(true)),
        ("Left out", Color::Grey, left_out),
    ];
    let has_several = series.iter().filter(|(.., points)| !points.is_empty()).count() > 1;
    let marks = series.into_iter().filter(|(.., points)| !points.is_empty());
    let marks = marks.map(|(label, color, points)| {
        Mark::bars(points).color(color).label(if has_several { label } else { "" })
    });
    let individuals = Axis::linear("Individuals").range(0.0, 1.0).format(Format::Whole);
    let plot = if is_named {
        Plot::new(
            individuals,
            Axis::categories("", populations.iter().map(|population| &population.first.population)),
        )
    } else {
        Plot::new(Axis::linear("Populations, in the order of the file").format(Format::Whole), individuals)
            .aspect(0.35)
    };
    Figure::new("populations", "Individuals in each population", vec![plot.marks(marks)]).key()
}

fn missing(Census { file, missing_by_fish, missing_by_locus, .. }: &Census) -> Figure {
    let by_fish = ranked("Individuals", missing_by_fish, file.loci.len(), &|index| &file.fish[index].id);
    let by_locus = ranked("Loci", missing_by_locus, file.fish.len(), &|index| &file.loci[index].name);
    Figure::new("missing", "Missing genotypes", vec![by_fish, by_locus])
        .columns(2)
        .caption("Sorted from best to worst. A steep rise at the right is a few poor samples or loci, which can be left out.")
}

/// The share missing in each of some things, from least to most.
fn ranked<'a>(what: &str, missing: &[usize], out_of: usize, name: &dyn Fn(usize) -> &'a str) -> Plot {
    let shares: Vec<f64> = missing.iter().map(|&count| count as f64 / out_of as f64).collect();
    let order = crate::stats::moments::order(&shares);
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

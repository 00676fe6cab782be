//! A variable measured one or more times in each group.

use super::linear::add_scaled;

/// Its values, split into what lies among the groups and what lies within them.
#[derive(Clone, Debug)]
pub struct Grouped {
    /// Each group's mean.
    pub means: Vec<f64>,
    /// Each group's first value.
    pub firsts: Vec<f64>,
    /// Each value less its group's mean.
    pub deviations: Vec<f64>,
}

impl Grouped {
    /// Splits `values`, which run group by group. The groups have these `sizes`, none of them zero.
    pub fn new(sizes: &[usize], mut values: Vec<f64>) -> Self {
        let (mut means, mut firsts, mut start) = (vec![0.0; sizes.len()], vec![0.0; sizes.len()], 0);
        for ((&size, mean), first) in sizes.iter().zip(&mut means).zip(&mut firsts) {
            let group = &mut values[start..start + size];
            *first = group[0];
            // Counted from the first, equal values leave deviations of exactly zero.
            *mean = *first + group[1..].iter().map(|value| value - *first).sum::<f64>() / size as f64;
            group.iter_mut().for_each(|value| *value -= *mean);
            start += size;
        }
        Self { means, firsts, deviations: values }
    }

    /// Adds `factor` times another variable of the same groups.
    pub fn add(&mut self, factor: f64, other: &Self) {
        add_scaled(&mut self.means, factor, &other.means);
        add_scaled(&mut self.firsts, factor, &other.firsts);
        add_scaled(&mut self.deviations, factor, &other.deviations);
    }

    /// The deviations of each group in turn.
    pub fn groups<'a>(&'a self, sizes: &'a [usize]) -> impl Iterator<Item = &'a [f64]> {
        sizes.iter().scan(self.deviations.as_slice(), |rest, &size| rest.split_off(..size))
    }
}

/// The groups from the smallest to the largest; ties keep their order.
pub fn by_size(sizes: &[usize]) -> Vec<usize> {
    if sizes.is_sorted() {
        return (0..sizes.len()).collect();
    }
    let mut starts = vec![0; sizes.iter().max().map_or(0, |most| most + 2)];
    sizes.iter().for_each(|&size| starts[size + 1] += 1);
    (1..starts.len()).for_each(|size| starts[size] += starts[size - 1]);
    let mut order = vec![0; sizes.len()];
    for (group, &size) in sizes.iter().enumerate() {
        order[starts[size]] = group;
        starts[size] += 1;
    }
    order
}

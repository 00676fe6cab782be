//! Genotypes, which lie fish by fish, from readers that go locus by locus.

use crate::{
    Result,
    genetics::{Call, Genotypes},
};

/// In place of the number of an allele, as within a [`Call`].
pub const ABSENT: u8 = Call::MAX_ALLELES as u8;

/// The loci that are written together: a fish's calls at these fill a line of the cache.
const TILE: usize = 32;

/// Each fish's two alleles at a locus, of which the second is [`ABSENT`] throughout if it is haploid.
pub struct Copies {
    pub alleles: [Vec<u8>; 2],
    pub is_haploid: bool,
}

/// The genotypes of the loci that `read` gives in turn, and how many were left missing because they had one
/// allele of two.
pub fn genotypes(
    fish: usize,
    loci: usize,
    read: &mut dyn FnMut(usize) -> Result<Copies>,
) -> Result<(Genotypes, usize)> {
    let (mut genotypes, mut half_missing) = (Genotypes::missing(fish, loci), 0);
    let mut tile = Vec::with_capacity(fish * TILE.min(loci));
    for first in (0..loci).step_by(TILE) {
        let places = first..loci.min(first + TILE);
        tile.clear();
        for place in places.clone() {
            let Copies { alleles: [mut ones, mut others], is_haploid } = read(place)?;
            if !is_haploid {
                for (one, other) in ones.iter_mut().zip(&mut others) {
                    let is_half = (*one == ABSENT) != (*other == ABSENT);
                    half_missing += usize::from(is_half);
                    [*one, *other] = if is_half { [ABSENT; 2] } else { [*one, *other] };
                }
            }
            tile.extend(ones.into_iter().zip(others).map(|(one, other)| Call::diploid(one, other)));
        }
        for index in 0..fish {
            let calls = &mut genotypes.fish_mut(index)[places.clone()];
            calls.iter_mut().enumerate().for_each(|(place, call)| *call = tile[place * fish + index]);
        }
    }
    Ok((genotypes, half_missing))
}

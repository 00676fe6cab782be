//! Sorting a source's fish into full-sib families.
//!
//! Each fish in turn moves to the family that explains it best, and then families merge, until
//! nothing changes. The prior is a Chinese restaurant process that expects as many full-sib pairs as
//! [`Pairs`] found. Only linked fish are tried together, so a sweep takes time in proportion to the fish.

use statrs::function::factorial::ln_factorial;

use super::{
    markers::Markers,
    pairs::Pairs,
    parents::{Brood, Parents},
};

/// Moves weigh half sibs only roughly, so a fish could go back and forth for ever.
const MOST_SWEEPS: usize = 8;

/// For each fish, a number that only its family has. With `may_be_one`, all are tried as one family too.
pub(super) fn partition(markers: &Markers, pairs: &Pairs, may_be_one: bool) -> Vec<usize> {
    let (parents, fish) = (Parents::new(markers), markers.fish.len());
    let mut partition = Partition {
        broods: (0..fish).map(|fish| parents.single(fish)).collect(),
        family: (0..fish).collect(),
        vacant: Vec::new(),
        log_concentration: (1.0 / pairs.full_sibs - 1.0).ln(),
        parents,
        pairs,
    };
    for _ in 0..MOST_SWEEPS {
        let moves = (0..fish).filter(|&fish| partition.move_fish(fish)).count();
        let merges = (0..fish).filter(|&family| partition.merge(family)).count();
        if moves + merges == 0 {
            break;
        }
    }
    // If all are one family, the frequencies are their parents', and no pair stands out as kin.
    if may_be_one {
        let everyone = partition.parents.everyone();
        if partition.score(&everyone) > partition.broods.iter().map(|brood| partition.score(brood)).sum() {
            partition.family.fill(0);
        }
    }
    partition.family
}

struct Partition<'a> {
    parents: Parents<'a>,
    pairs: &'a Pairs,
    /// As many as there are fish; the `vacant` ones have no members.
    broods: Vec<Brood>,
    vacant: Vec<usize>,
    family: Vec<usize>,
    log_concentration: f64,
}

impl Partition<'_> {
    /// A family's part in the log posterior.
    fn score(&self, brood: &Brood) -> f64 {
        let Some(siblings) = brood.members.len().checked_sub(1) else { return 0.0 };
        brood.log_ratio + ln_factorial(siblings as u64) + self.log_concentration
    }

    /// The family that `brood` gains most by joining, with the two joined, if it gains by any.
    fn best_host(&mut self, brood: &Brood, except: Option<usize>) -> Option<(usize, Brood)> {
        // Each linked family, with its summed doubt and its number of links.
        let mut hosts: Vec<(usize, f64, f64)> = Vec::new();
        for link in brood.members.iter().flat_map(|&fish| &self.pairs.links[fish]) {
            let family = self.family[link.fish];
            match hosts.iter_mut().find(|host| host.0 == family) {
                Some(host) => *host = (family, host.1 + f64::from(link.doubt), host.2 + 1.0),
                None => hosts.push((family, link.doubt.into(), 1.0)),
            }
        }
        let (mut best, mut best_gain) = (None, 0.0);
        for (family, doubt, links) in hosts.into_iter().filter(|host| Some(host.0) != except) {
            let joined = self.parents.joined(brood, &self.broods[family]);
            let gain =
                self.score(&joined) - self.score(brood) - self.score(&self.broods[family]) - doubt / links;
            if gain > best_gain {
                (best, best_gain) = (Some((family, joined)), gain);
            }
        }
        best
    }

    /// Takes `fish` out and puts it where it fits best. Returns whether that is a new place.
    fn move_fish(&mut self, fish: usize) -> bool {
        let (home, single) = (self.family[fish], self.parents.single(fish));
        let rest = self.parents.without(&self.broods[home], &single);
        self.replace(home, rest);
        let (family, brood) = self
            .best_host(&single, None)
            .unwrap_or_else(|| (self.vacant.pop().expect("there is a brood for every fish"), single));
        self.replace(family, brood);
        family != home
    }

    /// Joins a family of several to another, if that is better. Returns whether it was.
    fn merge(&mut self, family: usize) -> bool {
        if self.broods[family].members.len() < 2 {
            return false;
        }
        let Some((host, joined)) = self.best_host(&self.broods[family].clone(), Some(family)) else {
            return false;
        };
        self.replace(family, Brood::default());
        self.replace(host, joined);
        true
    }

    fn replace(&mut self, family: usize, brood: Brood) {
        if brood.members.is_empty() {
            self.vacant.push(family);
        }
        brood.members.iter().for_each(|&fish| self.family[fish] = family);
        self.broods[family] = brood;
    }
}

//! A simulated mixed-stock study, analysed under every treatment of sampling zeros.

use serde::{Deserialize, Serialize};

use crate::{
    assignment::scores::{EncodedFish, ScoreTable, is_possible},
    genetics::{Frequencies, Panel, simulate},
    mixture::em,
    stats::random::stream,
};

/// The first stock is the one that is followed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub alleles: usize,
    pub loci: usize,
    /// The baseline fish of the first stock, and of each other one.
    pub fish: usize,
    pub other_fish: usize,
    pub stocks: usize,
    pub fst: f64,
    /// The mixture's fish in all, and from the first stock. The rest come from the others in turn.
    pub mixture_fish: usize,
    pub own_fish: usize,
    pub seed: u64,
}

/// What one study shows of the first stock.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The summed true frequency of the alleles that its sample missed, averaged over loci.
    pub missed: f64,
    /// In the order of [`Frequencies::ALL`].
    pub treated: Vec<Treated>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Treated {
    /// The share of its mixture fish that are impossible in it, and in every stock.
    pub impossible: f64,
    pub impossible_everywhere: f64,
    /// Its most likely share of the fish that are possible somewhere; NaN without any.
    pub estimate: f64,
}

impl Scenario {
    pub fn truth(&self) -> f64 {
        self.own_fish as f64 / self.mixture_fish as f64
    }

    /// About the nanoseconds of one study.
    pub fn cost(&self) -> f64 {
        let [alleles, loci, stocks, caught] =
            [self.alleles, self.loci, self.stocks, self.mixture_fish].map(|count| count as f64);
        let fish = self.fish as f64 + (stocks - 1.0) * self.other_fish as f64 + caught;
        loci * fish * (10.0 + alleles)
            + Frequencies::ALL.len() as f64 * stocks * (caught * (loci + 50.0) + 100.0 * loci * alleles)
    }

    /// Each stock draws from its own streams, so a change to one sample leaves the rest as they were.
    pub fn run(&self, study: usize) -> Outcome {
        let panel = Panel::uniform(self.loci, self.alleles);
        let ancestral = simulate::ancestral_frequencies(&mut stream(self.seed, &[study]), &panel);
        let (mut counts, mut mixture, mut missed) = (Vec::new(), EncodedFish::new(&panel, []), 0.0);
        for stock in 0..self.stocks {
            let random = |part| stream(self.seed, &[study, stock, part]);
            let frequencies = simulate::drift(&mut random(0), &panel, &ancestral, self.fst);
            let (sampled, caught) = match stock {
                0 => (self.fish, self.own_fish),
                _ => (self.other_fish, (self.mixture_fish - self.own_fish + stock - 1) / (self.stocks - 1)),
            };
            let draw = |part, fish| simulate::unrelated(&mut random(part), &panel, &frequencies, fish);
            counts.push(draw(1, sampled).allele_counts(&panel, |_| 1.0));
            draw(2, caught).iter().for_each(|calls| mixture.push(&panel, calls));
            if stock == 0 {
                missed = frequencies
                    .iter()
                    .zip(&counts[0])
                    .map(|(frequency, &count)| frequency * f64::from(count == 0.0))
                    .sum();
            }
        }
        let treat = |(treatment, ..): &(Frequencies, _, _)| {
            let scores = ScoreTable::new(&panel, &treatment.fit_counts(&panel, counts.clone()).models())
                .score(&mixture);
            let own_share = |is_so: fn(&[f64]) -> bool| {
                scores.iter().take(self.own_fish).filter(|scores| is_so(scores)).count() as f64
                    / self.own_fish as f64
            };
            let possible: Vec<_> = scores.iter().filter(|scores| is_possible(scores)).collect();
            Treated {
                impossible: own_share(|scores| !is_possible(&scores[..1])),
                impossible_everywhere: own_share(|scores| !is_possible(scores)),
                estimate: if possible.is_empty() {
                    f64::NAN
                } else {
                    em::proportions(self.stocks, &possible, 0.0)[0]
                },
            }
        };
        Outcome { missed: missed / self.loci as f64, treated: Frequencies::ALL.iter().map(treat).collect() }
    }
}

//! Simulated samples with known classes, and scores of a classification.

use riffle::{
    genetics::{Call, Genotypes, HybridClass, Panel, simulate},
    hybrids::{ByClass, Label, Model, Posterior, Priors, Schedule, classify},
    stats::{
        moments::argmax,
        random::{categorical, stream},
    },
    views::{File, Input, Report},
};

/// The mix of the files that NewHybrids was run on.
pub const MIXED: ByClass<usize> = [90, 90, 30, 30, 30, 30];

#[derive(Clone, Copy)]
pub struct Setting {
    pub fst: f64,
    pub loci: usize,
    pub alleles: usize,
    pub counts: ByClass<usize>,
    pub references: [usize; 2],
}

pub const USUAL: Setting = Setting { fst: 0.2, loci: 96, alleles: 2, counts: MIXED, references: [0, 0] };

pub struct Sample {
    pub panel: Panel,
    pub genotypes: Genotypes,
    pub labels: Vec<Label>,
    /// Of the unknown fish, which come first.
    pub truth: Vec<usize>,
    parents: [Vec<f64>; 2],
}

impl Setting {
    /// Fish drawn copy by copy from the model, so that no breeding code is shared with the library.
    pub fn sample(self, seed: u64) -> Sample {
        let (panel, random) = (Panel::uniform(self.loci, self.alleles), &mut stream(seed, &[]));
        let ancestral = simulate::ancestral_frequencies(random, &panel);
        let parents = [(); 2].map(|()| simulate::drift(random, &panel, &ancestral, self.fst));
        let truth: Vec<usize> = (0..6).flat_map(|class| vec![class; self.counts[class]]).collect();
        let references: Vec<usize> = (0..2).flat_map(|class| vec![class; self.references[class]]).collect();
        let mut genotypes = Genotypes::new(self.loci);
        for &class in truth.iter().chain(&references) {
            let call = |range: std::ops::Range<usize>| {
                let origins = categorical(random, &HybridClass::ALL[class].origins(), 1.0);
                let [one, other] = [origins / 2, origins % 2]
                    .map(|parent| categorical(random, &parents[parent][range.clone()], 1.0));
                Call::diploid(one as u8, other as u8)
            };
            genotypes.push(&panel.ranges().map(call).collect::<Vec<_>>());
        }
        let known = references.iter().map(|&class| Label::reference(HybridClass::ALL[class]));
        Sample {
            panel,
            genotypes,
            labels: truth.iter().map(|_| Label::UNKNOWN).chain(known).collect(),
            truth,
            parents,
        }
    }
}

impl Sample {
    pub fn classify(&self, priors: Priors) -> Posterior {
        let model = Model::new(self.panel.clone(), &self.genotypes, self.labels.clone(), priors);
        classify(&model, Schedule::new(&model, None, 4), 1)
    }

    /// The score of one who knew the true frequencies and the true shares of the classes.
    pub fn oracle(&self) -> Score {
        let judge = |calls: &[Call]| {
            let logs = HybridClass::ALL.map(|class| {
                let locus = |(call, range): (&Call, std::ops::Range<usize>)| {
                    let (one, other) = call.pair().unwrap();
                    let copy = |parent: usize, allele: usize| self.parents[parent][range.start + allele];
                    let ways =
                        (0..4).map(|way| class.origins()[way] * copy(way / 2, one) * copy(way % 2, other));
                    ways.sum::<f64>().ln()
                };
                let fish = self.truth.iter().filter(|&&own| own == class as usize).count();
                (fish as f64).ln() + calls.iter().zip(self.panel.ranges()).map(locus).sum::<f64>()
            });
            logs.map(|own| {
                1.0 / logs.iter().map(|other| (other - own).exp()).filter(|odds| !odds.is_nan()).sum::<f64>()
            })
        };
        Score::of(&self.genotypes.iter().map(judge).collect::<Vec<_>>(), &self.truth, false)
    }

    pub fn score(&self, priors: Priors) -> Score {
        Score::of(&self.classify(priors).probabilities, &self.truth, self.labels.len() == self.truth.len())
    }
}

#[derive(Debug)]
pub struct Score {
    pub accuracy: f64,
    pub brier: f64,
    /// The share of fish called at 0.9, and of fish so called rightly.
    pub sure: f64,
    pub sure_and_right: f64,
    /// The mean probability of the best class, which is the accuracy if they are calibrated.
    pub promised: f64,
}

impl Score {
    /// If `may_mirror`, which parent is which is taken as it fits best.
    pub fn of(probabilities: &[ByClass], truth: &[usize], may_mirror: bool) -> Self {
        let mean = |value: &dyn Fn(&ByClass, usize) -> f64| {
            probabilities.iter().zip(truth).map(|(fish, &class)| value(fish, class)).sum::<f64>()
                / truth.len() as f64
        };
        let best = |fish: &ByClass| fish[argmax(fish)];
        let score = Self {
            accuracy: mean(&|fish, class| f64::from(argmax(fish) == class)),
            brier: mean(&|fish, class| (0..6).map(|own| (fish[own] - f64::from(own == class)).powi(2)).sum()),
            sure: mean(&|fish, _| f64::from(best(fish) >= 0.9)),
            sure_and_right: mean(&|fish, class| f64::from(fish[class] >= 0.9)),
            promised: mean(&|fish, _| best(fish)),
        };
        let mirrored: Vec<usize> =
            truth.iter().map(|&class| HybridClass::ALL[class].mirrored() as usize).collect();
        let other = may_mirror.then(|| Self::of(probabilities, &mirrored, false));
        other.filter(|other| other.brier < score.brier).unwrap_or(score)
    }
}

pub fn file(content: impl Into<Vec<u8>>) -> Input {
    File::new("file.txt", content).into()
}

/// The `posteriors` of a report, fish by fish.
pub fn probabilities(report: &Report) -> Vec<ByClass> {
    let table = report.table("posteriors").unwrap();
    let fish =
        |fish: usize| std::array::from_fn(|class| table.cell(6 * fish + class, "probability").number());
    (0..table.rows() / 6).map(fish).collect()
}

//! A baseline, prepared once for any number of mixtures.

use std::cell::OnceCell;

use super::{
    Groups, Method, Model,
    bootstrap::Samples,
    certain::Certain,
    confusion::Matrix,
    em,
    full_bayes::{FullBayes, Group},
    model::{Kind, assigned, check},
    patterns::Patterns,
    split::Split,
};
use crate::{
    Error, Result,
    assignment::{
        confusion::Confusion,
        scores::{ScoreTable, Scores},
        self_assignment::{Holdout, self_assign},
    },
    genetics::{Baseline, Estimates, Frequencies, GenotypeModel, Genotypes, Panel},
};

/// Steps of [`caught_alleles`]; more change nothing that can be measured.
const ALLOCATION_STEPS: usize = 4;

/// The sources that a mixture may come from. Each part is made when a method first needs it.
pub struct Stocks<'a> {
    estimates: Estimates,
    frequencies: Frequencies,
    baseline: Option<&'a Baseline>,
    table: OnceCell<ScoreTable>,
    groups: OnceCell<Groups>,
    pools: OnceCell<Pools>,
    tally: OnceCell<Confusion>,
}

/// What full Bayes allocates fish to.
struct Pools {
    groups: Groups,
    /// The Dirichlet posterior of each group's frequencies.
    shapes: Vec<Vec<f64>>,
}

impl<'a> Stocks<'a> {
    /// From reference fish, with kin weighed down.
    pub fn new(baseline: &'a Baseline, frequencies: Frequencies) -> Self {
        Self::with(frequencies.fit(baseline), frequencies, Some(baseline))
    }

    /// From each source's allele counts, which is enough for all but [`Method::Confusion`].
    pub fn from_counts(panel: &'a Panel, counts: Vec<Vec<f64>>, frequencies: Frequencies) -> Self {
        Self::with(frequencies.fit_counts(panel, counts), frequencies, None)
    }

    fn with(estimates: Estimates, frequencies: Frequencies, baseline: Option<&'a Baseline>) -> Self {
        let (table, groups, pools, tally) = Default::default();
        Self { estimates, frequencies, baseline, table, groups, pools, tally }
    }

    /// The counts and their treatment.
    pub fn estimates(&self) -> &Estimates {
        &self.estimates
    }

    /// The sources that cannot be told apart.
    pub fn groups(&self) -> &Groups {
        self.groups.get_or_init(|| Groups::find(&self.estimates.panel, &self.estimates.counts))
    }

    /// The log-likelihoods of a mixture's fish, with each source estimated on its own.
    pub fn scores(&self, mixture: &Genotypes) -> Scores {
        let panel = &self.estimates.panel;
        self.table
            .get_or_init(|| ScoreTable::new(panel, &self.estimates.models()))
            .score_genotypes(panel, mixture)
    }

    /// Where the baseline's fish go when their families are left out, in effective fish. Nothing for
    /// a baseline of counts.
    pub fn tally(&self) -> Option<&Confusion> {
        let baseline = self.baseline?;
        Some(self.tally.get_or_init(|| {
            let scores = self_assign(baseline, self.frequencies, Holdout::Family).scores;
            let (mut tally, mut fish) = (Confusion::new(scores.sources), 0..);
            for (home, source) in baseline.sources.iter().enumerate() {
                for ((calls, &weight), fish) in
                    source.genotypes.iter().zip(&source.kinship.weight).zip(&mut fish)
                {
                    let best = scores.best(fish);
                    if scores.fish(fish)[best].is_finite() && calls.iter().any(|call| !call.is_missing()) {
                        tally.add(home, best, weight);
                    }
                }
            }
            tally
        }))
    }

    /// Only the learned prior knows that sources can be close. The others treat each on its own.
    fn pools(&self) -> &Pools {
        self.pools.get_or_init(|| {
            let Estimates { panel, counts, .. } = &self.estimates;
            let shapes = |estimates: &Estimates| {
                (0..estimates.counts.len()).map(|source| estimates.shapes(source, None)).collect()
            };
            if self.frequencies != Frequencies::Learned || self.groups().members.len() == counts.len() {
                return Pools { groups: Groups::apart(counts.len()), shapes: shapes(&self.estimates) };
            }
            let pooled = self.frequencies.fit_counts(panel, self.groups().pooled(panel, counts));
            Pools { groups: self.groups().clone(), shapes: shapes(&pooled) }
        })
    }

    /// The Dirichlet posterior of each source's frequencies, drawn towards those of its group.
    pub fn shapes(&self) -> Vec<Vec<f64>> {
        let (Pools { groups, shapes }, Estimates { panel, counts, .. }) = (self.pools(), &self.estimates);
        let mut by_source = vec![Vec::new(); counts.len()];
        for (group, members) in groups.members.iter().enumerate() {
            for &source in members {
                by_source[source] = groups.member_shapes(panel, group, &shapes[group], &counts[source]);
            }
        }
        by_source
    }

    /// The log-likelihoods of a mixture's fish under [`Stocks::shapes`].
    pub fn shrunk_scores(&self, mixture: &Genotypes) -> Scores {
        predictive_scores(&self.estimates.panel, self.shapes(), mixture)
    }

    /// One `mixture` under one `method`.
    pub fn model(&self, method: Method, mixture: &Genotypes) -> Result<Model> {
        self.model_with_scores(method, mixture, self.scores(mixture))
    }

    /// [`Stocks::model`] for a mixture whose [`Stocks::scores`] are at hand.
    pub fn model_with_scores(&self, method: Method, mixture: &Genotypes, scores: Scores) -> Result<Model> {
        check(&scores)?;
        let Estimates { panel, counts, .. } = &self.estimates;
        Ok(Model(match method {
            Method::FullBayes => Kind::FullBayes(self.full_bayes(mixture)),
            Method::Confusion => {
                let message =
                    "The confusion matrix needs the baseline's genotypes, not only its allele counts.";
                Kind::Confusion(Matrix::new(
                    self.tally().ok_or(Error::new(message).at("method"))?,
                    assigned(&scores),
                ))
            }
            Method::Likelihood => {
                let (panel, counts, mixture) = (panel.clone(), counts.clone(), mixture.clone());
                Kind::Likelihood(
                    scores,
                    Some(Samples { panel, counts, frequencies: self.frequencies, mixture }),
                )
            }
            Method::FixedBaseline | Method::Count => return Model::from_scores(method, scores),
        }))
    }

    fn full_bayes(&self, mixture: &Genotypes) -> FullBayes {
        let (Pools { groups, shapes }, Estimates { panel, counts, .. }) = (self.pools(), &self.estimates);
        let (caught, scores) = (OnceCell::new(), predictive_scores(panel, shapes.clone(), mixture));
        let split = |group: usize, members: &[usize]| {
            let sources: Vec<&[f64]> = members.iter().map(|&source| &counts[source][..]).collect();
            Split::new(
                panel,
                &sources,
                &caught.get_or_init(|| caught_alleles(panel, shapes, mixture, scores.clone()))[group],
            )
        };
        let groups = groups.members.iter().zip(shapes).enumerate().map(|(group, (members, shapes))| Group {
            sources: members.clone(),
            shapes: shapes.clone(),
            split: (members.len() > 1).then(|| split(group, members)),
        });
        let mut groups: Vec<Group> = groups.collect();
        let certain = Certain::find(panel, shapes, &scores);
        for (calls, group) in mixture.iter().zip(&certain.groups) {
            group.iter().for_each(|&group| panel.count(calls, 1.0, &mut groups[usize::from(group)].shapes));
        }
        FullBayes {
            panel: panel.clone(),
            groups,
            doubtful: Patterns::new(panel, &mixture.select(certain.doubtful())),
            certain,
        }
    }
}

fn predictive_scores(panel: &Panel, shapes: Vec<Vec<f64>>, fish: &Genotypes) -> Scores {
    let models: Vec<_> = shapes.into_iter().map(|shapes| GenotypeModel::predictive(panel, shapes)).collect();
    ScoreTable::new(panel, &models).score_genotypes(panel, fish)
}

/// The allele counts of each group's fish in a `mixture`, by expectation-maximisation from the groups'
/// `shapes` and the `scores` under those. Allocating by the baseline alone would pick the fish that
/// share its sampling errors.
fn caught_alleles(
    panel: &Panel,
    shapes: &[Vec<f64>],
    mixture: &Genotypes,
    mut scores: Scores,
) -> Vec<Vec<f64>> {
    let mut caught = vec![vec![0.0; panel.total_alleles()]; shapes.len()];
    for step in 0..ALLOCATION_STEPS {
        let updated = shapes
            .iter()
            .zip(&caught)
            .map(|(shapes, caught)| shapes.iter().zip(caught).map(|(shape, count)| shape + count).collect());
        if step > 0 {
            scores = predictive_scores(panel, updated.collect(), mixture);
        }
        let shares = em::proportions(shapes.len(), &scores.iter().collect::<Vec<_>>(), 1.0);
        caught.iter_mut().for_each(|counts| counts.fill(0.0));
        for (calls, scores) in mixture.iter().zip(scores.iter()) {
            for (counts, chance) in caught
                .iter_mut()
                .zip(em::origin_probabilities(scores, &shares))
                .filter(|(_, chance)| *chance > 1e-3)
            {
                panel.count(calls, chance, counts);
            }
        }
    }
    caught
}

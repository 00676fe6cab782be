//! How often the exclusion tests would reject true residents, for a baseline like the user's.
//!
//! Drawing residents from the fitted null would only return the nominal level. So the whole study
//! is repeated: populations that could have given the baseline, a new baseline with the same
//! families and missing calls, a new fit, and new residents.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{exclusion::Scope, expected::draw_population, predictive::Predictive};
use crate::{
    genetics::{Baseline, Call, Genotypes, Relation, Sampler, Source, simulate::mate},
    stats::{moments::Moments, random::Random},
    work::Workers,
};

/// Whether each simulated resident was excluded, as ones and zeros.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Size {
    /// From its own source.
    pub own_source: Moments,
    /// From every source, by `p_value_any_source`.
    pub any_source: Moments,
}

/// Repeats the study once, with `fish` residents per source that have a share `typed` of their
/// calls, and adds those tested at level `alpha` to `size`. For `residents`, see [`Predictive::test`].
pub async fn repeat_study(
    workers: &Workers,
    predictive: &Predictive,
    random: &mut Random,
    (fish, typed): (usize, f64),
    residents: usize,
    alpha: f64,
    size: &mut Size,
) {
    let panel = &predictive.baseline.panel;
    let (mut sources, mut fresh) = (Vec::new(), Genotypes::new(panel.loci()));
    for (index, source) in predictive.baseline.sources.iter().enumerate() {
        let population = draw_population(random, &predictive.estimates, index, 0.0);
        let sampler = Sampler::new(panel, &population.inbred(predictive.inbreeding[index]));
        sources.push(resample(random, &sampler, source));
        sampler.draw(random, fish, typed).iter().for_each(|calls| fresh.push(calls));
    }
    let baseline = Baseline { panel: panel.clone(), sources };
    let refitted = Predictive::fit_on(workers, &baseline, 0.0).await;
    let tests = refitted.test_on(workers, &fresh, Scope::BestAndOwn(fish), residents, random.random()).await;
    let excluded = |p_value: f64| if p_value.is_nan() { p_value } else { f64::from(p_value < alpha) };
    for (index, p_values) in tests.p_values.iter().enumerate() {
        size.own_source.add(excluded(p_values[index / fish]));
        size.any_source.add(excluded(tests.any_source[index]));
    }
}

/// New fish with the families and the missing calls of `source`.
fn resample(random: &mut Random, sampler: &Sampler, source: &Source) -> Source {
    let mut genotypes = sampler.draw(random, source.genotypes.len(), 1.0);
    for family in source.kinship.members().iter().filter(|family| family.len() > 1) {
        let between =
            (Relation::FullSibs.weight(family.len()) + Relation::HalfSibs.weight(family.len())) / 2.0;
        let fathers = if source.kinship.weight[family[0]] > between { family.len() } else { 1 };
        let parents = sampler.draw(random, 1 + fathers, 1.0);
        for (sibling, &fish) in family.iter().enumerate() {
            mate(random, parents.fish(0), parents.fish(1 + sibling % fathers), genotypes.fish_mut(fish));
        }
    }
    for (fish, real) in source.genotypes.iter().enumerate() {
        let calls = genotypes.fish_mut(fish).iter_mut().zip(real);
        calls.filter(|(_, real)| real.is_missing()).for_each(|(call, _)| *call = Call::MISSING);
    }
    Source { genotypes, kinship: source.kinship.clone() }
}

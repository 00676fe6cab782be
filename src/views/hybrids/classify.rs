//! The class of each of the user's fish.

mod figures;
mod sampling;
mod tables;

use super::{
    class_label, example,
    parents::{self, PARENT_0, PARENT_1},
};
use crate::{
    Error, Result,
    figure::{Format, percent},
    formats::{GenotypeFile, newhybrids},
    genetics::HybridClass,
    hybrids::{Label, Model, Posterior, Priors},
    stats::moments::argmax,
    views::{Choice, Download, Kind, Parameter, Parameters, Report, Runner, SEED, View, cache, data},
    words::{self, counted, joined},
};
use sampling::{Progress, Sampled};

const GENOTYPES: Parameter = Parameter::file("genotypes", "Genotypes")
    .required()
    .help("The fish to classify and any references, in one file: a table, Genepop, GenAlEx, STRUCTURE, VCF or NewHybrids input.");
const THRESHOLD: Parameter = Parameter::number("threshold", "Probability needed for a call", "0.9", 0.5, 1.0)
    .slider(0.5, 1.0, 0.01)
    .main()
    .help("A fish below it keeps its best class but counts as uncertain.");
const USES_REFERENCES: Parameter =
    Parameter::new("use_references", "Use reference fish", "true", Kind::Toggle)
        .help("Turn it off to classify every fish as if nothing were known of it.");
const PRIORS: Parameter = Parameter::new(
    "priors",
    "Priors",
    "learned",
    Kind::Choice(&[
        Choice::new("learned", "Learned from the data"),
        Choice::new("newhybrids", "As in NewHybrids, for comparison"),
    ]),
)
.help("Those of NewHybrids expect distant parents, and turn pure fish into backcrosses when they are close.");
const SWEEPS: Parameter = Parameter::integer("sweeps", "Sweeps of each chain", "", 50, 1_000_000)
    .help("After a warm-up of a fifth as many. If blank, the chains run until they have converged.");
const CHAINS: Parameter = Parameter::integer("chains", "Chains", "4", 1, 16)
    .help("Their disagreement shows the Monte Carlo error.");

/// The most fish times loci, and that times the sweeps of all chains.
const MOST_GENOTYPES: f64 = 5e7;
const MOST_WORK: f64 = 5e11;

pub const VIEW: View = View {
    name: "classify-hybrids",
    title: "Classify hybrids",
    question: "Which of your fish are pure, and which are hybrids?",
    parameters: &[
        &[
            GENOTYPES,
            PARENT_0.help(
                "Fish known to be pure. Leave both lists empty if the file marks them, or if there are none.",
            ),
            PARENT_1.help("Fish known to be of the other parent."),
        ],
        &[THRESHOLD, USES_REFERENCES, PRIORS, SWEEPS, CHAINS, SEED],
        data::READING,
        data::SOURCES,
        data::FILTERS,
    ],
    presets: &[],
    example: Some(example::catch),
    run: |parameters, runner| Box::pin(run(parameters, runner)),
};

async fn run(parameters: Parameters, runner: Runner) -> Result<Report> {
    runner.stage("Reading the genotypes", 0.0..0.0).await;
    let mut file = data::prepare(&parameters, &runner, &GENOTYPES)?;
    let has_mixture = file.fish.iter().any(|fish| fish.is_mixture);
    let labels = match parameters.is_on(&USES_REFERENCES) {
        true => parents::label(&mut file, &parameters, &runner, has_mixture)
            .map_err(|error| error.at(GENOTYPES.name))?,
        false => vec![Label::UNKNOWN; file.fish.len()],
    };
    check_size(&file, &parameters)?;
    let priors = [Priors::Learned, Priors::NewHybrids][parameters.chosen(&PRIORS)];
    let (parents, threshold) = (parents::names(&file, &labels), parameters.number(&THRESHOLD));
    let report = |sampled: &Sampled| {
        let (file, labels, posterior) = (&file, &labels, &sampled.posterior);
        Classified { file, labels, parents: &parents, posterior, sampled, priors, threshold }.report()
    };

    let sampled_by: Vec<Parameter> =
        VIEW.all_parameters().filter(|own| own.name != THRESHOLD.name).copied().collect();
    let key = parameters.digest(&sampled_by);
    let sampled = match cache::get(key) {
        Some(sampled) => sampled,
        None => {
            let model = |labels| Model::new(file.panel(), &file.genotypes, labels, priors);
            cache::keep(key, sampling::sample(&model, &labels, &parameters, &runner, &report).await)
        }
    };
    Ok(report(&sampled))
}

fn check_size(file: &GenotypeFile, parameters: &Parameters) -> Result<()> {
    let refuse = |message: &str, parameter: Parameter| Err(Error::new(message).at(parameter.name));
    let (fish, loci) = (file.fish.len() as f64, file.loci.len() as f64);
    if file.fish.len() < 2 || file.loci.iter().all(|locus| locus.alleles.len() < 2) {
        refuse("Classifying needs at least two fish, and a locus that varies.", GENOTYPES)
    } else if fish * loci > MOST_GENOTYPES {
        refuse(
            "Fish times loci can be at most 50 million. Leave out some loci; a few thousand are plenty.",
            GENOTYPES,
        )
    } else if (fish + 500.0) * (loci + 40.0) * parameters.number(&SWEEPS) * parameters.number(&CHAINS)
        > MOST_WORK
    {
        refuse("So many sweeps of this file would take too long. Lower `sweeps`, or leave it blank.", SWEEPS)
    } else {
        Ok(())
    }
}

/// Everything known about the fish.
struct Classified<'a> {
    file: &'a GenotypeFile,
    labels: &'a [Label],
    parents: &'a [String; 2],
    posterior: &'a Posterior,
    sampled: &'a Sampled,
    priors: Priors,
    threshold: f64,
}

impl Classified<'_> {
    /// A fish's most probable class, and its probability.
    fn best(&self, fish: usize) -> (HybridClass, f64) {
        let probabilities = &self.posterior.probabilities[fish];
        let best = argmax(probabilities);
        (HybridClass::ALL[best], probabilities[best])
    }

    fn call(&self, fish: usize) -> Option<HybridClass> {
        let (class, probability) = self.best(fish);
        (probability >= self.threshold).then_some(class)
    }

    fn hybrid_probability(&self, fish: usize) -> f64 {
        let hybrids = HybridClass::ALL.into_iter().filter(|class| !class.is_pure());
        hybrids.map(|class| self.posterior.probabilities[fish][class as usize]).sum::<f64>().min(1.0)
    }

    /// The fish that are references, or those that are not.
    fn fish(&self, is_reference: bool) -> Vec<usize> {
        (0..self.labels.len()).filter(|&fish| self.labels[fish].class.is_some() == is_reference).collect()
    }

    /// The references whose most probable class is not their label.
    fn contradicted(&self) -> Vec<usize> {
        self.posterior.contradicted(self.labels)
    }

    fn report(&self) -> Report {
        let text = newhybrids::write_posteriors(
            self.posterior.sweeps,
            &self.file.fish,
            &self.posterior.probabilities,
        );
        Report {
            summary: self.summary(),
            facts: self.facts(),
            notices: self.notices(),
            figures: self.figures(),
            tables: self.tables(),
            downloads: vec![Download {
                name: "aa-PofZ.txt".to_owned(),
                title: "Save as NewHybrids output".to_owned(),
                text,
            }],
            methods: self.methods(),
        }
    }

    fn summary(&self) -> String {
        let (unknown, references) = (self.fish(false), self.fish(true));
        let mut sentences = Vec::new();
        if !self.sampled.has_two_parents {
            sentences.push(
                "These fish look like one population, with no clear sign of a second parent.".to_owned(),
            );
        }
        if !unknown.is_empty() {
            let hybrids =
                unknown.iter().filter(|&&fish| self.hybrid_probability(fish) >= self.threshold).count();
            let pure =
                unknown.iter().filter(|&&fish| 1.0 - self.hybrid_probability(fish) >= self.threshold).count();
            let called = unknown.iter().filter(|&&fish| self.call(fish).is_some()).count();
            sentences.push(format!(
                "At a probability of {} or more, {} and {}, out of {}; {} can be placed in a single class.",
                self.threshold,
                counted(hybrids, "fish is a hybrid", "fish are hybrids"),
                counted(pure, "is pure", "are pure"),
                Format::Whole.write(unknown.len() as f64),
                percent(called as f64 / unknown.len() as f64),
            ));
        }
        match self.contradicted().len() {
            _ if references.is_empty() => {}
            0 => sentences.push("No reference contradicts its label.".to_owned()),
            count => sentences.push(counted(
                count,
                "reference contradicts its label.",
                "references contradict their labels.",
            )),
        }
        sentences.join(" ")
    }

    fn facts(&self) -> Vec<(String, String)> {
        let count = |count: usize| Format::Whole.write(count as f64);
        let converged = match self.sampled.progress {
            Progress::Running => "Not yet",
            Progress::Settled => "Yes",
            Progress::Unsettled => "No",
        };
        [
            ("Fish classified", count(self.fish(false).len())),
            ("References", count(self.fish(true).len())),
            ("Loci", count(self.file.loci.len())),
            ("Fst of the parents", Format::Fixed(3).write(self.posterior.fst)),
            ("Converged", converged.to_owned()),
        ]
        .map(|(label, value)| (label.to_owned(), value))
        .to_vec()
    }

    fn notices(&self) -> Vec<String> {
        let mut notices = self.file.notices.clone();
        let (unused, used): (Vec<usize>, _) =
            self.contradicted().into_iter().partition(|fish| self.sampled.unlabelled.contains(fish));
        let fates = [
            (unused, "Their labels were not used."),
            (used, "Check their labels; `drop_fish` leaves them out."),
        ];
        for (contradicted, fate) in fates.into_iter().filter(|(fish, _)| !fish.is_empty()) {
            let describe = |&fish: &usize| {
                format!(
                    "{} ({})",
                    words::quoted(&self.file.fish[fish].id),
                    class_label(self.best(fish).0, self.parents)
                )
            };
            let names = joined(&contradicted.iter().map(describe).collect::<Vec<_>>());
            notices.push(format!("References that look like another class: {names}. {fate}"));
        }
        if !Label::name_parents(self.labels) {
            let first = words::quoted(&self.file.fish[0].id);
            notices.push(format!("No references say which parent is which, so parent 0 is the one nearer to the first fish, {first}."));
        }
        if self.sampled.progress == Progress::Unsettled {
            let sweeps = counted(self.posterior.sweeps, "sweep", "sweeps");
            notices.push(format!(
                "The chains had not converged after {sweeps}. Set more `sweeps`; reference fish help most."
            ));
        }
        notices
    }

    fn methods(&self) -> String {
        let priors = match self.priors {
            Priors::Learned => {
                "The parents' allele frequencies had a correlated prior whose divergence was estimated from the data \
                 (Falush, Stephens and Pritchard 2003)."
            }
            Priors::NewHybrids => {
                "Allele frequencies and class proportions had the Jeffreys-like priors of NewHybrids."
            }
        };
        format!(
            "Individuals were classified as pure, F1, F2 or backcross from {} with the model of Anderson and Thompson \
             (2002), as implemented in Riffle, using {}. {priors} Probabilities are averages over {} of {} after \
             warm-up, with each individual held out from the allele frequencies that judge it. A class was called at a \
             probability of {} or more.",
            counted(self.file.loci.len(), "locus", "loci"),
            counted(
                self.fish(true).len() - self.sampled.unlabelled.len(),
                "reference individual",
                "reference individuals"
            ),
            counted(self.posterior.shares.len(), "chain", "chains"),
            counted(self.posterior.sweeps, "sweep", "sweeps"),
            self.threshold,
        )
    }
}

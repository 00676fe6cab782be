//! The scored fish, read at the user's threshold and mix of classes.

use super::{BY_THRESHOLD, FALSE_POSITIVES, HYBRID_SHARE, MIX, SHOWN_POPULATION, SHOWN_SIZE, THRESHOLD};
use crate::{
    Error, Result,
    figure::{Color, percent},
    formats::{NameIndex, Names},
    hybrids::{Calls, RocPoint, Tally},
    stats::moments::Moments,
    views::{Download, Parameters, Report, Runner, Table},
    words::{choices, counted, quoted},
};

#[derive(Clone)]
pub struct Class {
    pub name: String,
    pub is_pure: bool,
}

/// Where the test fish come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    HeldOut,
    SameFish,
    Truth,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::HeldOut, Self::SameFish, Self::Truth];

    /// Its name in tables, its label and its colour.
    pub fn style(self) -> (&'static str, &'static str, Color) {
        match self {
            Self::HeldOut => ("held-out", "Held-out fish", Color::Blue),
            Self::SameFish => ("same-fish", "Same fish", Color::Red),
            Self::Truth => ("truth", "Truth: new fish", Color::Ink),
        }
    }
}

/// What one method found.
#[derive(Clone)]
pub struct Estimate {
    pub method: Method,
    pub tally: Tally,
    /// Over the splits: the share of fish whose most probable class is right, with equal classes.
    pub correct: Moments,
}

impl Estimate {
    /// From the tally of each of at least one split.
    pub fn new<'a>(method: Method, mut splits: impl Iterator<Item = &'a Tally> + Clone) -> Self {
        let correct = |tally: &Tally| {
            let rates = (0..tally.fish().len()).map(|class| tally.rate(class, Calls::Class(class), 0.0));
            rates.collect::<Moments>().mean()
        };
        let correct = splits.clone().map(correct).collect();
        let mut tally = splits.next().expect("there is a split").clone();
        splits.for_each(|split| tally.merge(split));
        Self { method, tally, correct }
    }
}

/// One population at one panel size.
#[derive(Clone)]
pub struct Group {
    pub population: String,
    pub loci: Option<usize>,
    /// What to call each class.
    pub labels: Vec<String>,
    /// The honest one first.
    pub estimates: Vec<Estimate>,
}

impl Group {
    pub fn tally(&self) -> &Tally {
        &self.estimates[0].tally
    }

    pub fn size_label(&self) -> String {
        self.loci.map_or_else(String::new, |loci| counted(loci, "locus", "loci"))
    }
}

/// Everything that does not depend on the threshold or the mix.
#[derive(Clone, Default)]
pub struct Scored {
    pub classes: Vec<Class>,
    /// By population, then rising panel size.
    pub groups: Vec<Group>,
    /// Zero if the user gave the posteriors.
    pub splits: usize,
    /// The best loci of the user's references.
    pub panels: Option<Table>,
    /// The fish for which the user's analysis failed.
    pub failed: Vec<String>,
    pub notices: Vec<String>,
}

impl Scored {
    pub fn populations(&self) -> Names {
        self.groups.iter().map(|group| &group.population).collect()
    }

    /// Fish per hundred in each class, before the user's `mix`.
    fn usual_mix(&self, parameters: &Parameters) -> Vec<f64> {
        let fish = |class: usize| {
            self.groups.iter().map(|group| f64::from(group.tally().fish()[class])).sum::<f64>()
        };
        let hybrids = parameters.number(&HYBRID_SHARE);
        let amount = |(place, class): (usize, &Class)| match (self.splits, class.is_pure) {
            (0, _) => fish(place) / (0..self.classes.len()).map(fish).sum::<f64>(),
            (_, true) => (1.0 - hybrids) / 2.0,
            (_, false) => hybrids / 4.0,
        };
        self.classes.iter().enumerate().map(|class| 100.0 * amount(class)).collect()
    }

    pub fn offer(&self, parameters: &Parameters, runner: &Runner) {
        let populations = self.populations();
        runner.offer(&SHOWN_POPULATION, populations.to_vec(), populations[..1].to_vec());
        let amounts = self
            .usual_mix(parameters)
            .into_iter()
            .map(|amount| ((amount * 100.0).round() / 100.0).to_string());
        runner.offer(&MIX, self.classes.iter().map(|class| class.name.clone()).collect(), amounts.collect());
    }
}

/// Accuracy, efficiency or their product.
pub type Measure = fn(&Tally, Calls, f64, &[f64]) -> f64;

pub struct Results<'a> {
    pub scored: &'a Scored,
    /// The groups of the population that the figures show, and the one that the summary speaks of.
    pub shown: Vec<&'a Group>,
    pub focus: &'a Group,
    pub threshold: f64,
    pub allowed: f64,
    pub is_colored_by_threshold: bool,
    /// Fish of each class; `None` leaves each group of a file as it is.
    mix: Option<Vec<f64>>,
}

impl<'a> Results<'a> {
    pub fn new(scored: &'a Scored, parameters: &Parameters) -> Result<Self> {
        let (populations, wanted) = (scored.populations(), parameters.text(&SHOWN_POPULATION));
        let unknown = || {
            let (name, names) = (quoted(wanted), choices(populations.iter()));
            Error::new(format!("There is no population {name}. Choose {names}.")).at(SHOWN_POPULATION.name)
        };
        let place = if wanted.is_empty() { Some(0) } else { NameIndex::new(populations.iter()).find(wanted) };
        let population = &populations[place.ok_or_else(unknown)?];
        let shown: Vec<&Group> =
            scored.groups.iter().filter(|group| group.population == *population).collect();
        let size = parameters.optional(&SHOWN_SIZE).map_or(usize::MAX, |size| size as usize);
        let focus =
            shown.iter().min_by_key(|group| group.loci.unwrap_or(0).abs_diff(size)).expect("it has a group");
        let is_as_given = scored.splits == 0 && parameters.pairs(&MIX).is_empty();
        Ok(Self {
            focus,
            threshold: (parameters.number(&THRESHOLD) * 100.0).round() / 100.0,
            allowed: parameters.number(&FALSE_POSITIVES),
            is_colored_by_threshold: parameters.is_on(&BY_THRESHOLD),
            mix: if is_as_given { None } else { Some(mix(scored, parameters)?) },
            scored,
            shown,
        })
    }

    /// How many times each class's fish count in a group.
    pub fn weights(&self, group: &Group) -> Vec<f64> {
        let weight = |(class, &fish): (usize, &u32)| {
            self.mix.as_ref().map_or(1.0, |mix| mix[class] / f64::from(fish.max(1)))
        };
        group.tally().fish().iter().enumerate().map(weight).collect()
    }

    /// The share of a group's mix that is rightly called so.
    pub fn share(&self, group: &Group, calls: Calls) -> f64 {
        let (tally, weights) = (group.tally(), self.weights(group));
        let fish = |class: usize| weights[class] * f64::from(tally.fish()[class]);
        let classes = 0..weights.len();
        let own = classes.clone().filter(|&class| tally.is_right(class, calls)).map(fish);
        own.fold(0.0, |sum, fish| sum + fish) / classes.map(fish).sum::<f64>()
    }

    /// The places of the classes that are pure, or of those that are not.
    pub fn classes(&self, is_pure: bool) -> impl Iterator<Item = usize> + Clone {
        (0..self.scored.classes.len()).filter(move |&class| self.scored.classes[class].is_pure == is_pure)
    }

    /// For each hybrid class, what the lowest threshold on "hybrid" catches that passes few enough of
    /// either pure class.
    pub fn catches(&self, group: &Group) -> Vec<(usize, RocPoint)> {
        let strictest = |sought: usize| {
            let points = self
                .classes(true)
                .filter_map(|pure| group.tally().threshold_for(Calls::Hybrid, sought, pure, self.allowed));
            Some((
                sought,
                points.reduce(|one, other| if other.threshold > one.threshold { other } else { one })?,
            ))
        };
        self.classes(false).filter_map(strictest).collect()
    }

    pub fn report(&self) -> Report {
        let Scored { notices, panels, .. } = self.scored;
        Report {
            summary: [self.verdict(), self.remedy()].into_iter().flatten().collect::<Vec<_>>().join(" "),
            notices: notices.clone(),
            figures: self.figures(),
            tables: self.tables(),
            downloads: panels.iter().map(|panels| self.panel_file(panels)).collect(),
            methods: self.methods(),
            ..Report::default()
        }
    }

    fn verdict(&self) -> Option<String> {
        let (group, threshold) = (self.focus, self.threshold);
        let measure =
            |measure: Measure| measure(group.tally(), Calls::Hybrid, threshold, &self.weights(group));
        let (found, right) = (measure(Tally::efficiency), measure(Tally::accuracy));
        let place = if self.scored.populations().len() > 1 {
            format!("In {}, with", group.population)
        } else {
            "With".to_owned()
        };
        let size = group.loci.map_or_else(String::new, |_| group.size_label() + " and ");
        let outcome = match (found.is_nan(), right.is_nan()) {
            (_, true) => "no fish is called a hybrid".to_owned(),
            (true, _) => "some fish are called hybrids, though the sample holds none".to_owned(),
            _ => {
                let (share, but) = (
                    percent(self.share(group, Calls::Hybrid)),
                    if right < found - 0.15 { "only " } else { "" },
                );
                let (found, right) = (percent(found), percent(right));
                format!(
                    "{found} of hybrids are found. Where {share} of fish are hybrids, {but}{right} of those called hybrids really are"
                )
            }
        };
        Some(format!("{place} {size}a threshold of {threshold}, {outcome}."))
    }

    fn remedy(&self) -> Option<String> {
        let catches = self.catches(self.focus);
        let rates = catches.iter().map(|(_, point)| point.true_positive);
        let (least, most) = (rates.clone().reduce(f64::min)?, rates.reduce(f64::max)?);
        let (allowed, threshold) = (percent(self.allowed), catches[0].1.threshold);
        let aim = format!("at most {allowed} of pure fish for hybrids");
        Some(match [least, most].map(percent) {
            _ if most == 0.0 => format!("No threshold catches a hybrid while mistaking {aim}."),
            [least, most] if least == most => {
                format!(
                    "To mistake {aim}, demand a probability above {threshold}, which catches {most} of them."
                )
            }
            [least, most] => format!(
                "To mistake {aim}, demand a probability above {threshold}, which catches {least} to {most} of each hybrid class."
            ),
        })
    }

    /// The names of the loci in the panel that the summary speaks of.
    fn panel_file(&self, panels: &Table) -> Download {
        let Group { population, loci, .. } = self.focus;
        let rows = (0..panels.rows()).filter(|&row| panels.cell(row, "population").text() == population);
        let mut list = Table::new("", "", &["locus"]);
        rows.take(loci.unwrap_or(0)).for_each(|row| list.push(&[panels.cell(row, "locus")]));
        let title = format!("Panel of {} for {population}", self.focus.size_label());
        Download { name: "panel.csv".to_owned(), title, text: list.csv(0..list.rows()) }
    }

    fn methods(&self) -> String {
        let scoring = "Accuracy, efficiency and ROC curves were computed in Riffle from each fish's posterior probabilities \
                       (Vähä and Primmer 2006).";
        match (self.scored.splits, &self.scored.panels) {
            (0, _) => scoring.to_owned(),
            (_, None) => String::new(),
            (splits, _) => format!(
                "In each of {} of the reference fish, loci were ranked by Hudson's Fst in the training fish, and pure, \
                 F1, F2 and backcross fish were bred from the held-out fish alone (Anderson 2010). They were classified \
                 with equal priors by the model of Anderson and Thompson (2002), with allele frequencies from the \
                 training fish. {scoring}",
                counted(splits, "random split", "random splits")
            ),
        }
    }
}

fn mix(scored: &Scored, parameters: &Parameters) -> Result<Vec<f64>> {
    let names = || scored.classes.iter().map(|class| &class.name);
    let refuse = |message: String| Error::new(message).at(MIX.name);
    let mut mix = scored.usual_mix(parameters);
    for (name, amount) in parameters.pairs(&MIX) {
        let unknown = || {
            refuse(format!("`mix` names {}, which is no class. Choose {}.", quoted(name), choices(names())))
        };
        let number = amount.replace(',', ".").parse().ok().filter(|amount| (0.0..=1e9).contains(amount));
        let wrong = || {
            refuse(format!(
                "`mix` needs a number of zero or more for {}, not {}.",
                quoted(name),
                quoted(amount)
            ))
        };
        mix[NameIndex::new(names()).find(name).ok_or_else(unknown)?] = number.ok_or_else(wrong)?;
    }
    if mix.iter().all(|&amount| amount == 0.0) {
        Err(refuse("`mix` leaves no fish.".to_owned()))
    } else {
        Ok(mix)
    }
}

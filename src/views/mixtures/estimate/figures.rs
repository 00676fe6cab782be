//! The figures of `estimate-mixture`.

use super::{Analysis, Level, MOST_DRAWN, Outcome};
use crate::{
    figure::{Axis, Figure, Mark, Plot, Symbol, percent},
    stats::moments::order,
    views::{
        mixtures::methods::{self, in_row},
        siblings::wording::share_axis,
    },
};

/// The most rows of one level; the tables have the rest.
const MOST_ROWS: usize = 12;

pub fn all(analysis: &Analysis) -> Vec<Figure> {
    let sources = shares(analysis, "proportions", "source", &[Level::Groups, Level::Sources]);
    match analysis.main_level() {
        Level::Units => vec![shares(analysis, "units", "reporting unit", &[Level::Units]), sources],
        _ => vec![sources],
    }
}

fn shares(analysis: &Analysis, name: &str, noun: &str, levels: &[Level]) -> Figure {
    let drawn = &analysis.outcomes[..analysis.outcomes.len().min(MOST_DRAWN)];
    let mut rows = Vec::new();
    for &level in levels {
        let smallness =
            |set: usize| -drawn.iter().map(|outcome| outcome.estimate(level, set).mean).sum::<f64>();
        let most = if level == Level::Groups { MOST_ROWS / 3 } else { MOST_ROWS };
        let largest = order(&(0..analysis.sets(level).len()).map(smallness).collect::<Vec<_>>());
        rows.extend(largest.into_iter().take(most).map(|set| (level, set)));
    }
    let plot = |outcome: &Outcome| {
        let dots = |is_group: bool| {
            let own =
                rows.iter().enumerate().filter(move |(_, (level, _))| (*level == Level::Groups) == is_group);
            Mark::dots(own.map(|(row, &(level, set))| in_row(row, outcome.estimate(level, set))))
                .color(methods::color(analysis.method))
        };
        let names = rows.iter().map(|&(level, set)| &analysis.sets(level)[set].name);
        let plot = Plot::new(share_axis("Share of the mixture", 0.1), Axis::categories("", names));
        analysis.titled(plot.mark(dots(true).symbol(Symbol::Diamond)).mark(dots(false)), outcome)
    };
    let mut caption = format!("Bars are {} intervals.", percent(analysis.level));
    if rows.iter().any(|(level, _)| *level == Level::Groups) {
        caption += " A diamond is the joint share of sources that the baseline cannot tell apart.";
    }
    if drawn.len() < analysis.outcomes.len()
        || rows.len() < levels.iter().map(|&level| analysis.sets(level).len()).sum()
    {
        caption += " The tables have the shares that are not drawn.";
    }
    Figure::new(name, format!("Proportions by {noun}"), drawn.iter().map(plot).collect())
        .columns(3)
        .caption(caption)
}

impl Analysis<'_> {
    /// `plot` under its mixture's name, if there are several.
    pub(super) fn titled(&self, plot: Plot, outcome: &Outcome) -> Plot {
        if self.outcomes.len() == 1 {
            plot
        } else {
            plot.title(format!("{} ({})", outcome.name, self.input.counted(outcome.fish.len())))
        }
    }
}

//! Arranging a figure's panels to fit a width.

use super::{
    Axis, Color, Figure, Plot, Scene, draw,
    frame::{Frame, GAP, SERIES_PITCH},
    labels::{self, Labels},
    scale::Scale,
    scene::Anchor,
    text::{self, LEADING},
};

const COLUMN_GAP: f64 = 36.0;
const ROW_GAP: f64 = 14.0;

impl Figure {
    /// Lays the figure out at `width` CSS pixels. A figure that will stand alone `has_heading`: its
    /// title above and its caption below.
    pub fn lay_out(&self, width: f64, has_heading: bool) -> Scene {
        let mut scene = Scene { width: width.clamp(200.0, 4000.0), ..Scene::default() };
        let width = scene.width;
        let mut top = 0.0;
        if has_heading {
            top = paragraph(&mut scene, &self.title, (0.0, top), width, Color::Ink, true) + 8.0;
        }

        let scales: Vec<_> =
            self.plots.iter().map(|plot| (self.scale(plot, true), self.scale(plot, false))).collect();
        let narrowest = if self.columns > 3 { 120.0 } else { 230.0 };
        let shares_y = self.plots.windows(2).all(|pair| pair[0].y == pair[1].y);
        let gutter = scales.iter().map(|(_, y)| gutter(y, width)).fold(GAP, f64::max);
        // Panels with one y axis label it once a row.
        let inner_gutter = if shares_y { 0.0 } else { gutter };
        let fitting = (width - gutter + inner_gutter + COLUMN_GAP) / (narrowest + inner_gutter + COLUMN_GAP);
        let columns = self.columns.min(self.plots.len()).min(fitting as usize).max(1);
        let panel_width = |margin: f64| {
            (width - gutter - margin - (columns - 1) as f64 * (COLUMN_GAP + inner_gutter)) / columns as f64
        };
        let labels = Labels::new(self, panel_width(GAP));
        let panel_width = panel_width(labels.margin());
        top = labels.draw_key(&mut scene, self, top);

        for (row, plots) in self.plots.chunks(columns).enumerate() {
            let left = |column: usize| gutter + column as f64 * (panel_width + COLUMN_GAP + inner_gutter);
            let room = |column: usize| if column == 0 { gutter } else { inner_gutter };
            let heads = plots.iter().enumerate().map(|(column, plot)| {
                // Side by side, a title stands over its own panel and not over the shared names.
                let indent = if columns > 1 && shares_y && plot.lies_flat() { 0.0 } else { room(column) };
                let (start, space) = (left(column) - indent, panel_width + indent + GAP);
                let below = paragraph(&mut scene, &plot.title, (start, top), space, Color::Ink, true);
                let y_title = if room(column) > 0.0 { plot.y.title.as_str() } else { "" };
                let space = if shares_y { width } else { space };
                let end = paragraph(
                    &mut scene,
                    y_title,
                    (left(column) - room(column), below),
                    space,
                    Color::Ink,
                    false,
                );
                // The title of a column of names can share a line with the guides' names.
                let is_beside = plot.lies_flat() && text::width(y_title) <= gutter;
                if is_beside { end.max(below + labels::headroom(plot)) } else { end + labels::headroom(plot) }
            });
            let plot_top = heads.fold(top, f64::max).round() + if plots[0].lies_flat() { 4.0 } else { 12.0 };
            let rows = self.plots.len().div_ceil(columns);
            for (column, plot) in plots.iter().enumerate() {
                let index = row * columns + column;
                let (x, y) = scales[index];
                let bottom = plot_top + height(plot, panel_width, rows).round();
                let y =
                    if plot.lies_flat() { y.between(plot_top, bottom) } else { y.between(bottom, plot_top) };
                let frame = Frame { index, plot, x: x.between(left(column), left(column) + panel_width), y };
                frame.draw_y_axis(&mut scene, room(column));
                // A stack of panels with one x axis names it once, at the bottom.
                let has_title =
                    self.plots.get(index + columns).is_none_or(|below| below.x.title != plot.x.title);
                top = top.max(frame.draw_x_axis(&mut scene, has_title) + ROW_GAP);
                draw::marks(&mut scene, &frame);
                labels.draw(&mut scene, &frame);
            }
        }
        if has_heading {
            top = paragraph(&mut scene, &self.caption, (0.0, top - 6.0), width, Color::Grey, false) + ROW_GAP;
        }
        scene.height = (top - ROW_GAP).ceil().max(1.0);
        scene
    }

    /// The x or y scale of `plot`, wide enough for every panel that has the same axis.
    fn scale<'a>(&self, plot: &'a Plot, along_x: bool) -> Scale<'a> {
        fn axis(plot: &Plot, along_x: bool) -> &Axis {
            if along_x { &plot.x } else { &plot.y }
        }
        let sharing = self.plots.iter().filter(|other| axis(other, along_x) == axis(plot, along_x));
        Scale::new(axis(plot, along_x), &sharing.flat_map(|other| other.values(along_x)).collect::<Vec<_>>())
    }
}

/// Writes wrapped text from a corner, and gives the pixel where it ends.
fn paragraph(
    scene: &mut Scene,
    words: &str,
    (left, top): (f64, f64),
    room: f64,
    color: Color,
    is_bold: bool,
) -> f64 {
    let lines = text::wrap(words, if is_bold { room / 1.07 } else { room }, 6);
    for (line, words) in lines.iter().enumerate() {
        scene.write((left, top + LEADING * (line as f64 + 0.5)), words, Anchor::Start, color, is_bold);
    }
    top + LEADING * lines.len() as f64
}

/// The width that the labels of a y axis need.
fn gutter(y: &Scale, width: f64) -> f64 {
    let widest = match y.axis.names() {
        _ if !y.axis.has_ticks => return 0.0,
        Some(names) => text::widest(names).min((0.3 * width).min(200.0)),
        // Rounding up keeps the plot still while its labels change.
        None => (text::widest(y.ticks(10.0).iter().map(|tick| &tick.1)) / 12.0).ceil() * 12.0,
    };
    widest.ceil() + GAP
}

/// The height of a panel in a figure of so many `rows`.
fn height(plot: &Plot, width: f64, rows: usize) -> f64 {
    let Some(names) = plot.y.names().filter(|_| plot.aspect.is_none()) else {
        return match plot.aspect {
            Some(aspect) => (aspect * width).clamp(40.0, 800.0),
            None if rows > 1 => (0.4 * width).clamp(130.0, 200.0),
            None => (0.58 * width).clamp(200.0, 350.0),
        };
    };
    let count = names.len().max(1) as f64;
    let series = plot.side_by_side().len().max(1) as f64;
    let band = match plot.x.names() {
        Some(columns) if plot.is_heat_map() => {
            // A few rows have room for names of two lines.
            (width / columns.len().max(1) as f64).clamp(if count > 12.0 { 12.0 } else { 28.0 }, 52.0)
        }
        _ if count > 12.0 => 9.0 * series + 9.0,
        _ => (SERIES_PITCH * series + 14.0).max(if rows > 1 { 0.0 } else { (190.0 / count).min(64.0) }),
    };
    (band * count).min(1600.0)
}

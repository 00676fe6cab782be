//! Painting a scene with plotters, on any of its backends.

use plotters::{
    backend::{DrawingBackend, SVGBackend},
    style::{
        Color as _, FontDesc, FontFamily, FontStyle, FontTransform, TextStyle,
        text_anchor::{HPos, Pos, VPos},
    },
};

use super::{
    Color, Figure, Scene, Theme,
    scene::{Anchor, Piece, Pixel},
    text,
};

/// plotters' SVG backend divides font sizes by this.
const SVG_FONT_DIVISOR: f64 = 1.24;

/// The blank edge of a saved figure, in CSS pixels.
const EXPORT_MARGIN: f64 = 16.0;

impl Scene {
    /// Backend units to a CSS pixel. plotters has whole coordinates only, in which curves wobble.
    pub const FINENESS: f64 = 16.0;

    /// How to shrink a font that is wider than the layout allowed for, given a way to
    /// measure a text in a CSS font.
    pub fn font_scale(measure: impl Fn(&str, &str) -> f64) -> f64 {
        const SAMPLE: &str = "40 unrelated residents, 100%";
        (text::width(SAMPLE) / measure(SAMPLE, &format!("{}px {}", text::SIZE, text::FONT))).min(1.0)
    }

    /// The same scene on a background with a margin, to be saved.
    pub fn mounted(mut self) -> Self {
        self.margin = EXPORT_MARGIN;
        self.width += 2.0 * EXPORT_MARGIN;
        self.height += 2.0 * EXPORT_MARGIN;
        let sheet = Piece::Box((-EXPORT_MARGIN, -EXPORT_MARGIN), (self.width, self.height));
        self.pieces.insert(0, (sheet, Color::Paper, 1.0));
        self
    }

    /// Paints on a backend that has [`Scene::FINENESS`] units to a pixel, with font sizes
    /// multiplied by `font_scale`. False if the backend failed.
    pub fn paint(&self, backend: &mut impl DrawingBackend, theme: Theme, font_scale: f64) -> bool {
        let units = |pixels: f64| (pixels * Self::FINENESS).round() as i32;
        let place = |&(x, y): &Pixel| (units(x + self.margin), units(y + self.margin));
        self.pieces.iter().all(|(piece, color, opacity)| {
            let fill = color.rgb(theme).mix((opacity * 1000.0).round() / 1000.0);
            let stroke = |width: f64| fill.stroke_width(units(width) as u32);
            match piece {
                Piece::Path { points, width } => backend.draw_path(points.iter().map(place), &stroke(*width)),
                Piece::Polygon(points) => backend.fill_polygon(points.iter().map(place), &fill),
                Piece::Box(one, other) => backend.draw_rect(place(one), place(other), &fill, true),
                Piece::Disc { centre, radius, is_filled } => {
                    backend.draw_circle(place(centre), units(*radius) as u32, &stroke(1.6), *is_filled)
                }
                Piece::Text { at, text, anchor, is_bold } => {
                    let weight = if *is_bold { FontStyle::Bold } else { FontStyle::Normal };
                    let font = FontDesc::new(
                        FontFamily::Name(text::FONT),
                        text::SIZE * Self::FINENESS * font_scale,
                        weight,
                    );
                    let (side, turn) = match anchor {
                        Anchor::Start => (HPos::Left, FontTransform::None),
                        Anchor::Middle => (HPos::Center, FontTransform::None),
                        Anchor::End => (HPos::Right, FontTransform::None),
                        Anchor::Hanging => (HPos::Right, FontTransform::Rotate270),
                    };
                    let style = TextStyle {
                        font: font.transform(turn),
                        color: color.text_rgb(theme).to_backend_color(),
                        pos: Pos::new(side, VPos::Center),
                    };
                    backend.draw_text(text, &style, place(at))
                }
            }
            .is_ok()
        })
    }
}

impl Figure {
    /// The figure as an SVG file about `width` pixels wide, with its title and caption.
    pub fn svg(&self, width: f64, theme: Theme) -> String {
        let scene = self.lay_out(width - 2.0 * EXPORT_MARGIN, true).mounted();
        let size = ((scene.width * Scene::FINENESS) as u32, (scene.height * Scene::FINENESS) as u32);
        let mut svg = String::new();
        scene.paint(&mut SVGBackend::with_string(&mut svg, size), theme, SVG_FONT_DIVISOR);
        let shown = format!(r#"width="{}" height="{}" stroke-linejoin="round""#, scene.width, scene.height);
        svg.replacen(&format!(r#"width="{}" height="{}""#, size.0, size.1), &shown, 1)
    }
}

//! A figure once laid out: shapes in pixels, and the places that answer a pointer.

use super::{Color, hover::Target};

pub(super) type Pixel = (f64, f64);

/// Which part of a text is at its position. It is always centred across its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// Turned to read upwards, ending at its position.
    Hanging,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Path { points: Vec<Pixel>, width: f64 },
    Polygon(Vec<Pixel>),
    Box(Pixel, Pixel),
    Disc { centre: Pixel, radius: f64, is_filled: bool },
    Text { at: Pixel, text: String, anchor: Anchor, is_bold: bool },
}

/// A figure at one width.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// In CSS pixels.
    pub width: f64,
    /// In CSS pixels; it follows from the width and the content.
    pub height: f64,
    pub(super) margin: f64,
    pub(super) pieces: Vec<(Piece, Color, f64)>,
    pub(super) targets: Vec<Target>,
}

impl Scene {
    pub(super) fn add(&mut self, piece: Piece, color: Color, opacity: f64) {
        self.pieces.push((piece, color, opacity));
    }

    /// A straight line of one pixel, set on the pixel grid to be sharp.
    pub(super) fn hairline(&mut self, from: Pixel, to: Pixel, color: Color) {
        let points = [from, to].map(|(x, y)| (x.floor() + 0.5, y.floor() + 0.5)).to_vec();
        self.add(Piece::Path { points, width: 1.0 }, color, 1.0);
    }

    /// A line through `points`, whole or in dashes.
    pub(super) fn stroke(
        &mut self,
        points: Vec<Pixel>,
        width: f64,
        is_dashed: bool,
        color: Color,
        opacity: f64,
    ) {
        if !is_dashed {
            return self.add(Piece::Path { points, width }, color, opacity);
        }
        const DASH: f64 = 4.5;
        let (mut dash, mut is_on, mut left) = (Vec::new(), true, DASH);
        for ends in points.windows(2) {
            let (mut from, to) = (ends[0], ends[1]);
            loop {
                dash.push(from);
                let length = (to.0 - from.0).hypot(to.1 - from.1);
                if length <= left {
                    left -= length;
                    break;
                }
                from = (from.0 + (to.0 - from.0) * left / length, from.1 + (to.1 - from.1) * left / length);
                dash.push(from);
                let points = std::mem::take(&mut dash);
                if is_on {
                    self.add(Piece::Path { points, width }, color, opacity);
                }
                (is_on, left) = (!is_on, DASH);
            }
        }
        if is_on {
            dash.extend(points.last());
            self.add(Piece::Path { points: dash, width }, color, opacity);
        }
    }

    pub(super) fn text(&mut self, at: Pixel, text: &str, anchor: Anchor, color: Color) {
        self.write(at, text, anchor, color, false);
    }

    pub(super) fn write(&mut self, at: Pixel, text: &str, anchor: Anchor, color: Color, is_bold: bool) {
        // XML forbids control characters, and a user's names can hold any.
        let text = text
            .replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
        if !text.is_empty() {
            self.add(Piece::Text { at, text, anchor, is_bold }, color, 1.0);
        }
    }
}

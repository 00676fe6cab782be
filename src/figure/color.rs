//! One palette, after Okabe and Ito's colour-blind-safe set, in a light and a dark version.

use plotters::style::{RGBColor, colors::colormaps::ViridisRGB};
use serde::{Deserialize, Serialize};

/// The page's colour scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    /// Dark on white.
    Light,
    /// Light on near black.
    Dark,
}

/// A method keeps its colour in every figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Color {
    /// The truth, and text.
    Ink,
    /// Context, checks and raw data.
    Grey,
    /// Riffle's default method, in every lab.
    Blue,
    /// The usual, biased method, in every lab.
    Red,
    /// Another method.
    Orange,
    /// Another method.
    Green,
    /// Another method.
    Purple,
    /// Another method.
    Sky,
    /// Another method.
    Brown,
    /// A place from 0 to 1 on the viridis scale.
    Ramp(f64),
    /// The background.
    Paper,
    /// Grid lines.
    Faint,
}

impl Color {
    /// The colour of the `index`th of some things that are not methods, such as sources or families.
    pub fn series(index: usize) -> Self {
        const CYCLE: [Color; 7] =
            [Color::Blue, Color::Orange, Color::Green, Color::Purple, Color::Sky, Color::Red, Color::Brown];
        CYCLE[index % CYCLE.len()]
    }

    pub(super) fn rgb(self, theme: Theme) -> RGBColor {
        let (light, dark): (u32, u32) = match self {
            Self::Ink => (0x17232b, 0xe8eef1),
            Self::Grey => (0x63727c, 0x97a6b0),
            Self::Blue => (0x0068a8, 0x4db2f5),
            Self::Red => (0xc94f00, 0xff8246),
            Self::Orange => (0xd99400, 0xf0c048),
            Self::Green => (0x008f68, 0x35c99c),
            Self::Purple => (0xb8589a, 0xe08fc4),
            Self::Sky => (0x4aa8dc, 0xb0e0f8),
            Self::Brown => (0x7a5a2e, 0xc2a27a),
            Self::Paper => (0xffffff, 0x151e25),
            Self::Faint => (0xe6ebee, 0x29353e),
            // The scale stops short of the end that would vanish into the background.
            Self::Ramp(place) => {
                let start = if theme == Theme::Light { 0.0 } else { 0.2 };
                let place = if place.is_nan() { 0.0 } else { place.clamp(0.0, 1.0) };
                return ViridisRGB::get_color(start + 0.8 * place);
            }
        };
        let [_, red, green, blue] = if theme == Theme::Light { light } else { dark }.to_be_bytes();
        RGBColor(red, green, blue)
    }

    /// The colour of a series' label: the paler hues are darkened to be read on white.
    pub(super) fn text_rgb(self, theme: Theme) -> RGBColor {
        match (self, theme) {
            (Self::Orange, Theme::Light) => RGBColor(0x94, 0x64, 0x00),
            (Self::Sky, Theme::Light) => RGBColor(0x24, 0x7a, 0xa8),
            (Self::Green, Theme::Light) => RGBColor(0x00, 0x7d, 0x5b),
            _ => self.rgb(theme),
        }
    }
}

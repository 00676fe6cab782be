//! A figure on a canvas.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::{packing::unpack, to_js};
use crate::figure::{Figure, Scene, Theme};

fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

/// A packed figure as an SVG file.
#[wasm_bindgen(js_name = figureSvg)]
pub fn figure_svg(figure: &[u8], width: f64, is_dark: bool) -> String {
    unpack::<Figure>(figure).svg(width, theme(is_dark))
}

/// A figure laid out at one width.
#[wasm_bindgen]
pub struct Drawing {
    figure: Figure,
    scene: Scene,
}

#[wasm_bindgen]
impl Drawing {
    /// Lays out a packed figure, with a title, caption and background if it is to be saved.
    #[wasm_bindgen(constructor)]
    pub fn new(figure: &[u8], width: f64, is_saved: bool) -> Self {
        let figure: Figure = unpack(figure);
        let scene = figure.lay_out(width, is_saved);
        Self { scene: if is_saved { scene.mounted() } else { scene }, figure }
    }

    /// Sizes the canvas for `density` device pixels to a CSS pixel, and paints it.
    pub fn paint(&self, canvas: HtmlCanvasElement, density: f64, is_dark: bool) -> Result<(), JsValue> {
        canvas.set_width((self.scene.width * density).round() as u32);
        canvas.set_height((self.scene.height * density).round() as u32);
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
        context.scale(density / Scene::FINENESS, density / Scene::FINENESS)?;
        context.set_line_join("round");
        let font_scale = Scene::font_scale(|text, font| {
            context.set_font(font);
            context.measure_text(text).map_or(0.0, |metrics| metrics.width())
        });
        let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or("no canvas")?;
        Ok(self
            .scene
            .paint(&mut backend, theme(is_dark), font_scale)
            .then_some(())
            .ok_or("could not draw")?)
    }

    /// The number of places with a tooltip.
    #[wasm_bindgen(getter)]
    pub fn targets(&self) -> usize {
        self.scene.target_count()
    }

    /// The place nearest a pointer.
    #[wasm_bindgen(js_name = targetAt)]
    pub fn target_at(&self, x: f64, y: f64) -> Option<usize> {
        self.scene.target_at(x, y)
    }

    /// What to say about a place, or null.
    pub fn tooltip(&self, target: usize) -> JsValue {
        to_js(&self.scene.tooltip(&self.figure, target))
    }
}

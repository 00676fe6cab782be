//! The declaration of a view.

use std::pin::Pin;

use serde::Serialize;

use super::{Input, Parameter, Parameters, Report, Runner};
use crate::Result;

/// A view at work. It is a future so that it can stop between tasks; see [`Runner`].
pub type Running = Pin<Box<dyn Future<Output = Result<Report>>>>;

/// Simulated files, and the settings that go with them, to try a view on.
pub type Example = Vec<(&'static str, Input)>;

/// The views about one kind of bias.
#[derive(Serialize)]
pub struct Lab {
    /// Its name in code.
    pub name: &'static str,
    /// Its name in the menu.
    pub title: &'static str,
    /// A sentence or two for the home page.
    pub blurb: &'static str,
    /// Simulated views first.
    pub views: &'static [View],
}

/// One question and how to answer it. Its prose is `www/prose/NAME.md`.
#[derive(Clone, Copy, Serialize)]
pub struct View {
    /// Its name in links and in the API.
    pub name: &'static str,
    /// Two or three words for the menu.
    pub title: &'static str,
    /// Its heading.
    pub question: &'static str,
    /// In the order of the form. They come in lists so that views can share some.
    pub parameters: &'static [&'static [Parameter]],
    /// Settings worth a click, such as those of a published figure.
    pub presets: &'static [Preset],
    /// For a view that takes files.
    #[serde(serialize_with = "is_present")]
    pub example: Option<fn() -> Example>,
    /// Always `|parameters, runner| Box::pin(run(parameters, runner))`, with an `async fn run`.
    #[serde(skip)]
    pub run: fn(Parameters, Runner) -> Running,
}

/// Named settings. Parameters that it leaves out return to their defaults; files stay.
#[derive(Serialize)]
pub struct Preset {
    /// The text of its button.
    pub label: &'static str,
    /// Names and values, as in a link.
    pub values: &'static [(&'static str, &'static str)],
}

impl View {
    /// Its parameters as one list.
    pub fn all_parameters(&self) -> impl Iterator<Item = &'static Parameter> {
        self.parameters.iter().copied().flatten()
    }
}

fn is_present<T, S: serde::Serializer>(
    value: &Option<T>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_bool(value.is_some())
}

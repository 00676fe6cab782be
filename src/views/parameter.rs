//! The declaration of a parameter.
//!
//! ```
//! # use riffle::views::Parameter;
//! const FST: Parameter = Parameter::number("fst", "Fst", "0.03", 0.0, 0.5)
//!     .slider(0.0, 0.2, 0.005)
//!     .help("How far the sources have drifted apart.");
//! // A view can promote a shared parameter, or give it another default.
//! const PARAMETERS: &[Parameter] = &[FST.main().default("0.1")];
//! ```

use serde::Serialize;

use crate::Result;

/// The seed of every view that draws random numbers.
pub const SEED: Parameter = Parameter::integer("seed", "Seed", "1", 0, u32::MAX as u64)
    .help("The same seed gives the same numbers on every machine.");

/// One option of a choice.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Choice {
    /// In links and in the API.
    pub value: &'static str,
    /// In the form.
    pub label: &'static str,
}

impl Choice {
    /// An option with its label.
    pub const fn new(value: &'static str, label: &'static str) -> Self {
        Self { value, label }
    }
}

/// The numbers that are accepted, ends included.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limits {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Whether only whole numbers are.
    pub integer: bool,
}

/// What a parameter holds, which decides its control.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "type", content = "of", rename_all = "kebab-case")]
pub enum Kind {
    /// A number; it may be left blank if its default is.
    Number(Limits),
    /// A list of numbers.
    Numbers(Limits),
    /// One of the options.
    Choice(&'static [Choice]),
    /// Some of the options; at least one unless its default is none.
    Choices(&'static [Choice]),
    /// On or off.
    Toggle,
    /// Any text; a menu once the view has offered options, such as a file's columns.
    Text,
    /// A list of texts; tick boxes once the view has offered options.
    Texts,
    /// A list of `name=value`; a row for each name that the view has offered. The values are any
    /// text, or one of these options if there are some.
    Pairs(&'static [Choice]),
    /// A small editable table: rows separated by semicolons, cells by commas.
    Grid,
    /// A file, or one of these options if there are some.
    File(&'static [Choice]),
}

/// One input of a view.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Parameter {
    /// In links, attributes and the API; `snake_case`.
    pub name: &'static str,
    /// In the form.
    pub label: &'static str,
    /// One sentence under the control.
    pub help: &'static str,
    /// As it would be written in a link.
    pub default: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// The fold of the form that it sits in; empty if it always shows.
    pub section: &'static str,
    /// The ends and step of its slider; a step of zero makes the slider logarithmic.
    pub slider: Option<(f64, f64, f64)>,
    /// The control shows only while that parameter has one of these values. `*` is any value or
    /// file, and the empty text is none. Of several names with spaces between, the first with a value counts.
    pub when: Option<(&'static str, &'static [&'static str])>,
    /// Whether the view cannot run without this file.
    pub required: bool,
    /// The most items of a list.
    pub most: usize,
    /// Checks a text or each item of a list, and gives its standard spelling.
    #[serde(skip)]
    pub check: Option<fn(&str) -> Result<String>>,
}

impl Parameter {
    /// A parameter under "More".
    pub const fn new(name: &'static str, label: &'static str, default: &'static str, kind: Kind) -> Self {
        let (slider, when, check) = (None, None, None);
        Self {
            name,
            label,
            help: "",
            default,
            kind,
            section: "More",
            slider,
            when,
            required: false,
            most: 100_000,
            check,
        }
    }

    /// A number from `min` to `max`.
    pub const fn number(
        name: &'static str,
        label: &'static str,
        default: &'static str,
        min: f64,
        max: f64,
    ) -> Self {
        Self::new(name, label, default, Kind::Number(Limits { min, max, integer: false }))
    }

    /// A whole number from `min` to `max`.
    pub const fn integer(
        name: &'static str,
        label: &'static str,
        default: &'static str,
        min: u64,
        max: u64,
    ) -> Self {
        Self::new(
            name,
            label,
            default,
            Kind::Number(Limits { min: min as f64, max: max as f64, integer: true }),
        )
    }

    /// An optional file.
    pub const fn file(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, "", Kind::File(&[]))
    }

    /// With this help.
    pub const fn help(self, help: &'static str) -> Self {
        self.for_form(Self { help, ..self })
    }

    /// With another default.
    pub const fn default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// Always in sight. A view has about three such.
    pub const fn main(self) -> Self {
        self.section("")
    }

    /// In the fold with this title.
    pub const fn section(self, section: &'static str) -> Self {
        self.for_form(Self { section, ..self })
    }

    /// With a slider over the useful part of its range; any number within the limits can be typed.
    pub const fn slider(self, from: f64, to: f64, step: f64) -> Self {
        self.for_form(Self { slider: Some((from, to, step)), ..self })
    }

    /// With a logarithmic slider.
    pub const fn log_slider(self, from: f64, to: f64) -> Self {
        self.slider(from, to, 0.0)
    }

    /// Shown only while `other` has one of `values`.
    pub const fn when(self, other: &'static str, values: &'static [&'static str]) -> Self {
        self.for_form(Self { when: Some((other, values)), ..self })
    }

    /// A file that the view cannot run without.
    pub const fn required(self) -> Self {
        Self { required: true, ..self.main() }
    }

    /// A list of at most so many items.
    pub const fn most(self, most: usize) -> Self {
        Self { most, ..self }
    }

    /// With a check of its text, or of each item.
    pub const fn check(self, check: fn(&str) -> Result<String>) -> Self {
        Self { check: Some(check), ..self }
    }

    /// The page has its own copy of what only the form needs, so riffle.js does not carry a second.
    const fn for_form(self, changed: Self) -> Self {
        if crate::IS_LIGHT { self } else { changed }
    }
}

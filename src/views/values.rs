//! From what a user gave to checked values.

use std::{hash::BuildHasher, rc::Rc};

use super::{Choice, Kind, Limits, Parameter, SEED, View};
use crate::{Error, Result};

/// A user's file.
#[derive(Clone, Debug)]
pub struct File {
    /// For messages only: formats are told by content.
    pub name: String,
    /// Its content.
    pub bytes: Rc<Vec<u8>>,
    /// A hash of the content, for [`super::cache`].
    pub digest: u64,
}

impl File {
    /// A file with this name and content.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let digest = foldhash::quality::FixedState::default().hash_one(&bytes);
        Self { name: name.into(), bytes: Rc::new(bytes), digest }
    }
}

/// A parameter as given: a file, or text as in a link.
#[derive(Clone, Debug)]
pub enum Input {
    /// Such as `0.1` or `8x5,4x10`.
    Text(String),
    /// A file.
    File(File),
}

impl<T: ToString> From<T> for Input {
    fn from(value: T) -> Self {
        Self::Text(value.to_string())
    }
}

impl From<File> for Input {
    fn from(file: File) -> Self {
        Self::File(file)
    }
}

/// A parameter once checked.
#[derive(Clone, Debug)]
pub enum Value {
    /// A number or file that was left out.
    Absent,
    /// Within its limits.
    Number(f64),
    /// Each within its limits.
    Numbers(Vec<f64>),
    /// On or off.
    Toggle(bool),
    /// A text, choice or grid.
    Text(String),
    /// Texts, choices or pairs.
    Texts(Vec<String>),
    /// A file.
    File(File),
}

/// The items of a list, which is written as one line of CSV.
pub fn split_list(text: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut items = Vec::new();
    for record in reader.records().flatten() {
        items.extend(record.iter().map(str::trim).filter(|item| !item.is_empty()).map(String::from));
    }
    items
}

/// The inverse of [`split_list`].
pub fn join_list(items: &[String]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(items).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end().to_owned()
}

impl Limits {
    fn read(&self, name: &str, text: &str) -> Result<f64> {
        // "0,5" is a decimal comma; "1,000" could be either, so it is refused.
        let is_decimal_comma = !self.integer
            && text.split_once(',').is_some_and(|(whole, part)| whole == "0" || part.len() != 3);
        let number = if is_decimal_comma { text.replace(',', ".").parse() } else { text.parse::<f64>() };
        let fits =
            |number: &f64| (self.min..=self.max).contains(number) && !(self.integer && number.fract() != 0.0);
        number.ok().filter(fits).ok_or_else(|| {
            let whole = if self.integer { "whole " } else { "" };
            Error::new(format!(
                "{name} must be a {whole}number from {} to {}, not \"{text}\".",
                self.min, self.max
            ))
        })
    }
}

impl Parameter {
    /// The refusal of a count that is within its own limits, but too large beside the others.
    pub fn at_most(&self, most: usize) -> Error {
        let name = self.name;
        Error::new(format!(
            "{name} can be at most {most} with the other settings, or the simulation would take too long."
        ))
        .at(name)
    }

    fn choose(&self, choices: &[Choice], text: &str) -> Result<String> {
        let chosen = choices.iter().find(|choice| choice.value.eq_ignore_ascii_case(text));
        chosen.map(|choice| choice.value.to_owned()).ok_or_else(|| {
            let values: Vec<_> = choices.iter().map(|choice| choice.value).collect();
            let or_file = if matches!(self.kind, Kind::File(_)) { ", or a file" } else { "" };
            Error::new(format!(
                "{} must be one of {}{or_file}, not \"{text}\".",
                self.name,
                values.join(", ")
            ))
        })
    }

    fn checked(&self, text: &str) -> Result<String> {
        let Some(check) = self.check else { return Ok(text.to_owned()) };
        check(text).map_err(|error| Error::new(format!("{}: {error}", self.name)))
    }

    fn pair(&self, choices: &[Choice], text: &str) -> Result<String> {
        match text.rsplit_once('=') {
            Some((name, value)) if !choices.is_empty() => {
                Ok(format!("{name}={}", self.choose(choices, value.trim())?))
            }
            Some(_) => Ok(text.to_owned()),
            None => Err(Error::new(format!("{} takes items such as name=value, not \"{text}\".", self.name))),
        }
    }

    fn items(&self, text: &str) -> Result<Vec<String>> {
        let items = split_list(text);
        let least = usize::from(!self.default.is_empty());
        if items.len() < least {
            Err(Error::new(format!("{} needs at least one item.", self.name)))
        } else if items.len() > self.most {
            Err(Error::new(format!(
                "{} takes {least} to {} items, not {}.",
                self.name,
                self.most,
                items.len()
            )))
        } else {
            Ok(items)
        }
    }

    fn list(&self, text: &str, read: &dyn Fn(&str) -> Result<String>) -> Result<Value> {
        let mut seen = foldhash::HashSet::default();
        let mut items = self.items(text)?.iter().map(|item| read(item)).collect::<Result<Vec<_>>>()?;
        items.retain(|item| seen.insert(item.clone()));
        Ok(Value::Texts(items))
    }

    fn read(&self, input: Option<&Input>) -> Result<Value> {
        let name = self.name;
        let text = match (input, self.kind) {
            (Some(Input::File(file)), Kind::File(_)) => return Ok(Value::File(file.clone())),
            (Some(Input::File(_)), _) => return Err(Error::new(format!("{name} does not take a file."))),
            (Some(Input::Text(text)), _) => text.trim(),
            (None, _) => self.default,
        };
        Ok(match self.kind {
            Kind::Number(_) if text.is_empty() && self.default.is_empty() => Value::Absent,
            Kind::Number(limits) => Value::Number(limits.read(name, text)?),
            Kind::Numbers(limits) => Value::Numbers(
                self.items(text)?.iter().map(|item| limits.read(name, item)).collect::<Result<_>>()?,
            ),
            Kind::Toggle => {
                const BOTH: &[Choice] = &[Choice::new("true", ""), Choice::new("false", "")];
                // A bare attribute, as in HTML, means true.
                Value::Toggle(text.is_empty() || self.choose(BOTH, text)? == "true")
            }
            Kind::File([]) if !text.is_empty() => {
                return Err(Error::new(format!("{name} must be a File or Blob, not a path or text.")));
            }
            Kind::File([]) if self.required => return Err(Error::new(format!("{name} needs a file."))),
            Kind::File([]) => Value::Absent,
            Kind::Choice(choices) | Kind::File(choices) => Value::Text(self.choose(choices, text)?),
            Kind::Choices(choices) => self.list(text, &|item| self.choose(choices, item))?,
            Kind::Text | Kind::Grid => Value::Text(self.checked(text)?),
            Kind::Texts => self.list(text, &|item| self.checked(item))?,
            Kind::Pairs(choices) => self.list(text, &|item| self.pair(choices, item))?,
        })
    }
}

/// A checked value for every parameter of a view. Asking for one that the view does not declare, or
/// for another kind than it holds, gives zero or nothing, so views can share code that reads more
/// parameters than each has.
#[derive(Clone, Debug)]
pub struct Parameters(Vec<(&'static str, Value)>);

impl Parameters {
    /// Checks `inputs` against the view's declaration and fills in the defaults.
    pub fn resolve(view: &View, inputs: &[(&str, Input)]) -> Result<Self> {
        let names: Vec<_> = view.all_parameters().map(|parameter| parameter.name).collect();
        if let Some((unknown, _)) = inputs.iter().find(|(name, _)| !names.contains(name)) {
            let message =
                format!("{} has no parameter \"{unknown}\". It has {}.", view.name, names.join(", "));
            return Err(Error::new(message).at(unknown));
        }
        let values = view.all_parameters().map(|parameter| {
            let input = inputs.iter().rfind(|(name, _)| *name == parameter.name).map(|(_, input)| input);
            Ok((parameter.name, parameter.read(input).map_err(|error| error.at(parameter.name))?))
        });
        values.collect::<Result<_>>().map(Self)
    }

    /// Every name and value, in the order of the declaration.
    pub fn values(&self) -> &[(&'static str, Value)] {
        &self.0
    }

    fn value(&self, parameter: &Parameter) -> &Value {
        self.0.iter().find(|(name, _)| *name == parameter.name).map_or(&Value::Absent, |(_, value)| value)
    }

    /// A number that may be left blank.
    pub fn optional(&self, parameter: &Parameter) -> Option<f64> {
        if let Value::Number(number) = self.value(parameter) { Some(*number) } else { None }
    }

    /// A number.
    pub fn number(&self, parameter: &Parameter) -> f64 {
        self.optional(parameter).unwrap_or_default()
    }

    /// A whole number.
    pub fn count(&self, parameter: &Parameter) -> usize {
        self.number(parameter) as usize
    }

    /// The value of [`SEED`].
    pub fn seed(&self) -> u64 {
        self.number(&SEED) as u64
    }

    /// A list of numbers.
    pub fn numbers(&self, parameter: &Parameter) -> &[f64] {
        if let Value::Numbers(numbers) = self.value(parameter) { numbers } else { &[] }
    }

    /// Whether a toggle is on.
    pub fn is_on(&self, parameter: &Parameter) -> bool {
        matches!(self.value(parameter), Value::Toggle(true))
    }

    /// A text or the value of a choice; empty if a file was given instead.
    pub fn text(&self, parameter: &Parameter) -> &str {
        if let Value::Text(text) = self.value(parameter) { text } else { "" }
    }

    /// Texts or the values of choices, in the order given and without repeats.
    pub fn texts(&self, parameter: &Parameter) -> &[String] {
        if let Value::Texts(texts) = self.value(parameter) { texts } else { &[] }
    }

    /// Where a choice stands among its options, to index a list of enum values in the same order.
    pub fn chosen(&self, parameter: &Parameter) -> usize {
        self.all_chosen(parameter).first().copied().unwrap_or_default()
    }

    /// Where each of the choices stands among the options, in the order of the options.
    pub fn all_chosen(&self, parameter: &Parameter) -> Vec<usize> {
        let (Kind::Choice(choices) | Kind::Choices(choices) | Kind::File(choices)) = parameter.kind else {
            return Vec::new();
        };
        let is_chosen =
            |value| self.text(parameter) == value || self.texts(parameter).iter().any(|text| text == value);
        (0..choices.len()).filter(|&index| is_chosen(choices[index].value)).collect()
    }

    /// The names and values of pairs.
    pub fn pairs(&self, parameter: &Parameter) -> Vec<(&str, &str)> {
        let pairs = self.texts(parameter).iter().filter_map(|item| item.rsplit_once('='));
        pairs.map(|(name, value)| (name.trim(), value.trim())).collect()
    }

    /// The rows of a grid.
    pub fn grid(&self, parameter: &Parameter) -> Vec<Vec<&str>> {
        let rows = self.text(parameter).split(';').filter(|row| !row.trim().is_empty());
        rows.map(|row| row.split(',').map(str::trim).collect()).collect()
    }

    /// A file, which is always there if it is required.
    pub fn file(&self, parameter: &Parameter) -> Option<&File> {
        if let Value::File(file) = self.value(parameter) { Some(file) } else { None }
    }

    /// Frees the files' bytes once they have been read. Their names and digests stay.
    pub fn forget_contents(&mut self) {
        for (_, value) in &mut self.0 {
            if let Value::File(file) = value {
                file.bytes = Rc::default();
            }
        }
    }

    /// A hash of the values of `parameters`, files by content, for [`super::cache`].
    pub fn digest(&self, parameters: &[Parameter]) -> u64 {
        let values = parameters.iter().map(|parameter| match self.value(parameter) {
            Value::File(file) => format!("{} {}", file.name, file.digest),
            value => format!("{value:?}"),
        });
        foldhash::quality::FixedState::default().hash_one(values.collect::<Vec<_>>())
    }
}

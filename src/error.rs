use std::fmt;

/// A refusal, written for the person who gave the input: it names the cause and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// One or two plain sentences.
    pub message: String,
    /// The parameter to change, so that the page can show the message beside its field.
    pub parameter: Option<String>,
}

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error that blames no parameter yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), parameter: None }
    }

    /// Blames `parameter`, unless a more specific one has been named already.
    pub fn at(mut self, parameter: &str) -> Self {
        self.parameter.get_or_insert_with(|| parameter.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

//! What a view gives back.

use super::Table;
use crate::figure::Figure;

/// A file that the user can save, such as a panel of loci or another program's format.
#[derive(Clone, Debug, PartialEq)]
pub struct Download {
    /// The file's name.
    pub name: String,
    /// The text of its button.
    pub title: String,
    /// Its content.
    pub text: String,
}

/// The answer to a view's question.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The result in plain words; also the text alternative of the first figure.
    pub summary: String,
    /// A few headline labels and values, shown as tiles.
    pub facts: Vec<(String, String)>,
    /// What was skipped or assumed.
    pub notices: Vec<String>,
    /// The dominant figure first.
    pub figures: Vec<Figure>,
    /// Tidy tables.
    pub tables: Vec<Table>,
    /// Files other than the tables and figures.
    pub downloads: Vec<Download>,
    /// For users' data: a paragraph with citations that could go into a paper.
    pub methods: String,
}

impl Report {
    /// Extreme settings can leave a figure with nothing in it; a notice then takes its place.
    pub(super) fn without_empty_figures(mut self) -> Self {
        self.figures.retain(|figure| {
            if figure.is_empty() {
                self.notices.push(format!("These settings leave nothing to draw for “{}”.", figure.title));
            }
            !figure.is_empty()
        });
        self
    }

    /// The table called `name`.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }
}

//! One row of a table.

use std::ops::Range;

use super::column::tidy;

/// One row of cells.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line it starts on, counted from one.
    pub line: usize,
    pub(super) text: String,
    /// Where each cell lies in `text`.
    pub(super) spans: Vec<Range<u32>>,
    /// Whether an empty line comes before it.
    pub follows_gap: bool,
}

impl Row {
    /// The number of cells, blank ones included.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether every cell is blank.
    pub fn is_empty(&self) -> bool {
        self.cells().all(str::is_empty)
    }

    /// The trimmed cell at `index`; blank past the end.
    pub fn get(&self, index: usize) -> &str {
        self.spans.get(index).map_or("", |span| tidy(&self.text[span.start as usize..span.end as usize]))
    }

    /// The cells as they stand, which is quicker than [`Row::cells`].
    pub fn raw_cells(&self) -> impl Iterator<Item = &[u8]> {
        let text = self.text.as_bytes();
        self.spans.iter().map(move |span| &text[span.start as usize..span.end as usize])
    }

    /// The trimmed cells.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The number of cells up to the last that is not blank.
    pub fn extent(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of cells that are not blank.
    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }
}

//! One case as a problem sees it: a size and tokens, with no trace of text or files.

use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub rows: u32,
    pub cols: u32,
}

impl Size {
    pub const fn square(side: u32) -> Self {
        Self { rows: side, cols: side }
    }

    pub fn cells(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    #[inline]
    pub fn has_odd_side(self) -> bool {
        (self.rows | self.cols) & 1 == 1
    }

    pub fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    /// The row and column of a cell, all counted from 0.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell / self.cols as usize, cell % self.cols as usize)
    }

    /// A cell as messages name it, counted from 1.
    pub fn name_cell(self, cell: usize) -> String {
        let (row, col) = self.locate(cell);
        format!("row {}, column {}", row + 1, col + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} x {}", self.rows, self.cols)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GridCase<'a> {
    /// Counted from 1.
    pub number: u64,
    pub size: Size,
    /// The tokens after the header, in as many parts as blocks they came from.
    pub parts: &'a [&'a [u32]],
}

impl<'a> GridCase<'a> {
    pub fn tokens(&self) -> impl Iterator<Item = u32> + Clone + use<'a> {
        self.parts.iter().flat_map(|part| part.iter().copied())
    }

    #[inline]
    pub fn joined(&self) -> Cow<'a, [u32]> {
        match self.parts {
            [only] => Cow::Borrowed(only),
            parts => Cow::Owned(parts.concat()),
        }
    }
}

/// A token that breaks the rules.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub index: usize,
    pub expected: String,
    /// What to call the token, if not by its own text.
    pub found: Option<String>,
    /// The token that it repeats.
    pub repeats: Option<usize>,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(index: usize, expected: String) -> Self {
        Self { index, expected, found: None, repeats: None, hint: None }
    }

    pub fn found(self, found: String) -> Self {
        Self { found: Some(found), ..self }
    }
}

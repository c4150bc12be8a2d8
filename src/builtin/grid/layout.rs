//! The shape of an input, as data: all that the framing needs to know to find the cases.

#[cfg(feature = "cli")]
use super::case::GridCase;
use super::case::{Fault, Size};
use super::write::write_lines;
#[cfg(feature = "cli")]
use super::write::write_token;
use crate::base::grouped;
#[cfg(feature = "cli")]
use crate::simd::numbers::MAX_NUMBER;
use crate::simd::numbers::Syntax;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Header {
    RowsAndColumns,
    /// One number gives both.
    Side,
    /// Cases give no size, and all have this one.
    Absent(Size),
}

/// How the cases end. A terminator is a header of zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CasesEnd {
    Terminator,
    /// The input's end or, outside strict reading, a terminator.
    EndOfInput,
    /// The first number says how many cases there are.
    Counted,
}

/// The tokens after a header.
#[derive(Clone, Copy, Debug)]
pub struct BodyShape {
    pub tokens_per_cell: usize,
    pub tokens_per_row: usize,
    /// Tokens on a line, if not one for each column.
    pub line_width: Option<usize>,
    pub has_signs: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SizeLimits {
    pub min_side: u32,
    pub max_side: u32,
    pub max_cells: u64,
    pub needs_odd_side: bool,
    pub single_case: bool,
}

impl SizeLimits {
    pub const fn sides(min_side: u32, max_side: u32) -> Self {
        let max_cells = max_side as u64 * max_side as u64;
        Self { min_side, max_side, max_cells, needs_odd_side: false, single_case: false }
    }

    #[inline]
    fn allows_side(&self, side: u32) -> bool {
        side.wrapping_sub(self.min_side) <= self.max_side - self.min_side
    }

    #[inline]
    pub fn allows(&self, Size { rows, cols }: Size) -> bool {
        self.allows_side(rows)
            && self.allows_side(cols)
            && u64::from(rows) * u64::from(cols) <= self.max_cells
            && (rows | cols | u32::from(!self.needs_odd_side)) & 1 == 1
    }
}

impl std::fmt::Display for SizeLimits {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "sides from {} to {}", self.min_side, grouped(self.max_side.into()))?;
        if self.max_cells < u64::from(self.max_side).pow(2) {
            write!(formatter, " and at most {} cells", grouped(self.max_cells))?;
        }
        formatter.write_str(if self.needs_odd_side { ", at least one odd" } else { "" })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub header: Header,
    pub body: BodyShape,
    pub ending: CasesEnd,
    pub limits: SizeLimits,
    pub strict: bool,
    /// Each header starts with a number that only names its case.
    pub numbered: bool,
    /// Boards may have brackets, a mark for the blank, or a digit a tile. Never with two sizes in a header.
    pub informal: bool,
}

impl Layout {
    pub fn syntax(&self) -> Syntax {
        Syntax { signs: self.body.has_signs, strict: self.strict }
    }

    /// The tokens before a case's body.
    #[inline]
    pub fn header_len(&self) -> usize {
        usize::from(self.numbered) + self.size_len()
    }

    #[inline]
    fn size_len(&self) -> usize {
        match self.header {
            Header::RowsAndColumns => 2,
            Header::Side => 1,
            Header::Absent(_) => 0,
        }
    }

    /// The size that the header at the start of `tokens` gives, if it is all there.
    #[inline]
    pub fn size_at(&self, tokens: &[u32]) -> Option<Size> {
        match (self.header, tokens.get(usize::from(self.numbered)..)?) {
            (Header::RowsAndColumns, &[rows, cols, ..]) => Some(Size { rows, cols }),
            (Header::Side, &[side, ..]) => Some(Size::square(side)),
            (Header::Absent(size), _) => Some(size),
            _ => None,
        }
    }

    /// The tokens in a case, header included. The limits must allow `size`.
    #[inline]
    pub fn case_len(&self, size: Size) -> usize {
        let per_row = size.cols as usize * self.body.tokens_per_cell + self.body.tokens_per_row;
        self.header_len() + size.rows as usize * per_row
    }

    #[inline]
    pub fn line_width(&self, size: Size) -> usize {
        self.body.line_width.unwrap_or(size.cols as usize)
    }

    pub fn takes_terminator(&self) -> bool {
        match self.ending {
            CasesEnd::Terminator => true,
            // A 0 may be a case's own number.
            CasesEnd::EndOfInput => !self.strict && !self.numbered && self.size_len() > 0,
            CasesEnd::Counted => false,
        }
    }

    pub fn terminator(&self) -> &'static str {
        if self.header == Header::Side { "0" } else { "0 0" }
    }

    /// What should come after `header`, the part of a header read so far.
    pub fn expected_in_header(&self, header: &[u32]) -> String {
        if self.numbered && header.is_empty() {
            return "the board's own number".into();
        }
        let name = match (self.header, header) {
            (Header::Side, _) => "the board size",
            (_, []) => "the number of rows",
            (_, [0]) if self.takes_terminator() => {
                return "the second 0 of the terminator `0 0`".into();
            }
            _ => "the number of columns",
        };
        format!("{name} ({} to {})", self.limits.min_side, grouped(self.limits.max_side.into()))
    }

    /// The first fault in a header, whole or not. Its index counts from the header's start.
    pub fn header_fault(&self, header: &[u32]) -> Option<Fault> {
        let ends_input = self.takes_terminator() && header.first() == Some(&0);
        let is_legal =
            |&side: &u32| if ends_input { side == 0 } else { self.limits.allows_side(side) };
        let size_start = usize::from(self.numbered);
        if let Some(index) = (size_start..header.len()).find(|&index| !is_legal(&header[index])) {
            return Some(Fault::new(index, self.expected_in_header(&header[..index])));
        }
        let size = self.size_at(header)?;
        if ends_input || self.limits.allows(size) {
            return None;
        }
        let expected = if u64::from(size.rows) * u64::from(size.cols) > self.limits.max_cells {
            format!("a board of at most {} cells", grouped(self.limits.max_cells))
        } else {
            "a board with at least one odd side".into()
        };
        Some(Fault::new(size_start, expected).found(size.to_string()))
    }

    /// Appends a whole case in strict form. In a numbered layout, it gets its place in the input as its number.
    #[cfg(feature = "cli")]
    pub fn write_case(&self, case: &GridCase, text: &mut Vec<u8>) {
        if self.numbered {
            write_token(case.number.min(MAX_NUMBER) as u32, text);
            text.push(b'\n');
        }
        self.write_header(case.size, text);
        let width = self.line_width(case.size);
        let mut written = 0;
        for part in case.parts {
            write_lines(part, width, written % width, text);
            written += part.len();
        }
    }

    /// Appends the size that a header gives, in strict form.
    pub fn write_header(&self, size: Size, text: &mut Vec<u8>) {
        let len = self.size_len();
        write_lines(&[size.rows, size.cols][..len], len, 0, text);
    }

    /// Appends what follows the last case in strict form.
    pub fn write_ending(&self, text: &mut Vec<u8>) {
        if self.ending == CasesEnd::Terminator {
            self.write_header(Size::square(0), text);
        }
    }
}

//! What the next word of an input is for, which decides how it may be spelled.

use super::word_spans::tile_of;
use crate::builtin::grid::case::Size;
use crate::builtin::grid::layout::{CasesEnd, Header, Layout};
use crate::simd::numbers::number_in;

/// Up to this many cells, every tile is one digit.
const MAX_CELLS_IN_RUNS: usize = 10;

#[derive(Clone, Copy)]
pub enum WordRole {
    Count,
    BoardNumber,
    Side,
    Tile(PartBoard),
    /// A terminator or a bad header has been read, so the words no longer matter.
    Trailing,
}

impl WordRole {
    pub fn first(layout: &Layout) -> Self {
        if layout.ending == CasesEnd::Counted { Self::Count } else { Self::case_start(layout) }
    }

    fn case_start(layout: &Layout) -> Self {
        if layout.numbered { Self::BoardNumber } else { Self::board_start(layout) }
    }

    fn board_start(layout: &Layout) -> Self {
        match layout.header {
            Header::Absent(size) => Self::first_tile(size),
            Header::Side | Header::RowsAndColumns => Self::Side,
        }
    }

    fn first_tile(size: Size) -> Self {
        Self::Tile(PartBoard { size, filled: 0, has_run: false })
    }

    /// The role that follows `tokens`, which are one token of a header, or tiles that fit the board.
    pub fn after(self, tokens: &[u32], layout: &Layout) -> Self {
        match self {
            Self::Count => Self::case_start(layout),
            Self::BoardNumber => Self::board_start(layout),
            Self::Side if layout.limits.allows(Size::square(tokens[0])) => {
                Self::first_tile(Size::square(tokens[0]))
            }
            Self::Side | Self::Trailing => Self::Trailing,
            Self::Tile(board) if tokens.len() == board.missing() => Self::case_start(layout),
            Self::Tile(board) => {
                Self::Tile(PartBoard { filled: board.filled + tokens.len(), ..board })
            }
        }
    }
}

/// A board that is being read.
///
/// A *run* is a word of whole rows with a character for each tile, such as `413725086` or `x86`.
#[derive(Clone, Copy)]
pub struct PartBoard {
    size: Size,
    filled: usize,
    pub has_run: bool,
}

/// How a word of a board is to be read.
#[derive(Clone, Copy, PartialEq)]
pub enum TileSpelling {
    Number,
    /// A run, or a lone mark for the blank.
    CharacterEach,
    /// A first word such as `01` may be a row of two tiles, or one tile with a leading zero.
    DependsOnNext,
}

impl PartBoard {
    pub fn missing(&self) -> usize {
        self.size.cells() - self.filled
    }

    pub fn spelling(&self, word: &[u8]) -> TileSpelling {
        match word {
            [mark] if !mark.is_ascii_digit() && tile_of(*mark).is_some() => {
                TileSpelling::CharacterEach
            }
            _ if !self.has_room_for_run(word) => TileSpelling::Number,
            _ if !self.is_tile(word) => TileSpelling::CharacterEach,
            [b'0', b'1'..=b'9'] if self.has_run => TileSpelling::CharacterEach,
            [b'0', b'1'..=b'9'] if self.filled == 0 => TileSpelling::DependsOnNext,
            _ => TileSpelling::Number,
        }
    }

    /// Settles [`TileSpelling::DependsOnNext`] by the next word, which is `None` at the input's end.
    pub fn spelling_before(&self, next: Option<&[u8]>) -> TileSpelling {
        let is_run = if self.size.cells() == 2 {
            // As one tile, the word would leave only the blank to come.
            !matches!(next, Some(word) if word.iter().all(|&byte| tile_of(byte) == Some(0)))
        } else {
            let after_run = Self { filled: 2, ..*self };
            next.is_some_and(|word| after_run.has_room_for_run(word) && !self.is_tile(word))
        };
        if is_run { TileSpelling::CharacterEach } else { TileSpelling::Number }
    }

    /// Whether the next words, which the scanner read as these numbers, may mean something else.
    /// They are all that a block holds of this board.
    pub fn may_be_misread(&self, numbers: &[u32]) -> bool {
        let cells = self.size.cells();
        if cells > MAX_CELLS_IN_RUNS {
            return false;
        }
        let first_word_may_wait = self.size.cols <= 2 && self.filled == 0 && numbers.len() == 1;
        let has_non_tile = numbers.iter().any(|&number| number as usize >= cells);
        self.has_run || cells == 2 || first_word_may_wait || has_non_tile
    }

    fn is_tile(&self, word: &[u8]) -> bool {
        number_in(word).is_ok_and(|number| (number as usize) < self.size.cells())
    }

    fn has_room_for_run(&self, word: &[u8]) -> bool {
        let cols = self.size.cols as usize;
        self.size.cells() <= MAX_CELLS_IN_RUNS
            && (2..=self.missing()).contains(&word.len())
            && self.filled.is_multiple_of(cols)
            && word.len().is_multiple_of(cols)
            && word.iter().all(|&character| tile_of(character).is_some())
    }
}

//! The choices that change what a case means or how it is answered.

use std::fmt;

/// Where a sliding puzzle's tiles belong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, 3, … row by row, then the blank.
    #[default]
    BlankLast,
    /// The blank, then 1, 2, 3, … row by row.
    BlankFirst,
    /// 1, 2, 3, … clockwise from the top left, ending in the blank.
    Spiral,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Hold cases to the judge's own rules.
    pub strict: bool,
    /// Work each answer out a second time, by an independent method.
    pub verify: bool,
    pub moves: bool,
    pub goal: Goal,
    pub empty_board_seen: bool,
}

/// A choice that not every problem or job takes. It displays as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Counted,
    Board,
    Numbered,
    Goal,
    Moves,
    EmptyBoardSeen,
    Answer,
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Counted => "--counted",
            Self::Board => "--board",
            Self::Numbered => "--numbered",
            Self::Goal => "--goal",
            Self::Moves => "--moves",
            Self::EmptyBoardSeen => "--empty-board-seen",
            Self::Answer => "--answer",
        })
    }
}

//! Finding the line of a case that holds a token too few or too many.

use super::piece::Pieces;

/// Whether a case's last line so far is known to hold no more tokens.
#[derive(Clone, Copy, PartialEq)]
pub enum LastLine {
    Whole,
    Unfinished,
}

/// The tokens of a case that share a line.
#[derive(Clone, Copy)]
pub struct TokenLine {
    pub line: u64,
    pub first_token: usize,
    pub tokens: usize,
}

/// The first line that holds neither just the header nor `width` tokens of the body.
pub fn first_odd_line(
    case: &Pieces,
    header_len: usize,
    width: usize,
    last_line: LastLine,
) -> Option<TokenLine> {
    let is_odd = |line: &TokenLine| {
        line.tokens != if line.first_token < header_len { header_len } else { width }
    };
    let mut current = TokenLine { line: case.place(0).cursor.line, first_token: 0, tokens: 0 };
    let mut first_odd = None;
    case.for_each_line(|line| {
        if line != current.line {
            first_odd = first_odd.or(Some(current).filter(is_odd));
            current =
                TokenLine { line, first_token: current.first_token + current.tokens, tokens: 0 };
        }
        current.tokens += 1;
    });
    match last_line {
        LastLine::Whole => first_odd.or(Some(current).filter(is_odd)),
        LastLine::Unfinished => first_odd,
    }
}

//! The text that the walker sees at one time, and moving through its tokens.

use std::ops::Range;

use crate::format::line_reading::Ahead;
use crate::simd::text::{TokenEnds, is_space};

pub struct TextWindow<'t> {
    pub ahead: Ahead<'t>,
    pub token_ends: &'t TokenEnds,
    /// Its offset in the input.
    pub start: u64,
}

/// Why the walker stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    NeedsMore,
    PreambleRead,
    /// As many cases as were asked for have ended.
    CaseLimit,
    /// The ending, if there is one, has been read.
    CasesOver,
    /// The input ends after a whole case, where the ending should be.
    EndingMissing,
    InputOver,
    TrailingData,
    Stuck,
}

/// A skip over some tokens, which may go on through many windows.
#[derive(Default)]
pub struct TokenSkip {
    pub tokens_left: u64,
    /// The last window ended inside a token.
    is_in_token: bool,
}

impl TokenSkip {
    /// Moves `offset` to the end of the last token to skip, or as far as the window goes.
    #[inline(always)]
    pub fn go_on(&mut self, window: &TextWindow, offset: &mut usize) -> Result<(), Stop> {
        if self.tokens_left == 0 {
            return Ok(());
        }
        let Ahead { text, is_last } = window.ahead;
        if self.is_in_token && text.get(*offset).map_or(is_last, |&byte| is_space(byte)) {
            self.is_in_token = false;
            self.tokens_left -= 1;
            if self.tokens_left == 0 {
                return Ok(());
            }
        }
        match window.token_ends.nth_after(*offset, self.tokens_left) {
            Ok(end) => {
                *offset = end;
                self.tokens_left = 0;
                self.is_in_token = false;
                Ok(())
            }
            Err(available) => {
                self.tokens_left -= available;
                if *offset < text.len() {
                    self.is_in_token = !is_space(text[text.len() - 1]);
                    *offset = text.len();
                }
                if !is_last {
                    return Err(Stop::NeedsMore);
                }
                self.tokens_left -= u64::from(std::mem::take(&mut self.is_in_token));
                if self.tokens_left == 0 { Ok(()) } else { Err(Stop::Stuck) }
            }
        }
    }
}

/// Moves `offset` up to the next token, which is not taken.
#[inline(always)]
pub fn next_token(ahead: Ahead, offset: &mut usize) -> Result<Range<usize>, Stop> {
    *offset = ahead.skip(*offset, is_space);
    let end = ahead.skip(*offset, |byte| !is_space(byte));
    match end == ahead.text.len() {
        true if !ahead.is_last => Err(Stop::NeedsMore),
        true if end == *offset => Err(Stop::Stuck),
        _ => Ok(*offset..end),
    }
}

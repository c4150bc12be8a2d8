//! Where text may be cut into blocks without splitting a token.

use super::lexer::separator_len;
use crate::base::is_continuation;

/// How far back a cut is looked for. It is longer than any legal token.
pub const CUT_WINDOW: usize = 256;

/// The length of the longest prefix of `text` that is safe to scan alone, which may be none.
///
/// Only the last [`CUT_WINDOW`] bytes decide, so two threads that read overlapping parts of a file
/// agree on the cut between them.
pub fn cut_point(text: &[u8]) -> usize {
    cut_after(text, b"#")
}

/// As [`cut_point`], where each of `marks` ends a token as a separator does.
pub fn cut_after(text: &[u8], marks: &[u8]) -> usize {
    let start = text.len().saturating_sub(CUT_WINDOW);
    let window = &text[start..];
    let gap_end = |at: usize| {
        let len = if marks.contains(&window[at]) { 1 } else { separator_len(&window[at..])? };
        Some(at + len)
    };
    match (0..window.len()).rev().find_map(gap_end) {
        Some(end) => start + end,
        None if window.len() < CUT_WINDOW => 0,
        // This is a comment or a token too long to be legal, so any character's edge will do.
        None => {
            let last_char = (text.len() - 4..text.len()).rfind(|&at| !is_continuation(text[at]));
            last_char.unwrap_or(text.len())
        }
    }
}

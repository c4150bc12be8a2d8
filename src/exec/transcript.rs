//! The end of what a solution and its interactor said to each other, in bounded memory.

use std::collections::VecDeque;

use super::stderr::printable;
use crate::base::first_chars;

const SHOWN_LINES: usize = 10;
const SHOWN_LINE_CHARS: usize = 200;
const KEPT_TURN_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    turns: VecDeque<Turn>,
    pub turns_so_far: u32,
    pub solution_bytes: u64,
}

/// The end of what one said before the other spoke.
struct Turn {
    speaker: Speaker,
    text: Vec<u8>,
    is_cut: bool,
}

impl Transcript {
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        if speaker == Speaker::Solution {
            self.solution_bytes += bytes.len() as u64;
        }
        if self.last_speaker() != Some(speaker) {
            self.turns_so_far = self.turns_so_far.saturating_add(1);
            if self.turns.len() == SHOWN_LINES {
                self.turns.pop_front();
            }
            self.turns.push_back(Turn { speaker, text: Vec::new(), is_cut: false });
        }
        let turn = self.turns.back_mut().expect("a turn of this speaker's");
        turn.text.extend_from_slice(bytes);
        let excess = turn.text.len().saturating_sub(KEPT_TURN_BYTES);
        turn.text.drain(..excess);
        turn.is_cut |= excess > 0;
    }

    pub fn last_speaker(&self) -> Option<Speaker> {
        self.turns.back().map(|turn| turn.speaker)
    }

    /// Each is safe to print.
    pub fn last_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.turns.iter().flat_map(Turn::lines).collect();
        lines.split_off(lines.len().saturating_sub(SHOWN_LINES))
    }
}

impl Turn {
    fn lines(&self) -> impl Iterator<Item = String> {
        let name = match self.speaker {
            Speaker::Solution => "solution:  ",
            Speaker::Interactor => "interactor:",
        };
        self.text.split_inclusive(|&byte| byte == b'\n').enumerate().map(move |(index, line)| {
            let text = line.trim_ascii_end();
            let start = first_chars(text, SHOWN_LINE_CHARS);
            let before = if index == 0 && self.is_cut { "..." } else { "" };
            let after = if start.len() < text.len() { "..." } else { "" };
            let remark = if line.ends_with(b"\n") { "" } else { " [no line end]" };
            format!("{name} {before}{}{after}{remark}", printable(start))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_joined_into_lines_and_only_the_last_are_kept() {
        let mut transcript = Transcript::default();
        for round in 0..1000 {
            transcript.add(Speaker::Solution, b"? ");
            transcript.add(Speaker::Solution, format!("{round}\n").as_bytes());
            transcript.add(Speaker::Interactor, b"\x1b\r\n");
        }
        transcript.add(Speaker::Solution, b"! 5");
        let lines = transcript.last_lines();
        assert_eq!(lines.len(), SHOWN_LINES);
        assert_eq!(
            lines[7..],
            ["solution:   ? 999", "interactor: \\x1b", "solution:   ! 5 [no line end]"]
        );
    }
}

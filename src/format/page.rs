//! Text in strict layout, under construction.

use super::line_reading::LineState;
use crate::format::model::Ending;
use crate::format::number::{matches_word, push_scaled};

#[derive(Clone, Default)]
pub struct Page {
    pub text: Vec<u8>,
    pub line: LineState,
}

/// A point to which a page can be taken back.
#[derive(Clone, Copy)]
pub struct Bookmark {
    pub offset: usize,
    pub line: LineState,
}

impl Page {
    pub fn bytes(&self) -> u64 {
        self.text.len() as u64
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.line = LineState::Start;
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark { offset: self.text.len(), line: self.line }
    }

    pub fn go_back(&mut self, bookmark: Bookmark) {
        self.text.truncate(bookmark.offset);
        self.line = bookmark.line;
    }

    pub fn since(&self, bookmark: Bookmark) -> &[u8] {
        &self.text[bookmark.offset..]
    }

    fn start_token(&mut self) {
        if self.line == LineState::Open {
            self.text.push(b' ');
        }
        self.line = LineState::Open;
    }

    /// Only the rest of a line can be empty, and it then needs no space before it.
    pub fn token(&mut self, token: &[u8]) {
        if token.is_empty() {
            self.line.claim();
        } else {
            self.start_token();
            self.text.extend_from_slice(token);
        }
    }

    /// Writes `scaled / 10^places` with all of its places.
    pub fn number(&mut self, scaled: i128, places: u32) {
        self.start_token();
        push_scaled(scaled, places, &mut self.text);
    }

    pub fn end_line(&mut self) {
        if self.line != LineState::Start {
            self.text.push(b'\n');
            self.line = LineState::Start;
        }
    }

    pub fn ending(&mut self, ending: &Ending) {
        match ending {
            Ending::Tokens(words) | Ending::WholeLine(words) => {
                for word in words {
                    self.token(word.as_bytes());
                }
            }
            Ending::Blank => {
                if self.line == LineState::Open {
                    self.end_line();
                }
                self.line = LineState::Claimed;
                self.end_line();
            }
        }
    }
}

/// Whether the text of a pass could be taken for the ending, or for the beginning of it.
pub fn looks_like(pass: &[u8], ending: &Ending) -> bool {
    let first_line = || &pass[..memchr::memchr(b'\n', pass).unwrap_or(pass.len())];
    let matches = |(token, word): (&[u8], &String)| matches_word(token, word.as_bytes());
    match ending {
        Ending::Tokens(words) => tokens_of(pass).zip(words).all(matches),
        Ending::WholeLine(words) => {
            tokens_of(first_line()).count() == words.len()
                && tokens_of(first_line()).zip(words).all(matches)
        }
        Ending::Blank => tokens_of(first_line()).next().is_none(),
    }
}

fn tokens_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

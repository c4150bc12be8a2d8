//! Tokens and lines. Where a method fails, it gives the offset to blame.

use std::ops::Range;

use super::numerals;
use crate::format::model::Ending;

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn is_white(byte: u8) -> bool {
    b" \t\n\r\x0b\x0c".contains(&byte)
}

fn is_gap(byte: u8) -> bool {
    is_white(byte) && !is_line_end(byte)
}

#[derive(Clone, Copy, PartialEq)]
enum LineProgress {
    Unstarted,
    /// An array stands here, though it may have no tokens.
    Reserved,
    Started,
    /// The format has ended the line, but the text has not.
    Spilled,
}

#[derive(Clone)]
pub struct Tape<'t> {
    pub text: &'t [u8],
    pub offset: usize,
    pub is_strict: bool,
    pub last_token: Range<usize>,
    pub case_start: usize,
    line: LineProgress,
}

impl<'t> Tape<'t> {
    pub fn new(text: &'t [u8], is_strict: bool) -> Self {
        Self {
            text,
            offset: 0,
            is_strict,
            last_token: 0..0,
            case_start: 0,
            line: LineProgress::Unstarted,
        }
    }

    fn next_byte(&self) -> Option<u8> {
        self.text.get(self.offset).copied()
    }

    fn skip(&mut self, is_skipped: fn(u8) -> bool) {
        while self.next_byte().is_some_and(is_skipped) {
            self.offset += 1;
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.next_byte() == Some(byte);
        self.offset += usize::from(is_next);
        is_next
    }

    fn take_while(&mut self, belongs: fn(u8) -> bool) -> &'t [u8] {
        let start = self.offset;
        self.skip(belongs);
        self.last_token = start..self.offset;
        self.line = LineProgress::Started;
        &self.text[start..self.offset]
    }

    pub fn has_only_white_space_left(&self) -> bool {
        self.text[self.offset..].iter().all(|&byte| is_white(byte))
    }

    /// Where something is missing, if the white space at the end says nothing.
    fn end_of_data(&self) -> usize {
        let after_ink = self.text.iter().rposition(|&byte| !is_white(byte)).map_or(0, |at| at + 1);
        after_ink.max(self.last_token.end).max(self.case_start)
    }

    pub fn token(&mut self) -> Result<&'t [u8], usize> {
        if !self.is_strict {
            self.skip(is_white);
        } else if self.line == LineProgress::Started && !self.eat(b' ') {
            return Err(self.offset);
        }
        if self.next_byte().is_none_or(is_white) {
            return Err(if self.is_strict { self.offset } else { self.end_of_data() });
        }
        Ok(self.take_while(|byte| !is_white(byte)))
    }

    pub fn rest_of_line(&mut self) -> Result<&'t [u8], usize> {
        match (self.line, self.next_byte()) {
            (LineProgress::Spilled, _) => {
                self.skip(is_gap);
                return Err(self.offset);
            }
            (LineProgress::Started, Some(b' ')) => self.offset += 1,
            (LineProgress::Started, Some(b'\n')) => {}
            (LineProgress::Started, _) if self.is_strict => return Err(self.offset),
            (LineProgress::Started, next) => self.offset += usize::from(next.is_some_and(is_gap)),
            (_, None) => return Err(if self.is_strict { self.offset } else { self.end_of_data() }),
            (_, Some(_)) => {}
        }
        Ok(self.take_while(|byte| !is_line_end(byte)))
    }

    pub fn empty_token(&mut self) -> &'t [u8] {
        self.reserve_line();
        self.last_token = self.offset..self.offset;
        b""
    }

    pub fn reserve_line(&mut self) {
        if self.line == LineProgress::Unstarted {
            self.line = LineProgress::Reserved;
        }
    }

    /// Goes past any gaps and a line end of any kind, if that or the end of the text is next.
    fn pass_line_end(&mut self) -> bool {
        let start = self.offset;
        self.skip(is_gap);
        let had_return = self.eat(b'\r');
        let has_ended = self.eat(b'\n') || had_return || self.next_byte().is_none();
        if !has_ended {
            self.offset = start;
        }
        has_ended
    }

    pub fn end_line(&mut self) -> Result<(), usize> {
        if matches!(self.line, LineProgress::Unstarted | LineProgress::Spilled) {
            return Ok(());
        } else if self.is_strict && !self.eat(b'\n') {
            return Err(self.offset);
        }
        let has_ended =
            self.is_strict || self.pass_line_end() || self.line == LineProgress::Reserved;
        self.line = if has_ended { LineProgress::Unstarted } else { LineProgress::Spilled };
        Ok(())
    }

    /// An ending is recognised in any white space, even if it must then be read strictly.
    pub fn is_at(&self, ending: &Ending) -> bool {
        let mut ahead = Self { is_strict: false, ..self.clone() };
        match ending {
            Ending::Tokens(words) => {
                words.iter().all(|word| ahead.token().is_ok_and(|token| is_word(token, word)))
            }
            _ if self.line == LineProgress::Spilled => false,
            Ending::WholeLine(words) => ahead.rest_of_line().is_ok_and(|line| {
                let tokens: Vec<&[u8]> =
                    line.split(|&byte| is_white(byte)).filter(|token| !token.is_empty()).collect();
                line.first().is_some_and(|&byte| !is_white(byte))
                    && tokens.len() == words.len()
                    && tokens.iter().zip(words).all(|(token, word)| is_word(token, word))
            }),
            Ending::Blank => {
                (self.line != LineProgress::Started || ahead.pass_line_end())
                    && ahead.pass_line_end()
            }
        }
    }

    pub fn take_ending(&mut self, ending: &Ending) -> Result<(), usize> {
        if let Ending::Tokens(words) | Ending::WholeLine(words) = ending {
            return words.iter().try_for_each(|word| self.word_of_ending(word));
        } else if self.line == LineProgress::Started {
            self.end_line()?;
        }
        self.line = if self.next_byte().is_some() {
            LineProgress::Reserved
        } else {
            LineProgress::Unstarted
        };
        self.end_line()
    }

    /// Strictly, a number must be spelt as the format has it, or else without a flaw.
    fn word_of_ending(&mut self, word: &str) -> Result<(), usize> {
        let token = self.token()?;
        let is_allowed =
            !self.is_strict || token == word.as_bytes() || numerals::is_strictly_spelt(token);
        if is_allowed { Ok(()) } else { Err(self.last_token.start) }
    }

    pub fn require_end(&mut self) -> Result<(), usize> {
        if !self.is_strict {
            self.skip(is_white);
        }
        if self.next_byte().is_some() { Err(self.offset) } else { Ok(()) }
    }
}

fn is_word(token: &[u8], word: &str) -> bool {
    token == word.as_bytes()
        || numerals::compare(token, word.as_bytes()).is_some_and(|order| order.is_eq())
}

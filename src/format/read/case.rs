//! One case, as the user's own closure sees it.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use super::token::FromToken;
use crate::Error;
use crate::base::quote;
use crate::format::check::DataFault;
use crate::format::frame::{Excerpt, TextBatch};
use crate::format::line_reading::{Ahead, LineState, Peek};
use crate::simd::Kernel;
use crate::simd::text::{Integers, NO_INTEGER, is_space, read_integers, token_length, vectorised};

/// For fewer integers, reading them one by one is faster.
const MIN_RUN: usize = 12;
/// After a run that could not be read at once, this many tokens are read one by one.
const PLAIN_STRETCH: usize = 16;

/// One case of an input. See [`Format::solve`](crate::Format::solve).
pub struct Case<'a> {
    pub(super) number: u64,
    pub(super) batch: &'a TextBatch,
    pub(super) span: Range<usize>,
    pub(super) scanner: &'a Scanner,
}

/// One thread's means to read many integers at once.
pub(super) struct Scanner {
    pub kernel: Kernel,
    pub run: RefCell<Integers>,
}

impl<'a> Case<'a> {
    /// Its place in the input, counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its text after any decompression, with the line ends and any blank lines that the file has.
    pub fn text(&self) -> &'a [u8] {
        &self.batch.text()[self.span.clone()]
    }

    /// A reader at its first token.
    pub fn tokens(&self) -> Tokens<'a> {
        self.reader(&self.batch.excerpt, self.span.clone())
    }

    /// A reader of what comes before the first case, the count of cases included.
    pub fn preamble(&self) -> Tokens<'a> {
        let excerpt = &self.batch.preamble.excerpt;
        self.reader(excerpt, 0..excerpt.text().len())
    }

    fn reader(&self, excerpt: &'a Excerpt, span: Range<usize>) -> Tokens<'a> {
        Tokens {
            excerpt,
            text: &excerpt.text()[..span.end],
            offset: span.start,
            line: LineState::Start,
            case: self.number,
            scanner: self.scanner,
        }
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Case").field("number", &self.number).finish_non_exhaustive()
    }
}

/// Reads a [`Case`] from start to end, with no copy of its text.
///
/// Each method fails with [`Error::Input`], which has the line and column, if the case ends first
/// or a token is not of the type asked for.
#[derive(Clone)]
pub struct Tokens<'a> {
    excerpt: &'a Excerpt,
    /// It ends where the case does.
    text: &'a [u8],
    offset: usize,
    line: LineState,
    case: u64,
    scanner: &'a Scanner,
}

impl<'a> Tokens<'a> {
    /// The next token, after any white space.
    #[inline]
    pub fn read<T: FromToken<'a>>(&mut self) -> Result<T, Error> {
        let start = self.ahead().skip(self.offset, is_space);
        let end = start + token_length(self.scanner.kernel, &self.text[start..]);
        let value = T::parse(&self.text[start..end]).filter(|_| start < end);
        let value = value.ok_or_else(|| self.unexpected(T::DESCRIPTION, start..end))?;
        self.offset = end;
        self.line = LineState::Open;
        Ok(value)
    }

    /// Replaces the contents of `values` with the next `count` tokens.
    ///
    /// For integers this uses vector instructions, and is several times as fast as [`read`](Self::read).
    pub fn read_into<T: FromToken<'a>>(
        &mut self,
        values: &mut Vec<T>,
        count: usize,
    ) -> Result<(), Error> {
        values.clear();
        values.reserve(count.min((self.text.len() - self.offset).div_ceil(2)));
        while values.len() < count {
            let left = count - values.len();
            if left < MIN_RUN || !self.read_run(values, left) {
                for _ in 0..left.min(PLAIN_STRETCH) {
                    values.push(self.read()?);
                }
            }
        }
        Ok(())
    }

    /// Appends up to `most` integers. False if it could read none.
    fn read_run<T: FromToken<'a>>(&mut self, values: &mut Vec<T>, most: usize) -> bool {
        let Some((least, greatest)) = T::INTEGERS else { return false };
        let least = least.max(NO_INTEGER + 1);
        let kernel = self.scanner.kernel;
        let run = &mut *self.scanner.run.borrow_mut();
        let start = self.ahead().skip(self.offset, is_space);
        read_integers(kernel, self.text, start, most, run);
        let integers = &run.values()[..run.values().len().min(most)];
        let is_read = !integers.is_empty()
            && vectorised(
                kernel,
                #[inline(always)]
                || {
                    let all_fit = integers
                        .iter()
                        .fold(true, |all, &next| all & (least <= next) & (next <= greatest));
                    if all_fit {
                        T::extend_from_integers(values, integers);
                    }
                    all_fit
                },
            );
        if is_read {
            self.offset = run.end_of(integers.len() - 1);
            self.line = LineState::Open;
        }
        is_read
    }

    /// The next whole line, without its line end, as for `n; line`.
    ///
    /// If tokens are left on the current line, it gives those instead.
    pub fn line(&mut self) -> Result<&'a str, Error> {
        if self.line == LineState::Open
            && let Peek::Found(next_line) = self.ahead().line_end(self.offset)
        {
            self.offset = next_line;
            self.line = LineState::Start;
        }
        if self.offset == self.text.len() {
            return Err(self.unexpected("a line", self.offset..self.offset));
        }
        self.rest_of_line()
    }

    /// What follows the last token and one space on its line, as for `n line`. It may be empty.
    pub fn rest_of_line(&mut self) -> Result<&'a str, Error> {
        let start = self.ahead().start_of_rest(self.offset, self.line);
        let end = self.ahead().end_of_line(start);
        let line = str::from_utf8(&self.text[start..end])
            .map_err(|_| self.unexpected("UTF-8 text", start..end))?;
        (self.offset, self.line) =
            self.ahead().end_line(end, LineState::Open).unwrap_or((end, LineState::Start));
        Ok(line)
    }

    /// Whether only white space is left.
    pub fn is_empty(&self) -> bool {
        self.ahead().skip(self.offset, is_space) == self.text.len()
    }

    #[inline]
    fn ahead(&self) -> Ahead<'a> {
        Ahead { text: self.text, is_last: true }
    }

    #[cold]
    fn unexpected(&self, expected: &str, span: Range<usize>) -> Error {
        let (found, span) = match &self.text[span.clone()] {
            [] => ("the end of the case".into(), self.offset..self.offset),
            token => (quote(token), span),
        };
        let fault =
            DataFault::new(span, Some(self.case), format!("expected {expected}, found {found}"));
        Error::Input(self.excerpt.locate(*fault))
    }
}

impl fmt::Debug for Tokens<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Tokens").field("case", &self.case).finish_non_exhaustive()
    }
}

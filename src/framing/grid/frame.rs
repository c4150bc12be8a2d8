//! Framing: finding where cases begin. A header looks like any row, so this is the one step that must
//! see the blocks in order. It hops from header to header over tokens that are already parsed.

use std::sync::Arc;

use super::batch::Job;
use super::blame::{self, Break};
use super::open_case::OpenCase;
use super::piece::{Block, Piece, Pieces, Text};
use crate::Error;
use crate::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Place};
use crate::engine::{Plan, Trailing};
use crate::framing::grid::{Ending, Format, Size};
use crate::pool::Pooled;
use crate::scan::{JunkKind, MINUS, Scanned, Scanner, Tokens};
use crate::source::{End, RawBlock, read_failure};
use crate::text::counted;

/// How much of the input's start is kept to guess what it is, should it fail to read.
pub const SAMPLE_BYTES: usize = 64 << 10;

pub struct ScannedBlock {
    pub raw: RawBlock,
    pub tokens: Pooled<Tokens>,
    pub scanned: Scanned,
}

/// How framing ended: well, perhaps with a warning, or at a fault after the last job.
pub type Finish = Result<Option<Diagnostic>, Error>;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Count,
    Cases,
    Over,
}

pub struct Framer<'a> {
    plan: &'a Plan<'a>,
    phase: Phase,
    /// The cases framed so far.
    cases: u64,
    /// The number of cases that the input or the format promises.
    promised: Option<u64>,
    open: OpenCase,
    cursor: Cursor,
    in_comment: bool,
    pub sample: Vec<u8>,
}

impl<'a> Framer<'a> {
    pub fn new(plan: &'a Plan<'a>, cursor: Cursor) -> Self {
        Self {
            plan,
            phase: if plan.format.ending == Ending::Counted { Phase::Count } else { Phase::Cases },
            cases: 0,
            promised: plan.format.limits.single_case.then_some(1),
            open: OpenCase::default(),
            cursor,
            in_comment: false,
            sample: Vec::new(),
        }
    }

    /// Whether all the cases are in, so that more input can only be trailing data.
    pub fn is_past_the_cases(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn saw_terminator(&self) -> bool {
        self.is_past_the_cases() && self.promised.is_none()
    }

    /// Adds the cases that end in this block to `jobs`.
    pub fn frame(
        &mut self,
        input: ScannedBlock,
        scanner: &mut Scanner,
        jobs: &mut Vec<Job>,
    ) -> Option<Finish> {
        let ScannedBlock { raw, mut tokens, mut scanned } = input;
        if self.in_comment {
            // The worker had to guess that its block does not start inside a comment.
            scanned = scanner.scan(&raw.text, true, &mut tokens);
        }
        let room = SAMPLE_BYTES - self.sample.len();
        self.sample.extend_from_slice(&raw.text[..raw.text.len().min(room)]);
        let (text_len, syntax) = (raw.text.len(), self.plan.format.syntax());
        let block = Block {
            tokens,
            text: Text::Held(raw.text),
            start: self.cursor,
            starts_in_comment: self.in_comment,
            syntax,
        };
        self.cursor = self.cursor.moved(scanned.extent);
        self.in_comment = scanned.ends_in_comment;

        let missing =
            self.open.size.map_or(0, |size| self.plan.format.case_len(size) - self.open.len);
        if missing > block.tokens.values().len() && scanned.junk.is_none() {
            self.open.push_interior(block, text_len, raw.stored_at);
        } else {
            let block = Arc::new(block);
            // A token with a wrong separator closes no case: the fault is in that token's case.
            let unsealed = scanned.junk.is_some_and(|junk| junk.kind == JunkKind::WrongSeparator);
            let sealed = block.tokens.values().len() - usize::from(unsealed);
            if let Err(finish) = self.take_tokens(&block, sealed, jobs) {
                return Some(finish);
            }
            if unsealed {
                if self.phase == Phase::Over {
                    return Some(self.at_trailing_data(block.place_of_token(sealed)));
                }
                self.open.push(Piece { block: block.clone(), range: sealed..sealed + 1 });
            }
            if let Some(junk) = scanned.junk {
                let place = block.place_of_bytes(junk.start..junk.start + junk.len);
                return Some(self.at_junk(Break::Junk(junk.kind, place)));
            }
        }
        raw.end.map(|end| self.at_end(end))
    }

    fn take_tokens(
        &mut self,
        block: &Arc<Block>,
        len: usize,
        jobs: &mut Vec<Job>,
    ) -> Result<(), Finish> {
        let (format, mut at) = (self.plan.format, 0);
        while at < len {
            if self.phase == Phase::Over {
                return Err(self.at_trailing_data(block.place_of_token(at)));
            }
            if self.phase == Phase::Cases && self.open.len == 0 {
                let (cases, tokens) = whole_cases(
                    format,
                    &block.tokens.values()[at..len],
                    self.cases_wanted(),
                    self.plan.job_tokens,
                );
                if cases > 0 {
                    self.emit(
                        Pieces(vec![Piece { block: block.clone(), range: at..at + tokens }]),
                        cases,
                        jobs,
                    )?;
                    at += tokens;
                    continue;
                }
                self.open.size = format.size_at(&[]);
            }
            // A count, a terminator, a bad header or an unfinished case: headers go a token at a time.
            let wanted = self.open.size.map_or(1, |size| format.case_len(size) - self.open.len);
            let end = len.min(at + wanted);
            self.open.push(Piece { block: block.clone(), range: at..end });
            match self.open.size {
                None => self.read_header()?,
                Some(_) if end - at == wanted => {
                    let case = std::mem::take(&mut self.open);
                    self.emit(case.pieces, 1, jobs)?;
                }
                Some(_) => {}
            }
            at = end;
        }
        Ok(())
    }

    fn cases_wanted(&self) -> u64 {
        self.promised.unwrap_or(u64::MAX).min(self.plan.last_case) - self.cases
    }

    fn emit(&mut self, pieces: Pieces, cases: u64, jobs: &mut Vec<Job>) -> Result<(), Finish> {
        jobs.push(Job { pieces, format: self.plan.format, first_case: self.cases + 1, cases });
        self.cases += cases;
        if Some(self.cases) == self.promised {
            self.phase = Phase::Over;
        }
        if self.cases == self.plan.last_case { Err(Ok(None)) } else { Ok(()) }
    }

    fn read_header(&mut self) -> Result<(), Finish> {
        let (format, header) = (self.plan.format, self.open.pieces.parts().concat());
        if self.phase == Phase::Count {
            if header[0] >= MINUS {
                return Err(Err(blame::count(&Break::Token(self.open.pieces.place(0)))));
            }
            self.promised = Some(header[0].into());
            self.phase = if header[0] == 0 { Phase::Over } else { Phase::Cases };
            self.open = OpenCase::default();
        } else if format.header_fault(&header).is_some()
            && let Some(error) = self.open_fault()
        {
            return Err(Err(error));
        } else if format.size_at(&header) == Some(Size::square(0)) {
            // The terminator stays open, so that its line layout is checked with what follows.
            self.phase = Phase::Over;
        } else {
            self.open.size = format.size_at(&header);
        }
        Ok(())
    }

    fn at_junk(&self, junk: Break) -> Finish {
        match (self.phase, junk) {
            (Phase::Count, junk) => Err(blame::count(&junk)),
            (Phase::Over, Break::Junk(_, place)) if !self.plan.format.strict => {
                self.at_trailing_data(place)
            }
            (phase, junk) => Err(blame::interruption(
                self.plan,
                &self.open.pieces,
                self.cases,
                phase == Phase::Over,
                junk,
            )),
        }
    }

    fn open_fault(&self) -> Option<Error> {
        blame::fault(self.plan, &self.open.pieces, self.cases + 1, false)
    }

    fn at_trailing_data(&self, place: Place) -> Finish {
        self.open_fault().map_or(Ok(()), Err)?;
        let after = match self.promised {
            Some(_) if self.plan.format.limits.single_case => "the only case".into(),
            Some(cases) => format!("the {} that the first number counts", counted(cases, "case")),
            None => format!("the terminator `{}`", self.plan.format.terminator()),
        };
        if self.plan.trailing == Trailing::Warn {
            let message = format!("the data that starts here, after {after}, was not read");
            return Ok(Some(Diagnostic::warning(place, message)));
        }
        let message =
            format!("expected the end of the input after {after}, found {}", place.quoted());
        let mut error = Diagnostic::error(place, None, message);
        error.add_hint(Some("were two files joined? A judge would not read the second".into()));
        Err(Error::Input(error))
    }

    fn at_end(&self, end: End) -> Finish {
        let (format, place) = (self.plan.format, Place::bare(self.cursor));
        let between_cases = self.phase == Phase::Cases && self.open.len == 0 && self.cases > 0;
        match end {
            End::Failed(error)
                if self.phase == Phase::Over && error.kind() == std::io::ErrorKind::TimedOut =>
            {
                Ok(None)
            }
            End::Failed(error) => {
                let case = Some(self.cases + 1).filter(|_| self.phase == Phase::Cases);
                Err(self.open_fault().unwrap_or_else(|| read_failure(error, place, case)))
            }
            End::Complete if self.phase == Phase::Over => self.open_fault().map_or(Ok(None), Err),
            End::Complete if self.phase == Phase::Count => Err(blame::count(&Break::End(place))),
            End::Complete if between_cases && format.ending == Ending::EndOfInput => Ok(None),
            End::Complete if between_cases && format.ending == Ending::Terminator => {
                let terminator = format.terminator();
                if format.strict {
                    let message = format!(
                        "expected another case or the terminator `{terminator}`, found the end of the input"
                    );
                    return Err(Error::Input(Diagnostic::error(place, None, message)));
                }
                let message = format!(
                    "no terminator `{terminator}` after case {}: the file may be cut short",
                    self.cases
                );
                Ok(Some(Diagnostic::warning(place, message)))
            }
            End::Complete => {
                let mut error = blame::interruption(
                    self.plan,
                    &self.open.pieces,
                    self.cases,
                    false,
                    Break::End(place),
                );
                if let (Error::Input(error), Ending::Counted) = (&mut error, format.ending) {
                    error.add_hint(self.promised.map(|cases| {
                        format!("the first number counts {}", counted(cases, "case"))
                    }));
                }
                Err(error)
            }
        }
    }
}

/// How many legal, whole cases `tokens` starts with, and how many tokens they take.
#[inline(never)]
pub fn whole_cases(
    format: Format,
    tokens: &[u32],
    max_cases: u64,
    enough_tokens: usize,
) -> (u64, usize) {
    let (mut cases, mut taken) = (0, 0);
    while cases < max_cases && taken < enough_tokens {
        let rest = &tokens[taken..];
        let Some(size) = format.size_at(rest).filter(|&size| format.limits.allows(size)) else {
            break;
        };
        let len = format.case_len(size);
        if len > rest.len() {
            break;
        }
        taken += len;
        cases += 1;
    }
    (cases, taken)
}

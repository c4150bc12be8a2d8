//! Framing: finding where cases begin. A header looks like any row, so this is the one step that must
//! see the blocks in order. It hops from header to header over tokens that are already parsed.

use std::sync::Arc;

use super::batch::GridBatch;
use super::blame::{self, Break};
use super::open_case::OpenCase;
use super::piece::{Block, Piece, Pieces, Text};
use super::plan::{GridPlan, Trailing};
use crate::Error;
use crate::cursor::Cursor;
use crate::diagnostic::{Diagnostic, Place};
use crate::engine::{Finish, Framer, Framing};
use crate::framing::grid::{Ending, Header, Layout, Size};
use crate::pool::{Pool, Pooled};
use crate::scan::{JunkKind, MINUS, Scanned, Scanner, Tokens, cut_point};
use crate::source::{End, Preamble, RawBlock, Reading, read_failure};
use crate::text::counted;

/// How much of the input's start is kept to guess what it is, should it fail to read.
pub const SAMPLE_BYTES: usize = 64 << 10;

pub struct ScannedBlock {
    pub raw: RawBlock,
    pub tokens: Pooled<Tokens>,
    pub scanned: Scanned,
}

pub struct Scratch {
    scanner: Scanner,
    token_buffers: Pool<Tokens>,
}

impl Framing for GridPlan {
    type Scratch = Scratch;
    type Block = ScannedBlock;
    type Batch = GridBatch;

    fn reading(&self) -> Reading {
        let preamble = match self.layout.header {
            _ if self.layout.strict => Preamble::Nothing,
            // Without headers, a title could be a mistyped board.
            Header::Absent(_) => Preamble::Encodings,
            _ => Preamble::EncodingsAndTitle,
        };
        Reading { preamble, cut_point, is_validating: self.layout.strict }
    }

    fn new_scratch(&self) -> Scratch {
        let scanner = Scanner::new(self.kernel, self.layout.syntax());
        Scratch { scanner, token_buffers: Pool::default() }
    }

    fn index(&self, raw: RawBlock, scratch: &mut Scratch) -> ScannedBlock {
        let mut tokens = scratch.token_buffers.take();
        let scanned = scratch.scanner.scan(&raw.text, false, &mut tokens);
        ScannedBlock { raw, tokens, scanned }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Count,
    Cases,
    Over,
}

pub struct GridFramer<'a> {
    plan: &'a GridPlan,
    phase: Phase,
    /// The cases framed so far.
    cases: u64,
    /// The number of cases that the input or the format promises.
    promised: Option<u64>,
    open: OpenCase,
    /// Where the sample starts.
    pub start: Cursor,
    cursor: Cursor,
    in_comment: bool,
    pub sample: Vec<u8>,
}

impl Framer<GridPlan> for GridFramer<'_> {
    fn start_at(&mut self, cursor: Cursor) {
        self.start = cursor;
        self.cursor = cursor;
    }

    fn cursor(&self) -> Cursor {
        self.cursor
    }

    fn frame(
        &mut self,
        block: ScannedBlock,
        scratch: &mut Scratch,
        batches: &mut Vec<GridBatch>,
    ) -> Option<Finish> {
        self.frame_block(block, &mut scratch.scanner, batches)
    }

    fn may_stop_waiting(&self) -> bool {
        self.is_past_the_cases() && self.plan.trailing == Trailing::Warn
    }
}

impl<'a> GridFramer<'a> {
    pub fn new(plan: &'a GridPlan) -> Self {
        Self {
            plan,
            phase: if plan.layout.ending == Ending::Counted { Phase::Count } else { Phase::Cases },
            cases: 0,
            promised: plan.layout.limits.single_case.then_some(1),
            open: OpenCase::default(),
            start: Cursor::default(),
            cursor: Cursor::default(),
            in_comment: false,
            sample: Vec::new(),
        }
    }

    /// Whether all the cases are in, so that more input can only be trailing data.
    fn is_past_the_cases(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn saw_terminator(&self) -> bool {
        self.is_past_the_cases() && self.promised.is_none()
    }

    fn frame_block(
        &mut self,
        input: ScannedBlock,
        scanner: &mut Scanner,
        batches: &mut Vec<GridBatch>,
    ) -> Option<Finish> {
        let ScannedBlock { raw, mut tokens, mut scanned } = input;
        if self.in_comment {
            // The worker had to guess that its block does not start inside a comment.
            scanned = scanner.scan(&raw.text, true, &mut tokens);
        }
        let room = SAMPLE_BYTES - self.sample.len();
        self.sample.extend_from_slice(&raw.text[..raw.text.len().min(room)]);
        let text_len = raw.text.len();
        let syntax = self.plan.layout.syntax();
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
            self.open.size.map_or(0, |size| self.plan.layout.case_len(size) - self.open.len);
        if missing > block.tokens.values().len() && scanned.junk.is_none() {
            self.open.push_interior(block, text_len, raw.stored_at);
        } else {
            let block = Arc::new(block);
            // A token with a wrong separator closes no case: the fault is in that token's case.
            let unsealed = scanned.junk.is_some_and(|junk| junk.kind == JunkKind::WrongSeparator);
            let sealed = block.tokens.values().len() - usize::from(unsealed);
            if let Err(finish) = self.take_tokens(&block, sealed, batches) {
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
        batches: &mut Vec<GridBatch>,
    ) -> Result<(), Finish> {
        let layout = self.plan.layout;
        let mut at = 0;
        while at < len {
            if self.phase == Phase::Over {
                return Err(self.at_trailing_data(block.place_of_token(at)));
            }
            if self.phase == Phase::Cases && self.open.len == 0 {
                let (cases, tokens) = whole_cases(
                    layout,
                    &block.tokens.values()[at..len],
                    self.cases_wanted(),
                    self.plan.batch_tokens,
                );
                if cases > 0 {
                    self.emit(
                        Pieces(vec![Piece { block: block.clone(), range: at..at + tokens }]),
                        cases,
                        batches,
                    )?;
                    at += tokens;
                    continue;
                }
                self.open.size = layout.size_at(&[]);
            }
            // A count, a terminator, a bad header or an unfinished case: headers go a token at a time.
            let wanted = self.open.size.map_or(1, |size| layout.case_len(size) - self.open.len);
            let end = len.min(at + wanted);
            self.open.push(Piece { block: block.clone(), range: at..end });
            match self.open.size {
                None => self.read_header()?,
                Some(_) if end - at == wanted => {
                    let case = std::mem::take(&mut self.open);
                    self.emit(case.pieces, 1, batches)?;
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

    fn emit(
        &mut self,
        pieces: Pieces,
        cases: u64,
        batches: &mut Vec<GridBatch>,
    ) -> Result<(), Finish> {
        batches.push(GridBatch {
            pieces,
            layout: self.plan.layout,
            first_case: self.cases + 1,
            cases,
        });
        self.cases += cases;
        if Some(self.cases) == self.promised {
            self.phase = Phase::Over;
        }
        if self.cases == self.plan.last_case { Err(Ok(None)) } else { Ok(()) }
    }

    fn read_header(&mut self) -> Result<(), Finish> {
        let layout = self.plan.layout;
        let header = self.open.pieces.parts().concat();
        if self.phase == Phase::Count {
            if header[0] >= MINUS {
                return Err(Err(blame::count(&Break::Token(self.open.pieces.place(0)))));
            }
            self.promised = Some(header[0].into());
            self.phase = if header[0] == 0 { Phase::Over } else { Phase::Cases };
            self.open = OpenCase::default();
        } else if layout.header_fault(&header).is_some()
            && let Some(error) = self.open_fault()
        {
            return Err(Err(error));
        } else if layout.size_at(&header) == Some(Size::square(0)) {
            // The terminator stays open, so that its line layout is checked with what follows.
            self.phase = Phase::Over;
        } else {
            self.open.size = layout.size_at(&header);
        }
        Ok(())
    }

    fn at_junk(&self, junk: Break) -> Finish {
        match (self.phase, junk) {
            (Phase::Count, junk) => Err(blame::count(&junk)),
            (Phase::Over, Break::Junk(_, place)) if !self.plan.layout.strict => {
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
            Some(_) if self.plan.layout.limits.single_case => "the only case".into(),
            Some(cases) => format!("the {} that the first number counts", counted(cases, "case")),
            None => format!("the terminator `{}`", self.plan.layout.terminator()),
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
        let layout = self.plan.layout;
        let place = Place::bare(self.cursor);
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
            End::Complete if between_cases && layout.ending == Ending::EndOfInput => Ok(None),
            End::Complete if between_cases && layout.ending == Ending::Terminator => {
                let terminator = layout.terminator();
                if layout.strict {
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
                if let (Error::Input(error), Ending::Counted) = (&mut error, layout.ending) {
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
    layout: Layout,
    tokens: &[u32],
    max_cases: u64,
    enough_tokens: usize,
) -> (u64, usize) {
    let mut cases = 0;
    let mut taken = 0;
    while cases < max_cases && taken < enough_tokens {
        let rest = &tokens[taken..];
        let Some(size) = layout.size_at(rest).filter(|&size| layout.limits.allows(size)) else {
            break;
        };
        let len = layout.case_len(size);
        if len > rest.len() {
            break;
        }
        taken += len;
        cases += 1;
    }
    (cases, taken)
}

//! Framing: finding where cases begin. A header looks like any row, so this is the one step that must
//! see the blocks in order. It hops from header to header over tokens that are already parsed.

use std::ops::Range;
use std::sync::Arc;

use super::batch::GridBatch;
use super::blame::{self, Break};
use super::case::Size;
use super::hop::whole_cases;
use super::index::{ScanScratch, ScannedBlock};
use super::informal::{InformalReader, Sequel};
use super::open_case::OpenCase;
use super::piece::{KeptText, Piece, Pieces, TokenBlock};
use super::plan::{GridPlan, Trailing};
use super::sample::InputStart;
use super::tracker::{CaseTracker, Phase};
use crate::base::{Cursor, Place};
use crate::engine::{Finish, Framer};
use crate::simd::numbers::{Junk, JunkKind, MINUS};

/// `Err` stops the framing, well or badly.
type Framed = Result<(), Finish>;

pub struct GridFramer<'a> {
    plan: &'a GridPlan,
    tracker: CaseTracker<'a>,
    informal: Option<InformalReader>,
    cursor: Cursor,
    in_comment: bool,
    pub sample: InputStart,
}

impl Framer<GridPlan> for GridFramer<'_> {
    fn start_at(&mut self, cursor: Cursor) {
        self.sample.start = cursor;
        self.cursor = cursor;
    }

    fn note_title(&mut self) {
        self.sample.follows_title = true;
    }

    fn cursor(&self) -> Cursor {
        self.cursor
    }

    fn frame(
        &mut self,
        input: ScannedBlock,
        scratch: &mut ScanScratch,
        batches: &mut Vec<GridBatch>,
    ) -> Option<Finish> {
        let ScannedBlock { raw, mut tokens, mut scanned } = input;
        if self.in_comment {
            // The worker had to guess that its block does not start inside a comment.
            scanned = scratch.scanner.scan(&raw.text, true, &mut tokens);
        }
        self.sample.extend(&raw.text);
        self.sample.has_ended = raw.end.is_some();
        let mut block = TokenBlock {
            tokens,
            text: KeptText::Held(raw.text),
            start: self.cursor,
            starts_in_comment: self.in_comment,
            syntax: self.plan.layout.syntax(),
        };
        let sequel = if raw.end.is_some() { Sequel::End } else { Sequel::MoreText };
        if let Some(informal) = &mut self.informal
            && let Some(earlier) = informal.correct(&mut block, &mut scanned, sequel)
            && let Err(finish) = self.take_block(earlier, None, None, batches)
        {
            return Some(finish);
        }
        self.cursor = self.cursor.moved(scanned.extent);
        self.in_comment = scanned.ends_in_comment;
        if let Err(finish) = self.take_block(block, scanned.junk, raw.stored_at, batches) {
            return Some(finish);
        }
        raw.end.map(|end| self.tracker.at_end(end, Place::bare(self.cursor)))
    }

    fn may_stop_waiting(&self) -> bool {
        self.tracker.phase == Phase::Over && self.plan.trailing == Trailing::Warn
    }
}

impl<'a> GridFramer<'a> {
    pub fn new(plan: &'a GridPlan) -> Self {
        Self {
            plan,
            tracker: CaseTracker::new(plan),
            informal: plan.layout.informal.then(|| InformalReader::new(plan.layout)),
            cursor: Cursor::default(),
            in_comment: false,
            sample: InputStart::default(),
        }
    }

    pub fn saw_terminator(&self) -> bool {
        self.tracker.phase == Phase::Over && self.tracker.promised.is_none()
    }

    /// The tokens that the open case lacks, once its header is whole.
    fn missing_tokens(&self) -> Option<usize> {
        let open = &self.tracker.open;
        open.size.map(|size| self.plan.layout.case_len(size) - open.len)
    }

    fn take_block(
        &mut self,
        block: TokenBlock,
        junk: Option<Junk>,
        stored_at: Option<(Arc<std::fs::File>, u64)>,
        batches: &mut Vec<GridBatch>,
    ) -> Framed {
        let len = block.tokens.values().len();
        if junk.is_none() && self.missing_tokens().is_some_and(|missing| missing > len) {
            self.tracker.open.push_interior(block, stored_at);
            return Ok(());
        }
        let block = Arc::new(block);
        let Some(junk) = junk else { return self.take_tokens(&block, len, batches) };
        if junk.kind == JunkKind::WrongSeparator {
            // A token with a wrong separator closes no case: the fault is in that token's case.
            self.take_tokens(&block, len - 1, batches)?;
            self.refuse_if_over(&block, len - 1)?;
            self.tracker.open.push(Piece { block: block.clone(), range: len - 1..len });
        } else {
            self.take_tokens(&block, len, batches)?;
        }
        let place = block.place_of_bytes(junk.start..junk.start + junk.len);
        Err(self.tracker.at_junk(Break::Junk(junk.kind, place)))
    }

    fn refuse_if_over(&self, block: &TokenBlock, token: usize) -> Framed {
        match self.tracker.phase {
            Phase::Over => Err(self.tracker.at_trailing_data(block.place_of_token(token))),
            Phase::Count | Phase::Cases => Ok(()),
        }
    }

    /// Frames the first `len` tokens of a block.
    fn take_tokens(
        &mut self,
        block: &Arc<TokenBlock>,
        len: usize,
        batches: &mut Vec<GridBatch>,
    ) -> Framed {
        let layout = self.plan.layout;
        let mut at = 0;
        while at < len {
            self.refuse_if_over(block, at)?;
            if self.tracker.phase == Phase::Cases && self.tracker.open.len == 0 {
                let rest = &block.tokens.values()[at..len];
                let (cases, tokens) =
                    whole_cases(layout, rest, self.cases_wanted(), self.plan.batch_tokens);
                if cases > 0 {
                    let piece = Piece { block: block.clone(), range: at..at + tokens };
                    self.emit(Pieces(vec![piece]), cases, batches)?;
                    at += tokens;
                    continue;
                }
                self.tracker.open.size = layout.size_at(&[]);
            }
            // What is left is a count, a terminator, a bad header or an unfinished case.
            // Headers go a token at a time.
            let end = len.min(at + self.missing_tokens().unwrap_or(1));
            self.add_to_open_case(block, at..end, batches)?;
            at = end;
        }
        Ok(())
    }

    fn add_to_open_case(
        &mut self,
        block: &Arc<TokenBlock>,
        range: Range<usize>,
        batches: &mut Vec<GridBatch>,
    ) -> Framed {
        self.tracker.open.push(Piece { block: block.clone(), range });
        match self.missing_tokens() {
            None if self.tracker.phase == Phase::Count => self.read_count(),
            None => self.read_header(),
            Some(0) => {
                let case = std::mem::take(&mut self.tracker.open);
                self.emit(case.pieces, 1, batches)
            }
            Some(_) => Ok(()),
        }
    }

    fn cases_wanted(&self) -> u64 {
        self.tracker.promised.unwrap_or(u64::MAX).min(self.plan.last_case) - self.tracker.cases
    }

    fn emit(&mut self, pieces: Pieces, cases: u64, batches: &mut Vec<GridBatch>) -> Framed {
        let tracker = &mut self.tracker;
        let first_case = tracker.cases + 1;
        batches.push(GridBatch { pieces, layout: self.plan.layout, first_case, cases });
        tracker.cases += cases;
        if Some(tracker.cases) == tracker.promised {
            tracker.phase = Phase::Over;
        }
        if tracker.cases == self.plan.last_case { Err(Ok(None)) } else { Ok(()) }
    }

    fn read_count(&mut self) -> Framed {
        let tracker = &mut self.tracker;
        let count = tracker.open.pieces.parts()[0][0];
        if count >= MINUS {
            return Err(Err(blame::count(&Break::Token(tracker.open.pieces.place(0)))));
        }
        tracker.promised = Some(count.into());
        tracker.phase = if count == 0 { Phase::Over } else { Phase::Cases };
        tracker.open = OpenCase::default();
        Ok(())
    }

    fn read_header(&mut self) -> Framed {
        let layout = self.plan.layout;
        let header = self.tracker.open.pieces.parts().concat();
        if layout.header_fault(&header).is_some()
            && let Some(error) = self.tracker.open_fault()
        {
            return Err(Err(error));
        }
        match layout.size_at(&header) {
            // The terminator stays open, so that its line layout is checked with what follows.
            Some(Size { rows: 0, cols: 0 }) => self.tracker.phase = Phase::Over,
            size => self.tracker.open.size = size,
        }
        Ok(())
    }
}

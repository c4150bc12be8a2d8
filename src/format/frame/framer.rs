//! The serial step: handing blocks to the walker, and cutting batches where it finds that cases end.

use std::sync::Arc;

use super::batch::{BatchFindings, InputPart, SharedPreamble, TextBatch};
use super::held::HeldText;
use super::plan::{IndexedBlock, TextPlan, cut_point};
use super::preamble::read_preamble;
use super::walker::{Boundary, Walker};
use super::window::{Stop, TextWindow};
use crate::Error;
use crate::base::{Cursor, Diagnostic, Place, Pool, quote};
use crate::engine::{Finish, Framer};
use crate::format::check::Mode;
use crate::format::line_reading::Ahead;
use crate::format::model::Head;
use crate::simd::text::{TokenEnds, index, is_space, vectorised};
use crate::source::{End, read_failure};

/// Offsets within a case must fit in 32 bits.
pub const MAX_CASE_BYTES: u64 = 2 << 30;
/// More white space than this before a case is not kept as part of it.
const MAX_BLANK_BYTES: u64 = 1 << 20;
/// How much of a block is first added to the unread end of the one before.
const FIRST_REACH: u64 = 256;
/// An unread end longer than this is tried again only once it has doubled, which keeps the time linear.
const LONG_UNREAD: u64 = 4 << 10;
/// Where cases may be slow, each thread gets about this many batches each time the count of cases doubles.
const BATCHES_PER_THREAD: u64 = 32;

pub struct TextFramer<'a> {
    plan: &'a TextPlan<'a>,
    walker: Walker<'a>,
    held: HeldText,
    cursor: Cursor,
    /// Where the next batch starts.
    batch_start: Boundary,
    preamble: Option<Arc<SharedPreamble>>,
    /// The offset after the last byte that is not white space.
    ink_end: u64,
    /// The length of the unread text when the walker last found it too short.
    unread_tried: u64,
}

impl Framer<TextPlan<'_>> for TextFramer<'_> {
    fn start_at(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    fn cursor(&self) -> Cursor {
        self.cursor
    }

    fn frame(
        &mut self,
        block: IndexedBlock,
        _: &mut Pool<TokenEnds>,
        batches: &mut Vec<TextBatch>,
    ) -> Option<Finish> {
        let IndexedBlock { raw, token_ends, extent } = block;
        let start = self.held.end;
        let has_ink =
            !token_ends.is_empty() || raw.text.last().is_some_and(|&last| !is_space(last));
        if has_ink && let Some(last) = raw.text.iter().rposition(|&byte| !is_space(byte)) {
            self.ink_end = start + last as u64 + 1;
        }
        self.held.push(raw.text.clone(), self.cursor);
        self.cursor = self.cursor.moved(extent);

        let ahead = Ahead { text: &raw.text, is_last: matches!(raw.end, Some(End::Complete)) };
        let window = TextWindow { ahead, token_ends: &token_ends, start };
        if let Err(finish) = self.walk_block(&window, batches) {
            return Some(finish);
        }
        self.cut_cases(batches);
        if let Some(End::Failed(error)) = raw.end {
            return Some(Err(read_failure(error, Place::bare(self.cursor), self.open_case())));
        }
        self.bound_memory(batches).err()
    }

    fn may_stop_waiting(&self) -> bool {
        false
    }
}

impl<'a> TextFramer<'a> {
    pub fn new(plan: &'a TextPlan<'a>) -> Self {
        Self {
            plan,
            walker: Walker::new(plan.model, &plan.program, plan.mode == Mode::Strict),
            held: HeldText::default(),
            cursor: Cursor::default(),
            batch_start: Boundary::default(),
            preamble: None,
            ink_end: 0,
            unread_tried: 0,
        }
    }

    /// The cases framed so far, chosen or not.
    pub fn cases(&self) -> u64 {
        self.walker.boundary.cases
    }

    fn open_case(&self) -> Option<u64> {
        (self.walker.is_past_the_preamble() && !self.walker.is_past_the_cases())
            .then(|| self.cases() + 1)
    }

    /// What the walker left unread of earlier blocks is first copied, with the start of this one.
    fn walk_block(
        &mut self,
        block: &TextWindow,
        batches: &mut Vec<TextBatch>,
    ) -> Result<(), Finish> {
        let mut reach = FIRST_REACH;
        while self.walker.position < block.start {
            let unread = block.start - self.walker.position;
            let is_too_soon = unread > LONG_UNREAD
                && self.held.end - self.walker.position < 2 * self.unread_tried;
            if is_too_soon && !block.ahead.is_last {
                return Ok(());
            }
            let end = self.held.end.min(block.start + reach.max(unread));
            let mut seam = self.held.slice(self.walker.position..end);
            seam.join_unpooled();
            let is_all = end == self.held.end;
            let text = if is_all { seam.text() } else { &seam.text()[..cut_point(seam.text())] };
            let mut token_ends = TokenEnds::default();
            index(self.plan.kernel, text, &mut token_ends);
            let ahead = Ahead { text, is_last: is_all && block.ahead.is_last };
            self.walk(
                &TextWindow { ahead, token_ends: &token_ends, start: self.walker.position },
                batches,
            )?;
            if is_all {
                self.unread_tried = self.held.end - self.walker.position;
                return Ok(());
            }
            reach = 4 * reach.max(unread);
        }
        self.walk(block, batches)?;
        self.unread_tried = self.held.end - self.walker.position;
        Ok(())
    }

    fn walk(&mut self, window: &TextWindow, batches: &mut Vec<TextBatch>) -> Result<(), Finish> {
        loop {
            let case_limit = self.case_limit(window.start);
            let walker = &mut self.walker;
            let stop = vectorised(
                self.plan.kernel,
                #[inline(always)]
                || walker.walk(window, case_limit),
            );
            if stop == Stop::NeedsMore {
                return Ok(());
            }
            self.cut_cases(batches);
            match stop {
                Stop::PreambleRead => self.end_preamble(self.walker.boundary.offset, batches)?,
                Stop::CaseLimit
                    if self.plan.chosen.is_some_and(|chosen| chosen.last() == self.cases()) =>
                {
                    return Err(Ok(None));
                }
                Stop::CaseLimit | Stop::NeedsMore => {}
                Stop::CasesOver => {
                    self.walker.pass_ending();
                    self.cut(InputPart::Ending, self.walker.boundary.offset, batches)
                }
                Stop::EndingMissing => {
                    self.cut(InputPart::Ending, self.batch_start.offset, batches);
                    return Err(Ok(Some(self.missing_ending())));
                }
                Stop::InputOver => {
                    self.pass_trailing_space(batches);
                    return Err(Ok(None));
                }
                Stop::TrailingData => {
                    self.batch_start = self.walker.boundary;
                    self.cut(InputPart::TrailingData, self.held.end, batches);
                    return Err(Ok(None));
                }
                Stop::Stuck => return Err(self.give_up(batches)),
            }
        }
    }

    /// The case after which the next batch should end, if the window does not end first.
    fn case_limit(&self, window_start: u64) -> u64 {
        let first = self.batch_start.cases + 1;
        // A case that straddles blocks has to be copied, so it goes alone, and spares the others that.
        let mut limit = if self.batch_start.offset < window_start { first } else { u64::MAX };
        if let Some(chosen) = self.plan.chosen {
            limit = limit.min(chosen.last_alike(first));
        }
        if let Some(threads) = self.plan.spread_over {
            limit = limit.min(first + first / (BATCHES_PER_THREAD * threads as u64));
        }
        limit.max(self.cases() + 1)
    }

    fn end_preamble(&mut self, end: u64, batches: &mut Vec<TextBatch>) -> Result<(), Finish> {
        let preamble = read_preamble(self.plan, self.held.slice(0..end), &self.walker.counts);
        self.preamble = Some(Arc::new(preamble.map_err(|fault| Err(Error::Input(fault)))?));
        self.cut(InputPart::Preamble, end, batches);
        Ok(())
    }

    /// Passes on all the text since the last whole case, for the checker to find the fault in.
    fn give_up(&mut self, batches: &mut Vec<TextBatch>) -> Finish {
        if self.preamble.is_none()
            && let Err(finish) = self.end_preamble(self.held.end, batches)
        {
            return finish;
        }
        let is_in_ending = self.walker.is_in_the_ending();
        self.cut(
            if is_in_ending { InputPart::BrokenEnding } else { InputPart::BrokenCase },
            self.held.end,
            batches,
        );
        Ok(None)
    }

    fn cut_cases(&mut self, batches: &mut Vec<TextBatch>) {
        let first = self.batch_start.cases + 1;
        if first > self.cases() {
            return;
        }
        if self.plan.chosen.is_none_or(|chosen| chosen.contains(first)) {
            self.cut(InputPart::Cases, self.walker.boundary.offset, batches);
        }
        self.start_batch();
    }

    fn cut(&mut self, part: InputPart, end: u64, batches: &mut Vec<TextBatch>) {
        let Some(preamble) = self.preamble.clone() else { return };
        let start = self.batch_start;
        batches.push(TextBatch {
            part,
            excerpt: self.held.slice(start.offset..end),
            line: start.line,
            first_case: start.cases + 1,
            cases: self.cases() - start.cases,
            preamble,
            findings: BatchFindings::None,
        });
        self.start_batch();
    }

    fn start_batch(&mut self) {
        self.batch_start = self.walker.boundary;
        self.held.forget_before(self.batch_start.offset);
    }

    fn pass_trailing_space(&mut self, batches: &mut Vec<TextBatch>) {
        let end = self.walker.boundary.offset;
        if self.plan.wants_trailing_space && end > self.batch_start.offset {
            self.cut(InputPart::TrailingSpace, end, batches);
        }
        self.start_batch();
    }

    fn bound_memory(&mut self, batches: &mut Vec<TextBatch>) -> Result<(), Finish> {
        if self.walker.is_past_the_cases() {
            self.pass_trailing_space(batches);
        }
        let start = self.batch_start.offset;
        let is_only_blank = self.open_case().is_some()
            && self.ink_end <= start
            && self.plan.program.starts_with_token;
        if is_only_blank && self.held.end - start > MAX_BLANK_BYTES {
            if self.plan.mode == Mode::Strict {
                return Err(self.give_up(batches));
            }
            self.walker.pass_over_blanks_to(self.held.end);
            self.start_batch();
        } else if self.held.end - start > MAX_CASE_BYTES {
            let place = Place::bare(self.held.slice(start..start).start());
            let message =
                "what starts here goes on for over 2 GiB, which is more than a case may have";
            let mut fault = Diagnostic::error(place, self.open_case(), message.into());
            fault.add_hint(Some(
                "a count may be wrong, or the format may lack a head such as `t cases:`".into(),
            ));
            return Err(Err(Error::Input(fault)));
        }
        Ok(())
    }

    fn missing_ending(&self) -> Diagnostic {
        let ending = if let Head::Until(ending) = &self.plan.model.head {
            ending.text()
        } else {
            String::new()
        };
        let message = format!(
            "no ending {} after case {}: the file may be cut short",
            quote(ending.as_bytes()),
            self.cases()
        );
        Diagnostic::warning(Place::bare(self.cursor), message)
    }
}

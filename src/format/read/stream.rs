//! Giving the column checker a whole input, without finding its cases first.
//!
//! All threads read blocks and decode them. The engine's two steps that go in input order, framing
//! and writing, are here the walk and the check. So even a single case is shared out, and no text is
//! kept; the price is that after a doubt the input must be read again.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::{Cursor, Pool, Pooled};
use crate::engine::{self, Batch, EachBatch, Finish, Framer, Framing, Setup};
#[cfg(feature = "cli")]
use crate::format::columns::Findings;
use crate::format::columns::{Accepted, BlockWalker, ColumnReader, Coverage, Doubt, WalkedText};
use crate::format::frame::{MAX_CASE_BYTES, TextPlan};
use crate::format::model::Head;
use crate::simd::text::{Tape, decode};
use crate::source::{End, Progress, RawBlock, Reading};
use crate::{Error, Input, Summary};

/// The walk and the check each have up to a third of the work, so they cannot keep up with this many
/// threads. Batches are then faster, if there are many cases and they are quickly framed.
const MANY_THREADS: usize = 4;
const QUICKLY_FRAMED_CASE_BYTES: u64 = 512;
const MOST_BYTES_READ_IN_VAIN: u64 = 4 << 20;
/// More than a block holds, so that few wait for the check, and those are still in the cache.
const BLOCK_WEIGHT: usize = 4 << 20;

/// `None` if batches suit the input better, or on any doubt or failure.
pub fn accept_as_a_stream(setup: &Setup, plan: &TextPlan, input: Input) -> Option<Summary> {
    let model = plan.model;
    let mut reader =
        ColumnReader::new(model, plan.separators(), plan.kernel, Coverage::WholeInput)?;
    let can_share_cases =
        setup.threads > 1 && !matches!(model.head, Head::Single) && !model.checks_cases_in_order();
    // Framing goes through an inner loop a pass at a time, on one thread.
    let suits_batches = can_share_cases && !reader.walker.tapes.has_inner_loops();
    if suits_batches && reader.checker.is_slow() {
        return None;
    }
    let may_hand_over = suits_batches && setup.threads >= MANY_THREADS;
    let least_case_bytes =
        if plan.has_cases_of_one_width() { 0 } else { QUICKLY_FRAMED_CASE_BYTES };
    read_as_a_stream(setup, plan, input, &mut reader, may_hand_over.then_some(least_case_bytes))
}

/// Finds the range of each number, and which rules may not hold. There is no summary after any other
/// doubt or failure, and nothing at all if columns do not suit the format.
#[cfg(feature = "cli")]
pub fn survey_as_a_stream(
    setup: &Setup,
    plan: &TextPlan,
    input: Input,
) -> Option<(Option<Summary>, Findings)> {
    let mut reader = ColumnReader::surveying(plan.model, plan.separators(), plan.kernel)?;
    let summary = read_as_a_stream(setup, plan, input, &mut reader, None);
    Some((summary, reader.checker.findings?))
}

fn read_as_a_stream(
    setup: &Setup,
    plan: &TextPlan,
    input: Input,
    reader: &mut ColumnReader,
    hands_over_at: Option<u64>,
) -> Option<Summary> {
    let ColumnReader { walker, checker, .. } = reader;
    let mut stream = Stream { walker, bytes: 0, case_bytes: 0, hands_over_at };
    let own_setup = Setup { progress: Arc::default(), ..setup.clone() };
    let mut progress = LentProgress { shared: &setup.progress, bytes: 0, cases: 0 };
    let mut check = EachBatch(|block: &mut WalkedBlock, _: &[u8]| {
        progress.report(own_setup.progress.bytes.load(Relaxed), block.cases_before + block.cases);
        block.texts.iter_mut().try_for_each(|text| checker.check(text)).map_err(as_error)
    });
    let outcome = engine::run(
        &own_setup,
        &Decoding(plan),
        &mut stream,
        input,
        &|_| Box::new(|_, _| Ok(())),
        &mut check,
    );
    if outcome.is_err() {
        progress.report(0, 0);
    }
    outcome.ok()
}

/// It only ends the run, and is never shown.
fn as_error(_: Doubt) -> Error {
    Error::System(io::ErrorKind::InvalidData.into())
}

struct Decoding<'a>(&'a TextPlan<'a>);

impl Framing for Decoding<'_> {
    type Scratch = Pool<Tape>;
    type Block = (RawBlock, Pooled<Tape>);
    type Batch = WalkedBlock;

    fn reading(&self) -> Reading {
        self.0.reading()
    }

    fn bytes_per_worker(&self) -> usize {
        self.0.bytes_per_worker()
    }

    fn new_scratch(&self) -> Self::Scratch {
        Pool::default()
    }

    fn index(&self, raw: RawBlock, tapes: &mut Self::Scratch) -> Self::Block {
        let mut tape = tapes.take();
        decode(self.0.kernel, &raw.text, self.0.separators(), &mut tape);
        (raw, tape)
    }
}

struct WalkedBlock {
    texts: Vec<WalkedText>,
    cases_before: u64,
    /// Those that end in it.
    cases: u64,
}

impl Batch for WalkedBlock {
    fn first_case(&self) -> u64 {
        self.cases_before + 1
    }

    fn cases(&self) -> u64 {
        self.cases
    }

    fn weight(&self) -> usize {
        BLOCK_WEIGHT
    }
}

struct Stream<'a, 'm> {
    walker: &'a mut BlockWalker<'m>,
    bytes: u64,
    /// Since the block in which a case last ended.
    case_bytes: u64,
    /// It gives up if the first cases turn out to have at least this many bytes each.
    hands_over_at: Option<u64>,
}

impl Stream<'_, '_> {
    fn walk(&mut self, raw: RawBlock, tape: Pooled<Tape>) -> Accepted<WalkedBlock> {
        let len = raw.text.len() as u64;
        let cases_before = self.walker.tapes.cases();
        let mut texts = Vec::new();
        self.walker.walk(raw.text, tape, &mut texts)?;
        match raw.end {
            Some(End::Failed(_)) => return Err(Doubt),
            Some(End::Complete) => self.walker.finish(&mut texts)?,
            None => {}
        }
        let cases = self.walker.tapes.cases() - cases_before;
        self.bytes += len;
        self.case_bytes = if cases > 0 { len } else { self.case_bytes + len };
        if self.case_bytes > MAX_CASE_BYTES
            || cases > 0 && raw.end.is_none() && self.hands_over(cases)
        {
            return Err(Doubt);
        }
        Ok(WalkedBlock { texts, cases_before, cases })
    }

    /// Decided once, when the first cases have ended.
    fn hands_over(&mut self, cases: u64) -> bool {
        let least = self.hands_over_at.take();
        self.bytes <= MOST_BYTES_READ_IN_VAIN
            && least.is_some_and(|least| self.bytes / cases >= least)
    }
}

impl Framer<Decoding<'_>> for Stream<'_, '_> {
    fn start_at(&mut self, _: Cursor) {}

    /// No message from this run is ever shown.
    fn cursor(&self) -> Cursor {
        Cursor::default()
    }

    fn frame(
        &mut self,
        (raw, tape): (RawBlock, Pooled<Tape>),
        _: &mut Pool<Tape>,
        batches: &mut Vec<WalkedBlock>,
    ) -> Option<Finish> {
        let is_last = raw.end.is_some();
        match self.walk(raw, tape) {
            Ok(block) => batches.push(block),
            Err(doubt) => return Some(Err(as_error(doubt))),
        }
        is_last.then_some(Ok(None))
    }

    fn may_stop_waiting(&self) -> bool {
        false
    }
}

/// What has been added to counts that other inputs may share, so that it can be taken back.
struct LentProgress<'a> {
    shared: &'a Progress,
    bytes: u64,
    cases: u64,
}

impl LentProgress<'_> {
    fn report(&mut self, bytes: u64, cases: u64) {
        self.shared.bytes.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.shared.cases.fetch_add(cases.wrapping_sub(self.cases), Relaxed);
        (self.bytes, self.cases) = (bytes, cases);
    }
}

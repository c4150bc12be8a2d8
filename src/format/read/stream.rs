//! Giving the column checker a whole input, without finding its cases first.
//!
//! All threads read blocks and decode them, which is most of the work. One checker takes the tapes
//! in order. So a single long case is shared out too, and no text is kept; the price is that after
//! a doubt the input must be read again.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::{Cursor, Pool, Pooled};
use crate::engine::{self, Batch, Discard, Finish, Framer, Framing, Setup};
use crate::format::check::Mode;
use crate::format::columns::{Accepted, ColumnChecker, ColumnReader, Coverage, Doubt};
use crate::format::frame::{MAX_CASE_BYTES, TextPlan};
use crate::format::model::Head;
use crate::simd::text::{Separators, Tape, decode};
use crate::source::{End, Progress, RawBlock, Reading};
use crate::{Error, Input, Summary};

/// The one checker has about a third of the work, so it cannot keep up with this many threads.
/// Batches are then faster, if the cases are quickly framed and there are many of them.
const MANY_THREADS: usize = 4;
const QUICKLY_FRAMED_CASE_BYTES: u64 = 512;
const MOST_BYTES_READ_IN_VAIN: u64 = 4 << 20;

/// `None` if batches suit the format better, or on any doubt or failure.
pub fn accept_as_a_stream(setup: &Setup, plan: &TextPlan, input: Input) -> Option<Summary> {
    let model = plan.model;
    let checker =
        ColumnChecker::new(model, plan.mode == Mode::Strict, plan.kernel, Coverage::WholeInput)?;
    let can_share_cases =
        setup.threads > 1 && !matches!(model.head, Head::Single) && !model.checks_cases_in_order();
    if can_share_cases && checker.is_slow() {
        return None;
    }
    let may_hand_over =
        can_share_cases && setup.threads >= MANY_THREADS && !checker.has_inner_loops();
    let least_case_bytes =
        if plan.has_cases_of_one_width() { 0 } else { QUICKLY_FRAMED_CASE_BYTES };
    let decoding = Decoding { plan, separators: checker.separators() };
    let own_setup = Setup { progress: Arc::default(), ..setup.clone() };
    let mut stream = Stream {
        reader: ColumnReader::new(checker),
        case_bytes: 0,
        bytes: 0,
        hands_over_at: may_hand_over.then_some(least_case_bytes),
        progress: LentProgress {
            own: &own_setup.progress,
            shared: &setup.progress,
            bytes: 0,
            cases: 0,
        },
    };
    let outcome = engine::run(
        &own_setup,
        &decoding,
        &mut stream,
        input,
        &|_| Box::new(|_, _| Ok(())),
        &mut Discard,
    );
    let Ok(summary) = outcome else {
        stream.progress.report(0, 0);
        return None;
    };
    Some(Summary { cases: stream.reader.checker.cases(), ..summary })
}

struct Decoding<'a> {
    plan: &'a TextPlan<'a>,
    separators: Separators,
}

/// All the work is done before a batch could be made.
enum NoBatch {}

impl Batch for NoBatch {
    fn first_case(&self) -> u64 {
        match *self {}
    }

    fn cases(&self) -> u64 {
        match *self {}
    }

    fn weight(&self) -> usize {
        match *self {}
    }
}

impl Framing for Decoding<'_> {
    type Scratch = Pool<Tape>;
    type Block = (RawBlock, Pooled<Tape>);
    type Batch = NoBatch;

    fn reading(&self) -> Reading {
        self.plan.reading()
    }

    fn bytes_per_worker(&self) -> usize {
        self.plan.bytes_per_worker()
    }

    fn new_scratch(&self) -> Self::Scratch {
        Pool::default()
    }

    fn index(&self, raw: RawBlock, tapes: &mut Self::Scratch) -> Self::Block {
        let mut tape = tapes.take();
        decode(self.plan.kernel, &raw.text, self.separators, &mut tape);
        (raw, tape)
    }
}

struct Stream<'a> {
    reader: ColumnReader<'a>,
    /// Since the block in which a case last ended.
    case_bytes: u64,
    bytes: u64,
    /// It gives up if the first cases turn out to have at least this many bytes each.
    hands_over_at: Option<u64>,
    progress: LentProgress<'a>,
}

impl Stream<'_> {
    /// True at the end of the input.
    fn read(&mut self, raw: &RawBlock, tape: &Tape) -> Accepted<bool> {
        let cases_before = self.reader.checker.cases();
        self.reader.read_decoded(&raw.text, tape)?;
        self.bytes += raw.text.len() as u64;
        let cases = self.reader.checker.cases();
        if cases > cases_before {
            self.case_bytes = 0;
            let is_early = self.bytes <= MOST_BYTES_READ_IN_VAIN && raw.end.is_none();
            if self
                .hands_over_at
                .take()
                .is_some_and(|least| is_early && self.bytes / cases >= least)
            {
                return Err(Doubt);
            }
        }
        self.case_bytes += raw.text.len() as u64;
        match raw.end {
            _ if self.case_bytes > MAX_CASE_BYTES => Err(Doubt),
            Some(End::Failed(_)) => Err(Doubt),
            Some(End::Complete) => self.reader.finish().map(|()| true),
            None => Ok(false),
        }
    }
}

impl Framer<Decoding<'_>> for Stream<'_> {
    fn start_at(&mut self, _: Cursor) {}

    /// No message from this run is ever shown.
    fn cursor(&self) -> Cursor {
        Cursor::default()
    }

    fn frame(
        &mut self,
        (raw, tape): (RawBlock, Pooled<Tape>),
        _: &mut Pool<Tape>,
        _: &mut Vec<NoBatch>,
    ) -> Option<Finish> {
        let outcome = self.read(&raw, &tape);
        self.progress.report(self.progress.own.bytes.load(Relaxed), self.reader.checker.cases());
        match outcome {
            Ok(is_over) => is_over.then_some(Ok(None)),
            Err(Doubt) => Some(Err(Error::System(io::ErrorKind::InvalidData.into()))),
        }
    }

    fn may_stop_waiting(&self) -> bool {
        false
    }
}

/// What has been added to counts that other inputs may share, so that it can be taken back.
struct LentProgress<'a> {
    own: &'a Progress,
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

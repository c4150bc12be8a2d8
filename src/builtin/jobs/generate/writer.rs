//! Making an order's cases on many threads, and writing them in order.
//!
//! Each case draws from a random stream of its own, so the bytes depend on the seed alone, and not
//! on how the cases are shared among threads.

use std::io::Write;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering;

use crate::base::{Pool, Pooled, Random};
use crate::builtin::grid::{Header, Layout, Size, write_lines};
use crate::builtin::recipe::{CaseOrder, Solvability};
use crate::engine::ordered;
use crate::{Error, Options, Problem};

/// A task holds up to this many tokens, or else one case. Handing one over wakes a thread, which
/// costs as much as making some thousands of tokens.
const TOKENS_PER_TASK: usize = 1 << 18;
/// A longer case is handed over in parts.
const TOKENS_PER_PART: usize = 1 << 17;
/// Enough parts for the judge's largest case, so that a worker seldom waits for the writer.
const PARTS_IN_BACKLOG: usize = 8;
/// Cases with more tokens are made one at a time.
const MAX_PARALLEL_TOKENS: usize = 4 << 20;

/// Some of the output.
#[derive(Default)]
struct TextPart {
    text: Vec<u8>,
    /// The offset after each case that ends in the text.
    case_ends: Vec<usize>,
}

/// Writes the order's cases, stopping early after the one that reaches `byte_limit`, and counts them.
pub fn write_cases(
    problem: Problem,
    order: &CaseOrder,
    seed: u64,
    byte_limit: u64,
    output: &mut dyn Write,
    options: &Options,
) -> Result<u64, Error> {
    let filler = OrderFiller::new(problem, order, seed)?;
    let largest = filler.layout.case_len(Size { rows: *order.rows.end(), cols: *order.cols.end() });
    let cases_per_task = (TOKENS_PER_TASK / largest).max(1);
    let tasks = (0..order.cases)
        .step_by(cases_per_task)
        .map(|first| first..order.cases.min(first.saturating_add(cases_per_task as u64)));
    let threads = if largest > MAX_PARALLEL_TOKENS {
        1
    } else {
        options.thread_count().min(tasks.size_hint().0.max(1))
    };
    let mut cases = 0;
    let mut bytes = 0;
    let mut written = Ok(());
    let receive = |part: Pooled<TextPart>| {
        let ends_under_limit =
            part.case_ends.partition_point(|&end| bytes + (end as u64) < byte_limit);
        let last_end = part.case_ends.get(ends_under_limit).copied();
        let len = last_end.unwrap_or(part.text.len());
        let ended = (ends_under_limit + usize::from(last_end.is_some())) as u64;
        written = output.write_all(&part.text[..len]);
        bytes += len as u64;
        cases += ended;
        options.progress.bytes.fetch_add(len as u64, Ordering::Relaxed);
        options.progress.cases.fetch_add(ended, Ordering::Relaxed);
        if written.is_err() || last_end.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    ordered::flat_map(
        threads,
        PARTS_IN_BACKLOG,
        tasks,
        |numbers, buffers, send| filler.make(numbers, buffers, send),
        receive,
    );
    written.map(|()| cases).map_err(Error::Write)
}

/// Writes what follows the last case, and flushes.
pub fn write_ending(problem: Problem, output: &mut dyn Write) -> Result<(), Error> {
    let mut ending = Vec::new();
    problem.layout(false).write_ending(&mut ending);
    output.write_all(&ending).and_then(|()| output.flush()).map_err(Error::Write)
}

/// One thread's memory, used from task to task.
#[derive(Default)]
struct TaskBuffers {
    body: Vec<u32>,
    parts: Pool<TextPart>,
}

impl TaskBuffers {
    fn empty_part(&self) -> Pooled<TextPart> {
        let mut part = self.parts.take();
        part.text.clear();
        part.case_ends.clear();
        part
    }
}

/// An order that is known to be possible.
struct OrderFiller<'a> {
    layout: Layout,
    order: &'a CaseOrder,
    seed: u64,
    /// The judge wants an odd side, and the ranges allow one.
    keeps_a_side_odd: bool,
}

impl<'a> OrderFiller<'a> {
    fn new(problem: Problem, order: &'a CaseOrder, seed: u64) -> Result<Self, Error> {
        let layout = problem.layout(false);
        let CaseOrder { rows, cols, .. } = order;
        if rows.is_empty() || cols.is_empty() {
            return Err(Error::Usage("a range of sizes must run from low to high".into()));
        }
        if layout.header == Header::Side && rows != cols {
            let message = format!("{problem} boards are square, so give one size or one range");
            return Err(Error::Usage(message));
        }
        problem.require_size(Size { rows: *rows.start(), cols: *cols.start() })?;
        problem.require_size(Size { rows: *rows.end(), cols: *cols.end() })?;

        // A shape needs a minimum size or a parity, so the last two values of each range settle it.
        let mut feasible = Vec::new();
        for rows in rows.clone().rev().take(2) {
            for cols in cols.clone().rev().take(2) {
                feasible.extend(order.shape.method.fit(Size { rows, cols }, order.wanted));
            }
        }
        if feasible.is_empty() {
            return Err(impossible(order));
        }
        let keeps_a_side_odd = problem.facts().judge_limits.needs_odd_side
            && feasible.into_iter().any(Size::has_odd_side);
        Ok(Self { layout, order, seed, keeps_a_side_odd })
    }

    /// Draws the rows, then the columns, again and again until they suit the shape.
    fn draw_size(&self, random: &mut Random) -> Size {
        let order = self.order;
        loop {
            let rows = random.between(*order.rows.start(), *order.rows.end());
            let cols = match self.layout.header {
                Header::Side => rows,
                _ => random.between(*order.cols.start(), *order.cols.end()),
            };
            if let Some(size) = order.shape.method.fit(Size { rows, cols }, order.wanted)
                && (size.has_odd_side() || !self.keeps_a_side_odd)
            {
                return size;
            }
        }
    }

    /// Sends the text of the cases with these numbers, until `send` says that no more is wanted.
    fn make(
        &self,
        numbers: Range<u64>,
        buffers: &mut TaskBuffers,
        send: &dyn Fn(Pooled<TextPart>) -> bool,
    ) {
        let mut maker = self.order.shape.method.case_maker(self.order.wanted);
        let mut part = buffers.empty_part();
        for number in numbers {
            let random = &mut Random::new(self.seed, number);
            let size = self.draw_size(random);
            buffers.body.clear();
            maker.make(size, random, &mut buffers.body);
            self.layout.write_header(size, &mut part.text);
            let width = self.layout.line_width(size);
            let mut column = 0;
            for (index, tokens) in buffers.body.chunks(TOKENS_PER_PART).enumerate() {
                if index > 0 {
                    if !send(part) {
                        return;
                    }
                    part = buffers.empty_part();
                    column = index * TOKENS_PER_PART % width;
                }
                write_lines(tokens, width, column, &mut part.text);
            }
            let end = part.text.len();
            part.case_ends.push(end);
        }
        send(part);
    }
}

fn impossible(order: &CaseOrder) -> Error {
    let answer = match order.wanted {
        Solvability::Either => "",
        Solvability::Solvable => " with --answer yes",
        Solvability::Unsolvable => " with --answer no",
    };
    Error::Usage(format!("no case of these sizes has the shape `{}`{answer}", order.shape.name))
}

//! Following an outline, finished or not, through a sample.

use std::ops::Range;

use super::count::{Count, Field};
use super::data::Data;
use super::lengths::{MISSING_ENDING_BITS, Rest, list_bits};
use super::outline::{Length, MAX_STEPS, Step, close_of, closed};
use super::shortcuts::{Entrance, Exit, LEAST_PASSES};
use super::signs::ending_savings;
use crate::infer::sample::Sample;

/// Savings are counted over at most so many spans, in all the samples together.
pub const JUDGED_SPANS: usize = 1200;
const ALWAYS_JUDGED_SPANS: usize = 48;
/// Each step is sure of this part of the spans that are kept, since a long repeat may come before it.
const STEP_SHARE: usize = 32;

/// By step: the line that it read last.
pub type Context = [u32; MAX_STEPS];

#[derive(Clone, Copy)]
pub struct Position {
    pub sample: usize,
    /// The next line that is not blank.
    pub line: usize,
    /// How many of the blank lines before it have been read.
    pub blanks_read: usize,
    pub context: Context,
}

impl Position {
    pub fn value(&self, sample: &Sample, field: Field) -> Option<i64> {
        sample.count_at(self.context[field.step()] as usize, field.column())
    }
}

pub enum Stop {
    /// The outline has no more steps. If all its repeats are closed and the sample ends here, it fits.
    Waiting(Position),
    /// The steps that are still to come lie in a repeat of no passes.
    Idle,
    /// The outline fits as far as the sample goes, but the input goes on.
    RanOut,
    /// It fits for as many steps as the walk was allowed.
    OutOfSteps,
    Broken,
}

/// The lines that one step read in one go. There is at least one.
pub struct Span {
    pub step: usize,
    pub sample: usize,
    pub lines: Range<usize>,
    pub context: Context,
    pub skips_blank_lines: bool,
    /// It counts toward the savings.
    pub is_judged: bool,
}

/// What a walk leaves behind.
#[derive(Default)]
pub struct Trail {
    pub spans: Vec<Span>,
    /// So many spans are kept of each sample, and after those only the first of each step.
    pub max_spans: usize,
    /// What it takes to say how long the lists are that no count announces: those outside repeats,
    /// and those within.
    pub outer_length_bits: f64,
    pub inner_length_bits: f64,
    pub ending_savings: f64,
}

struct Walk<'w> {
    data: &'w Data<'w>,
    sample: &'w Sample,
    steps: &'w [Step],
    here: Position,
    depth: usize,
    /// The line up to which it has tried to read, or expects to.
    reach: f64,
    steps_left: usize,
    /// How many spans there have been in this sample.
    spans: usize,
    spans_by_step: [usize; MAX_STEPS],
    trail: &'w mut Trail,
}

/// Takes at most `max_steps` steps, and charges them to `data`.
pub fn walk(
    data: &Data,
    sample: usize,
    steps: &[Step],
    max_steps: usize,
    trail: &mut Trail,
) -> Stop {
    let here = Position { sample, line: 0, blanks_read: 0, context: [0; MAX_STEPS] };
    let sample = data.samples[sample];
    let mut walk = Walk {
        data,
        sample,
        steps,
        here,
        depth: 0,
        reach: 0.0,
        steps_left: max_steps,
        spans: 0,
        spans_by_step: [0; MAX_STEPS],
        trail,
    };
    let stop = walk.block(0).expect_err("the outermost block has no `Close`");
    data.charge(max_steps - walk.steps_left);
    let has_run_out = matches!(stop, Stop::RanOut);
    if has_run_out || matches!(stop, Stop::OutOfSteps) && !sample.is_complete() {
        let reach = has_run_out.then_some(walk.reach);
        let rest = Rest { data, sample, steps: &closed(steps), spans: walk.spans, reach };
        walk.trail.outer_length_bits += rest.bits();
    }
    stop
}

impl Walk<'_> {
    /// Takes the steps from `index` up to a `Close`.
    fn block(&mut self, mut index: usize) -> Result<(), Stop> {
        loop {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Stop::OutOfSteps)?;
            match *self.steps.get(index).ok_or(Stop::Waiting(self.here))? {
                Step::Close => return Ok(()),
                Step::Line if self.sample.is_skimmed(self.here.line) => return Err(Stop::RanOut),
                Step::Line => {
                    self.here.context[index] = self.here.line as u32;
                    self.read_up_to(index, self.here.line + 1)?;
                }
                Step::Lines(length) => self.lines(index, length)?,
                Step::Tokens(count) => self.tokens(index, self.count(count)?)?,
                Step::Text(count) => self.text(index, self.count(count)?)?,
                Step::Open(length) => {
                    self.repeat(index, length)?;
                    index = close_of(self.steps, index).ok_or(Stop::Idle)?;
                }
            }
            index += 1;
        }
    }

    fn count(&self, count: Count) -> Result<usize, Stop> {
        count.value(|field| self.here.value(self.sample, field)).ok_or(Stop::Broken)
    }

    fn read_up_to(&mut self, step: usize, end: usize) -> Result<(), Stop> {
        let Position { sample, line, blanks_read, context } = self.here;
        let lines = line..end.min(self.sample.len());
        self.reach = end as f64;
        if !lines.is_empty() {
            let is_judged = self.is_judged();
            self.spans += 1;
            self.spans_by_step[step] += 1;
            (self.here.line, self.here.blanks_read) = (lines.end, 0);
            let max_spans = self.trail.max_spans;
            if self.spans <= max_spans || self.spans_by_step[step] <= max_spans.div_ceil(STEP_SHARE)
            {
                let skips_blank_lines = blanks_read < self.sample.blanks_before(line)
                    || self.sample.blanks_within(lines.clone()) > 0;
                self.trail.spans.push(Span {
                    step,
                    sample,
                    lines,
                    context,
                    skips_blank_lines,
                    is_judged,
                });
            }
        }
        if end > self.sample.len() { Err(self.shortfall()) } else { Ok(()) }
    }

    /// The first few spans always count, since one long list may reach past the horizon.
    fn is_judged(&self) -> bool {
        let is_near = self.here.line < self.data.horizons[self.here.sample];
        let share = self.spans * self.data.samples.len();
        self.trail.max_spans > 0 && (share < ALWAYS_JUDGED_SPANS || is_near && share < JUDGED_SPANS)
    }

    fn shortfall(&self) -> Stop {
        if self.sample.is_whole { Stop::Broken } else { Stop::RanOut }
    }

    fn lines(&mut self, step: usize, length: Length) -> Result<(), Stop> {
        let (start, len) = (self.here.line, self.sample.len());
        let end = match length {
            Length::Count(count) => start + self.count(count)?,
            Length::Until(ending) => {
                self.data.endings[ending].next_in(self.here.sample, start).unwrap_or(len)
            }
            Length::UntilBlank if start == len => return Err(self.shortfall()),
            Length::UntilBlank if self.here.blanks_read < self.sample.blanks_before(start) => start,
            Length::UntilBlank => self.sample.next_paragraph(start),
            Length::ToTheEnd => len,
        };
        self.read_up_to(step, end)?;
        // A skimmed line may have been the ending.
        let is_inner = matches!(length, Length::Until(_)) && self.depth > 0;
        if is_inner && !self.sample.keeps_all_of(start..end) {
            return Err(Stop::RanOut);
        }
        self.end_list(length, end - start)
    }

    fn tokens(&mut self, step: usize, count: usize) -> Result<(), Stop> {
        match self.sample.after_tokens(self.here.line, count) {
            Some((end, true)) => self.read_up_to(step, end),
            Some((_, false)) => Err(Stop::Broken),
            None => {
                let lines = count / self.sample.width(self.sample.len() - 1);
                self.read_up_to(step, (self.here.line + lines).max(self.sample.len() + 1))
            }
        }
    }

    fn text(&mut self, step: usize, count: usize) -> Result<(), Stop> {
        let sample = self.sample;
        let first_blank = |line| sample.number(line) - sample.blanks_before(line);
        let goal = first_blank(self.here.line) + self.here.blanks_read + count;
        let end = sample.line_numbered(goal);
        self.read_up_to(step, end)?;
        self.here.blanks_read = goal - first_blank(end);
        Ok(())
    }

    fn repeat(&mut self, open: usize, length: Length) -> Result<(), Stop> {
        let promised = self.steps[open].count().map(|count| self.count(count)).transpose()?;
        let lines_left = self.sample.len() - self.here.line;
        if self.sample.is_whole && promised.is_some_and(|promised| promised > lines_left) {
            return Err(Stop::Broken);
        }
        let needs_no_spans = self.trail.max_spans == 0;
        match promised {
            Some(promised @ LEAST_PASSES..) if needs_no_spans => {
                self.passes_by_shortcut(open, length, promised)
            }
            _ => self.passes(open, length, promised),
        }
    }

    fn passes(&mut self, open: usize, length: Length, promised: Option<usize>) -> Result<(), Stop> {
        let first = self.here.line as f64;
        let mut passes = 0;
        while promised.map_or_else(|| !self.is_at_end_of(length), |promised| passes < promised) {
            let start = self.here.line;
            passes += 1;
            self.depth += 1;
            let pass = self.block(open + 1);
            if let (Err(Stop::RanOut), Some(promised)) = (&pass, promised) {
                self.reach = first + (self.reach - first) * promised as f64 / passes as f64;
            }
            pass?;
            self.depth -= 1;
            if self.here.line == start && promised.is_none() {
                return Err(Stop::Broken);
            }
        }
        self.end_list(length, passes)
    }

    fn passes_by_shortcut(
        &mut self,
        open: usize,
        length: Length,
        promised: usize,
    ) -> Result<(), Stop> {
        let Position { sample, line, blanks_read, context } = self.here;
        let close = close_of(self.steps, open).unwrap_or(self.steps.len() - 1);
        let (steps, context) = (self.steps[..=close].into(), context[..open].into());
        let entrance = Entrance { steps, sample, line, blanks_read, context };
        if let Some(exit) = self.data.shortcuts.borrow().get(&entrance) {
            (self.here.line, self.here.blanks_read) = (exit.line, exit.blanks_read);
            self.reach = exit.line as f64;
            self.spans += exit.spans;
            return Ok(());
        }
        let spans_before = self.spans;
        self.passes(open, length, Some(promised))?;
        let Position { line, blanks_read, .. } = self.here;
        let exit = Exit { line, blanks_read, spans: self.spans - spans_before };
        self.data.shortcuts.borrow_mut().insert(entrance, exit);
        Ok(())
    }

    fn is_at_end_of(&self, length: Length) -> bool {
        let Position { sample, line, .. } = self.here;
        let is_ending =
            |ending: usize| self.data.endings[ending].next_in(sample, line) == Some(line);
        line == self.sample.len() || matches!(length, Length::Until(ending) if is_ending(ending))
    }

    /// Reads what ends a list of so many passes.
    fn end_list(&mut self, length: Length, passes: usize) -> Result<(), Stop> {
        if matches!(length, Length::Count(_)) {
            return Ok(());
        }
        let is_at_end = self.here.line == self.sample.len();
        if is_at_end && !self.sample.is_whole {
            return Err(Stop::RanOut);
        }
        let is_judged = self.is_judged();
        let bits = list_bits(length, passes, self.depth == 0);
        if self.depth == 0 {
            self.trail.outer_length_bits += bits;
        } else if is_judged {
            self.trail.inner_length_bits += bits;
        }
        match length {
            Length::Until(ending) if !is_at_end => {
                if self.sample.width(self.here.line) > self.data.endings[ending].words.len() {
                    return Err(Stop::Broken);
                }
                if is_judged && passes > 0 {
                    self.trail.ending_savings +=
                        ending_savings(&self.data.endings[ending], self.sample, self.here.line);
                }
                (self.here.line, self.here.blanks_read) = (self.here.line + 1, 0);
            }
            Length::Until(_) if self.depth > 0 || passes == 0 => return Err(Stop::Broken),
            Length::Until(_) => self.trail.outer_length_bits += MISSING_ENDING_BITS,
            Length::UntilBlank if !is_at_end => self.here.blanks_read += 1,
            _ => {}
        }
        Ok(())
    }
}

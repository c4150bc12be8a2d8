//! Running a [`FramingProgram`] over text that comes a window at a time.
//!
//! An op that needs more text than the window has changes nothing, and is tried again on a longer
//! one. The walker never says what is wrong: it gets stuck, and the checker finds the words.

use std::ops::Range;

use super::program::{Address, FramingProgram, Op};
use super::window::{Stop, TextWindow, TokenSkip, next_token};
use crate::format::check::MAX_EMPTY_PASSES;
use crate::format::line_reading::{Ahead, LineState, Peek};
use crate::format::model::{Ending, Expr, Head, Model};
use crate::format::number::integer;
use crate::simd::text::is_space;

/// A message and its excerpt need no more than this of the text after a fault.
const FAULT_CONTEXT: usize = 256;

/// The end of the last whole part of the input.
#[derive(Clone, Copy, Default)]
pub struct Boundary {
    pub offset: u64,
    pub line: LineState,
    pub cases: u64,
}

struct OpenLoop {
    passes_left: u64,
    pass_start: u64,
}

pub struct Walker<'p> {
    program: &'p FramingProgram,
    head: &'p Head,
    has_preamble: bool,
    is_strict: bool,
    address: Address,
    /// In the input.
    pub position: u64,
    line: LineState,
    /// By slot: the counts read so far.
    pub counts: Vec<i128>,
    loops: Vec<OpenLoop>,
    skip: TokenSkip,
    /// The last window ended inside a `line`.
    is_in_line: bool,
    /// How many cases the current skip covers.
    cases_in_skip: u64,
    empty_cases: u64,
    pub boundary: Boundary,
    /// Where the last `caseno` stood in its window.
    pub own_number: Option<Range<usize>>,
}

impl<'p> Walker<'p> {
    pub fn new(model: &'p Model, program: &'p FramingProgram, is_strict: bool) -> Self {
        Self {
            program,
            head: &model.head,
            has_preamble: !model.preamble.is_empty(),
            is_strict,
            address: 0,
            position: 0,
            line: LineState::Start,
            counts: vec![0; model.slots.len()],
            loops: Vec::new(),
            skip: TokenSkip::default(),
            is_in_line: false,
            cases_in_skip: 1,
            empty_cases: 0,
            boundary: Boundary::default(),
            own_number: None,
        }
    }

    /// Goes to the start of a case that is known to be there.
    pub fn start_case_at(&mut self, boundary: Boundary) {
        self.boundary = boundary;
        self.position = boundary.offset;
        self.line = boundary.line;
        self.address = self.program.next_case + 1;
        self.empty_cases = 0;
    }

    pub fn is_past_the_preamble(&self) -> bool {
        self.address >= self.program.next_case
    }

    pub fn is_in_the_ending(&self) -> bool {
        self.address > self.program.end_case
    }

    /// Leaves the white space up to `offset` out of the case that a token is about to start.
    pub fn pass_over_blanks_to(&mut self, offset: u64) {
        self.position = offset;
        self.boundary.offset = offset;
    }

    pub fn is_past_the_cases(&self) -> bool {
        matches!(self.program.ops[self.address], Op::Trailing)
    }

    /// Walks on from its position, which must be in the window, until `case_limit` cases have ended.
    #[inline(always)]
    pub fn walk(&mut self, window: &TextWindow, case_limit: u64) -> Stop {
        let mut offset = (self.position - window.start) as usize;
        let stop = loop {
            if let Err(stop) = self.skip.go_on(window, &mut offset) {
                break stop;
            }
            match self.carry_out(window, &mut offset, case_limit) {
                Ok(next) => self.address = next,
                Err(stop) => break stop,
            }
        };
        self.position = window.start + offset as u64;
        // The fault must read the same however the input was cut into blocks.
        if matches!(stop, Stop::Stuck | Stop::TrailingData) && !window.ahead.is_last {
            let rest = &window.ahead.text[window.ahead.skip(offset, is_space)..];
            if rest.len() < FAULT_CONTEXT
                && !rest.contains(&b'\n')
                && window.ahead.text.len() - offset < 4 * FAULT_CONTEXT
            {
                return Stop::NeedsMore;
            }
        }
        stop
    }

    /// Gives the address of the next op.
    #[inline(always)]
    fn carry_out(
        &mut self,
        window: &TextWindow,
        offset: &mut usize,
        case_limit: u64,
    ) -> Result<Address, Stop> {
        let ahead = window.ahead;
        let position = window.start + *offset as u64;
        match &self.program.ops[self.address] {
            Op::Skip(tokens) => self.start_skipping(*tokens),
            Op::SkipProduct { factors, if_none } => match self.product(factors)? {
                0 => return Ok(*if_none),
                tokens => self.start_skipping(tokens),
            },
            Op::Count(slot) => {
                let token = next_token(ahead, offset)?;
                self.counts[*slot] =
                    integer(&ahead.text[token.clone()]).map_err(|_| Stop::Stuck)?;
                self.take_token(token.end, offset);
            }
            Op::CaseNumber => {
                let token = next_token(ahead, offset)?;
                if integer(&ahead.text[token.clone()]) != Ok((self.boundary.cases + 1).into()) {
                    return Err(Stop::Stuck);
                }
                self.take_token(token.end, offset);
                self.own_number = Some(token);
            }
            Op::Choose(targets) => {
                let token = next_token(ahead, offset)?;
                let chosen =
                    targets.iter().find(|(label, _)| label.matches(&ahead.text[token.clone()]));
                let &(_, target) = chosen.ok_or(Stop::Stuck)?;
                self.take_token(token.end, offset);
                return Ok(target);
            }
            Op::Line => self.skip_line(ahead, offset)?,
            Op::ClaimLine => self.line.claim(),
            Op::EndLine => {
                let (next, line) = ahead.end_line(*offset, self.line).ok_or(Stop::NeedsMore)?;
                // So in strict reading, no batch ends in the middle of a line.
                if self.is_strict
                    && self.line != LineState::Start
                    && ahead.text.get(*offset) != Some(&b'\n')
                {
                    return Err(Stop::Stuck);
                }
                *offset = next;
                self.line = line;
            }
            Op::Loop { factors, if_none } => match self.product(factors)? {
                0 => return Ok(*if_none),
                passes_left => self.loops.push(OpenLoop { passes_left, pass_start: position }),
            },
            Op::Again(start) => {
                // A pass that read nothing would be followed by more of the same.
                if let Some(open) = self
                    .loops
                    .last_mut()
                    .filter(|open| open.passes_left > 1 && open.pass_start < position)
                {
                    *open = OpenLoop { passes_left: open.passes_left - 1, pass_start: position };
                    return Ok(*start);
                }
                self.loops.pop();
            }
            Op::Until { ending, after } => {
                if self.take_ending(ahead.ending(ending, *offset, self.line), ending, offset)? {
                    return Ok(*after);
                }
                self.loops.push(OpenLoop { passes_left: 0, pass_start: position });
            }
            Op::BackTo(start) => {
                self.loops.pop_if(|open| open.pass_start < position).ok_or(Stop::Stuck)?;
                return Ok(*start);
            }
            Op::Jump(target) => return Ok(*target),
            Op::EndPreamble => return Err(self.end_part(position, Stop::PreambleRead)),
            Op::NextCase { after } => return self.next_case(window, offset, case_limit, *after),
            Op::EndCase => return self.end_case(position, case_limit),
            Op::EndCases => {
                self.address += 1;
                return Err(Stop::CasesOver);
            }
            Op::Trailing => return Err(self.look_for_trailing_data(window, offset)),
        }
        Ok(self.address + 1)
    }

    #[inline(always)]
    fn start_skipping(&mut self, tokens: u64) {
        self.skip.tokens_left = tokens;
        self.line = LineState::Open;
    }

    #[inline(always)]
    fn take_token(&mut self, end: usize, offset: &mut usize) {
        *offset = end;
        self.line = LineState::Open;
    }

    /// More than any input can hold is as good as the exact number.
    #[inline(always)]
    fn product(&self, factors: &[Expr]) -> Result<u64, Stop> {
        let mut product: u64 = 1;
        for factor in factors {
            let Ok(value @ 0..) = factor.evaluate(&self.counts[..]) else {
                return Err(Stop::Stuck);
            };
            product = product.saturating_mul(u64::try_from(value).unwrap_or(u64::MAX));
        }
        Ok(product)
    }

    #[inline(always)]
    fn skip_line(&mut self, ahead: Ahead, offset: &mut usize) -> Result<(), Stop> {
        if !self.is_in_line {
            let is_missing = self.line != LineState::Open && *offset == ahead.text.len();
            if self.line == LineState::Overrun || is_missing && ahead.is_last {
                return Err(Stop::Stuck);
            } else if is_missing {
                return Err(Stop::NeedsMore);
            }
        }
        *offset = ahead.end_of_line(*offset);
        self.line = LineState::Open;
        self.is_in_line = *offset == ahead.text.len() && !ahead.is_last;
        if self.is_in_line { Err(Stop::NeedsMore) } else { Ok(()) }
    }

    #[inline(always)]
    fn take_ending(
        &mut self,
        peek: Peek,
        ending: &Ending,
        offset: &mut usize,
    ) -> Result<bool, Stop> {
        match peek {
            Peek::NeedsMore => Err(Stop::NeedsMore),
            Peek::NotFound => Ok(false),
            Peek::Found(end) => {
                *offset = end;
                self.line =
                    if *ending == Ending::Blank { LineState::Start } else { LineState::Open };
                Ok(true)
            }
        }
    }

    /// Moves the boundary from the last case to after the ending, once the cases have been cut.
    pub fn pass_ending(&mut self) {
        self.boundary = Boundary { offset: self.position, line: self.line, ..self.boundary };
    }

    fn end_part(&mut self, position: u64, stop: Stop) -> Stop {
        self.boundary = Boundary { offset: position, line: self.line, ..self.boundary };
        self.address += 1;
        stop
    }

    #[inline(always)]
    fn next_case(
        &mut self,
        window: &TextWindow,
        offset: &mut usize,
        case_limit: u64,
        after: Address,
    ) -> Result<Address, Stop> {
        let ahead = window.ahead;
        let cases = self.boundary.cases;
        let is_blank = |offset: usize| match ahead.skip(offset, is_space) == ahead.text.len() {
            true if !ahead.is_last => Err(Stop::NeedsMore),
            is_blank => Ok(is_blank),
        };
        let mut cases_left = u64::MAX;
        match self.head {
            Head::Single => cases_left = 1 - cases,
            Head::Counted(count) => {
                cases_left = u64::try_from(self.counts[*count]).unwrap_or(u64::MAX) - cases
            }
            Head::ToTheEnd if is_blank(*offset)? => {
                return if cases > 0 || self.has_preamble { Ok(after) } else { Err(Stop::Stuck) };
            }
            Head::ToTheEnd => {}
            Head::Until(ending) => {
                if self.take_ending(ahead.ending(ending, *offset, self.line), ending, offset)? {
                    return Ok(after);
                } else if is_blank(*offset)? {
                    return Err(if cases > 0 && !self.is_strict {
                        Stop::EndingMissing
                    } else {
                        Stop::Stuck
                    });
                }
            }
        }
        if cases_left == 0 {
            return Ok(after);
        }
        if let Some(width) = self.program.case_width
            && cases_left.min(case_limit - cases) > 1
        {
            let whole_cases = window.token_ends.count_after(*offset) / width;
            if whole_cases > 1 {
                self.cases_in_skip = whole_cases.min(cases_left).min(case_limit - cases);
                self.start_skipping(self.cases_in_skip * width);
                // A case's last op ends its line.
                return Ok(self.program.end_case - 1);
            }
        }
        Ok(self.address + 1)
    }

    #[inline(always)]
    fn end_case(&mut self, position: u64, case_limit: u64) -> Result<Address, Stop> {
        if position == self.boundary.offset {
            let is_bounded = matches!(self.head, Head::Single | Head::Counted(_));
            if !is_bounded || self.empty_cases == MAX_EMPTY_PASSES {
                return Err(Stop::Stuck);
            }
            self.empty_cases += 1;
        }
        let cases = self.boundary.cases + std::mem::replace(&mut self.cases_in_skip, 1);
        self.boundary = Boundary { offset: position, line: self.line, cases };
        self.address = self.program.next_case;
        // A skip over many cases may have begun in an earlier window, under a higher limit.
        if cases >= case_limit { Err(Stop::CaseLimit) } else { Ok(self.address) }
    }

    fn look_for_trailing_data(&mut self, window: &TextWindow, offset: &mut usize) -> Stop {
        if !self.is_strict {
            *offset = window.ahead.skip(*offset, is_space);
        }
        self.boundary.offset = window.start + *offset as u64;
        match window.ahead {
            Ahead { text, .. } if *offset < text.len() => Stop::TrailingData,
            Ahead { is_last: true, .. } => Stop::InputOver,
            _ => Stop::NeedsMore,
        }
    }
}

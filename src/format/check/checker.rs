//! The checker's data. Its methods are spread over this folder, a file for each job.

use super::schedule::Schedule;
use super::state::{CheckState, TextSpan};
use crate::format::line_reading::{Ahead, LineState};
use crate::format::model::{CASES, FILE, Model, ScopeId, SlotId};
use crate::simd::Kernel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// The rules and the exact layout.
    Strict,
    /// The rules, with any white space and any spelling of numbers.
    #[cfg(feature = "cli")]
    Loose,
    /// Only what decides where the cases are.
    Framing,
    /// The same, but numbers must be numbers, and the sums in rules are worked out.
    #[cfg(feature = "cli")]
    Measuring,
}

impl Mode {
    pub fn checks_rules(self) -> bool {
        match self {
            #[cfg(feature = "cli")]
            Self::Loose => true,
            other => other == Self::Strict,
        }
    }
}

/// What one thread keeps from text to text.
pub struct Checker<'m> {
    pub(super) model: &'m Model,
    pub(super) schedule: Schedule,
    pub(super) mode: Mode,
    pub(super) kernel: Kernel,
    /// Room to pack a member of a set in.
    pub(super) key: Vec<u8>,
    pub state: CheckState,
}

/// A checker at work on one text.
pub struct TextCheck<'r, O> {
    pub(super) model: &'r Model,
    pub(super) schedule: &'r Schedule,
    pub(super) mode: Mode,
    pub(super) kernel: Kernel,
    pub(super) key: &'r mut Vec<u8>,
    pub(super) state: &'r mut CheckState,
    pub(super) observer: &'r mut O,
    pub(super) text: &'r [u8],
    pub(super) offset: usize,
    pub(super) line: LineState,
    /// Whether the strict layout would have a line under way here.
    pub(super) owes_line_end: bool,
    pub(super) last_token: TextSpan,
    pub(super) last_name: Option<SlotId>,
    /// The innermost repeat under way.
    pub(super) scope: ScopeId,
    pub(super) case_start: usize,
    /// The passes of this case that read nothing.
    pub(super) empty_passes: u64,
}

impl<'m> Checker<'m> {
    pub fn new(model: &'m Model, mode: Mode, kernel: Kernel) -> Self {
        let schedule = Schedule::new(model);
        Self {
            model,
            mode,
            kernel,
            key: Vec::new(),
            state: CheckState::new(model, &schedule),
            schedule,
        }
    }

    /// Forgets all that it has read.
    pub fn restart(&mut self) {
        self.state = CheckState::new(self.model, &self.schedule);
    }

    /// Takes the sums over the cases so far, and starts them afresh.
    pub fn take_totals(&mut self) -> Vec<i128> {
        let totals = &self.schedule.scopes[CASES].totals;
        totals.iter().map(|&total| std::mem::take(&mut self.state.held[total].number)).collect()
    }

    /// Adds the sums of some more cases. False, with nothing added, if that would break a rule.
    pub fn add_totals(&mut self, more: &[i128]) -> bool {
        let totals = &self.schedule.scopes[CASES].totals;
        let additions = totals.iter().copied().zip(more.iter().copied());
        self.state.add_to_totals(&self.schedule, additions)
    }

    /// `line` is the state of the line that `text` starts in.
    pub fn read<'r, O>(
        &'r mut self,
        text: &'r [u8],
        line: LineState,
        observer: &'r mut O,
    ) -> TextCheck<'r, O> {
        for held in &mut self.state.held {
            held.span = 0..0;
        }
        TextCheck {
            model: self.model,
            schedule: &self.schedule,
            mode: self.mode,
            kernel: self.kernel,
            key: &mut self.key,
            state: &mut self.state,
            observer,
            text,
            offset: 0,
            line,
            owes_line_end: false,
            last_token: 0..0,
            last_name: None,
            scope: FILE,
            case_start: 0,
            empty_passes: 0,
        }
    }
}

impl<'r, O> TextCheck<'r, O> {
    #[inline(always)]
    pub(super) fn ahead(&self) -> Ahead<'r> {
        Ahead { text: self.text, is_last: true }
    }
}

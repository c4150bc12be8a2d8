//! One run of a solution on a test of the board.

use std::time::Duration;

use super::board::{Board, BoardTest};
use crate::base::Failure;
use crate::cases::Stored;
use crate::exec::{Executable, Program, StderrUse};
use crate::judge::checker::Marks;
use crate::judge::{Judge, Solution, Test, TrialError, TrialVerdict};

/// A board has many runs, so each keeps only this much of what there is to show.
const KEPT_LINES: usize = 40;

/// A verdict on a test or on a solution. Of those that a test can get, a later one is worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crash,
    JuryFailed,
    CompileError,
    NotRun,
}

impl Outcome {
    pub const FAILURES: [Self; 4] =
        [Self::WrongAnswer, Self::TimeLimit, Self::MemoryLimit, Self::Crash];
    /// Kattis has one verdict for both.
    pub const RUN_TIME_ERRORS: [Self; 2] = [Self::Crash, Self::MemoryLimit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => TrialVerdict::Accepted.name(),
            Self::WrongAnswer => TrialVerdict::WrongAnswer.name(),
            Self::TimeLimit => TrialVerdict::TimeLimit.name(),
            Self::MemoryLimit => TrialVerdict::MemoryLimit.name(),
            Self::Crash => TrialVerdict::Crash.name(),
            Self::JuryFailed => "jury failed",
            Self::CompileError => "compile error",
            Self::NotRun => "not run",
        }
    }
}

/// A run may go on past the time limit, to show how much room there is. So it is judged afterwards.
#[derive(Clone, Default)]
pub struct Run {
    /// With all the time that it took allowed.
    outcome: Outcome,
    /// What is held to the limit.
    pub time: Duration,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_bytes: u64,
    /// It would have taken longer.
    pub was_cut_off: bool,
    /// The interactor rejected it first, or the jury failed, so its time does not count.
    pub is_untimed: bool,
    pub was_alone: bool,
    pub marks: Marks,
    /// What went wrong, as lines that are safe to print.
    pub details: Vec<String>,
}

impl Run {
    pub fn make(
        board: &Board,
        test: &BoardTest,
        program: &Program,
        cut_off: Duration,
    ) -> Result<Self, Failure> {
        let rules = &board.rules;
        let program = program.with_arguments(&test.arguments);
        let solution = Solution {
            executable: Executable::new(program, rules.named_files.clone()),
            time_limit: cut_off,
            memory_limit: rules.memory_limit,
            output_limit: rules.output_limit,
            stderr: StderrUse::KeepEnds,
        };
        let answer = test.answer.as_deref().map(Stored::at).transpose()?;
        let files = Test { input: Stored::at(&test.input)?, answer };
        let (trial, evidence) = match Judge::new(board.juries[test.jury], &solution).try_once(files)
        {
            Ok(judged) => judged,
            Err(TrialError::Jury(failure)) => return Ok(Self::of_jury_failure(&failure)),
            Err(error) => return Err(error.into()),
        };
        let usage = trial.usage;
        let outcome = match trial.verdict {
            TrialVerdict::Accepted => Outcome::Accepted,
            TrialVerdict::WrongAnswer => Outcome::WrongAnswer,
            TrialVerdict::TimeLimit => Outcome::TimeLimit,
            TrialVerdict::MemoryLimit => Outcome::MemoryLimit,
            TrialVerdict::Crash if rules.goes_by_exit_code && usage.ending.is_success() => {
                Outcome::WrongAnswer
            }
            TrialVerdict::Crash => Outcome::Crash,
            TrialVerdict::NoAnswer => return Err(has_no_answer(&test.name)),
        };
        // In a dialogue, the wall time is the interactor's too.
        let counts_waiting = rules.time.counts_wall_time && trial.dialogue.is_none();
        Ok(Self {
            outcome,
            time: if counts_waiting { usage.cpu.max(usage.wall) } else { usage.cpu },
            cpu: usage.cpu,
            wall: usage.wall,
            peak_bytes: usage.peak_bytes,
            was_cut_off: outcome == Outcome::TimeLimit,
            is_untimed: trial.dialogue.as_ref().is_some_and(|dialogue| dialogue.was_broken_off),
            was_alone: false,
            details: shortened(evidence.lines(&trial)),
            marks: trial.marks,
        })
    }

    fn of_jury_failure(failure: &Failure) -> Self {
        let details = shortened(failure.message.lines().map(String::from).collect());
        Self { outcome: Outcome::JuryFailed, is_untimed: true, details, ..Self::default() }
    }

    /// A run that was cut off while it waited has little CPU time to show.
    pub fn shown_time(&self) -> Duration {
        if self.was_cut_off { self.time.max(self.wall) } else { self.time }
    }

    pub fn outcome_under(&self, limit: Duration) -> Outcome {
        if self.time > limit && !self.is_untimed { Outcome::TimeLimit } else { self.outcome }
    }
}

pub fn has_no_answer(test: &str) -> Failure {
    Failure::usage(format!(
        "{test} has no answer file to judge by: add one, or give --reference or --checker"
    ))
}

fn shortened(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > KEPT_LINES {
        lines.splice(KEPT_LINES / 2..lines.len() - KEPT_LINES / 2, ["[lines left out]".into()]);
    }
    lines
}

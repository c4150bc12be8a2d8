//! What a board comes to, ready to be reported.

use std::path::PathBuf;
use std::time::Duration;

use super::board::{Board, Entrant};
use super::grading::TestGroup;
use super::record::{Record, rounded};
use super::run::{Outcome, Run};
use super::schedule::Runs;
use super::time_limit::{Bound, Timing, slowest, times};
use super::worth::Grade;
use crate::base::shown;
use crate::exec::build::BuildError;

pub struct Standings {
    /// The names of the tests and of the scored groups. Both are safe to print.
    pub tests: Vec<String>,
    pub groups: Vec<String>,
    pub rows: Vec<Row>,
    pub is_scored: bool,
    pub timing: Timing,
    pub warnings: Vec<String>,
}

/// One solution.
#[derive(Default)]
pub struct Row {
    pub path: PathBuf,
    pub verdict: Outcome,
    pub expected: String,
    /// How it differs from what was expected, as lines that are safe to print.
    pub surprises: Vec<String>,
    pub first_failing_test: Option<usize>,
    pub slowest: Option<Bound>,
    pub peak_bytes: Option<u64>,
    pub score: Option<f64>,
    /// By scored group. One that was not reached has none.
    pub group_scores: Vec<Option<f64>>,
    /// By test. One that was not run has none.
    pub cells: Vec<Option<Cell>>,
}

/// One solution on one test.
pub struct Cell {
    pub outcome: Outcome,
    pub time: Duration,
    pub was_cut_off: bool,
    pub was_alone: bool,
    pub peak_bytes: u64,
    pub details: Vec<String>,
}

impl Row {
    pub fn is_as_expected(&self) -> bool {
        self.surprises.is_empty()
    }

    /// The verdicts of the tests that were run.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.cells.iter().flatten().map(|cell| cell.outcome)
    }
}

impl Standings {
    pub(super) fn new(board: &Board, entrants: &[&Entrant], runs: &Runs, limit: Duration) -> Self {
        let runs = runs.of_all();
        let timing = Timing::new(board.rules.time, limit, entrants, &runs);
        let groups = scored_groups(board);
        let mut standings = Self {
            tests: board.tests.iter().map(|test| test.name.clone()).collect(),
            groups: groups.iter().map(|group| group.name.clone()).collect(),
            rows: Vec::new(),
            is_scored: board.rules.is_scored,
            warnings: timing.warnings(entrants),
            timing,
        };
        for (entrant, runs) in entrants.iter().zip(&runs) {
            let row = match &entrant.program {
                Ok(_) => standings.row_of_runs(board, &groups, entrant, runs),
                Err(error) => standings.row_of_error(error),
            };
            let expected = entrant.expectation.name.clone();
            standings.rows.push(Row { path: entrant.path.clone(), expected, ..row });
        }
        standings
    }

    /// All that it has to say of failures.
    pub fn lines_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.rows.iter_mut().flat_map(|row| {
            let details = row.cells.iter_mut().flatten().flat_map(|cell| &mut cell.details);
            details.chain(&mut row.surprises)
        })
    }

    fn row_of_error(&self, error: &BuildError) -> Row {
        let (verdict, surprises) = match error {
            BuildError::CompileError(lines) => {
                let said = lines.iter().map(|line| format!("| {line}"));
                (
                    Outcome::CompileError,
                    ["it does not compile".into()].into_iter().chain(said).collect(),
                )
            }
            BuildError::Unavailable(reason) => (Outcome::NotRun, vec![reason.clone()]),
            BuildError::Failed(failure) => {
                (Outcome::NotRun, failure.message.lines().map(String::from).collect())
            }
        };
        let cells = self.tests.iter().map(|_| None).collect();
        Row {
            verdict,
            surprises,
            cells,
            group_scores: vec![None; self.groups.len()],
            ..Row::default()
        }
    }

    fn row_of_runs(
        &mut self,
        board: &Board,
        scored_groups: &[&TestGroup],
        entrant: &Entrant,
        runs: &[Option<&Run>],
    ) -> Row {
        let record = Record::new(board, runs, self.timing.limit);
        let cells: Vec<Option<Cell>> =
            runs.iter().enumerate().map(|(test, run)| Some(cell(&record, test, (*run)?))).collect();
        let Grade { outcome: verdict, score } = record.graded.overall;
        let has_score = self.is_scored && verdict != Outcome::JuryFailed;
        let score_of = |group: &TestGroup| {
            let found = record.graded.groups.iter().find(|(own, _)| std::ptr::eq(*own, group));
            found.filter(|_| has_score).map(|(_, grade)| rounded(grade.score))
        };
        let mut surprises = Vec::new();
        for shortfall in record.shortfalls(&entrant.expectation) {
            surprises.push(shortfall.reason);
            let cell = shortfall.test.and_then(|test| cells[test].as_ref());
            surprises
                .extend(cell.iter().flat_map(|cell| &cell.details).map(|line| format!("  {line}")));
        }
        if !surprises.is_empty() && self.passes_with_extra_time(board, entrant, runs) {
            surprises.clear();
            self.warnings
                .push(format!("{} is as expected only with extra time", shown(&entrant.path)));
        }
        let first_failing_test = record.first_failing_test();
        let is_flawless = first_failing_test.is_none() && surprises.is_empty();
        if is_flawless && board.rules.best_score.is_some() && !record.has_the_best_score() {
            self.warnings.push(format!(
                "{} passes every test, but lacks the best score",
                shown(&entrant.path)
            ));
        }
        Row {
            verdict,
            surprises,
            first_failing_test,
            slowest: slowest(self.rows.len(), runs, |_| true),
            peak_bytes: runs.iter().flatten().map(|run| run.peak_bytes).max(),
            score: has_score.then_some(rounded(score)),
            group_scores: scored_groups.iter().copied().map(score_of).collect(),
            cells,
            ..Row::default()
        }
    }

    fn passes_with_extra_time(
        &self,
        board: &Board,
        entrant: &Entrant,
        runs: &[Option<&Run>],
    ) -> bool {
        let longer = times(self.timing.limit, board.rules.time.room_above);
        entrant.expectation.may_have_extra_time
            && Record::new(board, runs, longer).shortfalls(&entrant.expectation).is_empty()
    }
}

/// The named groups that have tests of their own.
fn scored_groups<'a>(board: &'a Board) -> Vec<&'a TestGroup> {
    let mut groups = board.root.all_groups();
    groups.retain(|group| {
        board.rules.is_scored && !group.name.is_empty() && group.own_tests().next().is_some()
    });
    groups
}

fn cell(record: &Record, test: usize, run: &Run) -> Cell {
    let (outcome, details) = match record.try_to_grade(test).map(|grade| grade.outcome) {
        Err(reason) => (Outcome::JuryFailed, vec![reason.into()]),
        Ok(Outcome::TimeLimit) if !run.was_cut_off => {
            (Outcome::TimeLimit, vec![format!("it took {:.2} s", run.time.as_secs_f64())])
        }
        Ok(outcome) => (outcome, run.details.clone()),
    };
    Cell {
        outcome,
        time: run.shown_time(),
        was_cut_off: run.was_cut_off,
        was_alone: run.was_alone,
        peak_bytes: run.peak_bytes,
        details,
    }
}

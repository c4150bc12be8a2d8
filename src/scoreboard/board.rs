//! What is to be judged: the tests, their groups, the rules, and the solutions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::expectation::Expectation;
use super::grading::TestGroup;
use super::schedule::Schedule;
use super::standings::Standings;
use super::time_limit::TimeRules;
use super::worth::Worth;
use crate::base::{Failure, shown};
use crate::exec::build::BuildError;
use crate::exec::{NamedFiles, Program};
use crate::files::{Fingerprint, len_of};
use crate::judge::Jury;

pub struct Board<'a> {
    /// A package may give its checker other flags for some tests, and so have several.
    pub juries: Vec<&'a Jury>,
    pub tests: Vec<BoardTest>,
    pub root: TestGroup,
    pub rules: Rules,
}

/// Its files are on disk, so that each run can open them for itself.
#[derive(Clone)]
pub struct BoardTest {
    /// Safe to print.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Its place among the board's juries.
    pub jury: usize,
    /// For the solution.
    pub arguments: Vec<String>,
    pub worth: Worth,
}

#[derive(Clone, Default)]
pub struct Rules {
    pub time: TimeRules,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub named_files: NamedFiles,
    pub is_scored: bool,
    /// `None` if it is unbounded, or nothing is scored.
    pub best_score: Option<f64>,
    /// As on a judge, only the exit code tells a crash, and not a thread that died.
    pub goes_by_exit_code: bool,
}

impl Rules {
    /// With no time limit, the suggested one is used.
    pub fn with_limits(
        limit: Option<Duration>,
        memory_limit: Option<u64>,
        named_files: NamedFiles,
    ) -> Self {
        Self {
            time: TimeRules { limit, ..TimeRules::default() },
            memory_limit,
            named_files,
            ..Self::default()
        }
    }
}

/// A solution, built if that could be done.
pub struct Entrant {
    /// What reports call it.
    pub path: PathBuf,
    pub program: Result<Program, BuildError>,
    pub expectation: Expectation,
}

impl Board<'_> {
    /// `runs` counts the runs so far, for a progress line.
    pub fn judge(&self, entrants: &[&Entrant], runs: &AtomicU64) -> Result<Standings, Failure> {
        let mut schedule = Schedule::new(self, entrants, self.first_of_each_kind()?, runs);
        let limit = schedule.run_all()?;
        Ok(Standings::new(self, entrants, &schedule.into_runs(), limit))
    }

    pub(super) fn threads(&self) -> usize {
        self.juries.first().map_or(1, |jury| jury.options.thread_count())
    }

    /// For each test, the first that is just like it. Subtasks often repeat each other's tests.
    fn first_of_each_kind(&self) -> Result<Vec<usize>, Failure> {
        let mut with_length: HashMap<u64, usize> = HashMap::new();
        for test in &self.tests {
            *with_length.entry(len_of(&test.input)).or_default() += 1;
        }
        let mut first_with_print = HashMap::new();
        let mut firsts = Vec::new();
        for (index, test) in self.tests.iter().enumerate() {
            if with_length.get(&len_of(&test.input)) == Some(&1) {
                firsts.push(index);
                continue;
            }
            let mut print = Fingerprint::default();
            for file in test.answer.iter().chain([&test.input]) {
                print.add_file(file).map_err(|error| Failure::reading(&shown(file), &error))?;
            }
            let kind = (print.short_name(), test.jury, &test.arguments);
            firsts.push(*first_with_print.entry(kind).or_insert(index));
        }
        Ok(firsts)
    }
}

//! Finding solutions, and what the names of their folders say of them.

use std::path::{Path, PathBuf};

use super::board::Entrant;
use super::expectation::{Demand, Expectation};
use super::run::Outcome;
use crate::base::{Failure, shown};
use crate::engine::unordered;
use crate::exec::build::{BuildSettings, Language, Source, effort, program_at};
use crate::files::{entries_of, runs_as_it_is};

/// Deeper than this, folders are most likely links that go round in a circle.
const MAX_DEPTH: usize = 8;
/// Files that lie among solutions, and are none.
const OTHER_ENDINGS: [&str; 17] = [
    "ans", "class", "desc", "format", "h", "hh", "hpp", "in", "json", "md", "o", "orig", "out",
    "pyc", "txt", "yaml", "yml",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolutionKind {
    Accepted,
    PartiallyAccepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RunTimeError,
    BruteForce,
    Rejected,
}

/// Each kind's folder as Kattis calls it, and then as others do.
const FOLDERS: [(SolutionKind, &[&str]); 8] = [
    (SolutionKind::Accepted, &["accepted", "ac", "correct"]),
    (SolutionKind::PartiallyAccepted, &["partially_accepted", "partial"]),
    (SolutionKind::WrongAnswer, &["wrong_answer", "wa", "wrong"]),
    (SolutionKind::TimeLimit, &["time_limit_exceeded", "time_limit", "tle"]),
    (SolutionKind::MemoryLimit, &["memory_limit_exceeded", "memory_limit", "mle"]),
    (
        SolutionKind::RunTimeError,
        &["run_time_error", "runtime_error", "run_time_exception", "rte", "re"],
    ),
    (SolutionKind::BruteForce, &["brute_force"]),
    (SolutionKind::Rejected, &["rejected"]),
];

impl SolutionKind {
    pub fn of_folder(folder: &Path) -> Option<Self> {
        let name = folder.file_name()?.to_str()?.to_ascii_lowercase().replace(['-', ' '], "_");
        FOLDERS.iter().find(|(_, names)| names.contains(&name.as_str())).map(|&(kind, _)| kind)
    }

    pub fn folder(self) -> &'static str {
        FOLDERS.iter().find(|(kind, _)| *kind == self).map_or("", |(_, names)| names[0])
    }

    /// In the words that verdicts have.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => Outcome::Accepted.name(),
            Self::PartiallyAccepted => "partially accepted",
            Self::WrongAnswer => Outcome::WrongAnswer.name(),
            Self::TimeLimit => Outcome::TimeLimit.name(),
            Self::MemoryLimit => Outcome::MemoryLimit.name(),
            Self::RunTimeError => Outcome::Crash.name(),
            Self::BruteForce => "brute force",
            Self::Rejected => "rejected",
        }
    }

    /// The ways in which such a solution fails.
    pub fn failures(self) -> &'static [Outcome] {
        match self {
            Self::Accepted => &[],
            Self::WrongAnswer => &[Outcome::WrongAnswer],
            Self::TimeLimit => &[Outcome::TimeLimit],
            Self::MemoryLimit => &[Outcome::MemoryLimit],
            Self::RunTimeError => &Outcome::RUN_TIME_ERRORS,
            Self::BruteForce => &[Outcome::TimeLimit, Outcome::MemoryLimit, Outcome::Crash],
            Self::PartiallyAccepted | Self::Rejected => &Outcome::FAILURES,
        }
    }

    /// What is expected of the solution's own verdict.
    pub fn expectation(self) -> Expectation {
        let mut expectation = Expectation::of_verdict(self.name(), self.failures());
        match self {
            Self::Accepted => Expectation::accepted(),
            Self::TimeLimit => expectation.being_slow(),
            Self::BruteForce => {
                Expectation::of_tests(self.name(), self.failures(), self.failures())
            }
            Self::PartiallyAccepted => {
                expectation.demands.push(Demand::SomePoints);
                expectation
            }
            _ => expectation,
        }
    }
}

#[derive(Clone)]
pub struct FoundSolution {
    /// A file, or a folder that holds one program.
    pub path: PathBuf,
    /// What its folder says, if anything.
    pub label: Option<SolutionKind>,
}

impl FoundSolution {
    /// One in no verdict's folder must be accepted.
    pub fn kind(&self) -> SolutionKind {
        self.label.unwrap_or(SolutionKind::Accepted)
    }
}

/// An accepted solution to take the right answers from. Python comes last, as it is the slowest.
pub fn model_among(solutions: &[FoundSolution]) -> Option<&Path> {
    let is_python =
        |path: &&Path| matches!(Language::of(path), Some(Language::Python2 | Language::Python3));
    let accepted =
        solutions.iter().filter(|solution| solution.label == Some(SolutionKind::Accepted));
    let paths = accepted.map(|solution| solution.path.as_path());
    paths.filter(|path| runs_as_it_is(path) || Source::at(path).is_ok()).min_by_key(is_python)
}

/// The files named, and the solutions in the folders named.
pub fn find_solutions(paths: &[PathBuf]) -> Result<Vec<FoundSolution>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        path.metadata().map_err(|error| Failure::reading(&shown(path), &error))?;
        let before = found.len();
        search(path, 0, &mut found)?;
        if found.len() == before {
            return Err(Failure::usage(format!("{} holds no solution", shown(path))));
        }
    }
    let mut seen = std::collections::HashSet::new();
    found.retain(|solution| seen.insert(std::path::absolute(&solution.path).ok()));
    Ok(found)
}

fn search(path: &Path, depth: usize, found: &mut Vec<FoundSolution>) -> Result<(), Failure> {
    let whole_path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let kind = whole_path.parent().and_then(SolutionKind::of_folder);
    let is_one_program = kind.is_some() && SolutionKind::of_folder(&whole_path).is_none();
    if path.is_dir() && !is_one_program {
        if depth == MAX_DEPTH {
            return Err(Failure::usage(format!("{} is too many folders deep", shown(path))));
        }
        let entries = entries_of(path).map_err(|error| Failure::reading(&shown(path), &error))?;
        for entry in entries.iter().filter(|entry| may_be_a_program(entry)) {
            search(entry, depth + 1, found)?;
        }
    } else {
        found.push(FoundSolution { path: path.into(), label: kind });
    }
    Ok(())
}

/// One in an unknown language is kept, so that it is reported as not run.
pub fn may_be_a_program(path: &Path) -> bool {
    let ending = path.extension().map(|ending| ending.to_ascii_lowercase());
    path.is_dir()
        || runs_as_it_is(path)
        || ending.is_some_and(|ending| OTHER_ENDINGS.iter().all(|other| ending != *other))
}

/// Builds them on every core.
pub fn enter_all(
    solutions: &[FoundSolution],
    memory_limit: Option<u64>,
    threads: usize,
) -> Vec<Entrant> {
    let settings = BuildSettings { memory_limit, ..BuildSettings::default() };
    unordered::map_longest_first(
        threads,
        solutions,
        |solution| effort(&solution.path),
        |solution| Entrant {
            path: solution.path.clone(),
            program: program_at(&solution.path, &settings),
            expectation: solution.kind().expectation(),
        },
    )
}

//! Verifying a package: building its programs, and holding its data and submissions to them.

mod data;
mod juries;
mod programs;
mod workshop;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

pub use super::read::Findings;
use super::read::{Package, PackageFolder};
use crate::Options;
use crate::base::{Cause, Failure, counted};
use crate::exec::build::BuildError;
use crate::os::temporary::TemporaryPath;
use crate::scoreboard::{Board, BoardTest, Entrant, Outcome, Standings};
use data::DataCheck;
use juries::Juries;
use programs::Programs;
use workshop::Workshop;

pub struct Verifier<'a> {
    options: &'a Options,
    /// In place of the package's own.
    time_limit: Option<Duration>,
    stage: Mutex<&'static str>,
    runs: AtomicU64,
}

#[derive(Default)]
pub struct Verification {
    /// Such as `Kattis, format legacy`. `None` if the package could not be read.
    pub kind: Option<String>,
    /// Such as `33 tests` and `a checker`.
    pub parts: Vec<String>,
    /// How many programs were not in the cache.
    pub compiled: u64,
    pub findings: Findings,
    pub standings: Option<Standings>,
}

impl Verification {
    pub fn has_faults(&self) -> bool {
        let mut rows = self.standings.iter().flat_map(|standings| &standings.rows);
        !self.findings.faults.is_empty()
            || rows.any(|row| !row.is_as_expected() && row.verdict != Outcome::NotRun)
    }

    pub fn is_complete(&self) -> bool {
        let mut rows = self.standings.iter().flat_map(|standings| &standings.rows);
        self.findings.unchecked.is_empty() && rows.all(|row| row.verdict != Outcome::NotRun)
    }
}

impl<'a> Verifier<'a> {
    pub fn new(options: &'a Options, time_limit: Option<Duration>) -> Self {
        Self {
            options,
            time_limit,
            stage: Mutex::new("reading the package"),
            runs: AtomicU64::new(0),
        }
    }

    /// For a progress line.
    pub fn status(&self) -> String {
        match self.runs.load(Ordering::Relaxed) {
            0 => (*self.stage.lock()).into(),
            runs => format!("{}: {}", self.stage.lock(), counted(runs, "run")),
        }
    }

    pub fn verify(&self, path: &Path) -> Result<Verification, Failure> {
        let scratch = TemporaryPath::folder().map_err(Failure::of_temporary_file)?;
        let read =
            PackageFolder::open(path).and_then(|folder| Ok((folder.read(scratch.path())?, folder)));
        match read {
            Ok((package, _folder)) => self.verify_package(&package, scratch.path()),
            Err(failure) if failure.cause == Cause::WrongData => {
                let findings = Findings { faults: vec![failure.message], ..Findings::default() };
                Ok(Verification { findings, ..Verification::default() })
            }
            Err(failure) => Err(failure),
        }
    }

    fn verify_package(&self, package: &Package, scratch: &Path) -> Result<Verification, Failure> {
        let mut findings = package.findings.clone();
        *self.stage.lock() = "building the programs";
        let workshop = Workshop::new(package, scratch);
        let threads = self.options.thread_count();
        let mut programs = Programs::build(package, &workshop, threads, &mut findings)?;
        let juries = Juries::new(
            package,
            programs.checker.take(),
            programs.interactor.take(),
            self.options,
            &mut findings,
        );

        *self.stage.lock() = "checking the data";
        let check = DataCheck {
            package,
            input_validators: &programs.input_validators,
            answer_validators: &programs.answer_validators,
            juries: juries.as_ref().ok(),
            threads,
        };
        findings.append(check.run());

        *self.stage.lock() = "judging the submissions";
        self.hold_back_without_a_limit(package, &mut programs.entrants);
        let mut standings = None;
        match &juries {
            Ok(juries) => {
                standings = Some(
                    self.board(package, juries)
                        .judge(&Vec::from_iter(&programs.entrants), &self.runs)?,
                )
            }
            Err(obstacle) => {
                let submissions = counted(programs.entrants.len() as u64, "submission");
                findings.unchecked.push(format!("{submissions}: {obstacle}"));
            }
        }
        if let Some(standings) = &mut standings {
            findings.warnings.append(&mut standings.warnings);
            standings.lines_mut().for_each(|line| workshop.drop_own_paths(line));
        }
        findings.faults.iter_mut().for_each(|fault| workshop.drop_own_paths(fault));
        Ok(Verification {
            kind: Some(package.kind.clone()),
            parts: parts_of(package),
            compiled: workshop.compiled(),
            findings,
            standings,
        })
    }

    /// Under a limit that is only a guess, verdicts would be too.
    fn hold_back_without_a_limit(&self, package: &Package, entrants: &mut [Entrant]) {
        let can_set_it =
            |entrant: &Entrant| entrant.program.is_ok() && !entrant.expectation.quick_on.is_empty();
        if self.time_limit.or(package.rules.time.limit).is_some() || entrants.iter().any(can_set_it)
        {
            return;
        }
        for entrant in entrants.iter_mut().filter(|entrant| entrant.program.is_ok()) {
            let reason =
                "no accepted submission could be run to set the time limit: give --time-limit";
            entrant.program = Err(BuildError::Unavailable(reason.into()));
        }
    }

    fn board<'j>(&self, package: &Package, juries: &'j Juries) -> Board<'j> {
        let tests = package.tests.iter().map(|test| BoardTest {
            name: test.name.clone(),
            input: test.input.clone(),
            answer: Some(test.answer.clone()),
            jury: juries.place_of(test),
            arguments: test.arguments.clone(),
            worth: test.worth,
        });
        let mut rules = package.rules.clone();
        rules.time.limit = self.time_limit.or(rules.time.limit);
        Board { juries: juries.all(), tests: tests.collect(), root: package.groups.clone(), rules }
    }
}

fn parts_of(package: &Package) -> Vec<String> {
    let mut parts = vec![
        counted(package.tests.len() as u64, "test"),
        counted(package.input_validators.len() as u64, "input validator"),
    ];
    parts.extend(package.checker.as_ref().map(|_| "a checker".into()));
    parts.extend(package.interactor.as_ref().map(|_| "an interactor".into()));
    parts
}

//! Verifying a package: building its programs, and holding its data and submissions to them.

mod data;
mod juries;
mod workshop;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

pub use super::read::Findings;
use super::read::{Package, PackageFolder, PackageProgram};
use crate::Options;
use crate::base::{Cause, Failure, counted, shown};
use crate::engine::unordered;
use crate::exec::Program;
use crate::exec::build::{BuildError, effort};
use crate::os::temporary::TemporaryPath;
use crate::scoreboard::{Board, BoardTest, Entrant, Outcome, Standings};
use data::{DataCheck, NamedProgram};
use juries::Juries;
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
        let mut programs = self.build_all(package, &workshop, &mut findings)?;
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
            threads: self.options.thread_count(),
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

    fn build_all(
        &self,
        package: &Package,
        workshop: &Workshop,
        findings: &mut Findings,
    ) -> Result<Programs, Failure> {
        let submissions = package.submissions.iter().map(|submission| &submission.program);
        let sources: Vec<&PackageProgram> = (package.checker.iter().chain(&package.interactor))
            .chain(&package.input_validators)
            .chain(&package.answer_validators)
            .chain(submissions)
            .collect();
        let effort = |source: &&PackageProgram| effort(&package.root.join(&source.path));
        let threads = self.options.thread_count();
        let mut results = unordered::map_longest_first(threads, &sources, effort, |source| {
            workshop.build(source)
        })
        .into_iter();
        let mut next_ones = |sources: &[PackageProgram]| {
            let mut built = Vec::new();
            for (source, result) in sources.iter().zip(results.by_ref()) {
                match result {
                    Ok(program) => built.push(NamedProgram { source: source.clone(), program }),
                    Err(BuildError::Unavailable(reason)) => {
                        findings.unchecked.push(format!("{}: {reason}", shown(&source.path)))
                    }
                    Err(BuildError::Failed(failure)) if failure.cause != Cause::WrongData => {
                        return Err(failure);
                    }
                    Err(error) => findings.faults.push(error.about(&source.path).message),
                }
            }
            Ok(built)
        };
        let checker = next_ones(package.checker.as_slice())?.pop().map(|named| named.program);
        let interactor = next_ones(package.interactor.as_slice())?.pop().map(|named| named.program);
        let input_validators = next_ones(&package.input_validators)?;
        let answer_validators = next_ones(&package.answer_validators)?;
        let entrants =
            package.submissions.iter().zip(results).map(|(submission, program)| Entrant {
                path: submission.program.path.clone(),
                program,
                expectation: submission.expectation.clone(),
            });
        Ok(Programs {
            checker,
            interactor,
            input_validators,
            answer_validators,
            entrants: entrants.collect(),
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

/// Those that could be built, and all the submissions.
struct Programs {
    checker: Option<Program>,
    interactor: Option<Program>,
    input_validators: Vec<NamedProgram>,
    answer_validators: Vec<NamedProgram>,
    entrants: Vec<Entrant>,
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

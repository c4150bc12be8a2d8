//! The user's solutions in a package. The package itself judges them, and each is filed by what it gets.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::contents::PackageFormat;
use crate::Options;
use crate::base::{Failure, shown};
use crate::dataset::Warn;
use crate::engine::unordered;
use crate::exec::build::effort;
use crate::files::{is_program_at, name_for_judges};
use crate::package::verify::Verifier;
use crate::scoreboard::{FoundSolution, Outcome, Row, SolutionKind, Standings};

pub struct Submissions {
    list: Vec<Submission>,
    format: PackageFormat,
}

struct Submission {
    given: PathBuf,
    kind: SolutionKind,
    bundle: Bundle,
    /// Of its file, or of the folder that holds its files.
    name: String,
}

impl Submissions {
    /// No solution gets the name `taken`.
    pub fn new(
        solutions: &[FoundSolution],
        format: PackageFormat,
        taken: &str,
        threads: usize,
    ) -> Result<Self, Failure> {
        let mut names = HashSet::from([taken.to_owned()]);
        let mut list = Vec::new();
        let length = |solution: &FoundSolution| effort(&solution.path);
        let bundles = unordered::map_longest_first(threads, solutions, length, |solution| {
            Bundle::of(&solution.path)
        });
        for (number, (solution, bundle)) in (1..).zip(solutions.iter().zip(bundles)) {
            let (given, bundle) = (solution.path.clone(), bundle?);
            if is_program_at(&given) && bundle.language.is_none() {
                return Err(Failure::usage(format!(
                    "{} is no source, and judges take nothing else",
                    shown(&given)
                )));
            }
            let name = claim_name(&given, &bundle, number, &mut names);
            list.push(Submission { given, kind: solution.kind(), bundle, name });
        }
        Ok(Self { list, format })
    }

    /// Until they have been judged, the flawed ones are only known to be rejected.
    pub fn write(&self, root: &Path) -> io::Result<()> {
        for submission in &self.list {
            let path = root.join(submission.first_place());
            let is_one_file = submission.bundle.main_file == Path::new(&submission.name);
            submission.bundle.write(if is_one_file {
                path.parent().unwrap_or(root)
            } else {
                &path
            })?;
        }
        Ok(())
    }

    /// Fails unless the package would pass `verify`.
    pub fn verify_and_file(
        &self,
        root: &Path,
        options: &Options,
        warn: &Warn,
    ) -> Result<(), Failure> {
        let verification = Verifier::new(options, None).verify(root)?;
        if let Some(fault) = verification.findings.faults.first() {
            return Err(Failure::wrong_data(format!(
                "the package would not pass `verify`: {fault}"
            )));
        }
        verification
            .findings
            .unchecked
            .iter()
            .for_each(|part| warn(&format!("not checked: {part}")));
        for submission in &self.list {
            let place = submission.first_place();
            let standings = verification.standings.as_ref();
            let judged = standings.and_then(|standings| {
                Some((standings, standings.rows.iter().find(|row| row.path == place)?))
            });
            let kind = match judged {
                Some((_, row)) if row.verdict == Outcome::NotRun => {
                    warn(&format!(
                        "{} was not run: {}",
                        shown(&submission.given),
                        row.surprises.join(" ")
                    ));
                    self.nearest_folder(submission.kind)
                }
                Some((standings, row)) => self.folder_for(submission, row, standings, warn)?,
                None => self.nearest_folder(submission.kind),
            };
            let folder = root.join("submissions").join(kind.folder());
            let moved = fs::create_dir_all(&folder)
                .and_then(|()| fs::rename(root.join(place), folder.join(&submission.name)));
            moved.map_err(|error| Failure::writing(&shown(&folder), &error))?;
        }
        // This fails if something stays there.
        let _ = fs::remove_dir(root.join("submissions").join(SolutionKind::Rejected.folder()));
        Ok(())
    }

    fn folder_for(
        &self,
        submission: &Submission,
        row: &Row,
        standings: &Standings,
        warn: &Warn,
    ) -> Result<SolutionKind, Failure> {
        let name = shown(&submission.given);
        let mut failures: Vec<Outcome> =
            row.outcomes().filter(|&outcome| outcome != Outcome::Accepted).collect();
        failures.sort();
        failures.dedup();
        let is_broken = matches!(row.verdict, Outcome::CompileError | Outcome::JuryFailed);
        if is_broken || submission.kind == SolutionKind::Accepted && !row.is_as_expected() {
            return Err(Failure::wrong_data(format!(
                "{name} is not as expected: {}",
                row.surprises.join("\n")
            )));
        } else if submission.kind == SolutionKind::Accepted {
            return Ok(SolutionKind::Accepted);
        } else if failures.is_empty() {
            return Err(Failure::wrong_data(format!(
                "{name} should fail, but passes every test within {} s\n\
                 hint: `gen --suite DIR --solutions PATH` hunts for an input that catches it; then give --data DIR",
                standings.timing.limit.as_secs_f64()
            )));
        } else if !failures.iter().any(|failure| submission.kind.failures().contains(failure)) {
            warn(&format!(
                "{name} was expected to get {}, but gets {}",
                submission.kind.name(),
                failures[0].name()
            ));
        }
        let kinds =
            [SolutionKind::WrongAnswer, SolutionKind::TimeLimit, SolutionKind::RunTimeError];
        let kind_of = |outcomes: &[Outcome]| {
            kinds
                .into_iter()
                .find(|kind| outcomes.iter().all(|outcome| kind.failures().contains(outcome)))
        };
        if self.format == PackageFormat::Kattis {
            return Ok(kind_of(&[row.verdict]).unwrap_or(SolutionKind::PartiallyAccepted));
        }
        // In this format, a solution that may not time out helps to set the limit.
        let timing = &standings.timing;
        let is_quick = row
            .slowest
            .is_none_or(|bound| bound.time.mul_f64(timing.rules.room_below) <= timing.limit);
        Ok(kind_of(&failures)
            .filter(|&kind| is_quick || kind == SolutionKind::TimeLimit)
            .unwrap_or(SolutionKind::Rejected))
    }

    /// The format's folder for a solution that could not be judged.
    fn nearest_folder(&self, kind: SolutionKind) -> SolutionKind {
        match (kind, self.format) {
            (SolutionKind::MemoryLimit, _) => SolutionKind::RunTimeError,
            (SolutionKind::PartiallyAccepted, PackageFormat::Icpc) => SolutionKind::Rejected,
            (SolutionKind::BruteForce, PackageFormat::Kattis) => SolutionKind::TimeLimit,
            (SolutionKind::Rejected, PackageFormat::Kattis) => SolutionKind::WrongAnswer,
            _ => kind,
        }
    }
}

impl Submission {
    fn first_place(&self) -> PathBuf {
        let kind =
            if self.kind == SolutionKind::Accepted { self.kind } else { SolutionKind::Rejected };
        Path::new("submissions").join(kind.folder()).join(&self.name)
    }
}

/// A name for the solution's file or folder. `number` is added to one that is `taken`.
fn claim_name(given: &Path, bundle: &Bundle, number: usize, taken: &mut HashSet<String>) -> String {
    let mut stem = name_for_judges(given);
    let ending = given.extension().unwrap_or_default().to_string_lossy();
    let is_one_file = bundle.files.len() == 1 && given.is_file();
    loop {
        // A Java file cannot be renamed, so it gets a folder if its name will not do.
        let file_name = format!("{stem}.{ending}");
        let keeps_file_name = is_one_file && bundle.main_file == Path::new(&file_name);
        let name = if keeps_file_name { file_name.clone() } else { format!("{stem}-{ending}") };
        let name = name.trim_end_matches('-');
        // Some file systems ignore letter case.
        let claims = [&file_name, name].map(str::to_ascii_lowercase);
        if !claims.iter().any(|claim| taken.contains(claim)) {
            taken.extend(claims);
            return name.into();
        }
        stem += &format!("-{number}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::write_file;

    #[test]
    fn a_file_that_gets_a_folder_shares_it_with_no_other_solution() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("a.py", "import b\n"), ("b.py", ""), ("a-py/main.py", "")] {
            write_file(&folder.path().join(name), text).unwrap();
        }
        let solutions = ["a.py", "a-py"]
            .map(|name| FoundSolution { path: folder.path().join(name), label: None });
        let submissions = Submissions::new(&solutions, PackageFormat::Kattis, "", 1).unwrap();
        let names = Vec::from_iter(submissions.list.iter().map(|submission| &submission.name));
        assert_eq!(names, ["a-py", "a-py-2"]);
    }
}

//! All of a package's programs, built on every core.

use super::workshop::Workshop;
use crate::base::{Cause, Failure, shown};
use crate::engine::unordered;
use crate::exec::Program;
use crate::exec::build::{BuildError, effort};
use crate::package::read::{Findings, Package, PackageProgram};
use crate::scoreboard::Entrant;

/// Those that could be built, and all the submissions.
pub struct Programs {
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    pub input_validators: Vec<NamedProgram>,
    pub answer_validators: Vec<NamedProgram>,
    pub entrants: Vec<Entrant>,
}

pub struct NamedProgram {
    pub source: PackageProgram,
    pub program: Program,
}

impl Programs {
    pub fn build(
        package: &Package,
        workshop: &Workshop,
        threads: usize,
        findings: &mut Findings,
    ) -> Result<Self, Failure> {
        let submissions = package.submissions.iter().map(|submission| &submission.program);
        let sources: Vec<&PackageProgram> = (package.checker.iter().chain(&package.interactor))
            .chain(&package.input_validators)
            .chain(&package.answer_validators)
            .chain(submissions)
            .collect();
        let effort = |source: &&PackageProgram| effort(&package.root.join(&source.path));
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
        Ok(Self {
            checker,
            interactor,
            input_validators,
            answer_validators,
            entrants: entrants.collect(),
        })
    }
}

//! A package's juries: one for each set of flags that its tests give the checker.

use std::time::Duration;

use super::Findings;
use crate::Options;
use crate::cases::AnyProblem;
use crate::exec::Program;
use crate::judge::Jury;
use crate::judge::checker::{Checker, jury_time_limit};
use crate::judge::compare::{TokenComparison, with_kattis_flags};
use crate::package::read::{Package, PackageTest};

/// Stands for a time limit that is yet to be found.
const USUAL_LIMIT: Duration = Duration::from_secs(10);

pub struct Juries(Vec<(Vec<String>, Jury)>);

impl Juries {
    /// The error says why no output can be judged.
    pub fn new(
        package: &Package,
        checker: Option<Program>,
        interactor: Option<Program>,
        options: &Options,
        findings: &mut Findings,
    ) -> Result<Self, String> {
        if let Some(obstacle) = &package.obstacle {
            return Err(obstacle.clone());
        } else if package.tests.is_empty() {
            return Err("there is no test to run".into());
        } else if checker.is_some() != package.checker.is_some() {
            return Err("the checker could not be built".into());
        } else if interactor.is_some() != package.interactor.is_some() {
            return Err("the interactor could not be built".into());
        }
        // An interactor's time includes all that it waits for the submission.
        let time_limit = match package.validation_time.filter(|_| interactor.is_none()) {
            Some(limit) => limit,
            None => jury_time_limit(package.rules.time.limit.unwrap_or(USUAL_LIMIT)),
        };
        let mut juries: Vec<(Vec<String>, Jury)> = Vec::new();
        for test in package.tests.iter().chain(package.probes.iter().map(|probe| &probe.test)) {
            let flags = &test.checker_flags;
            if juries.iter().any(|(known, _)| known == flags) {
                continue;
            }
            let with_flags = |program: &Program| Checker {
                program: program.clone(),
                protocol: package.protocol,
                time_limit,
                flags: flags.clone(),
            };
            let mut jury = Jury::new(AnyProblem::Tokens, options.clone());
            jury.checker = checker.as_ref().map(with_flags);
            jury.interactor = interactor.as_ref().map(with_flags);
            if !jury.can_judge_any_output() {
                jury.comparison =
                    with_kattis_flags(TokenComparison::default(), flags).map_err(|failure| {
                        findings.faults.push(format!(
                            "in the output validator's flags for {}, {}",
                            test.name, failure.message
                        ));
                        "it is not known how outputs are to be compared"
                    })?;
            }
            juries.push((flags.clone(), jury));
        }
        Ok(Self(juries))
    }

    pub fn all(&self) -> Vec<&Jury> {
        self.0.iter().map(|(_, jury)| jury).collect()
    }

    pub fn place_of(&self, test: &PackageTest) -> usize {
        let place = self.0.iter().position(|(flags, _)| *flags == test.checker_flags);
        place.expect("a jury for each test's flags")
    }

    pub fn of(&self, test: &PackageTest) -> &Jury {
        &self.0[self.place_of(test)].1
    }
}

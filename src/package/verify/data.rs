//! Holding a package's inputs to its validators, and its answers to its checker.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::Findings;
use super::juries::Juries;
use super::programs::NamedProgram;
use super::workshop::is_checktestdata;
use crate::base::{Failure, counted, shown};
use crate::cases::Stored;
use crate::engine::unordered;
use crate::exec::Running;
use crate::files::len_of;
use crate::judge::checker::Protocol;
use crate::judge::validator::{Origin, Validator, ValidatorProtocol};
use crate::judge::{Test, TrialError};
use crate::package::read::{Package, PackageTest, Probe, ProbeKind};

/// One mistake in a validator can give a fault for every test.
const SHOWN_FAULTS: usize = 10;

pub struct DataCheck<'a> {
    pub package: &'a Package,
    /// Those that could be built.
    pub input_validators: &'a [NamedProgram],
    pub answer_validators: &'a [NamedProgram],
    pub juries: Option<&'a Juries>,
    pub threads: usize,
}

/// What some program has against a file, if anything.
type Objection = Result<Option<String>, Failure>;

impl DataCheck<'_> {
    pub fn run(&self) -> Findings {
        let mut findings = Findings::default();
        // Groups often link to each other's tests.
        let mut seen = HashSet::new();
        let mut tests: Vec<&PackageTest> = self.package.tests.iter().collect();
        tests.retain(|test| {
            let files = [&test.input, &test.answer]
                .map(|file| file.canonicalize().unwrap_or_else(|_| file.clone()));
            seen.insert((files, &test.validator_arguments, &test.checker_flags, &test.arguments))
        });

        self.run_step(&mut findings, |_| self.objections(&tests, |test| self.to_input(test)));
        self.run_step(&mut findings, |_| {
            self.objections(&tests, |test| self.to_form_of_answer(test))
        });
        self.run_step(&mut findings, |findings| self.hold_answers_to_the_checker(&tests, findings));
        self.run_step(&mut findings, |findings| self.run_probes(findings));
        findings
    }

    /// A step gives its faults. It ends early if a program hangs or cannot start, which is a fault too.
    fn run_step(
        &self,
        findings: &mut Findings,
        step: impl FnOnce(&mut Findings) -> Result<Vec<String>, Failure>,
    ) {
        let faults = step(findings).unwrap_or_else(|failure| vec![failure.message]);
        findings.faults.extend(shortened(faults));
    }

    /// Each starts with its test's name.
    fn objections<Item: Borrow<PackageTest> + Sync>(
        &self,
        items: &[&Item],
        object: impl Fn(&Item) -> Objection + Sync,
    ) -> Result<Vec<String>, Failure> {
        let has_failed = AtomicBool::new(false);
        let named = |item: &&Item| {
            let name = &(*item).borrow().name;
            if has_failed.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let objection = object(item).map_err(|failure| {
                has_failed.store(true, Ordering::Relaxed);
                Failure::new(failure.cause, format!("{name}: {}", failure.message))
            });
            Ok(objection?.map(|reason| format!("{name}: {reason}")))
        };
        let length = |item: &&Item| len_of(&(*item).borrow().input);
        let objections = unordered::map_longest_first(self.threads, items, length, named);
        objections.into_iter().filter_map(Result::transpose).collect()
    }

    fn to_input(&self, test: &PackageTest) -> Objection {
        for validator in self.input_validators {
            let arguments =
                [test.validator_arguments.of(&validator.source), &test.arguments].concat();
            if let Some(reason) = self.ask(validator, arguments, &test.input)? {
                return Ok(Some(format!("{} rejects it: {reason}", shown(&validator.source.path))));
            }
        }
        Ok(None)
    }

    fn to_form_of_answer(&self, test: &PackageTest) -> Objection {
        for validator in self.answer_validators {
            let arguments =
                [vec![test.input.to_string_lossy().into()], test.checker_flags.clone()].concat();
            if let Some(reason) = self.ask(validator, arguments, &test.answer)? {
                return Ok(Some(format!(
                    "{} rejects its answer: {reason}",
                    shown(&validator.source.path)
                )));
            }
        }
        Ok(None)
    }

    fn ask(&self, validator: &NamedProgram, arguments: Vec<String>, file: &Path) -> Objection {
        let (program, protocol) = match self.package.protocol {
            _ if is_checktestdata(&validator.source) => {
                (validator.program.clone(), ValidatorProtocol::Testlib)
            }
            Protocol::Kattis => {
                (validator.program.with_arguments(arguments), ValidatorProtocol::Kattis)
            }
            _ => (validator.program.with_arguments(arguments), ValidatorProtocol::Testlib),
        };
        let text = Stored::at(file)?;
        let objection =
            Validator::new(program, protocol).objection(&text, Origin::Given, &Running::default());
        objection.map_err(|error| {
            let mut failure = Failure::from(error);
            failure.message = format!("{}: {}", shown(&validator.source.path), failure.message);
            failure
        })
    }

    /// A checker may want answers that are no outputs, and then refuses most. A few odd ones are faults.
    fn hold_answers_to_the_checker(
        &self,
        tests: &[&PackageTest],
        findings: &mut Findings,
    ) -> Result<Vec<String>, Failure> {
        if self.package.checker.is_none() || self.package.interactor.is_some() {
            return Ok(Vec::new());
        }
        let to_answer = |test: &PackageTest| match &test.right_output {
            Some(output) => Ok(self
                .to_output(test, output)?
                .map(|reason| format!("as an output, its answer fails: {reason}"))),
            None => Ok(None),
        };
        let (strict, others): (Vec<&PackageTest>, Vec<_>) =
            tests.iter().partition(|test| test.answer_must_pass);
        let mut faults = self.objections(&strict, to_answer)?;
        let refused = self.objections(&others, to_answer)?;
        if refused.len() > 1 && 2 * refused.len() >= others.len() {
            findings.warnings.push(format!(
                "the checker refuses {} of {} as outputs, which is right only if they hold something else",
                refused.len(),
                counted(others.len() as u64, "secret answer")
            ));
        } else {
            faults.extend(refused);
        }
        Ok(faults)
    }

    /// A checker may well crash on an answer that is no output, but it must not hang.
    fn to_output(&self, test: &PackageTest, output: &Path) -> Objection {
        let checker = self.juries.and_then(|juries| juries.of(test).checker.as_ref());
        let start = Instant::now();
        let has_hung = || checker.is_some_and(|checker| start.elapsed() >= checker.time_limit);
        match self.rule_on(test, output) {
            Err(TrialError::Jury(failure)) if !has_hung() => Ok(Some(failure.message)),
            ruled => Ok(ruled?),
        }
    }

    fn rule_on(&self, test: &PackageTest, output: &Path) -> Result<Option<String>, TrialError> {
        let Some(juries) = self.juries else { return Ok(None) };
        let files =
            Test { input: Stored::at(&test.input)?, answer: Some(Stored::at(&test.answer)?) };
        juries.of(test).objection_to_output(files, Stored::at(output)?)
    }

    fn run_probes(&self, findings: &mut Findings) -> Result<Vec<String>, Failure> {
        let has_all_validators = self.input_validators.len() == self.package.input_validators.len();
        let can_run = |probe: &&Probe| match probe.kind {
            ProbeKind::Input => has_all_validators,
            ProbeKind::Output(_) => self.juries.is_some() && self.package.interactor.is_none(),
        };
        let (probes, others): (Vec<&Probe>, Vec<&Probe>) =
            self.package.probes.iter().partition(can_run);
        if let Some(first) = others.first() {
            let count = counted(others.len() as u64, "test");
            findings
                .unchecked
                .push(format!("{count} of the validators, from {} on", first.test.name));
        }
        self.objections(&probes, |probe| self.fault_in(probe))
    }

    fn fault_in(&self, Probe { test, kind, must_pass }: &Probe) -> Objection {
        let objection = match kind {
            ProbeKind::Input => self.to_input(test)?,
            ProbeKind::Output(output) => self.rule_on(test, output)?,
        };
        Ok(match (objection, must_pass) {
            (Some(reason), true) => Some(format!("it must pass, but does not: {reason}")),
            (None, false) => Some("it must be rejected, but passes".into()),
            _ => None,
        })
    }
}

impl Borrow<PackageTest> for Probe {
    fn borrow(&self) -> &PackageTest {
        &self.test
    }
}

fn shortened(mut faults: Vec<String>) -> Vec<String> {
    if faults.len() > SHOWN_FAULTS {
        let more = counted(faults.drain(SHOWN_FAULTS..).count() as u64, "more test");
        faults.push(format!("the same goes for {more}"));
    }
    faults
}

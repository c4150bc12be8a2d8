//! Adding to a suite the inputs that catch the flawed solutions which it lets through.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::{NamedInput, SuiteMaker, data_file};
use crate::base::{Failure, shown};
use crate::cases::Stored;
use crate::dataset::Answerer;
use crate::dataset::manifest::sha256_of_text;
use crate::exec::build::BuildError;
use crate::exec::{Executable, StderrUse};
use crate::files::{Entry, name_for_judges, would_replace};
use crate::judge::validator::Validator;
use crate::judge::{InputChoice, Judge, Jury, Solution, StressPlan, reference_runner, stress};
use crate::os::interrupt::was_interrupted;
use crate::profile::solvers::worst::find_worst;
use crate::scoreboard::{
    Entrant, Expectation, FoundSolution, Outcome, Rules, SolutionKind, Standings, TestsOnDisk,
    enter_all,
};

pub struct Hunt<'a> {
    pub maker: &'a SuiteMaker<'a>,
    pub answerer: &'a Answerer<'a>,
    pub solutions: &'a [FoundSolution],
    pub rules: Rules,
    /// For each search.
    pub time: Duration,
    /// Is told what is going on.
    pub status: &'a (dyn Fn(String) + Sync),
}

/// What became of one flawed solution.
pub struct Catch {
    pub solution: PathBuf,
    /// The verdict and the input that gives it. `None` if the solution survives.
    pub caught: Option<(Outcome, String)>,
    /// Whether the suite lacked that input.
    pub needed_a_hunt: bool,
}

/// With the way in which it is expected to fail.
type Flawed = (Entrant, SolutionKind);

#[derive(Clone, Copy)]
enum Search {
    Stress,
    WorstCase,
}

impl Hunt<'_> {
    pub fn run(mut self, inputs: &mut Vec<NamedInput>) -> Result<Vec<Catch>, Failure> {
        (self.status)("running the solutions on the suite".into());
        let (right, flawed) = self.build_solutions()?;
        let standings = self.judge(
            inputs,
            &right,
            &flawed.iter().map(|(entrant, _)| entrant).collect::<Vec<_>>(),
        )?;
        self.rules.time.limit = Some(standings.timing.limit);
        let drawn = inputs.len();
        let mut catches = Vec::new();
        for (index, (entrant, kind)) in flawed.iter().enumerate() {
            let mut caught = failure_in(&standings, right.len() + index);
            let needed_a_hunt = caught.is_none();
            // What was added for an earlier solution may catch this one too.
            if caught.is_none() && inputs.len() > drawn {
                caught = failure_in(&self.judge(&inputs[drawn..], &[], &[entrant])?, 0);
            }
            for &search in searches_for(*kind) {
                if caught.is_none() {
                    (self.status)(format!("hunting for {}", shown(&entrant.path)));
                    caught = self.hunt(search, entrant, &right, inputs)?;
                }
            }
            catches.push(Catch { solution: entrant.path.clone(), caught, needed_a_hunt });
        }
        Ok(catches)
    }

    /// The right ones, and the flawed ones. One in no verdict's folder is taken for flawed.
    fn build_solutions(&self) -> Result<(Vec<Entrant>, Vec<Flawed>), Failure> {
        let reference = self.answerer.jury.reference_program();
        let is_reference =
            |path: &Path| reference.is_some_and(|program| would_replace(path, program.paths()));
        let (mut right, mut flawed) = (Vec::new(), Vec::new());
        let entrants =
            enter_all(self.solutions, self.rules.memory_limit, self.maker.options.thread_count());
        for (solution, entrant) in self.solutions.iter().zip(entrants) {
            match (entrant.program, solution.label) {
                (Err(BuildError::Unavailable(reason)), _) => {
                    (self.maker.warn)(&format!("{} was not run: {reason}", shown(&solution.path)));
                }
                (Err(error), _) => return Err(error.about(&solution.path)),
                (program, Some(SolutionKind::Accepted)) => {
                    right.push(Entrant { program, ..entrant })
                }
                (program, None) if is_reference(&solution.path) => {
                    right.push(Entrant { program, ..entrant })
                }
                (program, label) => {
                    let expectation = Expectation::of_verdict("", &Outcome::FAILURES);
                    flawed.push((
                        Entrant { program, expectation, ..entrant },
                        label.unwrap_or(SolutionKind::Rejected),
                    ));
                }
            }
        }
        // Something must set the time limit.
        if let Some(program) =
            reference.filter(|_| right.is_empty() && self.rules.time.limit.is_none())
        {
            let path = "the reference".into();
            right.push(Entrant {
                path,
                program: Ok(program.clone()),
                expectation: Expectation::accepted(),
            });
        }
        Ok((right, flawed))
    }

    /// Warns of each right solution that fails. Those have the first rows.
    fn judge(
        &self,
        inputs: &[NamedInput],
        right: &[Entrant],
        flawed: &[&Entrant],
    ) -> Result<Standings, Failure> {
        let entry = |input: &NamedInput| Entry {
            input: input.file.clone(),
            answer: input.answer.clone(),
            answer_path: PathBuf::new(),
        };
        let jury = self.jury();
        let tests = TestsOnDisk::new(&jury, &inputs.iter().map(entry).collect::<Vec<_>>())?;
        let entrants: Vec<&Entrant> = right.iter().chain(flawed.iter().copied()).collect();
        let standings =
            tests.board(self.rules.clone(), true).judge(&entrants, &AtomicU64::new(0))?;
        for (index, row) in standings.rows.iter().enumerate() {
            let (name, reason) = (shown(&row.path), row.surprises.join("\n"));
            if row.verdict == Outcome::JuryFailed {
                return Err(Failure::system(format!("{name}: {reason}")));
            } else if index < right.len() && !row.is_as_expected() {
                (self.maker.warn)(&format!("{name} should be accepted, but gets {reason}"));
            }
        }
        Ok(standings)
    }

    /// One that goes by the answers that the inputs come with.
    fn jury(&self) -> Jury {
        let own = &self.answerer.jury;
        Jury {
            checker: own.checker.clone(),
            comparison: own.comparison,
            ..Jury::new(own.problem.clone(), own.options.clone())
        }
    }

    /// Adds the input that the search finds, if the solution then fails on it.
    fn hunt(
        &self,
        search: Search,
        flawed: &Entrant,
        right: &[Entrant],
        inputs: &mut Vec<NamedInput>,
    ) -> Result<Option<(Outcome, String)>, Failure> {
        let name = next_name(inputs, &flawed.path);
        let found = self
            .search(search, flawed)
            .and_then(|text| text.map(|text| self.answered(&text, name)).transpose());
        if was_interrupted() {
            return Err(Failure::system("the hunt was interrupted, so no suite was written"));
        }
        let input = match found {
            Ok(Some(input)) => [input],
            Ok(None) => return Ok(None),
            // The rest of the suite is worth having even so.
            Err(failure) => {
                (self.maker.warn)(&format!(
                    "in the hunt for {}, {}",
                    shown(&flawed.path),
                    failure.message
                ));
                return Ok(None);
            }
        };
        let caught = failure_in(&self.judge(&input, right, &[flawed])?, right.len());
        if caught.is_some() {
            inputs.extend(input);
        }
        Ok(caught)
    }

    fn search(&self, search: Search, flawed: &Entrant) -> Result<Option<Stored>, Failure> {
        let Ok(program) = &flawed.program else { return Ok(None) };
        let SuiteMaker { problem, narrowings, options, seed, validator, .. } = *self.maker;
        let executable = Executable::new(program.clone(), self.rules.named_files.clone());
        if matches!(search, Search::WorstCase) {
            let source = problem.input_source(narrowings.into(), options)?;
            let worst =
                find_worst(&*source, &executable, self.time, options.thread_count(), &|_| {})?;
            return Ok(Some(worst.found.worst.input));
        }
        let time_limit = self.rules.time.limit.unwrap_or(self.rules.time.patience);
        let reference = self.answerer.jury.reference.as_ref();
        let jury = Jury {
            reference: reference
                .map(|runner| reference_runner(runner.solver().clone(), time_limit, options)),
            validator: validator.map(Validator::anew),
            ..self.jury()
        };
        let memory_limit = self.rules.memory_limit;
        let solution = Solution {
            executable,
            time_limit,
            memory_limit,
            output_limit: None,
            stderr: StderrUse::KeepEnds,
        };
        let inputs = InputChoice::Generated(narrowings.into());
        let plan = StressPlan { inputs, seed, time: self.time, shrinks_past_limits: false };
        let report = stress(&Judge::new(&jury, &solution), &plan)?;
        Ok(report.found.map(|found| found.shrunk.trial.test.input))
    }

    fn answered(&self, text: &Stored, name: String) -> Result<NamedInput, Failure> {
        let file_name = format!("{name}.in");
        let text = self.maker.admit(text, &file_name)?;
        let hash = sha256_of_text(&text)?;
        let file = data_file(&file_name, &text)?;
        let (answer, _) = self.answerer.right_answer(&file, &|_| {}, self.maker.options)?;
        Ok(NamedInput { name, is_sample: false, file, hash, answer: Some(answer) })
    }
}

/// A hang on a small input is a time limit too, so `stress` always has its turn.
fn searches_for(kind: SolutionKind) -> &'static [Search] {
    match kind {
        SolutionKind::TimeLimit | SolutionKind::BruteForce => &[Search::WorstCase, Search::Stress],
        kind if kind.failures().contains(&Outcome::TimeLimit) => {
            &[Search::Stress, Search::WorstCase]
        }
        _ => &[Search::Stress],
    }
}

fn failure_in(standings: &Standings, solution: usize) -> Option<(Outcome, String)> {
    let row = &standings.rows[solution];
    Some((row.verdict, standings.tests[row.first_failing_test?].clone()))
}

/// The suite's last folder takes every test, so the new one follows the last input, as in `61-catches-greedy`.
fn next_name(inputs: &[NamedInput], solution: &Path) -> String {
    let folder_of = |input: &NamedInput| {
        input.name.rfind('/').map_or(String::new(), |slash| input.name[..=slash].into())
    };
    let folder = inputs.last().map(folder_of).unwrap_or_default();
    let number = 1 + inputs.iter().filter(|input| folder_of(input) == folder).count();
    format!("{folder}{number:02}-catches-{}", name_for_judges(solution))
}

pub mod judging;
mod report;
pub mod show;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::failure::Failure;
use crate::base::text::shown;
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::progress::with_status;
use crate::cli::report::{print_json, say_warning, warn};
use crate::files::{DataSet, Entry};
use crate::judge::{Blame, Culprit, Judge, SaveTarget, Tested, Trial, TrialVerdict, Untested};
use crate::os::interrupt::was_interrupted;
use judging::JudgingArgs;
use report::{InputReport, TestReport, VerdictTable};

const AFTER_HELP: &str = "\
Right answers come from --reference, else from the built-in solver, else from the answer files.
COMMAND and each CMD run as you, with no shell and NO SANDBOX: test only code that you trust.

Examples:
  gridjudge test puzzle tests --time-limit 2 --save-failure failure.in -- ./solution
  gridjudge test 't cases: n; a[n]' data.zip --reference ./brute --shrink -- ./fast";

/// Run a solution on each input, and name the case that it fails on
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Input files, folders or archives
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Stop at the first input that does not pass
    #[arg(long)]
    fail_fast: bool,
    /// Shrink the first failure to a small input, and print it
    #[arg(long)]
    shrink: bool,
    /// Write the first failure to FILE, as an input that fails again
    #[arg(long, value_name = "FILE")]
    save_failure: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let judge = args.judging.judge(&args.problem, common)?;
    let data = DataSet::find(&args.paths)?;
    for warning in &data.warnings {
        say_warning(warning);
    }
    let is_being_read = |path: &_| data.would_replace(path) || args.problem.is_in_file(path);
    let open_target = |path| SaveTarget::open(path, &judge, &is_being_read);
    let mut tester = Tester {
        args: &args,
        common,
        judge: &judge,
        table: VerdictTable::new(&data.entries),
        save_target: args.save_failure.as_deref().map(open_target).transpose()?,
        has_shrunk: false,
        exit: Exit::Done,
    };

    let current = AtomicUsize::new(0);
    let status = || {
        let index = current.load(Ordering::Relaxed);
        let name = data.entries.get(index).map(|entry| entry.input.name()).unwrap_or_default();
        let activity = show::describe_activity(judge.activity());
        format!("{} of {}, {name}: {activity}", index + 1, data.entries.len())
    };
    let files = with_status(common, status, || tester.test_all(&data.entries, &current))?;

    if let Some(target) = tester.save_target.filter(|_| tester.exit != Exit::Done) {
        let path = shown(target.path());
        say_warning(&format!("nothing was saved to {path}, since the solution did not fail"));
    }
    common.summarise(report::summary(&files, data.entries.len()));
    if args.json {
        print_json(&TestReport::new(judge.problem().name(), tester.exit == Exit::Done, &files))?;
    }
    Ok(tester.exit)
}

struct Tester<'a> {
    args: &'a Args,
    common: &'a Common,
    judge: &'a Judge,
    table: VerdictTable,
    /// Taken by the first failure.
    save_target: Option<SaveTarget>,
    has_shrunk: bool,
    exit: Exit,
}

impl Tester<'_> {
    fn test_all(
        &mut self,
        entries: &[Entry],
        current: &AtomicUsize,
    ) -> Result<Vec<InputReport>, Failure> {
        self.print(&self.table.heading())?;
        let mut files = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            current.store(index, Ordering::Relaxed);
            files.push(match Tested::run(self.judge, entry) {
                Ok(tested) => self.report_on(entry, &tested)?,
                Err(Untested::BadInput(failure)) => self.pass_over(entry, "bad input", &failure)?,
                Err(Untested::JuryFailed(failure)) => {
                    self.pass_over(entry, "jury failed", &failure)?
                }
                Err(Untested::Fatal(failure)) => return Err(failure),
            });
            if self.args.fail_fast && self.exit != Exit::Done || was_interrupted() {
                break;
            }
        }
        Ok(files)
    }

    fn pass_over(
        &mut self,
        entry: &Entry,
        verdict: &'static str,
        failure: &Failure,
    ) -> Result<InputReport, Failure> {
        self.exit = self.exit.max(failure.tell());
        let report = InputReport::of_error(entry, verdict, failure);
        self.print(&self.table.row(entry, &report))?;
        Ok(report)
    }

    fn report_on(&mut self, entry: &Entry, tested: &Tested) -> Result<InputReport, Failure> {
        let trial = &tested.trial;
        warn(tested.warnings(), &entry.input.name());
        if self.args.judging.stderr {
            show::pass_on_stderr(trial);
        }
        let mut report = InputReport::of_trial(entry, trial);
        self.print(&self.table.row(entry, &report))?;
        if trial.verdict == TrialVerdict::NoAnswer {
            let failure = Failure::usage(format!(
                "{} has no answer file to judge by: add one, or give --reference or --checker",
                entry.input.name()
            ));
            self.exit = self.exit.max(failure.tell());
            report.set_error(&failure);
        } else if trial.verdict.is_failure() {
            self.exit = self.exit.max(Exit::WrongData);
            self.look_into(tested, &mut report)?;
        }
        Ok(report)
    }

    fn look_into(&mut self, tested: &Tested, report: &mut InputReport) -> Result<(), Failure> {
        let findings = tested.investigate(self.judge)?;
        report.add(&findings);
        let culprit = &findings.culprit;
        let mut lines = show::fault_lines(&tested.trial, &findings.evidence);
        lines.extend(show::flaky_line(culprit.repeats));
        if culprit.blame != Blame::OnlyCase {
            lines.push(culprit.blame.to_string());
        }
        self.print_under_row(&lines)?;
        if !self.args.shrink || std::mem::replace(&mut self.has_shrunk, true) {
            return self.save(&culprit.witness, &cases_of(culprit));
        }

        let shrunk = findings.shrink(self.judge, tested)?;
        report.shrunk = Some((&shrunk).into());
        let mut lines = show::shrunk_lines(&shrunk)?;
        lines.extend(show::flaky_line(shrunk.repeats));
        self.print_under_row(&lines)?;
        self.save(&shrunk.trial, "the shrunk input")
    }

    fn save(&mut self, failed: &Trial, what: &str) -> Result<(), Failure> {
        let Some(target) = self.save_target.take() else { return Ok(()) };
        // The report is worth having even so.
        if let Err(failure) = show::save(target, failed, what, self.common) {
            self.exit = self.exit.max(failure.tell());
        }
        Ok(())
    }

    fn print(&self, line: &str) -> Result<(), Failure> {
        if self.args.json { Ok(()) } else { show::print_styled(line) }
    }

    fn print_under_row(&self, lines: &[String]) -> Result<(), Failure> {
        if self.args.json { Ok(()) } else { show::print_indented(lines) }
    }
}

/// Which cases the culprit's input has, such as `case 7` or `cases 2,7`.
fn cases_of(culprit: &Culprit) -> String {
    match (&culprit.cases, culprit.blame.fails_alone().and(culprit.blame.case())) {
        (Some(cases), _) if cases.len() > 1 => format!("cases {cases}"),
        (Some(cases), _) => format!("case {cases}"),
        (None, Some(1)) => "case 1".into(),
        (None, _) => "the whole input".into(),
    }
}

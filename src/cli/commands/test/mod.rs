pub mod judging;
mod many;
mod report;
pub mod show;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::{Failure, shown};
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::progress::with_status;
use crate::cli::report::{print_json, print_styled, say_warning, warn};
use crate::files::{DataSet, Entry};
use crate::judge::{
    Blame, Culprit, Evidence, Finding, Judge, SaveTarget, TestPlan, Trial, TrialVerdict, test_each,
};
use crate::scoreboard::has_no_answer;
use judging::JudgingArgs;
use report::{InputReport, TestReport, VerdictTable};

const AFTER_HELP: &str = "\
Right answers come from --reference, else from the built-in solver, else from the answer files.
COMMAND and each CMD run as you, with no shell and NO SANDBOX: test only code that you trust.

Examples:
  gridjudge test puzzle tests --time-limit 2 --save-failure failure.in -- ./solution
  gridjudge test 't cases: n; a[n]' data.zip --reference brute.py --shrink -- fast.cpp
  gridjudge test array.format tests --solutions submissions/ --html report.html";

/// Run a solution on each input and name the case that it fails on, or run many solutions
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Input files, folders or archives
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Stop each solution at the first input that it does not pass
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
    /// Run all the solutions in these files and folders. A folder's name gives the expected verdict
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with_all = ["command", "shrink", "save_failure", "stderr"])]
    solutions: Vec<PathBuf>,
    /// With --solutions: write the report to FILE as one web page
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    html: Option<PathBuf>,
    /// The solution and its arguments
    #[arg(last = true, required_unless_present = "solutions")]
    command: Vec<OsString>,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let jury = args.judging.jury(args.problem.resolve()?, common)?;
    let data = DataSet::find(&args.paths)?;
    for warning in &data.warnings {
        say_warning(warning);
    }
    if !args.solutions.is_empty() {
        return many::run(&args, &jury, &data, common);
    }
    let solution = args.judging.solution(&args.command)?;
    let judge = Judge::new(&jury, &solution);
    let is_being_read = |path: &_| data.would_replace(path) || args.problem.is_in_file(path);
    let open_target = |path| SaveTarget::open(path, &judge, &is_being_read);
    let mut reporter = Reporter {
        args: &args,
        common,
        table: VerdictTable::new(&data.entries),
        files: Vec::new(),
        save_target: args.save_failure.as_deref().map(open_target).transpose()?,
        exit: Exit::Done,
    };
    reporter.print(&reporter.table.heading())?;

    let started = AtomicUsize::new(0);
    let status = || {
        let number = started.load(Ordering::Relaxed).max(1);
        let name = data.entries.get(number - 1).map(|entry| entry.input.name()).unwrap_or_default();
        let activity = show::describe_activity(judge.activity());
        format!("{number} of {}, {name}: {activity}", data.entries.len())
    };
    let plan = TestPlan { fails_fast: args.fail_fast, shrinks_first_failure: args.shrink };
    let mut report = |entry: &Entry, finding: Finding| {
        started.fetch_add(matches!(finding, Finding::Started).into(), Ordering::Relaxed);
        reporter.report(entry, finding)
    };
    with_status(common, status, || test_each(&judge, &data.entries, &plan, &mut report))?;

    let Reporter { files, save_target, exit, .. } = reporter;
    if let Some(target) = save_target.filter(|_| exit != Exit::Done) {
        let path = shown(target.path());
        say_warning(&format!("nothing was saved to {path}, since the solution did not fail"));
    }
    common.summarise(report::summary(&files, data.entries.len()));
    if args.json {
        print_json(&TestReport::new(judge.jury.problem.name(), exit == Exit::Done, &files))?;
    }
    Ok(exit)
}

/// Prints the findings as they come, and keeps them for the summary.
struct Reporter<'a> {
    args: &'a Args,
    common: &'a Common,
    table: VerdictTable,
    files: Vec<InputReport>,
    /// Taken by the first failure.
    save_target: Option<SaveTarget>,
    exit: Exit,
}

impl Reporter<'_> {
    fn report(&mut self, entry: &Entry, finding: Finding) -> Result<(), Failure> {
        match finding {
            Finding::Started => Ok(()),
            Finding::BadInput(failure) => self.pass_over(entry, "bad input", failure),
            Finding::JuryFailed(failure) => self.pass_over(entry, "jury failed", failure),
            Finding::Ran(trial, warnings) => {
                warn(warnings, &entry.input.name());
                self.report_run(entry, trial)
            }
            Finding::Diagnosed(trial, evidence, culprit) => {
                self.report_fault(trial, evidence, culprit)
            }
            Finding::Shrunk(shrunk) => {
                self.last_file().shrunk = Some(shrunk.into());
                let mut lines = show::shrunk_lines(shrunk)?;
                lines.extend(show::flaky_line(shrunk.repeats));
                self.print_under_row(&lines)?;
                self.save(&shrunk.trial, "the shrunk input")
            }
        }
    }

    fn add_row(&mut self, entry: &Entry, report: InputReport) -> Result<(), Failure> {
        let row = self.table.row(entry, &report);
        self.files.push(report);
        self.print(&row)
    }

    fn last_file(&mut self) -> &mut InputReport {
        self.files.last_mut().expect("a run is reported before all else about it")
    }

    fn pass_over(
        &mut self,
        entry: &Entry,
        verdict: &'static str,
        failure: &Failure,
    ) -> Result<(), Failure> {
        self.exit = self.exit.max(failure.tell());
        self.add_row(entry, InputReport::of_error(entry, verdict, failure))
    }

    fn report_run(&mut self, entry: &Entry, trial: &Trial) -> Result<(), Failure> {
        if self.args.judging.stderr {
            show::pass_on_stderr(trial);
        }
        self.add_row(entry, InputReport::of_trial(entry, trial))?;
        if trial.verdict == TrialVerdict::NoAnswer {
            let failure = has_no_answer(&entry.input.name());
            self.exit = self.exit.max(failure.tell());
            self.last_file().set_error(&failure);
        }
        Ok(())
    }

    fn report_fault(
        &mut self,
        trial: &Trial,
        evidence: &Evidence,
        culprit: &Culprit,
    ) -> Result<(), Failure> {
        self.exit = self.exit.max(Exit::WrongData);
        self.last_file().add(evidence, culprit);
        let mut lines = evidence.lines(trial);
        lines.extend(show::flaky_line(culprit.repeats));
        if culprit.blame != Blame::OnlyCase {
            lines.push(culprit.blame.to_string());
        }
        self.print_under_row(&lines)?;
        if self.args.shrink { Ok(()) } else { self.save(&culprit.witness, &cases_of(culprit)) }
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
        if self.args.json { Ok(()) } else { print_styled(line) }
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

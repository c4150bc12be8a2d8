use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::test::judging::JudgingArgs;
use super::test::show::{self, ShrunkReport};
use crate::base::{Failure, counted, grouped};
use crate::cases::generate::{Choices, Narrowing};
use crate::cli::args::{Common, parse_seconds};
use crate::cli::exit::Exit;
use crate::cli::problem::{GroupArg, ProblemArg};
use crate::cli::progress::with_status;
use crate::cli::report::{print_json, print_styled, say_warning};
use crate::cli::sizes::{SizeJson, describe_sizes};
use crate::exec::build;
use crate::judge::{
    FoundFailure, InputChoice, Judge, SaveTarget, StressPlan, StressReport, TrialVerdict, stress,
};

const AFTER_HELP: &str = "\
With no right answers (no --reference, --checker or built-in solver), it looks for crashes and limits.
COMMAND and each CMD run as you, with no shell and NO SANDBOX: test only code that you trust.

Examples:
  gridjudge stress array.format --reference brute.py -- fast.cpp
  gridjudge stress puzzle --set side=2..4 -- solution.py";

/// Look for the smallest input that a solution fails on
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    group: GroupArg,
    /// Your own program that prints an input; {seed} in it is replaced
    #[arg(long, value_name = "CMD", conflicts_with = "narrowings")]
    generator: Option<String>,
    /// Narrow a name, as in n=5 or a=1..3; a built-in problem has side, rows and cols
    #[arg(long = "set", value_name = "NAME=RANGE")]
    narrowings: Vec<Narrowing>,
    /// Try only this shape, as `gen` names it
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with = "generator")]
    shape: Vec<String>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// Stop looking after this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// Write the shrunk input to FILE
    #[arg(long, value_name = "FILE")]
    save_failure: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    judging: JudgingArgs,
    /// The solution and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    fn plan(&self) -> Result<StressPlan, Failure> {
        let inputs = match self.generator.as_deref().map(build::jurys_command).transpose()? {
            None => InputChoice::Generated(Choices {
                shapes: self.shape.clone(),
                ..self.narrowings[..].into()
            }),
            Some(generator) => {
                if !generator.takes_seed() {
                    say_warning("--generator has no {seed}, so its inputs may all be the same");
                }
                InputChoice::FromProgram(generator)
            }
        };
        Ok(StressPlan { inputs, seed: self.seed, time: self.seconds, shrinks_past_limits: true })
    }
}

#[derive(Serialize)]
struct StressJson<'a> {
    problem: &'a str,
    passed: bool,
    cases: u64,
    inputs: u64,
    rejected: u64,
    sizes: Vec<SizeJson>,
    largest_input_bytes: u64,
    seconds: f64,
    verdict: &'static str,
    seed: u64,
    #[serde(flatten)]
    failure: ShrunkReport,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let jury = args.judging.jury(args.group.narrow(args.problem.resolve()?)?, common)?;
    let solution = args.judging.solution(&args.command)?;
    let judge = Judge::new(&jury, &solution);
    let plan = args.plan()?;
    let is_being_read = |path: &_| args.problem.is_in_file(path) || plan.names_file(path);
    let open_target = |path| SaveTarget::open(path, &judge, &is_being_read);
    let save_target = args.save_failure.as_deref().map(open_target).transpose()?;

    let status = || show::describe_activity(judge.activity());
    let report = with_status(common, status, || stress(&judge, &plan))?;
    if report.lacks_only_the_largest_answers() {
        say_warning(
            "the reference is too slow for the largest inputs, or fails on them, \
             so there only crashes and limits were looked for",
        );
    } else if let Some(scale) = report.unanswered_scale {
        say_warning(&format!(
            "the reference is too slow where counts reach {scale}, \
             so from there on only crashes and limits were looked for"
        ));
    }
    if let Some(found) = report.found.as_ref().filter(|_| args.judging.stderr) {
        show::pass_on_stderr(&found.shrunk.trial);
    }
    if args.json {
        print_json(&json_of(&judge, &plan, &report))?;
    } else {
        print_styled(&text_of(&judge, &report)?)?;
    }
    let Some(found) = &report.found else { return Ok(Exit::Done) };
    if let Some(target) = save_target {
        show::save(target, &found.shrunk.trial, "the input", common)?;
    }
    Ok(Exit::WrongData)
}

fn json_of<'a>(judge: &'a Judge<'a>, plan: &StressPlan, report: &StressReport) -> StressJson<'a> {
    let found = report.found.as_ref();
    StressJson {
        problem: judge.jury.problem.name(),
        passed: found.is_none(),
        cases: report.cases,
        inputs: report.inputs,
        rejected: report.rejected,
        sizes: report.sizes.iter().map(SizeJson::from).collect(),
        largest_input_bytes: report.largest_bytes,
        seconds: report.search_time.as_secs_f64(),
        verdict: found.map_or(TrialVerdict::Accepted, |found| found.shrunk.trial.verdict).name(),
        seed: found.map_or(plan.seed, |found| found.seed),
        failure: found.map(|found| (&found.shrunk).into()).unwrap_or_default(),
    }
}

fn text_of(judge: &Judge, report: &StressReport) -> Result<String, Failure> {
    let cases = counted(report.cases, "case");
    let seconds = report.search_time.as_secs_f64();
    let Some(FoundFailure { seed, shrunk }) = &report.found else {
        let style = show::style_of(TrialVerdict::Accepted);
        let mut text = format!("{style}passed{style:#} {cases} in {seconds:.1} s");
        if report.was_interrupted {
            text += ", until interrupted";
        }
        text += &format!("\nreached {}", describe_sizes(&report.sizes, report.largest_bytes));
        if report.rejected > 0 {
            let all = counted(report.rejected + report.inputs, "input");
            text += &format!("\nthe validator rejected {} of {all}", grouped(report.rejected));
        }
        if !judge.jury.can_judge_any_output() {
            text += "\nonly crashes and limits were looked for: to judge answers, give --reference";
        }
        return Ok(text);
    };
    let verdict = shrunk.trial.verdict;
    let style = show::style_of(verdict);
    let name = verdict.name();
    let mut lines =
        vec![format!("{style}{name}{style:#} within {cases} and {seconds:.1} s, with seed {seed}")];
    lines.extend(shrunk.evidence.lines(&shrunk.trial));
    lines.extend(show::flaky_line(shrunk.repeats));
    lines.extend(show::shrunk_lines(shrunk)?);
    Ok(lines.join("\n"))
}

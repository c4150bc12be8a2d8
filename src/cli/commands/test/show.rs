//! How `test` and `stress` show a failure.

use std::io::{self, BufRead, BufReader, Read, Write};

use clap::builder::styling::{AnsiColor, Style};
use indicatif::BinaryBytes;
use serde::Serialize;

use crate::base::{Failure, counted, shown};
use crate::cases::Stored;
use crate::cli::args::Common;
use crate::cli::progress::above_bar;
use crate::cli::report::{joined, print_styled, say_warning};
use crate::exec::printable;
use crate::judge::{
    Activity, Repeats, SaveTarget, SavedAnswer, ShrinkEnd, Shrunk, Trial, TrialVerdict, first_lines,
};

const INDENT: &str = "  ";
const HEADING: Style = Style::new().bold();
/// A longer text is left out of a JSON report; `--save-failure` has it.
const MAX_JSON_TEXT_BYTES: u64 = 16 << 20;

pub fn style_of(verdict: TrialVerdict) -> Style {
    let colour = match verdict {
        TrialVerdict::Accepted => AnsiColor::Green,
        TrialVerdict::WrongAnswer => AnsiColor::Red,
        TrialVerdict::Crash => AnsiColor::Magenta,
        TrialVerdict::TimeLimit | TrialVerdict::MemoryLimit | TrialVerdict::NoAnswer => {
            AnsiColor::Yellow
        }
    };
    colour.on_default().bold()
}

pub fn print_indented(lines: &[String]) -> Result<(), Failure> {
    lines.iter().try_for_each(|line| print_styled(&format!("{INDENT}{line}")))
}

pub fn describe_activity(activity: Activity) -> String {
    match activity {
        Activity::Running => "running".into(),
        Activity::Searching { cases } => format!("{} passed", counted(cases, "case")),
        Activity::FindingTheCase => "looking for the case".into(),
        Activity::Shrinking { bytes } => format!("shrinking, now {}", BinaryBytes(bytes)),
    }
}

pub fn flaky_line(repeats: Repeats) -> Option<String> {
    repeats.is_flaky().then(|| {
        format!(
            "the solution is flaky: it fails only now and then, in {} of {} runs on one input",
            repeats.failures, repeats.runs
        )
    })
}

/// The shrunk input, with the expected and the found output.
pub fn shrunk_lines(shrunk: &Shrunk) -> Result<Vec<String>, Failure> {
    let trial = &shrunk.trial;
    let bytes = trial.test.input.len();
    let mut heading = "input".to_string();
    if bytes < shrunk.original_bytes {
        heading += &format!(", shrunk from {}", counted(shrunk.original_bytes, "byte"));
    }
    let mut lines = block(&heading, &trial.test.input)?;
    if let Some(expected) = &shrunk.expected {
        lines.extend(block("expected", expected)?);
    }
    if trial.verdict == TrialVerdict::WrongAnswer && trial.dialogue.is_none() {
        lines.extend(block("found", &trial.output)?);
    }
    lines.extend(match &shrunk.end {
        ShrinkEnd::Finished => None,
        ShrinkEnd::OutOfTime => Some("shrinking ran out of time, so it may go further".into()),
        ShrinkEnd::Interrupted => Some("shrinking was interrupted; this is the best so far".into()),
        ShrinkEnd::Impossible(reason) => Some(format!("no case was made smaller: {reason}")),
    });
    Ok(lines)
}

fn block(heading: &str, text: &Stored) -> Result<Vec<String>, Failure> {
    let mut lines = vec![format!("{HEADING}{heading}:{HEADING:#}")];
    lines.extend(first_lines(text)?);
    if text.len() == 0 {
        lines.push("[nothing]".into());
    }
    Ok(lines)
}

/// Passes on all of a solution's standard error, as text that is safe on a terminal.
pub fn pass_on_stderr(trial: &Trial) {
    let lines = BufReader::new(trial.stderr.reader()).split(b'\n').map_while(Result::ok);
    above_bar(|| {
        let mut stderr = io::BufWriter::new(io::stderr());
        for line in lines {
            let _ = writeln!(stderr, "{}", printable(line.trim_ascii_end()));
        }
    });
}

/// `what` is like `case 7`.
pub fn save(
    target: SaveTarget,
    failed: &Trial,
    what: &str,
    common: &Common,
) -> Result<(), Failure> {
    let mut summary = format!("saved {what} to {}", shown(target.path()));
    match target.save(failed)? {
        SavedAnswer::Written(path) => summary += &format!(", and its answer to {}", shown(path)),
        SavedAnswer::Removed(path) => {
            say_warning(&format!("removed {}, which was another input's answer", shown(path)));
        }
        SavedAnswer::Unknown => summary += ", but no answer: only --reference can tell it",
        SavedAnswer::NotNeeded => {}
    }
    common.summarise(summary);
    Ok(())
}

/// A shrunk failure in a JSON report.
#[derive(Default, Serialize)]
pub struct ShrunkReport {
    input: Option<String>,
    expected: Option<String>,
    found: Option<String>,
    message: Option<String>,
    stderr: Option<String>,
    dialogue: Option<String>,
    hint: Option<&'static str>,
    flaky: bool,
    shrinking: Option<&'static str>,
}

impl From<&Shrunk> for ShrunkReport {
    fn from(shrunk: &Shrunk) -> Self {
        let trial = &shrunk.trial;
        let is_wrong = trial.verdict == TrialVerdict::WrongAnswer;
        Self {
            input: json_text(&trial.test.input),
            expected: shrunk.expected.as_ref().and_then(json_text),
            found: json_text(&trial.output).filter(|_| is_wrong),
            message: trial.message.clone(),
            stderr: joined(&shrunk.evidence.stderr),
            dialogue: joined(&shrunk.evidence.dialogue),
            hint: shrunk.evidence.hint,
            flaky: shrunk.repeats.is_flaky(),
            shrinking: Some(match shrunk.end {
                ShrinkEnd::Finished => "finished",
                ShrinkEnd::OutOfTime => "out of time",
                ShrinkEnd::Interrupted => "interrupted",
                ShrinkEnd::Impossible(_) => "whole cases only",
            }),
        }
    }
}

fn json_text(text: &Stored) -> Option<String> {
    if text.len() > MAX_JSON_TEXT_BYTES {
        return None;
    }
    let mut bytes = Vec::new();
    text.reader().read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

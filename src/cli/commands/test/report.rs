//! The table and the JSON report of `test`.

use indicatif::BinaryBytes;
use serde::Serialize;

use super::show::{ShrunkReport, style_of};
use crate::base::{Failure, counted, shown};
use crate::cli::report::{Remark, joined};
use crate::cli::table::{Columns, GAP};
use crate::files::Entry;
use crate::judge::checker::Award;
use crate::judge::{Culprit, Evidence, Trial, TrialVerdict};

#[derive(Serialize)]
pub struct TestReport<'a> {
    problem: &'a str,
    passed: bool,
    slowest_input: Option<&'a str>,
    peak_memory_bytes: Option<u64>,
    files: &'a [InputReport],
}

impl<'a> TestReport<'a> {
    pub fn new(problem: &'a str, passed: bool, files: &'a [InputReport]) -> Self {
        let slowest_input = slowest(files).map(|file| file.input.as_str());
        let peak_memory_bytes = largest(files).and_then(|file| file.peak_memory_bytes);
        Self { problem, passed, slowest_input, peak_memory_bytes, files }
    }
}

#[derive(Default, Serialize)]
pub struct InputReport {
    input: String,
    verdict: &'static str,
    score: Option<f64>,
    cpu_seconds: Option<f64>,
    wall_seconds: Option<f64>,
    peak_memory_bytes: Option<u64>,
    case: Option<u64>,
    fails_alone: Option<bool>,
    message: Option<String>,
    error: Option<Remark>,
    blame: Option<String>,
    flaky: bool,
    expected_line: Option<String>,
    found_line: Option<String>,
    stderr: Option<String>,
    dialogue: Option<String>,
    hint: Option<&'static str>,
    pub shrunk: Option<ShrunkReport>,
    /// `None` if the solution was not run.
    #[serde(skip)]
    outcome: Option<TrialVerdict>,
}

impl InputReport {
    pub fn of_trial(entry: &Entry, trial: &Trial) -> Self {
        Self {
            input: entry.input.path().to_string_lossy().into(),
            verdict: trial.verdict.name(),
            score: trial.marks.award.map(Award::number),
            cpu_seconds: Some(trial.usage.cpu.as_secs_f64()),
            wall_seconds: Some(trial.usage.wall.as_secs_f64()),
            peak_memory_bytes: Some(trial.usage.peak_bytes),
            case: trial.case,
            message: trial.message.clone(),
            outcome: Some(trial.verdict),
            ..Self::default()
        }
    }

    pub fn of_error(entry: &Entry, verdict: &'static str, failure: &Failure) -> Self {
        let input = entry.input.path().to_string_lossy().into();
        Self { input, verdict, error: Some(failure.into()), ..Self::default() }
    }

    pub fn set_error(&mut self, failure: &Failure) {
        self.error = Some(failure.into());
    }

    pub fn add(&mut self, evidence: &Evidence, culprit: &Culprit) {
        self.case = culprit.blame.case().or(self.case);
        self.fails_alone = culprit.blame.fails_alone();
        self.blame = Some(culprit.blame.to_string());
        self.flaky = culprit.repeats.is_flaky();
        self.expected_line = evidence.expected_line.clone();
        self.found_line = evidence.found_line.clone();
        self.stderr = joined(&evidence.stderr);
        self.dialogue = joined(&evidence.dialogue);
        self.hint = evidence.hint;
    }

    pub fn is_accepted(&self) -> bool {
        self.outcome == Some(TrialVerdict::Accepted)
    }
}

const HEADINGS: [&str; 5] = ["input", "verdict", "CPU", "wall", "memory"];
/// Rows are printed as they come, so the columns are made wide enough for these beforehand.
const WIDEST_CELLS: [&str; 5] = ["input", "wrong answer", "100.000 s", "100.000 s", "100.00 MiB"];

pub struct VerdictTable(Columns);

impl VerdictTable {
    pub fn new(entries: &[Entry]) -> Self {
        let mut rows = vec![WIDEST_CELLS.map(String::from).into()];
        rows.extend(entries.iter().map(|entry| vec![shown(entry.input.path())]));
        Self(Columns::fitting(&rows, 2))
    }

    pub fn heading(&self) -> String {
        self.0.pad(&HEADINGS.map(String::from)).join(GAP)
    }

    pub fn row(&self, entry: &Entry, report: &InputReport) -> String {
        let mut cells = self.0.pad(&[
            shown(entry.input.path()),
            report.verdict.into(),
            seconds(report.cpu_seconds),
            seconds(report.wall_seconds),
            memory(report.peak_memory_bytes),
        ]);
        let style = style_of(report.outcome.unwrap_or(TrialVerdict::NoAnswer));
        cells[1] = format!("{style}{}{style:#}", cells[1]);
        cells.join(GAP)
    }
}

/// `inputs` counts those that were never reached too.
pub fn summary(files: &[InputReport], inputs: usize) -> String {
    let passed = files.iter().filter(|file| file.is_accepted()).count();
    let mut text = format!("passed {passed} of {}", counted(inputs as u64, "input"));
    if files.len() < inputs {
        text += &format!(" ({} not run)", inputs - files.len());
    }
    if let Some((slowest, largest)) = slowest(files).zip(largest(files)) {
        text += &format!(
            "\nslowest: {} ({}); greatest memory: {} ({})",
            shown(&slowest.input),
            seconds(slowest.wall_seconds),
            shown(&largest.input),
            memory(largest.peak_memory_bytes)
        );
    }
    text
}

fn slowest(files: &[InputReport]) -> Option<&InputReport> {
    let timed = files.iter().filter_map(|file| Some((file.wall_seconds?, file)));
    timed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, file)| file)
}

fn largest(files: &[InputReport]) -> Option<&InputReport> {
    let measured = files.iter().filter(|file| file.peak_memory_bytes.is_some());
    measured.max_by_key(|file| file.peak_memory_bytes)
}

fn seconds(seconds: Option<f64>) -> String {
    seconds.map_or("-".into(), |seconds| format!("{seconds:.3} s"))
}

fn memory(bytes: Option<u64>) -> String {
    bytes.map_or("-".into(), |bytes| BinaryBytes(bytes).to_string())
}

//! What a person needs to see of a failed trial.

use std::io::{self, Read};

use memchr::{memchr, memrchr};

use super::checker::answer_text;
use super::compare::compare_tokens;
use super::trial::Judge;
use super::verdict::{Trial, TrialVerdict};
use crate::base::Failure;
use crate::cases::{Stored, on_stored_text};
use crate::exec::{excerpt, memory_hint, printable};
use crate::source::skip_utf8_bom;
use crate::{Problem, Verdict};

/// A longer line is cut this far to each side of the difference.
const LINE_REACH: u64 = 1000;
/// Of a whole text, a report shows no more than this.
const MAX_SHOWN_LINES: usize = 60;
const MAX_SHOWN_BYTES: u64 = 4000;

/// Each text is safe to print.
#[derive(Default)]
pub struct Evidence {
    /// The line of the answer and the line of the output that first differ.
    pub expected_line: Option<String>,
    pub found_line: Option<String>,
    /// After a crash, the telling lines of standard error.
    pub stderr: Vec<String>,
    /// The end of what the solution and the interactor said.
    pub dialogue: Vec<String>,
    pub hint: Option<&'static str>,
}

impl Evidence {
    pub(super) fn of(judge: &Judge, trial: &Trial) -> Result<Self, Failure> {
        let mut evidence = Self::default();
        if let Some(dialogue) = &trial.dialogue {
            evidence.dialogue = dialogue.last_lines.clone();
            evidence.hint = dialogue.hint;
        }
        match trial.verdict {
            TrialVerdict::Crash => evidence.stderr = excerpt(&trial.stderr),
            TrialVerdict::MemoryLimit => {
                evidence.hint = memory_hint(&judge.solution.executable.program)
            }
            TrialVerdict::WrongAnswer if !trial.is_silent && trial.dialogue.is_none() => {
                evidence.hint = hint_at_reading(judge, trial);
                if judge.jury.checker.is_none() {
                    evidence.hint = hint_at_rules(judge, trial)?.or(evidence.hint);
                    (evidence.expected_line, evidence.found_line) =
                        differing_lines(judge, trial)?.unzip();
                }
            }
            _ => {}
        }
        Ok(evidence)
    }

    /// What went wrong: the message, the lines that differ, and a crash's report.
    pub fn lines(&self, trial: &Trial) -> Vec<String> {
        let mut lines: Vec<String> =
            trial.message.iter().flat_map(|message| message.lines()).map(String::from).collect();
        lines.extend(self.expected_line.iter().map(|line| format!("expected: {line}")));
        lines.extend(self.found_line.iter().map(|line| format!("found:    {line}")));
        // A single line is in the message already.
        if self.stderr.len() > 1 {
            lines.extend(self.stderr.iter().map(|line| format!("| {line}")));
        }
        lines.extend(end_of_dialogue(&self.dialogue));
        lines.extend(self.hint.map(|hint| format!("hint: {hint}")));
        lines
    }
}

/// Its last lines under a heading, or nothing if nothing was said.
pub(super) fn end_of_dialogue(last_lines: &[String]) -> Vec<String> {
    if last_lines.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["the dialogue ended with:".into()];
    lines.extend(last_lines.iter().map(|line| format!("| {line}")));
    lines
}

/// The answer that the output was held to or, for a built-in problem, a right one.
pub fn right_answer(judge: &Judge, trial: &Trial) -> Result<Option<Stored>, Failure> {
    match &trial.test.answer {
        Some(answer) => Ok(Some(answer.clone())),
        None => judge.jury.solve(&trial.test.input),
    }
}

/// The start of a text, as lines that are safe to print.
pub fn first_lines(text: &Stored) -> Result<Vec<String>, Failure> {
    let mut start = Vec::new();
    answer_text(text)
        .take(MAX_SHOWN_BYTES + 1)
        .read_to_end(&mut start)
        .map_err(Failure::of_temporary_file)?;
    let mut lines = start.split_inclusive(|&byte| byte == b'\n');
    let shown = lines.by_ref().take(MAX_SHOWN_LINES).map(|line| printable(line.trim_ascii_end()));
    let mut shown: Vec<String> = shown.collect();
    if lines.next().is_some() || start.len() as u64 > MAX_SHOWN_BYTES {
        shown.push("[the rest is left out]".into());
    }
    Ok(shown)
}

fn hint_at_reading(judge: &Judge, trial: &Trial) -> Option<&'static str> {
    if judge.jury.has_deaf_reference() {
        return Some(
            "the reference never reads its input: if it opens a named file, give --input-file",
        );
    }
    let hint =
        "the solution may not have read its input: if it opens a named file, give --input-file";
    trial.seems_unread.then_some(hint)
}

/// Statements of the Spot Game are read in two ways.
fn hint_at_rules(judge: &Judge, trial: &Trial) -> Result<Option<&'static str>, Failure> {
    if judge.jury.problem.built_in() != Some(Problem::SPOT)
        || judge.jury.options.settings.empty_board_seen
    {
        return Ok(None);
    }
    let other_rules = trial.test.input.suiting(&judge.jury.options).empty_board_seen(true);
    let judgement = judge.jury.check_built_in(&trial.test, &trial.output, &other_rules)?;
    let is_right_by_them = judgement.is_some_and(|judged| judged.verdict == Verdict::Accepted);
    Ok(is_right_by_them.then_some(
        "these answers are right if the empty board counts as seen from the start: \
         for that rule, add --empty-board-seen",
    ))
}

fn differing_lines(judge: &Judge, trial: &Trial) -> Result<Option<(String, String)>, Failure> {
    if judge.jury.replayed_problem().is_some() {
        return Ok(None);
    }
    let Some(answer) = right_answer(judge, trial)? else { return Ok(None) };
    let comparison = &judge.jury.comparison;
    let compared = compare_tokens(&mut trial.output.reader(), &mut answer.reader(), comparison);
    let Some(difference) = compared.map_err(on_stored_text)?.1 else { return Ok(None) };
    let output = skip_utf8_bom(trial.output.reader()).map_err(Failure::of_temporary_file)?;
    let expected = NearText::around(answer_text(&answer), difference.in_answer.offset);
    let found = NearText::around(output, difference.in_output.offset);
    let mut expected = expected.map_err(Failure::of_temporary_file)?;
    let mut found = found.map_err(Failure::of_temporary_file)?;
    // If one line stops short of the other, that line is the one to show, and not the next.
    match (expected.is_at_line_start(), found.is_at_line_start()) {
        (true, false) => expected.step_back(),
        (false, true) => found.step_back(),
        _ => {}
    }
    Ok(Some((expected.line(), found.line())))
}

/// The part of a text near one place.
struct NearText {
    text: Vec<u8>,
    place: usize,
    is_cut_before: bool,
    is_cut_after: bool,
}

impl NearText {
    fn around(mut text: impl Read, offset: u64) -> io::Result<Self> {
        let start = offset.saturating_sub(LINE_REACH);
        io::copy(&mut text.by_ref().take(start), &mut io::sink())?;
        let mut near = Vec::new();
        text.by_ref().take(offset - start + LINE_REACH).read_to_end(&mut near)?;
        let place = near.len().min((offset - start) as usize);
        let is_cut_after = text.read(&mut [0])? > 0;
        Ok(Self { text: near, place, is_cut_before: start > 0, is_cut_after })
    }

    /// The end of the text counts as the start of a line.
    fn is_at_line_start(&self) -> bool {
        let before = &self.text[..self.place];
        let space = &before[before.trim_ascii_end().len()..];
        space.len() == before.len() || space.contains(&b'\n') || self.place == self.text.len()
    }

    /// Moves to the token before.
    fn step_back(&mut self) {
        self.place = self.text[..self.place].trim_ascii_end().len().saturating_sub(1);
    }

    fn line(&self) -> String {
        if self.place == self.text.len() {
            return "[the end of the file]".into();
        }
        let start = memrchr(b'\n', &self.text[..self.place]).map(|at| at + 1);
        let end = memchr(b'\n', &self.text[self.place..]).map(|at| self.place + at);
        let line = &self.text[start.unwrap_or(0)..end.unwrap_or(self.text.len())];
        let before = if start.is_none() && self.is_cut_before { "..." } else { "" };
        let after = if end.is_none() && self.is_cut_after { "..." } else { "" };
        format!("{before}{}{after}", printable(line.trim_ascii_end()))
    }
}

//! Finding the reason for a crash in what a program wrote to standard error.

use std::collections::BTreeSet;

use memchr::memmem;

use super::process::{Program, ProgramEnd, read_head_and_tail};
use crate::base::{counted, escape, first_chars};
use crate::cases::Stored;

const END_BYTES: usize = 128 << 10;
const MAX_LINE_CHARS: usize = 300;
const FIRST_LINES: usize = 4;
const LAST_LINES: usize = 10;
/// Enough of a trace to reach the user's own code.
const LINES_AFTER_A_REASON: usize = 7;
const MAX_REASONS: usize = 4;

/// The words of the line that opens a report by Java, Rust, Go, C, C++ or a sanitizer. Python's
/// report ends with its reason, as does a program that has none of these.
const REASON_MARKS: [&str; 10] = [
    "Exception in thread",
    "Caused by: ",
    "Unhandled exception",
    "panicked at",
    "panic: ",
    "fatal error: ",
    "Sanitizer: ",
    "runtime error: ",
    "terminate called",
    "Assertion `",
];

/// How a program crashed. If it exited with 0, it was one of its threads that did.
pub fn describe_crash(ending: ProgramEnd) -> String {
    if ending.is_success() { "one of its threads crashed".into() } else { ending.to_string() }
}

/// Whether a Java program ran out of the heap that gridjudge fitted to its memory limit.
pub fn has_filled_its_heap(program: &Program, stderr: &Stored) -> bool {
    if !program.is_built() {
        return false;
    }
    let text = read_head_and_tail(stderr.reader(), END_BYTES);
    memmem::find(&text, b"OutOfMemoryError: Java heap space").is_some()
}

/// How a program ended, and the reason that it gave, on one line.
pub fn with_reason(ending: ProgramEnd, stderr: &Stored) -> String {
    let ending = describe_crash(ending);
    let text = read_head_and_tail(stderr.reader(), END_BYTES);
    let lines = lines_of(&text);
    if let Some(index) = lines.iter().position(|line| gives_a_reason(line)) {
        let mut reason = shown_line(lines[index].trim_ascii());
        // Rust and C++ put the message itself on the next line, and Python after the trace.
        let mut rest = lines[index + 1..].iter();
        let next = rest.find(|line| !is_part_of_a_python_trace(line));
        let next = next.map(|line| shown_line(line.trim_ascii()));
        if let Some(next) = next.filter(|next| reason.ends_with(':') || next.starts_with("what()"))
        {
            reason = format!("{reason} {next}");
        }
        return format!("{ending}; its report: {reason}");
    }
    match lines.last() {
        Some(last) => format!("{ending}; its last message: {}", shown_line(last.trim_ascii())),
        None => ending,
    }
}

/// The lines that explain a crash: both ends, and each reason with the start of its trace.
pub fn excerpt(stderr: &Stored) -> Vec<String> {
    let text = read_head_and_tail(stderr.reader(), END_BYTES);
    let lines = lines_of(&text);
    let mut kept: BTreeSet<usize> = (0..FIRST_LINES).collect();
    kept.extend(lines.len().saturating_sub(LAST_LINES)..lines.len());
    let reasons = (0..lines.len()).filter(|&index| gives_a_reason(lines[index]));
    for reason in reasons.take(MAX_REASONS) {
        kept.extend(reason..=reason + LINES_AFTER_A_REASON);
    }
    let mut shown = Vec::new();
    let mut next = 0;
    for &index in kept.range(..lines.len()) {
        match index - next {
            0 => {}
            1 => shown.push(shown_line(lines[next])),
            left_out => shown.push(format!("[{} left out]", counted(left_out as u64, "line"))),
        }
        shown.push(shown_line(lines[index]));
        next = index + 1;
    }
    shown
}

fn lines_of(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines.filter(|line| !line.is_empty()).collect()
}

fn is_part_of_a_python_trace(line: &[u8]) -> bool {
    line.starts_with(b"Traceback (") || line.starts_with(b"  ") && !line.starts_with(b"  what()")
}

fn gives_a_reason(line: &[u8]) -> bool {
    REASON_MARKS.iter().any(|mark| memmem::find(line, mark.as_bytes()).is_some())
}

fn shown_line(line: &[u8]) -> String {
    let start = first_chars(line, MAX_LINE_CHARS);
    let ellipsis = if start.len() < line.len() { "..." } else { "" };
    printable(start) + ellipsis
}

/// A line of a program's text that is safe on a terminal. Tabs stay, since traces are full of them.
pub fn printable(line: &[u8]) -> String {
    let fields: Vec<String> = line.split(|&byte| byte == b'\t').map(escape).collect();
    fields.join("\t")
}

//! Reading a program's standard error, and noticing there that one of its threads has died.
//!
//! Solutions often do all their work in a thread, for its larger stack. If that thread throws, the
//! program still exits with 0, and only its report shows that the output is cut off.

use std::io::{self, LineWriter, Read, Stderr, Write};

use memchr::{memmem, memrchr};

use super::order::StderrUse;
use super::process::read_head_and_tail;
use crate::base::Failure;
use crate::cases::Stored;

/// How much is kept of each end. A deep Java trace fits.
const END_BYTES: usize = 128 << 10;
const MAX_KEPT_BYTES: u64 = 256 << 20;
/// The line that opens a report is no longer than this.
const MAX_LINE_BYTES: usize = 1 << 10;
/// A longer line is passed on in pieces.
const MAX_HELD_BYTES: usize = 64 << 10;

pub struct Heard {
    pub text: Stored,
    pub has_dead_thread: bool,
}

/// Reads `pipe` to its end.
pub fn listen(pipe: impl Read, stderr_use: StderrUse) -> Result<Heard, Failure> {
    let echo = match stderr_use {
        StderrUse::KeepEnds | StderrUse::KeepAll => None,
        // Nothing is held, so that a progress bar shows as it is drawn.
        StderrUse::PassThrough => Some(LineWriter::with_capacity(0, io::stderr())),
        StderrUse::PassLines => Some(LineWriter::with_capacity(MAX_HELD_BYTES, io::stderr())),
    };
    let mut listener = Listener { pipe, echo, unfinished_line: Vec::new(), has_dead_thread: false };
    let text = if stderr_use == StderrUse::KeepAll {
        let mut kept = Stored::sparing_writer();
        io::copy(&mut listener.by_ref().take(MAX_KEPT_BYTES), &mut kept)
            .and_then(|_| io::copy(&mut listener, &mut io::sink()))
            .map_err(Failure::of_temporary_file)?;
        Stored::of_written(kept)?
    } else {
        read_head_and_tail(&mut listener, END_BYTES).into()
    };
    Ok(Heard { text, has_dead_thread: listener.has_dead_thread })
}

struct Listener<R> {
    pipe: R,
    /// What it still holds is written when it is dropped.
    echo: Option<LineWriter<Stderr>>,
    unfinished_line: Vec<u8>,
    has_dead_thread: bool,
}

impl<R: Read> Read for Listener<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.pipe.read(buffer)?;
        if let Some(echo) = &mut self.echo {
            // The start of a line and its end may be two writes.
            let _turn = io::stderr().lock();
            let _ = echo.write_all(&buffer[..len]);
        }
        let text = &mut self.unfinished_line;
        text.extend_from_slice(&buffer[..len]);
        let whole_lines = memrchr(b'\n', text).map_or(0, |line_end| line_end + 1);
        // Every report has this word, with either first letter, and most debugging output does not.
        if memmem::find(&text[..whole_lines], b"hread").is_some() {
            let lines = String::from_utf8_lossy(&text[..whole_lines]);
            self.has_dead_thread |= lines.lines().any(reports_a_dead_thread);
        }
        text.drain(..whole_lines.max(text.len().saturating_sub(MAX_LINE_BYTES)));
        Ok(len)
    }
}

fn reports_a_dead_thread(line: &str) -> bool {
    let is_java = line.contains("Exception in thread \"")
        || line.contains("thrown from the UncaughtExceptionHandler in thread");
    let is_python = line.contains("Exception in thread ") && line.ends_with(':')
        || line.contains("Exception ignored in thread started by");
    // The main thread's panic ends the program, unless it was caught on purpose.
    let is_rust = line.starts_with("thread '")
        && line.contains(" panicked at ")
        && !line.starts_with("thread 'main'");
    let is_ruby = line.contains("#<Thread:") && line.contains("terminated with exception");
    let is_perl = line.starts_with("Thread ") && line.contains("terminated abnormally");
    is_java || is_python || is_rust || is_ruby || is_perl
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_noticed_wherever_it_stands_and_however_it_is_cut() {
        let noise = "debugging the thread\n".repeat(20_000);
        for (report, is_death) in [
            ("Exception in thread \"Thread-0\" java.lang.StackOverflowError\n", true),
            (
                "x = 5Exception in thread Thread-1 (main):\r\nTraceback (most recent call last):\r\n",
                true,
            ),
            ("thread '<unnamed>' (71) panicked at a.rs:2:5:\n", true),
            ("thread 'main' panicked at a.rs:2:5:\n", false),
            ("Exception in thread pool: none so far\n", false),
        ] {
            for cut in [0, 9, 15, report.len() - 1] {
                let (start, end) = report.as_bytes().split_at(cut);
                let text = noise.as_bytes().chain(start).chain(end).chain(noise.as_bytes());
                let heard = listen(text, StderrUse::KeepEnds).unwrap();
                assert_eq!(heard.has_dead_thread, is_death, "{report}");
            }
        }
    }
}

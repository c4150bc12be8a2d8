//! One run of a program, with its output kept in memory.

use std::io::{self, Read, Seek, Write};

use super::child::{Child, Stream, Streams};
use super::excerpt::read_head_and_tail;
use super::hints::cannot_run;
use super::program::Program;
use crate::failure::Failure;
use crate::os::child::{Limits, Usage};
use crate::os::temporary::anonymous_file;

/// How much is kept of each end of the standard error.
const STDERR_END_BYTES: usize = 8 << 10;

#[derive(Debug)]
pub struct Captured {
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Its start and its end, if it is long.
    pub stderr: Vec<u8>,
    /// The program printed more than was allowed, and was stopped for it if it still ran.
    pub output_was_cut: bool,
}

/// Runs `program` on `input`, which it gets as a file, as it would from a judge.
pub fn capture(
    program: &Program,
    input: &[u8],
    limits: &Limits,
    max_output_bytes: usize,
) -> Result<Captured, Failure> {
    let stdin = stream_of(input).map_err(|error| Failure::writing("a temporary file", &error))?;
    capture_from(program, stdin, limits, max_output_bytes)
}

/// As [`capture`], on an input that is not in memory.
pub fn capture_from(
    program: &Program,
    stdin: Stream,
    limits: &Limits,
    max_output_bytes: usize,
) -> Result<Captured, Failure> {
    let streams = Streams { stdin, stdout: Stream::Pipe, stderr: Stream::Pipe };
    let mut child = Child::spawn(program, streams, limits)?;
    let failed = |error: io::Error| cannot_run(program, &error);
    let errors = child.take_stderr();
    let listener = std::thread::Builder::new()
        .spawn(|| errors.map(|pipe| read_head_and_tail(pipe, STDERR_END_BYTES)))
        .map_err(failed)?;

    let mut stdout = Vec::new();
    // The pipe stays open until the end, so that the program is stopped rather than broken.
    let mut output = child.take_stdout();
    if let Some(pipe) = &mut output {
        let one_too_many = (max_output_bytes as u64).saturating_add(1);
        pipe.take(one_too_many).read_to_end(&mut stdout).map_err(failed)?;
    }
    let output_was_cut = stdout.len() > max_output_bytes;
    if output_was_cut {
        stdout.truncate(max_output_bytes);
        child.stopper().stop();
    }
    let usage = child.wait()?;
    let stderr = listener.join().ok().flatten().unwrap_or_default();
    Ok(Captured { usage, stdout, stderr, output_was_cut })
}

fn stream_of(input: &[u8]) -> io::Result<Stream> {
    if input.is_empty() {
        return Ok(Stream::Null);
    }
    let mut file = anonymous_file()?;
    file.write_all(input)?;
    file.rewind()?;
    Ok(Stream::File(file))
}

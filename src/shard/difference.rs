//! Showing where the joined output differs from that of one whole run.

use std::io;

use super::context::Context;
use crate::base::{Failure, escape, first_chars};
use crate::cases::Stored;

/// How much of a line is shown on each side of a difference.
const SHOWN_BYTES: u64 = 60;

/// Fails, showing the first line that differs, unless the two are the same.
pub fn require_same(context: &Context, whole: &Stored, joined: &Stored) -> Result<(), Failure> {
    let Some(offset) = whole.first_difference(joined).map_err(Failure::of_temporary_file)? else {
        return Ok(());
    };
    let line = line_number(whole, offset).map_err(Failure::of_temporary_file)?;
    let whole = line_at(whole, offset).map_err(Failure::of_temporary_file)?;
    let joined = line_at(joined, offset).map_err(Failure::of_temporary_file)?;
    Err(context.wrong(format!(
        "the shards' output differs from one whole run's, first on line {line}\n  \
         whole:  {whole}\n  shards: {joined}"
    )))
}

fn line_number(printed: &Stored, offset: u64) -> io::Result<usize> {
    const STEP: u64 = 256 << 10;
    let mut line = 1;
    for start in (0..offset).step_by(STEP as usize) {
        let piece = printed.bytes(start..offset.min(start + STEP))?;
        line += memchr::memchr_iter(b'\n', &piece).count();
    }
    Ok(line)
}

fn line_at(printed: &Stored, offset: u64) -> io::Result<String> {
    let before = printed.bytes(offset.saturating_sub(SHOWN_BYTES)..offset)?;
    let before = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let after = printed.bytes(offset..offset + 4 * SHOWN_BYTES)?;
    if before.is_empty() && after.is_empty() {
        return Ok("the end of the output".into());
    }
    let after = after.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let line = [before, first_chars(after, SHOWN_BYTES as usize)].concat();
    Ok(format!("`{}`", escape(line.strip_suffix(b"\n").unwrap_or(&line))))
}

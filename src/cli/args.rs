//! Arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::Args;

use crate::Options;
use crate::base::{Failure, range_ends, shown};
use crate::exec::Program;
use crate::files::{Opened, would_replace};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Worker threads [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// No progress bar or summary; warnings stay
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Common {
    pub fn options(&self) -> Options {
        Options::new().threads(self.threads.unwrap_or(0) as usize)
    }
}

/// `K` or `K..L`, counted from 1, both ends included.
pub fn parse_range<T: FromStr + PartialOrd + From<u8>>(
    text: &str,
) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = range_ends(text);
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if T::from(1) <= low && low <= high => Ok(low..=high),
        _ => Err("expected a number from 1 up, or a rising range such as `2..50`"),
    }
}

pub fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 4096, 500M or 2G";
    let unit_start = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let number: f64 = text[..unit_start].parse().map_err(|_| EXPECTED)?;
    let unit = text[unit_start..].to_ascii_uppercase();
    let prefix = ['K', 'M', 'G', 'T'].iter().position(|&prefix| unit.starts_with(prefix));
    let power = prefix.map_or(0, |index| index as i32 + 1);
    let base: f64 = match &unit[usize::from(prefix.is_some())..] {
        "" | "IB" => 1024.0,
        "B" => 1000.0,
        _ => return Err(EXPECTED),
    };
    let bytes = number * base.powi(power);
    if (1.0..2f64.powi(63)).contains(&bytes) { Ok(bytes as u64) } else { Err(EXPECTED) }
}

/// A bare `256` is surely meant as megabytes, and as bytes it would fail every run.
pub fn parse_memory(text: &str) -> Result<u64, &'static str> {
    const LEAST_BYTES: u64 = 64 << 10;
    let bytes = parse_bytes(text).ok().filter(|&bytes| bytes >= LEAST_BYTES);
    bytes.ok_or("expected a size of at least 64K, with its unit, such as 256M or 1G")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a positive number of seconds")
}

#[derive(Args)]
pub struct InputArg {
    /// The input, which may be gzip or zstd [default: standard input]
    #[arg(value_name = "INPUT")]
    path: Option<PathBuf>,
}

impl InputArg {
    pub fn open(&self) -> Result<Opened, Failure> {
        Opened::new(self.path.as_deref())
    }
}

/// Fails if writing to `output` would destroy the solver, or a file that it is given.
pub fn refuse_to_replace_program(program: &Program, output: Option<&Path>) -> Result<(), Failure> {
    match output {
        Some(path) if would_replace(path, program.paths()) => {
            let name = shown(path);
            Err(Failure::usage(format!("{name} is part of the command; write to another file")))
        }
        _ => Ok(()),
    }
}

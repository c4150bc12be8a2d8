//! Arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;

use crate::Options;
use crate::data_set::Opened;
use crate::failure::Failure;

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
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if T::from(1) <= low && low <= high => Ok(low..=high),
        _ => Err("expected a number from 1 up, or a rising range such as `2..50`"),
    }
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

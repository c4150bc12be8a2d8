//! What a caller asks for, and what it gets back.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::output::Labelling;
use crate::jobs::AnyProblem;
use crate::process::Limits;
use crate::{Diagnostic, Options};

const DEFAULT_OUTPUT_LIMIT: u64 = 1 << 30;

#[derive(Clone, Debug)]
pub struct RunSettings {
    /// How many copies of the solver may run at once.
    pub processes: usize,
    pub labelling: Labelling,
    /// For one case alone.
    pub limits: Limits,
    /// The most bytes that one case may print.
    pub output_limit: u64,
    /// Whether to run the whole file as well, and fail if that prints something else.
    pub verify: bool,
}

impl RunSettings {
    pub fn new(options: &Options) -> Self {
        Self {
            processes: options.thread_count(),
            labelling: Labelling::Learned,
            limits: Limits::default(),
            output_limit: DEFAULT_OUTPUT_LIMIT,
            verify: false,
        }
    }
}

/// One input to run.
pub struct RunJob<'a> {
    pub problem: &'a AnyProblem,
    pub options: &'a Options,
    pub input_name: &'a str,
    pub output_name: &'a str,
    /// Is told why the file is run whole, before that run starts.
    pub warn: &'a (dyn Fn(&str) + Sync),
}

#[derive(Debug)]
pub struct RunReport {
    /// Unknown for a problem with no format.
    pub cases: Option<u64>,
    /// How many outputs were joined. It is 1 for a file that was run whole.
    pub shards: u64,
    pub warnings: Vec<Diagnostic>,
}

/// Counts of cases that another thread can watch while one file runs.
#[derive(Debug, Default)]
pub struct RunProgress {
    pub read: AtomicU64,
    pub has_read_all: AtomicBool,
    pub solved: AtomicU64,
    /// One process has the whole file, so there is no count of solved cases.
    pub is_whole: AtomicBool,
}

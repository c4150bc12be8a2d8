//! What a caller asks for, and what it gets back.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::output::Labelling;
use crate::cases::AnyProblem;
use crate::exec::Limits;
use crate::{Diagnostic, Options};

const DEFAULT_OUTPUT_LIMIT: u64 = 1 << 30;
/// With no limit given, a whole file may print so many bytes more for each of its own.
const OUTPUT_PER_INPUT_BYTE: u64 = 16;

#[derive(Clone, Debug)]
pub struct RunSettings {
    /// How many copies of the solver may run at once.
    pub processes: usize,
    pub splitting: Splitting,
    pub labelling: Labelling,
    /// For one case alone.
    pub limits: Limits,
    /// A run on the whole file gets no more time than one case does.
    pub has_time_limit_for_file: bool,
    /// The most bytes that one case may print.
    pub output_limit: Option<u64>,
}

/// No sample of cases can show that none depends on those before it. Only the user can say so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Splitting {
    Never,
    /// The user says that the cases are independent.
    Trusted,
    /// The whole file is run as well, and must print the same.
    Verified,
}

impl RunSettings {
    pub fn new(options: &Options) -> Self {
        Self {
            processes: options.thread_count(),
            splitting: Splitting::Never,
            labelling: Labelling::Learned,
            limits: Limits::default(),
            output_limit: None,
            has_time_limit_for_file: false,
        }
    }

    pub(super) fn output_limit_for_a_case(&self) -> u64 {
        self.output_limit.unwrap_or(DEFAULT_OUTPUT_LIMIT)
    }

    /// What a whole file may print before the case that floods is sought.
    pub(super) fn output_limit_for_a_file(&self, input_bytes: u64) -> u64 {
        let likely_bytes = input_bytes.saturating_mul(OUTPUT_PER_INPUT_BYTE);
        self.output_limit.unwrap_or(DEFAULT_OUTPUT_LIMIT.saturating_add(likely_bytes))
    }
}

/// One input to run.
pub struct RunJob<'a> {
    pub problem: &'a AnyProblem,
    pub options: &'a Options,
    pub input_name: &'a str,
    pub output_name: &'a str,
    /// Is told why a file that was to be split is run whole, and of doubts about the solver.
    pub warn: &'a (dyn Fn(&str) + Sync),
    /// Is told the count of cases of a file that could be split, before it is run whole.
    pub could_split: &'a (dyn Fn(u64) + Sync),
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

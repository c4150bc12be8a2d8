//! Searching for the valid input on which a solver takes most CPU time.
//!
//! 1. A size is found at which runs are quick, yet a worse order of growth would show.
//! 2. Each shape is tried at that size.
//! 3. The slowest inputs are changed, one thing at a time, and a change is kept if it slows the solver.
//! 4. The very slowest, and a random input, are run at the problem's limits.

mod search;
mod timer;
mod variant;

use std::time::Duration;

use crate::base::Failure;
use crate::cases::generate::InputSource;
use crate::exec::{Executable, Running};
use search::Search;
use timer::Timer;
pub use timer::{Timing, TimingEnd};

pub struct WorstCase {
    /// As `--shape` takes them.
    pub shapes: Vec<String>,
    pub seed: u64,
    /// The slowest input, or one on which the solver crashed, beside a random one of its size.
    pub found: Comparison,
    /// The same at the size of the search, where neither may have been cut short.
    pub in_search: Option<Comparison>,
    pub runs: u64,
}

pub struct Comparison {
    pub worst: Timing,
    pub random: Option<Timing>,
}

/// `progress` is told how many runs there have been. On Ctrl-C, this reports what it has.
pub fn find_worst(
    source: &dyn InputSource,
    solver: &Executable,
    time: Duration,
    threads: usize,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<WorstCase, Failure> {
    let timer = &Timer { source, menu: source.menu()?, solver, running: Running::default() };
    let mut search = Search::new(timer, time, threads, progress);
    let (found, in_search) = timer.running.deferring_ctrl_c(|| search.run())?;
    let variant = &found.worst.variant;
    Ok(WorstCase {
        shapes: variant.words(&timer.menu),
        seed: variant.seed,
        found,
        in_search,
        runs: search.runs,
    })
}

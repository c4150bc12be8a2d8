//! Working through many files at once.

use std::ops::ControlFlow;

use crate::Options;
use crate::base::Failure;
use crate::engine::ordered;

/// From this size, a file keeps all threads busy by itself.
const LARGE_FILE_BYTES: u64 = 4 << 20;
/// Results come in order, so files beyond one for each process keep the pool busy behind a slow one.
const FILES_PER_PROCESS: usize = 4;
const MAX_WAITING_FILES: usize = 32;

/// Where the time goes, which decides how files share the cores.
#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    /// In gridjudge's own threads. Small files get one each, and a large one gets them all.
    Threads,
    /// In a pool of other programs, which any file may keep busy for any time.
    Processes,
}

/// Runs `work` on each index of `sizes`, and `report` on the results in order, until it says to stop.
pub fn spread<T: Send>(
    sizes: &[u64],
    workload: Workload,
    options: &Options,
    work: impl Fn(usize, &Options) -> T + Sync,
    mut report: impl FnMut(T) -> ControlFlow<()>,
) {
    let cores = options.thread_count();
    let at_once = match workload {
        Workload::Threads => cores,
        Workload::Processes => (cores * FILES_PER_PROCESS).min(cores + MAX_WAITING_FILES),
    };
    let one_thread = options.clone().threads(1);
    let work_on_one_thread = |index| work(index, &one_thread);
    let go_together =
        |a: &u64, b: &u64| workload == Workload::Processes || *a.max(b) < LARGE_FILE_BYTES;
    let mut first = 0;
    for group in sizes.chunk_by(go_together) {
        let indices = first..first + group.len();
        let stop = match group.len() {
            1 => report(work(first, options)).break_value(),
            files => ordered::map(at_once.min(files), indices, work_on_one_thread, &mut report),
        };
        if stop.is_some() {
            return;
        }
        first += group.len();
    }
}

/// As [`spread`], but gives all the results, or the first failure.
pub fn try_spread<T: Send>(
    sizes: &[u64],
    workload: Workload,
    options: &Options,
    work: impl Fn(usize, &Options) -> Result<T, Failure> + Sync,
) -> Result<Vec<T>, Failure> {
    let mut results = Vec::new();
    spread(sizes, workload, options, work, |result| {
        let flow = if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        results.push(result);
        flow
    });
    results.into_iter().collect()
}

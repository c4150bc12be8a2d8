//! Working through many inputs at once.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::args::Common;
use super::progress::with_bar;
use crate::Options;
use crate::engine::ordered;
use crate::failure::Failure;

/// From this size, a file keeps all threads busy by itself.
const LARGE_FILE_BYTES: u64 = 4 << 20;

/// Runs `work` on each input's index, and `report` on the results in order. Small files are spread
/// over the threads, and a large one gets them all.
pub fn for_each_input<T: Send>(
    inputs: &[PathBuf],
    common: &Common,
    options: &Options,
    work: impl Fn(usize, &Options) -> T + Sync,
    mut report: impl FnMut(T),
) -> Result<(), Failure> {
    let sizes: Vec<(usize, u64)> = inputs
        .iter()
        .map(|path| path.metadata().map_or(0, |metadata| metadata.len()))
        .enumerate()
        .collect();
    let total = Some(sizes.iter().map(|(_, size)| size).sum()).filter(|&total| total > 0);
    let (threads, alone) = (options.thread_count(), options.clone().threads(1));
    with_bar(common, options, total, || {
        for run in sizes.chunk_by(|a, b| a.1.max(b.1) < LARGE_FILE_BYTES) {
            if let [(index, _)] = run {
                report(work(*index, options));
                continue;
            }
            let work_alone = |&(index, _): &(usize, u64), _: &mut (), send: &dyn Fn(T) -> bool| {
                _ = send(work(index, &alone))
            };
            ordered::map(threads.min(run.len()), 1, run.iter(), work_alone, |result| {
                report(result);
                ControlFlow::Continue(())
            })?;
        }
        Ok(())
    })
}

//! Parallel work whose tasks differ too much in length to wait for each other, such as whole programs.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::threads::with_threads;

/// Runs `worker` on so many threads at once, the caller's among them.
pub fn on_each_thread(threads: usize, worker: &(dyn Fn() + Sync)) {
    with_threads(threads.saturating_sub(1), &|_| worker(), |_| worker());
}

/// Gives the results in the order of the items.
pub fn map<Item: Sync, Output: Send>(
    threads: usize,
    items: &[Item],
    work: impl Fn(&Item) -> Output + Sync,
) -> Vec<Output> {
    let next = AtomicUsize::new(0);
    let outputs = Mutex::new(Vec::new());
    on_each_thread(threads.min(items.len()), &|| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return };
            let output = work(item);
            outputs.lock().push((index, output));
        }
    });
    let mut outputs = outputs.into_inner();
    outputs.sort_by_key(|&(index, _)| index);
    outputs.into_iter().map(|(_, output)| output).collect()
}

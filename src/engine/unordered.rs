//! Parallel work whose tasks differ too much in length to wait for each other, such as whole programs.

use std::cmp::Reverse;

use parking_lot::Mutex;

use super::threads::with_threads;

/// Runs `worker` on so many threads at once, the caller's among them.
pub fn on_each_thread(threads: usize, worker: &(dyn Fn() + Sync)) {
    with_threads(threads.saturating_sub(1), &|_| worker(), |_| worker());
}

/// The items with the greatest `length` start first, so that none is left for the end. The results
/// come in the order of the items.
pub fn map_longest_first<Item: Sync, Output: Send>(
    threads: usize,
    items: &[Item],
    length: impl Fn(&Item) -> u64,
    work: impl Fn(&Item) -> Output + Sync,
) -> Vec<Output> {
    let mut waiting: Vec<(usize, &Item)> = items.iter().enumerate().collect();
    waiting.sort_by_cached_key(|(_, item)| Reverse(length(item)));
    let waiting = Mutex::new(waiting.into_iter());
    let take_next = || waiting.lock().next();
    let outputs = Mutex::new(Vec::new());
    on_each_thread(threads.min(items.len()), &|| {
        while let Some((index, item)) = take_next() {
            let output = work(item);
            outputs.lock().push((index, output));
        }
    });
    let mut outputs = outputs.into_inner();
    outputs.sort_by_key(|&(index, _)| index);
    outputs.into_iter().map(|(_, output)| output).collect()
}

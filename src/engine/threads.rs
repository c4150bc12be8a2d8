//! A pool that lasts for one job, of as many threads as the system gives.

use std::sync::mpsc;
use std::thread;

/// Runs `beside` on up to `wanted` threads of a rayon pool, while the caller runs `here`.
///
/// `beside` gets its thread's index. `here` gets the number of threads that started, which may be 0.
pub fn with_threads<T>(
    wanted: usize,
    beside: &(dyn Fn(usize) + Sync),
    here: impl FnOnce(usize) -> T,
) -> T {
    // rayon gives up if one thread fails to start, and leaves its threads to end in their own time.
    // So they are started here first, and joined, so that none outlives the job.
    thread::scope(|scope| {
        let mut inboxes = Vec::new();
        let mut handles = Vec::new();
        for _ in 0..wanted {
            let (inbox, waiting) = mpsc::channel::<rayon::ThreadBuilder>();
            let join_the_pool = move || waiting.recv().map(rayon::ThreadBuilder::run);
            let Ok(handle) = thread::Builder::new().spawn_scoped(scope, join_the_pool) else {
                break;
            };
            inboxes.push(inbox);
            handles.push(handle);
        }
        let result = match pool_of(inboxes) {
            None => here(0),
            Some(pool) => pool.in_place_scope(|tasks| {
                tasks.spawn_broadcast(|_, thread| beside(thread.index()));
                here(handles.len())
            }),
        };
        for handle in handles {
            // A worker's panic has already been passed on by the pool.
            let _ = handle.join();
        }
        result
    })
}

fn pool_of(inboxes: Vec<mpsc::Sender<rayon::ThreadBuilder>>) -> Option<rayon::ThreadPool> {
    if inboxes.is_empty() {
        return None;
    }
    let hand_over = |thread: rayon::ThreadBuilder| {
        let inbox = &inboxes[thread.index()];
        inbox.send(thread).map_err(|_| std::io::ErrorKind::BrokenPipe.into())
    };
    let builder = rayon::ThreadPoolBuilder::new().num_threads(inboxes.len());
    builder.spawn_handler(hand_over).build().ok()
}

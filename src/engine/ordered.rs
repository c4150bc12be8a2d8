//! Parallel work with no input to frame: tasks are numbered, and their results arrive in that order.
//!
//! Each task has a small reply channel, and the channels wait in a bounded queue. That one queue
//! gives both the order and the back-pressure.

use std::cell::{OnceCell, RefCell};
use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;

use parking_lot::Mutex;

use super::threads::with_threads;

/// Runs `work` on each task, on `threads` workers, and `receive` on the results in order. If
/// `receive` breaks off, this gives what it broke off with.
#[cfg(feature = "cli")]
pub fn map<Task: Send, Item: Send, Stop>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Item + Sync,
    receive: impl FnMut(Item) -> ControlFlow<Stop>,
) -> Option<Stop> {
    let send_the_result = |task, _: &mut (), send: &dyn Fn(Item) -> bool| {
        send(work(task));
    };
    flat_map(threads, 1, tasks, send_the_result, receive)
}

/// As [`map`], but gives all the results, or the first error.
#[cfg(feature = "cli")]
pub fn try_map<Task: Send, Item: Send, Error: Send>(
    threads: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Result<Item, Error> + Sync,
) -> Result<Vec<Item>, Error> {
    let mut items = Vec::new();
    let error = map(threads, tasks, work, |result| match result {
        Ok(item) => {
            items.push(item);
            ControlFlow::Continue(())
        }
        Err(error) => ControlFlow::Break(error),
    });
    error.map_or(Ok(items), Err)
}

/// Runs `tasks` on `threads` workers, each task sending any number of results until `send` says that
/// no more are wanted. A worker waits when its task has `backlog` results unreceived.
pub fn flat_map<Task: Send, Item: Send, Scratch: Default, Stop>(
    threads: usize,
    backlog: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task, &mut Scratch, &dyn Fn(Item) -> bool) + Sync,
    receive: impl FnMut(Item) -> ControlFlow<Stop>,
) -> Option<Stop> {
    let (queue_in, queue_out) = sync_channel(threads);
    let tasks = Mutex::new((tasks, Some(queue_in)));
    let next_task = || {
        let (tasks, queue) = &mut *tasks.lock();
        let (reply, replies) = sync_channel(backlog);
        let task = tasks
            .next()
            .filter(|_| queue.as_ref().is_some_and(|queue| queue.send(replies).is_ok()));
        if task.is_none() {
            *queue = None;
        }
        task.map(|task| (task, reply))
    };
    let worker = |_| {
        let mut scratch = Scratch::default();
        while let Some((task, reply)) = next_task() {
            work(task, &mut scratch, &|item| reply.send(item).is_ok());
        }
    };
    // Leaving drops the queue and its channels, which ends the workers.
    with_threads(threads, &worker, |started| match started {
        0 => flat_map_alone(&mut tasks.lock().0, &work, receive),
        _ => queue_out.into_iter().flatten().try_for_each(receive).break_value(),
    })
}

/// The same on the calling thread, for when the system gives no other.
fn flat_map_alone<Task, Item, Scratch: Default, Stop>(
    tasks: impl Iterator<Item = Task>,
    work: impl Fn(Task, &mut Scratch, &dyn Fn(Item) -> bool),
    receive: impl FnMut(Item) -> ControlFlow<Stop>,
) -> Option<Stop> {
    let receive = RefCell::new(receive);
    let stop = OnceCell::new();
    let send = |item| {
        if stop.get().is_none()
            && let ControlFlow::Break(reason) = receive.borrow_mut()(item)
        {
            stop.get_or_init(|| reason);
        }
        stop.get().is_none()
    };
    let mut scratch = Scratch::default();
    for task in tasks.take_while(|_| stop.get().is_none()) {
        work(task, &mut scratch, &send);
    }
    stop.into_inner()
}

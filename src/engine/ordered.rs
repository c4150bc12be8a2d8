//! Parallel work with no input to frame: tasks are numbered, and their results arrive in that order.
//!
//! Each task has a small reply channel, and the channels wait in a bounded queue. That one queue
//! gives both the order and the back-pressure.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::sync::mpsc::sync_channel;

use parking_lot::Mutex;

use super::threads::with_threads;
use crate::Error;

/// Runs `tasks` on `threads` workers, each task sending any number of results until `send` says that
/// no more are wanted. A worker waits when its task has `backlog` results unreceived.
pub fn map<Task: Send, Item: Send, Scratch: Default>(
    threads: usize,
    backlog: usize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task, &mut Scratch, &dyn Fn(Item) -> bool) + Sync,
    mut receive: impl FnMut(Item) -> ControlFlow<()>,
) -> Result<(), Error> {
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
    with_threads(threads, &worker, |started| {
        if started == 0 {
            map_alone(&mut tasks.lock().0, &work, receive);
        } else {
            let _ = queue_out.into_iter().flatten().try_for_each(&mut receive);
        }
    });
    Ok(())
}

/// The same on the calling thread, for when the system gives no other.
fn map_alone<Task, Item, Scratch: Default>(
    tasks: impl Iterator<Item = Task>,
    work: impl Fn(Task, &mut Scratch, &dyn Fn(Item) -> bool),
    receive: impl FnMut(Item) -> ControlFlow<()>,
) {
    let receive = RefCell::new(receive);
    let is_wanted = Cell::new(true);
    let send = |item| {
        is_wanted.set(is_wanted.get() && receive.borrow_mut()(item).is_continue());
        is_wanted.get()
    };
    let mut scratch = Scratch::default();
    for task in tasks.take_while(|_| is_wanted.get()) {
        work(task, &mut scratch, &send);
    }
}

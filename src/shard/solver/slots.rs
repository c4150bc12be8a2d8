//! The places that running processes take, given out in the order that they were asked for.

use parking_lot::{Condvar, Mutex};

pub struct Slots {
    queue: Mutex<Tickets>,
    changed: Condvar,
}

struct Tickets {
    free: usize,
    next_ticket: u64,
    serving: u64,
}

/// Gives its slots back when it is dropped.
pub struct Taken<'a> {
    slots: &'a Slots,
    count: usize,
}

impl Slots {
    pub fn new(count: usize) -> Self {
        let queue = Tickets { free: count, next_ticket: 0, serving: 0 };
        Self { queue: Mutex::new(queue), changed: Condvar::new() }
    }

    pub fn take(&self, count: usize) -> Taken<'_> {
        let mut queue = self.queue.lock();
        let ticket = queue.next_ticket;
        queue.next_ticket += 1;
        while queue.serving != ticket || queue.free < count {
            self.changed.wait(&mut queue);
        }
        queue.serving += 1;
        queue.free -= count;
        self.changed.notify_all();
        Taken { slots: self, count }
    }
}

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        self.slots.queue.lock().free += self.count;
        self.slots.changed.notify_all();
    }
}

//! The memory of a tree at one moment.

use rustix::process::Pid;

#[derive(Default)]
pub struct Memory {
    /// Of all its processes, with shared pages counted once.
    pub total_bytes: u64,
    /// The process that holds the most.
    pub largest: Option<Pid>,
    pub largest_bytes: u64,
    /// The size of that process's stack, where stacks can grow without limit.
    pub stack_bytes: u64,
}

//! The memory of a tree at one moment.

#[derive(Default)]
pub struct Memory {
    /// Of all its processes, with shared pages counted once.
    pub total_bytes: u64,
    /// Of the process that holds the most.
    pub largest_bytes: u64,
}

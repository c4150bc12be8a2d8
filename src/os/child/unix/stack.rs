//! The stack that a program gets. Judges make it as large as they can, and solutions rely on that.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The most for a limit that is a number. glibc reserves that much for each thread, unless there is
/// no limit at all, and a reservation larger than the machine's memory is refused.
const LARGEST_FINITE_BYTES: u64 = 1 << 30;
/// Where address space is limited, this many threads' stacks would fill it.
const STACKS_IN_ADDRESS_SPACE: u64 = 16;

/// Raises this process's limit, for the programs that it starts.
pub fn enlarge() {
    let stack = getrlimit(Resource::Stack);
    let current = largest(&stack, getrlimit(Resource::As).current);
    // If the system refuses, the program still runs, on the usual stack.
    let _ = setrlimit(Resource::Stack, Rlimit { current, ..stack });
}

/// `None` stands for no limit.
fn largest(stack: &Rlimit, address_space: Option<u64>) -> Option<u64> {
    let share = address_space.map_or(u64::MAX, |bytes| bytes / STACKS_IN_ADDRESS_SPACE);
    let largest = stack.maximum?.min(LARGEST_FINITE_BYTES).min(share);
    Some(largest.max(stack.current?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_grows_to_its_ceiling_but_leaves_room_for_threads() {
        let below = |maximum| Rlimit { current: Some(8 << 20), maximum };
        assert_eq!(largest(&below(None), None), None);
        assert_eq!(largest(&below(Some(64 << 20)), None), Some(64 << 20));
        assert_eq!(largest(&below(Some(1 << 40)), None), Some(1 << 30));
        assert_eq!(largest(&below(Some(1 << 40)), Some(1 << 30)), Some(64 << 20));
        assert_eq!(largest(&below(Some(1 << 40)), Some(1 << 20)), Some(8 << 20));
    }
}

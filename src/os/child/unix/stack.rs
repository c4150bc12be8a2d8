//! The stack that a program gets. Judges make it as large as they can, and solutions rely on that.
//!
//! The limit is always a number. glibc gives each thread a stack of that size, but only 2 MiB if
//! there is no limit, which is less than the thread would get in a shell.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Endless recursion ends here, before it has filled the machine.
const WANTED_BYTES: u64 = 2 << 30;
/// Where address space is limited, this many threads' stacks would fill it.
const STACKS_IN_ADDRESS_SPACE: u64 = 64;

/// Raises this process's limit, for the program that it starts.
pub fn enlarge(memory_limit: Option<u64>) {
    let stack = getrlimit(Resource::Stack);
    let wanted = WANTED_BYTES.max(memory_limit.unwrap_or(0));
    let current = Some(largest(&stack, wanted.min(room_for_one_stack())));
    // If the system refuses, the program still runs, on the usual stack.
    let _ = setrlimit(Resource::Stack, Rlimit { current, ..stack });
}

fn largest(stack: &Rlimit, wanted: u64) -> u64 {
    wanted.min(stack.maximum.unwrap_or(u64::MAX)).max(stack.current.unwrap_or(0))
}

/// The most that each thread can reserve, whether or not it uses it.
fn room_for_one_stack() -> u64 {
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let address_space = limits.into_iter().flatten().min().unwrap_or(u64::MAX);
    (address_space / STACKS_IN_ADDRESS_SPACE).min(room_in_memory())
}

/// Linux refuses a reservation that is larger than its memory. It can be set to add them all up.
#[cfg(target_os = "linux")]
fn room_in_memory() -> u64 {
    let system = rustix::system::sysinfo();
    let memory = (system.totalram as u64).saturating_mul(system.mem_unit.into());
    let policy = std::fs::read("/proc/sys/vm/overcommit_memory").unwrap_or_default();
    if policy.starts_with(b"2") { memory / STACKS_IN_ADDRESS_SPACE / 4 } else { memory / 2 }
}

#[cfg(not(target_os = "linux"))]
fn room_in_memory() -> u64 {
    u64::MAX
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_grows_to_its_ceiling_and_never_shrinks() {
        let below = |maximum| Rlimit { current: Some(8 << 20), maximum };
        assert_eq!(largest(&below(None), 2 << 30), 2 << 30);
        assert_eq!(largest(&below(Some(64 << 20)), 2 << 30), 64 << 20);
        assert_eq!(largest(&below(None), 1 << 20), 8 << 20);
        assert_eq!(largest(&Rlimit { current: None, maximum: None }, 2 << 30), 2 << 30);
    }
}

//! Finding, measuring and ending the processes below a keeper.

mod memory;
mod seen_cpu;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux.rs")]
mod system;

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};

pub use seen_cpu::SeenCpu;
pub use system::{adopt_orphans, cpu_time_lost_by_killing, cpu_times, memory};

/// Collects the descendants that have ended, and says whether any still runs.
pub fn any_left(program: Pid) -> bool {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            // macOS and some sandboxes do not let orphans be adopted. The group still holds most.
            Err(_) => return process::test_kill_process_group(program).is_ok(),
        }
    }
}

/// Ends and collects all that `program` has left behind. Usually that is nothing, and needs no search.
pub fn end(program: Pid) {
    while any_left(program) {
        let _ = process::kill_process_group(program, Signal::KILL);
        // A child keeps its id until it is collected here, so no stranger can be hit. Its own
        // children are adopted when it dies, and are found in the next round.
        let mut killed = system::children_of(process::getpid());
        killed.retain(|&child| process::kill_process(child, Signal::KILL).is_ok());
        if killed.is_empty() {
            // What is left belongs to another user, or is not ours to collect.
            return;
        }
        for child in killed {
            let _ = process::kill_process_group(child, Signal::KILL);
            let _ = retry_on_intr(|| process::waitpid(Some(child), WaitOptions::empty()));
        }
    }
}

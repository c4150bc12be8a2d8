//! The processes below a keeper on macOS, where the program's process group stands for its tree.

#![allow(unsafe_code)]

use std::collections::HashMap;
use std::time::Duration;

use rustix::process::Pid;

use super::memory::Memory;

/// No more of a group's members than this are measured.
const MAX_MEMBERS: usize = 1024;

/// macOS hands every orphan to its first process.
pub fn adopt_orphans() {}

/// With no orphans, a keeper has no child but the program, which it has collected.
pub fn children_of(_keeper: Pid) -> Vec<Pid> {
    Vec::new()
}

/// The CPU time of the program's living descendants. Killed with it, they are never collected here.
pub fn cpu_time_lost_by_killing(program: Pid) -> Duration {
    let mut ticks = 0;
    for (id, usage) in members(program) {
        if id != program {
            ticks += usage.ri_user_time + usage.ri_system_time;
            ticks += usage.ri_child_user_time + usage.ri_child_system_time;
        }
    }
    from_ticks(ticks)
}

pub fn memory(program: Pid) -> Memory {
    let mut memory = Memory::default();
    for (_, usage) in members(program) {
        // A footprint leaves out pages that are shared.
        memory.total_bytes += usage.ri_phys_footprint;
        memory.largest_bytes = memory.largest_bytes.max(usage.ri_resident_size);
    }
    memory
}

pub fn cpu_times(program: Pid) -> HashMap<Pid, Duration> {
    let own_time =
        |usage: libc::rusage_info_v2| from_ticks(usage.ri_user_time + usage.ri_system_time);
    members(program).into_iter().map(|(id, usage)| (id, own_time(usage))).collect()
}

fn members(group: Pid) -> Vec<(Pid, libc::rusage_info_v2)> {
    let mut ids: [libc::pid_t; MAX_MEMBERS] = [0; MAX_MEMBERS];
    let size = size_of_val(&ids) as libc::c_int;
    // SAFETY: the pointer is to a live array of that size. What is not filled in stays zero.
    unsafe { libc::proc_listpgrppids(group.as_raw_pid(), ids.as_mut_ptr().cast(), size) };
    ids.into_iter().filter_map(Pid::from_raw).filter_map(|id| Some((id, usage_of(id)?))).collect()
}

fn usage_of(id: Pid) -> Option<libc::rusage_info_v2> {
    // SAFETY: all zeros is a valid value of this type, which is the one that this version fills in.
    unsafe {
        let mut usage: libc::rusage_info_v2 = std::mem::zeroed();
        let place = (&raw mut usage).cast();
        (libc::proc_pid_rusage(id.as_raw_pid(), libc::RUSAGE_INFO_V2, place) == 0).then_some(usage)
    }
}

/// A tick is a nanosecond on Intel's processors, but not on Apple's.
#[allow(deprecated, reason = "the libc crate would send us to another crate for one call")]
fn from_ticks(ticks: u64) -> Duration {
    let mut tick = libc::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live value, which the call only fills in.
    unsafe { libc::mach_timebase_info(&mut tick) };
    Duration::from_nanos(ticks.saturating_mul(tick.numer.into()) / u64::from(tick.denom.max(1)))
}

//! The processes below a keeper, as Linux shows them in `/proc`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use nix::time::clock_getcpuclockid;
use rustix::process::{self, Pid};

use super::memory::Memory;

/// Makes this process the parent of any descendant that loses its own.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// None is lost: the keeper collects every process of the tree, and their CPU time with them.
pub fn cpu_time_lost_by_killing(_program: Pid) -> Duration {
    Duration::ZERO
}

pub fn memory(program: Pid) -> Memory {
    let mut residents: Vec<Resident> = tree_of(program).into_iter().filter_map(resident).collect();
    residents.sort_by_key(|resident| resident.bytes);
    // Telling private pages from shared ones is slow for a large process, so the largest is spared.
    let largest_bytes = residents.pop().map_or(0, |largest| largest.bytes);
    let others_bytes: u64 = residents.iter().map(|other| private_bytes(other.thread)).sum();
    Memory { total_bytes: largest_bytes + others_bytes, largest_bytes }
}

/// The memory of a process, and a thread of it that shows that memory.
struct Resident {
    thread: Pid,
    bytes: u64,
}

/// A main thread that has called `pthread_exit` shows no memory, but the other threads still do.
fn resident(id: Pid) -> Option<Resident> {
    let seen_from = |thread| {
        let bytes = bytes(&read_about(thread, "status"), "VmRSS:");
        (bytes > 0).then_some(Resident { thread, bytes })
    };
    seen_from(id).or_else(|| ids_in(&format!("/proc/{id}/task")).into_iter().find_map(seen_from))
}

fn private_bytes(thread: Pid) -> u64 {
    let pages = read_about(thread, "smaps_rollup");
    bytes(&pages, "Private_Clean:") + bytes(&pages, "Private_Dirty:")
}

/// Each process's own time so far, without its children's.
pub fn cpu_times(program: Pid) -> HashMap<Pid, Duration> {
    tree_of(program).into_iter().filter_map(|id| Some((id, cpu_time_of(id)?))).collect()
}

/// `/proc` has this too, but only in steps of 10 ms.
fn cpu_time_of(id: Pid) -> Option<Duration> {
    let clock = clock_getcpuclockid(nix::unistd::Pid::from_raw(id.as_raw_pid())).ok()?;
    Some(clock.now().ok()?.into())
}

fn tree_of(program: Pid) -> Vec<Pid> {
    if !has_lists_of_children() {
        return vec![program];
    }
    let mut found = Vec::new();
    let mut unvisited = children_of(process::getpid());
    while let Some(id) = unvisited.pop() {
        found.push(id);
        unvisited.extend(children_of(id));
    }
    found
}

/// Some kernels are built without them.
fn has_lists_of_children() -> bool {
    Path::new(&format!("/proc/self/task/{}/children", std::process::id())).exists()
}

pub fn children_of(parent: Pid) -> Vec<Pid> {
    if !has_lists_of_children() {
        return children_by_search(parent);
    }
    let mut children = Vec::new();
    for thread in ids_in(&format!("/proc/{parent}/task")) {
        let list = read_about(parent, &format!("task/{thread}/children"));
        children.extend(list.split_whitespace().filter_map(parse_id));
    }
    children
}

/// Asks every process of the machine for its parent.
fn children_by_search(parent: Pid) -> Vec<Pid> {
    let mut ids = ids_in("/proc");
    ids.retain(|&id| field(&read_about(id, "status"), "PPid:").and_then(parse_id) == Some(parent));
    ids
}

fn ids_in(folder: &str) -> Vec<Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| parse_id(entry.file_name().to_str()?)).collect()
}

fn parse_id(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

/// One of a process's files. It is empty if the process is gone.
fn read_about(id: Pid, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{file}")).unwrap_or_default()).into()
}

/// The first word after `label`, on the line that starts with it.
fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()
}

/// A field that is given in kibibytes.
fn bytes(text: &str, label: &str) -> u64 {
    let kibibytes: Option<u64> = field(text, label).and_then(|number| number.parse().ok());
    kibibytes.unwrap_or_default() << 10
}

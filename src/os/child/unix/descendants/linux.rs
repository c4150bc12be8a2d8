//! The processes below a keeper, as Linux shows them in `/proc`.

use std::fs;
use std::path::Path;
use std::time::Duration;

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
    let tree = if has_lists_of_children() { all_descendants() } else { vec![program] };
    let mut memory = Memory::default();
    for &id in &tree {
        let status = read_about(id, "status");
        let resident_bytes = bytes(&status, "VmRSS:");
        if resident_bytes > memory.largest_bytes {
            memory.largest = Some(id);
            memory.largest_bytes = resident_bytes;
            memory.stack_bytes = bytes(&status, "VmStk:");
        }
    }
    // Telling private pages from shared ones is slow for a large process, so the largest is spared.
    let others = tree.into_iter().filter(|&id| Some(id) != memory.largest);
    memory.total_bytes = memory.largest_bytes + others.map(private_bytes).sum::<u64>();
    memory
}

fn private_bytes(id: Pid) -> u64 {
    let pages = read_about(id, "smaps_rollup");
    bytes(&pages, "Private_Clean:") + bytes(&pages, "Private_Dirty:")
}

fn all_descendants() -> Vec<Pid> {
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

//! Finding, measuring and ending the processes below a keeper, by what Linux shows in `/proc`.

use std::fs;
use std::path::Path;

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions};

/// With no limit on the stack, endless recursion would take all of the machine's memory.
const RUNAWAY_STACK_BYTES: u64 = 2 << 30;

/// The memory of a tree at one moment.
#[derive(Default)]
pub struct Memory {
    /// Of all its processes, with shared pages counted once.
    pub total_bytes: u64,
    /// Of the largest one.
    pub largest_bytes: u64,
}

/// Makes this process the parent of any descendant that loses its own.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Ends and collects all that `program` has left behind.
pub fn end(program: Pid) {
    let _ = process::kill_process_group(program, Signal::KILL);
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => continue,
            Ok(None) => {}
            // No child is left. That is the usual case, and needs no look at `/proc`.
            Err(_) => return,
        }
        // A child keeps its id until it is collected here, so no stranger can be hit. Its own
        // children are adopted when it dies, and are found in the next round.
        let mut killed = children_of(process::getpid());
        killed.retain(|&child| process::kill_process(child, Signal::KILL).is_ok());
        if killed.is_empty() {
            // What is left belongs to another user.
            return;
        }
        for child in killed {
            let _ = process::kill_process_group(child, Signal::KILL);
            let _ = retry_on_intr(|| process::waitpid(Some(child), WaitOptions::empty()));
        }
    }
}

/// Gives the program the signal that it would get at the end of a limited stack.
pub fn end_runaway_recursion(program: Pid) {
    if bytes_in(program, "status", &["VmStk:"]) > RUNAWAY_STACK_BYTES {
        let _ = process::kill_process(program, Signal::SEGV);
    }
}

pub fn memory(program: Pid) -> Memory {
    let tree = if has_lists_of_children() { all_descendants() } else { vec![program] };
    let sizes = tree.iter().map(|&id| (bytes_in(id, "status", &["VmRSS:"]), id));
    let Some((largest_bytes, largest)) = sizes.max_by_key(|&(bytes, _)| bytes) else {
        return Memory::default();
    };
    // Telling private pages from shared ones is slow for a large process, so the largest is spared.
    let others = tree.iter().filter(|&&id| id != largest);
    let private_bytes: u64 =
        others.map(|&id| bytes_in(id, "smaps_rollup", &["Private_Clean:", "Private_Dirty:"])).sum();
    Memory { total_bytes: largest_bytes + private_bytes, largest_bytes }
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

fn children_of(parent: Pid) -> Vec<Pid> {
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

/// The sum of some fields that are given in kibibytes.
fn bytes_in(id: Pid, file: &str, labels: &[&str]) -> u64 {
    let text = read_about(id, file);
    let kibibytes = labels.iter().filter_map(|label| field(&text, label)?.parse::<u64>().ok());
    kibibytes.sum::<u64>() << 10
}

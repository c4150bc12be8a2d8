//! The user's programs as processes: how they start, what they use, and that nothing is left.

mod dead_threads;
mod line_ends;
mod named_files;
#[cfg(target_os = "linux")]
mod scarcity;
#[cfg(unix)]
mod signals;
mod starting;
mod usage;
#[cfg(windows)]
mod windows;

use crate::support::*;

/// A desk with `x.in`, whose answers are `YES` and `NO`.
fn desk_with_input() -> Desk {
    let desk = Desk::new();
    desk.put("x.in", PUZZLE);
    desk
}

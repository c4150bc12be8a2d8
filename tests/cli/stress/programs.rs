//! The C programs of `tests/programs`, each compiled once.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::sync::OnceLock;

use crate::support::*;

/// What `doubler` reads.
pub const DOUBLING: &str = "t cases: x where 1 <= t <= 1000; 1 <= x <= 1000";

/// A desk with `./doubler` on it.
pub fn with_doubler() -> Desk {
    static PROGRAM: OnceLock<Vec<u8>> = OnceLock::new();
    desk_with("doubler", include_str!("../../programs/doubler.c"), &PROGRAM)
}

/// A desk with `./gallery` on it.
pub fn with_gallery() -> Desk {
    static PROGRAM: OnceLock<Vec<u8>> = OnceLock::new();
    desk_with("gallery", include_str!("../../programs/gallery.c"), &PROGRAM)
}

fn desk_with(name: &str, source: &str, compiled: &OnceLock<Vec<u8>>) -> Desk {
    let file = format!("{name}{EXE_SUFFIX}");
    let program =
        compiled.get_or_init(|| fs::read(Desk::new().compile(name, source).path(&file)).unwrap());
    let desk = Desk::new();
    if cfg!(windows) {
        desk.put_bytes(&file, program);
    } else {
        // A program cannot run while any process has it open for writing, as one that another test
        // starts at the wrong moment would. So a process of its own writes it.
        desk.put_bytes("copy", program);
        desk.shell(&format!("cat copy > {file} && chmod +x {file} && rm copy")).exits(0);
    }
    desk
}

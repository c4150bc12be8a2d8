//! `-o FILE`, and pipes that close.

use crate::support::*;

fn assert_untouched(desk: &Desk, names: &[&str]) {
    assert_eq!(desk.read("out"), "old\n");
    assert_eq!(desk.list(""), names);
}

#[test]
fn bad_input_and_failed_writes_leave_the_old_file() {
    let desk = Desk::new();
    desk.put("out", "old").put("in", "2 2/1 2/3 0/2 2/1 1/3 0");
    desk.run("solve puzzle in -o out").exits(1);
    if cfg!(unix) {
        let too_large = desk.shell("ulimit -f 100; gridjudge gen puzzle --bytes 1M -o out");
        too_large.exits(3).says("cannot write out");
    }
    desk.run("solve puzzle in -o absent/out").exits(3);
    assert_untouched(&desk, &["in", "out"]);
}

#[test]
fn a_file_is_replaced_and_a_device_is_written() {
    let desk = Desk::new();
    desk.put("in", PUZZLE).put("out", "old").run("solve puzzle in -o out").exits(0);
    assert_eq!(desk.read("out"), lines("YES/NO"));
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    desk.run(&format!("solve puzzle in -o {nowhere}")).exits(0).prints("");
    desk.run("solve puzzle in -o ./in").exits(2).says("is the input");
    assert_eq!(desk.list(""), ["in", "out"]);
}

#[test]
#[cfg(unix)]
fn links_permissions_and_special_files_are_respected() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    desk.put("in", PUZZLE).put("real/out", "old");
    fs::set_permissions(desk.path("real/out"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("link", "real/out"), ("dangling", "real/new")] {
        symlink(target, desk.path(link)).unwrap();
        desk.shell(&format!("umask 022; gridjudge solve puzzle in -o {link}")).exits(0).prints("");
        assert!(desk.path(link).is_symlink() && desk.read(target) == "YES\nNO\n");
    }
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(mode("real/out"), 0o640);
    assert_eq!(mode("real/new"), 0o644);
    desk.shell("mkfifo fifo; cat fifo & gridjudge solve puzzle in -o fifo; wait; test -p fifo")
        .exits(0)
        .prints("YES/NO");
    desk.shell("(echo first; gridjudge solve puzzle in -o /dev/stdout) >> log; cat log")
        .prints("first/YES/NO");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_input_is_never_replaced() {
    let desk = Desk::new();
    desk.put("in", PUZZLE).shell("ln -s in soft; ln in hard");
    for call in [
        "solve puzzle in -o ./in",
        "solve puzzle in -o soft",
        "extract puzzle -o hard < in",
        "explain puzzle in --svg in",
    ] {
        desk.shell(&format!("gridjudge {call}")).exits(2).says("is the input");
    }
    assert_eq!(desk.read("in"), lines(PUZZLE));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_closed_pipe_ends_streams_quietly_and_changes_no_verdict() {
    let desk = Desk::new();
    for command in ["solve", "extract"] {
        let script = format!(
            "set -o pipefail; gridjudge gen spot --bytes 1T | gridjudge {command} spot | head -c 1 > /dev/null"
        );
        desk.shell(&script).exits(0).silently();
    }
    let mut child = desk.spawn("validate puzzle");
    child.stdout = None;
    child.stderr = None;
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

//! Too little memory, and too few processes.

use super::desk_with_input;
use crate::support::*;

/// Runs a program under a limit on processes. Root is exempt from that limit, so as root it becomes
/// a user who owns no other process.
const LIMITER: &str = r#"
    #include <fcntl.h>
    #include <stdlib.h>
    #include <sys/resource.h>
    #include <unistd.h>
    extern char **environ;
    int main(int count, char **arguments) {
        int program = open(arguments[2], O_RDONLY | O_CLOEXEC);
        struct rlimit limit = {atoi(arguments[1]), atoi(arguments[1])};
        if (getuid() == 0 && setuid(40000 + getpid() % 20000)) return 99;
        if (setrlimit(RLIMIT_NPROC, &limit)) return 98;
        return fexecve(program, arguments + 2, environ);
    }"#;

fn desk_with_limiter() -> Desk {
    let desk = desk_with_input();
    desk.compile("limited", LIMITER).put("x.ans", "YES/NO").shell("chmod -R a+rwX .").exits(0);
    desk
}

fn with_processes(desk: &Desk, count: u32, arguments: &str) -> Ran {
    desk.shell(&format!("TMPDIR=. ./limited {count} \"$(command -v gridjudge)\" {arguments}"))
}

#[test]
fn a_checker_goes_on_with_the_threads_that_start() {
    let desk = desk_with_limiter();
    for count in [1, 2, 32] {
        with_processes(&desk, count, "check puzzle -j 48 x.in x.ans x.ans").exits(0);
        with_processes(&desk, count, "solve puzzle -j 48 x.in -o out-$$").exits(0);
        with_processes(&desk, count, "solve puzzle -j 48 < <(cat x.in)").exits(0).prints("YES/NO");
    }
}

#[test]
fn too_few_processes_never_blame_the_solution() {
    let desk = desk_with_limiter();
    let files = desk.list("");
    for count in 1..=10 {
        let ran = with_processes(&desk, count, "test puzzle x.in -- cat x.ans");
        if count == 1 || ran.code != 0 {
            ran.exits(3).says("cannot");
        }
        assert_eq!(desk.list(""), files);
    }
}

#[test]
fn a_case_that_does_not_fit_in_memory_exits_3_and_leaves_nothing() {
    let desk = Desk::new();
    desk.put("out", "old");
    // One board of a hundred million tiles.
    let script = "(echo 10000 10000; yes '1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1') 2>/dev/null |
        (ulimit -v 150000; gridjudge solve puzzle -j 2 -o out)";
    desk.shell(script).exits(3).says("out of memory");
    assert_eq!(desk.read("out"), "old\n");
    assert_eq!(desk.list(""), ["out"]);
}

#[test]
fn a_low_soft_limit_on_open_files_binds_only_the_solution() {
    let desk = desk_with_input();
    desk.put_bytes("solution", "test $(ulimit -n) = 16 && echo YES NO");
    desk.shell("ulimit -Sn 16; gridjudge test puzzle x.in -- sh solution").exits(0);
}

//! Signals, and what gridjudge inherits from whoever starts it.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::desk_with_input;
use crate::support::*;

const FATAL: [Signal; 10] = [
    Signal::HUP,
    Signal::INT,
    Signal::QUIT,
    Signal::TERM,
    Signal::USR1,
    Signal::USR2,
    Signal::ALARM,
    Signal::XCPU,
    Signal::VTALARM,
    Signal::PROF,
];

/// Runs a program with signals that are `default`, `ignored` or `blocked`, whatever the tests inherited.
const STARTER: &str = r#"
    #include <signal.h>
    #include <string.h>
    #include <unistd.h>
    int main(int count, char **arguments) {
        sigset_t blocked;
        if (strcmp(arguments[1], "blocked")) sigemptyset(&blocked); else sigfillset(&blocked);
        sigprocmask(SIG_SETMASK, &blocked, 0);
        for (int number = 1; number < 32; number++) signal(number, SIG_DFL);
        if (!strcmp(arguments[1], "ignored")) {
            signal(SIGINT, SIG_IGN);
            signal(SIGCHLD, SIG_IGN);
        }
        return execvp(arguments[2], arguments + 2);
    }"#;

fn desk_with_starter() -> Desk {
    let desk = desk_with_input();
    desk.compile("with-signals", STARTER);
    std::fs::create_dir(desk.path("tmp")).unwrap();
    desk
}

fn start(desk: &Desk, disposition: &str, arguments: &str) -> Child {
    let script = format!("ulimit -c 0; exec ./with-signals {disposition} gridjudge {arguments}");
    let mut shell = desk.shell_command(&script);
    shell.env("TMPDIR", desk.path("tmp")).stdin(Stdio::piped()).stdout(Stdio::piped());
    shell.stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a solution that waits for ever, with a child. Gives the ids of both.
fn start_waiting_solution(desk: &Desk, disposition: &str) -> (Child, Vec<String>) {
    let _ = std::fs::remove_file(desk.path("ids"));
    desk.put_bytes("waits", "sleep 600 & echo $$ $! > new; mv new ids; wait");
    // A compressed input is copied to a temporary file.
    desk.put_bytes("x.gz", gzip(lines(PUZZLE).as_bytes()));
    let child = start(desk, disposition, "test puzzle x.gz --time-limit 600 -- sh waits");
    eventually(|| desk.path("ids").exists());
    (child, desk.read("ids").split_whitespace().map(Into::into).collect())
}

fn is_alive(id: &str) -> bool {
    rustix::process::test_kill_process(Pid::from_raw(id.trim().parse().unwrap()).unwrap()).is_ok()
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn every_fatal_signal_cleans_up_and_is_died_of() {
    let desk = desk_with_starter();
    for signal in FATAL {
        let (child, ids) = start_waiting_solution(&desk, "default");
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal.as_raw()), "{output:?}");
        if cfg!(target_os = "linux") {
            assert!(!ids.iter().any(|id| is_alive(id)), "{signal:?}");
        }
        eventually(|| !ids.iter().any(|id| is_alive(id)));
        assert_eq!(desk.list("tmp"), [""; 0], "{signal:?}");
    }
}

#[test]
fn the_solution_ends_when_gridjudge_is_killed() {
    let desk = desk_with_starter();
    let (mut child, ids) = start_waiting_solution(&desk, "default");
    send(&child, Signal::KILL);
    child.wait().unwrap();
    eventually(|| !ids.iter().any(|id| is_alive(id)));
}

/// Sends `signal` when `solve -o` is sure to be writing, and then ends its input.
fn signal_a_writer(desk: &Desk, disposition: &str, signal: Signal) -> std::process::ExitStatus {
    desk.put("folder/out", "old");
    let mut child = start(desk, disposition, "solve puzzle -o folder/out");
    let mut stdin = child.stdin.take().unwrap();
    // This is more than a pipe holds, so most of it has been read when the write returns.
    let board = format!("1 1 0{}\n", " ".repeat(1000));
    std::io::Write::write_all(&mut stdin, board.repeat(3000).as_bytes()).unwrap();
    send(&child, signal);
    if disposition != "default" {
        drop(stdin);
    }
    child.wait().unwrap()
}

#[test]
fn a_signal_leaves_the_old_file_and_no_other() {
    let desk = desk_with_starter();
    let uncatchable = cfg!(target_os = "linux").then_some(Signal::KILL);
    for signal in FATAL.into_iter().chain(uncatchable) {
        assert_eq!(signal_a_writer(&desk, "default", signal).signal(), Some(signal.as_raw()));
        assert_eq!(desk.read("folder/out"), "old\n");
        assert_eq!(desk.list("folder"), ["out"], "{signal:?}");
    }
}

#[test]
fn an_ignored_or_blocked_interrupt_stays_so() {
    let desk = desk_with_starter();
    for disposition in ["ignored", "blocked"] {
        assert!(signal_a_writer(&desk, disposition, Signal::INT).success(), "{disposition}");
        assert_eq!(desk.read("folder/out"), "YES\n".repeat(3000));

        let (mut child, ids) = start_waiting_solution(&desk, disposition);
        send(&child, Signal::INT);
        // The solution has its signals back, so this ends it. That is a crash, and no interrupt.
        desk.put_bytes("waits", "exit 1").shell(&format!("kill {}", ids[0])).exits(0);
        assert_eq!(child.wait().unwrap().code(), Some(1), "{disposition}");
    }
}

#[test]
fn a_solution_is_judged_under_any_inherited_signals() {
    let desk = desk_with_starter();
    desk.put_bytes("solution", "echo YES & wait $! && echo NO");
    for disposition in ["ignored", "blocked"] {
        let call = "gridjudge test puzzle x.in --json -- sh solution";
        let report = desk.shell(&format!("./with-signals {disposition} {call}")).exits(0).json();
        assert!(report["files"][0]["peak_memory_bytes"].as_u64() > Some(0));
    }
}

#[test]
fn an_inherited_child_is_left_alone() {
    let desk = desk_with_input();
    desk.put_bytes("solution", "sleep 600 & echo YES NO");
    // With job control on, the child is in a process group of its own.
    let script = "set -m; sleep 600 >/dev/null 2>&1 & echo $! > id; set +m
        exec gridjudge test puzzle x.in -- sh solution";
    desk.shell(script).exits(0);
    desk.shell("kill $(cat id)").exits(0);
}

#[test]
fn ctrl_c_keeps_the_best_input_so_far() {
    let desk = desk_with_starter();
    desk.run("gen puzzle --cases 1 --size 9 -o x.in").exits(0);
    // It crashes on any board but the smallest, and waits once it has crashed on a shrunk one.
    let solution = "read rows cols; test $((rows * cols)) -le 6 && exit
        test $rows$cols = 99 && exit 1
        test -e shrunk && { touch waiting; exec sleep 600; }
        touch shrunk; exit 1";
    desk.put_bytes("solution", solution);
    let tester =
        start(&desk, "default", "test puzzle x.in -j1 --shrink --save-failure f.in -- sh solution");
    eventually(|| desk.path("waiting").exists());
    send(&tester, Signal::INT);
    let output = tester.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    Ran::from(output).shows("this is the best so far");
    assert!(desk.read("f.in").starts_with("3 3\n"));
}

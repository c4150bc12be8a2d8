//! Real programs under the guard.

use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use super::*;

fn shell(script: &str) -> Program {
    Program::from_words(vec!["sh".into(), "-c".into(), script.into()])
}

fn streams() -> Streams {
    Streams { stdin: Stream::Null, stdout: Stream::Pipe, stderr: Stream::Null }
}

fn piped(script: &str) -> Child {
    Child::spawn(&shell(script), streams(), &Limits::default(), Duration::ZERO).unwrap()
}

fn run(script: &str) -> Usage {
    piped(script).wait().unwrap()
}

fn first_line(child: &mut Child) -> String {
    BufReader::new(child.take_stdout().unwrap()).lines().next().unwrap().unwrap()
}

fn is_alive(id: &str) -> bool {
    run(&format!("kill -0 {id}")).ending.is_success()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn each_ending_is_told_apart() {
    assert_eq!(run("exit 7").ending, ProgramEnd::Exited(7));
    assert_eq!(run("kill -TERM $$").ending.to_string(), "signal: 15 (SIGTERM)");
    let limits = Limits { time: Some(Duration::from_millis(50)), memory_bytes: None };
    let slow = Child::spawn(&shell("sleep 600"), streams(), &limits, Duration::ZERO).unwrap();
    assert_eq!(slow.wait().unwrap().ending, ProgramEnd::TimeLimit);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn stopping_one_child_spares_the_others() {
    let stopped = piped("sleep 600");
    let mut spared = piped("echo $$; sleep 600");
    let id = first_line(&mut spared);
    let stopper = stopped.stopper();
    std::thread::spawn(move || stopper.stop());
    assert_eq!(stopped.wait().unwrap().ending, ProgramEnd::Stopped);
    assert!(is_alive(&id));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux hands orphans to a keeper")]
fn a_guard_ends_its_own_daemons_and_no_others() {
    let script = "(setsid sh -c 'echo $$; exec sleep 600' &); sleep 600";
    let mut dropped = piped(script);
    let mut kept = piped(script);
    let daemons = [first_line(&mut dropped), first_line(&mut kept)];
    drop(dropped);
    assert!(!is_alive(&daemons[0]) && is_alive(&daemons[1]));
    drop(kept);
    assert!(!is_alive(&daemons[1]));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /proc")]
fn a_pipe_ends_with_the_tree_though_another_process_holds_it() {
    let mut child = piped("echo $$; exec sleep 600");
    let mut output = BufReader::new(child.take_stdout().unwrap());
    let mut id = String::new();
    output.read_line(&mut id).unwrap();
    let descriptor = format!("/proc/{}/fd/1", id.trim());
    let mut held = std::fs::File::options().write(true).open(descriptor).unwrap();
    std::io::Write::write_all(&mut held, b"last").unwrap();
    child.stopper().stop();
    let mut rest = String::new();
    output.read_to_string(&mut rest).unwrap();
    assert_eq!(rest, "last");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn what_outlasts_the_program_may_linger_or_is_reported() {
    let late = shell("(sleep 0.1; echo late) &");
    let linger = Duration::from_secs(60);
    let mut child = Child::spawn(&late, streams(), &Limits::default(), linger).unwrap();
    assert_eq!(first_line(&mut child), "late");
    assert!(!child.wait().unwrap().left_running);
    let usage = run("sleep 600 &");
    assert!(usage.left_running && usage.ending.is_success());
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_lingering_program_is_asked_to_end_before_it_is_killed() {
    for (trap, seconds, last_words) in [("echo bye; exit", 60.0, "bye\n"), ("", 0.05, "")] {
        let program = shell(&format!("trap '{trap}' TERM; echo up; while :; do sleep 0.1; done"));
        let linger = Duration::from_secs_f64(seconds);
        let mut child = Child::spawn(&program, streams(), &Limits::default(), linger).unwrap();
        let mut output = child.take_stdout().unwrap();
        output.read_exact(&mut [0; 3]).unwrap();
        child.stopper().stop();
        assert_eq!(std::io::read_to_string(output).unwrap(), last_words);
        assert_eq!(child.wait().unwrap().ending, ProgramEnd::Stopped);
    }
}

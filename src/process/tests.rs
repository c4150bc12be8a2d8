//! Real programs under the guard.

use std::io::{BufRead, BufReader, Read, Write};
use std::time::Duration;

use super::*;

fn shell(script: &str) -> Program {
    Program::from_words(vec!["sh".into(), "-c".into(), script.into()])
}

fn run(script: &str, limits: &Limits) -> Captured {
    capture(&shell(script), b"", limits, 1 << 20).unwrap()
}

fn piped(script: &str) -> Child {
    let streams = Streams { stdin: Stream::Pipe, stdout: Stream::Pipe, stderr: Stream::Null };
    Child::spawn(&shell(script), streams, &Limits::default()).unwrap()
}

fn first_line(child: &mut Child) -> String {
    BufReader::new(child.take_stdout().unwrap()).lines().next().unwrap().unwrap()
}

fn is_alive(id: &str) -> bool {
    run(&format!("kill -0 {id}"), &Limits::default()).usage.ending.is_success()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn streams_and_endings_come_back() {
    let program = shell("cat; echo oops >&2; exit 7");
    let input = vec![b'x'; 300_000];
    let captured = capture(&program, &input, &Limits::default(), input.len()).unwrap();
    assert!(captured.stdout == input && !captured.output_was_cut);
    assert_eq!(captured.stderr, b"oops\n");
    assert_eq!(captured.usage.ending, Ending::Exited(7));
    let killed = run("kill -TERM $$", &Limits::default());
    assert_eq!(killed.usage.ending.to_string(), "signal: 15 (SIGTERM)");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn endless_output_and_endless_runs_are_ended() {
    let flood = run("yes", &Limits::default());
    assert!(flood.output_was_cut && flood.stdout.len() == 1 << 20);
    assert_eq!(flood.usage.ending, Ending::Stopped);
    let limits = Limits { time: Some(Duration::from_millis(50)), memory_bytes: None };
    assert_eq!(run("sleep 600", &limits).usage.ending, Ending::TimeLimit);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn stopping_one_child_spares_the_others() {
    let stopped = piped("sleep 600");
    let mut spared = piped("cat");
    let stopper = stopped.stopper();
    std::thread::spawn(move || stopper.stop());
    assert_eq!(stopped.wait().unwrap().ending, Ending::Stopped);
    spared.take_stdin().unwrap().write_all(b"here\n").unwrap();
    assert_eq!(first_line(&mut spared), "here");
    assert!(spared.wait().unwrap().ending.is_success());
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
fn pipes_end_with_the_tree_though_another_process_holds_them() {
    let mut child = piped("echo $$; exec sleep 600");
    let mut output = BufReader::new(child.take_stdout().unwrap());
    let mut input = child.take_stdin().unwrap();
    let mut id = String::new();
    output.read_line(&mut id).unwrap();
    let descriptor = |number| format!("/proc/{}/fd/{number}", id.trim());
    let _held_input = std::fs::File::open(descriptor(0)).unwrap();
    let mut held_output = std::fs::File::options().write(true).open(descriptor(1)).unwrap();
    held_output.write_all(b"last").unwrap();
    child.stopper().stop();
    let mut rest = String::new();
    output.read_to_string(&mut rest).unwrap();
    assert_eq!(rest, "last");
    let error = input.write_all(&vec![0; 4 << 20]).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::BrokenPipe);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn what_outlasts_the_program_may_linger_or_is_reported() {
    let streams = Streams { stdin: Stream::Null, stdout: Stream::Pipe, stderr: Stream::Null };
    let late = shell("(sleep 0.1; echo late) &");
    let linger = Duration::from_secs(60);
    let mut child = Child::spawn_lingering(&late, streams, &Limits::default(), linger).unwrap();
    assert_eq!(first_line(&mut child), "late");
    assert!(!child.wait().unwrap().left_running);
    let usage = run("sleep 600 &", &Limits::default()).usage;
    assert!(usage.left_running && usage.ending.is_success());
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn a_lingering_program_is_asked_to_end_before_it_is_killed() {
    for (trap, seconds, last_words) in [("echo bye; exit", 60.0, "bye\n"), ("", 0.05, "")] {
        let program = shell(&format!("trap '{trap}' TERM; echo up; while :; do sleep 0.1; done"));
        let streams = Streams { stdin: Stream::Null, stdout: Stream::Pipe, stderr: Stream::Null };
        let linger = Duration::from_secs_f64(seconds);
        let mut child =
            Child::spawn_lingering(&program, streams, &Limits::default(), linger).unwrap();
        let mut output = child.take_stdout().unwrap();
        output.read_exact(&mut [0; 3]).unwrap();
        child.stopper().stop();
        assert_eq!(std::io::read_to_string(output).unwrap(), last_words);
        assert_eq!(child.wait().unwrap().ending, Ending::Stopped);
    }
}

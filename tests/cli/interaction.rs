//! `--interactor`, in both protocols.

use crate::support::*;

pub const GUESSER: &str = include_str!("../programs/guesser.c");
pub const INTERACTOR: &str = include_str!("../programs/guess_interactor.c");
const PROTOCOLS: [(&str, &str); 2] = [("testlib", ""), ("kattis", "#define KATTIS\n")];

fn desk_with(definitions: &str) -> Desk {
    let desk = Desk::new();
    desk.put_bytes("judge.c", format!("{definitions}{INTERACTOR}")).put_bytes("guess.c", GUESSER);
    desk.put("1.in", "37");
    desk
}

fn test(desk: &Desk, protocol: &str, flaw: &str) -> Ran {
    // A flood of guesses never ends if the first is right.
    let never_ends = flaw == "unflushed" || flaw == "floods" && desk.read("1.in") == "50\n";
    let seconds = if never_ends { 0.5 } else { 60.0 };
    desk.run(&format!(
        "test tokens 1.in --interactor judge.c --protocol {protocol} --time-limit {seconds} -- guess.c {flaw}"
    ))
}

#[test]
fn verdicts_come_in_the_judges_order() {
    for (protocol, definitions) in PROTOCOLS {
        let desk = desk_with(definitions);
        test(&desk, protocol, "").exits(0).shows("accepted");
        // It spins for ever once it is rejected.
        let rejected = test(&desk, protocol, "linear");
        rejected.exits(1).shows("wrong answer").shows("too many guesses");
        rejected.shows("| solution:   7\n  | interactor: enough");
        test(&desk, protocol, "quits").exits(1).shows("wrong answer").shows("no guess");
        test(&desk, protocol, "crashes").exits(1).shows("crash").shows("exit status: 9");
        test(&desk, protocol, "late").exits(1).shows("crash").shows("interactor: right");
        test(&desk, protocol, "unflushed").exits(1).shows("time limit").shows("flush");
        test(&desk, protocol, "floods").exits(1).shows("wrong answer");
        desk.put("1.in", "50");
        test(&desk, protocol, "floods").exits(1).shows("time limit").shows("solution printed");
    }
}

#[test]
fn an_interactor_that_crashes_is_the_jurys_fault() {
    for (protocol, definitions) in PROTOCOLS {
        let desk = desk_with(&format!("#define FRAIL\n{definitions}"));
        let after_a_crash = test(&desk, protocol, "crashes");
        if protocol == "kattis" {
            after_a_crash.exits(3).says("the solution had ended before (exit status: 9)");
        } else {
            after_a_crash.exits(1).shows("crash");
        }
        desk.put("1.in", "13");
        let ran = test(&desk, protocol, "");
        ran.exits(3).shows("jury failed").says("the interactor failed").says("solution:   50");
    }
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let desk = desk_with("");
    let checker = "#include <stdio.h>
        int main(int n, char **v) { fscanf(fopen(v[2], \"r\"), \"%d\", &n); return n > 3; }";
    desk.put_bytes("few.c", checker).put("2.in", "1");
    let ran =
        desk.run("test tokens 1.in 2.in --interactor judge.c --checker few.c --json -- guess.c");
    assert_eq!(ran.json()["files"][0]["verdict"], "accepted");
    assert_eq!(ran.json()["files"][1]["verdict"], "wrong answer");
    assert!(ran.json()["files"][1]["dialogue"].as_str().unwrap().ends_with("interactor: right"));
    let both = "test tokens 1.in --interactor judge.c --checker few.c --protocol kattis -- guess.c";
    desk.run(both).exits(2).says("drop --checker");
    desk.run("test tokens 1.in --protocol kattis -- guess.c").exits(2).says("needs --checker");
}

#[test]
fn stress_shrinks_the_interactors_input() {
    for (protocol, definitions) in PROTOCOLS {
        let desk = desk_with(definitions);
        desk.put("guess.format", "x where 1 <= x <= 100");
        let stress =
            format!("stress guess.format --interactor judge.c --protocol {protocol} --json");
        let report = desk.run(&format!("{stress} --seconds 60 -- guess.c short")).exits(1).json();
        assert_eq!(report["verdict"], "wrong answer");
        assert!(report["input"].as_str().unwrap().trim().parse::<u8>().unwrap() > 90);
        desk.run(&format!("{stress} --seconds 0.3 -- guess.c")).exits(0);
    }
}

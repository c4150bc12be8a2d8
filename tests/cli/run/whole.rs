//! With no flags, every command that stores a solver's output stores that of one whole run.

use std::fs::File;
use std::process::Command;

use super::solver::*;
use crate::support::*;

const STATEFUL_FORMAT: &str = "t cases: x where 1 <= t <= 400; 1 <= x <= 1000";
const STYLES: [&str; 8] = [
    "numbered-excuse",
    "sticky-precision",
    "seeded-rand",
    "stale-array",
    "small-cache",
    "rare-counter",
    "page-break",
    "last-case",
];

fn output_for(desk: &Desk, style: &str, input: &str) -> String {
    let input = File::open(desk.path(input)).unwrap();
    Ran::from(Command::new(desk.path("zoo")).arg(style).stdin(input).output().unwrap()).stdout
}

#[track_caller]
fn assert_holds_whole_runs(desk: &Desk, style: &str, folder: &str, ending: &str) {
    let names = desk.list(folder);
    let stems: Vec<&str> = names.iter().filter_map(|name| name.strip_suffix(".in")).collect();
    assert!(!stems.is_empty());
    for stem in stems {
        let expected = output_for(desk, style, &format!("{folder}/{stem}.in"));
        assert!(
            desk.read(&format!("{folder}/{stem}.{ending}")) == expected,
            "{style}: {folder}/{stem}"
        );
    }
}

#[test]
fn solvers_that_keep_state_give_their_own_output() {
    let desk = Desk::new();
    desk.compile("zoo", include_str!("stateful.c")).put("format", STATEFUL_FORMAT);
    let values: Vec<u64> = (1..=400).map(|case| case * case * 7 % 997 + 1).collect();
    desk.put_bytes("data/1.in", input_of(&values)).put_bytes("data/2.in", input_of(&values[100..]));
    for (index, part) in values.chunks(100).enumerate() {
        desk.put_bytes(&format!("part{index}"), input_of(part));
    }
    for style in STYLES {
        let whole = output_for(&desk, style, "data/1.in");
        let in_parts = (0..4).map(|index| output_for(&desk, style, &format!("part{index}")));
        assert!(in_parts.collect::<String>() != whole, "{style} keeps no state");

        assert!(
            desk.run(&format!("run format data/1.in -j 4 -- ./zoo {style}")).exits(0).stdout
                == whole
        );
        let reference = format!("./zoo {style}");
        let with_reference = |call: &str| {
            let words: Vec<&str> =
                call.split(' ').chain(["-j4", "--reference", &reference]).collect();
            desk.run_args(&words).exits(0);
        };
        for stem in ["1", "2"] {
            desk.put(&format!("data/{stem}.ans"), "old");
        }
        with_reference("answers format data --force");
        assert_holds_whole_runs(&desk, style, "data", "ans");
        with_reference(&format!("export format pairs-{style} --to pairs --data data"));
        assert_holds_whole_runs(&desk, style, &format!("pairs-{style}"), "out");
        with_reference(&format!("gen format --suite suite-{style}"));
        assert_holds_whole_runs(&desk, style, &format!("suite-{style}"), "ans");
    }
}

#[test]
fn a_whole_run_is_one_process_and_says_first_what_splitting_would_gain() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(50)));
    let ran = desk.run_args(&["run", FORMAT, "in", "-j3", "--", "./solver", "stderr", "log"]);
    ran.exits(0).opens_with("note: running 50 cases in one process").says("--independent");
    ran.says("up to 3 times").says("ran 50 cases in one process");
    assert_eq!(desk.read("log").trim(), "50");
    run_whole(&desk, FORMAT, &["-q"], "plain").exits(0).silently();
    run_whole(&desk, FORMAT, &["--label", "none"], "plain").exits(0).says(" shards (");
    run_whole(&desk, FORMAT, &["--verify"], "plain").exits(0).says("verified");
}

/// Numbers each line that it reads, empty ones too.
const LINE_COUNTER: &str = r#"
    #include <stdio.h>
    int main(void) {
        char line[99];
        for (int number = 1; fgets(line, sizeof line, stdin); number++) printf("Line %d: %s", number, line);
    }"#;

#[test]
fn the_program_gets_every_line() {
    let desk = Desk::new();
    desk.compile("count", LINE_COUNTER);
    for (format, input) in [
        ("cases: line", "ab//cd/"),
        ("cases: line", "/a/b/c/ /d/e/f// /"),
        ("cases until END: line", "a//b/c/END/"),
        ("t cases: a b", "/1/2 3//"),
    ] {
        desk.put("x.in", input);
        let numbered = (1..).zip(input.split('/')).map(|(at, line)| format!("Line {at}: {line}\n"));
        let expected: String = numbered.collect();
        for flag in ["-j2", "--independent", "--verify"] {
            let ran = desk.run_args(&["run", format, "x.in", flag, "--", "./count"]);
            assert_eq!(ran.exits(0).stdout, expected, "{format} {flag}");
            assert!(!ran.stderr.contains("line ends"), "{ran:?}");
        }
        desk.put_bytes("x.ans", expected)
            .run_args(&["test", format, "x.in", "--", "./count"])
            .exits(0);
    }
}

#[test]
fn a_note_says_when_line_ends_were_changed() {
    let desk = Desk::new();
    desk.compile("count", LINE_COUNTER);
    for (problem, input, place) in [
        ("cases: line", "a\r\nb\r\nc\r\nd\r\ne\r\n", "1:2"),
        ("cases: line", "a\nb\nc\nd\re\n", "4:2"),
        ("cases: line", "a\nb\nc\nd\ne", "5:2"),
        ("t cases: a", "1\r\n5\n", "1:2"),
        ("puzzle", "1 1\r\n0\r\n0 0\r\n", "1:4"),
    ] {
        desk.put_bytes("x.in", input);
        let note = format!("x.in:{place}: warning: line ends were changed");
        for call in [&["run", "-q"][..], &["run", "--verify"], &["test", "--reference", "./count"]]
        {
            desk.run_args(&[call, &[problem, "x.in", "--", "./count"]].concat())
                .exits(0)
                .says(&note);
        }
    }
}

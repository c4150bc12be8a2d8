//! `stress`, and what it shares with `test`: naming a case, and shrinking.

mod blame;
mod planted;
mod programs;

use crate::support::*;
use programs::{DOUBLING, with_doubler, with_gallery};

#[test]
fn a_right_solution_passes() {
    let desk = with_gallery();
    let ran = desk.run("stress puzzle --seconds 0.3 --seed 7 --json -- ./gallery puzzle right");
    let report = ran.exits(0).json();
    assert!(report["passed"] == true && report["cases"].as_u64() >= Some(16), "{report}");
    assert!(report["verdict"] == "accepted" && report["seed"] == 7 && report["input"].is_null());
}

#[test]
fn a_failure_is_shown_with_both_outputs_and_is_the_same_on_any_threads() {
    let desk = with_gallery();
    let stress = |flags: &str| {
        let ran =
            desk.run(&format!("stress puzzle {flags} --seconds 60 -- ./gallery puzzle wrong"));
        ran.exits(1).shows("wrong answer").shows("\nexpected:\n").shows("\nfound:\n");
        ran.stdout.split_once('\n').unwrap().1.to_string()
    };
    assert_eq!(stress("-j 1"), stress("-j 3"));
}

#[test]
fn set_narrows_the_boards_that_are_tried() {
    let desk = with_gallery();
    // With an odd number of columns the bug cannot show.
    desk.run("stress puzzle --set cols=3 --seconds 0.2 -- ./gallery puzzle wrong").exits(0);
    desk.run("stress puzzle --set side=4..5 --seconds 60 -- ./gallery puzzle wrong").exits(1);
    for narrowing in ["side=2", "side=9..3", "side=1000..2000", "n=3", "side"] {
        desk.run(&format!("stress puzzle --set {narrowing} -- ./gallery")).exits(2).says("--set");
    }
    desk.run("stress tokens -- ./gallery").exits(2).says("--generator");
}

#[test]
fn inputs_are_made_in_the_layout_that_is_asked_for() {
    let desk = Desk::new();
    for (layout, other_goal) in [
        ("--counted", "spiral"),
        ("--board square", "blank-first"),
        ("--board 4x4", "blank-first"),
        ("--board 2x2 --numbered", "blank-first"),
    ] {
        let flags: Vec<&str> = layout.split(' ').collect();
        let stress = |goal: &str, seconds: &str| {
            let start = ["stress", "puzzle", "--seconds", seconds, "--json"];
            let solution = ["--", BINARY, "solve", "puzzle", "-j1", "--goal", goal];
            desk.run_args(&[&start[..], &flags, &solution, &flags].concat())
        };
        stress("blank-last", "0.1").exits(0);
        assert_eq!(stress(other_goal, "60").exits(1).json()["verdict"], "wrong answer", "{layout}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_users_generator_gets_each_seed() {
    let desk = with_doubler();
    desk.put_bytes("generator", "echo 2; echo 5; echo $1");
    let stress = |problem: &str, seed: &str| {
        let flags = ["--generator", "sh generator {seed}", "--reference", "./doubler", "--json"];
        let rest = ["--seconds", "60", "--seed", seed, "--", "./doubler", "wrong"];
        desk.run_args(&[&["stress", problem], &flags[..], &rest].concat())
    };
    let report = stress(DOUBLING, "610").exits(1).json();
    assert!(report["seed"] == 613 && report["cases"] == 8, "{report}");
    assert_eq!(report["input"], lines("1/613"));
    assert_eq!(stress("tokens", "613").exits(1).json()["input"], lines("2/5/613"));
    stress(DOUBLING, "5000").exits(1).says("seed 5000").says("x <= 1000");
}

#[test]
fn with_no_right_answers_it_looks_for_crashes_and_hangs() {
    let desk = with_doubler();
    desk.put("format", DOUBLING);
    let stress = |flags: &str, fault: &str| {
        desk.run(&format!("stress format --set x=600..620 {flags} -- ./doubler {fault}"))
    };
    stress("--seconds 0.1", "wrong").exits(0).shows("only crashes and limits");
    for (fault, verdict) in [("crash", "crash"), ("hang", "time limit")] {
        let report = stress("--seconds 60 --time-limit 1 --json", fault).exits(1).json();
        assert!(report["verdict"] == verdict && report["input"] == lines("1/613"), "{report}");
    }
}

#[test]
fn a_failing_reference_is_not_the_solutions_fault() {
    let desk = with_doubler();
    let flags = ["--set", "x=613", "--reference", "./doubler crash", "--", "./doubler"];
    let ran = desk.run_args(&[&["stress", DOUBLING], &flags[..]].concat());
    ran.exits(3).says("the reference crashed: exit status: 7").says("\n613\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_flaky_solution_is_shrunk_only_to_an_input_that_it_failed_on() {
    let desk = Desk::new();
    // Every third run fails, and logs its input on one line.
    let solution = "echo >> runs; echo ok; test $(($(wc -l < runs) % 3)) != 0 && exit
        tr '\\n' / >> failed; echo >> failed; exit 1";
    desk.put_bytes("solution", solution);
    let flags = ["-j1", "--seconds", "60", "--json", "--", "sh", "solution"];
    let report = desk.run_args(&[&["stress", DOUBLING], &flags[..]].concat()).exits(1).json();
    let input = report["input"].as_str().unwrap().replace('\n', "/");
    assert_eq!(report["flaky"], true, "{report}");
    assert!(desk.read("failed").lines().any(|failed| failed == input), "{report}");
}

const ARRAY: &str = "n; a[n] where 1 <= n <= 200; 1 <= a <= 9";

/// Reads a count, and then runs the statements.
fn on_count(statements: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); {statements} return 0; }}"
    )
}

#[test]
fn the_largest_sizes_come_early_even_where_the_reference_cannot_take_them() {
    let desk = Desk::new();
    desk.put("f", ARRAY).compile("brute", &on_count("if (n > 150) return 1; puts(\"0\");"));
    desk.compile("short", &on_count("if (n == 200) return 1; puts(\"0\");"));
    let ran = desk.run("stress f --seconds 600 --json --reference ./brute -- ./short");
    let report = ran.exits(1).says("too slow for the largest inputs, or fails on them").json();
    assert!(report["verdict"] == "crash" && report["inputs"] == 9, "{report}");
    assert!(report["sizes"][0]["name"] == "n" && report["sizes"][0]["reached"] == 200, "{report}");
}

#[test]
fn it_says_which_sizes_it_reached_in_the_shape_that_was_asked_for() {
    let desk = Desk::new();
    let only_nines = "for (int a; n-- && scanf(\"%d\", &a);) if (a != 9) return 1; puts(\"0\");";
    desk.put("f", ARRAY).compile("nines", &on_count(only_nines));
    desk.run("stress f --seconds 600 -- ./nines").exits(1);
    desk.run("stress f --seconds 0.3 --set n=1 --shape highest -- ./nines")
        .exits(0)
        .shows("\nreached an input of 4 B");
    let solved =
        ["stress", "puzzle", "--shape", "solved", "--set", "side=3", "--seconds", "0.3", "--"];
    let solver = [BINARY, "solve", "puzzle", "-j1"];
    desk.run_args(&[&solved[..], &solver].concat())
        .exits(0)
        .shows("reached rows = 3 (its limit), cols = 3");
}

#[test]
fn a_generator_that_ignores_its_seed_is_an_error() {
    let desk = Desk::new();
    desk.put("f", ARRAY).compile("any", &on_count("puts(\"0\");"));
    desk.compile("fixed", "#include <stdio.h>\nint main(void) { puts(\"1 5\"); return 0; }");
    let ran = desk.run_args(&[
        "stress",
        "f",
        "--seconds",
        "600",
        "--generator",
        "./fixed {seed}",
        "--",
        "./any",
    ]);
    ran.exits(2).says("the generator printed the same input");
}

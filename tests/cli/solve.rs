use std::io::{BufRead, BufReader, Write};

use crate::support::*;

#[test]
fn puzzle_and_spot_examples() {
    let taken_back = "2/1 1 +/1 1 -/1 1 +/1 1 -/0";
    for (problem, input, answer) in [
        ("puzzle", PUZZLE, "YES/NO"),
        ("POJ2893", "4 3/1 6 2/4 0 3/7 5 9/10 8 11/0 0", "YES"),
        ("puzzle", "3 2/1 2/3 4/5 0/3 2/1 2/3 0/5 4/0 0", "YES/YES"),
        ("puzzle", "2 3/1 2 0/4 5 3/2 2/2 1/3 0/0 0", "YES/NO"),
        ("puzzle", "1 4/2 3 1 0/1 4/1 0 2 3/0 0", "NO/YES"),
        ("puzzle", "0 0", ""),
        ("Spot", SPOT, "Player 2 wins on move 3/Draw"),
        ("uva141", taken_back, "Player 2 wins on move 3"),
        ("spot --empty-board-seen", taken_back, "Player 1 wins on move 2"),
        ("spot", "3/1 1 +/1 2 +/1 3 +/1 1 -/3 3 +/3 2 +/0", "Draw"),
        ("spot", "3/1 2 +/3 2 +/1 2 -/1 1 +/1 3 +/2 2 +/0", "Player 2 wins on move 3"),
        ("spot", "2/1 1 +/2 2 +/2 2 -/2 1 -/1/1 1 +/1 1 -/0", "Player 2 wins on move 3/Draw"),
    ] {
        on(&format!("solve {problem}"), input).exits(0).prints(answer).silently();
        on(&format!("solve {problem} --verify"), input).exits(0).prints(answer);
    }
}

#[test]
fn orbs_examples() {
    for (input, answer) in [
        (ORBS, "1/2 1/2 2"),
        ("2 2/1 3/2 3/1 2/2 3", "-1"),
        ("1 4/1 2 3 4/4 3 2 1", "-1"),
        ("4 1/1/2/3/4/3/1/2/4", "2/3 1/2 1/1 1"),
        ("1 1/5/5/1 2/7 7/7 7/1 2/0 99999999/0 99999999/0 0", "-1/1/1 1/1 2/2/1 1/1 2/1 1"),
    ] {
        on("solve cf472e --verify", input).exits(0).prints(answer).silently();
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_shipped_samples_have_right_answers() {
    for problem in ["puzzle", "spot", "orbs"] {
        Desk::new()
            .shell(&format!(
                "gridjudge answers {problem} --check '{}/data/{problem}'",
                env!("CARGO_MANIFEST_DIR")
            ))
            .exits(0);
    }
}

#[test]
fn moves_solve_every_shape_for_every_goal() {
    on("solve puzzle --moves", "2 2/1 2/3 0/2 2/1 0/3 2/2 2/2 1/3 0/1 3/0 1 2/0 0")
        .prints("YES/YES D/NO/YES RR");
    let desk = Desk::new();
    desk.run("gen puzzle --cases 400 --size 1..9 -o in").exits(0);
    for goal in ["blank-last", "blank-first", "spiral"] {
        desk.run(&format!("solve puzzle in --moves --verify --goal {goal} -o out")).exits(0);
        desk.run(&format!("check puzzle in out --moves --goal {goal}")).exits(0);
    }
    desk.run("check puzzle in out --moves").exits(1);
}

#[test]
fn other_layouts() {
    on("solve puzzle --counted", "2/2 2/1 2/3 0/2 2/2 1/3 0").prints("YES/NO").silently();
    on("solve spot --counted", "1/1/1 1 +/1 1 -").prints("Draw").silently();
    on("solve puzzle --board square", "2/1 2/3 0/2/2 1/3 0/0").prints("YES/NO").silently();
    on("solve puzzle --board square --goal spiral", "3/1 2 3/8 4 0/7 6 5").prints("YES").silently();
    on("solve puzzle --board 2x3 --goal blank-first", "0 1 2 3 4 5/0 2 1 3 4 5")
        .prints("YES/NO")
        .silently();
    on("solve puzzle --counted", "3/2 2/1 2/3 0").exits(1).prints("YES").says("counts 3 cases");
    on("solve puzzle --counted", "1/2 2/1 2/3 0/2 2").exits(0).says("f:5:1: warning");
    on("solve puzzle --board 2x2", "l 2/3 0/1 2/3 0").exits(1).prints("");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn output_is_the_same_for_any_thread_count_and_kernel() {
    let desk = Desk::new();
    for (problem, flags) in [
        ("puzzle", "--bytes 3M --size 2..300"),
        ("spot", "--bytes 2M"),
        ("orbs", "--cases 300 --size 1..6"),
    ] {
        desk.run(&format!("gen {problem} {flags} -o in")).exits(0);
        let expected =
            desk.run(&format!("solve {problem} in -j 1 --verify")).exits(0).stdout.clone();
        for script in [
            "gridjudge solve $P in -j 7",
            "cat in | GRIDJUDGE_KERNEL=portable gridjudge solve $P -j 3",
        ] {
            assert!(desk.shell(&format!("P={problem}; {script}")).exits(0).stdout == expected);
        }
    }
}

#[test]
fn a_pipe_that_stays_open_delays_no_answer_and_no_exit() {
    for (threads, ending, code) in [(1, "0 0", 0), (3, "2 2/1 1/3 0", 1)] {
        let desk = Desk::new();
        let mut child = desk.spawn(&format!("solve puzzle -j {threads}"));
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (case, answer) in [("2 2/1 2/3 0", "YES"), ("2 2/2 1/3 0", "NO")] {
            stdin.write_all(lines(case).as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        stdin.write_all(lines(ending).as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn bad_calls() {
    let desk = Desk::new();
    for call in [
        "",
        "solve",
        "solve chess",
        "solve spot --moves",
        "solve orbs --board square",
        "solve puzzle -j 0",
        "solve puzzle --board 0x3",
    ] {
        desk.run(call).exits(2).prints("");
    }
    desk.run("solve puzzle absent").exits(3).says("cannot read absent");
    desk.run("solve puzzle .").exits(3);
    desk.shell("GRIDJUDGE_KERNEL=neon gridjudge solve puzzle").exits(2).says("portable");
    desk.shell("GRIDJUDGE_KERNEL=portable gridjudge --version").exits(0).shows("kernel: portable");
}

#[test]
fn every_command_has_an_example_and_completes() {
    let desk = Desk::new();
    for command in
        "solve run validate check gen answers extract test stress explain profile export completions"
            .split(' ')
    {
        desk.run(&format!("{command} --help"))
            .exits(0)
            .shows("Example")
.shows(&format!(":\n  gridjudge {command} "));
        desk.run("completions bash").exits(0).shows(&format!("gridjudge,{command})"));
    }
}

//! Every failure names its case, and what is saved fails again.

use serde_json::Value;

use super::programs::{DOUBLING, with_doubler};
use crate::support::*;

/// A desk with `./doubler`, and an input `x.in` whose cases are 1 to 1,000.
fn desk_with_input() -> Desk {
    let desk = with_doubler();
    let cases: Vec<String> = (1..=1000).map(|x| x.to_string()).collect();
    desk.put("format", DOUBLING).put("x.in", &format!("1000/{}", cases.join("/")));
    desk
}

/// The report on `x.in`. The failure that it saves must get the same verdict.
#[track_caller]
fn report_on(desk: &Desk, flags: &str, solution: &str) -> Value {
    let test = |paths: &str| {
        let ran = desk.run(&format!("test format {paths} {flags} --json -- ./doubler {solution}"));
        ran.exits(1).json()["files"][0].clone()
    };
    let report = test("x.in --save-failure f.in");
    assert_eq!(test("f.in")["verdict"], report["verdict"], "{solution}");
    report
}

#[track_caller]
fn assert_names_613(report: &Value, verdict: &str, fails_alone: bool) {
    assert!(report["verdict"] == verdict && report["case"] == 613, "{report}");
    assert!(report["fails_alone"] == fails_alone && report["flaky"] == false, "{report}");
}

#[test]
fn a_crash_a_hang_and_a_memory_hog_are_named() {
    let desk = desk_with_input();
    for (flags, fault, verdict) in [
        ("", "crash", "crash"),
        ("--time-limit 1", "hang", "time limit"),
        ("--memory-limit 48M", "hog", "memory limit"),
        ("--reference ./doubler", "wrong", "wrong answer"),
    ] {
        assert_names_613(&report_on(&desk, flags, fault), verdict, true);
        assert_eq!(desk.read("f.in"), lines("1/613"));
    }
}

#[test]
fn a_fault_that_comes_with_the_cases_number_is_named() {
    let desk = desk_with_input();
    for (flags, fault, verdict) in
        [("", "crash", "crash"), ("--time-limit 1", "hang", "time limit")]
    {
        let ran =
            desk.run(&format!("test format x.in {flags} --json -- ./doubler {fault} by-count"));
        assert_names_613(&ran.exits(1).json()["files"][0], verdict, false);
    }
}

#[test]
fn state_from_an_earlier_case_is_saved_with_that_case() {
    let desk = desk_with_input();
    assert_names_613(&report_on(&desk, "--reference ./doubler", "state"), "wrong answer", false);
    assert_eq!(desk.read("f.in"), lines("2/100/613"));
}

#[test]
fn a_limit_that_all_cases_use_up_blames_none() {
    let desk = desk_with_input();
    for (flags, fault) in [("--time-limit 0.6", "slow"), ("--memory-limit 64M", "leak")] {
        let ran =
            desk.run(&format!("test format x.in {flags} --save-failure f.in -- ./doubler {fault}"));
        ran.exits(1).shows("no one case is to blame: the first ");
        assert_eq!(desk.read("f.in"), desk.read("x.in"));
    }
}

#[test]
fn a_solution_that_fails_now_and_then_is_called_flaky() {
    for fault in ["flaky", "once"] {
        let desk = desk_with_input();
        let flags = "--reference ./doubler --save-failure f.in";
        let ran = desk.run(&format!("test format x.in {flags} -- ./doubler {fault}"));
        ran.exits(1).shows("fails only now and then").shows("no one case");
        assert_eq!(desk.read("f.in"), desk.read("x.in"));
    }
}

/// Judges by an answer file in this style. An answer that is saved must be a right solution's.
#[track_caller]
fn by_answer_file(desk: &Desk, style: &str, fault: &str) -> Value {
    let right_answer = |input: &str| {
        let mut right = std::process::Command::new(desk.path("doubler"));
        right.args(style.split_whitespace()).stdin(std::fs::File::open(desk.path(input)).unwrap());
        right.output().unwrap().stdout
    };
    desk.put_bytes("x.ans", right_answer("x.in")).put("f.ans", "of an older failure");
    let test =
        |paths| desk.run(&format!("test format {paths} --json -- ./doubler {style} {fault}"));
    let report = test("x.in --save-failure f.in").exits(1).json()["files"][0].clone();
    assert_eq!(report["case"], 613, "{style} {fault}: {report}");
    if desk.path("f.ans").exists() {
        assert!(desk.read("f.ans").as_bytes() == right_answer("f.in"), "{style} {fault}");
        test("f.in").exits(1);
    }
    report
}

#[test]
fn an_answer_file_is_cut_into_cases_at_its_labels() {
    let desk = desk_with_input();
    for (style, fault, saved) in [
        ("labels", "silent", "1/613"),
        ("labels lines", "wrong", "1/613"),
        ("labels", "state", "2/100/613"),
    ] {
        assert_eq!(by_answer_file(&desk, style, fault)["fails_alone"], fault != "state");
        assert_eq!(desk.read("f.in"), lines(saved));
        assert!(desk.path("f.ans").exists());
    }
}

#[test]
fn no_answer_is_guessed_from_line_counts() {
    let desk = desk_with_input();
    for (style, fault) in
        [("", "wrong"), ("", "long"), ("pairs", "short"), ("lines", "wrong"), ("one-line", "wrong")]
    {
        assert_eq!(by_answer_file(&desk, style, fault)["fails_alone"], true, "{style} {fault}");
        assert_eq!(desk.read("f.in"), lines("1/613"));
        assert!(!desk.path("f.ans").exists());
    }
    assert!(by_answer_file(&desk, "lines", "state")["fails_alone"].is_null());
    assert_eq!([desk.read("f.in"), desk.read("f.ans")], [desk.read("x.in"), desk.read("x.ans")]);
}

#[test]
fn a_case_that_prints_nothing_leaves_two_suspects() {
    let desk = with_doubler();
    desk.put("format", DOUBLING).put("x.in", "4/7/613/9/5").put("x.ans", "14/1226/18/10");
    let ran = desk.run("test format x.in -- ./doubler silent");
    ran.exits(1).shows("case 2 prints nothing, and case 3 the first wrong token");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn lines_that_add_up_by_chance_or_a_repeated_case_number_save_no_wrong_answer() {
    for (right, wrong) in [
        (r#"print $1 % 2 ? "YES\n" $1 : "NO""#, r#"print $1 % 2 ? "NO" : "YES\n" $1"#),
        (
            r#"print "Case " NR ": " ($1 == 4 ? "none for case " NR : $1)"#,
            r#"print "Case " NR ": " $1"#,
        ),
        (r#"print "Case " NR ": " (total += $1)"#, r#"print "Case " NR ": " (total += $1) % 9"#),
    ] {
        let desk = Desk::new();
        let program = |action: &str| format!("{{ {} }}", action.replace("print ", "print (") + ")");
        desk.put_bytes("right", program(right)).put_bytes("wrong", program(wrong));
        desk.put("x.in", "5/4/7/8").shell("awk -f right x.in > x.ans").exits(0);
        desk.run("test cases:x x.in --save-failure f.in -- awk -f wrong").exits(1);
        desk.shell("test ! -e f.ans || awk -f right f.in | cmp - f.ans").exits(0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn one_wrong_case_is_run_twice_at_most() {
    for format in ["cases: x", "tokens"] {
        let desk = Desk::new();
        desk.put("x.in", "1").put("x.ans", "2");
        let ran = desk.run_args(&["test", format, "x.in", "--", "tee", "-a", "runs"]);
        assert!(!ran.exits(1).stdout.contains("alone"), "{ran:?}");
        assert_eq!(desk.read("runs"), lines("1/1"));
    }
}

#[test]
fn an_answer_file_that_cannot_be_cut_still_names_the_case() {
    let desk = desk_with_input();
    for style in ["header", "footer", "rules", "padded"] {
        assert!(by_answer_file(&desk, style, "wrong")["fails_alone"].is_null(), "{style}");
    }
}

#[test]
fn with_only_an_answer_file_shrinking_drops_whole_cases() {
    let desk = with_doubler();
    desk.put("format", DOUBLING).put("x.in", "3/7/613/9").put("x.ans", "14/1226/18");
    desk.run("test format x.in --shrink -- ./doubler wrong")
        .exits(1)
        .shows("  1\n  613\n  found:\n  1227\n")
        .shows("needs --reference");
}

#[test]
fn a_shrunk_input_obeys_the_rules_that_span_its_cases() {
    let desk = with_doubler();
    let falling: Vec<String> = (1..=700).rev().map(|x| x.to_string()).collect();
    let permutation = format!("700/{}", falling.join("/"));
    for (rule, input) in [
        ("5 <= t <= 8; x <= 613", "8/1/2/613/4/5/6/7/8"),
        ("t == 3; x <= 613", "3/9/613/9"),
        ("t <= 4; sum(x) == 620", "4/1/613/2/4"),
        ("t <= 999; permutation(x)", &permutation),
    ] {
        desk.put("x.in", input);
        desk.put("format", &format!("t cases: x where x >= 1; {rule}"));
        desk.run("validate format x.in").exits(0);
        desk.run("test format x.in --shrink --save-failure f.in -- ./doubler crash").exits(1);
        desk.run("validate format f.in").exits(0);
        assert!(desk.read("f.in").contains("613\n"), "{rule}");
    }
    desk.put("format", "t cases: x where 5 <= t <= 50; 610 <= x <= 615");
    desk.run("stress format --save-failure f.in -- ./doubler crash").exits(1);
    desk.run("validate format f.in").exits(0).shows("5 cases");
}

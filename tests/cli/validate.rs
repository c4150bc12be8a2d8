use crate::support::*;

#[test]
fn the_judges_limits_and_layout_are_enforced() {
    for (problem, input) in [("puzzle", PUZZLE), ("spot", SPOT), ("orbs", ORBS)] {
        on(&format!("validate {problem}"), input).exits(0).shows("f: valid");
    }
    for (problem, input, cause) in [
        ("puzzle", "2 2/1 2/3 0/0 0", "at least one odd side"),
        ("puzzle", "1 3/1 2 0/0 0", "2 to 999"),
        ("puzzle", "2 3/1 02 3/4 5 00/0 0", "leading zero"),
        ("puzzle", "2 3/1 2 3 /4 5 0/0 0", "f:2:6"),
        ("puzzle", "2 3/1 2/3 4 5 0/0 0", "expected a space"),
        ("puzzle", "2 3/1 2 3/4 5 0//0 0", "blank line"),
        ("puzzle", "2 3/1 2 3/4 5 0", "terminator"),
        ("puzzle", "2 3/1 2 3/4 5 0/0 0/", "f:5:1"),
        ("spot", "2/1 1 +/2 2 +/2 2 -/2 1 -/0", "move 4"),
        ("spot", "51", "2 to 50"),
        ("orbs", "1 2/1 2/1 2", "differs"),
        ("orbs", "1 2/1 901/1 2", "1 to 900"),
        ("orbs", "1 2/1 2/2 1/0 0", "the only case"),
    ] {
        on(&format!("validate {problem}"), input).exits(1).says(cause);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a control character in a name")]
fn every_bad_file_in_a_folder_is_reported() {
    let desk = Desk::new();
    desk.put("d/10.in", "x")
        .put("d/2.in", PUZZLE)
        .put("d/e/\x1b.in", "2 2")
        .put("d/notes.txt", "x")
        .put("none/a.txt", "x");
    let ran = desk.run("validate puzzle d");
    ran.exits(1)
        .says("d/10.in:1:1")
        .says("d/e/\\x1b.in:1:1")
        .shows("d/2.in: valid, 2 cases\nd/10.in: invalid");
    let report = desk.run("validate puzzle d --json").exits(1).json();
    assert_eq!(report["valid"], false);
    assert_eq!(report["files"][0]["cases"], 2);
    assert_eq!(report["files"][1]["error"]["line"], 1);
    desk.run("validate puzzle none").exits(1).says("holds no input");
    desk.run("validate puzzle absent d/2.in").exits(3).shows("d/2.in: valid");
}

#[test]
fn judges_protocols() {
    let desk = Desk::new();
    let testlib = "validate spot --protocol testlib --testset t --group 1 \
                   --testOverviewLogFileName log --testMarkupFileName markup";
    desk.pipe(testlib, lines(SPOT)).exits(0).prints("").silently();
    desk.pipe(testlib, "2\n").exits(3).opens_with("FAIL ");
    desk.pipe("validate spot --protocol kattis", lines(SPOT)).exits(42);
    desk.pipe("validate spot --protocol kattis", "2\n").exits(43);
    desk.run("validate spot --protocol testlib --bogus").exits(3).opens_with("FAIL ");
}

#[test]
fn one_case_is_written_as_testlib_writes_it() {
    let desk = Desk::new();
    let validate = |flags: &str, input: &str| {
        desk.pipe(&format!("validate puzzle --protocol testlib {flags}"), lines(input))
    };
    let second = "4 3/1 2 5/4 6 9/11 8 10/3 7 0";
    validate("--testCase 2", PUZZLE).exits(0).prints(second).silently();
    validate("--testCase 2 --testCaseFileName stdout", PUZZLE).exits(0).prints(second);
    validate("--testCase 2 --testCaseFileName stderr", PUZZLE).exits(0).prints("").says("11 8 10");
    validate("--testCase 3 --testCaseFileName f", PUZZLE).exits(0).silently();
    validate("--testCase 1 --testCaseFileName f", &format!("{PUZZLE}/")).exits(3);
    validate("--testCaseFileName f", PUZZLE).exits(0);
    assert!(desk.list("").is_empty());
    validate("--testCase 2 --testCaseFileName f", PUZZLE).exits(0).prints("");
    assert_eq!(desk.read("f"), lines(second));
    desk.put("f", PUZZLE);
    validate("f --testCase 2 --testCaseFileName f", "").exits(3).says("is the input");
}

#[test]
fn loose_validation_keeps_the_limits() {
    on("validate puzzle --loose", "2 3 1 02 3 4 5 0 0 0").exits(0).shows("valid, 1 case");
    on("validate puzzle --loose", "2 3/1 2 3/4 5 0").exits(0).says("warning");
    on("validate puzzle --loose", "2 2 1 2 3 0 0 0").exits(1).says("odd side");
}

#[test]
fn kattis_may_pass_arguments_that_are_meant_for_other_validators() {
    let desk = Desk::new();
    desk.put("bad.in", "2 2/1 1/3 0/0 0");
    for arguments in ["max=5", "max 5", "--max=5", "--max 5 -n7 small"] {
        let call = format!("validate puzzle --protocol kattis {arguments}");
        desk.pipe(&call, lines(PUZZLE)).exits(42);
        desk.pipe(&call, "1").exits(43);
        desk.pipe(&format!("{call} bad.in"), lines(PUZZLE)).exits(43);
    }
    desk.pipe("validate puzzle --protocol testlib max=5", lines(PUZZLE)).exits(3);
}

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
    assert_eq!(
        (&report["valid"], &report["files"][0]["cases"], &report["files"][1]["error"]["line"]),
        (&false.into(), &2.into(), &1.into())
    );
    desk.run("validate puzzle none").exits(1).says("holds no input");
    desk.run("validate puzzle absent d/2.in").exits(3).shows("d/2.in: valid");
}

#[test]
fn judges_protocols() {
    let (desk, testlib) = (
        Desk::new(),
        "validate spot --protocol testlib --testset t --group 1 --testOverviewLogFileName log",
    );
    desk.pipe(testlib, lines(SPOT)).exits(0).prints("").silently();
    desk.pipe(testlib, "2\n").exits(3).opens_with("FAIL ");
    desk.pipe("validate spot --protocol kattis", lines(SPOT)).exits(42);
    desk.pipe("validate spot --protocol kattis", "2\n").exits(43);
    desk.run("validate spot --protocol testlib --bogus").exits(3).opens_with("FAIL ");
}

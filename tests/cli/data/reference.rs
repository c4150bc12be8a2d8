//! Answers from the user's own solution.

use super::packing::*;
use crate::support::*;

#[test]
fn answers_come_from_the_reference_and_agreeing_ones_are_kept() {
    let desk = Desk::new();
    desk.compile("sums", SUMS);
    for problem in [SUMS_FORMAT, "tokens"] {
        let _ = std::fs::remove_file(desk.path("d/1.ans"));
        desk.put("d/1.in", "2/2/1 2/1/5");
        desk.put("d/2.in", "1/1/7").put_bytes("d/2.ans", "Case  #1: 7 \r\n");
        desk.put("d/3.in", "1/1/8").put("d/3.ans", "Case #1: 9");
        let answers =
            |flag| desk.run_args(&["answers", problem, "d", "--reference", "./sums", flag]);
        answers("--check").exits(1).says("1 kept, 1 missing, 1 wrong").shows("`9`");
        answers("--force").exits(0).says("1 written, 1 kept, 1 replaced");
        assert_eq!(desk.read("d/1.ans"), "Case #1: 3\nCase #2: 5\n");
        assert_eq!(desk.read("d/2.ans"), "Case  #1: 7 \r\n");
        assert_eq!(desk.read("d/3.ans"), "Case #1: 8\n");
        desk.run_args(&["answers", problem, "d"]).exits(2).says("--reference");
    }
}

#[test]
fn a_reference_that_fails_replaces_nothing() {
    let desk = Desk::new();
    desk.compile("sums", SUMS)
        .put("d/1.in", "2/1/5/2/1 2")
        .put("d/1.ans", "old")
        .put("d/2.in", "1/1/7");
    let answers = |reference| {
        desk.run_args(&["answers", SUMS_FORMAT, "d", "--force", "--reference", reference])
    };
    answers("./sums 2").exits(1).says("case 2").says("1 written, 1 failed");
    assert_ne!(answers("./absent").code, 0);
    assert_eq!(desk.read("d/1.ans"), "old\n");
    assert_eq!(desk.list("d"), ["1.ans", "1.in", "2.ans", "2.in"]);
}

#[test]
fn a_reference_outranks_the_built_in_solver() {
    let desk = Desk::new();
    desk.compile("yes", SAYS_YES).put("1.in", UNSOLVABLE);
    desk.run("answers puzzle 1.in --reference ./yes").exits(0);
    assert_eq!(desk.read("1.ans"), "YES\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn all_files_share_one_pool_of_processes() {
    let desk = Desk::new();
    for number in 1..=8 {
        desk.put(&format!("{number}.in"), "text");
    }
    let fails_in_company = "sh -c 'mkdir running && cat && rmdir running'";
    let arguments = ["answers", "tokens", ".", "-j", "1", "--reference", fails_in_company];
    desk.run_args(&arguments).exits(0).says("8 written");
}

#[test]
fn a_manifest_never_replaces_part_of_the_reference() {
    let desk = Desk::new();
    desk.put("data/1.in", "1").put("solve.sh", "echo 1");
    let call =
        ["answers", "tokens", "data", "--reference", "sh solve.sh", "--manifest", "solve.sh"];
    desk.run_args(&call).exits(2).says("solve.sh is part of the command");
    assert_eq!(desk.read("solve.sh"), lines("echo 1"));
}

//! `test`'s judging flags, on the commands that write answers.

use crate::support::*;

/// The words of `call`, and then a reference.
fn with_reference(desk: &Desk, call: &str, reference: &str) -> Ran {
    let words: Vec<&str> = call.split(' ').chain(["--reference", reference]).collect();
    desk.run_args(&words)
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn answers_are_compared_as_the_flags_say() {
    let desk = Desk::new();
    desk.put("d/1.in", "0.5000000 YES").put("d/1.ans", "0.5 yes");
    for (index, call) in
        ["answers tokens d --check", "export tokens out --to pairs --data d"].iter().enumerate()
    {
        for flags in ["", " --float 1e-6", " --ignore-case"] {
            with_reference(&desk, &format!("{call}{flags}"), "cat").exits(1);
        }
        with_reference(&desk, &format!("{call} --float 1e-6 --ignore-case"), "cat").exits(0);
        assert_eq!(desk.path("out").exists(), index == 1);
    }
    with_reference(&desk, "answers tokens d --force --float 1e-6 --ignore-case", "cat").exits(0);
    assert_eq!(desk.read("d/1.ans"), "0.5 yes\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_checker_judges_the_old_answers_and_the_new() {
    let desk = Desk::new();
    let any_divisor = r#"#!/bin/sh
        test $(($(cat "$1") % $(cat "$2"))) = 0 || { echo no divisor >&2; exit 1; }"#;
    desk.put_bytes("check", any_divisor).shell("chmod +x check").exits(0);
    desk.put("d/1.in", "12").put_bytes("d/1.ans", utf16("3\n"));
    desk.put_bytes("d/2.in", "12\r\n").put("d/2.ans", "5");
    let answers = |flag, reference| {
        with_reference(&desk, &format!("answers cases:n d --checker ./check {flag}"), reference)
    };
    answers("--check", "cat").exits(1).says("1 kept, 1 wrong").shows("no divisor");
    answers("--force", "sed s/12/7/").exits(1).says("on the new answer, the checker refused it");
    assert_eq!(desk.read("d/2.ans"), "5\n");
    answers("--force", "cat").exits(0).says("1 kept, 1 replaced");
    assert_eq!(desk.read("d/2.ans"), "12\n");

    desk.put("d/2.in", "12");
    let export = "export cases:n out --to pairs --data d --checker ./check";
    desk.run(export).exits(2).says("--checker needs --reference");
    with_reference(&desk, &format!("{export} --protocol kattis"), "cat").exits(3);
    with_reference(&desk, export, "cat").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_references_path_is_not_the_only_right_one() {
    let desk = Desk::new();
    desk.put("1.in", "1 2/1 2/2 1").put("1.ans", "1/1 1/1 2");
    with_reference(&desk, "answers orbs 1.in --force", "sed -n 1s/.*/1\\n1\\x202\\n1\\x201/p")
        .exits(0)
        .says("1 kept");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_reference_has_a_limit_only_if_one_is_given() {
    let desk = Desk::new();
    desk.put("d/1.in", "1/2/3");
    let hangs_on_two = "sh -c 'while read x; do test $x != 2 || sleep 99; echo $x; done'";
    for call in ["answers cases:x d", "export cases:x out --to pairs --data d"] {
        with_reference(&desk, &format!("{call} --time-limit 0.5"), hangs_on_two)
            .exits(1)
            .says("case 2");
    }
    assert_eq!(desk.list("d"), ["1.in"]);
    desk.run("answers puzzle d --time-limit 1").exits(2).says("needs --reference");
    desk.run("gen puzzle --independent").exits(2).says("only --suite");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_file_of_the_reference_is_never_replaced_as_an_answer() {
    let desk = Desk::new();
    desk.put("a.in", "1").put("a.sol", "cat");
    with_reference(&desk, "answers tokens . --force", "sh a.sol").exits(2).says("a.sol");
    assert_eq!(desk.read("a.sol"), "cat\n");
}

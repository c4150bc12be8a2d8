use crate::support::*;

#[track_caller]
fn judged(problem: &str, input: &str, output: &str, code: i32, message: &str) {
    let prefix = ["ok ", "wrong answer ", "wrong output format "][code as usize];
    Desk::new()
        .put("in", input)
        .put("out", output)
        .run(&format!("check {problem} in out"))
        .exits(code)
        .opens_with(prefix)
        .says(message);
}

#[test]
fn fixed_answers_are_compared_by_token() {
    for (output, code, message) in [
        ("\u{feff} YES \r/\tNO//", 0, "2 cases"),
        ("YES/YES", 1, "case 2: expected `NO`, found `YES`"),
        ("YES/NOPE", 1, "found `NOPE`"),
        ("yes/NO", 1, "case 1"),
        ("YES,/NO", 1, "case 1"),
        ("YES\u{a0}NO", 1, "case 1"),
        ("YES", 2, "case 2"),
        ("YES/NO/\0", 2, "after the last answer"),
        ("YES/NO/# done", 2, "after the last answer"),
    ] {
        judged("puzzle", PUZZLE, output, code, message);
    }
    judged("spot", SPOT, "Player 2 wins on move 4/Draw", 1, "`4` in place of `3`");
    judged("spot", SPOT, "Player 2 wins on move 03/Draw", 2, "case 1");
}

#[test]
fn paths_and_slides_are_replayed() {
    for (output, code, message) in [
        ("3/1 1/2 2/2 1/1 1", 0, "1 case"),
        ("-1", 1, "one exists"),
        ("0/1 1", 1, "from 1 to 1000000"),
        ("1/1 1/1 1", 1, "not a neighbour"),
        ("1/1 1/1 2", 1, "row 1, column 1 holds 3"),
        ("1/2 1/2 3", 1, "a column from 1 to 2"),
        ("1/2 1/2 99999999999999999999999", 1, "a column"),
        ("1/02 1/2 2", 2, "`02`"),
        ("2/2 1/2 2", 2, "the end of the file"),
    ] {
        judged("orbs", ORBS, output, code, message);
    }
    for (output, code, message) in [
        ("YES DRD/NO", 0, "2 cases"),
        ("YES DU D/RD/NO", 0, "2 cases"),
        ("YES/NO", 1, "after 0 slides"),
        ("YES U/NO", 1, "off the board"),
        ("YES DRDNO", 2, "slide 4"),
        ("YES DRD/YES", 1, "case 2"),
    ] {
        judged("puzzle --moves", PUZZLE, output, code, message);
    }
}

#[test]
fn the_first_wrong_case_of_many_is_named() {
    let desk = Desk::new();
    desk.run("gen puzzle --cases 50000 --answer no -o in").exits(0);
    desk.put("out", &("NO/".repeat(41_233) + "YES/" + &"YES/".repeat(8766)))
        .run("check puzzle in out")
        .exits(1)
        .says("case 41234:");
}

#[test]
fn testlib_blames_the_right_party() {
    let desk = Desk::new();
    desk.put("in", PUZZLE)
        .put("right", "YES/NO")
        .put("wrong", "NO/<&é>")
        .put("late", "YES/YES")
        .put_bytes("wide", gzip(&utf16("YES\r\nNO\r\n\x1a")));
    desk.run("check puzzle in right wide --testset tests --group 0").exits(0).opens_with("ok ");
    desk.run("check puzzle in wide right").exits(1);
    desk.run("check puzzle in absent right").exits(2).opens_with("wrong output format ");
    desk.run("check puzzle in wrong late")
        .exits(3)
        .opens_with("FAIL the jury's answer is wrong: case 2");
    for call in [
        "puzzle absent right",
        "puzzle right right",
        "puzzle in right absent",
        "puzzle in",
        "chess in right",
        "puzzle in right -z",
        "tokens in right",
        "",
    ] {
        desk.run(&format!("check {call}")).exits(3).opens_with("FAIL ");
    }
    desk.run("check puzzle in late right ./right").exits(3).says("would replace");
    desk.run("check puzzle in late right report").exits(1);
    assert_eq!(desk.read("report"), "case 2: expected `NO`, found `YES`\n");
    desk.put("wrong", "<&é>").run("check puzzle in wrong right report -appes").exits(1);
    let xml = r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "wrong-answer">case 1: expected `YES`, found `&lt;&amp;&#233;&gt;`</result>"#;
    assert_eq!(desk.read("report").trim_end(), xml);
}

#[test]
fn kattis_and_cms() {
    let desk = Desk::new();
    desk.put("in", PUZZLE).put("ans", "YES/NO").put("bad", "NO/NO").put("feedback/x", "");
    desk.pipe("check puzzle --protocol kattis in ans feedback", "yes no").exits(42);
    desk.pipe("check puzzle --protocol kattis in ans feedback case_sensitive", "yes no").exits(43);
    assert!(desk.read("feedback/judgemessage.txt").starts_with("case 1"));
    assert_eq!(desk.list("feedback"), ["judgemessage.txt", "x"]);
    desk.pipe("check puzzle --protocol kattis in bad feedback", "YES NO").exits(3);
    desk.run("check puzzle --protocol kattis in ans").exits(3);

    desk.run("check puzzle --protocol cms in ans ans")
        .exits(0)
        .prints("1.0")
        .opens_with("translate:success\n");
    desk.run("check puzzle --protocol cms in ans bad")
        .exits(0)
        .prints("0.0")
        .opens_with("translate:wrong\n");
    desk.run("check puzzle --protocol cms in bad ans").exits(3).prints("");
}

#[test]
fn tokens_suit_any_problem() {
    let desk = Desk::new();
    let long = "x".repeat(200_000);
    desk.put("ans", &format!("1.5 {long}/end"));
    for (output, code, message) in [
        (format!("1.5\r/{long}  end"), 0, "3 tokens"),
        (format!("1.5 {long}y end"), 1, "token 2"),
        (format!("1.5 {long} en"), 1, "token 3: expected `end`, found `en`"),
        (format!("1.5 {long}"), 1, "token 3"),
        (format!("1.5 {long} end 1"), 1, "token 4"),
    ] {
        desk.put("out", &output).run("check tokens absent out ans").exits(code).says(message);
    }
}

#[test]
fn a_format_is_checked_by_its_tokens() {
    let desk = Desk::new();
    desk.put("ans", "1/2").put("out", "1 3");
    desk.run_args(&["check", "t cases: n", "in", "ans", "ans"]).exits(0);
    desk.run_args(&["check", "t cases: n", "in", "out", "ans"]).exits(1).says("token 2");
}

#[test]
fn an_output_equal_to_the_answer_is_accepted() {
    let desk = Desk::new();
    let texts: [&[u8]; 8] = [
        "a\u{a0}b\n".as_bytes(),
        b"BZh\n",
        b"PK\x03\x04",
        b"\x1f\x8b broken",
        b"end\x1a",
        b"",
        &gzip(b"1 2\n"),
        &utf16("1 2\n"),
    ];
    for text in texts {
        desk.put_bytes("j", text).run("check tokens in j j").exits(0);
    }
    desk.put("out", "1 2").run("check tokens in out j").exits(0);
    desk.put_bytes("j", b"\x1f\x8b broken").run("check tokens in out j").exits(3);
}

#[test]
fn a_difference_is_given_with_its_line() {
    let desk = Desk::new();
    let start = "1 2/".repeat(50_000);
    desk.put("ans", &format!("{start}3 4")).put("out", &format!("{start}3 5"));
    desk.run("check tokens in out ans")
        .exits(1)
        .opens_with("wrong answer line 50001, token 100002: expected `4`, found `5`\n");
    desk.put("out", &format!("/{start}3/5"));
    desk.run("check tokens in out ans").says("line 50003, ").says("(line 50001 of the answer)");
}

#[test]
fn float_and_ignore_case_loosen_the_comparison() {
    let desk = Desk::new();
    desk.put("ans", "Yes 0.0 2000 inf");
    for (flags, output, code) in [
        ("--float 1e-3", "Yes -0.0009 2.001e3 inf", 0),
        ("--float 1e-3", "Yes 0.002 2000 inf", 1),
        ("--float 1e-3", "Yes 0 2003 inf", 1),
        ("--float 1e-3", "Yes nan 2000 inf", 1),
        ("--float 1e-3", "Yes 0 2000 1e999", 1),
        ("--float 1e-3", "YES 0 2000 inf", 1),
        ("--float 1e-3 --ignore-case", "YES 0 2000 INF", 0),
        ("--ignore-case", "YES 0 2000 inf", 1),
        ("--float nan", "Yes 0.0 2000 inf", 3),
    ] {
        desk.put("out", output).run(&format!("check tokens in out ans {flags}")).exits(code);
    }
    desk.put("ans", "0.333333 0.500000").put("out", "0.333334 0.500001");
    desk.run("check tokens in out ans --float 1e-6").exits(0);
    desk.run("check tokens in out ans --float 9.9e-7").exits(1);
    desk.put("in", PUZZLE).put("out", "yes/no");
    desk.run("check puzzle in out --ignore-case").exits(0);
    desk.run("check puzzle in out --float 0.1").exits(3).says("does not apply");
}

#[test]
fn the_flags_of_kattis_default_validator_are_obeyed() {
    let desk = Desk::new();
    desk.put("ans", "a 100 0.5").put("feedback/x", "");
    for (flags, output, code) in [
        ("float_tolerance 0.01", "A 100.9 0.509", 42),
        ("float_tolerance 0.01 case_sensitive", "A 100 0.5", 43),
        ("float_absolute_tolerance 0.01", "a 100.009 0.509", 42),
        ("float_absolute_tolerance 0.01", "a 100.9 0.5", 43),
        ("float_relative_tolerance 0.01", "a 100.9 .504", 42),
        ("float_relative_tolerance 0.01", "a 100 0.509", 43),
        ("float_relative_tolerance 0.01 float_absolute_tolerance 0.1", "a 101 0.59", 42),
        ("space_change_sensitive", "A 100 0.5\n", 42),
        ("space_change_sensitive", "a 100 0.5", 43),
        ("space_change_sensitive", "a  100 0.5\n", 43),
        ("space_change_sensitive", "a 100 0.5\r\n", 43),
        ("space_change_sensitive float_tolerance 0.01", "a 1e2 0.50\n", 42),
        ("unknown", "a 100 0.5", 42),
        ("float_tolerance", "a 100 0.5", 3),
        ("float_tolerance x", "a 100 0.5", 3),
        ("float_tolerence 1", "a 100 0.5", 3),
    ] {
        let call = format!("check tokens --protocol kattis in ans feedback {flags}");
        desk.pipe(&call, output).exits(code);
    }
}

#[test]
fn cms_may_name_its_task_type_and_keeps_the_reason() {
    let desk = Desk::new();
    desk.put("in", PUZZLE).put("ans", "YES/NO").put("bad", "YES/YES");
    desk.run("check puzzle --protocol cms in ans ans batch").exits(0).prints("1.0");
    desk.run("check puzzle --protocol cms in ans bad outputonly")
        .exits(0)
        .prints("0.0")
        .opens_with("translate:wrong\nADMIN_MESSAGE: wrong answer case 2: expected `NO`");
    desk.run("check puzzle --protocol cms in ans ans other").exits(3);
}

#[test]
#[cfg(target_os = "linux")]
fn a_checker_starts_few_threads() {
    use std::io::Write;

    let desk = Desk::new();
    desk.put("out", &"YES/".repeat(100_000));
    let mut checker = desk.spawn("check puzzle - out -j 48");
    let mut input = checker.stdin.take().unwrap();
    // This is more than a pipe holds, so the threads are at work once it is written.
    input.write_all(lines("2 3/1 2 3/4 5 0").repeat(100_000).as_bytes()).unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", checker.id())).unwrap().count();
    input.write_all(b"0 0\n").unwrap();
    drop(input);
    Ran::from(checker.wait_with_output().unwrap()).exits(0);
    assert!(threads <= 10, "{threads} threads");
}

#[test]
fn a_tolerance_is_not_widened_for_large_numbers() {
    let desk = Desk::new();
    desk.put("feedback/x", "");
    let call = "check tokens --protocol kattis in ans feedback float_absolute_tolerance 1e-6";
    for (answer, output, code) in [
        ("2000000000000000", "2000000000000001", 43),
        ("10000000000", "10000000000.000004", 43),
        ("2000000000000000", "2e15", 42),
        ("1000", "1000.000001", 42),
    ] {
        desk.put("ans", answer).pipe(call, output).exits(code);
    }
}

#[test]
fn a_tolerance_that_would_accept_anything_is_refused() {
    let desk = Desk::new();
    desk.put("1.in", "1").put("1.ans", "5").put("feedback/x", "");
    for (typed, meant) in [("1e6", "1e-6"), ("1E+9", "1e-9"), ("4", "1e-4")] {
        desk.run(&format!("check tokens in 1.in 1.ans --float {typed}")).exits(3).says(meant);
        desk.run(&format!("test tokens 1.in --float {typed} -- cat")).exits(2).says(meant);
    }
    let call = "check tokens --protocol kattis in 1.ans feedback";
    desk.pipe(&format!("{call} float_tolerance 1e6"), "1").exits(3).says("1e-6");
    desk.pipe(&format!("{call} float_absolute_tolerance 4"), "1").exits(42);
}

#[test]
fn to_kattis_a_byte_order_mark_is_text() {
    let desk = Desk::new();
    desk.put("in", PUZZLE)
        .put("ans", "YES/NO")
        .put("marked", "\u{feff}YES/NO")
        .put("feedback/x", "");
    for problem in ["tokens", "puzzle"] {
        let call = |answer| format!("check {problem} --protocol kattis in {answer} feedback");
        desk.pipe(&call("ans"), "\u{feff}YES NO").exits(43).says("byte order mark");
        desk.pipe(&call("marked"), "\u{feff}YES NO").exits(42);
        desk.run(&format!("check {problem} in marked ans")).exits(0);
    }
}

#[test]
fn cms_is_told_only_ascii() {
    let desk = Desk::new();
    desk.put("ans", "90").put("out", "90°");
    let ran = desk.run("check tokens --protocol cms in ans out");
    assert!(ran.exits(0).prints("0.0").says("90\\u{b0}").stderr.is_ascii(), "{ran:?}");
}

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
    let (desk, long) = (Desk::new(), "x".repeat(200_000));
    desk.put("ans", &format!("1.5 {long}/end"));
    for (output, code, message) in [
        (format!("1.5\r/{long}  end"), 0, "3 tokens"),
        (format!("1.5 {long}y end"), 1, "token 2"),
        (format!("1.5 {long} en"), 1, "token 3: expected `end`, found `en`"),
        (format!("1.5 {long}"), 2, "token 3"),
        (format!("1.5 {long} end 1"), 2, "token 4"),
    ] {
        desk.put("out", &output).run("check tokens absent out ans").exits(code).says(message);
    }
}

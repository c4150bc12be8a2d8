//! `profile` on a whole data set.

use serde_json::json;

use crate::support::*;

const FORMAT: &str = "t cases: n where 1 <= t <= 3; 1 <= n <= 100; \
    group small 40: n <= 10; sum(n) <= 12; group odd: n == 99; group full 60:";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("f", FORMAT)
        .put("t/1.in", "1/9")
        .put("t/2.in", "3/1/2/9")
        .put("t/more/3.in", "2/100/4");
    desk
}

#[test]
fn limits_are_reported_for_the_whole_set_and_for_each_group() {
    let desk = desk();
    let report = desk.run("profile f t --json").exits(0).says("group `odd` has no test").json();
    assert_eq!(json!([report["files"], report["cases"], report["bytes"]]), json!([3, 6, 20]));
    assert_eq!(report["limits_never_reached"], json!([]));
    let small =
        json!({"name": "small", "points": 40, "tests": 2, "limits_never_reached": ["n = 10"]});
    assert_eq!(report["groups"][0], small);
    assert_eq!(report["answers"], json!(null));
    desk.run("profile f t")
        .shows("small: 2 tests; never reached: n = 10")
        .shows("full: 3 tests; every limit");
    let only_small = desk.run("profile f t --group small --json").exits(0).json();
    assert_eq!(
        json!([only_small["files"], only_small["limits_never_reached"]]),
        json!([2, ["n = 10"]])
    );
    desk.run("profile f t/more/3.in --group small").exits(0).shows("beyond its limits");
}

#[test]
fn inputs_are_alike_whatever_their_white_space() {
    let desk = desk();
    desk.put_bytes("t/4.in", utf16("3\r\n1 2 09\r\n")).put("t/5.in", "3/1/9/2");
    let alike = desk.run("profile f t --json").exits(0).json()["alike"].to_string();
    assert_eq!(alike.replace("\\\\", "/"), r#"[["t/2.in","t/4.in"]]"#);
}

#[test]
fn answers_are_counted_by_case_and_one_answer_for_all_is_a_warning() {
    let desk = desk();
    desk.put("t/1.ans", "Case #1: NO").put("t/2.ans", "Case #1: NO/Case #2:  NO /Case #3: NO");
    desk.put("t/more/3.ans", "Case #1: NO\r/Case #2: NO");
    desk.run("profile f t").exits(0).says("warning: all 6 answers are the same: `NO`");
    desk.put("t/more/3.ans", "NO/NO/NO");
    desk.run("profile f t").says("every line of the answers is the same: `NO`");
    desk.put("t/more/3.ans", "Case #1: \x1bYES/Case #2: NO");
    let ran = desk.run("profile f t");
    ran.shows("Answers: 6 in 3 files, 2 different\n  5  NO\n  1  \\x1bYES");
    assert!(!ran.stderr.contains("the same"));
}

#[test]
fn a_bad_file_is_named_and_the_rest_are_still_reported() {
    let desk = desk();
    desk.put("t/4.in", "2/5");
    desk.run("profile f t")
        .exits(1)
        .says("4.in:")
        .says("case 2: expected `n`")
        .shows("3 files, 6 cases");
    desk.run("profile spot t").exits(2).says("one input file");
}

#[test]
fn a_sum_over_neighbouring_cases_is_right_across_batches() {
    let input = "1\n2\n".repeat(200_000);
    let format = "cases: x where count(x[i] > x[i+1]) >= 0";
    let report = Desk::new().pipe_args(&["profile", format, "--json", "-j", "4"], input).json();
    assert_eq!(report["names"][1]["greatest"], 199_999);
}

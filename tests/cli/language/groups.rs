//! Subtasks.

use serde_json::json;

use super::{refuses, validated};
use crate::support::*;

const FORMAT: &str = "n; a[n] where 1 <= n <= 9; 1 <= a <= 99; \
    group small 30: n <= 2; a <= 50; group 2 20.5: sorted(a); group full:";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("f", FORMAT);
    desk
}

#[test]
fn a_test_belongs_to_every_group_whose_rules_it_meets() {
    let desk = desk();
    desk.put("t/1.in", "2/1 2")
        .put("t/2.in", "2/60 2")
        .put("t/3.in", "3/1 2 3")
        .put("t/4.in", "1/0");
    desk.run("validate f t")
        .exits(1)
        .shows("valid, 1 case; groups: small, 2, full")
        .says("group small, worth 30: 1 test");
    let report = desk.run("validate f t --json").exits(1).json();
    let groups: Vec<_> =
        report["files"].as_array().unwrap().iter().map(|file| &file["groups"]).collect();
    assert_eq!(json!(groups), json!([["small", "2", "full"], ["full"], ["2", "full"], []]));
    assert_eq!(report["groups"][1], json!({"name": "2", "points": 20.5, "tests": 2}));
    assert_eq!(report["groups"][2], json!({"name": "full", "points": null, "tests": 3}));
    validated(FORMAT, "2/2 1").exits(0).shows("groups: small, full").silently();
}

#[test]
fn a_group_with_no_test_is_named() {
    let desk = desk();
    desk.put("t/1.in", "3/1 2 3");
    desk.run("validate f t").exits(0).says("warning: group `small` has no test");
    assert_eq!(desk.run("validate f t --json").json()["groups"][0]["tests"], 0);
}

#[test]
fn a_file_in_a_folder_named_after_a_group_must_meet_it() {
    let desk = desk();
    desk.put("small/t/full/1.in", "3/1 2 3")
        .put("t/small/more/1.in", "3/1 2 3")
        .put("u/2/1.in", "2/2 1");
    desk.run("validate f t").exits(1).says("expected `n <= 2`").says("a folder named `small`");
    desk.run("validate f u/2/1.in").exits(1).says("sorted(a)");
    desk.run("validate f small/t").exits(0);
}

#[test]
fn the_flag_adds_a_groups_rules() {
    let desk = desk();
    desk.put("large", "3/1 2 3");
    desk.run("validate f large --group 2").exits(0);
    desk.run("validate f large --group small").exits(1).says("n <= 2");
    desk.run_args(&["validate", "f", "large", "--group", ""]).exits(0);
    for command in ["validate f large", "gen f", "profile f large"] {
        desk.run(&format!("{command} --group tiny"))
            .exits(2)
            .says("its groups are `small`, `2`, `full`");
    }
    desk.run("gen spot --group 1").exits(2).says("a format with groups");
    desk.run("gen f --group small --suite s").exits(0);
    desk.run("validate f s --group small").exits(0);
    desk.run("validate f s --group 2").exits(1);
}

#[test]
fn a_judge_gets_its_own_exit_codes() {
    let desk = desk();
    for (flags, code) in [
        ("testlib --testset tests --group 2", 0),
        ("testlib --group small", 3),
        ("testlib --group tiny", 3),
        ("kattis --group 2", 42),
        ("kattis --group small", 43),
        ("kattis --group tiny", 3),
    ] {
        desk.pipe(&format!("validate f --protocol {flags}"), "3\n1 2 3\n").exits(code);
    }
    desk.pipe_args(&["validate", "n;", "--protocol", "testlib", "--group", "7"], "1\n").exits(0);
}

#[test]
fn a_group_may_give_a_name_its_kind() {
    let format = "n; a[n] where 2 <= n <= 9; distinct(a); group low: 1 <= a <= 9";
    let desk = Desk::new();
    let low = ["validate", format, "--group", "low"];
    desk.pipe_args(&low, "9\n1 2 3 4 5 6 7 8 9\n").exits(0);
    desk.pipe_args(&[&low[..], &["--loose"]].concat(), format!("2\n1 2{:30}", "")).exits(0);
    desk.pipe_args(&low, &desk.run_args(&["gen", format, "--group", "low"]).exits(0).stdout)
        .exits(0);
}

#[test]
fn a_heading_is_told_from_a_name_called_group() {
    validated("group n where group <= n; group 1_0 5: group == 1", "1 2")
        .exits(0)
        .shows("groups: 1_0");
    refuses("n where group a: n > 0; group A: n > 1", "an earlier group has this name");
    refuses("n where group a n > 0", "the group's points, or `:`");
    refuses("n where group ../a: n > 0", "starts with a letter or a digit");
    refuses("n where group a: m > 0", "never reads `m`");
    refuses("n; group small: n < 9", "after `where`");
}

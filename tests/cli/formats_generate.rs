//! `gen` on a described format.

use std::collections::BTreeSet;

use crate::support::*;

const ARRAYS: &str =
    "t cases: n; a[n] where 1 <= t <= 100; 1 <= n <= 500; -1e9 <= a <= 1e9; sum(n) <= 500";
const PAIRS: &str = "t cases: a b where 1 <= t <= 1e8; 1 <= a <= b <= 1e18";

fn generate(format: &str, flags: &str) -> Ran {
    let arguments: Vec<&str> =
        ["gen", format].into_iter().chain(flags.split_whitespace()).collect();
    Desk::new().run_args(&arguments)
}

/// The input, once `validate` has passed it.
fn valid(format: &str, flags: &str) -> String {
    let ran = generate(format, flags);
    ran.exits(0);
    Desk::new().pipe_args(&["validate", format, "-"], &ran.stdout).exits(0);
    ran.stdout
}

#[test]
fn the_seed_and_the_count_of_cases_are_followed() {
    assert!(valid(ARRAYS, "").starts_with("10\n"));
    assert_eq!(valid(ARRAYS, "--cases 100").lines().count(), 201);
    assert_eq!(valid(ARRAYS, "--seed 5"), valid(ARRAYS, "--seed 5"));
    assert_ne!(valid(ARRAYS, "--seed 5"), valid(ARRAYS, "--seed 6"));
}

#[test]
fn bytes_stop_at_the_case_that_reaches_them_on_any_number_of_threads() {
    let text = valid(PAIRS, "--bytes 1M -j 1");
    assert!((1 << 20..(1 << 20) + 50).contains(&text.len()), "{}", text.len());
    assert!(text == valid(PAIRS, "--bytes 1M -j 3"));
}

#[test]
fn set_narrows_a_name() {
    assert_eq!(valid(ARRAYS, "--cases 2 --set n=3 --set a=-7"), "2\n3\n-7 -7 -7\n3\n-7 -7 -7\n");
    let text = valid("n; a[n]", "--set n=200 --set a=1..3");
    let values: BTreeSet<&str> = text.split_whitespace().skip(1).collect();
    assert!(values.is_subset(&["1", "2", "3"].into()), "{text}");
}

#[test]
fn shapes_are_picked_for_all_names_or_for_one() {
    let tree = "n; (u v w)[n-1] where 2 <= n <= 4; tree(n, u, v); 1 <= w <= 9";
    assert_eq!(
        valid(tree, "--shape largest,star,in-order --shape w=highest"),
        lines("4/1 2 9/1 3 9/1 4 9")
    );
    assert!(valid(ARRAYS, "--shape largest").starts_with("1\n500\n"));
    assert!(valid(ARRAYS, "--shape largest --cases 2").starts_with("2\n250\n"));
    generate(tree, "--shape grid").exits(2).says("for graphs: random, path, star");
}

#[test]
fn what_cannot_be_made_is_a_usage_error_and_writes_nothing() {
    for (format, flags, expected) in [
        ("n; a[n] where 1 <= n <= 5", "", "`a` has no range"),
        ("n; a[n] where n == 9; 1 <= a <= 5; distinct(a)", "", "cannot be met"),
        (ARRAYS, "--cases 101", "they allow 1 to 100"),
        (ARRAYS, "--set n=501", "the rules allow 1 to 500"),
        (ARRAYS, "--set z=1", "the format has no `z`"),
        (ARRAYS, "--set n", "NAME=VALUE"),
        (ARRAYS, "--set n=3..1", "from high to low"),
        (ARRAYS, "--bytes 1G", "the rules allow only about"),
    ] {
        generate(format, flags).exits(2).says(expected).prints("");
    }
}

#[test]
fn a_flag_that_does_not_apply_is_refused_and_writes_nothing() {
    let desk = Desk::new();
    desk.put("format", ARRAYS);
    for flags in [
        "--size 3",
        "--shape path",
        "--answer yes",
        "--reference x",
        "--suite s --answer-ext out",
        "--suite s --empty-board-seen",
    ] {
        desk.run(&format!("gen format {flags}")).exits(2).prints("");
    }
    desk.run("gen puzzle --set n=1").exits(2).says("takes side, rows or cols");
    let sized = desk.run("gen puzzle --size 3x2..4");
    assert_eq!(desk.run("gen puzzle --set rows=3 --set cols=2..4").exits(0).stdout, sized.stdout);
    desk.run("gen tokens").exits(2);
    assert_eq!(desk.list(""), ["format"]);
}

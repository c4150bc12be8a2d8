//! The user's own input validator.

use crate::support::*;

const FORMAT: &str = "t cases: n where 1 <= t <= 100; 1 <= n <= 1000; group small: n <= 50";

/// It wants the strict layout, and no `n` that 3 divides. With an argument, it speaks as Kattis's do.
const VALIDATOR: &str = r#"
#include <stdio.h>
int main(int count, char **arguments) {
    int t, n;
    if (scanf("%d", &t) != 1 || getchar() != '\n') return 3;
    while (scanf("%d", &n) == 1)
        if (n % 3 == 0) return fprintf(stderr, "FAIL %d is a multiple of 3\n", n), count > 1 ? 43 : 3;
    return count > 1 ? 42 : 0;
}"#;

/// It crashes on each `n` that meets its condition.
fn solution(condition: &str) -> String {
    format!(
        r#"#include <stdio.h>
        int main(void) {{ int n; scanf("%*d"); while (scanf("%d", &n) == 1) if ({condition}) return 1; puts("ok"); }}"#
    )
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("f", FORMAT).compile("valid", VALIDATOR);
    desk
}

#[test]
fn validate_asks_it_after_the_format() {
    let desk = desk();
    desk.put("good", "2/1/2").put("bad", "2/1/6");
    desk.run("validate f good --validator ./valid").exits(0);
    desk.run("validate f bad --validator ./valid").exits(1).says("FAIL 6 is a multiple of 3");
    desk.pipe("validate tokens --validator ./valid", "1\n7\n").exits(0).prints("<stdin>: valid");
    desk.pipe("validate f --validator ./valid --protocol kattis", "1\n9\n").exits(43);
    let kattis = ["validate", "f", "--validator", "./valid k", "--validator-protocol", "kattis"];
    desk.pipe_args(&kattis, "1\n7\n").exits(0);
    desk.pipe_args(&kattis, "1\n9\n").exits(1);
    desk.pipe_args(&kattis[..4], "1\n7\n").exits(2).says("--validator-protocol kattis");
    desk.run("validate f good --validator ./valid --validator-protocol kattis")
        .exits(1)
        .says("`testlib`");
}

#[test]
fn a_loose_input_reaches_it_in_strict_layout_and_is_fixed_only_if_it_passes() {
    let desk = desk();
    desk.put_bytes("good", "1\r\n7\r\n").put_bytes("bad", "1\r\n9\r\n");
    desk.run("validate f good --loose --validator ./valid").exits(0);
    desk.run("validate f good bad --fix --validator ./valid").exits(1).shows("good: fixed");
    assert_eq!([desk.read("good"), desk.read("bad")], ["1\n7\n", "1\r\n9\r\n"]);
}

#[test]
fn gen_writes_only_what_it_accepts() {
    let desk = desk();
    for (flags, cases) in [("--cases 100", "100 cases"), ("--set t=40 --group small", "40 cases")] {
        let generate = format!("gen f {flags} --validator ./valid");
        let text = desk.run(&generate).exits(0).stdout.clone();
        desk.pipe("validate f --validator ./valid", &text).exits(0).shows(cases);
        assert_eq!(desk.run(&generate).stdout, text);
    }
    desk.run("gen f --set n=1..999 --suite s --validator ./valid").exits(0).says("is left out");
    desk.run("validate f s --validator ./valid").exits(0);
}

#[test]
fn a_validator_that_rejects_nearly_everything_stops_the_command() {
    let desk = desk();
    desk.compile("sol", &solution("0"));
    for command in ["gen f -o out", "gen f --suite out", "stress f --seconds 600"] {
        let solution = if command.starts_with("stress") { "-- ./sol" } else { "" };
        let ran = desk.run(&format!("{command} --set n=3 --validator ./valid {solution}"));
        ran.exits(2).says("rejects nearly everything").says("3 is a multiple of 3");
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn nothing_that_it_rejects_is_a_failure_or_is_kept_while_shrinking() {
    let desk = desk();
    desk.compile("right", &solution("n % 3 == 0"))
        .compile("wrong", &solution("n % 3 == 0 || n >= 30"));
    desk.run("stress f --seconds 1 -- ./right").exits(1);
    desk.run("stress f --seconds 1 --validator ./valid -- ./right").exits(0);
    desk.put("1.in", "3/4/700/5").put("2.in", "1/3");
    for command in ["stress f --seconds 600", "test f 1.in --shrink"] {
        desk.run(&format!("{command} --validator ./valid --save-failure out -- ./wrong")).exits(1);
        let shrunk: u32 = desk.read("out").strip_prefix("1\n").unwrap().trim().parse().unwrap();
        assert!((30..40).contains(&shrunk) && !shrunk.is_multiple_of(3), "{shrunk}");
    }
    desk.run("test f 2.in --validator ./valid -- ./right").exits(1).shows("bad input");
}

#[test]
fn a_validator_that_loops_on_a_made_up_input_has_rejected_it() {
    let desk = desk();
    let loops = r#"#include <stdio.h>
        int main(void) { volatile int n; scanf("%*d %d", (int *)&n); while (n == 1) {} }"#;
    desk.compile("loops", loops).compile("wrong", &solution("1")).put("1.in", "1/3");
    desk.run("test f 1.in --shrink --validator ./loops --save-failure out -- ./wrong").exits(1);
    assert_eq!(desk.read("out"), "1\n2\n");
}

#[test]
fn stress_keeps_to_a_group() {
    let desk = desk();
    desk.compile("sol", &solution("n > 50"));
    desk.run("stress f --seconds 600 -- ./sol").exits(1);
    desk.run("stress f --seconds 1 --group small -- ./sol").exits(0);
}

//! `profile --worst`.

use crate::support::*;

const ARRAY: &str = "n; a[n] where 1 <= n <= 300; 1 <= a <= 1e9";

/// Does what its argument says if the array is long and rises strictly.
const AFRAID_OF_ORDER: &str = r#"
#include <stdio.h>
int main(int count, char **arguments) {
    int n, rises = 1, last = 0, a;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n && scanf("%d", &a) == 1; i++, last = a) rises &= last < a;
    if (rises && n > 20 && arguments[1][0] == 'c') return 9;
    for (volatile int spins = rises && n > 20; spins;) {}
    puts("done");
}
"#;

fn worst(desk: &Desk, solver: &str, flags: &str) -> Ran {
    let flags: Vec<&str> = flags.split(' ').collect();
    desk.run_args(&[&["profile", "f", "--worst", "--solver", solver], &flags[..]].concat())
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("f", ARRAY).compile("solver", AFRAID_OF_ORDER);
    desk
}

#[test]
fn the_slow_shape_is_found_at_the_limit_and_gen_writes_it_again() {
    let desk = desk();
    let report = worst(&desk, "./solver spin", "--seconds 8 --json -o worst.in").exits(0).json();
    assert!(
        report["shape"] == "largest,rising" && report["sizes"][0]["reached"] == 300,
        "{report}"
    );
    assert!(
        report["worst"]["was_cut_short"] == true && report["random"]["was_cut_short"] == false,
        "{report}"
    );
    let again = desk.run(&format!(
        "gen f --shape largest,rising --seed {} --cases {}",
        report["seed"], report["cases"]
    ));
    assert!(again.exits(0).stdout == desk.read("worst.in"));
}

#[test]
fn a_crash_ends_the_search_and_its_input_is_kept() {
    let desk = desk();
    let ran = worst(&desk, "./solver crash", "--seconds 600 --set n=1..50 -o worst.in");
    ran.exits(1).shows("crashes on a valid input: exit status: 9").shows("largest,rising");
    assert!(desk.read("worst.in").starts_with("50\n"));
}

#[test]
fn a_built_in_problem_is_searched_by_its_own_shapes() {
    let solver = format!("'{BINARY}' solve puzzle -j1");
    let call = [
        "profile",
        "puzzle",
        "--worst",
        "--seconds",
        "1",
        "--set",
        "side=3..9",
        "-o",
        "worst.in",
        "--solver",
        &solver,
    ];
    let desk = Desk::new();
    desk.run_args(&call).exits(0).shows("the slowest input for");
    desk.run("validate puzzle worst.in").exits(0);
}

#[test]
fn what_it_cannot_do_is_refused() {
    let desk = desk();
    worst(&desk, "./solver", "-o f").exits(2).says("f is the format");
    worst(&desk, "./solver", "--solver ./other").exits(2).says("one --solver");
    worst(&desk, "./solver", "--grow n").exits(2);
    desk.run("profile tokens --worst --solver ./solver").exits(2).says("needs a format");
    desk.put("f", "n; a[n] where 1 <= n <= 9");
    worst(&desk, "./solver", "--seconds 1").exits(2).says("`a` has no range");
}

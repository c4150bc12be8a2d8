use serde_json::{Value, json};

use crate::support::*;

const LARGE_BOARD: usize = 999;

/// Reads `t cases: n`, and spins for a time that grows as n to the power of its argument.
const SPINNER: &str = r#"
#include <stdio.h>
#include <stdlib.h>
int main(int count, char **arguments) {
    long t, n;
    if (scanf("%ld", &t) != 1) return 1;
    while (t-- && scanf("%ld", &n) == 1) {
        long steps = 1;
        if (n == 777) return 9;
        for (int power = atoi(arguments[1]); power > 0; power--) steps *= n;
        for (volatile long step = 0; step < steps; step++) {}
        printf("%ld\n", n);
    }
}
"#;

/// Two tiny boards, and then a large one that is already solved.
fn three_boards() -> String {
    let tiles: Vec<String> = (1..LARGE_BOARD * LARGE_BOARD).map(|tile| tile.to_string()).collect();
    format!(
        "2 2 1 2 3 0  2 3 2 1 3 4 5 0\n{LARGE_BOARD} {LARGE_BOARD}\n{} 0\n0 0\n",
        tiles.join(" ")
    )
}

#[test]
fn the_report_describes_the_run_and_the_data() {
    let desk = Desk::new();
    desk.put_bytes("in", three_boards());
    let report = desk.run("profile puzzle in --json --trace trace -j 2").exits(0).json();
    assert_eq!(report["bytes"], desk.path("in").metadata().unwrap().len());
    assert_eq!(report["cases"], 3);
    assert_eq!(report["answers"], json!({"YES": 2, "NO": 1}));
    assert_eq!(report["sizes"][1], json!({"min_cells": 5, "max_cells": 8, "cases": 1}));
    assert_eq!(report["costliest"][0]["case"], 3);
    for count in ["cases_at_min_side", "cases_at_max_board", "cases_beyond"] {
        assert_eq!(report["limits"][count], 1);
    }
    assert_eq!(report["threads"].as_array().unwrap().len(), 2);

    let trace: Value = serde_json::from_str(&desk.read("trace")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    for stage in report["stages"].as_array().unwrap() {
        assert!(stage["seconds"].as_f64() > Some(0.0));
        assert!(events.iter().any(|event| event["ph"] == "X" && event["name"] == stage["name"]));
    }
    let solving: Vec<&Value> = events.iter().filter(|event| event["name"] == "solve").collect();
    assert!(solving.iter().any(|event| event["args"]["first_case"] == 1));
    assert!(solving.iter().any(|event| event["args"]["last_case"] == 3));
}

#[test]
fn a_pipe_is_profiled_too() {
    let desk = Desk::new();
    let ran = desk.pipe("profile spot", lines(SPOT));
    ran.exits(0).shows("limited by").shows("reader").shows("Player 2 wins");
    let report = desk.pipe("profile spot --json", lines(SPOT)).json();
    assert_eq!(report["answers"], json!({"Player 2 wins": 1, "Draw": 1}));
    desk.pipe("profile spot", "0").exits(0).shows("0 cases");
    desk.pipe("profile spot", "2 x").exits(1);
}

#[test]
fn a_formats_names_are_shown_beside_their_limits() {
    let desk = Desk::new();
    let format = "t cases: n; a[n] where 1 <= n <= 3; -5 <= a <= 2^64; sum(n) <= 4";
    desk.put("in", "2/1/-7/3/4 0 9");
    let ran = desk.run_args(&["profile", format, "in"]);
    ran.exits(0).shows("2 cases").shows("beyond its limits");
    ran.shows("Limits never reached\n  a = 18446744073709551616\n");

    let report = desk.run_args(&["profile", format, "in", "--json"]).exits(0).json();
    let names = report["names"].as_array().unwrap();
    let expected = json!({
        "name": "a", "least": -7, "greatest": 9, "low": -5, "high": "18446744073709551616",
        "reaches_low": true, "reaches_high": false, "beyond_limits": true,
    });
    assert!(names.contains(&expected), "{report}");
    assert!(names.iter().any(|name| name["name"] == "sum(n)" && name["greatest"] == 4));
    desk.run("profile tokens in").exits(2).says("--solver");
}

#[test]
fn the_slowest_cases_are_found_among_many() {
    let desk = Desk::new();
    let mut cases = vec!["1\n"; 600];
    cases[411] = "60000000\n";
    cases[76] = "15000000\n";
    desk.compile("spin", SPINNER).put_bytes("in", format!("600\n{}", cases.concat()));
    let flags = ["--svg", "plot.svg", "--json", "--solver", "./spin 1 <b>", "in"];
    let report = desk.run_args(&[&["profile", "t cases: n"], &flags[..]].concat()).exits(0).json();
    let solver = &report["solvers"][0];
    assert_eq!(solver["command"], "./spin 1 <b>");
    assert_eq!([&solver["slowest"][0]["case"], &solver["slowest"][1]["case"]], [412, 77]);
    assert_eq!(solver["slowest"][0]["first_line"], "60000000");
    assert!(solver["cpu_seconds"].as_f64() > Some(0.0) && solver["exponent"].is_null());
    assert!(solver["peak_memory_bytes"].as_u64() > Some(0));
    assert!(desk.read("plot.svg").contains("./spin 1 &lt;b&gt;"));
}

#[test]
fn solvers_stand_side_by_side_and_a_crash_names_its_case() {
    let desk = Desk::new();
    desk.compile("spin", SPINNER).put("in", "3/2/8000/3").put("bad", "3/2/777/3");
    let solvers = ["--solver", "./spin 0", "--solver", "./spin 2"];
    let ran = desk.run_args(&[&["profile", "t cases: n", "in"], &solvers[..]].concat());
    ran.exits(0).shows("./spin 0 ").shows(" ./spin 2\n").shows("case 2 (5 B): 8000");
    let ran = desk.run_args(&[&["profile", "t cases: n", "bad"], &solvers[..]].concat());
    ran.exits(1).says("bad: case 2: `./spin 0` failed");
    desk.run_args(&["profile", "tokens", "in", "--solver", "./spin 0"]).exits(0).shows("CPU time");
}

#[test]
fn growth_tells_a_linear_solver_from_a_cubic_one() {
    let desk = Desk::new();
    desk.compile("spin", SPINNER);
    let grow = |power: &str, limit: u64| {
        let format = format!("t cases: n where 1 <= t <= 20; 1 <= n <= {limit}");
        let solver = format!("./spin {power}");
        let flags = ["--solver", &solver, "--grow", "n", "--json", "--svg", "plot.svg"];
        let report = desk.run_args(&[&["profile", &format], &flags[..]].concat()).exits(0).json();
        assert_eq!(report["limit"], limit);
        assert!(report["solvers"][0]["slowest"][0]["size"].as_u64() > Some(limit / 10));
        assert!(report["solvers"][0]["seconds_at_limit"].as_f64() > Some(0.0));
        report["solvers"][0]["exponent"].as_f64().unwrap()
    };
    assert!(grow("1", 20_000_000) < grow("3", 350));
    assert!(desk.read("plot.svg").contains("./spin 3: n^"));
}

#[test]
fn only_a_name_of_the_problem_can_grow() {
    let desk = Desk::new();
    for (problem, message) in
        [("t cases: n", "no name `m`"), ("spot", "grows by `side`"), ("tokens", "needs a format")]
    {
        desk.run_args(&["profile", problem, "--solver", "x", "--grow", "m"]).exits(2).says(message);
    }
    desk.run_args(&["profile", "puzzle", "--solver", "x", "--grow", "side", "--set", "rows=2"])
        .exits(2)
        .says("only to formats");
}

#[test]
fn an_input_with_no_ending_may_follow_the_solvers() {
    let desk = Desk::new();
    desk.compile("quiet", "#include <stdio.h>\nint main(void) { return getchar() < 0; }")
        .put("in", "1");
    let report = desk.run("profile tokens --json --solver ./quiet ./quiet in").exits(0).json();
    assert_eq!(report["input"], "in");
    assert_eq!(report["solvers"].as_array().unwrap().len(), 2);
}

use serde_json::json;

use crate::support::*;

#[test]
fn the_report_describes_the_run_and_the_data() {
    let desk = Desk::new();
    desk.shell("(echo 2 2 1 2 3 0  2 3 2 1 3 4 5 0; gridjudge gen puzzle --size 999 --cases 1 --answer yes) > in").exits(0);
    let report = desk.run("profile puzzle in --json --trace trace -j 2").exits(0).json();
    assert_eq!(report["bytes"], desk.path("in").metadata().unwrap().len());
    assert_eq!((&report["cases"], &report["answers"]), (&json!(3), &json!({"YES": 2, "NO": 1})));
    assert_eq!(report["sizes"][1], json!({"min_cells": 5, "max_cells": 8, "cases": 1}));
    assert_eq!(report["costliest"][0]["case"], 3);
    let limits = &report["limits"];
    assert_eq!(
        [&limits["cases_at_min_side"], &limits["cases_at_max_board"], &limits["cases_beyond"]],
        [&json!(1); 3]
    );
    assert_eq!(report["threads"].as_array().unwrap().len(), 2);

    let trace: serde_json::Value = serde_json::from_str(&desk.read("trace")).unwrap();
    for stage in report["stages"].as_array().unwrap() {
        assert!(stage["seconds"].as_f64() > Some(0.0));
        assert!(
            trace["traceEvents"]
                .as_array()
                .unwrap()
                .iter()
                .any(|event| event["ph"] == "X" && event["name"] == stage["name"])
        );
    }
    desk.pipe("profile spot", lines(SPOT))
        .exits(0)
        .shows("limited by")
        .shows("reader")
        .shows("Player 2 wins");
    assert_eq!(
        desk.pipe("profile spot --json", lines(SPOT)).json()["answers"],
        json!({"Player 2 wins": 1, "Draw": 1})
    );
    desk.pipe("profile spot", "0").exits(0).shows("0 cases");
    desk.pipe("profile spot", "2 x").exits(1);
}

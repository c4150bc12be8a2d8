use super::solver::*;
use crate::support::*;

/// The count of cases that each process got.
fn logged_counts(desk: &Desk) -> Vec<u64> {
    desk.read("log").lines().map(|count| count.trim().parse().unwrap()).collect()
}

#[test]
fn tiny_cases_from_a_packed_pipe_share_processes() {
    let desk = desk_with_solver();
    let input = input_of(&values(200_000));
    desk.put_bytes("in", &input);
    let packed = gzip(input.replace('\n', "\r\n").as_bytes());
    let ran = desk.pipe_args(
        &["run", FORMAT, "-j2", "--independent", "--", "./solver", "hash", "log"],
        packed,
    );
    assert!(ran.stdout == whole_output(&desk, "hash"), "{}", ran.stderr);
    ran.says(" shards (");
    assert!(logged_counts(&desk).len() < 1000);
}

#[test]
#[cfg_attr(windows, ignore = "the test solver sleeps only on Unix")]
fn the_time_limit_is_for_one_case() {
    let desk = desk_with_solver();
    let mut values = values(400);
    values[200..206].fill(SPECIAL);
    desk.put_bytes("in", input_of(&values));
    // Together they pass the limit, and each alone is well within it.
    let ran = run_style(&desk, FORMAT, &["--time-limit", "2"], "sleep");
    assert_eq!(ran.exits(0).says(" shards (").stdout, whole_output(&desk, "plain"));
}

#[test]
fn more_processes_than_cores_give_the_same_output() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(150)));
    let ran =
        desk.run_args(&["run", FORMAT, "in", "-j64", "--independent", "--", "./solver", "word"]);
    assert_eq!(ran.exits(0).says(" shards (").stdout, whole_output(&desk, "word"));
}

#[test]
fn a_file_of_few_cases_takes_one_process() {
    let desk = desk_with_solver();
    for cases in [0, 1, 3] {
        desk.put_bytes("in", input_of(&values(cases))).put("log", "");
        let ran = desk.run_args(&[
            "run",
            FORMAT,
            "in",
            "-q",
            "--independent",
            "--",
            "./solver",
            "framed",
            "log",
        ]);
        assert_eq!(ran.exits(0).silently().stdout, whole_output(&desk, "framed"));
        assert_eq!(logged_counts(&desk), [cases]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs mmap")]
fn a_solver_may_map_its_input() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(50)));
    let ran = run_style(&desk, FORMAT, &[], "mapped");
    assert_eq!(ran.exits(0).says(" shards (").stdout, whole_output(&desk, "plain"));
}

#[test]
fn standard_error_passes_through_in_whole_lines() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(30)));
    let ran = run_style(&desk, FORMAT, &[], "stderr");
    for value in values(30) {
        ran.says(&format!("note {value}\n"));
    }
}

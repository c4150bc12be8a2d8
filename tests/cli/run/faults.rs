use super::solver::*;
use crate::support::*;

fn desk_with_special_case_57() -> Desk {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values_with_special(300, 57))).put("out", "old");
    desk
}

/// In one process and in shards alike.
#[track_caller]
fn assert_fails(desk: &Desk, flags: &[&str], style: &str, message: &str) -> Ran {
    let flags = [flags, &["-o", "out"]].concat();
    run_whole(desk, FORMAT, &flags, style).exits(1).says(message);
    let ran = run_style(desk, FORMAT, &flags, style);
    ran.exits(1).says(message);
    assert_eq!(desk.read("out"), "old\n");
    assert!(desk.list("").iter().all(|name| !name.starts_with('.')));
    ran
}

/// Whether any process that wrote its id to the file `ids` is still there.
fn any_is_alive(desk: &Desk) -> bool {
    desk.read("ids").lines().any(|id| desk.shell(&format!("kill -0 {id}")).code == 0)
}

#[test]
fn a_crash_names_its_case() {
    let desk = desk_with_special_case_57();
    let message = "error: in: case 57: `./solver crash` failed (exit status: 9)";
    assert_fails(&desk, &[], "crash", message).says("bad luck");
    assert_fails(&desk, &["--label", "none"], "crash", message);

    for (values, case) in [(vec![1, 2, SPECIAL], 3), (vec![SPECIAL; 9], 1), (vec![SPECIAL], 1)] {
        desk.put_bytes("in", input_of(&values));
        assert_fails(&desk, &[], "crash", &format!("error: in: case {case}: "));
    }
}

#[test]
fn a_crash_that_needs_earlier_cases_names_its_case_too() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(20_000))).put("out", "old");
    assert_fails(&desk, &[], "crash-together", "case 40: `./solver crash-together` failed");

    // Case 100 crashes alone, but only for want of the first.
    let mut values = values_with_special(300, 100);
    values[0] = 700;
    values[249] = SPECIAL + 1;
    desk.put_bytes("in", input_of(&values));
    assert_fails(&desk, &[], "needs-first", "case 250: ");
}

#[test]
fn a_flood_names_its_case() {
    let desk = desk_with_special_case_57();
    let message = "case 57: `./solver flood` passed the output limit of 1,048,576 bytes";
    assert_fails(&desk, &["--output-limit", "1M"], "flood", message);
}

#[test]
fn the_output_limit_is_for_one_case() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(100)));
    for style in ["hash", "ordinal"] {
        let ran = run_style(&desk, FORMAT, &["--output-limit", "200"], style);
        assert_eq!(ran.exits(0).stdout, whole_output(&desk, style));
        let ran = run_whole(&desk, FORMAT, &["--output-limit", "200"], style);
        assert_eq!(ran.exits(0).stdout, whole_output(&desk, style));
    }
}

#[test]
fn a_solver_that_never_reads_is_an_error() {
    let desk = desk_with_special_case_57();
    assert_fails(&desk, &[], "deaf", "error: in: `./solver deaf` never reads");
    assert_fails(&desk, &["--label", "none"], "deaf", "never reads");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_hang_names_its_case_and_is_ended() {
    let desk = desk_with_special_case_57();
    let message = "case 57: `./solver hang` passed the time limit of 1 s";
    assert_fails(&desk, &["--time-limit", "1"], "hang", message);
    assert!(!any_is_alive(&desk));
}

#[test]
#[cfg_attr(windows, ignore = "needs fork")]
fn a_forked_process_that_is_left_behind_is_an_error_and_is_ended() {
    let desk = desk_with_special_case_57();
    assert_fails(&desk, &[], "fork", "case 57: `./solver fork` ended while a process");
    assert!(!any_is_alive(&desk));
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn ctrl_c_leaves_no_process_and_no_file() {
    let desk = desk_with_special_case_57();
    desk.put("temporary/kept", "").put("ids", "");
    let mut command = desk.command(&["run", FORMAT, "in", "-o", "out", "--", "./solver", "hang"]);
    let mut child = command.env("TMPDIR", desk.path("temporary")).spawn().unwrap();
    eventually(|| any_is_alive(&desk));
    // Tests that a script runs in the background inherit an ignored Ctrl-C.
    desk.shell(&format!("kill -INT {0} && kill -TERM {0}", child.id()));
    assert!(!child.wait().unwrap().success());
    assert!(!any_is_alive(&desk));
    assert_eq!(desk.list("temporary"), ["kept"]);
    assert_eq!(desk.list(""), ["ids", "in", "out", "solver", "temporary"]);
    assert_eq!(desk.read("out"), "old\n");
}

#[test]
fn a_fault_in_the_input_or_the_command_is_not_the_solvers() {
    let desk = desk_with_special_case_57();
    let ran = desk.run_args(&["run", FORMAT, "in", "--", "./missing"]);
    assert!(ran.says("./missing").code > 1);
    desk.put_bytes("in", input_of(&values(9000)) + "5\n");
    assert_fails(&desk, &[], "plain", "in:9002:1");
}

#[test]
fn a_case_that_needs_an_earlier_one_is_no_crash() {
    let desk = desk_with_solver();
    let mut values = values_with_special(300, 290);
    values[0] = 700;
    desk.put_bytes("in", input_of(&values));
    let ran = run_style(&desk, FORMAT, &[], "needs-first");
    assert_eq!(ran.exits(0).says("case 290 without").stdout, whole_output(&desk, "plain"));
}

#[test]
fn neither_the_format_nor_the_solver_is_replaced() {
    let desk = Desk::new();
    desk.put("f.format", FORMAT).put("script", "kept").put("in", "1/5");
    for (file, message) in [("f.format", "is the format"), ("script", "is part of the command")] {
        desk.run(&format!("run f.format in -o {file} -- sh script")).exits(2).says(message);
        let profile = ["profile", "f.format", "in", "--svg", file, "--solver", "sh script"];
        desk.run_args(&profile).exits(2).says(message);
    }
}

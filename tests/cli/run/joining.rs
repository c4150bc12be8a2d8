use super::solver::*;
use crate::support::*;

#[derive(Clone, Copy)]
enum Way {
    InShards,
    /// With a warning that holds this.
    Whole(&'static str),
    Either,
}

#[track_caller]
fn assert_same(desk: &Desk, format: &str, style: &str, way: Way) {
    let ran = run_style(desk, format, &[], style);
    assert!(ran.code == 0 && ran.stdout == whole_output(desk, style), "{style}: {}", ran.stderr);
    let is_as_expected = match way {
        Way::InShards => ran.stderr.contains(" shards (") && !ran.stderr.contains("warning"),
        Way::Whole(reason) => {
            ran.stderr.starts_with("warning: running in whole") && ran.stderr.contains(reason)
        }
        Way::Either => true,
    };
    assert!(is_as_expected, "{style}: {}", ran.stderr);
}

#[test]
fn outputs_that_follow_a_rule_are_joined() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(1200)));
    let labels = ["plain", "hash", "word", "from-zero", "bare", "bare-line"];
    let padded_labels = ["zeros", "spaces", "tight", "left"];
    let layouts = ["between", "after", "one-line", "crlf", "framed"];
    for style in labels.iter().chain(&padded_labels).chain(&layouts) {
        assert_same(&desk, FORMAT, style, Way::InShards);
    }
}

#[test]
fn outputs_that_follow_none_are_run_whole() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values_with_special(200, 120)));
    for (style, reason) in [
        ("ordinal", "no rule"),
        ("total", "no rule"),
        ("of", "no rule"),
        ("sum", "no rule"),
        ("greatest", "three cases together"),
        ("first-only", "no more for two cases"),
        ("silent-777", "case 120 does not start with `Case #{}:`"),
        ("second-label", "case 120 has more than one label"),
        ("hex", ""),
    ] {
        assert_same(&desk, FORMAT, style, Way::Whole(reason));
    }
}

#[test]
fn cases_with_no_output_change_nothing() {
    let desk = desk_with_solver();
    for smallest in [vec![1, 2, 4], vec![0, 3, 6]] {
        let others = values(150).into_iter().map(|value| value + 10);
        desk.put_bytes("in", input_of(&others.chain(smallest).collect::<Vec<_>>()));
        assert_same(&desk, FORMAT, "silent", Way::Either);
        assert_same(&desk, FORMAT, "silent-between", Way::Either);
    }
}

#[test]
fn ids_and_a_preamble_reach_every_shard() {
    let desk = desk_with_solver();
    let with_ids = |id: fn(u64) -> String| -> String {
        let cases = (1..).zip(values(300)).map(|(case, value)| format!("{} {value}\n", id(case)));
        format!("300\n{}", cases.collect::<String>())
    };
    desk.put_bytes("in", with_ids(|case| case.to_string()));
    assert_same(&desk, "t cases: caseno x", "ids", Way::InShards);
    assert_same(&desk, "t cases: id x", "ids", Way::InShards);
    desk.put_bytes("in", with_ids(|case| format!("{case:03}")));
    assert_same(&desk, "t cases: caseno x", "ids", Way::Whole("case 1 states"));

    desk.put_bytes("in", format!("5000\n{}", input_of(&values(300))));
    assert_same(&desk, "offset; t cases: x", "preamble", Way::InShards);
}

#[test]
fn a_count_that_sizes_something_else_is_never_split() {
    let desk = desk_with_solver();
    desk.put("in", "4/1 2 3 4/5/6/7/8");
    assert_same(&desk, "t; w[t]; t cases: x", "hash", Way::Whole("count of cases"));
    assert_eq!(run_style(&desk, "tokens", &[], "sum").exits(0).stdout, whole_output(&desk, "sum"));
}

#[test]
fn a_whole_run_takes_over_after_output_has_been_written() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values_with_special(900, 880)));
    assert_same(&desk, FORMAT, "long-777", Way::Whole("case 880"));
}

#[test]
fn verifying_finds_state_that_small_cases_do_not_show() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values_with_special(400, 1))).put("out", "old");
    let ran = run_style(&desk, FORMAT, &["--verify", "--label", "none", "-o", "out"], "late-state");
    ran.exits(1).says("first on line 2").says("whole:  `79`").says("shards: `78`");
    assert_eq!(desk.read("out"), "old\n");

    let ran = run_style(&desk, FORMAT, &["--verify"], "hash");
    assert_eq!(ran.exits(0).says("verified").stdout, whole_output(&desk, "hash"));
}

#[test]
fn a_given_label_is_held_to() {
    let desk = desk_with_solver();
    desk.put_bytes("in", input_of(&values(120)));
    for (label, style) in [("Case #{}:", "hash"), ("none", "plain"), ("{}", "bare")] {
        let ran = run_style(&desk, FORMAT, &["--label", label], style);
        assert_eq!(ran.exits(0).says(" shards (").stdout, whole_output(&desk, style));
    }
    let ran = run_style(&desk, FORMAT, &["--label", "Case {}:"], "crlf");
    assert_eq!(ran.exits(0).says("blank line between").stdout, whole_output(&desk, "crlf"));
    run_style(&desk, FORMAT, &["--label", "Case #{}:"], "word").exits(1).says("case 1 does not");
    run_style(&desk, FORMAT, &["--label", "Case"], "word").exits(2).says("{}");
}

#[test]
fn built_in_problems_are_split_too() {
    let desk = Desk::new();
    desk.run("gen spot --cases 300 -o in").exits(0);
    let solver = ["--", BINARY, "solve", "spot", "-q"];
    let ran =
        desk.run_args(&[&["run", "spot", "in", "-j", "2", "--independent"], &solver[..]].concat());
    assert_eq!(ran.exits(0).says(" shards (").stdout, desk.run("solve spot in").stdout);
}

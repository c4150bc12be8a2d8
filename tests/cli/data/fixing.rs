use std::fs;

use super::packing::*;
use crate::support::*;

#[test]
fn files_whose_only_fault_is_layout_are_rewritten() {
    let desk = Desk::new();
    let clean = lines(PUZZLE);
    desk.put("0.in", PUZZLE)
        .put_bytes("1.in", clean.replace('\n', "\r\n"))
        .put_bytes("2.in", clean.replace('\n', " "))
        .put_bytes("3.in", utf16(&clean))
        .put_bytes("4.in", format!("\u{feff}\n{}", clean.replace(' ', ",\t")));
    let modified = || fs::metadata(desk.path("0.in")).unwrap().modified().unwrap();
    let before = modified();
    desk.run("validate puzzle . --loose").exits(0);
    desk.run("validate puzzle . --fix")
        .exits(0)
        .shows("1.in: fixed, 2 cases")
        .says("4 fixed, 0 bad");
    for number in 0..5 {
        assert_eq!(desk.read(&format!("{number}.in")), clean);
        assert_eq!(desk.path(&format!("{number}.in.orig")).exists(), number > 1);
    }
    desk.run("validate puzzle .").exits(0).opens_with("5 files, 0 bad");
    assert_eq!(modified(), before);
}

#[test]
fn other_files_are_left_alone() {
    let with_crlf = |text: &str| lines(text).replace('\n', "\r\n").into_bytes();
    for (bytes, cause) in [
        (with_crlf("2 2/1 2/3 0/0 0"), "odd side"),
        (with_crlf("2 3/1 2 3/4 4 5/0 0"), "tile 4 again"),
        (with_crlf(&format!("{SOLVABLE}/{SOLVABLE}")), "x.in:5:1"),
        (with_crlf("2 3/1 2 3/4 0 5"), "cut short"),
        (with_crlf(&format!("Sample/{SOLVABLE}")), "title"),
        (gzip(lines(SOLVABLE).as_bytes()), "it is compressed"),
    ] {
        let desk = Desk::new();
        desk.put_bytes("x.in", &bytes).put_bytes("y.in", with_crlf(SOLVABLE));
        let report = desk.run("validate puzzle . --fix").exits(1).says(cause).stdout.clone();
        assert!(report.contains("x.in: invalid") && report.contains("y.in: fixed"), "{report}");
        assert_eq!(fs::read(desk.path("x.in")).unwrap(), bytes);
        assert_eq!(desk.list(""), ["x.in", "y.in"]);
    }
}

#[test]
fn a_format_is_fixed_in_the_same_way() {
    let desk = Desk::new();
    desk.put("1.in", "2/1/5//2/3  4 ").put("2.in", "1/1/100 ").put("3.in", "1/1/5 6");
    let report = desk.run_args(&["validate", SUMS_FORMAT, ".", "--fix", "--json"]).exits(1).json();
    let fixed: Vec<_> =
        report["files"].as_array().unwrap().iter().map(|file| &file["fixed"]).collect();
    assert_eq!(fixed, [true, false, false]);
    let texts = ["1.in", "2.in", "3.in"].map(|name| desk.read(name));
    assert_eq!(texts, ["2/1/5/2/3 4", "1/1/100 ", "1/1/5 6"].map(lines));
}

#[test]
fn under_a_format_no_token_moves_or_changes() {
    for (format, input, line) in [
        ("t cases: n; a[n]", "3/3/4 1/3/2 7 9/2/5 6", 3),
        ("t cases: n; a[n]", "1//2 4 1", 3),
        ("n; bits where bits >= 0", "4/0011", 2),
        ("n; a[n]", "+1/11", 1),
    ] {
        let desk = Desk::new();
        let ran = desk.put("x.in", input).run_args(&["validate", format, "x.in", "--fix"]);
        ran.exits(1).says(&format!("it would change a token of line {line},"));
        assert_eq!(desk.read("x.in"), lines(input));
        assert_eq!(desk.list(""), ["x.in"]);
    }
}

#[test]
fn an_original_is_kept_and_never_replaced() {
    let desk = Desk::new();
    let fix = |path| desk.run_args(&["validate", "cases: left right", path, "--fix"]);
    let mazes = ["#  #/#   #", "#    #/# #"];
    for (maze, kept) in [(0, "x.in.orig"), (1, "x.in.2.orig"), (0, "x.in.orig")] {
        desk.put("x.in", mazes[maze]);
        fix("x.in").exits(0).shows(&format!("; the original is {kept}"));
        assert_eq!(desk.read("x.in"), lines("# #/# #"));
    }
    fix(".").exits(0).silently();
    fix("x.in.orig").exits(2);
    assert_eq!(desk.list(""), ["x.in", "x.in.2.orig", "x.in.orig"]);
    assert_eq!([desk.read("x.in.orig"), desk.read("x.in.2.orig")], mazes.map(lines));
}

#[test]
fn text_that_cannot_be_decoded_is_not_replaced() {
    let desk = Desk::new();
    let lone_surrogate = [utf16("a"), vec![0, 0xd8, b'\n', 0]].concat();
    desk.put_bytes("x.in", &lone_surrogate).run("validate cases:word x.in --fix").exits(1);
    assert_eq!(fs::read(desk.path("x.in")).unwrap(), lone_surrogate);
}

#[test]
fn bad_calls() {
    for flags in ["", "-", "x.in --loose"] {
        Desk::new().put("x.in", SOLVABLE).run(&format!("validate puzzle --fix {flags}")).exits(2);
    }
}

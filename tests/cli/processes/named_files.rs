//! Programs that open files by name in place of their standard streams.

use crate::support::*;

const FORMAT: &str = "a b where 1 <= a, b <= 9";
const NAMES: &str = "--input-file input.txt --output-file output.txt";

/// A desk with `./sum`, which adds each pair, and `./difference`. Both use named files.
fn desk_with_programs() -> Desk {
    let desk = Desk::new();
    for (name, operator) in [("sum", '+'), ("difference", '-')] {
        let source = format!(
            r#"#include <stdio.h>
            int main(int count, char **arguments) {{
                int a, b;
                freopen("input.txt", "r", stdin);
                if (count == 1) freopen("output.txt", "wb", stdout);
                if (scanf("%d %d", &a, &b) != 2) return puts("0") < 0;
                do printf("%d\n", a {operator} b); while (scanf("%d %d", &a, &b) == 2);
            }}"#
        );
        desk.compile(name, &source);
    }
    desk.put("format", FORMAT).put("d/1.in", "5 3").put("d/2.in", "7 1");
    desk
}

#[test]
fn a_program_that_read_nothing_and_printed_nothing_has_not_answered() {
    let desk = desk_with_programs();
    let cause = "read nothing and printed nothing: if it uses named files, give --input-file";
    desk.run("stress format --reference ./sum -- ./difference").exits(3).says(cause);
    desk.run("stress format -- ./difference").exits(1).shows(cause);
    desk.run("test format d --reference ./sum -- ./difference").exits(3).says(cause);
    desk.run("run format d/1.in -- ./sum").exits(1).says(cause);
    desk.run("profile format d/1.in --solver ./sum").exits(1).says(cause);
    desk.run("answers format d --reference ./sum").exits(1).says(cause);
    desk.run("export format new --to pairs --data d --reference ./sum").exits(1).says(cause);
    desk.run("gen format --suite new --reference ./sum").exits(1).says(cause);
    assert!(!desk.path("new").exists());
    assert_eq!(desk.list("d"), ["1.in", "2.in"]);
    desk.put("d/1.ans", "").run("test format d/1.in -- ./sum").exits(1).shows(cause);
}

#[test]
fn a_test_in_which_nothing_reads_the_input_is_no_pass() {
    let desk = desk_with_programs();
    let call = ["stress", "format", "--reference", "./sum to-stdout", "--", "./difference", "x"];
    desk.run_args(&call).exits(1).says("like the reference, the solution never reads");
}

#[test]
fn each_run_gets_the_named_files_to_itself() {
    let desk = desk_with_programs();
    desk.put("input.txt", "100 100").put("output.txt", "kept");
    let files = desk.list("");
    let named = |call: &str, rest: &str| desk.run(&format!("{call} {NAMES} {rest}"));
    named("answers format d", "--reference ./sum").exits(0);
    assert_eq!([desk.read("d/1.ans"), desk.read("d/2.ans")], ["8\n", "8\n"]);
    named("test format d", "-- ./sum").exits(0);
    named("test format d", "-- ./sum to-stdout").exits(0);
    named("run format d/1.in", "-- ./difference").exits(0).prints("2");
    named("profile format d/1.in", "--solver ./sum").exits(0);
    named("stress format -j 4 --seconds 0.3", "--reference ./sum -- ./sum").exits(0);
    let report = named("stress format --json", "--reference ./sum -- ./difference").exits(1).json();
    assert!(report["input"] == "1 1\n" && report["found"] == "0\n", "{report}");

    let pairs: String = (0..300).map(|a| format!("{a} 1\n")).collect();
    let sums: String = (1..=300).map(|sum| format!("{sum}\n")).collect();
    let call = format!("run cases:a;b -j 4 --verify {NAMES} -- ./sum");
    assert_eq!(desk.pipe(&call, pairs).exits(0).says("verified").stdout, sums);
    assert_eq!(desk.list(""), files);
    assert_eq!([desk.read("input.txt"), desk.read("output.txt")], ["100 100\n", "kept\n"]);
}

#[test]
fn a_name_that_is_missing_or_wrong_is_an_error() {
    let desk = desk_with_programs();
    let answers = |flags: &str| desk.run(&format!("answers format d --reference ./sum {flags}"));
    answers("--input-file input.txt").exits(2).says("give --output-file output.txt");
    answers("--input-file d/input.txt").exits(2).says("with no folder");
    answers("--input-file x --output-file x").exits(2).says("must differ");
    assert_eq!(desk.list("d"), ["1.in", "2.in"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn relative_paths_and_the_standard_streams_still_work() {
    let desk = desk_with_programs();
    desk.put("d/streams", "read a b; echo $((a + b))").put("d/8.out", "8").put("8.out", "8");
    for (folder, solution) in [
        (".", "sh -c './sum'"),
        (".", "sh d/streams"),
        (".", "sh -c 'cat input.txt > /dev/null; cat \"$0\"' 8.out"),
        ("d", "../sum"),
        ("d", "sh ../d/streams"),
    ] {
        let reference = desk.path("sum").display().to_string();
        let call = format!("gridjudge test '{FORMAT}' . {NAMES} --reference {reference}");
        desk.shell(&format!("cd {folder}; {call} -- {solution}")).exits(0).says("passed 2 of 2");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_named_output_is_held_to_the_output_limit() {
    let call = format!("gridjudge run tokens d/1.in {NAMES} --output-limit 1M");
    let ran = desk_with_programs().shell(&format!("{call} -- sh -c 'yes > output.txt'"));
    ran.exits(1).says("passed the output limit");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/stdin and /dev/stdout as Linux has them")]
fn a_program_may_open_its_standard_streams_anew() {
    let desk = Desk::new();
    desk.put_bytes("solver", "for word in $(cat /dev/stdin); do echo $word > /dev/stdout; done");
    desk.put("1.in", "a/b/c/d/e").put("2.in", " ");
    for flag in ["-q", "--verify"] {
        desk.run(&format!("run cases:word 1.in {flag} -- sh solver")).exits(0).prints("a/b/c/d/e");
    }
    desk.run_args(&["answers", "tokens", ".", "--reference", "sh solver"]).exits(0);
    assert_eq!([desk.read("1.ans"), desk.read("2.ans")], [desk.read("1.in"), String::new()]);
    desk.run("test tokens . -- sh solver").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_empty_answer_counts_only_if_no_file_holds_the_real_one() {
    let desk = Desk::new();
    desk.put("format", FORMAT).put("d/1.in", "1 2");
    desk.put("to-file", "cat > output.txt").put("to-nowhere", "read line");
    for call in ["answers format d", "test format d -- cat", "stress format -- cat"] {
        let mut words: Vec<&str> = call.split(' ').collect();
        words.splice(1..1, ["--reference", "sh to-file"]);
        desk.run_args(&words).exits(2).says("give --output-file output.txt");
    }
    assert_eq!(desk.list("d"), ["1.in"]);
    desk.run_args(&["answers", "format", "d", "--reference", "sh to-nowhere"]).exits(0);
    assert_eq!(desk.read("d/1.ans"), "");
}

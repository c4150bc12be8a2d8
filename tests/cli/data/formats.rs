//! The data commands on a problem that is only described.

use super::packing::*;
use crate::support::*;

fn contents(desk: &Desk, folder: &str) -> Vec<(String, String)> {
    let read = |name: String| (name.clone(), desk.read(&format!("{folder}/{name}")));
    desk.list(folder).into_iter().map(read).collect()
}

#[test]
fn validation_is_strict_or_loose_in_every_protocol() {
    let desk = Desk::new();
    let validate = |flags: &[&str], input: &str| {
        desk.pipe_args(&[&["validate", SUMS_FORMAT], flags].concat(), lines(input))
    };
    validate(&[], "1/2/3 4").exits(0).shows("<stdin>: valid, 1 case");
    validate(&[], "1 2 3 4").exits(1);
    validate(&["--loose"], "1 2 3 4").exits(0);
    validate(&["--loose"], "1 2 3 400").exits(1).says("a[2]");
    assert_eq!(validate(&["--json"], "1/2/3 400").json()["files"][0]["error"]["line"], 3);
    validate(&["--protocol", "kattis"], "1/2/3 4").exits(42);
    validate(&["--protocol", "kattis"], "1/2/3").exits(43);
    validate(&["--protocol", "testlib"], "1/2/3").exits(3).opens_with("FAIL ");
    validate(&["--protocol", "testlib", "--testCase", "2"], "3/1/5/2/3 4/1/6").prints("2/3 4");
    desk.run("validate tokens").exits(2).says("give a format");
}

#[test]
fn the_formats_own_file_is_never_replaced() {
    let desk = Desk::new();
    desk.put("f", SUMS_FORMAT).put("1.in", "1/1/1");
    for call in ["gen f -o f", "answers f 1.in --reference x --manifest f"] {
        desk.run(call).exits(2).says("f is the format");
    }
}

#[test]
fn a_suite_is_written_whole_or_not_at_all() {
    let desk = Desk::new();
    desk.compile("sums", SUMS);
    let suite =
        |flags: &[&str]| desk.run_args(&[&["gen", SUMS_FORMAT, "--suite", "s"], flags].concat());
    // This one fails on the largest cases, which are not the first.
    suite(&["--reference", "./sums 50"]).exits(1);
    assert!(!desk.path("s").exists());
    suite(&["--reference", "./sums"]).exits(0);
    desk.run_args(&["validate", SUMS_FORMAT, "s"]).exits(0);
    desk.run("answers tokens s --check --reference ./sums").exits(0);
    let before = contents(&desk, "s");
    suite(&["--seed", "2", "--reference", "./sums 50"]).exits(1);
    assert_eq!(contents(&desk, "s"), before);

    // With no reference, an input that changes loses its old answer.
    suite(&["--seed", "2"]).exits(0).says("warning: removed");
    let ran = desk.run("answers tokens s --check --reference ./sums");
    assert!(ran.stdout.contains("missing") && !ran.stdout.contains("wrong"), "{ran:?}");
}

#[test]
fn a_suite_replaces_only_its_own_unchanged_files() {
    let desk = Desk::new();
    desk.compile("sums", SUMS);
    let suite =
        |flags: &[&str]| desk.run_args(&[&["gen", SUMS_FORMAT, "--suite", "s"], flags].concat());
    let answered = |seed| suite(&["--reference", "./sums", "--seed", seed]);
    answered("1").exits(0);
    answered("2").exits(0);
    let input =
        desk.list("s").into_iter().find(|name| name.ends_with("-largest-random.in")).unwrap();
    for ending in ["in", "ans", "out", "sol", "ans.gz"] {
        let name = input.replace(".in", &format!(".{ending}"));
        desk.put(&format!("s/{name}"), "1/1/42");
        let before = contents(&desk, "s");
        answered("3").exits(2).says(&name).says("--force");
        suite(&["--seed", "3"]).exits(2).says(&name);
        assert_eq!(contents(&desk, "s"), before);
        suite(&["--reference", "./sums", "--seed", "2", "--force"]).exits(0);
        desk.run("answers tokens s --check --reference ./sums").exits(0);
    }

    // With no list, only the very same bytes may be written again.
    std::fs::remove_file(desk.path("s/.gridjudge.sha256")).unwrap();
    answered("1").exits(2);
    answered("2").exits(0);
    answered("1").exits(0);
}

#[test]
fn pairs_are_exported_with_a_reference_or_with_given_answers() {
    let desk = Desk::new();
    desk.compile("sums", SUMS).put("d/a.in", "1/1/7").put_bytes("d/a.ans", utf16("Case #1: 7\n"));
    let export = |flags: &str| {
        let flags: Vec<_> = flags.split(' ').collect();
        desk.run_args(&[&["export", SUMS_FORMAT], flags.as_slice()].concat())
    };
    export("given --to pairs --data d").exits(0);
    assert_eq!(desk.read("given/1.out"), "Case #1: 7\n");
    export("suite.zip --to pairs --reference ./sums").exits(0);
    desk.run("answers tokens suite.zip --check --reference ./sums").exits(0);

    desk.put("d/b.in", "1/1/8");
    export("new --to pairs --data d").exits(1).says("b.in has no answer");
    export("both --to pairs --data d --reference ./sums").exits(0);
    assert_eq!(desk.read("both/2.out"), "Case #1: 8\n");
    desk.put("d/b.ans", "Case #1: 9");
    export("new --to pairs --data d --reference ./sums").exits(1).says("b.ans is wrong");
    desk.put("d/b.in", "1/1/800");
    export("new --to pairs --data d").exits(1).says("b.in:3:1");
    export("new --to pairs").exits(2).says("--reference");
    export("new --to kattis --reference ./sums").exits(2).says("--to pairs");
    assert!(!desk.path("new").exists());
}

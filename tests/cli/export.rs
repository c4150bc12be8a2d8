use std::fs;

use crate::data::packing::*;
use crate::support::*;

const ONE_SWAP: &str = "1 2/1 2/2 1";

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_packages_programs_work_where_they_stand() {
    let desk = Desk::new();
    desk.put("mine/my case.in", ONE_SWAP).put("feedback/x", "");
    for (target, checker, statement) in [
        ("kattis", "output_validators/check", "problem_statement"),
        ("icpc", "output_validator", "statement"),
    ] {
        desk.run(&format!("export orbs {target} --to {target} --data mine")).exits(0);
        let tex = desk.read(&format!("{target}/{statement}/problem.en.tex"));
        assert!(tex.contains("Codeforces 472E"));
        let plain = desk.read(&format!("{target}/problem.txt"));
        assert!(plain.contains("1 <= n, m <= 30") && plain.contains("Sample Output 4"), "{plain}");
        assert_eq!(desk.list(&format!("{target}/data/secret")), ["my-case.ans", "my-case.in"]);
        let case = format!("{target}/data/secret/my-case");
        desk.shell(&format!("{target}/input_validators/validate/run < {case}.in")).exits(42);
        for (path, code) in [("1 1 2 1 1", 42), ("-1", 43)] {
            let call = format!("{target}/{checker}/run {case}.in {case}.ans feedback/");
            desk.shell(&format!("echo {path} | {call}")).exits(code);
        }
    }
    assert_ne!(yaml_line(&desk, "kattis", "uuid"), yaml_line(&desk, "icpc", "uuid"));
    assert_eq!(yaml_line(&desk, "kattis", "limits"), None);
}

fn yaml_line(desk: &Desk, package: &str, key: &str) -> Option<String> {
    let yaml = desk.read(&format!("{package}/problem.yaml"));
    yaml.lines().find_map(|line| Some(line.trim().strip_prefix(key)?.to_owned()))
}

/// DOMjudge's builder does not own the files. Here `chmod` refuses them as it would then, for any user.
#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_checker_builds_and_runs_as_on_domjudge() {
    let desk = Desk::new();
    desk.put("mine/x.in", ONE_SWAP).put("feedback/x", "");
    desk.run("export orbs p --to kattis --data mine").exits(0);
    desk.put_bytes(
        "bin/chmod",
        r#"#!/bin/sh
for file; do
    for imported in "$IMPORTED"/*; do
        if [ "$file" -ef "$imported" ]; then echo "chmod: not permitted" >&2; exit 1; fi
    done
done
exec "$REAL_CHMOD" "$@"
"#,
    );
    let build = r#"set -e
        mkdir imported && ln p/output_validators/check/* imported
        chmod 644 imported/gridjudge && chmod 755 bin/chmod
        export IMPORTED="$PWD/imported" REAL_CHMOD="$(command -v chmod)" PATH="$PWD/bin:$PATH"
        cd p/output_validators/check
        if chmod +x gridjudge; then exit 9; fi
        ./build"#;
    desk.shell(build).exits(0);
    assert_eq!(desk.list("p/output_validators/check"), ["build", "gridjudge", "run"]);
    let run = "p/output_validators/check/run mine/x.in p/data/secret/x.ans feedback/";
    desk.shell(&format!("echo 1 1 2 1 1 | {run}")).exits(42);
    desk.shell(&format!("echo -1 | {run}")).exits(43);
}

#[test]
fn a_long_answer_raises_the_output_limit() {
    let desk = Desk::new();
    desk.put_bytes("mine/x.in", lines("2/1 1 +/2 2 +/2 2 -/1 2 +").repeat(400_000) + "0\n");
    desk.run("export spot p --to kattis --data mine").exits(0);
    let answer_bytes = fs::metadata(desk.path("p/data/secret/x.ans")).unwrap().len();
    let limit: u64 = yaml_line(&desk, "p", "output: ").unwrap().parse().unwrap();
    assert!(answer_bytes > 8 << 20 && limit << 20 > 2 * answer_bytes);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn spots_other_rule_reaches_every_part_of_a_package() {
    let desk = Desk::new();
    desk.put("mine/x.in", "2/1 1 +/1 1 -/1 1 +/1 1 -/0");
    desk.run("export spot p --to icpc --data mine --empty-board-seen").exits(0);
    assert_eq!(desk.read("p/data/secret/x.ans"), "Player 1 wins on move 2\n");
    assert!(desk.read("p/problem.txt").contains("before the first turn"));
    desk.shell("p/answer_validators/check/run p/data/secret/x.in < p/data/secret/x.ans").exits(42);
    desk.run("export orbs q --to icpc --empty-board-seen").exits(2);
}

#[test]
fn pairs_go_into_a_folder_or_a_zip_that_depends_on_the_data_alone() {
    let desk = Desk::new();
    desk.put("a/10.in", UNSOLVABLE).put("a/9.in", SOLVABLE).put("a/9.ans", "YES");
    desk.put_bytes("b/y.in.gz", gzip(lines(UNSOLVABLE).as_bytes())).put("b/x.in", SOLVABLE);
    let expected = [("1.in", SOLVABLE), ("1.out", "YES"), ("2.in", UNSOLVABLE), ("2.out", "NO")];
    desk.run("export puzzle folder --to pairs --data a").exits(0);
    for (name, text) in expected {
        assert_eq!(desk.read(&format!("folder/{name}")), lines(text));
    }
    desk.run("export puzzle a.zip --to pairs --data a").exits(0);
    desk.run("export puzzle b.ZIP --to pairs --data b -j 1").exits(0);
    let zip = fs::read(desk.path("a.zip")).unwrap();
    assert_eq!(unzip(&zip), expected.map(|(name, text)| (name.into(), lines(text))));
    assert_eq!(zip, fs::read(desk.path("b.ZIP")).unwrap());
    // The first header's time and date: midnight on 1 January 1980.
    assert_eq!(zip[10..14], [0, 0, 0x21, 0]);
    assert_eq!(desk.list(""), ["a", "a.zip", "b", "b.ZIP", "folder"]);
}

#[test]
fn pairs_of_a_problem_with_many_answers_come_with_a_warning() {
    let desk = Desk::new();
    desk.put("x.in", ONE_SWAP).run("export orbs p --to pairs --data x.in").exits(0).says("checker");
}

#[test]
fn a_refused_export_leaves_nothing() {
    let desk = Desk::new();
    desk.put("mine/x.in", "2 2/1 2/3 0/0 0").put("wrong/x.in", SOLVABLE).put("wrong/x.out", "NO");
    desk.put("old.zip", "precious");
    for target in ["new --to kattis", "new --to pairs", "new.zip --to pairs"] {
        desk.run(&format!("export puzzle {target} --data mine")).exits(1).says("odd side");
        desk.run(&format!("export puzzle {target} --data wrong")).exits(1).says("x.out is wrong");
    }
    desk.run("export puzzle mine --to kattis").exits(2).says("not an empty folder");
    desk.run("export puzzle old.zip --to pairs").exits(2).says("exists");
    desk.run("export puzzle new.tar.gz --to pairs").exits(2);
    desk.run("export puzzle new").exits(2);
    assert_eq!(desk.list(""), ["mine", "old.zip", "wrong"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_export_works_again_after_one_was_killed() {
    let desk = Desk::new();
    desk.put("d/1.in", "1");
    std::fs::create_dir(desk.path("out")).unwrap();
    let export = |reference| {
        ["export", "tokens", "out", "--to", "pairs", "--data", "d", "--reference", reference]
    };
    let mut running = desk.command(&export("sh -c 'touch started; sleep 99'")).spawn().unwrap();
    eventually(|| desk.path("started").exists());
    desk.run_args(&export("cat")).exits(2).says("it holds .gridjudge-");
    running.kill().unwrap();
    running.wait().unwrap();
    assert_eq!(desk.list("out").len(), 1);
    desk.run_args(&export("cat")).exits(0);
    assert_eq!(desk.list("out"), ["1.in", "1.out"]);
}

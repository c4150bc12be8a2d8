//! `export` for a problem that is not built in. A package's programs need a Unix shell.
#![cfg(unix)]

use crate::interaction::{GUESSER, INTERACTOR};
use crate::solutions::{SCORED, adder, row};
use crate::support::*;

fn desk(format: &str) -> Desk {
    let desk = Desk::new();
    desk.put("sum.format", format).put_bytes("s/accepted/right.c", adder(""));
    desk.put("t/1.in", "1 2").put("t/2.in", "50 5");
    desk
}

fn export(desk: &Desk, target: &str, flags: &str) -> Ran {
    desk.run(&format!("export sum.format {target} --to {target} --data t --solutions s {flags}"))
}

#[test]
fn each_group_has_all_of_its_tests_and_solutions_are_filed_by_their_scores() {
    let desk = desk(SCORED);
    desk.put_bytes("s/wrong_answer/large.c", adder("sum += a > 10"));
    desk.put_bytes("s/wrong_answer/mixed.c", adder("if (a == 50) return 1; sum++"));
    desk.put("sum.tex", "Add them.");
    for (target, large, mixed) in
        [("kattis", "partially_accepted", "wrong_answer"), ("icpc", "wrong_answer", "rejected")]
    {
        export(&desk, target, "--statement sum.tex --title A&B:#1").exits(0);
        let report = desk.run(&format!("verify {target} --json")).exits(0).json();
        assert_eq!(row(&report, &format!("{large}/large.c"))["score"], 30.0);
        assert_eq!(row(&report, &format!("{mixed}/mixed.c"))["score"], 0.0);
        assert_eq!(desk.read(&format!("{target}/data/secret/full/1.in")), "1 2\n");
        assert_eq!(desk.read(&format!("{target}/data/secret/small/1.ans")), "3\n");
        assert!(!desk.path(&format!("{target}/data/secret/small/2.in")).exists());
        assert!(desk.read(&format!("{target}/problem.yaml")).contains("name: \"A&B:#1\""));
        // The group's validator is told the group.
        desk.put(&format!("{target}/data/secret/small/3.in"), "11 1")
            .put(&format!("{target}/data/secret/small/3.ans"), "12");
        desk.run(&format!("verify {target}"))
            .exits(1)
            .shows("secret/small/3: input_validators/validate rejects it");
    }
    assert_eq!(
        desk.read("icpc/statement/problem.en.tex"),
        "\\problemname{A\\&B:\\#1}\n\nAdd them.\n"
    );
    assert!(!["1 2\n", "50 5\n"].contains(&desk.read("icpc/data/sample/sample.in").as_str()));
    desk.put("icpc/data/secret/small/1.ans", "3 ").run("verify icpc").shows("rejects its answer");

    export(&desk, "pairs", "--time-limit 1.5").exits(0);
    let case = |number| format!("      - input: {number}.in\n        output: {number}.out\n");
    let subtask = |id, name, score| {
        format!("  - id: {id} # {name}\n    score: {score}\n    type: min\n    cases:\n")
    };
    let config = [
        "time: 1500ms\nsubtasks:\n".into(),
        subtask(1, "small", 30),
        case(1),
        subtask(2, "full", 70),
        case(1),
        case(2),
    ];
    assert_eq!(desk.read("pairs/config.yaml"), config.concat());
}

#[test]
fn a_test_in_no_group_is_still_run() {
    let desk = desk("a b where 1 <= a, b <= 99/group one: a == 1");
    export(&desk, "kattis", "").exits(0).says("no group takes 1 test");
    assert_eq!(desk.read("kattis/data/secret/other/2.in"), "50 5\n");
}

#[test]
fn a_package_compares_as_gridjudge_does() {
    let printing = |text: &str| adder(&format!("printf(\"{text} \")"));
    for target in ["kattis", "icpc"] {
        let desk = desk("a b where 1 <= a, b <= 99");
        desk.put_bytes("s/accepted/right.c", printing("Yes 1.0"))
            .put_bytes("s/accepted/second.c", printing("Yes 1.001"));
        desk.put_bytes("s/wrong_answer/case.c", printing("YES 1.0"));
        export(&desk, target, "").exits(1).says("second.c is not as expected");
        export(&desk, target, "--float 0.01 --ignore-case").exits(1).says("case.c should fail");
        assert!(!desk.path(target).exists());
        export(&desk, target, "--float 0.01").exits(0).says("the statement only shows the format");
    }
}

#[test]
fn a_checker_and_a_validator_of_any_protocol_go_in_with_their_headers() {
    let reading = "#include <stdio.h>\nint number(char *name) { int x = 0; fscanf(fopen(name, \"r\"), \"%d\", &x); return x % 2; }";
    for (protocol, ruling) in [
        ("testlib", "return number(v[2]) != number(v[3]);"),
        ("cms", "puts(number(v[2]) != number(v[3]) ? \"0.0\" : \"1.0\");"),
        ("kattis", "return 42 + (number(v[2]) != number(\"/dev/stdin\"));"),
    ] {
        let desk = desk("a b where 1 <= a, b <= 99");
        desk.put_bytes("lib/read.h", reading).put_bytes("s/accepted/same.c", adder("sum += 2"));
        desk.put_bytes(
            "jury/check.c",
            format!("#include \"../lib/read.h\"\nint main(int n, char **v) {{ {ruling} }}"),
        );
        desk.put_bytes("s/wrong_answer/other.c", adder("sum++"))
            .put_bytes("valid.c", adder("return a == b"));
        export(
            &desk,
            "kattis",
            &format!("--checker jury/check.c --protocol {protocol} --validator valid.c"),
        )
        .exits(0);
        std::fs::remove_dir_all(desk.path("lib")).unwrap();
        desk.run("verify kattis").exits(0).shows("2 input validators, a checker");
        desk.put("kattis/data/secret/2.in", "7 7")
            .run("verify kattis")
            .exits(1)
            .shows("further rejects it");
    }
}

#[test]
fn an_interactor_of_either_protocol_goes_in() {
    for (target, protocol, definition) in
        [("icpc", "testlib", ""), ("kattis", "kattis", "#define KATTIS\n")]
    {
        let desk = desk("x where 1 <= x <= 100");
        desk.put("t/1.in", "37")
            .put("t/2.in", "99")
            .put_bytes("judge.c", format!("{definition}{INTERACTOR}"));
        desk.put_bytes("s/accepted/right.c", GUESSER);
        desk.put_bytes(
            "s/wrong_answer/short.c",
            format!("#define FLAW \"short\"\n{GUESSER}").replace("return 9;\n}", "}"),
        );
        let flags = format!("--interactor judge.c --protocol {protocol}");
        export(&desk, target, &flags).exits(0);
        let report = desk.run(&format!("verify {target} --json")).exits(0).json();
        assert_eq!(row(&report, "wrong_answer/short.c")["first_failure"], "secret/2");
        if export(&desk, "pairs", &flags).exits(if protocol == "testlib" { 0 } else { 2 }).code == 0
        {
            assert_eq!(
                desk.read("pairs/config.yaml"),
                "type: interactive\ninteractor: \"judge.c\"\n"
            );
        }
    }
}

#[test]
fn what_no_judge_could_use_is_refused() {
    let with_groups = |groups: &str| desk(&format!("a b where 1 <= a, b <= 99/{groups}"));
    export(&with_groups("group none: a > b + 97/group full:"), "kattis", "")
        .exits(1)
        .says("`none` has no test");
    export(&with_groups("group full 0.5:"), "icpc", "").exits(2).says("only whole points");
    let desk = with_groups("");
    export(desk.put("sum.md", "Add."), "kattis", "--statement sum.md")
        .exits(2)
        .says("give a .tex file");
    export(&desk, "kattis", "--checker true").exits(2).says("cannot put `true` into a package");
    desk.run("export sum.format p --to kattis")
        .exits(2)
        .says("needs the source of an accepted solution");
    desk.run("export sum.format p --to kattis --data t --reference s/accepted/right.c").exits(0);
    assert_eq!(desk.list("p/submissions/accepted"), ["right.c"]);
}

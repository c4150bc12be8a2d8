//! `verify`, on packages that are written here.

use crate::interaction::{GUESSER, INTERACTOR};
use crate::solutions::{adder, row};
use crate::support::*;

/// Accepts `a b` with `a` up to its argument, or up to 99.
const VALIDATOR: &str = "#include <stdio.h>\n#include <stdlib.h>
    int main(int n, char **v) { int a, b; return scanf(\"%d %d\", &a, &b) == 2 && a <= (n > 1 ? atoi(v[1]) : 99) ? 42 : 43; }";
/// Accepts the sum, or one more for half of the points if it has an argument of its own.
const CHECKER: &str = r#"#include <stdio.h>
    int main(int n, char **v) {
        int a, b, sum; char path[4096];
        if (fscanf(fopen(v[1], "r"), "%d %d", &a, &b) != 2) return 1;
        if (scanf("%d", &sum) != 1) return 43;
        int is_half = n > 4 && sum == a + b + 1;
        snprintf(path, sizeof path, "%s%s", v[3], is_half ? "score_multiplier.txt" : "judgemessage.txt");
        fputs(is_half ? "0.5" : sum < a + b ? "too small" : "", fopen(path, "w"));
        return is_half || sum == a + b ? 42 : 43;
    }"#;
const MODERN: &str = "problem_format_version: 2025-09/name: Sum/uuid: 1";

fn add_test(desk: &Desk, name: &str, a: u32) {
    desk.put(&format!("p/data/{name}.in"), &format!("{a} 1"));
    desk.put(&format!("p/data/{name}.ans"), &(a + 1).to_string());
}

fn kattis(metadata: &str, tests: &[(&str, u32)]) -> Desk {
    let desk = Desk::new();
    desk.put("p/problem.yaml", metadata).put_bytes("p/input_validators/valid.c", VALIDATOR);
    desk.put_bytes("p/submissions/accepted/right.c", adder(""));
    tests.iter().for_each(|(name, a)| add_test(&desk, name, *a));
    desk
}

fn plain() -> Desk {
    kattis("name: Sum", &[("sample/1", 1), ("secret/1", 2), ("secret/2", 50)])
}

fn verify(desk: &Desk) -> Ran {
    desk.run("verify p")
}

#[test]
fn a_right_package_passes_and_a_second_run_compiles_nothing() {
    let desk = plain();
    desk.put_bytes(
        "p/submissions/wrong_answer/litters.c",
        adder("fopen(\"litter\", \"w\"); sum++"),
    );
    let first = desk.run("verify p --json").exits(0).json();
    assert_eq!((&first["passed"], &first["compiled"]), (&true.into(), &3.into()));
    assert_eq!(row(&first, "litters.c")["first_failure"], "sample/1");
    verify(&desk).exits(0).shows("3 tests, 1 input validator").says("compiled 0 programs");
    assert_eq!(desk.list("p/submissions/wrong_answer"), ["litters.c"]);
    assert_eq!(
        [desk.list(""), desk.list("p")].concat(),
        ["p", "data", "input_validators", "problem.yaml", "submissions"]
    );
}

#[test]
fn each_fault_is_named() {
    for (file, text, shown) in [
        ("problem.yaml", "name: [Sum", "problem.yaml: "),
        ("problem.yaml", "validaton: custom", "no key `validaton`"),
        ("problem.yaml", "limits:/  memory: lots", "line 2"),
        ("problem.yaml", "limits:/  time_limit: 1", "no key `time_limit`"),
        ("problem.yaml", "limits:/  memory: -1", "`memory` must be"),
        ("problem.yaml", "validation: custom", "but there is none"),
        ("problem.yaml", "problem_format_version: 2025-09", "needs the key `name`"),
        ("problem.yaml", "validator_flags: float_tolerance", "after float_tolerance"),
        ("data/secret/3.in", "3 1", "data/secret/3.in has no answer"),
        ("data/secret/3.ans", "4", "data/secret/3.ans has no input"),
        ("data/secret/2.in", "100 -49", "secret/2: input_validators/valid.c rejects it"),
        ("data/secret/2.ans", "52", "wrong answer on secret/2"),
        ("data/secret/testdata.yaml", "input_validator_flags: 10", "secret/2: input_validators"),
        ("data/invalid_input/1.in", "1 1", "must be rejected"),
        ("input_validators/valid.c", "nonsense", "compile error in input_validators"),
        ("submissions/accepted/right.c", "nonsense", "| right.c:1"),
    ] {
        let ran = verify(plain().put(&format!("p/{file}"), text));
        assert!(
            ran.code == 1 && ran.stdout.replace('\\', "/").contains(shown),
            "{file}: {text}: {ran:?}"
        );
    }
    let report = plain().put("p/problem.yaml", "- 1").run("verify p --json").exits(1).json();
    assert_eq!((&report["passed"], report["faults"].as_array().unwrap().len()), (&false.into(), 1));
    plain().run("verify p --html p/problem.yaml").exits(2).says("is being judged");
    plain().run("verify p/data").exits(2).says("is no package");
}

#[test]
fn what_is_not_checked_is_named_and_does_not_pass() {
    for (file, text, shown) in [
        ("input_validators/other.viva", "", "other.viva"),
        ("submissions/accepted/other.hs", "", "other.hs was not run"),
        ("submissions/slow/other.c", "", "nothing says what verdict is expected"),
        ("data/testdata.yaml", "grading: custom", "custom graders are not supported"),
        ("data/testdata.yaml", "on_rejection: continue", "`on_rejection` is not supported"),
        ("data/secret/1.files/x", "", "secret/1.files"),
        ("problem.yaml", &format!("{MODERN}/type: multi-pass"), "multi-pass problems"),
    ] {
        verify(plain().put(&format!("p/{file}"), text))
            .exits(3)
            .shows(shown)
            .says("not fully checked");
    }
}

#[test]
fn settings_as_windows_saves_them_and_a_zip_give_the_same() {
    let desk = plain();
    desk.put("p/data/secret/2.ans", "51.4");
    verify(&desk).exits(1);
    desk.put_bytes(
        "p/problem.yaml",
        utf16("name: Sum\r\nvalidator_flags: float_tolerance 0.01\r\n"),
    );
    verify(&desk).exits(0);

    let zip_of = |extra: &str| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("p.zip")).unwrap());
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, bytes).unwrap();
        };
        for entry in walkdir::WalkDir::new(desk.path("p"))
            .into_iter()
            .flatten()
            .filter(|entry| entry.path().is_file())
        {
            let name = entry.path().strip_prefix(desk.path("")).unwrap().to_str().unwrap();
            add(name, &std::fs::read(entry.path()).unwrap());
        }
        add(extra, b"");
        zip.finish().unwrap();
    };
    zip_of("p/notes.txt");
    desk.run("verify p.zip").exits(0).says("compiled 0 programs");
    zip_of("p/../../escaped.txt");
    desk.run("verify p.zip").exits(1).shows("leads out of its archive");
}

#[test]
fn legacy_groups_are_scored() {
    let desk = kattis(
        "type: scoring",
        &[("sample/1", 1), ("secret/a/1", 2), ("secret/b/1", 2), ("secret/b/2", 50)],
    );
    desk.put(
        "p/data/testdata.yaml",
        "on_reject: continue/range: 0 100/grader_flags: ignore_sample",
    );
    desk.put("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted");
    desk.put("p/data/secret/a/testdata.yaml", "accept_score: 30/grader_flags: min");
    desk.put("p/data/secret/b/testdata.yaml", "accept_score: '70'/grader_flags: min");
    desk.put_bytes("p/submissions/partially_accepted/small.c", adder("sum += a != 2"));
    let report = desk.run("verify p --json").exits(0).json();
    assert_eq!(
        (&row(&report, "right.c")["score"], &row(&report, "small.c")["score"]),
        (&100.0.into(), &30.0.into())
    );
    desk.put_bytes("p/submissions/accepted/small.c", adder("sum += a > 9"));
    desk.put_bytes("p/submissions/partially_accepted/small.c", adder(""));
    verify(&desk).exits(1).shows("wrong answer on secret/b/2").shows("it has the best score");
}

/// The second core runs ahead to a test that turns out not to count.
#[test]
fn a_checkers_failure_on_a_skipped_test_leaves_the_other_groups_judged() {
    let tests = [("secret/a/1", 1), ("secret/a/2", 2), ("secret/b/1", 3)];
    let desk = kattis("type: scoring/validation: custom", &tests);
    desk.put("p/data/secret/testdata.yaml", "on_reject: continue");
    desk.put("p/data/secret/a/testdata.yaml", "on_reject: break");
    let frail = CHECKER.replace("int is_half", "if (sum < 0) return 1; int is_half");
    desk.put_bytes("p/output_validators/check.c", frail);
    let flaw =
        "for (volatile int spins = a == 1 ? 1e8 : 0; spins; spins--) {} sum = a == 2 ? -1 : 0";
    desk.put_bytes("p/submissions/wrong_answer/frail.c", adder(flaw));
    let report = desk.run("verify p -j2 --time-limit 60 --json").exits(0).json();
    assert_eq!(row(&report, "frail.c")["score"], 0.0);
}

#[test]
fn modern_groups_and_expectations_are_followed() {
    let metadata = format!("{MODERN}/type: scoring/constants: {{small: 9}}");
    let desk = kattis(
        &metadata,
        &[("sample/1", 1), ("secret/a/1", 2), ("secret/b/1", 50), ("secret/b/2", 60)],
    );
    desk.put_bytes("p/output_validator/check.c", CHECKER);
    desk.put(
        "p/data/secret/a/test_group.yaml",
        "max_score: 20/input_validator_args: ['{{small}}']",
    );
    desk.put_bytes(
        "p/data/secret/b/test_group.yaml",
        "max_score: 80\nscore_aggregation: sum\nrequire_pass: secret/a\noutput_validator_args: [halves]",
    );
    desk.put_bytes("p/submissions/mixed/half.c", adder("sum += a == 60"));
    desk.put_bytes("p/submissions/wrong_answer/early.c", adder("sum -= a <= {{small}}"));
    let with_rules = |rules: &str| verify(desk.put_bytes("p/submissions/submissions.yaml", rules));
    let half =
        "mixed/h*.{c,py}:\n  score: 80\n  secret/b:\n    score: [59, 61]\n    permitted: [AC]\n";
    with_rules(&format!("{half}wrong_answer/*:\n  score: 0\n  message: too small")).exits(0);
    with_rules(&half.replace("80", "81")).exits(1).shows("it scores 80, and not 81");
    with_rules(&format!("{half}wrong_answer:\n  required: [RTE]"))
        .exits(1)
        .shows("no test gives crash");
    with_rules(&format!("{half}accepted/*:\n  message: other"))
        .exits(1)
        .shows("says `other` of no test");
    with_rules("mixed:\n  permited: {}").exits(1).shows("`permited` is no known key");
    desk.put("p/data/secret/a/1.ans", "7");
    with_rules(half).exits(1).shows("secret/a/1: as an output, its answer fails");
}

#[test]
fn an_interactive_package_is_judged_by_its_interactor() {
    let desk = kattis("validation: custom interactive", &[("secret/1", 37)]);
    let with_flaw = |flaw: &str| format!("#define FLAW \"{flaw}\"\n{GUESSER}");
    desk.put_bytes("p/output_validators/judge/judge.c", format!("#define KATTIS\n{INTERACTOR}"));
    desk.put_bytes("p/submissions/accepted/right.c", with_flaw(""));
    desk.put_bytes("p/submissions/wrong_answer/linear.c", with_flaw("linear"));
    desk.put_bytes("p/submissions/run_time_error/late.c", with_flaw("late"));
    verify(&desk).exits(0).shows("an interactor");
    desk.put_bytes("p/output_validators/judge/judge.c", "int main(void) { return 0; }");
    verify(&desk).exits(1).shows("jury failed").shows("the interactor failed");
}

#[test]
fn a_polygon_package_is_read_with_its_groups() {
    let desk = Desk::new();
    let xml = r#"<problem><judging input-file="" output-file=""><testset name="tests">
        <time-limit>60000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test group="1" points="0"/><test group="2" points="30"/><test group="2" points="40"/></tests>
        <groups><group name="1" points="30" points-policy="complete-group"/>
        <group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group></groups>
        </testset></judging>
        <files><resources><file path="files/read.h"/></resources></files>
        <assets><checker><source path="check.c"/></checker>
        <validators><validator><source path="files/valid.c"/></validator></validators>
        <solutions><solution tag="main"><source path="right.c"/></solution>
        <solution tag="wrong-answer"><source path="first.c"/></solution>
        <solution tag="rejected"><source path="last.c"/></solution></solutions></assets></problem>"#;
    desk.put_bytes("p/problem.xml", xml).put_bytes("p/right.c", adder(""));
    desk.put_bytes("p/first.c", adder("sum += a == 1"))
        .put_bytes("p/last.c", adder("sum += a == 3"));
    desk.put("p/files/read.h", "#include <stdio.h>/int number(char *name) { int x = 0; fscanf(fopen(name, \"r\"), \"%d\", &x); return x; }");
    desk.put(
        "p/check.c",
        "#include \"read.h\"/int main(int n, char **v) { return number(v[2]) != number(v[3]); }",
    );
    let validator = "#include <stdio.h>/int main(int n, char **v) { for (int c; (c = getchar()) > 0;) if (c == 13) return 3; return n != 5; }";
    desk.put("p/files/valid.c", validator);
    for a in 1..=3 {
        desk.put_bytes(&format!("p/tests/0{a}"), format!("{a} 1\r\n"));
        desk.put_bytes(&format!("p/tests/0{a}.a"), format!("{}\r\n", a + 1));
    }
    let report = desk.run("verify p --json").exits(0).json();
    assert_eq!(
        ["right.c", "first.c", "last.c"].map(|name| row(&report, name)["score"].as_f64().unwrap()),
        [100.0, 0.0, 60.0]
    );
    std::fs::remove_file(desk.path("p/tests/03")).unwrap();
    verify(&desk).exits(1).shows("tests/03 is missing: only a full package");
    verify(desk.put_bytes("p/problem.xml", xml.replace("check.c", "../check.c")))
        .exits(1)
        .shows("no path inside");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_no_process_and_no_file() {
    let desk = plain();
    let mark = desk.path("pid");
    let waits = format!(
        "fprintf(fopen({mark:?}, \"w\"), \"%d\\n\", getpid()); fflush(NULL); for (;;) pause()"
    );
    desk.put_bytes(
        "p/submissions/accepted/right.c",
        format!("#include <unistd.h>\n{}", adder(&waits)),
    );
    std::fs::create_dir(desk.path("tmp")).unwrap();
    let mut command = desk.command(&["verify", "p", "-j1", "--html", "tmp/page.html"]);
    let mut child = command.env("TMPDIR", desk.path("tmp")).spawn().unwrap();
    eventually(|| std::fs::read_to_string(&mark).is_ok_and(|text| text.ends_with('\n')));
    desk.shell(&format!("kill -INT {}", child.id())).exits(0);
    assert!(!child.wait().unwrap().success());
    assert_eq!(desk.list("tmp"), [""; 0]);
    assert_ne!(desk.shell("kill -0 $(cat pid)").code, 0);
}

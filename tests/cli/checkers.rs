//! The user's own `--checker`, in each judge's protocol.

use crate::support::*;

/// The report of `test` on a solution that echoes its input, with `script` as the checker.
fn judged(protocol: &str, script: &str) -> Ran {
    let desk = Desk::new();
    desk.put("1.in", "output").put_bytes("1.ans", gzip(b"answer\n")).put_bytes("checker", script);
    let flags = ["--checker", "sh checker", "--protocol", protocol, "--", "cat"];
    desk.run_args(&[&["test", "tokens", "1.in"], &flags[..]].concat())
}

#[track_caller]
fn assert_verdicts(protocol: &str, rows: &[(&str, &str, &str)]) {
    for (script, verdict, words) in rows {
        let ran = judged(protocol, script);
        ran.shows(verdict);
        assert!(format!("{}{}", ran.stdout, ran.stderr).contains(words), "{script}: {ran:?}");
        let code = ["accepted", "wrong answer", "", "jury failed"]
            .iter()
            .position(|known| known == verdict);
        assert_eq!(Some(ran.code as usize), code, "{script}: {ran:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn testlibs_verdicts_are_read_from_both_words_and_code() {
    let traceback =
        |error: &str| format!("echo 'Traceback (most recent call last):\n{error}' >&2; exit 1");
    assert_verdicts(
        "testlib",
        &[
            (r#"test "$(cat "$2" "$3" | xargs)" = "output answer""#, "accepted", ""),
            ("echo 0; echo ok 1 number >&2", "accepted", ""),
            ("echo 'partially correct (0)' >&2", "wrong answer", "partially correct (0)"),
            ("echo 'partially correct (3)' >&2; exit 3", "wrong answer", ""),
            ("echo 'wrong answer 1st words differ' >&2", "wrong answer", "1st words"),
            ("echo 'points 1 well done' >&2; exit 7", "accepted", ""),
            ("echo 'points 100.0' >&2; exit 7", "accepted", ""),
            ("echo 'points 0.5' >&2; exit 7", "wrong answer", "points 0.5"),
            ("exit 2", "wrong answer", ""),
            ("echo 0.0", "jury failed", "--protocol cms"),
            ("echo 1.0; echo translate:success >&2", "jury failed", "--protocol cms"),
            ("exit 42", "jury failed", "--protocol kattis"),
            ("exit 43", "jury failed", "--protocol kattis"),
            ("no-such-program", "jury failed", "no-such-program"),
            ("sh no-such-script", "jury failed", "no-such-script"),
            (&traceback("ModuleNotFoundError: numpy"), "jury failed", "numpy"),
            (&traceback("AssertionError: no path"), "wrong answer", "no path"),
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn kattis_and_cms_checkers_are_called_as_their_judges_would() {
    assert_verdicts(
        "kattis",
        &[
            (r#"test "$(cat - "$2" | xargs)" = "output answer" && exit 42"#, "accepted", ""),
            (r#"echo too long > "$3"judgemessage.txt; exit 43"#, "wrong answer", "too long"),
            (r#"echo 0.5 > "$3"score_multiplier.txt; exit 42"#, "wrong answer", ""),
            ("exit 0", "jury failed", "42 or 43"),
        ],
    );
    assert_verdicts(
        "cms",
        &[
            (r#"test "$(cat "$2" "$3" | xargs)" = "answer output" && echo 1.0"#, "accepted", ""),
            ("echo 0.0; echo translate:wrong >&2", "wrong answer", "translate:wrong"),
            ("echo 0.99", "wrong answer", "0.99"),
            ("echo ok >&2", "jury failed", "no score"),
            ("echo 1.0; exit 1", "jury failed", ""),
        ],
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn all_of_a_message_is_shown_as_text() {
    let ran = judged("testlib", r"printf 'first\nsecond \033[2J\nthird\n' >&2; exit 1");
    ran.exits(1).shows("  | first\n  | second \\x1b[2J\n  | third\n");
}

#[test]
fn gridjudges_own_checker_serves_in_every_protocol() {
    let desk = Desk::new();
    desk.put("1.in", PUZZLE);
    for protocol in ["testlib", "kattis", "cms"] {
        let checker = format!("'{BINARY}' check puzzle --protocol {protocol}");
        let test = ["test", "puzzle", "1.in", "--checker", &checker, "--protocol", protocol, "--"];
        desk.run_args(&[&test[..], &[BINARY, "solve", "puzzle"]].concat()).exits(0);
        let wrong = [BINARY, "solve", "puzzle", "--goal", "spiral"];
        desk.run_args(&[&test[..], &wrong].concat()).exits(1).shows("wrong answer");
    }
    desk.run("test puzzle 1.in --protocol cms -- x").exits(2).says("--checker");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_checkers_score_is_reported() {
    for (protocol, script, score) in [
        ("testlib", "echo 'points 37.5' >&2; exit 7", Some(37.5)),
        ("kattis", "echo 0.25 > $3score_multiplier.txt; exit 42", Some(0.25)),
        ("cms", "echo 1.0", Some(1.0)),
        ("testlib", "exit 1", None),
    ] {
        let desk = Desk::new();
        desk.put("1.in", "1").put_bytes("checker", script);
        let flags = ["--checker", "sh checker", "--protocol", protocol, "--json", "--", "cat"];
        let report = desk.run_args(&[&["test", "tokens", "1.in"], &flags[..]].concat()).json();
        assert_eq!(report["files"][0]["score"].as_f64(), score, "{script}");
    }
}

//! `test --solutions` and `gen --suite --solutions`.

use serde_json::Value;

use crate::support::*;

pub const SCORED: &str = "a b where 1 <= a, b <= 1000000/group small 30: a <= 10/group full 70:";
/// A limit that no quick program reaches on a busy machine.
const AMPLE: &str = "--time-limit 60";

/// It runs `statement` before it prints `sum`.
pub fn adder(statement: &str) -> String {
    format!(
        "#include <stdio.h>
        int main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); int sum = a + b; {statement}; printf(\"%d\\n\", sum); }}"
    )
}

pub fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    let rows = report["solutions"].as_array().unwrap();
    let found = rows.iter().find(|row| row["path"].as_str().unwrap().ends_with(name));
    found.unwrap_or_else(|| panic!("no {name} in {report:#}"))
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.put("sum.format", SCORED).put_bytes("s/accepted/right.c", adder(""));
    desk.put("t/1.in", "1 2").put("t/1.ans", "3").put("t/2.in", "50 5").put("t/2.ans", "55");
    desk
}

fn test(desk: &Desk, flags: &str) -> Ran {
    desk.run(&format!("test sum.format t --solutions s {flags}"))
}

#[test]
fn each_solution_gets_a_verdict_and_a_score_by_group() {
    let desk = desk();
    desk.put_bytes("s/wrong_answer/large.c", adder("sum += a > 10"));
    desk.put_bytes("s/run_time_error/small.c", adder("if (a < 10) return 4"));
    desk.put_bytes(
        "s/partially_accepted/two/main.c",
        format!("int odd(int);\n{}", adder("sum += odd(a)")),
    );
    desk.put("s/partially_accepted/two/odd.c", "int odd(int a) { return a > 10; }");
    desk.put("s/accepted/notes.txt", "no program");
    let report = test(&desk, &format!("{AMPLE} --json")).exits(0).json();
    assert_eq!(report["solutions"].as_array().unwrap().len(), 4);
    for (name, verdict, expected, score) in [
        ("right.c", "accepted", "accepted", 100.0),
        ("large.c", "wrong answer", "wrong answer", 30.0),
        ("small.c", "crash", "crash", 0.0),
        ("two", "wrong answer", "partially accepted", 30.0),
    ] {
        let row = row(&report, name);
        assert_eq!((&row["verdict"], &row["expected"]), (&verdict.into(), &expected.into()));
        assert_eq!((&row["score"], &row["as_expected"]), (&score.into(), &true.into()));
        assert_eq!(row["tests"].as_array().unwrap().len(), 2);
    }
    test(&desk, AMPLE).exits(0).shows("score  small  full").shows("30     30     0").says("4 of 4");
    let hurried = test(&desk, &format!("{AMPLE} --json --fail-fast -j1")).exits(0).json();
    assert_eq!(row(&hurried, "small.c")["tests"].as_array().unwrap().len(), 1);
}

#[test]
fn what_is_not_as_expected_decides_the_exit_code() {
    for (path, source, code, shown) in [
        ("s/wrong_answer/fine.c", adder(""), 1, "it is accepted"),
        ("s/accepted/off.c", adder("sum += a > 10"), 1, "expected `55`, found `56`"),
        ("s/unsorted.c", adder("sum++"), 1, "wrong answer on t"),
        ("s/tle/wrong.c", adder("sum++"), 1, "wrong answer (!)"),
        ("s/wrong_answer/broken.c", adder("nonsense"), 1, "it does not compile"),
        ("s/accepted/other.hs", "main = pure ()".into(), 3, "was not run"),
    ] {
        test(desk().put_bytes(path, source), AMPLE).exits(code).shows(shown);
    }
    test(desk().put("t/3.in", "3 3"), AMPLE).exits(2).says("has no answer file");
    desk().run("test sum.format t --solutions t").exits(2).says("holds no solution");
    desk().run("test sum.format t --html page -- true").exits(2);
}

#[test]
fn a_hang_is_cut_off_and_a_limit_is_suggested() {
    let desk = desk();
    desk.put_bytes(
        "s/time_limit_exceeded/spins.c",
        adder("for (volatile int on = a > 10; on;) {}"),
    );
    let report = test(&desk, "--json").exits(0).json();
    let limit = report["time_limit"].as_f64().unwrap();
    assert_eq!(report["suggested_time_limit"], limit);
    assert!(limit >= 2.0 * report["slowest_accepted_seconds"].as_f64().unwrap());
    assert!(report["fastest_too_slow_seconds"].as_f64().unwrap() >= 1.5 * limit);
    assert_eq!(row(&report, "spins.c")["verdict"], "time limit");
    assert_eq!(row(&report, "spins.c")["score"], 30.0);
}

#[test]
#[cfg(unix)]
fn a_run_near_the_limit_counts_only_once_it_is_repeated_alone() {
    let desk = desk();
    let once = "#!/bin/sh\nread a b\n[ $a = 1 ] && mkdir slept 2>/dev/null && sleep 2.2\necho $((a + b))\n";
    desk.put_bytes("s/accepted/once.sh", once).shell("chmod +x s/accepted/once.sh").exits(0);
    let report = test(&desk, "--time-limit 2 --json").exits(0).json();
    assert_eq!(row(&report, "once.sh")["tests"][0]["was_repeated"], true);
}

#[test]
#[cfg(unix)]
fn names_and_outputs_stay_text_on_the_page() {
    let desk = desk();
    desk.put_bytes("s/wrong_answer/<b>\".c", adder("puts(\"</pre><script>\")"));
    desk.put("t/<i>.in", "7 7").put("t/<i>.ans", "14");
    test(&desk, &format!("{AMPLE} --html page.html")).exits(0);
    let page = desk.read("page.html");
    assert!(
        ["<script", "<b>", "<i>", "http"]
            .iter()
            .all(|text| !page.replace("http-equiv", "").contains(text))
    );
    assert!(page.contains("&lt;/pre&gt;&lt;script&gt;") && page.contains("&lt;b&gt;&quot;.c"));
    assert_eq!(page.matches("<circle").count(), 6);
    test(&desk, "--html s/accepted/right.c").exits(2).says("is being judged");
}

#[test]
fn a_suite_gains_the_input_that_catches_a_solution() {
    let desk = desk();
    desk.put_bytes("s/wrong_answer/rare.c", adder("sum += a == 3 && b == 2"));
    desk.put_bytes("s/wrong_answer/same.c", adder("sum -= a == 3 && b == 2"));
    let suite = format!("gen sum.format --suite new --files 4 --solutions s {AMPLE}");
    let ran = desk.run(&format!("{suite} --seconds 100"));
    ran.exits(0).says("catches-rare.in, which gives").says("catches 2 of 2");
    let added: Vec<String> =
        desk.list("new/full").into_iter().filter(|name| name.contains("catches")).collect();
    // An answer keeps the line ends that its solution printed.
    let answer = if cfg!(windows) { "5\r\n" } else { "5\n" };
    assert_eq!(
        Vec::from_iter(added.iter().map(|name| desk.read(&format!("new/full/{name}")))),
        [answer, "3 2\n"]
    );
    desk.run(&format!("test sum.format new --solutions s {AMPLE}")).exits(0);

    desk.put_bytes("fine.c", adder(""));
    let survivor = "gen sum.format --suite new --files 4 --seconds 0.2 --solutions fine.c";
    desk.run(survivor).exits(2).says("needs right answers");
    desk.run(&format!("{survivor} s/accepted {AMPLE}")).exits(0).says("fine.c survives");
}

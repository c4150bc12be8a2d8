//! `gen --suite` on a described format.

use std::collections::BTreeMap;

use crate::support::*;

const ARRAYS: &str =
    "t cases: n; a[n] where 1 <= t <= 100; 1 <= n <= 500; -1e9 <= a <= 1e9; sum(n) <= 500";
const ARRAY: &str = "n; a[n] where 1 <= n <= 1000; 1 <= a <= 1e9";

/// Reads an array, and then runs the statements.
fn on_array(statements: &str) -> String {
    format!(
        "#include <stdio.h>\nint n, a[1000];\nint main(void) {{ scanf(\"%d\", &n); \
         for (int i = 0; i < n; i++) scanf(\"%d\", a + i); {statements} return 0; }}"
    )
}

/// By name, without the number and the ending. Names that repeat keep their numbers.
fn files(desk: &Desk, folder: &str, ending: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for name in desk.list(folder) {
        let Some(stem) = name.strip_suffix(ending) else { continue };
        let purpose = stem.split_once('-').map_or(stem, |(_, purpose)| purpose);
        let key = if files.contains_key(purpose) { stem } else { purpose };
        files.insert(key.to_owned(), desk.read(&format!("{folder}/{name}")));
    }
    files
}

fn different(files: &BTreeMap<String, String>) -> usize {
    files.values().collect::<std::collections::BTreeSet<_>>().len()
}

#[test]
fn it_is_valid_reaches_the_limits_and_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let ran = desk.put("f", ARRAYS).run("gen f --suite s -j 3");
    assert!(!ran.exits(0).stderr.contains("warning"), "{ran:?}");
    desk.run("validate f s").exits(0);
    let inputs = files(&desk, "s", ".in");
    assert_eq!((inputs.len(), different(&inputs)), (60, 60));
    assert_eq!(inputs["smallest-lowest"], "1\n1\n-1000000000\n");
    assert_eq!(inputs["largest-highest"], format!("1\n500\n{}\n", ["1000000000"; 500].join(" ")));
    assert!(inputs["most-cases"].starts_with("100\n"));
    desk.run("gen f --suite one -j 1").exits(0);
    assert!(files(&desk, "one", ".in") == inputs);
}

#[test]
fn no_two_files_are_alike_however_few_inputs_there_are() {
    let desk = Desk::new();
    for (format, expected) in
        [("x where 1 <= x <= 1e12", 60), ("x y where 0 <= x <= y <= 2", 6), ("x where x == 1", 1)]
    {
        desk.put("f", format).run("gen f --suite s").exits(0);
        let inputs = files(&desk, "s", ".in");
        assert_eq!((inputs.len(), different(&inputs)), (expected, expected), "{format}");
    }
    desk.put("f", ARRAYS).run("gen f --suite s --set t=1 --set n=1 --set a=4").exits(0);
    assert_eq!(Vec::from_iter(files(&desk, "s", ".in").into_values()), [lines("1/1/4")]);
}

#[test]
fn a_new_suite_removes_the_earlier_one_and_nothing_else() {
    let desk = Desk::new();
    desk.put("f", ARRAY)
        .put("s/mine.in", "1/1")
        .put("kept.in", "1/1")
        .run("gen f --suite s --files 30")
        .exits(0);
    let list = desk.read("s/.gridjudge.sha256") + &format!("{}  ../kept.in\n", "0".repeat(64));
    desk.put_bytes("s/.gridjudge.sha256", list);
    desk.run("gen f --suite s --files 5 --force").exits(0).says("of an earlier suite");
    let inputs = files(&desk, "s", ".in");
    assert!(
        inputs.len() == 6 && inputs.contains_key("mine") && inputs.contains_key("largest-random")
    );
    assert!(desk.path("kept.in").exists());
}

#[test]
fn a_limit_that_is_not_reached_is_named() {
    let format = "n; a[n] where 1 <= n <= 1000; 1 <= a <= 1e9; distinct(a*a % 7)";
    Desk::new()
        .put("f", format)
        .run("gen f --suite s --files 8")
        .exits(0)
        .says("`n` reaches only 4; its limit is 7");
}

#[test]
fn each_group_gets_a_folder_that_reaches_its_own_limits() {
    let desk = Desk::new();
    let groups = "group tiny 10: n <= 5\ngroup ones 20: a == 1\ngroup full 70:";
    desk.put_bytes("f", format!("{ARRAY}\n{groups}\n")).run("gen f --suite s").exits(0);
    desk.run("validate f s").exits(0);
    let mut all = BTreeMap::new();
    for (group, first_line) in [("tiny", "5\n"), ("ones", "1000\n"), ("full", "1000\n")] {
        let inputs = files(&desk, &format!("s/{group}"), ".in");
        assert!(inputs.values().any(|input| input.starts_with(first_line)), "{group}");
        all.extend(inputs.into_iter().map(|(name, input)| (format!("{group}/{name}"), input)));
    }
    assert_eq!((all.len(), different(&all)), (60, 60));
    desk.run("gen f --suite flat --group tiny --files 9").exits(0);
    assert_eq!(files(&desk, "flat", ".in").len(), 9);
}

#[test]
fn a_reference_brings_in_a_rare_answer_at_a_large_size_too() {
    let desk = Desk::new();
    let has_a_period = "int yes = 0; for (int p = 2; p <= 40 && 3 * p <= n; p++) { int same = a[0] != a[1]; \
        for (int i = p; i < n; i++) same &= a[i] == a[i - p]; yes |= same; } puts(yes ? \"YES\" : \"NO\");";
    desk.put("f", ARRAY).compile("periodic", &on_array(has_a_period));
    desk.run("gen f --suite s --files 24 --reference ./periodic").exits(0);
    desk.run("test f s -- ./periodic").exits(0);
    let answers = files(&desk, "s", ".ans");
    assert_eq!((answers.len(), &answers["largest-periodic"][..]), (24, "YES\n"));
}

#[test]
fn answers_that_are_nearly_all_the_same_get_a_warning() {
    let desk = Desk::new();
    desk.put("f", ARRAY).compile("never", &on_array("puts(a[0] == 123456 ? \"YES\" : \"NO\");"));
    desk.run("gen f --suite s --files 10 --reference ./never")
        .exits(0)
        .says("10 of the 10 answers are just `NO`");
}

#[test]
fn own_generators_add_inputs_that_are_validated() {
    let desk = Desk::new();
    let print = "#include <stdio.h>\nint main(int c, char **v) { printf(\"2\\r\\n%s 7 \", v[1]); return 0; }";
    desk.put("f", ARRAY)
        .compile("print", print)
        .compile("first", &on_array("printf(\"%d\\n\", a[0]);"));
    let suite = |flags: &[&str]| {
        desk.run_args(&[&["gen", "f", "--suite", "s", "--files", "4"], flags].concat())
    };
    suite(&["--generator", "./print 0"]).exits(1).says("./print 0");
    assert!(!desk.path("s").exists());
    suite(&[
        "--generator",
        "./print {seed}",
        "--generator",
        "./print 99",
        "--reference",
        "./first",
    ])
    .exits(0);
    let inputs = files(&desk, "s", ".in");
    assert_eq!((inputs.len(), &inputs["generator-1-seed-5"][..]), (10, "2\n5 7\n"));
    assert_eq!(files(&desk, "s", ".ans")["generator-2"], "99\n");
}

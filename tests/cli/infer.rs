//! `infer`, on inputs that `gen` makes from known formats, and on damaged ones.

use crate::support::*;

const ARRAYS: &str = "t cases: n; a[n] where 1 <= t <= 100; 1 <= n <= 50; -1e9 <= a <= 1e9";
const GRAPH: &str =
    "n m; (u v w)[m] where 2 <= n <= 100; 5 <= m <= 200; 1 <= u, v <= n; 1 <= w <= 1e6";

fn generated(format: &str, flags: &str) -> String {
    let mut arguments = vec!["gen", format, "-q", "--shape", "random"];
    arguments.extend(flags.split_whitespace());
    Desk::new().run_args(&arguments).exits(0).stdout.clone()
}

/// On one line, however it was printed.
fn inferred(input: impl AsRef<[u8]>) -> String {
    let printed = on_bytes("infer", input).exits(0).stdout.trim_end().to_string();
    printed.replace("\nwhere\n    ", " where ").replace("\n    ", "; ")
}

fn layout_of(input: &str) -> String {
    inferred(lines(input)).split(" where ").next().unwrap().into()
}

fn folder_of_graphs() -> Desk {
    let desk = Desk::new();
    for seed in 1..=6 {
        desk.put_bytes(&format!("data/{seed}.in"), generated(GRAPH, &format!("--seed {seed}")));
    }
    desk
}

#[test]
fn a_format_comes_back_from_its_own_data() {
    for format in [
        ARRAYS,
        "t cases: n; p[n] where 1 <= t <= 100; 1 <= n <= 30; permutation(p)",
        "t cases: n; a[n] where 1 <= t <= 100; 1 <= n <= 30; 1 <= a <= 1000; sorted(a)",
        "t cases: n; a[n] where 1 <= t <= 100; 1 <= n <= 30; 1 <= a <= 100; distinct(a)",
        "t cases: n; (u v)[n-1] where 1 <= t <= 100; 1 <= n <= 30; 1 <= u, v <= n; tree(n, u, v)",
        "t cases: n m; (row)[n] where 1 <= t <= 100; 1 <= n, m <= 20; len(row) == m; chars(row, \"#.\")",
        "t cases: n q; a[n]; (l r)[q] where 1 <= t <= 100; 1 <= n, q <= 30; 1 <= a <= 1e5; 1 <= l <= r <= n",
        "cases until 0: n; (x y)[n] where 1 <= n <= 20; -100 <= x, y <= 100; real(x, 2); real(y, 2)",
    ] {
        assert_eq!(inferred(generated(format, "--cases 100")), format);
    }
}

#[test]
fn a_limit_on_a_sum_is_found_only_where_the_data_shows_one() {
    let with_sizes = |sizes: &mut dyn Iterator<Item = usize>| {
        let cases: Vec<String> =
            sizes.map(|n| format!("{n}\n{}\n", vec!["7"; n].join(" "))).collect();
        inferred(format!("{}\n{}", cases.len(), cases.concat()))
    };
    let one_large =
        with_sizes(&mut (0..100).map(|case| if case == 50 { 1700 } else { 1 + case % 4 }));
    assert!(one_large.ends_with("sum(n) <= 2000"), "{one_large}");
    let all_sizes = with_sizes(&mut (0..100).map(|case| 1 + case * 37 % 100));
    assert!(!all_sizes.contains("sum"), "{all_sizes}");
}

#[test]
fn a_few_values_show_no_rule_by_chance() {
    assert_eq!(
        inferred(lines("2/3/1 2 3/2/1 2")),
        "t cases: n; a[n] where 1 <= t <= 2; 1 <= n, a <= 3"
    );
}

#[test]
fn each_kind_of_head_and_list_is_found() {
    for (input, layout) in [
        ("5/31 4 15 9 26", "n; a[n]"),
        ("4 3/1 2/2 3/4 2", "k n; (x y)[n]"),
        ("10 20/30 45/7 8/11 12", "cases: a b"),
        ("10 20/30 45/7 8/11 12/0 0", "cases until 0 0: a b"),
        ("to be/or not to be/that/#", "cases until #: line"),
        ("4/1 17 4/2 9 30/3 12 5/4 80 6", "t cases: caseno a b"),
        ("2/2 3/10 20 30/40 50 60/3 2/11 12/13 14/15 16", "t cases: n m; a[n][m]"),
        ("3/15 12 0/71 0/13 18 40 22 0", "t cases: a until 0"),
        ("3/2/0/3 10 20 30/1/2 40 50/3/1 60/0/4 70 80 90 99", "t cases: n; (k a[k])[n]"),
        ("3/3/10 20 30/0//2/40 50", "t cases: n; a[n]"),
        ("3/5/10 20 30/40 50/2/60 70/4/11 12 13/14", "t cases: n; a[n]"),
        ("5/red/green/blue/cyan/pink/3/reed/ab/grin", "n; (s)[n]; t cases: w"),
        ("6/ADD 15/POP/ADD 70/ADD 12/POP/POP", "t cases: (\"ADD\" n | \"POP\")"),
        ("3//ab cd/e//f g h/i j/k//l m", "t; line; t cases: line until blank"),
    ] {
        assert_eq!(layout_of(input), layout, "{input}");
    }
}

#[test]
fn however_a_file_is_saved_it_gives_the_same_format() {
    let plain = generated(ARRAYS, "--cases 20");
    let padded: String =
        plain.lines().map(|line| format!("  {} \t\n", line.replace(' ', "   "))).collect();
    let expected = inferred(&plain);
    for copy in [
        plain.replace('\n', "\r\n").into_bytes(),
        plain.replace('\n', "\r").into_bytes(),
        plain.replace('\n', "\n\n").into_bytes(),
        plain.trim_end().into(),
        format!("\u{feff}{plain}").into_bytes(),
        format!("\n{padded}\n\n\x1a").into_bytes(),
        utf16(&plain),
        gzip(plain.as_bytes()),
    ] {
        assert_eq!(inferred(&copy), expected);
        Desk::new().pipe("infer", &copy).says("found 20 cases").says("validate with --loose");
    }
}

#[test]
fn only_the_format_is_printed_and_all_files_pass_it() {
    let desk = folder_of_graphs();
    let ran = desk.run("infer data -o graph.format");
    ran.exits(0).prints("").says("found 6 cases in 6 files; the limits are only what was seen");
    assert!(desk.read("graph.format").starts_with("n m; (u v w)[m] where "));
    assert!(desk.read("graph.format").contains("1 <= u, v <= n"));
    desk.run("validate graph.format data").exits(0);
    assert_eq!(desk.run("infer data -q").exits(0).silently().stdout, desk.read("graph.format"));
    desk.run("infer data -o data/1.in").exits(2).says("is part of the data");
}

#[test]
fn the_other_reading_is_named_when_two_fit() {
    let ran = Desk::new().pipe("infer", lines("3/10 20/30 45/7 8"));
    ran.exits(0).shows("t cases: a b").says("`n; (x y)[n]` fits too, and gives 1 case");
}

#[test]
fn one_odd_file_is_named_and_does_not_spoil_the_format() {
    let desk = folder_of_graphs();
    let clean = desk.run("infer data").stdout;
    let whole = desk.read("data/3.in");
    let cut_short: String = whole.lines().take(4).map(|line| format!("{line}\n")).collect();
    for (odd, place) in
        [(&*cut_short, "expected `u[4]`"), ("", "7.in:1:1"), ("hello, world\n", "7.in:1:")]
    {
        let ran = desk.put_bytes("data/7.in", odd).run("infer data");
        ran.exits(1).says("1 file does not fit the format of the rest").says(place);
        assert_eq!(ran.stdout, clean);
    }
}

#[test]
fn a_file_that_the_search_passed_over_can_still_shape_the_layout() {
    let desk = Desk::new();
    for file in 0..60 {
        desk.put(
            &format!("data/{file}.in"),
            &format!(
                "{} 0/{}",
                1 + file % 5,
                ["10", "20", "30", "40", "50"][..=file % 5].join(" ")
            ),
        );
    }
    desk.put("data/rare.in", "3 4/10 20 30/40 50 60 70")
        .run("infer data")
        .exits(0)
        .shows("n m; a[n]; b[m]");
}

#[test]
fn a_file_that_is_cut_short_is_refused_with_the_place() {
    let whole = generated(ARRAYS, "--cases 60");
    let cut_short: String = whole.lines().take(100).map(|line| format!("{line}\n")).collect();
    let ran = Desk::new().put_bytes("f", cut_short).run("infer f");
    ran.exits(1)
        .prints("")
        .says("the closest is `t cases: n; a[n]`")
        .says("f:100:3: error: case 50");
}

#[test]
fn damage_that_a_weaker_format_would_hide_is_pointed_at() {
    let whole = generated(ARRAYS, "--cases 60");
    let with_line_111 = |change: fn(&str) -> String| {
        let line =
            |(index, line)| if index == 110 { change(line) + "\n" } else { format!("{line}\n") };
        Desk::new()
            .put_bytes("f", whole.lines().enumerate().map(line).collect::<String>())
            .run("infer f")
    };
    with_line_111(|line| format!("x{line}")).exits(0).says("read as a word because of f:111:1");
    with_line_111(|line| format!("{line} 5"))
        .exits(0)
        .says("`t cases: n; a[n]` would say more")
        .says("line 111 is the first");
}

#[test]
fn what_is_no_judge_data_is_called_so() {
    on("infer", "").exits(1).prints("").says("found an empty file");
    on_bytes("infer", b"1 2\n3\x004\n")
        .exits(1)
        .prints("")
        .says("f:2: expected text, found a zero byte");
    let prose =
        Desk::new().pipe("infer", lines("It was a dark/and stormy night, and/the rain fell"));
    prose.exits(0).prints("cases: line").says("where the cases start is a guess");
}

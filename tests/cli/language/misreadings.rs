//! Formats and inputs that are easy to take for something else.

use super::{refuses, validated};
use crate::support::*;

#[test]
fn a_chain_bounds_its_inner_names_across_an_empty_array() {
    let format = "k n; a[n] where 0 <= n <= 5; 1 <= k <= a <= 100";
    validated(format, "1000 0/").exits(1).says("1:1: error").says("found k = 1000");
    validated(format, "100 0/").exits(0);
    for (rule, good, bad) in [
        ("1 <= a <= k <= 100", "1 0/", "0 0/"),
        ("1 <= k < a <= 100", "100 0/", "101 0/"),
        ("1 <= k < a < 100", "99 0/", "100 0/"),
        ("9 >= k >= a >= n", "0 0/", "-1 0/"),
    ] {
        validated(&format!("k n; a[n] where {rule}"), good).exits(0);
        validated(&format!("k n; a[n] where {rule}"), bad).exits(1);
    }
    validated("n; a[n] where 1 <= a <= n", "0/").exits(0);
}

#[test]
fn a_point_among_integers_is_refused_with_both_readings() {
    for format in [
        "n where n <= 200.000",
        "n; a[n] where 200.000 >= n",
        "t cases: s where sum(len(s)) <= 200.000",
        "n m where n*m < 2*200.000 + 1",
        "a[200.000]",
    ] {
        refuses(format, "`200.000` may mean 200000 or 200");
    }
    for rule in ["0.0 <= x <= 1.0", "0 <= x <= 0.5", "abs(x) <= 1.0", "10^-6 <= x", "in(x, 0.5, 1)"]
    {
        refuses(&format!("x where {rule}"), "`x` may be a decimal or an integer");
    }
    for format in [
        "x where real(x, 3); 0.0 <= x <= 200.000",
        "x where real(x, 0); x <= 1.0",
        "x where x <= 2.5e5; x <= 2.5*10^5; 0.5*x <= x",
    ] {
        validated(format, "1").exits(0);
    }
}

#[test]
fn a_set_in_square_brackets_is_refused_unless_it_is_one_of_brackets() {
    refuses("s where chars(s, \"[01]\")", "write \"01\"");
    refuses("s where chars(s, \"[a-z]{1,10}\")", "write \"a-z\"");
    refuses("s where count(s, \"[.#]\") > 0", "write \".#\"");
    for set in ["[]", "[()]", "[{()}]", "()[]?", "[]01", "[]()?"] {
        validated(&format!("s where chars(s, \"{set}\")"), "[]").exits(0);
    }
}

#[test]
fn a_character_that_does_not_show_is_a_fault_that_names_it() {
    let strays: [(&[u8], &str); 5] = [
        (b"\0", "a NUL, `\\x00`"),
        (b"\x7f", "a DEL, `\\x7f`"),
        (b"\xff", "a byte that is not UTF-8, `\\xff`"),
        (b"\x1b", "a control character, `\\x1b`"),
        ("\u{200b}".as_bytes(), "a zero-width space, `\\u{200b}`"),
    ];
    let desk = Desk::new();
    for format in ["(s)[3]", "(s)[3] where len(s) <= 9", "line[3]"] {
        for (stray, name) in strays {
            let input = [b"firstword\nab", stray, b"c\nlast\n"].concat();
            desk.pipe_args(&["validate", format], &input).exits(1).says("2:3: error").says(name);
            desk.pipe_args(&["validate", format, "--loose"], &input).exits(0);
        }
        validated(format, "é語/~!/😀").exits(0);
    }
    validated("line;", "a\tb").exits(0);
    validated("s where chars(s, \"ab\u{200b}\")", "a\u{200b}b").exits(0);
}

#[test]
fn a_text_whose_length_is_zero_is_left_out() {
    let format = "n; s where 0 <= n <= 5; len(s) == n";
    validated(format, "0/").exits(0);
    validated(format, "0/a").exits(1);
    validated(format, "1/").exits(1);
    let cases = "t cases: n; s; k z x where 0 <= n, k, x <= 5; len(s) == n; len(z) == k";
    let input = "3/0//0 4/2/ab/0 1/0//1 z 2";
    validated(cases, input).exits(0).shows("3 cases");
    let desk = Desk::new();
    desk.pipe_args(&["extract", cases], "3 0 0 4 2 ab 0 1 0 1 z 2").exits(0).prints(input);
    desk.run_args(&["gen", format, "--set", "n=0"]).exits(0).prints("0/");
    validated("s where 0 <= len(s) <= 5", "/").exits(1).says("is a `line`");
}

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::*;
use crate::format::check::{Mode, first_fault};

/// Formats whose rules must all be met, at every size.
const GALLERY: [&str; 53] = [
    "t cases: n k; a[n] where 1 <= t <= 1e4; 1 <= k <= n <= 2e3; -1e9 <= a <= 1e9; sum(n) <= 2e3",
    "t cases: n m; (u v w)[m] where 2 <= n <= 2e5; 1 <= m <= 300; 1 <= u, v <= n; u != v; 1 <= w <= 1e9",
    "t cases: a b where 1 <= a <= b <= 1e18",
    "t cases: r c; (row)[r] where 1 <= r, c <= 70; len(row) == c; chars(row, \".#\")",
    "n m; a[n][m] where 0 <= n, m <= 1e3; n*m <= 500; 0 <= a <= 2^64",
    "cases until 0 0: n m where 0 <= n, m <= 1",
    "cases: n where 1 <= n <= 1e9; n % 1000 == 7",
    "t cases: n where n == 1e5 or 1 <= n <= 100; t == 100",
    "n; p[n-1] where 1 <= n <= 500; 1 <= p <= index(p)",
    "n m; a[n]; b[m] where 1 <= n, m <= 300; 1 <= a, b <= 100; sum(a) == sum(b)",
    "t cases: n; s where 1 <= n <= 200; len(s) == 2n; chars(s, \"WB\"); count(s, \"W\") == n",
    "t cases: n; a[n]; b[n] where 1 <= n <= 200; 1 <= a < b <= 5",
    "t cases: n where digits(n) <= 300; n >= 2",
    "t cases: l r where digits(l) <= 60; digits(r) <= 60; l <= r",
    "t cases: x y where real(x, 3); real(y, 1); -10 <= x < y <= 10.5",
    "t cases: n; p[n] where 1 <= n <= 300; permutation(p)",
    "t cases: n; p[n] where 2 <= n <= 300; permutation(p, 0); p + 1 != index(p)",
    "t cases: n; a[n] where 1 <= n <= 300; 1 <= a <= 5; distinct(a)",
    "t cases: n m; a[n] where 1 <= n, m <= 300; 1 <= a <= m; distinct(a); sorted(a)",
    "t cases: n; (x y)[n] where 1 <= n <= 300; 0 <= x, y <= 9; distinct(x, y)",
    "t cases: n; a[n] where 1 <= n <= 300; 0 <= a <= 1e9; sorted(a); a % 2 == 0",
    "t cases: n s; a[n] where 1 <= n <= 100; 1 <= a <= 1000; sorted(a); sum(a) == s",
    "t cases: n; a[n] where 1 <= n <= 300; 1 <= a <= 1e4; distinct(a); sum(a) <= 1e4",
    "t cases: n; (u v)[n-1] where 1 <= n <= 300; tree(n, u, v)",
    "t cases: n; (u v w)[n-1] where 1 <= n <= 300; 1 <= u < v <= n; tree(n, u, v); 0 <= w <= 9",
    "t cases: n; p[n-1] where 1 <= n <= 100; tree(n, p, index(p) + 1)",
    "t cases: n m; (u v)[m] where 1 <= n <= 40; 0 <= m <= 500; connected(n, u, v); simple(n, u, v)",
    "t cases: n m; (u v)[m] where 1 <= n <= 1e9; 100 <= m <= 300; simple(n, u, v)",
    "t cases: m n; (u v)[m] where 1 <= n <= 100; 0 <= m <= 200; connected(n, u, v); u != v",
    "n q; (1 i x | 2 l r)[q] where 1 <= n, q <= 200; 1 <= i <= n; 1 <= l <= r <= n; abs(x) <= 1e9",
    "q; (\"ADD\" x | \"POP\" | \"MOVE\" x y)[q] where 0 <= q <= 100; 1 <= x <= y <= 5",
    "t cases: n where 1 <= n <= 1e6; count(n > 10) <= 2",
    "t cases: n; (k x[k])[n] where 1 <= n <= 50; 0 <= k <= n; 1 <= x <= n; distinct(x); sum(sum(k)) <= 500",
    "d; (word)[d]; t cases: s where 1 <= d <= 100; 1 <= len(word) <= 3; distinct(word); sorted(word); len(s) <= 9",
    "t p; t cases: caseno a where 2 <= p <= 100; 0 <= a < p",
    "t; w[t]; t cases: n where 1 <= t <= 50; 1 <= n <= w <= 100",
    "cases until END: line; line until blank where len(line) <= 5; chars(line, \"END \")",
    "cases: x until 0; (u v) until -1 -1 where -1 <= x, u, v <= 1",
    "t cases: day n where in(day, \"MON\", \"TUE\"); in(n, 1, 50, 1e9)",
    "t cases: n; a[n]; k where 1 <= n <= 100; 1 <= a <= k <= 1000",
    "t cases: n; a[2^n] where 0 <= n <= 8; 0 <= a < 2^n",
    "t cases: s u where 1 <= len(s) <= 3; len(u) == len(s); chars(s, \"ab\"); chars(u, \"ab\"); s != u",
    "t cases: x where 1 <= x <= 12; 1 <= t <= 1e3; distinct(x)",
    "t cases: r c; (row)[r] where 2 <= r, c <= 20; len(row) == c; chars(row, \".#ST\"); sum(count(row, \"S\")) == 1; sum(count(row, \"T\")) == 1",
    "t cases: s where 1 <= len(s) <= 1e3; sum(len(s)) <= 1e3; chars(s, \"а-я\")",
    "t cases: n k where 1 <= k <= n <= 1e9; n % k == 0",
    "t cases: x y r where abs(x) <= 1e4; abs(y) <= 1e4; 1 <= r <= 100; x*x + y*y <= r^2",
    "t cases: a b c where 1 <= a, b, c <= 1e9; a + b + c == 1e9",
    "t cases: n m where 1 <= n, m <= 1e6; sum(n*m) <= 1e6",
    "t cases: n; a[n] where 1 <= n <= 100; -5 <= a <= 5; a != 0; sum(a) % 2 == 0",
    "t cases: n; (a[n])[n] where 1 <= n <= 12; permutation(a)",
    "t cases: n; (l r)[n] where 1 <= n <= 100; 1 <= l < r <= 20; distinct(l, r); sorted(l, r)",
    "t cases: n; a[n] where 1 <= n <= 300; 1 <= a <= 1e9; sorted(-a); distinct(a)",
];

fn setup(threads: usize) -> Setup<'static> {
    Setup { threads, block_bytes: 1 << 16, progress: Default::default(), probe: None }
}

fn attempt(format: &str, request: &Request, threads: usize) -> Result<String, Error> {
    let format = Format::parse(format).unwrap_or_else(|error| panic!("{format}: {error}"));
    let mut text = Vec::new();
    let outcome = generate(&format, request, &mut text, &setup(threads));
    let fault = first_fault(format.model(), &text, Mode::Strict);
    let text = String::from_utf8(text).unwrap();
    match outcome {
        Ok(_) => assert!(fault.is_none(), "{format}\n{request:?}\n{fault:?}\n{text:.500}"),
        Err(_) => assert_eq!(text, "", "{format}"),
    }
    outcome.map(|_| text)
}

fn valid(format: &str, request: &Request) -> String {
    attempt(format, request, 1).unwrap_or_else(|error| panic!("{format}\n{request:?}\n{error}"))
}

fn narrowed(narrowings: &[&str]) -> Request {
    let narrowings = narrowings.iter().map(|text| text.parse().unwrap()).collect();
    Request { narrowings, ..Request::default() }
}

fn with_amount(amount: Amount) -> Request {
    Request { amount: Some(amount), ..Request::default() }
}

fn numbers(line: &str) -> Vec<i128> {
    line.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

#[test]
fn every_kind_of_rule_is_met_at_every_scale() {
    for format in GALLERY {
        for (seed, scale) in (0..).zip([None, None, None, Some(0), Some(1), Some(4), Some(30)]) {
            valid(format, &Request { seed, scale, ..Request::default() });
        }
    }
}

#[test]
fn every_input_of_a_suite_is_valid_and_has_its_own_name() {
    for format in GALLERY {
        let inputs = narrowed_suite(&Format::parse(format).unwrap(), 1, &[]).unwrap();
        let names: BTreeSet<&String> = inputs.iter().map(|(name, _)| name).collect();
        assert_eq!(names.len(), inputs.len(), "{format}");
        for (name, request) in &inputs {
            let amount =
                if name == "small" { Some(Amount::AboutCases(30)) } else { request.amount };
            valid(format, &Request { amount, ..request.clone() });
        }
    }
}

#[test]
fn a_suite_takes_each_count_to_its_largest() {
    let format = "t cases: n m; a[n]; b[m] where 1 <= t <= 100; 1 <= n, m <= 900; n + m <= 1000; -7 <= a, b <= 7";
    let inputs = narrowed_suite(&Format::parse(format).unwrap(), 1, &[]).unwrap();
    let lines = |wanted: &str| -> Vec<Vec<i128>> {
        let (_, request) = inputs.iter().find(|(name, _)| name == wanted).unwrap();
        valid(format, request).lines().map(numbers).collect()
    };
    assert_eq!(lines("smallest"), [vec![1], vec![1, 1], vec![-7], vec![-7]]);
    assert_eq!(lines("max-n-high"), [vec![1], vec![900, 100], vec![7; 900], vec![7; 100]]);
    assert_eq!(lines("max-m-low")[1], [100, 900]);
    assert_eq!(lines("most-cases")[0], [100]);
}

#[test]
fn a_suite_has_a_path_and_a_star() {
    let format = "n; (u v)[n-1] where 2 <= n <= 50; tree(n, u, v)";
    let inputs = narrowed_suite(&Format::parse(format).unwrap(), 1, &[]).unwrap();
    for (wanted, degree) in [("max-n-path", 2), ("max-n-star", 49)] {
        let (_, request) = inputs.iter().find(|(name, _)| name == wanted).unwrap();
        let ends = numbers(&valid(format, request)).split_off(1);
        let degrees = (1..=50).map(|vertex| ends.iter().filter(|&&end| end == vertex).count());
        assert_eq!(degrees.max(), Some(degree), "{wanted}");
    }
}

#[test]
fn ends_of_ranges_and_small_values_are_common() {
    let text = valid("t cases: a where -1e9 <= a <= 1e9", &with_amount(Amount::Cases(1000)));
    let values = numbers(&text);
    for wanted in [-1_000_000_000, 0, 1_000_000_000] {
        assert!(values.iter().filter(|&&value| value == wanted).count() > 20, "{wanted}");
    }
    assert!(values.iter().collect::<BTreeSet<_>>().len() > 300);
}

#[test]
fn cases_share_a_sum() {
    let format = "t cases: n where 1 <= n <= 1e5; sum(n) <= 1e5";
    let values = numbers(&valid(format, &with_amount(Amount::Cases(100))));
    assert!(values[51..].iter().sum::<i128>() > 10_000, "{values:?}");
}

#[test]
fn narrowings_hold_for_counts_values_decimals_and_lengths() {
    let format = "n; a[n]; x s where real(x, 2); chars(s, \"z\")";
    let request = narrowed(&["n=3", "a=-2e3", "x=0.5", "s=4"]);
    assert_eq!(valid(format, &request), "3\n-2000 -2000 -2000\n0.50 zzzz\n");
    let text = valid(GALLERY[0], &narrowed(&["n=2000", "a=1..3"]));
    assert_eq!(text.lines().count(), 3);
    assert!(numbers(text.lines().last().unwrap()).iter().all(|value| (1..=3).contains(value)));
}

#[test]
fn what_cannot_be_made_gets_a_clear_error() {
    let plain = Request::default;
    for (format, request, expected) in [
        ("n; a[n] where 1 <= n <= 5", plain(), "`a` has no range"),
        ("n where n >= 1", plain(), "`n` has no range"),
        ("line", plain(), "1 <= len(line) <= 100"),
        ("t cases: n where 5 <= n <= 3", plain(), "leave `n` no value"),
        ("a b where 1 <= a, b <= 1e18; a < b; b < a", plain(), "cannot be met"),
        ("n; a[n] where 6 <= n <= 9; 1 <= a <= 5; distinct(a)", plain(), "cannot be met"),
        ("n; (u v)[n] where 1 <= n <= 1e5; tree(n, u, v)", plain(), "cannot be met"),
        ("a b where 1 <= a, b <= 9; a*a == 2*b*b", plain(), "cannot be met"),
        ("cases until 0: n where n == 0", plain(), "the end of the input"),
        ("n; a[n] where n == 1e15; a == 1", plain(), "too large"),
        ("n where 1 <= n <= 5", narrowed(&["n=9"]), "--set n=9: the rules allow 1 to 5"),
        ("n where 1 <= n <= 5", narrowed(&["m=1"]), "the format has no `m`"),
        ("n where 1 <= n <= 5", narrowed(&["n=1.5"]), "whole numbers"),
        (GALLERY[0], with_amount(Amount::Cases(5000)), "they allow 1 to 2000"),
        (GALLERY[0], with_amount(Amount::Bytes(1 << 20)), "allow only about"),
    ] {
        let Err(Error::Usage(message)) = attempt(format, &request, 1) else { panic!("{format}") };
        assert!(message.contains(expected), "{format}: {message}");
    }
}

#[test]
fn bytes_are_reached_with_little_to_spare_on_any_number_of_threads() {
    let others = [
        "cases until 0 0: a b where 1 <= a, b <= 1e9",
        "t cases: n; a[n] where 1 <= n <= 100; 1 <= a <= 1e9; sum(n) <= 1e6",
        "n; a[n] where 1 <= n <= 1e6; 1 <= a <= 1e9",
    ];
    for format in GALLERY[1..4].iter().chain(&others) {
        let request = with_amount(Amount::Bytes(400_000));
        let text = valid(format, &request);
        assert!((400_000..430_000).contains(&text.len()), "{format}: {}", text.len());
        assert!(attempt(format, &request, 3).unwrap() == text, "{format}");
    }
}

#[test]
fn a_falling_array_has_many_values() {
    let format = "a[1000] where 1 <= a <= 1e9; sorted(-a)";
    let inputs = narrowed_suite(&Format::parse(format).unwrap(), 1, &[]).unwrap();
    let (_, request) = inputs.iter().find(|(name, _)| name == "values-random").unwrap();
    assert!(numbers(&valid(format, request)).iter().collect::<BTreeSet<_>>().len() > 990);
}

#[test]
fn a_scale_holds_down_counts_and_vertices_but_not_values() {
    let request = Request { scale: Some(2), ..with_amount(Amount::Cases(200)) };
    let lines: Vec<Vec<i128>> = valid(GALLERY[1], &request).lines().map(numbers).collect();
    assert!(lines.iter().filter(|line| line.len() == 2).all(|line| line[0] <= 4 && line[1] <= 3));
    assert!(lines.iter().any(|line| line.get(2) == Some(&1_000_000_000)));
}

#[test]
fn an_estimated_size_is_a_little_too_large() {
    let format = Format::parse(GALLERY[2]).unwrap();
    let setup = setup(2);
    generate(&format, &with_amount(Amount::Bytes(64 << 20)), &mut std::io::sink(), &setup).unwrap();
    let bytes = setup.progress.bytes.load(std::sync::atomic::Ordering::Relaxed);
    assert!((64 << 20..66 << 20).contains(&bytes), "{bytes}");
}

/// A seed's bytes are promised for good. A change that alters one of these breaks that promise.
#[test]
fn the_bytes_of_a_seed_never_change() {
    let mut hasher = Sha256::new();
    let mut digest_of = |inputs: Vec<String>| {
        inputs.iter().for_each(|input| hasher.update(input));
        hasher.finalize_reset()[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let seeded = Request { seed: 7, ..Request::default() };
    let by_bytes = with_amount(Amount::Bytes(300_000));
    let suite = narrowed_suite(&Format::parse(GALLERY[26]).unwrap(), 1, &[]).unwrap();
    let digests = [
        digest_of(GALLERY.iter().map(|format| valid(format, &seeded)).collect()),
        digest_of(GALLERY[1..4].iter().map(|format| valid(format, &by_bytes)).collect()),
        digest_of(suite.iter().map(|(_, request)| valid(GALLERY[26], request)).collect()),
    ];
    assert_eq!(digests, ["bdfe2d197775bab0", "714756aea4c37aa2", "fccf7088110a3c4c"]);
}

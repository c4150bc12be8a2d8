use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::*;

#[test]
fn every_kind_of_rule_is_met_at_every_scale() {
    for &format in GALLERY {
        for (seed, scale) in (0..).zip([None, None, None, Some(0), Some(1), Some(4), Some(30)]) {
            valid(format, &Request { seed, scale, ..Request::default() });
        }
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
        ("a b c where 1e5 <= a, b, c <= 1e9; a*a + b*b == c*c", plain(), "cannot be met"),
        ("n m; (u v)[m] where n == 1; m == 1e5; dag(n, u, v)", plain(), "cannot be met"),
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
fn a_scale_holds_down_counts_and_vertices_but_not_values() {
    let request = Request { scale: Some(2), ..with_amount(Amount::Cases(200)) };
    let lines: Vec<Vec<i128>> = valid(GALLERY[1], &request).lines().map(numbers).collect();
    assert!(lines.iter().filter(|line| line.len() == 2).all(|line| line[0] <= 4 && line[1] <= 3));
    assert!(lines.iter().any(|line| line.get(2) == Some(&1_000_000_000)));
}

#[test]
fn a_list_with_an_ending_stays_short_under_distinct() {
    for rule in ["1 <= x <= 1e9", "len(x) == 5"] {
        let text = valid(&format!("x until 0 where {rule}; distinct(x)"), &Request::default());
        assert!(text.split_whitespace().count() <= 21, "{rule}");
    }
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
    let suite = outline_of(GALLERY[26]).recipes(60);
    let digests = [
        digest_of(GALLERY.iter().map(|format| valid(format, &seeded)).collect()),
        digest_of(GALLERY[1..4].iter().map(|format| valid(format, &by_bytes)).collect()),
        digest_of(suite.iter().map(|recipe| valid(GALLERY[26], &recipe.request)).collect()),
    ];
    assert_eq!(digests, ["4ca62d547f2e214b", "3be33f24d83a442b", "d1e7ca5a425b4003"]);
}

#[test]
fn a_very_long_repeat_is_the_same_on_any_number_of_threads() {
    for format in [
        "k a[600000] b[2]; c where 0 <= k, b, c <= 9; 0 <= a <= k",
        "k; a[700][801]; c where 0 <= k, a, c <= 9",
        "k; (1 x | 2)[600000]; (s)[2] where 0 <= k, x <= 9; len(s) == 1; distinct(s)",
    ] {
        let text = valid(format, &Request::default());
        assert!(text == attempt(format, &Request::default(), 3).unwrap(), "{format}");
    }
}

#[test]
fn an_estimated_size_is_a_little_too_large() {
    for format in [
        GALLERY[2],
        "t cases: n; a[n] where 1 <= n <= 5e4; 1 <= a <= 1e18",
        "cases until 0: s where len(s) <= 999; chars(s, \"01\")",
    ] {
        let setup = setup(2);
        let request = with_amount(Amount::Bytes(64 << 20));
        generate(&Format::parse(format).unwrap(), &request, &mut std::io::sink(), &setup).unwrap();
        let bytes = setup.progress.bytes.load(std::sync::atomic::Ordering::Relaxed);
        assert!((64 << 20..66 << 20).contains(&bytes), "{format}: {bytes}");
    }
}

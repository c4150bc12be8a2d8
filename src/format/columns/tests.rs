//! The column checker alone against the oracle, on random formats.

use super::{BlockWalker, ColumnReader, Coverage};
use crate::Format;
use crate::base::Random;
use crate::format::oracle::damage::{damage, loosened};
use crate::format::oracle::formats::format_of_runs;
use crate::format::oracle::samples::{
    for_each_sample, long, long_runs, report, sample_of, small, without_some_rule,
};
use crate::format::oracle::{self, Demands};
use crate::simd::Kernel;
use crate::simd::text::Separators;

/// The number of cases, if the text is accepted when it is cut into blocks at random.
fn accepted_cases(
    format: &Format,
    text: &[u8],
    is_strict: bool,
    kernel: Kernel,
    random: &mut Random,
) -> Option<u64> {
    let separators = if is_strict { Separators::Strict } else { Separators::Any };
    let mut reader = ColumnReader::new(format.model(), separators, kernel, Coverage::WholeInput)?;
    let longest = text.len() / 200 + (1 << random.below(13));
    let mut rest = text;
    while !rest.is_empty() {
        let block;
        (block, rest) = rest.split_at(rest.len().min(1 + random.below(longest)));
        reader.read(block.to_vec().into()).ok()?;
    }
    reader.check(BlockWalker::finish).ok().map(|()| reader.walker.tapes.cases())
}

fn assert_sound(format: &Format, text: &[u8], random: &mut Random) {
    for (is_strict, demands) in [(true, Demands::RulesAndLayout), (false, Demands::Rules)] {
        let outcomes: Vec<_> = Kernel::to_test()
            .into_iter()
            .map(|kernel| accepted_cases(format, text, is_strict, kernel, random))
            .collect();
        if let Some(&cases) = outcomes.iter().flatten().next() {
            let expected =
                oracle::read(format.model(), text, demands).map(|cases| cases.len() as u64);
            assert_eq!(expected, Ok(cases), "strict: {is_strict}\n{}", report(format, text));
        }
    }
}

fn assert_sound_after_damage(format: &Format, valid: &[u8], random: &mut Random) {
    assert_sound(format, valid, random);
    for _ in 0..8 {
        let mut text = valid.to_vec();
        if random.below(4) == 0 {
            text = loosened(&text, random.coin(), random);
        }
        damage(&mut text, random);
        assert_sound(format, &text, random);
    }
}

#[test]
fn it_never_accepts_a_damaged_input_that_the_oracle_refuses() {
    for_each_sample(10_000..11_500, small, assert_sound_after_damage);
}

#[test]
fn it_never_accepts_a_long_one_that_the_oracle_refuses() {
    for_each_sample(12_000..12_100, long, assert_sound_after_damage);
    for_each_sample(13_000..13_200, long_runs, assert_sound_after_damage);
}

#[test]
fn it_never_accepts_an_input_that_was_made_without_one_of_the_rules() {
    let test = |format: &Format, _: &[u8], random: &mut Random| {
        for scale in [4, 4, 12] {
            if let Some((_, text)) = without_some_rule(format, scale, random) {
                assert_sound(format, &text, random);
            }
        }
    };
    for_each_sample(14_000..14_500, small, test);
    for_each_sample(15_000..15_500, |random| (format_of_runs(12, random), 1), test);
}

#[test]
fn passes_that_are_walked_together_keep_their_order_and_their_ending() {
    for (description, valid, invalid) in [
        (
            "((1 x | 2) y)[6] where x != y",
            "2 0\n1 0 1\n2 0\n1 1 2\n2 0\n2 0\n",
            "2 0\n1 1 1\n2 0\n1 1 2\n2 0\n2 0\n",
        ),
        ("(k x[k]) until 0.0", "1 5\n1 5\n1 5\n1 5\n0.0\n", "1 5\n0\n1 5\n1 5\n0.0\n"),
    ] {
        let format = Format::parse(description).unwrap();
        for seed in 0..50 {
            let random = &mut Random::new(seed, 0);
            assert_eq!(
                accepted_cases(&format, valid.as_bytes(), true, Kernel::Portable, random),
                Some(1)
            );
            assert_eq!(
                accepted_cases(&format, invalid.as_bytes(), true, Kernel::Portable, random),
                None
            );
        }
    }
}

/// A doubt about one of these would give the right result, but several times more slowly.
const EVERYDAY_FORMATS: [&str; 16] = [
    "t cases: n k; a[n]; b[n] where 0 <= k <= n <= 40; -1e18 <= a <= b <= 1e18; sum(n) <= 9999",
    "cases: x y z where 0 <= x, y <= 1e9; 1 <= z <= x + y + 1; x*y % 7 != 3",
    "t cases: caseno n; s where 0 <= n <= 200; len(s) == n; chars(s, \"01\"); count(s, \"1\") <= 150",
    "t cases: n; p[n]; a[n] where 1 <= n <= 99; permutation(p); 0 <= a <= 1e9; distinct(a); sorted(a)",
    "cases until 0: n; (u v)[n-1] where 2 <= n <= 99; tree(n, u, v)",
    "n m; (u v w)[m] where 9 <= n <= 99; n <= m <= 2n; 0 <= w < 2^64; simple(n, u, v); connected(n, u, v)",
    "t cases: n; (u v)[n] where 3 <= n <= 99; dag(n, u, v)",
    "t cases: n q; (1 i x | 2 l r)[q] where 1 <= n, q <= 99; 1 <= x <= 1e9; 1 <= i <= n; 1 <= l <= r <= n",
    "t cases: q; (\"push_front\" x | \"pop\")[q] where 1 <= q <= 99; 1 <= x <= 9; prefix(count(\"push_front\") >= count(\"pop\"))",
    "t cases: n; (x y)[n] where 1 <= n <= 99; real(x, 4); real(y, 12); -1e3 <= x <= y <= 1e3",
    "t cases: n; (s a)[n] where 1 <= n <= 99; 3 <= len(s) <= 9; chars(s, \"a-zé\"); distinct(s); 1 <= a <= index(a)",
    "p; t; t cases: n; (k x[k])[n] where 2 <= p <= 99; prime(p); 1 <= n <= 50; 0 <= k <= 8; 0 <= x < p",
    "t cases: r c; a[r][c] where 1 <= r, c <= 20; 0 <= a <= 9; a[1][1] == 0",
    "t cases: n; a[n]; k where 1 <= n <= 30; 0 <= a[i] <= a[i+1] <= 99; 0 <= k <= 99; a <= k + 90",
    "t cases: s where len(s) <= 40; chars(s, \"()\"); prefix(count(s, \"(\") >= count(s, \")\"))",
    "t cases: h; x until -1 where digits(h) <= 99; 0 <= x <= 9",
];

#[test]
fn it_accepts_everyday_formats_by_itself() {
    for (seed, description) in (0..).zip(EVERYDAY_FORMATS) {
        let random = &mut Random::new(seed, 0);
        let (format, text) = sample_of(description, 40, seed);
        let with_crlf = String::from_utf8_lossy(&text).replace('\n', "\r\n");
        for kernel in Kernel::to_test() {
            assert!(accepted_cases(&format, &text, true, kernel, random).is_some(), "{format}");
            assert!(
                accepted_cases(&format, with_crlf.as_bytes(), false, kernel, random).is_some(),
                "{format}"
            );
        }
        for _ in 0..10 {
            assert_sound_after_damage(&format, &text, random);
        }
    }
}

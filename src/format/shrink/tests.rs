use std::collections::HashSet;

use super::*;
use crate::base::Random;

const ARRAY: &str =
    "t cases: n; a[n] where 1 <= t <= 1e4; 1 <= n <= 2e5; -1e9 <= a <= 1e9; sum(n) <= 2e5";
const LARGE: usize = 100_000;
/// At 2 ms each, these take under 5 s.
const MOST_CANDIDATES: usize = 2000;

/// Shrinks while `fails`, checking every candidate, and gives the result.
fn shrunk(format: &str, input: &str, fails: impl Fn(&str) -> bool) -> String {
    let format = Format::parse(format).unwrap();
    assert!(fails(input), "{input:.200} does not show the bug");
    let mut shrinker = Shrinker::new(&format, input.as_bytes()).unwrap();
    let mut best = input.to_owned();
    let mut seen = HashSet::new();
    while let Some(candidate) = shrinker.next_candidate() {
        let text = String::from_utf8(candidate.text().to_vec()).unwrap();
        assert!(first_fault(format.model(), text.as_bytes(), Mode::Strict).is_none(), "{text}");
        assert!(seen.insert(text.clone()), "{text} came twice");
        assert!(seen.len() <= MOST_CANDIDATES, "still at {best:.200}");
        if fails(&text) {
            best = text;
            shrinker.accept(candidate);
        }
    }
    best
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_ascii_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// Every other line, from the third: the arrays of `t cases: n; a[n]`.
fn arrays(text: &str) -> Vec<Vec<i64>> {
    text.lines().skip(2).step_by(2).map(numbers).collect()
}

fn line(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

fn input_of(arrays: &[Vec<i64>]) -> String {
    let cases = arrays.iter().map(|array| format!("{}\n{}", array.len(), line(array)));
    format!("{}\n{}", arrays.len(), cases.collect::<String>())
}

fn random_array(low: i64, high: i64) -> Vec<i64> {
    let mut random = Random::new(low as u64, high as u64);
    (0..LARGE).map(|_| low + random.below((high - low + 1) as usize) as i64).collect()
}

fn shuffled_labels(count: usize) -> Vec<i64> {
    let mut labels: Vec<i64> = (1..=count as i64).collect();
    Random::new(3, 0).shuffle(&mut labels);
    labels
}

fn shrunk_array(array: Vec<i64>, fails: impl Fn(&[i64]) -> bool) -> Vec<i64> {
    let text = shrunk(ARRAY, &input_of(&[array]), |text| fails(&arrays(text)[0]));
    arrays(&text).remove(0)
}

#[test]
fn all_values_negative() {
    let array = random_array(-1_000_000_000, -1);
    assert_eq!(shrunk_array(array, |array| array.iter().all(|&value| value < 0)), [-1]);
}

#[test]
fn an_overflow_of_32_bits() {
    let overflows = |array: &[i64]| i32::try_from(array.iter().sum::<i64>()).is_err();
    for array in [random_array(-1_000_000_000, 1_000_000_000), random_array(0, 100_000)] {
        assert_eq!(shrunk_array(array, overflows).len(), 3);
    }
}

#[test]
fn a_crash_from_33_values() {
    assert_eq!(shrunk_array(random_array(-999, 999), |array| array.len() >= 33), [0; 33]);
}

#[test]
fn two_equal_neighbours() {
    let mut array = random_array(-1_000_000_000, 1_000_000_000);
    array[50_000] = array[49_999];
    let has_them = |array: &[i64]| array.windows(2).any(|pair| pair[0] == pair[1]);
    assert_eq!(shrunk_array(array, has_them), [0, 0]);
}

#[test]
fn state_left_from_an_earlier_case() {
    let input = input_of(&[
        vec![1, 2],
        random_array(-999, 999),
        vec![999],
        random_array(-999, 9)[9..].to_vec(),
    ]);
    let falls = |text: &str| {
        arrays(text).windows(2).any(|pair| pair[0].iter().max() > pair[1].iter().max())
    };
    assert_eq!(numbers(&shrunk(ARRAY, &input, falls)).len(), 5);
}

#[test]
fn a_cycle_of_five() {
    let labels = shuffled_labels(LARGE);
    let mut permutation = vec![0; LARGE];
    for cycle in [&labels[..5], &labels[5..]] {
        for (index, &label) in cycle.iter().enumerate() {
            permutation[label as usize - 1] = cycle[(index + 1) % cycle.len()];
        }
    }
    let has_one = |text: &str| {
        let next = &arrays(text)[0];
        let after = |start: i64, steps| (0..steps).fold(start, |at, _| next[at as usize - 1]);
        next.iter().any(|&start| after(start, 1) != start && after(start, 5) == start)
    };
    let format = "t cases: n; p[n] where 1 <= n <= 2e5; permutation(p)";
    assert_eq!(arrays(&shrunk(format, &input_of(&[permutation]), has_one))[0].len(), 5);
}

fn has_degree_four(ends: &[i64]) -> bool {
    let mut ends = ends.to_vec();
    ends.sort_unstable();
    ends.chunk_by(i64::eq).any(|same| same.len() == 4)
}

#[test]
fn a_vertex_of_degree_four() {
    let labels = shuffled_labels(LARGE);
    let parent = |child: usize| if child == LARGE - 1 { 6130 } else { (child - 1) / 2 };
    let edges: String =
        (1..LARGE).map(|child| line(&[labels[child], labels[parent(child)]])).collect();
    let format = "n; (u v)[n-1] where 2 <= n <= 2e5; 1 <= u, v <= n; tree(n, u, v)";
    let text =
        shrunk(format, &format!("{LARGE}\n{edges}"), |text| has_degree_four(&numbers(text)[1..]));
    assert_eq!(numbers(&text)[0], 5);
}

#[test]
fn a_tree_given_by_parents_stays_one() {
    let mut random = Random::new(1, 0);
    let parents: Vec<i64> = (1..3000).map(|child| 1 + random.below(child) as i64).collect();
    let format = "n; p[n-1] where 1 <= n <= 2e5; 1 <= p <= index(p)";
    let text = shrunk(format, &format!("3000\n{}", line(&parents)), |text| {
        has_degree_four(&numbers(text)[1..])
    });
    assert_eq!(text, "5\n1 1 1 1\n");
}

#[test]
fn a_connected_simple_graph_stays_one() {
    let labels = shuffled_labels(300);
    let edges: String = (0..600)
        .map(|edge| line(&[labels[edge / 2], labels[(edge / 2 + 1 + edge % 2) % 300]]))
        .collect();
    let format = "n m; (u v)[m] where 1 <= n, m <= 1000; connected(n, u, v); simple(n, u, v)";
    let text =
        shrunk(format, &format!("300 600\n{edges}"), |text| numbers(text)[1] >= numbers(text)[0]);
    assert_eq!(numbers(&text)[..2], [3, 3]);
}

#[test]
fn a_substring() {
    let mut letters: Vec<u8> =
        random_array(b'b'.into(), b'z'.into()).iter().map(|&byte| byte as u8).collect();
    letters[61_300..61_303].copy_from_slice(b"aab");
    let letters = String::from_utf8(letters).unwrap();
    let tied = "n; s where 1 <= n <= 2e5; len(s) == n; chars(s, \"a-z\")";
    assert_eq!(
        shrunk(tied, &format!("{LARGE}\n{letters}\n"), |text| text.contains("aab")),
        "3\naab\n"
    );
    assert_eq!(shrunk("s", &format!("{letters}\n"), |text| text.contains("aab")), "aab\n");
}

#[test]
fn an_update_followed_by_a_query() {
    let count = LARGE / 2;
    let mut random = Random::new(5, 0);
    let mut input = format!("{count} {count}\n{}", line(&random_array(0, 1_000_000_000)[..count]));
    for _ in 0..count {
        let at = 1 + random.below(count);
        let kind = 1 + random.below(2);
        input += &line(&[kind as i64, at as i64, (at + random.below(count + 1 - at)) as i64]);
    }
    let reads_an_update = |text: &str| {
        let values = numbers(text.lines().nth(1).unwrap());
        let mut updated = std::collections::BTreeSet::new();
        for query in text.lines().skip(2).map(numbers) {
            match query[..] {
                [1, at, _] if values[at as usize - 1] != 0 => {
                    updated.insert(at);
                }
                [2, left, right] if updated.range(left..=right).next().is_some() => return true,
                _ => {}
            }
        }
        false
    };
    let format = "n q; a[n]; (1 i x | 2 l r)[q] where 1 <= n, q <= 1e5; 0 <= a, x <= 1e9; 1 <= i <= n; 1 <= l <= r <= n";
    assert_eq!(shrunk(format, &input, reads_an_update), "1 2\n1\n1 1 0\n2 1 1\n");
}

#[test]
fn counts_and_what_follows_from_them_are_mended() {
    for (format, input, needle, expected) in [
        ("n; a[n]; b[n] where 0 <= a <= b <= 99", "3\n1 5 2\n3 77 4\n", "77", "1\n0\n77\n"),
        ("n; a[2*n] where n >= 1; a >= 0", "3\n1 2 3 77 5 6\n", "77", "1\n0 77\n"),
        ("r c; a[r][c] where a >= 0", "2 3\n1 2 3\n4 77 6\n", "77", "1 1\n77\n"),
        ("n; a[n][n] where a >= 0", "3\n1 2 3\n4 5 6\n77 8 9\n", "77", "1\n77\n"),
        (
            "r c; (row)[r] where len(row) == c; chars(row, \".x\")",
            "2 3\n...\n.x.\n",
            "x",
            "1 1\nx\n",
        ),
        ("n s; a[n] where a >= 1; sum(a) == s", "3 86\n77 4 5\n", "\n77", "1 77\n77\n"),
        ("t cases: caseno a where a >= 0", "3\n1 5\n2 6\n3 77\n", "77", "1\n1 77\n"),
        ("cases until 0 0: a b where 0 <= a, b <= 99", "5 6\n7 8\n0 0\n", "", "0 1\n0 0\n"),
        ("x until 0 where x >= 0", "4 77 5 0\n", "77", "77 0\n"),
        (
            "q; (\"A\" x y | \"B\" x)[q] where q >= 1; x >= 0; y >= 0",
            "2\nB 1\nA 77 3\n",
            "77",
            "1\nB 77\n",
        ),
        ("x d where real(x, 2); x >= 0.5; in(d, \"MO\", \"TUE\")", "7.25 TUE\n", "", "0.5 MO\n"),
        (
            "n where digits(n) <= 99",
            "1234567890123456789012345677890123456789012345\n",
            "77",
            "77\n",
        ),
    ] {
        assert_eq!(shrunk(format, input, |text| text.contains(needle)), expected, "{format}");
    }
}

#[test]
fn rules_on_the_count_of_cases_hold_too() {
    let format = Format::parse("t cases: a where t == 2; 1 <= a <= 9").unwrap();
    let mut shrinker = Shrinker::new(&format, b"2\n5\n6\n").unwrap();
    assert!(shrinker.next_candidate().unwrap().text().starts_with(b"2\n"));
    assert!(matches!(Shrinker::new(&format, b"1\n5\n"), Err(Error::Input(_))));
}

#[test]
fn candidates_may_be_drawn_ahead_of_their_verdicts() {
    let format = Format::parse(ARRAY).unwrap();
    let input = input_of(&[random_array(-99, 99)[..500].to_vec()]);
    let mut shrinker = Shrinker::new(&format, input.as_bytes()).unwrap();
    let mut best = Vec::new();
    loop {
        let batch: Vec<Candidate> = (0..8).map_while(|_| shrinker.next_candidate()).collect();
        if batch.is_empty() {
            break;
        }
        let has_five =
            |candidate: &Candidate| arrays(str::from_utf8(candidate.text()).unwrap())[0].len() >= 5;
        if let Some(failing) = batch.into_iter().find(has_five) {
            best = failing.text().to_vec();
            shrinker.accept(failing);
        }
    }
    assert_eq!(best, b"1\n5\n0 0 0 0 0\n");
}

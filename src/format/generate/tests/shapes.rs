use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::format::model::is_prime;

const ARRAY: &str = "a[1000] where 1 <= a <= 1e9";
const TEXT: &str = "s where len(s) == 16; chars(s, \"ab\")";
const GRAPH: &str = "n m; (u v)[m] where 2 <= n <= 100; 1 <= m <= 300; 1 <= u, v <= n";

fn shaped(format: &str, words: &str) -> String {
    let words: Vec<String> = words.split(',').map(Into::into).collect();
    let mut request = Request::default();
    outline_of(format).add_shapes(&words, &mut request).unwrap();
    valid(format, &request)
}

fn rows(format: &str, words: &str) -> Vec<Vec<i128>> {
    shaped(format, words).lines().map(numbers).collect()
}

/// How often each value occurs, the commonest first.
fn frequencies<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    values.into_iter().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let mut counts: Vec<usize> = counts.into_values().collect();
    counts.sort_by(|left, right| right.cmp(left));
    counts
}

#[test]
fn values_have_their_shapes() {
    let array = |word| numbers(&shaped(ARRAY, word));
    assert!(array("rising").is_sorted_by(|a, b| a < b));
    assert!(array("falling").is_sorted_by(|a, b| a > b));
    let pipe = array("organ-pipe");
    assert!(pipe[..500].is_sorted() && pipe[500..].iter().rev().is_sorted());
    let periodic = array("periodic");
    assert!((2..=32).any(|period| periodic[period..] == periodic[..1000 - period]));
    assert!((2..=10).contains(&frequencies(array("few-distinct")).len()));
    let skewed = frequencies(array("skewed"));
    assert!(skewed[0] > 400 && (200..300).contains(&skewed[1]), "{skewed:?}");
    assert!(array("low-band").iter().all(|&a| a <= 101));
    assert!(array("high-band").iter().all(|&a| a >= 999_999_900));
    assert_eq!(BTreeSet::from_iter(array("extremes")), [1, 1_000_000_000].into());
    assert!(
        array("powers-of-two").iter().all(|&a| (a - 1..=a + 1).any(|near| near.count_ones() == 1))
    );
    let (primes, squares): (Vec<i128>, Vec<i128>) =
        array("primes").iter().partition(|&&a| is_prime(a) == Ok(true));
    assert!(
        !primes.is_empty() && !squares.is_empty() && squares.iter().all(|a| a.isqrt().pow(2) == *a)
    );
    assert!(array("hash-multiples").iter().all(|a| a % 1109 == 0));
    assert!(frequencies(array("random")).len() > 990);
    assert!(
        numbers(&shaped("k; a[1000] where k == 50 or k == 49; 1 <= a <= 1e9", "name-scale"))
            .iter()
            .all(|&a| a <= 100)
    );
}

#[test]
fn two_columns_agree_or_oppose() {
    let format = "(x y)[100] where 1 <= x, y <= 1e9";
    assert!(rows(format, "agree").iter().all(|row| row[0] == row[1]));
    assert!(rows(format, "oppose").iter().all(|row| row[0] + row[1] == 1_000_000_001));
    let named = rows(format, "x=rising,y=highest");
    assert!(named.is_sorted() && named.iter().all(|row| row[1] == 1_000_000_000));
}

#[test]
fn rules_over_a_whole_array_keep_its_shape() {
    assert_eq!(shaped("p[5] where permutation(p)", "falling"), "5 4 3 2 1\n");
    assert_eq!(shaped("a[4] where 1 <= a <= 9; distinct(a)", "highest"), "9 8 7 6\n");
    assert!(frequencies(numbers(&shaped(&format!("{ARRAY}; sorted(-a)"), "random"))).len() > 990);
    assert!(frequencies(numbers(&shaped(&format!("{ARRAY}; prime(a)"), "random"))).len() > 990);
    let spread = numbers(&shaped(&format!("{ARRAY}; a[i] < a[i+1]"), "random"));
    assert!((400_000_000..600_000_000).contains(&spread[500]));
}

#[test]
fn counts_have_their_shapes() {
    let format = "n m; a[n]; b[m] where 0 <= n <= 52; 1 <= m <= 1000; a == 1; b == 1";
    for (words, expected) in [
        ("largest", [52, 1000]),
        ("middle", [26, 500]),
        ("smallest", [0, 1]),
        ("equal", [52, 52]),
        ("m=largest,n=middle", [26, 1000]),
    ] {
        assert_eq!(rows(format, words)[0], expected, "{words}");
    }
    assert_eq!(
        rows("n m; a[n][m] where 1 <= n, m <= 1e4; n*m <= 1e4; a == 1", "largest")[0],
        [100, 100]
    );
}

#[test]
fn trees_have_their_shapes_from_either_first_vertex_as_edges_and_as_parents() {
    let edges_of = |format: &str, words: &str| -> Vec<i128> {
        let values = numbers(&shaped(format, words)).split_off(1);
        let first_child = if format.contains("0 <= p") { 1 } else { 2 };
        match format.contains("p[") {
            true => values
                .into_iter()
                .zip(first_child..)
                .flat_map(|(parent, child)| [parent, child])
                .collect(),
            false => values,
        }
    };
    for format in [
        "n; (u v)[n-1] where 2 <= n <= 63; tree(n, u, v)",
        "n; (a b)[n-1] where 2 <= n <= 63; 0 <= a, b < n; tree(n, a+1, b+1)",
        "n; p[n-1] where 2 <= n <= 63; 1 <= p <= index(p)",
        "n; p[n-1] where 2 <= n <= 63; 0 <= p < index(p)",
        "n; p[n-1] where 2 <= n <= 63; tree(n, p, index(p) + 1)",
    ] {
        for (form, greatest_degree, leaves) in [
            ("path", 2, 2),
            ("star", 62, 62),
            ("binary", 3, 32),
            ("caterpillar", 3, 32),
            ("broom", 32, 32),
        ] {
            let degrees = frequencies(edges_of(format, &format!("largest,{form}")));
            let found = (degrees[0], degrees.iter().filter(|&&degree| degree == 1).count());
            assert_eq!(found, (greatest_degree, leaves), "{format}: {form}");
        }
    }
    let tree = "n; (u v)[n-1] where n == 4; tree(n, u, v)";
    assert_eq!(shaped(tree, "path,in-order"), "4\n1 2\n2 3\n3 4\n");
    assert_eq!(shaped(tree, "star,flipped"), "4\n2 1\n3 1\n4 1\n");
}

#[test]
fn graphs_have_their_shapes_where_only_the_limits_show_them() {
    let edges = |form: &str| rows(GRAPH, &format!("largest,in-order,{form}")).split_off(1);
    assert_eq!(frequencies(edges("cycles").concat())[0], 2);
    assert!(edges("bipartite").iter().all(|edge| (edge[0] + edge[1]) % 2 == 1));
    assert_eq!(frequencies(edges("dense")).len(), 25 * 24 / 2);
    assert!(edges("grid")[..180].iter().all(|edge| [1, 10].contains(&(edge[1] - edge[0]))));
    assert_eq!(edges("near-tree").len(), 110);
    assert!(edges("loops").iter().filter(|edge| edge[0] == edge[1]).count() > 50);
    assert!(frequencies(edges("parallel")).len() < 110);
}

#[test]
fn texts_and_grids_have_their_shapes() {
    let text = |word| {
        let text = shaped(TEXT, word);
        text.trim()
            .chars()
            .map(|letter| if text.starts_with(letter) { '0' } else { '1' })
            .collect::<String>()
    };
    assert_eq!(text("one-letter"), "0000000000000000");
    assert_eq!(text("one-off"), "0000000000000001");
    assert_eq!(text("fibonacci"), "0100101001001010");
    assert_eq!(text("thue-morse"), "0110100110010110");
    assert!(text("palindrome").chars().eq(text("palindrome").chars().rev()));
    let mut brackets = text("brackets");
    (0..8).for_each(|_| brackets = brackets.replace("01", ""));
    assert_eq!(brackets, "");
    let grid = "(row)[5] where len(row) == 3; chars(row, \".#\")";
    assert_eq!(shaped(grid, "winding"), "...\n##.\n...\n.##\n...\n");
    assert_eq!(shaped("a[3][2] where 0 <= a <= 1", "winding"), "0 0\n1 0\n0 0\n");
}

#[test]
fn points_and_queries_have_their_shapes() {
    let points = |word| rows("(x y)[100] where 0 <= x, y <= 1e6", word);
    let line = points("line");
    let from_first = |point: &[i128]| [point[0] - line[0][0], point[1] - line[0][1]];
    let [dx, dy] = from_first(&line[1]);
    assert!(line.iter().map(|point| from_first(point)).all(|[x, y]| x * dy == y * dx));
    assert_eq!(frequencies(points("lattice").iter().map(|point| point[0])), [10; 10]);
    assert!(frequencies(points("repeated")).len() <= 5);

    let format = "n; (1 i | 2 l r)[100] where 1000 <= n <= 1001; 1 <= i <= n; 1 <= l <= r <= n";
    let queries = |words| rows(format, words).split_off(1);
    let three_kinds = shaped("(1 | 2 | 3)[100]", "all-but-one-kind");
    assert_eq!(frequencies(numbers(&three_kinds)).len(), 2);
    assert!(queries("phases").is_sorted_by_key(|query| query[0]));
    assert_eq!(frequencies(queries("one-kind").iter().map(|query| query[0])), [100]);
    let ranges = |word| {
        queries(word).into_iter().filter(|query| query[0] == 2).map(|query| query[2] - query[1])
    };
    assert!(ranges("whole-ranges").all(|length| length > 950));
    assert!(ranges("tiny-ranges").all(|length| length <= 2));
    assert!(ranges("nested-ranges").is_sorted_by(|outer, inner| outer > inner));
}

#[test]
fn a_shape_with_no_place_is_refused_with_those_that_have_one() {
    for (word, expected) in [
        (
            "path",
            "--shape path: the format has no place for that shape\n  for values: random, highest",
        ),
        ("wavy", "there is no such shape"),
        ("z=rising", "the format has no `z`"),
    ] {
        let refusal =
            outline_of(ARRAY).add_shapes(&[word.into()], &mut Request::default()).unwrap_err();
        assert!(refusal.to_string().contains(expected), "{refusal}");
    }
}

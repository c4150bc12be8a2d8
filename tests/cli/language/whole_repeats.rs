//! Primes, graphs with no cycle, counts of branches, and rules on every prefix.

use super::{holds, refuses, validated};

#[test]
fn primes_are_exact_for_64_bits() {
    let format = "m where prime(m)";
    for prime in ["2", "998244353", "18446744073709551557"] {
        validated(format, prime).exits(0);
    }
    // The last two pass a strong test to each of the first 4 and the first 9 prime bases.
    for other in ["-7", "0", "1", "561", "3215031751", "3825123056546413051"] {
        validated(format, other).exits(1).says("expected `prime(m)`");
    }
    holds(&[
        ("m where m == 1 or prime(m)", "1", "18446744073709551629", "past the 64 bits"),
        ("a[3] where count(prime(a)) == 2", "2 3 4", "2 3 5", "count(prime(a)) = 3"),
    ]);
    refuses("x where real(x, 1); prime(x)", "expected a whole number");
}

#[test]
fn a_dag_blames_the_first_edge_that_closes_a_cycle() {
    let format = "n m; (u v)[m] where dag(n, u, v)";
    holds(&[
        (
            format,
            "3 4/1 2/1 2/2 3/1 3",
            "3 4/1 2/2 3/3 1/2 1",
            "4:3: error: case 1: expected `dag(n, u, v)`, found that edge 3, from 3 to 1",
        ),
        (format, "1 0", "1 1/1 1", "edge 1, from 1 to 1, closes a cycle"),
        (format, "2 1/2 1", "2 1/2 3", "the vertices are 1 to 2"),
        (format, "4000000000 1/4000000000 1", "4000000000 2/7 4000000000/4000000000 7", "edge 2"),
    ]);
}

#[test]
fn branches_are_counted_by_their_tags() {
    let queries = "q; (\"+\" x | \"?\" | 0)[q] where";
    holds(&[
        (&format!("{queries} count(\"?\") >= 1"), "2/+ 5/?", "2/+ 5/0", "count(\"?\") = 0"),
        (&format!("{queries} count(\"0\"), count(\"?\") <= 1"), "2/0/?", "3/0/0/?", "3:1: error"),
        ("t cases: (1 | 2) where count(\"2\") < t", "2/1/2", "2/2/2", "case 2"),
    ]);
    refuses(&format!("{queries} count(\"-\") > 0"), "no choice has a branch `-`");
    refuses(&format!("{queries} count(0) > 0"), "count(\"1\") >= 1");
    refuses("(1 | 2)[2]; (2 | 3)[2] where count(\"2\") > 0", "two choices");
}

#[test]
fn a_prefix_rule_holds_after_every_character_or_pass() {
    let brackets = "s where prefix(count(s, \"(\") >= count(s, \")\"))";
    let deque = "q; (0 c | 1 c | 2 | 3)[q] where prefix(count(\"0\") + count(\"1\") >= count(\"2\") + count(\"3\"))";
    holds(&[
        (brackets, "(é)(", "(é))(", "1:4: error"),
        (brackets, "()", ")(", "count(s, \"(\") = 0, count(s, \")\") = 1 by character 1 of s"),
        ("s k where prefix(2*count(s, \"a\") <= len(s) + k)", "aba 1", "aab 1", "1:2: error"),
        (deque, "4/0 a/3/1 b/2", "4/0 a/3/2/1 b", "4:1: error"),
        ("n; d[n] where prefix(sum(d) >= 0)", "3/2 -2 1", "3/2 -3 9", "sum(d) = -1 by here"),
        ("n; d[n] where prefix(sum(d) > 0)", "0/", "1/0", "2:1: error"),
        ("a[2]; b[2] where prefix(sum(a) >= sum(b))", "3 0/1 2", "1 9/2 0", "2:1: error"),
        ("d[3]; k where prefix(sum(d) <= k)", "2 1 -9/3", "2 2 -9/3", "1:3: error"),
        ("cases: d where prefix(sum(d) >= 0)", "1/-1", "1/-2/5", "case 2"),
    ]);
    refuses("n; a[n] where prefix(a > 0)", "prefix(sum(d) >= 0)");
    refuses("n; a[n] where n == 0 or prefix(sum(a) > 0)", "as a rule of its own");
    refuses("s z where prefix(count(s, \"a\") > count(z, \"a\"))", "two different things");
}

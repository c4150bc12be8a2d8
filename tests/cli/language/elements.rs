//! Single elements and running indexes.

use super::{holds, refuses, validated};

fn on_array(rules: &str) -> String {
    format!("n; a[n] where {rules}")
}

#[test]
fn one_element_is_counted_from_one() {
    holds(&[
        (
            &on_array("a[1] == 1"),
            "3/1 2 3",
            "3/2 1 1",
            "2:1: error: case 1: expected `a[1] == 1`, found a[1] = 2",
        ),
        (&on_array("a_2 == 1"), "1/7", "3/1 2 1", "2:3: error"),
        (&on_array("last(a) != 0"), "0/", "2/1 0", "found last(a) = 0"),
        (&on_array("a[1] <= a[i] <= last(a)"), "3/1 5 5", "3/1 6 5", "found a[2] = 6, last(a) = 5"),
        ("n; a[n]; k where a[1] + k == 5", "1/2/3", "1/2/4", "3:1: error"),
        ("(1 x | 2)[3] where last(x) == 5", "1 4/1 5/2", "1 5/1 4/2", "2:3: error"),
        (
            "r c; g[r][c] where g[2][1] == 0; g[1][3] == 0",
            "2 2/1 1/0 1",
            "2 2/0 0/1 0",
            "3:1: error",
        ),
        ("(k x[k])[2] where x[i][1] == k", "1 1/2 2 9", "1 1/2 9 2", "2:3: error"),
        ("(s)[2] where s[1] == \"go\"; len(last(s)) == 1", "go/x", "no/x", "found s[1] = `no`"),
        ("cases: x where x[2] == 1; last(x) == 0", "5/1/0", "5/2/0", "found x[2] = 2"),
    ]);
}

#[test]
fn a_running_index_goes_over_the_whole_repeat() {
    holds(&[
        (&on_array("1 <= a[i] <= 1e9"), "2/1 5", "2/1 0", "found a[2] = 0"),
        (&on_array("1 <= a_i"), "2/1 5", "2/0 1", "found a[1] = 0"),
        (
            &on_array("a[i] < a[i+1]"),
            "3/1 2 3",
            "3/1 3 3",
            "2:5: error: case 1: expected `a[i] < a[i+1]`, found a[2] = 3, a[3] = 3",
        ),
        (&on_array("a[i] <= i"), "3/1 2 3", "3/1 3 3", "found a[2] = 3, i = 2"),
        (&on_array("a[i+1] <= i"), "3/9 1 2", "3/9 1 3", "2:5: error"),
        (&on_array("a[i] < i <= 2"), "2/0 1", "3/0 1 2", "found i = 3"),
        (&on_array("a[i] == a[i-1] + a[i-2]"), "4/1 1 2 3", "4/1 1 2 4", "a[3] = 2, a[2] = 1"),
        (&on_array("sum(abs(a[i+1] - a[i])) <= 5"), "3/1 4 2", "3/1 4 1", "2:5: error"),
        ("t cases: a[2] where a[i] < a[i+1]", "2/5 6/1 2", "2/5 6/1 1", "case 2"),
        ("(l r)[2] where l[i] <= r[i] < l[i+1]", "1 2/3 3", "1 2/2 3", "r[1] = 2, l[2] = 2"),
        ("a[2]; b[2] where a[i+1] == b[i]", "1 2/2 9", "1 2/1 2", "2:1: error"),
        ("(s)[3] where s[i] != s[i+1]; len(s_i) == 1", "a/b/a", "a/b/b", "s[2] = `b`, s[3] = `b`"),
        ("g[2][2] where i != j or g[i][j] == 0", "0 1/1 0", "0 0/0 1", "2:3: error"),
        (
            "g[2][3] where g_ij == 10*i + j",
            "11 12 13/21 22 23",
            "11 12 13/21 22 32",
            "g[2][3] = 32",
        ),
        ("(g[2])[2] where g[i][j] < g[i][j+1]", "3 4/1 2", "1 2/4 3", "g[2][1] = 4, g[2][2] = 3"),
        ("cases: x where x[i] < x[i+1]", "1/2", "1/2/2", "case 3"),
    ]);
}

#[test]
fn a_chain_holds_among_the_elements_that_exist() {
    for (rule, good, bad) in [
        ("1 <= a[i] < a[i+1] <= 9", "1/9", "1/10"),
        ("1 <= a[i-1] < a[i] <= 9", "1/1", "1/0"),
        ("a[i] <= a[i+1] < 9", "1/8", "1/9"),
        ("1 <= a[1] < a[2] <= 9", "1/9", "1/10"),
        ("1 <= a[1] <= n", "0/", "1/2"),
    ] {
        validated(&on_array(rule), good).exits(0);
        validated(&on_array(rule), bad).exits(1);
    }
}

#[test]
fn an_index_with_two_readings_is_refused() {
    for (rule, reason) in [
        ("a[0] == 1", "counted from 1"),
        ("a_0 == 1", "counted from 1"),
        ("1 <= a[n] <= 9", "may mean one element of `a`, or each"),
        ("a[N-1] > 0", "may mean one element"),
        ("a[a[i]] == i", "an element cannot be an index"),
        ("a[i] != a[j]", "`i` and `j` both run over one repeat"),
        ("a[2i] > 0", "this cannot be an index"),
        ("a[i+1] > a", "may be at `i`, or at `i+1`"),
        ("a <= a_max", "never reads `a_max`"),
        ("n[1] > 0", "read only once"),
        ("1 <= i <= n", "needs no range"),
        ("sum(a[i+1]) > 0", "needs the element at `i`"),
    ] {
        refuses(&on_array(rule), reason);
    }
    refuses("n; a[n]; b[n] where a[i] <= b[j]", "both run over one repeat");
    refuses("n; g[n][n] where g[i][j] == g[j][i]", "two different things");
    refuses("n; a[n]; (b[n])[n] where b[i][j] <= a[i]", "two different things");
    refuses("n; g[n][n] where g[i][j] < g[i+1][j]", "a grid has none");
}

#[test]
fn a_name_that_the_layout_reads_wins_over_new_syntax() {
    holds(&[
        ("a[2] a_i a_1 where a_i + a_1 == 9", "1 1 4 5", "4 5 1 1", "a_i = 1"),
        ("m[2] last where last >= last(m)", "9 1 1", "1 2 1", "last = 1"),
    ]);
}

//! Limits as statements write them.

use super::{holds, refuses, validated};

#[test]
fn a_comma_joins_terms_that_each_hold_a_name() {
    holds(&[
        ("t cases: n m where sum(n), sum(m) <= 9", "2/4 4/5 5", "2/4 4/5 6", "sum(m) = 10"),
        ("x y where abs(x), abs(y) <= 1e4", "-10000 10000", "0 -10001", "y = -10001"),
        ("n m where (1 <= n, m+1 <= 9)", "9 8", "9 9", "m = 9"),
    ]);
    for rule in ["n <= 100,000", "1 <= n, 2 <= m", "m <= n*1,500*n", "m <= min(n, 100,000)"] {
        refuses(&format!("n m where {rule}"), "write numbers without commas");
    }
}

#[test]
fn a_pasted_limit_is_read_as_it_stands() {
    for rule in [
        r"1 \le n \le 2 \cdot 10^{5}",
        r"$1\leq n\leq 2\times10^5$",
        r"$$$1 \leqslant n \lt 200\,001$$$",
        r"\(n \le \min\left(200\,000, \text{n}+1\right)\)",
        r"$1 \le n \le 10^6$, $2n \le 4 \cdot 10^{2+3}$",
        "1 ≦ n ≦ 2×10⁵",
        "n <= 200_000",
        "n <= 200'000",
        "n <= 200\u{202f}000",
        "（１≦n，n＜＝２＊１０＾５）；n＞0",
        "n² <= 4·10¹⁰",
    ] {
        validated(&format!("n where {rule}"), "200000").exits(0);
        validated(&format!("n where {rule}"), "200001").exits(1);
    }
    holds(&[
        (r"n; a[n] where $a_{i} < a_{i+1}$", "2/1 2", "2/2 2", "expected `a_i < a[i+1]`"),
        ("n；a［n］ where aᵢ < aᵢ₊₁ ≤ 2ⁿ; a₁ = 1", "2/1 4", "2/1 5", "a[2] = 5"),
        (r"g[2][2] where g_{i,j} \ne i", "0 0/1 1", "0 0/1 2", "g[2][2] = 2"),
        (r"x_1 x₂ where x_{1} < x_2", "1 2", "2 2", "x_1 = 2"),
        ("x where real(x, 6); x >= 10⁻⁶", "0.000001", "0", "x = 0"),
    ]);
}

#[test]
fn quotes_endings_comments_and_names_are_not_respelt() {
    holds(&[
        (r#"s where chars(s, "$\{≦")"#, r"$\{≦", "<=", "found `<`"),
        ("x until ＄ where x > 0", "1 ＄", "1 $", "found `$`"),
        ("n // at most \\frac{1}{2}\nwhere n < 1_0\n", "9", "10", "n = 10"),
        ("aᵢ _000 where aᵢ < 2_000", "1 1", "2 1", "aᵢ = 2"),
    ]);
}

#[test]
fn a_spelling_with_two_readings_says_what_to_write() {
    for (rule, hint) in [
        ("n <= 100 000", "`100000` or `100_000`"),
        ("n <= 1.000.000", "`100000` or `100_000`"),
        ("n <= 100{,}000", "without commas"),
        (r"\|n\| \le 9", "`len(s)`"),
        ("1 <= |n|", "`abs(x)`"),
        (r"n \le \frac{9}{2}", "rounds down"),
        (r"1 \le a_1, \ldots, a_n \le 9", "write `a_i`"),
        (r"\sum a \le 9", "write `sum(a)`"),
        (r"$1 \le n$, $a \le 9$", "write `;` between rules"),
        ("1≤𝑛≤2⋅105", "lost exponents"),
    ] {
        refuses(&format!("n; a[n] where {rule}"), hint);
    }
    refuses(
        r"n where $1 \le n \le 10^{5} \cdot m$",
        "<format>:1:35: error: the layout never reads `m`",
    );
}

//! Saying how a function should have been called.

use crate::format::fault::FormatFault;
use crate::format::syntax::Term;

/// How each function is called, for when it is not.
const USAGES: [(&str, &str); 21] = [
    ("min", "min(n, m) <= 10"),
    ("max", "max(n, m) <= 10"),
    ("abs", "abs(x) <= 1e9"),
    ("sum", "sum(n) <= 2e5"),
    ("count", "count(n > 100) <= 5`, `count(s, \"#\") == k` or, for a branch, `count(\"1\") >= 1"),
    ("index", "p <= index(p)"),
    ("last", "last(f) != 0"),
    ("len", "len(s) == n"),
    ("digits", "digits(n) <= 1000"),
    ("chars", "chars(s, \"a-z\")"),
    ("in", "in(day, \"MON\", \"TUE\")"),
    ("prime", "prime(m)"),
    ("real", "real(x, 3)"),
    ("prefix", "prefix(sum(d) >= 0)` or `prefix(count(s, \"(\") >= count(s, \")\"))"),
    ("permutation", "permutation(p)` or `permutation(p, 0)"),
    ("distinct", "distinct(a)` or `distinct(x, y)"),
    ("sorted", "sorted(a)"),
    ("tree", "tree(n, u, v)"),
    ("connected", "connected(n, u, v)"),
    ("simple", "simple(n, u, v)"),
    ("dag", "dag(n, u, v)"),
];
/// From here on in [`USAGES`], a function is a whole rule.
const FIRST_WHOLE_RULE: usize = 12;

pub fn misused(function: &str, call: &Term) -> FormatFault {
    let Some(index) = USAGES.iter().position(|(name, _)| *name == function) else {
        let names = USAGES.map(|(name, _)| name).join(", ");
        return FormatFault::new(&call.span, format!("there is no function `{function}`"))
            .hint(format!("the functions are {names}; a product is written `n*(n-1)`"));
    };
    let alone = if index >= FIRST_WHOLE_RULE { ", as a rule of its own" } else { "" };
    FormatFault::new(&call.span, format!("`{function}` cannot be used like this"))
        .hint(format!("write it as in `{}`{alone}", USAGES[index].1))
}

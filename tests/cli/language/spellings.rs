//! Limits as statements write them.

use super::{holds, refuses};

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

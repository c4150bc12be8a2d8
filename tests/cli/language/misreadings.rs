//! Formats and inputs that are easy to take for something else.

use super::{refuses, validated};
use crate::support::*;

#[test]
fn a_chain_bounds_its_inner_names_across_an_empty_array() {
    let format = "k n; a[n] where 0 <= n <= 5; 1 <= k <= a <= 100";
    validated(format, "1000 0/").exits(1).says("1:1: error").says("found k = 1000");
    validated(format, "100 0/").exits(0);
    for (rule, good, bad) in [
        ("1 <= a <= k <= 100", "1 0/", "0 0/"),
        ("1 <= k < a <= 100", "100 0/", "101 0/"),
        ("1 <= k < a < 100", "99 0/", "100 0/"),
        ("9 >= k >= a >= n", "0 0/", "-1 0/"),
    ] {
        validated(&format!("k n; a[n] where {rule}"), good).exits(0);
        validated(&format!("k n; a[n] where {rule}"), bad).exits(1);
    }
    validated("n; a[n] where 1 <= a <= n", "0/").exits(0);
}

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

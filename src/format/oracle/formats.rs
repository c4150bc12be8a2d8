//! Random formats, put together from pieces that between them have every construct and rule.

use crate::base::Random;

/// A layout and its rules. `@` ends each name, and becomes a number that sets the piece apart.
/// It ends each tag that a rule counts too.
/// `{size}` is a greatest count, and `{low}` and `{high}` are limits of 1 to 20 digits.
type Piece = (&'static str, &'static str);

/// These have long runs of integers if `{size}` is large, which fill whole tapes.
const COLUMNS: [Piece; 12] = [
    ("n@; a@[n@]", "0 <= n@ <= {size}; {low} <= a@ <= {high}"),
    ("n@ a@[n@] z@", "0 <= n@ <= {size}; {low} <= a@, z@ <= {high}"),
    ("n@; (a@)[n@]", "1 <= n@ <= {size}; abs(a@) <= {high}"),
    ("n@; (a@ b@)[n@]", "0 <= n@ <= {size}; {low} <= a@ <= b@ <= {high}"),
    (
        "n@ m@; (u@ v@ w@)[m@]",
        "2 <= n@ <= 1e5; 0 <= m@ <= {size}; 1 <= u@, v@ <= n@; u@ != v@; {low} <= w@ <= {high}",
    ),
    (
        "r@ c@; a@[r@][c@]",
        "0 <= r@, c@ <= 200; r@*c@ <= {size}; r@ <= {size}; {low} <= a@ <= {high}",
    ),
    ("n@; (a@; b@ c@)[n@]", "0 <= n@ <= {size}; 0 <= a@, b@, c@ <= {high}"),
    ("n@; a@[n@]", "1 <= n@ <= {size}; 0 <= a@ <= {high}; sum(a@) <= 100*{high}"),
    ("n@; p@[n@]", "0 <= n@ <= {size}; permutation(p@)"),
    ("n@; d@[n@]", "0 <= n@ <= {size}; -99 <= d@ <= 99; prefix(sum(d@) >= 0)"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@[i] <= a@[i+1] <= {high}"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@[i] <= i; last(a@) >= 1"),
];

/// Long runs of all else: decimals, words, choices, sets and graphs.
const RUNS: [Piece; 29] = [
    ("q@; ((\"A\" x@ | \"B\") y@)[q@]", "0 <= q@ <= {size}; 0 <= x@, y@ <= 3; x@ != y@"),
    ("(k@ x@[k@]) until 0.0", "0 <= k@ <= 9; 0 <= x@ <= 9"),
    (
        "n@; (k@ a@[k@] b@[k@] z@)[n@]",
        "0 <= n@ <= {size}; 0 <= k@ <= 3; 0 <= a@ <= b@ <= z@ <= 5; distinct(a@)",
    ),
    ("n@; (k@ x@[k@])[n@]", "0 <= n@ <= {size}; 0 <= k@ <= 4; 0 <= x@ <= n@"),
    (
        "n@; (k@; x@[k@-1]; (u@ v@)[k@])[n@]",
        "0 <= n@ <= {size}; 1 <= k@ <= 3; 0 <= x@ <= 9; 0 <= u@ <= v@ <= 9",
    ),
    ("n@ m@; (k@ s@; x@[m@])[n@]", "0 <= n@ <= {size}; 0 <= k@, m@, x@ <= 2; len(s@) == k@"),
    (
        "q@; (0 k@ x@[k@] | 1 y@; z@ | 2)[q@]",
        "0 <= q@ <= {size}; 0 <= k@, x@, y@, z@ <= 3; sum(x@) <= 2*q@",
    ),
    (
        "q@; (\"push_back\" x@ | \"pop_back\" | \"back\" y@ | \"reverse\" | 5)[q@]",
        "0 <= q@ <= {size}; 0 <= x@, y@ <= q@",
    ),
    ("(k@ x@[k@]) until 0", "0 <= k@ <= 9; 0 <= x@ <= 9"),
    (
        "n@; (s@)[n@]",
        "1 <= n@ <= {size}; len(s@) <= 6; chars(s@, \"()\"); prefix(count(s@, \"(\") + 1 >= count(s@, \")\"))",
    ),
    ("n@; x@[n@]", "0 <= n@ <= {size}; real(x@, 4); -1e3 <= x@ <= 1e3"),
    ("n@; (x@ y@)[n@]", "1 <= n@ <= {size}; real(x@, 2); real(y@, 6); -9.5 <= x@ <= y@ <= 99"),
    ("n@; x@[n@]", "1 <= n@ <= {size}; real(x@, 1); 0 <= x@ <= 9; sum(x@) <= {size}"),
    ("n@; w@[n@]", "0 <= n@ <= {size}; 2 <= len(w@) <= 12; chars(w@, \"a-z\")"),
    ("n@ c@; (w@)[n@]", "0 <= n@ <= {size}; 1 <= c@ <= 90; len(w@) == c@; chars(w@, \"0-9\")"),
    ("n@; (w@ a@)[n@]", "0 <= n@ <= {size}; in(w@, \"IN\", \"OUT\"); 0 <= a@ <= {high}"),
    ("n@; (w@)[n@]", "1 <= n@ <= {size}; 4 <= len(w@) <= 6; chars(w@, \"a-z\"); distinct(w@)"),
    ("n@; (d@)[n@]", "1 <= n@ <= {size}; digits(d@) <= 50"),
    ("q@; (1 i@ x@ | 2 l@ r@)[q@]", "1 <= q@ <= {size}; 1 <= i@, x@ <= 1e9; 1 <= l@ <= r@ <= q@"),
    (
        "q@; (\"+\" x@ | \"-\" | \"?\" w@)[q@]",
        "0 <= q@ <= {size}; {low} <= x@ <= {high}; len(w@) <= 4",
    ),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 1 <= a@ <= 3*{size}; distinct(a@)"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; {low} <= a@ <= {high}; sorted(a@)"),
    ("n@; (x@ y@)[n@]", "0 <= n@ <= {size}; 0 <= x@, y@ <= 999; distinct(x@, y@)"),
    ("n@; p@[n@]; a@[n@]", "1 <= n@ <= {size}; permutation(p@, 0); 0 <= a@ <= p@"),
    ("n@; p@[n@-1]", "1 <= n@ <= {size}; 1 <= p@ <= index(p@)"),
    ("n@; (u@ v@ w@)[n@-1]", "1 <= n@ <= {size}; tree(n@, u@, v@); 0 <= w@ <= {high}"),
    ("n@; (u@ v@)[n@]", "1 <= n@ <= {size}; connected(n@, u@, v@)"),
    ("n@ m@; (u@ v@)[m@]", "1 <= n@ <= 300; 0 <= m@ <= {size}; simple(n@, u@, v@)"),
    ("n@; (u@ v@)[n@]", "3 <= n@ <= {size}; dag(n@, u@, v@); simple(n@, u@, v@)"),
];

const OTHERS: [Piece; 80] = [
    ("n@ m@; a@[n@] b@[m@]", "0 <= n@, m@ <= 2; 0 <= a@, b@ <= 9"),
    ("n@ (a@ b@)[n@] z@", "0 <= n@ <= 2; 0 <= a@, b@, z@ <= 9"),
    ("n@ q@; a@[n@]; (b@[n@])[q@]", "0 <= n@, q@ <= 3; 0 <= a@ <= b@ <= 5"),
    ("n@ m@; (a@[m@])[n@]; (b@[m@])[n@]", "0 <= n@, m@ <= 3; 0 <= a@ <= b@ <= 5"),
    ("a@ b@", "{low} <= a@ < b@ <= {high}"),
    ("a@", "a@ == {high} or {low} <= a@ <= 0"),
    ("a@ b@", "1 ≤ a@ ≤ 1e3; 1 ≤ b@ ≤ 1e3; a@ % 2 = 1; a@*b@ ≤ 2*10^3; a@ ≠ b@"),
    ("a@ b@", "-9 <= a@, b@ <= 9; max(a@, b@) - min(a@, b@) <= 4; a@/2 >= -3; -b@^2 >= -50"),
    ("a@ b@", "in(a@, 2, 3, 50); 0 <= b@ <= 99; b@ % a@ == 0"),
    ("(a@ b@) c@", "0 <= a@ <= b@ <= c@ <= 3"),
    ("n@; a@[2n@]; b@[(n@+2)/3]", "0 <= n@ <= {size}; 0 <= a@, b@ <= 9"),
    ("n@; a@[n@]; b@[n@]", "0 <= n@ <= {size}; {low} <= a@ <= b@ <= {high}"),
    ("n@; a@[n@][2]; b@[n@][2]", "0 <= n@ <= {size}; 0 <= a@ < b@ <= 4"),
    ("n@; a@[n@]; k@", "0 <= n@ <= {size}; 0 <= a@ <= k@ <= 20; 0 <= k@ <= 20"),
    ("n@; a@[n@]; b@[n@]", "1 <= n@ <= {size}; 0 <= a@, b@ <= 9; sum(a@) == sum(b@)"),
    ("n@; a@[n@]; b@[n@]", "0 <= n@ <= {size}; 0 <= a@, b@ <= 3; sum(a@*b@) <= 12"),
    ("n@; a@[n@]; b@[n@]; k@", "0 <= n@ <= 4; 0 <= a@, b@, k@ <= 9; a@ + b@ <= k@ + 9"),
    ("n@; a@[n@]; k@", "0 <= n@ <= {size}; 0 <= a@, k@ <= 9; count(a@ > k@) <= 3"),
    (
        "n@; a@[n@]; b@[n@]",
        "0 <= n@ <= 3; digits(a@) <= 2; digits(b@) <= 2; a@ + b@ >= 1; a@ <= b@",
    ),
    ("n@ s@; a@[n@]", "1 <= n@ <= {size}; -9 <= a@ <= 9; sum(a@) == s@"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@ <= 9; count(a@ > 5) <= 2"),
    ("n@; p@[n@-1]", "1 <= n@ <= {size}; 1 <= p@ <= index(p@)"),
    ("n@; (k@ x@[k@])[n@]", "0 <= n@, k@ <= {size}; 0 <= x@ <= 30; distinct(x@); sum(k@) <= 20"),
    ("n@; (a@[n@])[n@]", "0 <= n@ <= 5; permutation(a@, 0)"),
    ("n@; a@[2][n@][n@]", "0 <= n@ <= 3; 0 <= a@ <= 1"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; {low} <= a@ <= {high}; sorted(a@)"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 1 <= a@ <= 12; sorted(a@); distinct(a@)"),
    ("n@; (x@ y@)[n@]", "0 <= n@ <= {size}; 0 <= x@, y@ <= 3; distinct(x@, y@)"),
    ("n@; (u@ v@)[n@-1]", "1 <= n@ <= {size}; tree(n@, u@, v@)"),
    ("n@ m@; (u@ v@)[m@]", "1 <= n@ <= {size}; 0 <= m@ <= 20; connected(n@, u@, v@)"),
    (
        "n@ m@; (u@ v@)[m@]",
        "1 <= n@ <= {size}; 0 <= m@ <= 20; simple(n@, u@, v@); 1 <= u@ < v@ <= n@",
    ),
    ("n@; s@", "1 <= n@ <= 80; len(s@) == n@; chars(s@, \"a-c?#,-\")"),
    ("r@ c@; (row@)[r@]", "0 <= r@ <= {size}; 1 <= c@ <= 70; len(row@) == c@; chars(row@, \".#\")"),
    ("n@ s@", "0 <= n@ <= 5; len(s@) <= 9; chars(s@, \"WB\"); count(s@, \"W\") == n@"),
    ("n@; s@", "0 <= n@ <= 2; len(s@) == n@"),
    ("r@ c@; (k@ s@ z@)[r@]", "0 <= r@, c@, k@ <= 2; len(s@) == c@; len(z@) == 2*k@"),
    ("k@ n@; a@[n@]", "0 <= n@ <= 2; 1 <= k@ <= a@ <= 20"),
    ("s@", "len(s@) <= 6; chars(s@, \"aé中\")"),
    ("s@ z@", "len(s@) <= 2; len(z@) <= 2; chars(s@, \"ab\"); chars(z@, \"ab\"); s@ != z@"),
    (
        "n@; (w@)[n@]",
        "0 <= n@ <= {size}; len(w@) <= 3; sorted(w@); distinct(w@); sum(len(w@)) <= 99",
    ),
    ("d@ e@", "in(d@, \"MON\", \"TUE\"); e@ == \"YES\" or e@ == \"NO\""),
    ("a@", "digits(a@) <= 60"),
    ("a@ b@", "digits(a@) <= 45; digits(b@) <= 45; a@ <= b@; a@ >= 1"),
    ("x@ y@", "real(x@, 3); real(y@, 1); -2.5 <= x@ <= y@ <= 1e3"),
    (
        "q@; (1 i@ x@ | 2 l@ r@)[q@]",
        "0 <= q@ <= {size}; 1 <= i@ <= 9; {low} <= x@ <= {high}; 1 <= l@ <= r@ <= 9",
    ),
    ("q@; (\"ADD\" x@ | \"POP\" | -9 x@ y@)[q@]", "0 <= q@ <= {size}; 1 <= x@ <= y@ <= 5"),
    ("q@; (0 k@ x@[k@] | 1 y@; z@)[q@]", "0 <= q@, k@ <= 4; 0 <= x@, y@, z@ <= 9; sum(y@) <= 12"),
    ("(\"A\" x@ | \"B\") y@", "0 <= x@, y@ <= 3; x@ != y@"),
    ("x@ until 0", "-2 <= x@ <= 2"),
    ("x@ until 0 0", "0 <= x@ <= 2"),
    ("(u@ v@) until -1 -1", "-1 <= u@, v@ <= 1"),
    ("a@; (w@) until blank", "0 <= a@ <= 9; len(w@) <= 3"),
    ("n@; line[n@]", "0 <= n@ <= {size}"),
    ("a@ line", "0 <= a@ <= 9"),
    ("line until END", ""),
    ("p@ a@", "2 <= p@ <= 1e6; prime(p@); 0 <= a@ < p@"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@ <= 30; count(prime(a@)) <= 2"),
    ("n@ m@; (u@ v@)[m@]", "1 <= n@ <= {size}; 0 <= m@ <= 9; dag(n@, u@, v@)"),
    ("m@; (u@ v@)[m@]", "0 <= m@ <= 9; 0 <= u@, v@ < 99; dag(99, u@+1, v@+1); u@ < v@"),
    ("x@ y@", "abs(x@), abs(y@) <= {high}"),
    ("n@; (a@ b@)[n@]", "0 <= n@ <= {size}; 0 <= a@, b@ <= 9; sum(a@), sum(b@) <= 20"),
    ("q@; (\"+@\" x@ | \"?@\")[q@]", "1 <= q@ <= {size}; 0 <= x@ <= 9; 1 <= count(\"?@\") <= 2"),
    ("k@ q@; (10@ | 20@ x@)[q@]", "0 <= k@, q@, x@ <= 4; count(\"10@\") == k@"),
    ("s@", "len(s@) <= 12; chars(s@, \"()\"); prefix(count(s@, \"(\") >= count(s@, \")\"))"),
    (
        "k@ s@",
        "1 <= k@ <= 3; len(s@) <= 9; chars(s@, \"aé\"); prefix(2*count(s@, \"é\") <= len(s@) + k@)",
    ),
    (
        "q@; (\"+@\" x@ | \"-@\")[q@]",
        "0 <= q@ <= {size}; 0 <= x@ <= 9; prefix(count(\"+@\") >= count(\"-@\"))",
    ),
    ("n@; a@[n@]; b@[n@]", "0 <= n@ <= {size}; 0 <= a@, b@ <= 9; prefix(sum(a@) >= sum(b@))"),
    ("n@; d@[n@]; k@", "0 <= n@ <= 4; -3 <= d@ <= 3; 0 <= k@ <= 9; prefix(0 <= sum(d@) <= k@)"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@[i] <= 9; a@[1] == 1; last(a@) != 0"),
    ("n@; a@[n@]; k@", "0 <= n@ <= {size}; 0 <= a@, k@ <= 9; a@[2] <= last(a@) <= k@"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@ <= 9; a@_i >= a@_1"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 1 <= a@[i] < a@[i+1] <= 12"),
    ("n@; a@[n@]", "0 <= n@ <= {size}; 0 <= a@ <= 9; a@[i] <= a@[i-1] + a@[i-2]"),
    ("n@; p@[n@]", "0 <= n@ <= {size}; 0 <= p@ <= 9; p@[i+1] <= i"),
    (
        "n@; a@[n@]; b@[n@]",
        "0 <= n@ <= {size}; 0 <= a@, b@ <= 3; a@[i] != b@[i+1]; count(a@[i] > a@[i+1]) <= 2",
    ),
    ("n@; a@[n@][n@]", "0 <= n@ <= 3; 0 <= a@[i][j] <= 9; i != j or a@[i][j] <= 1; a@[2][1] >= 5"),
    (
        "n@; (k@ a@[k@])[n@]",
        "0 <= n@, k@ <= 3; 0 <= a@ <= 9; a@[i][1] != a@[i+1][1]; a@[i][j] >= a@[i][j+1]",
    ),
    ("q@; (1 x@ | 2)[q@]", "0 <= q@ <= {size}; 0 <= x@ <= 3; x@[i] != x@[i+1]; last(x@) >= 1"),
    (
        "n@; (w@)[n@]",
        "0 <= n@ <= {size}; len(w@) <= 2; chars(w@, \"ab\"); w@[i] != w@[i+1]; len(w@[1]) == 2",
    ),
    ("n@; a@[n@]", r"$0 \le n@ \le {size}$, $0 ≦ a@_{i} \lt 2 \cdot 10³$"),
];

const LINE_RULES: &str = "len(line) <= 8; chars(line, \"END 0\")";

/// A head and its rules. `a0` is the first name of a case.
const HEADS: [Piece; 15] = [
    ("", ""),
    ("t cases:", "0 <= t <= 1e4"),
    ("t cases:", "t >= 1"),
    ("t cases: caseno", ""),
    ("t cases: a0;", "0 <= a0 <= 50; sum(a0) <= 60; count(a0 > 9) <= 3"),
    ("t p; t cases: a0", "1 <= p <= 99; 0 <= a0 < p"),
    ("t; w[t]; t cases: a0;", "0 <= t <= 9; 0 <= a0 <= w <= 9; 0 <= w <= 9"),
    ("d; (word)[d]; t cases:", "0 <= d <= 4; len(word) <= 5"),
    ("cases:", ""),
    ("p; cases: a0;", "0 <= p <= 9; 0 <= a0 <= 999; distinct(a0)"),
    ("cases until 0 0: a0 b0;", "0 <= a0, b0 <= 2"),
    ("cases until #:", ""),
    ("cases until blank: a0;", "0 <= a0 <= 9"),
    ("t cases: a0;", "-3 <= a0 <= 3; prefix(sum(a0) >= 0)"),
    ("t cases: a0;", "0 <= a0 <= 9; a0[i] != a0[i+1]; a0[1] >= 2"),
];

/// A format of up to three pieces with small counts, some within repeats or choices.
pub fn any_format(random: &mut Random) -> String {
    let mut parts = vec![owned(random.pick(&HEADS))];
    for _ in 0..1 + random.below(3) {
        let piece = if random.below(5) == 0 { random.pick(&COLUMNS) } else { random.pick(&OTHERS) };
        let (layout, rules) = owned(piece);
        parts.push(match random.below(8) {
            0 => (format!("g@; ({layout})[g@];"), format!("0 <= g@ <= 3; {rules}")),
            1 => (format!("(7 {layout} | \"NONE\");"), rules),
            _ => (format!("{layout};"), rules),
        });
    }
    assemble(&parts, 7, random)
}

/// A format whose cases, or whose repeats of up to `size` passes, are plain columns.
pub fn format_of_columns(size: usize, random: &mut Random) -> String {
    let head = owned(random.pick(&HEADS[..3]));
    if random.below(6) == 0 {
        let head = owned(random.pick(&[HEADS[2], HEADS[8]]));
        return assemble(&[head, owned(OTHERS[0])], size, random);
    }
    assemble(&[head, owned(random.pick(&COLUMNS))], size, random)
}

/// A format with one repeat of up to `size` passes, of anything but plain integers.
pub fn format_of_runs(size: usize, random: &mut Random) -> String {
    assemble(&[owned(random.pick(&HEADS[..3])), owned(random.pick(&RUNS))], size, random)
}

fn owned((layout, rules): Piece) -> (String, String) {
    (layout.into(), rules.into())
}

fn assemble(parts: &[(String, String)], size: usize, random: &mut Random) -> String {
    let mut layouts = Vec::new();
    let mut rules = Vec::new();
    for (number, (layout, own_rules)) in parts.iter().enumerate() {
        let high = any_limit(random);
        let low = if random.coin() { format!("-{}", any_limit(random)) } else { "0".into() };
        let own_rules = own_rules.replace("{low}", &low).replace("{high}", &high);
        layouts.push(layout.replace('@', &number.to_string()));
        rules
            .push(own_rules.replace("{size}", &size.to_string()).replace('@', &number.to_string()));
    }
    let layout = layouts.join(" ");
    rules.extend(layout.contains("line").then(|| LINE_RULES.into()));
    let rules: Vec<&str> = rules
        .iter()
        .map(|rule| rule.trim_end_matches([' ', ';']))
        .filter(|rule| !rule.is_empty())
        .collect();
    format!("{layout} where {}", rules.join("; "))
}

fn any_limit(random: &mut Random) -> String {
    match random.below(8) {
        0 => random.pick(&["(2^31-1)", "(2^32)", "(2^63-1)", "(2^63)", "(2^64)"]).into(),
        1 => "9".repeat(1 + random.below(19)),
        _ => format!("1e{}", random.below(20)),
    }
}

"""Described formats beside validators written by hand in C++, and beside `wc -l`."""

import os
from pathlib import Path

from bench import Bench, gigabytes_a_second, on_kernel, peak_mebibytes, ratio, reading, table

CASES = "1 <= t <= 1e8"
MAIN = {
    "arrays": f"t cases: n; a[n] where {CASES}; 1 <= n <= 2e5; -1e9 <= a <= 1e9",
    "edges": f"t cases: n m; (u v w)[m] where {CASES}; 2 <= n <= 2e5; 1 <= m <= 1e5; "
    "1 <= u, v <= n; u != v; 1 <= w <= 1e9",
    "tiny": f"t cases: a b where {CASES}; 1 <= a <= b <= 1e18",
    "grids": f't cases: r c; (row)[r] where {CASES}; 1 <= r, c <= 1000; len(row) == c; chars(row, ".#")',
}
OTHERS = [
    "cases: n; a[n] where 1 <= n <= 10; -1e9 <= a <= 1e9",
    "cases: n; a[n] where 1 <= n <= 1000; -2^63 <= a < 2^63",
    "cases: n; a[n] where 1 <= n <= 1000; 0 <= a < 2^64",
    "cases: n; a[n] where 1 <= n <= 2e5; 0 <= a <= 1",
    "cases: n; a[n]; b[n]; k where 1 <= n <= 1000; 1 <= a <= b <= k <= 1e9",
    "cases: n; a[n] where 1 <= n <= 1000; 1 <= a[i] < a[i+1] <= 1e9",
    "cases: n; p[n] where 1 <= n <= 8; permutation(p)",
    "cases: n; (u v)[n] where 3 <= n <= 1e5; dag(n, u, v)",
    'cases: q; (1 k x[k] | 2 y | "Q" s)[q] where 1 <= q <= 1e4; 0 <= k <= 5; 1 <= x, y <= q; len(s) <= 8',
    'cases: s where len(s) <= 1000; chars(s, "()"); prefix(count(s, "(") >= count(s, ")"))',
    "cases: p where 2 <= p <= 1e9; prime(p)",
]
OTHER_MEGABYTES = 100
# Each has a count `n` that sets the length of a case.
RULES = [
    "a[n] where 1 <= a <= 1e9; sum(a) <= 1e18; count(a > 5) <= n",
    "a[n] where 1 <= a <= 1e9; distinct(a)",
    "a[n] where 1 <= a <= 1e9; sorted(a)",
    "a[n] where permutation(a)",
    "a[n]; b[n] where 1 <= a <= b <= 1e9",
    "(u v)[n-1] where 1 <= u, v <= n; tree(n, u, v)",
    "(u v)[n] where 1 <= u, v <= n; connected(n, u, v); simple(n, u, v)",
    's where len(s) == n; chars(s, "ab"); count(s, "a") <= n',
]


def headline(bench: Bench) -> tuple[str, dict[str, list[float]]]:
    """The main table, and the rates to chart."""
    rows = []
    groups = {}
    for name, layout in MAIN.items():
        path = bench.saved(name, [bench.built("formats_workload"), name, "1", str(bench.megabytes)])
        crlf = bench.saved("crlf", ["sed", "s/$/\r/", path])
        with path.open() as text:
            last_case = text.readline().strip()
        validate = bench.ours("validate", layout)
        ours, alone, tuned, wc, extract, gen, loose, avx2, portable = bench.race(
            path,
            validate,
            [*validate, "-j1"],
            [bench.built("formats_tuned"), name],
            ["wc", "-l"],
            bench.ours("extract", layout, "--case", last_case),
            bench.ours("gen", layout, "--bytes", str(path.stat().st_size)),
            reading(crlf, [*validate, "--loose"]),
            on_kernel("avx2", validate),
            on_kernel("portable", validate),
        )
        groups[f"validate a format: {name}"] = [
            gigabytes_a_second(path, times) for times in (ours, alone, tuned, wc)
        ]
        rows.append(
            [
                name,
                f"{gigabytes_a_second(path, ours):.2f}",
                f"**{ratio(tuned, ours):.1f}×**",
                f"{ratio(tuned, avx2):.1f}×",
                f"{ratio(tuned, portable):.1f}×",
                f"{ratio(loose, ours):.2f}",
                f"{ratio(gen, ours):.1f}",
                f"{ratio(extract, wc):.2f}",
            ]
        )
        crlf.unlink()
        path.unlink()
    header = ["Workload", "`validate`, GB/s", "Against the C++", "With AVX2", "With the portable kernel"]
    header += ["CRLF and `--loose` ÷ `validate`", "`gen` ÷ `validate`", "Last case ÷ `wc -l`"]
    return table(header, rows), groups


def other_formats(bench: Bench) -> str:
    rows = []
    for layout in OTHERS:
        path = bench.saved("other", bench.ours("gen", layout, "--bytes", f"{OTHER_MEGABYTES}MB"))
        (times,) = bench.race(path, bench.ours("validate", layout))
        rate = gigabytes_a_second(path, times)
        tokens = len(path.read_bytes()[: 10**7].split()) * 100 * rate / 1e6
        rows.append(["`" + layout.replace("|", "\\|") + "`", f"{rate:.2f}", f"{tokens:,.0f}"])
        path.unlink()
    return table(["Format", "GB/s", "Million tokens a second"], rows)


def growth(bench: Bench, layout: str) -> tuple[float, float]:
    """The time for ten times the cases, and for cases ten times as long, against the plain time."""
    layout = f"cases: n; {layout}; 3 <= n <= 1e6"
    paths = [
        bench.saved(f"growth-{cases}-{n}", bench.ours("gen", layout, "--cases", cases, "--set", f"n={n}"))
        for cases, n in [("20", 100_000), ("200", 100_000), ("20", 1_000_000)]
    ]
    plain, more, longer = bench.race(
        Path(os.devnull), *(bench.ours("validate", layout, path) for path in paths)
    )
    for path in paths:
        path.unlink()
    return ratio(more, plain), ratio(longer, plain)


def single_figures(bench: Bench) -> str:
    more, longer = zip(*(growth(bench, layout) for layout in RULES), strict=True)
    layout = "cases: n; a[n] where 1 <= n <= 1e6; 1e8 <= a < 1e9"
    piped = '"$0" gen "$1" --set "n=$2" --bytes 5GB -q | peak "$0" validate "$1" -q -j2 > /dev/null'
    peaks = [peak_mebibytes(piped, bench.binary, layout, n) for n in ("1000000", "1..1000000")]
    rows = [
        [
            f"Ten times the cases, under each of {len(RULES)} sets of rules",
            f"{min(more):.1f}× to {max(more):.1f}× the time",
        ],
        ["Cases ten times as long", f"{min(longer):.1f}× to {max(longer):.1f}× the time"],
        ["Peak memory on 5 GB through a pipe: cases of 10 MB, and of any size up to that", ", ".join(peaks)],
    ]
    return table(["What", "Figure"], rows)

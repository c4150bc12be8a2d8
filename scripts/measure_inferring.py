#!/usr/bin/env python3
"""Time `infer` on 1 GB, beside `validate` with the format that it finds. It fails if a target is missed."""

import statistics
import subprocess
import sys
from pathlib import Path

from bench import Bench, peak_mebibytes, print_figures

ROUNDS = 3
# The target: at most so many times as long as `validate`, and so many seconds more.
MOST_TIMES = 3
SPARE_SECONDS = 2
WORKLOADS = {
    "Long arrays": "t cases: n; a[n] where 1 <= n <= 2e5; -1e9 <= a <= 1e9",
    "Tiny cases": "t cases: n; a[n] where 1 <= n <= 5; 1 <= a <= 9",
    "Trees": "t cases: n; (u v)[n-1] where 1e5 <= n <= 2e5; tree(n, u, v)",
    "Grids": 't cases: r c; (s)[r] where 1 <= r, c <= 500; len(s) == c; chars(s, ".#")',
    "Queries": "t cases: n q; (1 i x | 2 l r)[q] where 1 <= n, q, x <= 1e5; 1 <= i <= n; 1 <= l <= r <= n",
    "Decimals": "cases until 0: n; (x y)[n] where 1 <= n <= 50; real(x, 3); real(y, 3); abs(x), abs(y) <= 100",
    "Lines to the end": "cases: a b c where 1 <= a, b, c <= 1e6",
}
# One case, so its rules set its size.
ONE_GRAPH = "n m; (u v w)[m]; q; (1 i x | 2 j)[q] where n == 1e6; m == 4e7; q == 1e7; 1 <= u, v, i, j <= n; 1 <= w, x <= 1e8"


def rows(binary: Path, folder: Path) -> list[list[str]]:
    bench = Bench(binary, folder, 1000, ROUNDS)
    found = folder / "inferred.format"
    figures = []
    recipes = {name: [layout, "--bytes", f"{bench.megabytes}M"] for name, layout in WORKLOADS.items()}
    recipes["One graph, then queries"] = [ONE_GRAPH, "--shape", "random"]
    for name, recipe in recipes.items():
        path = bench.saved("unknown.in", bench.ours("gen", *recipe))
        subprocess.run(bench.ours("infer", path, "-o", found), check=True)
        times = bench.race(path, bench.ours("infer", path), bench.ours("validate", found, path))
        inferring, validating = map(statistics.median, times)
        if inferring > MOST_TIMES * validating + SPARE_SECONDS:
            sys.exit(f"{name}: infer takes {inferring:.1f} s, and validate {validating:.1f} s")
        memory = peak_mebibytes('peak "$0" infer -q "$1"', binary, path)
        figures.append([name, f"{inferring:.1f} s and {memory}; `validate` takes {validating:.1f} s"])
        path.unlink()
    return figures


if __name__ == "__main__":
    print_figures(__doc__, rows)

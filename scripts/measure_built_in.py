"""The built-in problems beside C++ solutions and `wc -l`."""

import os
import re
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple

from bench import (
    ROOT,
    Bench,
    Command,
    gigabytes_a_second,
    on_kernel,
    peak_mebibytes,
    ratio,
    reading,
    require_agreement,
    seconds,
    table,
)

# The textbook programs would take minutes on a whole workload.
TEXTBOOK_MEGABYTES = 10
MIX_MEGABYTES = 100


class Workload(NamedTuple):
    name: str
    problem: str
    low: int
    high: int


MAIN = [
    Workload("large", "puzzle", 999, 999),
    Workload("medium", "puzzle", 50, 150),
    Workload("small", "puzzle", 2, 6),
    Workload("spot", "spot", 2, 50),
]
MIXES = [Workload("", "puzzle", *sides) for sides in [(2, 3), (5, 9), (8, 20), (200, 500), (2, 999)]]
MIXES += [Workload("", "spot", *sides) for sides in [(2, 6), (9, 16), (50, 50)]]


def workload(bench: Bench, load: Workload, megabytes: int) -> Path:
    arguments = [str(value) for value in (load.problem, 1, megabytes, load.low, load.high)]
    return bench.saved("-".join(arguments), [bench.built("workload"), *arguments])


def sides(load: Workload) -> str:
    return f"{load.problem} {load.low}" + (f"–{load.high}" if load.high > load.low else "")


def headline(bench: Bench) -> tuple[str, dict[str, list[float]]]:
    """The main table, and the rates to chart."""
    names = ["gridjudge, all threads", "gridjudge, 1 thread", "tuned C++", "textbook C++", "wc -l"]
    rows, groups = [], {}
    for load in MAIN:
        path, solve = workload(bench, load, bench.megabytes), bench.ours("solve", load.problem)
        solvers: list[Command] = [solve, [*solve, "-j1"], [bench.built(f"{load.problem}_tuned")]]
        textbook = [bench.built(f"{load.problem}_textbook")]
        require_agreement(path, *solvers)
        times = bench.race(path, *solvers, ["wc", "-l"])
        rates = [gigabytes_a_second(path, column) for column in times]
        short = workload(bench, load, TEXTBOOK_MEGABYTES)
        require_agreement(short, solve, textbook)
        rates.insert(3, short.stat().st_size / seconds(textbook, short) / 1e9)
        label = f"{load.name} ({sides(load)})"
        groups[label] = [rates[0], rates[1], rates[2], rates[4]]
        rows.append(
            [
                label,
                *(f"{rate:.{2 if rate >= 0.1 else 3}f}" for rate in rates),
                f"**{ratio(times[2], times[0]):.1f}×**",
            ]
        )
    return table(["Workload, GB/s", *names, "Against tuned C++"], rows), groups


def mixes(bench: Bench) -> str:
    rows = []
    for load in MAIN + MIXES:
        path = workload(bench, load, MIX_MEGABYTES)
        crlf = bench.saved("crlf", ["sed", "s/$/\r/", path])
        solve, tuned = bench.ours("solve", load.problem), [bench.built(f"{load.problem}_tuned")]
        require_agreement(path, solve, tuned, reading(crlf, solve))
        lf, tuned_lf, cr, tuned_cr = bench.race(
            path, solve, tuned, reading(crlf, solve), reading(crlf, tuned)
        )
        per_byte = ratio(cr, lf) * path.stat().st_size / crlf.stat().st_size
        rows.append(
            [sides(load), f"{ratio(tuned_lf, lf):.1f}×", f"{ratio(tuned_cr, cr):.1f}×", f"{per_byte:.2f}"]
        )
        crlf.unlink()
    return table(["Sides", "Against tuned C++", "The same with CRLF", "Time per byte, CRLF ÷ LF"], rows)


def other_commands(bench: Bench) -> str:
    rows = []
    for load in MAIN:
        path, solve = workload(bench, load, bench.megabytes), bench.ours("solve", load.problem)
        answers = bench.saved(f"{load.name}.ans", [*solve, path])
        size = ["--size", f"{load.low}..{load.high}", "--bytes", str(path.stat().st_size)]
        base, *others = bench.race(
            path,
            solve,
            bench.ours("validate", load.problem),
            bench.ours("check", load.problem, "-", answers),
            bench.ours("gen", load.problem, *size),
            ["taskset", "-c", "0", *solve],
            on_kernel("avx2", solve),
            on_kernel("portable", solve),
        )
        report = subprocess.run(bench.ours("profile", load.problem, path), stdout=subprocess.PIPE, check=True)
        serial = re.findall(r"serial share of the work: (\S+)", report.stdout.decode())
        rows.append([load.name, *(f"{ratio(column, base):.2f}" for column in others), *serial])
    header = [
        "Time ÷ `solve`'s",
        "`validate`",
        "`check`",
        "`gen`",
        "One core",
        "AVX2 kernel",
        "Portable kernel",
        "Serial share",
    ]
    return table(header, rows)


def single_figures(bench: Bench) -> str:
    def timed(*commands: Command) -> list[list[float]]:
        return bench.race(Path(os.devnull), *commands)

    def made(name: str, *arguments: str) -> Path:
        return bench.saved(name, bench.ours("gen", *arguments))

    path, tenfold = (workload(bench, MAIN[0], bench.megabytes * factor) for factor in (1, 10))
    short, long = timed(bench.ours("solve", "puzzle", path), bench.ours("solve", "puzzle", tenfold))
    long_tokens = bench.saved("long-tokens", ["sed", "s/^/0000000000/", path])
    plain, padded = timed(bench.ours("solve", "puzzle", path), bench.ours("solve", "puzzle", long_tokens))
    long_tokens.unlink()
    closure: Command = [bench.binary.parent / "examples/sliding_puzzle"]
    require_agreement(path, closure, [bench.built("puzzle_tuned")])
    closure_time, tuned_time = bench.race(path, closure, [bench.built("puzzle_tuned")])
    small_path = workload(bench, MAIN[2], bench.megabytes)
    small = bench.ours("solve", "puzzle", small_path)
    left, right = bench.saved("left", small), bench.saved("right", small)
    tokens, cmp = timed(bench.ours("check", "tokens", "-", left, right), ["cmp", left, right])
    boards = made("boards", "puzzle", "--size", "50", "--cases", "100", "--answer", "yes")
    moves = bench.ours("solve", "puzzle", boards, "--moves", "-j1")
    slides = bench.saved("slides", moves).stat().st_size - 100 * len("YES \n")
    orbs = bench.ours("solve", "orbs", made("orbs", "orbs", "--size", "30", "--cases", "20"), "-j1")
    steps = [int(line) for line in bench.saved("paths", orbs).read_text().splitlines() if " " not in line]
    sample = bench.ours("solve", "puzzle", ROOT / "data/puzzle/sample.in")
    moves_time, orbs_time, sample_time = map(statistics.median, timed(moves, orbs, sample))

    from_file = 'peak "$0" solve puzzle "$1" -q -j2 > /dev/null'
    piped = '"$0" gen puzzle --size 999 --bytes "$1" -q | peak "$0" solve puzzle -q -j2 > /dev/null'
    stalled = 'cat "$1" | peak "$0" solve puzzle -q -j2 | (sleep 2; cat > /dev/null)'
    rows = [
        ["A sample file, process start included", f"{sample_time * 1e3:.1f} ms"],
        ["`large`, ten times the file", f"{ratio(long, short):.1f}× the time"],
        ["`large`, with a token of over 10 bytes on each line", f"{ratio(padded, plain):.2f}× the time"],
        ["`large` by a closure on a format (`examples/sliding_puzzle.rs`)"]
        + [f"{ratio(tuned_time, closure_time):.1f}× as fast as the tuned C++"],
        ["Peak memory on `large`, and on ten times the file"]
        + [", ".join(peak_mebibytes(from_file, bench.binary, file) for file in (path, tenfold))],
        ["Peak memory on 500 MB and 5 GB of 999 × 999 boards through a pipe"]
        + [", ".join(peak_mebibytes(piped, bench.binary, size) for size in ("500MB", "5GB"))],
        [
            "Peak memory on `small` while the output is not read",
            peak_mebibytes(stalled, bench.binary, small_path),
        ],
        ["`check tokens` on the answers to `small`", f"{ratio(tokens, cmp):.1f}× the time of `cmp`"],
        ["`--moves`, random 50 × 50, one thread"]
        + [f"{slides // 100:,} slides a board, {slides / moves_time / 1e6:.0f} million a second"],
        ["`orbs`, random 30 × 30, one thread"]
        + [f"{statistics.mean(steps):,.0f} steps and {orbs_time / len(steps) * 1e3:.0f} ms a case"],
    ]
    tenfold.unlink()
    return table(["What", "Figure"], rows)

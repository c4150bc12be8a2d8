#!/usr/bin/env python3
"""Time whole gridjudge processes beside C++ solutions and `wc -l`, and rewrite the performance page's figures.

Needs Linux, g++, taskset, GNU time, 6 GB of temporary space and a few minutes. The commands of one comparison take
turns, and each figure is the median of the rounds' ratios, so a noisy machine affects both sides alike.
"""

import argparse
import hashlib
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from chart import bar_chart

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/performance.md"
# The textbook programs would take minutes on a whole workload.
TEXTBOOK_MEGABYTES = 10
MIX_MEGABYTES = 100
Command = Sequence[str | Path]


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


class Bench(NamedTuple):
    binary: Path
    folder: Path
    megabytes: int
    rounds: int

    def built(self, name: str) -> Path:
        program = self.folder / name
        if not program.exists():
            source = ROOT / f"scripts/baselines/{name}.cpp"
            subprocess.run(["g++", "-O2", "-std=c++17", "-march=native", source, "-o", program], check=True)
        return program

    def saved(self, name: str, command: Command) -> Path:
        """The command's output as a file, flushed so that no write-back runs beside the timings."""
        path = self.folder / name
        if not path.exists():
            with path.open("wb") as out:
                subprocess.run(command, stdout=out, check=True)
                os.fsync(out.fileno())
        return path

    def input(self, load: Workload, megabytes: int) -> Path:
        arguments = [str(value) for value in (load.problem, 1, megabytes, load.low, load.high)]
        return self.saved("-".join(arguments), [self.built("workload"), *arguments])

    def ours(self, *arguments: str | Path) -> list[str | Path]:
        return [self.binary, *arguments, "-q"]

    def race(self, path: Path, *commands: Command) -> list[list[float]]:
        """For each command, its seconds in each round, with `path` as standard input."""
        rows = [[seconds(command, path) for command in commands] for _ in range(self.rounds)]
        return [list(column) for column in zip(*rows, strict=True)]


def seconds(command: Command, path: Path) -> float:
    # Output goes to a device, except for a command that would notice and skip its work.
    with path.open("rb") as text:
        start = time.perf_counter()
        output = subprocess.PIPE if command[0] == "cmp" else subprocess.DEVNULL
        subprocess.run(command, stdin=text, stdout=output, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start


def ratio(numerators: list[float], denominators: list[float]) -> float:
    return statistics.median(a / b for a, b in zip(numerators, denominators, strict=True))


def require_agreement(path: Path, *commands: Command) -> None:
    digests = set()
    for command in commands:
        with path.open("rb") as text:
            answers = subprocess.run(command, stdin=text, stdout=subprocess.PIPE, check=True).stdout
        digests.add(hashlib.sha256(answers).digest())
    if len(digests) != 1:
        sys.exit(f"the answers to {path.name} differ")


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def sides(load: Workload) -> str:
    return f"{load.problem} {load.low}" + (f"–{load.high}" if load.high > load.low else "")


def headline(bench: Bench) -> tuple[str, str]:
    """The main table, and its chart."""
    names = ["gridjudge, all threads", "gridjudge, 1 thread", "tuned C++", "textbook C++", "wc -l"]
    rows, groups = [], {}
    for load in MAIN:
        path, solve = bench.input(load, bench.megabytes), bench.ours("solve", load.problem)
        solvers: list[Command] = [solve, [*solve, "-j1"], [bench.built(f"{load.problem}_tuned")]]
        textbook = [bench.built(f"{load.problem}_textbook")]
        require_agreement(path, *solvers)
        times = bench.race(path, *solvers, ["wc", "-l"])
        rates = [path.stat().st_size / statistics.median(column) / 1e9 for column in times]
        short = bench.input(load, TEXTBOOK_MEGABYTES)
        require_agreement(short, solve, textbook)
        rates.insert(3, short.stat().st_size / seconds(textbook, short) / 1e9)
        label = f"{load.name} ({sides(load)})"
        groups[label] = rates
        rows.append(
            [
                label,
                *(f"{rate:.{2 if rate >= 0.1 else 3}f}" for rate in rates),
                f"**{ratio(times[2], times[0]):.1f}×**",
            ]
        )
    return table(["Workload, GB/s", *names, "Against tuned C++"], rows), bar_chart("GB/s", names, groups)


def mixes(bench: Bench) -> str:
    rows = []
    for load in MAIN + MIXES:
        path = bench.input(load, MIX_MEGABYTES)
        crlf = bench.saved("crlf", ["sed", "s/$/\r/", path])
        solve, tuned = bench.ours("solve", load.problem), [bench.built(f"{load.problem}_tuned")]
        on_crlf: Command = ["sh", "-c", 'exec "$@" < "$0"', crlf]
        require_agreement(path, solve, tuned, [*on_crlf, *solve])
        lf, tuned_lf, cr, tuned_cr = bench.race(path, solve, tuned, [*on_crlf, *solve], [*on_crlf, *tuned])
        per_byte = ratio(cr, lf) * path.stat().st_size / crlf.stat().st_size
        rows.append(
            [sides(load), f"{ratio(tuned_lf, lf):.1f}×", f"{ratio(tuned_cr, cr):.1f}×", f"{per_byte:.2f}"]
        )
        crlf.unlink()
    return table(["Sides", "Against tuned C++", "The same with CRLF", "Time per byte, CRLF ÷ LF"], rows)


def other_commands(bench: Bench) -> str:
    rows = []
    for load in MAIN:
        path, solve = bench.input(load, bench.megabytes), bench.ours("solve", load.problem)
        answers = bench.saved(f"{load.name}.ans", [*solve, path])
        size = ["--size", f"{load.low}..{load.high}", "--bytes", str(path.stat().st_size)]
        base, *others = bench.race(
            path,
            solve,
            bench.ours("validate", load.problem),
            bench.ours("check", load.problem, "-", answers),
            bench.ours("gen", load.problem, *size),
            ["taskset", "-c", "0", *solve],
            ["env", "GRIDJUDGE_KERNEL=portable", *solve],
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
        "Portable kernel",
        "Serial share",
    ]
    return table(header, rows)


def peak_mebibytes(script: str, *arguments: str | Path) -> str:
    """Runs a shell script in which `peak` goes before the command to measure."""
    prelude = 'peak() { env time -f %M "$@"; }; '
    ran = subprocess.run(["sh", "-c", prelude + script, *arguments], capture_output=True, check=True)
    return f"{int(ran.stderr.split()[-1]) / 1024:.0f} MiB"


def single_figures(bench: Bench) -> str:
    def timed(*commands: Command) -> list[list[float]]:
        return bench.race(Path(os.devnull), *commands)

    def made(name: str, *arguments: str) -> Path:
        return bench.saved(name, bench.ours("gen", *arguments))

    path, tenfold = (bench.input(MAIN[0], bench.megabytes * factor) for factor in (1, 10))
    short, long = timed(bench.ours("solve", "puzzle", path), bench.ours("solve", "puzzle", tenfold))
    small_path = bench.input(MAIN[2], bench.megabytes)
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
    return table(["What", "Figure"], rows)


def machine(bench: Bench) -> str:
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown CPU"]
    version = subprocess.run([bench.binary, "--version"], stdout=subprocess.PIPE, check=True).stdout.decode()
    cores = len(os.sched_getaffinity(0))
    return f"{cpu[0]}, {cores} cores; {version.strip()}; {bench.megabytes} MB files; {bench.rounds} rounds.\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=250, help="the size of each workload")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet", "--target-dir", "target"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(ROOT / "target/release/gridjudge", Path(folder), options.megabytes, options.rounds)
        main_table, chart = headline(bench)
        sections = {
            "machine": machine(bench),
            "headline": main_table,
            "commands": other_commands(bench),
            "figures": single_figures(bench),
            "mixes": mixes(bench),
        }
    page = PAGE.read_text()
    for name, text in sections.items():
        print(text)
        before, rest = page.split(f"<!-- {name} -->\n")
        page = f"{before}<!-- {name} -->\n{text}\n{rest[rest.index('<!-- end -->') :]}"
    PAGE.write_text(page)
    PAGE.with_suffix(".svg").write_text(chart)


if __name__ == "__main__":
    main()

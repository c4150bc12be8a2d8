#!/usr/bin/env python3
"""Measure `run` and `answers` against the same solver run alone, and `profile --grow` against known exponents.

Needs Linux, two idle cores, `cc` and 4 GB of temporary space. The Java row needs a JDK. A solver alone and under
gridjudge take turns, and each figure is the median of the rounds' ratios.
"""

import contextlib
import filecmp
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

from bench import ROOT, Command, print_figures

SOLVERS = ROOT / "scripts/solvers/run"
ROUNDS = 3
STREAMED_BYTES = 5 * 10**9
FIRST_CASE_PAUSE_SECONDS = 5
ARRAY_FORMAT = "t cases: n; a[n] where 1 <= t <= 1e4; 1 <= n <= 2e5; 1 <= a <= 1e9; sum(n) <= 2e5"


class Race(NamedTuple):
    what: str
    problem: str
    solver: Command
    cases: Sequence[str]
    rounds: int = ROUNDS


def compiled(name: str, folder: Path) -> Path:
    program = folder / f"run-{name}"
    subprocess.run(["cc", "-O2", SOLVERS / f"{name}.c", "-o", program], check=True)
    return program


def equal_cases(count: int, steps: int) -> list[str]:
    """They differ a little, as real cases would."""
    return [str(steps + case * 37 % count) for case in range(count)]


def lopsided_cases() -> list[str]:
    """Ten neighbours among 100 hold nine tenths of the work."""
    light = 1_500_000
    return equal_cases(43, light) + equal_cases(10, 81 * light) + equal_cases(47, light)


def tiny_cases(count: int) -> list[str]:
    draw = random.Random(1)
    return [f"{draw.randrange(1000)} {draw.randrange(1000)}" for _ in range(1000)] * (count // 1000)


def races(folder: Path) -> list[Race]:
    steps = "t cases: steps"
    spin = [compiled("spin", folder)]
    add = [compiled("add", folder)]
    python = [sys.executable, str(SOLVERS / "spin.py")]
    chosen = [
        Race("C, 100 equal heavy cases", steps, spin, equal_cases(100, 15_000_000)),
        Race("C, ten neighbours of 100 hold 90% of the work", steps, spin, lopsided_cases()),
        Race("C, six million tiny labelled cases", "t cases: a b", add, tiny_cases(6_000_000)),
        Race("Python, 100 heavy cases", steps, python, equal_cases(100, 400_000), rounds=1),
    ]
    if shutil.which("javac"):
        subprocess.run(["javac", "-d", folder, SOLVERS / "Spin.java"], check=True)
        java = ["java", "-cp", str(folder), "Spin"]
        chosen.append(Race("Java, 100 heavy cases", steps, java, equal_cases(100, 40_000_000), 1))
    else:
        print("there is no javac, so Java is not measured", file=sys.stderr)
    return chosen


def seconds(command: Command, source: Path, output: Path) -> float:
    output.unlink(missing_ok=True)
    with source.open("rb") as stdin, output.open("wb") as stdout:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=stdout, check=True)
        return time.perf_counter() - start


def speed_row(binary: Path, folder: Path, race: Race) -> list[str]:
    source = folder / "run.in"
    alone = folder / "run-alone.out"
    spread = folder / "run-spread.out"
    source.write_text("\n".join([str(len(race.cases)), *race.cases, ""]))
    command: Command = [binary, "run", race.problem, "--independent", "-j2", "-q", "--", *race.solver]
    ratios = []
    for _ in range(race.rounds):
        ratios.append(seconds(race.solver, source, alone) / seconds(command, source, spread))
        if not filecmp.cmp(alone, spread, shallow=False):
            sys.exit(f"{race.what}: the outputs differ")
    for path in (source, alone, spread):
        path.unlink()
    return [
        f"`run --independent -j 2` against the solver alone: {race.what}",
        f"{statistics.median(ratios):.2f}×",
    ]


def answers_row(binary: Path, folder: Path) -> list[str]:
    spin = compiled("spin", folder)
    data = folder / "heavy-files"
    data.mkdir()
    inputs = [data / f"{number}.in" for number in range(8)]
    for number, path in enumerate(inputs):
        path.write_text("\n".join(["12", *equal_cases(12, 15_000_000 + number), ""]))
    command: Command = [binary, "answers", "t cases: steps", data, "-j2", "-q", "--reference", f"'{spin}'"]
    ratios = []
    for _ in range(ROUNDS):
        alone = sum(seconds([spin], path, folder / f"alone-{path.stem}") for path in inputs)
        ratios.append(alone / seconds(command, inputs[0], folder / "answers-report"))
        for path in inputs:
            if not filecmp.cmp(folder / f"alone-{path.stem}", path.with_suffix(".ans"), shallow=False):
                sys.exit("`answers` wrote something else than the solver alone")
            path.with_suffix(".ans").unlink()
    shutil.rmtree(data)
    what = "`answers -j 2` against the solver on one file after another: C, eight heavy files"
    return [what, f"{statistics.median(ratios):.2f}×"]


def feed(pipe: IO[bytes]) -> None:
    """The slow case is the longest, so that the learning does not pick it."""
    block = b"".join(b"0 %d %s\n" % (line, b"word " * 200) for line in range(1000))
    with contextlib.suppress(BrokenPipeError), pipe:
        pipe.write(b"%d %s\n" % (FIRST_CASE_PAUSE_SECONDS, b"word " * 300))
        for _ in range(STREAMED_BYTES // len(block) + 1):
            pipe.write(block)


def peak_kibibytes(process_id: int) -> int:
    """Of that process alone. It is 0 once the process has ended."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())
    return int(found[1]) if found else 0


def memory_row(binary: Path, folder: Path) -> list[str]:
    echo = compiled("echo", folder)
    command: Command = [binary, "run", "cases: pause line", "--independent", "-j2", "-q", "--", echo]
    peak = 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        feeder = threading.Thread(target=feed, args=[process.stdin])
        feeder.start()
        while process.poll() is None:
            peak = max(peak, peak_kibibytes(process.pid))
            time.sleep(0.02)
        feeder.join()
    if process.returncode != 0:
        sys.exit("the run on a long pipe failed")
    what = "`run --independent -j 2`: own memory on 5 GB from a pipe, 5 GB of output and a slow first shard"
    return [what, f"{peak / 1024:.0f} MiB"]


def growth_rows(binary: Path, folder: Path) -> list[list[str]]:
    tuples = compiled("tuples", folder)
    found = []
    for power, name in enumerate(["linear", "quadratic", "cubic"], start=1):
        solver = f"'{tuples}' {power}"
        command: Command = [binary, "profile", ARRAY_FORMAT, "--solver", solver, "--grow", "n", "--json"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        exponent = report["solvers"][0]["exponent"]
        measured = "none" if exponent is None else f"{exponent:.2f}"
        found.append([f"`profile --grow`: the exponent of a {name} solver", measured])
    return found


def rows(binary: Path, folder: Path) -> list[list[str]]:
    """What is measured, and the figure. `folder` is for scratch files."""
    speeds = [speed_row(binary, folder, race) for race in races(folder)]
    return [*speeds, answers_row(binary, folder), memory_row(binary, folder), *growth_rows(binary, folder)]


if __name__ == "__main__":
    print_figures(__doc__, rows)

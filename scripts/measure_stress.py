#!/usr/bin/env python3
"""Measure `stress` and `test --shrink` on the gallery of planted bugs in tests/programs.

Needs a C compiler called cc. Where taskset exists, gridjudge and its programs are held to two cores.
"""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple

from bench import ROOT, print_figures

PROGRAMS = ROOT / "tests/programs"
RATE_SECONDS = 3


class Bug(NamedTuple):
    name: str
    # Of the smallest input that fails.
    tokens: int
    problem: str


class Shrunk(NamedTuple):
    bug: Bug
    seconds: float
    token_ratio: float


class Gallery(NamedTuple):
    binary: Path
    program: Path

    def report(self, bug: Bug, command: str, version: str, *flags: str | Path) -> Any:
        """gridjudge's JSON report on the `right` or the `wrong` version of a solution."""
        words: list[str | Path] = [*two_cores(), self.binary, command, bug.problem, *flags, "--json", "-q"]
        if bug.problem != bug.name:
            words += ["--reference", f"'{self.program}' {bug.name} right"]
        words += ["--", self.program, bug.name, version, self.binary, "solve", "orbs", "-j1"]
        ran = subprocess.run(words, stdout=subprocess.PIPE, check=False)
        if ran.returncode != (1 if version == "wrong" else 0):
            raise SystemExit(f"{command} exited with {ran.returncode} on the {version} `{bug.name}`")
        return json.loads(ran.stdout)

    def stressed(self, bug: Bug) -> Shrunk:
        start = time.perf_counter()
        report = self.report(bug, "stress", "wrong")
        return Shrunk(bug, time.perf_counter() - start, len(report["input"].split()) / bug.tokens)

    def shrunk_from_large(self, bug: Bug) -> Shrunk:
        path = self.program.with_name(f"large-{bug.name}.in")
        with path.open("wb") as large:
            subprocess.run([self.program, bug.name, "large"], stdout=large, check=True)
        start = time.perf_counter()
        small = self.report(bug, "test", "wrong", path, "--shrink")["files"][0]["shrunk"]["input"]
        return Shrunk(bug, time.perf_counter() - start, len(small.split()) / bug.tokens)

    def cases_per_second(self, bug: Bug) -> float:
        report = self.report(bug, "stress", "right", "--seconds", str(RATE_SECONDS))
        return float(report["cases"] / report["seconds"])


def two_cores() -> list[str]:
    if shutil.which("taskset") is None:
        return []
    return ["taskset", "-c", ",".join(str(core) for core in sorted(os.sched_getaffinity(0))[:2])]


def bugs() -> list[Bug]:
    lines = (line.split("\t") for line in (PROGRAMS / "gallery.tsv").read_text().splitlines())
    return [Bug(name, int(tokens), problem) for name, tokens, problem in lines]


def worst_of(what: str, results: list[Shrunk]) -> list[list[str]]:
    slowest = max(results, key=lambda result: result.seconds)
    largest = max(result.token_ratio for result in results)
    return [
        [
            f"{what}: the slowest of {len(results)} planted bugs",
            f"{slowest.seconds:.2f} s (`{slowest.bug.name}`)",
        ],
        [
            f"{what}: the largest result, in tokens of the smallest that fails",
            f"{largest:.2f}×",
        ],
    ]


def rows(binary: Path, folder: Path) -> list[list[str]]:
    """What is measured, and the figure. Programs and inputs are made in `folder`."""
    gallery = Gallery(binary.resolve(), folder.resolve() / "gallery")
    subprocess.run(["cc", "-O2", PROGRAMS / "gallery.c", "-o", gallery.program], check=True)
    table = worst_of("`stress`", [gallery.stressed(bug) for bug in bugs()])
    table += worst_of("`test --shrink` from a large case", [gallery.shrunk_from_large(bug) for bug in bugs()])
    by_name = {bug.name: bug for bug in bugs()}
    for name, what in [("negative", "arrays"), ("tree", "trees"), ("puzzle", "puzzle boards")]:
        rate = gallery.cases_per_second(by_name[name])
        table.append([f"`stress` on {what}", f"{rate:,.0f} cases/s"])
    return table


if __name__ == "__main__":
    print_figures(__doc__, rows)

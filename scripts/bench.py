"""Timing whole processes. The commands of one comparison take turns, and each figure is the median of the rounds'
ratios, so a noisy machine affects both sides alike."""

import argparse
import hashlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]
FIGURES_HEADER = ["What", "Figure"]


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


def peak_mebibytes(script: str, *arguments: str | Path) -> str:
    """Runs a shell script in which `peak` goes before the command to measure."""
    prelude = 'peak() { env time -f %M "$@"; }; '
    ran = subprocess.run(["sh", "-c", prelude + script, *arguments], capture_output=True, check=True)
    return f"{int(ran.stderr.split()[-1]) / 1024:.0f} MiB"


def on_kernel(kernel: str, command: Command) -> Command:
    return ["env", f"GRIDJUDGE_KERNEL={kernel}", *command]


def reading(path: Path, command: Command) -> Command:
    """The command with another standard input than the race's."""
    return ["sh", "-c", 'exec "$@" < "$0"', path, *command]


def gigabytes_a_second(path: Path, times: list[float]) -> float:
    return path.stat().st_size / statistics.median(times) / 1e9


def print_figures(description: str | None, rows: Callable[[Path, Path], list[list[str]]]) -> None:
    """A measuring script's `main`. `rows` is given the binary and a folder for scratch files."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/gridjudge")
    binary = parser.parse_args().binary.resolve()
    with tempfile.TemporaryDirectory() as folder:
        print(table(FIGURES_HEADER, rows(binary, Path(folder))), end="")

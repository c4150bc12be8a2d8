"""`gen` on the formats that contests use most, beside a generator written by hand in C++ for each."""

import os
import shutil
import statistics
import subprocess
from pathlib import Path

from bench import Bench, Command, ratio, seconds, table
from measure_everyday import MEGABYTES, formats

NO_INPUT = Path(os.devnull)


def size_and_first_line(command: Command) -> tuple[int, str]:
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return len(output), output[: output.index(b"\n")].decode()


def suite_seconds(bench: Bench, layout: str) -> float:
    limited = layout.replace("1e8", "1e4").replace("n <= 1e7", "n <= 2e5")
    if "cases: n" in limited:
        limited += "; sum(n) <= 2e5"
    folder = bench.folder / "suite"
    taken = seconds(bench.ours("gen", limited, "--suite", folder), NO_INPUT)
    shutil.rmtree(folder)
    return taken


def headline(bench: Bench) -> str:
    rows = []
    all_ratios = []
    for name, layout in formats().items():
        writer: Command = [bench.built("everyday_write"), name, "1", str(MEGABYTES)]
        their_bytes, count = size_and_first_line(writer)
        amount = ["--set", f"n={count}"] if name == "one-case" else ["--cases", count]
        gen = bench.ours("gen", layout, *amount)
        our_bytes, _ = size_and_first_line(gen)
        by_hand, *ours = bench.race(NO_INPUT, writer, gen, [*gen, "-j1"])
        ratios = [ratio(by_hand, times) * our_bytes / their_bytes for times in ours]
        all_ratios.append(ratios)
        rate = our_bytes / statistics.median(ours[0]) / 1e9
        suite = f"{suite_seconds(bench, layout):.1f} s"
        rows.append([name, f"{rate:.2f}", *(f"{each:.1f}×" for each in ratios), suite])
    means = [statistics.geometric_mean(column) for column in zip(*all_ratios, strict=True)]
    rows.append(["**Geometric mean**", "", *(f"**{mean:.1f}×**" for mean in means), ""])
    return table(["Format", "GB/s", "Against the C++", "On one thread", "A suite"], rows)

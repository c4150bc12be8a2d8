#!/usr/bin/env python3
"""Measure everything on the performance page, and rewrite its tables and its chart.

Needs x86-64 Linux with AVX2, two idle cores, g++, taskset, GNU time, 6 GB of temporary space and about ten minutes.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

import measure_built_in
import measure_everyday
import measure_formats
import measure_generating
import measure_inferring
import measure_run
import measure_stress
from bench import FIGURES_HEADER, ROOT, Bench, table
from chart import bar_chart

PAGE = ROOT / "docs/performance.md"
SERIES = ["gridjudge, all threads", "gridjudge, 1 thread", "tuned C++", "wc -l"]


def machine(bench: Bench) -> str:
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown CPU"]
    version = subprocess.run([bench.binary, "--version"], stdout=subprocess.PIPE, check=True).stdout.decode()
    cores = len(os.sched_getaffinity(0))
    return f"{cpu[0]}, {cores} cores; {version.strip()}; {bench.megabytes} MB files; {bench.rounds} rounds.\n"


def rewrite(section: str, text: str) -> None:
    print(text, flush=True)
    before, rest = PAGE.read_text().split(f"<!-- {section} -->\n")
    PAGE.write_text(f"{before}<!-- {section} -->\n{text}\n{rest[rest.index('<!-- end -->') :]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=250, help="the size of each workload")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    build = ["cargo", "build", "--release", "--quiet", "--bins", "--examples", "--target-dir", "target"]
    subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(ROOT / "target/release/gridjudge", Path(folder), options.megabytes, options.rounds)
        rewrite("machine", machine(bench))
        rewrite("everyday", measure_everyday.headline(bench))
        rewrite("generating", measure_generating.headline(bench))
        built_in_table, built_in_rates = measure_built_in.headline(bench)
        rewrite("headline", built_in_table)
        formats_table, format_rates = measure_formats.headline(bench)
        rewrite("formats", formats_table)
        PAGE.with_suffix(".svg").write_text(bar_chart("GB/s", SERIES, built_in_rates | format_rates))
        rewrite("commands", measure_built_in.other_commands(bench))
        rewrite("figures", measure_built_in.single_figures(bench))
        rewrite("mixes", measure_built_in.mixes(bench))
        rewrite("other formats", measure_formats.other_formats(bench))
        rewrite("format figures", measure_formats.single_figures(bench))
        rewrite("inferring", table(FIGURES_HEADER, measure_inferring.rows(bench.binary, bench.folder)))
        rewrite("run", table(FIGURES_HEADER, measure_run.rows(bench.binary, bench.folder)))
        rewrite("stress", table(FIGURES_HEADER, measure_stress.rows(bench.binary, bench.folder)))


if __name__ == "__main__":
    main()
